package analysis

import (
	"math"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/loaders/runs"
	"github.com/assay/assay/stats"
)

// This file looks for signs that labels are no random sample of a run's passes and of its fails.

// pickedBelow is the p under which a sample is called picked. It is small since a study makes many such tests.
const pickedBelow = 1e-4

// lopsided returns the lesser one-sided p of hits among n labels, where chance gives that share.
func lopsided(hits, n int, share float64) float64 {
	return min(stats.AtLeast(hits, n, share).P, stats.AtLeast(n-hits, n, 1-share).P)
}

// looksPicked reports whether, among a run's passes or its fails, the other run's verdict bore on which got a label.
func looksPicked(run stats.Judged, other []float64) bool {
	for _, verdict := range []float64{0, 1} {
		t, differ, labelledDiffer := tallyLabels(run, verdict), 0, 0
		for i, own := range run.Verdicts {
			if own == verdict && other[i] == 1-verdict {
				differ++
				labelledDiffer += int(indicator(!math.IsNaN(run.Labels[i])))
			}
		}
		if lopsided(labelledDiffer, t.labelled, float64(differ)/float64(t.all)) < pickedBelow {
			return true
		}
	}
	return false
}

// unevenPart names the category or cluster whose share of the labels chance explains least, or returns
// "" if it explains every one.
func (l labelled) unevenPart() (name string) {
	hasLabel := func(i int) bool { return !math.IsNaN(l.labels[i]) }
	least := pickedBelow
	for _, verdict := range []float64{0, 1} {
		pool := lists.Filter(l.counted(), func(i int) bool { return l.verdict(i) == verdict })
		n := len(lists.Filter(pool, hasLabel))
		for _, partOf := range []func(runs.Row) string{runs.Row.Category, runs.Row.Cluster} {
			parts := sliceBy(pool, func(i int) string { return partOf(l.run.Row(i)) })
			for _, part := range parts {
				share := float64(len(part.indices)) / float64(len(pool))
				if p := lopsided(len(lists.Filter(part.indices, hasLabel)), n, share) * float64(len(parts)); p < least {
					name, least = part.name, p
				}
			}
		}
	}
	return name
}
