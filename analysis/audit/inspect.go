package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/assay/assay/analysis/report"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders"
)

func (a *app) inspectCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "inspect FILE",
		Short: "Say how a file is read and why, as a mapping to save and edit",
		Example: `  audit inspect results.json > mapping.yaml
  audit results.json --mapping mapping.yaml`,
		Args: needs(1, 1),
	}
	c.RunE = func(_ *cobra.Command, paths []string) error {
		if isStudyFile(paths[0]) {
			return fmt.Errorf("%s is a study; inspect one of its runs, or see how each was read with `audit %s`",
				paths[0], words.Shell(paths[0]))
		}
		loaded, err := loaders.Load(paths, a.study)
		if err != nil {
			return err
		}
		a.bar.clear()
		return a.buffered(func(w io.Writer) error { return report.WriteInspection(w, loaded) })
	}
	a.readingFlags(c)
	return c
}
