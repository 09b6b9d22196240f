package loaders

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"
)

// textRows is how many rows of a file keep their question text. That is enough to check joins and
// to show disagreements on any benchmark, without holding the text of millions of rows.
const textRows = 10_000

// A group is one collection of records, with what the way down to it captured.
type group struct {
	variables []variable
	around    []*string // the objects around it, outermost first, each filled in when it closes
}

// An origin says which group, run and epoch a row belongs to. Rows share them.
type origin struct {
	group      *group
	run, epoch string
}

// A firstSetup holds the setup fields that are inside a run's first record.
type firstSetup struct {
	Setup
	at int
}

// An extractor turns records into rows. Each goroutine has its own.
//
// Values in its scope point into a buffer that the next record overwrites, so any text that goes
// into a row must be cloned or interned.
type extractor struct {
	scope
	plan     *plan
	keepText bool

	rows     []*Question
	filtered int
	setups   map[string]*firstSetup // by run

	buffer  []byte
	spans   [][2]int
	list    list
	items   []string
	labels  map[string]string
	origins map[origin]*origin
	last    *origin

	// Rows are carved from slabs, which saves three allocations each.
	questions []Question
	numbers   []float64
	ranks     []int32
}

func newExtractor(p *plan) *extractor {
	return &extractor{
		scope: scope{keys: p.keys, members: make([]string, len(p.keys))},
		plan:  p, keepText: true, spans: make([][2]int, len(p.keys)),
		labels: map[string]string{}, origins: map[origin]*origin{}, setups: map[string]*firstSetup{},
	}
}

func carve[T any](slab *[]T, n int) []T {
	if len(*slab) < n {
		*slab = make([]T, max(n, 256))
	}
	part := (*slab)[:n:n]
	*slab = (*slab)[n:]
	return part
}

func (e *extractor) intern(text string) string {
	kept, seen := e.labels[text]
	if !seen {
		kept = strings.Clone(text)
		e.labels[kept] = kept
	}
	return kept
}

func (e *extractor) originOf(g *group, run, epoch string) *origin {
	key := origin{g, run, epoch}
	if e.last != nil && *e.last == key {
		return e.last
	}
	if e.last = e.origins[key]; e.last == nil {
		e.last = &origin{g, run, epoch}
		e.origins[key] = e.last
	}
	return e.last
}

// read takes the next value from the decoder as a record. key is what its own place in the
// collection captures, if anything.
func (e *extractor) read(decoder *jsontext.Decoder, g *group, key variable, at int) error {
	kind := decoder.PeekKind()
	if err := e.keepMembers(decoder); err != nil {
		return err
	}
	e.variables = append(append(e.variables[:0], g.variables...), key)
	if !e.holds(e.plan.where) {
		e.filtered++
		return nil
	}
	if kind != '{' && !e.plan.whole {
		return errors.New("the record is not a JSON object; remove it, or check `records` with `audit inspect`")
	}
	lanes := e.plan.Runs
	if e.plan.lanes != nil && lanes == nil {
		for _, v := range e.values(e.plan.lanes) {
			for name := range v.ForEach {
				lanes = append(lanes, e.intern(name.String()))
			}
		}
	}
	if e.plan.lanes == nil || lanes == nil {
		return e.addRow(g, at)
	}
	for _, lane := range lanes {
		e.variables = append(e.variables[:len(g.variables)+1], variable{"run", lane})
		if err := e.addRow(g, at); err != nil {
			return err
		}
	}
	return nil
}

// keepMembers copies the members that the plan uses into the scope, and passes over the rest.
func (e *extractor) keepMembers(decoder *jsontext.Decoder) error {
	e.buffer, e.record = e.buffer[:0], ""
	clear(e.spans)
	if e.plan.whole || decoder.PeekKind() != '{' {
		raw, err := decoder.ReadValue()
		e.buffer = append(e.buffer, raw...)
		e.record = unsafe.String(unsafe.SliceData(e.buffer), len(e.buffer))
		return err
	}
	if _, err := decoder.ReadToken(); err != nil {
		return err
	}
	for decoder.PeekKind() != '}' {
		name, err := decoder.ReadValue()
		if err != nil {
			return err
		}
		slot, exact := e.slotOf(name)
		raw, err := decoder.ReadValue()
		if err != nil {
			return err
		}
		if slot >= 0 && (exact || e.spans[slot][1] == 0) {
			e.spans[slot] = [2]int{len(e.buffer), len(e.buffer) + len(raw)}
			e.buffer = append(e.buffer, raw...)
		}
	}
	text := unsafe.String(unsafe.SliceData(e.buffer), len(e.buffer))
	for i, span := range e.spans {
		e.members[i] = text[span[0]:span[1]]
	}
	_, err := decoder.ReadToken()
	return err
}

