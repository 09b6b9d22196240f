// Package table is the one table model that every result has, with its renderers. Each renderer
// treats all text as data, since names and messages come from users' files.
package table

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Table is rows of text under a title, with notes below.
type Table struct {
	Title   string
	Lead    string // a paragraph between the title and the rows
	Columns []Column
	Rows    [][]Cell // a row of one cell in a wider table is a heading
	Notes   []string

	// Hints are notes on what to type next, which a paper's table leaves out.
	Hints []string
	// Emphasis says what bold means. A terminal shows such cells with a bullet, as it may have no bold.
	Emphasis string
	// Grid says that the first column names the rows and each of the others stands alone. To fit a
	// page, its headings may then take several lines, and its columns be set in blocks.
	Grid bool
	// Entries says that a row whose first cell is empty continues the row above. A notebook then rules
	// off each entry, in place of striping the rows.
	Entries bool

	// Caption, if set, stands in LaTeX for the title, and the notes continue it.
	Caption string
	// Label follows "tab:" in LaTeX's \label. By default it is made from the title.
	Label string
	// InPrint gives LaTeX another spelling for some headings and names of rows, such as Multi-hop.
	InPrint map[string]string
}

// A Column is a heading and an alignment. A table whose columns have no names has no header row.
type Column struct {
	Name  string
	Right bool
	Under string // a line under the name, such as its number of questions

	lines []string // the name, if it has been broken to fit
}

// A Cell is text and its emphasis.
type Cell struct {
	Text string
	Mark string // a superscript
	Bold bool
	Tone Tone

	Detail string // what qualifies the text, such as its interval; set smaller, beside or below
}

// A Tone colours a cell where the medium has colour. The text must say the same without it.
type Tone string

// The tones.
const (
	Good  Tone = "good"
	Bad   Tone = "bad"
	Alert Tone = "alert"
)

// New returns a table with the named columns. A name that starts with > is aligned right.
func New(title string, columns ...string) Table {
	t := Table{Title: title}
	for _, name := range columns {
		name, right := strings.CutPrefix(name, ">")
		t.Columns = append(t.Columns, Column{Name: name, Right: right})
	}
	return t
}

// Add appends a row and returns its cells.
func (t *Table) Add(texts ...string) []Cell {
	row := make([]Cell, len(texts))
	for i, text := range texts {
		row[i].Text = text
	}
	t.Rows = append(t.Rows, row)
	return row
}

// Note appends a note, unless the table has it already.
func (t *Table) Note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(t.Notes, note) {
		t.Notes = append(t.Notes, note)
	}
}

// DropEmptyColumns removes the columns in which no row has any text.
func (t *Table) DropEmptyColumns() {
	width := len(t.Columns)
	for i := width - 1; i > 0; i-- {
		if slices.ContainsFunc(t.Rows, func(row []Cell) bool { return len(row) > i && row[i].Text != "" }) {
			continue
		}
		t.Columns = slices.Delete(t.Columns, i, i+1)
		for r, row := range t.Rows {
			if len(row) > i {
				t.Rows[r] = slices.Delete(row, i, i+1)
			}
		}
	}
}

func (t Table) isHeading(row []Cell) bool { return len(row) == 1 && len(t.Columns) > 1 }

// squared returns the table with a column for every cell, and a cell for every column but in headings.
func (t Table) squared() Table {
	t.Columns, t.Rows = slices.Clone(t.Columns), slices.Clone(t.Rows)
	for _, row := range t.Rows {
		for len(t.Columns) < max(len(row), 1) {
			t.Columns = append(t.Columns, Column{})
		}
	}
	for r, row := range t.Rows {
		if missing := len(t.Columns) - len(row); missing > 0 && !t.isHeading(row) {
			t.Rows[r] = slices.Concat(row, make([]Cell, missing))
		}
	}
	return t
}

// notes returns the notes, after what the named emphasis means.
func (t Table) notes(emphasis string) []string {
	if t.Emphasis == "" {
		return t.Notes
	}
	return slices.Concat([]string{emphasis + " " + t.Emphasis}, t.Notes)
}

// markRooms returns, in ems, the room to keep after each column's numbers for superscripts, so that digits line up.
func (t Table) markRooms() []float64 {
	rooms := make([]float64, len(t.Columns))
	for _, row := range t.Rows {
		for i, cell := range row {
			if t.Columns[i].Right {
				rooms[i] = max(rooms[i], 0.4*float64(utf8.RuneCountInString(cell.Mark)))
			}
		}
	}
	return rooms
}

func (t Table) hasHeader() bool {
	return len(t.Rows) > 0 && slices.ContainsFunc(t.Columns, func(c Column) bool { return c.Name != "" })
}

// header returns the headings as one row.
func (t Table) header() []Cell {
	cells := make([]Cell, len(t.Columns))
	for i, c := range t.Columns {
		cells[i] = Cell{Text: c.Name, Detail: c.Under}
	}
	return cells
}

// String returns the table as plain text.
func (t Table) String() string { return t.Text(false) }

// Bundle returns the table in the forms that a notebook shows.
func (t Table) Bundle() map[string]any {
	return map[string]any{"text/plain": strings.TrimSuffix(t.Text(false), "\n"), "text/html": t.HTML()}
}

// SimpleRender shows the table in a notebook.
func (t Table) SimpleRender() map[string]any { return t.Bundle() }

// Printable spells out control characters, which could move a cursor or reorder a line.
func Printable(text string) string {
	unsafe := func(c rune) bool {
		if c <= '~' {
			return c < ' '
		}
		return c == utf8.RuneError || unicode.In(c, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
	}
	if !strings.ContainsFunc(text, unsafe) {
		return text
	}
	var out strings.Builder
	for _, c := range text {
		if unsafe(c) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(c), "'"))
		} else {
			out.WriteRune(c)
		}
	}
	return out.String()
}
