package analysis

import (
	"math"
	"slices"

	"github.com/assay/assay/analysis/internal/estimate"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/loaders/runs"
)

// A lineup sorts runs by their questions, so that the many pairs on the very same ones need no matching.
type lineup struct {
	runs   []*runs.Run
	sets   []int       // for each run, its place in models
	models []*runs.Run // the first run with each set of questions
	whole  []overlap   // of each model with itself
}

// lineup sorts some of the study's runs, once for all its metrics.
func (s Study) lineup(some []*runs.Run) lineup {
	type key struct{ runs string }
	s.Runs = some
	return cached(s, key{s.runsIdentity()}, func() lineup { return newLineup(some) })
}

func newLineup(all []*runs.Run) lineup {
	l := lineup{runs: all}
	for _, run := range all {
		set := slices.IndexFunc(l.models, func(model *runs.Run) bool { return sameRows(model, run) })
		if set < 0 {
			set, l.models = len(l.models), append(l.models, run)
			l.whole = append(l.whole, overlap{})
		} else if l.whole[set].places == nil {
			l.whole[set] = overlap{places: upTo(run.Len()), shared: run.Len()}
		}
		l.sets = append(l.sets, set)
	}
	return l
}

// sameRows reports whether two runs have the same ids, with the same categories, clusters and amount of gold.
func sameRows(a, b *runs.Run) bool {
	if a.Len() != b.Len() || a.Len() == 0 {
		return false
	}
	for i := range a.Len() {
		x, y := a.Row(i), b.Row(i)
		if x.ID() != y.ID() || x.Gold() != y.Gold() || !labelledAlike(x, y) {
			return false
		}
	}
	return true
}

func labelledAlike(a, b runs.Row) bool {
	return a.Category() == b.Category() && a.Cluster() == b.Cluster()
}

// alike reports whether two of its runs are on the very same questions.
func (l lineup) alike(a, b int) bool {
	return l.sets[a] == l.sets[b] && runs.Joinable(l.runs[a], l.runs[b])
}

// overlapIn is [Study.overlap] for two runs of a lineup.
func (s Study) overlapIn(l lineup, a, b int) overlap {
	if l.alike(a, b) {
		return l.whole[l.sets[a]]
	}
	return s.overlap(l.runs[a], l.runs[b])
}

// A heat is the runs' scores on one slice of the questions.
type heat struct {
	estimate.Heat
	slice    *string
	lopsided bool // the slice is of questions on which the runs' own labels differ
}

// mostSpread bounds all the runs' questions over those of the largest, past which a grid would be mostly empty.
const mostSpread = 4

// A scoreGrid has a row for each question that any of some runs has.
type scoreGrid struct {
	questions []runs.Row
	scores    [][]float64 // by run; NaN where a question does not count
	labels    []string    // by the field that slices them, if any
}

// newGrid lays the columns side by side. It fails if they disagree on a question's labels, which must then
// be settled pair by pair. labels gives each column's by the field that slices them, and may be nil.
func newGrid(l lineup, columns []*column, labels []func(i int) string) (g scoreGrid, agreed bool) {
	union := runs.Union(l.models[0], l.models[1:]...)
	if union.Len() > mostSpread*slices.Max(lists.Map(l.models, (*runs.Run).Len)) {
		return g, false
	}
	g.questions = union.Rows()
	places := make([][]int, len(l.models))
	for set, model := range l.models {
		places[set] = runs.Locate(model, union)
		for i, place := range places[set] {
			q := model.Row(i)
			if !labelledAlike(q, g.questions[place]) || (q.Cluster() == "") != (g.questions[0].Cluster() == "") {
				return g, false
			}
		}
	}
	for i, c := range columns {
		g.scores = append(g.scores, spreadOut(c.values, places[l.sets[i]], union.Len()))
	}
	if labels == nil {
		return g, true
	}
	g.labels = make([]string, union.Len())
	labelled := make([]bool, union.Len())
	for i, label := range labels {
		for row, place := range places[l.sets[i]] {
			own := label(row)
			if labelled[place] && g.labels[place] != own {
				return g, false
			}
			g.labels[place], labelled[place] = own, true
		}
	}
	return g, true
}

// spreadOut puts values at their places among n, with NaN between them.
func spreadOut(values []float64, places []int, n int) []float64 {
	if len(values) == n {
		return values
	}
	spread := slices.Repeat([]float64{math.NaN()}, n)
	for i, place := range places {
		spread[place] = values[i]
	}
	return spread
}

// parts divides the grid's questions by their labels.
func (g scoreGrid) parts() []slice {
	if g.labels == nil {
		return []slice{{All, upTo(len(g.questions))}}
	}
	return sliceBy(upTo(len(g.questions)), func(i int) string { return g.labels[i] })
}

// heatOf returns the scores on a part of the grid's questions.
func (s Study) heatOf(g scoreGrid, part slice) heat {
	if len(part.indices) < len(g.questions) {
		g.questions = pick(g.questions, part.indices)
		g.scores = lists.Map(g.scores, func(values []float64) []float64 { return pick(values, part.indices) })
	}
	categories := s.strata(len(g.questions), func(i int) runs.Row { return g.questions[i] })
	return heat{Heat: estimate.NewHeat(g.scores, numberClusters(g.questions), categories), slice: new(part.name)}
}
