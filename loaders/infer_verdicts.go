package loaders

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// A rank says how surely a field is the main verdict. Lower is surer.
type rank int

const (
	requested rank = iota // the user named it
	stated                // named as a verdict, or holding words such as CORRECT
	graded                // named as a score
	metric                // a further metric, such as F1 or recall
	unnamed               // 0/1 or a fraction under a name that says nothing
	none
)

// A verdict is a field, or a panel of judges, that may score the question.
type verdict struct {
	leaf   *leaf
	paths  []string
	rank   rank
	binary bool
	values map[string]float64
	scale  float64
}

var outcomeWords = strings.Fields(`correct incorrect wrong pass passed fail`)

// findVerdicts returns the fields that may be scores, the likeliest first.
func (p *profile) findVerdicts(wanted []string) []verdict {
	var found []verdict
	for _, l := range p.leaves {
		if v := weigh(l, wanted); v.rank != none {
			found = append(found, v)
		}
	}
	found = gatherPanels(found)
	// A flag such as "success" that is always true says that the call worked, not that the answer was right.
	found = slices.DeleteFunc(found, func(v verdict) bool {
		numbers, _ := v.leaf.numbers()
		return v.rank != requested && anyOf(v.leaf.words, []string{"success", "status"}) && slices.Min(numbers) == 1
	})
	slices.SortStableFunc(found, func(a, b verdict) int {
		merits := func(v verdict) []float64 {
			plain := slices.Contains([]string{"correct", "is_correct", "score", "f1"}, v.leaf.name)
			return []float64{float64(v.rank), indicator(!v.binary), indicator(4*len(v.leaf.values) < p.n), indicator(!v.isJudged()), indicator(!plain), float64(len(v.leaf.keys))}
		}
		return slices.Compare(merits(a), merits(b))
	})
	return found
}

// isJudged reports whether the name leaves no doubt that the field is the answer's main verdict.
func (v verdict) isJudged() bool {
	return anyOf(v.leaf.words, judgeMarks) || anyOf(v.leaf.parentWords(), judgeMarks) || v.leaf.name == "correct" || v.leaf.name == "is_correct"
}

func (v verdict) isRetrieval() bool {
	return anyOf(v.leaf.words, searchMarks) || anyOf(v.leaf.parentWords(), searchMarks) || retrievalShorthand.MatchString(v.leaf.name)
}

var retrievalShorthand = regexp.MustCompile(`^(r|p|hit|recall|ndcg|mrr)_?(at)?_?\d+$`)

func weigh(l *leaf, wanted []string) verdict {
	v := verdict{leaf: l, paths: []string{l.path}, rank: none}
	// Most fields are long text, and this spares reading all of it.
	if !slices.ContainsFunc(l.values, func(v value) bool { return len(v.Raw) < 60 || v.IsArray() && len(v.Raw) < 400 }) {
		return v
	}
	numbers, unread := l.numbers()
	if len(numbers) == 0 || unread > len(numbers) {
		return v
	}
	v.rank = rankByName(l)
	if slices.Contains(wanted, l.path) || len(l.keys) > 0 && slices.Contains(wanted, l.keys[len(l.keys)-1]) {
		v.rank = requested
	}
	if slices.Min(numbers) == -1 && v.rank < unnamed && !slices.ContainsFunc(numbers, func(x float64) bool { return x < 0 && x != -1 }) && slices.Contains(numbers, 0) {
		// Below a scale from 0, -1 is a judge's way of saying that it failed.
		v.values = map[string]float64{"-1": math.NaN(), "-1.0": math.NaN()}
		numbers = slices.DeleteFunc(numbers, func(x float64) bool { return x == -1 })
	}
	if v.rank < unnamed && slices.Max(numbers) == 100 && !slices.ContainsFunc(numbers, func(x float64) bool { return x != 0 && x != 100 }) {
		v.scale, numbers = 100, []float64{0, 1}
	}
	v.binary = !slices.ContainsFunc(numbers, isGraded)
	inRange := slices.Min(numbers) >= 0 && slices.Max(numbers) <= 1
	onScale := anyOf(l.words, []string{"score", "rating", "grade", "reward", "correctness"}) || anyOf(l.words, metricMarks[:8])
	switch {
	case v.rank == requested:
	case v.rank > stated && unread > 0, !inRange && (!onScale || v.rank == unnamed):
		v.rank = none
	case v.rank <= graded && v.isRetrieval():
		v.rank = metric
	case v.rank == stated && !inRange:
		v.rank = graded
	}
	if l.isList() {
		v.paths[0] += "[]"
	}
	return v
}

