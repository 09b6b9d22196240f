package words

import (
	"slices"
	"strings"
)

// Nearest returns the known name that name was most likely meant for, if any is close: first one
// that a slip or two of typing would give, and failing that the shortest that holds it. Letter case
// does not count, and the earliest of equals wins.
func Nearest(name string, known []string) (nearest string, found bool) {
	const lettersPerSlip, leastPart = 3, 3
	typed := []rune(strings.ToLower(name))
	fewest := len(typed)/lettersPerSlip + 1
	for _, candidate := range known {
		if n := slips(typed, []rune(strings.ToLower(candidate))); n < fewest {
			nearest, found, fewest = candidate, true, n
		}
	}
	if found || len(typed) < leastPart {
		return nearest, found
	}
	for _, candidate := range known {
		holds := strings.Contains(strings.ToLower(candidate), string(typed))
		if holds && (!found || len(candidate) < len(nearest)) {
			nearest, found = candidate, true
		}
	}
	return nearest, found
}

// slips counts the letters to add, drop, change or swap with a neighbour to make a into b.
func slips(a, b []rune) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	var above, twoAbove []int
	for i := range a {
		twoAbove, above = above, slices.Clone(row)
		row[0] = i + 1
		for j := range b {
			if a[i] == b[j] {
				row[j+1] = above[j]
				continue
			}
			row[j+1] = 1 + min(above[j], above[j+1], row[j])
			if i > 0 && j > 0 {
				if swapped := a[i] == b[j-1] && a[i-1] == b[j]; swapped {
					row[j+1] = min(row[j+1], 1+twoAbove[j-1])
				}
			}
		}
	}
	return row[len(b)]
}
