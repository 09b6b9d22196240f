package loaders

import (
	"fmt"
	"slices"
	"strings"
)

// An inference works out what tells a collection's records apart: id, run, epoch, cluster and category.
type inference struct {
	*collection
	choice
	identity []string   // what question each record is about, as far as is known
	divisors [][]string // the runs, epochs and clusters found so far
	taken    map[string]bool
}

func (in *inference) because(format string, args ...any) {
	in.reasons = append(in.reasons, fmt.Sprintf(format, args...))
}

// labels returns the leaves of the objects around the records as if they were the records' own,
// under paths that start with ^.
func (c *collection) labels() *profile {
	p := &profile{byPath: map[string]*leaf{}, n: c.n}
	for row, record := range c.records {
		for up := 1; up <= len(record.around); up++ {
			prefix := strings.Repeat("^", up)
			if row > 0 && sameObject(record, c.records[row-1], up) {
				for _, l := range p.leaves {
					if last := len(l.rows) - 1; l.rows[last] == row-1 && strings.HasPrefix(l.path, prefix+".") {
						l.values, l.rows = append(l.values, l.values[last]), append(l.rows, row)
					}
				}
				continue
			}
			for key, member := range record.around[len(record.around)-up].ForEach {
				if !member.IsArray() && !member.IsObject() {
					p.add(member, append(make([]string, up), key.Str), pathTo(prefix, key.Str), row)
				}
			}
		}
	}
	return p
}

func sameObject(a, b node, up int) bool {
	return up <= len(b.around) && a.around[len(a.around)-up].Raw == b.around[len(b.around)-up].Raw
}

// wildcards returns the route's wildcard steps, each with its key in every record.
func (in *inference) wildcards() (steps []*routeStep, columns [][]string) {
	in.steps = slices.Clone(in.steps)
	for i := range in.steps {
		if in.steps[i].key == "" {
			column := make([]string, in.n)
			for row, record := range in.records {
				column[row] = record.keys[len(steps)]
			}
			steps, columns = append(steps, &in.steps[i]), append(columns, column)
		}
	}
	return steps, columns
}

func (in *inference) findIdentity() {
	outer := in.labels()
	question := in.question
	if question == nil && in.parent != nil {
		question = outer.named(questionNames, (*leaf).isText)
	}
	in.Question = question.field()
	steps, keys := in.wildcards()
	id := in.chooseID(outer, question)
	idLevel := -1
	if in.ID, in.identity = id.field(), id.column(in.n); id == nil {
		idLevel = chooseIDLevel(steps, keys, question.column(in.n), in.parent != nil)
	}
	if idLevel >= 0 {
		steps[idLevel].capture, in.identity = "id", keys[idLevel]
	}
	hasID := id != nil || idLevel >= 0
	// Texts tell better than ids whether questions recur, since ids often restart in each conversation.
	ids := in.identity
	texts := question.column(in.n)
	if question != nil && 2*distinct(texts) >= distinct(ids) {
		in.identity = texts
	}
	in.taken = map[string]bool{in.ID.String(): true}
	in.findRuns(in.profile, hasID)
	in.findRuns(outer, hasID)
	for level, s := range steps {
		if s.capture == "" && (level < len(steps)-1 || in.parent != nil || !s.elements) {
			in.nameLevel(s, keys[level], level, ids, outer)
		}
	}
	in.findLabels(outer)
	if !hasID && question != nil && 4*distinct(combine(append(in.divisors, texts)...)) < 3*in.n {
		in.ID = in.Question
		in.because("There is no id and many question texts recur, so the text serves as the id.")
	} else if !hasID {
		in.because("There is no id, so a question is known by its position in its cluster.")
	}
	if id != nil {
		in.dropStrays(id)
	}
}

