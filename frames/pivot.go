package frames

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/words"
)

// Past these, a pivot has nearly always been given the wrong column, and would fill the memory.
const (
	mostPivotColumns = 10_000
	mostPivotCells   = 100_000_000
)

// Pivot returns a row for each value of the column down, and a column for each value of the column
// across, both sorted. A missing key gets a row or column too. The cells hold one of these:
//
//   - "score", a column's values as they are. Two rows for one cell are an error.
//   - Mean("score"), or another [Summary]. The column n_each counts the values behind each cell of
//     a row; if any row's cells differ in that, each column has a count, such as n_graph. The column
//     missing, if there is one, counts the values left out of the row.
//   - Count(), the number of rows.
func Pivot(frame dataframe.DataFrame, down, across string, cells any) dataframe.DataFrame {
	p, err := newPivot(frame, down, across)
	if err != nil {
		return failed(err)
	}
	var parts []series.Series
	switch cells := cells.(type) {
	case string:
		parts, err = p.values(cells)
	case Summary:
		parts, err = p.summaries(cells)
	default:
		err = notValues(cells)
	}
	if err != nil {
		return failed(err)
	}
	return assemble(append(p.down.keysAt(p.down.split.firsts), parts...))
}

func notValues(given any) error {
	return fmt.Errorf(`cannot take values from a %T: give a column's name, or a summary such as frames.Mean("score")`,
		given)
}

type pivot struct {
	down, across Groups
	cells        split // only those that have rows
	headings     []string
}

func newPivot(frame dataframe.DataFrame, down, across string) (pivot, error) {
	p := pivot{down: GroupBy(frame, down), across: GroupBy(frame, across)}
	if err := cmp.Or(p.down.Err, p.across.Err); err != nil {
		return p, err
	}
	height, width := len(p.down.split.sizes), len(p.across.split.sizes)
	if width > mostPivotColumns || height*width > mostPivotCells {
		return p, fmt.Errorf("%q by %q would make %s and %s: put a column with fewer values across",
			down, across, words.Count(height, "row"), words.Count(width, "column"))
	}
	p.cells = p.down.split.within(p.across.split)
	p.headings = lists.Map(upTo(width), p.across.name)
	return p, nil
}

// spread sets out a value for each cell that has rows, as grid[column][row].
func spread[T any](p pivot, values []T, empty T) (grid [][]T) {
	for range p.headings {
		grid = append(grid, slices.Repeat([]T{empty}, len(p.down.split.sizes)))
	}
	for cell, row := range p.cells.firsts {
		grid[p.across.split.groupOf[row]][p.down.split.groupOf[row]] = values[cell]
	}
	return grid
}

// headed makes a series of each column of a grid.
func headed[T any](p pivot, prefix string, grid [][]T, build func(string, []T) series.Series) []series.Series {
	parts := make([]series.Series, len(grid))
	for i, values := range grid {
		parts[i] = build(prefix+p.headings[i], values)
	}
	return parts
}

func (p pivot) values(name string) ([]series.Series, error) {
	source, err := columnOf(p.down.frame, name)
	if err != nil {
		return nil, err
	}
	cells := Groups{keys: slices.Concat(p.down.keys, p.across.keys), split: p.cells}
	if err := cells.needOneRowEach(source); err != nil {
		return nil, err
	}
	return headed(p, "", spread(p, p.cells.firsts, absent), func(heading string, rows []int) series.Series {
		picked := source.pick(rows)
		picked.Name = heading
		return picked
	}), nil
}

func (p pivot) summaries(summary Summary) ([]series.Series, error) {
	if summary.isCount() {
		return headed(p, "", spread(p, p.cells.sizes, 0), intSeries), nil
	}
	reduced, counts, err := summary.of(p.down.frame, p.cells)
	if err != nil {
		return nil, err
	}
	parts := headed(p, "", spread(p, reduced, math.NaN()), floatSeries)
	grid := spread(p, counts, 0)
	if slices.ContainsFunc(grid, func(own []int) bool { return !slices.Equal(own, grid[0]) }) {
		parts = append(parts, headed(p, "n_", grid, intSeries)...)
	} else if len(grid) > 0 {
		parts = append(parts, intSeries("n_each", grid[0]))
	}
	missing := slices.Clone(p.down.split.sizes)
	for cell, row := range p.cells.firsts {
		missing[p.down.split.groupOf[row]] -= counts[cell]
	}
	if slices.ContainsFunc(missing, func(n int) bool { return n > 0 }) {
		parts = append(parts, intSeries(unused("missing", p.headings), missing))
	}
	return parts, nil
}
