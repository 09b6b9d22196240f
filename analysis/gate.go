package analysis

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/loaders/runs"
)

// A Requirement is one thing that a run must meet to ship.
type Requirement struct {
	Run    string `json:"run"`
	Metric string `json:"metric"`
	Slice  string `json:"slice,omitzero"` // empty for all the questions
	Kind   string `json:"kind"`           // regression or floor
	Passed bool   `json:"passed"`
	Reason string `json:"reason"`
}

// A Gate says whether a change may ship.
type Gate struct {
	Passed bool
	Rows   []Requirement
	Status
}

// Gate fails a run that is significantly worse than the baseline, by more than any margin, on any of
// the metrics, by default the headline, or that scores under floor on the first. A floor of 0 sets
// none. A run that stopped early or cannot be compared fails, so that a broken evaluation never passes.
func (s Study) Gate(floor float64, metrics ...string) Gate { return s.gate("", floor, metrics) }

// GateBy is like [Study.Gate], and also fails a run that is worse within any value of a field.
func (s Study) GateBy(field string, floor float64, metrics ...string) Gate {
	if err := s.checkField(field); err != nil {
		return Gate{Status: failed(err)}
	}
	return s.gate(field, floor, metrics)
}

func (s Study) gate(by string, floor float64, asked []string) Gate {
	if len(asked) == 0 {
		asked = s.Options.Metrics
	}
	if err := s.checkGate(floor, asked); err != nil {
		return Gate{Status: failed(err)}
	}
	gate := Gate{Status: s.status()}
	groups := s.Groups()
	for _, g := range groups {
		if !slices.ContainsFunc(g.Runs, hasResults) && len(groups) > 1 {
			continue
		}
		k := gatekeeper{Group: g, whole: s, by: by, floor: floor, metrics: lists.Filter(asked, g.offers)}
		if len(asked) == 0 {
			k.metrics = []string{g.gateMetric()}
		} else if k.metrics == nil {
			k.metrics = asked
		}
		rows, err := k.requirements()
		if err != nil {
			return Gate{Status: failed(err)}
		}
		gate.Rows = append(gate.Rows, rows...)
	}
	gate.Passed = !slices.ContainsFunc(gate.Rows, func(r Requirement) bool { return !r.Passed })
	return gate
}

func (s Study) checkGate(floor float64, asked []string) error {
	if err := s.eachGroup(asked, func(Group, []string) error { return nil }); err != nil {
		return err
	}
	switch {
	case !slices.ContainsFunc(s.Runs, hasResults):
		return errors.New("a gate needs a file of results")
	case math.IsNaN(floor) || floor < 0:
		return badFloor(floor)
	case s.Options.Baseline == "" && floor == 0:
		return fmt.Errorf("a gate needs %s or both",
			option.Either("--baseline RUN, --floor SCORE", "Options.Baseline, a floor"))
	case s.Options.Baseline == "":
		return s.checkAverage()
	case len(s.Runs) < 2:
		return errors.New("the baseline is the only run; add the run to be checked")
	}
	return cmp.Or(s.checkBaseline(), s.checkAverage())
}

func badFloor(floor float64) error {
	return fmt.Errorf("%s is %v; give a least score as a fraction, such as 0.85", option.Floor, floor)
}

// A gatekeeper checks the runs of one group.
type gatekeeper struct {
	Group
	whole   Study
	by      string
	floor   float64
	metrics []string
}

func (k gatekeeper) requirements() (rows []Requirement, err error) {
	if err := k.check(); err != nil {
		return nil, err
	}
	var baseline *runs.Run
	if k.Options.Baseline != "" {
		if baseline, err = k.Run(k.Options.Baseline); err != nil {
			return nil, err
		}
	}
	if baseline != nil && len(k.Runs) == 1 {
		alone := Requirement{Run: baseline.Name, Metric: k.metrics[0], Kind: "regression", Reason: nothingToCheck}
		return []Requirement{alone}, nil
	}
	for i, run := range k.Runs {
		if run == baseline {
			continue
		}
		if k.floor != 0 {
			rows = append(rows, k.reachesFloor(i))
		}
		if k.whole.Options.Baseline == "" {
			continue
		}
		for _, name := range k.metrics {
			more, err := k.regressions(run, baseline, name)
			if err != nil {
				return nil, err
			}
			rows = append(rows, more...)
		}
	}
	return rows, nil
}

// check refuses a gate that could not tell a gain from a loss.
func (k gatekeeper) check() error {
	gated := k.metrics
	if k.whole.Options.Baseline == "" {
		gated = gated[:1]
	}
	for _, name := range lists.Filter(gated, k.offers) {
		if err := k.needDirection(name); err != nil {
			return err
		}
	}
	switch first := k.metrics[0]; {
	case k.floor != 0 && k.Direction(first) == LowerIsBetter:
		return fmt.Errorf("%s sets a least score, but on %s lower is better; put another metric first, or use %s",
			option.Floor, first, option.Either("--baseline with --gate", "Options.Baseline"))
	case k.floor > 1 && k.AreShares(first):
		return badFloor(k.floor)
	}
	return nil
}

// gateMetric is the baseline's own headline, which a change must not drop.
func (s Study) gateMetric() string {
	if baseline, err := s.Run(s.Options.Baseline); err == nil && s.Options.Baseline != "" {
		name := append(defaultMetrics(baseline), "")[0]
		// A field that is all 0 or 1 in the baseline may be graded in a later run.
		if m, held := baseline.Measure(name); held && len(s.runsWith(m.Field)) > len(s.runsWith(name)) {
			return m.Field
		}
		return name
	}
	return s.Headline()
}
