package analysis

import (
	"slices"
	"strings"

	"github.com/assay/assay/internal/lists"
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
	rounds []round
	brief  bool // Rows leaves out some of the rounds' tests
}

// Compare compares every two runs, or each with the baseline, on the metrics that they share.
func (s Study) Compare(metrics ...string) Comparisons { return s.compare("", metrics) }

// CompareBy compares runs within each value of a field, corrected for the number of them.
func (s Study) CompareBy(field string, metrics ...string) Comparisons {
	if field == "" {
		return Comparisons{Status: failed(s.checkField(field))}
	}
	return s.compare(field, metrics)
}

func (s Study) compare(by string, metrics []string) Comparisons {
	if err := s.CheckListed(by, metrics...); err != nil {
		return Comparisons{Status: failed(err)}
	}
	c := s.tested(by, metrics)
	c.Rows = slices.Grow(c.Rows, c.tests())
	for _, r := range c.rounds {
		start := len(c.Rows)
		c.Rows = c.Rows[:start+len(r.tests)]
		if err := r.fill(c.Rows[start:]); err != nil {
			return Comparisons{Status: failed(err)}
		}
	}
	return c
}

// fill writes every comparison of the round into rows. Those of a crowd are too many to keep as well.
func (r round) fill(rows []Comparison) error {
	defer r.named(rows)
	if r.crowded() {
		return r.group.describe(r.tournament, r.tests, rows)
	}
	family, err := r.group.family(r.by, r.metric)
	copy(rows, family)
	return err
}

// tested returns comparisons that have their tests, and no rows yet.
func (s Study) tested(by string, asked []string) Comparisons {
	rounds, err := s.rounds(by, asked, Study.tournament)
	if err == nil {
		err = s.checkAverage()
	}
	if err != nil {
		return Comparisons{Status: failed(err)}
	}
	return Comparisons{Status: s.status(), runs: s.Names(), by: by, margin: s.Options.Margin, rounds: rounds}
}

// A stage takes the tournament on a metric as far as [Study.entered] or [Study.tournament] does.
type stage func(s Study, by, metric string) (*tournament, error)

// rounds returns one for each group and metric.
func (s Study) rounds(by string, asked []string, reach stage) (rounds []round, err error) {
	if by != "" {
		if err := s.checkField(by); err != nil {
			return nil, err
		}
	}
	err = s.eachGroup(asked, func(g Group, metrics []string) error {
		if g.lacksField(by) {
			return nil
		}
		for _, name := range metrics {
			r := round{group: g}
			r.group.Study = g.WithMargin(g.marginOn(name, metrics[0]))
			var err error
			if r.tournament, err = reach(r.group.Study, by, name); err != nil {
				return err
			}
			rounds = append(rounds, r)
		}
		return nil
	})
	return rounds, err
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
	c.Rows = lists.Filter(c.Rows, func(r Comparison) bool { return r.Metric == metric })
	c.rounds = lists.Filter(c.rounds, func(r round) bool { return r.metric == metric })
	c.brief = c.brief && slices.ContainsFunc(c.rounds, round.crowded)
	return c
}

// family returns all the comparisons on one metric. Several results rest on them, so they are kept.
func (s Study) family(by, metric string) ([]Comparison, error) {
	t, err := s.tournament(by, metric)
	if err != nil {
		return nil, err
	}
	return kept(s, t, func() ([]Comparison, error) { return s.inFull(t, t.tests) })
}

// slicesBy reports whether the metric, of every run or of one, is among the fields that by lists.
func (s Study) slicesBy(by, metric string) bool {
	return slices.ContainsFunc(s.splitFields(by), func(field string) bool {
		return strings.EqualFold(field, metric) || strings.EqualFold(withoutRun(field), metric)
	})
}

// decide gives the verdict on a gap, given whether it is significant.
func decide(d Difference, significant bool, margin float64, direction Direction) string {
	if significant && d.Delta != 0 {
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

// fromOtherSide returns the comparison of b with a.
func (c Comparison) fromOtherSide() Comparison {
	c.A, c.B, c.Verdict = c.B, c.A, opposite(c.Verdict)
	c.Delta, c.Low, c.High = 0-c.Delta, 0-c.High, 0-c.Low // where negating would give a zero a sign
	c.Wins, c.Losses, c.MeanA, c.MeanB = c.Losses, c.Wins, c.MeanB, c.MeanA
	if first, second, differ := strings.Cut(c.Slice, lopsidedSeparator); c.lopsided && differ {
		c.Slice = second + lopsidedSeparator + first
	}
	return c
}

// Significant reports whether the runs were shown to differ.
func (c Comparison) Significant() bool {
	return c.Verdict != opposite(c.Verdict)
}

// detectsNothing reports whether the detectable gap is as wide as the whole scale.
func (c Comparison) detectsNothing() bool { return c.scale.bounded && c.Detectable >= 1 }
