package loaders

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
)

// A source presents a file, an archive or a folder as JSON text.
type source struct {
	path    string
	size    int64
	stored  io.ReaderAt // the bytes as they are on disk; nil for a folder
	text    func(progress func(done int64)) (stream, error)
	digest  func() (string, error)
	convert converter // nil where the text is JSON already
	lines   bool      // each line is one JSON value
	table   bool      // it came from CSV or TSV
	python  bool      // NaN and Infinity must be rewritten
	files   []string  // in a folder, the file behind each line
}

func (s *source) open(progress func(done int64)) (stream, error) {
	text, err := s.text(progress)
	if err != nil {
		return text, err
	}
	if s.convert != nil {
		text = text.through(s.convert)
	}
	if s.python {
		text = text.through(nullForNaN)
	}
	return text, nil
}

func sourceOf(ctx context.Context, path string, b blob, prefix string) (*source, error) {
	s := &source{path: path, size: b.size, stored: b, digest: func() (string, error) { return b.digest(ctx) }}
	if b.startsWith("PK\x03\x04") {
		s.text = func(progress func(int64)) (stream, error) {
			return stream{close: func() {}}.through(func(out *bufio.Writer, _ io.Reader) error { return unzip(ctx, out, b, progress) }), nil
		}
		return s, nil
	}
	s.text = func(progress func(int64)) (stream, error) { return b.text(ctx, progress) }
	return s, s.sniff(prefix)
}

var (
	jsonStart  = regexp.MustCompile(`^\s*(\[\s*)*(\{|\]|$)|^\s*\[\s*(true|false|null|[01]\s*,|")`)
	titledJSON = regexp.MustCompile(`^\s*[^\n]*\n\s*(\[\s*)?\{\s*"`)
)

// sniff tells the container from the start of the text. prefix is the user's mapping's, if any.
func (s *source) sniff(prefix string) error {
	head, err := s.head(64 << 10)
	if err != nil {
		return err
	}
	if prefix == "" && !jsonStart.Match(head) {
		// A log may say much before its first result.
		if head, err = s.head(1 << 20); err != nil {
			return err
		}
		prefix = knownPrefix(head)
	}
	content := bytes.TrimSpace(head)
	switch {
	case len(content) == 0 && len(head) < 64<<10:
		return errors.New("the file is empty; check that the run finished and wrote its results here")
	case !bytes.Contains(content, []byte("\n")) && bytes.Contains(content, []byte("\r")) && !jsonStart.Match(head):
		s.endLinesAtReturns()
		return s.sniff(prefix)
	case prefix != "" && bytes.Contains(head, []byte(prefix)):
		s.convert, s.lines = prefixedLines(prefix), true
	case jsonStart.Match(head):
		first, rest, _ := bytes.Cut(content, []byte("\n"))
		s.lines = bytes.HasPrefix(first, []byte("{")) && bytes.HasSuffix(bytes.TrimSpace(first), []byte("}")) &&
			bytes.HasPrefix(bytes.TrimSpace(rest), []byte("{"))
	case bytes.IndexByte(head, 0) >= 0:
		return errors.New("not text that Assay reads; save it as JSON, JSON lines or CSV in UTF-8")
	case titledJSON.Match(head):
		first, _, _ := bytes.Cut(content, []byte("\n"))
		return fmt.Errorf("line 1: %s is not JSON, though what follows is; remove that line", excerpt(string(first)))
	case trecColumns(content) > 0:
		s.convert = convertTREC
	default:
		s.convert, err = tableConverter(head)
		s.lines, s.table = true, true
	}
	return err
}

// endLinesAtReturns reads each carriage return as a line feed, for Excel's "CSV (Macintosh)".
func (s *source) endLinesAtReturns() {
	open := s.text
	s.text = func(progress func(int64)) (stream, error) {
		text, err := open(progress)
		text.Reader = transform.NewReader(text.Reader, runes.Map(func(c rune) rune {
			if c == '\r' {
				return '\n'
			}
			return c
		}))
		return text, err
	}
}

func (s *source) head(size int64) ([]byte, error) {
	text, err := s.text(nil)
	if err != nil {
		return nil, err
	}
	defer text.close()
	return io.ReadAll(io.LimitReader(text, size))
}

