package loaders

import (
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// Python writes lone surrogates, and a repeated key is a repeated id, which assembly deals with.
var lenient = []jsontext.Options{jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true)}

func newDecoder(r io.Reader) *jsontext.Decoder {
	return jsontext.NewDecoder(r, lenient...)
}

// A cursor is a decoder that refuses to buffer more than one record's worth of text.
type cursor struct {
	*jsontext.Decoder
	input     io.Reader
	sinceMark int
}

func newCursor(input io.Reader) *cursor {
	c := &cursor{input: input}
	c.Decoder = newDecoder(c)
	return c
}

func (c *cursor) Read(p []byte) (int, error) {
	if c.sinceMark > MaxRecordBytes {
		return 0, errRecordSize
	}
	n, err := c.input.Read(p[:min(len(p), 1<<20)])
	c.sinceMark += n
	return n, err
}

// mark notes that all read so far has been dealt with.
func (c *cursor) mark() { c.sinceMark = 0 }

// each calls visit with the key or index of every child of the object or array that comes next.
// quoted is the key as JSON, or nil in an array; it is good until the decoder is next used.
func (c *cursor) each(visit func(quoted []byte, index int) error) error {
	open, err := c.ReadToken()
	if err != nil {
		return err
	}
	object := open.Kind() == '{'
	for index := 0; c.PeekKind() != '}' && c.PeekKind() != ']'; index++ {
		c.mark()
		var quoted []byte
		if object {
			if quoted, err = c.ReadValue(); err != nil {
				return err
			}
		}
		if err := visit(quoted, index); err != nil {
			return err
		}
	}
	_, err = c.ReadToken()
	return err
}

// skip passes over the next value, however large.
func (c *cursor) skip() error {
	if kind := c.PeekKind(); kind != '{' && kind != '[' {
		return c.SkipValue()
	}
	return c.each(func([]byte, int) error { return c.SkipValue() })
}

// An outliner copies JSON with long collections thinned and long strings cut, so that the shape
// of a file of any size can be studied. A thinned collection ends in a count of what was left out.
type outliner struct {
	*cursor
	text   []byte
	stopAt int64 // the input offset after which to close all brackets and stop; 0 for never
}

const (
	outlineHead   = 600 // children kept from the start of a collection
	outlineSpread = 600 // and, at most, from the rest of it
	outlineString = 4000
	outlineDepth  = 12
	// leftOutMark starts the string, in an array or as a key, that counts children left out.
	leftOutMark = "\x00left out "
)

var errStopped = errors.New("the outline reached its limit")

// keeps reports whether to copy a collection's next child. An outline with a limit is small as it is.
func (o *outliner) keeps(index int) bool {
	return o.stopAt > 0 || index < outlineHead || index%17 == 0 && index < outlineHead+17*outlineSpread
}

func (o *outliner) copy(depth int) error {
	kind := o.PeekKind()
	if kind != '{' && kind != '[' || depth > outlineDepth {
		raw, err := o.ReadValue()
		switch {
		case err != nil || kind == '{' || kind == '[':
			raw = []byte("null")
		case kind == '"' && len(raw) > outlineString:
			// No escape is cut in two if the cut comes before the last run of backslashes.
			cut := strings.TrimRight(string(raw[:outlineString]), `\`)
			if i := strings.LastIndexByte(cut, '\\'); i > len(cut)-12 {
				cut = strings.TrimRight(cut[:i], `\`)
			}
			raw = []byte(cut + `"`)
		}
		o.text = append(o.text, raw...)
		return err
	}
	o.text = append(o.text, byte(kind))
	leftOut := 0
	err := o.each(func(quoted []byte, index int) error {
		// Stopping only between sizeable siblings keeps the last record whole.
		if o.stopAt > 0 && o.InputOffset() > o.stopAt && (depth <= 2 && quoted == nil || o.InputOffset() > 2*o.stopAt) {
			return errStopped
		}
		if !o.keeps(index) {
			leftOut++
			return o.SkipValue()
		}
		o.text = appendKey(o.text, quoted)
		return o.copy(depth + 1)
	})
	o.close(kind, leftOut)
	return err
}

func (o *outliner) close(kind jsontext.Kind, leftOut int) {
	if leftOut > 0 {
		mark := appendString(nil, leftOutMark+strconv.Itoa(leftOut))
		if kind == '{' {
			o.text = append(appendKey(o.text, mark), '0')
		} else {
			o.text = append(appendKey(o.text, nil), mark...)
		}
	}
	o.text = append(o.text, byte(kind)+2) // in ASCII, each closing bracket is two past its opening one
}

// appendKey starts the next child of an open collection.
func appendKey(text, quoted []byte) []byte {
	if last := text[len(text)-1]; last != '{' && last != '[' {
		text = append(text, ',')
	}
	if quoted != nil {
		text = append(append(text, quoted...), ':')
	}
	return text
}

// A sample is the outline of a file, or of its start.
type sample struct {
	values  string // an array of the top-level values
	count   int    // how many there are
	partial bool   // whether the file goes on
}

// takeSample outlines the input up to about limit bytes, or all of it if limit is 0.
func takeSample(input io.Reader, limit int64) (sample, error) {
	o := outliner{cursor: newCursor(input), text: []byte{'['}, stopAt: limit}
	var s sample
	leftOut := 0
	var err error
	for ; err == nil; s.count++ {
		o.mark()
		if o.PeekKind() == 0 {
			_, err = o.ReadToken()
			break
		}
		switch {
		case limit > 0 && o.InputOffset() > limit:
			err = errStopped
		case o.keeps(s.count):
			o.text = appendKey(o.text, nil)
			err = o.copy(0)
		default:
			leftOut, err = leftOut+1, o.SkipValue()
		}
	}
	o.close('[', leftOut)
	s.values, s.partial = string(o.text), errors.Is(err, errStopped)
	if s.partial || err == io.EOF { //nolint:errorlint // a wrapped EOF is a file cut short
		return s, nil
	}
	return s, err
}
