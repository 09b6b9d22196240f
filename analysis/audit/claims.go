package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/assay/assay/analysis/claims"
	"github.com/assay/assay/analysis/report"
	"github.com/assay/assay/internal/table"
	"github.com/assay/assay/internal/work"
)

func (a *app) evidenceFlag(c *cobra.Command) {
	c.Flags().StringVar(&a.mirror, "evidence", "", "a mirror `DIR` of evidence, as owner/repo/path (default $ASSAY_EVIDENCE)")
	cobra.CheckErr(c.MarkFlagDirname("evidence"))
}

func (a *app) evidence() claims.Options {
	return claims.Options{Mirror: a.mirror, Context: a.study.Context, Progress: a.study.Progress}
}

func completeReports(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	return claims.Reports, cobra.ShellCompDirectiveDefault
}

func (a *app) check(names []string) ([]claims.Audit, error) {
	audits := make([]claims.Audit, len(names))
	return audits, work.Each(a.study.Context, len(names), func(i int) (err error) {
		audits[i], err = claims.CheckWith(a.evidence(), names[i])
		return err
	})
}

func (a *app) claimsCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "claims [FILE or NAME]...",
		Short: "Give a verdict on each claim of a report",
		Example: `  audit claims                     the five built-in reports
  audit claims titen
  audit claims init ours.jsonl theirs.jsonl > claims.yaml
  audit claims claims.yaml --strict`,
		Args:              cobra.ArbitraryArgs,
		ValidArgsFunction: completeReports,
		RunE: func(_ *cobra.Command, names []string) error {
			if len(names) == 0 {
				names = claims.Reports
			}
			audits, err := a.check(names)
			if err != nil {
				return err
			}
			return a.print(report.Claims(audits...))
		},
	}
	a.evidenceFlag(c)
	c.Flags().BoolVar(&a.strict, "strict", false, "exit 1 if a claim is unsupported, incomparable or contradicted")
	a.outputFlags(c)
	a.figureFlags(c)
	c.AddCommand(a.draftCommand(), &cobra.Command{
		Use:     "schema",
		Short:   "Print the JSON Schema of a claims file",
		Example: "  audit claims schema > claims.schema.json",
		Args:    needs(0, 0),
		RunE: func(*cobra.Command, []string) error {
			text, err := claims.Schema()
			if err == nil {
				_, err = a.stdout.Write(text)
			}
			return err
		},
	})
	return c
}

func (a *app) draftCommand() *cobra.Command {
	c := &cobra.Command{
		Use:     "init FILE...",
		Short:   "Draft a claims file from result files",
		Example: "  audit claims init ours.jsonl theirs.jsonl > claims.yaml",
		Args:    needs(1, -1),
		RunE: func(_ *cobra.Command, paths []string) error {
			study, err := a.open(paths)
			if err != nil {
				return err
			}
			text, err := claims.Draft(study, a.evidence())
			if a.bar.clear(); err == nil {
				_, err = io.WriteString(a.stdout, text)
			}
			return err
		},
	}
	a.readingFlags(c)
	a.evidenceFlag(c)
	return c
}

func (a *app) fetchCommand() *cobra.Command {
	c := &cobra.Command{
		Use:               "fetch (FILE or NAME)...",
		Short:             "Download the pinned evidence of claims to the cache",
		Example:           "  audit fetch titen hebb-mind mem0 lunaris",
		Args:              needs(1, -1),
		ValidArgsFunction: completeReports,
		RunE: func(_ *cobra.Command, names []string) error {
			for _, name := range names {
				fetched, err := claims.Fetch(name, a.evidence())
				a.bar.clear()
				for _, f := range fetched {
					fmt.Fprintln(a.stdout, map[bool]string{true: "fetched", false: "at hand"}[f.Downloaded], table.Printable(f.Path))
				}
				if err != nil {
					return err
				}
				if len(fetched) == 0 {
					fmt.Fprintln(a.stdout, table.Printable(name), "names no published evidence")
				}
			}
			return nil
		},
	}
	a.evidenceFlag(c)
	return c
}
