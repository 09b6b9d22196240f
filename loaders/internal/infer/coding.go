package infer

import (
	"math"
	"slices"
	"strings"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/loaders/internal/datum"
	"github.com/assay/assay/loaders/internal/naming"
	"github.com/tidwall/gjson"
)

// decode works out how a field codes its values, where that is not as usual.
func (s *score) decode() {
	const mostWords = 12
	if s.unread > 0 && s.isLabel() {
		if labels := textsOf(s.values).labels(); len(labels) <= mostWords {
			s.decodeWords(labels)
		}
	}
	rest := lists.Without(s.numbers, -1)
	failures := len(s.numbers) - len(rest)
	switch {
	case failures == 0 || len(rest) == 0 || slices.Min(rest) < 0:
	case asSigned.hasAny(s.words):
	case asVerdict.hasAny(s.words) && s.areAll(-1, 1):
		s.coding = map[string]float64{"-1": 0, "-1.0": 0}
		s.readings = s.readAs(s.coding)
	case s.weight >= namedVerdict || 10*failures <= len(s.numbers):
		// As the only negative value, -1 is a judge's way of saying that it failed.
		s.coding = map[string]float64{"-1": math.NaN(), "-1.0": math.NaN()}
		s.readings = s.readAs(s.coding)
	default:
		s.signed = s.askedAs == ""
	}
	// A score of 0 or 100 stays as it is, since the next file may have a 50.
	if asVerdict.last(s.words) > 0 && slices.Contains(s.numbers, 100) && s.areAll(0, 100) {
		s.scale, s.numbers = 100, slices.Clone(s.numbers)
		for i := range s.numbers {
			s.numbers[i] /= 100
		}
	}
}

// decodeWords reads values such as "Correct Answer", and those that can only mean that it was not.
func (s *score) decodeWords(labels []string) {
	s.coding = map[string]float64{}
	for _, label := range labels {
		words := naming.Words(label)
		core := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return asPlain.word(word) == fillsOut })
		if number := verdictOf(strings.Join(core, " ")); math.IsNaN(verdictOf(label)) && !math.IsNaN(number) {
			s.coding[strings.ToLower(label)] = number
		} else if asFails.names(words) {
			s.coding[strings.ToLower(label)] = 0
		}
	}
	if s.readings = s.readAs(s.coding); len(s.coding) == 0 || s.areAll(0) {
		s.coding, s.readings = nil, s.leaf.readings()
	}
	// Deeper down, a grade is more often the question's than the answer's.
	likeVerdict := s.weight >= namedVerdict && (len(s.keys) == 1 || s.isJudges())
	if likeVerdict && s.unread > len(s.numbers) && len(labels) > 1 {
		s.strange = labels
	}
}

// verdictOf returns the score that a word is known to stand for, or NaN.
func verdictOf(word string) float64 {
	r, err := datum.Verdict(value{Type: gjson.String, Str: word}, nil)
	if err != nil {
		return math.NaN()
	}
	return r.Value
}
