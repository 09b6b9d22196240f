package source

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"strconv"
	"strings"

	"github.com/goccy/go-json/jsontext"
	"github.com/assay/assay/loaders/internal/datum"
)

// Lenient options: Python writes lone surrogates, and a repeated key is a repeated id, which assembly deals with.
var Lenient = []jsontext.Options{jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true)}

// NewDecoder returns a lenient decoder.
func NewDecoder(r io.Reader) *jsontext.Decoder {
	return jsontext.NewDecoder(r, Lenient...)
}

// A Cursor is a decoder that refuses to buffer more than one record's worth of text.
type Cursor struct {
	*jsontext.Decoder
	input     io.Reader
	sinceMark int
}

// NewCursor returns a cursor at the start of input.
func NewCursor(input io.Reader) *Cursor {
	c := &Cursor{input: input}
	c.Decoder = NewDecoder(c)
	return c
}

func (c *Cursor) Read(p []byte) (int, error) {
	if c.sinceMark > MaxRecordBytes {
		return 0, ErrRecordSize
	}
	n, err := c.input.Read(p[:min(len(p), 1<<20)])
	c.sinceMark += n
	return n, err
}

// Mark notes that all read so far has been dealt with.
func (c *Cursor) Mark() { c.sinceMark = 0 }

// Each calls visit with the key or index of every child of the object or array that comes next.
// quoted is the key as JSON, or nil in an array; it is good until the decoder is next used.
func (c *Cursor) Each(visit func(quoted []byte, index int) error) error {
	open, err := c.ReadToken()
	if err != nil {
		return err
	}
	object := open.Kind() == '{'
	for index := 0; c.PeekKind() != '}' && c.PeekKind() != ']'; index++ {
		c.Mark()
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

// Skip passes over the next value, however large.
func (c *Cursor) Skip() error {
	if kind := c.PeekKind(); kind != '{' && kind != '[' {
		return c.SkipValue()
	}
	return c.Each(func([]byte, int) error { return c.SkipValue() })
}

// An Outliner copies JSON with long collections thinned and long strings cut, so that the shape
// of a file of any size can be studied. A thinned collection ends in a count of what was left out.
type Outliner struct {
	*Cursor
	Text   []byte
	stopAt int64                            // the input offset after which to close all brackets and stop; 0 for never
	keep   func(index int, raw []byte) bool // picks further children of long collections; may be nil
}

const (
	outlineHead   = 600 // children kept from the start of a collection
	outlineString = 4000
	outlineDepth  = 12
	// LeftOutMark starts the string, in an array or as a key, that counts children left out.
	LeftOutMark = "\x00left out "
)

var errStopped = errors.New("the outline reached its limit")

// isPast reports whether the outline has a limit, and has read over so many times that.
func (o *Outliner) isPast(times int64) bool { return o.stopAt > 0 && o.InputOffset() > times*o.stopAt }

// copyChild copies a collection's next child, or counts it as left out. An outline with a limit is
// small as it is, and leaves out none.
func (o *Outliner) copyChild(quoted []byte, index, depth int, leftOut *int) error {
	if o.stopAt > 0 || index < outlineHead {
		o.Text = datum.AppendKey(o.Text, quoted)
		return o.Copy(depth)
	}
	quoted = bytes.Clone(quoted)
	raw, err := o.ReadValue()
	if err != nil || o.keep == nil || !o.keep(index, raw) {
		*leftOut++
		return err
	}
	if o.Text = datum.AppendKey(o.Text, quoted); len(raw) <= outlineString {
		o.Text = append(o.Text, raw...)
		return nil
	}
	child := Outliner{Cursor: NewCursor(bytes.NewReader(raw)), Text: o.Text}
	err = child.Copy(depth)
	o.Text = child.Text
	return err
}

// Copy outlines the next value.
func (o *Outliner) Copy(depth int) error {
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
			// The checksum keeps texts apart that start alike, as long prompts do.
			raw = fmt.Appendf(nil, `%s %x"`, cut, crc32.ChecksumIEEE(raw))
		}
		o.Text = append(o.Text, raw...)
		return err
	}
	o.Text = append(o.Text, byte(kind))
	leftOut := 0
	err := o.Each(func(quoted []byte, index int) error {
		// Stopping only between sizeable siblings keeps the last record whole.
		betweenRecords := depth <= 2 && quoted == nil
		if o.isPast(2) || betweenRecords && o.isPast(1) {
			return errStopped
		}
		return o.copyChild(quoted, index, depth+1, &leftOut)
	})
	o.Close(kind, leftOut)
	return err
}

// Close ends a collection, with the count of its children that were left out.
func (o *Outliner) Close(kind jsontext.Kind, leftOut int) {
	if leftOut > 0 {
		mark := datum.AppendString(nil, LeftOutMark+strconv.Itoa(leftOut))
		if kind == '{' {
			o.Text = append(datum.AppendKey(o.Text, mark), '0')
		} else {
			o.Text = append(datum.AppendKey(o.Text, nil), mark...)
		}
	}
	o.Text = append(o.Text, byte(kind)+2) // in ASCII, each closing bracket is two past its opening one
}
