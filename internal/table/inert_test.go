package table

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func TestInert(t *testing.T) {
	for text, want := range map[string]string{
		"":             "",
		"a\tb\nc\r\nd": "a\tb\nc\r\nd",
		"記憶 é \ufffd \u200fשלום 👩‍🔬": "記憶 é \ufffd \u200fשלום 👩‍🔬",
		`C:\new "x"`:        `C:\new "x"`,
		"\x1b[2Jgone":       `\x1b[2Jgone`,
		"\x1b]0;title\a é":  `\x1b]0;title\a é`,
		"wrong\rright\r":    `wrong\rright\r`,
		"\x00\b\x7f":        `\x00\b\x7f`,
		"\u009b31m \x9b31m": `\u009b31m \x9b31m`,
	} {
		if got := Inert(text); got != want {
			t.Errorf("Inert(%q) = %q, want %q", text, got, want)
		}
	}
}

func FuzzInert(f *testing.F) {
	f.Add("a\r\r\n\x1b[0m\xc2\x9b\xc2")
	f.Fuzz(func(t *testing.T, text string) {
		got := Inert(text)
		rest := strings.NewReplacer("\r\n", "", "\n", "", "\t", "").Replace(got)
		if !utf8.ValidString(got) || strings.ContainsFunc(rest, unicode.IsControl) {
			t.Errorf("Inert(%q) = %q", text, got)
		}
		if again := Inert(got); again != got {
			t.Errorf("a second pass makes %q of %q", again, got)
		}
	})
}

func TestRestored(t *testing.T) {
	for _, text := range []string{"q\x1b[1m", "é\u009b\a\r", `C:\data\\x41 é\`} {
		if got := Restored(Inert(text)); got != text {
			t.Errorf("%q comes back as %q", text, got)
		}
	}
}
