package analysis

import (
	"math"

	"github.com/go-gota/gota/dataframe"

	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/table"
	"github.com/assay/assay/internal/words"
)

var checkLabels = map[string]string{
	"blind-rule":         "the best blind rule, on held-out folds",
	"lift-over-baseline": "lift over the baseline run",
	"lift-over-blind":    "lift over the best blind rule",
	"unsolved-blind":     "score where no blind rule is right",
	"length-bias":        "longer answers less shorter ones",
}

// Table lays out the checks, run by run.
func (a Artefacts) Table() Table { return a.present(a.tabulate) }

func (a Artefacts) tabulate() Table {
	t := table.New("Is it memory? "+a.metric, "check", ">value", a.intervalColumn(), ">n", ">p")
	for i, r := range a.Rows {
		write, p := a.scale.gap, words.P(r.P)
		if math.IsNaN(r.P) {
			write, p = a.scale.value, ""
		}
		if r.Run != "" && (i == 0 || a.Rows[i-1].Run != r.Run) {
			t.Add(r.Run)
		}
		t.Add(checkLabels[r.Kind], write(r.Value), words.Span(write, r.Low, r.High), words.Int(r.N), p)
		switch r.Kind {
		case "blind-rule":
			t.Note("The rule is chosen for each category on four fifths of the questions " +
				"and scored on the rest, in turn.")
		case "length-bias":
			t.Note("Answers are split at each category's median length. " +
				"A gap shows a link with length, not its cause: longer answers may be better.")
		}
	}
	if len(a.Rows) == 0 {
		t.Note("There is nothing to check: that needs a no-memory run as %s, multiple-choice options, "+
			"or the answers' text.", option.Baseline)
	}
	t.DropEmptyColumns()
	return t
}

// Frame returns the rows at full precision.
func (a Artefacts) Frame() dataframe.DataFrame { return frameOf(a.Rows, a.Err) }

// String returns the table as text.
func (a Artefacts) String() string { return a.Table().String() }

// SimpleRender shows the table in a notebook.
func (a Artefacts) SimpleRender() map[string]any { return a.Table().Bundle() }
