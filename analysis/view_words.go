package analysis

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/runs"
)

// Kept says what [Study.Where] and [Study.WithIDs] have kept, and of how many. It is empty for a whole study.
func (s Study) Kept() string {
	var selections, counts []string
	if slices.ContainsFunc(s.Runs, func(run *runs.Run) bool { return run.Kept().Of > 0 }) {
		s = s.OnAll()
	}
	for _, run := range s.Runs {
		if k := run.Kept(); k.Of > 0 {
			selections = append(selections, k.Selection)
			counts = append(counts, words.Int(k.Questions)+" of "+words.Int(k.Of))
		}
	}
	if counts == nil {
		return ""
	}
	byRun := ""
	if counts = lists.Unique(counts); len(counts) > 1 {
		byRun = ", by run"
	}
	return fmt.Sprintf("Kept the questions %s: %s%s.", words.All(lists.Unique(selections)), words.Some(counts), byRun)
}

func withFinding(run *runs.Run, severity, code, message string) *runs.Run {
	info := run.Info
	info.Findings = append(slices.Clip(info.Findings), Finding{Code: code, Severity: severity, Message: message})
	return run.WithInfo(info)
}

// valuesOf says what a field holds, unless that would quote texts against the options.
func (s Study) valuesOf(field string, holders []holder) string {
	if slices.ContainsFunc(holders, s.wouldQuote) {
		return fmt.Sprintf("%s holds texts, which %s leaves out", field, option.NoTexts)
	}
	labels := lists.Unique(slices.Concat(lists.Map(holders, holder.Labels)...))
	labels = lists.Filter(labels, func(label string) bool { return label != "" })
	slices.SortFunc(labels, CompareLabels)
	const mostShown = 12
	switch {
	case len(labels) == 0:
		return "no question has a value for " + field
	case len(labels) > mostShown:
		return fmt.Sprintf("%s has values such as %.60q", field, labels[0])
	}
	return fmt.Sprintf("%s is %.300s", field, strings.Join(labels, ", "))
}

func (s Study) matchesNothing(c condition, values []string, holders []holder) string {
	quoted := lists.Map(values, strconv.Quote)
	return fmt.Sprintf("no question matches %s in %s; %s", words.All(quoted), c.text, s.valuesOf(c.field, holders))
}

func (s Study) untestable(c condition, h holder, why error) error {
	return fmt.Errorf("in the condition %q, %w; %s", c.text, why, s.valuesOf(c.field, []holder{h}))
}

func chosenByResult(c condition, run *runs.Run) string {
	return fmt.Sprintf("the questions were chosen by the result of %s alone (%s), "+
		"so a gap on them says nothing of the rest", run.Name, c.text)
}

func failuresUntested(c condition, n int) string {
	return fmt.Sprintf("%s leaves out %s with an error or no verdict, for want of a value to test, "+
		"so the score may be too good", c.text, words.Count(n, "question"))
}

func lackedUntested(c condition, n int, other *runs.Run) string {
	return fmt.Sprintf("it lacks %s of %s, which %s leaves out for want of a value to test",
		words.Count(n, "question"), other.Name, c.text)
}

func unknownIDs(unknown []string, listed int) string {
	return fmt.Sprintf("no run has %s of the %s listed: %s",
		words.Int(len(unknown)), words.Count(listed, "id"), words.Some(unknown))
}
