package loaders

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

// A reading is what one verdict or number says.
type reading struct {
	value  float64 // NaN if it is missing
	failed bool    // it says that an error took its place
}

var missing = reading{value: math.NaN()}

var verdictWords = func() map[string]reading {
	words := map[string]reading{}
	for list, meaning := range map[string]reading{
		"true,yes,y,correct,right,pass,passed,success,hit,✓,✅":       {value: 1},
		"false,no,n,incorrect,wrong,fail,failed,failure,miss,✗,❌":    {value: 0},
		"partial,partially correct,partially_correct,partly correct": {value: 0.5},
		",null,none,nan,na,n/a,#n/a,-,skipped,unjudged":              missing,
		"error,errored,timeout,judge_error":                          {math.NaN(), true},
	} {
		for word := range strings.SplitSeq(list, ",") {
			words[word] = meaning
		}
	}
	return words
}()

// readVerdict reads a boolean, a number or a whole word. It never looks for a word inside a text,
// since "incorrect" holds "correct".
func readVerdict(v value, words map[string]float64) (reading, error) {
	if len(v.Raw) > longestNumber && words == nil {
		return reading{}, unreadable(textOf(v))
	}
	if words != nil {
		if score, listed := words[strings.ToLower(textOf(v))]; listed {
			return reading{value: score}, nil
		}
	}
	switch v.Type {
	case gjson.True:
		return reading{value: 1}, nil
	case gjson.False:
		return reading{}, nil
	case gjson.Null:
		return missing, nil
	case gjson.String:
		if meaning, known := verdictWords[strings.TrimSuffix(strings.ToLower(textOf(v)), ".")]; known {
			return meaning, nil
		}
	}
	number, err := readNumber(v)
	return reading{value: number}, err
}

// An unreadable is text that is no verdict. Inference meets thousands, so its message is made only when shown.
type unreadable string

func (u unreadable) Error() string {
	return excerpt(string(u)) + " is not a number or a known verdict; correct it, or give its score under `values` in a --mapping file"
}

// longestNumber is more than any number or verdict word is long.
const longestNumber = 120

var (
	thousandsOrDecimals = regexp.MustCompile(`^-?[1-9]\d{0,2},\d{3}$`)
	groupedByCommas     = regexp.MustCompile(`^-?[1-9]\d{0,2}(,\d{3})+(,\d{3}|\.\d+)$`)
	groupedByPoints     = regexp.MustCompile(`^-?[1-9]\d{0,2}(\.\d{3})+,\d+$`)
)

func saysMissing(text string) bool {
	meaning, known := verdictWords[strings.ToLower(text)]
	return known && math.IsNaN(meaning.value)
}

// withoutFraction writes 3.0 as 3: pandas saves whole numbers so once their column has a gap.
func withoutFraction(number string) string {
	if whole, fraction, _ := strings.Cut(number, "."); fraction != "" && strings.Trim(fraction, "0") == "" && whole != "" && strings.Trim(whole, "-0123456789") == "" {
		return whole
	}
	return number
}

// largestNumber leaves room to square and cube values and add them up.
const largestNumber = 1e90

// readNumber also takes numbers as spreadsheets write them: 0,5 and 1,200.5 and 85%.
func readNumber(v value) (float64, error) {
	number := v.Num
	if v.Type != gjson.Number {
		text := textOf(v)
		if saysMissing(text) {
			return math.NaN(), nil
		}
		digits, percent := strings.CutSuffix(strings.TrimPrefix(text, "$"), "%")
		switch {
		case !strings.Contains(digits, ","):
		case thousandsOrDecimals.MatchString(text):
			return 0, fmt.Errorf("%s could have a decimal comma or a thousands separator; write it with a point or with neither", text)
		case groupedByCommas.MatchString(digits):
			digits = strings.ReplaceAll(digits, ",", "")
		case groupedByPoints.MatchString(digits):
			digits = strings.ReplaceAll(digits, ".", "")
		}
		var err error
		if number, err = strconv.ParseFloat(strings.Replace(strings.TrimSpace(digits), ",", ".", 1), 64); err != nil {
			return 0, unreadable(text)
		}
		if percent {
			number /= 100
		}
	}
	switch {
	case math.IsInf(number, 0):
		return math.NaN(), nil
	case math.Abs(number) > largestNumber:
		return 0, fmt.Errorf("%g is over the limit of %g; correct it", number, largestNumber)
	}
	return number, nil
}

// readCount reads a number that is whole, in which 1,250 can have no decimal comma.
func readCount(v value) (float64, error) {
	if v.Type == gjson.String && thousandsOrDecimals.MatchString(textOf(v)) {
		v.Str = strings.ReplaceAll(v.Str, ",", "")
	}
	return readNumber(v)
}

// excerpt quotes the start of a text from a file for a message.
func excerpt(text string) string {
	if runes := []rune(text[:min(len(text), 400)]); len(runes) > 60 {
		text = string(runes[:57]) + "..."
	}
	return strconv.Quote(text)
}

// errorText returns the message in an error field, or "" if the field says that there was none.
func errorText(v value) string {
	text := textOf(v)
	switch strings.ToLower(text) {
	case "", "false", "0", "0.0", "no", "none", "null", "nan", "na", "n/a", "-", "[]", "{}":
		return ""
	}
	if message := v.Get("message"); v.IsObject() && message.Str != "" {
		text = message.Str
	}
	return strings.ToValidUTF8(strings.Clone(text[:min(len(text), 300)]), "")
}

