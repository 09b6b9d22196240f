package datum

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/loaders/internal/naming"
	"github.com/tidwall/gjson"
)

var optionLabel = regexp.MustCompile(`^\(?([A-Za-z])[.):]\s+`)

// labelLength returns the length of the label "(b) ", "B. " or "b) " that marks option i, or 0.
func labelLength(text string, i int) int {
	match := optionLabel.FindStringSubmatch(text[:min(len(text), 12)])
	if match == nil || int(match[1][0]|0x20-'a') != i {
		return 0
	}
	return len(match[0])
}

// Options returns the options without their labels. They are a list, an object by letter,
// several values, or lettered lines at the end of a text.
func Options(values []Value) []string {
	var options []string
	for _, v := range values {
		// One of several options may well be a pair, such as (1, 2).
		if len(values) == 1 {
			v, _ = Collection(v)
		} else if v.Type == gjson.String && Text(v) != "" {
			options = append(options, Text(v))
			continue
		}
		if !v.IsObject() {
			options = Items(v, options)
			continue
		}
		byLetter := v.Map()
		for _, letter := range naming.SortedKeys(byLetter) {
			options = append(options, Text(byLetter[letter]))
		}
	}
	if len(options) == 1 {
		_, options = SplitOptions(options[0])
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

// SplitOptions divides a prompt into its question and its lettered options.
func SplitOptions(text string) (question string, options []string) {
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

// Answer returns the index of the right option, given as a number counted from first, as a
// letter, or as the option's text.
func Answer(v Value, options []string, first int) (int, error) {
	text := Text(v)
	byText := slices.Index(options, text)
	index := byText
	if number, err := strconv.Atoi(WithoutFraction(text)); err == nil && (v.Type == gjson.Number || byText < 0) {
		index = number - first
	} else if letter := strings.Trim(text, "(). "); len(letter) == 1 && int(letter[0]|0x20-'a') < len(options) {
		index = int(letter[0] | 0x20 - 'a')
	} else if label := optionLabel.FindStringSubmatch(text); label != nil && byText < 0 {
		index = int(label[1][0] | 0x20 - 'a')
	}
	if index < 0 || index >= len(options) {
		return 0, fmt.Errorf("%s is none of the %d options; give a letter, the option's text, or an index from %d "+
			"(answer_from in %s changes that)", Excerpt(text), len(options), first, option.MappingFile)
	}
	return index, nil
}
