package analysis

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/squad"
)

// This file finds where SQuAD's words mislead, so that a lead is not raised against a judge who was plainly right.

// saysTheSame reports whether an answer gives its key in another spelling: 18 for 18.0, "seven" for 7,
// "yes" for true, or a refusal for a key that calls for one.
func saysTheSame(key, response string) bool {
	if isRefusal(key) {
		return isRefusal(response)
	}
	return holdsAll(termsOf(response), termsOf(key))
}

// holdsKeyByChance reports whether an answer may hold its key without giving it: it has 5 for -5 or 35
// for 3.5, or it may only repeat a question that names the key.
func holdsKeyByChance(m *squad.Matcher, question, key, response string) bool {
	numbers := lists.Filter(termsOf(key), func(term string) bool { return strings.ContainsAny(term, "0123456789") })
	if isList := strings.HasPrefix(key, "["); numbers != nil && !isList && !holdsAll(termsOf(response), numbers) {
		return true
	}
	return m.Match(question, key).Contains && !m.Match(response, key).Exact
}

func holdsAll(terms, wanted []string) bool {
	isMissing := func(term string) bool { return !slices.Contains(terms, term) }
	return len(wanted) > 0 && !slices.ContainsFunc(wanted, isMissing)
}

var (
	termSyntax  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:\B-)?\d[\d,]*(?:\.\d+)?|\pL+`) })
	numberWords = strings.Fields(`zero one two three four five six seven eight nine ten eleven twelve thirteen
		fourteen fifteen sixteen seventeen eighteen nineteen twenty`)
)

// termsOf returns a text's words and numbers, each in one spelling.
func termsOf(text string) []string {
	return lists.Map(termSyntax().FindAllString(strings.ToLower(text), -1), func(term string) string {
		switch number, err := strconv.ParseFloat(strings.ReplaceAll(term, ",", ""), 64); {
		case err == nil:
			return strconv.FormatFloat(number, 'f', -1, 64)
		case slices.Contains(numberWords, term):
			return strconv.Itoa(slices.Index(numberWords, term))
		case term == "true":
			return "yes"
		case term == "false":
			return "no"
		}
		return term
	})
}
