package datum

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/assay/assay/loaders/internal/naming"
)

// Items appends the items of a list, which may be written inside a string in square brackets. Any
// other value is a list of one.
func Items(v Value, items []string) []string {
	if strings.HasPrefix(strings.TrimSpace(v.Str), "[") {
		v, _ = Collection(v)
	}
	if !v.IsArray() {
		if text := itemText(v); text != "" {
			return append(items, text)
		}
		return items
	}
	return slices.AppendSeq(items, EachItem(v))
}

// EachItem yields the items of an array, without holding them all.
func EachItem(array Value) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, item := range array.ForEach {
			if !yield(itemText(item)) {
				return
			}
		}
	}
}

func itemText(v Value) string {
	switch v.Type {
	case gjson.Null:
		return ""
	case gjson.Number:
		return WithoutFraction(v.Raw)
	}
	return Text(v)
}

// IDs is like [Items], and also reads a [Collection] and ids that share a cell, as in d1;d2.
func IDs(v Value, items []string) []string {
	v, _ = Collection(v)
	if parts, _ := Split(v); parts != nil {
		return append(items, parts...)
	}
	return Items(v, items)
}

// separators may stand between the ids in a cell, the likeliest first.
var separators = []string{";", "|", "\n", ",", " "}

// Split returns the ids that share a text, and what parts them, or nil if it is one id.
func Split(v Value) (parts []string, separator string) {
	text := Text(v)
	if v.Type != gjson.String || strings.HasPrefix(text, "[") {
		return nil, ""
	}
	for _, candidate := range separators {
		split := splitAt(text, candidate)
		// In c1|d4,c1|d3 the bar is part of each id.
		if split != nil && (parts == nil || holdEqually(split, separator)) {
			parts, separator = split, candidate
		}
	}
	return parts, separator
}

func splitAt(text, separator string) []string {
	if !strings.Contains(text, separator) {
		return nil
	}
	parts := strings.Split(text, separator)
	for i := range parts {
		parts[i] = strings.TrimSpace(parts[i])
	}
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	// A comma or a space may be part of a title, so it divides only parts that are numbered.
	isTitle := func(part string) bool { return strings.Contains(part, " ") || !naming.IsNumbered(part) }
	mayBeInTitle := separator == "," || separator == " "
	if len(parts) < 2 || mayBeInTitle && slices.ContainsFunc(parts, isTitle) {
		return nil
	}
	return parts
}

// holdEqually reports whether each part has a separator inside it, and all the same number.
func holdEqually(parts []string, separator string) bool {
	inside := func(part string) int { return strings.Count(strings.Trim(part, separator), separator) }
	n := inside(parts[0])
	return n > 0 && !slices.ContainsFunc(parts, func(part string) bool { return inside(part) != n })
}

// IsBrokenList reports whether a text is in square brackets, and yet no [Collection].
func IsBrokenList(v Value) bool {
	v, _ = Collection(v)
	text := Text(v)
	return v.Type == gjson.String && strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]")
}

// A ScoredItem is a retrieved or judged item with its score or grade.
type ScoredItem struct {
	Item  string
	Score float64
}

// SortByScore orders items as trec_eval does: by score, then by id, both descending. It reports
// whether any two have the same score.
func SortByScore(items []ScoredItem) (tied bool) {
	slices.SortFunc(items, func(a, b ScoredItem) int {
		if a.Score != b.Score {
			return cmp.Compare(b.Score, a.Score)
		}
		tied = true // a sort compares every two items that end up side by side
		return strings.Compare(b.Item, a.Item)
	})
	return tied
}
