package infer

import (
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/internal/jsonpath"
	"github.com/assay/assay/loaders/mapping"
	"github.com/assay/assay/loaders/runs"
)

// choosePositions makes a run of each place in a list of scores that was asked for, such as a pair
// of ratings. Their mean would be no system's score if they are several systems', whereas each
// place's own mean is true whatever they are. It reports whether it did.
func (in *inference) choosePositions(scores []score) bool {
	i := slices.IndexFunc(scores, func(s score) bool { return s.askedAs != "" })
	if i < 0 || !scores[i].mayListSystems() {
		return false
	}
	s := scores[i]
	// A record with one response, or one verdict on it, is of one system.
	marksOne := func(other score) bool {
		return other.isSingle() && (other.weight >= namedVerdict || other.askedAs != "")
	}
	if !in.Response.IsZero() || slices.ContainsFunc(scores, marksOne) {
		return false
	}
	for place := range s.fixedLength() {
		in.Runs = append(in.Runs, strconv.Itoa(place))
	}
	in.Scores = []mapping.ScoreField{{Name: s.askedAs, Path: mapping.At(jsonpath.Child(s.path, runVariable))}}
	if names := in.systemsListedBeside(s); names != nil && in.Run.IsZero() {
		in.Run, in.Slots = mapping.At(jsonpath.Child(names.path, runVariable)), true
		in.because("%s holds %d scores in every record, and %s says whose each is.", s.path, len(in.Runs), names.path)
		return true
	}
	in.because("%s holds %d scores in every record, so each place in it is a run.", s.path, len(in.Runs))
	in.find(runs.Note, "runs-guessed", "each place in %s is taken as a run; "+
		"if they are all one system's, %s averages them", s.path, option.Metrics.Set(s.path+everyElement))
	varying := in.where(func(l *leaf) bool {
		mayName := asSystem.first(l.words) > 0 && l.isLabel() && !in.taken[l.path]
		return mayName && in.hasFewLabels(l, fewLabels)
	})
	if len(varying) == len(in.Runs) {
		paths := lists.Map(varying, func(l *leaf) string { return l.path })
		in.find(runs.Warning, "systems-pooled", "%s vary, so a place in %s is not one system's; %s scores each",
			words.All(paths), s.path, option.By.Set(strings.Join(paths, ",")))
	}
	return true
}

// systemsListedBeside returns a list, such as models, that names a system for each of the scores, or nil.
func (in *inference) systemsListedBeside(s score) *leaf {
	return first(in.where(func(l *leaf) bool {
		if !l.isList() || !l.isBeside(s.leaf) || l.fixedLength() != s.fixedLength() {
			return false
		}
		singular := lists.Map(l.words, func(word string) string { return strings.TrimSuffix(word, "s") })
		return asSystem.names(singular) && l.isWords()
	}))
}

// mayListSystems reports whether nothing says that a list's scores are judges' or trials'.
func (s score) mayListSystems() bool {
	if !s.isList() || s.repeated() || s.askedAs == s.path+everyElement {
		return false
	}
	ofOneSystem := s.weight >= namedVerdict || asJudge.names(s.allWords()) || asTrial.hasAny(s.allWords())
	return !ofOneSystem && s.fixedLength() > 1 && s.fixedLength() <= fewLabels
}

// fixedLength returns the length of the leaf's lists, empty ones aside, or 0 if they differ.
func (l *leaf) fixedLength() (length int) {
	for _, v := range l.values {
		switch n := int(v.Get("#").Int()); {
		case length == 0:
			length = n
		case n != 0 && n != length:
			return 0
		}
	}
	return length
}

// isTuple reports whether a list holds an object beside other things, each in a place of its own.
func isTuple(v value) bool {
	const longest = 4
	if !v.IsArray() || isListOfObjects(v) || !strings.Contains(v.Raw, "{") {
		return false
	}
	items := v.Array()
	return len(items) <= longest && items[0].IsArray() && slices.ContainsFunc(items, value.IsObject)
}
