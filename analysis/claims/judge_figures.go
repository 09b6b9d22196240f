package claims

import (
	"cmp"
	"math"
	"slices"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/runs"
	"github.com/assay/assay/stats"
)

// bounds returns the claimed value or range, widened by its rounding.
func (t *trial) bounds(read func(Number) analysis.Printed) (low, high float64, text string) {
	from, to := read(cmp.Or(t.Low, t.Value)), read(cmp.Or(t.High, t.Value))
	if text = from.Text; t.Value == "" {
		text += " to " + to.Text
	}
	return from.Value - from.Slack - stats.Tolerance, to.Value + to.Slack + stats.Tolerance, text
}

func (t *trial) saturated() Verdict {
	outcome, best := Confirmed, total{mean: -1}
	for _, s := range t.sides() {
		d := t.side(s)
		if how := difference(t.a, d); how != "" {
			return verdict(Incomparable, "%s", how)
		}
		sum, known := t.total(d)
		switch {
		case d.unknownScale():
			return d.needsScale()
		case d.ownUnits:
			return verdict(Unchecked, "It needs scores from 0 to 1, since the ceiling of %s's %s is not known; "+
				"rescale them, or give a share", d.name, d.Metric)
		case d.lower():
			return verdict(Unchecked, "It needs a metric on which higher is better, and %s is not one", d.Metric)
		case d.Better == "":
			return d.needsDirection()
		case !known || sum.n == 0:
			return verdict(Unchecked, "It needs the rows, or the score and n, of %s", d.name)
		}
		low, high, text := t.bounds(Number.rate)
		if t.Low != "" && (sum.mean+sum.slack < low || sum.mean-sum.slack > high) {
			return verdict(Contradicted, "%s scores %s on %s, outside %s", d.name, sum.text, d.Metric, text)
		}
		if d.rows == nil {
			outcome = Consistent
		}
		if sum.mean > best.mean {
			best = sum
		}
	}
	missed := math.Round(float64(best.n)*(1-best.mean)*1e6) / 1e6
	room, ending := stats.SaturationOf(best.mean, missed), "so fixing half of them could not reach p < 0.05"
	switch {
	case room.Saturated:
	case room.NearCeiling:
		outcome, ending = Unsupported, "which is near the ceiling but leaves room for a significant gain"
	default:
		outcome, ending = Contradicted, "which leaves room for a significant gain"
	}
	return verdict(outcome, "The best run scores %s on %s and misses %s, %s",
		best.text, cmp.Or(t.a.Metric, "its metric"), words.Count(int(math.Round(missed)), "question"),
		ending).provedIf(true)
}

// counted says what a count is of.
func (t *trial) counted() string {
	what := t.Of
	switch {
	case t.IDs != nil:
		what = "of the listed questions (" + words.Some(t.IDs) + ")"
	case t.Of == "right" || t.Of == "wrong":
		what += " answers"
	}
	if t.a.Slice != "" {
		what += " in " + t.a.Slice
	}
	return what
}

func (t *trial) count() Verdict {
	d, claimed, what := t.a, int(t.Value.amount().Value), t.counted()
	if d.rows != nil {
		if found := t.countRows(); found != claimed {
			return verdict(Contradicted, "The rows have %s %s, not %s", words.Int(found), what, words.Int(claimed))
		}
		return verdict(Confirmed, "The rows have %s %s", words.Int(claimed), what).routine("Counts that the rows give")
	}
	sum, _ := t.total(d)
	least, most := d.N, d.N
	switch {
	case t.IDs != nil, t.Of == "errors", t.Of == "rows", d.N == 0, t.Of != "questions" && !sum.exact:
		return verdict(Unchecked, "It needs the rows of %s", t.audit.File.called(d.name))
	case t.Of == "right":
		least, most = sum.least, sum.most
	case t.Of == "wrong":
		least, most = d.N-sum.most, d.N-sum.least
	}
	if claimed < least || claimed > most {
		return verdict(Contradicted, "The totals of %s give %s %s, not %s",
			t.audit.File.called(d.name), words.Int(least), what, words.Int(claimed))
	}
	v := verdict(Consistent, "The totals of %s give %s %s", t.audit.File.called(d.name), words.Int(claimed), what)
	return v.provedIf(least == most).routine("Counts that the totals give")
}

func (t *trial) countRows() int {
	d := t.a
	if t.Of == "rows" || t.Of == "errors" {
		d.rows = t.audit.rows(d.name) // these are facts of the file
	}
	if t.Of == "rows" && d.Slice == "" {
		return d.rows.Account.Read
	}
	if t.IDs != nil || d.Metric == "" || t.Of == "rows" {
		for _, id := range t.IDs {
			if d.rows.Index(id) < 0 {
				t.fail(nil, "%s has no question %q; %s lists its ids", d.name, id, option.Export)
			}
		}
		return d.rows.Count(func(q runs.Row) bool {
			return d.covers(q.Category()) && (t.IDs == nil || slices.Contains(t.IDs, q.ID()))
		})
	}
	score := t.measure(d)
	right := int(math.Round(score.Mean * float64(score.N)))
	if (t.Of == "right" || t.Of == "wrong") && !score.IsCount() {
		t.fail(nil, "%s is graded, so it has no count of %s answers; name a 0/1 metric", d.Metric, t.Of)
	}
	return map[string]int{"questions": score.N, "right": right, "wrong": score.N - right, "errors": score.Errors}[t.Of]
}

func (t *trial) costRatio() Verdict {
	outcome := Confirmed
	var costs [2]analysis.Printed
	var partial []string
	for i, d := range []side{t.a, t.b} {
		d.rows = t.audit.rows(d.name) // a question that was not run has no cost
		if d.rows == nil || !slices.Contains(t.study(d).Units(), t.Of) {
			stated := cmp.Or(d.Cost, t.audit.File.Runs[d.name].Costs[t.Of])
			if stated == "" {
				return verdict(Unchecked, "It needs the %s of %s, which are not recorded", t.Of, d.name)
			}
			outcome, costs[i] = Consistent, stated.amount()
			continue
		}
		all := d.rows.Count(func(q runs.Row) bool { return q.SetAside() == "" && d.covers(q.Category()) })
		d.Metric = t.Of
		cost := t.measure(d)
		if costs[i].Value = cost.Mean; cost.N < all && !muchTheSame(cost.N, all) {
			outcome = Consistent
			partial = append(partial, words.Int(cost.N)+" of the "+words.Int(all)+" questions of "+d.name)
		}
	}
	a, b := costs[0], costs[1]
	if b.Value == 0 {
		return verdict(Contradicted, "%s uses no %s, so there is no ratio", t.b.name, t.Of)
	}
	ending := ""
	low, high, text := t.bounds(Number.amount)
	if (a.Value+a.Slack)/(b.Value-b.Slack) < low || (a.Value-a.Slack)/(b.Value+b.Slack) > high {
		outcome, ending = Contradicted, ", not "+text
	}
	v := verdict(outcome, "%s against %s %s a question is a ratio of %s%s",
		words.Number(a.Value), words.Number(b.Value), t.Of, words.Fixed(a.Value/b.Value, 2), ending).provedIf(true)
	if partial != nil {
		return v.also("Costs are recorded on only %s", words.All(partial))
	}
	if a.Slack+b.Slack > 0 { // a stated cost has a rounding
		v.Basis = TotalsProve
	}
	return v
}
