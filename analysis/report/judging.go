package report

import (
	"slices"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/loaders/runs"
)

var judgingSections = []string{"flips", "noise", "judges", "artefacts"}

// addJudging adds the sections on answers and their judges.
func (a *audit) addJudging() {
	a.addCorrections()
	a.addJudgeChecks()
	s := a.study
	if a.wants("flips", len(a.comparisons.Rows) > 0, false) {
		flips := s.Flips("", "", "")
		data := map[string]any{"a": flips.A, "b": flips.B, "metric": flips.Metric, "questions": flips.Rows}
		a.add("flips", flips, data, true)
	}
	hasTrials := slices.ContainsFunc(s.Runs, func(r *runs.Run) bool {
		return !r.Has(func(q runs.Row) bool { return q.NumTrials() < 2 })
	})
	if a.wants("noise", hasTrials, len(a.Repeats) > 0) {
		// The only noise in a run with a panel and no repeats is that of its judges, which has its own section.
		if hasTrials || len(a.Repeats) > 0 || len(s.Judges().Rows) == 0 {
			noise := s.Noise("", a.Repeats...)
			a.add("noise", noise, noise.Rows, true)
		}
	}
	if a.wants("artefacts", true, false) {
		artefacts := s.Artefacts("")
		a.add("artefacts", artefacts, artefacts.Rows, true)
	}
}

func (a *audit) addCorrections() {
	if a.Labels == "" {
		return
	}
	corrected := a.whole.Correct(a.Labels).Only(a.study.Names()...)
	a.add("corrected", corrected, corrected.Rows, len(corrected.Rows) > 0)
	a.add("corrected_gaps", corrected.Gaps, corrected.Gaps.Rows, len(corrected.Gaps.Rows) > 0)
}

func (a *audit) addJudgeChecks() {
	s := a.study
	named := slices.Contains(a.Show, "judges")
	var panels analysis.Judges
	if named {
		panels = s.Judges(s.Options.Metrics...)
	} else {
		panels = s.Judges()
	}
	inFull := a.wants("judges", s.HasJudgedAnswers(), false)
	findLeads := s.QuickLeads
	if inFull {
		findLeads = s.Leads
	}
	switch leads := findLeads(); {
	case leads.Skipped:
		a.add("judge_leads_skipped", leads, true, true)
	case len(leads.Rows) > 0 || leads.Err != nil || inFull:
		a.add("judge_leads", leads, leads.Rows, len(leads.Rows) > 0)
	}
	if inFull {
		gaps := s.GapChecks()
		// With nothing else to show, the error says what the checks need.
		if s.HasJudgedAnswers() || len(panels.Rows)+len(gaps.Rows) == 0 {
			checks := s.JudgeChecks()
			a.add("judge_checks", checks, checks.Rows, true)
		}
		if len(gaps.Rows) > 0 {
			a.add("judge_gaps", gaps, gaps.Rows, true)
		}
	}
	if len(panels.Rows) > 0 {
		a.add("judges", panels, panels.Rows, true)
	}
}
