package stats

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// DetectableGap returns the smallest true gap that a two-sided paired test at the given level finds
// with the given power on n independent questions, by the normal approximation. meanSquare is the
// mean of the squared gaps; for 0/1 scores, that is the share of questions on which the runs differ.
func DetectableGap(meanSquare float64, n int, level, power float64) float64 {
	if n < 1 {
		return math.NaN()
	}
	return separation(level, power) * math.Sqrt(meanSquare/float64(n))
}

// DetectableGap is like the function of that name, for the clustered t test.
func (c Clustered) DetectableGap(level, power float64) float64 {
	if !(c.DF > 0) || !isProbability(level) || !isProbability(power) {
		return math.NaN()
	}
	// The normal approximation to the noncentral t holds even for few clusters and a strict level.
	t := c.quantile(1 - level/2)
	return (t*(1-1/(4*c.DF)) + distuv.UnitNormal.Quantile(power)*math.Sqrt(1+t*t/(2*c.DF))) * c.SE
}

// separation returns how many standard errors a gap must span.
func separation(level, power float64) float64 {
	if !isProbability(level) || !isProbability(power) {
		return math.NaN()
	}
	return critical(1-level) + distuv.UnitNormal.Quantile(power)
}

// QuestionsNeeded returns how many independent questions a two-sided paired test at the given level
// needs to find a true gap with the given power. It inverts [DetectableGap]. The result is not rounded.
func QuestionsNeeded(gap, meanSquare, level, power float64) float64 {
	z := separation(level, power)
	return z * z * meanSquare / (gap * gap)
}
