package analysis

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/loaders/benchmarks"
	"github.com/assay/assay/loaders/runs"
)

// partition joins the runs that share questions, directly or through others, but never two benchmarks.
func (s Study) partition() [][]*runs.Run {
	type partitionKey struct{ runs, on string }
	return cached(s, partitionKey{s.runsIdentity(), s.Options.On}, func() [][]*runs.Run {
		var parts [][]*runs.Run
		places := map[*runs.Run]int{}
		for i, run := range slices.Backward(s.Runs) {
			places[run] = i
		}
		inOrder := func(a, b *runs.Run) int { return places[a] - places[b] }
		for _, run := range s.Runs {
			joined := []*runs.Run{run}
			parts = slices.DeleteFunc(parts, func(part []*runs.Run) bool {
				if s.anyApart(part, joined) {
					return false
				}
				related := slices.ContainsFunc(part, func(other *runs.Run) bool { return shareIDs(run, other) })
				if related {
					joined = append(joined, part...)
				}
				return related
			})
			parts = append(parts, joined)
		}
		for _, part := range parts {
			slices.SortFunc(part, inOrder)
		}
		slices.SortFunc(parts, func(a, b []*runs.Run) int { return inOrder(a[0], b[0]) })
		s.warnOfStrays(parts)
		return parts
	})
}

// anyApart reports whether a run of one part is known to be on other questions than a run of the other.
func (s Study) anyApart(part, other []*runs.Run) bool {
	return slices.ContainsFunc(part, func(a *runs.Run) bool {
		return slices.ContainsFunc(other, func(b *runs.Run) bool { return s.apart(a, b) })
	})
}

// apart reports whether an id means different questions in two runs. --on is the user's word that it
// does not, unless the benchmarks are known.
func (s Study) apart(a, b *runs.Run) bool {
	if s.Options.On != "" {
		return benchmarks.Differ(a.Benchmark, b.Benchmark)
	}
	return !runs.Joinable(a, b) || statedApart(a, b)
}

// statedApart reports whether the files name different datasets, and nothing shows them to be one.
func statedApart(a, b *runs.Run) bool {
	sameTexts := a.Family != 0 && a.Family == b.Family
	if known := a.Benchmark != nil || b.Benchmark != nil; known || sameTexts {
		return false
	}
	first, second := a.Setup.Dataset, b.Setup.Dataset
	return first != "" && second != "" && !strings.EqualFold(first, second)
}

// shareIDs reports whether two runs have an id in common, before any filter.
func shareIDs(a, b *runs.Run) bool {
	a, b = a.Whole(), b.Whole()
	if a.Len() > 0 && b.Index(a.Row(0).ID()) >= 0 {
		return true
	}
	return slices.ContainsFunc(runs.Locate(a, b), func(place int) bool { return place >= 0 })
}

func benchmarkOf(part []*runs.Run) *benchmarks.Benchmark {
	for _, run := range part {
		if run.Benchmark != nil {
			return run.Benchmark
		}
	}
	return nil
}

// warnOfStrays gives a finding to each run that is compared with nothing, unless it is plainly meant to stand apart.
func (s Study) warnOfStrays(parts [][]*runs.Run) {
	scored := lists.Filter(s.Runs, hasResults)
	for _, part := range parts {
		run := part[0]
		if len(part) > 1 || !hasResults(run) || s.hasNamesake(run) {
			continue
		}
		i := slices.IndexFunc(scored, func(other *runs.Run) bool { return other != run && !meantApart(run, other) })
		// Of two strays, only the later says so.
		if i < 0 || slices.Index(scored, run) < i && slices.ContainsFunc(parts, isOnly(scored[i])) {
			continue
		}
		part[0] = withFinding(run, runs.Warning, "different-questions",
			fmt.Sprintf("not compared with %s: %s", scored[i].Name, s.overlap(run, scored[i]).refusal))
	}
}

func isOnly(run *runs.Run) func([]*runs.Run) bool {
	return func(part []*runs.Run) bool { return len(part) == 1 && part[0].Name == run.Name }
}

func hasResults(run *runs.Run) bool { return len(defaultMetrics(run)) > 0 }

// meantApart reports whether two runs are known to be on different question sets, rather than on the
// same questions under other ids or in other words.
func meantApart(a, b *runs.Run) bool {
	otherTexts := !runs.Joinable(a, b) && !shareIDs(a, b)
	return benchmarks.Differ(a.Benchmark, b.Benchmark) || statedApart(a, b) || otherTexts
}

// hasNamesake reports whether the run's system has another run, which is then on other questions.
func (s Study) hasNamesake(run *runs.Run) bool {
	return slices.ContainsFunc(s.Runs, func(other *runs.Run) bool { return other != run && other.System == run.System })
}

// CheckShared returns an error if the study has several files of results, no two of them share a
// question, and nothing shows them to be of different question sets. Their ids are then most likely
// spelled differently.
func (s Study) CheckShared() error {
	scored := lists.Filter(s.Runs, hasResults)
	if len(scored) < 2 || scored[0].Path == scored[len(scored)-1].Path {
		return nil
	}
	for i, a := range scored {
		for _, b := range scored[i+1:] {
			known := a.Benchmark != nil || b.Benchmark != nil || a.System == b.System
			if known || s.apart(a, b) || shareIDs(a, b) {
				return nil
			}
		}
	}
	first, last := scored[0], scored[len(scored)-1]
	return fmt.Errorf("%s and %s cannot be compared: %s; spell the ids alike with find and as in %s or, if they are "+
		"one system on different benchmarks, give them one name with %s",
		first.Path, last.Path, s.overlap(first, last).refusal, option.MappingFile, option.Names)
}
