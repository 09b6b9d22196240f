package main

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/assay/assay/analysis/internal/metric"
	"github.com/assay/assay/analysis/report"
	"github.com/assay/assay/figures"
)

// readingFlags are those of every command that reads result files.
func (a *app) readingFlags(c *cobra.Command) {
	under(c, ofQuestions, func(flags *pflag.FlagSet) {
		flags.StringSliceVar(&a.study.Metrics, "metric", nil,
			"these `METRICS`, headline first, such as hit@1,mrr@10; a=b pairs two")
		offer(c, "metric", metric.Offered()...)
	})
	under(c, ofReading, func(flags *pflag.FlagSet) {
		flags.StringSliceVar(&a.study.Names, "names", nil, "call the runs by these `NAMES`, in order")
		flags.StringVar(&a.study.Gold, "gold", "", "take gold, keys, categories and clusters from `FILE`")
		flags.StringVar(&a.study.Verdict, "verdict", "",
			"the field that says an answer is right:\n`FIELD`, FIELD=word,word, 'FIELD>=4' or FIELD==KEY")
		flags.StringVar(&a.study.Mapping, "mapping", "", "read the files with the mapping in `FILE`")
		flags.StringVar(&a.study.Cluster, "cluster", "", "cluster questions by `FIELD`, or none")
		flags.Float64Var(&a.study.Relevance, "relevance", 0, "count gold items from this `GRADE` up as relevant")
		oneOf(c, &a.study.Duplicates, "duplicates", "where copies of an id disagree:",
			"first", "last", "mean", "trials")
		a.onFlag(c)
	})
}

// choosingFlags are those of every command that can work on some of the questions.
func (a *app) choosingFlags(c *cobra.Command) {
	a.readingFlags(c)
	under(c, ofQuestions, func(flags *pflag.FlagSet) {
		flags.StringArrayVar(&a.where, "where", nil,
			"the questions that meet a `CONDITION`, such as 'category!=adversarial'")
		flags.StringArrayVar(&a.ids, "ids", nil, "the questions listed in `FILE`, or in FILE:NAME")
	})
}

func (a *app) onFlag(c *cobra.Command) {
	oneOf(c, &a.study.On, "on", "where runs differ in their questions:", "shared", "all")
}

func (a *app) marginFlag(c *cobra.Command) {
	c.Flags().Float64Var(&a.study.Margin, "margin", 0, "call runs equivalent within this `GAP`, such as 0.02")
}

func (a *app) confidenceFlag(c *cobra.Command) {
	c.Flags().Var(levelFlag{&a.study.Confidence}, "confidence", "the `LEVEL` of intervals and tests (default 0.95)")
}

// outputFlags are those of every command that prints a report.
func (a *app) outputFlags(c *cobra.Command) {
	under(c, ofOutput, func(flags *pflag.FlagSet) {
		oneOf(c, &a.format, "format", "print as", report.Formats...)
		flags.StringVar(&a.out, "out", "", "also write a page, figures, tables and JSON to `DIR`")
		cobra.CheckErr(c.MarkFlagDirname("out"))
		flags.BoolVar(&a.study.NoTexts, "no-texts", false, "quote no question, key, answer, judge's reply or error")
	})
}

var sizes = map[string]figures.Size{"column": figures.OneColumn, "page": figures.TwoColumns, "slide": figures.Slide}

func (a *app) figureFlags(c *cobra.Command) {
	under(c, ofOutput, func(flags *pflag.FlagSet) {
		oneOf(c, &a.size, "size", "size figures for a", "column", "page", "slide")
		flags.StringVar(&a.font, "font", "", "set figures in the font `FILE`, for text that the built-in one lacks")
	})
}
