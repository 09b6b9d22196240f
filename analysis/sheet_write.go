package analysis

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-gota/gota/dataframe"

	"github.com/assay/assay/frames"
	"github.com/assay/assay/internal/atomicfile"
	"github.com/assay/assay/internal/home"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/table"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders"
	"github.com/assay/assay/loaders/runs"
)

// longestCell keeps a text within the 32,767 UTF-16 units of a cell in Excel, at two a character.
const longestCell = 16_000

// WriteCSV writes the sheet for a spreadsheet, with any text that would run as a formula disarmed.
func (s Sheet) WriteCSV(w io.Writer) error {
	s.Rows = lists.Map(s.Rows, func(r SheetRow) SheetRow {
		for _, text := range []*string{&r.Question, &r.Reference, &r.Response} {
			*text = abridge(*text, longestCell)
		}
		return r
	})

	return frames.WriteCSV(w, s.Frame())
}

// Save writes the sheet as CSV. It replaces no file but a sheet on which nothing has been written.
func (s Sheet) Save(path string) error {
	if s.Err != nil {
		return s.Err
	}
	if err := checkReplaceable(home.Expand(path)); err != nil {
		return err
	}
	var text bytes.Buffer
	if err := s.WriteCSV(&text); err != nil {
		return err
	}
	if utf8.RuneCount(text.Bytes()) == text.Len() {
		return atomicfile.Write(path, text.Bytes())
	}
	// Excel reads a file without this mark in the system's legacy encoding.
	return atomicfile.Write(path, append([]byte("\ufeff"), text.Bytes()...))
}

func checkReplaceable(path string) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is no file; name one to write the sheet to, such as labels.csv", path)
	case info.Size() == 0:
		return nil
	}
	// A column with no value is left out, so a blank sheet has no label.
	columns, _, err := loaders.ReadColumns(nil, path) //nolint:staticcheck // nil is the ambient context
	if err != nil || !slices.ContainsFunc(columns, holdsAnswerIDs) {
		return fmt.Errorf("%s exists and is not a blank sheet, so it is left as it is; name another file", path)
	}
	drawn := []string{idColumn, runs.Question, runs.Reference, runs.Response}
	for _, c := range columns {
		if !slices.Contains(drawn, strings.ToLower(c.Name)) {
			return fmt.Errorf("%s holds labels or notes under %q, so it is left as it is; name another file, "+
				"and %s to carry its labels over", path, c.Name,
				option.Either("add --labels "+words.Shell(path), "give this one to Study.Sheet"))
		}
	}
	return nil
}

func holdsAnswerIDs(c runs.Column) bool {
	return strings.EqualFold(c.Name, idColumn) && !slices.ContainsFunc(c.Texts, func(id string) bool {
		_, coded := questionOf(id)
		return !coded
	})
}

// Table shows the first rows.
func (s Sheet) Table() Table { return s.present(s.tabulate) }

func (s Sheet) tabulate() Table {
	const shownRows, longestText = 5, 160
	t := table.New("A sheet of "+s.Size(), idColumn, runs.Question, runs.Reference, runs.Response, labelColumn)
	short := func(text string) string { return abridge(oneLine(text), longestText) }
	for _, r := range s.Rows[:min(len(s.Rows), shownRows)] {
		t.Add(r.ID, short(r.Question), short(r.Reference), short(r.Response), r.Label)
	}
	t.Note("Write right or wrong under label, from the top down, for as many rows as you can.")
	return t
}

// Size says how many answers and questions the sheet has.
func (s Sheet) Size() string {
	return words.Count(len(s.Rows), "answer") + " to " + words.Count(s.Questions, "question")
}

// Frame returns the rows.
func (s Sheet) Frame() dataframe.DataFrame { return frameOf(s.Rows, s.Err) }

// String returns the table as text.
func (s Sheet) String() string { return s.Table().String() }

// SimpleRender shows the table in a notebook.
func (s Sheet) SimpleRender() map[string]any { return s.Table().Bundle() }
