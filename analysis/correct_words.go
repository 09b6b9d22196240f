package analysis

import (
	"math"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/table"
	"github.com/assay/assay/internal/words"
)

// fewestLabels is the least for which the intervals' coverage has been simulated.
const fewestLabels = 30

// Table lays out the corrected scores and the judge's errors.
func (c Corrections) Table() Table { return c.present(c.tabulate) }

func (c Corrections) tabulate() Table {
	if len(c.Rows) == 0 {
		return table.New("Corrected for the judge")
	}
	t := table.New("Corrected for the judge: "+c.Rows[0].Metric, "run", ">judged", ">corrected",
		c.intervalColumn(), ">false passes", ">false fails", ">to halve")
	for _, r := range c.Rows {
		t.Add(r.Run, words.Percent(r.Judged), words.Percent(r.Mean), words.Span(words.Percent, r.Low, r.High),
			errorWords(r.FalsePass, r.FalsePassLow, r.FalsePassHigh, r.LabelledPasses),
			errorWords(r.FalseFail, r.FalseFailLow, r.FalseFailHigh, r.LabelledFails), r.toHalve())
	}
	t.Note("False passes are the labelled passes that are wrong, and false fails the labelled fails that are right.")
	noteMoreLabels(&t, lists.Map(c.Rows, func(r Correction) MoreLabels { return r.MoreLabels }))
	methods := lists.Unique(lists.Map(c.Rows, func(r Correction) string { return r.Method }))
	t.Note("Intervals: %s.", strings.Join(methods, "; "))
	t.Note("This holds if the labels are right, and were drawn at random from the passes and from the fails.")
	c.noteLimits(&t)
	return t
}

func (c Corrections) noteLimits(t *Table) {
	names := func(holds func(Correction) bool) []string {
		return lists.Map(lists.Filter(c.Rows, holds), func(r Correction) string { return r.Run })
	}
	if few := names(func(r Correction) bool { return r.Labels < fewestLabels }); len(few) > 0 {
		t.Note("The intervals are tested from %d labels up, and there are fewer for %s.", fewestLabels, words.Some(few))
	}
	if repeated := names(func(r Correction) bool { return r.hasTrials }); len(repeated) > 0 {
		t.Note("The scores of %s are those of each question's first trial, which is the one labelled.",
			words.Some(repeated))
	}
	if uneven := lists.Filter(c.Rows, func(r Correction) bool { return r.Uneven != "" }); uneven != nil {
		t.Note("The labels of %s do not look drawn at random: they fall on %q far more or less often than by chance. "+
			"That biases the correction; draw a sheet with %s.", uneven[0].Run, uneven[0].Uneven, option.Sample)
	}
	if len(c.Unlabelled) > 0 {
		t.Note("Not corrected, for want of a sample of its own answers: %s.", words.Some(c.Unlabelled))
	}
	if c.Strays > 0 {
		t.Note("%s of answers that no run here gave, and left out.", words.CountAre(c.Strays, "label"))
	}
}

// errorWords writes an error rate as its count and its interval, as in 9/40, 12 to 38%.
func errorWords(rate, low, high float64, n int) string {
	if n == 0 {
		return words.Undefined
	}
	whole := func(x float64) string { return words.Fixed(100*x, 0) }
	return countOf(int(math.Round(rate*float64(n))), n) + " (" + words.Span(whole, low, high) + "%)"
}

// toHalve rounds to two digits, which is all that the forecast is good for.
func (m MoreLabels) toHalve() string {
	switch {
	case m.LabelsLeft == 0:
		return words.Undefined
	case math.IsInf(m.LabelsToHalve, 1):
		return ">" + words.Int(m.LabelsLeft)
	}
	unit := max(1, math.Pow(10, math.Floor(math.Log10(m.LabelsToHalve))-1))
	return "+" + words.Int(min(int(unit*math.Round(m.LabelsToHalve/unit)), m.LabelsLeft))
}

func noteMoreLabels(t *Table, forecasts []MoreLabels) {
	note := "To halve: about how many more labels would halve the interval."
	beyond := lists.Filter(forecasts, func(m MoreLabels) bool {
		return m.LabelsLeft > 0 && math.IsInf(m.LabelsToHalve, 1)
	})
	if beyond != nil {
		narrowest := slices.Min(lists.Map(beyond, func(m MoreLabels) float64 { return m.Narrowest }))
		note += " > means more than there are: all the rest would leave " + words.Fixed(100*narrowest, 0) +
			"% of its width or more, since the questions are a sample too."
	}
	t.Note("%s", note)
}

// Frame returns the rows at full precision.
func (c Corrections) Frame() dataframe.DataFrame { return frameOf(c.Rows, c.Err) }

// String returns the table as text.
func (c Corrections) String() string { return c.Table().String() }

// SimpleRender shows the table in a notebook.
func (c Corrections) SimpleRender() map[string]any { return c.Table().Bundle() }

// Table lays out the corrected gaps.
func (g CorrectedGaps) Table() Table { return g.present(g.tabulate) }

func (g CorrectedGaps) tabulate() Table {
	t := table.New("Gaps corrected for the judge, in points", "first vs second", ">judged", ">corrected",
		g.intervalColumn(), ">labels", ">to halve", "verdict")
	for _, r := range g.Rows {
		pair := r.A + " vs " + r.B
		t.Add(pair, shares.gap(r.Judged), shares.gap(r.Delta), words.Span(shares.gap, r.Low, r.High),
			words.Int(r.Labels), r.toHalve(), r.Verdict)
		if math.IsNaN(r.Delta) {
			t.Note("%s: on the questions that both have, a run's passes or fails have no label.", pair)
		}
	}
	if len(g.Rows) == 0 {
		t.Note("No two runs that can be compared have labels.")
		return t
	}
	t.Note("Each run is corrected by its own labels, since a judge may favour one style of answer.")
	noteMoreLabels(&t, lists.Map(g.Rows, func(r CorrectedGap) MoreLabels { return r.MoreLabels }))
	if len(g.Rows) > 1 {
		t.Note("The verdicts allow for %s (Bonferroni); the intervals do not.", words.Count(len(g.Rows), "comparison"))
	}
	if picked := lists.Filter(g.Rows, func(r CorrectedGap) bool { return r.Picked }); picked != nil {
		t.Note("The labels do not look drawn at random: they follow where the runs disagree (%s). That biases these "+
			"corrections; draw a sheet with %s.",
			words.Some(lists.Map(picked, func(r CorrectedGap) string { return r.A + " vs " + r.B })), option.Sample)
	}
	return t
}

// Frame returns the rows at full precision.
func (g CorrectedGaps) Frame() dataframe.DataFrame { return frameOf(g.Rows, g.Err) }

// String returns the table as text.
func (g CorrectedGaps) String() string { return g.Table().String() }

// SimpleRender shows the table in a notebook.
func (g CorrectedGaps) SimpleRender() map[string]any { return g.Table().Bundle() }
