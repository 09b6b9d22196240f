package infer

import (
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/loaders/internal/datum"
	"github.com/assay/assay/loaders/internal/naming"
	"github.com/assay/assay/loaders/internal/source"
	"github.com/tidwall/gjson"
)

// A search gathers the collections of a sample.
type search struct {
	Request
	partial bool // the file goes on past the sample
	found   []*collection
}

const (
	deepestRoute    = 7
	mostCollections = 200
)

func findCollections(taken source.Sample, request Request) []*collection {
	s := search{Request: request, partial: taken.Partial}
	all := gjson.Parse(taken.Values)
	first := all.Get("0")
	if first.IsArray() || taken.Count == 1 {
		s.visit([]node{{value: first}}, route{}, nil)
	}
	areLines := taken.Count > 1 || len(s.found) == 0 && isOneQuestion(first)
	if first.IsObject() && areLines {
		s.visit([]node{{value: all}}, route{}, nil)
	}
	return s.found
}

// holdsRecords reports whether a document's header has records of its own.
func holdsRecords(header string) bool {
	found := findCollections(source.Sample{Values: "[" + header + "]", Count: 1}, Request{})
	return slices.ContainsFunc(found, (*collection).holdsOutcomes)
}

// children are what some containers hold.
type children struct {
	elements []node
	keys     []string // sorted
	members  map[string][]node
	leftOut  int
}

// childrenOf opens the nodes. It takes an array's bare verdicts as elements only if bare is set.
func childrenOf(nodes []node, bare bool) children {
	c := children{members: map[string][]node{}}
	mayBeRecord := func(v value) bool { return v.Type == gjson.JSON || bare && isBareVerdict(v) }
	for _, n := range nodes {
		if n.Type != gjson.JSON || isTuple(n.value) {
			continue
		}
		var around []value
		if n.IsObject() {
			around = append(slices.Clip(n.around), n.value)
		}
		for key, child := range n.ForEach {
			switch {
			case source.IsLeftOutMark(key) || source.IsLeftOutMark(child):
				more, _ := strconv.Atoi(strings.TrimPrefix(key.Str+child.Str, source.LeftOutMark))
				c.leftOut += more
			case n.IsArray() && mayBeRecord(child):
				index := strconv.Itoa(int(key.Num))
				if len(c.elements) == manyRecords { // growing by steps would allocate five times the room
					c.elements = slices.Grow(c.elements, max(int(n.Get("#").Int())-manyRecords, 0))
				}
				c.elements = append(c.elements, node{child, append(slices.Clip(n.keys), index), n.around})
			case n.IsObject() && key.Str != "":
				if c.members[key.Str] == nil {
					c.keys = append(c.keys, key.Str)
				}
				c.members[key.Str] = append(c.members[key.Str], node{child, n.keys, around})
			}
		}
	}
	slices.SortFunc(c.keys, naming.Compare)
	return c
}

// gather returns the members under the keys as what a wildcard would take.
func (c children) gather(keys []string) (nodes []node, skipped []string) {
	gathered := map[string]bool{}
	for _, key := range keys {
		gathered[key] = true
		for _, n := range c.members[key] {
			nodes = append(nodes, node{n.value, append(slices.Clip(n.keys), key), n.around[:len(n.around)-1]})
		}
	}
	return nodes, slices.DeleteFunc(slices.Clone(c.keys), func(key string) bool { return gathered[key] })
}

func isBareVerdict(v value) bool {
	if v.Type == gjson.JSON {
		return false
	}
	r, err := datum.Verdict(v, nil)
	return err == nil && r.Value >= 0 && r.Value <= 1
}

// visit looks inside values that all lie at the end of one route.
func (s *search) visit(nodes []node, r route, parent *collection) {
	if len(r.steps) > deepestRoute || len(s.found) > mostCollections {
		return
	}
	inside := childrenOf(nodes, len(r.steps) <= 1)
	if inside.elements != nil {
		s.consider(inside.elements, r.with(routeStep{elements: true}), inside.leftOut, parent)
	}
	for _, alike := range inside.groupAlike(!r.entersArray()) {
		if alike = inside.withoutCopies(alike, s.partial); len(alike) == 1 {
			s.visit(inside.members[alike[0]], r.with(routeStep{key: alike[0]}), parent)
			continue
		}
		gathered, skipped := inside.gather(alike)
		s.consider(gathered, r.with(routeStep{}, skipped...), inside.leftOut, parent)
	}
}

// consider weighs values as the records, and looks inside them unless they plainly are.
func (s *search) consider(nodes []node, r route, leftOut int, parent *collection) {
	if nodes[0].IsArray() {
		s.visit(nodes, r, parent)
		return
	}
	isPart := asPart.hasAny(r.lastWords())
	if parent != nil && isPart && !parent.nestsQuestions() {
		return
	}
	c := newCollection(nodes, r, leftOut, s)
	// A judge's marks on each point of a rubric are parts of the scored record around them.
	isMarks := !c.isAboutQuestions() && (isPart || asJudge.names(r.lastWords()))
	scoredAround := func(outer *collection) bool { return outer.weight() >= answerScore && outer.overlaps(r) }
	if isMarks && slices.ContainsFunc(s.found, scoredAround) {
		return
	}
	// Records that ask more questions than their parents number lie in conversations, not in questions.
	if parent != nil && (parent.question != nil || c.column(c.question).distinct() <= parent.n) {
		c.parent = parent
	}
	summary := c.isSummary()
	if !summary && c.isPlausible() {
		s.found = append(s.found, c)
	}
	if c.question != nil || c.isIdentified() {
		if c.weight() >= answerScore && !summary && !c.nestsQuestions() {
			return
		}
		parent = c
	}
	s.visit(c.records, r, parent)
}
