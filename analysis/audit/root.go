package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/assay/assay/analysis/claims"
	"github.com/assay/assay/analysis/report"
	"github.com/assay/assay/internal/example"
	"github.com/assay/assay/internal/table"
)

func (a *app) commands() *cobra.Command {
	root := &cobra.Command{
		Use:   "audit [FILE...]",
		Short: "Audit benchmark results",
		Long: `Audit scores per-question results with intervals, compares runs question by question, checks
for saturation and blind shortcuts, and says what is wrong with the files. A FILE is JSON,
JSON lines, CSV, a TREC run, an Inspect log or a folder; - is standard input.
With no FILE it audits an invented example. docs/guide.md goes through the usual tasks.

Exit status: 0 done; 1 a gate failed or, with --strict, a warning; 2 bad usage or input.`,
		Example: `  audit ours.jsonl theirs.json.gz
  audit ranked.json --gold questions.json --metric hit@1,mrr@10 --by category
  audit ours.jsonl theirs.jsonl --out paper
  audit new.jsonl main.jsonl --baseline main --gate --format markdown`,
		Version:       report.Version(),
		Args:          filesAlone,
		SilenceUsage:  true,
		SilenceErrors: true,
		RunE:          func(_ *cobra.Command, paths []string) error { return a.runAudit(paths) },
	}
	root.SetUsageFunc(writeUsage)
	root.SetFlagErrorFunc(explainFlagError)
	a.choosingFlags(root)
	a.scoringFlags(root)
	a.comparingFlags(root)
	a.sectionFlags(root)
	a.gateFlags(root)
	a.tableFlags(root)
	a.evidenceFlag(root)
	a.outputFlags(root)
	a.figureFlags(root)
	cobra.EnableCommandSorting = false
	root.AddCommand(a.showCommand(), a.exportCommand(), a.inspectCommand(), a.sampleCommand(), a.claimsCommand(),
		a.explainCommand(), a.totalsCommand(), a.powerCommand(), a.fetchCommand())
	return root
}

func (a *app) scoringFlags(c *cobra.Command) {
	under(c, ofQuestions, func(flags *pflag.FlagSet) {
		flags.Var(listFlag{&a.audit.By}, "by", "also each value of these `FIELDS` or metrics, such as category")
		offer(c, "by", "category", "cluster")
		oneOf(c, &a.study.Average, "average", "take the mean of", "questions", "categories")
	})
}

func (a *app) comparingFlags(c *cobra.Command) {
	under(c, ofComparing, func(flags *pflag.FlagSet) {
		flags.StringVar(&a.study.Baseline, "baseline", "", "compare each run with `RUN`, not all pairs")
		a.marginFlag(c)
		a.confidenceFlag(c)
		flags.StringSliceVar(&a.study.HigherIsBetter, "higher-is-better", nil, "say so of these `METRICS`")
		flags.StringSliceVar(&a.study.LowerIsBetter, "lower-is-better", nil, "say so of these `METRICS`")
		oneOf(c, &a.study.Interval, "interval", "how intervals are found:", "auto", "bootstrap")
		flags.Uint64Var(&a.study.Seed, "seed", 0, "seed `N` for resampling")
	})
}

func (a *app) sectionFlags(c *cobra.Command) {
	under(c, ofSections, func(flags *pflag.FlagSet) {
		half := len(report.Questions) / 2
		flags.StringSliceVar(&a.audit.Show, "show", nil, "add `SECTIONS`: all, "+
			strings.Join(report.Questions[:half], ", ")+",\n"+strings.Join(report.Questions[half:], ", "))
		offer(c, "show", append([]string{"all"}, report.Questions...)...)
		flags.StringVar(&a.audit.Labels, "labels", "",
			"correct for the judge by the trusted labels in a `FILE` or a field")
		flags.StringSliceVar(&a.audit.Repeats, "repeats", nil, "the `RUNS` that repeat one system, for the noise floor")
		flags.StringVar(&a.audit.Limits.Errata, "errata", "", "allow for the wrong keys listed in `FILE`")
		flags.IntVar(&a.audit.Limits.K, "k", 0, "look for the gold in the top `K`, for failures and headroom")
		flags.IntVar(&a.audit.Limits.Candidates, "candidates", 0, "give chance for lists drawn from `N` items")
		oneOf(c, &a.study.Ties, "ties", "where a blind rule's options tie:", "share", "first")
	})
}

func (a *app) gateFlags(c *cobra.Command) {
	under(c, ofGates, func(flags *pflag.FlagSet) {
		flags.BoolVar(&a.audit.Gate, "gate", false, "if a run is significantly worse than the baseline")
		flags.Float64Var(&a.audit.Floor, "floor", 0, "if a run's headline is under `SCORE`")
		flags.BoolVar(&a.strict, "strict", false, "on any warning")
	})
}

func (a *app) runAudit(paths []string) error {
	isExample := len(paths) == 0
	if isExample {
		gates := a.audit.Gate || a.audit.Floor != 0 || a.strict
		if gates || a.study.Gold != "" || a.study.Mapping != "" {
			return errors.New("no FILE given; name the results to check")
		}
		if paths = example.Paths(); a.study.Metrics == nil {
			a.study.Metrics = []string{"accuracy", "hit@10"}
		}
	}
	a.study.SkipHash = !a.needsHashes(paths)
	a.study.Fields = a.fieldsAhead()
	study, err := a.open(paths)
	if err == nil && len(paths) > 1 {
		err = study.CheckShared()
	}
	if err != nil {
		return err
	}
	r, err := a.reportOn(study)
	if err != nil {
		return err
	}
	if isExample {
		if err := a.frameExample(&r); err != nil {
			return err
		}
	}
	return a.print(r)
}

func (a *app) frameExample(r *report.Report) error {
	r.Title = "An example audit, on invented data"
	if first := &r.Sections[0].Table; a.audit.Tables.By != nil {
		first.Title = "An example, on invented data: " + first.Title
	} else {
		first.Title = "An example: four invented systems on 240 invented questions, each in a different file shape"
	}
	if a.out != "" || a.format != "" && a.format != "text" {
		return nil
	}
	next := table.New("Try next", "", "")
	next.Add("audit --by category --show all", "the example in full")
	next.Add("audit --out example-report", "its figures, tables and page")
	next.Add("audit show example:graph.jsonl", "its questions, keys and answers")
	next.Add("audit ours.jsonl theirs.json", "your own results, in almost any shape")
	next.Add("audit totals 472/500 467/500", "what published totals allow")
	next.Note("In a checkout, audit is `go run ./analysis/audit`; `go run ./notebooks/lab` opens notebooks.")
	r.Add("next", next, nil)
	audits, err := a.check(a.evidence(), claims.Reports)
	published := table.New("Or read the verdicts on five published reports", "", "")
	for i, audit := range audits {
		published.Add("audit claims "+claims.Reports[i], audit.Summary())
	}
	r.Add("reports", published, nil)
	return err
}
