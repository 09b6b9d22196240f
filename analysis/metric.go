package analysis

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders"
	"github.com/assay/assay/stats"
)

// retrievalMetrics are computed from a ranked list, at any k.
var retrievalMetrics = map[string]func(stats.Ranking, int) float64{
	"hit":       stats.Ranking.Hit,
	"all":       stats.Ranking.All,
	"recall":    stats.Ranking.Recall,
	"precision": stats.Ranking.Precision,
	"mrr":       stats.Ranking.ReciprocalRank,
	"map":       stats.Ranking.AveragePrecision,
	"ndcg":      stats.Ranking.NDCG,
}

// wholeList is the k of mrr, map and ndcg when they are given none.
const wholeList = math.MaxInt32

var defaultRetrieval = []string{"hit@1", "hit@5", "hit@10", "recall@10", "mrr@10", "ndcg@10"}

// splitMetric returns a retrieval metric's family and k. The family is "" for any other name.
func splitMetric(name string) (family string, k int) {
	family, depth, cut := strings.Cut(name, "@")
	k, err := strconv.Atoi(depth)
	switch {
	case !cut && (family == "mrr" || family == "map" || family == "ndcg"):
		return family, wholeList
	case retrievalMetrics[family] == nil || err != nil || k < 1:
		return "", 0
	}
	return family, k
}

// A metric is a name resolved for one run.
type metric struct {
	name    string
	of      func(*loaders.Question) float64 // NaN where the question has no value
	k       int                             // 0 unless it is computed from the ranked list
	cost    bool
	percent bool // it is a share of questions, even where trials were averaged
}

// resolve finds a metric in a run. In "a=b", the run supplies whichever of the two it has.
func resolve(run *loaders.Run, name string) (metric, bool) {
	for alternative := range strings.SplitSeq(name, "=") {
		family, k := splitMetric(strings.ToLower(alternative))
		m := metric{name: name, percent: family == "hit" || family == "all"}
		measure, held := run.Measure(alternative)
		if !held {
			measure, held = run.Measure(strings.ToLower(alternative))
		}
		// A harness may save fewer items than it scored, and then only its own value is right.
		reachesK := func(q *loaders.Question) bool { return int(q.Depth) >= k }
		if compute := retrievalMetrics[family]; compute != nil && run.Ranked && (!held || k == wholeList || run.Has(reachesK)) {
			m.k, m.of = k, func(q *loaders.Question) float64 {
				if q.Depth < 0 && !q.Unanswered {
					return math.NaN()
				}
				return compute(stats.Ranking{Ranks: q.Ranks, Gold: int(q.Gold), Grades: q.Grades}, k)
			}
			return m, true
		}
		if held {
			m.cost, m.percent = measure.Cost, m.percent || measure.Name == "accuracy" || measure.Name == "mean_vote"
			m.of = func(q *loaders.Question) float64 { return q.Values[measure.Column] }
			return m, true
		}
	}
	return metric{}, false
}

// defaultMetrics returns what a run is scored on unless the user says otherwise, headline first.
func defaultMetrics(run *loaders.Run) []string {
	names := collect(run.Scores(), func(m loaders.Measure) string { return m.Name })
	switch {
	case !run.Ranked:
		return names
	case run.Mapping.Metrics != nil:
		return unique(append(names, run.Mapping.Metrics...))
	}
	return unique(append(names, defaultRetrieval...))
}

// Metrics returns the metrics that calls report when given none.
func (s Study) Metrics() []string {
	if len(s.Options.Metrics) > 0 {
		return unique(s.Options.Metrics)
	}
	return unique(slices.Concat(collect(s.Runs, defaultMetrics)...))
}

// Headline returns the first metric that two runs share, or else the first of all, or "".
func (s Study) Headline() string {
	metrics := s.Metrics()
	for _, name := range metrics {
		if len(s.runsWith(name)) > 1 {
			return name
		}
	}
	return append(metrics, "")[0]
}

func (s Study) runsWith(metric string) []*loaders.Run {
	return filter(s.Runs, func(run *loaders.Run) bool {
		_, has := resolve(run, metric)
		return has
	})
}

// choose returns the metrics asked for, or the defaults, and refuses one that no run has.
func (s Study) choose(metrics []string) ([]string, error) {
	if err := s.ready(); err != nil {
		return nil, err
	}
	if metrics = filter(metrics, func(name string) bool { return name != "" }); len(metrics) == 0 {
		metrics = s.Metrics()
	}
	for _, name := range metrics {
		if len(s.runsWith(name)) == 0 {
			return nil, s.noSuchMetric(name)
		}
	}
	return unique(metrics), nil
}

// chooseOne is like choose for a call that takes one metric, by default the headline.
func (s Study) chooseOne(metric string) (string, error) {
	if metric == "" {
		metric = s.Headline()
	}
	metrics, err := s.choose([]string{metric})
	if err != nil {
		return "", err
	}
	if len(metrics) == 0 {
		return "", fmt.Errorf("%s has no scores; add a result file", s.Runs[0].Path)
	}
	return metrics[0], nil
}

func (s Study) noSuchMetric(name string) error {
	var have []string
	for _, run := range s.Runs {
		have = append(have, collect(run.Measures, func(m loaders.Measure) string { return m.Name })...)
		if run.Ranked {
			have = append(have, "hit@K", "all@K", "recall@K", "precision@K", "mrr@K", "ndcg@K", "map")
		}
	}
	remedy := "the metrics here are " + words.All(unique(have))
	switch family, _ := splitMetric(strings.ToLower(name)); {
	case family != "" && slices.ContainsFunc(s.Runs, (*loaders.Run).NeedsGold):
		remedy = "pass the gold for its ranked lists with --gold"
	case have == nil:
		remedy = "it holds questions alone, so add a result file"
	case strings.EqualFold(name, "recall") || strings.HasPrefix(strings.ToLower(name), "r@"):
		remedy = "say which is meant: hit@K (any gold item in the top K), all@K (every one) or recall@K (their mean share); " + remedy
	}
	return fmt.Errorf("%s: no metric %q; %s", words.Some(unique(collect(s.Runs, func(r *loaders.Run) string { return r.Path }))), name, remedy)
}
