package benchmarks

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/assay/assay/loaders/internal/naming"
)

// namesByCount identifies the file's categories by how many questions each has in every complete
// conversation. It returns nil unless that identifies them all.
func (b *Benchmark) namesByCount(conversations []conversation) map[string]string {
	complete := slices.DeleteFunc(slices.Clone(conversations), func(c conversation) bool { return !c.complete() })
	if len(complete) == 0 {
		return nil
	}
	counts := map[string][]int{}
	for i, c := range complete {
		for _, q := range c.questions {
			if counts[q.Category] == nil {
				counts[q.Category] = make([]int, len(complete))
			}
			counts[q.Category][i]++
		}
	}
	names := map[string]string{}
	for category, got := range counts {
		var fitting []string
		for number, name := range b.Categories {
			isItsSize := func(n int, c conversation) bool { return n == c.cluster.Counts[number] }
			if slices.EqualFunc(got, complete, isItsSize) {
				fitting = append(fitting, name)
			}
		}
		if len(fitting) != 1 {
			return nil
		}
		names[category] = fitting[0]
	}
	return names
}

// hasCategoryTotals reports whether the numbered categories have the benchmark's sizes.
func (b *Benchmark) hasCategoryTotals(questions []*Labels) bool {
	sizes := map[string]int{}
	for _, q := range questions {
		sizes[b.categoryNumbered(q.Category)]++
	}
	return !slices.ContainsFunc(b.Categories, func(name string) bool {
		return name != b.Optional && sizes[name] != b.CategorySize(name)
	})
}

// categoryNumbered returns the category whose number the text ends in, or "".
func (b *Benchmark) categoryNumbered(text string) string {
	if n := numberIn(text); n >= 1 && n <= len(b.Categories) {
		return b.Categories[n-1]
	}
	return ""
}

// renameCategories gives each category the benchmark's name: by its sizes, by its number, or by
// the number that the mapping gives it.
func (b *Benchmark) renameCategories(questions Questions, byCount map[string]string, numbers map[string]int) (
	renamed, unchecked []string,
) {
	usual := map[string]string{"": ""}
	for i := range questions.Len() {
		q := questions.Labels(i)
		own := q.Category
		if _, settled := usual[own]; !settled {
			numbered := b.categoryNumbered(own)
			name := cmp.Or(byCount[own], numbered, b.categoryNumbered(strconv.Itoa(numbers[own])))
			switch {
			case name == "":
				name, unchecked = own, append(unchecked, own)
			case name != numbered && naming.Normal(name) != naming.Normal(own):
				renamed = append(renamed, own+" is "+name)
			}
			usual[own] = name
		}
		q.Category = usual[own]
	}
	slices.SortFunc(renamed, naming.Compare)
	slices.SortFunc(unchecked, naming.Compare)
	return renamed, unchecked
}
