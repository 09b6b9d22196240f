package source

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"github.com/assay/assay/loaders/internal/datum"
	"github.com/assay/assay/loaders/internal/naming"
)

// A layout is how a table is written.
type layout struct {
	separator rune
	header    int // the line of the column names; any title comes before it
	columns   int
	rows      int      // how many rows of the file's start agree with it
	names     []string // of the columns, if the table has no header
	grouped   []bool   // the columns in which 1.200 is 1200; may be nil
}

// A rowReader returns the next row, which is good until it is called again, and its line.
type rowReader func() (cells []string, line int, err error)

// reader returns the rows. A lenient one goes on past a stray quote.
func (l layout) reader(in io.Reader, lenient bool) rowReader {
	if l.separator == '\t' {
		return newTabReader(in).next
	}
	return newCommaReader(in, l.separator, lenient).next
}

func tableConverter(head []byte) (converter, error) {
	var best layout
	for _, separator := range "\t;|," {
		if l := tryLayout(head, separator); l.header > 0 && l.beats(best) {
			best = l
		}
	}
	oneLine := !bytes.Contains(bytes.TrimSpace(head), []byte("\n"))
	switch {
	case best.rows == 1 && best.columns > 1 && oneLine:
		return nil, errors.New("one line, which looks like a header with no rows under it; " +
			"check that the run finished and wrote its results here")
	case best.rows < 2:
		return nil, errors.New("not JSON, JSON lines, a TREC file or a table with a header and rows; " +
			"docs/formats.md lists what Assay reads")
	case best.columns == 1 && isListOfIDs(head):
		best.names = []string{"id"}
	}
	best.grouped = best.pointsGroupThousands(head)
	return best.convert, nil
}

func (l layout) beats(other layout) bool {
	switch {
	case other.columns < 2 || l.columns < 2:
		return other.columns < 2
	case l.rows != other.rows:
		return l.rows > other.rows
	}
	return l.columns > other.columns
}

func namesID(column string) bool { return strings.HasSuffix("_"+naming.Normal(column), "_id") }

// isListOfIDs reports whether one column starts with an id, and not with a heading such as hit@1.
func isListOfIDs(head []byte) bool {
	lines := strings.SplitN(strings.TrimSpace(string(head)), "\n", 3)
	return naming.IsNumbered(lines[0]) && isScore(lines[0]) == isScore(lines[min(1, len(lines)-1)])
}

// tryLayout finds the commonest row width under a separator, and the header: the first row of that
// width that is mostly filled, since a spreadsheet pads a title with empty cells.
func tryLayout(head []byte, separator rune) layout {
	const enoughRows = 200
	type row struct{ line, width, filled int }
	var rows []row
	best, counts, fullest := layout{separator: separator}, map[int]int{}, 0
	for next := best.reader(bytes.NewReader(head), true); len(rows) < enoughRows; {
		cells, line, err := next()
		if err != nil {
			break
		}
		if filled(cells) == 0 {
			continue
		}
		rows, fullest = append(rows, row{line, len(cells), filled(cells)}), max(fullest, filled(cells))
		if counts[len(cells)]++; counts[len(cells)] >= best.rows {
			best.columns, best.rows = len(cells), counts[len(cells)]
		}
	}
	for _, r := range rows {
		mostlyFilled := r.filled >= min(2, fullest) && 3*r.filled >= 2*min(fullest, best.columns)
		if r.width >= best.columns && mostlyFilled {
			best.header = r.line
			break
		}
	}
	return best
}

func isFilled(cell string) bool { return strings.TrimSpace(cell) != "" }

func filled(cells []string) (n int) {
	for _, cell := range cells {
		if isFilled(cell) {
			n++
		}
	}
	return n
}

