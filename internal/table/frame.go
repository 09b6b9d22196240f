package table

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"github.com/assay/assay/internal/words"
)

const (
	frameRows    = 60 // a longer frame shows its ends
	frameEnds    = 5
	frameColumns = 30
	shortText    = 60  // characters of a cell, where many columns share the page
	longText     = 400 // and where few do
	fewColumns   = 6

	// Past these, a whole frame would freeze the page.
	wholeRows       = 500
	wholeCharacters = 1_000_000
)

// FromFrame shows a dataframe, cut if it is long or wide, with its shape stated. Unlike gota's own
// printing, it keeps the digits of small numbers.
func FromFrame(frame dataframe.DataFrame) Table {
	if frame.Err != nil {
		return Table{Notes: []string{"error: " + frame.Err.Error()}}
	}
	rows, columns := frame.Dims()
	t, room, cut := headed(frame, min(columns, frameColumns)), shortText, false
	if columns <= fewColumns {
		room = longText
	}
	for row := 0; row < rows; row++ {
		skipping := rows > frameRows && row == frameEnds
		texts := make([]string, len(t.Columns))
		for i := range texts {
			if texts[i] = "…"; !skipping {
				texts[i] = cellText(frame.Elem(row, i))
			}
			if utf8.RuneCountInString(texts[i]) > room {
				texts[i], cut = string([]rune(texts[i])[:room-1])+"…", true
			}
		}
		if t.Add(texts...); skipping {
			row = rows - frameEnds - 1
		}
	}
	t.Notes = []string{shapeOf(frame)}
	if columns > frameColumns {
		t.Notes[0] += ", of which the first " + strconv.Itoa(frameColumns) + " are shown"
	}
	if cut || columns > frameColumns {
		t.Hints = []string{"frames.Full shows every column, and text in full."}
	}
	return t
}

// FromWholeFrame shows a dataframe's first rows with nothing cut. If any has a long text, each is
// set out as a list of its fields, which leaves that text the width of the page.
func FromWholeFrame(frame dataframe.DataFrame) Table {
	if frame.Err != nil {
		return FromFrame(frame)
	}
	t, characters, hasLong := headed(frame, frame.Ncol()), 0, false
	for row := 0; row < min(frame.Nrow(), wholeRows) && characters < wholeCharacters; row++ {
		texts := make([]string, frame.Ncol())
		for i := range texts {
			texts[i] = cellText(frame.Elem(row, i))
			length := utf8.RuneCountInString(texts[i])
			characters += length
			hasLong = hasLong || length > shortText || strings.Contains(texts[i], "\n")
		}
		t.Add(texts...)
	}
	note := shapeOf(frame)
	if shown := len(t.Rows); shown < frame.Nrow() {
		note += fmt.Sprintf("; shown up to row %d. frames.Tail(f, -%[1]d) gives the rest.", shown)
	}
	if hasLong {
		t = t.asRecords()
	}
	t.Notes = []string{note}
	return t
}

// asRecords gives each row a heading, and each line of each of its cells a row.
func (t Table) asRecords() Table {
	records := Table{Columns: make([]Column, 2)}
	for r, row := range t.Rows {
		records.Add("Row " + words.Int(r+1))
		for i, cell := range row {
			name := t.Columns[i].Name
			for line := range strings.SplitSeq(cell.Text, "\n") {
				records.Add(name, strings.ReplaceAll(strings.TrimSuffix(line, "\r"), "\t", "    "))
				name = ""
			}
		}
	}
	return records
}

// headed returns an empty table of a frame's first columns.
func headed(frame dataframe.DataFrame, columns int) (t Table) {
	types := frame.Types()
	for i, name := range frame.Names()[:columns] {
		t.Columns = append(t.Columns, Column{Name: name, Right: types[i] == series.Float || types[i] == series.Int})
	}
	return t
}

func shapeOf(frame dataframe.DataFrame) string {
	return words.Count(frame.Nrow(), "row") + " × " + words.Count(frame.Ncol(), "column")
}

// cellText writes a float to five digits, or to its units if it has more before the point.
func cellText(e series.Element) string {
	if e.Type() != series.Float || e.IsNA() {
		return e.String()
	}
	x := e.Float()
	if size := math.Abs(x); size < 1e15 && (x == math.Trunc(x) || size >= 1e4) {
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	return strconv.FormatFloat(x, 'g', 5, 64)
}
