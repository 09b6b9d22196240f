package draft

import (
	"encoding/binary"
	"iter"
	"math/bits"
	"slices"
	"strings"
	"unsafe"

	"github.com/tidwall/gjson"

	"github.com/assay/assay/loaders/internal/datum"
)

// A GoldSet is a question's distinct gold items, with their grades if the file gives any.
type GoldSet struct {
	Items  []string
	Grades []float64
	Whole  string // the one text that the items were split from, if they were
}

// A List is a ranked list as a JSON array of strings. Most are searched as they stand in the file,
// which is far quicker than decoding fifty ids to find two.
type List struct {
	Text   string
	Plain  bool // it has no escapes, so each item is the text between two quotes
	Depth  int
	Whole  string    // the one text that the items were split from, if they were
	Scores []float64 // of the items, where some are tied
}

// ListOf returns the list that a JSON array is. Its depth holds only if it is plain.
func ListOf(text string) List {
	quotes := strings.Count(text, `"`)
	// With one comma fewer than strings, and no brackets inside, every element is a string.
	allStrings := strings.Count(text, ",") == quotes/2-1 && strings.IndexByte(text, '{') < 0 &&
		strings.IndexByte(text[1:], '[') < 0
	return List{Text: text, Plain: allStrings && strings.IndexByte(text, '\\') < 0, Depth: quotes / 2}
}

// All yields the items, best first.
func (l *List) All(yield func(item string) bool) {
	if !l.Plain {
		datum.EachItem(gjson.Parse(l.Text))(yield)
		return
	}
	rest := l.Text
	for range l.Depth {
		var item string
		_, rest, _ = strings.Cut(rest, `"`)
		item, rest, _ = strings.Cut(rest, `"`)
		if !yield(strings.TrimSpace(item)) {
			return
		}
	}
}

// Items appends the first n items of the list.
func (l *List) Items(n int, items []string) []string {
	end := len(items) + n
	items = slices.Grow(items, min(n, l.Depth))
	for item := range l.All {
		if len(items) == end {
			break
		}
		items = append(items, item)
	}
	return items
}

// mostSearched is the number of gold items past which decoding the list is quicker than searching it.
const mostSearched = 16

// Score sets the ranks of the gold items on q, in the memory of ranks.
func (l *List) Score(q *Row, gold GoldSet, ranks []int32) {
	rank := l.rank
	// What looked like several ids is one if the other side has it as it stands.
	if l.Whole != "" && slices.Contains(gold.Items, l.Whole) {
		rank = rankIn(slices.Values([]string{l.Whole}), gold)
	} else if !l.Plain || len(gold.Items) > mostSearched {
		rank = rankIn(l.All, gold)
	}
	if gold.Whole != "" && rank(gold.Whole) > 0 {
		gold = GoldSet{Items: []string{gold.Whole}, Grades: gold.Grades[:min(1, len(gold.Grades))]}
	}
	q.Gold, q.Ranks = int32(len(gold.Items)), ranks[:0]
	for _, item := range gold.Items {
		if place := rank(item); place > 0 {
			q.Ranks = append(q.Ranks, place)
		}
	}
	slices.Sort(q.Ranks)
	if gold.Grades != nil || q.Grades != nil {
		q.Edit().Grades = gold.gradesInOrder(q.Ranks, rank)
	}
	if l.Scores != nil {
		q.Edit().ties = tiesAt(q.Ranks, l.Scores)
	}
	if l.startsWith(q.ID) {
		q.Edit().findsItself = !slices.Contains(gold.Items, q.ID)
	}
}

// startsWith reports whether an id is among the first few items, as a query that is also a document is.
func (l *List) startsWith(id string) bool {
	const few = 3
	if id == "" || !l.Plain {
		return id != "" && slices.Contains(l.Items(few, nil), id)
	}
	end := 0
	for range few {
		next := strings.IndexByte(l.Text[end:], ',')
		if next < 0 {
			return l.rank(id) > 0
		}
		end += next + 1
	}
	return (&List{Text: l.Text[:end]}).rank(id) > 0
}

// gradesInOrder returns the grades of the items at ranks, and then those of the items missed.
func (gold GoldSet) gradesInOrder(ranks []int32, rank func(item string) int32) []float64 {
	if gold.Grades == nil {
		return nil
	}
	grades := make([]float64, len(ranks), len(gold.Items))
	for i, item := range gold.Items {
		if j, found := slices.BinarySearch(ranks, rank(item)); found {
			grades[j] = gold.Grades[i]
		} else {
			grades = append(grades, gold.Grades[i])
		}
	}
	return grades
}

// rankIn returns what gives the first place of a gold item in a list, or 0. It holds only the gold,
// which is nearly always the shorter.
func rankIn(list iter.Seq[string], gold GoldSet) func(item string) int32 {
	places := make(map[string]int32, len(gold.Items)+1)
	places[gold.Whole] = 0
	for _, item := range gold.Items {
		places[item] = 0
	}
	place := int32(0)
	for item := range list {
		place++
		if first, isGold := places[item]; isGold && first == 0 {
			places[item] = place
		}
	}
	return func(item string) int32 { return places[item] }
}

// rank returns the first place, from 1, that holds item, or 0. A repeat of an item takes up a
// place but earns nothing.
func (l *List) rank(item string) int32 {
	// Ids tend to share their beginnings, so the search is for the last two bytes and the closing quote.
	before, last := byte('"'), item[len(item)-1]
	if len(item) > 1 {
		before = item[len(item)-2]
	}
	text := l.Text
	for end := len(item) + 1; end < len(text); end++ {
		end = skipTo(text, end, before, last)
		start := end - len(item)
		inQuotes := end < len(text) && text[end] == '"' && text[start-1] == '"'
		if !inQuotes || text[start:end] != item {
			continue
		}
		if quotes := strings.Count(text[:end], `"`); quotes%2 == 1 {
			return int32(quotes/2 + 1)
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
		differs := binary.LittleEndian.Uint64(window) ^ wantA
		differs |= binary.LittleEndian.Uint64(window[1:]) ^ wantB
		differs |= binary.LittleEndian.Uint64(window[2:]) ^ ones*'"'
		if zeros := (differs - ones) &^ differs & highs; zeros != 0 {
			return i + bits.TrailingZeros64(zeros)/8
		}
	}
	return i
}
