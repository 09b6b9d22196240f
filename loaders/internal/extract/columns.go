package extract

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/assay/assay/loaders/internal/datum"
	"github.com/assay/assay/loaders/runs"
)

// mostKeys is the number of different keys past which an object is a table, such as grades by
// document, and no set of fields.
const mostKeys = 256

// crowded returns the paths of the objects that have too many different keys to be given a column each.
func (h harvest) crowded() (paths []string) {
	seen, children := map[*heading]bool{}, map[string]map[string]bool{}
	for _, cells := range h.cells {
		for _, c := range cells {
			for field := c.column; field.parent != nil && !seen[field]; field = field.parent {
				parent := field.parent.name
				if children[parent] == nil {
					children[parent] = map[string]bool{}
				}
				seen[field], children[parent][field.name] = true, true
			}
		}
	}
	for parent, names := range children {
		if len(names) > mostKeys && parent != "" {
			paths = append(paths, parent)
		}
	}
	return paths
}

// A growing column gathers cells, and notes what types they have.
type growing struct {
	runs.Column
	by    asking
	first [2]int // its first row, and its place among that row's cells
	types [gjson.JSON + 1]bool
}

// mostCells bounds the table of a file's fields, whose size is rows times columns.
const mostCells = 200_000_000

// columns turns the cells into columns with a place for each row, in order of appearance. In a table,
// where every cell is written as text, the values decide a column's type.
func (h harvest) columns(rows int, table bool) (map[asking][]runs.Column, error) {
	type key struct {
		name string
		by   asking
	}
	var all []*growing
	byKey, byHeading := map[key]*growing{}, map[*heading]*growing{}
	place := 0
	for _, cells := range h.cells {
		for _, c := range cells {
			place++
			row, column := int(c.row.Index), byHeading[c.column]
			if column == nil {
				k := key{c.column.name, c.column.by}
				if byKey[k] == nil && (len(all)+1)*rows > mostCells {
					return nil, errCellCount
				} else if byKey[k] == nil {
					byKey[k] = &growing{by: k.by, first: [2]int{row, place}}
					byKey[k].Name, byKey[k].Texts = k.name, make([]string, rows)
					all = append(all, byKey[k])
				}
				column, byHeading[c.column] = byKey[k], byKey[k]
			}
			if row < column.first[0] {
				column.first = [2]int{row, place}
			}
			column.Texts[row] = c.text
			if !column.types[c.kind] {
				column.types[c.kind] = c.kind != gjson.String || !datum.SaysMissing(c.text)
			}
		}
	}
	slices.SortFunc(all, func(a, b *growing) int { return cmp.Or(a.first[0]-b.first[0], a.first[1]-b.first[1]) })
	columns := map[asking][]runs.Column{}
	for _, column := range all {
		mayBeTyped := !column.types[gjson.JSON] && (table || !column.types[gjson.String])
		if column.by != byRole && mayBeTyped {
			column.Kind, column.Numbers = typeOf(column.Texts)
		}
		columns[column.by] = append(columns[column.by], column.Column)
	}
	return columns, nil
}

// exactInteger is the size up to which a float64 holds every whole number. Longer ones are ids.
const exactInteger = 1 << 53

// typeOf reads texts as booleans or numbers, or returns Text if any is neither.
func typeOf(texts []string) (runs.Kind, []float64) {
	numbers := slices.Repeat([]float64{math.NaN()}, len(texts))
	var booleans, integers, fractions int
	for i, text := range texts {
		if text == "" || datum.SaysMissing(text) {
			continue
		}
		if truth := strings.EqualFold(text, "true"); truth || strings.EqualFold(text, "false") {
			numbers[i], booleans = datum.Indicator(truth), booleans+1
			continue
		}
		number, err := datum.Number(value{Type: gjson.String, Str: text})
		whole := strings.Trim(text, "-0123456789") == ""
		isCode := whole && (len(text) > 1 && text[0] == '0' || math.Abs(number) >= exactInteger)
		switch {
		case err != nil || isCode:
			return runs.Text, nil
		case whole:
			integers++
		default:
			fractions++
		}
		numbers[i] = number
	}
	switch {
	case fractions > 0 || booleans > 0 && integers > 0:
		return runs.Float, numbers
	case booleans > 0:
		return runs.Bool, numbers
	case integers > 0:
		return runs.Int, numbers
	}
	return runs.Text, nil
}
