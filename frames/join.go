package frames

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"github.com/assay/assay/internal/lists"
)

// Join pairs the rows of a and b whose keys are equal, in the order of a, and leaves out the
// rest. Other columns that both have get the suffixes _a and _b. A missing key matches nothing.
// A key may repeat in one frame; to repeat in both is an error, since that multiplies rows.
func Join(a, b dataframe.DataFrame, keys ...string) dataframe.DataFrame {
	return join(a, b, keys, false)
}

// JoinAll is like [Join], but keeps the rows without a partner, with the other frame's values
// missing. Those of b come last.
func JoinAll(a, b dataframe.DataFrame, keys ...string) dataframe.DataFrame {
	return join(a, b, keys, true)
}

func join(a, b dataframe.DataFrame, keys []string, keepUnmatched bool) dataframe.DataFrame {
	keysA, errA := keyColumns(a, keys)
	if errA != nil {
		return failed(fmt.Errorf("in the first frame: %w", errA))
	}
	keysB, errB := keyColumns(b, keys)
	if errB != nil {
		return failed(fmt.Errorf("in the second frame: %w", errB))
	}
	rowsA, rowsB, err := match(keysA, keysB, keepUnmatched)
	if err != nil {
		return failed(err)
	}
	var joined []series.Series
	for k, key := range keysA {
		merged := key.pick(rowsA)
		for i, row := range rowsA {
			if row == absent {
				keysB[k].copyTo(merged.Elem(i), rowsB[i])
			}
		}
		joined = append(joined, merged)
	}
	restA, errA := rest(a, keys, rowsA, b.Names(), "_a")
	restB, errB := rest(b, keys, rowsB, a.Names(), "_b")
	if err := errors.Join(errA, errB); err != nil {
		return failed(err)
	}
	return assemble(slices.Concat(joined, restA, restB))
}

// match returns, for each row of the join, its row in either frame.
func match(a, b []column, keepUnmatched bool) (rowsA, rowsB []int, err error) {
	for k := range a {
		if a[k].kind != b[k].kind {
			return nil, nil, fmt.Errorf("key %q is %s in the first frame and %s in the second: give it one type",
				a[k].name, a[k].kind, b[k].kind)
		}
	}
	inB := map[string][]int{}
	for row := range b[0].len() {
		if !slices.ContainsFunc(b, func(c column) bool { return c.isMissing(row) }) {
			key := keyOf(b, row)
			inB[key] = append(inB[key], row)
		}
	}
	matched := make([]bool, b[0].len())
	for row := range a[0].len() {
		key := keyOf(a, row)
		partners := inB[key]
		if len(partners) > 1 && matched[partners[0]] {
			return nil, nil, fmt.Errorf("key %s repeats in both frames: add a key column, or summarise one frame first",
				strings.TrimSuffix(key, ","))
		}
		if len(partners) == 0 && keepUnmatched {
			rowsA, rowsB = append(rowsA, row), append(rowsB, absent)
		}
		for _, partner := range partners {
			rowsA, rowsB = append(rowsA, row), append(rowsB, partner)
			matched[partner] = true
		}
	}
	for row, found := range matched {
		if !found && keepUnmatched {
			rowsA, rowsB = append(rowsA, absent), append(rowsB, row)
		}
	}
	return rowsA, rowsB, nil
}

// keyOf returns text that two rows share only if all their keys are equal.
func keyOf(keys []column, row int) string {
	var key []byte
	for _, c := range keys {
		if value := c.value(row); value != nil {
			key = strconv.AppendQuote(key, text(value))
		}
		key = append(key, ',')
	}
	return string(key)
}

// rest returns the given rows of the columns that are not keys, adding suffix to a taken name.
func rest(
	frame dataframe.DataFrame, keys []string, rows []int, taken []string, suffix string,
) ([]series.Series, error) {
	found, err := columns(frame, lists.Without(frame.Names(), keys...)...)
	picked := make([]series.Series, len(found))
	for i, c := range found {
		if picked[i] = c.pick(rows); slices.Contains(taken, c.name) {
			picked[i].Name += suffix
		}
	}
	return picked, err
}