// itemsOf appends the items of a list, which may be written inside a string as JSON or as Python
// prints it. Any other value is a list of one.
func itemsOf(v value, items []string) []string {
	text := textOf(v)
	switch {
	case v.IsArray():
		for _, item := range v.ForEach {
			switch item.Type {
			case gjson.Null:
				item.Raw = ""
			case gjson.Number:
				item.Raw = withoutFraction(item.Raw)
			}
			items = append(items, textOf(item))
		}
		return items
	case text == "":
		return items
	case v.Type == gjson.Number:
		return append(items, withoutFraction(text))
	case text[0] != '[' || text[len(text)-1] != ']':
		return append(items, text)
	case gjson.Valid(text):
		return itemsOf(gjson.Parse(text), items)
	}
	if listed, ok := pythonStrings(text[1 : len(text)-1]); ok {
		return append(items, listed...)
	}
	return append(items, text)
}

// idsOf is like itemsOf, and also splits ids that share a cell, as in d1;d2. A comma or a space may
// be part of a title, so it divides only parts that are numbered.
func idsOf(v value, items []string) []string {
	text := textOf(v)
	if v.Type != gjson.String || strings.HasPrefix(text, "[") {
		return itemsOf(v, items)
	}
	for _, separator := range []string{";", "|", ",", " "} {
		parts := strings.Split(text, separator)
		for i := range parts {
			parts[i] = strings.TrimSpace(parts[i])
		}
		parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
		isTitle := func(part string) bool { return strings.Contains(part, " ") || !isNumbered(part) }
		if len(parts) > 1 && (separator == ";" || separator == "|" || !slices.ContainsFunc(parts, isTitle)) {
			return append(items, parts...)
		}
	}
	return itemsOf(v, items)
}

// isBrokenList reports whether a text is in brackets, and yet neither JSON nor Python.
func isBrokenList(v value) bool {
	text := textOf(v)
	return strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]") && slices.Equal(itemsOf(v, nil), []string{text})
}

// pythonStrings reads quoted strings separated by commas.
func pythonStrings(text string) (items []string, ok bool) {
	for {
		if text = strings.TrimLeft(text, ", \n"); text == "" {
			return items, true
		}
		quote := text[0]
		if quote != '\'' && quote != '"' {
			return nil, false
		}
		var item strings.Builder
		for text = text[1:]; text == "" || text[0] != quote; {
			char, _, rest, err := strconv.UnquoteChar(text, quote)
			if err != nil {
				return nil, false
			}
			item.WriteRune(char)
			text = rest
		}
		items, text = append(items, strings.TrimSpace(item.String())), text[1:]
	}
}

var optionLabel = regexp.MustCompile(`^\(?([A-Za-z])[.):]\s+`)

// labelLength returns the length of the label "(b) ", "B. " or "b) " that marks option i, or 0.
func labelLength(text string, i int) int {
	match := optionLabel.FindStringSubmatch(text[:min(len(text), 12)])
	if match == nil || int(match[1][0]|0x20-'a') != i {
		return 0
	}
	return len(match[0])
}

// readOptions returns the options without their labels. They are a list, an object by letter,
// several values, or lettered lines at the end of a text.
func readOptions(values []value) []string {
	var options []string
	for _, v := range values {
		if !v.IsObject() {
			options = itemsOf(v, options)
			continue
		}
		byLetter := v.Map()
		for _, letter := range sortedKeys(byLetter) {
			options = append(options, textOf(byLetter[letter]))
		}
	}
	if len(options) == 1 {
		_, options = splitOptions(options[0])
	}
	labelled := true
	for i, option := range options {
		labelled = labelled && labelLength(option, i) > 0
	}
	for i, option := range options {
		if labelled {
			option = option[labelLength(option, i):]
		}
		options[i] = strings.Clone(strings.TrimSpace(option))
	}
	if len(options) < 2 {
		return nil
	}
	return options
}

// splitOptions divides a prompt into its question and its lettered options.
func splitOptions(text string) (question string, options []string) {
	for line := range strings.Lines(text) {
		switch {
		case labelLength(line, len(options)) > 0:
			options = append(options, line)
		case len(options) > 0:
			options[len(options)-1] += line
		default:
			question += line
		}
	}
	if len(options) < 2 {
		return text, nil
	}
	return strings.TrimSpace(question), options
}

// readAnswer returns the index of the right option, given as a number counted from first, as a
// letter, or as the option's text.
func readAnswer(v value, options []string, first int) (int, error) {
	text := textOf(v)
	byText := slices.Index(options, text)
	index := byText
	if number, err := strconv.Atoi(withoutFraction(text)); err == nil && (v.Type == gjson.Number || byText < 0) {
		index = number - first
	} else if letter := strings.Trim(text, "(). "); len(letter) == 1 && int(letter[0]|0x20-'a') < len(options) {
		index = int(letter[0] | 0x20 - 'a')
	} else if label := optionLabel.FindStringSubmatch(text); label != nil && byText < 0 {
		index = int(label[1][0] | 0x20 - 'a')
	}
	if index < 0 || index >= len(options) {
		return 0, fmt.Errorf("%s is none of the %d options; give a letter, the option's text, or an index from %d (answer_from in a --mapping file changes that)",
			excerpt(text), len(options), first)
	}
	return index, nil
}
