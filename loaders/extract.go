package loaders

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unsafe"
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
	hasSetup bool

	rows     []*Question
	filtered int
	setups   map[string]*firstSetup // by run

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
		plan:  p, keepText: true, hasSetup: slices.ContainsFunc(p.setup, func(f *field) bool { return f != nil }),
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

// read makes rows of a record.
func (e *extractor) read(r *record) error {
	text := unsafe.String(unsafe.SliceData(r.text), len(r.text))
	if e.record = ""; r.whole {
		e.record = text
	}
	for i, span := range r.spans {
		e.members[i] = text[span[0]:span[1]]
	}
	g, key, at := r.group, r.key, r.at
	e.variables = append(append(e.variables[:0], g.variables...), key)
	if !e.holds(e.plan.where) {
		e.filtered++
		return nil
	}
	if r.whole && !e.plan.whole {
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
	if e.hasSetup && e.setups[q.origin.run] == nil {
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
	for i, b := range bindings {
		// Only the id, which is bound first, has anything to say about a field that is absent; gold keeps its place.
		if slot := b.field.slot; i > 0 && slot > 0 && e.record == "" && e.members[slot-1] == "" && !e.plan.options.asGold {
			continue
		}
		if err := b.fill(e, q, b.field); err != nil {
			return fmt.Errorf("field %s: %w", b.field.text, err)
		}
	}
	return nil
}
