package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"

	"github.com/assay/assay/loaders/internal/datum"
	"github.com/assay/assay/loaders/mapping"
)

var (
	jsonStart  = regexp.MustCompile(`^\s*(\[\s*)*(\{|\]|$)|^\s*\[\s*(true|false|null|[01]\s*,|")`)
	titledJSON = regexp.MustCompile(`^\s*[^\n]*\n\s*(\[\s*)?\{\s*"`)
)

const (
	shortHead = 512
	usualHead = 64 << 10
	logHead   = 1 << 20 // a log may say much before its first result
)

// sniff tells the container from the start of the text. prefix is the user's mapping's, if any.
func (s *File) sniff(prefix string) error {
	// JSON lines show themselves at once, and a leaderboard is hundreds of them.
	if head, err := s.head(shortHead); err == nil && prefix == "" && jsonStart.Match(head) {
		if first, rest, _ := bytes.Cut(bytes.TrimSpace(head), []byte("\n")); areLines(first, rest) {
			s.IsLines = true
			return nil
		}
	}
	head, err := s.head(usualHead)
	if err != nil {
		return err
	}
	isJSON := jsonStart.Match(head)
	if prefix == "" && !isJSON {
		if head, err = s.head(logHead); err != nil {
			return err
		}
		prefix = mapping.PrefixIn(head)
	}
	content := bytes.TrimSpace(head)
	first, rest, severalLines := bytes.Cut(content, []byte("\n"))
	switch {
	case len(content) == 0 && len(head) < usualHead:
		return errors.New("the file is empty; check that the run finished and wrote its results here")
	case !isJSON && !severalLines && bytes.Contains(content, []byte("\r")):
		s.endLinesAtReturns()
		return s.sniff(prefix)
	case prefix != "" && bytes.Contains(head, []byte(prefix)):
		s.convert, s.IsLines = prefixedLines(prefix), true
	case isJSON:
		s.sniffJSON(bytes.TrimSpace(first), bytes.TrimSpace(rest))
	case refusal(head) != nil:
		return refusal(head)
	case titledJSON.Match(head):
		return fmt.Errorf("line 1: %s is not JSON, though what follows is; remove that line",
			datum.Excerpt(string(first)))
	case trecColumns(content) > 0:
		topics := &trecFile{columns: trecColumns(content), open: s.text}
		s.convert = topics.convert
	default:
		s.convert, err = tableConverter(head)
		s.IsLines, s.IsTable = true, true
	}
	return err
}

func (s *File) sniffJSON(firstLine, rest []byte) {
	isObject := bytes.HasPrefix(firstLine, []byte("{"))
	s.isArray = bytes.HasPrefix(firstLine, []byte("["))
	s.IsLines = areLines(firstLine, rest)
	if isObject && !s.IsLines {
		s.convert = s.frameConverter()
		s.isFrame, s.IsLines = s.convert != nil, s.convert != nil
	}
}

// areLines reports whether the first line holds an object, and another follows.
func areLines(first, rest []byte) bool {
	first, rest = bytes.TrimSpace(first), bytes.TrimSpace(rest)
	isObject := bytes.HasPrefix(first, []byte("{")) && bytes.HasSuffix(first, []byte("}"))
	return isObject && bytes.HasPrefix(rest, []byte("{"))
}

// refusal names what people get in the place of a result file, or returns nil.
func refusal(head []byte) error {
	const tarMarkAt = 257
	start := bytes.ToLower(bytes.TrimSpace(head[:min(len(head), 100)]))
	startsWith := func(text string) bool { return bytes.HasPrefix(start, []byte(text)) }
	switch {
	case startsWith("version https://git-lfs"):
		return errors.New("a Git LFS pointer, and not the file that it stands for; " +
			"run `git lfs pull` in its repository")
	case startsWith("/annex/objects/"):
		return errors.New("a git-annex pointer, and not the file that it stands for; run `git annex get` on it")
	case startsWith("<!doctype html"), startsWith("<html"):
		return errors.New("a web page; download the raw file that it shows")
	case bytes.HasPrefix(head[min(len(head), tarMarkAt):], []byte("ustar")):
		return errors.New("a tar archive; unpack it and pass the folder")
	case bytes.IndexByte(head, 0) >= 0:
		return errors.New("not text that Assay reads; save it as JSON, JSON lines or CSV in UTF-8")
	}
	return nil
}

// endLinesAtReturns reads each carriage return as a line feed, for Excel's "CSV (Macintosh)".
func (s *File) endLinesAtReturns() {
	open := s.text
	s.text = func(progress func(int64)) (Text, error) {
		text, err := open(progress)
		in := text.Reader
		text.Reader = readerFunc(func(p []byte) (int, error) {
			n, err := in.Read(p)
			copy(p, bytes.ReplaceAll(p[:n], []byte("\r"), []byte("\n")))
			return n, err
		})
		return text, err
	}
}

func (s *File) head(size int64) ([]byte, error) {
	text, err := s.text(nil)
	if err != nil {
		return nil, err
	}
	defer text.Close()
	head := bytes.NewBuffer(make([]byte, 0, min(size, s.Size)+bytes.MinRead))
	_, err = head.ReadFrom(io.LimitReader(text, size))
	return head.Bytes(), err
}
