package analysis

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/assay/assay/analysis/internal/estimate"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/words"
)

// value writes a score: a share of questions as a percentage, and any other as it is.
func (s scale) value(x float64) string {
	switch {
	case s.percent:
		return words.Percent(x)
	case s.bounded:
		return words.Fixed(x, 4)
	}
	return words.Number(x)
}

// finer returns a way to write scores with enough digits to tell a from b.
func (s scale) finer(a, b float64) func(float64) string {
	if !s.percent || s.value(a) != s.value(b) {
		return s.value
	}
	decimals := 2
	for decimals < 6 && words.Fixed(100*a, decimals) == words.Fixed(100*b, decimals) {
		decimals++
	}
	return func(x float64) string { return words.Fixed(100*x, decimals) + "%" }
}

// gap writes a difference, in points if the scores are percentages.
func (s scale) gap(x float64) string {
	switch {
	case s.percent && x != 0 && math.Abs(x) < 0.0005:
		return words.Signed(100*x, 3)
	case s.percent:
		return words.Signed(100*x, 1)
	case s.bounded:
		return words.Signed(x, 4)
	}
	return words.SignedNumber(x)
}

// size writes the width of a difference.
func (s scale) size(x float64) string { return strings.TrimPrefix(s.gap(x), "+") }

// amount writes the width of a difference with its unit.
func (s scale) amount(x float64) string {
	if s.percent {
		return s.size(x) + " points"
	}
	return s.size(x)
}

// fraction writes a mean as its numerator and denominator where the numerator is a count.
func fraction(mean float64, n int, s scale) string {
	if k := mean * float64(n); s.binary && n > 0 && math.Abs(k-math.Round(k)) < 1e-6 {
		return words.Int(int(math.Round(k))) + "/" + words.Int(n)
	}
	return words.Int(n)
}

// noteBasis adds the notes that say how a table's intervals were made. more ends the first of them.
func noteBasis(t *Table, lead, more string, bases []estimate.Basis, clusters []int) {
	note := lead + ": " + strings.Join(lists.Unique(lists.Map(bases, estimate.Basis.Unclustered)), "; ") + "."
	if slices.ContainsFunc(bases, func(b estimate.Basis) bool { return b.Clustered }) {
		note += fmt.Sprintf(" Widened for %s (CR2).", words.Count(slices.Max(clusters), "cluster"))
	}
	t.Note("%s%s", note, more)
	if slices.ContainsFunc(clusters, func(n int) bool { return n > 0 && n < estimate.FewestClusters }) {
		t.Note("Where there are fewer than five clusters, the result covers those clusters alone.")
	}
}

// noteCategories says if a table's numbers are means of categories, given how many each has.
func noteCategories(t *Table, noun string, counts []int) {
	averaged := lists.Filter(counts, func(n int) bool { return n > 0 })
	if averaged == nil {
		return
	}
	note := fmt.Sprintf("Each %s is the plain mean of %s categories' means", noun,
		strings.Join(lists.Map(slices.Sorted(slices.Values(lists.Unique(averaged))), words.Int), " or "))
	if len(averaged) < len(counts) {
		note += ", where its questions have several"
	}
	t.Note("%s.", note)
}

// asMeanOf says within a sentence that a number is a mean of categories, if it is.
func asMeanOf(categories int) string {
	if categories == 0 {
		return ""
	}
	return " as a mean of " + words.Int(categories) + " categories"
}
