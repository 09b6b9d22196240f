package scoreboard

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"github.com/assay/assay/internal/lists"
)

// A grid is a table's cells, whatever it was written in. A cell that spans columns is repeated in each.
type grid []row

type row []cell

type cell struct {
	text string
	line int
}

// boldMarks survive in text that was copied from Markdown.
var boldMarks = strings.NewReplacer("**", "", "__", "", "`", "")

func newCell(text string, line int) cell {
	text = boldMarks.Replace(width.Fold.String(text))
	return cell{strings.Join(strings.Fields(text), " "), line}
}

// texts returns the row's texts, with a span's once and no blanks.
func (r row) texts() (texts []string) {
	for _, c := range r {
		if c.text != "" {
			texts = append(texts, c.text)
		}
	}
	return slices.Compact(texts)
}

func (r row) quoted() []string {
	texts := r.texts()
	for i, text := range texts {
		texts[i] = strconv.Quote(text)
	}
	return texts
}

// isTitle reports whether the row is one text, which stands over a table or a group of its rows.
func (r row) isTitle() bool { return len(r.texts()) == 1 }

func (r row) hasFigures() bool {
	return slices.ContainsFunc(r, func(c cell) bool { return isFigure(c.text) })
}

// at returns the text in a column, which a short row may lack.
func (r row) at(column int) string {
	if column < len(r) {
		return r[column].text
	}
	return ""
}

// filled gives each blank cell the text to its left, as a merged cell of a spreadsheet would have.
func (r row) filled() row {
	r = slices.Clone(r)
	for i := 1; i < len(r); i++ {
		if r[i].text == "" {
			r[i].text = r[i-1].text
		}
	}
	return r
}

// tidy drops empty rows.
func (g grid) tidy() grid {
	return slices.DeleteFunc(slices.Clone(g), func(r row) bool { return r.texts() == nil })
}

func (g grid) width() (widest int) {
	for _, r := range g {
		widest = max(widest, len(r))
	}
	return widest
}

func (g grid) transposed() grid {
	g = slices.DeleteFunc(slices.Clone(g), row.isTitle)
	turned := make(grid, g.width())
	for column := range turned {
		for _, r := range g {
			turned[column] = append(turned[column], cell{r.at(column), r[0].line})
		}
	}
	return turned.tidy()
}

// panels splits a grid wherever its headings start again, since they may then be in another order.
func (g grid) panels(b Benchmark) (panels []grid) {
	start, hasScores := 0, false
	for i, r := range g[:min(len(g), maxRows)] {
		if r.hasFigures() {
			hasScores = true
		} else if _, matched := g[i : i+1].header(b); hasScores && matched >= b.enough() {
			panels, start, hasScores = append(panels, g[start:i]), i, false
		}
	}
	return append(panels, g[start:])
}

// checkWidths refuses a row of figures with too few or too many cells, since nothing says which
// heading each of them belongs under.
func (g grid) checkWidths(header row) error {
	for _, r := range g {
		tooLong := len(r) > len(header) && r[len(header):].texts() != nil
		tooShort := len(r) < len(header) && header[len(r):].texts() != nil
		isScores := r.hasFigures() && !r.isTitle()
		if isScores && (tooLong || tooShort) {
			return faultAt(r[0].line, "the row has %d cells and the headings on line %d have %d; give it one for "+
				"each heading, with - where there is no figure", len(r), header[0].line, len(header))
		}
	}
	return nil
}

// delimitedGrids splits the text at the separator that gives it the most of the benchmark's
// headings or, failing that, the most figures. A bar serves Markdown that lacks its row of dashes,
// and a space stands for the runs of them that align a terminal's columns.
func delimitedGrids(text []byte, b Benchmark) (grids []grid) {
	var best []int
	for _, separator := range "\t;|, " {
		g := split(text, separator)
		if g.width() < 2 {
			continue
		}
		_, matched := g.header(b)
		figures := 0
		for _, r := range g {
			figures += count(r, func(c cell) bool { return isFigure(c.text) })
		}
		if merit := []int{matched, figures}; slices.Compare(merit, best) > 0 {
			grids, best = []grid{g}, merit
		}
	}
	return grids
}

var padding, margins = pattern(` {2,}`), pattern(`(?m)^ +| +$`)

func split(text []byte, separator rune) (g grid) {
	if separator == ' ' {
		text, separator = padding().ReplaceAll(margins().ReplaceAll(text, nil), []byte("\t")), '\t'
	}
	reader := csv.NewReader(bytes.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separator, -1, true
	reader.TrimLeadingSpace = separator != '\t'
	for {
		fields, err := reader.Read()
		if err != nil { // with lazy quotes, only at the end
			return g.tidy()
		}
		line, _ := reader.FieldPos(0)
		var r row
		for _, field := range fields {
			r = append(r, newCell(field, line))
		}
		g = append(g, r)
	}
}

func count[T any](items []T, holds func(T) bool) int { return len(lists.Filter(items, holds)) }
