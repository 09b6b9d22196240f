package analysis

import (
	"math"
	"slices"
	"strings"

	"github.com/assay/assay/figures"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/words"
)

func (c Comparisons) describe() string {
	text := describeMethods(lists.Map(c.Rows, func(r Comparison) Estimate {
		return Estimate{N: r.N, Method: r.Method, Categories: r.Categories}
	}))
	if family := c.Rows[0].Family; family > 1 {
		text += "; Holm over " + words.Count(family, "comparison")
	}
	return text
}

func (c Comparisons) checkOneGroup() error {
	if groups := lists.Unique(lists.Map(c.Rows, func(r Comparison) string { return r.Group })); len(groups) > 1 {
		return severalBenchmarks(groups)
	}
	return c.Err
}

// ranking returns the runs that were compared on a metric. Of many, the one with the best mean gap is first.
func (c Comparisons) ranking(metric string) []string {
	standings := standings{}
	for _, r := range c.Only(metric).Rows {
		standings.add(r.A, merit(r.direction, r.Delta), r.N)
		standings.add(r.B, merit(r.direction, -r.Delta), r.N)
	}
	return standings.among(c.runs)
}

// A drawnGap is a comparison as a figure shows it.
type drawnGap struct {
	Comparison
	label string
}

// toDraw returns the comparisons to show. Of many runs, these are each one's with the baseline or
// else with the best, in order, and against names that run. Of a crowd it keeps the best, and says so in c.
func (c *Comparisons) toDraw() (gaps []drawnGap, against []string) {
	for _, metric := range lists.Unique(lists.Map(c.Rows, func(r Comparison) string { return r.Metric })) {
		rows, ranked := c.Only(metric).Rows, c.ranking(metric)
		if len(ranked) < manyToOrder {
			for _, r := range rows {
				gaps = append(gaps, drawnGap{r, r.A + " − " + r.B})
			}
			continue
		}
		reference := rows[0].B
		if slices.ContainsFunc(rows, func(r Comparison) bool { return r.B != reference }) {
			reference = ranked[0]
		}
		against = append(against, reference)
		byRun := map[string][]drawnGap{}
		for _, r := range rows {
			if r.A == reference {
				r = r.fromOtherSide()
			}
			if r.B == reference {
				byRun[r.A] = append(byRun[r.A], drawnGap{r, r.A})
			}
		}
		if len(ranked) > Crowd {
			if len(against) == 1 {
				c.Status = c.showingBest(Crowd, len(ranked), rows[0].direction)
			}
			ranked = slices.DeleteFunc(ranked, func(run string) bool { return run == reference })[:Crowd-1]
		}
		for _, run := range ranked {
			gaps = append(gaps, byRun[run]...)
		}
	}
	return gaps, lists.Unique(against)
}

// Figure draws each gap with its interval, against zero and any margin. Of six runs or more, it
// draws each one's gap to the baseline, or else to the best.
func (c Comparisons) Figure() figures.Figure {
	c = c.readable()
	if c.Err = c.checkOneGroup(); c.Err != nil || len(c.Rows) == 0 {
		return nothingToDraw(c.Err, "comparisons")
	}
	metrics := lists.Unique(lists.Map(c.Rows, func(r Comparison) string { return r.Metric }))
	axis, err := axisFor(metrics, lists.Map(c.Rows, func(r Comparison) scale { return r.scale }), "score")
	if err != nil {
		return figures.Failed(err)
	}
	gaps, against := c.toDraw()
	subject := words.All(metrics)
	if axis.Label = "Gap in " + axis.Label; len(against) == 1 {
		axis.Label, subject = axis.Label+" to "+against[0], subject+" to "+against[0]
	}
	rows := lists.Map(gaps, func(r drawnGap) figures.Estimate {
		e := figures.Estimate{Label: r.label, Value: r.Delta, Low: r.Low, High: r.High, Significant: r.Significant()}
		if len(against) > 1 {
			e.Label = r.A + " − " + r.B
		}
		if len(metrics) > 1 {
			e.Group = r.Metric
		}
		if c.by != "" {
			e.Label, e.Group = r.Slice, strings.TrimPrefix(e.Group+": "+e.Label, ": ")
		}
		return e
	})

	return c.captioned(figures.Gaps(axis, rows, c.margin), c.runs, "Paired gaps in %s, with %s intervals (%s).",
		subject, words.Level(c.Rows[0].Confidence), c.describe())
}

// first returns the comparisons on the first metric, for figures that show only one.
func (c Comparisons) first() (Comparisons, bool) {
	if c.Err = c.checkOneGroup(); c.Err != nil || len(c.Rows) == 0 {
		return c, false
	}
	return c.Only(c.Rows[0].Metric), true
}

// TallyFigure draws the wins, ties and losses on the first metric, for the pairs that [Comparisons.Figure] shows.
func (c Comparisons) TallyFigure() figures.Figure {
	c, ok := c.readable().first()
	if !ok {
		return nothingToDraw(c.Err, "comparisons")
	}
	gaps, against := c.toDraw()
	f := figures.Tallies(lists.Map(gaps, func(r drawnGap) figures.Tally {
		if c.by != "" {
			r.label = r.Slice + ": " + r.label
		}
		return figures.Tally{Label: r.label, Wins: r.Wins, Ties: r.Ties, Losses: r.Losses}
	}))
	who := "the first run beats, ties or loses to the second"
	if against != nil && f.Err == nil {
		who, f.Plot.X.Label.Text = "each run beats, ties or loses to "+against[0], "Questions, against "+against[0]
	}
	return c.captioned(f, c.runs, "Questions on which %s on %s (%s, paired by question).",
		who, c.Rows[0].Metric, sizes(lists.Map(gaps, func(r drawnGap) int { return r.N })))
}

// MatrixFigure draws every pair's gap on the first metric, and marks those that are significant.
// Of more than [Crowd] runs it draws the best twenty.
func (c Comparisons) MatrixFigure() figures.Figure {
	const fitAPage = 20
	c, ok := c.readable().first()
	if ok && c.by == "" {
		c, ok = c.amongBest(fitAPage).first()
	}
	if !ok || c.by != "" {
		return nothingToDraw(c.Err, "comparisons over all questions")
	}
	runs := c.ranking(c.Rows[0].Metric)
	gaps, significant := grid(len(runs), len(runs), math.NaN()), grid(len(runs), len(runs), false)
	for _, r := range c.Rows {
		a, b := slices.Index(runs, r.A), slices.Index(runs, r.B)
		gaps[a][b], gaps[b][a] = r.Delta, -r.Delta
		significant[a][b], significant[b][a] = r.Significant(), r.Significant()
	}
	axis := figures.Axis{Label: c.Rows[0].Metric, Percent: c.Rows[0].scale.percent}
	return c.captioned(figures.Matrix(axis, runs, gaps, significant), c.runs,
		"Paired gaps in %s (%s).", axis.Label, c.describe())
}
