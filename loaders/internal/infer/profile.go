package infer

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/assay/assay/loaders/internal/datum"
	"github.com/assay/assay/loaders/internal/jsonpath"
	"github.com/assay/assay/loaders/internal/naming"
	"github.com/assay/assay/loaders/internal/source"
	"github.com/assay/assay/loaders/mapping"
	"github.com/tidwall/gjson"
)

// A profile holds, for some records, the values at every path in them.
type profile struct {
	root   *leaf
	leaves []*leaf // in order of path, so that nothing depends on the order of keys
	n      int
	places int // the paths met so far, with or without values
}

// A leaf is a path in the records. A profile lists those that end in a scalar or a list of scalars.
type leaf struct {
	keys   []string // everyElement stands for the elements of an array of objects
	path   string
	place  int      // when the file first shows it, which only orders runs
	words  []string // of its last key
	above  []string // the words of the keys above
	values []value
	rows   []int // the record that each value came from

	children map[string]*leaf
	texts    cells     // kept by column
	read     *readings // kept by readings
}

const (
	everyElement = "[]"

	profileDepth  = 4
	profilePlaces = 3000
	profileItems  = 50
	longestLabel  = 200
)

func profileOf(records []value) *profile { return profileAt("", records...) }

// profileAt profiles values whose paths start with prefix.
func profileAt(prefix string, records ...value) *profile {
	p := &profile{n: len(records), root: &leaf{path: prefix}}
	for row, record := range records {
		p.add(p.root, record, row)
	}
	return p.sorted()
}

func (p *profile) sorted() *profile {
	slices.SortFunc(p.leaves, func(a, b *leaf) int { return naming.Compare(a.path, b.path) })
	return p
}

func (p *profile) add(l *leaf, v value, row int) {
	switch {
	case l == nil || v.Type == gjson.Null:
	case v.IsObject(), isTuple(v):
		p.addMembers(l, v, row)
	case isListOfObjects(v):
		p.addElements(l, v, row)
	default:
		p.keep(l, v, row)
	}
}

func (p *profile) keep(l *leaf, v value, row int) {
	if l.values == nil {
		l.path, p.leaves = cmp.Or(l.path, "."), append(p.leaves, l)
	}
	// A field of each of the first records is most likely in them all.
	if seen := len(l.values); seen == someRecords && row == seen {
		l.values, l.rows = slices.Grow(l.values, p.n-seen), slices.Grow(l.rows, p.n-seen)
	}
	l.values, l.rows = append(l.values, v), append(l.rows, row)
}

func isListOfObjects(v value) bool {
	return v.IsArray() && strings.HasPrefix(strings.TrimSpace(v.Raw[1:]), "{")
}

func (p *profile) addMembers(l *leaf, object value, row int) {
	if len(l.keys) >= profileDepth {
		return
	}
	for key, member := range object.ForEach {
		if !source.IsLeftOutMark(key) && key.Str != everyElement {
			p.add(p.child(l, key.String()), member, row)
		}
	}
}

func (p *profile) addElements(l *leaf, array value, row int) {
	if l.repeated() {
		return
	}
	for i, element := range array.ForEach {
		if i.Num >= profileItems {
			break
		}
		p.add(p.child(l, everyElement), element, row)
	}
}

// child returns the path one key below l, or nil once the profile is full.
func (p *profile) child(l *leaf, key string) *leaf {
	if c := l.children[key]; c != nil || p.places >= profilePlaces {
		return c
	}
	c := l.below(key, key)
	c.place = p.places
	if l.children == nil {
		l.children = map[string]*leaf{}
	}
	l.children[key] = c
	p.places++
	return c
}

// below returns the path one key below l, which goes by name there, or else as l does.
func (l *leaf) below(key, name string) *leaf {
	// A record that is a bare value has the path ".", which its neighbours' members do not start with.
	parent := strings.TrimPrefix(l.path, ".")
	c := &leaf{keys: l.keys, path: jsonpath.Child(parent, key), words: l.words, above: l.above}
	if key == everyElement {
		c.path = parent + key
	}
	if name != "" || key == "" {
		c.keys, c.words, c.above = append(slices.Clip(l.keys), name), naming.Words(name), l.allWords()
	}
	// model.name is the model, and answers.text the answers.
	isName := name == "name" && asSystem.names(l.words)
	isText := name == "text" && heaviest(l.words, asQuestion, asResponse, asReference) >= known
	if isName || isText {
		c.words, c.above = l.words, l.above
	}
	return c
}

// key returns the last key as the file writes it.
func (l *leaf) key() string {
	if len(l.keys) == 0 {
		return ""
	}
	return l.keys[len(l.keys)-1]
}

func (l *leaf) parentKeys() []string { return l.keys[:max(len(l.keys)-1, 0)] }

func (l *leaf) isBeside(other *leaf) bool { return slices.Equal(l.parentKeys(), other.parentKeys()) }

// allWords returns the words of the leaf's whole path.
func (l *leaf) allWords() []string { return slices.Concat(l.above, l.words) }

func (l *leaf) isNamed(name string) bool { return strings.Join(l.words, "_") == name }

func (l *leaf) repeated() bool { return slices.Contains(l.keys, everyElement) }

