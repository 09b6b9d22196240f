package figures

import (
	"errors"
	"math"
	"slices"

	"github.com/assay/assay/internal/lists"
)

// Matrix draws every pair's gap, row minus column, and colours those that are
// significant. A NaN gap was not compared. The diagonal is not read, and
// significant may be nil.
func Matrix(axis Axis, names []string, gaps [][]float64, significant [][]bool) Figure {
	n := len(names)
	if n == 0 {
		return nothingToDraw("runs")
	}
	if significant == nil {
		significant = slices.Repeat([][]bool{make([]bool, n)}, n)
	}
	if err := errors.Join(checkShape("gaps", gaps, n, n), checkShape("significant", significant, n, n)); err != nil {
		return Failed(err)
	}
	c := matrix{
		runs: slices.Clone(names), gaps: axis.scaledTable(gaps), significant: lists.Map(significant, slices.Clone),
	}
	for i := range n {
		c.gaps[i][i] = 0
	}
	low, high := extent(slices.Concat(c.gaps...))
	c.largest, c.places = max(-low, high, math.SmallestNonzeroFloat64), axis.places(low, high)
	label := "Row minus column"
	if title := axis.gapTitle(); axis.Label != "" {
		label += ": " + title
	} else if title != "" {
		label += " " + title
	}
	caption := "Each cell is the row's score minus the column's. Significant gaps are bold and coloured, " +
		"more deeply when larger; grey ones are not significant."
	if slices.ContainsFunc(slices.Concat(c.gaps...), math.IsNaN) {
		caption += " A dash was not compared."
	}
	f := newCellFigure(c, n, n, label, caption)
	f.Trivial = n < 3
	return f.described("Matrix", "Gaps in "+axis.name()+" between every two runs", c.facts())
}

// facts counts the runs that each is significantly above.
func (c matrix) facts() (facts []string) {
	for i, run := range c.runs {
		above := 0
		for j, gap := range c.gaps[i] {
			if gap > 0 && c.significant[i][j] {
				above++
			}
		}
		facts = append(facts, run+": significantly above "+count(above)+" of "+count(len(c.runs)-1))
	}
	return facts
}

func (a Axis) scaledTable(table [][]float64) [][]float64 {
	return lists.Map(table, func(row []float64) []float64 { return lists.Map(row, a.scaled) })
}

type matrix struct {
	runs        []string
	gaps        [][]float64 // scaled
	significant [][]bool
	largest     float64
	places      int
}

func (c matrix) names() []string { return c.runs }

func (c matrix) layout(s *sheet) (layout, error) {
	const pale rgb = 0xeeeeee
	ahead := func(t float64) rgb { return blend(t, paleBlue, 0x4a8ec6, navy) }
	behind := func(t float64) rgb { return blend(t, 0xfde0bd, 0xf5a04c) }
	order := s.ordered(c.runs)
	names := pick(c.runs, order)
	return cellChart{
		rows: names, columns: names, numbered: true, places: c.places,
		key: []keyEntry{
			patchKey("row ahead", ahead(0.7)), patchKey("row behind", behind(0.7)), patchKey("not significant", pale),
		},
		cell: func(row, column, places int) cell {
			i, j := order[row], order[column]
			gap, quiet := c.gaps[i][j], inColour(s.small, muted)
			switch {
			case i == j:
				return cell{colour: white, style: quiet, text: "·"}
			case math.IsNaN(gap):
				return cell{colour: white, style: quiet, text: number(gap, places)}
			case !c.significant[i][j]:
				return cell{colour: pale, style: quiet, text: signed(gap, places)}
			}
			colour := ahead(gap / c.largest)
			if gap < 0 {
				colour = behind(-gap / c.largest)
			}
			return cell{colour: colour, style: inBold(inColour(s.small, legibleOn(colour))), text: signed(gap, places)}
		},
	}.layout(s)
}
