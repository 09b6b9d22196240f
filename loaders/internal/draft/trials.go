package draft

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/loaders/internal/datum"
	"github.com/assay/assay/loaders/runs"
	"github.com/assay/assay/stats"
)

// combine returns one entry for several trials.
func (r *Run) combine(trials []*Row) *Row {
	q := trials[0].Clone()
	q.Edit().Trials = slices.Clone(trials)
	for _, trial := range trials {
		if q.Depth = max(q.Depth, trial.Depth); trial.Error == "" {
			q.Error = ""
		}
	}
	for _, m := range r.Measures {
		q.Values[m.Column] = overTrials(trials, m)
	}
	return q
}

// overTrials returns a measure's value for a question. A failed trial scores 0, and a cost is the
// mean of those recorded.
func overTrials(trials []*Row, m runs.Measure) float64 {
	scores, recorded := make([]float64, len(trials)), 0
	for i, trial := range trials {
		if v := trial.Values[m.Column]; !math.IsNaN(v) && (m.Cost || trial.Error == "") {
			scores[i], recorded = v, recorded+1
		}
	}
	switch {
	case recorded == 0:
		return math.NaN()
	case m.Cost:
		return lists.Sum(scores) / float64(recorded)
	case m.Reducer != "":
		return Reducer(m.Reducer)(scores)
	}
	return lists.Sum(scores) / float64(len(trials))
}

// Reducer returns the function that makes one score of a question's trials, or nil for an unknown
// name. The names are Inspect's: max, median, mode, at_least_2, pass_at_2 and pass_k_2.
func Reducer(name string) func(scores []float64) float64 {
	family := strings.TrimRight(name, "0123456789")
	k, _ := strconv.Atoi(name[len(family):]) // it is 0 without a number
	switch {
	case name == "max":
		return slices.Max
	case name == "median":
		return median
	case name == "mode":
		return mode
	case k < 1:
		return nil
	case family == "at_least_":
		return func(scores []float64) float64 { return datum.Indicator(passes(scores) >= k) }
	case family == "pass_at_":
		return func(scores []float64) float64 { return stats.AnyPasses(passes(scores), len(scores), k) }
	case family == "pass_k_":
		return func(scores []float64) float64 { return stats.AllPass(passes(scores), len(scores), k) }
	}
	return nil
}

func passes(scores []float64) (n int) {
	for _, score := range scores {
		if score >= 1 {
			n++
		}
	}
	return n
}

func median(scores []float64) float64 {
	sorted, n := slices.Sorted(slices.Values(scores)), len(scores)
	return (sorted[(n-1)/2] + sorted[n/2]) / 2
}

// mode returns the commonest score, or of several the earliest trial's.
func mode(scores []float64) float64 {
	counts := map[float64]int{}
	for _, score := range scores {
		counts[score]++
	}
	return slices.MaxFunc(scores, func(a, b float64) int { return counts[a] - counts[b] })
}

// headlineMeans returns the mean of the headline over questions, and with every trial counting alike.
func (r *Run) headlineMeans() (byQuestion, byTrial float64) {
	scores := r.Scores()
	var questions, trials float64
	for _, q := range r.Questions {
		if len(scores) == 0 || q.SetAside != "" {
			continue
		}
		n := float64(max(len(q.Trials), 1))
		questions, trials = questions+1, trials+n
		if v := q.Values[scores[0].Column]; !math.IsNaN(v) && q.Error == "" {
			byQuestion, byTrial = byQuestion+v, byTrial+n*v
		}
	}
	return byQuestion / questions, byTrial / trials
}
