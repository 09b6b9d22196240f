package claims

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/runs"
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
	a = a.onScaleOf(b)
	b = b.onScaleOf(a)
	c := contest{a: a, b: b, outcome: Consistent, unknownScale: a.unknownScale() || b.unknownScale()}
	c.ownUnits = a.ownUnits || c.unknownScale
	haveRows := a.rows != nil && b.rows != nil
	if haveRows && t.audit.File.On != "" && t.Kind != "comparable" {
		a.N, b.N = 0, 0 // the file says how to pair runs of different sizes
	}
	if how := difference(a, b); how != "" {
		return c, new(verdict(Incomparable, "%s", how))
	}
	var knownA, knownB bool
	c.x, knownA = t.total(a)
	c.y, knownB = t.total(b)
	c.known, c.delta, c.slack = knownA && knownB, c.x.mean-c.y.mean, c.x.slack+c.y.slack
	if haveRows {
		return c, t.pairRows(&c)
	}
	a.N, b.N = c.x.n, c.y.n
	if how := difference(a, b); how != "" {
		return c, new(verdict(Incomparable, "%s", how))
	}
	if settled := t.checkScales(a, b); settled != nil {
		return c, settled
	}
	c.bound()
	if t.Wins != nil {
		byRecord := c
		// A record gives the gap and its interval only where scores are shares.
		if settled := t.pairRecord(&byRecord); settled != nil || !c.ownUnits || t.Kind == "sign-test" {
			return byRecord, settled
		}
	}
	if !c.known {
		return c, new(verdict(Unchecked, "It needs the rows, or the scores, of both %s and %s", a.name, b.name))
	}
	return c, nil
}

// onScaleOf gives a side the other's scale and direction, where those are known and its own are not.
func (d side) onScaleOf(other side) side {
	if other.ownUnits {
		d.ownUnits = true
	} else if d.unknownScale() && !other.anyScale() {
		d.Score += "%"
	}
	if d.Better == "" || d.Metric == "" {
		d.Better = cmp.Or(other.Better, d.Better)
	}
	return d
}

// checkScales returns a verdict if two totals cannot be put on one scale.
func (t *trial) checkScales(a, b side) *Verdict {
	needsScale := t.Kind == "parity" || a.unknownScale() != b.unknownScale()
	for _, d := range []side{a, b} {
		statesShare := d.Score.isPercent() || d.Right != nil
		switch {
		case t.Kind == "sign-test":
		case d.unknownScale() && needsScale:
			return new(d.needsScale())
		case d.ownUnits && d.rows == nil && statesShare:
			return new(verdict(Unchecked, "It needs the figure of %s in the units of %s, not as a share",
				d.name, cmp.Or(a.Metric, b.Metric)))
		}
	}
	return nil
}

// bound finds the range of the sign test over every pairing, if both totals are counts.
func (c *contest) bound() {
	if c.n = min(c.x.n, c.y.n); !c.x.exact || !c.y.exact {
		return
	}
	// On the questions that both have, the run with more of them may lose that many right answers.
	counts := func(s total) (least, most int) { return max(0, s.least-(s.n-c.n)), min(s.most, c.n) }
	leastA, mostA := counts(c.x)
	leastB, mostB := counts(c.y)
	widest, narrowest := analysis.FromTotals(mostA, leastB, c.n), analysis.FromTotals(leastA, mostB, c.n)
	c.bounded, c.pMin, c.pMax = true, min(widest.PMin, narrowest.PMin), max(widest.PMax, narrowest.PMax)
	if mayTie := leastA <= mostB && leastB <= mostA; mayTie {
		c.pMax = 1
	}
}

func (t *trial) pairRows(c *contest) *Verdict {
	study := t.study(c.a, c.b)
	comparisons := study.Compare(c.a.Metric)
	if c.a.Slice != "" {
		comparisons = study.CompareBy("category", c.a.Metric)
	}
	i := slices.IndexFunc(comparisons.Rows, func(r analysis.Comparison) bool { return c.a.covers(r.Slice) })
	if t.err = cmp.Or(t.err, comparisons.Err); i < 0 {
		return new(t.unpaired(*c))
	}
	// The claim is one comparison, whatever others the categories would allow.
	r := comparisons.Rows[i]
	r.PAdjusted, r.Family = r.P, 1
	onOtherQuestions := !muchTheSame(min(r.N, c.x.n, c.y.n), max(r.N, c.x.n, c.y.n))
	if onOtherQuestions && (t.audit.File.On == "" || t.Kind == "comparable") {
		v := verdict(Incomparable, "%s is on %s and %s is on %s, which are not the same ones",
			c.a.name, words.Count(c.x.n, "question"), c.b.name, words.Int(c.y.n))
		if t.Kind != "comparable" {
			v = v.also("`on: shared` compares them on those that both have")
		}
		return &v
	}
	c.paired, c.outcome, c.delta, c.gapText = &r.Difference, Confirmed, r.Delta, "The rows give "+r.Evidence()
	if onOtherQuestions {
		whose := map[string]string{"shared": "both runs", "all": "either run"}[r.On]
		c.gapText += fmt.Sprintf(", on the %s questions of %s", words.Int(r.N), whose)
	}
	switch {
	case t.Wins != nil && (r.Wins != *t.Wins || r.Losses != *t.Losses):
		return new(c.verdict(Contradicted, fmt.Sprintf(", not %d wins and %d losses", *t.Wins, *t.Losses)))
	case t.Ties != nil && r.Ties != *t.Ties:
		return new(c.verdict(Contradicted, ", not "+words.Count(*t.Ties, "tie")))
	}
	return nil
}

