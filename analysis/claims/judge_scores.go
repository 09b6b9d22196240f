package claims

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/benchmarks"
	"github.com/assay/assay/stats"
)

func (t *trial) score() Verdict {
	d, run := t.a, t.audit.File.Runs[t.Run.Run]
	if t.Value == "" {
		return d.sayNaming(t.checkScore(d))
	}
	stated, claimed := d.read(d.Score), d.read(t.Value)
	sameMeasure := d.Metric == cmp.Or(t.Run.Metric, run.Metric) && d.N == cmp.Or(t.Run.N, run.N)
	hasOwnTotal := d.rows == nil && d.Score != "" && !d.anyScale()
	differs := math.Abs(stated.Value-claimed.Value) > stated.Slack+claimed.Slack+stats.Tolerance
	d.Score = t.Value
	v := t.checkScore(d)
	disagree := hasOwnTotal && sameMeasure && differs
	if disagree && v.Verdict != Contradicted {
		return verdict(Contradicted, "The totals of %s give %s, not %s", d.name, stated.Text, claimed.Text)
	}
	return d.sayNaming(v)
}

// checkScore judges the score that a side states.
func (t *trial) checkScore(d side) Verdict {
	claimed, given := d.claimed()
	if !given {
		return verdict(Unchecked, "It needs n, the number of questions")
	}
	var v Verdict
	if d.rows != nil {
		v = t.recompute(d, claimed)
	} else {
		v = t.fromTotals(d, claimed)
	}
	v.label = strings.TrimSpace(d.name + " " + d.Metric + " " + d.Slice)
	return v
}

// recompute sets a figure against the rows, and tries the usual readings before it contradicts one.
func (t *trial) recompute(d side, claimed analysis.Printed) Verdict {
	if len(d.metrics()) > 1 {
		return t.recomputeUndefined(d, claimed)
	}
	score := t.measure(d)
	if t.err != nil {
		return Verdict{}
	}
	found := func(v Verdict) Verdict { return v.with("", score.Mean, score.Low, score.High) }
	confirmed := found(verdict(Confirmed, "The rows give %s %s, 95%% interval %s",
		d.Metric, score.Text(), score.IntervalText()))
	holds := claimed.Holds(score.Mean)
	if holds && !bothDiffer(d.N, score.N) {
		return confirmed.routine("Scores that the rows give")
	}
	// With `on: all`, the file has settled the denominator, unless the claim states the run's own.
	own := d
	own.rows = t.audit.rows(d.name)
	isCompleted := own.rows.Len() < d.rows.Len()
	if isCompleted && d.N == t.measure(own).N {
		if holds {
			return confirmed
		}
		return t.recompute(own, claimed).also("That is on its own questions, as the stated n has it")
	}
	if m, exists := t.usualReading(d, claimed); exists && !isCompleted {
		outcome := Consistent
		if bothDiffer(d.N, score.N) {
			outcome = Confirmed // a stated denominator that only this rule gives leaves no convention open
		}
		return found(verdict(outcome, "The rows give %s on %s with %s; by Assay's rules %s is %s",
			claimed.Text, words.Count(m.N, "question"), m.Rule, d.Metric, score.Text()))
	}
	if holds {
		return found(verdict(Contradicted, "The rows give %s of %s questions, not of %s: %s",
			claimed.Text, words.Int(score.N), words.Int(d.N), score.Text()))
	}
	return found(t.differ(d, claimed, score))
}

// differ judges a figure that the rows do not give. They are of one run, and it may be a mean of several.
func (t *trial) differ(d side, claimed analysis.Printed, score analysis.Score) Verdict {
	given := score.Text()
	if isFiner := claimed.Slack < tenthOfPoint/2-stats.Tolerance; isFiner && !d.ownUnits {
		given = precisely(score)
	}
	v := verdict(Contradicted, "The rows give %s %s, not %s", d.Metric, given, claimed.Text)
	if !score.IsCount() || d.OneRun || d.Right != nil {
		return t.sayWhatGives(v, d, claimed)
	}
	isMean := d.Graded || t.isOfRow() && t.looksAveraged()
	isInInterval := claimed.Value+claimed.Slack >= score.Low && claimed.Value-claimed.Slack <= score.High
	isClose := math.Abs(claimed.Value-score.Mean) < runToRun/2 && !bothDiffer(d.N, score.N)
	switch {
	case isMean && isInInterval:
		v.Verdict = Unchecked
		return v.also("They are of one run, and it may be a mean of several, so it needs the others")
	case isMean:
		v.Verdict = Unsupported
		return v.also("It may be a mean of several runs, but it is outside this one's 95%% interval, %s",
			score.IntervalText())
	case isClose && !claimed.CountOf(score.N).Attainable:
		v = v.mayBeMean().also("That is close, and no count, as a mean over several runs would be")
		if t.isOfRow() {
			return v
		}
		return v.also("To settle it, %s", sayIfMean)
	}
	return t.sayWhatGives(v, d, claimed)
}

// tenthOfPoint is the last digit of a score as Assay writes it.
const tenthOfPoint = 0.001

// precisely writes a score with the digits that it takes to tell it from a figure of two decimals.
func precisely(score analysis.Score) string {
	if !score.IsCount() {
		return fmt.Sprintf("%s (n = %s)", percent(score.Mean), words.Int(score.N))
	}
	right := int(math.Round(score.Mean * float64(score.N)))
	return fmt.Sprintf("%s (%s/%s)", percent(score.Mean), words.Int(right), words.Int(score.N))
}

// readings asks the study for the ways in which a side's metric gives a figure, simplest first.
func (t *trial) readings(d side, claimed analysis.Printed) []analysis.Match {
	return lists.Filter(t.study(d).Readings(claimed, d.metrics()...).Rows, func(m analysis.Match) bool {
		isOnScale := !d.ownUnits || claimed.Holds(m.Mean)
		return isOnScale && !bothDiffer(d.N, m.N)
	})
}

