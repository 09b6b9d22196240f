package analysis

import (
	"math"
	"slices"
	"sort"
	"strconv"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/loaders/runs"
)

const (
	mostValues       = 50 // a field may have this many values, each a group of its own
	mostSparseValues = 12 // or this many, if they have fewer than sparse questions each
	sparse           = 3
	rangeCount       = 5
)

// ranges divide a number with many values into groups of about equal size. Without any, each value is a group.
type ranges struct {
	tops  []float64 // the largest value in each
	names []string
}

// rangesOf pools the runs' values, so that a range means the same in each.
func rangesOf(holders []holder) ranges {
	var values []float64
	questions := 0
	for _, h := range holders {
		own := lists.Filter(h.Numbers, func(x float64) bool { return !math.IsNaN(x) })
		values, questions = append(values, own...), max(questions, len(own))
	}
	slices.Sort(values)
	distinct := len(slices.Compact(slices.Clone(values)))
	if tooSparse := distinct > mostSparseValues && questions < sparse*distinct; distinct <= mostValues && !tooSparse {
		return ranges{}
	}
	var r ranges
	var ends []float64 // the least and the largest value of each range in turn
	for left := rangeCount; len(values) > 0; left-- {
		top := values[(len(values)-1)/left]
		r.tops, ends = append(r.tops, top), append(ends, values[0], top)
		values = values[sort.Search(len(values), func(i int) bool { return values[i] > top }):]
	}
	for pair := range slices.Chunk(writeApart(ends), 2) {
		if pair[0] == pair[1] {
			r.names = append(r.names, pair[0])
		} else {
			r.names = append(r.names, pair[0]+" to "+pair[1])
		}
	}
	return r
}

// writeApart writes numbers with the fewest decimals that tell them apart.
func writeApart(numbers []float64) (texts []string) {
	const mostDecimals = 12
	write := func(decimals int) []string {
		return lists.Map(numbers, func(x float64) string { return strconv.FormatFloat(x, 'f', decimals, 64) })
	}
	for decimals := range mostDecimals {
		if texts = write(decimals); len(lists.Unique(lists.Map(texts, numberIn))) == len(lists.Unique(numbers)) {
			return texts
		}
	}
	return write(-1)
}

// labels returns each cell's range, or else its value.
func (r ranges) labels(c runs.Column) []string {
	if r.tops == nil || c.Kind == runs.Text {
		return c.Labels()
	}
	return lists.Map(c.Numbers, func(x float64) string {
		if math.IsNaN(x) {
			return ""
		}
		return r.names[sort.SearchFloat64s(r.tops, x)]
	})
}
