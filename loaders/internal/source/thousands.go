package source

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A spreadsheet that writes 0,5 writes 1200 as 1.200, which only the rest of its table tells from 1.2.

var (
	decimalComma = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^-?[\d.]+,\d+ ?%?$`) })
	pointGroups  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^-?[1-9]\d{0,2}(\.\d{3})+$`) })
	commaNumber  = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^-?(\d+|[1-9]\d{0,2}(\.\d{3})+)(,\d+)?$`)
	})
)

// pointsGroupThousands marks the columns in which a point can only part thousands: the start of the table
// has a decimal comma, and they hold only numbers written in that way. It returns nil if there is none.
func (l layout) pointsGroupThousands(head []byte) []bool {
	const enoughRows = 1000
	if l.separator == ',' || !bytes.Contains(head, []byte{','}) {
		return nil
	}
	var numeric []bool
	hasDecimalComma, next := false, l.reader(bytes.NewReader(head), true)
	for range enoughRows {
		cells, line, err := next()
		if err != nil {
			break
		}
		for i := 0; i < len(cells) && line >= l.header; i++ {
			cell := strings.TrimSpace(cells[i])
			if line == l.header {
				numeric = append(numeric, !namesID(cell))
			} else if i < len(numeric) {
				numeric[i] = numeric[i] && (!strings.Contains(cell, ".") || commaNumber().MatchString(cell))
				hasDecimalComma = hasDecimalComma || isDecimalComma(cell)
			}
		}
	}
	if !hasDecimalComma || !slices.Contains(numeric, true) {
		return nil
	}
	return numeric
}

// isDecimalComma is false of 1,250, and of 3,7, which may as well be two ids.
func isDecimalComma(cell string) bool {
	isFraction := strings.HasPrefix(strings.TrimPrefix(cell, "-"), "0,")
	return (isFraction || strings.ContainsAny(cell, ".%")) && decimalComma().MatchString(cell)
}

// dropPoints rewrites the whole numbers in the marked columns of a row.
func dropPoints(cells []string, marked []bool) {
	for i, cell := range cells[:min(len(cells), len(marked))] {
		if marked[i] && strings.Contains(cell, ".") && pointGroups().MatchString(strings.TrimSpace(cell)) {
			cells[i] = strings.ReplaceAll(cell, ".", "")
		}
	}
}
