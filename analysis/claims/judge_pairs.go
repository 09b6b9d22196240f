package claims

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/internal/lists"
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
	holdsInPoints := !c.a.ownUnits && c.a.read(value).Holds(gap)
	hasBase := c.known && base > 0
	if !hasBase || !value.isPercent() || holdsInPoints {
		return false
	}
	rounding := (c.x.slack + c.y.slack*math.Abs(c.x.mean)/base) / base
	return math.Abs(claimed.Value-gap/base) <= claimed.Slack+rounding+stats.Tolerance
}

// relativeReading says how a value is read, if it holds only as a relative gap.
func (c contest) relativeReading(value Number, gap float64) string {
	if !c.isRelative(value, gap) {
		return ""
	}
	return fmt.Sprintf(", where %s is relative to %s", value, c.b.name)
}

// gapVerdict judges the claimed size of a gap, which totals settle.
func (c contest) gapVerdict(value Number, gap float64) Verdict {
	outcome, ending := c.checkGap(value, gap), c.relativeReading(value, gap)
	switch outcome {
	case Contradicted:
		ending += ", so the gap is not " + string(value)
	case Unchecked:
		ending += ", and it needs the gap in those units, not as " + string(value)
	}
	return c.verdict(outcome, ending).provedIf(true)
}

func (t *trial) gap() Verdict {
	c, settled := t.contest(t.a, t.b)
	if settled != nil {
		return *settled
	}
	return c.gapVerdict(t.Value, c.delta)
}

func (t *trial) beats() Verdict { return t.beat(t.a, t.b) }

func (t *trial) beat(a, b side) Verdict {
	c, settled := t.contest(a, b)
	switch {
	case settled != nil:
		return *settled
	case c.a.Better == "":
		return c.a.needsDirection()
	}
	size := c.outcome
	if t.Value != "" {
		size = c.checkGap(t.Value, c.lead())
	}
	isBehind := c.lead()+c.slack < 0
	costsMore := c.a.lower() && c.lead() < 0
	switch {
	case size == Contradicted && !costsMore, size == Unchecked && !isBehind:
		return c.gapVerdict(t.Value, c.lead())
	case isBehind:
		return c.verdict(Contradicted, ", so "+b.name+" is ahead")
	}
	return t.significance(c)
}

