package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/analysis/report"
)

func (a *app) explainCommand() *cobra.Command {
	c := &cobra.Command{
		Use:     "explain FIGURE FILE...",
		Short:   "Find the metric and denominator that give a published figure",
		Example: "  audit explain 88.9 results.json",
		Args:    needs(2, -1),
		RunE: func(_ *cobra.Command, args []string) error {
			if _, err := analysis.ParsePrinted(args[0]); err != nil {
				return err
			}
			study, err := a.open(args[1:])
			if err != nil {
				return err
			}
			explanation := study.Explain(args[0])
			return a.printResult("matches", explanation, explanation.Rows,
				report.Section{Name: "tried", Data: explanation.Tried})
		},
	}
	a.choosingFlags(c)
	a.outputFlags(c)
	return c
}

func (a *app) totalsCommand() *cobra.Command {
	var ns []int
	c := &cobra.Command{
		Use:   "totals (FIGURE | WINS/LOSSES/TIES | K/N K/N)",
		Short: "Say what follows from published counts alone",
		Example: `  audit totals 92.63 --n 1982,1986      can the figure be k/n?
  audit totals 44/31/425 --margin 0.02  p and the interval from wins, losses and ties
  audit totals 472/500 467/500          the best and worst paired p of two totals
  audit totals 94.4 93.4 --n 500        the same, from figures`,
		Args: needs(1, 2),
		RunE: func(_ *cobra.Command, args []string) error { return a.runTotals(args, ns) },
	}
	c.Flags().IntSliceVar(&ns, "n", nil, "the number of questions, or several `N` to try")
	a.marginFlag(c)
	a.confidenceFlag(c)
	a.outputFlags(c)
	return c
}

func (a *app) runTotals(args []string, ns []int) error {
	if a.study.Margin != 0 && len(args) == 1 && strings.Count(args[0], "/") != 2 {
		return errors.New("--margin needs two runs: give WINS/LOSSES/TIES, or two totals")
	}
	at := analysis.Totals{Confidence: a.study.Confidence}
	if len(args) == 1 && !strings.Contains(args[0], "/") {
		counts := at.Attainable(args[0], ns...)
		return a.printResult("counts", counts, counts.Rows)
	}
	var totals [][]int
	for _, arg := range args {
		counts, err := parseCounts(arg, ns)
		if err != nil {
			return err
		}
		totals = append(totals, counts)
	}
	switch first, last := totals[0], totals[len(totals)-1]; {
	case len(totals) == 1 && len(first) == 3:
		record := at.FromRecord(first[0], first[1], first[2], a.study.Margin)
		return a.printResult("record", record, record)
	case len(first) != 2 || len(last) != 2:
		return errors.New("give WINS/LOSSES/TIES alone, or one or two totals as K/N")
	case len(totals) == 1:
		counts := at.FromCount(first[0], first[1])
		return a.printResult("counts", counts, counts.Rows)
	case first[1] != last[1]:
		return fmt.Errorf("%s and %s are of different numbers of questions, so they cannot be paired", args[0], args[1])
	default:
		pairings := at.FromTotals(first[0], last[0], first[1])
		return a.printResult("pairings", pairings, pairings)
	}
}

// parseCounts reads whole numbers between slashes, or turns a figure into the one count that gives it.
func parseCounts(text string, ns []int) ([]int, error) {
	if !strings.Contains(text, "/") {
		found := analysis.Attainable(text, ns...)
		if found.Err != nil {
			return nil, fmt.Errorf("%w, or write a count as K/N", found.Err)
		}
		if c := found.Rows[0]; len(ns) > 1 || !c.Attainable || c.Least != c.Most {
			return nil, fmt.Errorf("%s is not one count of one --n (the nearest are %s); write it as K/N", text, c)
		}
		return []int{found.Rows[0].Least, ns[0]}, nil
	}
	var counts []int
	for part := range strings.SplitSeq(strings.ReplaceAll(text, ",", ""), "/") {
		count, err := strconv.Atoi(strings.TrimSpace(part))
		if err != nil {
			return nil, fmt.Errorf("%q is not whole numbers between slashes, such as 472/500 or 44/31/425", text)
		}
		counts = append(counts, count)
	}
	n := counts[len(counts)-1]
	if len(counts) == 3 {
		n += counts[0] + counts[1]
	}
	if slices.ContainsFunc(ns, func(stated int) bool { return stated != n }) {
		return nil, fmt.Errorf("%s is of %d questions; correct --n, or leave it out", text, n)
	}
	return counts, nil
}

func (a *app) powerCommand() *cobra.Command {
	var design analysis.Design
	var sample int
	c := &cobra.Command{
		Use:   "power [FILE...]",
		Short: "Find the questions needed for a gap, or the gap that n of them can detect",
		Example: `  audit power --rates 0.90,0.93
  audit power --n 500 --discordance 0.2
  audit power --gap 0.02 --discordance 0.2 --cluster-size 150 --icc 0.01
  audit power ours.jsonl theirs.jsonl --gap 0.02    from a pilot pair
  audit power ours.jsonl --sample 60 --seed 1       a stratified subsample`,
		RunE: func(c *cobra.Command, paths []string) error {
			for _, name := range []string{"gap", "n", "sample", "power"} {
				if flag := c.Flags().Lookup(name); flag.Changed && flag.Value.String() == "0" {
					return fmt.Errorf("--%s must be above 0", name)
				}
			}
			design.Confidence = a.study.Confidence
			if len(paths) == 0 && sample == 0 {
				plan := analysis.Power(design)
				return a.printResult("power", plan, plan.Rows)
			}
			study, err := a.open(paths)
			if err != nil {
				return err
			}
			if sample != 0 {
				drawn := study.Subsample(sample, "")
				return a.printResult("subsample", drawn, drawn.Rows, report.Section{Name: "ids", Data: drawn.IDs})
			}
			plan := study.Power("", design)
			return a.printResult("power", plan, plan.Rows)
		},
	}
	flags := c.Flags()
	flags.Float64Var(&design.Gap, "gap", 0, "the true `GAP` to find, such as 0.02")
	flags.IntVar(&design.N, "n", 0, "the `N` of questions at hand")
	flags.Float64Var(&design.Discordance, "discordance", 0, "the `SHARE` of questions on which the systems differ")
	flags.Float64SliceVar(&design.Rates, "rates", nil, "the two systems' `SCORES`, in place of --gap and --discordance")
	flags.Float64Var(&design.ClusterSize, "cluster-size", 0, "the `N` of questions in a cluster")
	flags.Float64Var(&design.ICC, "icc", 0, "the `CORRELATION` of gaps within a cluster")
	flags.Float64Var(&design.Power, "power", 0, "the `CHANCE` of finding the gap (default 0.8)")
	flags.IntVar(&sample, "sample", 0, "draw `N` questions evenly from the categories")
	flags.Uint64Var(&a.study.Seed, "seed", 0, "seed `N` for the draw")
	a.confidenceFlag(c)
	a.choosingFlags(c)
	a.outputFlags(c)
	return c
}