// chooseID takes the best-named field that tells most of the questions apart.
func (in *inference) chooseID(outer *profile, question *leaf) *leaf {
	candidates := in.all(idNames, func(l *leaf) bool { return l.isLabel() && len(l.keys) <= 2 })
	if in.parent != nil && in.question == nil {
		candidates = append(outer.all(idNames, (*leaf).isLabel), candidates...)
	}
	texts := question.column(in.n)
	cluster := in.named(clusterNames, (*leaf).isLabel)
	for _, l := range candidates {
		ids := l.column(in.n)
		// An id that names a conversation covers many texts; one that restarts in each has another field beside it.
		shared := question != nil && 2*distinct(ids) < distinct(texts) || question == nil && 3*distinct(ids) < in.n && distinct(ids) < 50 && in.parent == nil
		restarts := !slices.Contains(clusterNames, l.name) && (cluster != nil || len(in.records[0].keys) > 1 || question == nil || in.named(categoryNames, (*leaf).isLabel) != nil)
		if 2*len(l.values) >= in.n && (!shared || restarts) {
			return l
		}
	}
	return nil
}

// chooseIDLevel picks the wildcard whose keys are ids: the one over an object with the most keys.
func chooseIDLevel(steps []*routeStep, keys [][]string, texts []string, nested bool) int {
	best := -1
	for level, s := range steps {
		innermost := level == len(steps)-1
		// Keys above an array of records name groups of questions, unless the records are one question's trials.
		eligible := !s.elements && (innermost || !steps[len(steps)-1].elements) || nested && !innermost
		if eligible && !recursAcross(texts, keys[level]) && (best < 0 || distinct(keys[level]) >= distinct(keys[best])) {
			best = level
		}
	}
	return best
}

// findRuns looks among the fields for those that name a system or a trial.
func (in *inference) findRuns(p *profile, hasID bool) {
	known := distinct(in.identity) > 0
	divides := func(l *leaf, isRun bool) bool {
		column := l.column(in.n)
		if len(in.divisors) > 0 && distinct(combine(append(in.divisors, column)...)) == distinct(combine(in.divisors...)) && distinct(column) > 1 {
			return false // it only restates what is known
		}
		if distinct(column) == 1 {
			// A second system may start past the sample.
			return in.sample.partial && (hasID || isRun) && len(l.values) == in.n && !(l.path[0] == '^' && len(l.keys)-1 == len(in.records[0].around) && in.steps[0].key != "")
		}
		if !known {
			return distinct(column) <= max(2, in.n/2)
		}
		return distinct(column) < max(in.n, 3) && recursAcross(combine(append(in.divisors, in.identity)...), column)
	}
	for _, role := range []struct {
		names []string
		field *Field
	}{{runNames, &in.Run}, {epochNames, &in.Epoch}} {
		for _, l := range p.all(role.names, func(l *leaf) bool { return l.isLabel() && len(l.keys) <= 3 && !anyOf(l.parentWords(), judgeMarks) }) {
			mixed := !role.field.IsZero() && (role.field.Paths[0][0] == '^') != (l.path[0] == '^')
			if !mixed && divides(l, role.field == &in.Run) {
				role.field.Paths, in.taken[l.path] = append(role.field.Paths, l.path), true
				in.divisors = append(in.divisors, l.column(in.n))
			}
		}
	}
	if !in.Run.IsZero() && p == in.profile {
		in.because("Rows are divided into runs by %s.", in.Run)
	}
}

var (
	clusterMarks = strings.Fields(`conv conversation conversations sample samples user users dialogue dialog dialogues session chat persona context story scenario locomo cluster`)
	epochMarks   = strings.Fields(`trial trials epoch epochs seed seeds repeat repeats rep reps repetition repetitions attempts iteration iterations`)
)

