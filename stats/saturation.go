package stats

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// Saturation says how much room a metric between 0 and 1 leaves above the best of several runs.
type Saturation struct {
	Best          float64 // the highest mean
	Spread        float64 // the highest mean less the lowest
	Headroom      float64 // what the best run misses, in questions
	Disagreements int     // questions on which the runs do not all score the same
	Saturated     bool    // Best is above SaturatedFrom
	NearCeiling   bool    // not saturated, but Best is at least 0.95
}

// Six wins and no losses are the fewest that give p < 0.05, so a run that misses fewer than twelve
// questions cannot be beaten significantly by fixing half of them.
const (
	leastHeadroom  = 12
	saturatedScore = 0.9
	ceilingScore   = 0.95
)

// SaturatedFrom returns the score above which a metric on n questions is saturated: the best run
// scores at least 0.9 and misses fewer than 12 questions.
func SaturatedFrom(n int) float64 { return max(saturatedScore, 1-leastHeadroom/float64(n)) }

// Saturate measures saturation from each run's scores on the same questions, in the same order.
// With no scores or unequal lengths, Best, Spread and Headroom are NaN.
func Saturate(runs [][]float64) Saturation {
	if len(runs) == 0 || len(runs[0]) == 0 || !floats.EqualLengths(runs...) {
		return Saturation{Best: math.NaN(), Spread: math.NaN(), Headroom: math.NaN()}
	}
	n := float64(len(runs[0]))
	best, worst := math.Inf(-1), math.Inf(1)
	for _, run := range runs {
		total := floats.Sum(run)
		best, worst = max(best, total), min(worst, total)
	}
	s := SaturationOf(best/n, n-best)
	s.Spread = (best - worst) / n
	for q, first := range runs[0] {
		for _, run := range runs[1:] {
			if math.Abs(run[q]-first) > Tolerance {
				s.Disagreements++
				break
			}
		}
	}
	return s
}

// SaturationOf judges from the best score, and what that run misses in questions, alone.
func SaturationOf(best, headroom float64) Saturation {
	s := Saturation{Best: best, Headroom: headroom}
	s.Saturated = s.Best >= saturatedScore && s.Headroom < leastHeadroom
	s.NearCeiling = !s.Saturated && s.Best >= ceilingScore
	return s
}