// unpaired says why the rows of two runs give no comparison.
func (t *trial) unpaired(c contest) Verdict {
	shared := 0
	runs.Shared(c.a.rows, c.b.rows, func(runs.Row, runs.Row) { shared++ })
	sizeA, sizeB := c.a.rows.Len(), c.b.rows.Len()
	if shared == max(sizeA, sizeB) {
		return verdict(Incomparable, "The rows of %s and %s cannot be paired on %s; `audit` on the two files says why",
			c.a.name, c.b.name, c.a.Metric)
	}
	return verdict(Incomparable, "%s has %s and %s has %s, and they share %s",
		c.a.name, words.Count(sizeA, "question"), c.b.name, words.Int(sizeB), words.Int(shared))
}

// pairRecord takes published wins and losses, after checking them against the totals.
func (t *trial) pairRecord(c *contest) *Verdict {
	wins, losses := *t.Wins, *t.Losses
	n := cmp.Or(c.n, c.a.N, c.b.N)
	if t.Ties != nil && n == 0 {
		n = wins + losses + *t.Ties
	}
	addsUp := wins+losses <= n && (t.Ties == nil || wins+losses+*t.Ties == n)
	switch {
	case n == 0 && t.Kind != "sign-test":
		return new(verdict(Unchecked, "It needs the ties, or n, beside the wins and losses"))
	case n > 0 && !addsUp:
		return new(verdict(Contradicted, "The wins, losses and ties do not add up to %s questions", words.Int(n)))
	case c.bounded && c.x.n == c.y.n && !c.allows(wins, losses):
		return new(verdict(Contradicted, "%d wins and %d losses do not fit totals of %s and %s",
			wins, losses, c.x.text, c.y.text))
	}
	r := analysis.FromRecord(wins, losses, max(n-wins-losses, 1-wins-losses, 0), 0)
	c.paired, c.delta, c.n = &r.Difference, r.Delta, n
	c.gapText = fmt.Sprintf("%d/%d/%d wins, losses and ties are a gap of %s, p = %s",
		wins, losses, r.Ties, inPoints(r.Difference), words.PExact(r.P))
	if c.a.clustered() {
		c.gapText += " if questions are independent"
	}
	return nil
}

func inPoints(d analysis.Difference) string {
	return fmt.Sprintf("%s points (95%% interval %s to %s)",
		words.Signed(100*d.Delta, 1), words.Signed(100*d.Low, 1), words.Signed(100*d.High, 1))
}

// allows reports whether two counts of the same questions could have these wins and losses.
func (c contest) allows(wins, losses int) bool {
	lead := wins - losses
	return lead >= c.x.least-c.y.most && lead <= c.x.most-c.y.least && losses <= min(c.y.most, c.n-c.x.least)
}

// mayNotBeCounts reports whether the bounds rest on taking an undefined metric for a count of questions.
func (c contest) mayNotBeCounts() bool {
	isCount := func(d side) bool { return d.rows != nil || d.counted() }
	return !isCount(c.a) && !isCount(c.b)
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
		lead := max(c.x.least-c.y.least, c.y.least-c.x.least)
		text += " (" + words.Count(lead, "question") + " of " + words.Int(c.n) + ")"
	}
	return text + fmt.Sprintf(", with p from %s to %s over all pairings", words.PExact(c.pMin), words.PExact(c.pMax))
}

// assumptions lists what the bounds on p take for granted.
func (c contest) assumptions() (assumed []string) {
	if c.paired != nil || !c.bounded {
		return nil
	}
	if c.a.clustered() || c.b.clustered() {
		assumed = append(assumed, "independent questions")
	}
	if c.mayNotBeCounts() {
		assumed = append(assumed, "that "+c.a.Metric+" counts questions")
	}
	return assumed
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
	if c.a.lower() {
		return -c.delta
	}
	return c.delta
}

// verdict gives the facts, and the ending of their sentence. A published record proves what it shows.
func (c contest) verdict(outcome, ending string) Verdict {
	v := verdict(outcome, "%s%s", c.facts(), ending).provedIf(c.paired != nil)
	if assumed := c.assumptions(); assumed != nil {
		v = v.also("The range assumes %s", words.All(assumed))
	}
	v = v.withCaveats(c.a, c.b)
	if v.ownUnits = c.ownUnits; c.paired != nil {
		v.significant = c.paired.P < level
		return v.with(strings.TrimSpace(c.a.name+" − "+c.b.name+" "+c.a.Slice), c.delta, c.paired.Low, c.paired.High)
	}
	return v.with("", c.delta, math.NaN(), math.NaN())
}
