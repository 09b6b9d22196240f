package analysis

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/assay/assay/analysis/internal/metric"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/runs"
	"github.com/assay/assay/stats"
)

// This file checks for questions that lack a result, or got theirs in another pass.

// checkErrors reports on the first metric that has any.
func (in *inspection) checkErrors(columns []*column) {
	for _, c := range columns {
		if c = in.bySample(c); len(c.lost) > 0 {
			in.add(runs.Warning, "errors", c.run.Name, "%s", describeErrors(c))
			return
		}
	}
}

// bySample returns the verdicts behind pass@k or pass^k, or else the column itself.
func (s Study) bySample(c *column) *column {
	if family, _ := metric.Parse(c.name); family.OfSamples() && c.OfTrial == nil {
		return s.column(c.run, c.run.Scores()[0].Name)
	}
	return c
}

func describeErrors(c *column) string {
	sum, counted := c.total()
	lost, asked := 0.0, counted
	for _, i := range slices.Sorted(maps.Keys(c.lost)) {
		lost += c.lost[i]
		asked += int(indicator(math.IsNaN(c.values[i])))
	}
	message := fmt.Sprintf("%s of %s questions had an error or no verdict", words.Int(len(c.lost)), words.Int(asked))
	if math.IsNaN(c.failure) {
		return message + fmt.Sprintf(", and %s leaves those out, since it is not known which value is the worst; "+
			"say so with %s or %s", c.name, option.HigherIsBetter.Set(c.name), option.LowerIsBetter.Set(c.name))
	}
	n, earned := float64(counted), sum-lost*c.failure
	atZero, atOne := earned/n, (earned+lost)/n
	write := c.scale.finer(atZero, atOne)
	message += " and scored " + words.Number(c.failure)
	if c.scale.bounded {
		message += fmt.Sprintf(", so %s could be from %s to %s", c.name, write(atZero), write(atOne))
	}
	if rest := n - lost; rest >= 1 {
		message += "; with errors left out, as some harnesses do, it is " + write(earned/rest)
		if c.scale.binary && rest == math.Round(rest) {
			message += " (" + fraction(earned/rest, int(rest), c.scale) + ")"
		}
	}
	return message
}

// checkCoverage says when a metric passes over questions for a reason that no other finding gives.
func (in *inspection) checkCoverage(columns []*column) {
	for place, c := range columns {
		if c.AsItIs {
			continue
		}
		skipped := c.skipped()
		if len(skipped) == 0 {
			continue
		}
		severity := runs.Note
		if place == 0 {
			severity = runs.Warning
		}
		_, n := c.total()
		categories := lists.Unique(lists.Map(skipped, func(i int) string {
			return orUnlabelled(c.run.Row(i).Category())
		}))
		in.add(severity, "partial-metric", c.run.Name, "%s is on %s of %s questions; it has no value in %s",
			c.name, words.Int(n), words.Int(n+len(skipped)), words.Some(categories))
	}
}

// skipped returns the questions that do not count, though they were answered and are not set aside.
func (c *column) skipped() (questions []int) {
	for i, v := range c.values {
		if !math.IsNaN(v) || c.lost[i] > 0 {
			continue
		}
		q := c.run.Row(i)
		lacksGold := c.NeedsGold && q.LacksGold()
		if q.SetAside() == "" && !q.Unanswered() && !lacksGold {
			questions = append(questions, i)
		}
	}
	return questions
}

func (in *inspection) checkEmpty(c *column) {
	if c.k > 0 || !c.scale.bounded {
		return
	}
	if !c.run.Mapping.Response.IsZero() {
		in.reportEmpty(c, "empty-responses", "an empty response",
			func(q runs.Row) bool { return q.ResponseLength() == 0 })
	}
	if !c.run.Mapping.JudgeReply.IsZero() {
		in.reportEmpty(c, "empty-judge-replies", "an empty reply from the judge", runs.Row.EmptyJudgeReply)
	}
}

func (in *inspection) reportEmpty(c *column, code, what string, isEmpty func(runs.Row) bool) {
	empty, earned := 0, 0.0
	for i, v := range c.values {
		if isEmpty(c.run.Row(i)) && !math.IsNaN(v) && c.lost[i] == 0 {
			empty, earned = empty+1, earned+v
		}
	}
	sum, n := c.total()
	// A field that is always empty, beside real scores, is one that the harness does not fill in.
	neverFilled := empty+len(c.lost) >= n && earned != 0
	if empty == 0 || neverFilled {
		return
	}
	least, most := (sum-earned)/float64(n), (sum-earned+float64(empty))/float64(n)
	write := c.scale.finer(least, most)
	in.add(runs.Warning, code, c.run.Name, "%s of %s questions had %s, so %s could be from %s to %s",
		words.Int(empty), words.Int(n), what, c.name, write(least), write(most))
}

// rerunLevel is the p-value under which a run's failures count as gathered among its merged rows.
const rerunLevel = 0.001

func (in *inspection) checkRerun(c *column) {
	if c.run.Mapping.Rerun.IsZero() {
		return
	}
	all := c.counted()
	merged := lists.Filter(all, func(i int) bool { return c.run.Row(i).Rerun() })
	if len(merged) == 0 {
		return
	}
	message := fmt.Sprintf("the file lists %s of its %s questions as merged in from another run",
		words.Int(len(merged)), words.Int(len(all)))
	fails := func(i int) bool { return c.values[i] < rightFrom }
	failures, mergedFailures := len(lists.Filter(all, fails)), len(lists.Filter(merged, fails))
	share := float64(len(merged)) / float64(len(all))
	gathered := share < 1 && stats.AtLeast(mergedFailures, failures, share).P < rerunLevel
	if !gathered || c.Direction() != HigherIsBetter {
		in.add(runs.Note, "merged-rerun", c.run.Name, "%s", message)
		return
	}
	earned := 0.0
	for _, i := range merged {
		earned += c.values[i]
	}
	in.add(runs.Warning, "merged-rerun", c.run.Name,
		"%s, and they hold %s of its %s failures; with all of them scored 0, %s is %s", message,
		words.Int(mergedFailures), words.Int(failures), c.name, c.scale.value(c.mean()-earned/float64(len(all))))
}
