package analysis

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/assay/assay/analysis/internal/metric"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/runs"
)

// nameWords splits a field's name at everything but letters, in lower case.
func nameWords(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) })
}

func hasWord(name string, among []string) bool {
	return slices.ContainsFunc(nameWords(name), func(word string) bool { return slices.Contains(among, word) })
}

// ruleWords mark a score that a rule gives, or one of something other than the answer.
var ruleWords = strings.Fields(`em exact exactmatch substring contains regex f bleu rouge format parsed valid
	hit recall precision ndcg mrr map retrieval retrieved evidence error refusal refused abstained`)

// firstAttempt returns the row whose answer stands for the question: itself, or its first trial.
func firstAttempt(q runs.Row) runs.Row {
	if q.NumTrials() > 0 {
		return q.Trial(0)
	}
	return q
}

// verdict returns the score of a question's first attempt, or NaN if no judge gave one.
func (c *column) verdict(i int) float64 {
	q := c.run.Row(i)
	switch {
	case math.IsNaN(c.values[i]) || q.Unanswered() || firstAttempt(q).Failure() != "":
		return math.NaN()
	case q.NumTrials() > 0 && c.OfTrial != nil:
		return c.OfTrial(i, 0)
	}
	return c.Of(i)
}

// passesOrFails reports whether every verdict is 0 or 1, though a mean over trials may be neither.
func (c *column) passesOrFails() bool {
	if c.scale.binary || !c.scale.bounded {
		return c.scale.binary
	}
	return scaleOf(lists.Map(upTo(len(c.values)), c.verdict)).binary
}

// isJudged reports whether the column is a pass or a fail that the file holds for each answer.
func (c *column) isJudged() bool {
	stored := slices.ContainsFunc(strings.Split(c.name, "="), func(name string) bool {
		m, held := c.run.Measure(name)
		return held && !m.Cost && !hasWord(m.Name, ruleWords)
	})
	return (stored || c.name == "accuracy") && c.passesOrFails()
}

// verdictNames lists the measures by which a file passes or fails each answer.
func verdictNames(run *runs.Run) []string {
	verdicts := lists.Filter(run.Scores(), func(m runs.Measure) bool { return m.Verdict })
	return lists.Map(verdicts, func(m runs.Measure) string { return m.Name })
}

// judgedColumns returns the judge's verdicts in each run that has them: the first such metric of
// those chosen, or else of the files' own. It passes over the field except, which holds labels.
func (s Study) judgedColumns(except string) []*column {
	verdicts := slices.Concat(lists.Map(s.Runs, verdictNames)...)
	for _, name := range lists.Unique(slices.Concat(s.Options.Metrics, verdicts)) {
		if family, _ := metric.Parse(name); family.Compute != nil {
			continue
		}
		judged := lists.Filter(s.columns(name), func(c *column) bool {
			m, _ := c.run.Measure(name)
			return c.isJudged() && (except == "" || !isField(m, except))
		})
		if judged != nil {
			return judged
		}
	}
	return nil
}

// isField reports whether a measure is read from the field, given by its path or its last name.
func isField(m runs.Measure, field string) bool {
	return m.Name == field || m.Field == field || strings.HasSuffix(m.Field, "."+field)
}

func (s Study) noVerdicts() error {
	return fmt.Errorf("%s: there is no verdict that passes or fails each answer; name its field with %s",
		words.Some(lists.Unique(lists.Map(s.Runs, func(run *runs.Run) string { return run.Path }))), option.Verdict)
}
