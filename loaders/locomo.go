package loaders

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// LoCoMo's questions have no ids, so every harness makes up its own, and names the numbered
// categories its own way. This file brings both to one spelling: conv-26_q0, and the benchmark's names.

var (
	locomoID = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^((?:locomo|conv|conversation|sample)[a-z_-]*\d+)[-_:/#]+(?:qa?|question)?[-_]?(\d+)$`)
	})
	lastNumber = regexp.MustCompile(`(\d+)(?:\.0)?$`)
)

// A conversation is a run's questions from one of LoCoMo's, in their order there.
type conversation struct {
	key       string
	questions []*Question
	indices   []int // as the file numbers them
	cluster   BenchmarkCluster
}

func (c BenchmarkCluster) size() (all, withoutLast int) {
	for _, n := range c.Counts {
		all, withoutLast = all+n, all
	}
	return all, withoutLast
}

func (c conversation) complete() bool {
	all, withoutLast := c.cluster.size()
	return len(c.questions) == all || len(c.questions) == withoutLast && slices.Max(c.indices) <= withoutLast+len(c.cluster.Early)
}

func numberIn(text string) int {
	match := lastNumber.FindStringSubmatch(text)
	if match == nil {
		return -1
	}
	n, _ := strconv.Atoi(match[1]) // an overflow gives the largest int, which fits no cluster
	return n
}

func (r *Run) recogniseLoCoMo(m Mapping, stated bool) bool {
	if len(r.Questions) > 1986 {
		return false
	}
	conversations, spelled := r.conversations()
	flat := conversations == nil && (len(r.Questions) == 1986 || len(r.Questions) == 1540)
	if conversations == nil && !flat && !stated {
		return false
	}
	b := benchmarkNamed("LoCoMo")
	if flat {
		conversations = b.divide(r.Questions)
	}
	complete, byName := b.identify(conversations)
	numbered := !r.Has(func(q *Question) bool { return b.categoryNumbered(q.Category) == "" })
	var recognised bool
	if complete < 0 || flat && b.namesByCount(conversations) == nil {
		conversations, recognised = nil, flat && numbered && b.hasCategoryTotals(r)
	} else {
		named := byName || strings.Contains(strings.ToLower(conversations[0].key), "locomo")
		// Half of the conversations at exactly their sizes are no coincidence.
		recognised = named || spelled && numbered || 2*complete >= len(b.Clusters)
	}
	if !recognised && !stated {
		return false
	}
	r.Benchmark = b
	for _, c := range conversations {
		c.rename(r.positional)
		r.positional = r.positional && !c.complete()
	}
	r.sort()
	r.renameCategories(b.namesByCount(conversations), m.CategoryNumbers)
	return true
}

// conversations groups the questions by what their ids spell, or else by cluster.
func (r *Run) conversations() (found []conversation, spelled bool) {
	spelled = !r.Has(func(q *Question) bool { return !locomoID().MatchString(q.ID) })
	byIndex := !r.Has(func(q *Question) bool { return numberIn(q.ID) < 0 })
	inFile := slices.SortedFunc(slices.Values(r.Questions), func(a, b *Question) int { return cmp.Compare(a.at, b.at) })
	for _, q := range inFile {
		key := q.Cluster
		if spelled {
			key = locomoID().FindStringSubmatch(q.ID)[1]
		}
		i := slices.IndexFunc(found, func(c conversation) bool { return c.key == key })
		if i < 0 {
			i, found = len(found), append(found, conversation{key: key})
		}
		if key == "" || len(found) > 10 || !byIndex {
			return nil, false
		}
		found[i].questions = append(found[i].questions, q)
	}
	for i := range found {
		c := &found[i]
		slices.SortStableFunc(c.questions, func(a, b *Question) int { return cmp.Compare(numberIn(a.ID), numberIn(b.ID)) })
		for _, q := range c.questions {
			c.indices = append(c.indices, numberIn(q.ID))
		}
		if len(slices.Compact(slices.Clone(c.indices))) < len(c.indices) {
			return nil, false
		}
	}
	return found, spelled
}

// divide cuts a list of all the questions, in file order, at the conversations' sizes.
func (b *Benchmark) divide(questions []*Question) (found []conversation) {
	rest := slices.SortedFunc(slices.Values(questions), func(a, b *Question) int { return cmp.Compare(a.at, b.at) })
	for _, cluster := range b.Clusters {
		n, withoutLast := cluster.size()
		if len(questions) != b.Sizes[0] {
			n = withoutLast
		}
		c := conversation{key: cluster.Name, questions: rest[:n], indices: make([]int, n)}
		for i := range n {
			c.indices[i] = i
		}
		found, rest = append(found, c), rest[n:]
	}
	return found
}

