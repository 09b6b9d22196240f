package yamlfile

import (
	"strings"
	"testing"
)

type file struct {
	ID   string
	Runs map[string]struct {
		N    int
		Says string
	}
}

func TestNothingIsDroppedSilently(t *testing.T) {
	for text, want := range map[string]string{
		"runs:\n  a: {n: 1,982}":            `line 2: the comma before "982"`,
		"runs:\n  a: {says: first, second}": `line 2: the comma before "second"`,
		"runs:\n  a:\n    n: 1,982":         `line 3: "1,982" is not a whole number`,
		"runs:\n  a: {n: 1, 5: x}":          `line 2: unknown field "5"`,
		"id: a\n---\nid: b":                 "line 3: a second YAML document",
	} {
		if err := Decode("f", []byte(text), new(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestNumbersAsNamesKeepTheirDigits(t *testing.T) {
	var f file
	if err := Decode("f", []byte("# A comment\n---\nid: 1.10\nruns: {2.50: {n: 3}}\n---\n"), &f); err != nil || f.ID != "1.10" || f.Runs["2.50"].N != 3 {
		t.Errorf("got %+v, %v", f, err)
	}
}
