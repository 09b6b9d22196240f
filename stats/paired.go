package stats

import "math"

// Newcombe returns the interval for the gap between two 0/1 scores on the same questions, a minus
// b, from how many questions both, only a, only b and neither got right (Newcombe 1998, method 10).
func Newcombe(both, onlyA, onlyB, neither int, confidence float64) Interval {
	if min(both, onlyA, onlyB, neither) < 0 {
		return Undefined()
	}
	count := both + onlyA + onlyB + neither
	n, rightA, rightB := float64(count), float64(both+onlyA), float64(both+onlyB)
	correlation := 0.0
	if margins := rightA * (n - rightA) * rightB * (n - rightB); margins > 0 {
		cross := float64(both)*float64(neither) - float64(onlyA)*float64(onlyB)
		if cross > 0 {
			cross = max(cross-n/2, 0)
		}
		correlation = cross / math.Sqrt(margins)
	}
	combine := func(x, y float64) float64 { return math.Sqrt(max(0, x*x+y*y-2*correlation*x*y)) }
	a, b := Wilson(rightA, count, confidence), Wilson(rightB, count, confidence)
	rateA, rateB := rightA/n, rightB/n
	return Interval{
		rateA - rateB - combine(rateA-a.Low, b.High-rateB),
		rateA - rateB + combine(a.High-rateA, rateB-b.Low),
	}
}

// BonettPrice returns an interval for the same gap as [Newcombe] when only wins, losses and ties
// are known (Bonett and Price 2012).
func BonettPrice(wins, losses, ties int, confidence float64) Interval {
	if min(wins, losses, ties) < 0 || wins+losses+ties == 0 || !isProbability(confidence) {
		return Undefined()
	}
	n := float64(wins + losses + ties + 2)
	gap, discordant := float64(wins-losses)/n, float64(wins+losses+2)/n
	half := critical(confidence) * math.Sqrt((discordant-gap*gap)/n)
	return Interval{gap - half, gap + half}.Clip(-1, 1)
}

// Tolerance is the relative difference below which two scores count as equal. It absorbs the
// rounding of sums such as 0.1 + 0.2.
const Tolerance = 1e-12

// Gaps returns a minus b for each question, with differences within [Tolerance] set to 0. It
// returns nil if the lengths differ.
func Gaps(a, b []float64) []float64 {
	if len(a) != len(b) {
		return nil
	}
	gaps := make([]float64, len(a))
	GapsInto(gaps, a, b)
	return gaps
}

// GapsInto is [Gaps] without the allocation. The three slices must have one length.
func GapsInto(gaps, a, b []float64) {
	gaps, b = gaps[:len(a)], b[:len(a)]
	for i, x := range a {
		gaps[i] = x - b[i]
		if mayBeRounding(gaps[i], x) && math.Abs(gaps[i]) <= Tolerance*math.Abs(x) {
			gaps[i] = 0
		}
	}
}

// mayBeRounding reports whether gap is tiny beside x, and not 0 already. It compares their bits, less the
// signs, so that ties and wins take the same branch: mispredicting it would triple the time.
func mayBeRounding(gap, x float64) bool {
	const halvings = 38 << 53 // in the exponent; Tolerance is about 40 of them
	return math.Float64bits(gap)<<1-1 < max(math.Float64bits(x)<<1, 2*halvings)-halvings
}

// Signs counts the gaps above, below and at zero.
func Signs(gaps []float64) (wins, losses, ties int) {
	for _, gap := range gaps {
		wins, losses, ties = wins+count(gap > 0), losses+count(gap < 0), ties+count(gap == 0)
	}
	return wins, losses, ties
}

// count returns 1 or 0. It compiles without a branch, which scores would make a processor mispredict.
func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}
