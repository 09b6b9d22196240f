package stats

import (
	"math"
	"slices"
)

// A Ranking is a ranked list reduced to where its gold items stand, which is all that a retrieval
// metric needs. The metrics follow trec_eval, and are NaN without gold or with k under 1.
type Ranking struct {
	Ranks []int32 // of the gold items retrieved, ascending from 1
	Gold  int     // gold items in all, retrieved or not

	// Grades holds the relevance grade of each gold item: first those in Ranks, in that order,
	// then those missed. Nil means that all are 1.
	Grades []float64
}

// found returns the number of gold items in the top k, or NaN where metrics are undefined.
func (r Ranking) found(k int) float64 {
	if r.Gold < 1 || k < 1 {
		return math.NaN()
	}
	n := 0
	for n < len(r.Ranks) && int(r.Ranks[n]) <= k {
		n++
	}
	return float64(n)
}

// Hit is 1 if any gold item is in the top k, and otherwise 0.
func (r Ranking) Hit(k int) float64 { return min(r.found(k), 1) }

// All is 1 if every gold item is in the top k, and otherwise 0.
func (r Ranking) All(k int) float64 { return math.Floor(r.Recall(k)) }

// Recall is the share of gold items that are in the top k.
func (r Ranking) Recall(k int) float64 { return r.found(k) / float64(r.Gold) }

// Precision is the share of the top k places that hold gold, even if the list is shorter than k.
func (r Ranking) Precision(k int) float64 { return r.found(k) / float64(k) }

// ReciprocalRank is one over the rank of the first gold item, or 0 if that is beyond k.
func (r Ranking) ReciprocalRank(k int) float64 {
	if found := r.found(k); found != 0 && len(r.Ranks) > 0 {
		return min(found, 1) / float64(r.Ranks[0])
	}
	return r.Hit(k)
}

// AveragePrecision is the mean over gold items of the precision at each one's rank, counting 0
// for those beyond k.
func (r Ranking) AveragePrecision(k int) float64 {
	found, sum := r.found(k), 0.0
	if math.IsNaN(found) {
		return found
	}
	for i, rank := range r.Ranks[:int(found)] {
		sum += float64(i+1) / float64(rank)
	}
	return sum / float64(r.Gold)
}

// NDCG is the gain in the top k, each grade discounted by log2(rank+1), over that of the best
// possible list of all the gold items.
func (r Ranking) NDCG(k int) float64 {
	found := r.found(k)
	if math.IsNaN(found) || r.Grades != nil && len(r.Grades) != r.Gold {
		return math.NaN()
	}
	best := slices.Clone(r.Grades)
	slices.Sort(best)
	slices.Reverse(best)
	discounted := func(grades []float64, i, rank int) float64 {
		if grades == nil {
			return 1 / math.Log2(float64(rank+1))
		}
		return grades[i] / math.Log2(float64(rank+1))
	}
	var gain, ideal float64
	for i, rank := range r.Ranks[:min(int(found), r.Gold)] {
		gain += discounted(r.Grades, i, int(rank))
	}
	for i := range min(k, r.Gold) {
		ideal += discounted(best, i, i+1)
	}
	return gain / ideal
}
