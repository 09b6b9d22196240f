package analysis

import (
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/assay/assay/internal/example"
	"github.com/assay/assay/internal/home"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/table"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders"
	"github.com/assay/assay/loaders/runs"
)

// The columns of a file of labels. One that a user makes may name the run of each answer.
const (
	idColumn    = "id"
	runColumn   = "run"
	labelColumn = "label"
)

// An entry of a file of labels.
type labelRow struct {
	place    string // its line or number
	question string
	answer   string // its id on a drawn sheet, or else empty
	run      string
	label    float64 // 1, 0, or NaN if it is blank
}

// A labelFile is a sheet as it comes back, or any table of ids and labels.
type labelFile struct {
	path   string
	column string // that holds the labels
	rows   []labelRow
}

// givenLabels are labels, matched with the runs' answers.
type givenLabels struct {
	labels [][]float64 // for each column, its answers' labels or NaN
	strays int         // the labels of other runs' answers
	drawn  bool        // they are on a sheet that was drawn
}

// labelsFrom reads a file or else a field.
func (s Study) labelsFrom(source string, judged []*column) (given givenLabels, err error) {
	if _, err := os.Stat(home.Expand(source)); err != nil && !strings.HasPrefix(source, example.Prefix) {
		given.labels, err = s.labelsInField(source, judged)
		return given, err
	}
	file, err := s.readLabelFile(source)
	if err != nil {
		return given, err
	}
	if err := file.checkBlanks(); err != nil {
		return given, err
	}
	if given.labels, given.strays, err = file.assign(judged); err != nil {
		return given, err
	}
	given.drawn = file.rows[0].answer != ""
	return given, file.checkIndependent(judged, given.labels)
}

// parseLabel reads right or wrong, in any of the words that a verdict may have, or a blank as NaN.
func parseLabel(text string) (float64, error) {
	label, known := loaders.ReadVerdict(strings.TrimSpace(text))
	isLabel := label == 0 || label == 1 || math.IsNaN(label)
	if !known || !isLabel {
		return 0, fmt.Errorf("%.40q is no verdict; write right or wrong, yes or no, 1 or 0, or leave it blank", text)
	}
	return label, nil
}

func unlabelledAnswers(c *column) []float64 { return slices.Repeat([]float64{math.NaN()}, c.run.Len()) }

func (s Study) labelsInField(name string, judged []*column) ([][]float64, error) {
	labels, found := lists.Map(judged, unlabelledAnswers), false
	for r, c := range judged {
		field, err := c.run.Column(name)
		if errors.Is(err, runs.ErrNoColumn) {
			continue
		} else if err != nil {
			return nil, err
		}
		found = true
		for i, text := range field.Labels() {
			q := c.run.Row(i)
			if text != "" && q.NumTrials() > 1 {
				return nil, fmt.Errorf("%s: %s has several trials, and a field cannot say which was labelled; "+
					"draw a sheet with %s", c.run.Path, q.ID(), option.Sample)
			}
			if labels[r][i], err = parseLabel(text); err != nil {
				return nil, fmt.Errorf("%s: %s of %s: %w", c.run.Path, name, q.ID(), err)
			}
		}
	}
	if !found {
		return nil, fmt.Errorf("%s %s is neither a file nor a field with any value; the fields of %s are %s",
			option.Either("--labels", "the source of labels"),
			name, judged[0].run.Path, words.All(judged[0].run.Keys))
	}
	return labels, nil
}

func (s Study) readLabelFile(path string) (labelFile, error) {
	file, err := s.readLabelRows(path)
	if err == nil && len(file.labelledQuestions()) == 0 {
		err = fmt.Errorf("%s: it has no labels yet; write right or wrong in a column named %s", path, labelColumn)
	}
	return file, err
}

