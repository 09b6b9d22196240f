package frames

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"github.com/assay/assay/internal/lists"
)

// Melt stacks the named columns: each gives a copy of the other columns' rows, with its name under
// variable and its values under value. Names may hold a *, as in [Select].
func Melt(frame dataframe.DataFrame, names ...string) dataframe.DataFrame {
	names, err := expand(frame, names)
	if err != nil {
		return failed(err)
	}
	if len(names) == 0 {
		return failed(errors.New("name the columns to stack"))
	}
	stacked, _ := columns(frame, names...) // expand has found them
	kept, _ := columns(frame, lists.Without(frame.Names(), names...)...)
	values, err := stack("value", stacked)
	if err != nil {
		return failed(err)
	}
	rows := slices.Repeat(upTo(frame.Nrow()), len(names))
	var variables []string
	for _, name := range names {
		variables = append(variables, slices.Repeat([]string{name}, frame.Nrow())...)
	}
	parts := lists.Map(kept, func(c column) series.Series { return c.pick(rows) })
	return assemble(append(parts, textSeries("variable", variables), values))
}

// stack sets columns end to end. Numbers of different types become floats.
func stack(name string, parts []column) (series.Series, error) {
	first := parts[0]
	kind, height := first.kind, first.len()
	for _, c := range parts {
		if (c.kind == series.String) != (first.kind == series.String) {
			return series.Series{}, fmt.Errorf("cannot stack text with numbers: %q is %s and %q is %s",
				first.name, first.kind, c.name, c.kind)
		}
		if c.kind != first.kind {
			kind = series.Float
		}
	}
	stacked := blank(name, kind, len(parts)*height)
	for i, c := range parts {
		for row := range height {
			c.copyTo(stacked.Elem(i*height+row), row)
		}
	}
	return stacked, nil
}
