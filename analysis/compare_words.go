package analysis

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"

	"github.com/assay/assay/analysis/internal/estimate"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/table"
	"github.com/assay/assay/internal/words"
)

var verdictTones = map[string]table.Tone{Better: table.Good, Worse: table.Bad}

func (c Comparison) label() string { return c.A + " vs " + c.B }

// Table lays out the gaps and their verdicts.
// Of more than [Crowd] runs it has those with the best run; Frame has every row.
func (c Comparisons) Table() Table {
	c = c.readable()
	t := c.present(c.tabulate)
	if significant, all := c.Count(); c.brief && c.Err == nil {
		t.Notes = slices.Insert(t.Notes, 0, fmt.Sprintf("Of all %s comparisons, %s are significant after Holm's "+
			"correction. Those shown are with the best run that most can be compared with; %s has each.",
			words.Int(all), words.Int(significant), option.Either("the JSON", "Study.Compare's Frame")))
	}
	return t
}

func (c Comparisons) tabulate() Table {
	if c.layOut != nil && len(c.Rows) > 0 {
		return c.layOut(c)
	}
	title, first := "Comparisons", "first vs second"
	if c.by != "" {
		title, first = "Comparisons by "+c.by, c.by
	}
	corrected := slices.ContainsFunc(c.Rows, func(r Comparison) bool { return r.Family > 1 })
	t := table.New(title, first, ">gap", c.intervalColumn(), ">win/loss/tie", ">p", ">Holm p", ">verdict")
	heading := ""
	for _, r := range c.Rows {
		group, label := r.Metric, r.label()
		if c.by != "" {
			group, label = r.Metric+": "+label, r.Slice
		}
		if group = r.heading(group); group != heading {
			heading = group
			t.Add(group)
		}
		if r.On != "" {
			label += " (" + r.On + ")"
		}
		adjusted := ""
		if corrected {
			adjusted = words.P(r.PAdjusted)
		}
		interval := words.Span(r.scale.gap, r.Low, r.High)
		cells := t.Add(label, r.scale.gap(r.Delta), interval, r.Tally(), words.P(r.P), adjusted, r.Verdict)
		verdict := &cells[len(cells)-1]
		verdict.Tone = verdictTones[r.Verdict]
		if r.Verdict == Undecided && r.detectsNothing() {
			verdict.Text += " (too few)"
		} else if r.Verdict == Undecided {
			verdict.Text += " (±" + r.scale.size(r.Detectable) + ")"
		}
	}
	t.DropEmptyColumns()
	c.annotate(&t)
	return t
}

// Frame returns the rows at full precision.
func (c Comparisons) Frame() dataframe.DataFrame { return frameOf(c.Rows, c.Err) }

// String returns the table as text.
func (c Comparisons) String() string { return c.Table().String() }

// SimpleRender shows the table in a notebook.
func (c Comparisons) SimpleRender() map[string]any { return c.Table().Bundle() }

func (c Comparisons) annotate(t *Table) {
	if len(c.Rows) == 0 {
		t.Note("There are no two runs to compare; Findings says why, if there are several.")
		return
	}
	holm := ""
	families := lists.Map(c.Rows, func(r Comparison) int { return r.Family })
	sizes := lists.Filter(lists.Unique(families), func(n int) bool {
		return n > 1
	})
	if sizes != nil {
		holm = " Holm over " + strings.Join(lists.Map(sizes, words.Int), " or ") + " comparisons a metric."
	}
	noteCategories(t, "gap", lists.Map(c.Rows, func(r Comparison) int { return r.Categories }))
	noteBasis(t, "Paired", holm, lists.Map(c.Rows, func(r Comparison) estimate.Basis { return r.Basis }),
		lists.Map(c.Rows, func(r Comparison) int { return r.Clusters }))
	for _, r := range c.Rows {
		if r.Verdict == Undecided && r.detectsNothing() {
			t.Note("Too few: these questions could not be relied on to show a gap of any size.")
		} else if r.Verdict == Undecided {
			t.Note("Undecided is not the same as equal; ± is the gap that these questions could detect.")
		}
		if r.Verdict == Equivalent {
			t.Note("Equivalent: two one-sided tests put the gap within the margin of %s.", r.scale.amount(c.margin))
		}
		if excludesZero := r.Low > 0 || r.High < 0; excludesZero != r.Significant() && r.Low < r.High {
			t.Note("Where an interval and the verdict disagree about zero, the last p decides: " +
				"intervals are not corrected.")
		}
		switch r.direction {
		case LowerIsBetter:
			t.Note("For %s, lower is better, and a win is a question on which the first run is lower.", r.Metric)
		case Undirected:
			t.Note("For %s, a win is the first run being higher; %s or %s says which is better.",
				r.Metric, option.HigherIsBetter, option.LowerIsBetter)
		}
		switch r.On {
		case "shared":
			t.Note("(shared): compared on the questions that count in both runs.")
		case "all":
			t.Note("(all): compared on the questions of either run, a missing one counting as a failure.")
		}
	}
}

func (c Comparison) heading(text string) string {
	text = inGroup(c.Group, text)
	if c.scale.percent {
		return text + ", in points"
	}
	return text
}
