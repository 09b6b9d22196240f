package frames

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"github.com/assay/assay/figures"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/words"
)

// Bar draws a bar for each value of the column label. Its length is one of these, and several make a
// block of bars for each label:
//
//   - Nothing, or Count(): the number of rows. The commonest text comes first, and numbers in order.
//     A frame that has been summarised, with one row for each label, needs its column named.
//   - "score": a column's values as they are, in the frame's order. A label that repeats is an error.
//     The name may hold a *, as in [Select]. Counts that Summarise or Pivot gave stand beside the bars.
//   - Mean("score"), or another [Summary], with its n. Labels are sorted.
func Bar(frame dataframe.DataFrame, label string, values ...any) figures.Figure {
	return GroupBy(frame, label).Bar(values...)
}

// Bar is like the function [Bar], with a bar for each group. Of several keys, the last gives the
// bars their colours, and the others make the blocks.
func (g Groups) Bar(values ...any) figures.Figure {
	if g.Err != nil {
		return figures.Failed(g.Err)
	}
	if g.frame.Nrow() == 0 {
		return figures.Failed(errNoRows)
	}
	if len(values) == 0 {
		if err := g.needRowsToCount(); err != nil {
			return figures.Failed(err)
		}
		values = []any{Count()}
	}
	var sets []barSet
	for _, value := range values {
		found, err := g.barSets(value)
		if err != nil {
			return figures.Failed(err)
		}
		sets = append(sets, found...)
	}
	if bars := len(sets) * len(g.split.sizes); bars > figures.MostAmounts {
		return figures.Failed(fmt.Errorf("there would be %s%s, and a chart holds %d: draw numbers with Histogram, "+
			"or first keep the commonest values with ValueCounts and Head",
			words.Count(bars, "bar"), g.by(), figures.MostAmounts))
	}
	return g.barFigure(sets)
}

var errNoRows = errors.New("the frame has no rows to draw")

// needRowsToCount refuses to count the rows of a table of results, such as ValueCounts gives: one
// row for each label, and nothing beside it but numbers.
func (g Groups) needRowsToCount() error {
	if rows := g.frame.Nrow(); rows > len(g.split.sizes) || rows > figures.MostAmounts {
		return nil
	}
	all, _ := columns(g.frame, g.frame.Names()...) // they are the frame's own
	var numbers []string
	for _, c := range all {
		if slices.Contains(g.keyNames(), c.name) {
			continue
		}
		if c.kind == series.String {
			return nil
		}
		numbers = append(numbers, strconv.Quote(c.name))
	}
	if numbers == nil {
		return nil
	}
	return fmt.Errorf("each %s has one row, so every bar would be 1: add the column to draw, out of %s, "+
		"or frames.Count() to count the rows all the same", words.All(g.keyNames()), words.All(numbers))
}

// A barSet is one bar for each group.
type barSet struct {
	name    string
	summary string // such as "mean"; "" for counts, and for values as they are
	counts  bool
	values  []float64
	notes   []string
	leftOut int // missing values
}

func (g Groups) barSets(value any) ([]barSet, error) {
	switch value := value.(type) {
	case Summary:
		if value.isCount() {
			return []barSet{g.countBars()}, nil
		}
		return g.summaryBars(value)
	case string:
		return g.plainBars(value)
	}
	return nil, notValues(value)
}

func (g Groups) countBars() barSet {
	share := func(n int) string { return words.Percent(float64(n) / float64(g.frame.Nrow())) }
	return barSet{
		name: "Rows", counts: true,
		values: lists.Map(g.split.sizes, func(n int) float64 { return float64(n) }),
		notes:  lists.Map(g.split.sizes, share),
	}
}

func (g Groups) summaryBars(pattern Summary) (sets []barSet, err error) {
	summaries, err := ofEachColumn(g.frame, pattern)
	if err != nil {
		return nil, err
	}
	for _, summary := range summaries {
		values, counts, err := summary.of(g.frame, g.split)
		if err != nil {
			return nil, err
		}
		set := barSet{name: summary.column, summary: summary.name, values: values}
		for i, n := range counts {
			set.notes, set.leftOut = append(set.notes, drawnOf(n, g.split.sizes[i])), set.leftOut+g.split.sizes[i]-n
		}
		sets = append(sets, set)
	}
	return sets, nil
}

