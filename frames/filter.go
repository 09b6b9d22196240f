package frames

import (
	"cmp"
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
// Text is never compared with a number. For several conditions, use [Query].
func Filter(frame dataframe.DataFrame, name, operator string, value any) dataframe.DataFrame {
	c, err := columnOf(frame, name)
	if err != nil {
		return failed(err)
	}
	holds, err := condition(c, operator, value)
	if err != nil {
		return failed(err)
	}
	return frame.Subset(rowsWhere(frame, func(row int) bool { return holds(c.at(row)) }))
}

func condition(c column, operator string, value any) (func(series.Element) bool, error) {
	accepts := operators[operator]
	if accepts == nil {
		return nil, fmt.Errorf("unknown operator %q: use ==, !=, <, <=, > or >=", operator)
	}
	if isEquality := operator == "==" || operator == "!="; isEquality && value == nil {
		return func(cell series.Element) bool { return cell.IsNA() == (operator == "==") }, nil
	}
	order, err := orderAgainst(c, value)
	return func(cell series.Element) bool { return !cell.IsNA() && accepts(order(cell)) }, err
}

// orderAgainst returns a function that compares a cell of c with value.
func orderAgainst(c column, value any) (func(series.Element) int, error) {
	wanted := widened(value)
	if text, isText := wanted.(string); isText && c.kind == series.String {
		return func(cell series.Element) int { return cmp.Compare(cell.String(), text) }, nil
	}
	if n, isInt := wanted.(int); isInt && c.kind == series.Int { // a float64 would round long ids
		return func(cell series.Element) int {
			own, _ := cell.Int() // it is an integer, and not missing
			return cmp.Compare(own, n)
		}, nil
	}
	x, isNumber := number(wanted)
	if math.IsNaN(x) {
		return nil, fmt.Errorf("nothing compares with NaN: find the missing values of %q with == nil", c.name)
	}
	if !isNumber || c.kind == series.String {
		return nil, fmt.Errorf("cannot compare the %s column %q with %#v: give a value of its type",
			c.kind, c.name, value)
	}
	return func(cell series.Element) int { return cmp.Compare(cell.Float(), x) }, nil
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

// Query keeps the rows where a formula holds, such as "accuracy == 0 && category != 'recall'". See
// [Derive] for what a formula may have. A missing value passes no comparison.
func Query(frame dataframe.DataFrame, formula string) dataframe.DataFrame {
	if frame.Err != nil {
		return frame
	}
	holds, err := evaluate(frame, formula)
	if err != nil {
		return failed(err)
	}
	if !holds.isBool {
		return failed(fmt.Errorf("%q gives numbers, not true or false: compare it with something", formula))
	}
	return subset(frame, rowsWhere(frame, func(row int) bool { return holds.values[row] == 1 }))
}

// Where keeps the rows for which keep returns true.
func Where(frame dataframe.DataFrame, keep func(Row) bool) dataframe.DataFrame {
	source := &rowSource{frame: frame, err: frame.Err}
	rows := rowsWhere(frame, func(row int) bool { return source.err == nil && keep(Row{source, row}) })
	if source.err != nil {
		return failed(source.err)
	}
	return frame.Subset(rows)
}
