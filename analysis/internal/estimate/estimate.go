// Package estimate is the one place that picks intervals and tests, by the values that a metric
// takes and how its questions are clustered. It knows nothing of runs; docs/methods.md gives its reasons.
package estimate

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/assay/assay/stats"
)

const (
	// DefaultConfidence is the level of an interval unless the user names another.
	DefaultConfidence = 0.95
	// Power is the chance of finding a gap that is called detectable.
	Power = 0.8
	// FewestClusters is the least number from which anything is said of other clusters.
	FewestClusters = 5
)

// A Range says what values a metric takes.
type Range int

// The ranges, each within the next.
const (
	Binary    Range = iota // 0 or 1
	Bounded                // from 0 to 1
	Unbounded              // anything
)

// Rules are the user's choices among the methods. The zero value gives the defaults.
type Rules struct {
	Level      float64 // the confidence of intervals; 0 means [DefaultConfidence]
	Bootstrap  bool    // draw resamples for every interval, of 0/1 scores too
	Resampling stats.Resampling
}

// Confidence returns the level of intervals.
func (r Rules) Confidence() float64 { return cmp.Or(r.Level, DefaultConfidence) }

// Alpha returns the p under which a test is significant. It is rounded, since 1 − 0.95 is not 0.05 in binary.
func (r Rules) Alpha() float64 { return math.Round((1-r.Confidence())*1e12) / 1e12 }

// A Basis names the methods behind a number.
type Basis struct {
	Test      string // empty for a score
	Interval  string
	Clustered bool // CR2 also had its say
}

// An Estimate is a mean with its interval.
type Estimate struct {
	N        int     `json:"n"`
	Mean     float64 `json:"mean"`
	Low      float64 `json:"low"`
	High     float64 `json:"high"`
	Method   string  `json:"method"`
	Clusters int     `json:"clusters"` // 0 without any

	// Categories counts those whose means were averaged. It is 0 for a mean of the questions.
	Categories int `json:"categories,omitzero"`

	Confidence float64 `json:"-"` // the level of the interval
	Basis      Basis   `json:"-"` // Method, in its parts
}

// Mean estimates the mean of values. clusters labels each, and may be nil.
func (r Rules) Mean(values []float64, clusters []int, within Range) (Estimate, error) {
	sum, confidence := floats.Sum(values), r.Confidence()
	e := Estimate{N: len(values), Mean: sum / float64(len(values)), Confidence: confidence}
	interval := stats.Undefined()
	if e.N > 0 && r.resamples(within) {
		at, name, err := r.bootstrap(values)
		if err != nil {
			return e, err
		}
		if at != nil {
			interval, e.Basis.Interval = at(confidence), name
		}
	}
	switch {
	case interval.Low < interval.High:
	case within != Unbounded:
		interval, e.Basis.Interval = r.Share(min(sum, float64(e.N)), e.N), "Wilson"
	default:
		interval, e.Basis.Interval = stats.Undefined(), "none: the values are constant"
	}
	fit, used := Clustered(values, clusters)
	return e.with(interval, fit, used, within), nil
}

// with completes an estimate from its unclustered interval and its clustered fit.
func (e Estimate) with(interval stats.Interval, fit stats.Clustered, used bool, within Range) Estimate {
	if used {
		interval = interval.Union(fit.Interval(e.Confidence))
	}
	if within != Unbounded {
		interval = interval.Clip(0, 1)
	}
	e.Low, e.High, e.Clusters, e.Basis.Clustered = interval.Low, interval.High, fit.Clusters, used
	e.Method = e.Basis.String()
	return e
}

// Share returns the interval of k right answers to n independent questions.
func (r Rules) Share(k float64, n int) stats.Interval { return stats.Wilson(k, n, r.Confidence()) }

func (r Rules) resamples(within Range) bool { return within != Binary || r.Bootstrap }

// Clustered fits CR2, and reports whether it has enough clusters, and variance between them, to be used.
func Clustered(values []float64, clusters []int) (fit stats.Clustered, used bool) {
	if clusters == nil {
		return fit, false
	}
	fit = stats.CR2(values, clusters)
	return fit, usable(fit, len(values))
}

func usable(fit stats.Clustered, n int) bool {
	return fit.Clusters >= FewestClusters && fit.Clusters < n && fit.SE > 0
}
