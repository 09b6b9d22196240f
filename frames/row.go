package frames

import (
	"fmt"
	"math"
	"slices"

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
	found []*rowColumn // so few that a map would be slower
	err   error
}

// A rowColumn notes what was last done with a column, as the row's index plus one.
type rowColumn struct {
	column
	readMissing, askedIfMissing int
}

// column returns nil if the frame has no such column.
func (s *rowSource) column(name string) *rowColumn {
	for _, c := range s.found {
		if c.name == name {
			return c
		}
	}
	c, err := columnOf(s.frame, name)
	if err != nil {
		s.err = err
		return nil
	}
	s.found = append(s.found, &rowColumn{column: c})
	return s.found[len(s.found)-1]
}

// readUnawares reports whether the row gave a missing value that nobody asked about.
func (r Row) readUnawares() bool {
	return slices.ContainsFunc(r.source.found, func(c *rowColumn) bool {
		return c.readMissing == r.index+1 && c.askedIfMissing != r.index+1
	})
}

// read returns nil for a missing value.
func (r Row) read(name string) series.Element {
	c := r.source.column(name)
	if c == nil {
		return nil
	}
	if cell := c.at(r.index); !cell.IsNA() {
		return cell
	}
	c.readMissing = r.index + 1
	return nil
}

// Text returns the row's value in the named column as text, or "" if it is missing.
func (r Row) Text(name string) string {
	switch cell := r.read(name); {
	case cell == nil:
		return ""
	case cell.Type() == series.String:
		return cell.String()
	default:
		return text(cell.Val())
	}
}

// Number returns the row's value in the named column, or NaN if it is missing. True is 1.
func (r Row) Number(name string) float64 {
	cell := r.read(name)
	if cell == nil {
		return math.NaN()
	}
	if cell.Type() == series.String {
		r.source.err = fmt.Errorf("column %q holds text: read it with Text, not Number", name)
		return math.NaN()
	}
	return cell.Float()
}

// Missing reports whether the row has no value in the named column.
func (r Row) Missing(name string) bool {
	c := r.source.column(name)
	if c == nil {
		return true
	}
	c.askedIfMissing = r.index + 1
	return c.isMissing(r.index)
}
