package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/analysis/internal/metric"
	"github.com/assay/assay/analysis/report"
	"github.com/assay/assay/figures"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/table"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/runs"
)

// An app holds the flags' values and the streams.
type app struct {
	args           []string
	stdout, stderr io.Writer
	bar            *progress
	sources        []report.Source // the files that were opened

	study  analysis.Options
	audit  report.Options
	format string
	out    string
	font   string
	size   string
	strict bool
	mirror string
	where  []string
	ids    []string
	kept   string // what --where and --ids kept

	tables  tableFlags
	judging judgingFlags
}

func oneOf(c *cobra.Command, target *string, name, usage string, choices ...string) {
	c.Flags().StringVar(target, name, "", usage+": `"+strings.Join(choices, "|")+"`")
	offer(c, name, choices...)
}

func offer(c *cobra.Command, name string, choices ...string) {
	complete := cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)
	cobra.CheckErr(c.RegisterFlagCompletionFunc(name, complete))
}

// readingFlags are those of every command that reads result files.
func (a *app) readingFlags(c *cobra.Command) {
	flags := c.Flags()
	flags.SortFlags = false
	flags.StringSliceVar(&a.study.Metrics, "metric", nil,
		"the `METRICS` to report, headline first, such as hit@1,mrr@10; a=b pairs two names")
	offer(c, "metric", metric.Offered()...)
	flags.StringSliceVar(&a.study.Names, "names", nil, "call the runs by these `NAMES`, in order")
	flags.StringVar(&a.study.Gold, "gold", "", "take gold, categories, clusters and options from `FILE`")
	flags.StringVar(&a.study.Mapping, "mapping", "", "read the files with the mapping in `FILE`")
	flags.StringVar(&a.study.Cluster, "cluster", "", "cluster questions by `FIELD`, or none")
	oneOf(c, &a.study.On, "on", "where runs differ in their questions, use", "shared", "all")
	oneOf(c, &a.study.Duplicates, "duplicates", "where copies of an id disagree, take", "first", "last", "mean", "trials")
	flags.StringVar(&a.study.Verdict, "verdict", "",
		"the field that says an answer is right: `FIELD`, FIELD=word,word, 'FIELD>=4' or FIELD==KEY")
	flags.Float64Var(&a.study.Relevance, "relevance", 0, "count gold items from this `GRADE` up as relevant")
}

// choosingFlags are those of every command that can work on some of the questions.
func (a *app) choosingFlags(c *cobra.Command) {
	a.readingFlags(c)
	c.Flags().StringArrayVar(&a.where, "where", nil,
		"keep the questions that meet a `CONDITION`, such as 'category!=adversarial'")
	c.Flags().StringArrayVar(&a.ids, "ids", nil, "keep the questions listed in `FILE`, or in FILE:NAME")
}

// A listFlag joins the values of a repeated flag with commas.
type listFlag struct{ list *string }

func (f listFlag) String() string { return *f.list }
func (f listFlag) Type() string   { return "strings" }

func (f listFlag) Set(value string) error {
	*f.list = strings.TrimPrefix(*f.list+","+value, ",")
	return nil
}

var sizes = map[string]figures.Size{
	"": {}, "column": figures.OneColumn, "page": figures.TwoColumns, "slide": figures.Slide,
}

// outputFlags are those of every command that prints a report.
func (a *app) outputFlags(c *cobra.Command) {
	c.Flags().SortFlags = false
	oneOf(c, &a.format, "format", "print as", report.Formats...)
	c.Flags().StringVar(&a.out, "out", "", "also write a page, figures, tables and JSON to `DIR`")
	cobra.CheckErr(c.MarkFlagDirname("out"))
	c.Flags().BoolVar(&a.study.NoTexts, "no-texts", false,
		"quote no question, key, answer, judge's reply or error message")
	c.PreRunE = func(*cobra.Command, []string) error {
		if a.format != "" && !slices.Contains(report.Formats, a.format) {
			return fmt.Errorf("--format is %q; use %s", a.format, strings.Join(report.Formats, ", "))
		}
		if _, known := sizes[a.size]; !known {
			return fmt.Errorf("--size is %q; use column, page or slide", a.size)
		}
		return nil
	}
}

