package analysis

import (
	"slices"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/runs"
)

// This file checks a metric's k against the ranked lists, and against what they were chosen from.

func (in *inspection) checkDepth(columns []*column) {
	run, depth := columns[0].run, 0
	for i := range run.Len() {
		depth = max(depth, run.Row(i).Depth())
	}
	tooDeep := lists.Filter(columns, func(c *column) bool { return c.k > depth && c.k != wholeList })
	if tooDeep != nil {
		in.add(runs.Note, "short-lists", run.Name, "no ranked list is longer than %d, which limits %s",
			depth, words.Some(columnNames(tooDeep)))
	}
}

func columnNames(columns []*column) []string {
	return lists.Map(columns, func(c *column) string { return c.name })
}

const (
	// leastCoveredShare is the share of the questions on which k must cover the haystack to matter.
	leastCoveredShare = 0.1
	// fewestWholeLists is how many lists must hold all their gold before that suggests that none was cut.
	fewestWholeLists = 20
	// fewestLowGold is how many of those must have gold in their lower half, if they are of one length.
	// Had they been cut there, some gold would have fallen past the end.
	fewestLowGold = 5
)

// checkHaystack looks for metrics on which any order of the items scores 100%.
func (in *inspection) checkHaystack(columns []*column) {
	run := columns[0].run
	if !run.Ranked {
		return
	}
	blind := lists.Filter(columns, ignoresOrder)
	// The shallowest is worded, since what covers the haystack there does so at any greater depth.
	slices.SortStableFunc(blind, func(a, b *column) int { return reach(a) - reach(b) })
	for i, c := range blind {
		_, n := c.total()
		names := words.Some(columnNames(blind[i:]))
		if covered := coveredSessions(c); float64(covered) >= max(1, leastCoveredShare*float64(n)) {
			in.add(runs.Warning, "whole-haystack", run.Name, "on %s of %s questions, %s takes in every session "+
				"of the conversation, so chance is 100%% there; use a smaller k",
				words.Int(covered), words.Int(n), c.name)
			return
		}
		if whole := uncutLists(c); whole >= fewestWholeLists && 2*whole >= n {
			in.add(runs.Warning, "whole-haystack", run.Name, "on %s of %s questions the whole list counts for %s, "+
				"and it never lacks any gold; if it is the whole haystack, chance is 100%% there; use a smaller k",
				words.Int(whole), words.Int(n), names)
			return
		}
	}
}

// ignoresOrder reports whether a metric asks only whether gold is among the items that it takes in.
func ignoresOrder(c *column) bool {
	family, _ := splitMetric(c.name)
	isStoredRecall := c.k == 0 && c.name == "recall"
	return isStoredRecall || slices.Contains([]string{"hit", "all", "recall"}, family)
}

// reach returns how far down the list a metric looks, whether it is computed or stored.
func reach(c *column) int {
	if _, k := splitMetric(c.name); k > 0 {
		return k
	}
	return wholeList
}

// coveredSessions counts the questions on which the metric takes in as many sessions as the benchmark has.
func coveredSessions(c *column) (covered int) {
	if !c.run.RanksSessions {
		return 0
	}
	k := reach(c)
	for i, v := range c.values {
		q := c.run.Row(i)
		if sessions := c.run.Benchmark.Candidates(q.Cluster()); sessions > 0 && min(k, q.Depth()) >= sessions {
			covered += int(indicator(v == 1))
		}
	}
	return covered
}

// uncutLists counts the lists that end within the metric's reach, if they look like whole haystacks: they
// all hold all their gold, and either differ in length or have gold low down. Otherwise it returns 0.
func uncutLists(c *column) (lists int) {
	k, lowGold, lengths := reach(c), 0, map[int]bool{}
	for i, v := range c.values {
		q := c.run.Row(i)
		if inReach := q.Depth() > 0 && q.Depth() <= k; !inReach || q.Gold() == 0 {
			continue
		}
		ranks := q.Ranks()
		if len(ranks) < q.Gold() || v < 1 {
			return 0
		}
		lists, lengths[q.Depth()] = lists+1, true
		lowGold += int(indicator(2*int(ranks[0]) > q.Depth()+1))
	}
	if len(lengths) < 2 && lowGold < fewestLowGold {
		return 0
	}
	return lists
}
