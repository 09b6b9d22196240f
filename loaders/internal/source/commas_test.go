package source

import (
	"bufio"
	"encoding/csv"
	"errors"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// agreeWithEncodingCSV checks the cells and the line of each row, and where reading ends.
func agreeWithEncodingCSV(t interface{ Fatalf(string, ...any) }, text string) {
	ours := newCommaReader(bufio.NewReader(strings.NewReader(text)), ',', false)
	theirs := csv.NewReader(strings.NewReader(text))
	theirs.FieldsPerRecord, theirs.TrimLeadingSpace = -1, true
	for {
		got, line, err := ours.next()
		want, end := theirs.Read()
		if malformed, is := errors.AsType[*csv.ParseError](end); is {
			if !errors.Is(err, malformed.Err) || line != malformed.StartLine {
				t.Fatalf("%q: %v on line %d, want %v", text, err, line, end)
			}
			return
		}
		if !errors.Is(err, end) {
			t.Fatalf("%q: %v, want %v", text, err, end)
		} else if end != nil {
			return
		}
		if wantLine, _ := theirs.FieldPos(0); !slices.Equal(got, want) || line != wantLine {
			t.Fatalf("%q: %q on line %d, want %q on line %d", text, got, line, want, wantLine)
		}
	}
}

func TestCommaReaderAgreesWithEncodingCSV(t *testing.T) {
	pieces := rapid.SampledFrom([]string{
		"a", ",", ",", "\n", "\n", "\r\n", "\r", " ", "\u00a0", "é", `,"b,""c""",`, ",\"d\ne\r\n\"\n", `"`,
		strings.Repeat("1, 2\n", 900),
	})
	rapid.Check(t, func(t *rapid.T) {
		agreeWithEncodingCSV(t, "id\n"+strings.Join(rapid.SliceOfN(pieces, 5, 40).Draw(t, "pieces"), ""))
	})
}

func FuzzCommaReader(f *testing.F) {
	f.Add("id,a\r\n1, 2\n\n3,\"x\ny\"\n4,5")
	f.Fuzz(func(t *testing.T, text string) { agreeWithEncodingCSV(t, text) })
}
