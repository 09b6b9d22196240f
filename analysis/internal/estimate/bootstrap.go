package estimate

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/assay/assay/stats"
)

// The names of the intervals from resampling.
const (
	Bootstrap        = "BCa bootstrap"
	WidenedBootstrap = "BCa bootstrap with t"
)

// fewToResample is the number of values under which the bootstrap runs too narrow to stand alone.
const fewToResample = 30

// An intervalAt gives an interval at any confidence.
type intervalAt func(confidence float64) stats.Interval

// bootstrap returns the BCa interval of the mean of values, and its name. It is nil if the values are
// constant. Resamples are drawn only where the series that they tend to does not hold.
func (r Rules) bootstrap(values []float64) (intervalAt, string, error) {
	series := stats.Expand(values)
	bca := series.BCa
	if r.Bootstrap || !series.Holds(r.Confidence()) {
		distribution, err := stats.Bootstrap(values, r.Resampling)
		if err != nil {
			return nil, "", err
		}
		if interval := distribution.BCa(r.Confidence()); !(interval.Low < interval.High) {
			return nil, "", nil
		}
		bca = distribution.BCa
	}
	if len(values) >= fewToResample {
		return bca, Bootstrap, nil
	}
	n := float64(len(values))
	t := stats.Clustered{Mean: series.Mean, SE: series.SE * math.Sqrt(n/(n-1)), DF: n - 1}
	return func(confidence float64) stats.Interval {
		return bca(confidence).Union(t.Interval(confidence))
	}, WidenedBootstrap, nil
}

// bootstrapGaps is like bootstrap, but draws the same resamples whichever run comes first. It may negate gaps.
func (r Rules) bootstrapGaps(gaps []float64, d Difference) (intervalAt, string, error) {
	lean := d.Delta
	for i := 0; lean == 0 && i < len(gaps); i++ {
		lean = gaps[i]
	}
	if lean >= 0 {
		return r.bootstrap(gaps)
	}
	floats.Scale(-1, gaps)
	mirrored, name, err := r.bootstrap(gaps)
	if mirrored == nil {
		return nil, "", err
	}
	return func(confidence float64) stats.Interval {
		interval := mirrored(confidence)
		return stats.Interval{Low: 0 - interval.High, High: 0 - interval.Low} // a zero keeps no sign
	}, name, nil
}

// usualResamples is the number drawn unless a level calls for more.
const usualResamples = 10_000

// Resamples returns how many resamples an interval at a level needs, so that fifty lie beyond each end.
func Resamples(confidence float64) int {
	needed := math.Round(100 / Rules{Level: confidence}.Alpha())
	return int(min(max(needed, usualResamples), stats.MaxResamples))
}