func (a *app) figureFlags(c *cobra.Command) {
	oneOf(c, &a.size, "size", "size figures for a", "column", "page", "slide")
	c.Flags().StringVar(&a.font, "font", "", "set figures in the font `FILE`, for text that the built-in one lacks")
}

// open reads result files, or a study on file, and keeps the questions that the flags choose.
func (a *app) open(paths []string) (analysis.Study, error) {
	options := a.study
	if err := a.checkNoTexts(); err != nil {
		return analysis.Study{}, err
	}
	// Naming the fields now spares a further pass over each file.
	if a.audit.By != "" {
		options.Fields = append(slices.Clip(options.Fields), strings.Split(a.audit.By, ",")...)
	}
	study, onFile, err := a.openStudyFile(options, paths)
	if !onFile {
		study, err = analysis.OpenWith(options, paths...)
	}
	if err != nil {
		return study, err
	}
	collectDrafts(study)
	study.Options.Fields = nil
	for _, list := range a.ids {
		study = study.WithIDsFrom(list)
	}
	study = study.Where(a.where...)
	a.sources, a.kept = report.SourcesOf(study), study.Kept()
	return study, study.Err
}

// checkNoTexts refuses to group by a text, whose values would be printed as labels.
func (a *app) checkNoTexts() error {
	for field := range strings.SplitSeq(a.audit.By, ",") {
		name := strings.TrimSpace(field[strings.LastIndexByte(field, ':')+1:]) // as in run:response
		if a.study.NoTexts && slices.Contains(runs.Roles(), name) {
			return fmt.Errorf("--by %s would print texts as labels; leave out that or --no-texts", field)
		}
	}
	return nil
}

const textsNotice = "The report holds the files' texts, such as questions and answers; --no-texts leaves them out."

// print writes the report, and returns errFailed if the exit status should be 1.
func (a *app) print(r report.Report) error {
	r.Command, r.Font, r.Size, r.Context = commandLine(a.args), a.font, sizes[a.size], a.study.Context
	var skipped []string
	if a.out != "" {
		var err error
		a.bar.update("drawing figures", 0, 1)
		if skipped, err = r.Save(a.out); err != nil {
			return err
		}
	}
	a.bar.clear()
	if err := a.buffered(func(w io.Writer) error {
		if a.format == "" || a.format == "text" {
			return r.WriteText(w, isTerminal(a.stdout) && os.Getenv("NO_COLOR") == "")
		}
		return r.Write(w, a.format)
	}); err != nil {
		return err
	}
	for _, reason := range skipped {
		fmt.Fprintln(a.stderr, table.Printable(reason))
	}
	if a.out != "" {
		fmt.Fprintf(a.stderr, "Wrote report.html, results.json and the rest to %s\n", table.Printable(a.out))
	}
	if writesFiles := a.out != "" || a.format == "html"; writesFiles && r.HasTexts() {
		fmt.Fprintln(a.stderr, textsNotice)
	}
	if r.Failed || a.strict && r.Warnings > 0 {
		return errFailed
	}
	return nil
}

func (a *app) buffered(write func(io.Writer) error) error {
	out := bufio.NewWriter(a.stdout)
	if err := write(out); err != nil {
		return err
	}
	return out.Flush()
}

// printResult prints a report of one result.
func (a *app) printResult(name string, result analysis.Result, data any, more ...report.Section) error {
	if err := result.Failure(); err != nil {
		return err
	}
	t := result.Table()
	r := report.Report{Title: t.Title, Seed: a.study.Seed, Sources: a.sources}
	r.Add(name, t, data)
	r.Sections = append(r.Sections, more...)
	if a.kept != "" {
		r.Add("kept", analysis.Table{}, a.kept)
	}
	return a.print(r)
}

// commandLine writes the arguments so that a POSIX shell reads them back as they were.
func commandLine(args []string) string {
	return strings.Join(append([]string{"audit"}, lists.Map(args, words.Shell)...), " ")
}
