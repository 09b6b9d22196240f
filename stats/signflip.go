package stats

import (
	"math"
	"slices"
	"sync"
)

const (
	// quickSteps always count the subsets of 22 sizes, and those of a few more if many sums are equal or too large.
	quickSteps, few = 1 << 11, 64
	// patientSteps take about as long as 10,000 random flips. Past many sizes they are spent only to spare those.
	patientSteps, many = 100_000, 250
	// mostCounted keeps the share of a single subset within the range of a float64.
	mostCounted = 1000
	// closeEnough is the ratio of two bounds on a p-value within which the upper one is taken.
	closeEnough = 1.05
	// leastDrawn is the p under which random flips would take too long to improve on its upper bound.
	leastDrawn = 1e-3
	// safeExponent is the power of two beyond which sizes are rescaled, lest their squares leave a float64.
	safeExponent = 200
	// tieSlack is the relative difference within which sums tie. Gaps carry the rounding of far larger scores.
	tieSlack = 100 * Tolerance
	// expectedHits is the number of random flips that should be as extreme as the data.
	expectedHits = 400
)

// spareSizes saves an allocation for each of a leaderboard's pairs.
var spareSizes = sync.Pool{New: func() any { return new([]float64) }}

// SignFlip returns the two-sided p-value of the paired permutation test that the mean gap is zero:
// the share of all sign changes that leave the total at least as far from zero.
//
// It is exact up to 22 non-zero gaps, and often beyond. Otherwise it is a saddlepoint approximation,
// which keeps its relative accuracy far into the tail. Signs are drawn at random only for many gaps that
// are nearly, but not quite, multiples of one step. The result never underflows to 0.
func SignFlip(gaps []float64, r Resampling) (float64, error) {
	spare := spareSizes.Get().(*[]float64)
	defer spareSizes.Put(spare)
	*spare = slices.Grow((*spare)[:0], len(gaps))
	sizes, total, lighter := sizesOf(gaps, (*spare)[:len(gaps)])
	if err := r.check(gaps, total); err != nil {
		return math.NaN(), err
	}
	if _, exponent := math.Frexp(total); max(exponent, -exponent) > safeExponent {
		for i, size := range sizes {
			sizes[i] = math.Ldexp(size, -exponent)
		}
		total, lighter = math.Ldexp(total, -exponent), math.Ldexp(lighter, -exponent)
	}
	// A flip is as extreme as the data if the sizes on its lighter side add up to no more than theirs do.
	limit := lighter * (1 + tieSlack)
	if 2*limit >= total {
		return 1, nil
	}
	// A size over the limit is on the heavy side of every such flip, which halves their share.
	n := 0
	for _, size := range sizes {
		sizes[n] = size
		n += count(size <= limit)
	}
	tail, err := r.lightSubsets(sizes[:n], limit, math.Ldexp(2, n-len(sizes)))
	return min(max(tail, math.SmallestNonzeroFloat64), 1), err
}

// sizesOf puts the sizes of the non-zero gaps into room. It sums them all, and those on the lighter side of 0.
func sizesOf(gaps, room []float64) (sizes []float64, total, lighter float64) {
	var twiceWon, twiceLost float64 // summed apart, so that a huge gap does not round the other side away
	n := 0
	for _, gap := range gaps {
		size := math.Abs(gap)
		room[n], twiceWon, twiceLost = size, twiceWon+(size+gap), twiceLost+(size-gap)
		n += count(size > 0)
	}
	return room[:n], (twiceWon + twiceLost) / 2, min(twiceWon, twiceLost) / 2
}

// lightSubsets returns weight times the share of the subsets of sizes that add up to at most limit.
func (r Resampling) lightSubsets(sizes []float64, limit, weight float64) (float64, error) {
	if len(sizes) <= few {
		if share, counted := countSubsets(sizes, limit, quickSteps); counted {
			return weight * share, nil
		}
	}
	low, high := newSubsetCurve(sizes, limit).bounds(limit)
	if high <= closeEnough*low {
		return weight * shortened(high), nil
	}
	// The sums come in lumps, which means that many of them are equal.
	tooRareToDraw := weight*high < leastDrawn
	if len(sizes) <= many || len(sizes) <= mostCounted && !tooRareToDraw {
		if share, counted := countSubsets(sizes, limit, patientSteps); counted {
			return weight * share, nil
		}
	}
	if tooRareToDraw {
		return weight * shortened(high), nil
	}
	r.Resamples = max(r.count(), int(expectedHits/shortened(high)))
	share, err := r.drawSubsets(sizes, limit)
	return weight * share, err
}

// shortened drops the digits of an approximation that would depend on the order of a sum.
func shortened(x float64) float64 {
	fraction, exponent := math.Frexp(x)
	return math.Ldexp(float64(float32(fraction)), exponent)
}