// identify finds which conversation each is: by the dataset's name, by position from 0 or from 1,
// or by order in the file. It returns how many are complete, or -1 if no reading fits.
func (b *Benchmark) identify(conversations []conversation) (complete int, byName bool) {
	readings := []func(i, number int) int{
		func(_, number int) int {
			return slices.IndexFunc(b.Clusters, func(c BenchmarkCluster) bool { return numberIn(c.Name) == number })
		},
		func(_, number int) int { return number },
		func(_, number int) int { return number - 1 },
		func(i, _ int) int { return i + 10 - len(conversations) },
	}
	complete = -1
	for r, reading := range readings {
		tried, seen, n := slices.Clone(conversations), map[int]bool{}, 0
		for i := range tried {
			place := reading(i, numberIn(tried[i].key))
			if place < 0 || place >= len(b.Clusters) || seen[place] || r == len(readings)-1 && len(tried) < 10 {
				n = -1
				break
			}
			tried[i].cluster, seen[place] = b.Clusters[place], true
			if all, _ := tried[i].cluster.size(); tried[i].complete() {
				n++
			} else if slices.Max(tried[i].indices) >= all {
				n = -1
				break
			}
		}
		if n > complete && len(tried) > 0 {
			complete, byName = n, r == 0 && strings.HasPrefix(tried[0].key, "conv")
			copy(conversations, tried)
		}
	}
	return complete, byName
}

// rename gives each question its index in the dataset. In a complete conversation that follows
// from the order, whether the file counts from 0 or 1, and with or without the questions it skips.
func (c conversation) rename(positional bool) {
	all, withoutLast := c.cluster.size()
	complete := c.complete()
	skipsLast := len(c.questions) < all && (complete || positional && len(c.questions) < withoutLast)
	for i, q := range c.questions {
		index := c.indices[i]
		if complete {
			index = i
		}
		if skipsLast {
			for _, skipped := range c.cluster.Early {
				index += int(indicator(index >= skipped))
			}
		}
		q.ID, q.Cluster = fmt.Sprintf("%s_q%d", c.cluster.Name, index), c.cluster.Name
	}
}

// namesByCount identifies the file's categories by how many questions each has in every complete
// conversation. It returns nil unless that identifies them all.
func (b *Benchmark) namesByCount(conversations []conversation) map[string]string {
	conversations = slices.DeleteFunc(slices.Clone(conversations), func(c conversation) bool { return c.cluster.Counts == nil || !c.complete() })
	counts := map[string][]int{}
	for i, c := range conversations {
		for _, q := range c.questions {
			if counts[q.Category] == nil {
				counts[q.Category] = make([]int, len(conversations))
			}
			counts[q.Category][i]++
		}
	}
	var names map[string]string
	for category, got := range counts {
		var fitting []string
		for number, name := range b.Categories {
			if slices.EqualFunc(got, conversations, func(n int, c conversation) bool { return n == c.cluster.Counts[number] }) {
				fitting = append(fitting, name)
			}
		}
		if len(fitting) != 1 {
			return nil
		}
		if names == nil {
			names = map[string]string{}
		}
		names[category] = fitting[0]
	}
	return names
}

func (b *Benchmark) hasCategoryTotals(r *Run) bool {
	for number, name := range b.Categories[:len(b.Categories)-1] {
		total := 0
		for _, c := range b.Clusters {
			total += c.Counts[number]
		}
		if r.count(func(q *Question) bool { return b.categoryNumbered(q.Category) == name }) != total {
			return false
		}
	}
	return true
}

func (b *Benchmark) categoryNumbered(category string) string {
	if n := numberIn(category); n >= 1 && n <= len(b.Categories) {
		return b.Categories[n-1]
	}
	return ""
}

func (r *Run) renameCategories(byCount map[string]string, numbers map[string]int) {
	b := r.Benchmark
	right, renamed, unchecked := map[string]string{"": ""}, map[string]bool{}, map[string]bool{}
	for _, q := range r.Questions {
		old := q.Category
		if _, settled := right[old]; !settled {
			right[old] = cmp.Or(byCount[old], b.categoryNumbered(old), b.categoryNumbered(strconv.Itoa(numbers[old])))
			switch {
			case right[old] == "":
				right[old], unchecked[old] = old, true
			case right[old] != b.categoryNumbered(old) && normalName(right[old]) != normalName(old):
				renamed[old+" is "+right[old]] = true
			}
		}
		q.Category = right[old]
	}
	if len(renamed) > 0 {
		r.find(Note, "categories-renamed", "LoCoMo's categories are given their usual names: the file's %s", listAll(sortedKeys(renamed)))
	}
	if len(unchecked) > 0 {
		r.find(Note, "categories-unchecked", "harnesses name LoCoMo's categories differently, and this run is too partial to check %s", listAll(sortedKeys(unchecked)))
	}
}
