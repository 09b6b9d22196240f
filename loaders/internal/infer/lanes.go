package infer

import (
	"slices"
	"strings"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/internal/naming"
	"github.com/assay/assay/loaders/runs"
)

const runVariable = "{run}"

// lanes are systems whose results stand side by side in each record, as in results.ours.correct and
// results.theirs.correct, or ours_correct and theirs_correct.
type lanes struct {
	names    []string
	place    int  // the index of the key that holds the name
	wholeKey bool // the name is all of that key, not its start or end
}

// laneSeparators may stand between a system's name and the rest of a key.
const laneSeparators = "_: ./"

func inFileOrder(a, b *leaf) int { return a.place - b.place }

// findLanes looks among the leaves for lead, repeated under several systems' names. The rest of its
// key has a word of the role. It may return nil.
func findLanes(lead *leaf, leaves []*leaf, r role) *lanes {
	leaves = slices.SortedFunc(slices.Values(leaves), inFileOrder)
	for place := range lead.keys {
		for _, template := range laneTemplates(lead, place, r) {
			found := &lanes{place: place, wholeKey: template == runVariable}
			for _, l := range leaves {
				if name := laneName(l, lead, place, template); name != "" {
					found.names = append(found.names, name)
				}
			}
			if found.keepSystems() && slices.Contains(found.names, laneName(lead, lead, place, template)) {
				return found
			}
		}
	}
	return nil
}

// keepSystems reports whether several of the names are systems', and not those of measures or of
// kinds of verdict. Among keys that stand alone either all are, so one called "retrieval" is kept.
func (ls *lanes) keepSystems() bool {
	if slices.Equal(slices.Sorted(slices.Values(ls.names)), []string{"left", "right"}) {
		return true // and not "right" as in a verdict
	}
	systems := slices.DeleteFunc(slices.Clone(ls.names), func(name string) bool {
		rest := strike(naming.Words(name), asScore, asPlain, asValue, asVerdict, asStage, asManner, asSummary)
		return !slices.ContainsFunc(rest, hasLetter)
	})
	// What stands beside a step, as tests does beside build, is another step.
	ofSteps := !ls.wholeKey && slices.ContainsFunc(ls.names, func(name string) bool {
		return madeOf(naming.Words(name), asStep)
	})
	if !ls.wholeKey {
		ls.names = systems
	}
	isMeasure := func(name string) bool {
		words := naming.Words(name)
		return asScore.last(words) > 0 || len(words) > 1 && asQuestion.first(words) > 0
	}
	ofMeasures := ls.wholeKey && slices.ContainsFunc(ls.names, isMeasure)
	mostlySystems := len(ls.names) > 1 && 2*len(systems) > len(ls.names)
	return mostlySystems && !ofMeasures && !ofSteps
}

// laneTemplates returns where a key may hold a system's name: it is a whole key above the leaf, or
// the start or end of the leaf's own.
func laneTemplates(l *leaf, place int, r role) (templates []string) {
	if place < len(l.keys)-1 {
		return []string{runVariable}
	}
	key := l.key()
	for i := 1; i < len(key)-1; i++ {
		rest := naming.Words(key[i:])
		if strings.IndexByte(laneSeparators, key[i]) >= 0 && r.hasAny(rest) && len(strike(unknownWords(rest), r)) <= 1 {
			templates = append(templates, runVariable+key[i:])
		}
	}
	if i := strings.IndexAny(key, laneSeparators); i > 0 && r.hasAny(naming.Words(key[:i])) {
		templates = append(templates, key[:i+1]+runVariable)
	}
	return templates
}

// laneName returns the system's name if l's path is like's but for that name, and "" if not.
func laneName(l, like *leaf, place int, template string) string {
	if len(l.keys) != len(like.keys) ||
		!slices.Equal(l.keys[:place], like.keys[:place]) || !slices.Equal(l.keys[place+1:], like.keys[place+1:]) {
		return ""
	}
	prefix, suffix, _ := strings.Cut(template, runVariable)
	rest, starts := strings.CutPrefix(l.keys[place], prefix)
	if name, ends := strings.CutSuffix(rest, suffix); starts && ends {
		return name
	}
	return ""
}

