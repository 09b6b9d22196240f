package estimate

import (
	"math"

	"github.com/assay/assay/stats"
)

// noise is what a detectable gap rests on. A fit that was not used is zero.
type noise struct {
	meanSquare float64 // of the gaps, for a mean of the questions
	padded     stats.Clustered
	clustered  stats.Clustered
	within     Range
}

// among returns the difference as one of a family of comparisons: its detectable gap is then the
// one that passes the strictest of Holm's steps, and so passes whatever the others show.
func (d Difference) among(family int) Difference {
	alpha := Rules{Level: d.Confidence}.Alpha() / float64(max(family, 1))
	gap := stats.DetectableGap(d.noise.meanSquare, d.N, alpha, Power)
	if padded := d.noise.padded; padded.SE > 0 {
		// The test sees the gap only after padding has shrunk it.
		gap = padded.DetectableGap(alpha, Power) + math.Abs(d.Delta-padded.Mean)
	}
	if d.noise.clustered.SE > 0 {
		gap = max(gap, d.noise.clustered.DetectableGap(alpha, Power))
	}
	switch {
	case d.noise.within != Unbounded:
		gap = BoundedDetectable(gap, d.N, alpha)
	case gap == 0:
		gap = math.NaN()
	}
	d.Detectable = gap
	return d
}

// BoundedDetectable limits a detectable gap in scores from 0 to 1. Such a gap needs as many
// questions that differ as it is wide, whatever the sample showed.
func BoundedDetectable(gap float64, n int, alpha float64) float64 {
	unit := stats.DetectableGap(1, n, alpha, Power)
	return min(max(gap, unit*unit), 1)
}
