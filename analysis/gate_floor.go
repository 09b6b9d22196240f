package analysis

import (
	"fmt"
	"slices"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/loaders/runs"
	"github.com/assay/assay/stats"
)

func (k gatekeeper) reachesFloor(place int) Requirement {
	run := k.Runs[place]
	r := Requirement{Run: run.Name, Metric: k.metrics[0], Kind: "floor", Reason: "it has no score on this metric"}
	c := k.column(run, r.Metric)
	if c == nil {
		return r
	}
	counted := c.counted()
	mean := meanOf(pick(c.values, counted), k.strataOf(run, counted))
	missing := k.shortfall(k.asRead.Runs[place])
	r.Passed, r.Reason = mean >= k.floor-stats.Tolerance && missing == "", floorReason(c.scale, mean, k.floor, missing)
	return r
}

// showsPart reports whether a finding shows that a file holds only part of a run.
func showsPart(f Finding) bool {
	// A mere note is of an optional category, or of the few questions that harnesses leave out by rule.
	return isWarning(f) && slices.Contains([]string{"gold-not-run", "stated-size", "partial-run"}, f.Code)
}

// hiddenFailures says how a condition has left out a run's errors or missing questions, or returns "".
func (k gatekeeper) hiddenFailures(run *runs.Run) string {
	const code = "where-untested"
	untested := slices.ContainsFunc(run.Findings, func(f Finding) bool { return f.Code == code })
	if !untested || k.Options.On == "shared" {
		return ""
	}
	return fmt.Sprintf("%s could not test its errors or missing questions [%s]", option.Where, code)
}

// shortfall says what shows that a run stopped early, or returns "". --on shared accepts part of a run.
func (k gatekeeper) shortfall(run *runs.Run) string {
	s := k.asRead
	if s.Options.On == "shared" {
		return ""
	}
	if hidden := k.hiddenFailures(run); hidden != "" {
		return hidden
	}
	if b := run.Benchmark; b != nil && slices.Contains(b.Sizes, run.Whole().Len()) {
		return ""
	}
	if unrun := k.whole.unrun(); unrun > 0 {
		return lacksListed(unrun, len(s.listed))
	}
	// A list of ids says for itself which questions make a whole run.
	if i := slices.IndexFunc(run.Findings, showsPart); i >= 0 && s.listed == nil {
		return "it is only part of a run [" + run.Findings[i].Code + "]"
	}
	for _, other := range s.Runs {
		if s.Options.On == "all" || !hasResults(other) {
			continue // under --on all, what the others have counts against it
		}
		o := s.overlap(run, other)
		required := lists.Filter(o.onlyB, func(i int) bool {
			unscorable := run.Ranked && other.Ranked && other.Row(i).LacksGold()
			return !unscorable && (other.Benchmark == nil || other.Row(i).Category() != other.Benchmark.Optional)
		})
		if len(required) > 0 {
			return shortOf(o.shared, o.shared+len(required), other.Name)
		}
	}
	return ""
}
