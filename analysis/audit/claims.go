package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/assay/assay/analysis/claims"
	"github.com/assay/assay/analysis/report"
	"github.com/assay/assay/internal/table"
	"github.com/assay/assay/internal/work"
)

func (a *app) evidenceFlag(c *cobra.Command) {
	under(c, ofReading, func(flags *pflag.FlagSet) {
		flags.StringVar(&a.mirror, "evidence", "", "a mirror `DIR` of published files (default $ASSAY_EVIDENCE)")
		cobra.CheckErr(c.MarkFlagDirname("evidence"))
	})
}

func (a *app) evidence() claims.Options {
	return claims.Options{Mirror: a.mirror, Context: a.study.Context, Progress: a.study.Progress}
}

func completeReports(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	return claims.Reports, cobra.ShellCompDirectiveDefault
}

// publishedFlags are those that say how to read a published table.
type publishedFlags struct {
	benchmark string
	sizes     map[string]int
	attach    []string
}

func (t *publishedFlags) addTo(c *cobra.Command) {
	c.Flags().StringVar(&t.benchmark, "benchmark", "", "a table is of the benchmark `NAME`: locomo or longmemeval")
	// The benchmarks are read only if a shell asks for them.
	complete := func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
		return claims.Benchmarks(), cobra.ShellCompDirectiveNoFileComp
	}
	cobra.CheckErr(c.RegisterFlagCompletionFunc("benchmark", complete))
	c.Flags().StringToIntVar(&t.sizes, "sizes", nil, "or its columns have these numbers of questions: `NAME=N,...`")
	c.Flags().StringArrayVar(&t.attach, "attach", nil, "check a table's row against its results: `ROW=FILE`")
}

func (a *app) publishedOptions(t publishedFlags) (claims.Options, error) {
	o := a.evidence()
	o.On, o.Benchmark, o.Sizes, o.Attach = a.study.On, t.benchmark, t.sizes, map[string]string{}
	for _, pair := range t.attach {
		row, file, paired := strings.Cut(pair, "=")
		if !paired || o.Attach[row] != "" {
			return o, fmt.Errorf("--attach is %q; give each row one result file, as in --attach Alder=alder.jsonl",
				pair)
		}
		o.Attach[row] = file
	}
	return o, nil
}

func (a *app) check(options claims.Options, names []string) ([]claims.Audit, error) {
	audits := make([]claims.Audit, len(names))
	return audits, work.Each(a.study.Context, len(names), func(i int) (err error) {
		audits[i], err = claims.CheckWith(options, names[i])
		return err
	})
}

func (a *app) claimsCommand() *cobra.Command {
	var flags publishedFlags
	var all bool
	c := &cobra.Command{
		Use:   "claims [FILE, TABLE or NAME]...",
		Short: "Give a verdict on each claim of a report or a published table",
		Example: `  audit claims                     the five built-in reports
  audit claims titen
  audit claims README.md --benchmark locomo
  audit claims init ours.jsonl theirs.jsonl > claims.yaml
  audit claims claims.yaml --strict`,
		Args:              cobra.ArbitraryArgs,
		ValidArgsFunction: completeReports,
		RunE: func(_ *cobra.Command, names []string) error {
			if len(names) == 0 {
				names = claims.Reports
			}
			options, err := a.publishedOptions(flags)
			if err != nil {
				return err
			}
			audits, err := a.check(options, names)
			if err != nil {
				return err
			}
			for i := range audits {
				audits[i].Unfolded = all
			}
			return a.print(report.Claims(audits...))
		},
	}
	flags.addTo(c)
	a.evidenceFlag(c)
	a.onFlag(c)
	c.Flags().BoolVar(&all, "all", false, "give the routine claims in full")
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
	var flags publishedFlags
	c := &cobra.Command{
		Use:   "init (FILE... or TABLE)",
		Short: "Draft a claims file from result files or a published table",
		Example: `  audit claims init ours.jsonl theirs.jsonl > claims.yaml
  audit claims init README.md --benchmark locomo > claims.yaml`,
		Args: needs(1, -1),
		RunE: func(_ *cobra.Command, paths []string) error {
			text, err := a.draft(flags, paths)
			if a.bar.clear(); err == nil {
				_, err = io.WriteString(a.stdout, text)
			}
			return err
		},
	}
	a.readingFlags(c)
	flags.addTo(c)
	a.evidenceFlag(c)
	return c
}

func (a *app) draft(flags publishedFlags, paths []string) (string, error) {
	options, err := a.publishedOptions(flags)
	switch isTable := slices.ContainsFunc(paths, options.IsTable); {
	case err != nil:
		return "", err
	case isTable && len(paths) > 1:
		return "", errors.New("a draft is of one table; give a row its result file with --attach ROW=FILE")
	case isTable:
		return claims.DraftTable(paths[0], options)
	}
	study, err := a.open(paths)
	if err != nil {
		return "", err
	}
	return claims.Draft(study, options)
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
					state := "at hand"
					if f.Downloaded {
						state = "fetched"
					}
					fmt.Fprintln(a.stdout, state, table.Printable(f.Path))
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
