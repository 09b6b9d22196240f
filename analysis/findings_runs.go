package analysis

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/runs"
)

// checkRuns looks for reasons why a gap between runs may not be a gap between systems.
func (in *inspection) checkRuns() {
	scored := lists.Filter(in.Runs, hasResults)
	if len(scored) < 2 {
		return
	}
	in.checkSetup(scored, runs.Warning, "different-condition", "condition",
		func(s runs.Setup) string { return s.Condition })
	in.checkSetup(scored, runs.Warning, "different-judge", "judge", func(s runs.Setup) string { return s.Judge })
	in.checkSetup(scored, runs.Note, "different-reader", "reader", func(s runs.Setup) string { return s.Reader })
	in.checkSetup(scored, runs.Note, "different-k", "retrieval depth", func(s runs.Setup) string { return s.K })
	in.checkMetrics(scored)
	in.checkPairs(scored)
}

// checkSetup reports if the runs that state one aspect of their setup differ in it.
func (in *inspection) checkSetup(scored []*runs.Run, severity, code, aspect string, of func(runs.Setup) string) {
	var values []string
	names := map[string][]string{}
	for _, run := range scored {
		if value := of(run.Setup); value != "" {
			values, names[value] = append(values, value), append(names[value], run.Name)
		}
	}
	if len(names) > 1 {
		withRuns := func(value string) string { return value + " (" + words.Some(names[value]) + ")" }
		stated := lists.Map(lists.Unique(values), withRuns)
		in.add(severity, code, "", "the runs differ in %s: %s", aspect, words.Some(stated))
	}
}

func (in *inspection) checkMetrics(scored []*runs.Run) {
	if !slices.ContainsFunc(in.metrics, func(name string) bool { return len(in.runsWith(name)) > 1 }) {
		first, second := defaultMetrics(scored[0])[0], defaultMetrics(scored[1])[0]
		if len(scored) == 2 && measuresRetrieval(first) != measuresRetrieval(second) {
			in.add(runs.Note, "no-shared-metric", "", "one run is scored on retrieval and the other on answers, "+
				"so they are not compared; if they are of one system, see %s",
				option.Either("--show failures", "Study.Failures"))
		} else {
			in.add(runs.Warning, "no-shared-metric", "", "no two runs have a metric of the same name, "+
				"so none are compared; if two mean the same, pair them as in %s", option.Metrics.Set(first+"="+second))
		}
	}
	for _, run := range scored {
		if len(in.columnsOf(run, in.metrics)) == 0 {
			in.add(runs.Note, "metric-missing", run.Name,
				"it has none of the metrics asked for; it has %s", words.Some(defaultMetrics(run)))
		}
	}
}

// checkPairs reports each kind of problem once for a run, against the first earlier run that shows it.
func (in *inspection) checkPairs(scored []*runs.Run) {
	scope := "those"
	if in.Options.On == "all" {
		scope = "all"
	}
	// Looked up once, since there may be half a million pairs.
	asked := lists.Map(scored, func(run *runs.Run) []*column { return in.columnsOf(run, in.metrics) })
	usual := lists.Map(scored, func(run *runs.Run) []*column { return in.columnsOf(run, defaultMetrics(run)) })
	l := in.lineup(scored)
	for i, run := range scored {
		said := map[string]bool{}
		say := func(severity, code, format string, args ...any) {
			if !said[code] {
				said[code] = true
				in.add(severity, code, run.Name, format, args...)
			}
		}
		for j, earlier := range scored[:i] {
			o := in.overlapIn(l, i, j)
			switch {
			case o.refusal != "":
				say(runs.Warning, "different-questions", "not compared with %s: %s", earlier.Name, o.refusal)
				continue
			case len(o.onlyA)+len(o.onlyB) > 0 && shareMetric(asked[i], asked[j]):
				say(runs.Note, "shared-questions",
					"%s of its %s questions are among the %s of %s; they are compared on %s",
					words.Int(o.shared), words.Int(run.Len()), words.Int(earlier.Len()), earlier.Name, scope)
			}
			differing := 0
			if !l.alike(i, j) && !said["different-gold"] {
				differing = differentGold(run, earlier, o.places)
			}
			if differing > 0 {
				say(runs.Warning, "different-gold", "%s a different number of gold items in %s; "+
					"give both the same with %s",
					words.Count(differing, "question")+words.Plural(differing, " has", " have"), earlier.Name,
					option.Gold)
			}
			if how := identical(run, earlier, usual[i], usual[j], o); how != "" {
				say(runs.Warning, "identical-runs", "it has %s as %s, so it adds no evidence", how, earlier.Name)
			}
		}
	}
}

// columnsOf returns those of the metrics that the run has.
func (s Study) columnsOf(run *runs.Run, metrics []string) []*column {
	columns := lists.Map(metrics, func(name string) *column { return s.column(run, name) })
	return lists.Filter(columns, func(c *column) bool { return c != nil })
}

// namesake returns the column of the same metric among others, or nil.
func (c *column) namesake(others []*column) *column {
	if i := slices.IndexFunc(others, func(other *column) bool { return other.name == c.name }); i >= 0 {
		return others[i]
	}
	return nil
}

func shareMetric(a, b []*column) bool {
	return slices.ContainsFunc(a, func(c *column) bool { return c.namesake(b) != nil })
}

func differentGold(a, b *runs.Run, places []int) (n int) {
	if !a.Ranked || !b.Ranked {
		return 0
	}
	for i, j := range places {
		if j >= 0 && a.Row(i).Gold() != b.Row(j).Gold() {
			n++
		}
	}
	return n
}

// fewestIdentical is the number of questions from which the same scores throughout suggest a copy.
const fewestIdentical = 20

// identical says how two runs are the same, or returns "". Runs that both get nearly everything
// right or wrong agree by necessity, so their scores alone do not count.
func identical(a, b *runs.Run, ofA, ofB []*column, o overlap) string {
	if a.SHA256 != "" && a.SHA256 == b.SHA256 && a.Lane == b.Lane {
		return "the same bytes"
	}
	telling := false
	for _, x := range ofA {
		y := x.namesake(ofB)
		if y == nil {
			continue
		}
		for i, j := range o.places {
			if j >= 0 && cmp.Compare(x.values[i], y.values[j]) != 0 {
				return ""
			}
		}
		_, n := x.total()
		telling = telling || o.shared >= max(fewestIdentical, n) && x.isMixed()
	}
	if !telling {
		return ""
	}
	return fmt.Sprintf("the same scores on all %s questions", words.Int(o.shared))
}