func (g Groups) plainBars(pattern string) (sets []barSet, err error) {
	names, err := expand(g.frame, []string{pattern})
	if err != nil {
		return nil, err
	}
	sources, _ := columns(g.frame, names...) // expand has found them
	for _, source := range sources {
		if err := source.needNumbers("length as a bar"); err != nil {
			return nil, err
		}
		if err := g.needOneRowEach(source); err != nil {
			return nil, err
		}
		sets = append(sets, barSet{
			name:   source.name,
			values: lists.Map(g.split.firsts, func(row int) float64 { return source.at(row).Float() }),
			notes:  g.countsBehind(source.name),
		})
	}
	return sets, nil
}

// countsBehind words the counts that Summarise or Pivot set beside a column, or gives blanks.
func (g Groups) countsBehind(name string) []string {
	_, summarised, _ := strings.Cut(name, "_")
	for _, candidate := range []string{"n_" + name, "n_" + summarised, "n_each", "n"} {
		if candidate == name {
			break
		}
		isLabel := slices.Contains(g.keyNames(), candidate)
		if c, err := columnOf(g.frame, candidate); err == nil && c.kind == series.Int && !isLabel {
			return lists.Map(g.split.firsts, func(row int) string { return "n = " + c.label(row) })
		}
	}
	return make([]string, len(g.split.firsts))
}

func (s barSet) title() string {
	if s.summary == "" {
		return s.name
	}
	return capitalised(s.summary) + " of " + s.name
}

func (g Groups) barOrder(first barSet) []int {
	if oneText := len(g.keys) == 1 && g.keys[0].kind == series.String; oneText && first.counts {
		return g.largestFirst()
	}
	order := upTo(len(g.split.sizes))
	if asTheyAre := !first.counts && first.summary == ""; asTheyAre {
		slices.SortFunc(order, func(a, b int) int { return cmp.Compare(g.split.firsts[a], g.split.firsts[b]) })
	}
	return order
}

// barNames returns what all the sets show, and a name for each that tells it from the others.
func barNames(sets []barSet) (subject, axis string, names []string) {
	names = lists.Map(sets, barSet.title)
	if len(sets) == 1 {
		return names[0], names[0], names
	}
	summary := sets[0].summary
	if summary == "" || slices.ContainsFunc(sets, func(s barSet) bool { return s.summary != summary }) {
		return words.All(names), "Value", names
	}
	names = lists.Map(sets, func(s barSet) string { return s.name })
	return capitalised(summary) + " of " + words.All(names), capitalised(summary), names
}

func capitalised(word string) string { return strings.ToUpper(word[:1]) + word[1:] }

func (g Groups) barFigure(sets []barSet) figures.Figure {
	subject, axis, names := barNames(sets)
	last := len(g.keys) - 1
	var bars []figures.Amount
	for _, group := range g.barOrder(sets[0]) {
		row := g.split.firsts[group]
		for i, set := range sets {
			bar := figures.Amount{Label: names[i], Group: g.name(group)}
			bar.Value, bar.Note = set.values[group], set.notes[group]
			if math.IsInf(bar.Value, 0) {
				err := fmt.Errorf("%s is infinite for %q: filter such rows out", set.title(), bar.Group)
				return figures.Failed(err)
			}
			if len(sets) == 1 {
				bar.Label, bar.Group = nameAt(g.keys[last:], row), nameAt(g.keys[:last], row)
			}
			bars = append(bars, bar)
		}
	}
	return captioned(figures.Amounts(figures.Axis{Label: axis}, bars), subject+g.by(), g.barAccount(sets))
}

// barAccount says how many rows the bars stand on, and what they leave out.
func (g Groups) barAccount(sets []barSet) string {
	account := words.Count(g.frame.Nrow(), "row")
	for _, set := range sets {
		if set.leftOut > 0 {
			account += fmt.Sprintf("; %s missing from %s and left out", words.Count(set.leftOut, "value"), set.name)
		}
	}
	return account
}

// captioned starts a figure's caption with its subject and the account of its rows.
func captioned(f figures.Figure, subject, account string) figures.Figure {
	if f.Err == nil {
		f.Subject, f.Caption = subject, subject+" ("+account+"). "+f.Caption
	}
	return f
}
