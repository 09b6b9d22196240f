package analysis

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"

	"github.com/assay/assay/analysis/internal/estimate"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/table"
	"github.com/assay/assay/internal/words"
)

// String gives the score with its interval.
func (s Score) String() string {
	return fmt.Sprintf("%s scores %s on %s%s (n = %s; %s interval %s).", s.Run, s.scale.value(s.Mean), s.Metric,
		asMeanOf(s.Categories), words.Int(s.N), words.Level(s.Confidence), s.IntervalText())
}

// Text writes the score with its denominator, as in 88.0% (440/500).
func (s Score) Text() string {
	if s.IsCount() {
		return s.scale.value(s.Mean) + " (" + fraction(s.Mean, s.N, s.scale) + ")"
	}
	return s.scale.value(s.Mean) + " (n = " + words.Int(s.N) + ")"
}

// IntervalText writes the interval in the score's notation.
func (s Score) IntervalText() string { return words.Span(s.scale.value, s.Low, s.High) }

// countText writes the number of questions, under the numerator if that is a count.
func (s Score) countText() string {
	if s.IsCount() {
		return fraction(s.Mean, s.N, s.scale)
	}
	return words.Int(s.N)
}

func (s Score) errorsText() string {
	if s.Errors == 0 {
		return ""
	}
	return words.Int(s.Errors)
}

// Table lays out the scores with their intervals.
func (s Scores) Table() Table { return s.present(s.tabulate) }

func (s Scores) tabulate() Table {
	if s.by == "" && len(s.marks.Rows) > 0 {
		return s.markedTable()
	}
	return s.layOut(nil)
}

// Frame returns the rows at full precision.
func (s Scores) Frame() dataframe.DataFrame { return frameOf(s.Rows, s.Err) }

// String returns the table as text.
func (s Scores) String() string { return s.Table().String() }

// SimpleRender shows the table in a notebook.
func (s Scores) SimpleRender() map[string]any { return s.Table().Bundle() }

// layOut builds the table. decorate, if not nil, may change each row's run and score cells.
func (s Scores) layOut(decorate func(score Score, run, value *table.Cell)) Table {
	title, firstColumn, secondColumn := "Scores", "run", "metric"
	if s.by != "" {
		title, firstColumn, secondColumn = "Scores by "+s.by, s.by, "run"
	}
	t := table.New(title, firstColumn, secondColumn, ">score", s.intervalColumn(), ">n", ">errors")
	rows := s.Rows
	for i, r := range rows {
		newMetric := i == 0 || rows[i-1].Metric != r.Metric || rows[i-1].Group != r.Group
		if newMetric && (s.by != "" || len(s.runs) > 1) {
			t.Add(inGroup(r.Group, r.Metric))
		}
		first, second := r.Run, ""
		switch {
		case s.by == "" && len(s.runs) == 1:
			t.Title, t.Columns[0].Name, first = "Scores of "+r.Run, "metric", r.Metric
		case s.by == "":
		case len(s.runs) == 1:
			first = r.Slice
		case newMetric || rows[i-1].Slice != r.Slice:
			first, second = r.Slice, r.Run
		default:
			first, second = "", r.Run
		}
		cells := t.Add(first, second, r.scale.value(r.Mean), r.IntervalText(), r.countText(), r.errorsText())
		if decorate != nil {
			decorate(r, &cells[0], &cells[2])
		}
	}
	t.DropEmptyColumns()
	s.annotate(&t)
	return t
}

