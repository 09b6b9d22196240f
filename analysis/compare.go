package analysis

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay/assay/analysis/internal/estimate"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/loaders/runs"
	"github.com/assay/assay/stats"
)

// The verdicts of a comparison. Undecided never means that the runs are the same. Higher and Lower
// stand in for Better and Worse on a metric whose [Direction] is not known.
const (
	Better     = "better"
	Worse      = "worse"
	Higher     = "higher"
	Lower      = "lower"
	Equivalent = "equivalent"
	Undecided  = "undecided"
)

func opposite(verdict string) string {
	switch verdict {
	case Better:
		return Worse
	case Worse:
		return Better
	case Higher:
		return Lower
	case Lower:
		return Higher
	}
	return verdict
}

// A Comparison is the gap between two runs, a minus b, with its verdict. A win is a question on
// which a is the better or, if the metric has no direction, the higher.
type Comparison struct {
	Group  string  `json:"group,omitzero"` // its benchmark or question set, if the study has several
	A      string  `json:"a"`
	B      string  `json:"b"`
	Metric string  `json:"metric"`
	Slice  string  `json:"slice"`
	MeanA  float64 `json:"mean_a"` // on the questions compared
	MeanB  float64 `json:"mean_b"`
	Difference
	PAdjusted float64 `json:"p_adjusted"`
	Family    int     `json:"family"` // the number of comparisons that PAdjusted allows for
	Verdict   string  `json:"verdict"`

	// On is "shared" or "all" if the runs' questions differ, and otherwise empty.
	On string `json:"on"`

	scale     scale
	direction Direction
	benchmark string
	selection string // how the questions were narrowed
	margin    float64
	lopsided  bool // the slice is of questions on which the runs' own labels differ
}

// Comparisons are paired comparisons of runs.
type Comparisons struct {
	Rows []Comparison
	Status

	runs   []string
	by     string
	margin float64
	layOut func(Comparisons) Table // nil for the table of gaps
}

// Compare compares every two runs, or each with the baseline, on the metrics that they share.
func (s Study) Compare(metrics ...string) Comparisons { return s.compare("", metrics) }

// CompareBy compares runs within each value of a field, corrected for the number of them.
func (s Study) CompareBy(field string, metrics ...string) Comparisons {
	if err := s.checkField(field); err != nil {
		return Comparisons{Status: failed(err)}
	}
	return s.compare(field, metrics)
}

func (s Study) compare(by string, asked []string) Comparisons {
	result := Comparisons{Status: s.status(), runs: s.Names(), by: by, margin: s.Options.Margin}
	err := s.eachGroup(asked, func(g Group, metrics []string) error {
		if g.lacksField(by) {
			return nil
		}
		for _, name := range metrics {
			family, err := g.WithMargin(g.marginOn(name, metrics[0])).family(by, name)
			if err != nil {
				return err
			}
			start := len(result.Rows)
			result.Rows = append(result.Rows, family...)
			for i := range family {
				result.Rows[start+i].Group = g.Name
			}
		}
		return nil
	})
	if err == nil {
		err = s.checkAverage()
	}
	if err != nil {
		return Comparisons{Status: failed(err)}
	}
	return result
}

// marginOn returns the margin for a metric. It is in the first metric's units, which say nothing of a
// cost or a rating beside it.
func (s Study) marginOn(name, first string) float64 {
	if name == first || s.Options.Margin == 0 {
		return s.Options.Margin
	}
	if s.AreShares(first) && s.AreShares(name) {
		return s.Options.Margin
	}
	return 0
}

// Only returns the comparisons on one metric.
func (c Comparisons) Only(metric string) Comparisons {
	c.Rows = filter(c.Rows, func(r Comparison) bool { return r.Metric == metric })
	return c
}

// family returns all the comparisons on one metric. Several results rest on them, so they are kept.
func (s Study) family(by, metric string) ([]Comparison, error) {
	// Within slices of itself, a metric's gaps are known beforehand.
	if s.slicesBy(by, metric) {
		return nil, nil
	}
	type familyKey struct{ study, by, metric string }
	key := familyKey{s.identity(), by, metric}
	if kept, known := s.cache.Load(key); known {
		return kept.([]Comparison), nil
	}
	family, err := s.compareAll(by, metric)
	if err == nil {
		s.cache.Store(key, family)
	}
	return family, err
}

// slicesBy reports whether the metric, of every run or of one, is among the fields that by lists.
func (s Study) slicesBy(by, metric string) bool {
	return slices.ContainsFunc(s.splitFields(by), func(field string) bool {
		return strings.EqualFold(field, metric) || strings.EqualFold(withoutRun(field), metric)
	})
}

