package analysis

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/loaders/runs"
)

// A condition is a test of one field or metric, as --where takes it.
type condition struct {
	text     string
	field    string
	operator string // one of = ~ < <= > >=, or empty to ask for any true value
	value    string
	negated  bool
}

var conditionSyntax = sync.OnceValue(func() *regexp.Regexp {
	const field = `(?:"[^"]*"|\[[^\]]*\]|[^"\[!=~<>])+`
	return regexp.MustCompile(`(?s)^\s*(!?)(` + field + `)(?:(!?)(==|=|~|<=|>=|<|>)(.*))?$`)
})

// secondCondition finds, in what follows an operator, the signs that another condition has been joined on.
var secondCondition = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)&&|\|\||(?:\s(?:and|or)\s|[\s)][&|]|,\s)[\s(]*[^\s=~<>]+\s*!?[=~<>]`)
})

// joinsAnother reports whether a value that is not one quoted text goes on to a second condition. Taken
// as text it would equal nothing, and so != would keep every question.
func joinsAnother(value string) bool {
	inner := unquoted(value)
	isOneText := inner != value && !strings.Contains(inner, value[:1])
	return !isOneText && secondCondition().MatchString(value)
}

func parseCondition(text string) (condition, error) {
	match := conditionSyntax().FindStringSubmatch(text)
	if match == nil || strings.TrimSpace(match[2]) == "" {
		return condition{}, fmt.Errorf("cannot read the condition %q; write it like category=temporal, "+
			"category!=adversarial, response~sorry, hit@10<1, error or !error", text)
	}
	if joinsAnother(strings.TrimSpace(match[5])) {
		return condition{}, fmt.Errorf("%q holds several conditions; give each on its own for \"and\", write a|b "+
			"for one of several values, or put the value in quotes if it is all one text", text)
	}
	c := condition{
		text: strings.TrimSpace(text), field: strings.TrimSpace(match[2]), negated: match[1] != match[3],
		operator: strings.Replace(match[4], "==", "=", 1), value: unquoted(strings.TrimSpace(match[5])),
	}
	if c.orders() && math.IsNaN(numberIn(c.value)) && !isDate(c.value) {
		return c, fmt.Errorf("in the condition %q, %s needs a number or a date after it, such as 1000 or 2024-06-01",
			text, c.operator)
	}
	return c, nil
}

func (c condition) orders() bool { return strings.ContainsAny(c.operator, "<>") }

func unquoted(text string) string {
	for _, quote := range []string{`"`, `'`} {
		if len(text) >= 2 && strings.HasPrefix(text, quote) && strings.HasSuffix(text, quote) {
			return text[1 : len(text)-1]
		}
	}
	return text
}

// numberIn reads a number, a percentage or a truth value, or returns NaN.
func numberIn(text string) float64 {
	switch strings.ToLower(text) {
	case "true":
		return 1
	case "false":
		return 0
	}
	digits, percent := strings.CutSuffix(text, "%")
	x, err := strconv.ParseFloat(digits, 64)
	if err != nil {
		return math.NaN()
	} else if percent {
		return x / 100
	}
	return x
}

// alternatives returns the parts of the value between bars.
func (c condition) alternatives() []string {
	return lists.Map(strings.Split(c.value, "|"), strings.TrimSpace)
}

// matcher returns the test of a holder's ith cell, before any negation.
func (c condition) matcher(h holder) (func(i int) bool, error) {
	switch c.operator {
	case "":
		return func(i int) bool { return h.Has(i) && (h.Kind == runs.Text || h.Numbers[i] != 0) }, nil
	case "~":
		part := strings.ToLower(c.value)
		return func(i int) bool { return strings.Contains(strings.ToLower(h.Label(i)), part) }, nil
	case "=":
		tests := lists.Map(lists.Unique(append(c.alternatives(), c.value)), h.cellEquals)
		return func(i int) bool {
			return slices.ContainsFunc(tests, func(equals func(int) bool) bool { return equals(i) })
		}, nil
	}
	if bound := numberIn(c.value); !math.IsNaN(bound) {
		return c.orderOfNumbers(h, bound)
	}
	return c.orderOfDates(h)
}

// unmatched returns the values after = that no question has.
func (c condition) unmatched(holders []holder) []string {
	isAbsent := func(value string) bool {
		return !slices.ContainsFunc(holders, func(h holder) bool {
			return slices.ContainsFunc(upTo(h.run.Len()), h.cellEquals(value))
		})
	}
	if c.operator != "=" || !isAbsent(c.value) {
		return nil
	}
	return lists.Filter(c.alternatives(), isAbsent)
}

func (h holder) cellEquals(value string) func(i int) bool {
	if h.Kind == runs.Text {
		equals := h.equalTo(value)
		return func(i int) bool { return equals(h.Texts[i]) }
	}
	x := numberIn(value)
	return func(i int) bool { return h.Has(i) && compareNumbers(h.Numbers[i], x) == 0 }
}

var hyphenated = sync.OnceValue(func() *strings.Replacer { return strings.NewReplacer("_", "-", " ", "-") })

// equalTo returns the test of a text against a value, in any letter case. A category may also be
// spelled with other word breaks or, if its benchmark numbers them, be given by its number.
func (h holder) equalTo(value string) func(text string) bool {
	if !strings.EqualFold(h.Name, "category") {
		return func(text string) bool { return strings.EqualFold(text, value) }
	}
	spellings := []string{value}
	if b := h.run.Benchmark; b != nil && b.Numbered {
		if number, _ := strconv.Atoi(value); number >= 1 && number <= len(b.Categories) {
			spellings = append(spellings, b.Categories[number-1])
		}
	}
	spellings = lists.Map(spellings, hyphenated().Replace)
	return func(text string) bool {
		text = hyphenated().Replace(text)
		return slices.ContainsFunc(spellings, func(spelling string) bool { return strings.EqualFold(text, spelling) })
	}
}
