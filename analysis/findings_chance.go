package analysis

import (
	"fmt"
	"math"
	"slices"

	"github.com/assay/assay/analysis/internal/metric"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/runs"
	"github.com/assay/assay/stats"
)

// This file checks for scores that owe nothing to the system: those of guessing, and those that cannot vary.

// belowChanceLevel is strict, so as to leave alone a run that guesses and sits at chance.
const belowChanceLevel = 0.005

// checkChance looks for a score well below guessing, overall or else in some categories.
func (in *inspection) checkChance(columns []*column) {
	for _, c := range columns {
		if below := belowChance(c, in.chance(c, in.quiz)); below != nil {
			in.add(runs.Warning, "below-chance", c.run.Name,
				"%s is significantly below chance: %s", c.name, words.Some(below))
			return
		}
	}
}

func belowChance(c *column, chance []float64) (below []string) {
	if chance == nil {
		return nil
	}
	categories := sliceBy(c.counted(), func(i int) string { return c.run.Row(i).Category() })
	parts := append([]slice{{All, c.counted()}}, categories...)
	for place, part := range parts {
		var total, expected float64
		for _, i := range part.indices {
			total, expected = total+c.values[i], expected+chance[i]
		}
		n := float64(len(part.indices))
		p := stats.AboveChance(n-total, len(part.indices), 1-expected/n).P
		if p*float64(len(parts)) < belowChanceLevel {
			below = append(below, fmt.Sprintf("%s against %s on %s questions",
				words.Percent(total/n), words.Percent(expected/n), part.name))
			if place == 0 {
				break
			}
		}
	}
	return below
}

// chance returns what guessing would score on each question, or nil if that is not known. withOptions
// may be another run that has the options, or nil.
func (s Study) chance(c *column, withOptions *runs.Run) []float64 {
	run := c.run
	var guess func(runs.Row) float64
	isVerdict := c.scale.percent && c.saysRight() && s.bySample(c) == c
	switch family, k := splitMetric(c.name); {
	case family == "" && isVerdict:
		guess = optionGuesser(run, withOptions)
	case family == "hit" && c.k > 0 && run.RanksSessions:
		guess = func(q runs.Row) float64 { return stats.RandomHit(q.Gold(), run.Benchmark.Candidates(q.Cluster()), k) }
	default:
		return nil
	}
	var chance []float64
	for i, v := range c.values {
		if chance = append(chance, guess(run.Row(i))); math.IsNaN(chance[i]) && !math.IsNaN(v) {
			return nil
		}
	}
	return chance
}

// optionGuesser takes the number of options from the question, another run or the benchmark, in that order.
func optionGuesser(run, withOptions *runs.Run) func(runs.Row) float64 {
	borrows := withOptions != nil && runs.Joinable(run, withOptions)
	return func(q runs.Row) float64 {
		options := q.NumOptions()
		if options == 0 && borrows {
			if i := withOptions.Index(q.ID()); i >= 0 {
				options = withOptions.Row(i).NumOptions()
			}
		}
		if options == 0 && run.Benchmark != nil {
			options = run.Benchmark.Options
		}
		if options == 0 {
			return math.NaN()
		}
		return 1 / float64(options)
	}
}

// fewestConstant is the number of questions from which one value throughout is worth a remark.
const fewestConstant = 10

func (in *inspection) checkConstant(columns []*column) {
	var constant []string
	severity := runs.Note
	for _, c := range columns {
		_, n := c.total()
		mean := c.mean()
		varies := slices.ContainsFunc(c.values, func(v float64) bool { return math.Abs(v-mean) > 1e-9 })
		saturated := c.k > 0 && mean != 0 // which has a section of its own
		if varies || saturated || n < fewestConstant {
			continue
		}
		constant = append(constant, c.name+" is "+words.Number(mean))
		// One word of courtesy fails an exact match, so a run that worked may well have none.
		if mean == 0 && c.Direction() != LowerIsBetter && c.name != metric.SquadEM {
			severity = runs.Warning
		}
	}
	if constant != nil {
		in.add(severity, "constant-metric", columns[0].run.Name,
			"%s on every question, which cannot tell systems apart", words.Some(constant))
	}
}

func (in *inspection) checkOptions(run *runs.Run) {
	repeated := lists.Filter(in.keyed(run), func(q runs.Row) bool {
		options := q.Options()
		right := options[q.Answer()]
		return slices.Contains(slices.Delete(options, q.Answer(), q.Answer()+1), right)
	})
	if len(repeated) > 0 {
		in.add(runs.Warning, "duplicate-option", run.Name,
			"in %s a wrong option has the same text as the right one, as in %s",
			words.Count(len(repeated), "question"), repeated[0].ID())
	}
}