// significance judges a lead that has the size which is claimed.
func (t *trial) significance(c contest) Verdict {
	ending := c.relativeReading(t.Value, c.lead())
	corrected := func(p float64) float64 { return stats.Holm(append([]float64{p}, t.Family...))[0] }
	holm := func(which string, p float64) string {
		if t.Family == nil {
			return ""
		}
		return fmt.Sprintf(", and %s%s after Holm's correction for %d tests",
			which, words.PExact(corrected(p)), len(t.Family)+1)
	}
	switch {
	case c.paired != nil && corrected(c.paired.P) >= level:
		v := c.verdict(Unsupported, ending+holm("", c.paired.P)+", which is not significant")
		v.significant = false
		return v
	case c.paired != nil:
		return c.verdict(c.outcome, ending+holm("", c.paired.P))
	case c.bounded && corrected(c.pMin) >= level:
		return c.verdict(Unsupported, ending+holm("at best ", c.pMin)+", so no pairing makes it significant")
	case c.lead()+c.slack == 0:
		return c.verdict(Unsupported, ", which is no lead")
	case !c.bounded:
		return c.verdict(Consistent, ending+", and only the rows could show whether that is significant")
	case corrected(c.pMax) >= level:
		return c.verdict(Consistent, ending+holm("at best ", c.pMin)+", so it is significant under some pairings only")
	}
	v := c.verdict(Consistent, ending+holm("at worst ", c.pMax)+", so it is significant under every pairing")
	return v.provedIf(!c.mayNotBeCounts())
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
	outside, significant := math.Abs(c.delta)-c.slack > t.Margin, c.bounded && c.pMax < level
	if c.paired != nil {
		significant = c.paired.P < level
	}
	switch {
	case c.paired != nil && t.Margin > 0 && c.paired.SmallestMargin <= t.Margin:
		return c.verdict(c.outcome, ", which is equivalent within "+margin)
	case outside && significant:
		return c.verdict(Contradicted, ", which is a significant difference")
	case c.paired != nil:
		within := c.margin(c.paired.SmallestMargin)
		return c.verdict(Unsupported, ", so parity is not shown: the runs are equivalent only within "+within)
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
	proved := true
	for i, s := range lists.Without(t.Among, t.Run) {
		rival := t.side(s)
		v := t.beat(t.a, rival).also("That is against %s, the strongest rival", rival.name)
		isCloser := v.rank() == weakest.rank() && (v.Value < weakest.Value) != t.a.lower()
		proved = proved && v.proved
		if i == 0 || v.rank() > weakest.rank() || isCloser {
			weakest = v
		}
	}
	return weakest.provedIf(proved)
}

func (t *trial) comparable() Verdict {
	if how := difference(t.a, t.b); how != "" {
		return verdict(Incomparable, "%s", how)
	}
	for _, d := range []side{t.a, t.b} {
		if d.family() != "" || d.rows != nil && len(d.metrics()) == 1 {
			continue
		}
		v := verdict(Unchecked, "It needs the definition of %s for %s",
			cmp.Or(d.Metric, "the metric"), t.audit.File.called(d.name))
		if d.retrieval() {
			return v.also("Any gold item (hit@k), every one (all@k) and their mean share (recall@k) all go by " +
				"such names")
		}
		return v
	}
	if _, settled := t.contest(t.a, t.b); settled != nil && settled.Verdict == Incomparable {
		return *settled
	}
	return verdict(Consistent, "Both are stated as %s on the same questions", t.a.Metric).withCaveats(t.a, t.b)
}

// holdsP reports whether a p-value is the one that is claimed, or within the claimed bound.
func (t *trial) holdsP(p float64) bool {
	claimed := t.P.amount()
	switch {
	case t.P == "":
		return true
	case strings.HasPrefix(claimed.Text, "<"):
		return p < claimed.Value
	case strings.HasPrefix(claimed.Text, ">"):
		return p > claimed.Value
	}
	return math.Abs(p-claimed.Value) <= claimed.Slack*(1+1e-9)
}

func (t *trial) signTest() Verdict {
	c, settled := t.contest(t.a, t.b)
	if settled != nil {
		return *settled
	}
	d := c.paired
	facts := fmt.Sprintf("%d wins against %d losses give an exact two-sided p of %s",
		d.Wins, d.Losses, words.PExact(d.PSign))
	if c.outcome == Confirmed {
		facts = "The rows have those counts, and " + facts
	} else if c.bounded {
		facts += ", and they fit the totals"
	}
	chiSquared := func(correction float64) float64 {
		lead := max(math.Abs(float64(d.Wins-d.Losses))-correction, 0)
		return math.Erfc(lead / math.Sqrt(2*float64(d.Wins+d.Losses)))
	}
	var convention string
	switch claimsNoGap, hasGap := strings.HasPrefix(string(t.P), ">"), c.n > 0 && !c.ownUnits; {
	case t.holdsP(d.PSign) && claimsNoGap && hasGap:
		return verdict(c.outcome, "%s", facts).provedIf(true).also("The gap is %s", inPoints(*d))
	case t.holdsP(d.PSign):
		return verdict(c.outcome, "%s", facts).provedIf(true).routine("Sign tests that follow from their counts")
	case t.holdsP(stats.MidP(d.Wins, d.Losses).P):
		convention = "the mid-p"
	case t.holdsP(stats.AtLeast(max(d.Wins, d.Losses), d.Wins+d.Losses, 0.5).P):
		convention = "one-sided"
	case t.holdsP(chiSquared(0)), t.holdsP(chiSquared(1)):
		convention = "McNemar's chi-squared approximation"
	default:
		return verdict(Contradicted, "%s, not %s", facts, t.P)
	}
	return verdict(Consistent, "%s; %s is %s", facts, t.P, convention).provedIf(true)
}
