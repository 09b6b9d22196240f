package figures

import (
	"math"

	"gonum.org/v1/plot/vg"

	"github.com/assay/assay/internal/lists"
)

// Lengths holds the length, in characters, of every right and wrong option in a category.
type Lengths struct {
	Category     string
	Right, Wrong []float64
}

// OptionLengths draws a pair of box plots for each category.
func OptionLengths(rows []Lengths) Figure {
	var c optionLengths
	var ends []float64
	for _, r := range rows {
		right, wrong := boxOf(r.Right), boxOf(r.Wrong)
		c = append(c, boxPair{r.Category, right, wrong})
		ends = append(ends, right.low, right.high, wrong.low, wrong.high)
	}
	if !anyFinite(ends) {
		return nothingToDraw("option lengths")
	}
	f := newRowFigure(c, len(c), "Lengths of right (upper, dark) and wrong (lower, light) options. "+
		"Boxes span the quartiles and are split at the median, which is also given on the right; "+
		"lines reach the 5th and 95th percentiles.")
	from, to := Axis{}.span(append(ends, 0)...)
	showAxis(&f.Plot.X, "Option length (characters)", from, to, roundTicks{})
	return f.described("Box plots", "Length of right and wrong options", lists.Map(c, func(p boxPair) string {
		return p.category + ": a median of " + p.right.medianLabel() + " characters against " + p.wrong.medianLabel()
	}))
}

type optionLengths []boxPair

type boxPair struct {
	category     string
	right, wrong boxPlot
}

type boxPlot struct{ low, lower, median, upper, high float64 }

// boxOf interpolates between order statistics, as NumPy and R do by default.
func boxOf(values []float64) boxPlot {
	sorted := sortedFinite(values)
	quantile := func(p float64) float64 {
		if len(sorted) == 0 {
			return math.NaN()
		}
		whole, part := math.Modf(p * float64(len(sorted)-1))
		below, above := sorted[int(whole)], sorted[min(int(whole)+1, len(sorted)-1)]
		return below + part*(above-below)
	}
	return boxPlot{quantile(0.05), quantile(0.25), quantile(0.5), quantile(0.75), quantile(0.95)}
}

func (c optionLengths) names() []string {
	return lists.Map(c, func(p boxPair) string { return p.category })
}

func (c optionLengths) layout(s *sheet) (layout, error) {
	table := rowChart{
		pitch: 16, heads: []string{"median: right", "wrong"},
		key: []keyEntry{patchKey("right options", navy), patchKey("wrong options", gold)},
	}
	for _, pair := range pick(c, s.ordered(c.names())) {
		medians := []string{pair.right.medianLabel(), pair.wrong.medianLabel()}
		table.rows = append(table.rows, row{label: pair.category, notes: medians, draw: func(a area, y vg.Length) {
			pair.right.draw(a, y+3.4, navy)
			pair.wrong.draw(a, y-3.4, gold)
		}})
	}
	return table.layout(s)
}

func (b boxPlot) medianLabel() string {
	if b.median == math.Trunc(b.median) {
		return number(b.median, 0)
	}
	return number(b.median, 1)
}

func (b boxPlot) draw(a area, y vg.Length, colour rgb) {
	if !lists.Finite(b.median) {
		return
	}
	const half = 2.6
	a.StrokeLine2(solid(muted, hairline), a.x(b.low), y, a.x(b.high), y)
	// The box stays wider than its median line, so that equal lengths still show.
	a.fill(colour, min(a.x(b.lower), a.x(b.median)-1), y-half, max(a.x(b.upper), a.x(b.median)+1), y+half)
	a.StrokeLine2(solid(legibleOn(colour), 0.8), a.x(b.median), y-half, a.x(b.median), y+half)
}
