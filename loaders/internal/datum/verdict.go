package datum

import (
	"fmt"
	"math"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/assay/assay/internal/option"
)

// A Reading is what one verdict or number says.
type Reading struct {
	Value  float64 // NaN if it is missing
	Failed bool    // it says that an error took its place
}

var missing = Reading{Value: math.NaN()}

var verdictWords = func() map[string]Reading {
	words := map[string]Reading{}
	for list, meaning := range map[string]Reading{
		"true,yes,y,correct,right,pass,passed,success,hit,✓,✅":       {Value: 1},
		"false,no,n,incorrect,wrong,fail,failed,failure,miss,✗,❌":    {Value: 0},
		"partial,partially correct,partially_correct,partly correct": {Value: 0.5},
		",null,none,nan,na,n/a,#n/a,-,skipped,unjudged":              missing,
		"error,errored,timeout,judge_error":                          {math.NaN(), true},
	} {
		for word := range strings.SplitSeq(list, ",") {
			words[word] = meaning
		}
	}
	return words
}()

// Verdict reads a boolean, a number or a whole word. It never looks for a word inside a text,
// since "incorrect" holds "correct". words, in lower case, come before the usual ones.
func Verdict(v Value, words map[string]float64) (Reading, error) {
	if len(v.Raw) > longestNumber && words == nil {
		return Reading{}, unreadable(Text(v))
	}
	if words != nil {
		if score, listed := words[strings.ToLower(Text(v))]; listed {
			return Reading{Value: score}, nil
		}
	}
	switch v.Type {
	case gjson.True:
		return Reading{Value: 1}, nil
	case gjson.False:
		return Reading{}, nil
	case gjson.Null:
		return missing, nil
	case gjson.String:
		if startsWithDigit(v.Str) {
			break
		}
		if meaning, known := verdictWords[strings.TrimSuffix(strings.ToLower(Text(v)), ".")]; known {
			return meaning, nil
		}
	}
	number, err := Number(v)
	return Reading{Value: number}, err
}

// Passes reads a value as 1 if it is one of the words, in any case, and otherwise as 0, unless it is missing.
func Passes(v Value, words []string) Reading {
	text := WithoutFraction(Text(v))
	for _, word := range words {
		if strings.EqualFold(WithoutFraction(word), text) {
			return Reading{Value: 1}
		}
	}
	if r, err := Verdict(v, nil); err == nil && math.IsNaN(r.Value) {
		return r
	}
	return Reading{}
}

// SaysMissing reports whether a text stands for no value, as NA does.
func SaysMissing(text string) bool {
	meaning, known := verdictWords[strings.ToLower(text)]
	return known && math.IsNaN(meaning.Value)
}

// IsGraded reports whether a score is there, and is neither 0 nor 1.
func IsGraded(v float64) bool { return v != 0 && v != 1 && !math.IsNaN(v) }

// Indicator returns 1 for true and 0 for false.
func Indicator(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

// An unreadable is text that is no verdict. Inference meets thousands, so its message is made only when shown.
type unreadable string

func (u unreadable) Error() string {
	return fmt.Sprintf("%s is not a number or a known verdict; correct it, name the values that pass with %s, or "+
		"give its score under `values` in %s",
		Excerpt(string(u)), option.Verdict.Set("FIELD=word,word"), option.MappingFile)
}