func (t *trial) usualReading(d side, claimed analysis.Printed) (_ analysis.Match, exists bool) {
	matches := t.readings(d, claimed)
	if i := slices.IndexFunc(matches, func(m analysis.Match) bool { return m.IsUsual(d.category) }); i >= 0 {
		return matches[i], true
	}
	return analysis.Match{}, false
}

// sayWhatGives adds the simplest reading of any metric that does give a contradicted figure.
func (t *trial) sayWhatGives(v Verdict, d side, claimed analysis.Printed) Verdict {
	const mostSteps = 2 // a wider search finds coincidences
	matches := t.study(d).Readings(claimed).Rows
	if len(matches) == 0 || matches[0].Steps > mostSteps || claimed.Slack >= coarse {
		return v.also("No usual denominator, rule for errors or mean of categories gives it")
	}
	m := matches[0]
	return v.also("Another reading does give it: %s, %s (n = %s)", m.Metric, m.Rule, words.Int(m.N))
}

// recomputeUndefined tries each of the three things that sources call R@k.
func (t *trial) recomputeUndefined(d side, claimed analysis.Printed) Verdict {
	if m, exists := t.usualReading(d, claimed); exists {
		return verdict(Consistent, "The rows give %s if %s, which the source does not define, is %s, with %s (n = %s)",
			claimed.Text, d.Metric, m.Metric, m.Rule, words.Int(m.N))
	}
	scores := lists.Map(d.metrics(), func(metric string) string {
		d.Metric = metric
		return metric + " " + t.measure(d).Text()
	})

	return verdict(Contradicted, "The rows give %s, not %s", words.All(scores), claimed.Text)
}

// fromTotals judges a score that has no rows, and tries the benchmark's other sizes before it contradicts one.
func (t *trial) fromTotals(d side, claimed analysis.Printed) Verdict {
	v := attainable(claimed, d)
	isShare := claimed.Value >= 0 && claimed.Value <= 1
	if v.Verdict != Contradicted || d.Right != nil || !isShare {
		return v
	}
	noCount := fmt.Sprintf("No count of %s gives %s", words.Count(d.N, "question"), claimed.Text)
	if d.missing && t.audit.File.Runs[d.name].URL == "" {
		return verdict(Unchecked, "%s, so it holds only if the rows have several trials or partial credit", noCount)
	}
	if row := t.audit.rowOf(d.name); d.Slice == "" && len(row.cells) > 1 && plainMean(row.cells).meets(claimed) {
		return verdict(Consistent, "%s, but it is the plain mean of the categories", noCount).provedIf(true)
	}
	b := benchmarks.Named(d.Questions)
	if b != nil && b.Numbered && d.N == b.CategorySize(ownCategory(d.Slice, b.Categories)) {
		for _, category := range b.Categories {
			if count := claimed.CountOf(b.CategorySize(category)); count.Attainable {
				return verdict(Consistent, "%s, but %s does, if the source's %s is the category that Assay calls %s",
					noCount, count, d.Slice, category)
			}
		}
	}
	if d.OneRun {
		return v
	}
	return v.mayBeMean().also("A mean over several runs need not be a count, so %s", sayIfMean)
}

const sayIfMean = "write `graded: true` if it is one, and `one_run: true` if not"

// mayBeMean withdraws a contradiction that holds only of a single run. A strict check still fails,
// until the file says which it is.
func (v Verdict) mayBeMean() Verdict {
	v.Verdict, v.asks = Unchecked, true
	return v
}

// attainable judges a score from its totals.
func attainable(claimed analysis.Printed, d side) Verdict {
	switch {
	case d.ownUnits || d.unknownScale():
		return verdict(Unchecked, "It needs the rows behind %s, which is not stated as a share", claimed.Text)
	case claimed.Value < 0 || claimed.Value > 1:
		return verdict(Contradicted, "%s is not a share of anything", claimed.Text)
	case d.N == 0:
		return verdict(Unchecked, "It needs the number of questions, or the rows, behind %s", claimed.Text)
	case d.graded():
		return verdict(Consistent, "A mean of graded %s over %s can be %s",
			cmp.Or(d.Metric, "scores"), words.Count(d.N, "question"),
			claimed.Text).routine("Means, which can be any figure")
	}
	count := claimed.CountOf(d.N)
	share := func(k int) string { return percent(float64(k) / float64(d.N)) }
	switch {
	case d.Right != nil && !claimed.Holds(float64(*d.Right)/float64(d.N)):
		return verdict(Contradicted, "%s/%s is %s, not %s",
			words.Int(*d.Right), words.Int(d.N), share(*d.Right), claimed.Text)
	case count.Attainable:
		reading := fmt.Sprint("attainable as ", count)
		if claimed.Text == count.String() {
			reading = words.Percent(claimed.Value)
		}
		v := verdict(Consistent, "%s is %s (95%% interval %s to %s if questions are independent)",
			claimed.Text, reading, words.Percent(count.Low), words.Percent(count.High))
		return v.with("", claimed.Value, count.Low, count.High).routine("Scores that some count of questions gives")
	case !d.counted():
		return verdict(Consistent, "No count of %s gives %s, so it holds only if %s is a mean of graded scores",
			words.Count(d.N, "question"), claimed.Text, d.Metric)
	}
	return verdict(Contradicted, "No count of %s gives %s: %s gives %s and %s gives %s", words.Count(d.N, "question"),
		claimed.Text, words.Int(count.Least), share(count.Least), words.Int(count.Most), share(count.Most))
}

func percent(share float64) string { return words.Fixed(100*share, 2) + "%" }
