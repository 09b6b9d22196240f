package figures

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/assay/assay/internal/lists"
)

// HeatMap draws values[category][run] as shaded cells; NaN means not run. The
// usual n of a category stands beside its row, and any other n in its cell.
// n may be nil. More than 20 runs go down the side, and the categories across.
func HeatMap(axis Axis, categories, runs []string, values [][]float64, n [][]int) Figure {
	err := checkShape("values", values, len(categories), len(runs))
	if n != nil {
		err = errors.Join(err, checkShape("n", n, len(categories), len(runs)))
	}
	if err != nil {
		return Failed(err)
	}
	c := heatMap{categories: slices.Clone(categories), runs: slices.Clone(runs)}
	c.values, c.n = axis.scaledTable(values), lists.Map(n, slices.Clone)
	if c.low, c.high = extent(slices.Concat(c.values...)); math.IsNaN(c.low) {
		return nothingToDraw("values")
	}
	c.places = axis.places(c.low, c.high)
	rows, columns := len(categories), len(runs)
	if c.runsDown = columns > max(rows, mostRunsAcross); c.runsDown {
		rows, columns = columns, rows
	}
	f := newCellFigure(c, rows, columns, axis.title(), c.caption())
	f.Trivial = len(categories) == 1
	return f.described("Heat map", axis.name()+" by category", c.facts(axis))
}

const mostRunsAcross = 20

// caption explains only the marks that the map has.
func (c heatMap) caption() string {
	caption := "Darker cells hold higher values."
	if slices.ContainsFunc(slices.Concat(c.values...), math.IsNaN) {
		caption += " A dash was not run."
	}
	if len(c.n) == 0 {
		return caption
	}
	for category, ns := range c.n {
		usual := c.usualN(category)
		for run, n := range ns {
			if n != usual && !math.IsNaN(c.values[category][run]) {
				return caption + " n counts the category's questions; where a run has another n, it is under the value."
			}
		}
	}
	return caption + " n counts the category's questions."
}

// facts states each category's range, and who has the top of it.
func (c heatMap) facts(axis Axis) (facts []string) {
	for i, values := range c.values {
		low, high := extent(values)
		if low == high {
			facts = append(facts, c.categories[i]+": "+axis.amount(high))
		} else if lists.Finite(high) {
			top := c.runs[slices.Index(values, high)]
			facts = append(facts, c.categories[i]+": from "+axis.amount(low)+" to "+axis.amount(high)+" for "+top)
		}
	}
	return facts
}

type heatMap struct {
	categories, runs []string
	values           [][]float64 // scaled
	n                [][]int
	low, high        float64
	places           int
	runsDown         bool
}

func (c heatMap) names() []string { return slices.Concat(c.categories, c.runs) }

// usualN returns the commonest n among the runs that have a value, and the larger of equally common ones.
func (c heatMap) usualN(category int) (usual int) {
	seen := map[int]int{}
	for run, n := range c.n[category] {
		if !math.IsNaN(c.values[category][run]) {
			if seen[n]++; cmp.Or(cmp.Compare(seen[n], seen[usual]), cmp.Compare(n, usual)) > 0 {
				usual = n
			}
		}
	}
	return usual
}

func (c heatMap) layout(s *sheet) (layout, error) {
	rows, columns := s.ordered(c.categories), s.ordered(c.runs)
	table := cellChart{rows: pick(c.categories, rows), columns: pick(c.runs, columns), places: c.places}
	var usual []int
	if len(c.n) > 0 {
		usual = lists.Map(rows, c.usualN)
		table.notes = lists.Map(usual, func(n int) string { return "n = " + count(n) })
	}
	if c.runsDown {
		for i, note := range table.notes {
			table.rows[i] += "\n" + note
		}
		table.rows, table.columns, table.notes = table.columns, table.rows, nil
	}
	table.cell = func(row, column, places int) cell {
		if c.runsDown {
			row, column = column, row
		}
		i, j := rows[row], columns[column]
		value := c.values[i][j]
		if math.IsNaN(value) {
			return cell{colour: white, style: inColour(s.small, muted), text: number(value, places)}
		}
		depth := 0.5
		if lists.Finite(c.high-c.low) && c.high > c.low {
			depth = (value - c.low) / (c.high - c.low)
		}
		colour := blend(depth, 0xf0f6fc, 0xb0d0e8, 0x4a8ec6, navy)
		shown := cell{colour: colour, style: inColour(s.small, legibleOn(colour)), text: number(value, places)}
		if usual != nil && c.n[i][j] != usual[row] {
			shown.below = "(" + number(float64(c.n[i][j]), 0) + ")"
		}
		return shown
	}
	return table.layout(s)
}
