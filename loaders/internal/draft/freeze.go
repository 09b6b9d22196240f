package draft

import (
	"fmt"
	"slices"

	"github.com/assay/assay/loaders/runs"
)

// Freeze makes the run that the draft has become.
func (r *Run) Freeze() (*runs.Run, error) {
	run, err := runs.New(r.Info, len(r.Questions), func(i int) runs.Entry { return r.Questions[i].entry() })
	if err != nil {
		return nil, fmt.Errorf("%s: %w", r.Path, err)
	}
	return run, nil
}

func (q *Row) entry() runs.Entry {
	e := runs.Entry{Outcome: q.Outcome, Record: q.record()}
	if q.Detail == &NoDetail {
		return e
	}
	e.Detail, e.GoldRecord = &q.Detail.Detail, q.goldRecord
	e.Trials = slices.Grow(e.Trials, len(q.Trials))
	for _, trial := range q.Trials {
		e.Trials = append(e.Trials, trial.entry())
	}
	return e
}

func (q *Row) record() runs.Record {
	if q.Origin == nil {
		return runs.Record{}
	}
	return runs.Record{Source: q.Origin.Source, Index: int(q.Index)}
}
