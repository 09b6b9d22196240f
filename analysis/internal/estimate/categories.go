package estimate

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/assay/assay/stats"
)

const paddedWelch = "padded Welch"

// MeanOfCategories estimates the plain mean of the categories' means. categories labels each value;
// if it is nil, or all one, this is [Rules.Mean].
func (r Rules) MeanOfCategories(values []float64, categories, clusters []int, within Range) (Estimate, error) {
	strata := stats.Stratify(values, categories)
	if strata.Len() < 2 {
		return r.Mean(values, clusters, within)
	}
	e := Estimate{N: len(values), Mean: strata.Mean(), Categories: strata.Len(), Confidence: r.Confidence()}
	e.Basis.Interval = paddedWelch
	least, most := slices.Min(values), slices.Max(values)
	if least == most && within != Unbounded {
		least, most = 0, 1
	}
	interval := strata.Padded(least, most).Interval(e.Confidence).Union(stats.Interval{Low: e.Mean, High: e.Mean})
	if least == most {
		interval, e.Basis.Interval = stats.Undefined(), "none: the values are constant"
	}
	fit, used := clusteredStrata(strata, clusters)
	return e.with(interval, fit, used, within), nil
}

// A strataFit is the plain mean of the categories' mean gaps. A sign-flip test will not do for it: where
// a small category gains what a large one loses, that errs far more often than it says.
type strataFit struct {
	strata            stats.Strata
	n                 int
	widest            float64 // of the gaps
	padded, clustered stats.Clustered
	usesClusters      bool
}

func fitStrata(strata stats.Strata, gaps []float64, m Matchup) strataFit {
	f := strataFit{strata: strata, n: len(gaps), widest: floats.Norm(gaps, math.Inf(1))}
	if f.widest == 0 && m.Range != Unbounded {
		f.widest = 1
	}
	f.padded = strata.Padded(-f.widest, f.widest)
	f.clustered, f.usesClusters = clusteredStrata(strata, m.Clusters)
	return f
}

func (f strataFit) test() Test {
	t := Test{N: int32(f.n), Delta: f.strata.Mean(), P: f.padded.P(), Clustered: f.usesClusters, kind: stratifiedTest}
	if f.usesClusters {
		t.P = max(t.P, f.clustered.P())
	}
	// Padding moves small categories most, and so may turn the mean round.
	if f.padded.Mean*t.Delta <= 0 || f.widest == 0 {
		t.P = 1
	}
	return t
}

// describeStrata gives the gap in a mean of categories its intervals.
func (r Rules) describeStrata(d Difference, f strataFit, within Range) Difference {
	// The sign test weighs every question alike, so it says nothing of this mean.
	d.PSign, d.Log10PSign = math.NaN(), math.NaN()
	d.Categories, d.Clusters = f.strata.Len(), f.clustered.Clusters
	d.Basis = Basis{Test: testNames[stratifiedTest], Interval: paddedWelch, Clustered: f.usesClusters}
	d.Method, d.noise = d.Basis.String(), noise{padded: f.padded, within: within}
	fits := []stats.Clustered{f.padded}
	if f.usesClusters {
		fits, d.noise.clustered = append(fits, f.clustered), f.clustered
	}
	interval := stats.Interval{Low: d.Delta, High: d.Delta}
	inner := interval
	for _, fit := range fits {
		interval, inner = interval.Union(fit.Interval(d.Confidence)), inner.Union(fit.Interval(r.equivalence()))
	}
	d.SmallestMargin = max(-inner.Low, inner.High)
	if within != Unbounded {
		interval, d.SmallestMargin = interval.Clip(-1, 1), r.boundedMargin(d.SmallestMargin, d.N)
	}
	d.Low, d.High = interval.Low, interval.High
	return d
}

func clusteredStrata(strata stats.Strata, clusters []int) (fit stats.Clustered, used bool) {
	if clusters == nil {
		return fit, false
	}
	fit = strata.CR2(clusters)
	return fit, usable(fit, len(clusters))
}
