package report

import (
	"slices"

	"github.com/assay/assay/analysis"
)

// writeDoubt gives the first lead on the judge that concerns the leader, if the report has any.
func (r Report) writeDoubt(m *markup, b benchmark) {
	section, has := r.sectionOf(b.name, "judge_leads")
	if !has || len(b.Rows) == 0 {
		return
	}
	leads := b.study.Leads().Rows
	if i := slices.IndexFunc(leads, func(l analysis.Lead) bool { return l.Run == b.Rows[0].Run }); i >= 0 {
		m.add(`<dt>The judge</dt><dd>%s. That is a reason to read the answers, not proof of error.`,
			leads[i].String())
		m.add(`<a class="onward" href="#%s">All checks</a></dd>`, section)
	}
}

// mostQuestionsDoubted bounds the time spent matching each answer with its key.
const mostQuestionsDoubted = 10_000

// addDoubts marks the answers whose verdicts the checks on the judge question, so that they can be read.
func (set *questionSet) addDoubts(study analysis.Study) {
	if len(set.IDs) > mostQuestionsDoubted {
		return
	}
	places := map[string]int{}
	for q, id := range set.IDs {
		places[id] = q
	}
	headline := study.Headline()
	for r, name := range set.Runs {
		alone, err := study.Select(name)
		if err != nil {
			continue
		}
		doubts := map[int][]string{}
		for _, doubt := range []string{analysis.PassedWithoutKey, analysis.FailedWithKey, analysis.JudgesDisagree} {
			// A run to which a check does not apply gives an error, and no rows.
			for _, c := range alone.Show(analysis.Choice{Metric: headline, Only: doubt}).Rows {
				if q, held := places[c.ID]; held {
					doubts[q] = append(doubts[q], doubt)
				}
			}
		}
		set.Answers[r].Doubts = doubts
	}
}
