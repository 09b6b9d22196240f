package scoreboard

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/assay/assay/internal/lists"
)

// Words in headings and labels, which only say what a row or a column is.
var (
	overallWords = strings.Fields("overall total all average avg mean 综合 总体 整体 平均")
	// These may stand beside a category or an Overall without making it another measure.
	fillerWords = strings.Fields(`score scores accuracy acc j llm judge pct percent
		weighted unweighted macro micro task`)
	systemWords = strings.Fields("method methods system systems approach framework name memory variant 方法")
	sizeWords   = strings.Fields("n count size questions question qs samples num number of total")
	// These label figures that are worked out from the scores.
	changeWords = strings.Fields(`δ ∆ delta gap gain gains lift improvement improvements improv impr increase
		diff difference change relative rel vs versus std stdev stddev sd deviation variance ci 提升`)
	// These label rows that are no rivals of the systems.
	yardstickWords = strings.Fields("human humans oracle ceiling bound average avg mean median")
	// In a table with a row for each category, these head columns that hold no score, or no system's.
	quantityWords = strings.Fields(`latency time ms seconds p50 p95 token tokens cost
		correct right wrong error errors share weight rank id`)
	measureWords = strings.Fields(`f1 bleu b1 rouge meteor em accuracy acc score llm j judge
		recall precision r hit mrr ndcg`)
)

