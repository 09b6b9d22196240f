// Package scoreboard reads a published table of scores, as people copy it: Markdown or HTML, alone or
// within a README, a LaTeX tabular, or cells between separators. It says which figure
// stands for which system and category, and leaves all arithmetic to its caller.
package scoreboard

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
	"regexp"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/words"
)

// The limits are far above any table that a person would read.
const (
	maxBytes   = 1 << 20
	maxColumns = 200
	maxRows    = 2000
)

// A Benchmark is what a table's headings are matched against.
type Benchmark struct {
	Name       string
	Categories []string
	Numbered   bool // a heading may give a category's number, from 1, in place of its name
	Required   bool // a table of an Overall alone will not do
}

// enough is how many of the categories a table must name to be about the benchmark.
func (b Benchmark) enough() int { return max(min(2, len(b.Categories)), 1) }

// A Sheet is the tables of one file that are about the benchmark.
type Sheet struct {
	Tables []Table
	Notes  []string // on the rows and columns that were passed over
	Faults []error  // of the tables that are about the benchmark and could not be read
}

// A Table is systems' scores on one metric. A published table of several metrics gives several.
type Table struct {
	Line   int
	Metric string // as its headings say, or ""
	Rows   []Row
}

// A Row is one system's scores.
type Row struct {
	System      string
	Group       string // the backbone, metric or the like, in a table that repeats its systems under several
	IsMeasure   bool   // System names a metric, as in a table of one system's F1, BLEU and accuracy
	IsYardstick bool   // it is no rival of the others, as people, an oracle or an average are not
	Line        int
	Scores      []Score
	Overall     Score // its Text is "" if there is none
}

// A Score is one cell.
type Score struct {
	Category string
	Text     string // as printed, with % if it is a percentage
	Spread   bool   // it has a ± term
	Right    *int   // the count, if the cell gives one
	N        int    // the number of questions, if the table gives it
}

// Read reads the file at path, or for "-" the standard input.
func Read(path string, b Benchmark) (_ Sheet, err error) {
	file := os.Stdin
	if path != "-" {
		if file, err = os.Open(path); err != nil {
			return Sheet{}, err
		}
		defer file.Close()
	}
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxBytes+1))
	if err != nil {
		return Sheet{}, err
	}
	sheet, err := Parse(text, b)
	if err != nil {
		return Sheet{}, fmt.Errorf("%s: %w", path, err)
	}
	return sheet, nil
}

// Parse reads the text of a file. It fails unless some table can be read.
func Parse(text []byte, b Benchmark) (Sheet, error) {
	if len(text) > maxBytes {
		return Sheet{}, fmt.Errorf("over the limit of %d MiB for a table; copy the table to a file of its own",
			maxBytes>>20)
	}
	text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	text = bytes.ToValidUTF8(text, []byte("\uFFFD"))
	grids, err := markdownGrids(text)
	if err != nil {
		return Sheet{}, err
	}
	if len(grids) == 0 {
		grids = latexGrids(string(text))
	}
	if len(grids) == 0 {
		grids = delimitedGrids(text, b)
	}
	var sheet Sheet
	for _, g := range grids {
		for _, panel := range g.panels(b) {
			sheet.add(panel, b, len(grids) == 1)
		}
	}
	switch {
	case len(sheet.Tables) > 0:
		return sheet, nil
	case len(sheet.Faults) > 0:
		return Sheet{}, sheet.Faults[0]
	case len(grids) == 0:
		return Sheet{}, faultAt(1, "there is no table here; give one in Markdown, CSV, tab-separated text or LaTeX")
	}
	first := grids[0].tidy()[0]
	wanted := cmp.Or(words.All(b.Categories), "an Overall")
	return Sheet{}, faultAt(first[0].line, "no table has headings for %s; the first has %s. Rename its headings, "+
		"or give each one's number of questions, as in %s", wanted, words.All(first.quoted()), option.SomeSizes)
}

func faultAt(line int, format string, args ...any) error {
	return fmt.Errorf("line %d: %s", line, fmt.Sprintf(format, args...))
}

// pattern compiles an expression when it is first used, which keeps start-up quick.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
