package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/analysis/report"
	"github.com/assay/assay/loaders/runs"
)

// showFlags choose the questions to print, and how much of them.
type showFlags struct {
	choice analysis.Choice
	limit  int
	full   bool
}

func (a *app) showCommand() *cobra.Command {
	var f showFlags
	c := &cobra.Command{
		Use:   "show FILE...",
		Short: "Print questions with their keys, and each run's answer and verdict",
		Long: "Show prints questions with their keys, and each run's answer, verdict, judge's reply or error,\n" +
			"and where its gold ranked. --only takes the questions:\n\n" + outcomeHelp(),
		Example: `  audit show ours.jsonl theirs.json --lost ours --to theirs
  audit show ours.jsonl --id q17,q42 --full
  audit show ours.jsonl theirs.json --only all-wrong --where category=temporal`,
		Args: needs(1, -1),
	}
	c.RunE = func(_ *cobra.Command, paths []string) error { return a.runShow(paths, f, c.Flags().Changed("limit")) }
	flags := c.Flags()
	flags.StringSliceVar(&f.choice.IDs, "id", nil, "the questions with these `IDS`")
	flags.StringVar(&f.choice.Only, "only", "", "those with an `OUTCOME`, such as all-wrong")
	offer(c, "only", analysis.Outcomes()...)
	flags.StringVar(&f.choice.Lost, "lost", "", "those on which `RUN` scores worse than another")
	flags.StringVar(&f.choice.To, "to", "", "that other `RUN`")
	flags.IntVar(&f.limit, "limit", 0, "print at most `N` questions, or all for 0 (default 10; in JSON, all)")
	flags.BoolVar(&f.full, "full", false, "shorten no text")
	a.choosingFlags(c)
	oneOf(c, &a.format, "format", "print as", report.Formats...)
	return c
}

func outcomeHelp() string {
	var lines []string
	for _, outcome := range analysis.Outcomes() {
		lines = append(lines, fmt.Sprintf("  %-20s%s", outcome, analysis.DescribeOutcome(outcome)))
	}
	return strings.Join(lines, "\n")
}

func (a *app) runShow(paths []string, f showFlags, limited bool) error {
	if f.limit < 0 {
		return fmt.Errorf("--limit is %d; give a number of questions, or 0 for all", f.limit)
	}
	study, err := a.openWithTexts(paths)
	if err != nil {
		return err
	}
	showing := study.Show(f.choice)
	if f.limit > 0 {
		showing = showing.First(f.limit)
	} else if limited || f.choice.IDs != nil {
		showing = showing.First(showing.Chosen)
	}
	if f.full {
		showing = showing.InFull()
	}
	counts := map[string]any{"metric": showing.Metric, "chosen": showing.Chosen, "of": showing.Of}
	return a.printResult("questions", showing, showing.Rows, report.Section{Name: "shown", Data: counts})
}

// openWithTexts opens the files and reads their texts in the same pass.
func (a *app) openWithTexts(paths []string) (analysis.Study, error) {
	a.study.Fields = append(a.study.Fields, runs.Roles()...)
	a.study.SkipHash = !a.needsHashes(paths)
	return a.open(paths)
}
