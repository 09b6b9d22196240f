package loaders

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// A plan is a mapping compiled for reading.
type plan struct {
	Mapping
	options Options

	records   []step
	where     []condition
	errorWhen []condition
	lanes     *field // the object in a record whose keys are runs

	inside  []binding // filled from each record
	outside []binding // filled once the whole document has been seen
	setup   []*field  // in the order of Setup's fields; nil where unset
	rerun   *field

	columns []column
	keys    []string        // the record's top-level keys in use
	whole   bool            // some path needs the record whole
	kept    map[string]bool // keys outside the records that paths start from

	err error // the first failure while compiling
}

// A binding fills one part of a question from a field.
type binding struct {
	field *field
	fill  func(e *extractor, q *Question, f *field) error
}

// A column is one entry of Question.Values.
type column struct {
	ScoreField
	key         string // what the file calls it
	score       int    // its index in the mapping's scores, or -1
	cost, votes bool
}

func compile(m Mapping, options Options) (*plan, error) {
	p := &plan{Mapping: m, options: options, kept: map[string]bool{}}
	records, err := parseAlternatives(cmp.Or(m.Records, "[]"))
	if err != nil {
		return nil, fmt.Errorf("records: %w", err)
	}
	p.records = records[0].steps
	p.where, p.errorWhen = p.conditions("where", m.Where), p.conditions("error_when", m.ErrorWhen)
	p.bindLabels()
	for i, score := range m.Scores {
		p.bindScore(score, i)
	}
	p.bind("error", m.Error, (*extractor).fillError)
	p.bind("ranked", m.Ranked, (*extractor).fillList)
	p.bind("gold", m.Gold, (*extractor).fillGold)
	if options.asGold {
		for _, spelling := range m.GoldSpellings {
			p.bind("gold_spellings", spelling, (*extractor).fillGold)
		}
	}
	p.bind("options", m.Options, (*extractor).fillOptions)
	p.bind("answer", m.Answer, (*extractor).fillAnswer)
	p.bind("question", m.Question, (*extractor).fillText)
	p.bind("response", m.Response, (*extractor).fillResponse)
	p.bind("judge_reply", m.JudgeReply, (*extractor).fillJudgeReply)
	p.bindCost("tokens", m.Costs.Tokens, 1)
	p.bindCost("calls", m.Costs.Calls, 1)
	p.bindCost("seconds", m.Costs.Seconds, 1)
	p.bindCost("seconds", m.Costs.Milliseconds, 1000)
	p.bindCost("usd", m.Costs.USD, 1)
	for _, f := range []Field{m.Setup.Dataset, m.Setup.Reader, m.Setup.Judge, m.Setup.Condition, m.Setup.K} {
		p.setup = append(p.setup, p.field("setup", f))
	}
	p.rerun = p.field("rerun", m.Rerun)
	for _, reported := range m.Reported {
		p.field("reported", at(reported))
	}
	for _, b := range p.inside {
		if parts := b.field.parts; len(parts) == 1 && len(parts[0]) == 1 && len(parts[0][0].steps) > 0 && !parts[0][0].steps[0].template {
			b.field.slot = slices.Index(p.keys, parts[0][0].steps[0].key) + 1
		}
	}
	if !slices.Contains([]string{"", "first", "last", "mean"}, m.Duplicates) {
		return nil, fmt.Errorf("duplicates is %q; use first, last or mean", m.Duplicates)
	}
	if _, err := regexp.Compile(m.Companion.Find); err != nil {
		return nil, fmt.Errorf("companion: %w", err)
	}
	return p, p.err
}

func (p *plan) fail(key string, err error) {
	if err != nil && p.err == nil {
		p.err = fmt.Errorf("%s: %w", key, err)
	}
}

func (p *plan) bindLabels() {
	p.bind("id", p.ID, func(e *extractor, q *Question, f *field) error {
		if q.ID = strings.Clone(withoutFraction(e.text(f))); q.ID == "" {
			return errors.New("it is missing or empty; give every row an id")
		}
		return nil
	})
	p.bindLabel("run", p.Run, func(e *extractor, q *Question, run string) {
		q.origin = e.originOf(q.origin.group, joinLabels(run, q.origin.run), q.origin.epoch)
	})
	p.bindLabel("epoch", p.Epoch, func(e *extractor, q *Question, epoch string) {
		q.origin = e.originOf(q.origin.group, q.origin.run, joinLabels(epoch, q.origin.epoch))
	})
	p.bindLabel("category", p.Category, func(_ *extractor, q *Question, category string) { q.Category = category })
	p.bindLabel("cluster", p.Cluster, func(_ *extractor, q *Question, cluster string) { q.Cluster = cluster })
	for i, name := range p.options.Fields {
		p.bindLabel(name, at(name), func(_ *extractor, q *Question, label string) {
			if q.Fields == nil {
				q.edit().Fields = make([]string, len(p.options.Fields))
			}
			q.Fields[i] = label
		})
	}
}

func (p *plan) bindLabel(key string, f Field, set func(e *extractor, q *Question, label string)) {
	p.bind(key, f, func(e *extractor, q *Question, f *field) error {
		if label := e.text(f); label != "" {
			set(e, q, e.intern(label))
		}
		return nil
	})
}

