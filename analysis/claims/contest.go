package claims

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/internal/words"
)

// A contest is what is known of one side against another.
type contest struct {
	a, b         side
	x, y         total
	known        bool // whether both totals are
	delta, slack float64
	ownUnits     bool // delta is no share
	unknownScale bool // the totals may be percentages, or not

	// paired is set from rows or from a published record, and outcome says which.
	paired  *analysis.Difference
	outcome string
	gapText string

	// Without it, these bound the sign test if both totals are counts.
	bounded    bool
	pMin, pMax float64
	n          int
}

// contest gathers the evidence. It returns a verdict instead if that is the end of the matter.
func (t *trial) contest(a, b side) (contest, *Verdict) {
	for _, pair := range [][2]*side{{&a, &b}, {&b, &a}} {
		// A side whose scale is known gives it to the other.
		if d, other := pair[0], pair[1]; other.ownUnits {
			d.ownUnits = true
		} else if d.unknownScale() && !other.anyScale() {
			d.Score += "%"
		}
	}
	c := contest{a: a, b: b, outcome: Consistent, unknownScale: a.unknownScale() || b.unknownScale()}
	c.ownUnits = a.ownUnits || c.unknownScale
	if how := difference(a, b); how != "" {
		return c, new(verdict(Incomparable, "%s", how))
	}
	var knownA, knownB bool
	c.x, knownA = t.total(a)
	c.y, knownB = t.total(b)
	c.known, c.delta, c.slack = knownA && knownB, c.x.mean-c.y.mean, c.x.slack+c.y.slack
	if a.rows != nil && b.rows != nil {
		return c, t.pairRows(&c)
	}
	a.N, b.N = c.x.n, c.y.n
	if how := difference(a, b); how != "" {
		return c, new(verdict(Incomparable, "%s", how))
	}
	for _, d := range []side{a, b} {
		switch {
		case t.Kind == "sign-test":
		case d.unknownScale() && (t.Kind == "parity" || a.unknownScale() != b.unknownScale()):
			return c, new(d.needsScale())
		case d.ownUnits && d.rows == nil && (d.Score.isPercent() || d.Right != nil):
			return c, new(verdict(Unchecked, "it needs the figure of %s in the units of %s, not as a share", d.name, cmp.Or(a.Metric, b.Metric)))
		}
	}
	if c.n = min(c.x.n, c.y.n); c.x.exact && c.y.exact {
		// On the questions that both have, the run with more of them may lose that many right answers.
		leastA, mostA, leastB, mostB := max(0, c.x.least-(c.x.n-c.n)), min(c.x.most, c.n), max(0, c.y.least-(c.y.n-c.n)), min(c.y.most, c.n)
		widest, narrowest := analysis.FromTotals(mostA, leastB, c.n), analysis.FromTotals(leastA, mostB, c.n)
		c.bounded, c.pMin, c.pMax = true, min(widest.PMin, narrowest.PMin), max(widest.PMax, narrowest.PMax)
		if leastA <= mostB && leastB <= mostA {
			c.pMax = 1
		}
	}
	if t.Wins != nil {
		byRecord := c
		// A record gives the gap and its interval only where scores are shares.
		if settled := t.pairRecord(&byRecord); settled != nil || !c.ownUnits || t.Kind == "sign-test" {
			return byRecord, settled
		}
	}
	if !c.known {
		return c, new(verdict(Unchecked, "it needs the rows, or the scores, of both %s and %s", a.name, b.name))
	}
	return c, nil
}

func (t *trial) pairRows(c *contest) *Verdict {
	study := t.study(c.a, c.b)
	comparisons := study.Compare(c.a.Metric)
	if c.a.Slice != "" {
		comparisons = study.CompareBy("category", c.a.Metric)
	}
	i := slices.IndexFunc(comparisons.Rows, func(r analysis.Comparison) bool { return c.a.Slice == "" || r.Slice == c.a.Slice })
	if t.err = cmp.Or(t.err, comparisons.Err); i < 0 {
		reason := fmt.Sprintf("the rows of %s and %s have no metric in common", c.a.name, c.b.name)
		for _, finding := range study.Findings(c.a.Metric).Rows {
			if finding.Code == "different-questions" {
				reason = c.b.name + " is " + strings.Split(finding.Message, ";")[0]
			}
		}
		return new(verdict(Incomparable, "%s", reason))
	}
	// The claim is one comparison, whatever others the categories would allow.
	r := comparisons.Rows[i]
	r.PAdjusted, r.Family = r.P, 1
	onOtherQuestions := !muchTheSame(min(r.N, c.x.n, c.y.n), max(r.N, c.x.n, c.y.n))
	if onOtherQuestions && (t.audit.File.On == "" || t.Kind == "comparable") {
		reason := fmt.Sprintf("%s is on %s and %s is on %s, which are not the same ones", c.a.name, words.Count(c.x.n, "question"), c.b.name, words.Int(c.y.n))
		if t.Kind != "comparable" {
			reason += "; `on: shared` compares them on those that both have"
		}
		return new(verdict(Incomparable, "%s", reason))
	}
	if c.a.lower {
		r.Wins, r.Losses = r.Losses, r.Wins // the lower run wins a question
	}
	c.paired, c.outcome, c.delta, c.gapText = &r.Difference, Confirmed, r.Delta, "the rows give "+r.Evidence()
	if onOtherQuestions {
		c.gapText += fmt.Sprintf(", on the %s questions of %s", words.Int(r.N), map[string]string{"shared": "both runs", "all": "either run"}[r.On])
	}
	switch {
	case t.Wins != nil && (r.Wins != *t.Wins || r.Losses != *t.Losses):
		return new(c.verdict(Contradicted, fmt.Sprintf(", not %d wins and %d losses", *t.Wins, *t.Losses)))
	case t.Ties != nil && r.Ties != *t.Ties:
		return new(c.verdict(Contradicted, ", not "+words.Count(*t.Ties, "tie")))
	}
	return nil
}

