package analysis

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/benchmarks"
	"github.com/assay/assay/loaders/runs"
)

// A pair is two runs' values on the questions that they are compared on.
type pair struct {
	first, second *column
	questions     []runs.Row
	places        [][2]int // of each question in the two runs
	a, b          []float64
}

// pairs lists the columns to compare.
func (s Study) pairs(metric string) ([][2]*column, error) {
	columns := s.columns(metric)
	places, err := s.pairsAmong(columns)
	return lists.Map(places, func(p [2]uint16) [2]*column { return [2]*column{columns[p[0]], columns[p[1]]} }), err
}

// pairsAmong lists the places of the columns to compare: each with the baseline, or else every two, the
// earlier first. [MaxRuns] keeps a place within its type.
func (s Study) pairsAmong(columns []*column) (pairs [][2]uint16, err error) {
	n := uint16(len(columns))
	if s.Options.Baseline == "" {
		pairs = make([][2]uint16, 0, len(columns)*len(columns)/2)
		for a := range n {
			for b := a + 1; b < n; b++ {
				pairs = append(pairs, [2]uint16{a, b})
			}
		}
		return pairs, nil
	}
	run, err := s.Run(s.Options.Baseline)
	baseline := slices.IndexFunc(columns, func(c *column) bool { return c.run == run })
	for a := range n {
		if baseline >= 0 && int(a) != baseline {
			pairs = append(pairs, [2]uint16{a, uint16(baseline)})
		}
	}
	return pairs, err
}

// An overlap is how two runs' question sets relate.
type overlap struct {
	places       []int // for each of the first run's questions, its index in the second or -1
	shared       int
	onlyA, onlyB []int
	refusal      string // why they are not compared, or ""
	disjoint     bool
}

func (s Study) overlap(a, b *runs.Run) overlap {
	o := overlap{places: runs.Locate(a, b)}
	inA := make([]bool, b.Len())
	for i, j := range o.places {
		if j >= 0 {
			o.shared, inA[j] = o.shared+1, true
		} else if a.Row(i).SetAside() == "" {
			o.onlyA = append(o.onlyA, i)
		}
	}
	for j := range inA {
		if !inA[j] && b.Row(j).SetAside() == "" {
			o.onlyB = append(o.onlyB, j)
		}
	}
	isInA, isInB := func(j int) bool { return inA[j] }, func(i int) bool { return o.places[i] >= 0 }
	switch {
	case benchmarks.Differ(a.Benchmark, b.Benchmark):
		o.disjoint = true
		o.refusal = fmt.Sprintf("they are on different benchmarks, %s and %s", a.Benchmark.Name, b.Benchmark.Name)
	case o.shared == 0:
		o.disjoint = true
		o.refusal = fmt.Sprintf("they share no question (their ids look like %q and %q)", a.Row(0).ID(), b.Row(0).ID())
	case !runs.Joinable(a, b) && s.Options.On == "":
		o.refusal = fmt.Sprintf("the same ids have different question texts; "+
			"if they are the same questions, say so with %s", option.On.Set("shared"))
	case s.Options.On == "" && (!wholeGroups(a, o.onlyA, isInB) || !wholeGroups(b, o.onlyB, isInA)):
		o.refusal = fmt.Sprintf("they share %s of their %s and %s questions; "+
			"choose %s, or %s to count a missing one as a failure",
			words.Int(o.shared), words.Int(a.Len()), words.Int(b.Len()), option.On.Set("shared"), option.On.Set("all"))
	}
	return o
}

// wholeGroups reports whether a run's extra questions are whole categories or clusters that the
// other run left out. Leaving those out is a choice of design; losing scattered questions may be
// a choice of results.
func wholeGroups(run *runs.Run, extra []int, shared func(i int) bool) bool {
	if len(extra) == 0 {
		return true
	}
	categories, clusters := map[string]bool{"": true}, map[string]bool{"": true}
	isScattered := func(i int) bool {
		q := run.Row(i)
		unscorable := run.Ranked && len(run.Scores()) == 0 && q.LacksGold()
		return categories[q.Category()] && clusters[q.Cluster()] && !unscorable
	}
	var last runs.Row
	for i, checkAt := 0, 1; i < run.Len(); i++ {
		if q := run.Row(i); shared(i) && (last.Run() == nil || !labelledAlike(q, last)) {
			categories[q.Category()], clusters[q.Cluster()], last = true, true, q
		}
		// The labels of a scattered question are mostly among the first, which spares reading the rest.
		if i == checkAt {
			if checkAt *= 2; isScattered(extra[0]) {
				return false
			}
		}
	}
	return !slices.ContainsFunc(extra, isScattered)
}

// join pairs two columns by question. It returns nil if they are not to be compared.
func (s Study) join(a, b *column) *pair {
	o := s.overlap(a.run, b.run)
	if o.refusal != "" {
		return nil
	}
	size := len(a.values)
	p := &pair{first: a, second: b, places: make([][2]int, 0, size)}
	p.questions, p.a, p.b = make([]runs.Row, 0, size), make([]float64, 0, size), make([]float64, 0, size)
	for i, j := range o.places {
		if j < 0 {
			continue
		}
		question := a.run.Row(i)
		if other := b.run.Row(j); labelledBetter(other, question) {
			question = other
		}
		if x, y := a.values[i], b.values[j]; !math.IsNaN(x + y) {
			p.questions, p.a, p.b = append(p.questions, question), append(p.a, x), append(p.b, y)
			p.places = append(p.places, [2]int{i, j})
		}
	}
	if len(p.a) == 0 {
		return nil
	}
	return p
}

// labelledBetter reports whether a row has a cluster or a category that the other lacks.
func labelledBetter(row, other runs.Row) bool {
	addsCluster := other.Cluster() == "" && row.Cluster() != ""
	return addsCluster || other.Category() == "" && row.Category() != ""
}

// firstPair returns the first two runs that can be compared on a metric.
func (s Study) firstPair(metric string) (*pair, error) {
	var found *pair
	named := metric
	err := s.eachGroup([]string{metric}, func(g Group, _ []string) error {
		if found != nil {
			return nil
		}
		named = cmp.Or(metric, g.Headline())
		pairs, err := g.pairs(named)
		for i := 0; i < len(pairs) && found == nil; i++ {
			found = g.join(pairs[i][0], pairs[i][1])
		}
		return err
	})
	if err == nil && found == nil {
		err = fmt.Errorf("this needs two runs that can be compared on %s", cmp.Or(named, "a score"))
	}
	return found, err
}
