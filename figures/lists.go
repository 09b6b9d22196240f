package figures

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/internal/lists"
)

func quotedList(names []string) string {
	const most = 12
	list := strings.Join(lists.Map(names[:min(len(names), most)], strconv.Quote), ", ")
	if len(names) > most {
		list += fmt.Sprintf(" and %d more", len(names)-most)
	}
	return list
}

// rank returns the earliest place in the order that any of names has, or the place after the last.
func (s settings) rank(names ...string) int {
	if i := slices.IndexFunc(s.order, func(name string) bool { return slices.Contains(names, name) }); i >= 0 {
		return i
	}
	return len(s.order)
}

// ordered returns the indices of names in the order to show them.
func (s settings) ordered(names []string) []int {
	indices := make([]int, len(names))
	for i := range indices {
		indices[i] = i
	}
	slices.SortStableFunc(indices, func(i, j int) int { return cmp.Compare(s.rank(names[i]), s.rank(names[j])) })
	return indices
}

func pick[T any](items []T, indices []int) []T {
	return lists.Map(indices, func(i int) T { return items[i] })
}

// sortedFinite returns a sorted copy without missing values.
func sortedFinite(values []float64) []float64 {
	kept := slices.DeleteFunc(slices.Clone(values), func(v float64) bool { return !lists.Finite(v) })
	slices.Sort(kept)
	return kept
}

// extent returns the least and greatest finite values, or NaN if there are none.
func extent(values []float64) (low, high float64) {
	kept := sortedFinite(values)
	if len(kept) == 0 {
		return math.NaN(), math.NaN()
	}
	return kept[0], kept[len(kept)-1]
}

func anyFinite(values []float64) bool {
	return slices.ContainsFunc(values, func(v float64) bool { return lists.Finite(v) })
}

func nothingToDraw(what string) Figure { return Failed(fmt.Errorf("there are no %s to draw", what)) }

// checkShape reports a table that is not rows by columns.
func checkShape[T any](what string, table [][]T, rows, columns int) error {
	if len(table) != rows {
		return fmt.Errorf("%s has %d rows, not %d", what, len(table), rows)
	}
	for i, row := range table {
		if len(row) != columns {
			return fmt.Errorf("row %d of %s has %d values, not %d", i, what, len(row), columns)
		}
	}
	return nil
}
