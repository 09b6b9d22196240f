package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/internal/table"
)

// defaultSheet is where a sheet goes if it would otherwise scroll past on a terminal.
const defaultSheet = "labels.csv"

// sampleFlags say how large a sheet is, and where it goes.
type sampleFlags struct {
	size    int
	path    string
	earlier []string
}

func (a *app) sampleCommand() *cobra.Command {
	var f sampleFlags
	c := &cobra.Command{
		Use:   "sample FILE...",
		Short: "Draw a sheet of answers for a person to label, to measure the judge by",
		Long: `Sample draws questions at random, and writes each run's answer to them as a CSV sheet that shows
neither the run nor the judge's verdict. Write right or wrong under label, from the top down, for
as many rows as you can. Then audit the same files with --labels.

--out never replaces a sheet that holds labels.`,
		Example: `  audit sample ours.jsonl theirs.json --out labels.csv
  audit ours.jsonl theirs.json --labels labels.csv
  audit sample ours.jsonl theirs.json --size 300 --labels labels.csv --out more.csv`,
		Args: needs(1, -1),
		RunE: func(_ *cobra.Command, paths []string) error { return a.runSample(paths, f) },
	}
	flags := c.Flags()
	flags.IntVar(&f.size, "size", analysis.DefaultSheetSize,
		fmt.Sprintf("draw `N` questions (default %d)", analysis.DefaultSheetSize))
	flags.Uint64Var(&a.study.Seed, "seed", 0, "seed `N` for the draw")
	flags.StringVar(&f.path, "out", "",
		"the sheet's `FILE` (default: standard output; on a terminal, "+defaultSheet+")")
	flags.StringArrayVar(&f.earlier, "labels", nil, "fill in the labels of the earlier sheet `FILE`")
	a.choosingFlags(c)
	oneOf(c, &a.format, "format", "print as", "csv", "json")
	return c
}

func (a *app) runSample(paths []string, f sampleFlags) error {
	switch {
	case f.size < 1:
		return fmt.Errorf("--size is %d; give a number of questions, such as %d", f.size, analysis.DefaultSheetSize)
	case f.path == "" && a.format == "" && isTerminal(a.stdout):
		f.path = defaultSheet
	}
	study, err := a.openWithTexts(paths)
	if err != nil {
		return err
	}
	sheet := study.Sheet(f.size, f.earlier...)
	if a.bar.clear(); sheet.Err != nil {
		return sheet.Err
	}
	if a.kept != "" {
		fmt.Fprintln(a.stderr, table.Printable(a.kept))
	}
	if f.path != "" {
		if err := sheet.Save(f.path); err != nil {
			return err
		}
		fmt.Fprintf(a.stderr, "Wrote %s to %[2]s.\nWrite right or wrong under label, from the top down; "+
			"then audit the same files with --labels %[2]s\n", sheet.Size(), table.Printable(f.path))
	}
	switch {
	case a.format == "json":
		return a.printResult("sheet", sheet, sheet.Rows)
	case f.path == "":
		return a.buffered(sheet.WriteCSV)
	}
	return nil
}
