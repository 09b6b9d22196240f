package frames

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/runs"
)

// A column is a view of one column of a frame. gota's own Col would copy it.
type column struct {
	name  string
	kind  series.Type
	frame *dataframe.DataFrame
	index int
}

// columns finds the named columns.
func columns(frame dataframe.DataFrame, names ...string) ([]column, error) {
	if frame.Err != nil {
		return nil, frame.Err
	}
	known, kinds := frame.Names(), frame.Types()
	found := make([]column, len(names))
	for i, name := range names {
		index := slices.Index(known, name)
		if index < 0 {
			return nil, noColumn(name, known)
		}
		found[i] = column{name, kinds[index], &frame, index}
	}
	return found, nil
}

func columnOf(frame dataframe.DataFrame, name string) (column, error) {
	found, err := columns(frame, name)
	if err != nil {
		return column{}, err
	}
	return found[0], nil
}

// keyColumns is like columns, but needs at least one.
func keyColumns(frame dataframe.DataFrame, names []string) ([]column, error) {
	if frame.Err == nil && len(names) == 0 {
		return nil, errors.New("name at least one key column, out of " + words.All(frame.Names()))
	}
	return columns(frame, names...)
}

func noColumn(name string, known []string) error {
	if len(known) == 0 {
		return fmt.Errorf("no column %q: the frame is empty", name)
	}
	meant := meantColumns(name, known)
	if len(meant) == 0 {
		return fmt.Errorf("no column %q: the frame has %s", name, words.All(known))
	}
	const most = 4
	return fmt.Errorf("no column %q: did you mean %s?",
		name, strings.Join(lists.Map(meant[:min(len(meant), most)], strconv.Quote), " or "))
}

// meantColumns guesses what a name stood for. In a study's frame, a field's name alone stands for
// each column run:field.
func meantColumns(name string, known []string) []string {
	field := func(column string) string { return column[strings.LastIndex(column, ":")+1:] }
	nearest, found := words.Nearest(name, slices.Concat(lists.Map(known, field), known))
	if !found {
		return nil
	}
	if slices.Contains(known, nearest) {
		return []string{nearest}
	}
	return slices.DeleteFunc(slices.Clone(known), func(column string) bool { return field(column) != nearest })
}

func (c column) len() int                  { return c.frame.Nrow() }
func (c column) at(row int) series.Element { return c.frame.Elem(row, c.index) }
func (c column) isMissing(row int) bool    { return c.at(row).IsNA() }

// value returns a string, an int, a float64 or a bool, or nil for a missing value.
func (c column) value(row int) any { return c.at(row).Val() }

// label words a value for a heading or a figure, where a blank would say nothing.
func (c column) label(row int) string {
	if c.isMissing(row) {
		return "(missing)"
	}
	return cmp.Or(text(c.value(row)), "(empty)")
}

// needNumbers refuses a column of text, for which the caller has no use.
func (c column) needNumbers(use string) error {
	if c.kind == series.String {
		return fmt.Errorf("column %q holds text, which has no %s: pick a column of numbers", c.name, use)
	}
	return nil
}

// absent is the row number that stands for no row.
const absent = -1

// pick returns the given rows of c.
func (c column) pick(rows []int) series.Series {
	picked := blank(c.name, c.kind, len(rows))
	for i, row := range rows {
		c.copyTo(picked.Elem(i), row)
	}
	return picked
}

func (c column) copyTo(to series.Element, row int) {
	if row == absent || c.isMissing(row) {
		to.Set(nil)
	} else {
		to.Set(c.at(row))
	}
}

// blank returns a series whose every element is still to be set.
func blank(name string, kind series.Type, rows int) series.Series {
	return series.New(make([]bool, rows), kind, name)
}

// textSeries keeps the text "NaN", which gota alone would read as missing.
func textSeries(name string, texts []string) series.Series {
	return runs.Column{Name: name, Texts: texts}.Series()
}

func intSeries(name string, values []int) series.Series { return series.New(values, series.Int, name) }

func floatSeries(name string, values []float64) series.Series {
	return series.New(values, series.Float, name)
}

func assemble(parts []series.Series) dataframe.DataFrame {
	taken := map[string]bool{}
	for _, part := range parts {
		// gota would rename both without a word.
		if taken[part.Name] {
			return failed(twoNamed(part.Name))
		}
		taken[part.Name] = true
	}
	return dataframe.New(parts...)
}

func twoNamed(name string) error {
	return fmt.Errorf("the result would have two columns named %q: rename one first", name)
}

func failed(err error) dataframe.DataFrame { return dataframe.DataFrame{Err: err} }

// text writes a value in full, and a missing one as nothing.
func text(value any) string {
	if text, isText := value.(string); isText || value == nil {
		return text
	}
	if value == 0.0 {
		return "0" // also for -0, which equals it
	}
	return fmt.Sprint(value)
}

// number reads an int, a float64 or a bool, for which true is 1.
func number(value any) (x float64, ok bool) {
	switch value := value.(type) {
	case float64:
		return value, true
	case int:
		return float64(value), true
	case bool:
		return truth(value), true
	}
	return 0, false
}