// convert writes each row as an object of strings, on the line where the row starts.
func (l layout) convert(out *bufio.Writer, in io.Reader) error {
	guard := NewCursor(in)
	text := bufio.NewReaderSize(guard, 64<<10)
	titles := l.header - 1
	for range titles {
		if _, err := text.ReadString('\n'); err != nil {
			return err
		}
	}
	t := tableWriter{out: out, separator: l.separator, line: 1}
	if l.names != nil {
		_ = t.setNames(l.names) // they are distinct
	}
	for next := l.reader(text, false); ; guard.Mark() {
		cells, line, err := next()
		if malformed, isMalformed := errors.AsType[*csv.ParseError](err); isMalformed {
			return faultf("line %d: %v; put a cell that holds quotes in quotes, and double those inside it",
				titles+line, malformed.Err)
		} else if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if t.names != nil {
			dropPoints(cells, l.grouped)
		}
		err = t.write(cells, titles+line)
		if problem, isFault := errors.AsType[fault](err); isFault {
			return faultf("line %d: %v", titles+line, problem)
		} else if err != nil {
			return err
		}
	}
}

// A tableWriter writes rows as JSON lines, under the names in the first.
type tableWriter struct {
	out       *bufio.Writer
	separator rune
	names     []string
	keys      [][]byte // the names as JSON
	line      int      // that it is on
}

func (t *tableWriter) write(cells []string, line int) error {
	shared := min(len(cells), len(t.names))
	isPlain := !slices.ContainsFunc(cells, needsCare)
	switch {
	case !isPlain && slices.ContainsFunc(cells, func(cell string) bool { return !utf8.ValidString(cell) }):
		return ErrEncoding
	case !slices.ContainsFunc(cells, isFilled) || slices.Equal(cells, t.names):
		return nil
	case t.names == nil:
		return t.setNames(cells)
	case filled(t.names[shared:])+filled(cells[shared:]) > 0:
		return faultf("%d cells under a header of %d; complete or remove the row, and quote text that holds %q",
			len(cells), len(t.names), t.separator)
	}
	if !isPlain && t.separator != '\t' && swallowsRows(cells, string(t.separator)) {
		return fault("a quote opens here and closes only in what looks like a later row; " +
			"put a cell that holds quotes in quotes, and double those inside it")
	}
	record := t.out.AvailableBuffer()
	for ; t.line < line; t.line++ {
		record = append(record, '\n')
	}
	record = append(record, '{')
	for i, cell := range cells[:shared] {
		if record = datum.AppendKey(record, t.keys[i]); isPlain {
			record = append(append(append(record, '"'), cell...), '"')
		} else {
			record = datum.AppendString(record, cell)
		}
	}
	_, err := t.out.Write(append(record, '}'))
	return err
}

// needsCare reports whether a cell has more than the ASCII that JSON takes as it stands.
func needsCare(cell string) bool {
	for _, c := range []byte(cell) {
		isPrintable := ' ' <= c && c <= '~'
		if !isPrintable || c == '"' || c == '\\' {
			return true
		}
	}
	return false
}

// swallowsRows reports whether a row takes several lines that are each like a row: as wide, and
// starting with ids of one kind or ending in scores.
func swallowsRows(cells []string, separator string) bool {
	if !slices.ContainsFunc(cells, func(cell string) bool { return strings.Contains(cell, "\n") }) {
		return false
	}
	startAlike, endInScores := true, true
	for line := range strings.Lines(strings.Join(cells, separator)) {
		own := strings.Split(strings.TrimSpace(line), separator)
		if len(own) != len(cells) || len(own) == 1 {
			return false
		}
		sameStem := naming.WithoutDigits(own[0]) == naming.WithoutDigits(cells[0])
		startAlike = startAlike && sameStem && naming.IsNumbered(own[0])
		endInScores = endInScores && own[len(own)-1] != "" && isScore(own[len(own)-1])
	}
	return startAlike || endInScores
}

func isScore(cell string) bool {
	_, err := datum.Verdict(datum.Value{Type: gjson.String, Str: cell}, nil)
	return err == nil
}

func (t *tableWriter) setNames(names []string) error {
	seen := map[string]bool{}
	for i, name := range names {
		if name = strings.TrimSpace(name); name == "" {
			// pandas calls it so, and a table that it has saved twice has that name already.
			for name = fmt.Sprint("Unnamed: ", i); slices.Contains(names, name); {
				name += ".1"
			}
		}
		if seen[name] {
			return faultf("two columns are named %s; start the table with a header that names each column once",
				datum.Excerpt(name))
		}
		seen[name], t.keys = true, append(t.keys, datum.AppendString(nil, name))
	}
	t.names = slices.Clone(names)
	return nil
}
