package loaders

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/go-gota/gota/dataframe"

	"github.com/assay/assay/internal/home"
	"github.com/assay/assay/internal/jsonlines"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/work"
	"github.com/assay/assay/loaders/internal/extract"
	"github.com/assay/assay/loaders/internal/source"
	"github.com/assay/assay/loaders/runs"
)

// ReadColumns reads a table, JSON lines or a JSON array of records as plain columns, and gives no
// meaning to any. A column with no value at all is left out. places words each row's line or number.
func ReadColumns(ctx context.Context, path string) (columns []runs.Column, places []string, err error) {
	columns, places, err = readEveryColumn(ctx, path)
	return slices.DeleteFunc(columns, runs.Column.IsEmpty), places, err
}

func readEveryColumn(ctx context.Context, path string) (columns []runs.Column, places []string, err error) {
	ctx = work.Context(ctx)
	s, err := source.Open(ctx, home.Expand(path), source.Options{})
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	defer s.Close()
	if columns, places, err = extract.Columns(ctx, s); err != nil {
		return nil, nil, fmt.Errorf("%s: %w", path, s.Describe(err))
	}
	return columns, places, nil
}

// ReadFrame reads any table, JSON lines or JSON array of records as a dataframe, with every column in the
// file's order. Unlike gota's ReadCSV, it keeps an id such as 007 as text. An empty cell is a missing value.
func ReadFrame(path string) dataframe.DataFrame {
	var ambient context.Context // so that a notebook can interrupt it
	columns, _, err := readEveryColumn(ambient, path)
	if err != nil {
		return dataframe.DataFrame{Err: err}
	}
	for i, c := range columns {
		columns[i].Name = plainName(c.Name, columns)
		if c.IsEmpty() { // as in pandas, it is of numbers, so that its mean is missing too
			columns[i].Kind, columns[i].Numbers = runs.Float, slices.Repeat([]float64{math.NaN()}, c.Len())
		}
	}
	frame := dataframe.New(lists.Map(columns, runs.Column.Series)...)
	for i, c := range columns {
		for row := range c.Len() {
			if c.Kind == runs.Text && !c.Has(row) {
				frame.Elem(row, i).Set(nil)
			}
		}
	}
	return frame
}

// plainName takes off the quotes that a path gives a heading such as gpt-4.1, unless a nested field has that name.
func plainName(path string, all []runs.Column) string {
	name, err := strconv.Unquote(path)
	if err != nil || path[0] != '"' {
		return path
	}
	if slices.ContainsFunc(all, func(c runs.Column) bool { return c.Name == name }) {
		return path
	}
	return name
}

// FramePath is the path of a run that was made of a dataframe.
const FramePath = "frame"

// LoadFrame makes runs of a dataframe, as [Load] would of the same table in a file: a long one has
// a column that names the system, and a wide one a column of scores for each. A long one's
// runs come in the order of their names.
func LoadFrame(frame dataframe.DataFrame, options Options) ([]*runs.Run, error) {
	var text bytes.Buffer
	if err := jsonlines.Write(&text, frame); err != nil {
		return nil, err
	}
	if text.Len() == 0 {
		return nil, fmt.Errorf("%s: it has no rows", FramePath)
	}
	l, err := newLoader(options)
	if err != nil {
		return nil, err
	}
	l.frame = text.Bytes()
	loaded, err := l.loadAll([]string{FramePath})
	if err != nil {
		return nil, err
	}
	if isLong := len(loaded) > 1 && !loaded[0].Mapping.Run.IsZero(); !isLong {
		return loaded, nil
	}
	// Neither the pairing nor the order of the runs may depend on the order of the rows.
	if loaded[0].Positional {
		return nil, fmt.Errorf("%s: nothing says which rows are the same question; add a column named id", FramePath)
	}
	slices.SortStableFunc(loaded, func(a, b *runs.Run) int { return runs.CompareIDs(a.Lane, b.Lane) })
	return loaded, nil
}
