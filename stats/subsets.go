package stats

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"

	"github.com/assay/assay/internal/work"
)

// This file finds the share of subsets whose sum is within a limit, by counting them or by drawing some.

// A sumList holds the distinct sums of subsets in ascending order, each with its share of all subsets.
type sumList struct{ sums, spare []group }

var spareLists = sync.Pool{New: func() any { return new([2]sumList) }}

// countSubsets returns the exact share of the subsets of sizes that add up to at most limit, unless
// that takes too many steps. It lists each half's, which takes the square root of the work. It sorts sizes.
func countSubsets(sizes []float64, limit float64, steps int) (share float64, counted bool) {
	slices.Sort(sizes)
	halves := spareLists.Get().(*[2]sumList)
	defer spareLists.Put(halves)
	middle, rounding := len(sizes)/2, Tolerance*limit
	if !halves[0].list(sizes[:middle], limit, rounding, steps) ||
		!halves[1].list(sizes[middle:], limit, rounding, steps) {
		return 0, false
	}
	small, within := halves[0].sums, 0.0
	for _, large := range slices.Backward(halves[1].sums) {
		for len(small) > 0 && small[0].value+large.value <= limit {
			within, small = within+small[0].count, small[1:]
		}
		share += large.count * within
	}
	return share, true
}

// list finds the sums up to limit, and reports false if that takes too many steps. Sums within rounding of
// each other give way to their mean.
func (l *sumList) list(sizes []float64, limit, rounding float64, steps int) bool {
	l.sums = append(l.sums[:0], group{0, 1})
	for _, size := range sizes {
		if steps -= len(l.sums); steps < 0 {
			return false
		}
		l.add(size, limit, rounding)
	}
	return true
}

// add merges the sums without a size and those with it.
func (l *sumList) add(size, limit, rounding float64) {
	merged, without := l.spare[:0], l.sums
	for _, g := range l.sums {
		with := group{g.value + size, g.count / 2}
		if with.value > limit {
			break
		}
		for ; len(without) > 0 && without[0].value <= with.value+rounding; without = without[1:] {
			if next := without[0]; next.value < with.value-rounding {
				merged = append(merged, group{next.value, next.count / 2})
			} else {
				with.count += next.count / 2
				with.value += (next.value - with.value) * next.count / 2 / with.count
			}
		}
		merged = append(merged, with)
	}
	for _, g := range without {
		merged = append(merged, group{g.value, g.count / 2})
	}
	l.sums, l.spare = merged, l.sums
}

// drawSubsets estimates what [countSubsets] counts. The data are one more draw, so it is never 0. It sorts sizes.
func (r Resampling) drawSubsets(sizes []float64, limit float64) (float64, error) {
	const share = 5000
	slices.Sort(sizes)
	resamples, total := r.count(), floats.Sum(sizes)
	hits := make([]float64, (resamples+share-1)/share)
	err := work.Each(r.Context, len(hits), func(i int) error {
		sums := make([]float64, min(share, resamples-i*share))
		addRandomSubsets(sums, sizes, r.stream(i))
		for _, sum := range sums {
			// What a subset leaves out is as random as it is.
			for _, side := range [2]float64{sum, total - sum} {
				if side <= limit {
					hits[i] += 0.5
				}
			}
		}
		return nil
	})
	return (floats.Sum(hits) + 0.5) / float64(resamples+1), err
}

// addRandomSubsets adds to each sum a random subset of the sorted sizes. One draw settles 64 of
// them, each of its bytes indexing a table of partial sums that stays in the first-level cache.
func addRandomSubsets(sums, sizes []float64, source *rand.PCG) {
	var tables [8][256]float64
	for part := range slices.Chunk(sizes, 64) {
		var block [64]float64
		copy(block[:], part)
		if block[0] == block[63] {
			for i := range sums {
				sums[i] += block[0] * float64(bits.OnesCount64(source.Uint64()))
			}
			continue
		}
		for i := range tables {
			fillSubsetSums(tables[i][:], block[8*i:8*i+8])
		}
		for i := range sums {
			x := source.Uint64()
			low := (tables[0][byte(x)] + tables[1][byte(x>>8)]) + (tables[2][byte(x>>16)] + tables[3][byte(x>>24)])
			high := (tables[4][byte(x>>32)] + tables[5][byte(x>>40)]) +
				(tables[6][byte(x>>48)] + tables[7][byte(x>>56)])
			sums[i] += low + high
		}
	}
}

// fillSubsetSums sets sums[m] to the total of the values whose bit is set in m.
func fillSubsetSums(sums, values []float64) {
	for bit, value := range values {
		for m := range 1 << bit {
			sums[1<<bit|m] = sums[m] + value
		}
	}
}
