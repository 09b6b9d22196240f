package claims

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/stats"
)

const level = 0.05

// A contest is what is known of one side against another.
type contest struct {
	a, b         side
	x, y         total
	known        bool // whether both totals are
	delta, slack float64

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
	c := contest{a: a, b: b, outcome: Consistent}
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
		return c, t.pairRecord(&c)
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
	c.paired, c.outcome, c.delta, c.gapText = &r.Difference, Confirmed, r.Delta, "the rows give "+r.Evidence()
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
	text := fmt.Sprintf("%s against %s is %s", c.x.text, c.y.text, points(c.delta))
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
	return text
}

func (c contest) verdict(outcome, ending string) Verdict {
	v := verdict(outcome, "%s%s%s", c.facts(), ending, caveats(c.a, c.b))
	if c.paired != nil {
		return v.with(strings.TrimSpace(c.a.name+" − "+c.b.name+" "+c.a.Slice), c.delta, c.paired.Low, c.paired.High)
	}
	return v.with("", c.delta, math.NaN(), math.NaN())
}

// checkGap returns the outcome for a claimed gap, allowing that it may be the difference of two rounded scores.
func (c contest) checkGap(claimed analysis.Printed) string {
	rounding := c.slack
	if c.outcome == Confirmed {
		rounding = 2 * claimed.Slack
	}
	if c.a.Score != "" && c.b.Score != "" {
		rounding = max(rounding, c.a.Score.rate().Slack+c.b.Score.rate().Slack)
	}
	switch {
	case claimed.Holds(c.delta):
		return c.outcome
	case math.Abs(claimed.Value-c.delta) <= max(rounding, claimed.Slack+c.slack)+stats.Tolerance:
		return Consistent
	}
	return Contradicted
}

func (t *trial) gap() Verdict {
	c, settled := t.contest(t.a, t.b)
	if settled != nil {
		return *settled
	}
	outcome := c.checkGap(t.Value.rate())
	if outcome == Contradicted {
		return c.verdict(outcome, ", so the gap is not "+string(t.Value))
	}
	return c.verdict(outcome, "")
}

func (t *trial) beats() Verdict { return t.beat(t.b) }

func (t *trial) beat(other side) Verdict {
	c, settled := t.contest(t.a, other)
	switch {
	case settled != nil:
		return *settled
	case t.Value != "" && c.checkGap(t.Value.rate()) == Contradicted:
		return c.verdict(Contradicted, ", so the gap is not "+string(t.Value))
	case c.delta+c.slack < 0:
		return c.verdict(Contradicted, ", so "+other.name+" is ahead")
	case c.paired != nil:
		p, ending := c.paired.P, ""
		if t.Family != nil {
			p = stats.Holm(append([]float64{p}, t.Family...))[0]
			ending = fmt.Sprintf(", and %s after Holm's correction for %d tests", words.PExact(p), len(t.Family)+1)
		}
		if p >= level {
			return c.verdict(Unsupported, ending+", which is not significant")
		}
		return c.verdict(c.outcome, ending)
	case c.bounded && c.pMin >= level:
		return c.verdict(Unsupported, ", so no pairing makes it significant")
	case c.delta+c.slack == 0:
		return c.verdict(Unsupported, ", which is no lead")
	case !c.bounded:
		return c.verdict(Consistent, ", and only the rows could show whether that is significant")
	}
	return c.verdict(Consistent, "")
}

