package frames

import (
	"math"
	"math/bits"
	"slices"
)

// quantiles interpolates between order statistics, as NumPy, pandas and R do by default. It
// reorders the values, of which there must be at least one.
func quantiles(values []float64, shares ...float64) []float64 {
	var ranks []int
	for _, share := range shares {
		place := share * float64(len(values)-1)
		ranks = append(ranks, int(place), int(math.Ceil(place)))
	}
	settle(values, ranks, 2*bits.Len(uint(len(values))))
	found := make([]float64, len(shares))
	for i, share := range shares {
		_, part := math.Modf(share * float64(len(values)-1))
		below, above := values[ranks[2*i]], values[ranks[2*i+1]]
		switch gap := above - below; {
		case below == above:
			found[i] = below
		case math.IsInf(gap, 0):
			found[i] = (1-part)*below + part*above
		default:
			found[i] = below + part*gap
		}
	}
	return found
}

// settle puts at each of the ranks the value that sorting would, in linear time. After depth
// partitions it sorts instead, so that no order of the values is slow.
func settle(values []float64, ranks []int, depth int) {
	const fewEnoughToSort = 24
	if len(ranks) == 0 {
		return
	}
	if len(values) <= fewEnoughToSort || depth == 0 {
		slices.Sort(values)
		return
	}
	a, b, c := values[len(values)/4], values[len(values)/2], values[len(values)*3/4]
	pivot := max(min(a, b), min(max(a, b), c))
	lower := moveForward(values, pivot)
	upper := lower
	if lower == 0 { // the pivot is the least, so its copies are settled
		upper = moveForward(values, math.Nextafter(pivot, math.Inf(1)))
	}
	var before, after []int
	for _, rank := range ranks {
		if rank < lower {
			before = append(before, rank)
		} else if rank >= upper {
			after = append(after, rank-upper)
		}
	}
	settle(values[:lower], before, depth-1)
	settle(values[upper:], after, depth-1)
}

// moveForward puts the values under limit first, and counts them. It always swaps, which leaves the
// processor no branch to guess.
func moveForward(values []float64, limit float64) (n int) {
	for i, x := range values {
		values[i], values[n] = values[n], x
		step := 0
		if x < limit {
			step = 1
		}
		n += step
	}
	return n
}
