package stats

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// An Expansion is the bootstrap distribution of a mean as endless resamples would give it, from the first
// five cumulants of the values, by the series of Cornish and Fisher. It takes two passes and draws nothing.
type Expansion struct {
	Mean, SE float64

	n                     int
	skew, kurtosis, fifth float64 // the standardised cumulants of the resampled mean
	lumpiness             float64 // one over the number of values that in effect carry the variance
}

// Expand returns the expansion for the mean of values.
func Expand(values []float64) Expansion {
	n := float64(len(values))
	mean := floats.Sum(values) / n
	var second, third, fourth, fifth float64
	for _, v := range values {
		d := v - mean
		square := d * d
		second, third = second+square, third+square*d
		fourth, fifth = fourth+square*square, fifth+square*square*d
	}
	root := math.Sqrt(second)
	e := Expansion{Mean: mean, SE: root / n, skew: third / (second * root), lumpiness: fourth / (second * second)}
	e.n, e.kurtosis, e.fifth = len(values), e.lumpiness-3/n, fifth/(second*second*root)-10*e.skew/n
	return e
}

// Holds reports whether, for an interval at this level, the series is about as close as 10,000 resamples
// come. At 95% that takes a dozen values, and a variance that is spread over more than four of them.
func (e Expansion) Holds(confidence float64) bool {
	const fewest = 12
	const leastSpread = 1e3 * Tolerance // of the mean; less may be rounding
	z := max(critical(confidence), 2)
	return e.n >= fewest && e.lumpiness*z*z < 0.99 && e.SE > leastSpread*math.Abs(e.Mean)
}

// BCa returns the interval that [Distribution.BCa] tends to as the resamples grow.
func (e Expansion) BCa(confidence float64) Interval {
	if !isProbability(confidence) {
		return Undefined()
	}
	// The bias is the normal deviate at which the distribution reaches the mean. The slope there is nearly 1.
	bias := 0.0
	for range 4 {
		bias -= e.deviate(bias)
	}
	end := func(z float64) float64 {
		return e.Mean + e.SE*e.deviate(bias+(bias+z)/(1-e.skew/6*(bias+z)))
	}
	z := critical(confidence)
	return Interval{end(-z), end(z)}
}

// deviate returns the quantile, in standard errors, that answers to z of the normal distribution.
func (e Expansion) deviate(z float64) float64 {
	z2, skew2 := z*z, e.skew*e.skew
	first := e.skew * (z2 - 1) / 6
	second := z * (e.kurtosis*(z2-3)/24 - skew2*(2*z2-5)/36)
	third := e.fifth*((z2-6)*z2+3)/120 - e.skew*e.kurtosis*((z2-5)*z2+2)/24 + e.skew*skew2*((12*z2-53)*z2+17)/324
	return z + first + second + third
}
