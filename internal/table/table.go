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
	Columns []Column
	Rows    [][]Cell // a row of one cell in a wider table is a heading
	Notes   []string
}

// A Column is a heading and an alignment. A table whose columns have no names has no header row.
type Column struct {
	Name  string
	Right bool
}

// A Cell is text and its emphasis.
type Cell struct {
	Text string
	Mark string // a superscript
	Bold bool
	Tone Tone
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
		t.Columns = append(t.Columns, Column{name, right})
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

// markRooms returns, in ems, the room to keep after each column's cells for superscripts, so that digits line up.
func (t Table) markRooms() []float64 {
	rooms := make([]float64, len(t.Columns))
	for _, row := range t.Rows {
		for i, cell := range row {
			rooms[i] = max(rooms[i], 0.4*float64(len(cell.Mark)))
		}
	}
	return rooms
}

func (t Table) hasHeader() bool {
	return len(t.Rows) > 0 && slices.ContainsFunc(t.Columns, func(c Column) bool { return c.Name != "" })
}

func (t Table) header() []Cell {
	cells := make([]Cell, len(t.Columns))
	for i, c := range t.Columns {
		cells[i].Text = c.Name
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
		return c < ' ' || c > '~' && (unicode.IsControl(c) || c == utf8.RuneError || unicode.In(c, unicode.Bidi_Control, unicode.Zl, unicode.Zp))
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
