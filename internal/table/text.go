package table

import (
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"
)

const (
	pageWidth = 100
	gutter    = "  "
	narrowest = 12 // a text column is not wrapped tighter than this
)

// Widths must not depend on the locale.
var measure = (&runewidth.Condition{StrictEmojiNeutral: true}).StringWidth

// Text returns the table for a terminal, within 100 columns where its numbers allow.
func (t Table) Text(colour bool) string {
	paint := func(text, code string) string {
		if !colour || code == "" || text == "" {
			return text
		}
		return "\x1b[" + code + "m" + text + "\x1b[0m"
	}
	var out strings.Builder
	writeWrapped := func(text, indent, code string) {
		for _, line := range wrap(Printable(text), pageWidth-len(indent)) {
			out.WriteString(indent + paint(line, code) + "\n")
		}
	}
	if t.Title != "" {
		writeWrapped(t.Title, "", "1")
	}
	rows := t.Rows
	if t.hasHeader() {
		rows = slices.Insert(slices.Clone(rows), 0, t.header())
	}
	widths := t.fitText(rows)
	for r, row := range rows {
		if t.isHeading(row) {
			writeWrapped(row[0].Text, gutter, "4")
			continue
		}
		for _, line := range t.layOut(row, widths) {
			text := ""
			for i, piece := range line {
				code := map[Tone]string{Good: "32", Bad: "31", Alert: "33"}[row[i].Tone]
				if r == 0 && t.hasHeader() {
					code = "2"
				}
				padding := strings.Repeat(" ", max(0, widths[i]-measure(piece)))
				if t.Columns[i].Right {
					text += gutter + padding + paint(piece, code)
				} else {
					text += gutter + paint(piece, code) + padding
				}
			}
			out.WriteString(strings.TrimRight(text, " ") + "\n")
		}
	}
	for _, note := range t.Notes {
		writeWrapped(note, gutter, "2")
	}
	return out.String()
}

func (c Cell) plain() string { return Printable(strings.TrimSuffix(c.Text+" "+c.Mark, " ")) }

// fitText is like fit, but takes back the room of first cells that get a line of their own anyway.
func (t Table) fitText(rows [][]Cell) []int {
	widths := t.fit(rows, pageWidth)
	inline := slices.Clone(rows)
	for r, row := range rows {
		if len(row) > 1 && overflows(row[0], widths[0]) {
			inline[r] = append([]Cell{{}}, row[1:]...)
		}
	}
	return t.fit(inline, pageWidth)
}

// overflows reports whether a first cell is too long for its column.
func overflows(cell Cell, width int) bool { return measure(cell.plain()) > width }

// fit returns each column's width, narrowing the widest text column until the page holds them all.
func (t Table) fit(rows [][]Cell, page int) []int {
	widths := make([]int, len(t.Columns))
	for _, row := range rows {
		for i, cell := range row {
			if !t.isHeading(row) {
				widths[i] = max(widths[i], min(measure(cell.plain()), page))
			}
		}
	}
	total := len(gutter) * len(widths)
	for _, width := range widths {
		total += width
	}
	for ; total > page; total-- {
		widest, most := -1, narrowest
		for i, width := range widths {
			// The first column can run on over a line of its own, so it gives way soonest.
			if i == 0 && width > narrowest {
				width += narrowest
			}
			if !t.Columns[i].Right && width > most {
				widest, most = i, width
			}
		}
		if widest < 0 {
			break
		}
		widths[widest]--
	}
	return widths
}

// layOut wraps a row's cells, and returns the pieces of each line. A first cell too
// long for its column gets lines of its own above the rest, so that names are never cut.
func (t Table) layOut(row []Cell, widths []int) (lines [][]string) {
	pieces := make([][]string, len(row))
	height := 1
	for i, cell := range row {
		text := cell.plain()
		if i == 0 && len(row) > 1 && overflows(cell, widths[0]) {
			for _, line := range wrap(text, pageWidth-len(gutter)) {
				lines = append(lines, []string{line})
			}
			continue
		}
		pieces[i] = wrap(text, widths[i])
		height = max(height, len(pieces[i]))
	}
	for n := range height {
		line := make([]string, len(row))
		for i := range row {
			if n < len(pieces[i]) {
				line[i] = pieces[i][n]
			}
		}
		lines = append(lines, line)
	}
	return lines
}

// wrap breaks text at spaces, and inside a word only if that is wider than a line.
func wrap(text string, width int) (lines []string) {
	if measure(text) <= width {
		return []string{text}
	}
	line := ""
	for word := range strings.FieldsSeq(text) {
		if line != "" && measure(line)+1+measure(word) > width {
			lines, line = append(lines, line), ""
		}
		if line != "" {
			line += " "
		}
		used := measure(line)
		for _, c := range word {
			if used += measure(string(c)); used > width && line != "" {
				lines, line, used = append(lines, line), "", measure(string(c))
			}
			line += string(c)
		}
	}
	return append(lines, line)
}
