package draft

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/internal/datum"
	"github.com/assay/assay/loaders/internal/naming"
	"github.com/assay/assay/loaders/runs"
)

// AsTrials is the rule under which every row of an id is a trial, and none a copy.
const AsTrials = "trials"

// MergeCopies leaves one entry for each id. rule settles copies that disagree: first, last, mean,
// [AsTrials], or "" to refuse them.
func (r *Run) MergeCopies(rule string) error {
	if r.isStrictlySorted() {
		return nil
	}
	r.sort()
	for _, kind := range labelKinds {
		r.qualifyIDs(kind)
	}
	m := merger{run: r, rule: rule}
	merged := r.Questions[:0]
	for rows := range sameKey(r.Questions, func(q *Row) string { return q.ID }) {
		q, err := m.question(rows)
		if err != nil {
			return err
		}
		merged = append(merged, q)
	}
	r.Account.Merged = len(r.Questions) - len(merged)
	r.Questions = merged
	m.report()
	return nil
}

// isStrictlySorted reports whether the rows are in order and without copies, as in most files.
func (r *Run) isStrictlySorted() bool {
	for i := 1; i < len(r.Questions); i++ {
		if naming.Compare(r.Questions[i-1].ID, r.Questions[i].ID) >= 0 {
			return false
		}
	}
	return true
}

// qualifyIDs puts a label before every id if ids start again under each label, since those rows
// are different questions and no copies.
func (r *Run) qualifyIDs(kind labelKind) {
	restarts := false
	for i := 1; i < len(r.Questions) && !restarts; i++ {
		a, b := r.Questions[i-1], r.Questions[i]
		if labelA, labelB := *kind.of(a), *kind.of(b); a.ID == b.ID && labelA != labelB {
			sameText := hasText(a) && a.QuestionSum == b.QuestionSum
			restarts = labelA != "" && labelB != "" && !sameText
		}
	}
	if !restarts {
		return
	}
	for _, q := range r.Questions {
		q.ID = naming.Join(*kind.of(q), q.ID)
	}
	r.sort()
	r.Find(runs.Note, "ids-qualified",
		"the same id occurs in more than one %s, so questions are told apart by %[1]s and id", kind.name)
}

// sameKey yields each stretch of neighbouring rows that share a key.
func sameKey(rows []*Row, key func(*Row) string) iter.Seq[[]*Row] {
	return func(yield func([]*Row) bool) {
		for start, end := 0, 0; start < len(rows); start = end {
			for end = start + 1; end < len(rows) && key(rows[end]) == key(rows[start]); {
				end++
			}
			if !yield(rows[start:end]) {
				return
			}
		}
	}
}

// A merger makes one entry of each id's rows, and counts what it did.
type merger struct {
	run                         *Run
	rule                        string
	copies, conflicts, repeated int
}

func (m *merger) question(rows []*Row) (*Row, error) {
	if len(rows) == 1 {
		return rows[0], nil
	}
	// A question is set aside only if all its rows are.
	if counted := lists.Filter(rows, func(q *Row) bool { return q.SetAside == "" }); len(counted) > 0 {
		rows = counted
	}
	epoch := func(q *Row) string { return q.Origin.Epoch }
	slices.SortStableFunc(rows, func(a, b *Row) int { return naming.Compare(epoch(a), epoch(b)) })
	var trials []*Row
	for copies := range sameKey(rows, epoch) {
		if m.rule == AsTrials {
			trials = append(trials, copies...)
			continue
		}
		q, err := m.trial(copies)
		if err != nil {
			return nil, err
		}
		trials = append(trials, q)
	}
	if len(trials) == 1 {
		return trials[0], nil
	}
	m.repeated++
	return m.run.combine(trials), nil
}

