package frames

import (
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"
)

// Sort orders the rows by each key in turn, ascending, or descending for a name written with a
// minus sign before it, as in "-score". Missing values come last, and ties keep their order.
func Sort(frame dataframe.DataFrame, keys ...string) dataframe.DataFrame {
	names := slices.Clone(keys)
	descending := make([]bool, len(keys))
	for i, key := range keys {
		if !slices.Contains(frame.Names(), key) {
			names[i], descending[i] = strings.CutPrefix(key, "-")
		}
	}
	by, err := keyColumns(frame, names)
	if err != nil {
		return failed(err)
	}
	rows := upTo(frame.Nrow())
	for i, key := range slices.Backward(by) {
		rows = sortedBy(key, rows, descending[i])
	}
	return frame.Subset(rows)
}

// sortedBy is a counting sort, so ties keep the order that later keys gave them.
func sortedBy(key column, rows []int, descending bool) []int {
	s := key.split()
	order := upTo(len(s.sizes))
	if descending {
		valued := len(order)
		if valued > 0 && key.isMissing(s.firsts[valued-1]) {
			valued--
		}
		slices.Reverse(order[:valued])
	}
	next, taken := make([]int, len(order)), 0
	for _, group := range order {
		next[group] = taken
		taken += s.sizes[group]
	}
	sorted := make([]int, len(rows))
	for _, row := range rows {
		sorted[next[s.groupOf[row]]] = row
		next[s.groupOf[row]]++
	}
	return sorted
}