func (s Scores) annotate(t *Table) {
	if len(s.Rows) == 0 {
		return
	}
	noteCategories(t, "score", lists.Map(s.Rows, func(r Score) int { return r.Categories }))
	noteBasis(t, "Intervals", "", lists.Map(s.Rows, func(r Score) estimate.Basis { return r.Basis }),
		lists.Map(s.Rows, func(r Score) int { return r.Clusters }))
	noteJudgeFree(t, lists.Map(s.Rows, func(r Score) string { return r.Metric }))
	const veryFew = 10
	for _, r := range s.Rows {
		if r.N < veryFew && r.Basis.Interval == estimate.WidenedBootstrap {
			t.Note("On fewer than %d questions, the interval of a skewed score may be too narrow.", veryFew)
		}
		if r.stands != "" {
			t.Note("In %s, %s is %s.", r.Run, r.Metric, r.stands)
		}
		if r.unanswered > 0 {
			t.Note("A question that a run has no row for counts as a failure (%s).", option.On.Set("all"))
		}
		switch {
		case r.Errors == 0 || r.failure == 0:
		case math.IsNaN(r.failure):
			t.Note("Errors are left out of %s, since it is not known which value is the worst; %s or %s counts them.",
				r.Metric, option.HigherIsBetter, option.LowerIsBetter)
		default:
			t.Note("An error counts as the run's worst value of %s, not as 0.", r.Metric)
		}
	}
}

// letter marks the run at a place in a table: a to z or, with more runs than that, a number.
func (s Scores) letter(place int) string {
	if s.numbered() {
		return words.Int(place + 1)
	}
	return string(rune('a' + place))
}

// numbered reports whether the runs are too many for letters.
func (s Scores) numbered() bool { return len(s.runs) > 'z'-'a'+1 }

// markOf lists runs by their letters. Numbers keep their brackets, lest one read as a count.
func (s Scores) markOf(places []int) string {
	mark := strings.Join(lists.Map(places, s.letter), ",")
	if s.numbered() && mark != "" {
		return "(" + mark + ")"
	}
	return mark
}

// rivals are the scores on one metric in one group, with the verdicts among them.
type rivals struct {
	card   scorecard
	places []int // each one's in card
	best   int
	bold   bool // there is a best run, and every other was tested against it
}

func (s Scores) rivalsOf(score Score) rivals {
	rows := lists.Filter(s.Rows, func(r Score) bool { return r.Metric == score.Metric && r.Group == score.Group })
	r := rivals{card: s.marks.scorecard(score.Metric)}
	r.places = lists.Map(rows, func(row Score) int { return r.card.place(row.Run) })
	best := slices.MinFunc(rows, bestFirstByName).Run
	r.best = r.card.place(best)
	untested := slices.ContainsFunc(rows, func(row Score) bool {
		return row.Run != best && r.card.between(row.Run, best) == ""
	})
	r.bold = len(rows) > 1 && score.direction != Undirected && !untested
	return r
}

func (s Scores) markedTable() Table {
	const mostLetters = 6
	fields, places := map[[2]string]rivals{}, placesOf(s.runs)
	counted := false
	t := s.layOut(func(score Score, run, value *table.Cell) {
		run.Text = "(" + s.letter(places[score.Run]) + ") " + run.Text
		r, known := fields[[2]string{score.Group, score.Metric}]
		if !known {
			r = s.rivalsOf(score)
			fields[[2]string{score.Group, score.Metric}] = r
		}
		own := r.card.place(score.Run)
		beaten := lists.Filter(r.places, func(other int) bool { return r.card.at(own, other) == Better })
		if value.Mark = words.Count(len(beaten), "run"); len(beaten) <= mostLetters {
			value.Mark = s.markOf(lists.Map(beaten, func(other int) int { return places[s.marks.runs[other]] }))
		}
		counted = counted || len(beaten) > mostLetters
		value.Bold = r.bold && r.card.at(own, r.best) != Worse
	})
	tests := lists.Unique(lists.Map(s.marks.Rows, func(c Comparison) string { return c.Basis.Test }))
	if slices.ContainsFunc(s.marks.Rows, func(c Comparison) bool { return c.Basis.Clustered }) {
		tests = append(tests, "CR2 t test")
	}
	verb := "names"
	if counted {
		verb = "names or counts"
	}
	t.Note("A superscript %s the runs that this one beats at p < %g (paired two-sided %s, "+
		"Holm-corrected within each metric). "+
		"Bold marks the best run and those not significantly below it.", verb, s.marks.alpha(), words.All(tests))
	return t
}
