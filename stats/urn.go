package stats

import (
	"math/bits"
	"math/rand/v2"
	"slices"
)

// A group is a value with the number of rows behind it.
type group struct{ value, count float64 }

// An urn draws sums of resampled values. Scores repeat heavily, so it draws how often each
// frequent value comes up, and picks only the rare ones one by one.
type urn struct {
	frequent []group
	rare     []float64
	size     int
	total    float64
}

// frequentFrom is about how many single picks one binomial draw costs.
const frequentFrom = 80

func newUrn(values []float64) urn {
	values = sorted(values)
	u := urn{size: len(values), rare: values[:0]}
	for start, end := 0, 0; start < len(values); start = end {
		for end < len(values) && values[end] == values[start] {
			end++
		}
		u.total += values[start] * float64(end-start)
		if end-start >= frequentFrom {
			u.frequent = append(u.frequent, group{values[start], float64(end - start)})
		} else {
			u.rare = append(u.rare, values[start:end]...)
		}
	}
	return u
}

// blockSize is how many rare values are picked from at a time: few enough to stay in the
// first-level cache, and for four indices to come from one draw.
const blockSize = 4096

// sum returns the total of one resample.
func (u *urn) sum(source *rand.PCG) (sum float64) {
	picks, rows := float64(u.size), float64(u.size)
	// share draws how many of the remaining picks fall on the next count rows.
	share := func(count float64) float64 {
		times := picks
		if count < rows && picks > 0 {
			times = binomialVariate(picks, count/rows, source)
		}
		picks, rows = picks-times, rows-count
		return times
	}
	for _, g := range u.frequent {
		sum += share(g.count) * g.value
	}
	for block := range slices.Chunk(u.rare, blockSize) {
		sum += sumOfPicks(block, int(share(float64(len(block)))), source)
	}
	return sum
}

// sumOfPicks takes four indices from each 64-bit draw: multiplying by n leaves one index in the
// high word and fresh randomness in the low word. At least 16 bits are left unused, which keeps
// the bias of the last index under 1 in 65,000.
func sumOfPicks(values []float64, picks int, source *rand.PCG) float64 {
	n := uint64(len(values))
	var even, odd float64
	for ; picks >= 4; picks -= 4 {
		a, rest := bits.Mul64(source.Uint64(), n)
		b, rest := bits.Mul64(rest, n)
		c, rest := bits.Mul64(rest, n)
		d, _ := bits.Mul64(rest, n)
		even += values[a] + values[b]
		odd += values[c] + values[d]
	}
	for range picks {
		a, _ := bits.Mul64(source.Uint64(), n)
		even += values[a]
	}
	return even + odd
}
