package frames

import (
	"fmt"
	"slices"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// Groups are the rows of a frame, split by their keys.
type Groups struct {
	// Err says why the frame could not be split.
	Err error

	frame dataframe.DataFrame
	keys  []column // one row for each group
	rows  [][]int
}

// GroupBy splits the rows by the values of the key columns. The groups are in the order of
// [Sort], and a missing key is a value like any other.
func GroupBy(frame dataframe.DataFrame, keys ...string) Groups {
	by, err := keyColumns(frame, keys)
	if err != nil {
		return Groups{Err: err}
	}
	groups := Groups{frame: frame}
	var firsts []int
	previous := ""
	for _, row := range sortedRows(by, make([]bool, len(by))) {
		if key := keyOf(by, row); key != previous {
			previous, firsts, groups.rows = key, append(firsts, row), append(groups.rows, nil)
		}
		last := len(firsts) - 1
		groups.rows[last] = append(groups.rows[last], row)
	}
	for _, key := range by {
		groups.keys = append(groups.keys, key.pick(firsts))
	}
	return groups
}

// A Summary reduces a column's values in each group to one number.
type Summary struct {
	name, column string
	reduce       func([]float64) float64
}

// Mean is the mean of a column. For a column of bools, that is the share that is true.
func Mean(column string) Summary {
	return Summary{"mean", column, func(values []float64) float64 { return stat.Mean(values, nil) }}
}

// Median is a column's middle value, or the mean of the two in the middle.
func Median(column string) Summary {
	return Summary{"median", column, func(values []float64) float64 { return series.Floats(values).Median() }}
}

// Sum is the total of a column.
func Sum(column string) Summary { return Summary{"sum", column, floats.Sum} }

// Min is the least value of a column.
func Min(column string) Summary { return Summary{"min", column, floats.Min} }

// Max is the greatest value of a column.
func Max(column string) Summary { return Summary{"max", column, floats.Max} }

// Summarise returns one row for each group: its keys, its size n, and the summaries under names
// such as mean_score. Missing values are left out, and a column that has any gets a count of the
// values that remain, under a name such as n_score.
func (g Groups) Summarise(summaries ...Summary) dataframe.DataFrame {
	if g.Err != nil {
		return failed(g.Err)
	}
	sizes := column{name: "n", kind: series.Int, values: []any{}}
	for _, rows := range g.rows {
		sizes.values = append(sizes.values, len(rows))
	}
	result := append(slices.Clone(g.keys), sizes)
	counted := map[string]bool{}
	for _, summary := range summaries {
		reduced, counts, err := g.apply(summary)
		if err != nil {
			return failed(err)
		}
		if !counted[summary.column] && !slices.Equal(counts.values, sizes.values) {
			counted[summary.column] = true
			result = append(result, counts)
		}
		result = append(result, reduced)
	}
	return assemble(result)
}

func (g Groups) apply(summary Summary) (reduced, counts column, err error) {
	found, err := columns(g.frame, summary.column)
	if err != nil {
		return reduced, counts, err
	}
	source := found[0]
	if source.kind == series.String {
		return reduced, counts, fmt.Errorf("column %q holds text, which has no %s: pick a column of numbers", source.name, summary.name)
	}
	reduced = column{summary.name + "_" + source.name, series.Float, make([]any, len(g.rows))}
	counts = column{"n_" + source.name, series.Int, make([]any, len(g.rows))}
	for i, rows := range g.rows {
		var present []float64
		for _, row := range rows {
			if x, ok := number(source.values[row]); ok {
				present = append(present, x)
			}
		}
		if counts.values[i] = len(present); len(present) > 0 {
			reduced.values[i] = summary.reduce(present)
		}
	}
	return reduced, counts, nil
}