// compareAll makes the comparisons on one metric, and corrects them together.
func (s Study) compareAll(by, metric string) ([]Comparison, error) {
	pairs, err := s.pairs(metric)
	if err != nil {
		return nil, err
	}
	if len(pairs) > 0 && s.Options.Margin >= 1 && pairs[0][0].scale.bounded {
		return nil, fmt.Errorf("%s %g spans the whole range of %s; give it as a fraction, such as %g",
			option.Margin, s.Options.Margin, metric, s.Options.Margin/100)
	}
	drawn, err := s.bootstrapTogether(by, metric, len(pairs))
	if err != nil {
		return nil, err
	}
	t := tournament{Study: s, by: by, pairs: len(pairs), direction: s.Direction(metric)}
	if t.labels, err = s.labelsOfPairs(pairs, by); err != nil {
		return nil, err
	}
	byPair := make([][]Comparison, len(pairs))
	if err := s.each("comparing "+metric, len(pairs), func(i int) (err error) {
		if p := s.join(pairs[i][0], pairs[i][1]); p != nil {
			byPair[i], err = t.comparePair(p, drawn(p))
		}
		return err
	}); err != nil {
		return nil, err
	}
	family := slices.Concat(byPair...)
	for i, adjusted := range stats.Holm(lists.Map(family, func(c Comparison) float64 { return c.P })) {
		c := &family[i]
		c.PAdjusted, c.Family, c.Difference = adjusted, len(family), c.Among(len(family))
		c.Verdict = decide(c.Difference, adjusted, c.margin, c.direction)
	}
	return family, nil
}

// A tournament is what all the comparisons on one metric share.
type tournament struct {
	Study
	by        string
	labels    map[*runs.Run]func(question int) string
	pairs     int
	direction Direction
}

// comparePair returns the uncorrected comparisons of one pair, slice by slice.
func (t tournament) comparePair(p *pair, drawn func() stats.Distribution) ([]Comparison, error) {
	if err := checkScales(p.first, p.second); err != nil {
		return nil, err
	}
	parts, lopsided := t.slicesOf(p)
	clusters := numberClusters(p.questions)
	categories := t.strata(len(p.questions), func(i int) runs.Row { return p.questions[i] })
	comparisons := make([]Comparison, len(parts))
	for i, part := range parts {
		a, b, strata := pick(p.a, part.indices), pick(p.b, part.indices), pick(categories, part.indices)
		c := Comparison{
			A: p.first.run.Name, B: p.second.run.Name, Metric: p.first.name, Slice: part.name, On: p.scope,
			MeanA: meanOf(a, strata), MeanB: meanOf(b, strata),
			scale: p.first.scale.and(p.second.scale), direction: t.direction, margin: t.Options.Margin,
			selection: p.first.run.Kept().Selection, lopsided: lopsided[part.name],
		}
		if benchmark := benchmarkOf([]*runs.Run{p.first.run, p.second.run}); benchmark != nil {
			c.benchmark = benchmark.Name
		}
		m := estimate.Matchup{
			A: a, B: b, Clusters: pick(clusters, part.indices), Range: c.scale.within(),
			Family: t.pairs * len(parts), Drawn: drawn,
		}
		var err error
		if c.Difference, err = t.rules().GapOfCategories(m, strata); err != nil {
			return nil, err
		}
		if c.direction == LowerIsBetter {
			c.Wins, c.Losses = c.Losses, c.Wins
		}
		comparisons[i] = c
	}
	return comparisons, nil
}

// bootstrapTogether resamples all the runs at once if there are many pairs of graded scores. The
// function that it returns gives a pair's share of that, or nil if the pair must be resampled alone.
func (s Study) bootstrapTogether(by, metric string, pairs int) (func(*pair) func() stats.Distribution, error) {
	alone := func(*pair) func() stats.Distribution { return nil }
	all := s.columns(metric)
	const mostQuestions = 20_000
	plain := by == "" && !s.averagesCategories()
	worthwhile := plain && pairs > 2*len(all)
	if !worthwhile || all[0].scale.binary || len(all[0].values) > mostQuestions {
		return alone, nil
	}
	columns, indices := common(all)
	if len(indices[0]) == 0 {
		return alone, nil
	}
	values := lists.Map(upTo(len(columns)), func(i int) []float64 { return pick(columns[i].values, indices[i]) })
	joint, err := stats.JointBootstrap(values, s.rules().Resampling)
	return func(p *pair) func() stats.Distribution {
		a, b := slices.Index(columns, p.first), slices.Index(columns, p.second)
		if a < 0 || b < 0 || len(p.a) != len(values[a]) {
			return nil
		}
		return func() stats.Distribution { return joint.Gap(a, b) }
	}, err
}

func decide(d Difference, adjusted, margin float64, direction Direction) string {
	if significant := adjusted < (estimate.Rules{Level: d.Confidence}).Alpha(); significant && d.Delta != 0 {
		return verdictOn(d.Delta, direction)
	}
	if margin > 0 && d.SmallestMargin <= margin {
		return Equivalent
	}
	return Undecided
}

// verdictOn words a gap that is significant.
func verdictOn(gap float64, direction Direction) string {
	switch {
	case direction == Undirected && gap > 0:
		return Higher
	case direction == Undirected:
		return Lower
	case gap*float64(direction) > 0:
		return Better
	}
	return Worse
}

// A pairing names a comparison from one side.
type pairing struct{ metric, run, other string }

func (c Comparisons) verdicts() map[pairing]string {
	verdicts := map[pairing]string{}
	for _, r := range c.Rows {
		verdicts[pairing{r.Metric, r.A, r.B}] = r.Verdict
		verdicts[pairing{r.Metric, r.B, r.A}] = opposite(r.Verdict)
	}
	return verdicts
}

// Significant reports whether the runs were shown to differ.
func (c Comparison) Significant() bool {
	return slices.Contains([]string{Better, Worse, Higher, Lower}, c.Verdict)
}

// detectsNothing reports whether the detectable gap is as wide as the whole scale.
func (c Comparison) detectsNothing() bool { return c.scale.bounded && c.Detectable >= 1 }
