package analysis

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/benchmarks"
	"github.com/assay/assay/loaders/runs"
	"github.com/assay/assay/stats"
)

// A search finds which readings of some columns give a figure. A reading is a pass mark, a subset of
// the questions and a policy for the denominator. Explain, the finding on a file's own figure and
// the verdicts on claims all use it.
type search struct {
	value, slack float64
	matches      []Match
	tried        int
}

// A grouping numbers a run's categories and clusters, so that dozens of columns can be tallied quickly.
type grouping struct {
	categories, clusters []slice
	abstentions          []int
}

func (s Study) grouping(run *runs.Run) grouping {
	type key struct{ grouped *runs.Run }
	return cached(s, key{run}, func() grouping {
		all := make([]int, run.Len())
		for i := range all {
			all[i] = i
		}
		return grouping{
			categories:  sliceBy(all, func(i int) string { return run.Row(i).Category() }),
			clusters:    sliceBy(all, func(i int) string { return run.Row(i).Cluster() }),
			abstentions: lists.Filter(all, func(i int) bool { return strings.HasSuffix(run.Row(i).ID(), "_abs") }),
		}
	})
}

// A variant is a departure from the defaults, with the steps that it counts as.
type variant struct {
	words string
	steps int
}

const defaultRule = "Assay's default rules"

func (s *search) simplest() []Match {
	slices.SortStableFunc(s.matches, func(a, b Match) int { return a.Steps - b.Steps })
	return s.matches
}

// gives reports whether a mean would be printed as the figure. One on a scale of its own may be in percent.
func (s *search) gives(mean float64, c *column) bool {
	near := func(x float64) bool { return math.Abs(x-s.value) <= s.slack+stats.Tolerance }
	return near(mean) || !c.scale.bounded && near(mean/100)
}

// try tries every reading of a column, which is itself a variant of the defaults.
func (s *search) try(c *column, g grouping, v variant) {
	for _, mark := range passMarks(c) {
		all, parts := g.subsets(c, mark.score)
		for _, part := range parts {
			var seen [][2]float64
			for _, p := range policies(all) {
				mean, n := part.mean(p)
				// A policy that changes nothing here is the same reading again.
				if math.IsNaN(mean) || slices.Contains(seen, [2]float64{mean, n}) {
					continue
				}
				seen = append(seen, [2]float64{mean, n})
				if s.tried++; s.gives(mean, c) {
					m := Match{Run: c.run.Name, Metric: c.name, N: int(math.Round(n)), Mean: mean}
					s.matches = append(s.matches,
						m.under(part, slices.Concat([]variant{v, mark.variant}, p.variants())))
				}
			}
		}
	}
}

// under completes a match with how it was read.
func (m Match) under(part subset, others []variant) Match {
	var rules []string
	for _, v := range slices.Insert(others, 2, part.variant) {
		if m.Steps += v.steps; v.words != "" {
			rules = append(rules, v.words)
		}
	}
	const usualSteps = 2 // more conventions at once would fit almost any figure
	departures := m.Steps
	if part.category != "" {
		departures -= part.steps
	}
	m.Rule, m.Slice = cmp.Or(strings.Join(rules, "; "), defaultRule), part.category
	m.narrow, m.usual = part.narrow, part.usual && departures <= usualSteps
	return m
}

// A passMark turns a question's value into its score.
type passMark struct {
	variant
	score func(float64) float64
}

func passMarks(c *column) []passMark {
	marks := []passMark{{score: func(x float64) float64 { return x }}}
	for _, level := range passLevels(c) {
		from := variant{"a pass at " + words.Number(level) + " or more", 1}
		marks = append(marks, passMark{from, func(x float64) float64 { return indicator(x >= level) }})
	}
	if isPartialCredit := c.scale.bounded && !c.scale.binary && c.k == 0; !isPartialCredit {
		return marks
	}
	return append(marks,
		passMark{variant{"a pass at 0.5 or more", 1}, func(x float64) float64 { return indicator(x >= 0.5) }},
		passMark{variant{"a pass above 0.5", 1}, func(x float64) float64 { return indicator(x > 0.5) }},
		passMark{variant{"a pass at full marks", 1}, func(x float64) float64 { return indicator(x >= 1) }},
	)
}

// passLevels returns the levels of a rating above its least, or nil if the column is no rating.
func passLevels(c *column) (levels []float64) {
	const mostLevels = 11 // as from 0 to 10
	if c.scale.bounded || c.cost {
		return nil
	}
	for _, x := range c.values {
		if math.IsNaN(x) || slices.Contains(levels, x) {
			continue
		}
		if levels = append(levels, x); x != math.Trunc(x) || len(levels) > mostLevels {
			return nil
		}
	}
	slices.Sort(levels)
	return levels[min(1, len(levels)):]
}

// A tally is what a group of questions adds to a mean, under any policy.
type tally struct {
	sum, n             float64 // of the questions that count by default
	lost               float64 // those among them with an error
	noGold             float64
	asideSum, asideAll float64 // of those that the format sets aside
}

func (t tally) plus(other tally) tally {
	return tally{t.sum + other.sum, t.n + other.n, t.lost + other.lost, t.noGold + other.noGold,
		t.asideSum + other.asideSum, t.asideAll + other.asideAll}
}

func (t tally) minus(other tally) tally {
	return t.plus(tally{-other.sum, -other.n, -other.lost, -other.noGold, -other.asideSum, -other.asideAll})
}

