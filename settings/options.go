// Package settings holds the one list of options, which the command's flags fill, package loaders
// reads files by, and package analysis computes by. Both packages call it Options.
package settings

import (
	"context"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/words"
)

// Options mirror the flags of the audit command. The zero value gives the defaults.
type Options struct {
	// How files are read.

	Gold       string   // a file from which to take gold, categories, clusters, keys and options
	Mapping    string   // a mapping file to use in place of recognition
	Duplicates string   // first, last or mean for rows of one id that disagree, or trials if each is a sample
	Cluster    string   // the field to cluster by, or none
	Verdict    string   // the field that is the verdict, as FIELD or as FIELD=WORD,WORD with the words for a pass
	Relevance  float64  // the least grade of a gold item that counts as relevant; 0 means any above 0
	Names      []string // the systems' names, in the order of the runs, in place of their files' names

	// Fields names fields and texts, such as response, to read along with the scores. Any can be
	// asked for later, at the cost of one more pass over the file.
	Fields []string

	// SkipHash leaves each run's SHA256 empty. Hashing takes a quarter of the time of reading a large file.
	SkipHash bool

	// What is computed.

	Metrics  []string // what to report when a call names none; in a file of unknown shape, any fields
	On       string   // shared or all: how to treat runs, or a run and its gold, on different questions
	Interval string   // auto, or bootstrap to draw resamples for every interval, of 0/1 scores too
	Margin   float64  // a gap that would not matter; within it, runs can be called equivalent
	Baseline string   // the run to compare every other with, in place of all pairs
	Ties     string   // share or first: what a blind rule does with options of equal length
	Seed     uint64

	Confidence float64 // the level of every interval, and one less that of every test; 0 means 0.95
	Average    string  // questions, or categories for the plain mean of the categories' means

	// NoTexts keeps every question, key, answer, judge's reply and error message out of results. No number changes.
	NoTexts bool

	// HigherIsBetter and LowerIsBetter give the direction of metrics for which Assay does not know it.
	HigherIsBetter, LowerIsBetter []string

	Context  context.Context                      // stops the work; may be nil
	Progress func(task string, done, total int64) // may be nil; called from several goroutines
	Stdin    io.Reader                            // what the path "-" reads; nil means os.Stdin
}

// Check returns an error for an option whose value is none of those allowed.
func (o Options) Check() error {
	for _, given := range []struct {
		name    option.Name
		value   string
		choices []string
	}{
		{option.Duplicates, o.Duplicates, []string{"first", "last", "mean", "trials"}},
		{option.On, o.On, []string{"shared", "all"}},
		{option.Interval, o.Interval, []string{"auto", "bootstrap"}},
		{option.Average, o.Average, []string{"questions", "categories"}},
		{option.Ties, o.Ties, []string{"share", "first"}},
	} {
		if given.value != "" && !slices.Contains(given.choices, given.value) {
			return fmt.Errorf("%s is %q; use %s", given.name, given.value, words.Either(given.choices))
		}
	}
	if o.Confidence != 0 && !(o.Confidence > 0.5 && o.Confidence <= 0.9999) {
		return fmt.Errorf("%s is %v; give a fraction above 0.5 and up to 0.9999, such as 0.99",
			option.Confidence, o.Confidence)
	}
	for _, name := range o.HigherIsBetter {
		if slices.Contains(o.LowerIsBetter, name) {
			return fmt.Errorf("%s and %s both name %s; keep one", option.HigherIsBetter, option.LowerIsBetter, name)
		}
	}
	if !(o.Margin >= 0) || math.IsInf(o.Margin, 0) {
		return fmt.Errorf("%s is %v; give a positive gap, such as 0.02 for two points", option.Margin, o.Margin)
	}
	return nil
}
