// Package words writes numbers and lists for people, the same way in every message and table.
package words

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Undefined stands for a number that has no value.
const Undefined = "n/a"

// Int writes n with thousands separators.
func Int(n int) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Plural picks the form that suits n.
func Plural(n int, one, many string) string {
	if n == 1 {
		return one
	}
	return many
}

// Count writes "1 row" or "2 rows".
func Count(n int, noun string) string { return Int(n) + " " + Plural(n, noun, noun+"s") }

// CountAre writes "1 row is" or "2 rows are".
func CountAre(n int, noun string) string { return Count(n, noun) + Plural(n, " is", " are") }

// Some lists the first three items and counts the rest.
func Some(items []string) string { return list(items, 3) }

// All lists the items, up to a screenful.
func All(items []string) string { return list(items, 40) }

// Either lists choices, as in "a, b or c".
func Either(choices []string) string {
	last := len(choices) - 1
	if last < 1 {
		return strings.Join(choices, "")
	}
	return strings.Join(choices[:last], ", ") + " or " + choices[last]
}

func list(items []string, most int) string {
	if len(items) > most+1 {
		return fmt.Sprintf("%s and %s more", strings.Join(items[:most], ", "), Int(len(items)-most))
	}
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
}

// Fixed writes x with the given number of decimals.
func Fixed(x float64, decimals int) string {
	if math.IsNaN(x) {
		return Undefined
	}
	return strconv.FormatFloat(x+0, 'f', decimals, 64)
}

// Signed is like Fixed, with a plus sign before a positive number.
func Signed(x float64, decimals int) string {
	if x > 0 {
		return "+" + Fixed(x, decimals)
	}
	return Fixed(x, decimals)
}

// Percent writes a rate to one decimal, or to more where that would round it to 0% or 100%.
func Percent(rate float64) string {
	if math.IsNaN(rate) {
		return Undefined
	}
	decimals := 1
	for gap := 100 * min(rate, 1-rate); gap > 1e-9 && gap < 0.05; gap *= 10 {
		decimals++
	}
	return Fixed(100*rate, decimals) + "%"
}

// Number writes a quantity of any size to about four significant digits.
func Number(x float64) string {
	switch size := math.Abs(x); {
	case math.IsNaN(x):
		return Undefined
	case size >= 1000 && size < 1e15:
		return Int(int(math.Round(x)))
	}
	return strconv.FormatFloat(x, 'g', 4, 64)
}

// PExact is like P with three digits, for bounds such as 0.0625 that are worth quoting whole.
func PExact(p float64) string {
	if p >= 0.001 && !(p >= 0.0495 && p < 0.0505) {
		return strconv.FormatFloat(p, 'g', 3, 64)
	}
	return P(p)
}

// P writes a p-value to two significant digits, and to more where two would hide which side of
// a usual level it is on. It never writes 0.
func P(p float64) string {
	switch {
	case math.IsNaN(p):
		return Undefined
	case p < 1e-300:
		return "<1e-300"
	case p >= 0.0495 && p < 0.0505:
		return Fixed(math.Floor(p*1e4)/1e4, 4)
	case p >= 0.0995 && p < 0.1:
		return Fixed(math.Floor(p*1e4)/1e4, 4)
	case p >= 0.00995 && p < 0.01:
		return Fixed(math.Floor(p*1e5)/1e5, 5)
	case p >= 0.001:
		return strconv.FormatFloat(p, 'g', 2, 64)
	}
	return strings.Replace(strconv.FormatFloat(p, 'e', 1, 64), "e-0", "e-", 1)
}

// SignedNumber is like Number, with a plus sign before a positive number.
func SignedNumber(x float64) string {
	if x > 0 {
		return "+" + Number(x)
	}
	return Number(x)
}

// Level writes a level of confidence or significance, such as 95% or 99.9%.
func Level(level float64) string { return strconv.FormatFloat(100*level, 'g', 10, 64) + "%" }

// Span writes an interval, without any percent signs.
func Span(write func(float64) string, low, high float64) string {
	if math.IsNaN(low) {
		return Undefined
	}
	return strings.TrimSuffix(write(low), "%") + " to " + strings.TrimSuffix(write(high), "%")
}

// PEquals writes "p = 0.03", or "p < 1e-300" for one too small to write.
func PEquals(p float64) string {
	if p < 1e-300 {
		return "p < 1e-300"
	}
	return "p = " + P(p)
}
