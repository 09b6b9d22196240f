package analysis

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/loaders/runs"
)

// An Entry is what a study says of one system's results beyond any rows: what the run cost, how it
// was set and, if there are no rows, the totals that were published.
type Entry struct {
	// Name is that of the run which it describes. If no run has it, the entry stands alone, as quoted.
	Name string

	// System and Benchmark place an entry that stands alone. They default to its name and to the
	// study's one benchmark.
	System, Benchmark string

	// Costs named tokens, usd, calls or seconds are for one question. Any other, such as
	// ingest_calls, is for the whole run.
	Costs map[string]float64
	// Settings are numbers that were chosen for the run, such as top_k.
	Settings map[string]float64

	// Metric is the one to show, if the study's options name none.
	Metric string

	Quotes []Quote
	Source string // where the quotes were published
	Remark string // for whoever makes the tables, and not for print

	// Files holds the SHA-256 of each file that shaped it, besides its rows: the study, a gold file, a mapping.
	Files map[string]string
}

// A Quote is a published score, without the rows behind it.
type Quote struct {
	Metric   string // by default, the study's headline
	Category string // empty for all the questions
	Score    string // as printed, such as 92.6% or 0.880, since its digits give its precision
	Right    int    // with N, and without Score, the number of questions right
	N        int    // the number of questions, if known
}

// WithSystems returns the study of the named systems alone, measured or quoted, on every benchmark.
// A run's own name picks that run. A failure travels in the study's Err field.
func (s Study) WithSystems(names ...string) Study {
	found := map[string]bool{}
	named := func(name, system string) bool {
		found[name], found[system] = true, true
		return slices.Contains(names, name) || slices.Contains(names, system)
	}
	systemOf := map[string]string{}
	for _, e := range s.Entries {
		systemOf[e.Name] = e.System
	}
	s.Runs = lists.Filter(s.Runs, func(run *runs.Run) bool {
		return named(run.Name, cmp.Or(systemOf[run.Name], run.System))
	})
	s.Entries = lists.Filter(s.Entries, func(e Entry) bool {
		return named(e.Name, e.System) || slices.Contains(s.Names(), e.Name)
	})
	for _, name := range names {
		if !found[name] && s.Err == nil {
			s.Err = fmt.Errorf("no system or run is named %q", name)
		}
	}
	return s
}
