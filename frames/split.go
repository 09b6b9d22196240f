package frames

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gota/gota/series"
)

// A split divides rows into groups, which are numbered in the order of their keys. The rows
// without a value make up the last.
type split struct {
	groupOf []int32 // for each row
	firsts  []int   // each group's first row
	sizes   []int
}

// splitBy divides the rows by all the keys together.
func splitBy(keys []column) split {
	s := keys[0].split()
	for _, key := range keys[1:] {
		s = s.within(key.split())
	}
	return s
}

func (c column) split() split {
	switch c.kind {
	case series.String:
		return splitValues(c.len(), func(row int) (string, bool) {
			cell := c.at(row)
			return cell.String(), !cell.IsNA()
		})
	case series.Float:
		return splitValues(c.len(), func(row int) (float64, bool) {
			x := c.at(row).Float()
			return x, !math.IsNaN(x)
		})
	}
	return splitValues(c.len(), func(row int) (int, bool) {
		cell := c.at(row)
		if cell.IsNA() {
			return 0, false
		}
		n, _ := cell.Int() // it is an integer or a bool, and not missing
		return n, true
	})
}

// within divides each group of s by another split.
func (s split) within(inner split) split {
	width := len(inner.sizes)
	pair := func(row int) int { return int(s.groupOf[row])*width + int(inner.groupOf[row]) }
	if pairs := len(s.sizes) * width; pairs <= len(s.groupOf) {
		return splitSmall(len(s.groupOf), pairs, pair)
	}
	return splitValues(len(s.groupOf), func(row int) (int, bool) { return pair(row), true })
}

// splitSmall divides rows by keys from 0 to below limit, which need no hashing.
func splitSmall(rows, limit int, key func(row int) int) split {
	groupOf, numbers := make([]int32, rows), make([]int32, limit)
	for row := range groupOf {
		groupOf[row] = int32(key(row))
		numbers[groupOf[row]] = 1
	}
	var groups int32
	for key, used := range numbers {
		numbers[key] = groups
		groups += used
	}
	return renumbered(groupOf, numbers, int(groups))
}

// A level is one of the values that rows are divided by.
type level[T cmp.Ordered] struct {
	value T
	code  int32 // by first appearance, from 1; 0 stands for no value
}

// A coder gives each value its level's code. While values only rise, as ids often do, it hashes none.
type coder[T cmp.Ordered] struct {
	levels []level[T]
	codes  map[T]int32 // nil until a value falls
}

func (c *coder[T]) code(value T) int32 {
	if last := len(c.levels) - 1; c.codes == nil && last >= 0 {
		if value == c.levels[last].value {
			return c.levels[last].code
		}
		if value < c.levels[last].value {
			c.codes = make(map[T]int32, len(c.levels))
			for _, l := range c.levels {
				c.codes[l.value] = l.code
			}
		}
	}
	code := c.codes[value]
	if code == 0 {
		code = int32(len(c.levels) + 1)
		if c.levels = append(c.levels, level[T]{value, code}); c.codes != nil {
			c.codes[value] = code
		}
	}
	return code
}

// splitValues divides rows by a value that each may have.
func splitValues[T cmp.Ordered](rows int, valueAt func(row int) (T, bool)) split {
	var c coder[T]
	codes, missing := make([]int32, rows), 0
	for row := range codes {
		if value, ok := valueAt(row); ok {
			codes[row] = c.code(value)
		} else {
			missing = 1
		}
	}
	slices.SortFunc(c.levels, func(a, b level[T]) int { return cmp.Compare(a.value, b.value) })
	numbers := make([]int32, len(c.levels)+1)
	numbers[0] = int32(len(c.levels))
	for place, l := range c.levels {
		numbers[l.code] = int32(place)
	}
	return renumbered(codes, numbers, len(c.levels)+missing)
}

// renumbered makes a split of the rows' codes, given each code's group. It reuses codes.
func renumbered(codes, numbers []int32, groups int) split {
	s := split{codes, make([]int, groups), make([]int, groups)}
	for row, code := range codes {
		group := numbers[code]
		if s.sizes[group] == 0 {
			s.firsts[group] = row
		}
		s.groupOf[row] = group
		s.sizes[group]++
	}
	return s
}

// whole returns the split that keeps all the rows together.
func whole(rows int) split { return split{make([]int32, rows), []int{0}, []int{rows}} }

// gather returns each group's values of a column of numbers, without the missing ones.
func (s split) gather(c column) [][]float64 {
	room, groups := make([]float64, len(s.groupOf)), make([][]float64, len(s.sizes))
	for i, size := range s.sizes {
		groups[i], room = room[:0:size], room[size:]
	}
	for row, group := range s.groupOf {
		if x := c.at(row).Float(); !math.IsNaN(x) {
			groups[group] = append(groups[group], x)
		}
	}
	return groups
}

// upTo returns 0, 1, … n−1.
func upTo(n int) []int { return between(0, n) }

func between(from, to int) []int {
	rows := make([]int, to-from)
	for i := range rows {
		rows[i] = from + i
	}
	return rows
}
