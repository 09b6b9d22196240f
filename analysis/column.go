package analysis

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/assay/assay/analysis/internal/metric"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/loaders/runs"
)

// A column is one run's per-question values on one metric, after the rules for errors and gold.
type column struct {
	metric.Values
	name   string
	k      int // 0 unless it is computed from the ranked list
	cost   bool
	run    *runs.Run
	values []float64       // by question; NaN where the question does not count
	lost   map[int]float64 // for a question with an error or no verdict, the share of its trials so lost
	scale  scale
	sum    float64 // of the values that count
	n      int     // their number

	stands  string  // the run's own name for it, where accuracy stands for a verdict
	failure float64 // what a lost or unanswered question scores; NaN if it is left out
}

// checkScales refuses to set shares against ratings or percentages, unless the user equates them with =.
func checkScales(a, b *column) error {
	if b.scale.bounded {
		a, b = b, a
	}
	if alike := !a.scale.bounded || b.scale.bounded; alike || b.mean() <= 1 || strings.Contains(a.name, "=") {
		return nil
	}
	return fmt.Errorf("%s lies between 0 and 1 in %s and averages %.4g in %s; "+
		"put them on one scale, or if they are, say so with %s",
		a.name, a.run.Name, b.mean(), b.run.Name, option.Metrics.Set(a.name+"="+a.name))
}

// column returns nil if the run lacks the metric.
func (s Study) column(run *runs.Run, name string) *column {
	m, err := s.resolve(run, name)
	if err != nil {
		return nil
	}
	type key struct {
		run       *runs.Run
		name      string
		direction Direction
	}
	return cached(s, key{run, name, m.Direction()}, func() *column { return newColumn(run, m) })
}

// columns returns the metric for each run that has it.
func (s Study) columns(name string) []*column {
	return lists.Map(s.runsWith(name), func(run *runs.Run) *column { return s.column(run, name) })
}

// AreShares reports whether the metric has values, and all from 0 to 1, unlike costs and ratings.
func (s Study) AreShares(metric string) bool {
	columns := s.columns(metric)
	return len(columns) > 0 && !slices.ContainsFunc(columns, func(c *column) bool {
		return !c.scale.bounded || len(c.counted()) == 0
	})
}

func newColumn(run *runs.Run, m metric.Metric) *column {
	c := &column{Values: m.Values, name: m.Name, stands: m.Stands, cost: m.Source == metric.Spent, run: run}
	if m.Source == metric.Ranking {
		c.k = m.K
	}
	scored := run.Scored(m.Values)
	c.lost, c.failure = scored.Lost, scored.Failure
	c.scale = c.fill(scored.Values).scale.declared(m.Range)
	return c
}

// fill gives a new column its values, and what follows from them.
func (c *column) fill(values []float64) *column {
	c.values, c.scale = values, scaleOf(values)
	for _, v := range c.values {
		if !math.IsNaN(v) {
			c.sum, c.n = c.sum+v, c.n+1
		}
	}
	return c
}

// counted returns the indices of the questions that count.
func (c *column) counted() []int {
	indices := make([]int, 0, len(c.values))
	for i, v := range c.values {
		if !math.IsNaN(v) {
			indices = append(indices, i)
		}
	}
	return indices
}

func pick[T any](values []T, indices []int) []T {
	if values == nil {
		return nil
	}
	return lists.Map(indices, func(i int) T { return values[i] })
}

// total returns the sum and the number of the values that count.
func (c *column) total() (sum float64, n int) { return c.sum, c.n }

func (c *column) owner() *runs.Run { return c.run }

func (c *column) mean() float64 {
	sum, n := c.total()
	return sum / float64(n)
}

// clusters numbers the run's clusters, or returns nil if it has none.
func (s Study) clusters(run *runs.Run) []int {
	return cached(s, run, func() []int {
		if !run.Has(func(q runs.Row) bool { return q.Cluster() != "" }) {
			return nil
		}
		return numberClusters(run.Rows())
	})
}

