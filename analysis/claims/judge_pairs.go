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

// checkGap returns the outcome for a claimed gap, allowing that it may be the difference of two rounded scores.
func (c contest) checkGap(value Number, gap float64) string {
	claimed, rounding := c.a.read(value), c.slack
	switch relative := c.isRelative(value, gap); {
	case relative && c.a.ownUnits:
		return c.outcome
	case c.a.ownUnits && value.isPercent():
		return Unchecked
	case relative:
		return Consistent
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

// isRelative reports whether a value in percent holds only as a share of the second side's score.
func (c contest) isRelative(value Number, gap float64) bool {
	claimed, base := value.rate(), c.y.mean
	inPoints := !c.a.ownUnits && c.a.read(value).Holds(gap)
	return value.isPercent() && !inPoints && c.known && base > 0 &&
		math.Abs(claimed.Value-gap/base) <= claimed.Slack+(c.x.slack+c.y.slack*math.Abs(c.x.mean)/base)/base+stats.Tolerance
}

// relativeReading says how a value is read, if it holds only as a relative gap.
func (c contest) relativeReading(value Number, gap float64) string {
	if !c.isRelative(value, gap) {
		return ""
	}
	return fmt.Sprintf(", where %s is relative to %s", value, c.b.name)
}

// gapVerdict judges the claimed size of a gap.
func (c contest) gapVerdict(value Number, gap float64) Verdict {
	outcome := c.checkGap(value, gap)
	return c.verdict(outcome, c.relativeReading(value, gap)+map[string]string{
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
	ending := c.relativeReading(t.Value, c.lead())
	correct := func(p float64, which string) float64 {
		if t.Family != nil {
			p = stats.Holm(append([]float64{p}, t.Family...))[0]
			ending += fmt.Sprintf(", and %s%s after Holm's correction for %d tests", which, words.PExact(p), len(t.Family)+1)
		}
		return p
	}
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
		if correct(c.paired.P, "") >= level {
			return c.verdict(Unsupported, ending+", which is not significant")
		}
		return c.verdict(c.outcome, ending)
	case c.bounded && correct(c.pMin, "at best ") >= level:
		return c.verdict(Unsupported, ending+", so no pairing makes it significant")
	case c.lead()+c.slack == 0:
		return c.verdict(Unsupported, ", which is no lead")
	case !c.bounded:
		return c.verdict(Consistent, ending+", and only the rows could show whether that is significant")
	}
	return c.verdict(Consistent, ending)
}

func (t *trial) parity() Verdict {
	c, settled := t.contest(t.a, t.b)
	if settled != nil {
		return *settled
	}
	if t.Margin >= 1 && !c.ownUnits {
		t.fail(nil, "margin is %v; give a fraction, such as 0.02 for two points", t.Margin)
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
	lead := max(c.x.least-c.y.most, c.y.least-c.x.most, 0)
	if outside || c.bounded && analysis.FromTotals(min(lead, c.n), 0, c.n).SmallestMargin > t.Margin {
		return c.verdict(Unsupported, ", so no pairing shows equivalence within "+margin)
	}
	return c.verdict(Consistent, ", and some pairings would be equivalent within "+margin)
}

// best takes the verdict against the strongest rival. To be best is to beat each of them, so each
// test is made at the full level.
func (t *trial) best() Verdict {
	var weakest Verdict
	for i, s := range slices.DeleteFunc(slices.Clone(t.Among), func(s Side) bool { return s == t.Run }) {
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
	if _, settled := t.contest(t.a, t.b); settled != nil && settled.Verdict == Incomparable {
		return *settled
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
