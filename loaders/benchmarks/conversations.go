package benchmarks

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Where questions have no ids, as in LoCoMo, every harness makes up its own. This file finds each
// question's conversation and its place there, and spells its id like conv-26_q0.

// A conversation is a run's questions from one of a benchmark's, in their order there.
type conversation struct {
	key       string
	questions []*Labels
	indices   []int // as the file numbers them

	cluster    Cluster
	all, usual int // the cluster's size, with and without the optional category
}

func (b *Benchmark) assign(c *conversation, cluster Cluster) {
	c.cluster, c.all = cluster, 0
	for _, n := range cluster.Counts {
		c.all += n
	}
	c.usual = c.all
	if optional := slices.Index(b.Categories, b.Optional); optional >= 0 {
		c.usual -= cluster.Counts[optional]
	}
}

func (c conversation) complete() bool {
	if len(c.questions) == c.usual && slices.Max(c.indices) <= c.usual+len(c.cluster.Early) {
		return true
	}
	return len(c.questions) == c.all
}

// numberIn returns the number that a text ends in, or -1.
func numberIn(text string) int {
	match := compiled(`(\d+)(?:\.0)?$`).FindStringSubmatch(text)
	if match == nil {
		return -1
	}
	n, _ := strconv.Atoi(match[1]) // an overflow gives the largest int, which fits no cluster
	return n
}

// relabel recognises the benchmark and rewrites the labels. stated says that the file names it.
func (b *Benchmark) relabel(questions Questions, hints Hints, stated bool) Recognition {
	if questions.Len() > b.Sizes[0] {
		return Recognition{}
	}
	if !stated && !b.mayHaveConversations(questions) {
		return Recognition{}
	}
	conversations, recognised := b.findConversations(inFileOrder(questions))
	if !recognised && !stated {
		return Recognition{}
	}
	r := Recognition{Benchmark: b.clone(), Relabelled: true, Positional: hints.Positional}
	for _, c := range conversations {
		c.rename(r.Positional)
		r.Positional = r.Positional && !c.complete()
	}
	r.Renamed, r.Unchecked = b.renameCategories(questions, b.namesByCount(conversations), hints.CategoryNumbers)
	return r
}

// mayHaveConversations reports whether the size, an id or a cluster could show the questions' conversations.
func (b *Benchmark) mayHaveConversations(questions Questions) bool {
	if questions.Len() == 0 || slices.Contains(b.Sizes, questions.Len()) {
		return true
	}
	first := questions.Labels(0)
	return first.Cluster != "" || compiled(b.HarnessIDs).MatchString(first.ID)
}

func inFileOrder(questions Questions) []*Labels {
	order := make([]int, questions.Len())
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(questions.Position(a), questions.Position(b)) })
	labels := make([]*Labels, len(order))
	for i, place := range order {
		labels[i] = questions.Labels(place)
	}
	return labels
}

// findConversations returns the questions by conversation, or nil if they fit none, and whether
// that alone shows them to be the benchmark's.
func (b *Benchmark) findConversations(questions []*Labels) (found []conversation, recognised bool) {
	found, spelled := b.group(questions)
	flat := found == nil && slices.Contains(b.Sizes, len(questions))
	if flat {
		found = b.divide(questions)
	}
	if found == nil {
		return nil, false
	}
	complete, byName := b.identify(found)
	numbered := !slices.ContainsFunc(questions, func(q *Labels) bool { return b.categoryNumbered(q.Category) == "" })
	if complete < 0 || flat && b.namesByCount(found) == nil {
		return nil, flat && numbered && b.hasCategoryTotals(questions)
	}
	named := byName || strings.Contains(strings.ToLower(found[0].key), strings.ToLower(b.Name))
	// Half of the conversations at exactly their sizes are no coincidence.
	sized := 2*complete >= len(b.Clusters)
	labelledAlike := spelled && numbered
	return found, named || sized || labelledAlike
}

