// Package analysis turns runs into results: scores with intervals, paired comparisons, saturation,
// blind probes and findings. It picks each method and names it; docs/methods.md gives the reasons.
//
// Calls on a [Study] can be chained, so a failure travels in the result's Err field. Its text, its
// dataframe and its figure then all report that error.
package analysis

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/assay/assay/internal/example"
	"github.com/assay/assay/internal/table"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders"
)

// Options mirror the flags of the audit command. The zero value gives the defaults.
type Options struct {
	Gold       string   // a file from which to take gold, categories, clusters and options
	Mapping    string   // a mapping file to use in place of recognition
	Duplicates string   // first, last or mean: what to do with copies that disagree
	Cluster    string   // the field to cluster by, or none
	Fields     []string // further fields of the records to keep, for ScoresBy and CompareBy
	Names      []string // for the runs, in order, in place of their files' names
	Metrics    []string // what to report when a call names none
	On         string   // shared or all: how to treat runs on different questions
	Interval   string   // auto, or bootstrap to use it for 0/1 scores too
	Margin     float64  // a gap that would not matter; within it, runs can be called equivalent
	Baseline   string   // the run to compare every other with, in place of all pairs
	Ties       string   // share or first: what a blind rule does with options of equal length
	Seed       uint64
	SkipHash   bool // leave each run's SHA256 empty, which reads a large file faster

	Context  context.Context                      // stops the work; may be nil
	Progress func(task string, done, total int64) // may be nil; called from several goroutines
	Stdin    io.Reader                            // what the path "-" reads; nil means os.Stdin
}

// A Study is a set of runs to be analysed together.
type Study struct {
	Runs    []*loaders.Run
	Options Options

	cache *sync.Map // columns and cluster numbers, which many results share
}

// Open reads result files or folders with the default options.
func Open(paths ...string) (Study, error) { return OpenWith(Options{}, paths...) }

// New makes a study of runs that are already loaded.
func New(runs ...*loaders.Run) Study { return Study{Runs: runs, cache: new(sync.Map)} }

// Example opens the built-in study of four invented systems.
func Example() (Study, error) { return Open(example.Paths()...) }

// OpenWith reads result files or folders.
func OpenWith(options Options, paths ...string) (Study, error) {
	if err := options.check(); err != nil {
		return Study{}, err
	}
	runs, err := loaders.Load(paths, options.Reading())
	if err != nil {
		return Study{}, err
	}
	s := Study{runs, options, new(sync.Map)}
	for _, run := range runs {
		switch {
		case len(run.Scores()) > 0 || run.Ranked || run.Has(hasKey):
		case run.NeedsGold():
			return Study{}, fmt.Errorf("%s: it has ranked lists but no gold to score them against; pass a file that has the gold with --gold", run.Path)
		default:
			return Study{}, fmt.Errorf("%s: it has questions but no results and no options to probe; pass it as --gold beside a result file", run.Path)
		}
	}
	if options.Baseline != "" {
		if _, err := s.Run(options.Baseline); err != nil {
			return Study{}, err
		}
	}
	return s, nil
}

// Reading returns the options that concern the reading of files.
func (o Options) Reading() loaders.Options {
	return loaders.Options{
		Gold: o.Gold, Mapping: o.Mapping, Duplicates: o.Duplicates, Cluster: o.Cluster, Fields: o.Fields,
		Names: o.Names, Metrics: o.Metrics, On: o.On, SkipHash: o.SkipHash, Context: o.Context, Progress: o.Progress, Stdin: o.Stdin,
	}
}

func (o Options) check() error {
	switch {
	case !slices.Contains([]string{"", "auto", "bootstrap"}, o.Interval):
		return fmt.Errorf("--interval is %q; use auto or bootstrap", o.Interval)
	case !slices.Contains([]string{"", "share", "first"}, o.Ties):
		return fmt.Errorf("--ties is %q; use share or first", o.Ties)
	case !(o.Margin >= 0) || math.IsInf(o.Margin, 0):
		return fmt.Errorf("--margin is %v; give a positive gap, such as 0.02 for two points", o.Margin)
	}
	return nil
}

// Run finds a run by its name, by its path, or by a part of its name that no other has.
func (s Study) Run(name string) (*loaders.Run, error) {
	for _, matches := range []func(*loaders.Run) bool{
		func(r *loaders.Run) bool { return r.Name == name },
		func(r *loaders.Run) bool { return r.Path == name },
		func(r *loaders.Run) bool { return strings.Contains(r.Name, name) },
	} {
		if found := filter(s.Runs, matches); len(found) == 1 {
			return found[0], nil
		}
	}
	return nil, fmt.Errorf("no one run is named %q; the runs are %s", name, words.All(s.Names()))
}

// Names returns the names of the runs, in order.
func (s Study) Names() []string {
	return collect(s.Runs, func(r *loaders.Run) string { return r.Name })
}

// Select returns a study of the named runs alone, in that order.
func (s Study) Select(names ...string) (Study, error) {
	chosen := s
	chosen.Runs = nil
	for _, name := range names {
		run, err := s.Run(name)
		if err != nil {
			return Study{}, err
		}
		chosen.Runs = append(chosen.Runs, run)
	}
	return chosen, nil
}

// WithMargin returns the study with a margin, within which runs can be called equivalent.
func (s Study) WithMargin(margin float64) Study {
	s.Options.Margin = margin
	return s
}

// WithBaseline returns the study with every comparison made against one run.
func (s Study) WithBaseline(name string) Study {
	s.Options.Baseline = name
	return s
}

// ready reports what would keep the study from giving any result.
func (s Study) ready() error {
	if len(s.Runs) == 0 || s.cache == nil {
		return errors.New("the study has no runs; check the error that Open returned")
	}
	return s.Options.check()
}

// Table says how each run was read.
func (s Study) Table() Table {
	t := table.New("Runs", "", "")
	for _, run := range s.Runs {
		t.Add(run.Name, run.Reading()+s.agreement(run))
	}
	return t
}

// String says how each run was read.
func (s Study) String() string { return s.Table().String() }

// SimpleRender shows the study in a notebook.
func (s Study) SimpleRender() map[string]any { return s.Table().Bundle() }

func (s Study) progress(task string, done, total int) {
	if s.Options.Progress != nil {
		s.Options.Progress(task, int64(done), int64(total))
	}
}

func filter[T any](items []T, keep func(T) bool) []T {
	var kept []T
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

func collect[T, U any](items []T, of func(T) U) []U {
	values := make([]U, len(items))
	for i, item := range items {
		values[i] = of(item)
	}
	return values
}

// unique returns the distinct values, in order of first appearance.
func unique[T comparable](values []T) []T {
	seen := map[T]bool{}
	return filter(values, func(v T) bool {
		first := !seen[v]
		seen[v] = true
		return first
	})
}
