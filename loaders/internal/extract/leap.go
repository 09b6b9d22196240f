package extract

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"regexp"
	"sync"

	"github.com/goccy/go-json"
	"github.com/goccy/go-json/jsontext"
)

// A leaper feeds a document to a decoder, and can take the records of an array past it, which is
// three times as fast. It guesses that a record ends where the text between two earlier ones comes
// again. The guess is right if what lies before it is one JSON value, and otherwise the decoder goes on.
type leaper struct {
	input *bufio.Reader
	joint []byte // from the end of one record to the end of the next one's first key, or nil
	brace int    // where in the joint the next record starts
	taken int64  // the number of bytes that the decoder has not seen
}

var jointSyntax = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\s*,\s*\{\s*"[^"]*"`) })

func newLeaper(input io.Reader) *leaper {
	return &leaper{input: bufio.NewReaderSize(input, batchBytes)}
}

// Read stops short of the next joint, so that the decoder holds nothing beyond the end of a record.
func (l *leaper) Read(p []byte) (int, error) {
	if _, err := l.input.Peek(1); err != nil {
		return 0, err
	}
	ahead := l.buffered()
	if end := l.nextJoint(ahead[:min(len(ahead), len(p))]); end > 0 {
		p = p[:end]
	}
	return l.input.Read(p)
}

func (l *leaper) buffered() []byte {
	ahead, _ := l.input.Peek(l.input.Buffered()) // it has them at hand
	return ahead
}

// nextJoint returns where the first joint after the start of text is, or 0.
func (l *leaper) nextJoint(text []byte) int {
	for start := 1; l.joint != nil && start+l.brace < len(text); start++ {
		// Braces are rarer than the comma that a joint starts with.
		skipped := bytes.IndexByte(text[start+l.brace:], '{')
		if skipped < 0 {
			break
		}
		if start += skipped; bytes.HasPrefix(text[start:], l.joint) {
			return start
		}
	}
	return 0
}

// leap visits as many as it can of the elements after the one that the decoder has just read.
func (l *leaper) leap(decoder *jsontext.Decoder, visit func(record []byte) error) error {
	if held := decoder.UnreadBuffer(); len(held) > 0 {
		if l.joint == nil {
			l.joint = bytes.Clone(jointSyntax().Find(held))
			l.brace = bytes.IndexByte(l.joint, '{')
		}
		return nil
	}
	for {
		ahead := l.buffered()
		end := l.nextJoint(ahead)
		if end <= len(l.joint) || !bytes.HasPrefix(ahead, l.joint) || !json.Valid(ahead[l.brace:end]) {
			return nil
		}
		if err := visit(ahead[l.brace:end]); err != nil {
			return err
		}
		discarded, _ := l.input.Discard(end) // it has them at hand
		l.taken += int64(discarded)
	}
}

// relocate gives a decoder's error its place in the whole input.
func (l *leaper) relocate(err error) error {
	if syntax, isSyntax := errors.AsType[*jsontext.SyntacticError](err); isSyntax {
		syntax.ByteOffset += l.taken
	}
	return err
}
