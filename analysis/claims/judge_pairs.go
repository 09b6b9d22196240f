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
	if c.a.lower {
		r.Wins, r.Losses = r.Losses, r.Wins // the lower run wins a question
	}
	c.paired, c.outcome, c.delta, c.gapText = &r.Difference, Confirmed, r.Delta, "the rows give "+r.Evidence()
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

// checkGap returns the outcome for a claimed gap, allowing that it may be the difference of two rounded scores.
func (c contest) checkGap(value Number, gap float64) string {
	claimed, rounding := c.a.read(value), c.slack
	if c.a.ownUnits && value.isPercent() {
		return Unchecked
	}
	if c.outcome == Confirmed {
		rounding = 2 * claimed.Slack
	}
	if c.a.Score != "" && c.b.Score != "" {
		rounding = max(rounding, c.a.read(c.a.Score).Slack+c.b.read(c.b.Score).Slack)
	}
	switch {
	case claimed.Holds(gap):
		return c.outcome
	case math.Abs(claimed.Value-gap) <= max(rounding, claimed.Slack+c.slack)+stats.Tolerance,
		c.unknownScale && math.Abs(value.rate().Value-gap/100) <= value.rate().Slack+c.slack/100+stats.Tolerance:
		return Consistent
	}
	return Contradicted
}

// gapVerdict judges the claimed size of a gap.
func (c contest) gapVerdict(value Number, gap float64) Verdict {
	outcome := c.checkGap(value, gap)
	return c.verdict(outcome, map[string]string{
		Contradicted: ", so the gap is not " + string(value),
		Unchecked:    ", and it needs the gap in those units, not as " + string(value),
	}[outcome])
}

func (t *trial) gap() Verdict {
	c, settled := t.contest(t.a, t.b)
	if settled != nil {
		return *settled
	}
	return c.gapVerdict(t.Value, c.delta)
}

func (t *trial) beats() Verdict { return t.beat(t.b) }

func (t *trial) beat(other side) Verdict {
	c, settled := t.contest(t.a, other)
	switch {
	case settled != nil:
		return *settled
	case t.Value != "" && c.checkGap(t.Value, c.lead()) == Contradicted && (!c.a.lower || c.lead() >= 0):
		return c.gapVerdict(t.Value, c.lead())
	case c.lead()+c.slack < 0:
		return c.verdict(Contradicted, ", so "+other.name+" is ahead")
	case t.Value != "" && c.checkGap(t.Value, c.lead()) == Unchecked:
		return c.gapVerdict(t.Value, c.lead())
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
	case c.lead()+c.slack == 0:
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
	margin := c.margin(t.Margin)
	outside := math.Abs(c.delta)-c.slack > t.Margin
	switch {
	case c.paired != nil && t.Margin > 0 && c.paired.SmallestMargin <= t.Margin:
		return c.verdict(c.outcome, ", which is equivalent within "+margin)
	case outside && (c.paired != nil && c.paired.P < level || c.paired == nil && c.bounded && c.pMax < level):
		return c.verdict(Contradicted, ", which is a significant difference")
	case c.paired != nil:
		return c.verdict(Unsupported, ", so parity is not shown: the runs are equivalent only within "+c.margin(c.paired.SmallestMargin))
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
		if v.Reason = "against " + rival.name + ", " + v.Reason; i == 0 || order > 0 || order == 0 && (v.Value < weakest.Value) != t.a.lower {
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
	c, settled := t.contest(t.a, t.b)
	if settled != nil && settled.Verdict == Incomparable {
		return *settled
	}
	// Rows can be paired on the questions that they share, which does not make their scores alike.
	if d := c.paired; d != nil && !muchTheSame(min(d.N, c.x.n, c.y.n), max(d.N, c.x.n, c.y.n)) {
		return verdict(Incomparable, "%s is on %s and %s is on %s, which are not the same ones", t.a.name, words.Count(c.x.n, "question"), t.b.name, words.Int(c.y.n))
	}
	return verdict(Consistent, "both are stated as %s on the same questions%s", t.a.Metric, caveats(t.a, t.b))
}

func (t *trial) signTest() Verdict {
	c, settled := t.contest(t.a, t.b)
	if settled != nil {
		return *settled
	}
	d := c.paired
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
