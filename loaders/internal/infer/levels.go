package infer

import (
	"slices"
	"strings"

	"github.com/assay/assay/loaders/benchmarks"
	"github.com/assay/assay/loaders/internal/datum"
	"github.com/assay/assay/loaders/internal/naming"
)

// A level is a wildcard on the way to the records.
type level struct {
	*routeStep
	keys      cells    // the key or index that it takes for each record
	hints     []string // words of the key above it, and of its first
	innermost bool
}

func (in *inference) levels() (levels []*level) {
	in.steps = slices.Clone(in.steps)
	for i := range in.steps {
		if in.steps[i].key != "" {
			continue
		}
		l := &level{routeStep: &in.steps[i], keys: make(cells, in.n)}
		for row, record := range in.records {
			l.keys[row] = record.keys[len(levels)]
		}
		l.hints = append(route{steps: in.steps[:i]}.lastWords(), naming.Stems(l.keys[0])...)
		levels = append(levels, l)
	}
	levels[len(levels)-1].innermost = true
	return levels
}

// chooseIDLevel picks the level whose keys are ids: the one over an object with the most keys.
func (in *inference) chooseIDLevel(levels []*level, texts cells) (best *level) {
	for _, l := range levels {
		// Keys above an array of records name groups of questions, unless the records are one question's trials.
		namesRecords := !l.elements && (l.innermost || !in.endsInArray())
		namesParents := in.parent != nil && !l.innermost
		larger := best == nil || l.keys.distinct() >= best.keys.distinct()
		namesTrials := texts.isBlank() && l.namesShortLists()
		names := namesRecords || namesParents || namesTrials
		if names && larger && !texts.recursAcross(l.keys) {
			best = l
		}
	}
	return best
}

// namesShortLists reports whether the keys are too many for systems, and each has fewer records than there are keys.
func (l *level) namesShortLists() bool {
	n := l.keys.distinct()
	many := n == len(l.keys) || n >= fewLabels && n*n > len(l.keys)
	return many && !l.elements && heaviest(l.hints, asCluster, asCategory) == 0
}

// liesInQuestion reports whether a level divides what belongs to one question.
func (in *inference) liesInQuestion(l *level) bool {
	return in.parent != nil || l.innermost && in.captures("id")
}

// nameLevel decides what the keys of a level are. byID says that questions are known only by id.
func (in *inference) nameLevel(l *level, byID bool) {
	label := in.labelOf(l)
	namesClusters := asCluster.hasAny(l.hints) || label != nil && asCluster.names(label.words)
	idsRestart := byID && namesClusters && in.parent == nil
	recurs := !idsRestart && in.recursAcross(l.keys)
	holdsQuestions := in.parent != nil && !l.innermost && !recurs
	if holdsQuestions || l.keys.restates(in.divisors) {
		return
	}
	if l.capture = in.roleOf(l, recurs, label != nil); l.capture == "" {
		return
	}
	in.divisors = append(in.divisors, l.keys)
	plural := strings.Replace(l.capture, "category", "categorie", 1) + "s"
	in.because("The groups of records, such as %s, are %s.", datum.Excerpt(l.keys[0]), plural)
	// Positions in an array are poor names, and the top level of JSON lines has no array to count in.
	switch {
	case !l.elements || label == nil:
	case l.capture == "run" && in.Run.IsZero():
		in.Run, l.capture = label.field(), ""
	case l.capture == "cluster" && in.Cluster.IsZero():
		in.Cluster, l.capture = label.field(), ""
	}
}

// labelOf returns the field beside the records that names the level's groups, or nil.
func (in *inference) labelOf(l *level) *leaf {
	if label := in.outer.named(asCluster, (*leaf).isLabel); label != nil || !l.elements {
		return label
	}
	return first(in.outer.where(func(name *leaf) bool {
		namesGroup := asID.of(name.words) >= hint || name.isNamed("label")
		return namesGroup && name.isLabel() && in.column(name).matches(l.keys)
	}))
}

// roleOf returns what a level's keys stand for, or "" if they stand for nothing.
func (in *inference) roleOf(l *level, recurs, labelled bool) string {
	// Where nothing tells questions apart, keys that are words and no conversation's are taken for systems'.
	worded := !l.elements && naming.WithoutDigits(l.keys[0]) != ""
	blind := worded && in.identity.isBlank() && !asCluster.hasAny(l.hints)
	insideQuestion := in.liesInQuestion(l) && l.elements && !labelled
	category := in.named(asCategory, (*leaf).isLabel)
	names := slices.Compact(slices.Clone(l.keys))
	namedAsTrials := (recurs || blind) && asTrial.hasAny(l.hints)
	switch {
	case namedAsTrials, recurs && insideQuestion:
		return "epoch"
	case insideQuestion && l.innermost && !in.Run.IsZero():
		return "" // only the order in which a question lists its systems
	case category != nil && slices.Equal(in.column(category), l.keys):
		return "category"
	case recurs:
		return "run"
	case asCategory.hasAny(l.hints) || !l.elements && benchmarks.AreCategories(names):
		return "category"
	case madeOf(naming.Words(strings.Join(names, " ")), asRows, asPasses, asFailures):
		return "" // they sort the records by outcome
	case blind || namesBenchmarks(l.keys):
		return "run"
	case len(names) == 1 && (l.innermost || !asCluster.hasAny(l.hints)):
		return ""
	}
	return "cluster"
}

// namesBenchmarks reports whether the labels name several benchmarks, whose questions must not be pooled.
func namesBenchmarks(labels cells) bool {
	var named cells
	for _, label := range slices.Compact(slices.Clone(labels)) {
		words := naming.Stems(strings.ToLower(label))
		if i := slices.IndexFunc(words, asDataset.has); i >= 0 {
			named = append(named, words[i])
		}
	}
	return named.distinct() > 1
}