func numberClusters(questions []runs.Row) []int {
	if !slices.ContainsFunc(questions, func(q runs.Row) bool { return q.Cluster() != "" }) {
		return nil
	}
	numbers, seen, count := make([]int, len(questions)), map[string]int{}, 0
	for i, q := range questions {
		number, known := seen[q.Cluster()]
		// A question without a cluster is one of its own.
		if !known || q.Cluster() == "" {
			number, seen[q.Cluster()] = count, count
			count++
		}
		numbers[i] = number
	}
	return numbers
}

// A slice is the questions that share a label.
type slice struct {
	name    string
	indices []int
}

const unlabelled = "(none)"

// sliceBy groups indices by label, in the order of the labels.
func sliceBy(indices []int, label func(i int) string) []slice {
	var groups []slice
	places := map[string]int{}
	for _, i := range indices {
		name := orUnlabelled(label(i))
		place, seen := places[name]
		if !seen {
			place, places[name], groups = len(groups), len(groups), append(groups, slice{name: name})
		}
		groups[place].indices = append(groups[place].indices, i)
	}
	slices.SortFunc(groups, func(a, b slice) int { return CompareLabels(a.name, b.name) })
	return groups
}

// commonOn is [common] for all the columns of a metric. Its results are shared, and must not be changed.
func (s Study) commonOn(metric string) ([]*column, [][]int) {
	type key struct{ study, metric string }
	type found struct {
		columns []*column
		indices [][]int
	}
	f := cached(s, key{s.identity(), metric}, func() (f found) {
		f.columns, f.indices = common(s.columns(metric))
		return f
	})
	return f.columns, f.indices
}

// common returns the columns that are on much the same questions as the largest, with the index
// in each of the questions that count in them all. Columns may share one list of indices.
func common(columns []*column) (kept []*column, indices [][]int) {
	if len(columns) == 0 {
		return nil, nil
	}
	largest := slices.MaxFunc(columns, func(a, b *column) int { return a.n - b.n })
	everywhere, inOrder := largest.counted(), upTo(len(largest.values))
	var places [][]int // nil for a column with the largest one's ids
	for _, c := range columns {
		own, place := []int(nil), inOrder
		if c != largest && !sameIDs(largest.run, c.run) {
			own = runs.Locate(largest.run, c.run)
			place = own
		}
		lacks := func(i int) bool { return place[i] < 0 || math.IsNaN(c.values[place[i]]) }
		shared := 0
		for i, v := range largest.values {
			if !lacks(i) && !math.IsNaN(v) {
				shared++
			}
		}
		if !runs.Joinable(largest.run, c.run) || 4*shared < 3*largest.n {
			continue
		}
		if kept, places = append(kept, c), append(places, own); shared < largest.n {
			everywhere = slices.DeleteFunc(everywhere, lacks)
		}
	}
	for _, place := range places {
		if place == nil {
			indices = append(indices, everywhere)
		} else {
			indices = append(indices, pick(place, everywhere))
		}
	}
	return kept, indices
}

func sameIDs(a, b *runs.Run) bool {
	same := a.Len() == b.Len()
	for i := 0; same && i < a.Len(); i++ {
		same = a.Row(i).ID() == b.Row(i).ID()
	}
	return same
}

// failsUnanswered reports whether the column counts any question for which its run has no row.
func (c *column) failsUnanswered() bool {
	return !math.IsNaN(c.failure) && c.run.Has(runs.Row.Unanswered)
}

// leavesOutErrors reports whether it has errors that no value can safely stand for.
func (c *column) leavesOutErrors() bool { return math.IsNaN(c.failure) && len(c.lost) > 0 }

// attempted returns the indices of the questions that count, or that would but for an error.
func (c *column) attempted() []int {
	if !c.leavesOutErrors() {
		return c.counted()
	}
	return lists.Filter(upTo(len(c.values)), func(i int) bool { return !math.IsNaN(c.values[i]) || c.lost[i] > 0 })
}
