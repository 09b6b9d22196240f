package estimate

import (
	"math"
	"math/bits"
)

// A Heat is several runs' scores on one list of questions, ready to be compared pair by pair.
type Heat struct {
	sides                []side
	clusters, categories []int
}

// A side is one run's scores, NaN where a question does not count, with a bit for each question.
type side struct {
	values        []float64
	counts, right []uint64
}

// NewHeat takes each run's scores, with NaN where a question does not count, and labels as in a [Matchup].
func NewHeat(scores [][]float64, clusters, categories []int) Heat {
	h := Heat{make([]side, len(scores)), clusters, categories}
	for i, values := range scores {
		words := (len(values) + 63) / 64
		s := side{values, make([]uint64, words), make([]uint64, words)}
		for q, v := range values {
			s.counts[q/64] |= bit(!math.IsNaN(v)) << (q % 64)
			s.right[q/64] |= bit(v > 0) << (q % 64)
		}
		h.sides[i] = s
	}
	return h
}

func bit(set bool) uint64 {
	if set {
		return 1
	}
	return 0
}

// Shared returns the number of questions that count in both runs.
func (h Heat) Shared(a, b int) (n int) {
	for i, counts := range h.sides[a].counts {
		n += bits.OnesCount64(counts & h.sides[b].counts[i])
	}
	return n
}

// Matchup returns two runs' scores on the questions that count in both. It may share the heat's memory.
func (h Heat) Matchup(a, b int, within Range) Matchup {
	m := Matchup{A: h.sides[a].values, B: h.sides[b].values, Clusters: h.clusters, Categories: h.categories}
	m.Range = within
	if n := h.Shared(a, b); n < len(m.A) {
		first, second := h.sides[a].counts, h.sides[b].counts
		m.A, m.B = inBoth(m.A, first, second, n), inBoth(m.B, first, second, n)
		m.Clusters, m.Categories = inBoth(m.Clusters, first, second, n), inBoth(m.Categories, first, second, n)
	}
	return m
}

// inBoth returns the n items whose bit is set in both masks.
func inBoth[T any](items []T, first, second []uint64, n int) []T {
	if items == nil {
		return nil
	}
	kept := make([]T, 0, n)
	for i := range first {
		for both := first[i] & second[i]; both != 0; both &= both - 1 {
			kept = append(kept, items[64*i+bits.TrailingZeros64(both)])
		}
	}
	return kept
}

// TestIn is [Rules.Test] of two runs in a heat. The wins and losses of 0/1 scores are counted 64 at a time.
func (r Rules) TestIn(h Heat, a, b int, within Range) (Test, error) {
	if within != Binary || h.clusters != nil || h.categories != nil {
		return r.Test(h.Matchup(a, b, within))
	}
	first, second := &h.sides[a], &h.sides[b]
	var wins, losses int
	for i, right := range first.right {
		wins += bits.OnesCount64(right & second.counts[i] &^ second.right[i])
		losses += bits.OnesCount64(second.right[i] & first.counts[i] &^ right)
	}
	return testRecord(wins, losses, h.Shared(a, b)), nil
}