// template returns the key of l that holds a system's name, with {run} in its place, or "".
func (ls *lanes) template(l *leaf) string {
	if len(l.keys) <= ls.place {
		return ""
	}
	// The longest name goes first, so that "rag" does not take the fields of "rag_v2".
	longestFirst := func(a, b string) int { return len(b) - len(a) }
	for _, name := range slices.SortedStableFunc(slices.Values(ls.names), longestFirst) {
		after, starts := strings.CutPrefix(l.keys[ls.place], name)
		before, ends := strings.CutSuffix(l.keys[ls.place], name)
		switch {
		case starts && after == "":
			return runVariable
		case ls.wholeKey:
		case starts && strings.ContainsAny(after[:1], laneSeparators):
			return runVariable + after
		case ends && strings.ContainsAny(before[len(before)-1:], laneSeparators):
			return before + runVariable
		}
	}
	return ""
}

// takeLanes makes a run of each lane. From then on, ours_tokens and theirs_tokens are one field
// called tokens, at the path {run}_tokens.
func (in *inference) takeLanes(ls *lanes, what string) {
	in.Runs = ls.names
	dividedOtherwise := slices.ContainsFunc(in.Run.Paths, func(path string) bool {
		return in.at(path) == nil || ls.template(in.at(path)) == ""
	})
	merged := &profile{root: in.root, n: in.n}
	for _, l := range in.leaves {
		template := ls.template(l)
		if template == "" {
			merged.leaves = append(merged.leaves, l)
			continue
		}
		shared := &leaf{}
		for i, key := range l.keys {
			name := key
			if i == ls.place {
				key, name = template, strings.Trim(strings.Replace(template, runVariable, "", 1), laneSeparators)
			}
			if shared = shared.below(key, name); i < ls.place {
				shared.keys, shared.words = nil, nil // what holds the systems says nothing of their fields
			}
		}
		if other := merged.at(shared.path); other != nil {
			shared = other
		} else {
			merged.leaves = append(merged.leaves, shared)
		}
		shared.values, shared.rows = append(shared.values, l.values...), append(shared.rows, l.rows...)
	}
	in.profile = merged.sorted()
	filler := first(in.all(asSystem, surelySystem, in.fillsSlots))
	if filler == nil || dividedOtherwise {
		in.because("Each record has %s for %s, so each of those is a run.", what, words.Some(in.Runs))
		return
	}
	in.Run, in.Slots = filler.field(), true
	in.because("Each record has %s for %s, and %s says whose each is.", what, words.Some(in.Runs), filler.path)
}

// fillsSlots reports whether a field of every lane names other systems from one record to the next,
// as in pairwise comparisons, so that the lanes are only places.
func (in *inference) fillsSlots(l *leaf) bool {
	if !strings.Contains(l.path, runVariable) || !l.isLabel() || len(l.values) != in.n*len(in.Runs) {
		return false
	}
	names := textsOf(l.values) // one lane's after another's
	firstLane, againstItself := names[:in.n], 0
	for row, name := range firstLane {
		if name == names[in.n+row] {
			againstItself++
		}
	}
	return firstLane.distinct() > 1 && 2*againstItself < in.n
}

// findSystems makes runs of the systems that stand side by side, and then returns the scores that each has.
func (in *inference) findSystems(scores []score) []score {
	ls, what := in.wideColumns(scores), "a column of scores"
	if ls == nil && len(scores) > 0 && scores[0].weight >= someScore {
		ls, what = in.verdictLanes(scores), "a verdict"
	}
	if ls == nil {
		return scores
	}
	in.takeLanes(ls, what)
	ofNoSystem := func(s score) bool { return !strings.Contains(s.path, runVariable) }
	return slices.DeleteFunc(in.weighScores(in.Request), ofNoSystem)
}

// verdictLanes returns the lanes of the likeliest score, or nil if they are several markings of one
// system's answers: by judges, by models that gave no answers of their own, or of one response.
func (in *inference) verdictLanes(scores []score) *lanes {
	var leaves []*leaf
	for _, s := range scores {
		if s.weight >= someScore || !asSignal.hasAny(s.words) && s.areFractions() {
			leaves = append(leaves, s.leaf)
		}
	}
	lead := scores[0]
	ls := findLanes(lead.leaf, leaves, asScore)
	if ls == nil || len(lead.paths) > 1 || lead.repeated() {
		return nil
	}
	ownAnswers := slices.ContainsFunc(in.leaves, func(l *leaf) bool {
		isAnswer := asResponse.names(l.words) || asResponse.last(l.words) > 0
		return isAnswer && l.isWords() && ls.template(l) != ""
	})
	noModel := func(name string) bool { return asJudge.first(naming.Words(name)) == 0 }
	namedAsJudges := !ls.wholeKey && (!slices.ContainsFunc(ls.names, noModel) || asJudge.first(lead.words) >= known)
	markings := namedAsJudges || asJudge.of(lead.above) >= panel || !in.Response.IsZero()
	if markings && !ownAnswers || ls.areAskedApart(scores) {
		return nil
	}
	if asVerdict.hasAny(lead.words) {
		in.noteGuessedLanes(ls)
	}
	return ls
}

