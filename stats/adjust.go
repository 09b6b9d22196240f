package stats

import (
	"math"
	"slices"
)

// Holm adjusts a family of p-values so that the chance of any false positive stays under the
// level (Holm 1979). A NaN stays NaN and does not count toward the family.
func Holm(p []float64) []float64 {
	adjusted, order := slices.Clone(p), ascending(p)
	highest := 0.0
	for rank, i := range order {
		highest = max(highest, min(1, p[i]*float64(len(order)-rank)))
		adjusted[i] = highest
	}
	return adjusted
}

// BenjaminiHochberg adjusts a family of p-values so that the expected share of false positives
// stays under the level (Benjamini and Hochberg 1995). NaN is treated as by [Holm].
func BenjaminiHochberg(p []float64) []float64 {
	adjusted, order := slices.Clone(p), ascending(p)
	lowest := 1.0
	for rank, i := range slices.Backward(order) {
		lowest = min(lowest, p[i]*float64(len(order))/float64(rank+1))
		adjusted[i] = lowest
	}
	return adjusted
}

// ascending returns the indices of the values that are not NaN, smallest value first.
func ascending(values []float64) []int {
	type indexed struct {
		value float64
		index int
	}
	// Sorting values beside their indices keeps a leaderboard's half million in the cache.
	all := make([]indexed, 0, len(values))
	for i, v := range values {
		if !math.IsNaN(v) {
			all = append(all, indexed{v, i})
		}
	}
	slices.SortFunc(all, func(a, b indexed) int { return count(a.value > b.value) - count(a.value < b.value) })
	order := make([]int, len(all))
	for i, next := range all {
		order[i] = next.index
	}
	return order
}