// tally adds up some of the column's questions, after score.
func (c *column) tally(questions []int, score func(float64) float64) (t tally) {
	for _, i := range questions {
		switch {
		case !math.IsNaN(c.values[i]):
			t.sum, t.n, t.lost = t.sum+score(c.values[i]), t.n+1, t.lost+c.lost[i]
		case c.k > 0 && c.run.Row(i).LacksGold():
			t.noGold++
		case c.run.Row(i).SetAside() != "" && !math.IsNaN(c.Of(i)):
			t.asideSum, t.asideAll = t.asideSum+score(c.Of(i)), t.asideAll+1
		default:
			t.asideAll++
		}
	}
	return t
}

// An adjustment changes which questions a mean counts.
type adjustment struct {
	words string
	adds  func(tally) (sum, n float64)
}

// A policy is one choice of denominator.
type policy []adjustment

func (p policy) variants() []variant {
	return lists.Map(p, func(a adjustment) variant { return variant{a.words, 1} })
}

// choices are the matters on which harnesses differ. A policy takes at most one adjustment of each.
var choices = [][]adjustment{
	{{"errors left out", func(t tally) (float64, float64) { return 0, -t.lost }}},
	{
		{"empty gold scored 0", func(t tally) (float64, float64) { return 0, t.noGold }},
		{"empty gold scored 1", func(t tally) (float64, float64) { return t.noGold, t.noGold }},
	},
	{{"set-aside rows counted", func(t tally) (float64, float64) { return t.asideSum, t.asideAll }}},
}

// policies returns those that make a difference to these questions.
func policies(all tally) []policy {
	found := []policy{nil}
	for _, choice := range choices {
		if _, n := choice[0].adds(all); n == 0 {
			continue
		}
		for _, base := range slices.Clone(found) {
			for _, a := range choice {
				found = append(found, append(slices.Clip(base), a))
			}
		}
	}
	return found
}

// A subset is the groups whose means are averaged; a plain mean has one.
type subset struct {
	variant
	groups        []tally
	category      string // the one that it covers, if it does
	usual, narrow bool
}

func (s subset) mean(p policy) (mean, n float64) {
	groups := 0.0
	for _, t := range s.groups {
		sum, size := t.sum, t.n
		for _, a := range p {
			moreSum, moreSize := a.adds(t)
			sum, size = sum+moreSum, size+moreSize
		}
		if size > stats.Tolerance*t.n {
			mean, n, groups = mean+sum/size, n+size, groups+1
		}
	}
	return mean / groups, n
}

// subsets tallies a column, after score, in every way that reports tend to.
func (g grouping) subsets(c *column, score func(float64) float64) (all tally, found []subset) {
	tallied := func(part slice) tally { return c.tally(part.indices, score) }
	categories := lists.Map(g.categories, tallied)
	for _, t := range categories {
		all = all.plus(t)
	}
	found = []subset{{groups: []tally{all}, usual: true}}
	if abstention := c.tally(g.abstentions, score); abstention.n > 0 {
		rest := all.minus(abstention)
		found = append(found,
			subset{variant: variant{"abstention questions left out", 1}, groups: []tally{rest}, usual: true},
			subset{variant: variant{"abstention questions only", 2}, groups: []tally{abstention}, narrow: true})
	}
	if len(g.clusters) > 1 {
		groups := lists.Map(g.clusters, tallied)
		found = append(found, subset{variant: variant{"the mean of the clusters' means", 2}, groups: groups,
			usual: true})
	}
	if len(categories) > 1 {
		names := lists.Map(g.categories, func(part slice) string { return part.name })
		found = append(found, categorySubsets(all, names, categories)...)
	}
	return all, found
}

// With more categories than these, leaving one or two out would give a figure by chance.
const mostForOneOut, mostForTwoOut = 20, 8

func categorySubsets(all tally, names []string, each []tally) []subset {
	const meanOfMeans = "the mean of the categories' means"
	found := []subset{{variant: variant{meanOfMeans, 1}, groups: each, usual: true}}
	for i, name := range names {
		rest, only := all.minus(each[i]), variant{called(name) + " only", 2}
		found = append(found, subset{variant: only, groups: each[i : i+1], category: name, usual: true, narrow: true})
		if len(names) <= 2 || len(names) > mostForOneOut {
			continue
		}
		optional, steps := benchmarks.IsOptional(name), 2
		if optional {
			steps = 1
		}
		others := slices.Delete(slices.Clone(each), i, i+1)
		found = append(found,
			subset{variant: variant{called(name) + " left out", steps}, groups: []tally{rest}, usual: optional},
			subset{variant: variant{meanOfMeans + ", " + called(name) + " left out", steps + 1}, groups: others,
				usual: optional, narrow: !optional})
		found = append(found, mismatches(called(name), all, rest, steps+1)...)
		for j, other := range names[:i] {
			if len(names) > 3 && len(names) <= mostForTwoOut {
				both := variant{called(other) + " and " + called(name) + " left out", 4}
				found = append(found, subset{variant: both, groups: []tally{rest.minus(each[j])}, narrow: true})
			}
		}
	}
	return found
}

// mismatches are the two readings whose numerator and denominator differ by one category.
func mismatches(category string, all, rest tally, steps int) []subset {
	if all.sum == rest.sum {
		return nil
	}
	overRest, overAll := rest, all
	overRest.sum, overAll.sum = all.sum, rest.sum
	inNumerator := variant{category + " in the numerator but not the denominator", steps}
	inDenominator := variant{category + " in the denominator but not the numerator", steps}
	return []subset{
		{variant: inNumerator, groups: []tally{overRest}, narrow: true},
		{variant: inDenominator, groups: []tally{overAll}, narrow: true},
	}
}

// called returns a category's name as a rule gives it, where a bare number would read as a count.
func called(category string) string {
	if _, err := strconv.Atoi(category); err == nil {
		return "category " + category
	}
	return category
}