// slotOf returns the index of a quoted name among the kept keys, in any letter case, or -1.
func (e *extractor) slotOf(quoted []byte) (slot int, exact bool) {
	name := quoted[1 : len(quoted)-1]
	if bytes.IndexByte(name, '\\') >= 0 {
		name = []byte(gjson.ParseBytes(quoted).Str)
	}
	slot = -1
	for i, key := range e.keys {
		switch {
		case len(key) != len(name):
		case key == string(name):
			return i, true
		case strings.EqualFold(key, string(name)):
			slot = i
		}
	}
	return slot, false
}

func (e *extractor) addRow(g *group, at int) error {
	q := &carve(&e.questions, 1)[0]
	*q = Question{Values: carve(&e.numbers, len(e.plan.columns)), Depth: -1, ResponseLength: -1, at: int32(at), Detail: &noDetail}
	for i := range q.Values {
		q.Values[i] = math.NaN()
	}
	var run, epoch string
	for _, v := range e.variables {
		switch v.name {
		case "id":
			q.ID = v.value
		case "category":
			q.Category = v.value
		case "cluster":
			q.Cluster = v.value
		case "run":
			run = joinLabels(run, v.value)
		case "epoch":
			epoch = joinLabels(epoch, v.value)
		}
	}
	q.origin = e.originOf(g, run, epoch)
	e.list = list{}
	if err := e.fill(q, e.plan.inside); err != nil {
		return err
	}
	if len(e.plan.errorWhen) > 0 {
		if !e.holds(e.plan.errorWhen) {
			q.edit().Error = ""
		} else if q.Error == "" {
			q.edit().Error = strings.Join(e.plan.ErrorWhen, " and ")
		}
	}
	if e.setups[q.origin.run] == nil {
		e.setups[q.origin.run] = &firstSetup{at: at}
		e.fillSetup(&e.setups[q.origin.run].Setup, false)
	}
	e.rows = append(e.rows, q)
	return nil
}

func joinLabels(first, second string) string {
	if first == "" || second == "" {
		return first + second
	}
	return first + "/" + second
}

func (e *extractor) fill(q *Question, bindings []binding) error {
	for _, b := range bindings {
		if err := b.fill(e, q, b.field); err != nil {
			return fmt.Errorf("field %s: %w", b.field.text, err)
		}
	}
	return nil
}

func (e *extractor) fillSetup(setup *Setup, outside bool) {
	for i, target := range []*string{&setup.Dataset, &setup.Reader, &setup.Judge, &setup.Condition, &setup.K} {
		if f := e.plan.setup[i]; f != nil && f.outside() == outside {
			*target = strings.Clone(e.text(f))
		}
	}
}

func (e *extractor) fillText(q *Question, f *field) error {
	if e.keepText || q.Options != nil {
		text := e.text(f)
		if q.Options != nil {
			text, _ = splitOptions(text)
		}
		if text != "" {
			q.edit().Text = strings.Clone(text)
		}
	}
	return nil
}

func (e *extractor) fillResponse(q *Question, f *field) error {
	if values := e.values(f); len(values) > 0 {
		q.ResponseLength = int32(utf8.RuneCountInString(textOf(values[0])))
	}
	return nil
}

func (e *extractor) fillJudgeReply(q *Question, f *field) error {
	if values := e.values(f); len(values) > 0 && textOf(values[0]) == "" {
		q.edit().EmptyJudgeReply = true
	}
	return nil
}

func (e *extractor) fillError(q *Question, f *field) error {
	for _, v := range e.values(f) {
		if text := errorText(v); text != "" {
			q.edit().Error = text
		}
	}
	return nil
}

