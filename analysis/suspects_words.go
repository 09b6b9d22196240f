package analysis

import (
	"fmt"
	"math"
	"strings"

	"github.com/go-gota/gota/dataframe"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/table"
	"github.com/assay/assay/internal/words"
)

// Table lists the first few questions.
func (s Suspects) Table() Table { return s.present(s.tabulate) }

func (s Suspects) tabulate() Table {
	const shown = 10
	t := table.New("Doubtful keys: leads to read, not proof of error",
		"id", ">runs right", ">agreement", "errata", "", "")
	for _, r := range s.Rows[:min(len(s.Rows), shown)] {
		cells := []string{r.ID, fmt.Sprintf("%d of %d", r.RunsRight, r.Runs), "", ""}
		if !math.IsNaN(r.Agreement) {
			cells[2] = words.Fixed(r.Agreement, 2)
		}
		if r.InErrata {
			cells[3] = "listed"
		}
		lines := lists.Filter([][]string{{"asked", r.Question}, {"key", r.Reference}, {"answer", r.Response}},
			func(line []string) bool { return line[1] != "" })
		if len(lines) == 0 {
			t.Add(append(cells, "", "")...)
		}
		for _, line := range lines {
			t.Add(append(cells, line[0], opening(line[1]))...)
			cells = make([]string, len(cells))
		}
	}
	t.DropEmptyColumns()
	s.addNotes(&t, shown)
	return t
}

func (s Suspects) addNotes(t *Table, shown int) {
	who := "Every run fails"
	if suspectShare*float64(s.runs) >= 1 {
		who = fmt.Sprintf("At least three quarters of the %d runs fail", s.runs)
	}
	t.Note("%s %s of %s on %s. A hard question or a strict judge does that too.",
		who, words.Int(len(s.Rows)), words.Count(s.questions, "question"), s.Metric)
	if s.graded {
		t.Note("A run fails if it scores under %g.", rightFrom)
	}
	if s.listed > 0 {
		t.Note("The errata list %s of them, and %s of all the questions.",
			words.Int(len(lists.Filter(s.Rows, func(r Suspect) bool { return r.InErrata }))),
			words.Percent(float64(s.listed)/float64(s.questions)))
	}
	if len(s.others) > 0 {
		t.Note("Not used, being on other questions or metrics: %s.", words.Some(s.others))
	}
	if len(s.Rows) > shown {
		t.Note("The dataframe and the JSON output have the rest.")
	}
}

// opening returns a text on one line, cut short if it is long.
func opening(text string) string {
	const most = 100
	runes := []rune(strings.Join(strings.Fields(text), " "))
	if len(runes) > most {
		return string(runes[:most-1]) + "…"
	}
	return string(runes)
}

// Frame returns the rows at full precision.
func (s Suspects) Frame() dataframe.DataFrame { return frameOf(s.Rows, s.Err) }

// String returns the table as text.
func (s Suspects) String() string { return s.Table().String() }

// SimpleRender shows the table in a notebook.
func (s Suspects) SimpleRender() map[string]any { return s.Table().Bundle() }
