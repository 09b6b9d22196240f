package frames

import (
	"errors"
	"fmt"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"
)

// Derive returns the frame with one more column, or with a column replaced. The values come from one of these:
//
//   - A formula, such as "graph:tokens / 1000" or "len(response) > 200". It has columns, numbers, 'text',
//     the operators + - * /, comparisons, "in ['a', 'b']", &&, || and ! (also as pandas spells them), abs, the
//     natural log, and len for the characters of a text. It computes in float64.
//   - A func(Row) that returns a float64, an int, a bool or a string.
//   - A slice of one of those, or a series.
//
// A result that draws on a missing value is missing too: a comparison with NaN is false, and would
// quietly put the row on one side. A function that asks [Row.Missing] of that column decides for itself.
func Derive(frame dataframe.DataFrame, name string, values any) dataframe.DataFrame {
	if frame.Err != nil {
		return frame
	}
	if name == "" {
		return failed(errors.New("the new column needs a name"))
	}
	derived, err := seriesOf(frame, name, values)
	if err != nil {
		return failed(err)
	}
	if frame.Ncol() == 0 {
		return dataframe.New(derived)
	}
	if derived.Len() != frame.Nrow() {
		return failed(fmt.Errorf("column %q would have %d values, and the frame has %d rows",
			name, derived.Len(), frame.Nrow()))
	}
	return frame.Mutate(derived)
}

func seriesOf(frame dataframe.DataFrame, name string, values any) (series.Series, error) {
	switch values := values.(type) {
	case string:
		result, err := evaluate(frame, values)
		return result.series(name), err
	case func(Row) float64:
		return computed(frame, name, values, floatSeries)
	case func(Row) int:
		return computed(frame, name, values, intSeries)
	case func(Row) bool:
		return computed(frame, name, values, boolSeries)
	case func(Row) string:
		return computed(frame, name, values, textSeries)
	case []float64:
		return floatSeries(name, values), nil
	case []int:
		return intSeries(name, values), nil
	case []bool:
		return boolSeries(name, values), nil
	case []string:
		return textSeries(name, values), nil
	case series.Series:
		if values.Err != nil {
			return values, values.Err
		}
		values.Name = name
		return values.Copy(), nil
	}
	return series.Series{}, fmt.Errorf("cannot make column %q of a %T: give a formula, "+
		"a func(r frames.Row) that returns a float64, int, bool or string, or a slice of one of those", name, values)
}

func boolSeries(name string, values []bool) series.Series {
	return series.New(values, series.Bool, name)
}

func computed[T any](
	frame dataframe.DataFrame, name string, compute func(Row) T, build func(string, []T) series.Series,
) (series.Series, error) {
	source, values := &rowSource{frame: frame}, make([]T, frame.Nrow())
	var unknown []int
	for row := range values {
		r := Row{source, row}
		if values[row] = compute(r); source.err != nil {
			return series.Series{}, source.err
		}
		if r.readUnawares() {
			unknown = append(unknown, row)
		}
	}
	built := build(name, values)
	for _, row := range unknown {
		built.Elem(row).Set(nil)
	}
	return built, nil
}
