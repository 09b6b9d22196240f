package analysis

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/runs"
)

// assign gives each label to the runs whose answer it is of.
func (f labelFile) assign(judged []*column) (labels [][]float64, strays int, err error) {
	owners, err := f.owners(judged)
	if err != nil {
		return nil, 0, err
	}
	labels = lists.Map(judged, unlabelledAnswers)
	for i, row := range f.rows {
		if math.IsNaN(row.label) {
			continue
		}
		if len(owners[i]) == 0 {
			strays++
		}
		for _, r := range owners[i] {
			// A question that a filter left out takes its label with it.
			if question := judged[r].run.Index(row.question); question >= 0 {
				labels[r][question] = row.label
			}
		}
	}
	if first := f.labelled()[0]; strays == len(f.labelled()) && first.answer == "" {
		return nil, 0, f.fault(first, "no run is named %q; the runs are %s", first.run, words.All(runNames(judged)))
	} else if strays == len(f.labelled()) {
		return nil, 0, fmt.Errorf("%s: its answers are not those of %s; pass the files that the sheet was drawn from",
			f.path, words.Some(runNames(judged)))
	}
	return labels, strays, nil
}

func runNames(columns []*column) []string {
	return lists.Map(columns, func(c *column) string { return c.run.Name })
}

// owners returns, for each row, the numbers of the runs whose answer it is of.
func (f labelFile) owners(judged []*column) ([][]int, error) {
	owners, err := f.ownersByAnswer(judged)
	for i, row := range f.rows {
		switch {
		case err != nil:
			return nil, err
		case row.answer != "":
		case row.run != "":
			owners[i] = lists.Filter(upTo(len(judged)), func(r int) bool {
				run := judged[r].run
				names := []string{run.Name, run.System, run.Path, filepath.Base(run.Path)}
				return slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, row.run) })
			})
		case len(judged) > 1:
			return nil, f.fault(row, "nothing says whose answer to %s this is; add a column named %s that holds %s",
				row.question, runColumn, words.Some(runNames(judged)))
		default:
			owners[i] = []int{0}
		}
	}
	return owners, err
}

// mostOfASheet is the share of a sheet's questions to which a run's answers must be on it.
const mostOfASheet = 0.9

// ownersByAnswer matches the rows of a drawn sheet. A run that was not drawn from still gives some of
// the same answers, but those are no random sample of its own, since right answers agree more often.
// So a run takes labels only if it was plainly drawn from: nearly all its answers are there, or the
// runs account for the whole sheet and some rows are its alone.
func (f labelFile) ownersByAnswer(judged []*column) ([][]int, error) {
	owners := make([][]int, len(f.rows))
	drawn := lists.Filter(upTo(len(f.rows)), func(i int) bool { return f.rows[i].answer != "" })
	hasMost := make([]bool, len(judged))
	for r, c := range judged {
		if drawn == nil || !hasResponses(c.run) {
			continue
		}
		whole := c.run.Whole()
		texts, err := whole.Texts(runs.Response)
		if err != nil {
			return nil, err
		}
		asked, answered := map[int]bool{}, map[int]bool{}
		for _, i := range drawn {
			q := whole.Index(f.rows[i].question)
			if q < 0 || whole.Row(q).Unanswered() || firstAttempt(whole.Row(q)).Failure() != "" {
				continue
			}
			asked[q] = true
			if answerID(f.rows[i].question, texts.Response(firstAttempt(whole.Row(q)))) == f.rows[i].answer {
				answered[q], owners[i] = true, append(owners[i], r)
			}
		}
		hasMost[r] = float64(len(answered)) >= mostOfASheet*float64(len(asked))
	}
	accountedFor := !slices.ContainsFunc(drawn, func(i int) bool { return owners[i] == nil })
	wasDrawn := lists.Map(upTo(len(judged)), func(r int) bool {
		hasOwnRows := slices.ContainsFunc(owners, func(o []int) bool { return len(o) == 1 && o[0] == r })
		return hasMost[r] || accountedFor && hasOwnRows
	})

	return lists.Map(owners, func(o []int) []int {
		return lists.Filter(o, func(r int) bool { return wasDrawn[r] })
	}), nil
}
