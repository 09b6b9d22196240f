package frames

import (
	"errors"
	"math"
	"slices"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"
	"gonum.org/v1/gonum/floats"

	"github.com/assay/assay/internal/lists"
)

// Describe returns a row for each of the named columns, or for all: its type, its number of values
// n, and how many are missing. Numbers get their mean, std (with n − 1), min, quartiles and max,
// with true as 1. Text gets how many of its values are empty, how many differ (unique), and the
// commonest (top) with its count (freq). Names may hold a *, as in [Select].
func Describe(frame dataframe.DataFrame, names ...string) dataframe.DataFrame {
	return ungrouped(frame).Describe(names...)
}

// Describe is like the function [Describe], with a row for each column in each group.
func (g Groups) Describe(names ...string) dataframe.DataFrame {
	if g.Err != nil {
		return failed(g.Err)
	}
	if len(names) == 0 {
		names = lists.Without(g.frame.Names(), g.keyNames()...)
	}
	names, errNames := expand(g.frame, names)
	described, err := columns(g.frame, names...)
	if err := errors.Join(errNames, err); err != nil {
		return failed(err)
	}
	var all []description
	for _, c := range described {
		if c.kind == series.String {
			all = append(all, describeText(c, g.split)...)
		} else {
			all = append(all, describeNumbers(c, g.split)...)
		}
	}
	parts := g.keysAt(lists.Map(all, func(d description) int { return g.split.firsts[d.group] }))
	for _, part := range descriptionSeries(all) {
		part.Name = unused(part.Name, g.keyNames())
		parts = append(parts, part)
	}
	return assemble(parts)
}

// A description is of one column in one group.
type description struct {
	column
	group, n, missing int

	statistics []float64 // of numbers, in the order of statisticNames; nil if there are none

	empty, unique, freq int // of text
	top                 string
}

var statisticNames = []string{"mean", "std", "min", "25%", "50%", "75%", "max"}

func (d description) isText() bool { return d.kind == series.String }

func describeNumbers(c column, groups split) []description {
	found := make([]description, len(groups.sizes))
	for i, values := range groups.gather(c) {
		found[i] = description{column: c, group: i, n: len(values), missing: groups.sizes[i] - len(values)}
		if len(values) > 0 {
			moments := []float64{mean(values), deviation(values), floats.Min(values)}
			found[i].statistics = append(append(moments, quantiles(values, 0.25, 0.5, 0.75)...), floats.Max(values))
		}
	}
	return found
}

func describeText(c column, groups split) []description {
	found := make([]description, len(groups.sizes))
	for i := range found {
		found[i] = description{column: c, group: i}
	}
	values := c.split()
	if len(found) > 1 {
		values = groups.within(values)
	}
	for i, row := range values.firsts {
		d, n := &found[groups.groupOf[row]], values.sizes[i]
		if c.isMissing(row) {
			d.missing = n
			continue
		}
		value := c.at(row).String()
		d.n += n
		d.unique++
		if value == "" {
			d.empty = n
		}
		if n > d.freq {
			d.top, d.freq = value, n
		}
	}
	return found
}

// descriptionSeries leaves out the statistics that none of the columns can have.
func descriptionSeries(all []description) []series.Series {
	parts := []series.Series{
		textSeries("column", lists.Map(all, func(d description) string { return d.name })),
		textSeries("type", lists.Map(all, func(d description) string { return string(d.kind) })),
		intSeries("n", lists.Map(all, func(d description) int { return d.n })),
		intSeries("missing", lists.Map(all, func(d description) int { return d.missing })),
	}
	if slices.ContainsFunc(all, func(d description) bool { return !d.isText() }) {
		for i, name := range statisticNames {
			parts = append(parts, floatSeries(name, lists.Map(all, func(d description) float64 {
				if d.statistics == nil {
					return math.NaN()
				}
				return d.statistics[i]
			})))
		}
	}
	if !slices.ContainsFunc(all, description.isText) {
		return parts
	}
	ofText := []series.Series{
		intSeries("empty", lists.Map(all, func(d description) int { return d.empty })),
		intSeries("unique", lists.Map(all, func(d description) int { return d.unique })),
		textSeries("top", lists.Map(all, func(d description) string { return d.top })),
		intSeries("freq", lists.Map(all, func(d description) int { return d.freq })),
	}
	for row, d := range all {
		for _, part := range ofText {
			if hasNoTop := part.Name == "top" && d.n == 0; hasNoTop || !d.isText() {
				part.Elem(row).Set(nil)
			}
		}
	}
	return append(parts, ofText...)
}
