package extract

import (
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func TestCodePoints(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.String().Draw(t, "text")
		if got, want := codePoints(text), utf8.RuneCountInString(text); got != want {
			t.Errorf("%q has %d code points, want %d", text, got, want)
		}
	})
}
