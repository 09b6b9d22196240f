// Package source presents any file as JSON text, whatever its compression, archive or table
// layout, and words the place of a fault in it. It knows nothing of what the records mean.
package source

import (
	"bufio"
	"context"
	"errors"
	"io"
	"strings"
	"sync/atomic"

	"github.com/goccy/go-json/jsontext"

	"github.com/assay/assay/internal/work"
	"github.com/assay/assay/loaders/internal/jsonpath"
)

// A File presents a file, an archive or a folder as JSON text.
type File struct {
	Path    string
	Size    int64
	IsLines bool // each line is one JSON value
	IsTable bool // it came from CSV or TSV
	Close   func()

	text    func(progress func(done int64)) (Text, error)
	convert converter // nil where the text is JSON already
	python  bool      // NaN and Infinity must be rewritten
	isArray bool
	isFrame bool     // it is JSON by columns, which convert turns into rows
	zipped  *File    // for an archive of one JSON file, the archive as an object
	entry   string   // and that file's key there
	files   []string // in a folder, the file behind each line

	digest func() (string, error)
	sum    string // the digest, once taken
	reopen func(context.Context) (*File, error)
}

// Text is an open reader of JSON, with what it takes to release it.
type Text struct {
	io.Reader
	Close func()
}

func of(ctx context.Context, path string, b blob, options Options) (*File, error) {
	s := &File{Path: path, Size: b.size, Close: b.close}
	b.measured = new(atomic.Bool)
	s.digest = func() (string, error) { return b.digest(ctx) }
	s.reopen = func(ctx context.Context) (*File, error) { return of(ctx, path, b, options) }
	if b.startsWith("PK\x03\x04") {
		return s, s.openArchive(ctx, b, options.Prefix)
	}
	s.text = func(progress func(int64)) (Text, error) { return b.text(ctx, progress) }
	return s, s.sniff(options.Prefix)
}

// Open returns the text, and calls progress, if it is not nil, with the stored bytes read so far.
func (s *File) Open(progress func(done int64)) (Text, error) {
	text, err := s.text(progress)
	if err != nil {
		return text, err
	}
	if s.isFrame {
		return text.through(nullForNaN).through(s.convert), nil
	}
	if s.convert != nil {
		text = text.through(s.convert)
	}
	if s.python {
		text = text.through(nullForNaN)
	}
	return text, nil
}

// For returns the file as a mapping with this path to its records sees it. One that names the keys
// of a frame, or the file in an archive, was written for them as they are stored.
func (s *File) For(records []jsonpath.Step) *File {
	if len(records) == 0 || records[0].Elements {
		return s
	}
	stored := *s
	switch {
	case s.zipped != nil && s.entersArchive(records):
		stored = *s.zipped
		stored.python = s.python
	case s.isFrame:
		stored.convert, stored.isFrame, stored.IsLines, stored.python = nil, false, false, true
	}
	return &stored
}

// entersArchive reports whether a path's first step stands for the file in an archive: it names
// that file, or is a wildcard from which nothing in the file itself can be reached.
func (s *File) entersArchive(records []jsonpath.Step) bool {
	if first := records[0]; !first.Every && !first.Template {
		return strings.EqualFold(first.Key, s.entry)
	}
	const head = 1 << 20
	taken, err := s.Sample(head)
	return err == nil && len(taken.recordsAt(records)) == 0
}

// RetryAsPython turns on the rewriting of NaN after a first syntax error, so that files without
// any pay nothing for it.
func (s *File) RetryAsPython(err error) bool {
	_, isSyntax := errors.AsType[*jsontext.SyntacticError](err)
	if !isSyntax || s.python || errors.Is(err, io.ErrUnexpectedEOF) {
		return false
	}
	s.python = true
	return true
}

// A converter rewrites one kind of text as JSON.
type converter func(out *bufio.Writer, in io.Reader) error

// through returns the text as convert rewrites it, in a goroutine of its own.
func (t Text) through(convert converter) Text {
	reader, writer := io.Pipe()
	done := make(chan struct{})
	go func() {
		defer close(done)
		out := bufio.NewWriterSize(writer, 64<<10)
		err := work.Guard(func() error { return convert(out, t.Reader) })
		out.Flush() // it fails only once the reader has gone
		writer.CloseWithError(err)
	}()
	return Text{reader, func() {
		reader.Close()
		<-done
		t.Close()
	}}
}

// generate returns the text that write makes.
func generate(write func(out *bufio.Writer) error) Text {
	return Text{Close: func() {}}.through(func(out *bufio.Writer, _ io.Reader) error { return write(out) })
}
