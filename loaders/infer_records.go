package loaders

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

// A node is a value in a sample, with the way to it.
type node struct {
	value
	keys   []string // the key or index taken at each wildcard
	around []value  // the objects entered by a named key, outermost first
}

// A route is a records path in the making.
type route struct {
	steps []routeStep
	skip  []string // keys that its wildcards must pass over
}

type routeStep struct {
	key      string // empty at a wildcard
	elements bool   // the wildcard is over an array
	capture  string // what the wildcard's key turns out to be
}

func (r route) with(s routeStep, skip ...string) route {
	return route{append(slices.Clip(r.steps), s), append(slices.Clip(r.skip), skip...)}
}

func (r route) String() string {
	text := ""
	for _, s := range r.steps {
		switch {
		case s.key != "":
			text = pathTo(text, s.key)
		case s.capture != "":
			text += ".{" + s.capture + "}"
		case s.elements:
			text += "[]"
		default:
			text += ".*"
		}
	}
	return strings.TrimPrefix(text, ".")
}

// lastWords returns the words of the last named key.
func (r route) lastWords() []string {
	for _, s := range slices.Backward(r.steps) {
		if s.key != "" {
			return wordsOf(s.key)
		}
	}
	return nil
}

// A collection is a set of like values that may be the per-question records.
type collection struct {
	route
	*profile
	records  []node
	count    int // including those left out of the sample
	verdicts []verdict
	question *leaf
	id       *leaf
	parent   *collection // the questions that these records lie inside, if any
}

// A search gathers the collections of a sample.
type search struct {
	wanted []string
	found  []*collection
}

// profileRecords bounds the records studied in each collection.
const profileRecords = 4000

func findCollections(taken sample, wanted []string) []*collection {
	s := search{wanted: wanted}
	all := gjson.Parse(taken.values)
	first := all.Get("0")
	if first.IsArray() || taken.count == 1 {
		s.visit([]node{{value: first}}, route{}, nil)
	}
	if first.IsObject() && (taken.count > 1 || len(s.found) == 0 && isOneQuestion(first)) {
		s.visit([]node{{value: all}}, route{}, nil)
	}
	return s.found
}

// visit looks inside values that all lie at the end of one route.
func (s *search) visit(nodes []node, r route, parent *collection) {
	if len(r.steps) > 7 || len(s.found) > 200 {
		return
	}
	var elements []node
	var keys []string
	members, leftOut := map[string][]node{}, 0
	for _, n := range nodes {
		for key, child := range n.ForEach {
			switch {
			case n.Type != gjson.JSON:
			case isLeftOutMark(key) || isLeftOutMark(child):
				more, _ := strconv.Atoi(strings.TrimPrefix(key.Str+child.Str, leftOutMark))
				leftOut += more
			case n.IsArray() && (child.Type == gjson.JSON || len(r.steps) <= 1 && isBareVerdict(child)):
				elements = append(elements, node{child, append(slices.Clip(n.keys), key.String()), n.around})
			case n.IsObject() && key.Str != "":
				if members[key.Str] == nil {
					keys = append(keys, key.Str)
				}
				members[key.Str] = append(members[key.Str], node{child, n.keys, append(slices.Clip(n.around), n.value)})
			}
		}
	}
	if elements != nil {
		s.consider(elements, r.with(routeStep{elements: true}), leftOut, parent)
	}
	inArray := slices.ContainsFunc(r.steps, func(s routeStep) bool { return s.elements })
	for _, alike := range groupAlike(keys, members, !inArray) {
		if len(alike) == 1 {
			s.visit(members[alike[0]], r.with(routeStep{key: alike[0]}), parent)
			continue
		}
		var children []node
		inGroup := map[string]bool{}
		for _, key := range alike {
			inGroup[key] = true
			for _, n := range members[key] {
				children = append(children, node{n.value, append(slices.Clip(n.keys), key), n.around[:len(n.around)-1]})
			}
		}
		skip := slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return inGroup[key] })
		s.consider(children, r.with(routeStep{}, skip...), leftOut, parent)
	}
}

func isBareVerdict(v value) bool {
	r, err := readVerdict(v, nil)
	return v.Type != gjson.JSON && err == nil && r.value >= 0 && r.value <= 1
}

