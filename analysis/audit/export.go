package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/frames"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/table"
	"github.com/assay/assay/loaders/runs"
	"github.com/spf13/cobra"
)

func (a *app) exportCommand() *cobra.Command {
	var fields string
	c := &cobra.Command{
		Use:   "export FILE...",
		Short: "Print the joined table, with a row for each question",
		Example: `  audit export ours.jsonl theirs.json > joined.csv
  audit export ours.jsonl theirs.json --fields question,reference,response --where ours:accuracy=0
  audit export ranked.json --gold questions.json --metric hit@1 --fields all --format jsonl`,
		Args: needs(1, -1),
		RunE: func(_ *cobra.Command, paths []string) error { return a.runExport(paths, fields) },
	}
	a.choosingFlags(c)
	c.Flags().Var(listFlag{&fields}, "fields", "add these `FIELDS` or texts as columns, or all")
	offer(c, "fields", append(runs.Roles(), analysis.AllFields)...)
	c.Flags().Var(listFlag{&fields}, "by", "add these `FIELDS`, as --fields does")
	cobra.CheckErr(c.Flags().MarkHidden("by"))
	oneOf(c, &a.format, "format", "print as", "csv", "jsonl")
	return c
}

func (a *app) runExport(paths []string, fields string) error {
	write := frames.WriteCSV
	if a.format == "jsonl" {
		write = frames.WriteJSONLines
	}
	names := lists.Map(strings.Split(fields, ","), strings.TrimSpace)
	a.study.Fields = slices.DeleteFunc(slices.Clone(names), a.readsAfterChoosing)
	a.study.SkipHash = true // nothing here shows a digest
	study, err := a.open(paths)
	if err == nil && len(paths) > 1 {
		err = study.CheckShared()
	}
	if err != nil {
		return err
	}
	frame := study.Frame(append(study.Metrics(), names...)...)
	if a.bar.clear(); frame.Err != nil {
		return frame.Err
	}
	if a.kept != "" {
		fmt.Fprintln(a.stderr, table.Printable(a.kept))
	}
	return a.buffered(func(w io.Writer) error { return write(w, frame) })
}

// readsAfterChoosing reports whether a field is a text that is better read for the chosen questions
// alone than with the scores, for all.
func (a *app) readsAfterChoosing(field string) bool {
	chosenBy := slices.ContainsFunc(a.where, func(condition string) bool { return strings.Contains(condition, field) })
	chooses := len(a.where)+len(a.ids) > 0
	return chooses && !chosenBy && slices.Contains(runs.Roles(), field)
}
