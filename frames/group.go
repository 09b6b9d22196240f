package frames

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/table"
	"github.com/assay/assay/internal/words"
)

// Groups are the rows of a frame, split by their keys.
type Groups struct {
	// Err says why the frame could not be split.
	Err error

	frame dataframe.DataFrame
	keys  []column
	split split
}

// GroupBy splits the rows by the values of the key columns. The groups are in the order of
// [Sort], and a missing key is a value like any other.
func GroupBy(frame dataframe.DataFrame, keys ...string) Groups {
	by, err := keyColumns(frame, keys)
	if err != nil {
		return Groups{Err: err}
	}
	return Groups{frame: frame, keys: by, split: splitBy(by)}
}

var errNoGroups = errors.New("there are no groups: make them with GroupBy")

// ungrouped makes one group of all the rows.
func ungrouped(frame dataframe.DataFrame) Groups {
	return Groups{Err: frame.Err, frame: frame, split: whole(frame.Nrow())}
}

// keysAt returns the keys of the given rows.
func (g Groups) keysAt(rows []int) []series.Series {
	return lists.Map(g.keys, func(key column) series.Series { return key.pick(rows) })
}

func (g Groups) keyNames() []string {
	return lists.Map(g.keys, func(key column) string { return key.name })
}

// name words a group's keys.
func (g Groups) name(group int) string { return nameAt(g.keys, g.split.firsts[group]) }

// nameAt words a row's keys where no heading says what they are: "graph", but "k=10".
func nameAt(keys []column, row int) string {
	return strings.Join(lists.Map(keys, func(key column) string {
		if key.kind == series.String {
			return key.label(row)
		}
		return key.name + "=" + key.label(row)
	}), ", ")
}

// needOneRowEach refuses groups in which a column has several values, where there is room for one.
func (g Groups) needOneRowEach(values column) error {
	group := slices.IndexFunc(g.split.sizes, func(size int) bool { return size > 1 })
	if group < 0 {
		return nil
	}
	keys := lists.Map(g.keys, func(key column) string {
		return fmt.Sprintf("%s %q", key.name, key.label(g.split.firsts[group]))
	})
	remedy := fmt.Sprintf("say how to combine them, as with frames.Mean(%q) or frames.Sum(%[1]q)", values.name)
	if values.kind == series.String {
		remedy = "count them with frames.Count(), or filter first"
	}
	return fmt.Errorf("%s have %s: %s", words.Count(g.split.sizes[group], "row"), words.All(keys), remedy)
}

// Summarise returns one row for each group: its keys, its size n, and the summaries under names
// such as mean_score. Missing values are left out, and a column that has any gets a count of the
// values that remain, under a name such as n_score.
func (g Groups) Summarise(summaries ...Summary) dataframe.DataFrame {
	if g.Err != nil {
		return failed(g.Err)
	}
	if len(g.keys) == 0 {
		return failed(errNoGroups)
	}
	summaries, err := ofEachColumn(g.frame, summaries...)
	if err != nil {
		return failed(err)
	}
	result := append(g.keysAt(g.split.firsts), intSeries("n", g.split.sizes))
	counted := map[string]bool{}
	for _, summary := range summaries {
		reduced, counts, err := summary.of(g.frame, g.split)
		if err != nil {
			return failed(err)
		}
		if !counted[summary.column] && !slices.Equal(counts, g.split.sizes) {
			counted[summary.column] = true
			result = append(result, intSeries("n_"+summary.column, counts))
		}
		result = append(result, floatSeries(summary.String(), reduced))
	}
	return assemble(result)
}

// ValueCounts returns each value of a column, or each combination of several, with its count n and
// its share of all the rows. The commonest comes first, and a missing value is counted like any other.
func ValueCounts(frame dataframe.DataFrame, keys ...string) dataframe.DataFrame {
	g := GroupBy(frame, keys...)
	if g.Err != nil {
		return failed(g.Err)
	}
	order := g.largestFirst()
	sizes := lists.Map(order, func(group int) int { return g.split.sizes[group] })
	shares := lists.Map(sizes, func(n int) float64 { return float64(n) / float64(frame.Nrow()) })
	return assemble(append(g.keysAt(lists.Map(order, func(group int) int { return g.split.firsts[group] })),
		intSeries(unused("n", keys), sizes), floatSeries(unused("share", keys), shares)))
}

func (g Groups) largestFirst() []int {
	order := upTo(len(g.split.sizes))
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(g.split.sizes[b]-g.split.sizes[a], a-b) })
	return order
}

// unused returns name, with underscores after it if it is taken.
func unused(name string, taken []string) string {
	for slices.Contains(taken, name) {
		name += "_"
	}
	return name
}

func (g Groups) table() table.Table {
	if g.Err != nil || len(g.keys) == 0 {
		return table.FromFrame(g.Summarise())
	}
	sizes := intSeries(unused("n", g.keyNames()), g.split.sizes)
	t := table.FromFrame(assemble(append(g.keysAt(g.split.firsts), sizes)))
	t.Notes = []string{words.Count(g.frame.Nrow(), "row") + " in " + words.Count(sizes.Len(), "group")}
	t.Hints = []string{`Go on with .Summarise(frames.Mean("column")), .Describe, .Bar, .Histogram or .Scatter.`}
	return t
}

// String returns a table of the groups' keys and sizes.
func (g Groups) String() string { return g.table().String() }

// SimpleRender shows that table in a notebook.
func (g Groups) SimpleRender() map[string]any { return g.table().Bundle() }