// consider weighs values as the records, and looks inside them unless they plainly are.
func (s *search) consider(nodes []node, r route, leftOut int, parent *collection) {
	if parent != nil && anyOf(r.lastWords(), partMarks) || nodes[0].IsArray() {
		if nodes[0].IsArray() {
			s.visit(nodes, r, parent)
		}
		return
	}
	c := &collection{route: r, records: nodes, count: len(nodes) + leftOut, parent: parent}
	if len(nodes) > profileRecords {
		// Both ends are kept whole, so that a second system's rows meet the first's questions.
		c.records = slices.Concat(nodes[:profileRecords/2], spread(nodes[profileRecords/2:], profileRecords/2))
	}
	values := make([]value, len(c.records))
	for i, n := range c.records {
		values[i] = n.value
	}
	c.profile = profileOf(values)
	c.question, c.id = c.named(questionNames, (*leaf).isText), c.named(idNames, (*leaf).isLabel)
	// A question nested in a record's parts, as in {"q1": {"question": ...}}, is not the record's.
	for _, l := range []**leaf{&c.question, &c.id} {
		if *l != nil && (2*len((*l).values) < c.n || len((*l).keys) > 2 || len((*l).keys) == 2 && withoutDigits((*l).keys[0]) != (*l).keys[0]) {
			*l = nil
		}
	}
	c.verdicts = c.findVerdicts(s.wanted)
	if !c.isSummary() && c.isPlausible() {
		s.found = append(s.found, c)
	}
	if c.question != nil || c.id != nil && !slices.Contains(clusterNames, c.id.name) {
		if len(c.verdicts) > 0 && c.verdicts[0].rank <= graded && !c.isSummary() {
			return
		}
		parent = c
	}
	s.visit(c.records, r, parent)
}

// isSummary reports whether the records are totals, such as one for each category.
func (c *collection) isSummary() bool {
	if c.question != nil || c.parent != nil && c.parent.question != nil {
		return false
	}
	counted := slices.ContainsFunc(c.leaves, func(l *leaf) bool {
		numbers, _ := l.numbers()
		return len(l.keys) <= 2 && !l.isList() && len(numbers) > 0 && slices.Max(numbers) > 1 && slices.Contains(countNames, l.name)
	})
	binary := len(c.verdicts) > 0 && c.verdicts[0].binary
	words := c.lastWords()
	named := anyOf(words, summaryMarks) || anyOf(words, []string{"category", "categories", "type", "types"})
	averaged := len(c.verdicts) > 0 && anyOf(c.verdicts[0].leaf.words, []string{"accuracy", "mean", "avg", "average", "rate", "overall"})
	identified := c.id != nil && !slices.Contains(clusterNames, c.id.name)
	return counted && !(binary && identified) || !identified && (named && (!binary || c.count < 20) || averaged && !binary && c.count < 100)
}

// isPlausible asks more of records that have neither a question nor an id, since a summary is full
// of small groups of like objects with numbers in them.
func (c *collection) isPlausible() bool {
	if c.question != nil || c.parent != nil || c.id != nil && len(c.id.keys) == 1 {
		return true
	}
	last := c.steps[len(c.steps)-1]
	numbered := 0
	for _, record := range c.records {
		key := record.keys[len(record.keys)-1]
		numbered += int(indicator(withoutDigits(key) != key || len(record.keys) > 1 && withoutDigits(record.keys[0]) != record.keys[0]))
	}
	if len(c.verdicts) == 0 || 5*len(c.verdicts[0].leaf.values) < 2*c.n || 5*numbered < 4*c.n {
		return len(c.verdicts) == 0 && c.count >= 20 && 5*numbered >= 4*c.n
	}
	main := c.verdicts[0]
	topLevel := len(c.steps) == 1 && (last.elements || len(c.skip) == 0)
	return c.count >= 20 || main.rank <= stated && main.binary && (topLevel || c.count >= 3) || topLevel && (last.elements && main.rank != metric || main.rank <= graded)
}

var countNames = strings.Fields(`n total count correct num_questions total_questions n_questions questions total_queries num_samples n_samples samples num_correct`)

// better orders collections: those with verdicts first, then those that read as questions, then the largest.
func (c *collection) better(other *collection) int {
	merits := func(c *collection) []float64 {
		rank := none
		if len(c.verdicts) > 0 {
			rank = c.verdicts[0].rank
		}
		asked := c.question != nil || c.parent != nil && c.parent.question != nil
		return []float64{indicator(rank < unnamed), indicator(asked), indicator(rank < none), indicator(c.id != nil), float64(c.count)}
	}
	return slices.Compare(merits(other), merits(c))
}