// nameLevel decides what the keys of a wildcard above the records are.
func (in *inference) nameLevel(s *routeStep, keys []string, level int, ids []string, outer *profile) {
	above := route{}
	for i := range in.steps {
		if &in.steps[i] == s {
			above.steps = in.steps[:i]
		}
	}
	hints := append(above.lastWords(), wordsOf(withoutDigits(keys[0]))...)
	explained := len(in.divisors) > 0 && distinct(keys) > 1 && distinct(combine(append(in.divisors, keys)...)) == distinct(combine(in.divisors...))
	label := outer.named(clusterNames, (*leaf).isLabel)
	if label == nil && s.elements {
		label = outer.named([]string{"id", "name", "label"}, func(l *leaf) bool { return l.isLabel() && distinct(l.column(in.n)) == distinct(keys) })
	}
	category := in.named(categoryNames, (*leaf).isLabel)
	recurs := recursAcross(combine(append(in.divisors, in.identity)...), keys) && distinct(in.identity) > 0
	if slices.Equal(in.identity, ids) && (anyOf(hints, clusterMarks) || label != nil && slices.Contains(clusterNames, label.name)) && in.parent == nil {
		recurs = false // ids that restart in each conversation
	}
	blind := distinct(in.identity) == 0 && !s.elements && withoutDigits(keys[0]) != "" && !anyOf(hints, clusterMarks)
	switch {
	case explained || in.parent != nil && level < len(in.records[0].keys)-1 && !recurs:
		return
	case (recurs || blind) && anyOf(hints, epochMarks), recurs && in.parent != nil && s.elements && label == nil:
		s.capture = "epoch"
	case anyOf(hints, []string{"category", "categories", "type", "types"}) && !recurs, category != nil && slices.Equal(category.column(in.n), keys):
		s.capture = "category"
	case recurs || blind:
		s.capture = "run"
	case distinct(keys) == 1 && level == len(in.records[0].keys)-1:
		return
	default:
		s.capture = "cluster"
	}
	in.divisors = append(in.divisors, keys)
	in.because("The groups of records, such as %s, are %ss.", excerpt(keys[0]), strings.Replace(s.capture, "category", "categorie", 1))
	if !s.elements {
		return
	}
	// Positions in an array are poor names, and the top level of JSON lines has no array to count in.
	field := map[string]*Field{"run": &in.Run, "cluster": &in.Cluster}[s.capture]
	if label != nil && field != nil && field.IsZero() {
		*field, s.capture = label.field(), ""
	}
}

func (in *inference) captures(name string) bool {
	return slices.ContainsFunc(in.steps, func(s routeStep) bool { return s.capture == name })
}

func (in *inference) findLabels(outer *profile) {
	usable := func(l *leaf) bool {
		return l.isLabel() && !in.taken[l.path] && len(l.keys) <= 2 && 2*len(l.values) >= in.n && !anyOf(l.parentWords(), judgeMarks)
	}
	varies := func(l *leaf) bool { return usable(l) && (in.parent != nil || distinct(l.column(in.n)) > 1) }
	if !in.captures("category") {
		if in.Category = in.named(categoryNames, usable).field(); in.Category.IsZero() {
			in.Category = outer.named(categoryNames, varies).field()
		}
	}
	cluster := in.named(clusterNames, func(l *leaf) bool { return usable(l) && (in.n < 10 || distinct(l.column(in.n)) < in.n) })
	if cluster == nil && in.parent != nil {
		cluster = outer.named(clusterNames, varies)
	}
	if cluster != nil {
		in.Cluster = cluster.field()
		in.divisors = append(in.divisors, cluster.column(in.n))
	}
}

// dropStrays filters out records without an id that are unlike the rest, such as a closing summary line.
func (in *inference) dropStrays(id *leaf) {
	typical := shapeOf(in.records[id.rows[0]].value, 0)
	strays := 0
	for row, text := range id.column(in.n) {
		if text == "" {
			shape := shapeOf(in.records[row].value, 0)
			if !slices.ContainsFunc(shape, func(key string) bool { return !slices.Contains(typical, key) }) {
				return
			}
			strays++
		}
	}
	if strays > 0 && id.path[0] != '^' {
		in.Where = []string{id.path}
		in.because("Records without %s are unlike the rest, and are set aside.", id.path)
	}
}
