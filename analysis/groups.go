package analysis

import (
	"errors"
	"slices"

	"github.com/assay/assay/analysis/internal/metric"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/loaders/runs"
)

// A Group is the runs of a study that are on one benchmark or question set. Nothing is compared,
// corrected or ranked across groups, so a group's results are those of its files alone.
//
// Its Study has the baseline and the chosen metrics as far as it holds them and, under On "all",
// every question in every run.
type Group struct {
	Name string // the benchmark's, or else one that tells it from the others; it may be empty for the only group
	Study

	asRead Study // before --on all added any question
}

// Findings checks the group's runs as their files have them.
func (g Group) Findings(metrics ...string) Findings { return g.asRead.Findings(metrics...) }

// Table says how each of the group's runs was read.
func (g Group) Table() Table { return g.asRead.Table() }

// HasMetrics reports whether the group has any of the metrics that the options ask for, if they ask for any.
func (g Group) HasMetrics() bool {
	return len(g.Options.Metrics) == 0 || slices.ContainsFunc(g.Options.Metrics, g.offers)
}

// Groups divides the study by benchmark or question set, in the order of each group's first run.
// A study that has failed is one group, whose results report the error.
func (s Study) Groups() []Group {
	if s.ready() != nil {
		return []Group{{Study: s, asRead: s}}
	}
	parts := s.partition()
	names := nameGroups(parts)
	groups := make([]Group, len(parts))
	for i, part := range parts {
		own := s
		if len(parts) > 1 {
			own.Runs, own.Options.Baseline = slices.Clone(part), s.baselineAmong(part)
			if offered := lists.Filter(s.Options.Metrics, own.offers); offered != nil {
				own.Options.Metrics = offered
			}
		}
		groups[i] = s.described(Group{names[i], own.OnAll(), own})
	}
	return groups
}

// offers reports whether any run has the metric, even if it cannot be scored as asked.
func (s Study) offers(name string) bool {
	return slices.ContainsFunc(s.Runs, func(run *runs.Run) bool {
		_, err := s.resolve(run, name)
		return !errors.Is(err, metric.ErrMissing)
	})
}

// eachGroup calls do for each group that has any of the metrics asked for, with those that it has, or
// else with its defaults. The group's name is empty if it is the only one.
func (s Study) eachGroup(asked []string, do func(g Group, metrics []string) error) error {
	if err := s.ready(); err != nil {
		return err
	}
	if asked = lists.Filter(asked, func(name string) bool { return name != "" }); asked == nil {
		asked = s.Options.Metrics
	}
	groups := s.Groups()
	for _, name := range asked {
		if !slices.ContainsFunc(groups, func(g Group) bool { return g.offers(name) }) {
			return s.noSuchMetric(name)
		}
	}
	for _, g := range groups {
		offered := lists.Filter(asked, g.offers)
		if len(asked) > 0 && offered == nil {
			continue
		}
		metrics, err := g.choose(offered)
		if err != nil {
			return err
		}
		if len(groups) == 1 {
			g.Name = ""
		}
		if err := do(g, metrics); err != nil {
			return err
		}
	}
	return nil
}

// OnAll returns the study as On "all" has it, with each run failing the questions that only the runs
// compared with it have. Under any other setting it returns the study as it is.
func (s Study) OnAll() Study {
	if s.Options.On != "all" {
		return s
	}
	type completedKey struct{ runs string }
	given := s.Runs
	s.Runs = slices.Clone(cached(s, completedKey{s.runsIdentity()}, func() []*runs.Run {
		sources := sourcesOfQuestions(given)
		return lists.Map(given, func(run *runs.Run) *runs.Run {
			meets := func(other *runs.Run) bool { return !s.overlap(run, other).disjoint }
			others := lists.Filter(sources, meets)
			if len(others) < len(sources) {
				others = lists.Filter(given, meets)
			}
			return run.CompletedFrom(others...)
		})
	}))
	return s
}

// sourcesOfQuestions returns the runs that are the first to ask some question, before or after any filter.
// On a leaderboard a few of them have all that the others could add.
func sourcesOfQuestions(all []*runs.Run) []*runs.Run {
	const few = 8 // to index their ids would cost more than it saves
	if len(all) <= few {
		return all
	}
	adds := func(seen map[string]bool, run *runs.Run) bool {
		before := len(seen)
		for i := range run.Len() {
			if q := run.Row(i); q.SetAside() == "" {
				seen[q.ID()] = true
			}
		}
		return len(seen) > before
	}
	inViews, inWholes := map[string]bool{}, map[string]bool{}
	return lists.Filter(all, func(run *runs.Run) bool {
		toViews, toWholes := adds(inViews, run), adds(inWholes, run.Whole())
		return toViews || toWholes
	})
}

// WithOwnMetrics returns the group with its default metrics, in place of those that the options ask for.
func (g Group) WithOwnMetrics() Group {
	g.Options.Metrics, g.asRead.Options.Metrics = nil, nil
	return g
}

// Check returns an error if the options name a metric, or ask for categories, that no run has.
func (s Study) Check() error {
	if err := s.eachGroup(nil, func(Group, []string) error { return nil }); err != nil {
		return err
	}
	for _, name := range slices.Concat(s.Options.HigherIsBetter, s.Options.LowerIsBetter) {
		if !s.offers(name) {
			return s.noSuchMetric(name)
		}
	}
	return s.checkAverage()
}
