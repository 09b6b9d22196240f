package analysis

import (
	"cmp"
	"fmt"
	"math"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/loaders/runs"
	"github.com/assay/assay/stats"
)

// regressions compares a run with the baseline on all the questions, and then within each slice.
func (k gatekeeper) regressions(run, baseline *runs.Run, metric string) ([]Requirement, error) {
	r := Requirement{Run: run.Name, Metric: metric, Kind: "regression"}
	if baseline == nil {
		r.Reason = k.whole.noBaselineFor(run)
		return []Requirement{r}, nil
	}
	overall, err := k.against("", run, metric)
	if err != nil || overall == nil {
		r.Reason = notCompared(baseline, cmp.Or(k.overlap(run, baseline).refusal, "one of them lacks the metric"))
		return []Requirement{r}, err
	}
	c := overall[0]
	r.Passed, r.Reason = !c.regressed(), c.gateReason()
	if flaw := k.flaw(k.column(run, metric), k.column(baseline, metric), c); flaw != "" {
		r.Passed, r.Reason = false, flaw
	}
	if k.by == "" || !k.HasLabels(k.by) {
		return []Requirement{r}, nil
	}
	if k.slicesBy(k.by, metric) {
		return nil, fmt.Errorf("a gate on %s cannot be by %s, which fixes each gap beforehand; name another field",
			metric, k.by)
	}
	sliced, err := k.against(k.by, run, metric)
	// Where only the baseline found the gold, say, even a repeat of it would do worse.
	sliced = lists.Filter(sliced, func(c Comparison) bool { return !c.lopsided })
	rows := []Requirement{r}
	for _, c := range lists.Filter(sliced, Comparison.regressed) {
		rows = append(rows, Requirement{
			Run: run.Name, Metric: metric, Slice: c.Slice, Kind: r.Kind, Reason: c.gateReason(),
		})
	}
	if len(rows) == 1 {
		r.Slice, r.Passed, r.Reason = "each "+k.by, true, noSliceRegressed(sliced)
		rows = append(rows, r)
	}
	return rows, err
}

// against returns a run's comparisons with the baseline.
func (k gatekeeper) against(by string, run *runs.Run, metric string) ([]Comparison, error) {
	if len(k.runsWith(metric)) == 0 {
		return nil, nil
	}
	family, err := k.WithMargin(k.marginOn(metric, k.metrics[0])).family(by, metric)
	return lists.Filter(family, func(c Comparison) bool { return c.A == run.Name }), err
}

// regressed reports whether the first run is significantly worse, and by more than the margin.
func (c Comparison) regressed() bool {
	return c.Verdict == Worse && math.Abs(c.Delta) > c.margin*(1+stats.Tolerance)
}

// flaw says why a comparison cannot vouch for a run, whatever its verdict, or returns "".
func (k gatekeeper) flaw(run, baseline *column, c Comparison) string {
	if hidden := k.hiddenFailures(run.run); hidden != "" {
		return hidden + allowedOnShared()
	}
	if part := k.uncovered(run, baseline, c); part != "" || c.regressed() {
		return part // a run that is worse has its reason already
	}
	return k.broken(run, baseline, c)
}

// uncovered says which of the baseline's questions the run lacks, unless --on has settled that.
func (k gatekeeper) uncovered(run, baseline *column, c Comparison) string {
	if k.Options.On != "" {
		return ""
	}
	if _, n := baseline.total(); c.N < n && !run.cost {
		return coversPart(c.N, n)
	}
	if c.scale.bounded {
		return ""
	}
	// A cost may go unrecorded, but a run without the baseline's questions has stopped early.
	if o := k.overlap(run.run, baseline.run); len(o.onlyB) > 0 {
		return coversPart(o.shared, o.shared+len(o.onlyB))
	}
	return ""
}

// toleratedErrors is the share of its questions on which a run may have further errors and still be
// judged by its score alone, if the score has a worst value for them to take.
const toleratedErrors = 0.1

// broken compares errors for themselves. A score need not show them: an unbounded one has no worst
// value, and a weak baseline leaves little to lose.
func (k gatekeeper) broken(run, baseline *column, c Comparison) string {
	var lost, gained, crashed, n float64
	for i, j := range runs.Locate(run.run, baseline.run) {
		if j < 0 || run.run.Row(i).SetAside() != "" {
			continue
		}
		n, crashed = n+1, crashed+run.lost[i]
		if ours, theirs := run.lacks(i), baseline.lacks(j); ours && !theirs {
			lost++
		} else if theirs && !ours {
			gained++
		}
	}
	tolerated := 0.0
	if c.scale.bounded {
		tolerated = toleratedErrors * n
	}
	switch {
	case lost-gained > tolerated && stats.SignTest(int(lost), int(gained)).P < k.rules().Alpha():
		return lacksValues(int(lost), int(gained))
	case crashed > n/2:
		return mostlyErrors(len(run.lost), int(n))
	}
	return ""
}

// lacks reports whether a question has an error or no value.
func (c *column) lacks(i int) bool {
	return math.IsNaN(c.values[i]) || c.lost[i] > 0 || c.run.Row(i).Failure() != ""
}
