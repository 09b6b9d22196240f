package frames

import (
	"fmt"
	"math"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"
)

// A Row is one row of the frame given to [Where] or [Derive]. Asking it for a column that the
// frame lacks makes that call fail.
type Row struct {
	source *rowSource
	index  int
}

// A rowSource finds each column once, when a row first asks for it.
type rowSource struct {
	frame dataframe.DataFrame
	found []column // so few that a map would be slower
	err   error

	readMissing bool // the row gave NaN for a missing number
	checked     bool // the row was asked whether a value is missing
}

// column returns nil if the frame has no such column.
func (s *rowSource) column(name string) *column {
	for i := range s.found {
		if s.found[i].name == name {
			return &s.found[i]
		}
	}
	c, err := columnOf(s.frame, name)
	if err != nil {
		s.err = err
		return nil
	}
	s.found = append(s.found, c)
	return &s.found[len(s.found)-1]
}

// Text returns the row's value in the named column as text, or "" if it is missing.
func (r Row) Text(name string) string {
	c := r.source.column(name)
	if c == nil || c.isMissing(r.index) {
		return ""
	}
	if c.kind == series.String {
		return c.at(r.index).String()
	}
	return text(c.value(r.index))
}

// Number returns the row's value in the named column, or NaN if it is missing. True is 1.
func (r Row) Number(name string) float64 {
	c := r.source.column(name)
	if c == nil {
		return math.NaN()
	}
	if c.kind == series.String && !c.isMissing(r.index) {
		r.source.err = fmt.Errorf("column %q holds text: read it with Text, not Number", name)
		return math.NaN()
	}
	x := c.at(r.index).Float()
	if math.IsNaN(x) {
		r.source.readMissing = true
	}
	return x
}

// Missing reports whether the row has no value in the named column.
func (r Row) Missing(name string) bool {
	r.source.checked = true
	c := r.source.column(name)
	return c == nil || c.isMissing(r.index)
}
