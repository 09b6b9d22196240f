package source

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/goccy/go-json/jsontext"
)

// ErrNoRecords says that a file holds nothing to score, so that a folder can do without it.
var ErrNoRecords = errors.New("no per-question results found")

// ErrEncoding refuses text in a legacy encoding, since its bytes do not say which one it is.
var ErrEncoding = faultf("the text is not UTF-8; save the file as UTF-8 (in Excel, as \"CSV UTF-8\"), " +
	"or convert it with iconv -f ITS-ENCODING -t UTF-8")

// Place words a line or record number.
func (s *File) Place(at int32, byLine bool) string {
	switch {
	case s.files != nil && int(at) <= len(s.files) && at > 0:
		return s.files[at-1]
	case byLine:
		return fmt.Sprint("line ", at)
	}
	return fmt.Sprint("record ", at)
}

// Describe words an error from reading, with its place and remedy.
func (s *File) Describe(err error) error {
	if errors.Is(err, context.Canceled) {
		return context.Canceled
	}
	place := ""
	row, inRow := errors.AsType[*RowError](err)
	if inRow {
		place = s.Place(int32(row.At), row.ByLine) + ": "
	}
	if problem, isFault := errors.AsType[fault](err); isFault {
		return errors.New(place + string(problem))
	}
	syntax, isSyntax := errors.AsType[*jsontext.SyntacticError](err)
	if isSyntax && (!inRow || !row.ByLine) {
		place = s.locate(syntax.ByteOffset)
	}
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF) && inRow && row.ByLine:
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
func (s *File) locate(offset int64) string {
	text, err := s.Open(nil)
	if err != nil {
		return ""
	}
	defer text.Close()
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
		return s.Place(int32(line), true) + ": "
	}
	return fmt.Sprintf("line %d, column %d: ", line, column)
}

// A fault is a problem with the input, worded for the user, that surfaces through a reader.
type fault string

func (f fault) Error() string { return string(f) }

func faultf(format string, args ...any) error { return fault(fmt.Sprintf(format, args...)) }

// A RowError is a fault in one line or record.
type RowError struct {
	At     int
	ByLine bool
	Err    error
}

func (e *RowError) Error() string { return e.Err.Error() }

func (e *RowError) Unwrap() error { return e.Err }
