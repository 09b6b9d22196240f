package table

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Inert spells out what a terminal would obey, as \x1b, in text that is written as data. Unlike
// [Printable] it keeps tabs, line ends and the marks of right-to-left scripts.
func Inert(text string) string {
	var out []byte
	copied := 0
	for i := 0; i < len(text); {
		if c := text[i]; ' ' <= c && c <= '~' {
			i++
			continue
		}
		size, obeyed := control(text[i:])
		if obeyed {
			quoted := strconv.Quote(text[i : i+size])
			out = append(append(out, text[copied:i]...), quoted[1:len(quoted)-1]...)
			copied = i + size
		}
		i += size
	}
	if out == nil {
		return text
	}
	return string(append(out, text[copied:]...))
}

// Restored reads back the control characters that [Inert] spelled out, or that text appears to spell.
func Restored(text string) string {
	var out strings.Builder
	for text != "" {
		c, _, rest, err := strconv.UnquoteChar(text, 0)
		if err == nil && unicode.IsControl(c) {
			out.WriteRune(c)
			text = rest
		} else {
			out.WriteByte(text[0])
			text = text[1:]
		}
	}
	return out.String()
}

// control returns the size of text's first character, and whether a terminal might act on it. A
// carriage return on its own overwrites the line, and a byte that is not UTF-8 may be an 8-bit control.
func control(text string) (size int, obeyed bool) {
	c, size := utf8.DecodeRuneInString(text)
	switch c {
	case '\t', '\n':
		return size, false
	case '\r':
		return size, !strings.HasPrefix(text, "\r\n")
	case utf8.RuneError:
		return size, size == 1
	}
	return size, unicode.IsControl(c)
}
