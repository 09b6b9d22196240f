package report

import (
	"fmt"
	"math"
	"slices"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/words"
)

// A benchmark is the runs on one set of questions, with their overview.
type benchmark struct {
	name  string // "" if the report has no other
	study analysis.Study
	analysis.Overview
}

func (s subject) benchmarks() ([]benchmark, error) {
	if len(s.study.Runs) == 0 {
		return nil, nil
	}
	var all []benchmark
	groups := s.study.Groups()
	for _, g := range groups {
		if !g.HasMetrics() {
			g = g.WithOwnMetrics()
		}
		if !g.HasLabels("category") {
			g.Options.Average = ""
		}
		b := benchmark{g.Name, g.Study, g.Overview(s.by)}
		if b.Err != nil {
			return nil, b.Err
		}
		if len(groups) == 1 {
			b.name = ""
		}
		all = append(all, b)
	}
	return all, nil
}

// runsBestFirst names all the runs, with those that have no scores last.
func (b benchmark) runsBestFirst() (names []string) {
	for _, score := range b.scores() {
		names = append(names, score.Run)
	}
	unscored := slices.DeleteFunc(b.study.Names(), func(name string) bool { return slices.Contains(names, name) })
	return append(names, unscored...)
}

// scores returns each run's headline score, the best first.
func (b benchmark) scores() (scores []analysis.Score) {
	for _, r := range b.Rows {
		scores = append(scores, r.Score)
	}
	return append(scores, b.Unranked...)
}

// openingPart returns the part that gives the answer, or none if the report is a single result.
func (r Report) openingPart(benchmarks []benchmark) []part {
	if len(benchmarks) == 0 && len(r.subject.audits) == 0 {
		return nil
	}
	return []part{{id: "summary", title: "Summary", write: func(m *markup) {
		r.writeGate(m)
		r.writeClaimsOpening(m)
		for _, b := range benchmarks {
			m.raw(`<div class="opening">`)
			if b.name != "" {
				m.add(`<h3 class="group">%s</h3>`, b.name)
			}
			r.writeHeadline(m, b)
			m.standings(b)
			r.writeRemarks(m, b)
			m.raw("</div>")
		}
	}}}
}

// sectionOf returns the id of a group's section, and whether the page has it.
func (r Report) sectionOf(group, name string) (id string, has bool) {
	has = slices.ContainsFunc(r.shown(), func(s Section) bool { return s.Name == name && s.Group == group })
	return anchor(Section{Name: name, Group: group}.Path()), has
}

func (r Report) writeGate(m *markup) {
	if gate, has := r.sectionOf("", "gate"); has && r.Failed {
		m.add(`<p class="warning"><strong>The gate failed.</strong> <a href="#%s">See why</a></p>`, gate)
	}
}

func (r Report) writeHeadline(m *markup, b benchmark) {
	if len(b.Rows) > 0 {
		m.add(`<p class="headline">%s</p>`, b.Headline())
	} else {
		m.raw(`<p class="headline">These are questions without results, so there are no scores.</p>`)
	}
	if warning := b.Warning(); warning != "" {
		findings, _ := r.sectionOf(b.name, "findings")
		m.add(`<p class="warning"><strong>Warning:</strong> %s <a href="#%s">All findings</a></p>`, warning, findings)
	}
}

// standingsUnfolded leaves room on the first screen for what is said of a leaderboard.
const standingsUnfolded = 12

func stillLeading(rows []analysis.Standing) string {
	leading := lists.Filter(rows, func(r analysis.Standing) bool { return r.Leading })
	if len(leading) == 0 {
		return ""
	}
	return ", " + words.Int(len(leading)) + " of them not significantly below the best"
}

// standings lists the scores, each with its interval drawn on a scale that they share.
func (m *markup) standings(b benchmark) {
	if len(b.Rows) == 0 {
		return
	}
	place := scaleFor(b.Rows)
	m.raw(`<ol class="standings">`)
	scores := b.scores()
	folded := len(scores) > analysis.Crowd
	for i, score := range scores {
		if folded && i == standingsUnfolded {
			m.add(`</ol><details class="fold"><summary>The other %s runs%s</summary><ol class="standings">`,
				words.Int(len(scores)-i), stillLeading(b.Rows[min(i, len(b.Rows)):]))
		}
		rank, class, metric := "", "unranked", score.Metric+" "
		if i < len(b.Rows) {
			rank, class, metric = fmt.Sprint(b.Rows[i].Rank), "behind", ""
			if b.Rows[i].Leading {
				class = "leading"
			}
		}
		if len(b.Rows) == 1 && len(b.Unranked) == 0 {
			rank = ""
		}
		m.add(`<li class="%s"><span class="rank">%s</span><span class="name">%s</span><b class="score">%s</b>`,
			class, rank, score.Run, score.MeanText())
		m.raw(`<span class="plot" aria-hidden="true">`)
		if rank != "" && len(b.Rows) > 1 {
			m.add(`<i style="left:%s%%;right:calc(100%% - %s%%)"></i><b style="left:%s%%"></b>`,
				place(score.Low, score.Mean), place(score.High, score.Mean), place(score.Mean, 0))
		}
		m.add(`</span><span class="detail">%s%s, n = %s%s</span></li>`,
			metric, score.IntervalText(), words.Int(score.N), errorsOf(score))
	}
	if m.raw("</ol>"); folded {
		m.raw("</details>")
	}
	m.add(`<p class="note">Each score has its %s interval.`, words.Level(b.Rows[0].Confidence))
	if len(b.Rows) > 1 {
		m.raw("Bold marks the best run and any not significantly below it.")
	}
	for _, note := range b.Notes() {
		m.add("%s", note)
	}
	m.raw("</p>")
}

func errorsOf(score analysis.Score) string {
	if score.Errors == 0 {
		return ""
	}
	return ", " + words.Count(score.Errors, "error")
}

// scaleFor returns a function that places a value, or a stand-in for an undefined one, from 0 to 100.
func scaleFor(rows []analysis.Standing) func(x, otherwise float64) string {
	low, high := math.Inf(1), math.Inf(-1)
	for _, r := range rows {
		for _, x := range []float64{r.Low, r.Mean, r.High} {
			if !math.IsNaN(x) {
				low, high = min(low, x), max(high, x)
			}
		}
	}
	return func(x, otherwise float64) string {
		if math.IsNaN(x) {
			x = otherwise
		}
		if low >= high {
			return "50"
		}
		return fmt.Sprintf("%.1f", 100*(x-low)/(high-low))
	}
}

func (r Report) writeRemarks(m *markup, b benchmark) {
	m.raw(`<dl class="facts">`)
	for _, remark := range b.Remarks() {
		m.add(`<dt>%s</dt><dd>%s`, remark.Topic, remark.Text)
		if remark.A != "" {
			m.add(`<a class="onward" href="%s">See where they differ</a>`, addressOf(b, remark))
		}
		m.raw("</dd>")
	}
	r.writeDoubt(m, b)
	m.add(`<dt>The questions</dt><dd><a href="%s">Browse them all</a>, with each run’s result.</dd></dl>`,
		addressOf(b, analysis.Remark{}))
}