func (p *plan) bindScore(score ScoreField, place int) {
	if score.Path.IsZero() {
		p.fail("scores", errors.New("each needs a path, as in `- path: correct`"))
		return
	}
	if len(score.Metrics) > 0 {
		for _, metric := range score.Metrics {
			p.bindScore(score.forMetric(metric), place)
		}
		return
	}
	if score.Values != nil {
		words := map[string]float64{}
		for word, value := range score.Values {
			words[strings.ToLower(word)] = value
		}
		score.Values = words
	}
	index := len(p.columns)
	fill := func(e *extractor, q *Question, f *field) error { return e.fillScore(q, f, index) }
	if score.Equals != "" {
		key := p.field("equals", at(score.Equals))
		fill = func(e *extractor, q *Question, f *field) error { return e.fillMatch(q, f, key, index) }
	}
	f := p.bind("scores", score.Path, fill)
	if f == nil {
		return
	}
	p.columns = append(p.columns, column{ScoreField: score, score: place, key: lastKey(f.parts[0][0].steps)})
	if len(f.parts) > 1 || slices.ContainsFunc(f.parts[0][0].steps, func(s step) bool { return s.every && s.filter == nil }) {
		p.columns = append(p.columns, column{ScoreField: ScoreField{Name: "mean_vote"}, score: -1, votes: true})
	}
	for _, text := range []string{score.Reported, score.K} {
		if text != "" {
			p.field("scores", at(text))
		}
	}
}

// forMetric returns the score with {metric} filled in.
func (s ScoreField) forMetric(metric string) ScoreField {
	fill := strings.NewReplacer(`{metric},`, metric+",", "={metric}", "="+metric, "{metric}", pathTo("", metric)).Replace
	s.Metrics, s.Reported = nil, fill(s.Reported)
	s.Path.Paths = slices.Clone(s.Path.Paths)
	for i, text := range s.Path.Paths {
		s.Path.Paths[i] = fill(text)
	}
	return s
}

// lastKey returns the name by which a reader of the file would know a path.
func lastKey(steps []step) string {
	for i, s := range slices.Backward(steps) {
		switch {
		case s.filter != nil:
			return s.filter[0].value
		case s.key != "" && !s.template && (i == 0 || s.key != "value" && s.key != "mean" && !isValueOf(steps[i-1].key, s.key)):
			return s.key
		}
	}
	return ""
}

func (p *plan) bindCost(name string, f Field, divisor float64) {
	if f.IsZero() {
		return
	}
	index := slices.IndexFunc(p.columns, func(c column) bool { return c.cost && c.Name == name })
	if index < 0 {
		index = len(p.columns)
		p.columns = append(p.columns, column{ScoreField: ScoreField{Name: name}, score: -1, cost: true})
	}
	p.bind("costs", f, func(e *extractor, q *Question, f *field) error { return e.fillCost(q, f, index, divisor) })
}

func (p *plan) bind(key string, f Field, fill func(*extractor, *Question, *field) error) *field {
	compiled := p.field(key, f)
	switch {
	case compiled == nil:
	case compiled.outside():
		p.outside = append(p.outside, binding{compiled, fill})
	default:
		p.inside = append(p.inside, binding{compiled, fill})
	}
	return compiled
}

// field compiles f and notes what it needs kept. It returns nil if f is unset or wrong.
func (p *plan) field(key string, f Field) *field {
	if f.IsZero() {
		return nil
	}
	compiled, err := compileField(f)
	if p.fail(key, err); err != nil {
		return nil
	}
	for _, alternative := range slices.Concat(compiled.parts...) {
		if (alternative.up != 0) != compiled.outside() {
			p.fail(key, errors.New("paths inside the record cannot be mixed with those that start with $ or ^"))
		}
		p.need(alternative)
	}
	return compiled
}

func compileField(f Field) (*field, error) {
	compiled := &field{as: cmp.Or(f.As, "$0"), text: f.String()}
	for _, text := range f.Paths {
		alternatives, err := parseAlternatives(text)
		if err != nil {
			return nil, err
		}
		compiled.parts = append(compiled.parts, alternatives)
	}
	var err error
	if f.Find != "" {
		compiled.find, err = regexp.Compile(f.Find)
	}
	return compiled, err
}

func (p *plan) conditions(key string, texts []string) []condition {
	conditions, err := parseConditions(texts)
	p.fail(key, err)
	for _, c := range conditions {
		if c.path.up != 0 {
			p.fail(key, errors.New("a condition can look only inside the record"))
		}
		p.need(c.path)
	}
	return conditions
}

// need notes the part of the file that a path starts from, so that the rest can be skipped.
func (p *plan) need(to path) {
	if to.up != 0 {
		for _, s := range to.steps {
			p.kept[strings.ToLower(s.key)] = true
		}
		return
	}
	lane := slices.IndexFunc(to.steps, func(s step) bool { return strings.Contains(s.key, "{run}") })
	captured := slices.ContainsFunc(p.records, func(s step) bool { return s.variable() == "run" })
	if lane >= 0 && !captured && p.lanes == nil {
		p.lanes = &field{parts: [][]path{{{steps: to.steps[:lane]}}}}
	}
	switch {
	case lane == 0 && p.Runs != nil:
		for _, run := range p.Runs {
			p.keys = append(p.keys, strings.ReplaceAll(to.steps[0].key, "{run}", run))
		}
	case len(to.steps) == 0 || to.steps[0].every || to.steps[0].template:
		p.whole = true
	default:
		p.keys = append(p.keys, to.steps[0].key)
	}
	slices.Sort(p.keys)
	p.keys = slices.Compact(p.keys)
}

func sortedKeys[V any](m map[string]V) []string { return slices.SortedFunc(maps.Keys(m), CompareIDs) }