func (s Study) readLabelRows(path string) (labelFile, error) {
	columns, places, err := loaders.ReadColumns(s.Options.Context, path)
	if err != nil {
		return labelFile{}, err
	}
	cells := func(names ...string) []string {
		for _, name := range names {
			isNamed := func(c runs.Column) bool { return strings.EqualFold(strings.TrimSpace(c.Name), name) }
			if i := slices.IndexFunc(columns, isNamed); i >= 0 {
				return lists.Map(columns[i].Texts, strings.TrimSpace)
			}
		}
		return make([]string, len(places))
	}
	ids, runNames := cells(idColumn, "question_id"), cells(runColumn, "system")
	name := strings.TrimSpace(labelColumnAmong(columns))
	labels := cells(name)
	if strings.Join(ids, "") == "" {
		return labelFile{}, fmt.Errorf("%s: it has no column named %s, which says what each label is of",
			path, idColumn)
	}
	file := labelFile{path: path, column: name}
	for i, place := range places {
		row := labelRow{place: place, run: runNames[i]}
		if row.label, err = parseLabel(labels[i]); err != nil {
			return file, file.fault(row, "%w", err)
		}
		if ids[i] == "" && math.IsNaN(row.label) {
			continue
		}
		if err := s.identify(&row, ids[i]); err != nil {
			return file, file.fault(row, "%w", err)
		}
		file.rows = append(file.rows, row)
	}
	return file, file.checkCopies()
}

func (f labelFile) fault(row labelRow, format string, args ...any) error {
	return fmt.Errorf("%s: %s: %w", f.path, row.place, fmt.Errorf(format, args...))
}

// identify finds the question, and any answer to it, that a cell names.
func (s Study) identify(row *labelRow, id string) error {
	if id == "" {
		return errors.New("the label has no id")
	}
	// An id that could pass for a formula was written after an apostrophe, and controls were spelled out.
	bare := strings.TrimPrefix(id, "'")
	for _, spelling := range []string{id, bare, table.Restored(id), table.Restored(bare)} {
		if s.anyRunHas(spelling) {
			row.question = spelling
			return nil
		}
		if question, coded := questionOf(spelling); coded && s.anyRunHas(question) {
			row.question, row.answer = question, spelling
			return nil
		}
	}
	for _, run := range s.Runs {
		if padded := withLeadingZeros(id, run.Whole()); padded != "" {
			row.question = padded
			return nil
		}
	}
	return fmt.Errorf("no run has the id %.60q; their ids look like %q. Pass the files that the labels are of",
		id, s.Runs[0].Row(0).ID())
}

// withLeadingZeros returns the run's id of which a spreadsheet made this number, or "" unless there is just one.
func withLeadingZeros(id string, run *runs.Run) string {
	const mostDigits = 15 // that a spreadsheet keeps
	if strings.Trim(id, "0123456789") != "" {
		return ""
	}
	padded := lists.Map(upTo(max(0, mostDigits-len(id))), func(i int) string { return strings.Repeat("0", i+1) + id })
	if found := lists.Filter(padded, func(id string) bool { return run.Index(id) >= 0 }); len(found) == 1 {
		return found[0]
	}
	return ""
}

// checkCopies refuses an answer that is labelled both right and wrong.
func (f labelFile) checkCopies() error {
	first := map[[3]string]labelRow{}
	for _, row := range f.labelled() {
		key := [3]string{row.question, row.answer, row.run}
		if earlier, seen := first[key]; seen && earlier.label != row.label {
			return f.fault(row, "%s has the opposite label at %s; keep one", row.question, earlier.place)
		}
		first[key] = row
	}
	return nil
}

func (f labelFile) labelled() []labelRow {
	return lists.Filter(f.rows, func(row labelRow) bool { return !math.IsNaN(row.label) })
}

func (f labelFile) labelledQuestions() []string {
	return lists.Map(f.labelled(), func(row labelRow) string { return row.question })
}

// readEarlierSheets returns the labels of drawn sheets, by the id of the answer.
func (s Study) readEarlierSheets(paths []string) (earlier labelFile, err error) {
	for _, path := range paths {
		file, err := s.readLabelRows(path)
		if err != nil {
			return earlier, err
		}
		if i := slices.IndexFunc(file.rows, func(row labelRow) bool { return row.answer == "" }); i >= 0 {
			return earlier, file.fault(file.rows[i],
				"only the labels of a sheet that %s drew can be carried over", option.Sample)
		}
		earlier = labelFile{path: path, rows: append(earlier.rows, file.labelled()...)}
	}
	return earlier, earlier.checkCopies()
}

// byAnswer returns each labelled answer's label in a word.
func (f labelFile) byAnswer() map[string]string {
	labels := map[string]string{}
	for _, row := range f.labelled() {
		if labels[row.answer] = Wrong; row.label == 1 {
			labels[row.answer] = Right
		}
	}
	return labels
}
