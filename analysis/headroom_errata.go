package analysis

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/loaders"
	"github.com/assay/assay/loaders/runs"
)

// An errataList is the questions whose keys are known to be wrong.
type errataList struct{ *runs.Run }

// errata reads a list, or gives an empty one for an empty path.
func (s Study) errata(path string) (errataList, error) {
	if path == "" {
		return errataList{}, nil
	}
	listed, err := loaders.LoadQuestions(s.Options.Context, path)
	return errataList{listed}, err
}

// isAbout reports whether the list has any of a run's questions, before any filter.
func (e errataList) isAbout(run *runs.Run) bool {
	return e.Run != nil && runs.Joinable(run, e.Run) && shareIDs(run, e.Run)
}

// listsIn returns a test of whether a run's ith question is listed.
func (e errataList) listsIn(run *runs.Run) func(i int) bool {
	places := runs.Locate(run, e.Run)
	return func(i int) bool { return places[i] >= 0 }
}

// CheckErrata returns an error unless a file of errata lists some question of some run.
func (s Study) CheckErrata(path string) error {
	errata, err := s.errata(path)
	if err == nil && path != "" && !slices.ContainsFunc(s.Runs, errata.isAbout) {
		return errata.foreign()
	}
	return err
}

func (e errataList) foreign() error {
	return fmt.Errorf("%s: none of its ids, such as %q, is a question of these runs; "+
		"pass the errata of the same benchmark", e.Name, e.Row(0).ID())
}

func ceilings(c *column, isListed func(i int) bool) []Bound {
	if !c.scale.bounded {
		return nil
	}
	ceiling := func(kind, label string, part slice) Bound {
		n := len(part.indices)
		sound := n - len(lists.Filter(part.indices, isListed))
		b := c.bound(kind, label, n, stat.Mean(pick(c.values, part.indices), nil), float64(sound)/float64(n))
		b.Slice = part.name
		return b
	}
	counted := c.counted()
	bounds := []Bound{ceiling("key-ceiling", "ceiling: right on all but the wrong keys", slice{All, counted})}
	if categories := sliceBy(counted, func(i int) string { return c.run.Row(i).Category() }); len(categories) > 1 {
		for _, category := range categories {
			bounds = append(bounds, ceiling("category-ceiling", "ceiling in "+category.name, category))
		}
	}
	return bounds
}

func scoresByErrata(c *column, isListed func(i int) bool) (bounds []Bound) {
	add := func(kind, label string, listed bool) {
		values := pick(c.values, lists.Filter(c.counted(), func(i int) bool { return isListed(i) == listed }))
		if len(values) > 0 {
			bounds = append(bounds, c.bound(kind, label, len(values), c.mean(), stat.Mean(values, nil)))
		}
	}
	add("without-errata", "scored without the wrong keys", false)
	add("on-errata", "scored on the wrong keys alone", true)
	return bounds
}
