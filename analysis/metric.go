package analysis

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/assay/assay/analysis/internal/metric"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/runs"
)

// wholeList is the k of mrr, map and ndcg when they are given none.
const wholeList = metric.WholeList

// splitMetric returns a retrieval metric's family and k. The family is "" for any other name.
func splitMetric(name string) (family string, k int) {
	if f, k := metric.Parse(name); f.Source == metric.Ranking {
		return f.Name, k
	}
	return "", 0
}

func defaultMetrics(run *runs.Run) []string { return metric.Defaults(run) }

// resolve finds a metric in a run, once, since it may have to compute a whole column.
func (s Study) resolve(run *runs.Run, name string) (metric.Metric, error) {
	type key struct {
		run  *runs.Run
		name string
	}
	type outcome struct {
		metric.Metric
		err error
	}
	found := cached(s, key{run, name}, func() outcome {
		m, err := metric.Resolve(run, name)
		return outcome{m, err}
	})
	if errors.Is(found.err, metric.ErrMissing) && s.meansAnyVerdict(name) {
		found.Metric, found.err = metric.OnlyVerdict(run)
	}
	if stated := s.statedDirection(name); stated != metric.Unknown {
		found.Values = found.Directed(stated)
	}
	return found.Metric, found.err
}

// meansAnyVerdict reports whether the name is accuracy, and comes from the user. Where it is only
// another run's default, it must not pair two ways of marking.
func (s Study) meansAnyVerdict(name string) bool {
	isAccuracy := func(name string) bool { return strings.EqualFold(name, metric.Accuracy) }
	return isAccuracy(name) && (slices.ContainsFunc(s.Options.Metrics, isAccuracy) ||
		!slices.ContainsFunc(s.Runs, func(run *runs.Run) bool {
			return slices.Contains(defaultMetrics(run), metric.Accuracy)
		}))
}

// Metrics returns the metrics that calls report when given none.
func (s Study) Metrics() []string {
	if len(s.Options.Metrics) > 0 {
		return lists.Unique(s.Options.Metrics)
	}
	return lists.Unique(slices.Concat(lists.Map(s.Runs, defaultMetrics)...))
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

func (s Study) runsWith(name string) []*runs.Run {
	return lists.Filter(s.Runs, func(run *runs.Run) bool {
		_, err := s.resolve(run, name)
		return err == nil
	})
}

// choose returns the metrics asked for, or the defaults, and refuses one that no run has.
func (s Study) choose(metrics []string) ([]string, error) {
	if err := s.ready(); err != nil {
		return nil, err
	}
	if metrics = lists.Filter(metrics, func(name string) bool { return name != "" }); len(metrics) == 0 {
		metrics = s.Metrics()
	}
	for _, name := range metrics {
		for _, run := range s.Runs {
			if _, err := s.resolve(run, name); err != nil && !errors.Is(err, metric.ErrMissing) {
				return nil, fmt.Errorf("%s: %w", run.Path, err)
			}
		}
		if len(s.runsWith(name)) == 0 {
			return nil, s.noSuchMetric(name)
		}
	}
	return lists.Unique(metrics), nil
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
	have := slices.Concat(lists.Map(s.Runs, metric.Available)...)
	remedy := "the metrics here are " + words.All(lists.Unique(have))
	switch family, _ := splitMetric(strings.ToLower(name)); {
	case family != "" && slices.ContainsFunc(s.Runs, (*runs.Run).NeedsGold):
		remedy = fmt.Sprintf("pass the gold for its ranked lists with %s", option.Gold)
	case slices.Contains(metric.JudgeFree(), name):
		remedy = fmt.Sprintf("it needs each response and its key; pass a file that has the keys with %s, or name the "+
			"fields in %s", option.Gold, option.MappingFile)
	case len(have) == 0:
		remedy = "it holds questions alone, so add a result file"
	case strings.EqualFold(name, "recall") || strings.HasPrefix(strings.ToLower(name), "r@"):
		remedy = "say which is meant: hit@K (any gold item in the top K), all@K (every one) " +
			"or recall@K (their mean share); " + remedy
	}
	paths := lists.Unique(lists.Map(s.Runs, func(r *runs.Run) string { return r.Path }))
	return fmt.Errorf("%s: no metric %q; %s", words.Some(paths), name, remedy)
}