func (t *trial) parity() Verdict {
	c, settled := t.contest(t.a, t.b)
	if settled != nil {
		return *settled
	}
	margin := "±" + words.Fixed(100*t.Margin, 1) + " points"
	outside := math.Abs(c.delta)-c.slack > t.Margin
	switch {
	case c.paired != nil && t.Margin > 0 && c.paired.SmallestMargin <= t.Margin:
		return c.verdict(c.outcome, ", which is equivalent within "+margin)
	case outside && (c.paired != nil && c.paired.P < level || c.paired == nil && c.bounded && c.pMax < level):
		return c.verdict(Contradicted, ", which is a significant difference")
	case c.paired != nil:
		return c.verdict(Unsupported, ", so parity is not shown: the runs are equivalent only within ±"+words.Fixed(100*c.paired.SmallestMargin, 1)+" points")
	case t.Margin == 0:
		return c.verdict(Unsupported, ", and parity is not shown without a margin and an equivalence test")
	}
	// The kindest pairing has no more disagreements than the lead requires.
	lead := max(c.x.least-c.y.most, c.y.least-c.x.most, 0)
	if outside || c.bounded && analysis.FromRecord(min(lead, c.n), 0, max(c.n-lead, 0), 0).SmallestMargin > t.Margin {
		return c.verdict(Unsupported, ", so no pairing shows equivalence within "+margin)
	}
	return c.verdict(Consistent, ", and some pairings would be equivalent within "+margin)
}

// best takes the verdict against the strongest rival. To be best is to beat each of them, so each
// test is made at the full level.
func (t *trial) best() Verdict {
	var weakest Verdict
	for i, s := range t.Among {
		rival := t.side(s)
		v := t.beat(rival)
		order := slices.Index(verdicts, v.Verdict) - slices.Index(verdicts, weakest.Verdict)
		if v.Reason = "against " + rival.name + ", " + v.Reason; i == 0 || order > 0 || order == 0 && v.Value < weakest.Value {
			weakest = v
		}
	}
	return weakest
}

func (t *trial) comparable() Verdict {
	if how := difference(t.a, t.b); how != "" {
		return verdict(Incomparable, "%s", how)
	}
	for _, d := range []side{t.a, t.b} {
		if d.family() == "" {
			return verdict(Unsupported, "the source does not define %s for %s, and hit@k, all@k and mean recall@k all go by such names, so the two are not shown to measure the same thing",
				cmp.Or(d.Metric, "the metric"), d.name)
		}
	}
	return verdict(Consistent, "both are stated as %s on the same questions%s", t.a.Metric, caveats(t.a, t.b))
}

func (t *trial) signTest() Verdict {
	c, settled := t.contest(t.a, t.b)
	if settled != nil {
		return *settled
	}
	d := c.paired
	if d.Wins != *t.Wins || d.Losses != *t.Losses || t.Ties != nil && d.Ties != *t.Ties {
		return c.verdict(Contradicted, fmt.Sprintf(", not %d wins and %d losses", *t.Wins, *t.Losses))
	}
	claimed := t.P.amount()
	holds := func(p float64) bool {
		if strings.HasPrefix(claimed.Text, "<") {
			return p < claimed.Value
		}
		return t.P == "" || math.Abs(p-claimed.Value) <= claimed.Slack*(1+1e-9)
	}
	facts := fmt.Sprintf("%d wins against %d losses give an exact two-sided p of %s", d.Wins, d.Losses, words.PExact(d.PSign))
	if c.outcome == Confirmed {
		facts = "the rows have those counts, and " + facts
	} else if c.bounded {
		facts += ", and they fit the totals"
	}
	oneSided := stats.AtLeast(max(d.Wins, d.Losses), d.Wins+d.Losses, 0.5).P
	chiSquared := func(correction float64) float64 {
		return math.Erfc(max(math.Abs(float64(d.Wins-d.Losses))-correction, 0) / math.Sqrt(2*float64(d.Wins+d.Losses)))
	}
	switch {
	case holds(d.PSign):
		return verdict(c.outcome, "%s", facts)
	case holds(stats.MidP(d.Wins, d.Losses).P):
		return verdict(Consistent, "%s; %s is the mid-p", facts, t.P)
	case holds(oneSided):
		return verdict(Consistent, "%s; %s is one-sided", facts, t.P)
	case holds(chiSquared(0)) || holds(chiSquared(1)):
		return verdict(Consistent, "%s; %s is McNemar's chi-squared approximation", facts, t.P)
	}
	return verdict(Contradicted, "%s, not %s", facts, t.P)
}
