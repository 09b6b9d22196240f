package infer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/loaders/internal/naming"
	"github.com/tidwall/gjson"
)

// A shape is the keys of an object, or of the objects that a container holds.
type shape []string

const (
	verdictShape = "verdict"
	mostShapes   = 100
	mostKeys     = 100
	deepestShape = 3
)

func shapeOf(v value, depth int) shape {
	if v.Type != gjson.JSON {
		return nil
	}
	var keys shape
	var first value // under the least key, whatever their order
	var least string
	numbered := true
	for key, child := range v.ForEach {
		if keys == nil || key.Str < least {
			first, least = child, key.Str
		}
		keys, numbered = append(keys, key.Str), numbered && naming.IsNumbered(key.Str)
		// The same names may be over one table here, and over another or over totals there.
		if depth == 0 && isListOfObjects(child) {
			keys = keys[:len(keys)-1]
			for _, inner := range shapeOf(child, 1) {
				keys = append(keys, key.Str+inner)
			}
		}
		if v.IsArray() || len(keys) >= mostKeys {
			break
		}
	}
	if keys == nil || v.IsObject() && !numbered {
		return keys
	}
	inner := shape{first.Type.String()}
	if isBareVerdict(first) {
		inner = shape{verdictShape}
	} else if first.Type == gjson.JSON && depth < deepestShape {
		inner = shapeOf(first, depth+1)
	}
	for i := range inner {
		inner[i] = v.Raw[:1] + inner[i]
	}
	return inner
}

// resembles allows for a short record, such as one that holds only an id and an error, and for a
// system that logs more than the others.
func (s shape) resembles(other shape) bool {
	shared := len(s) - len(lists.Without(s, other...))
	shorter, longer := min(len(s), len(other)), max(len(s), len(other))
	if shorter <= 3 {
		return 2*shared >= longer || 2*shared > shorter
	}
	return 2*shared >= longer || 5*shared >= 4*shorter
}

// shapeAt returns the shape of the first member under key that is not empty.
func (c children) shapeAt(key string, bare bool) shape {
	if bare && isVerdictByID(key, c.members[key][0].value) {
		return shape{verdictShape}
	}
	for _, member := range c.members[key] {
		if s := shapeOf(member.value, 0); s != nil {
			return s
		}
	}
	return nil
}

// isVerdictByID tells "q17": true from "recall@5": 0.8.
func isVerdictByID(key string, v value) bool {
	if !naming.IsNumbered(key) || !isBareVerdict(v) && v.Type != gjson.Null {
		return false
	}
	return !namesMethod(naming.Words(key)) && !strings.Contains(key, "@")
}

// groupAlike gathers the keys whose members have the same shape. Scalars are gathered only if bare
// is set, and where they are verdicts under numbered keys.
func (c children) groupAlike(bare bool) (groups [][]string) {
	var shapes []shape
	for _, key := range c.keys {
		s := c.shapeAt(key, bare)
		if s == nil {
			continue
		}
		if i := slices.IndexFunc(shapes, s.resembles); i >= 0 {
			groups[i] = append(groups[i], key)
		} else if len(groups) < mostShapes {
			groups, shapes = append(groups, []string{key}), append(shapes, s)
		}
	}
	return groups
}

// A recordList is the records of the arrays under one key.
type recordList struct {
	*profile
	key     string
	thinned bool
}

func (c children) listAt(key string) recordList {
	inside := childrenOf(c.members[key], false)
	return recordList{profileOf(valuesOf(inside.elements)), key, inside.leftOut > 0}
}

func (l recordList) isCalled(r role) bool { return r.hasAny(naming.Words(l.key)) }

// shares returns how many of the list's records the other has too, going by some of their fields.
func (l recordList) shares(other recordList, fields ...*leaf) (shared int) {
	mine, theirs := make(cells, l.n), make(cells, other.n)
	for _, f := range fields {
		own, match := l.column(f), other.column(other.at(f.path))
		if len(fields) == 1 {
			own, match = own.shortened(), match.shortened()
		}
		mine, theirs = mine.within(own), theirs.within(match)
	}
	slices.Sort(theirs)
	for _, record := range mine {
		if _, found := slices.BinarySearch(theirs, record); found {
			shared++
		}
	}
	return shared
}

// copies reports whether the list repeats records of the other. One that is named like an excerpt
// does, unless its questions are known to be others.
func (l recordList) copies(other recordList, excerpt, partial bool) bool {
	if excerpt {
		name := l.anchorIn(other.profile)
		unknown := partial || other.thinned || name == nil
		return unknown || l.shares(other, name) > 0
	}
	// Records of a verdict alone may coincide by chance.
	mayBeCopy := l.n < other.n || l.n == other.n && l.isCalled(asRows)
	return mayBeCopy && len(l.leaves) > 1 && l.shares(other, l.leaves...) == l.n
}

// anchorIn returns the field that names the questions in both profiles, or nil.
func (p *profile) anchorIn(other *profile) *leaf {
	shared := func(l *leaf) bool { return l.isSingle() && !asCluster.names(l.words) && other.at(l.path) != nil }
	return cmp.Or(p.named(asQuestion, shared), p.named(asID, shared))
}

// withoutCopies leaves out arrays that repeat records found beside them, such as a list of failures.
func (c children) withoutCopies(keys []string, partial bool) []string {
	const mostLists = 50
	// Numbered keys are conversations or trials, and comparing them all would be slow.
	unnumbered := slices.ContainsFunc(keys, func(key string) bool { return !naming.IsNumbered(key) })
	few := len(keys) >= 2 && len(keys) <= mostLists
	if !few || !unnumbered || !c.members[keys[0]][0].IsArray() {
		return keys
	}
	var beside []recordList
	for _, key := range keys {
		beside = append(beside, c.listAt(key))
	}
	slices.SortStableFunc(beside, func(a, b recordList) int { return a.n - b.n })
	sortedByOutcome := slices.ContainsFunc(beside, func(l recordList) bool { return l.isCalled(asPasses) })
	for _, l := range beside {
		excerpt := l.isCalled(asFailures) && !sortedByOutcome
		if slices.ContainsFunc(beside, func(other recordList) bool {
			return other.key != l.key && slices.Contains(keys, other.key) && l.copies(other, excerpt, partial)
		}) {
			keys = lists.Without(keys, l.key)
		}
	}
	return keys
}
