package runs

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/assay/assay/loaders/benchmarks"
)

// An Outcome is what every question has: its labels, its scores and what they are computed from.
type Outcome struct {
	benchmarks.Labels

	Values []float64 // by Measure.Column; NaN where the row has none
	Ranks  []int32   // where the gold items stand in the ranked list, ascending from 1
	Gold   int32     // the number of gold items
	Depth  int32     // the length of the ranked list, or -1 without one

	// ResponseLength is the length of the system's answer in code points, or -1 if not recorded.
	ResponseLength int32

	// These are squad.Sum of the texts, or 0 without any.
	QuestionSum, ResponseSum uint32
}

// An Entry is one question as it is given to [New].
type Entry struct {
	Outcome

	Detail     *Detail // may be nil
	Trials     []Entry // the repeats, where Values are their means
	Record     Record  // where its texts and other fields are
	GoldRecord Record  // and where the gold file's are
}

// Detail holds what few rows of a large file have.
type Detail struct {
	Error           string
	SetAside        string // why the question counts in no score
	Unanswered      bool   // known from the gold file, or from another run, only
	Rerun           bool   // listed as merged in from another run
	EmptyJudgeReply bool
	NoneRelevant    bool // it was judged and has no gold, so that it scores 0
	Options         []string
	Stem            string    // the question without its options, kept where it has any
	Answer          int       // the index of the right option, or -1
	Grades          []float64 // of the gold items, those in Ranks first; nil if all are equal
	Votes           []float64 // each judge's verdict
}

func (d Detail) isEmpty() bool {
	flagged := d.Unanswered || d.Rerun || d.EmptyJudgeReply
	listed := len(d.Options)+len(d.Grades)+len(d.Votes) > 0
	said := d.NoneRelevant || d.Error != "" || d.SetAside != ""
	return !flagged && !listed && !said
}

// New makes a run of n questions, which must have different ids and come in the order of
// [CompareIDs]. It may ask for one twice, and copies all that it is given. The account needs only the
// rows read, merged and filtered out: New adds what became of each question, and refuses a total that does
// not balance.
func New(info Info, n int, entry func(i int) Entry) (*Run, error) {
	if n < 1 {
		return nil, errors.New("a run needs at least one question")
	}
	r, err := build(info, n, entry)
	if err != nil {
		return nil, err
	}
	r.Account = r.Account.plus(r.tally())
	if a := r.Account; a.Read != a.Scored+a.Failed+a.Merged+a.SetAside {
		return nil, fmt.Errorf("internal error: the rows do not add up: %s", a.sum())
	}
	return r, nil
}

func build(info Info, n int, entry func(i int) Entry) (*Run, error) {
	r := &Run{Info: info.clone(), store: &store{questions: n, ids: make([]string, 0, n)}}
	for _, m := range r.Measures {
		for len(r.values) <= m.Column {
			r.values = append(r.values, nil)
		}
		r.values[m.Column] = make([]float64, 0, n)
	}
	var repeated []int // the questions with trials, whose entries are asked for again rather than held
	end := int32(n)
	for i := range n {
		e := entry(i)
		if i > 0 && CompareIDs(r.store.ids[i-1], e.ID) >= 0 {
			return nil, fmt.Errorf("the id %q is repeated or out of order", e.ID)
		}
		if err := r.add(&e); err != nil {
			return nil, err
		}
		if len(e.Trials) == 0 {
			continue
		}
		r.store.trials.set(i, n, span{end, end + int32(len(e.Trials))})
		repeated, end = append(repeated, i), end+int32(len(e.Trials))
	}
	for _, i := range repeated {
		e := entry(i)
		for _, trial := range e.Trials {
			trial.Labels, trial.GoldRecord = e.Labels, e.GoldRecord
			if err := r.add(&trial); err != nil {
				return nil, err
			}
		}
	}
	return r, nil
}

func (r *Run) add(e *Entry) error {
	if len(e.Values) < len(r.values) {
		return fmt.Errorf("the question %q has too few values for the run's measures", e.ID)
	}
	for column, values := range r.values {
		if values != nil {
			r.values[column] = append(values, e.Values[column])
		}
	}
	r.store.add(e)
	return nil
}

// clone gives a run its own copy of whatever can be changed in place, and signs its findings.
func (info Info) clone() Info {
	info.Measures, info.Reported = slices.Clone(info.Measures), slices.Clone(info.Reported)
	info.Keys, info.Reasons = slices.Clone(info.Keys), slices.Clone(info.Reasons)
	info.Findings, info.Costs = slices.Clone(info.Findings), maps.Clone(info.Costs)
	for i := range info.Findings {
		info.Findings[i].Run = info.Name
	}
	return info
}
