package analysis

import (
	"reflect"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"github.com/assay/assay/internal/table"
)

// A Table is a result laid out for reading. Its Text, Markdown, LaTeX and HTML methods render it.
type Table = table.Table

// Result is what every result has.
type Result struct {
	// Err says why there is no result.
	Err error

	table Table
	rows  any // a slice of structs
}

// NewResult makes a result of a table and its rows, which are a slice of structs with json tags.
func NewResult(t Table, rows any) Result { return Result{table: t, rows: rows} }

func failed(err error) Result { return Result{Err: err} }

// Table returns the result laid out for reading.
func (r Result) Table() Table {
	if r.Err != nil {
		return Table{Notes: []string{"error: " + r.Err.Error()}}
	}
	return r.table
}

// String returns the result as text for a terminal.
func (r Result) String() string { return r.Table().String() }

// SimpleRender shows the result in a notebook.
func (r Result) SimpleRender() map[string]any { return r.Table().Bundle() }

// Frame returns the result's rows at full precision, with the column names of the JSON output.
func (r Result) Frame() dataframe.DataFrame {
	if r.Err != nil || r.rows == nil {
		return dataframe.DataFrame{Err: r.Err}
	}
	rows := reflect.ValueOf(r.rows)
	var columns []series.Series
	for _, field := range reflect.VisibleFields(rows.Type().Elem()) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		kind, scalar := map[reflect.Kind]series.Type{
			reflect.String: series.String, reflect.Int: series.Int, reflect.Float64: series.Float, reflect.Bool: series.Bool,
		}[field.Type.Kind()]
		if !scalar || name == "" || name == "-" {
			continue
		}
		values := reflect.MakeSlice(reflect.SliceOf(field.Type), rows.Len(), rows.Len())
		for i := range rows.Len() {
			values.Index(i).Set(rows.Index(i).FieldByIndex(field.Index))
		}
		columns = append(columns, series.New(values.Interface(), kind, name))
	}
	return dataframe.New(columns...)
}
