package source

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"strings"
	"unicode"
)

// A commaReader reads CSV. Lines without quotes are most of a large table, and need only be split, so
// it takes those a bufferful at a time and leaves the others to encoding/csv.
type commaReader struct {
	in        *bufio.Reader
	quoted    *csv.Reader // it reads from in, and never past the end of a row
	separator byte
	plain     string // whole lines without quotes that have been taken from in
	cells     []string

	plainLines, quotedLines int // read so far in each way
}

func newCommaReader(in io.Reader, separator rune, lenient bool) *commaReader {
	r := &commaReader{in: bufio.NewReader(in), separator: byte(separator)}
	r.quoted = csv.NewReader(r.in)
	r.quoted.Comma, r.quoted.FieldsPerRecord, r.quoted.ReuseRecord = separator, -1, true
	r.quoted.LazyQuotes, r.quoted.TrimLeadingSpace = lenient, true
	return r
}

func (r *commaReader) next() (cells []string, line int, err error) {
	for r.plain != "" || r.takePlain() {
		var text string
		text, r.plain, _ = strings.Cut(r.plain, "\n")
		r.plainLines++
		if text = strings.TrimSuffix(text, "\r"); text != "" {
			return r.split(text), r.plainLines + r.quotedLines, nil
		}
	}
	cells, err = r.quoted.Read()
	if malformed, isMalformed := errors.AsType[*csv.ParseError](err); isMalformed {
		return nil, r.plainLines + malformed.StartLine, err
	} else if err != nil {
		return nil, 0, err
	}
	line, _ = r.quoted.FieldPos(0)
	lastStarts, _ := r.quoted.FieldPos(len(cells) - 1)
	r.quotedLines = lastStarts + strings.Count(cells[len(cells)-1], "\n")
	return cells, r.plainLines + line, nil
}

// takePlain takes the whole lines that are at hand before the next quote, and reports whether there are any.
func (r *commaReader) takePlain() bool {
	atHand, _ := r.in.Peek(r.in.Buffered())
	unquoted, _, _ := bytes.Cut(atHand, []byte{'"'})
	r.plain = string(unquoted[:bytes.LastIndexByte(unquoted, '\n')+1])
	_, _ = r.in.Discard(len(r.plain)) // they are buffered
	return r.plain != ""
}

func (r *commaReader) split(line string) []string {
	r.cells = r.cells[:0]
	for more := true; more; {
		cell := line
		end := strings.IndexByte(line, r.separator)
		if more = end >= 0; more {
			cell, line = line[:end], line[end+1:]
		}
		if mayLeadWithSpace := cell != "" && (cell[0] <= ' ' || cell[0] > '~'); mayLeadWithSpace {
			cell = strings.TrimLeftFunc(cell, unicode.IsSpace)
		}
		r.cells = append(r.cells, cell)
	}
	return r.cells
}
