package analysis

import (
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/assay/assay/analysis/internal/estimate"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/runs"
	"github.com/assay/assay/stats"
)

// The limits on comparing runs. Public leaderboards have a few hundred.
const (
	// MaxRuns is the most runs in a study.
	MaxRuns = 2_000
	// MaxTested is the most comparisons on one metric: its pairs of runs, times its slices.
	MaxTested = 5_000_000
	// MaxListed is the most comparisons that are given in full, over all metrics.
	MaxListed = 2_000_000
)

// A tournament is the tests of all the pairs on one metric, corrected together. It holds only what ranks
// the runs; [Study.describe] makes whole comparisons of those that are to be shown. It does not change once made.
type tournament struct {
	metric, by string
	direction  Direction
	alpha      float64
	allPairs   bool // and not only those with a baseline
	entrants   []entrant
	pairs      [][2]uint16 // to be tested, unless they cannot be compared
	lineup     lineup
	whole      estimate.Heat // of all the questions, if there are heats
	heats      []heat        // nil if each pair must be sliced for itself
	tests      []test
}

// An entrant is a run in a tournament.
type entrant struct {
	*column
	label     func(question int) string // by the field that slices the questions, if any
	completed bool                      // it fails some that it has no row for
}

// A test is of two entrants on one slice.
type test struct {
	estimate.Test
	adjusted float64
	slice    *string
	a, b     uint16
}

// tournament returns the tests on one metric. Several results rest on them, so they are kept.
func (s Study) tournament(by, metric string) (*tournament, error) {
	untested, err := s.entered(by, metric)
	if err != nil || len(untested.pairs) == 0 {
		return untested, err
	}
	type key struct{ untested *tournament }
	return kept(s, key{untested}, func() (*tournament, error) {
		t := *untested
		return &t, s.play(&t)
	})
}

// entered returns a tournament that has no tests yet.
func (s Study) entered(by, metric string) (*tournament, error) {
	type key struct{ study, by, metric string }
	return kept(s, key{s.identity(), by, metric}, func() (t *tournament, err error) {
		t = &tournament{metric: metric, by: by, direction: s.Direction(metric), alpha: s.rules().Alpha()}
		// Within slices of itself, a metric's gaps are known beforehand.
		if !s.slicesBy(by, metric) {
			t.pairs, err = s.enter(t)
		}
		return t, err
	})
}

// mostTests bounds the number of tests without looking at any pair.
func (t *tournament) mostTests() int {
	each := max(len(t.heats), 1)
	if t.heats == nil && t.by != "" {
		// At worst, each question of two runs is a slice of its own.
		for _, e := range t.entrants {
			each = max(each, 2*e.run.Len())
		}
	}
	return len(t.pairs) * each
}

// enter lines the runs up, and returns the pairs to test.
func (s Study) enter(t *tournament) ([][2]uint16, error) {
	columns := s.columns(t.metric)
	pairs, err := s.pairsAmong(columns)
	if err != nil {
		return nil, err
	}
	t.allPairs = s.Options.Baseline == ""
	t.entrants = lists.Map(columns, func(c *column) entrant {
		return entrant{column: c, completed: s.Options.On == "all" && c.failsUnanswered()}
	})
	if len(pairs) == 0 {
		return nil, nil
	}
	if s.Options.Margin >= 1 && columns[pairs[0][0]].scale.bounded {
		return nil, fmt.Errorf("%s %g spans the whole range of %s; give it as a fraction, such as %g",
			option.Margin, s.Options.Margin, t.metric, s.Options.Margin/100)
	}
	var labels []func(int) string
	for i := 0; i < len(columns) && t.by != ""; i++ {
		if t.entrants[i].label, err = s.labels(columns[i].run, t.by); err != nil {
			return nil, err
		}
		labels = append(labels, t.entrants[i].label)
	}
	t.lineup = s.lineup(lists.Map(columns, (*column).owner))
	g, agreed := newGrid(t.lineup, columns, labels)
	if !agreed {
		return pairs, nil
	}
	parts := g.parts()
	if len(pairs)*len(parts) > MaxTested {
		return nil, t.tooMany()
	}
	t.heats = lists.Map(parts, func(part slice) heat { return s.heatOf(g, part) })
	if t.whole = t.heats[0].Heat; len(parts) > 1 {
		t.whole = estimate.NewHeat(g.scores, nil, nil)
	}
	return pairs, nil
}

func (t *tournament) tooMany() error {
	return fmt.Errorf("%s by %s make over %s comparisons of %s, which is the limit; "+
		"compare each with one run by %s, or group by a field with fewer values",
		words.Count(len(t.entrants), "run"), t.by, words.Int(MaxTested), t.metric, option.Baseline)
}

// play tests the pairs, and corrects the tests together.
func (s Study) play(t *tournament) error {
	batches, rules := batchesOf(t.pairs), s.rules()
	results := make([][]test, len(batches))
	var made atomic.Int64
	if err := s.each("comparing "+t.metric, len(batches), func(i int) (err error) {
		results[i] = make([]test, 0, len(batches[i])*len(t.heats))
		for _, pair := range batches[i] {
			if results[i], err = s.testPair(results[i], t, rules, pair); err != nil {
				return err
			}
		}
		if made.Add(int64(len(results[i]))) > MaxTested {
			return t.tooMany()
		}
		return nil
	}); err != nil {
		return err
	}
	t.tests = slices.Concat(results...)
	for i, adjusted := range stats.Holm(lists.Map(t.tests, func(x test) float64 { return x.P })) {
		t.tests[i].adjusted = adjusted
	}
	return nil
}

// batchesOf divides work into enough parts to keep the cores busy, and to stop soon when asked.
func batchesOf[T any](items []T) [][]T {
	const fewestBatches, largest = 64, 256
	return slices.Collect(slices.Chunk(items, min(1+len(items)/fewestBatches, largest)))
}

