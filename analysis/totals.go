package analysis

import (
	"cmp"
	"fmt"

	"github.com/assay/assay/analysis/internal/estimate"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/stats"
)

const maxQuestions = 1_000_000_000

func checkQuestions(n int) error {
	if n < 1 || n > maxQuestions {
		return fmt.Errorf("the number of questions must be from 1 to %s, not %s", words.Int(maxQuestions), words.Int(n))
	}
	return nil
}

// A Count says which numbers of right answers out of N give a printed figure.
type Count struct {
	Figure     string `json:"figure"`
	N          int    `json:"n"`
	Attainable bool   `json:"attainable"`

	// Least and Most bound the counts that give the figure. If none does, they are the two nearest.
	Least int `json:"least"`
	Most  int `json:"most"`

	// Low and High are the Wilson interval, over all those counts.
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// Totals works from published counts alone, at a chosen level. The functions of the same names use 0.95.
type Totals struct {
	Confidence float64 // 0 means 0.95
}

func (t Totals) rules() estimate.Rules { return estimate.Rules{Level: t.Confidence} }

func (t Totals) status() Status { return Status{confidence: t.Confidence} }

func (t Totals) check() error { return Options{Confidence: t.Confidence}.Check() }

// Attainable checks whether a figure, written as printed, can be k/n for each n.
func Attainable(figure string, ns ...int) Counts { return Totals{}.Attainable(figure, ns...) }

// FromCount gives the score and the interval of k right answers out of n.
func FromCount(k, n int) Counts { return Totals{}.FromCount(k, n) }

// FromRecord tests a record of wins, losses and ties on a 0/1 metric. margin may be 0.
func FromRecord(wins, losses, ties int, margin float64) Record {
	return Totals{}.FromRecord(wins, losses, ties, margin)
}

// FromTotals returns the smallest and largest sign-test p that two runs can have if they got a and
// b of the same n questions right.
func FromTotals(a, b, n int) Pairings { return Totals{}.FromTotals(a, b, n) }

// CountOf finds the counts out of n that would be printed as the figure.
func (p Printed) CountOf(n int) Count { return Totals{}.CountOf(p, n) }

// CountOf is [Printed.CountOf] at the chosen level.
func (t Totals) CountOf(p Printed, n int) Count {
	least, most := stats.Attainable(p.Value, p.Slack, n)
	c := Count{Figure: p.Text, N: n, Attainable: least <= most, Least: min(least, most), Most: max(least, most)}
	c.Least, c.Most = max(c.Least, 0), min(c.Most, n)
	c.Low, c.High = t.rules().Share(float64(c.Least), n).Low, t.rules().Share(float64(c.Most), n).High
	return c
}

// Counts say whether a printed figure can be a share of some numbers of questions.
type Counts struct {
	Rows []Count
	Status

	printed Printed // zero if the count itself was given
}

// Attainable is the function of that name, at the chosen level.
func (t Totals) Attainable(figure string, ns ...int) Counts {
	p, err := ParsePrinted(figure)
	if err == nil && (p.Value < 0 || p.Value > 1) {
		err = fmt.Errorf("%s is no share of questions; give a figure from 0 to 100%%", figure)
	}
	if err == nil && len(ns) == 0 {
		err = fmt.Errorf("%s of how many questions? Give that as %s", figure, option.Either("--n", "an argument"))
	}
	for i := 0; i < len(ns) && err == nil; i++ {
		err = checkQuestions(ns[i])
	}
	if err = cmp.Or(err, t.check()); err != nil {
		return Counts{Status: failed(err)}
	}
	return Counts{Rows: lists.Map(ns, func(n int) Count { return t.CountOf(p, n) }), Status: t.status(), printed: p}
}

// FromCount is the function of that name, at the chosen level.
func (t Totals) FromCount(k, n int) Counts {
	if err := t.check(); err != nil {
		return Counts{Status: failed(err)}
	}
	if err := FromTotals(k, k, n).Err; err != nil {
		return Counts{Status: failed(fmt.Errorf("%d/%d is no count of right answers", k, n))}
	}
	interval := t.rules().Share(float64(k), n)
	count := Count{words.Percent(float64(k) / float64(n)), n, true, k, k, interval.Low, interval.High}
	return Counts{Rows: []Count{count}, Status: t.status()}
}

// A Record is what wins, losses and ties show without the rows behind them.
type Record struct {
	Difference
	MidP    float64 `json:"mid_p"`
	Verdict string  `json:"verdict"`
	Status  `json:"-"`
}

// FromRecord is the function of that name, at the chosen level.
func (t Totals) FromRecord(wins, losses, ties int, margin float64) Record {
	n := wins + losses + ties
	err := checkQuestions(n)
	if min(wins, losses, ties) < 0 || max(wins, losses, ties) > maxQuestions {
		err = fmt.Errorf("%d/%d/%d is no record; give counts of wins, losses and ties", wins, losses, ties)
	} else if !(margin >= 0 && margin < 1) {
		err = fmt.Errorf("%s is %v; give a fraction, such as 0.02 for two points",
			option.Either("--margin", "the margin"), margin)
	}
	if err = cmp.Or(err, t.check()); err != nil {
		return Record{Status: failed(err)}
	}
	r := Record{Status: t.status(), Difference: t.rules().Record(wins, losses, ties), MidP: stats.MidP(wins, losses).P}
	r.Verdict = decide(r.Difference, r.P < t.rules().Alpha(), margin, HigherIsBetter)
	return r
}

// Pairings bound the paired test of two totals on the same questions.
type Pairings struct {
	A     int     `json:"a"`
	B     int     `json:"b"`
	N     int     `json:"n"`
	Delta float64 `json:"delta"`
	PMin  float64 `json:"p_min"`
	PMax  float64 `json:"p_max"`

	// SmallestMargin is that of the kindest pairing, which has no more disagreements than the lead requires.
	SmallestMargin float64 `json:"smallest_margin"`
	Status         `json:"-"`
}

// FromTotals is the function of that name, at the chosen level.
func (t Totals) FromTotals(a, b, n int) Pairings {
	err := checkQuestions(n)
	if err == nil && (min(a, b) < 0 || max(a, b) > n) {
		err = fmt.Errorf("%d and %d cannot both be right answers out of %d", a, b, n)
	}
	if err = cmp.Or(err, t.check()); err != nil {
		return Pairings{Status: failed(err)}
	}
	least, most := stats.PairingBounds(a, b, n)
	p := Pairings{Status: t.status(), A: a, B: b, N: n, Delta: float64(a-b) / float64(n), PMin: least.P, PMax: most.P}
	lead := max(a-b, b-a)
	p.SmallestMargin = t.rules().Record(lead, 0, n-lead).SmallestMargin
	return p
}
