// Package datum says what one JSON value or table cell holds: a text, a number, a verdict, a list
// or a set of options. It knows nothing of records or of their fields' names.
package datum

import (
	"strconv"
	"strings"

	"github.com/goccy/go-json/jsontext"
	"github.com/tidwall/gjson"
)

// AppendString appends text as a JSON string. Invalid UTF-8 is replaced, which is all that can fail.
func AppendString(to []byte, text string) []byte {
	to, _ = jsontext.AppendQuote(to, text)
	return to
}

// AppendKey starts the next child of an open collection.
func AppendKey(text, quoted []byte) []byte {
	if last := text[len(text)-1]; last != '{' && last != '[' {
		text = append(text, ',')
	}
	if quoted != nil {
		text = append(append(text, quoted...), ':')
	}
	return text
}

// A Value is JSON text that the decoder has already validated.
type Value = gjson.Result

// Text keeps a number's digits as written, since an id may have more than a float64 holds.
func Text(v Value) string {
	if v.Type == gjson.String {
		return strings.TrimSpace(v.Str)
	}
	return v.Raw
}

// Excerpt quotes the start of a text from a file for a message.
func Excerpt(text string) string {
	if runes := []rune(text[:min(len(text), 400)]); len(runes) > 60 {
		text = string(runes[:57]) + "..."
	}
	return strconv.Quote(text)
}

// ErrorText returns the message in an error field, or "" if the field says that there was none.
func ErrorText(v Value) string {
	text := Text(v)
	switch strings.ToLower(text) {
	case "", "false", "0", "0.0", "no", "none", "null", "nan", "na", "n/a", "-", "[]", "{}":
		return ""
	}
	if message := v.Get("message"); v.IsObject() && message.Str != "" {
		text = message.Str
	}
	return strings.ToValidUTF8(strings.Clone(text[:min(len(text), 300)]), "")
}

// Classify does the work of gjson.Parse for a value whose Raw is set, without scanning it again.
func Classify(v *Value) {
	switch raw := v.Raw; {
	case raw[0] == '[' || raw[0] == '{':
		v.Type = gjson.JSON
	case raw[0] == '"' && strings.IndexByte(raw, '\\') < 0:
		v.Type, v.Str = gjson.String, raw[1:len(raw)-1]
	case raw == "true":
		v.Type = gjson.True
	case raw == "false":
		v.Type = gjson.False
	case raw[0] >= '0' && raw[0] <= '9':
		v.Type = gjson.Number
		v.Num, _ = strconv.ParseFloat(raw, 64) // one that is too large is infinite, as in gjson
	default:
		*v = gjson.Parse(raw)
	}
}