// testPair appends the uncorrected tests of one pair, slice by slice.
func (s Study) testPair(tests []test, t *tournament, rules estimate.Rules, pair [2]uint16) ([]test, error) {
	bout := s.bout(t, pair)
	if bout.shared == 0 {
		return tests, nil
	}
	first, second := t.entrants[pair[0]].column, t.entrants[pair[1]].column
	if err := checkScales(first, second); err != nil {
		return nil, err
	}
	within := first.scale.and(second.scale).within()
	for _, h := range bout.heats {
		if !bout.meetsIn(h) {
			continue
		}
		tested, err := rules.TestIn(h.Heat, bout.a, bout.b, within)
		if err != nil {
			return nil, err
		}
		tests = append(tests, test{Test: tested, slice: h.slice, a: pair[0], b: pair[1]})
	}
	return tests, nil
}

// compares reports whether two runs may be compared on whatever questions they share.
func (s Study) compares(l lineup, a, b int) bool {
	if l.alike(a, b) || s.Options.On != "" && runs.Joinable(l.runs[a], l.runs[b]) {
		return true
	}
	return s.overlap(l.runs[a], l.runs[b]).refusal == ""
}

// A bout is where the scores of two entrants are found.
type bout struct {
	heats  []heat
	a, b   int // their places in each heat
	shared int // the questions that count in both
}

// meetsIn reports whether any question of one of its heats counts in both entrants.
func (b bout) meetsIn(h heat) bool {
	return b.shared > 0 && (len(b.heats) == 1 || h.Shared(b.a, b.b) > 0)
}

func (b bout) tests() (n int) {
	for _, h := range b.heats {
		n += int(indicator(b.meetsIn(h)))
	}
	return n
}

// bout is empty for a pair that cannot be compared.
func (s Study) bout(t *tournament, pair [2]uint16) bout {
	a, b := int(pair[0]), int(pair[1])
	if t.heats != nil {
		if !s.compares(t.lineup, a, b) {
			return bout{}
		}
		return bout{t.heats, a, b, t.whole.Shared(a, b)}
	}
	p := s.join(t.entrants[a].column, t.entrants[b].column)
	if p == nil {
		return bout{}
	}
	parts, lopsided := slicesOf(p, t.by, t.entrants[a].label, t.entrants[b].label)
	g := scoreGrid{questions: p.questions, scores: [][]float64{p.a, p.b}}
	heats := lists.Map(parts, func(part slice) heat {
		h := s.heatOf(g, part)
		h.lopsided = lopsided[part.name]
		return h
	})
	return bout{heats, 0, 1, len(p.a)}
}

// significant reports whether a test shows its runs to differ.
func (t *tournament) significant(x test) bool { return x.adjusted < t.alpha && x.Delta != 0 }

// verdict is that of a test alone, so it is never Equivalent.
func (t *tournament) verdict(x test) string {
	if t.significant(x) {
		return verdictOn(x.Delta, t.direction)
	}
	return Undecided
}

func (t *tournament) name(entrant uint16) string { return t.entrants[entrant].run.Name }

// describe makes whole comparisons of some of a tournament's tests, on all cores.
func (s Study) describe(t *tournament, tests []test, into []Comparison) error {
	batches := batchesOf(tests)
	return s.each("comparing "+t.metric, len(batches), func(i int) error {
		return s.describeBatch(t, batches[i], into[i*len(batches[0]):])
	})
}

func (s Study) describeBatch(t *tournament, tests []test, into []Comparison) (err error) {
	var pair bout
	var start Comparison
	rules, next := s.rules(), 0
	for i, x := range tests {
		if i == 0 || x.a != tests[i-1].a || x.b != tests[i-1].b {
			pair, next = s.bout(t, [2]uint16{x.a, x.b}), 0
			start = s.comparisonOf(t, t.entrants[x.a], t.entrants[x.b], pair.shared)
		}
		// A pair's tests usually come in the order of its heats.
		for *pair.heats[next].slice != *x.slice {
			next = (next + 1) % len(pair.heats)
		}
		c, m := start, pair.heats[next].Matchup(pair.a, pair.b, start.scale.within())
		c.Slice, c.lopsided, c.PAdjusted = *x.slice, pair.heats[next].lopsided, x.adjusted
		c.MeanA, c.MeanB = meanOf(m.A, m.Categories), meanOf(m.B, m.Categories)
		if c.Difference, err = rules.Describe(m, x.Test, c.Family); err != nil {
			return err
		}
		if c.direction == LowerIsBetter {
			c.Wins, c.Losses = c.Losses, c.Wins
		}
		c.Verdict = decide(c.Difference, t.significant(x), c.margin, c.direction)
		into[i] = c
	}
	return nil
}

// comparisonOf returns what all of a pair's comparisons have in common.
func (s Study) comparisonOf(t *tournament, first, second entrant, shared int) Comparison {
	c := Comparison{
		A: first.run.Name, B: second.run.Name, Metric: first.name, Family: len(t.tests),
		scale: first.scale.and(second.scale), direction: t.direction, margin: s.Options.Margin,
		selection: first.run.Kept().Selection,
	}
	if benchmark := benchmarkOf([]*runs.Run{first.run, second.run}); benchmark != nil {
		c.benchmark = benchmark.Name
	}
	if first.completed || second.completed {
		c.On = "all"
	} else if shared < max(first.n, second.n) {
		c.On = "shared"
	}
	return c
}

// inFull returns whole comparisons for some of a tournament's tests.
func (s Study) inFull(t *tournament, tests []test) ([]Comparison, error) {
	rows := make([]Comparison, len(tests))
	return rows, s.describe(t, tests, rows)
}
