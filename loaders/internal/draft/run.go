// Package draft holds a run while it is being put together: its copies merged, its ids brought to
// its benchmark's spelling, its gold joined. A draft can change; the run made of it cannot.
package draft

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/assay/assay/loaders/internal/jsonpath"
	"github.com/assay/assay/loaders/internal/naming"
	"github.com/assay/assay/loaders/runs"
)

// A Run is one system's results, while they can still change.
type Run struct {
	runs.Info

	Questions []*Row                // once copies are merged, one for each id, in order of id
	Place     func(at int32) string // words a row's line or record number
	Total     int                   // the number of questions that a file of some of them states, or 0

	RankedCells, GoldCells Splitting

	spellings    map[string]int // the number of rows under each category as the file spells it
	judgedByGold bool           // its gold file says which questions count
}

// A Row is a run's result on one question.
type Row struct {
	runs.Outcome

	At     int32 // the line or record number
	Index  int32 // its place among all the rows of its file
	Origin *Origin

	// Detail is never nil. Questions without any share one, so that large runs stay small.
	*Detail
}

// Detail holds what few rows of a large file have.
type Detail struct {
	runs.Detail

	Trials []*Row    // the repeats, where Values are their means
	List   *List     // held until a gold file is joined
	Golds  []GoldSet // the gold in each spelling, in a gold file

	goldRecord  runs.Record
	ties        []tie // at each of Ranks, or nil
	findsItself bool  // its own id leads its list, and is not gold
}

// NoDetail is the Detail of every row without any. [Row.Edit] keeps writes away from it.
var NoDetail Detail

// An Origin says which group, run and epoch a row belongs to. Rows share them.
type Origin struct {
	Source     runs.Source
	Group      *Group
	Run, Epoch string
}

// A Group is one collection of records, with what the way down to it captured.
type Group struct {
	Variables []jsonpath.Variable
	Around    []*string // the objects around it, outermost first, each filled in when it closes
}

// Edit returns the question's own Detail.
func (q *Row) Edit() *Detail {
	if q.Detail == &NoDetail {
		q.Detail = new(Detail)
	}
	return q.Detail
}

// Clone returns a row that can change without changing q.
func (q *Row) Clone() *Row {
	copied := *q
	copied.Values = slices.Clone(q.Values)
	if q.Detail != &NoDetail {
		copied.Detail = new(*q.Detail)
	}
	return &copied
}

func (q *Row) has(m runs.Measure) bool { return !math.IsNaN(q.Values[m.Column]) }

// Row returns the question with the given id, or nil.
func (r *Run) Row(id string) *Row {
	byID := func(q *Row, id string) int { return naming.Compare(q.ID, id) }
	i, found := slices.BinarySearchFunc(r.Questions, id, byID)
	if !found {
		return nil
	}
	return r.Questions[i]
}

// Has reports whether any question satisfies test.
func (r *Run) Has(test func(*Row) bool) bool { return slices.ContainsFunc(r.Questions, test) }

// HasResults reports whether any question has a score or a ranked list.
func (r *Run) HasResults() bool { return r.Has(r.judged) }

// Find adds a finding.
func (r *Run) Find(severity, code, format string, args ...any) {
	r.Findings = append(r.Findings, runs.Finding{Code: code, Severity: severity, Message: fmt.Sprintf(format, args...)})
}

func (r *Run) count(test func(*Row) bool) (n int) {
	for _, q := range r.Questions {
		if test(q) {
			n++
		}
	}
	return n
}

func (r *Run) sort() {
	slices.SortFunc(r.Questions, func(a, b *Row) int {
		if order := naming.Compare(a.ID, b.ID); order != 0 {
			return order
		}
		return cmp.Compare(a.At, b.At)
	})
}

// judged reports whether the row holds a result of any kind.
func (r *Run) judged(q *Row) bool {
	scores := func(m runs.Measure) bool { return !m.Cost && q.has(m) }
	return q.Depth >= 0 || slices.ContainsFunc(r.Measures, scores)
}