// areAskedApart reports whether the user named the fields of several lanes as metrics.
func (ls *lanes) areAskedApart(scores []score) bool {
	asked := lists.Filter(scores, func(s score) bool { return s.askedAs == s.path && ls.template(s.leaf) != "" })
	return len(asked) > 1 && !ls.wholeKey
}

// noteGuessedLanes says where a part of one key is all that speaks for there being several systems.
func (in *inference) noteGuessedLanes(ls *lanes) {
	own := in.where(func(l *leaf) bool { return ls.template(l) != "" })
	saysSystem := func(name string) bool {
		words := naming.Words(name)
		return asSystem.hasAny(words) || asAside.of(words) == ofAnother || asJudge.first(words) == model
	}
	if ls.wholeKey || len(own) > len(ls.names) || slices.ContainsFunc(ls.names, saysSystem) {
		return
	}
	paths := lists.Map(own, func(l *leaf) string { return l.path })
	in.find(runs.Note, "runs-guessed", "%s are taken as systems; if they are checks of one, %s reads them so",
		words.Some(ls.names), option.Metrics.Set(strings.Join(paths, ",")))
}

// wideColumns returns the columns of a table whose scores go by no measure's name, or nil. Flags
// beside one system's answers, or in a dataset's records, are no such columns.
func (in *inference) wideColumns(scores []score) *lanes {
	var columns []*leaf
	var unread []string
	var measure *leaf
	for _, s := range scores {
		switch fits := s.isSingle() && s.unread == 0 && s.areFractions(); {
		case s.askedAs != "" || s.plain && s.weight >= someScore:
			return nil
		case namesMeasure(s.leaf) && s.weight >= someScore:
			measure = s.leaf
		case fits && !namesMeasure(s.leaf):
			columns = append(columns, s.leaf)
		case fits && s.areBinary() && !hasOtherRole(s.leaf):
			unread = append(unread, s.path)
		}
	}
	flat := len(in.steps) == 1 && in.where(func(l *leaf) bool { return len(l.keys) > 1 }) == nil
	areRows := in.isAboutQuestions() || in.captures("id") || flat
	likeTable := areRows && in.Reference.IsZero()
	mayBeWide := in.Response.IsZero() && (in.isTable || likeTable)
	apart := func(l *leaf) bool { return !l.isBeside(columns[0]) }
	if !mayBeWide || len(columns) < 2 || slices.ContainsFunc(columns, apart) {
		return nil
	}
	ls := &lanes{place: len(columns[0].keys) - 1, wholeKey: true}
	for _, l := range slices.SortedFunc(slices.Values(columns), inFileOrder) {
		ls.names = append(ls.names, l.key())
	}
	if measure != nil {
		in.find(runs.Note, "columns-unread", "%s is taken as a score, so %s are not taken as systems; "+
			"%s scores any of them", measure.path, words.Some(ls.names), option.Metrics)
		return nil
	}
	if unread != nil {
		in.find(runs.Note, "columns-unread", "not taken as systems, for being named like measures: %s; "+
			"%s scores any of them", words.Some(unread), option.Metrics)
	}
	return ls
}

// namesMeasure tells is_correct from a system's name, which may hold any word, but is not made of
// the words of measures alone, and does not start or end as a measure's does.
func namesMeasure(l *leaf) bool {
	stems := naming.Stems(strings.Join(l.words, " "))
	switch {
	case len(stems) == 0, hasOtherRole(l), l.isJudges(), heaviest(l.words, asResponse, asReference) > 0:
		return true
	case heaviest(l.above, asGold, asPart, asReference, asOptions) > 0:
		return true // these keys are documents or choices
	case asScore.last(stems) > 0, asPlain.last(stems) > 0, namesMethod(l.words):
		return true
	case len(stems) > 1 && (asPlain.first(stems) > 0 || stems[0] == "has"):
		return true
	case asJudge.first(stems) == model || asAside.of(stems) == ofAnother:
		return false // as gpt4 and baseline are
	}
	rest := strike(unknownWords(stems), asStatistic, asAside, asHead)
	// A letter may be a unit, as in latency_s, but alone it is a name.
	return len(strings.Join(stems, "")) > 1 && len(rest) == 0
}
