package analysis

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/words"
)

// This file deals with runs whose pairs are too many to read: it shows those with the best run, and
// leaves the others as tests until they are asked for.

// Crowd is the number of runs above which a table has only the comparisons with the best.
const Crowd = 40

func (t *tournament) crowded() bool { return t.allPairs && len(t.entrants) > Crowd }

// A round is a tournament, with the group that played it.
type round struct {
	*tournament
	group Group
}

// CompareInBrief is [Study.CompareBy] or, with an empty field, [Study.Compare], but its rows are only those
// that the table shows: of more than [Crowd] runs, each one's with the best. Every pair is still tested and
// allowed for, so the numbers are the same, in a fraction of the time and memory.
func (s Study) CompareInBrief(field string, metrics ...string) Comparisons {
	c := s.tested(field, metrics)
	for _, r := range c.rounds {
		var rows []Comparison
		if r.crowded() {
			rows, c.Err = r.withBest()
		} else {
			rows = make([]Comparison, len(r.tests))
			c.Err = r.fill(rows)
		}
		if c.Err != nil {
			return Comparisons{Status: failed(c.Err)}
		}
		c.Rows = append(c.Rows, rows...)
	}
	c.brief = slices.ContainsFunc(c.rounds, round.crowded)
	return c
}

// named gives comparisons the name of their group.
func (r round) named(rows []Comparison) []Comparison {
	for i := range rows {
		rows[i].Group = r.group.Name
	}
	return rows
}

// with returns one run's comparisons with the others, which are their A.
func (r round) with(run string) ([]Comparison, error) {
	place := slices.IndexFunc(r.entrants, func(e entrant) bool { return e.run.Name == run })
	tests := lists.Filter(r.tests, func(x test) bool { return int(x.a) == place || int(x.b) == place })
	rows, err := r.group.inFull(r.tournament, tests)
	for i := range rows {
		if rows[i].A == run {
			rows[i] = rows[i].fromOtherSide()
		}
	}
	return r.named(rows), err
}

// withBest returns each run's comparisons with the best, in the order of the ranking. It passes over a run
// that few could be compared with, such as one that lacks some questions.
func (r round) withBest() ([]Comparison, error) {
	tests := make([]int, len(r.entrants))
	for _, x := range r.tests {
		tests[x.a]++
		tests[x.b]++
	}
	places, most := placesOf(r.group.bestRunsFirst(r.metric)), slices.Max(tests)
	best := ""
	for i, e := range r.entrants {
		if isBetter := best == "" || places[e.run.Name] < places[best]; isBetter && 2*tests[i] >= most {
			best = e.run.Name
		}
	}
	rows, err := r.with(best)
	slices.SortStableFunc(rows, func(a, b Comparison) int { return places[a.A] - places[b.A] })
	return rows, err
}

// bestRunsFirst orders the runs by their scores on the questions that most of them share, as [Study.Leaders]
// does. Those on other questions come last.
func (s Study) bestRunsFirst(metric string) []string {
	all, direction := s.columns(metric), s.Direction(metric)
	columns, indices := s.commonOn(metric)
	merits := map[string]float64{}
	for i, c := range columns {
		shared := indices[i]
		if len(shared) == 0 {
			shared = c.counted()
		}
		merits[c.run.Name] = merit(direction, meanOf(pick(c.values, shared), s.strataOf(c.run, shared)))
	}
	names := lists.Map(all, func(c *column) string { return c.run.Name })
	slices.SortFunc(names, func(a, b string) int {
		first, isRanked := merits[a]
		second, isAlso := merits[b]
		rankedFirst := cmp.Compare(indicator(isAlso), indicator(isRanked))
		return cmp.Or(rankedFirst, cmp.Compare(second, first), cmp.Compare(a, b))
	})
	return names
}

// crowdRanking is like bestRunsFirst if all the pairs of a crowd are compared, and otherwise nil.
func (s Study) crowdRanking(metric string) []string {
	if s.Options.Baseline != "" || len(s.runsWith(metric)) <= Crowd {
		return nil
	}
	return s.bestRunsFirst(metric)
}

