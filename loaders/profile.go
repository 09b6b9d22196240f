package loaders

import (
	"math"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// A profile holds, for some records, the values at every path in them.
type profile struct {
	leaves []*leaf
	byPath map[string]*leaf
	n      int
}

// A leaf is a path that ends in a scalar or in a list of scalars.
type leaf struct {
	keys   []string // "[]" stands for every element of an array of objects
	path   string
	name   string // the last key, normalised
	words  []string
	values []value
	rows   []int // the record that each value came from
}

const (
	profileDepth  = 4
	profileLeaves = 2000
	profileItems  = 50
)

func profileOf(records []value) *profile {
	p := &profile{byPath: map[string]*leaf{}, n: len(records)}
	for row, record := range records {
		p.add(record, nil, "", row)
	}
	return p
}

func (p *profile) add(v value, keys []string, path string, row int) {
	switch {
	case v.IsObject():
		if len(keys) >= profileDepth {
			return
		}
		for key, member := range v.ForEach {
			if !isLeftOutMark(key) && key.Str != footerKey {
				p.add(member, append(keys, key.Str), pathTo(path, key.Str), row)
			}
		}
	case v.IsArray() && v.Get("0").IsObject():
		if slices.Contains(keys, "[]") {
			return
		}
		for i, element := range v.ForEach {
			if i.Num >= profileItems {
				break
			}
			p.add(element, append(keys, "[]"), path+"[]", row)
		}
	case v.Type != gjson.Null:
		l := p.byPath[path]
		if l == nil && len(p.leaves) < profileLeaves {
			l = newLeaf(keys, path)
			p.byPath[path], p.leaves = l, append(p.leaves, l)
		}
		if l != nil {
			l.values, l.rows = append(l.values, v), append(l.rows, row)
		}
	}
}

func newLeaf(keys []string, path string) *leaf {
	if len(keys) == 0 {
		return &leaf{path: "."}
	}
	words := wordsOf(keys[len(keys)-1])
	return &leaf{keys: slices.Clone(keys), path: path, words: words, name: strings.Join(words, "_")}
}

func (l *leaf) repeated() bool { return slices.Contains(l.keys, "[]") }
func (l *leaf) isList() bool   { return l.values[0].IsArray() }

// parentWords returns the words in the keys above the leaf.
func (l *leaf) parentWords() []string {
	return wordsOf(strings.Join(l.keys[:max(len(l.keys)-1, 0)], " "))
}

// column returns the leaf's text in each of n records, and "" where it is absent.
func (l *leaf) column(n int) []string {
	texts := make([]string, n)
	if l != nil {
		for i, row := range l.rows {
			texts[row] = textOf(l.values[i])
		}
	}
	return texts
}

// numbers returns the leaf's values as verdicts, and how many could not be read as such.
func (l *leaf) numbers() (numbers []float64, unread int) {
	for _, v := range l.values {
		for _, item := range v.Array() {
			if r, err := readVerdict(item, nil); err != nil {
				unread++
			} else if !math.IsNaN(r.value) {
				numbers = append(numbers, r.value)
			}
		}
	}
	return numbers, unread
}

// isLabel reports whether the leaf is one short scalar in each record that has it.
func (l *leaf) isLabel() bool {
	return !l.repeated() && !slices.ContainsFunc(l.values, func(v value) bool { return v.Type == gjson.JSON || len(v.Raw) > 200 })
}

func (l *leaf) isText() bool {
	return !l.repeated() && !slices.ContainsFunc(l.values, func(v value) bool { return v.Type == gjson.JSON }) &&
		slices.ContainsFunc(l.values, func(v value) bool { return v.Str != "" })
}

// all returns the leaves with any of the names that pass test: the shallowest first, then in
// the order of the names.
func (p *profile) all(names []string, test func(*leaf) bool) []*leaf {
	var found []*leaf
	for _, l := range p.leaves {
		if slices.Contains(names, l.name) && test(l) {
			found = append(found, l)
		}
	}
	slices.SortStableFunc(found, func(a, b *leaf) int {
		if len(a.keys) != len(b.keys) {
			return len(a.keys) - len(b.keys)
		}
		return slices.Index(names, a.name) - slices.Index(names, b.name)
	})
	return found
}

// named returns the best of the leaves that all would return, or nil.
func (p *profile) named(names []string, test func(*leaf) bool) *leaf {
	if found := p.all(names, test); len(found) > 0 {
		return found[0]
	}
	return nil
}

// field returns the leaf as a mapping's field, which is unset for a nil leaf.
func (l *leaf) field() Field {
	if l == nil {
		return Field{}
	}
	return at(l.path)
}

func distinct(texts []string) int {
	seen := map[string]bool{}
	for _, text := range texts {
		if text != "" {
			seen[text] = true
		}
	}
	return len(seen)
}

// combine returns, for each row, the texts of all the columns as one.
func combine(columns ...[]string) []string {
	combined := slices.Clone(columns[0])
	for _, column := range columns[1:] {
		for i := range combined {
			combined[i] += "\x00" + column[i]
		}
	}
	return combined
}

// recursAcross reports whether rows of one identity mostly occur under several labels, as the
// same questions do under several systems.
func recursAcross(identities, labels []string) bool {
	first, several, sizes := map[string]string{}, map[string]bool{}, map[string]int{}
	for i, identity := range identities {
		if identity == "" || labels[i] == "" {
			continue
		}
		if label, seen := first[identity]; !seen {
			first[identity] = labels[i]
		} else if label != labels[i] {
			several[identity] = true
		}
		sizes[labels[i]]++
	}
	// Measuring against the label of middling size allows for one system with a partial run.
	var counts []int
	for _, n := range sizes {
		counts = append(counts, n)
	}
	slices.Sort(counts)
	return len(several) > 0 && (2*len(several) >= len(first) || 2*len(several) >= counts[(len(counts)-1)/2] && len(counts) <= 20)
}
