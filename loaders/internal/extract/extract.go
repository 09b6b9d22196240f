package extract

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/loaders/internal/draft"
	"github.com/assay/assay/loaders/internal/jsonpath"
	"github.com/assay/assay/loaders/internal/source"
	"github.com/assay/assay/loaders/runs"
)

// An extractor turns records into rows. Each goroutine has its own.
//
// Values in its scope point into a buffer that the next record overwrites, so any text that goes
// into a row must be cloned or interned.
type extractor struct {
	jsonpath.Scope
	plan     *plan
	hasSetup bool
	isUTF8   bool    // the whole batch is, so that its records need no check
	picker   *picker // nil for what lies outside the records

	rows  []*draft.Row
	cells cellStore
	survey

	unquoted []byte
	fields   heading // the root of the paths met so far
	list     draft.List
	items    []string
	labels   map[string]string
	origins  map[draft.Origin]*draft.Origin
	last     *draft.Origin

	// Rows are carved from slabs, which saves three allocations each.
	questions  []draft.Row
	numbers    []float64
	ranks      []int32
	ids, texts textSlab
}

// A survey is what a pass finds beside its rows.
type survey struct {
	hasText   [4]bool // in the order of runs.Roles
	filtered  int
	setups    map[string]*firstSetup // by run
	costPaths []string               // by column, the path that a cost was first read from

	rankedCells, goldCells draft.Splitting
}

// A firstSetup holds the setup fields that are inside the record of a run's first question.
type firstSetup struct {
	runs.Setup
	id string
	at int
}

// follows reports whether a row comes before the one that the setup, which may be nil, is from.
func (s *firstSetup) follows(id string, at int) bool {
	return s == nil || cmp.Or(runs.CompareIDs(id, s.id), at-s.at) < 0
}

func newSurvey(p *plan) survey {
	return survey{setups: map[string]*firstSetup{}, costPaths: make([]string, len(p.columns))}
}

func (s *survey) merge(other survey) {
	s.filtered += other.filtered
	s.rankedCells.Merge(other.rankedCells)
	s.goldCells.Merge(other.goldCells)
	for i, found := range other.hasText {
		s.hasText[i] = s.hasText[i] || found
	}
	for i, path := range other.costPaths {
		s.costPaths[i] = max(s.costPaths[i], path)
	}
	for run, setup := range other.setups {
		if s.setups[run].follows(setup.id, setup.at) {
			s.setups[run] = setup
		}
	}
}

func newExtractor(p *plan) *extractor {
	return &extractor{
		Scope:    jsonpath.Scope{Keys: p.keys, Members: make([]string, len(p.keys))},
		plan:     p,
		hasSetup: slices.ContainsFunc(p.setup, func(f *jsonpath.Field) bool { return f != nil && !f.Outside() }),
		survey:   newSurvey(p),
		labels:   map[string]string{},
		origins:  map[draft.Origin]*draft.Origin{},
	}
}

// read makes rows of the picker's record.
func (e *extractor) read(r *place) error {
	if !e.isUTF8 && !e.picker.isUTF8() {
		return source.ErrEncoding
	}
	e.Record, e.Members = e.picker.whole, e.picker.picked
	e.Variables = append(append(e.Variables[:0], r.group.Variables...), r.key)
	if !e.Holds(e.plan.where) {
		e.filtered++
		return nil
	}
	if e.Record != "" && !e.plan.whole {
		return fmt.Errorf("the record is not a JSON object; remove it, or check `records` with %s", option.Inspect)
	}
	var lanes []string
	if e.plan.lanes != nil {
		if lanes = e.plan.Runs; lanes == nil {
			lanes = e.keysAt(e.plan.lanes)
		}
	}
	if lanes == nil {
		return e.addTrials(r, nil)
	}
	return e.forEach("run", lanes, func() error { return e.addTrials(r, lanes) })
}

func (e *extractor) keysAt(f *jsonpath.Field) (keys []string) {
	for _, v := range e.Values(f) {
		for key := range v.ForEach {
			keys = append(keys, e.intern(key.String()))
		}
	}
	return keys
}

// forEach calls visit with a variable set to each of some values.
func (e *extractor) forEach(name string, values []string, visit func() error) error {
	outer := len(e.Variables)
	for _, value := range values {
		e.Variables = append(e.Variables[:outer], jsonpath.Variable{Name: name, Value: value})
		if err := visit(); err != nil {
			return err
		}
	}
	return nil
}

// addTrials makes a row of each trial in the record. lanes are the runs that stand side by side in it.
func (e *extractor) addTrials(r *place, lanes []string) error {
	if e.plan.trials != nil {
		if epochs := e.keysAt(e.plan.trials); epochs != nil {
			return e.forEach("epoch", epochs, func() error { return e.addWeighted(r, lanes) })
		}
	}
	return e.addWeighted(r, lanes)
}

func (e *extractor) addWeighted(r *place, lanes []string) error {
	weight := 1
	if e.plan.weighted != nil {
		weight = max(weight, e.plan.weights[e.Text(e.plan.weighted)])
	}
	for range weight {
		if err := e.addRow(r, lanes); err != nil {
			return err
		}
	}
	return nil
}

func (e *extractor) addRow(r *place, lanes []string) error {
	q := &carve(&e.questions, 1)[0]
	q.Values, q.Detail = carve(&e.numbers, len(e.plan.columns)), &draft.NoDetail
	q.Depth, q.ResponseLength, q.At = -1, -1, int32(r.at)
	for i := range q.Values {
		q.Values[i] = math.NaN()
	}
	e.labelByPlace(q, r.group)
	e.list = draft.List{}
	if err := e.fill(q, e.plan.inside); err != nil {
		return err
	}
	if e.plan.walks {
		e.keepRecord(q, lanes)
	}
	e.applyConditions(q)
	if e.hasSetup && e.setups[q.Origin.Run].follows(q.ID, r.at) {
		e.setups[q.Origin.Run] = &firstSetup{id: q.ID, at: r.at}
		e.fillSetup(&e.setups[q.Origin.Run].Setup, false)
	}
	e.rows = append(e.rows, q)
	return nil
}

func (e *extractor) fill(q *draft.Row, bindings []binding) error {
	for i, b := range bindings {
		// Only the id, which is bound first, has anything to say about a field that is absent; gold keeps its place.
		if i > 0 && e.Lacks(b.field) && !e.plan.purpose.AsGold {
			continue
		}
		if err := b.fill(e, q, b.field); err != nil {
			return fmt.Errorf("field %s: %w", b.field.Text, err)
		}
	}
	return nil
}

// applyConditions decides whether the row is an error, and whether it is set aside.
func (e *extractor) applyConditions(q *draft.Row) {
	p := e.plan
	switch isError := e.Holds(p.errorWhen); {
	case len(p.errorWhen) == 0:
	case !isError && q.Error != "":
		q.Error = ""
	case isError && q.Error == "":
		q.Edit().Error = strings.Join(p.ErrorWhen, " and ")
	}
	for i := range p.asideWhen {
		if e.Holds(p.asideWhen[i : i+1]) {
			q.Edit().SetAside = p.asideReason()
		}
	}
}

func (p *plan) asideReason() string { return cmp.Or(p.SetAside.Reason, "listed in the mapping") }

func (e *extractor) fillSetup(setup *runs.Setup, outside bool) {
	for i, target := range []*string{&setup.Dataset, &setup.Reader, &setup.Judge, &setup.Condition, &setup.K} {
		if f := e.plan.setup[i]; f != nil && f.Outside() == outside {
			*target = strings.Clone(e.Text(f))
		}
	}
}