func (l *leaf) isList() bool { return l.values[0].IsArray() }

func (l *leaf) isSingle() bool { return !l.repeated() && !l.isList() }

func (l *leaf) isShallow() bool { return len(l.keys) <= 2 }

func (l *leaf) isJudges() bool { return asJudge.names(l.above) }

// isOutside reports whether the leaf belongs to an object around the records.
func (l *leaf) isOutside() bool { return strings.HasPrefix(l.path, "^") }

func (l *leaf) any(test func(value) bool) bool { return slices.ContainsFunc(l.values, test) }

// isLabel reports whether the leaf is one short scalar in each record that has it.
func (l *leaf) isLabel() bool {
	return !l.repeated() && !l.any(func(v value) bool { return v.Type == gjson.JSON || len(v.Raw) > longestLabel })
}

func (l *leaf) hasText() bool { return l.any(func(v value) bool { return v.Str != "" }) }

func (l *leaf) isText() bool {
	return !l.repeated() && l.hasText() && !l.any(func(v value) bool { return v.Type == gjson.JSON })
}

// isWords reports whether some of the leaf's values are neither numbers nor verdicts.
func (l *leaf) isWords() bool { return l.readings().unread > 0 }

// field returns the leaf as a mapping's field, which is unset for a nil leaf.
func (l *leaf) field() mapping.Field {
	if l == nil {
		return mapping.Field{}
	}
	return mapping.At(l.path)
}

// readings are a leaf's values taken as verdicts.
type readings struct {
	numbers []float64
	rows    []int // the record of each number
	unread  int
}

func (l *leaf) readings() readings {
	if l.read == nil {
		l.read = new(l.readAs(nil))
	}
	return *l.read
}

// readAs reads the values with further words for scores.
func (l *leaf) readAs(coding map[string]float64) (read readings) {
	for i, v := range l.values {
		items := l.values[i : i+1]
		if v.Type == gjson.JSON {
			items = v.Array()
		}
		for _, item := range items {
			if r, err := datum.Verdict(item, coding); err != nil {
				read.unread++
			} else if !math.IsNaN(r.Value) {
				read.numbers, read.rows = append(read.numbers, r.Value), append(read.rows, l.rows[i])
			}
		}
		// Reading all of a column of prose or of ids would take most of inference's time.
		if read.unread > manyRecords && read.numbers == nil {
			return readings{unread: len(l.values)}
		}
	}
	return read
}

func (r readings) areBinary() bool { return !slices.ContainsFunc(r.numbers, datum.IsGraded) }

func (r readings) areFractions() bool {
	return len(r.numbers) > 0 && slices.Min(r.numbers) >= 0 && slices.Max(r.numbers) <= 1
}

// areAll reports whether every number is one of those given.
func (r readings) areAll(allowed ...float64) bool {
	return !slices.ContainsFunc(r.numbers, func(x float64) bool { return !slices.Contains(allowed, x) })
}

// covered returns the number of records that have a number.
func (r readings) covered() int { return len(slices.Compact(slices.Clone(r.rows))) }

func (r readings) byRow() map[int]float64 {
	numbers := make(map[int]float64, len(r.rows))
	for i, row := range r.rows {
		numbers[row] = r.numbers[i]
	}
	return numbers
}

// all returns the leaves that have at least some weight in a role and pass test: the shallowest
// first, then the heaviest, then by path.
func (p *profile) all(r role, least int, test func(*leaf) bool) []*leaf {
	found := p.where(func(l *leaf) bool { return r.of(l.words) >= least && test(l) })
	slices.SortStableFunc(found, func(a, b *leaf) int {
		return cmp.Or(len(a.keys)-len(b.keys), r.of(b.words)-r.of(a.words))
	})
	return found
}

// named returns the best leaf whose name suggests the role and that passes test, or nil.
func (p *profile) named(r role, test func(*leaf) bool) *leaf { return first(p.all(r, known, test)) }

// at returns the leaf at a path, or nil.
func (p *profile) at(path string) *leaf {
	return first(p.where(func(l *leaf) bool { return l.path == path }))
}

func first(leaves []*leaf) *leaf {
	if len(leaves) == 0 {
		return nil
	}
	return leaves[0]
}

func (p *profile) where(test func(*leaf) bool) (found []*leaf) {
	for _, l := range p.leaves {
		if test(l) {
			found = append(found, l)
		}
	}
	return found
}

// isCommon reports whether at least half of the records have the leaf.
func (p *profile) isCommon(l *leaf) bool { return 2*len(l.values) >= p.n }

// hasFewLabels reports whether a leaf varies, but has at most so many values, and two records for each.
func (p *profile) hasFewLabels(l *leaf, most int) bool {
	n := p.column(l).distinct()
	return n > 1 && n <= min(most, p.n/2)
}

// column returns a leaf's text in each record. The leaf may be nil.
func (p *profile) column(l *leaf) cells {
	if l == nil {
		return make(cells, p.n)
	}
	if l.texts == nil {
		l.texts = make(cells, p.n)
		for i, row := range l.rows {
			l.texts[row] = datum.Text(l.values[i])
		}
	}
	return l.texts
}

type value = datum.Value
