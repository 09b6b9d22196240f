package scoreboard

import (
	"slices"
	"strings"

	"github.com/assay/assay/internal/lists"
)

// A layout says what each column of a grid holds.
type layout struct {
	headings []string // of each column, its levels joined
	blocks   []block
	body     grid
	turned   bool // the published table has a row for each category
}

// A block is the columns of one metric.
type block struct {
	metric     string
	categories []column
	overall    *column
}

type column struct {
	index    int
	category string
	n        int
	rest     []string // the words of its headings that say which metric it is of
	surety   int      // of an Overall
}

func (b block) columns() []column {
	if b.overall == nil {
		return b.categories
	}
	return append(slices.Clone(b.categories), *b.overall)
}

func (l layout) holdsScores(index int) bool {
	return slices.ContainsFunc(l.blocks, func(b block) bool {
		return slices.ContainsFunc(b.columns(), func(c column) bool { return c.index == index })
	})
}

// levels splits a grid into row h, the other levels of its headings, and its body.
func (g grid) levels(h int, b Benchmark) (names row, others, body grid) {
	end, matches := h+1, b.matches(g[h])
	for end < len(g) && isSubheading(g[end], matches) {
		end++
	}
	for i, r := range g[:end] {
		r = r.asHeadings()
		isCaption := r.isTitle() && r[0].text != ""
		if spans := i <= h && i < end-1; spans {
			r = r.filled()
		}
		if i == h {
			names = r
		} else if !isCaption {
			others = append(others, r)
		}
	}
	return names, others, g[end:]
}

// layOut finds the columns of the categories, whose names are in row h, and of their Overall.
func layOut(g grid, h int, b Benchmark) layout {
	names, others, body := g.levels(h, b)
	matches, l := b.matches(names), layout{body: body}
	var categories, overalls []column
	for i, name := range names {
		c := column{index: i, category: matches[i].category, rest: matches[i].rest}
		var levels []string
		for _, r := range others {
			levels = append(levels, r.at(i))
		}
		context, _ := cutSize(strings.Join(levels, " "))
		heading := plain(name.text + " " + strings.Join(levels, " "))
		_, c.n = cutSize(heading)
		l.headings = append(l.headings, heading)
		isOverall, rest := b.overall(heading)
		switch {
		case c.category != "":
			c.rest = without(append(c.rest, wordsOf(context)...), wordsOf(b.Name))
			categories = append(categories, c)
		case isOverall:
			c.rest, c.surety = rest, count(wordsOf(heading), func(word string) bool { return word == "overall" })
			overalls = append(overalls, c)
		}
	}
	l.blocks = blocksOf(categories)
	slices.SortStableFunc(overalls, func(a, b column) int { return b.surety - a.surety })
	for i := range l.blocks {
		l.blocks[i].overall = overallOf(l.blocks, i, overalls)
	}
	return l
}

// layOutTurned lays out a table that had a row for each category, and now has their names in row h.
// Where categories repeat, the columns that tell the repeats apart become levels of headings. No
// other column of words does, since it holds remarks.
func layOutTurned(turned grid, h int, b Benchmark) layout {
	matches := b.matches(turned[h])
	repeats, times := 0, map[string]int{}
	for _, m := range lists.Filter(matches, func(m match) bool { return m.category != "" }) {
		times[m.category]++
		repeats = max(repeats, times[m.category])
	}
	var levels, body grid
	for i, r := range turned {
		values := map[string]bool{}
		for _, c := range r[1:].filled() {
			values[c.text] = true
		}
		isLabel := i < h || !r[1:].hasFigures()
		groups := len(values) > 1 && len(values) <= repeats
		switch {
		case i == h:
		case isLabel && groups:
			levels = append(levels, slices.Concat(row{{"", r[0].line}}, r[1:].filled()))
		case !isLabel:
			body = append(body, r)
		}
	}
	l := layOut(append(levels, turned[h]), len(levels), b)
	l.body, l.turned = body, true
	return l
}

var decimalFirst = pattern(`^\d+[.,]\d`)

// isSubheading reports whether a row has words under every category, as F1 and BLEU are.
func isSubheading(r row, matches []match) bool {
	for i, m := range matches {
		if m.category != "" && (isBlank(r.at(i)) || decimalFirst().MatchString(r.at(i))) {
			return false
		}
	}
	isSpan := r.isTitle() && r[0].text != ""
	return !isSpan && !r.hasFigures()
}

// blocksOf sorts the columns by metric, if a category has more than one.
func blocksOf(columns []column) (blocks []block) {
	has := func(b block, c column) bool {
		return slices.ContainsFunc(b.categories, func(other column) bool { return other.category == c.category })
	}
	var whole block
	for _, c := range columns {
		if !has(whole, c) {
			whole.categories = append(whole.categories, c)
		}
	}
	metricOf := func(c column) string { return strings.Join(c.rest, " ") }
	if len(whole.categories) == len(columns) {
		if count(columns, func(c column) bool { return metricOf(c) == metricOf(columns[0]) }) == len(columns) {
			whole.metric = metricOf(columns[0])
		}
		return []block{whole}
	}
	for _, c := range columns {
		i := slices.IndexFunc(blocks, func(b block) bool { return b.metric == metricOf(c) && !has(b, c) })
		if i < 0 {
			i, blocks = len(blocks), append(blocks, block{metric: metricOf(c)})
		}
		blocks[i].categories = append(blocks[i].categories, c)
	}
	return blocks
}

// overallOf returns the Overall that is of a block's metric, and so not Average Tokens, or nil.
func overallOf(blocks []block, i int, overalls []column) *column {
	metric := blocks[i].metric
	found := lists.Filter(overalls, func(c column) bool { return strings.Join(c.rest, " ") == metric })
	if len(blocks) == 1 && len(found) == 0 {
		found = lists.Filter(overalls, func(c column) bool { return len(without(c.rest, fillerWords)) == 0 })
	}
	found = lists.Filter(found, func(c column) bool { return c.surety == found[0].surety })
	// Blocks that no heading tells apart take their Overalls in order, if there is one for each.
	isAlike := func(b block) bool { return b.metric == metric }
	if alike := count(blocks, isAlike); len(found) == 0 || alike > 1 && len(found) != alike {
		return nil
	}
	return &found[count(blocks[:i], isAlike)]
}

// layOutTotals finds the one column of scores in a table that has no categories.
func layOutTotals(g grid, b Benchmark) (l layout, header row) {
	h := slices.IndexFunc(g, func(r row) bool { return !r.isTitle() })
	if h < 0 {
		return layout{}, nil
	}
	var scores []column
	for i, c := range g[h] {
		heading, n := cutSize(c.text)
		l.headings = append(l.headings, plain(c.text))
		_, rest := b.overall(heading)
		isScore := len(wordsOf(heading)) > 0 && len(without(rest, fillerWords)) == 0
		if isScore && slices.ContainsFunc(g[h+1:], func(r row) bool { return isFigure(r.at(i)) }) {
			scores = append(scores, column{index: i, n: n})
		}
	}
	if len(scores) == 1 {
		l.blocks, l.body = []block{{overall: &scores[0]}}, g[h+1:]
	}
	return l, g[h]
}
