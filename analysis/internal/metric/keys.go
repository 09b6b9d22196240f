package metric

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/assay/assay/internal/squad"
	"github.com/assay/assay/loaders/runs"
)

// MatchKey compares a row's response with what counts as right: its reference, each text of a
// reference that is a JSON list, or its right option.
func MatchKey(m *squad.Matcher, q runs.Row, reference, response string) (match squad.Match) {
	switch {
	case strings.TrimSpace(response) == "":
		// SQuAD's script would match it with a key that normalises to nothing, such as the option A.
		return squad.Match{}
	case q.Answer() >= 0:
		match = m.Match(response, optionKeys(q, reference, response)...)
	case strings.HasPrefix(reference, "["):
		match = m.Match(response, listedKeys(reference)...)
	default:
		match = m.Match(response, reference)
	}
	// SQuAD drops A as an article, which would leave it the one letter that no sentence can hold.
	if !match.Contains && len(reference) <= len("(A).") && strings.Trim(reference, optionMarks) == "A" {
		match.Contains = namesOptionA(response)
	}
	return match
}

// optionMarks are what may stand around an option's letter.
const optionMarks = " \n().,:;*\"'[]"

// namesOptionA reports whether a text has a capital A that is no article, as one that opens a sentence may be.
func namesOptionA(text string) bool {
	said := strings.Fields(text)
	for i, word := range said {
		opensSentence := i == 0 || strings.TrimRight(said[i-1], ".?!") != said[i-1]
		mayPrecedeNoun := i+1 < len(said) && said[i+1] != "is"
		mayBeArticle := opensSentence && strings.HasSuffix(word, "A") && mayPrecedeNoun
		if strings.Trim(word, optionMarks) == "A" && !mayBeArticle {
			return true
		}
	}
	return false
}

// listedKeys returns the reference as it stands and, if it is a JSON list of texts, each of those with
// any numbers among them. A list of numbers alone is one answer.
func listedKeys(reference string) []string {
	keys := []string{reference}
	if !gjson.Valid(reference) {
		return keys
	}
	items := gjson.Parse(reference).Array()
	hasText := slices.ContainsFunc(items, func(item gjson.Result) bool { return item.Type == gjson.String })
	if !hasText || slices.ContainsFunc(items, func(item gjson.Result) bool { return item.Type == gjson.JSON }) {
		return keys
	}
	for _, item := range items {
		if key := item.String(); strings.TrimSpace(key) != "" {
			keys = append(keys, key)
		}
	}
	return keys
}

// optionKeys returns the right option in the forms that a response may take. Its number, or a letter
// that the file does not give, counts only as a whole response, since a longer one may hold it by chance.
func optionKeys(q runs.Row, reference, response string) []string {
	options := q.Options()
	keys := []string{options[q.Answer()]}
	responsePoints := pointsAtOption(response) && !slices.Contains(options, strings.TrimSpace(response))
	if responsePoints {
		keys = append(keys, letterOf(q))
	}
	if isNumber := strings.Trim(reference, digits) == ""; responsePoints || !isNumber {
		keys = append(keys, reference)
	}
	return keys
}

const digits = "0123456789"

// pointsAtOption reports whether a text is only a letter or a small number, as in "(b)" or "2".
func pointsAtOption(text string) bool {
	text = strings.Trim(text, " \n().:")
	return len(text) == 1 || len(text) == 2 && strings.Trim(text, digits) == ""
}

func letterOf(q runs.Row) string { return string(rune('A' + q.Answer())) }

// KeyInWords returns a row's reference, or the option for which that is only a letter or a number.
func KeyInWords(q runs.Row, reference string) string {
	if q.Answer() < 0 || !pointsAtOption(reference) {
		return reference
	}
	return q.Options()[q.Answer()] + " (option " + letterOf(q) + ")"
}
