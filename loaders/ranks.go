package loaders

import (
	"errors"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// A goldSet is a question's distinct gold items, with their grades if the file gives any.
type goldSet struct {
	items  []string
	grades []float64
}

// readGold reads a list of items, or an object from item to grade in which 0 means not relevant.
// The result reuses the memory of items.
func readGold(f *field, values []value, items []string) (goldSet, error) {
	gold := goldSet{items: items[:0]}
	if len(values) == 1 && values[0].IsObject() {
		for item, v := range values[0].ForEach {
			grade, err := readVerdict(v, nil)
			if err != nil {
				return gold, err
			}
			if grade.value > 0 && item.Str != "" {
				gold.items, gold.grades = append(gold.items, item.Str), append(gold.grades, grade.value)
			}
		}
		return gold, nil
	}
	for _, v := range values {
		gold.items = itemsOf(v, gold.items)
	}
	if f.find != nil {
		var rewritten []string
		for _, item := range gold.items {
			rewritten = f.rewrite(item, rewritten)
		}
		gold.items = rewritten
	}
	slices.Sort(gold.items)
	if gold.items = slices.Compact(gold.items); len(gold.items) > 0 && gold.items[0] == "" {
		gold.items = gold.items[1:]
	}
	return gold, nil
}

// A list is a ranked list as a JSON array of strings. Most are searched as they stand in the file,
// which is far quicker than decoding fifty ids to find two.
type list struct {
	text  string
	plain bool // it has no escapes, so each item is the text between two quotes
	depth int
}

func readList(f *field, values []value) (list, error) {
	if len(values) == 1 && f.find == nil && values[0].IsArray() {
		if l := plainList(values[0].Raw); l.plain {
			return l, nil
		}
	}
	var items []string
	for _, v := range values {
		items = itemsOf(v, items)
	}
	if len(values) == 1 && values[0].IsObject() {
		items = byScore(values[0])
	}
	text := []byte{'['}
	for _, item := range items {
		if strings.HasPrefix(item, "{") || strings.HasPrefix(item, "[") && gjson.Valid(item) {
			return list{}, errors.New("the ranked items are not ids; name the id in a --mapping file, as in `ranked: \"hits[].id\"`")
		}
		if f.find != nil {
			if rewritten := f.rewrite(item, nil); rewritten != nil {
				item = rewritten[0]
			}
		}
		text = appendString(appendKey(text, nil), item)
	}
	l := plainList(string(append(text, ']')))
	l.depth = len(items)
	return l, nil
}

// byScore returns the keys of an object from item to score, best first.
func byScore(scores value) (items []string) {
	var scored []scoredItem
	for item, score := range scores.ForEach {
		scored = append(scored, scoredItem{item.Str, score.Float()})
	}
	sortByScore(scored)
	for _, s := range scored {
		items = append(items, s.item)
	}
	return items
}

func plainList(text string) list {
	quotes := strings.Count(text, `"`)
	// With one comma fewer than strings, and no brackets inside, every element is a string.
	plain := strings.Count(text, ",") == quotes/2-1 && strings.IndexByte(text, '\\') < 0 &&
		strings.IndexByte(text, '{') < 0 && strings.IndexByte(text[1:], '[') < 0
	return list{text, plain, quotes / 2}
}

// rank returns the first place, from 1, that holds item, or 0. A repeat of an item takes up a
// place but earns nothing.
func (l list) rank(item string) int32 {
	// The search starts from the item's end, because ids tend to share their beginnings.
	tail := item[max(len(item)-2, 0):]
	for from := 0; ; {
		i := strings.Index(l.text[from:], tail)
		if i < 0 {
			return 0
		}
		end := from + i + len(tail)
		if start := end - len(item); start > 0 && end < len(l.text) && l.text[end] == '"' && l.text[start-1] == '"' && l.text[start:end] == item {
			if quotes := strings.Count(l.text[:start], `"`); quotes%2 == 1 {
				return int32(quotes/2 + 1)
			}
		}
		from += i + 1
	}
}

// score sets the ranks of the gold items on q, in the memory of ranks.
func (l list) score(q *Question, gold goldSet, ranks []int32) {
	rank := l.rank
	if !l.plain || len(gold.items) > 16 {
		places := map[string]int32{}
		for i, item := range slices.Backward(itemsOf(gjson.Parse(l.text), nil)) {
			places[item] = int32(i + 1)
		}
		rank = func(item string) int32 { return places[item] }
	}
	q.Gold, q.Ranks = int32(len(gold.items)), ranks[:0]
	for _, item := range gold.items {
		if place := rank(item); place > 0 {
			q.Ranks = append(q.Ranks, place)
		}
	}
	slices.Sort(q.Ranks)
	if gold.grades == nil {
		return
	}
	grades := make([]float64, len(q.Ranks), len(gold.items))
	for i, item := range gold.items {
		if j, found := slices.BinarySearch(q.Ranks, rank(item)); found {
			grades[j] = gold.grades[i]
		} else {
			grades = append(grades, gold.grades[i])
		}
	}
	q.edit().Grades = grades
}
