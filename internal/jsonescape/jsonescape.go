// Package jsonescape spells out the controls that JSON may hold raw, but that a terminal would obey.
package jsonescape

import (
	"bytes"
	"fmt"
	"io"
	"unicode"
	"unicode/utf8"
)

const (
	del = 0x7f
	// c1Lead is the first byte of every C1 control in UTF-8.
	c1Lead = 0xc2
)

// A Writer passes JSON on to To, with DEL and the C1 controls as \u escapes, which mean the same.
// A write must not end inside a character, and an encoder's never does.
type Writer struct{ To io.Writer }

func (w Writer) Write(text []byte) (int, error) {
	if bytes.IndexByte(text, del) < 0 && bytes.IndexByte(text, c1Lead) < 0 {
		return w.To.Write(text)
	}
	escaped := make([]byte, 0, len(text))
	for _, c := range string(text) {
		if c >= del && unicode.IsControl(c) {
			escaped = fmt.Appendf(escaped, `\u%04x`, c)
		} else {
			escaped = utf8.AppendRune(escaped, c)
		}
	}
	if _, err := w.To.Write(escaped); err != nil {
		return 0, err
	}
	return len(text), nil
}