// trial picks among copies of one trial.
func (m *merger) trial(copies []*Row) (*Row, error) {
	results := m.contenders(copies)
	first := results[0]
	uniteGold(first, copies)
	differing := slices.IndexFunc(results, func(q *Row) bool { return !m.run.sameResult(first, q) })
	if differing < 0 {
		m.copies += len(copies) - 1
		return first, nil
	}
	m.copies += len(copies) - len(results)
	m.conflicts++
	switch m.rule {
	case "first":
		return first, nil
	case "last":
		return results[len(results)-1], nil
	case "mean":
		return m.run.combine(results), nil
	}
	if other := results[differing]; hasText(first) && hasText(other) && first.QuestionSum != other.QuestionSum {
		return nil, fmt.Errorf("%s and %s both have the id %s but are different questions; list the fields that "+
			"tell questions apart as id in %s", m.run.Place(first.At), m.run.Place(other.At), datum.Excerpt(first.ID),
			option.MappingFile)
	}
	return nil, fmt.Errorf("%s and %s both have the id %s but disagree; "+
		"choose with %s first, last or mean, or trials if each row is a sample; "+
		"or name the field that tells them apart as run or epoch in %s", m.run.Place(first.At),
		m.run.Place(results[differing].At), datum.Excerpt(first.ID), option.Duplicates, option.MappingFile)
}

// contenders returns the copies that may count. One with no result gives way to one with a result,
// and so does an error, as after a retry, unless a rule says which copy counts.
func (m *merger) contenders(copies []*Row) []*Row {
	results := lists.Filter(copies, func(q *Row) bool {
		if q.Error != "" {
			return m.rule != ""
		}
		return m.run.judged(q)
	})
	if len(results) > 0 {
		return results
	}
	failure := max(0, slices.IndexFunc(copies, func(q *Row) bool { return q.Error != "" }))
	return copies[failure : failure+1]
}

func (m *merger) report() {
	r := m.run
	if m.copies > 0 {
		r.Find(runs.Note, "copies-merged", "%s merged: each repeats another row's id with the same result or with none",
			words.Count(m.copies, "row"))
	}
	if m.conflicts > 0 {
		r.Find(runs.Note, "copies-resolved", "%s had rows that disagree; the rule applied was %s",
			words.Count(m.conflicts, "question"), m.rule)
	}
	if m.repeated == 0 {
		return
	}
	r.Find(runs.Note, "trials-averaged", "%s had several trials, which are averaged within the question",
		words.Count(m.repeated, "question"))
	// Formats whose rows are simply trials take their own mean over the rows.
	const lastDigit = 0.0005
	if byQuestion, byTrial := r.headlineMeans(); m.rule == AsTrials && math.Abs(byQuestion-byTrial) > lastDigit {
		r.Find(runs.Warning, "trials-uneven", "some questions have more trials than others; here each question counts "+
			"once, which gives %s, and the harness counts each trial once, which gives %s",
			words.Fixed(byQuestion, 4), words.Fixed(byTrial, 4))
	}
}

// uniteGold gives q the gold of all its rows in a gold file, which may have a row for each item.
func uniteGold(q *Row, rows []*Row) {
	if len(rows) == 1 {
		return
	}
	for spelling := range q.Golds {
		grades := map[string]float64{}
		for _, row := range rows {
			own := row.Golds[spelling]
			for i, item := range own.Items {
				grade := 1.0
				if own.Grades != nil {
					grade = own.Grades[i]
				}
				grades[item] = max(grades[item], grade)
			}
		}
		united := GoldSet{Items: naming.SortedKeys(grades)}
		for _, item := range united.Items {
			united.Grades = append(united.Grades, grades[item])
		}
		q.Golds[spelling], q.Gold = united, max(q.Gold, int32(len(grades)))
	}
}

func (r *Run) sameResult(a, b *Row) bool {
	for _, m := range r.Measures {
		if !m.Cost && cmp.Compare(a.Values[m.Column], b.Values[m.Column]) != 0 {
			return false
		}
	}
	otherText := hasText(a) && hasText(b) && a.QuestionSum != b.QuestionSum
	sameQuestion := !otherText && a.Gold == b.Gold && a.Answer == b.Answer
	sameList := slices.Equal(a.Ranks, b.Ranks) && cmp.Or(a.List, &List{}).Text == cmp.Or(b.List, &List{}).Text
	return sameQuestion && sameList && (a.Error == "") == (b.Error == "")
}
