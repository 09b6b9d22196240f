package main

import (
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/assay/assay/analysis/report"
	"github.com/assay/assay/frames"
	"github.com/assay/assay/loaders"
)

// needs refuses too few or too many arguments, with the usage line as the remedy.
func needs(least, most int) cobra.PositionalArgs {
	return func(c *cobra.Command, args []string) error {
		if len(args) < least || most >= 0 && len(args) > most {
			return fmt.Errorf("usage: %s; see %s --help", c.UseLine(), c.CommandPath())
		}
		return nil
	}
}

func (a *app) inspectCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "inspect FILE",
		Short: "Say how a file is read and why, as a mapping to save and edit",
		Example: `  audit inspect results.json > mapping.yaml
  audit results.json --mapping mapping.yaml`,
		Args: needs(1, 1),
	}
	c.RunE = func(_ *cobra.Command, paths []string) error {
		runs, err := loaders.Load(paths, a.study.Reading())
		if err != nil {
			return err
		}
		a.bar.clear()
		return a.buffered(func(w io.Writer) error { return report.WriteInspection(w, runs) })
	}
	a.readingFlags(c)
	return c
}

func (a *app) exportCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "export FILE...",
		Short: "Print the joined table, with a row for each question",
		Example: `  audit export ours.jsonl theirs.json > joined.csv
  audit export ranked.json --gold questions.json --metric hit@1 --format jsonl`,
		Args: needs(1, -1),
		RunE: func(_ *cobra.Command, paths []string) error {
			if !slices.Contains([]string{"", "csv", "jsonl"}, a.format) {
				return fmt.Errorf("--format is %q; use csv or jsonl", a.format)
			}
			study, err := a.open(paths)
			if err == nil && len(paths) > 1 {
				err = study.CheckShared()
			}
			if err != nil {
				return err
			}
			frame := study.Frame()
			if a.bar.clear(); frame.Err != nil {
				return frame.Err
			}
			return a.buffered(func(w io.Writer) error {
				if a.format == "jsonl" {
					return report.WriteJSONLines(w, frame)
				}
				return frames.WriteCSV(w, frame)
			})
		},
	}
	a.readingFlags(c)
	c.Flags().StringVar(&a.audit.By, "by", "", "add the records' `FIELD` as a column")
	oneOf(c, &a.format, "format", "print as", "csv", "jsonl")
	return c
}