// amongBest returns the comparisons of a crowd's n best runs with each other. It takes one metric's, in brief.
func (c Comparisons) amongBest(n int) Comparisons {
	if !c.brief {
		return c
	}
	r := c.rounds[0]
	best := r.group.bestRunsFirst(r.metric)[:n]
	isBest := lists.Map(r.entrants, func(e entrant) bool { return slices.Contains(best, e.run.Name) })
	amongBest := lists.Filter(r.tests, func(x test) bool { return isBest[x.a] && isBest[x.b] })
	c.Rows, c.Err = r.group.inFull(r.tournament, amongBest)
	c.Status = c.showingBest(n, len(r.entrants), r.direction)
	return c
}

func placesOf(names []string) map[string]int {
	places := make(map[string]int, len(names))
	for i, name := range names {
		places[name] = i
	}
	return places
}

// readable returns the comparisons in brief, unless Rows has been changed since it held them all.
func (c Comparisons) readable() Comparisons {
	if c.Err != nil || c.brief || !slices.ContainsFunc(c.rounds, round.crowded) || len(c.Rows) != c.tests() {
		return c
	}
	all := c.Rows
	c.Rows, c.brief = nil, true
	for _, r := range c.rounds {
		rows := all[:len(r.tests)]
		if all = all[len(rows):]; r.crowded() && c.Err == nil {
			rows, c.Err = r.withBest()
		}
		c.Rows = append(c.Rows, rows...)
	}
	return c
}

func (c Comparisons) tests() (n int) {
	for _, r := range c.rounds {
		n += len(r.tests)
	}
	return n
}

// Count returns the number of comparisons that are significant, and of them all. It counts any that
// [Study.CompareInBrief] left out of Rows.
func (c Comparisons) Count() (significant, all int) {
	if !c.brief {
		for i := range c.Rows {
			significant += int(indicator(c.Rows[i].Significant()))
		}
		return significant, len(c.Rows)
	}
	for _, r := range c.rounds {
		for _, x := range r.tests {
			significant += int(indicator(r.significant(x)))
		}
	}
	return significant, c.tests()
}

// CheckListed returns an error if [Study.CompareBy] or, with an empty field, [Study.Compare] would have more
// than [MaxListed] rows. It tests no pair, and leaves any other fault for them to report.
func (s Study) CheckListed(field string, metrics ...string) error {
	rounds, _ := s.rounds(field, metrics, Study.entered)
	most, listed := 0, 0
	for _, r := range rounds {
		most += r.mostTests()
	}
	if most <= MaxListed {
		return nil
	}
	for _, r := range rounds {
		for _, pair := range r.pairs {
			listed += r.group.bout(r.tournament, pair).tests()
		}
	}
	if listed <= MaxListed {
		return nil
	}
	return fmt.Errorf("there are %s comparisons, and at most %s are listed in full; "+
		"compare each run with one by %s, choose a metric with %s, or see %s",
		words.Int(listed), words.Int(MaxListed), option.Baseline, option.Metrics,
		option.Either("the ranking as text, Markdown or a page", "Study.CompareInBrief"))
}

// Each passes every comparison to visit, some thousands at a time and in the order of [Study.Compare],
// with any that [Study.CompareInBrief] left out of Rows. The slice is reused between calls.
func (c Comparisons) Each(visit func([]Comparison) error) error {
	const atOnce = 4096
	if c.Err != nil {
		return c.Err
	}
	if !c.brief {
		for rows := range slices.Chunk(c.Rows, atOnce) {
			if err := visit(rows); err != nil {
				return err
			}
		}
		return nil
	}
	rows := make([]Comparison, atOnce)
	for _, r := range c.rounds {
		quiet := r.group.Study
		quiet.Options.Progress = nil
		for tests := range slices.Chunk(r.tests, atOnce) {
			if err := quiet.describe(r.tournament, tests, rows); err != nil {
				return err
			}
			if err := visit(r.named(rows[:len(tests)])); err != nil {
				return err
			}
		}
	}
	return nil
}
