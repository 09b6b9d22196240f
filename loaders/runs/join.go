package runs

import (
	"math"
	"slices"

	"github.com/assay/assay/loaders/benchmarks"
	"github.com/assay/assay/loaders/internal/naming"
)

// CompareIDs orders ids as people do, with q2 before q10. Questions are kept in this order, so that
// a join is a merge and the order of a file's rows cannot matter.
func CompareIDs(a, b string) int { return naming.Compare(a, b) }

// Joinable reports whether an id means the same question in both runs, as far as their benchmarks
// and question texts tell.
func Joinable(a, b *Run) bool { return a.JoinsWith(&b.Info) }

// JoinsWith is [Joinable] for what is known of two runs.
func (info *Info) JoinsWith(other *Info) bool {
	otherTexts := info.Family != 0 && other.Family != 0 && info.Family != other.Family
	return !otherTexts && !benchmarks.Differ(info.Benchmark, other.Benchmark)
}

// Locate returns, for each of a's questions, its number in b or -1.
func Locate(a, b *Run) []int {
	places, j, n := make([]int, a.Len()), 0, b.Len()
	if a == b {
		for i := range places {
			places[i] = i
		}
		return places
	}
	for i := range places {
		id := a.Row(i).ID()
		for j < n && b.Row(j).ID() != id && CompareIDs(b.Row(j).ID(), id) < 0 {
			j++
		}
		if places[i] = -1; j < n && b.Row(j).ID() == id {
			places[i], j = j, j+1
		}
	}
	return places
}

// Shared calls visit for each id that both runs have, in order.
func Shared(a, b *Run, visit func(inA, inB Row)) {
	for i, j := range Locate(a, b) {
		if j >= 0 {
			visit(a.Row(i), b.Row(j))
		}
	}
}

// CompletedFrom returns the run with the further questions of the others, as unanswered. It passes
// over those that they set aside.
func (r *Run) CompletedFrom(others ...*Run) *Run {
	return r.extended(others, func(q Row) bool { return q.SetAside() == "" })
}

// Union returns the first run with every question that only the others have, as unanswered.
func Union(first *Run, others ...*Run) *Run {
	return first.extended(others, func(Row) bool { return true })
}

// extended gives a view the others' questions, and its whole run theirs, so that it is still a part of that.
func (r *Run) extended(others []*Run, takes func(Row) bool) *Run {
	longer := r.withQuestionsOf(others, takes)
	if r.whole == nil {
		return longer
	}
	wholes := make([]*Run, len(others))
	for i, other := range others {
		wholes[i] = other.Whole()
	}
	whole := r.whole.withQuestionsOf(wholes, takes)
	if longer == r && whole == r.whole {
		return r
	}
	view := *longer
	view.whole, view.selection = whole, r.selection
	return &view
}

func (r *Run) withQuestionsOf(others []*Run, takes func(Row) bool) *Run {
	var added []Row
	seen := map[string]bool{}
	for _, other := range others {
		for i, place := range Locate(other, r) {
			if q := other.Row(i); place < 0 && takes(q) && !seen[q.ID()] {
				added, seen[q.ID()] = append(added, q), true
			}
		}
	}
	if added == nil {
		return r
	}
	rows := append(r.Rows(), added...)
	slices.SortFunc(rows, func(a, b Row) int { return CompareIDs(a.ID(), b.ID()) })
	extended, err := build(r.Info, len(rows), func(i int) Entry {
		if rows[i].run == r {
			return rows[i].entry()
		}
		return r.unanswered(rows[i])
	})
	if err != nil {
		panic(err) // the ids are sorted and distinct, and the values are the run's own
	}
	return extended
}

// unanswered returns an entry for a question that only another run has.
func (r *Run) unanswered(from Row) Entry {
	theirs := from.entry()
	return Entry{
		Outcome: Outcome{
			Labels: theirs.Labels, Gold: theirs.Gold, Depth: -1, ResponseLength: -1,
			Values: slices.Repeat([]float64{math.NaN()}, len(r.values)),
		},
		GoldRecord: theirs.GoldRecord,
		Detail: &Detail{
			Unanswered: true, Options: theirs.Detail.Options, Stem: from.Stem(), Answer: theirs.Detail.Answer,
		},
	}
}
