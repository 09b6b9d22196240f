package frames

import (
	"fmt"
	"math"
	"reflect"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"
)

var operators = map[string]func(order int) bool{
	"==": func(order int) bool { return order == 0 },
	"!=": func(order int) bool { return order != 0 },
	"<":  func(order int) bool { return order < 0 },
	"<=": func(order int) bool { return order <= 0 },
	">":  func(order int) bool { return order > 0 },
	">=": func(order int) bool { return order >= 0 },
}

// Filter keeps the rows where "name operator value" holds. The operators are ==, !=, <, <=, >
// and >=. A missing value passes none of them; find those with == nil, or drop them with != nil.
// Text is never compared with a number. For "and", filter twice; for "or", use [Where].
func Filter(frame dataframe.DataFrame, name, operator string, value any) dataframe.DataFrame {
	found, err := columns(frame, name)
	if err != nil {
		return failed(err)
	}
	holds, err := condition(found[0], operator, value)
	if err != nil {
		return failed(err)
	}
	return frame.Subset(rowsWhere(frame, func(row int) bool { return holds(found[0].values[row]) }))
}

func condition(c column, operator string, value any) (func(cell any) bool, error) {
	accepts := operators[operator]
	if accepts == nil {
		return nil, fmt.Errorf("unknown operator %q: use ==, !=, <, <=, > or >=", operator)
	}
	if value == nil && (operator == "==" || operator == "!=") {
		return func(cell any) bool { return (cell == nil) == (operator == "==") }, nil
	}
	wanted := widened(value)
	_, isText := wanted.(string)
	x, isNumber := number(wanted)
	if math.IsNaN(x) {
		return nil, fmt.Errorf("nothing compares with NaN: find the missing values of %q with == nil", c.name)
	}
	if fits := isText && c.kind == series.String || isNumber && c.kind != series.String; !fits {
		return nil, fmt.Errorf("cannot compare the %s column %q with %#v: give a value of its type", c.kind, c.name, value)
	}
	return func(cell any) bool { return cell != nil && accepts(compare(cell, wanted)) }, nil
}

// widened turns sized numbers into the int and float64 that columns hold.
func widened(value any) any {
	switch v := reflect.ValueOf(value); {
	case v.CanInt():
		return int(v.Int())
	case v.CanFloat():
		return v.Float()
	}
	return value
}

func rowsWhere(frame dataframe.DataFrame, keep func(row int) bool) []int {
	rows := []int{}
	for row := range frame.Nrow() {
		if keep(row) {
			rows = append(rows, row)
		}
	}
	return rows
}

// Where keeps the rows for which keep returns true.
func Where(frame dataframe.DataFrame, keep func(Row) bool) dataframe.DataFrame {
	source := &rowSource{frame: frame, read: map[string]column{}, err: frame.Err}
	rows := rowsWhere(frame, func(row int) bool { return source.err == nil && keep(Row{source, row}) })
	if source.err != nil {
		return failed(source.err)
	}
	return frame.Subset(rows)
}

// A Row is one row of the frame given to [Where]. Asking it for a column that the frame lacks
// makes Where fail.
type Row struct {
	source *rowSource
	index  int
}

// A rowSource reads each column once, when a row first asks for it.
type rowSource struct {
	frame dataframe.DataFrame
	read  map[string]column
	err   error
}

func (r Row) value(name string) any {
	c, ok := r.source.read[name]
	if !ok {
		found, err := columns(r.source.frame, name)
		if err != nil {
			r.source.err = err
			return nil
		}
		c = found[0]
		r.source.read[name] = c
	}
	return c.values[r.index]
}

// Text returns the row's value in the named column as text, or "" if it is missing.
func (r Row) Text(name string) string { return text(r.value(name)) }

// Number returns the row's value in the named column, or NaN if it is missing. True is 1.
func (r Row) Number(name string) float64 {
	value := r.value(name)
	x, ok := number(value)
	if ok {
		return x
	}
	if value != nil {
		r.source.err = fmt.Errorf("column %q holds text: read it with Text, not Number", name)
	}
	return math.NaN()
}
