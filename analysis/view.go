package analysis

import (
	"fmt"
	"slices"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/loaders/runs"
)

// Where returns the study on the questions that meet all the conditions, such as
// "category!=adversarial", "response~sorry" or "hit@10<1". Every result then says what was kept.
//
// A condition chooses questions, so that the runs stay paired: it must hold in every run that has
// the field or metric, and the others follow those. "ours:accuracy=0" asks it of one run.
// A failure travels in the study's Err field.
func (s Study) Where(conditions ...string) Study {
	for _, text := range conditions {
		s = s.changed(func() ([]*runs.Run, error) { return s.where(text) })
	}
	return s
}

// changed returns the study with other runs, or with the error that kept them from being made.
func (s Study) changed(remake func() ([]*runs.Run, error)) Study {
	if s.Err = s.ready(); s.Err != nil {
		return s
	}
	changed, err := remake()
	if s.Err = err; err == nil {
		s.Runs = changed
	}
	return s
}

func (s Study) where(text string) ([]*runs.Run, error) {
	c, err := parseCondition(text)
	if err != nil {
		return nil, err
	}
	// Under On "all" a question that a run lacks is one of its failures, to a condition as to a score.
	asked := s.OnAll()
	holders, err := asked.holders(c.field)
	if err != nil {
		return nil, err
	}
	testimonies, err := asked.testimonies(c, holders)
	if err != nil {
		return nil, err
	}
	views, err := s.narrow(c, testimonies)
	unmatched := c.unmatched(holders)
	if err != nil && unmatched != nil {
		return nil, fmt.Errorf("%w; %s", err, s.valuesOf(c.field, holders))
	} else if err != nil {
		return nil, err
	}
	if unmatched = lists.Filter(unmatched, isNoCategoryOf(holders)); unmatched != nil {
		views[0] = withFinding(views[0], runs.Warning, "where-unmatched", s.matchesNothing(c, unmatched, holders))
	}
	if asked.choosesByResult(c, holders) {
		views[0] = withFinding(views[0], runs.Warning, "where-on-result", chosenByResult(c, holders[0].run))
	}
	return views, nil
}

// choosesByResult reports whether a condition picks one run's successes or failures, beside other
// runs with the same score. Even a repeat of that run would differ from it on those.
func (s Study) choosesByResult(c condition, holders []holder) bool {
	name := withoutRun(c.field)
	chosen := s.column(holders[0].run, name)
	isScore := chosen != nil && !chosen.cost
	return isScore && len(holders) == 1 && len(s.runsWith(name)) > 1
}

// isNoCategoryOf tells a slip of the pen from a category of their benchmark that the runs happen to lack.
func isNoCategoryOf(holders []holder) func(value string) bool {
	return func(value string) bool {
		return !slices.ContainsFunc(holders, func(h holder) bool {
			b := h.run.Benchmark
			return b != nil && slices.ContainsFunc(b.Categories, h.equalTo(value))
		})
	}
}

// narrow keeps, in each run, the questions that the testimonies on its question set allow.
func (s Study) narrow(c condition, testimonies []testimony) ([]*runs.Run, error) {
	ballots := make([]ballot, len(s.Runs))
	selection := "where " + c.text
	for r, run := range s.Runs {
		if ballots[r] = s.poll(run, testimonies); !ballots[r].heard() {
			return nil, fmt.Errorf("%s: it has no %s, and shares no question with a run that has; audit it apart",
				run.Path, c.field)
		}
		if ballots[r].divided() {
			selection = "where " + c.text + " in every run"
		}
	}
	views := make([]*runs.Run, len(s.Runs))
	for r, run := range s.Runs {
		view, err := s.view(run, selection, func(of *runs.Run) []bool {
			if of == run {
				return ballots[r].kept()
			}
			return s.poll(of, testimonies).kept()
		})
		if err != nil {
			return nil, err
		}
		views[r] = s.withUntested(view, c, ballots, r, testimonies)
	}
	return views, nil
}

// withUntested gives the view of the rth run a finding if the condition has hidden its errors or its
// missing questions, only because there was no value to test.
func (s Study) withUntested(view *runs.Run, c condition, ballots []ballot, r int, all []testimony) *runs.Run {
	run := s.Runs[r]
	i := slices.IndexFunc(all, func(t testimony) bool { return t.run.Name == run.Name })
	if i < 0 {
		return view
	}
	failed := 0
	for q, own := range runs.Locate(run, all[i].run) {
		if ballots[r][q].untested() && all[i].votes[own].untested() {
			failed++
		}
	}
	if failed > 0 {
		return withFinding(view, runs.Warning, "where-untested", failuresUntested(c, failed))
	}
	for o, other := range s.Runs {
		if !slices.ContainsFunc(ballots[o], vote.untested) {
			continue
		}
		if overlap := s.overlap(run, other); !overlap.disjoint && !s.apart(run, other) {
			lacked := lists.Filter(overlap.onlyB, func(q int) bool { return ballots[o][q].untested() })
			if lacked != nil {
				return withFinding(view, runs.Note, "where-untested", lackedUntested(c, len(lacked), other))
			}
		}
	}
	return view
}

// view returns the questions of a run that keeps marks. Under On "all" a run may have none of them,
// and then fails them all.
func (s Study) view(run *runs.Run, selection string, keeps func(*runs.Run) []bool) (*runs.Run, error) {
	kept := keeps(run)
	if !slices.Contains(kept, true) && s.Options.On == "all" {
		run = s.OnAll().Runs[slices.Index(s.Runs, run)]
		kept = keeps(run)
	}
	return run.Filter(selection, func(i int) bool { return kept[i] })
}

// views narrows every run, by its own place and its questions'.
func (s Study) views(selection string, keep func(run, question int) bool) (views []*runs.Run, err error) {
	for r, run := range s.Runs {
		view, err := run.Filter(selection, func(i int) bool { return keep(r, i) })
		if err != nil {
			return nil, err
		}
		views = append(views, view)
	}
	return views, nil
}
