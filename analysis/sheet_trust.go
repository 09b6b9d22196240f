package analysis

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/runs"
)

// This file keeps what is no person's label from being read as one.

var (
	personWords  = strings.Fields("human manual my")
	labelWords   = strings.Fields("label labels")
	verdictWords = strings.Fields("verdict correct")
)

// labelColumnAmong returns the name of the column that holds the labels, or "". A table made from a
// result file has the judge's verdicts too, so a name that speaks of a person comes first.
func labelColumnAmong(columns []runs.Column) string {
	names := lists.Map(columns, func(c runs.Column) string { return c.Name })
	allowed := slices.Concat(personWords, labelWords, verdictWords, []string{"is"})
	names = lists.Filter(names, func(name string) bool { return holdsAll(allowed, nameWords(name)) })
	for _, telling := range [][]string{personWords, labelWords, verdictWords} {
		if i := slices.IndexFunc(names, func(name string) bool { return hasWord(name, telling) }); i >= 0 {
			return names[i]
		}
	}
	return ""
}

// checkIndependent refuses a column that is named as a judge's is, and never departs from the judge.
func (f labelFile) checkIndependent(judged []*column, labels [][]float64) error {
	isJudgesField := slices.ContainsFunc(judged, func(c *column) bool {
		m, _ := c.run.Measure(c.name)
		return isField(m, f.column)
	})
	namedAsJudges := isJudgesField || !hasWord(f.column, slices.Concat(personWords, labelWords))
	if isDrawn := f.rows[0].answer != ""; isDrawn || !namedAsJudges {
		return nil
	}
	for r, c := range judged {
		for i, label := range labels[r] {
			if label == 1-c.verdict(i) {
				return nil
			}
		}
	}
	return fmt.Errorf("%s: its column %q repeats the judge's verdict on every row, so it seems to be the judge's own; "+
		"put a person's labels in a column named human", f.path, f.column)
}

// checkBlanks refuses a sheet on which only the wrong answers, or only the right ones, were marked.
func (f labelFile) checkBlanks() error {
	const mostSkipped = 2
	labelled := f.labelled()
	first, last := labelled[0], labelled[len(labelled)-1]
	hasBoth := slices.ContainsFunc(labelled, func(row labelRow) bool { return row.label != first.label })
	if first.answer == "" || hasBoth {
		return nil
	}
	skipped := lists.Filter(f.rows[:slices.Index(f.rows, last)], func(row labelRow) bool {
		return math.IsNaN(row.label)
	})
	if len(skipped) <= mostSkipped {
		return nil
	}
	marked, other := Wrong, Right
	if first.label == 1 {
		marked, other = Right, Wrong
	}
	return f.fault(skipped[0], "every label says %s, and %s above the last are blank; a blank is not taken for %s, "+
		"so label those too", marked, words.Count(len(skipped), "row"), other)
}
