// Package naming compares, splits and orders the names of fields, files and questions.
package naming

import (
	"cmp"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// Normal writes isCorrect, "Is Correct" and is-correct alike, as is_correct.
func Normal(name string) string { return strings.Join(Words(name), "_") }

// Words returns the words of a name, in lower case.
func Words(name string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, c := range name {
		if unicode.IsUpper(c) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		if previous = c; !unicode.IsLetter(c) && !unicode.IsDigit(c) {
			c = ' '
		}
		spaced.WriteRune(unicode.ToLower(c))
	}
	return strings.Fields(spaced.String())
}

// Stems returns the words of a name without their numbers, so that judge1 reads as judge.
func Stems(name string) []string { return Words(WithoutDigits(name)) }

// IsNumbered reports whether the text holds a digit.
func IsNumbered(text string) bool { return strings.ContainsFunc(text, unicode.IsDigit) }

// WithoutDigits removes the digits.
func WithoutDigits(text string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsDigit(c) {
			return -1
		}
		return c
	}, text)
}

// Same matches field names in any letter case, and "Latency ms" with latency_ms.
func Same(a, b string) bool {
	return len(a) == len(b) && strings.EqualFold(strings.ReplaceAll(a, " ", "_"), strings.ReplaceAll(b, " ", "_"))
}

// Join puts a slash between two labels, either of which may be empty.
func Join(first, second string) string {
	if first == "" || second == "" {
		return first + second
	}
	return first + "/" + second
}

var extensions = regexp.MustCompile(
	`(?i)(\.(jsonl?|ndjson|csv|tsv|log|eval|txt|trec|zip|gz|zst|ranked|eval-results[^/]*))+$`)

// OfFile returns a file's name without its folder and extensions.
func OfFile(path string) string { return extensions.ReplaceAllString(filepath.Base(path), "") }

// Compare orders names as people do, with q2 before q10.
func Compare(a, b string) int {
	i := 0
	for i < len(a) && i < len(b) && a[i] == b[i] {
		i++
	}
	digitsA, digitsB := digitsAt(a, i), digitsAt(b, i)
	continuesNumber := i > 0 && digitsAt(a[:i], i-1) > 0
	startsNumbers := digitsA > 0 && digitsB > 0
	if digitsA != digitsB && (continuesNumber || startsNumbers) {
		return cmp.Compare(digitsA, digitsB)
	}
	return cmp.Compare(a[i:], b[i:])
}

func digitsAt(text string, start int) (n int) {
	for start+n < len(text) && text[start+n]-'0' <= 9 {
		n++
	}
	return n
}

// SortedKeys returns a map's keys in the order of [Compare].
func SortedKeys[V any](m map[string]V) []string { return slices.SortedFunc(maps.Keys(m), Compare) }
