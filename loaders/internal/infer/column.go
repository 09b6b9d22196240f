package infer

import (
	"maps"
	"slices"

	"github.com/assay/assay/loaders/internal/datum"
)

// cells are a column: a text for each record, and "" where the record has none.
type cells []string

func textsOf(values []value) cells {
	texts := make(cells, len(values))
	for i, v := range values {
		texts[i] = datum.Text(v)
	}
	return texts
}

func (c cells) distinct() int {
	seen := make(map[string]struct{}, c.likelyDistinct())
	for i, text := range c {
		if text != "" && (i == 0 || text != c[i-1]) {
			seen[text] = struct{}{}
		}
	}
	return len(seen)
}

// likelyDistinct sizes a map, which would otherwise spend most of its time growing on a column of ids.
func (c cells) likelyDistinct() int {
	for i, text := range c[:min(len(c), fewLabels/2)] {
		if slices.Contains(c[:i], text) {
			return 0
		}
	}
	return len(c)
}

func (c cells) isBlank() bool {
	return !slices.ContainsFunc(c, func(text string) bool { return text != "" })
}

// labels returns the different texts, in order.
func (c cells) labels() []string {
	texts := slices.Compact(slices.Sorted(slices.Values(c)))
	return slices.DeleteFunc(texts, func(text string) bool { return text == "" })
}

// shortened returns the start of each text, since a list of failures often quotes no more.
func (c cells) shortened() cells {
	starts := make(cells, len(c))
	for i, text := range c {
		starts[i] = text[:min(len(text), 40)]
	}
	return starts
}

// areEven reports whether every text is in equally many rows.
func (c cells) areEven() bool {
	sizes := make(map[string]int, c.likelyDistinct())
	for _, text := range c {
		sizes[text]++
	}
	return len(slices.Compact(slices.Collect(maps.Values(sizes)))) == 1
}

// within returns, for each row, its text together with those of the other columns.
func (c cells) within(others ...cells) cells {
	if len(others) == 0 {
		return c
	}
	combined := slices.Clone(c)
	for _, other := range others {
		for i := range combined {
			combined[i] += "\x00" + other[i]
		}
	}
	return combined
}

// matches reports whether two columns group the rows alike.
func (c cells) matches(other cells) bool {
	return c.distinct() == other.distinct() && c.within(other).distinct() == other.distinct()
}

// restates reports whether the column varies, but only as the others already do.
func (c cells) restates(others []cells) bool {
	return len(others) > 0 && c.distinct() > 1 &&
		c.within(others...).distinct() == others[0].within(others[1:]...).distinct()
}

// fewLabels bounds the number of systems that one expects in a file.
const fewLabels = 20

// recursAcross reports whether rows of one identity mostly occur under several labels, as the
// same questions do under several systems.
func (c cells) recursAcross(labels cells) bool {
	first, recurring, sizes := map[string]string{}, map[string]bool{}, map[string]int{}
	for i, identity := range c {
		if identity == "" || labels[i] == "" {
			continue
		}
		if label, seen := first[identity]; !seen {
			first[identity] = labels[i]
		} else if label != labels[i] {
			recurring[identity] = true
		}
		sizes[labels[i]]++
	}
	if len(recurring) == 0 {
		return false
	}
	// Measuring against the label of middling size allows for one system with a partial run.
	middling := slices.Sorted(maps.Values(sizes))[(len(sizes)-1)/2]
	return 2*len(recurring) >= len(first) || 2*len(recurring) >= middling && len(sizes) <= fewLabels
}
