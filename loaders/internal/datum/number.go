package datum

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/tidwall/gjson"
)

// longestNumber is more than any number or verdict word is long.
const longestNumber = 120

var (
	thousandsOrDecimals = regexp.MustCompile(`^-?[1-9]\d{0,2},\d{3}$`)
	groupedByCommas     = regexp.MustCompile(`^-?[1-9]\d{0,2}(,\d{3})+(,\d{3}|\.\d+)$`)
	groupedByPoints     = regexp.MustCompile(`^-?[1-9]\d{0,2}(\.\d{3})+,\d+$`)
)

// thousandsMarks group digits in French and Swiss spreadsheets. A plain space could as well part two numbers.
const thousandsMarks = "\u00a0\u202f'’"

func isThousandsMark(c rune) bool { return strings.ContainsRune(thousandsMarks, c) }

var groupedByMarks = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^-?[1-9]\d{0,2}([` + thousandsMarks + `]\d{3})+([.,]\d+)?$`)
})

// WithoutFraction writes 3.0 as 3: pandas saves whole numbers so once their column has a gap.
func WithoutFraction(number string) string {
	whole, fraction, _ := strings.Cut(number, ".")
	consistsOf := func(text, characters string) bool { return text != "" && strings.Trim(text, characters) == "" }
	if consistsOf(fraction, "0") && consistsOf(whole, "-0123456789") {
		return whole
	}
	return number
}

// largestNumber leaves room to square and cube values and add them up.
const largestNumber = 1e90

// Number also takes numbers as spreadsheets write them: 0,5 and 1,200.5 and 85%.
func Number(v Value) (float64, error) {
	number := v.Num
	if v.Type != gjson.Number {
		var err error
		if number, err = numberIn(Text(v)); err != nil {
			return 0, err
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

func startsWithDigit(text string) bool { return text != "" && text[0]-'0' <= 9 }

func numberIn(text string) (float64, error) {
	// Every cell of a table is text, and nearly all its numbers are plain.
	if startsWithDigit(text) {
		if number, err := strconv.ParseFloat(text, 64); err == nil {
			return number, nil
		}
	}
	if SaysMissing(text) {
		return math.NaN(), nil
	}
	digits, percent := strings.CutSuffix(strings.TrimPrefix(text, "$"), "%")
	if strings.ContainsAny(digits, thousandsMarks) && groupedByMarks().MatchString(digits) {
		digits = strings.Join(strings.FieldsFunc(digits, isThousandsMark), "")
	}
	switch {
	case !strings.Contains(digits, ","):
	case thousandsOrDecimals.MatchString(text):
		return 0, fmt.Errorf("%s could have a decimal comma or a thousands separator; "+
			"write it with a point or with neither", text)
	case groupedByCommas.MatchString(digits):
		digits = strings.ReplaceAll(digits, ",", "")
	case groupedByPoints.MatchString(digits):
		digits = strings.ReplaceAll(digits, ".", "")
	}
	number, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(digits), ",", ".", 1), 64)
	if err != nil {
		return 0, unreadable(text)
	}
	if percent {
		number /= 100
	}
	return number, nil
}

// Count reads a number that is whole, in which 1,250 can have no decimal comma.
func Count(v Value) (float64, error) {
	if strings.Contains(v.Str, ",") && thousandsOrDecimals.MatchString(Text(v)) {
		v.Str = strings.ReplaceAll(v.Str, ",", "")
	}
	return Number(v)
}
