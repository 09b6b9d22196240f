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
	return frame.Subset(sortedRows(by, descending))
}

func sortedRows(keys []column, descending []bool) []int {
	rows := make([]int, len(keys[0].values))
	for i := range rows {
		rows[i] = i
	}
	slices.SortFunc(rows, func(i, j int) int {
		for k, key := range keys {
			a, b := key.values[i], key.values[j]
			switch {
			case a == b:
				continue
			case a == nil:
				return 1
			case b == nil:
				return -1
			case descending[k]:
				return compare(b, a)
			}
			return compare(a, b)
		}
		return i - j
	})
	return rows
}