func (e *extractor) fillScore(q *Question, f *field, index int) error {
	c := &e.plan.columns[index]
	var few [8]float64
	votes, failure := few[:0], ""
	for _, v := range e.values(f) {
		r, err := readVerdict(v, c.Values)
		if err != nil {
			return err
		}
		if c.Scale != 0 {
			r.value /= c.Scale
		}
		switch {
		case r.failed:
			failure = textOf(v)
		case math.IsNaN(r.value):
		case c.PassAt != nil:
			votes = append(votes, indicator(r.value >= *c.PassAt))
		case c.Name == "accuracy" && (r.value < 0 || r.value > 1):
			return fmt.Errorf("%g is not a verdict; use true or false, or put graded values in a field named score", r.value)
		default:
			votes = append(votes, r.value)
		}
	}
	if len(votes) == 0 {
		if failure != "" && q.Error == "" {
			q.edit().Error = strings.Clone(failure)
		}
		return nil
	}
	// Several judges give their mean for now. Assembly takes the majority if all vote 0 or 1.
	mean := 0.0
	for _, vote := range votes {
		mean += vote
	}
	mean /= float64(len(votes))
	q.Values[index] = mean
	if index+1 < len(e.plan.columns) && e.plan.columns[index+1].votes {
		if !slices.ContainsFunc(votes, isGraded) {
			q.Values[index+1] = mean
		}
		if q.Votes == nil && len(votes) > 1 {
			q.edit().Votes = append([]float64(nil), votes...)
		}
	}
	return nil
}

func isGraded(v float64) bool { return v != 0 && v != 1 && !math.IsNaN(v) }

func indicator(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

func (e *extractor) fillCost(q *Question, f *field, index int, divisor float64) error {
	total, recorded := 0.0, false
	for _, v := range e.values(f) {
		cost, err := readNumber(v)
		if err != nil {
			return err
		}
		if cost >= 0 {
			total, recorded = total+cost, true
		}
	}
	// Nothing takes no time: harnesses write 0 for a latency that they did not measure.
	if recorded && (total > 0 || e.plan.columns[index].Name != "seconds") {
		q.Values[index] = total / divisor
	}
	return nil
}

func (e *extractor) fillList(q *Question, f *field) (err error) {
	values := e.values(f)
	if len(values) == 0 && !e.hasEmptyList(f) {
		return nil
	}
	if e.list, err = readList(f, values); err != nil {
		return err
	}
	q.Depth = int32(e.list.depth)
	if e.plan.options.Gold != "" && !e.plan.options.asGold {
		q.edit().list = strings.Clone(e.list.text)
	}
	return nil
}

// hasEmptyList tells hits[].id of an empty list, which retrieved nothing, from no list at all.
func (e *extractor) hasEmptyList(f *field) bool {
	steps := f.parts[0][0].steps
	i := slices.IndexFunc(steps, func(s step) bool { return s.every })
	return i > 0 && slices.ContainsFunc(e.follow(&path{steps: steps[:i]}, nil), func(v value) bool { return len(v.Array()) == 0 })
}

func (e *extractor) fillGold(q *Question, f *field) error {
	gold, err := readGold(f, e.values(f), e.items)
	e.items = gold.items
	switch {
	case err != nil:
		return err
	case e.plan.options.asGold:
		kept := goldSet{grades: gold.grades}
		for _, item := range gold.items {
			kept.items = append(kept.items, strings.Clone(item))
		}
		q.edit().golds = append(q.golds, kept)
		q.Gold = max(q.Gold, int32(len(gold.items)))
	case len(gold.items) > 0:
		e.list.score(q, gold, carve(&e.ranks, len(gold.items)))
	}
	return nil
}

func (e *extractor) fillOptions(q *Question, f *field) error {
	if options := readOptions(e.values(f)); options != nil {
		q.edit().Options, q.edit().Answer = options, -1
	}
	return nil
}

func (e *extractor) fillAnswer(q *Question, f *field) (err error) {
	if q.Options == nil {
		return nil
	}
	if values := e.values(f); len(values) > 0 && textOf(values[0]) != "" {
		q.Answer, err = readAnswer(values[0], q.Options, e.plan.AnswerFrom)
	}
	return err
}
