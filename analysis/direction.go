package analysis

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/assay/assay/analysis/internal/metric"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/loaders/runs"
)

// A Direction says which of two values of a metric is the better.
type Direction = runs.Direction

// The directions. Each is the sign of a gap in the first run's favour.
const (
	Undirected     = runs.Undirected
	HigherIsBetter = runs.HigherIsBetter
	LowerIsBetter  = runs.LowerIsBetter
)

// Direction says which values of a metric are the better. That is known for Assay's own metrics,
// costs, verdicts and a few whole names such as wer, and for those that the options name. On any other
// a run can be higher or lower, but not better.
func (s Study) Direction(metric string) Direction {
	var known []Direction
	for _, run := range s.runsWith(metric) {
		if m, _ := s.resolve(run, metric); m.Direction() != Undirected {
			known = append(known, m.Direction())
		}
	}
	if len(lists.Unique(known)) == 1 {
		return known[0]
	}
	if len(known) > 0 {
		return Undirected
	}
	return cmp.Or(s.statedDirection(metric), DirectionOf(metric))
}

// DirectionOf returns the direction that a metric has by its name alone, for figures without rows.
func DirectionOf(name string) Direction {
	var found Direction
	for alternative := range strings.SplitSeq(name, "=") {
		family, _ := metric.Parse(strings.ToLower(alternative))
		found = cmp.Or(found, family.Direction, runs.DirectionOf(alternative))
	}
	return found
}

// statedDirection returns what the options say of a metric, or of either name in "a=b".
func (s Study) statedDirection(name string) Direction {
	names := func(stated string) bool {
		isStated := func(alternative string) bool { return strings.EqualFold(alternative, stated) }
		return stated == name || slices.ContainsFunc(strings.Split(name, "="), isStated)
	}
	switch {
	case slices.ContainsFunc(s.Options.LowerIsBetter, names):
		return LowerIsBetter
	case slices.ContainsFunc(s.Options.HigherIsBetter, names):
		return HigherIsBetter
	}
	return Undirected
}

// WithDirection returns the study knowing which values of a metric are the better.
func (s Study) WithDirection(metric string, d Direction) Study {
	others := func(name string) bool { return name != metric }
	higher, lower := lists.Filter(s.Options.HigherIsBetter, others), lists.Filter(s.Options.LowerIsBetter, others)
	switch d {
	case HigherIsBetter:
		higher = append(higher, metric)
	case LowerIsBetter:
		lower = append(lower, metric)
	}
	s.Options.HigherIsBetter, s.Options.LowerIsBetter, s.cache = higher, lower, new(sync.Map)
	return s
}

// needDirection asks for a direction that is not known.
func (s Study) needDirection(metric string) error {
	if s.Direction(metric) != Undirected {
		return nil
	}
	return fmt.Errorf("it is not known whether more %s is better or worse; say so with %s or %s",
		metric, option.HigherIsBetter.Set(metric), option.LowerIsBetter.Set(metric))
}
