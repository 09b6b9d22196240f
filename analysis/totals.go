package analysis

import (
	"fmt"
	"math"

	"github.com/assay/assay/internal/table"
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

// CountOf finds the counts out of n that would be printed as the figure.
func (p Printed) CountOf(n int) Count {
	least, most := stats.Attainable(p.Value, p.Slack, n)
	c := Count{Figure: p.Text, N: n, Attainable: least <= most, Least: min(least, most), Most: max(least, most)}
	c.Least, c.Most = max(c.Least, 0), min(c.Most, n)
	c.Low, c.High = stats.Wilson(float64(c.Least), n, confidence).Low, stats.Wilson(float64(c.Most), n, confidence).High
	return c
}

// String writes the counts, such as 1,836/1,982.
func (c Count) String() string {
	text := words.Int(c.Least)
	switch {
	case c.Most == c.Least+1:
		text += " or " + words.Int(c.Most)
	case c.Most > c.Least:
		text += " to " + words.Int(c.Most)
	}
	if c.Most > c.Least {
		return text + " of " + words.Int(c.N)
	}
	return text + "/" + words.Int(c.N)
}

// Counts say whether a printed figure can be a share of some numbers of questions.
type Counts struct {
	Rows []Count
	Result
}

// Attainable checks whether a figure, written as printed, can be k/n for each n.
func Attainable(figure string, ns ...int) Counts {
	p, err := ParsePrinted(figure)
	if err == nil && (p.Value < 0 || p.Value > 1) {
		err = fmt.Errorf("%s is no share of questions; give a figure from 0 to 100%%", figure)
	}
	if err == nil && len(ns) == 0 {
		err = fmt.Errorf("%s of how many questions? Give that as --n", figure)
	}
	for i := 0; i < len(ns) && err == nil; i++ {
		err = checkQuestions(ns[i])
	}
	if err != nil {
		return Counts{Result: failed(err)}
	}
	rows := collect(ns, p.CountOf)
	t := table.New("Can "+p.Text+" be a share of the questions?", ">n", "answer", ">95% interval")
	for _, c := range rows {
		if c.Attainable {
			t.Add(words.Int(c.N), "yes: "+c.String(), span(words.Percent, c.Low, c.High))[1].Tone = table.Good
			continue
		}
		decimals := max(1, int(math.Round(-math.Log10(200*p.Slack)))+1)
		nearest := func(k int) string {
			return words.Int(k) + " gives " + words.Fixed(100*float64(k)/float64(c.N), decimals) + "%"
		}
		t.Add(words.Int(c.N), "no: "+nearest(c.Least)+" and "+nearest(c.Most), "")[1].Tone = table.Bad
		t.Note("A mean of graded scores, or of several runs, need not be a count.")
	}
	t.DropEmptyColumns()
	return Counts{rows, NewResult(t, rows)}
}

// FromCount gives the score and the interval of k right answers out of n.
func FromCount(k, n int) Counts {
	if err := FromTotals(k, k, n).Err; err != nil {
		return Counts{Result: failed(fmt.Errorf("%d/%d is no count of right answers", k, n))}
	}
	interval := stats.Wilson(float64(k), n, confidence)
	rows := []Count{{words.Percent(float64(k) / float64(n)), n, true, k, k, interval.Low, interval.High}}
	t := table.New(rows[0].String(), "", "")
	t.Add("score", rows[0].Figure)
	t.Add("95% interval", span(words.Percent, interval.Low, interval.High)+" (Wilson)")
	t.Note("This assumes independent questions.")
	return Counts{rows, NewResult(t, rows)}
}

// A Record is what wins, losses and ties show without the rows behind them.
type Record struct {
	Difference
	MidP    float64 `json:"mid_p"`
	Verdict string  `json:"verdict"`
	Result  `json:"-"`
}

// String returns the result as text for a terminal.
func (r Record) String() string { return r.Result.String() }

// FromRecord tests a record of wins, losses and ties on a 0/1 metric. margin may be 0.
func FromRecord(wins, losses, ties int, margin float64) Record {
	n := wins + losses + ties
	err := checkQuestions(n)
	if min(wins, losses, ties) < 0 || max(wins, losses, ties) > maxQuestions {
		err = fmt.Errorf("%d/%d/%d is no record; give counts of wins, losses and ties", wins, losses, ties)
	} else if !(margin >= 0 && margin < 1) {
		err = fmt.Errorf("--margin is %v; give a fraction, such as 0.02 for two points", margin)
	}
	if err != nil {
		return Record{Result: failed(err)}
	}
	sign, interval := stats.SignTest(wins, losses), stats.BonettPrice(wins, losses, ties, confidence)
	r := Record{MidP: stats.MidP(wins, losses).P, Difference: Difference{
		N: n, Wins: wins, Losses: losses, Ties: ties, Delta: float64(wins-losses) / float64(n), Low: interval.Low, High: interval.High,
		PSign: sign.P, Log10PSign: sign.Log10P, P: sign.P, Method: "sign test, Bonett-Price",
		Detectable:     boundedDetectable(stats.DetectableGap(float64(wins+losses)/float64(n), n, level, power), n),
		SmallestMargin: smallestMargin(wins, losses, ties),
	}}
	r.Verdict = decide(r.Difference, r.P, margin)
	t := table.New("Wins, losses and ties: "+r.tally(), "", "")
	t.Add("verdict", r.Verdict)
	t.Add("gap", shares.gap(r.Delta)+" points")
	t.Add("95% interval", span(shares.gap, r.Low, r.High)+" points (Bonett-Price)")
	t.Add("exact sign test", "p = "+words.P(r.P)+" (mid-p "+words.P(r.MidP)+")")
	t.Add("detectable gap", shares.amount(r.Detectable))
	t.Add("equivalent within", "±"+shares.amount(r.SmallestMargin)+", and no tighter")
	t.Note("This assumes independent questions and a 0/1 metric.")
	r.Result = NewResult(t, []Record{r})
	return r
}

// smallestMargin returns the tightest margin within which a record shows equivalence.
func smallestMargin(wins, losses, ties int) float64 {
	inner := stats.BonettPrice(wins, losses, ties, 1-2*level)
	return boundedMargin(max(-inner.Low, inner.High), wins+losses+ties)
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
	Result         `json:"-"`
}

// FromTotals returns the smallest and largest sign-test p that two runs can have if they got a and
// b of the same n questions right.
func FromTotals(a, b, n int) Pairings {
	err := checkQuestions(n)
	if err == nil && (min(a, b) < 0 || max(a, b) > n) {
		err = fmt.Errorf("%d and %d cannot both be right answers out of %d", a, b, n)
	}
	if err != nil {
		return Pairings{Result: failed(err)}
	}
	least, most := stats.PairingBounds(a, b, n)
	p := Pairings{A: a, B: b, N: n, Delta: float64(a-b) / float64(n), PMin: least.P, PMax: most.P}
	lead := max(a-b, b-a)
	p.SmallestMargin = smallestMargin(lead, 0, n-lead)
	t := table.New(fmt.Sprintf("%s against %s of the same %s", words.Int(a), words.Int(b), words.Count(n, "question")), "", "")
	t.Add("verdict", p.Summary())
	t.Add("gap", shares.gap(p.Delta)+" points")
	t.Add("exact sign test", "p from "+words.PExact(p.PMin)+" to "+words.PExact(p.PMax)+", over every way the answers could overlap")
	t.Add("equivalence", "within no margin under ±"+shares.amount(p.SmallestMargin)+"; a wider one depends on the pairing")
	t.Note("This assumes independent questions and a 0/1 metric.")
	p.Result = NewResult(t, []Pairings{p})
	return p
}

// Summary says in a few words whether the gap is significant.
func (p Pairings) Summary() string {
	switch {
	case p.PMin >= level:
		return "not significant under any pairing"
	case p.PMax < level:
		return "significant under every pairing"
	}
	return "significant under some pairings only"
}
