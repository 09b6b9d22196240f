package figures

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/assay/assay/internal/lists"
)

// An Amount is one bar of [Amounts].
type Amount struct {
	// Label names the bar. Group, if set, heads a block of all the bars that share it, and each
	// Label then has its own colour.
	Label, Group string
	// A NaN Value has no bar, and is written as a dash.
	Value float64
	// Note stands beside the value, such as "n = 60".
	Note string
}

// MostAmounts is how many bars [Amounts] draws, which is already several pages of them.
const MostAmounts = 200

// Amounts draws a bar from zero for each value, across the page, so that labels of any length stay apart.
func Amounts(axis Axis, bars []Amount) Figure {
	if len(bars) > MostAmounts {
		return Failed(fmt.Errorf("a bar chart holds up to %d bars, not %s", MostAmounts, count(len(bars))))
	}
	c := amounts{bars: slices.Clone(bars), whole: !axis.Percent}
	var values []float64
	for i, bar := range bars {
		value := axis.scaled(bar.Value)
		c.bars[i].Value, values = value, append(values, value)
		if lists.Finite(value) && value != math.Trunc(value) {
			c.whole = false
		}
	}
	if !anyFinite(values) {
		return nothingToDraw("values")
	}
	c.places = axis.places(values...)
	caption := "Bars start at zero, and their values are on the right."
	if !lists.Finite(values...) {
		caption += " A dash has no value."
	}
	headings := lists.Without(c.groups(), "")
	f := newRowFigure(c, len(bars)+len(headings), caption)
	f.Trivial = len(bars) == 1
	from, to := axis.span(append(values, 0)...)
	showAxis(&f.Plot.X, axis.title(), from, to, roundTicks{whole: c.whole})
	return f.described("Bar chart", axis.name(), lists.Map(c.bars, func(bar Amount) string {
		if bar.Group != "" {
			return bar.Group + ", " + bar.Label + ": " + c.written(bar.Value)
		}
		return bar.Label + ": " + c.written(bar.Value)
	}))
}

type amounts struct {
	bars   []Amount // scaled
	whole  bool     // every value is a whole number
	places int
}

func (c amounts) groups() []string {
	return lists.Unique(lists.Map(c.bars, func(bar Amount) string { return bar.Group }))
}

func (c amounts) names() (names []string) {
	for _, bar := range c.bars {
		names = append(names, bar.Label, cmp.Or(bar.Group, bar.Label))
	}
	return names
}

// written gives a small value among large ones more places, so that it keeps two digits.
func (c amounts) written(value float64) string {
	const longestCount = 1e15
	if c.whole && math.Abs(value) < longestCount {
		return count(int(value))
	}
	if oneDigit := math.Abs(value) < math.Pow10(1-c.places); oneDigit && value != 0 {
		return number(value, 1-int(math.Floor(math.Log10(math.Abs(value)))))
	}
	return number(value, c.places)
}

func (c amounts) layout(s *sheet) (layout, error) {
	const half = 3.6
	labels := lists.Map(c.bars, func(bar Amount) string { return bar.Label })
	looks, blocks := s.looks(labels), map[string][]row{}
	for _, bar := range pick(c.bars, s.ordered(labels)) {
		colour := navy
		if bar.Group != "" || slices.Contains(s.runs, bar.Label) {
			colour = looks[bar.Label].colour
		}
		drawBar := func(a area, y vg.Length) {
			if lists.Finite(bar.Value) {
				a.fill(colour, a.x(0), y-half, a.x(bar.Value), y+half)
			}
		}
		blocks[bar.Group] = append(blocks[bar.Group], row{bar.Label, []string{c.written(bar.Value), bar.Note}, drawBar})
	}
	table := rowChart{pitch: 10, rows: blocks[""], behind: func(a area) { a.rule(solid(ink, hairline), 0) }}
	groups := c.groups()
	for _, group := range pick(groups, s.ordered(groups)) {
		if group != "" {
			table.rows = append(append(table.rows, row{label: group}), blocks[group]...)
		}
	}
	return table.layout(s)
}
