package frames

import (
	"math"

	"github.com/go-gota/gota/dataframe"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// A Summary reduces a column's values in each group to one number. For [Groups.Summarise] and [Bar],
// the column's name may hold a *, as in [Select].
type Summary struct {
	name, column string
	reduce       func([]float64) float64 // may reorder the values, of which there is at least one
}

// Mean is the mean of a column. For a column of bools, that is the share that is true.
func Mean(column string) Summary { return Summary{"mean", column, mean} }

// Median is a column's middle value, or the mean of the two in the middle.
func Median(column string) Summary {
	return Summary{"median", column, func(values []float64) float64 { return quantiles(values, 0.5)[0] }}
}

// Std is a column's standard deviation, with n − 1 below the line. One value alone has none.
func Std(column string) Summary { return Summary{"std", column, deviation} }

// Sum is the total of a column.
func Sum(column string) Summary { return Summary{"sum", column, floats.Sum} }

// Min is the least value of a column.
func Min(column string) Summary { return Summary{"min", column, floats.Min} }

// Max is the greatest value of a column.
func Max(column string) Summary { return Summary{"max", column, floats.Max} }

// Count is the number of rows, for [Pivot] and [Bar]. [Groups.Summarise] always gives it, as n.
func Count() Summary { return Summary{} }

func (s Summary) isCount() bool { return s.reduce == nil }

// String returns the name of the summary's column, such as mean_score.
func (s Summary) String() string {
	if s.isCount() {
		return "n"
	}
	return s.name + "_" + s.column
}

func mean(values []float64) float64 { return stat.Mean(values, nil) }

func deviation(values []float64) float64 {
	if len(values) < 2 {
		return math.NaN()
	}
	return stat.StdDev(values, nil)
}

// ofEachColumn returns a summary for each column that the given ones name. A count names none.
func ofEachColumn(frame dataframe.DataFrame, summaries ...Summary) (all []Summary, err error) {
	for _, s := range summaries {
		if s.isCount() {
			continue
		}
		names, err := expand(frame, []string{s.column})
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			all = append(all, Summary{s.name, name, s.reduce})
		}
	}
	return all, nil
}

// of returns the summary of each group, or NaN if it has no values, and how many it has.
func (s Summary) of(frame dataframe.DataFrame, groups split) (reduced []float64, counts []int, err error) {
	source, err := columnOf(frame, s.column)
	if err != nil {
		return nil, nil, err
	}
	if err := source.needNumbers(s.name); err != nil {
		return nil, nil, err
	}
	reduced, counts = make([]float64, len(groups.sizes)), make([]int, len(groups.sizes))
	for i, values := range groups.gather(source) {
		reduced[i], counts[i] = math.NaN(), len(values)
		if len(values) > 0 {
			reduced[i] = s.reduce(values)
		}
	}
	return reduced, counts, nil
}
