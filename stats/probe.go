package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Ties says what a blind rule does when it rates several options equally.
type Ties int

const (
	// ShareTies splits the credit among the tied options.
	ShareTies Ties = iota
	// EarliestTie picks the first of them.
	EarliestTie
)

// PickLargest returns the credit for choosing the option with the largest measure, such as its
// length, when the right one is at index answer. It is NaN if there is no such index.
func PickLargest(measures []float64, answer int, ties Ties) float64 {
	return pick(measures, answer, ties, slices.Max)
}

// PickSmallest is like [PickLargest] for the smallest measure.
func PickSmallest(measures []float64, answer int, ties Ties) float64 {
	return pick(measures, answer, ties, slices.Min)
}

// PickPosition returns the credit for always choosing the option at index position.
func PickPosition(position, answer int) float64 {
	if position == answer {
		return 1
	}
	return 0
}

func pick(measures []float64, answer int, ties Ties, extreme func([]float64) float64) float64 {
	if answer < 0 || answer >= len(measures) {
		return math.NaN()
	}
	chosen := extreme(measures)
	if ties == EarliestTie || measures[answer] != chosen {
		return PickPosition(slices.Index(measures, chosen), answer)
	}
	return 1 / float64(floats.Count(func(m float64) bool { return m == chosen }, measures))
}

// AboveChance tests whether a blind rule's total credit on n questions beats a mean chance of
// guessing right. Shared credit and unequal numbers of options make the total less variable than
// a binomial count, so the exact binomial test of its whole part errs toward caution.
func AboveChance(credit float64, n int, chance float64) Test {
	if math.IsNaN(credit) {
		return testFromLog(credit)
	}
	return AtLeast(int(credit*(1+Tolerance)), n, chance)
}
