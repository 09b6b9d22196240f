package analysis

import (
	"fmt"

	"github.com/go-gota/gota/dataframe"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/table"
	"github.com/assay/assay/internal/words"
)

// Table lays out the ranking.
func (l Leaders) Table() Table { return l.present(l.tabulate) }

func (l Leaders) tabulate() Table {
	t := table.New("Who leads?", "run", ">score", l.intervalColumn(), ">n", ">errors", ">rank", ">could be", "")
	for i, r := range l.Rows {
		first := i == 0 || l.Rows[i-1].Group != r.Group
		switch {
		case first && r.Group != "":
			t.Add(inGroup(r.Group, r.Metric))
		case first && r.direction == Undirected:
			t.Title = "Who is highest on " + r.Metric + "?"
		case first:
			t.Title = "Who leads on " + r.Metric + "?"
		}
		ranks := fmt.Sprint(r.BestRank, " to ", r.WorstRank)
		if r.BestRank == r.WorstRank {
			ranks = fmt.Sprint(r.BestRank)
		}
		cells := t.Add(r.Run, r.scale.value(r.Mean), r.IntervalText(), r.countText(), r.errorsText(),
			fmt.Sprint(r.Rank), ranks, "")
		if state := &cells[len(cells)-1]; r.Leading && r.direction == Undirected {
			state.Text = "highest"
		} else if r.Leading {
			cells[1].Bold, *state = true, table.Cell{Text: "leading", Tone: table.Good}
		}
	}
	t.DropEmptyColumns()
	Scores{Rows: lists.Map(l.Rows, func(r Standing) Score { return r.Score })}.annotate(&t)
	for i, r := range l.Rows {
		if r.among != nil && (i == 0 || r.among != l.Rows[i-1].among) {
			r.annotate(&t)
		}
	}
	return t
}

func (s Standing) annotate(t *Table) {
	note := func(format string, args ...any) {
		if s.Group != "" {
			format, args = "%s. "+format, append([]any{s.Group}, args...)
		}
		t.Note(format, args...)
	}
	if s.among.open {
		note("Some of these runs were not compared, which leaves their order open; see Findings.")
	}
	meaning := "Leading: not significantly below the best."
	if s.direction == Undirected {
		meaning = "Highest: not significantly below the first, which need not be the best."
	}
	note("%s Ranks follow from paired tests, Holm over %s.", meaning, words.Count(s.among.comparisons, "comparison"))
	if s.among.narrowedTo > 0 {
		note("Scores are on the %s that count in every run.", words.Count(s.among.narrowedTo, "question"))
	}
	if s.among.omitted > 0 {
		note("%s on other questions left out.", words.Count(s.among.omitted, "run"))
	}
}

// Frame returns the rows at full precision.
func (l Leaders) Frame() dataframe.DataFrame { return frameOf(l.Rows, l.Err) }

// String returns the table as text.
func (l Leaders) String() string { return l.Table().String() }

// SimpleRender shows the table in a notebook.
func (l Leaders) SimpleRender() map[string]any { return l.Table().Bundle() }
