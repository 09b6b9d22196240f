package analysis

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/assay/assay/analysis/internal/metric"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/squad"
	"github.com/assay/assay/loaders/runs"
)

// A wording is what a judged answer's words say about its verdict.
type wording struct {
	verdict float64 // NaN if there is none
	words   int
	normal  string // the normalised answer
	said    bool   // the answer is not blank

	failedWithKey    bool
	passedWithoutKey bool
	explained        bool // either is so by the way that words are counted, and casts no doubt on the judge
}

// sameAnswer reports whether two judged answers have the same words.
func (w wording) sameAnswer(other wording) bool {
	judged := !math.IsNaN(w.verdict + other.verdict)
	bothSaid := w.said && other.said
	return judged && bothSaid && w.normal == other.normal
}

// wordings reads the first attempt at each of the column's questions.
func (s Study) wordings(c *column) ([]wording, error) {
	texts, err := c.run.Texts(runs.Question, runs.Reference, runs.Response)
	if err != nil {
		return nil, err
	}
	type key struct{ wordingsOf *column }
	return cached(s, key{c}, func() []wording {
		var m squad.Matcher
		return lists.Map(upTo(c.run.Len()), func(i int) wording {
			return readWording(&m, texts, firstAttempt(c.run.Row(i)), c.verdict(i))
		})
	}), nil
}

func readWording(m *squad.Matcher, texts runs.Texts, q runs.Row, verdict float64) wording {
	response, reference := texts.Response(q), texts.Reference(q)
	w := wording{verdict: verdict, words: squad.Words(response), normal: squad.Normalise(response)}
	w.said = w.words > 0
	if isList := strings.HasPrefix(response, `["`); isList || !hasSpacedWords(metric.KeyInWords(q, reference)) {
		return w
	}
	match := metric.MatchKey(m, q, reference, response)
	holdsKey, lacksKey := match.Contains, match.F1 == 0
	if q.Answer() >= 0 {
		holdsKey, lacksKey = quotesOnlyRightOption(m, q, response), lacksKey && !namesRightOption(q, response)
	}
	switch {
	case verdict == 0 && holdsKey:
		w.failedWithKey = true
		w.explained = q.Answer() < 0 && holdsKeyByChance(m, texts.Question(q), reference, response)
	case verdict == 1 && lacksKey:
		w.passedWithoutKey, w.explained = true, saysTheSame(reference, response)
	}
	return w
}

func quotesOnlyRightOption(m *squad.Matcher, q runs.Row, response string) bool {
	for i, option := range q.Options() {
		if m.Match(response, option).Contains != (i == q.Answer()) {
			return false
		}
	}
	return true
}

// namesRightOption reports whether a response has the right option's letter or number as a word.
func namesRightOption(q runs.Row, response string) bool {
	names := []string{string(rune('a' + q.Answer())), strconv.Itoa(q.Answer()), strconv.Itoa(q.Answer() + 1)}
	between := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return slices.ContainsFunc(strings.FieldsFunc(strings.ToLower(response), between), func(word string) bool {
		return slices.Contains(names, word)
	})
}

// hasSpacedWords reports whether a key has words that an answer could share. Those of Chinese,
// Japanese or Thai are not parted by spaces, so sharing none says nothing.
func hasSpacedWords(key string) bool {
	unspaced := func(r rune) bool {
		return r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
	}
	return squad.Normalise(key) != "" && !strings.ContainsFunc(key, unspaced)
}
