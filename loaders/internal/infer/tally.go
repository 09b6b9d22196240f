package infer

import (
	"math"
	"slices"
	"strings"

	"github.com/assay/assay/loaders/internal/datum"
	"github.com/assay/assay/loaders/internal/naming"
)

// A tally holds the numbers of the records that a sample leaves out, none of which could be a row of
// totals. Proving such a row takes every number in its column, at 8 bytes each; to study the records
// themselves would take hundreds of times that.
type tally struct {
	tallying
	numbers  map[string]map[string]*[]float64 // by path, and then by category
	rows     int
	numbered int // how many of their labels hold a digit

	row struct {
		label, category string
		paths           []string
		numbers         []float64
	}
}

// tallying says which fields a tally goes by.
type tallying struct {
	anchor, category string // paths, or ""
	summable         []string
	mostlyNumbered   bool // of the anchor's labels
}

func pathOf(l *leaf) string {
	if l == nil {
		return ""
	}
	return l.path
}

func (c *collection) category() *leaf { return c.named(asCategory, (*leaf).isLabel) }

func (c *collection) tallying() tallying {
	t := tallying{anchor: pathOf(c.anchor()), category: pathOf(c.category()), mostlyNumbered: c.isMostlyNumbered()}
	for _, l := range c.where(c.isSummable) {
		t.summable = append(t.summable, l.path)
	}
	return t
}

// covers reports whether the tally, which may be nil, has all that a collection's proofs need of the
// records that it lacks.
func (t *tally) covers(c *collection, leftOut int) bool {
	if t == nil || t.rows != leftOut {
		return false
	}
	needed := c.tallying()
	sameLabels := needed.anchor == t.anchor && needed.category == t.category
	isAbsent := func(path string) bool { return t.numbers[path] == nil }
	return sameLabels && !slices.ContainsFunc(needed.summable, isAbsent)
}

// mayFail reports whether a record in the tally might fail a condition that is meant for strays.
func (t *tally) mayFail(condition string) bool {
	// Any other row with a field that only strays have is a surprise when the file is read.
	return !strings.HasPrefix(condition, "!") && !strings.HasPrefix(condition, t.anchor+"!=")
}

// see notes a value of the current record.
func (t *tally) see(path string, v value) {
	switch path {
	case "":
	case t.anchor:
		t.row.label = textOrBlank(v)
	case t.category:
		t.row.category = textOrBlank(v)
	}
	if !slices.Contains(t.summable, path) {
		return
	}
	if r, err := datum.Verdict(v, nil); err == nil && !math.IsNaN(r.Value) {
		t.row.paths, t.row.numbers = append(t.row.paths, path), append(t.row.numbers, r.Value)
	}
}

func textOrBlank(v value) string {
	if v.Raw == "null" {
		return ""
	}
	return datum.Text(v)
}

// end adds the current record, unless the sample has it or must have it, and reports whether it did.
func (t *tally) end(isSampled bool) (added bool) {
	row := &t.row
	if added = !isSampled && (t.anchor == "" || !isOddLabel(row.label, t.mostlyNumbered)); added {
		t.rows++
		t.numbered += int(datum.Indicator(naming.IsNumbered(row.label)))
		for i, path := range row.paths {
			group := t.group(path, row.category)
			*group = append(*group, row.numbers[i])
		}
	}
	row.label, row.category, row.paths, row.numbers = "", "", row.paths[:0], row.numbers[:0]
	return added
}

func (t *tally) group(path, category string) *[]float64 {
	if t.numbers[path] == nil {
		t.numbers[path] = map[string]*[]float64{}
	}
	if t.numbers[path][category] == nil {
		t.numbers[path][strings.Clone(category)] = new([]float64)
	}
	return t.numbers[path][category]
}