// eachLine calls visit with every line and its number.
func eachLine(in io.Reader, visit func(line []byte, number int) error) error {
	lines := bufio.NewScanner(in)
	lines.Buffer(make([]byte, 64<<10), MaxRecordBytes)
	number := 1
	for ; lines.Scan(); number++ {
		if err := visit(lines.Bytes(), number); err != nil {
			return err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return faultf("line %d: %v", number, errRecordSize)
	}
	return lines.Err()
}

// prefixedLines keeps what follows prefix in a log. Other lines become blank, so line numbers hold.
func prefixedLines(prefix string) converter {
	return func(out *bufio.Writer, in io.Reader) error {
		return eachLine(in, func(line []byte, _ int) error {
			_, record, _ := bytes.Cut(line, []byte(prefix))
			_, err := out.Write(append(append(out.AvailableBuffer(), record...), '\n'))
			return err
		})
	}
}

// nullForNaN rewrites the NaN, Infinity and -Infinity that Python puts in JSON as null.
func nullForNaN(out *bufio.Writer, in io.Reader) error {
	const longest = len("-Infinity")
	text := bufio.NewReaderSize(in, 64<<10)
	var inString, escaped bool
	for {
		window, err := text.Peek(text.Size())
		end := len(window)
		if err == nil {
			end -= longest
		}
		rewritten, i := out.AvailableBuffer(), 0
		for i < end {
			c := window[i]
			if word := notANumber(window[i:], inString); word > 0 {
				rewritten, i = append(rewritten, "null"...), i+word
				continue
			}
			inString, escaped = inString != (c == '"' && !escaped) && c != '\n', inString && c == '\\' && !escaped
			rewritten, i = append(rewritten, c), i+1
		}
		if _, failed := out.Write(rewritten); failed != nil || err == io.EOF {
			return failed
		}
		if _, failed := text.Discard(i); cmp.Or(err, failed) != nil {
			return cmp.Or(err, failed)
		}
	}
}

func notANumber(text []byte, inString bool) (length int) {
	if inString || text[0] != 'N' && text[0] != 'I' && text[0] != '-' {
		return 0
	}
	for _, word := range []string{"NaN", "Infinity", "-Infinity"} {
		if bytes.HasPrefix(text, []byte(word)) {
			return len(word)
		}
	}
	return 0
}

// place words a line or record number.
func (s *source) place(at int32, byLine bool) string {
	switch {
	case s.files != nil && int(at) <= len(s.files) && at > 0:
		return s.files[at-1]
	case byLine:
		return fmt.Sprint("line ", at)
	}
	return fmt.Sprint("record ", at)
}

// describe words an error from reading, with its place and remedy.
func (s *source) describe(err error) error {
	if errors.Is(err, context.Canceled) {
		return context.Canceled
	}
	place := ""
	row, inRow := errors.AsType[*rowError](err)
	if inRow {
		place = s.place(int32(row.at), row.byLine) + ": "
	}
	if problem, isFault := errors.AsType[fault](err); isFault {
		return errors.New(place + string(problem))
	}
	syntax, isSyntax := errors.AsType[*jsontext.SyntacticError](err)
	if isSyntax && (!inRow || !row.byLine) {
		place = s.locate(syntax.ByteOffset)
	}
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF) && inRow && row.byLine:
		return errors.New(place + "the line is cut off; if the run was interrupted, finish it or remove the line")
	case errors.Is(err, io.ErrUnexpectedEOF):
		return errors.New(place + "the file is cut off; copy it again, or finish the run that writes it")
	case isSyntax && strings.Contains(syntax.Err.Error(), "max depth"):
		return errors.New(place + "nested deeper than the limit of 10,000 levels; flatten the file")
	case isSyntax:
		return fmt.Errorf("%snot valid JSON (%w); correct it there", place, syntax.Err)
	}
	return fmt.Errorf("%s%w", place, err)
}

// locate turns an offset in the JSON text into a line and column.
func (s *source) locate(offset int64) string {
	text, err := s.open(nil)
	if err != nil {
		return ""
	}
	defer text.close()
	line, column := 1, 1
	before, buffer := io.LimitReader(text, offset), make([]byte, 64<<10)
	for err == nil {
		var n int
		n, err = before.Read(buffer)
		line += bytes.Count(buffer[:n], []byte("\n"))
		if last := bytes.LastIndexByte(buffer[:n], '\n'); last >= 0 {
			column = -last
		}
		column += n
	}
	if s.files != nil {
		return s.place(int32(line), true) + ": "
	}
	return fmt.Sprintf("line %d, column %d: ", line, column)
}

// appendString appends text as a JSON string. Invalid UTF-8 is replaced, which is all that can fail.
func appendString(to []byte, text string) []byte {
	to, _ = jsontext.AppendQuote(to, text)
	return to
}
