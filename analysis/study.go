// Package analysis turns runs into results: scores with intervals, paired comparisons, saturation,
// blind probes and findings. It picks each method and names it; docs/methods.md gives the reasons.
//
// Calls on a [Study] can be chained, so a failure travels in the result's Err field. Its text, its
// dataframe and its figure then all report that error.
package analysis

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/go-gota/gota/dataframe"

	"github.com/assay/assay/analysis/internal/metric"
	"github.com/assay/assay/internal/example"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/table"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders"
	"github.com/assay/assay/loaders/runs"
	"github.com/assay/assay/settings"
)

// Options mirror the flags of the audit command. The zero value gives the defaults.
type Options = settings.Options

// A Study is a set of runs to be analysed together.
type Study struct {
	Runs    []*runs.Run
	Options Options
	Entries []Entry // what a study file says of its runs, and its quoted totals

	// Err says why a call such as Where gave no study. Every result then reports it.
	Err error

	listed map[string]bool // the ids that WithIDs asked for, if it did
	cache  *sync.Map       // columns and cluster numbers, which many results share
}

// Open reads result files or folders with the default options.
func Open(paths ...string) (Study, error) { return OpenWith(Options{}, paths...) }

// New makes a study of runs that are already loaded.
func New(loaded ...*runs.Run) Study { return Study{Runs: loaded, cache: new(sync.Map)} }

// Example opens the built-in study of four invented systems.
func Example() (Study, error) { return Open(example.Paths()...) }

// OpenWith reads result files or folders.
func OpenWith(options Options, paths ...string) (Study, error) {
	if err := checkRunCount(len(paths)); err != nil {
		return Study{}, err
	}
	loaded, err := loaders.Load(paths, forMetrics(options))
	if err != nil {
		return Study{}, err
	}
	return studyOf(loaded, options)
}

// FromFrame makes a study of a dataframe, in any row order. A long one has a row for each system and
// question, under columns such as system, id and correct; a wide one has a row for each question and
// a column of scores for each system. It is read as the same table in a file would be.
func FromFrame(frame dataframe.DataFrame) (Study, error) { return FromFrameWith(Options{}, frame) }

// FromFrameWith is [FromFrame] with options, such as the Metrics that name its columns of scores.
func FromFrameWith(options Options, frame dataframe.DataFrame) (Study, error) {
	loaded, err := loaders.LoadFrame(frame, forMetrics(options))
	if err != nil {
		return Study{}, err
	}
	return studyOf(loaded, options)
}

// forMetrics has the files read as the metrics need: their texts in the first pass, which spares a
// second, and for pass@k every row of an id as a sample.
func forMetrics(options Options) Options {
	for _, name := range options.Metrics {
		if family, _ := metric.Parse(name); family.OfSamples() && options.Duplicates == "" {
			options.Duplicates = "trials"
		}
	}
	options.Fields = slices.Concat(options.Fields, metric.TextsFor(options.Metrics))
	return options
}

// studyOf refuses runs with which nothing can be done.
func studyOf(loaded []*runs.Run, options Options) (Study, error) {
	s := New(loaded...)
	s.Options = options
	for _, run := range loaded {
		switch {
		case len(defaultMetrics(run)) > 0 || run.Has(hasKey):
		case run.NeedsGold():
			return Study{}, fmt.Errorf("%s: it has ranked lists but no gold to score them against; "+
				"pass a file that has the gold with %s", run.Path, option.Gold)
		case run.HasText(runs.Response):
			return Study{}, fmt.Errorf("%s: it has answers but no verdicts and no keys; "+
				"pass a file that has the keys with %s, or name the verdict with %s",
				run.Path, option.Gold, option.Verdict)
		default:
			return Study{}, fmt.Errorf("%s: it has questions but no results and no options to probe; "+
				"pass it as %s beside a result file", run.Path, option.Gold)
		}
	}
	if options.Baseline != "" {
		if err := s.checkBaseline(); err != nil {
			return Study{}, err
		}
	}
	return s, nil
}

// Run finds a run by its name, its path or its system, or by a part of its name that no other has.
func (s Study) Run(name string) (*runs.Run, error) {
	if s.Err != nil {
		return nil, s.Err
	}
	for _, matches := range []func(*runs.Run) bool{
		func(r *runs.Run) bool { return r.Name == name },
		func(r *runs.Run) bool { return r.Path == name },
		func(r *runs.Run) bool { return r.System == name },
		func(r *runs.Run) bool { return strings.Contains(r.Name, name) },
	} {
		if found := lists.Filter(s.Runs, matches); len(found) == 1 {
			return found[0], nil
		}
	}
	return nil, fmt.Errorf("no one run is named %q; the runs are %s", name, words.All(s.Names()))
}

// Names returns the names of the runs, in order.
func (s Study) Names() []string {
	return lists.Map(s.Runs, func(r *runs.Run) string { return r.Name })
}

// Select returns a study of the named runs alone, in that order.
func (s Study) Select(names ...string) (Study, error) {
	if s.Err != nil {
		return Study{}, s.Err
	}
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

// WithConfidence returns the study with another level for its intervals and tests, such as 0.99.
func (s Study) WithConfidence(level float64) Study {
	s.Options.Confidence = level
	return s
}

// Confidence returns the level of the study's intervals. A test is significant under one less that.
func (s Study) Confidence() float64 { return s.rules().Confidence() }

// WithAverage returns the study with scores and gaps that are means of "categories", or of "questions".
func (s Study) WithAverage(of string) Study {
	s.Options.Average = of
	return s
}

// ready reports what would keep the study from giving any result.
func (s Study) ready() error {
	if s.Err != nil {
		return s.Err
	}
	if len(s.Runs) == 0 && slices.ContainsFunc(s.Entries, Entry.standsAlone) {
		return errors.New("this needs rows, and the study has quoted totals alone; give a run a `file`")
	}
	if len(s.Runs) == 0 || s.cache == nil {
		return errors.New("the study has no runs; check the error that Open returned")
	}
	return cmp.Or(checkRunCount(len(s.Runs)), s.Options.Check())
}

func checkRunCount(n int) error {
	if n > MaxRuns {
		return fmt.Errorf("there are %s runs, and the limit is %s; audit them in parts",
			words.Int(n), words.Int(MaxRuns))
	}
	return nil
}

// Table says how each run was read.
func (s Study) Table() Table {
	if s.Err != nil {
		return errorTable(s.Err)
	}
	t := table.New("Runs", "", "")
	readings := lists.Map(s.Runs, func(run *runs.Run) string { return run.Reading() + s.agreement(run) })
	if len(s.Runs) <= Crowd {
		for i, run := range s.Runs {
			t.Add(run.Name, readings[i])
		}
		return t
	}
	// Of a crowd, the runs that were read alike share a line.
	names := map[string][]string{}
	for i, run := range s.Runs {
		names[readings[i]] = append(names[readings[i]], run.Name)
	}
	for _, reading := range lists.Unique(readings) {
		alike := names[reading]
		if 2*len(alike) <= len(s.Runs) {
			reading += " (" + words.Some(alike) + ")"
		}
		t.Add(words.Count(len(alike), "run"), reading)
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