// pairRecord takes published wins and losses, after checking them against the totals.
func (t *trial) pairRecord(c *contest) *Verdict {
	wins, losses := *t.Wins, *t.Losses
	n := cmp.Or(c.n, c.a.N, c.b.N)
	if t.Ties != nil && n == 0 {
		n = wins + losses + *t.Ties
	}
	switch lead := wins - losses; {
	case n == 0 && t.Kind != "sign-test":
		return new(verdict(Unchecked, "it needs the ties, or n, beside the wins and losses"))
	case n > 0 && (wins+losses > n || t.Ties != nil && wins+losses+*t.Ties != n):
		return new(verdict(Contradicted, "the wins, losses and ties do not add up to %s questions", words.Int(n)))
	case c.bounded && c.x.n == c.y.n && (lead < c.x.least-c.y.most || lead > c.x.most-c.y.least || losses > min(c.y.most, n-c.x.least)):
		return new(verdict(Contradicted, "%d wins and %d losses do not fit totals of %s and %s", wins, losses, c.x.text, c.y.text))
	}
	r := analysis.FromRecord(wins, losses, max(n-wins-losses, 1-wins-losses, 0), 0)
	c.paired, c.delta = &r.Difference, r.Delta
	c.gapText = fmt.Sprintf("%d/%d/%d is a gap of %s points (95%% interval %s to %s), p = %s", wins, losses, r.Ties,
		words.Signed(100*r.Delta, 1), words.Signed(100*r.Low, 1), words.Signed(100*r.High, 1), words.PExact(r.P))
	if c.a.clustered() {
		c.gapText += " if questions are independent"
	}
	return nil
}

// facts words the evidence on the gap.
func (c contest) facts() string {
	if c.paired != nil {
		return c.gapText
	}
	gap := words.Signed(100*c.delta, 2) + " points"
	if c.ownUnits {
		gap = "a gap of " + words.Number(c.delta)
	}
	text := fmt.Sprintf("%s against %s is %s", c.x.text, c.y.text, gap)
	if !c.bounded {
		return text
	}
	if c.x.n == c.y.n && c.x.least == c.x.most && c.y.least == c.y.most {
		text += " (" + words.Count(max(c.x.least-c.y.least, c.y.least-c.x.least), "question") + " of " + words.Int(c.n) + ")"
	}
	text += fmt.Sprintf(", with p from %s to %s over all pairings", words.PExact(c.pMin), words.PExact(c.pMax))
	if c.a.clustered() || c.b.clustered() {
		text += ", a range that assumes independent questions"
	}
	if c.a.rows == nil && c.b.rows == nil && !c.a.counted() && !c.b.counted() {
		text += ", if " + c.a.Metric + " counts questions"
	}
	return text
}

// margin writes a margin on the contest's scale.
func (c contest) margin(size float64) string {
	if c.ownUnits {
		return "±" + words.Number(size)
	}
	return "±" + words.Fixed(100*size, 1) + " points"
}

// lead is how far the first side is ahead, which on a cost or an error rate is how much lower it is.
func (c contest) lead() float64 {
	if c.a.lower || c.b.lower {
		return -c.delta
	}
	return c.delta
}

func (c contest) verdict(outcome, ending string) Verdict {
	v := verdict(outcome, "%s%s%s", c.facts(), ending, caveats(c.a, c.b))
	v.ownUnits = c.ownUnits
	if c.paired != nil {
		return v.with(strings.TrimSpace(c.a.name+" − "+c.b.name+" "+c.a.Slice), c.delta, c.paired.Low, c.paired.High)
	}
	return v.with("", c.delta, math.NaN(), math.NaN())
}
