package analysis

import (
	"fmt"

	"github.com/go-gota/gota/dataframe"

	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/table"
	"github.com/assay/assay/internal/words"
)

// Table lists the first few questions.
func (f Flips) Table() Table { return f.present(f.tabulate) }

func (f Flips) tabulate() Table {
	const longestQuestion = 120
	title := fmt.Sprintf("Questions on which %s (first) and %s (second) differ in %s", f.A, f.B, f.Metric)
	t := table.New(title, "id", "category", ">first", ">second", "question")
	for _, r := range f.Rows[:min(len(f.Rows), shownQuestions)] {
		t.Add(r.ID, r.Category, words.Number(r.A), words.Number(r.B), abridge(oneLine(r.Question), longestQuestion))
	}
	t.DropEmptyColumns()
	t.Note("They differ on %s of %s questions.", words.Int(len(f.Rows)), words.Int(f.questions))
	if len(f.Rows) > shownQuestions {
		t.Notes[0] += " The dataframe, the JSON output and the HTML report have the rest."
	}
	if len(f.Rows) > 0 {
		t.Hints = append(t.Hints, "To read the answers: "+
			option.Either("audit show FILE... --lost RUN --to RUN", "Study.Show, with Choice.Lost and Choice.To"))
	}
	return t
}

// Frame returns the rows at full precision.
func (f Flips) Frame() dataframe.DataFrame { return frameOf(f.Rows, f.Err) }

// String returns the table as text.
func (f Flips) String() string { return f.Table().String() }

// SimpleRender shows the table in a notebook.
func (f Flips) SimpleRender() map[string]any { return f.Table().Bundle() }
