package infer

import (
	_ "embed"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/assay/assay/loaders/internal/naming"
)

//go:embed names.txt
var namesText string

// A role is something that a name may stand for. names.txt says which names weigh for each.
type role string

const (
	hint  = 1  // the least weight that says anything
	known = 20 // the weight at which a name alone suggests its role
)

// A term is a whole name, or a word of one.
type term struct {
	role
	whole bool
	text  string
}

var weights = sync.OnceValue(func() map[term]int {
	all := make(map[term]int, 1200)
	for line := range strings.Lines(namesText) {
		row := strings.Fields(line)
		if len(row) == 0 || row[0] == "#" {
			continue
		}
		weight, _ := strconv.Atoi(row[2]) // a test reads every row
		for _, text := range row[3:] {
			all[term{role(row[0]), row[1] == "name", text}] = weight
		}
	}
	return all
})

// The roles, as names.txt spells them.
const (
	asID, asQuestion, asCategory, asCluster      role = "id", "question", "category", "cluster"
	asSystem, asSweep, asTrial, asDataset        role = "system", "sweep", "trial", "dataset"
	asResponse, asReference, asReply             role = "response", "reference", "reply"
	asError, asStatus, asMishap, asOptions       role = "error", "status", "mishap", "options"
	asScore, asPlain, asValue, asVerdict         role = "score", "plain", "value", "verdict"
	asJudge, asStage, asManner, asStep           role = "judge", "stage", "manner", "step"
	asAside, asHead, asSignal, asSigned          role = "aside", "head", "signal", "signed"
	asSpelled, asFails                           role = "spelled", "fails"
	asRanked, asGold, asItem, asHit              role = "ranked", "gold", "item", "hit"
	asTokens, asSent, asReceived, asCalls        role = "tokens", "sent", "received", "calls"
	asSeconds, asMillis, asUSD, asMean, asIngest role = "seconds", "millis", "usd", "mean", "ingest"
	asReader, asGrader, asDepth                  role = "reader", "grader", "depth"
	asPart, asSummary, asRows                    role = "part", "summary", "rows"
	asPasses, asFailures                         role = "passes", "failures"
	asSize, asStatistic, asFigure, asFiller      role = "size", "statistic", "figure", "filler"
	asElsewhere, asRight, asRate                 role = "elsewhere", "right", "rate"
	asSettings, asExtent, asUnit                 role = "settings", "extent", "unit"
	asCounts, asCounted, asLabel, asGood         role = "counts", "counted", "label", "good"
)

// word returns the weight of a word, which for judge2 is that of judge.
func (r role) word(text string) int {
	if weight, listed := weights()[term{r, false, text}]; listed || !naming.IsNumbered(text) {
		return weight
	}
	return weights()[term{r, false, naming.WithoutDigits(text)}]
}

// whole returns the weight of a name's own row, if it has one.
func (r role) whole(words []string) (weight int, listed bool) {
	weight, listed = weights()[term{r, true, strings.Join(words, "_")}]
	return weight, listed
}

// of returns the weight of a name, given as its words.
func (r role) of(words []string) int {
	if weight, listed := r.whole(words); listed {
		return weight
	}
	heaviest, against := 0, 0
	for _, word := range words {
		weight := r.word(word)
		heaviest, against = max(heaviest, weight), against+min(weight, 0)
	}
	return heaviest + against
}

// names reports whether a name alone suggests the role.
func (r role) names(words []string) bool { return r.of(words) >= known }

func (r role) has(word string) bool { return r.word(word) != 0 }

func (r role) hasAny(words []string) bool { return slices.ContainsFunc(words, r.has) }

// first returns the weight of a name's first word, and last that of its last.
func (r role) first(words []string) int { return r.of(words[:min(len(words), 1)]) }

func (r role) last(words []string) int { return r.of(words[max(len(words)-1, 0):]) }

// heaviest returns the greatest weight that a name has in any of the roles.
func heaviest(words []string, roles ...role) (weight int) {
	for _, r := range roles {
		weight = max(weight, r.of(words))
	}
	return weight
}

// strike returns the words that have none of the roles.
func strike(words []string, roles ...role) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool {
		return slices.ContainsFunc(roles, func(r role) bool { return r.has(word) })
	})
}

// madeOf reports whether a name has words, and each has one of the roles.
func madeOf(words []string, roles ...role) bool {
	return len(words) > 0 && len(strike(words, roles...)) == 0
}
