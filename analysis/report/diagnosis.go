package report

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/assay/assay/analysis"
)

var diagnosisSections = []string{"failures", "suspects", "headroom"}

// addDiagnosis adds the sections on why questions fail, and on how much is left to gain.
func (a *audit) addDiagnosis() {
	s, limits := a.study, a.Limits
	if a.wants("failures", true, false) {
		var evidence []string
		if limits.K > 0 {
			evidence = []string{"hit@" + strconv.Itoa(limits.K)}
		}
		failures := s.FailuresBy(cmp.Or(a.By, "category"), evidence...)
		// Two files are taken for one system only if the user asked for this section by name.
		assumed := slices.ContainsFunc(failures.Rows, func(d analysis.Diagnosis) bool { return d.Assumed })
		if a.wants("failures", failures.Err == nil && !assumed, false) {
			a.add("failures", failures, failures.Rows, true)
			limits.K = 0 // it has had its use, and need not call for headroom too
		}
	}
	if a.wants("suspects", true, false) {
		suspects := s.Suspects("", limits.Errata)
		if a.wants("suspects", len(suspects.Rows) > 0, false) {
			a.add("suspects", suspects, suspects.Rows, true)
		}
	}
	if a.wants("headroom", true, limits != analysis.Limits{}) {
		headroom := s.Headroom("", a.Limits)
		a.add("headroom", headroom, headroom.Rows, true)
	}
}

// keepDiagnosisThatApplies drops what the group cannot give and another can. What none can give stays, to be refused.
func (a *audit) keepDiagnosisThatApplies(groups []analysis.Group) {
	forOthers := func(fails func(analysis.Study) error) bool {
		return fails(a.study) != nil &&
			slices.ContainsFunc(groups, func(g analysis.Group) bool { return fails(g.Study) == nil })
	}
	if forOthers(func(s analysis.Study) error { return s.CheckErrata(a.Limits.Errata) }) {
		a.Limits.Errata = ""
	}
	a.Show = slices.DeleteFunc(slices.Clone(a.Show), func(section string) bool {
		switch section {
		case "failures":
			return forOthers(func(s analysis.Study) error { return s.Failures().Err })
		case "suspects":
			return forOthers(func(s analysis.Study) error { return s.Suspects("", "").Err })
		}
		return false
	})
}