func rankByName(l *leaf) rank {
	own, above := wordsOf(withoutDigits(l.name)), wordsOf(withoutDigits(strings.Join(l.parentWords(), " ")))
	own = append(own, l.words...)
	judged := anyOf(own, judgeMarks) || anyOf(above, judgeMarks) || anyOf(above, verdictMarks)
	spelled := slices.ContainsFunc(l.values, func(v value) bool {
		return v.Type == gjson.String && slices.Contains(outcomeWords, strings.ToLower(textOf(v)))
	})
	last := ""
	if len(l.words) > 0 {
		last = l.words[len(l.words)-1]
	}
	isKey := slices.Contains(keyMarks, last) || slices.Contains(answerNames, l.name) && !judged && !spelled ||
		anyOf(own, []string{"gold", "expected", "human"}) && !anyOf(own, searchMarks) || slices.Contains(responseNames, l.name)
	// Lists hold judges' votes only if their name says so; others hold scores of memories or of rubric items.
	listed := l.repeated() || l.isList()
	switch {
	case len(l.keys) == 0:
		return graded
	case isKey || anyOf(own, notScoreMarks) || anyOf(above, notScoreMarks) || slices.Contains(idNames, l.name) || slices.Contains(epochNames, l.name) ||
		slices.Contains(clusterNames, l.name) || slices.Contains(categoryNames, l.name) || slices.Contains(runNames, l.name):
		return none
	case listed && (!judged && !anyOf(own, verdictMarks) || anyOf(above, partMarks) || anyOf(own, partMarks)):
		return none
	case anyOf(own, metricMarks) || retrievalShorthand.MatchString(l.name):
		return metric
	case anyOf(own, verdictMarks) || spelled || judged && (allOf(wordsOf(withoutDigits(l.name)), judgeMarks) && !anyOf(own, []string{"gpt", "llm"}) || anyOf(own, []string{"judge", "grader"}) || anyOf(own, []string{"score", "label", "result", "value", "decision"}) || anyOf(above, []string{"judgments", "judges", "votes", "verdicts"})):
		return stated
	case anyOf(own, scoreMarks) && anyOf(own, []string{"top", "best", "avg", "mean", "search", "vector", "bm", "rerank", "retrieval", "memory"}):
		return none
	case anyOf(own, scoreMarks) || anyOf(above, []string{"scores", "score"}):
		return graded
	}
	return unnamed
}

// gatherPanels makes one verdict of 0/1 fields that differ only in a number or in a judge's name.
func gatherPanels(verdicts []verdict) []verdict {
	var gathered []verdict
	panels := map[string]int{}
	for _, v := range verdicts {
		keys := slices.Clone(v.leaf.keys)
		for i := 1; i < len(keys); i++ {
			if anyOf(wordsOf(keys[i-1]), []string{"judges", "judgments", "judgements", "graders", "votes", "verdicts"}) {
				keys[i] = "*"
			}
		}
		panel := withoutDigits(strings.Join(keys, "."))
		eligible := v.binary && v.rank == stated && (v.isJudged() || anyOf(wordsOf(panel), []string{"judgment", "judgement", "judgments", "vote", "votes", "verdicts"})) &&
			(strings.Contains(panel, "*") || anyOf(wordsOf(panel), judgeMarks) || anyOf(wordsOf(panel), []string{"judgment", "judgement", "vote"}))
		if i, seen := panels[panel]; seen && eligible {
			gathered[i].paths = append(gathered[i].paths, v.paths...)
			continue
		}
		if eligible {
			panels[panel] = len(gathered)
		}
		gathered = append(gathered, v)
	}
	return gathered
}

// Words before a verdict's name that describe the verdict, where others would name a system.
var qualifiers = slices.Concat(judgeMarks, searchMarks, metricMarks, scoreMarks, summaryMarks, strings.Fields(
	`is was answer answers qa exact strict loose lenient final fuzzy substring contains binary overall majority all any result response format partial`))

