package loaders

import (
	"encoding/binary"
	"errors"
	"math/bits"
	"slices"
	"strings"
	"unsafe"

	"github.com/tidwall/gjson"
)

// A goldSet is a question's distinct gold items, with their grades if the file gives any.
type goldSet struct {
	items  []string
	grades []float64
	whole  string // the one text that the items were split from, if they were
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
	for i := range values {
		if raw := values[i].Raw; raw[0] == '[' && plainList(raw).plain {
			gold.items = plainItems(raw, gold.items)
		} else {
			gold.items = f.ids(values[i], gold.items)
		}
	}
	if len(values) == 1 && len(gold.items) > 1 && values[0].Type == gjson.String && f.find == nil {
		gold.whole = textOf(values[0])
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

// ids appends the ids in a value. Each value of a path such as hits[].id is one id, whatever it holds.
func (f *field) ids(v value, items []string) []string {
	if f.find != nil || strings.ContainsAny(f.text, "[*") {
		return itemsOf(v, items)
	}
	return idsOf(v, items)
}

// A list is a ranked list as a JSON array of strings. Most are searched as they stand in the file,
// which is far quicker than decoding fifty ids to find two.
type list struct {
	text  string
	plain bool // it has no escapes, so each item is the text between two quotes
	depth int
}

func readList(f *field, values []value) (list, error) {
	if len(values) == 1 && f.find == nil && values[0].Raw[0] == '[' {
		if l := plainList(values[0].Raw); l.plain {
			return l, nil
		}
	}
	var items []string
	for _, v := range values {
		items = f.ids(v, items)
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

func plainItems(text string, items []string) []string {
	for {
		_, rest, found := strings.Cut(text, `"`)
		if !found {
			return items
		}
		var item string
		item, text, _ = strings.Cut(rest, `"`)
		items = append(items, strings.TrimSpace(item))
	}
}

// rank returns the first place, from 1, that holds item, or 0. A repeat of an item takes up a
// place but earns nothing.
func (l list) rank(item string) int32 {
	// Ids tend to share their beginnings, so the search is for the last two bytes and the closing quote.
	before, last := byte('"'), item[len(item)-1]
	if len(item) > 1 {
		before = item[len(item)-2]
	}
	for end := len(item) + 1; end < len(l.text); end++ {
		if end = skipTo(l.text, end, before, last); end < len(l.text) && l.text[end] == '"' && l.text[end-len(item):end] == item && l.text[end-len(item)-1] == '"' {
			if quotes := strings.Count(l.text[:end], `"`); quotes%2 == 1 {
				return int32(quotes/2 + 1)
			}
		}
	}
	return 0
}

// skipTo moves from i toward the next quote that follows the bytes a and b, eight places at a time.
func skipTo(text string, i int, a, b byte) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	data := unsafe.Slice(unsafe.StringData(text), len(text))
	wantA, wantB := ones*uint64(a), ones*uint64(b)
	for ; i+8 <= len(data); i += 8 {
		window := data[i-2 : i+8]
		differs := (binary.LittleEndian.Uint64(window) ^ wantA) | (binary.LittleEndian.Uint64(window[1:]) ^ wantB) | (binary.LittleEndian.Uint64(window[2:]) ^ ones*'"')
		if zeros := (differs - ones) &^ differs & highs; zeros != 0 {
			return i + bits.TrailingZeros64(zeros)/8
		}
	}
	return i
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
	// What looked like several ids is one if the list has it as it stands.
	if gold.whole != "" && rank(gold.whole) > 0 {
		gold.items = []string{gold.whole}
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