// group gathers the questions by the conversation that their ids spell, or else by cluster.
func (b *Benchmark) group(questions []*Labels) (found []conversation, spelled bool) {
	ids := compiled(b.HarnessIDs)
	spelled = !slices.ContainsFunc(questions, func(q *Labels) bool { return !ids.MatchString(q.ID) })
	for _, q := range questions {
		key := q.Cluster
		if spelled {
			key = ids.FindStringSubmatch(q.ID)[1]
		}
		i := slices.IndexFunc(found, func(c conversation) bool { return c.key == key })
		if i < 0 {
			i, found = len(found), append(found, conversation{key: key})
		}
		if key == "" || len(found) > len(b.Clusters) {
			return nil, false
		}
		found[i].questions = append(found[i].questions, q)
	}
	for i := range found {
		if !found[i].number() {
			return nil, false
		}
	}
	return found, spelled
}

// number orders the questions by the numbers in their ids, and reports whether each has its own.
func (c *conversation) number() bool {
	numbers := map[*Labels]int{}
	for _, q := range c.questions {
		numbers[q] = numberIn(q.ID)
	}
	slices.SortStableFunc(c.questions, func(a, b *Labels) int { return cmp.Compare(numbers[a], numbers[b]) })
	for _, q := range c.questions {
		c.indices = append(c.indices, numbers[q])
	}
	distinct := len(slices.Compact(slices.Clone(c.indices)))
	return c.indices[0] >= 0 && distinct == len(c.indices)
}

// divide cuts a list of all the questions at the conversations' sizes.
func (b *Benchmark) divide(questions []*Labels) (found []conversation) {
	whole := len(questions) == b.Sizes[0]
	for _, cluster := range b.Clusters {
		c := conversation{key: cluster.Name}
		b.assign(&c, cluster)
		n := c.usual
		if whole {
			n = c.all
		}
		c.questions, questions = questions[:n], questions[n:]
		for i := range n {
			c.indices = append(c.indices, i)
		}
		found = append(found, c)
	}
	return found
}

// A numbering gives the place in the benchmark of the file's ith conversation, whose key ends in number.
type numbering func(i, number int) int

// identify finds which conversation each is. It returns how many are complete, or -1 if no
// numbering fits, and whether the file uses the benchmark's own names.
func (b *Benchmark) identify(conversations []conversation) (complete int, byName bool) {
	ownNames := func(_, number int) int {
		return slices.IndexFunc(b.Clusters, func(c Cluster) bool { return numberIn(c.Name) == number })
	}
	fromZero := func(_, number int) int { return number }
	fromOne := func(_, number int) int { return number - 1 }
	numberings := []numbering{ownNames, fromZero, fromOne}
	if len(conversations) == len(b.Clusters) {
		inFileOrder := func(i, _ int) int { return i }
		numberings = append(numberings, inFileOrder)
	}
	stem, _, _ := strings.Cut(b.Clusters[0].Name, "-")
	complete = -1
	for i, place := range numberings {
		tried := slices.Clone(conversations)
		if n := b.fit(tried, place); n > complete {
			complete, byName = n, i == 0 && strings.HasPrefix(tried[0].key, stem)
			copy(conversations, tried)
		}
	}
	return complete, byName
}

// fit assigns each conversation its cluster, and returns how many are complete, or -1 if one cannot be so.
func (b *Benchmark) fit(conversations []conversation, place numbering) (complete int) {
	taken := make([]bool, len(b.Clusters))
	for i := range conversations {
		c := &conversations[i]
		at := place(i, numberIn(c.key))
		if at < 0 || at >= len(b.Clusters) || taken[at] {
			return -1
		}
		taken[at] = true
		b.assign(c, b.Clusters[at])
		if c.complete() {
			complete++
		} else if slices.Max(c.indices) >= c.all {
			return -1
		}
	}
	return complete
}

// rename gives each question its index in the dataset. In a complete conversation that follows
// from the order, whether the file counts from 0 or 1, and with or without the questions it skips.
func (c conversation) rename(positional bool) {
	complete, n := c.complete(), len(c.questions)
	completeWithoutOptional := complete && n < c.all
	skipsOptional := completeWithoutOptional || positional && n < c.usual
	for i, q := range c.questions {
		index := c.indices[i]
		if complete {
			index = i
		}
		for _, skipped := range c.cluster.Early {
			if skipsOptional && index >= skipped {
				index++
			}
		}
		q.ID, q.Cluster = fmt.Sprintf("%s_q%d", c.cluster.Name, index), c.cluster.Name
	}
}