// groupAlike gathers the keys whose members have the same shape, leaving out copies. Scalars are
// gathered only if bare is set, and where they are verdicts under numbered keys.
func groupAlike(keys []string, members map[string][]node, bare bool) [][]string {
	var groups [][]string
	var shapes [][]string
	for _, key := range keys {
		shape := shapeOf(members[key][0].value, 0)
		if v := members[key][0].value; bare && v.Type != gjson.JSON && withoutDigits(key) != key && (isBareVerdict(v) || v.Type == gjson.Null) &&
			!anyOf(wordsOf(withoutDigits(key)), metricMarks) && !anyOf(wordsOf(key), metricMarks) && !strings.Contains(key, "@") {
			shape = []string{"verdict"}
		}
		if shape == nil {
			continue
		}
		i := slices.IndexFunc(shapes, func(other []string) bool { return similar(shape, other) })
		if i < 0 && len(groups) < 100 {
			i, groups, shapes = len(groups), append(groups, nil), append(shapes, shape)
		}
		if i >= 0 {
			groups[i] = append(groups[i], key)
		}
	}
	for i, group := range groups {
		if len(group) <= 50 {
			groups[i] = withoutCopies(group, members)
		}
	}
	return groups
}

// shapeOf returns the keys of an object, or of the objects that a container holds.
func shapeOf(v value, depth int) []string {
	var keys []string
	var first value
	numbered := true
	for key, child := range v.ForEach {
		if v.Type != gjson.JSON {
			return nil
		}
		if keys == nil {
			first = child
		}
		keys, numbered = append(keys, key.Str), numbered && withoutDigits(key.Str) != key.Str
		if v.IsArray() || len(keys) == 100 {
			break
		}
	}
	if keys == nil || !v.IsArray() && !numbered {
		return keys
	}
	inner := []string{first.Type.String()}
	if isBareVerdict(first) {
		inner = []string{"verdict"}
	} else if first.Type == gjson.JSON && depth < 3 {
		inner = shapeOf(first, depth+1)
	}
	for i := range inner {
		inner[i] = v.Raw[:1] + inner[i]
	}
	return inner
}

func similar(a, b []string) bool {
	shared := 0
	for _, key := range a {
		shared += int(indicator(slices.Contains(b, key)))
	}
	return 2*shared >= max(len(a), len(b)) || shared > 0 && 2*shared > min(len(a), len(b)) && min(len(a), len(b)) <= 3
}

// withoutCopies leaves out arrays that repeat records found beside them, such as a list of failures.
func withoutCopies(keys []string, members map[string][]node) []string {
	if len(keys) < 2 || !members[keys[0]][0].IsArray() {
		return keys
	}
	records := map[string]map[string]bool{}
	for _, key := range keys {
		records[key] = map[string]bool{}
		for _, record := range members[key][0].ForEach {
			if !isLeftOutMark(record) {
				records[key][strings.Join(strings.Fields(record.Raw), "")] = true
			}
		}
	}
	within := func(key, other string) bool {
		if len(records[key]) > len(records[other]) || len(records[key]) == len(records[other]) && !anyOf(wordsOf(key), genericMarks) {
			return false
		}
		for record := range records[key] {
			if !records[other][record] {
				return false
			}
		}
		// Records of a verdict alone coincide by chance.
		return len(members[key][0].Get("0").Map()) > 1
	}
	kept := slices.Clone(keys)
	slices.SortStableFunc(kept, func(a, b string) int { return cmp.Compare(len(records[a]), len(records[b])) })
	partition := slices.ContainsFunc(keys, func(key string) bool { return anyOf(wordsOf(key), []string{"correct", "passed", "right", "successes"}) })
	for _, key := range slices.Clone(kept) {
		others := slices.DeleteFunc(slices.Clone(kept), func(other string) bool { return other == key })
		if len(others) > 0 && (anyOf(wordsOf(key), copyMarks) && !partition || slices.ContainsFunc(others, func(other string) bool { return within(key, other) })) {
			kept = others
		}
	}
	return slices.DeleteFunc(keys, func(key string) bool { return !slices.Contains(kept, key) })
}

var genericMarks = strings.Fields(`results records rows details detailed all items questions samples evaluations data raw`)

// holdsRecords reports whether a document's header has records of its own.
func holdsRecords(header string) bool {
	return slices.ContainsFunc(findCollections(sample{values: "[" + header + "]", count: 1}, nil), func(c *collection) bool {
		return len(c.verdicts) > 0 && c.verdicts[0].rank < unnamed && c.count > 1 && (c.question != nil || c.id != nil)
	})
}
