package loaders

import (
	"slices"
	"strings"
)

const runVariable = "{run}"

// lanes are systems whose results stand side by side in each record, as in results.ours.correct and
// results.theirs.correct, or ours_correct and theirs_correct.
type lanes struct {
	names    []string
	place    int  // the index of the key that holds the name
	wholeKey bool // the name is all of that key, not its start or end
}

// findLanes looks for the likeliest verdict repeated under several systems' names. It may return nil.
func findLanes(verdicts []verdict) *lanes {
	if len(verdicts) < 2 || len(verdicts[0].paths) > 1 || verdicts[0].leaf.repeated() {
		return nil
	}
	first := verdicts[0].leaf
	for place := range first.keys {
		for _, template := range laneTemplates(first, place) {
			found := &lanes{place: place, wholeKey: template == runVariable}
			for _, v := range verdicts {
				if name := laneName(v.leaf, first, place, template); name != "" {
					found.names = append(found.names, name)
				}
			}
			if len(found.names) > 1 && laneName(first, first, place, template) != "" {
				return found
			}
		}
	}
	return nil
}

// laneTemplates returns where a key may hold a system's name: it is a whole key above the verdict,
// or the start or end of the verdict's own.
func laneTemplates(l *leaf, place int) (templates []string) {
	if place < len(l.keys)-1 {
		return []string{runVariable}
	}
	key := l.key()
	if i := strings.LastIndexByte(key, '_'); i > 0 && resultMarks.hasAny(wordsOf(key[i:])) {
		templates = append(templates, runVariable+key[i:])
	}
	if i := strings.IndexByte(key, '_'); i > 0 && resultMarks.hasAny(wordsOf(key[:i])) {
		templates = append(templates, key[:i+1]+runVariable)
	}
	return templates
}

// laneName returns the system's name if l's path is the model's but for that name, and "" if not.
func laneName(l, model *leaf, place int, template string) string {
	if len(l.keys) != len(model.keys) ||
		!slices.Equal(l.keys[:place], model.keys[:place]) || !slices.Equal(l.keys[place+1:], model.keys[place+1:]) {
		return ""
	}
	prefix, suffix, _ := strings.Cut(template, runVariable)
	rest, starts := strings.CutPrefix(l.keys[place], prefix)
	if name, ends := strings.CutSuffix(rest, suffix); starts && ends && !qualifiers.hasAll(stemsOf(name)) {
		return name
	}
	return ""
}

// pathOf returns a leaf's path with {run} for the system's name, and whether it had one.
func (ls *lanes) pathOf(l *leaf) (path string, found bool) {
	for i, key := range l.keys {
		if i == ls.place {
			key, found = ls.generalise(key)
		}
		if key == everyElement {
			path += key
		} else {
			path = pathTo(path, key)
		}
	}
	return path, found
}

func (ls *lanes) generalise(key string) (template string, found bool) {
	// The longest name goes first, so that "rag" does not take the fields of "rag_v2".
	longestFirst := func(a, b string) int { return len(b) - len(a) }
	for _, name := range slices.SortedStableFunc(slices.Values(ls.names), longestFirst) {
		switch {
		case key == name:
			return runVariable, true
		case ls.wholeKey:
		case strings.HasPrefix(key, name+"_"):
			return runVariable + key[len(name):], true
		case strings.HasSuffix(key, "_"+name):
			return key[:len(key)-len(name)] + runVariable, true
		}
	}
	return key, false
}

// fieldOf returns a leaf as a field that fits every lane. The leaf may be nil.
func (ls *lanes) fieldOf(l *leaf) Field {
	if l == nil {
		return Field{}
	}
	path, _ := ls.pathOf(l)
	return at(path)
}

// wideColumns returns the fields of records that hold a verdict for each system and little else.
func (in *inference) wideColumns(table bool) (columns []*leaf) {
	for _, l := range in.leaves {
		describes := in.taken[l.path] || labelNames.has(l.name) || questionNames.has(l.name) || answerNames.has(l.name)
		remark := table && len(l.readings().numbers) == 0
		if describes || remark || strings.HasPrefix(l.name, "unnamed") {
			continue
		}
		if !mayBeSystem(l) || len(columns) > 0 && !l.isBeside(columns[0]) {
			return nil
		}
		columns = append(columns, l)
	}
	if len(columns) < 2 || !table && !in.isAboutQuestions() && !in.captures("id") {
		return nil
	}
	return columns
}

func mayBeSystem(l *leaf) bool {
	byJudge := l.isJudges() || panelMarks.hasAny(l.parentWords)
	return len(l.keys) > 0 && l.isSingle() && !byJudge && !namesMeasure(l) && !l.isWords() && l.readings().areFractions()
}

// namesMeasure tells is_correct from a system's name, which may hold any word, but is not made of
// the words of measures alone, and does not end in one.
func namesMeasure(l *leaf) bool {
	stems := stemsOf(l.name)
	onlyMeasureWords := measureWords.hasAll(stems) && !modelMarks.starts(stems)
	return onlyMeasureWords || measureMarks.ends(stems) || predicateMarks.starts(stems) ||
		metricMarks.hasAny(l.words) || retrievalShorthand.MatchString(l.name)
}
