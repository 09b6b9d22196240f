package stats

import (
	"math"
	"sync/atomic"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"
)

// Clustered is a mean with a standard error that allows for dependence within clusters.
type Clustered struct {
	Mean     float64
	SE       float64
	DF       float64 // degrees of freedom of its t distribution
	Clusters int
}

// CR2 returns the mean of values with the bias-reduced cluster-robust standard error and the
// degrees of freedom of Bell and McCaffrey (2002); clusters[i] labels values[i]. With one value a
// cluster it is the ordinary t interval. SE and DF are NaN with fewer than two clusters.
func CR2(values []float64, clusters []int) Clustered {
	groups := sumByCluster(values, clusters)
	n := float64(len(values))
	c := Clustered{Mean: floats.Sum(values) / n, SE: math.NaN(), DF: math.NaN(), Clusters: len(groups)}
	if len(groups) < 2 {
		return c
	}
	var variance, diagonal, weights, squaredWeights float64
	for _, g := range groups {
		leverage := g.count / n
		if residual := g.value - g.count*c.Mean; math.Abs(residual) > Tolerance*math.Abs(g.value) {
			variance += residual * residual / (1 - leverage)
		}
		weight := leverage * leverage / (1 - leverage)
		diagonal += leverage * leverage
		weights += weight
		squaredWeights += weight * weight
	}
	c.SE = math.Sqrt(variance) / n
	// For a mean, the traces in Satterthwaite's approximation reduce to sums over leverages.
	c.DF = 1 / (diagonal + weights*weights - squaredWeights)
	return c
}

// Interval returns the t interval around the mean.
func (c Clustered) Interval(confidence float64) Interval {
	if !(c.DF > 0) || !isProbability(confidence) {
		return Undefined()
	}
	half := c.quantile((1+confidence)/2) * c.SE
	return Interval{c.Mean - half, c.Mean + half}
}

// P returns the two-sided p-value for a mean of zero. It is NaN if the standard error is 0.
func (c Clustered) P() float64 {
	if !(c.DF > 0 && c.SE > 0) {
		return math.NaN()
	}
	return max(2*c.t().CDF(-math.Abs(c.Mean/c.SE)), math.SmallestNonzeroFloat64)
}

func (c Clustered) t() distuv.StudentsT { return distuv.StudentsT{Sigma: 1, Nu: c.DF} }

type tQuantile struct{ df, p, t float64 }

// recentQuantiles spares a slow search for each of a leaderboard's pairs, which share their degrees of freedom.
var recentQuantiles [256]atomic.Pointer[tQuantile]

func (c Clustered) quantile(p float64) float64 {
	const golden = 0x9e3779b97f4a7c15 // mixes every bit into the top ones
	slot := &recentQuantiles[(math.Float64bits(c.DF)*golden+math.Float64bits(p))*golden>>56]
	known := slot.Load()
	if known == nil || known.df != c.DF || known.p != p {
		known = &tQuantile{c.DF, p, c.t().Quantile(p)}
		slot.Store(known)
	}
	return known.t
}

// sumByCluster returns each cluster's total and size, or nil if the lengths differ.
func sumByCluster(values []float64, clusters []int) []group {
	if len(values) != len(clusters) {
		return nil
	}
	places, n := renumber(clusters)
	return sumByPlace(values, places, n)
}

// sumByPlace is sumByCluster for labels that run from 0 to n-1.
func sumByPlace(values []float64, places []int, n int) []group {
	groups := make([]group, n)
	for i, place := range places {
		groups[place].value += values[i]
		groups[place].count++
	}
	return groups
}

// renumber numbers labels from 0, in order of first appearance, and counts them. It returns labels
// itself if they are so numbered already.
func renumber(labels []int) (places []int, n int) {
	inOrder := true
	for _, label := range labels {
		n += count(label == n)
		inOrder = inOrder && uint(label) < uint(n)
	}
	if inOrder {
		return labels, n
	}
	places, seen := make([]int, len(labels)), map[int]int{}
	for i, label := range labels {
		if i > 0 && label == labels[i-1] {
			places[i] = places[i-1]
			continue
		}
		place, known := seen[label]
		if !known {
			place = len(seen)
			seen[label] = place
		}
		places[i] = place
	}
	return places, len(seen)
}
