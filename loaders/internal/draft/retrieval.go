package draft

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/runs"
	"github.com/assay/assay/stats"
)

// This file finds what a reader of retrieval metrics should know about the lists and their gold.

func (r *Run) checkRetrieval(metrics []string) error {
	lacking := r.count(func(q *Row) bool { return q.SetAside == "" && q.LacksGold(int(q.Gold), r.JoinedToGold) })
	if lacking > 0 {
		severity := runs.Note
		// Relevance judgments say which topics count. Elsewhere, gold may have gone missing.
		if aFifth := 5*lacking >= len(r.Questions); aFifth && lacking > 1 && !r.judgedByGold {
			severity = runs.Warning
		}
		r.Find(severity, "no-gold", "%s without gold set aside for retrieval metrics, of %s",
			words.Count(lacking, "question"), words.Int(len(r.Questions)))
	}
	if n := r.count(func(q *Row) bool { return q.NoneRelevant }); n > 0 {
		r.Find(runs.Note, "none-relevant", "%s judged with nothing relevant and scored 0, as in trec_eval",
			words.CountAre(n, "question"))
	}
	r.checkOwnIDs()
	r.checkTies(slices.Concat(metrics, r.RankingMetrics()))
	return r.checkRelevance()
}

func (r *Run) checkOwnIDs() {
	n, listed := r.count(func(q *Row) bool { return q.findsItself }), r.count(HasGold)
	// Where queries and documents are both numbered, a few coincide.
	if n > 1 && 4*n >= listed {
		r.Find(runs.Warning, "own-id", "%s of %s queries retrieve their own id in the first three places, and it is "+
			"not gold; BEIR drops such a document before scoring, and here it takes up a place, as in trec_eval",
			words.Int(n), words.Int(listed))
	}
}

func (r *Run) checkRelevance() error {
	if r.Relevance == 0 {
		return nil
	}
	highest, below := 0.0, 0
	for _, q := range r.Questions {
		if q.Gold == 0 || q.Unanswered {
			continue
		}
		grade := 1.0
		if q.Grades != nil {
			grade = slices.Max(q.Grades)
		}
		if highest = max(highest, grade); grade < r.Relevance {
			below++
		}
	}
	if highest < r.Relevance {
		return fmt.Errorf("%s: %s is %g, and the highest grade in its gold is %g; lower it, or pass graded gold",
			r.Path, option.Relevance, r.Relevance, highest)
	}
	none := ""
	if below > 0 {
		none = "; " + words.CountAre(below, "question") + " left with nothing relevant and scored 0"
	}
	r.Find(runs.Note, "relevance", "items graded below %g are not relevant, but nDCG takes every grade as its gain, "+
		"as in trec_eval%s", r.Relevance, none)
	return nil
}

// A tie is the first and the last of the ranks that share a score.
type tie struct{ first, last int32 }

// tiesAt returns the tie at each rank, or nil if each has a score of its own.
func tiesAt(ranks []int32, scores []float64) []tie {
	ties, tied := make([]tie, len(ranks)), false
	for i, rank := range ranks {
		if i > 0 && rank <= ties[i-1].last {
			ties[i] = ties[i-1]
			continue
		}
		t, score := tie{rank, rank}, scores[rank-1]
		for t.first > 1 && scores[t.first-2] == score {
			t.first--
		}
		for int(t.last) < len(scores) && scores[t.last] == score {
			t.last++
		}
		ties[i], tied = t, tied || t.first < t.last
	}
	if !tied {
		return nil
	}
	return ties
}

// extremes returns the worst and the best ranking that another order of tied items would give.
func (q *Row) extremes() (worst, best stats.Ranking) {
	own := func() stats.Ranking {
		return stats.Ranking{Ranks: slices.Clone(q.Ranks), Gold: int(q.Gold), Grades: slices.Clone(q.Grades)}
	}
	worst, best = own(), own()
	for start, end := 0, 0; start < len(q.ties); start = end {
		t := q.ties[start]
		for end < len(q.ties) && q.ties[end] == t {
			end++
		}
		for i := start; i < end; i++ {
			best.Ranks[i], worst.Ranks[i] = t.first+int32(i-start), t.last-int32(end-1-i)
		}
		if q.Grades != nil {
			slices.Sort(worst.Grades[start:end])
			slices.SortFunc(best.Grades[start:end], func(a, b float64) int { return cmp.Compare(b, a) })
		}
	}
	return worst, best
}

// checkTies reports the first of the metrics that the order of tied items can move by a point, or else at all.
func (r *Run) checkTies(metrics []string) {
	const point, lastDigit = 0.01, 0.00005
	tied := r.count(func(q *Row) bool { return q.ties != nil })
	if tied == 0 {
		return
	}
	for _, level := range []struct {
		severity string
		gap      float64
	}{{runs.Warning, point}, {runs.Note, lastDigit}} {
		for _, name := range metrics {
			if low, high := r.rangeOverTies(name); high-low >= level.gap {
				r.Find(level.severity, "tied-scores", "tied scores decide the rank of a gold item in %s, so %s could "+
					"be from %s to %s; ties are ordered by id, descending, as in trec_eval",
					words.Count(tied, "question"), name, words.Fixed(low, 4), words.Fixed(high, 4))
				return
			}
		}
	}
}

// rangeOverTies returns the least and the greatest mean of a retrieval metric, or zeros for another name.
func (r *Run) rangeOverTies(name string) (low, high float64) {
	metric, k, ok := stats.ParseRankingMetric(name)
	if !ok {
		return 0, 0
	}
	n := 0.0
	for _, q := range r.Questions {
		if q.SetAside != "" || q.LacksGold(int(q.Gold), r.JoinedToGold) {
			continue
		}
		if n++; q.Error == "" {
			worst, best := q.extremes()
			low, high = low+r.ScoreRanking(worst, metric, k), high+r.ScoreRanking(best, metric, k)
		}
	}
	return low / n, high / n
}