func isSeparator(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

func wordsOf(text string) []string { return strings.FieldsFunc(strings.ToLower(text), isSeparator) }

func hasWord(text string, list []string) bool {
	return slices.ContainsFunc(wordsOf(text), func(word string) bool { return slices.Contains(list, word) })
}

// hasWholeWord is like hasWord, but for asides and the parts of a name such as Delta-Mem.
func hasWholeWord(text string, list []string) bool {
	fields := strings.Fields(strings.ToLower(asideSyntax().ReplaceAllString(text, " ")))
	return slices.ContainsFunc(fields, func(field string) bool {
		return slices.Contains(list, strings.TrimFunc(field, isSeparator))
	})
}

// isOnly reports whether a label has a word of the list, and no others but numbers, units and fillers.
func isOnly(label string, list []string) bool {
	const longestUnit = 2
	rest := without(wordsOf(label), list, fillerWords, overallWords)
	isName := func(word string) bool { return len(word) > longestUnit && whole(word) == 0 }
	return hasWord(label, list) && !slices.ContainsFunc(rest, isName)
}

func without(words []string, dropped ...[]string) []string {
	return lists.Without(words, slices.Concat(dropped...)...)
}

var (
	// A small number alone in brackets is more likely a category's own.
	sizeSyntax   = pattern(`(?i)\(?\bn\s*=\s*([\d,]+)\)?|\((\d[\d,]+)\s*(?:qs?|questions)?\)`)
	numberSyntax = pattern(`^(?:c|cat|category|type)(\d)$`)
	asideSyntax  = pattern(`\([^()]*\)`)
)

var (
	subscript = pattern(`\b(\pL)[\x{2063}\x{2064}]+(\d)`)
	footnote  = pattern(`(\pL)[\x{2063}\x{2064}]+\d\b`)
)

// asHeadings joins each letter to its subscript, as in F₁, and drops footnotes' numbers.
func (r row) asHeadings() row {
	r = slices.Clone(r)
	for i, c := range r {
		r[i].text = plain(footnote().ReplaceAllString(subscript().ReplaceAllString(c.text, "$1$2"), "$1"))
	}
	return r
}

// cutSize returns a heading without the number of questions that it states, and that number or 0.
func cutSize(heading string) (string, int) {
	match := sizeSyntax().FindStringSubmatch(heading)
	if match == nil {
		return heading, 0
	}
	return strings.Replace(heading, match[0], "", 1), whole(match[1] + match[2])
}

// A likeness is how surely a heading names a category.
type likeness int

const (
	unlike      likeness = iota
	sharesWord           // "Open-ended"
	abbreviated          // "SS-Asst"
	contains             // "Single-hop F1"
	same                 // "Single Hop (%)"
)

// A match is the category that a heading names, and the heading's other words.
type match struct {
	category string
	likeness likeness
	rest     []string
}

func (b Benchmark) match(heading string) match {
	const longest = 200 // a longer text is prose
	if len(heading) > longest {
		return match{}
	}
	heading, _ = cutSize(heading)
	if first := wordsOf(heading); len(first) > 0 && first[0] == "overall" && !slices.Contains(b.Categories, heading) {
		return match{} // as in "Overall without adversarial"
	}
	words := wordsOf(heading)
	var best match
	tied := false
	for i, category := range b.Categories {
		m := compare(words, wordsOf(category))
		if number := numberSyntax().FindStringSubmatch(strings.Join(words, "")); b.Numbered && number != nil {
			if m = (match{}); number[1] == strconv.Itoa(i+1) {
				m.likeness = same
			}
		}
		if m.likeness > best.likeness {
			m.category = category
			best, tied = m, false
		} else if m.likeness == best.likeness {
			tied = true
		}
	}
	if tied {
		return match{}
	}
	return best
}

func compare(heading, category []string) match {
	name := strings.Join(category, "")
	if strings.Join(heading, "") == name {
		return match{likeness: same}
	}
	for from := range heading {
		for to := from + 1; to <= min(len(heading), from+len(category)+1); to++ {
			if strings.Join(heading[from:to], "") == name {
				return match{likeness: contains, rest: slices.Concat(heading[:from], heading[to:])}
			}
		}
	}
	bare := without(heading, fillerWords, measureWords)
	if abbreviates(strings.Join(bare, ""), category) {
		return match{likeness: abbreviated, rest: without(heading, bare)}
	}
	if len(without(category, heading)) < len(category) {
		return match{likeness: sharesWord, rest: without(heading, bare)}
	}
	return match{}
}

// abbreviates reports whether the letters are some of a name's, in order, from the start of one of its words.
func abbreviates(letters string, name []string) bool {
	if len(letters) < 2 {
		return false
	}
	first := slices.IndexFunc(name, func(word string) bool { return word[0] == letters[0] })
	if first < 0 {
		return false
	}
	rest := strings.Join(name[first:], "")
	for _, letter := range letters {
		var found bool
		if _, rest, found = strings.Cut(rest, string(letter)); !found {
			return false
		}
	}
	return true
}

// matches matches a row of headings. Where several name one category, only the surest count.
func (b Benchmark) matches(headings row) []match {
	found, surest := make([]match, len(headings)), map[string]likeness{}
	for i, c := range headings {
		found[i] = b.match(c.text)
		surest[found[i].category] = max(surest[found[i].category], min(found[i].likeness, contains))
	}
	for i, m := range found {
		if m.likeness < surest[m.category] {
			found[i] = match{}
		}
	}
	return found
}

// header returns the first row that names the most categories, and how many. One shared word is too
// little to go by here, or Multi-session would make any table one of multi-hop questions.
func (g grid) header(b Benchmark) (index, matched int) {
	const deepest = 12
	for i, r := range g[:min(len(g), deepest)] {
		named := map[string]bool{}
		for _, m := range b.matches(r[:min(len(r), maxColumns)]) {
			if m.likeness > sharesWord {
				named[m.category] = true
			}
		}
		if len(named) > matched {
			index, matched = i, len(named)
		}
	}
	return index, matched
}

// overall reports whether a heading is that of all the questions, and returns its other words.
func (b Benchmark) overall(heading string) (is bool, rest []string) {
	heading, _ = cutSize(heading)
	words := wordsOf(asideSyntax().ReplaceAllStringFunc(heading, func(aside string) string {
		if hasWord(aside, measureWords) {
			return aside
		}
		return "" // such as "(without adversarial)"
	}))
	rest = without(words, overallWords)
	return len(rest) < len(words), without(rest, wordsOf(b.Name))
}