// findLanes looks for one verdict repeated under several systems' names, as in results.ours.correct
// and results.theirs.correct, or ours_correct and theirs_correct. It returns the systems, and what
// turns a path of the first into one for any.
func findLanes(verdicts []verdict) (lanes []string, generalise func(*leaf) (string, bool)) {
	first := verdicts[0]
	if len(first.paths) > 1 || first.leaf.repeated() {
		return nil, nil
	}
	for place, key := range first.leaf.keys {
		// The system's name is a whole key above the verdict, or the start or end of the verdict's own.
		templates := []string{"{run}"}
		if place == len(first.leaf.keys)-1 {
			templates = nil
			if i := strings.LastIndexByte(key, '_'); i > 0 && anyOf(wordsOf(key[i:]), slices.Concat(verdictMarks, scoreMarks)) {
				templates = append(templates, "{run}"+key[i:])
			}
			if i := strings.IndexByte(key, '_'); i > 0 && anyOf(wordsOf(key[:i]), slices.Concat(verdictMarks, scoreMarks)) {
				templates = append(templates, key[:i+1]+"{run}")
			}
		}
		for _, template := range templates {
			prefix, suffix, _ := strings.Cut(template, "{run}")
			laneOf := func(l *leaf) string {
				if len(l.keys) != len(first.leaf.keys) || !slices.Equal(l.keys[:place], first.leaf.keys[:place]) || !slices.Equal(l.keys[place+1:], first.leaf.keys[place+1:]) {
					return ""
				}
				rest, starts := strings.CutPrefix(l.keys[place], prefix)
				if lane, ends := strings.CutSuffix(rest, suffix); starts && ends && !allOf(wordsOf(withoutDigits(lane)), qualifiers) {
					return lane
				}
				return ""
			}
			lanes = nil
			for _, v := range verdicts {
				if lane := laneOf(v.leaf); lane != "" {
					lanes = append(lanes, lane)
				}
			}
			if len(lanes) > 1 && laneOf(first.leaf) != "" {
				return lanes, generaliser(place, lanes, template == "{run}")
			}
		}
	}
	return nil, nil
}

func allOf(words, marks []string) bool {
	return len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(marks, word) })
}

// generaliser returns a leaf's path with {run} for the system's name, and whether it had one.
func generaliser(place int, lanes []string, wholeKey bool) func(*leaf) (string, bool) {
	// The longest name goes first, so that "rag" does not take the fields of "rag_v2".
	lanes = slices.Clone(lanes)
	slices.SortStableFunc(lanes, func(a, b string) int { return len(b) - len(a) })
	return func(l *leaf) (path string, found bool) {
		for i, key := range l.keys {
			for _, lane := range lanes {
				if i == place && !found && (key == lane || !wholeKey && (strings.HasPrefix(key, lane+"_") || strings.HasSuffix(key, "_"+lane))) {
					if found = true; strings.HasPrefix(key, lane) {
						key = "{run}" + key[len(lane):]
					} else {
						key = key[:len(key)-len(lane)] + "{run}"
					}
				}
			}
			if key == "[]" {
				path += key
			} else {
				path = pathTo(path, key)
			}
		}
		return path, found
	}
}

var anyHit = regexp.MustCompile(`^(?:hit|hits|recall_any)_?(?:at)?_?(\d+)$`)

// score returns the verdict as a mapping's score. Only the first may become accuracy or score, and
// never a retrieval measure, which must not be compared with judged answers.
func (v verdict) score(first bool) ScoreField {
	s := ScoreField{Path: at(v.paths...), Values: v.values, Scale: v.scale}
	switch hit := anyHit.FindStringSubmatch(v.leaf.name); {
	case hit != nil && v.binary:
		s.Name = "hit@" + hit[1]
	case v.isRetrieval():
		// Files call hit@k, all@k and recall@k alike "recall", so the name must not pass for Assay's.
		s.Name = strings.ReplaceAll(v.leaf.keys[len(v.leaf.keys)-1], "@", "_at_")
		if slices.Contains([]string{"recall", "precision", "mrr", "map", "ndcg", "hit"}, strings.ToLower(s.Name)) {
			s.Name = "stored_" + s.Name
		}
	case first && v.rank == metric:
		s.Name = v.leaf.keys[len(v.leaf.keys)-1]
	case !first && (v.leaf.name == "score" || v.leaf.name == "accuracy"):
		s.Name = v.leaf.name
	}
	return s
}
