package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/analysis/report"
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

	tables tableFlags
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
