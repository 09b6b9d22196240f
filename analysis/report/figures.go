package report

import (
	"cmp"
	"slices"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/figures"
	"github.com/assay/assay/loaders/runs"
)

// mostInAMatrix is the number of runs whose every pair fits a page.
const mostInAMatrix = 20

// figures returns those that one benchmark's results allow.
func (a *audit) figures() (all []Figure) {
	s, scores, compared, metrics := a.study, a.scores, a.comparisons, a.focus()
	onFile := len(s.Entries) > 0
	if onFile && len(scores.Rows) > 0 {
		// Its figures name the runs by their systems, as its tables do.
		s = s.Benchmarks()[0].Study
		if len(s.Options.Metrics) == 0 {
			if shown := s.Wide(analysis.ByBenchmark).Metric; shown != "" {
				metrics = []string{shown}
			}
		}
		scores, compared = s.Scores(metrics...), s.CompareInBrief("", metrics...)
	}
	add := func(name string, f figures.Figure) { all = append(all, Figure{Name: name, Figure: f}) }
	if len(a.scores.Rows) > 0 {
		// Figures keep to the metrics that the user chose, or to the headline.
		for _, metric := range metrics {
			suffix := ""
			if len(metrics) > 1 {
				suffix = "-" + fileName(metric)
			}
			if !onFile { // otherwise it is drawn from the tables, with their quoted rows
				add("scores"+suffix, scores.Only(metric).Figure())
			}
			if comparisons := compared.Only(metric); len(comparisons.Rows) > 0 {
				add("gaps"+suffix, comparisons.Figure())
				add("wins"+suffix, comparisons.TallyFigure())
				_, pairs := comparisons.Count()
				isCrowd := pairs > len(comparisons.Rows) // whose matrix keeps to the best
				if isCrowd || s.Options.Baseline == "" && len(s.Runs) <= mostInAMatrix {
					add("matrix"+suffix, comparisons.MatrixFigure())
				}
			}
			if by := cmp.Or(a.By, "category"); s.HasLabels(by) {
				add("heatmap"+suffix, s.ScoresBy(by, metric).Figure())
			}
		}
		if slices.ContainsFunc(s.Runs, func(r *runs.Run) bool { return r.Ranked }) {
			add("saturation", s.Saturation().Figure())
		}
		if len(s.Runs) > 1 && s.HasJudgedAnswers() {
			add("judge", s.JudgeChecks().Figure())
		}
		add("bootstrap", s.BootstrapFigure(metrics[0]))
	}
	if len(a.probes.Rows) > 0 {
		add("probes", a.probes.Figure())
		add("lengths", a.probes.LengthFigure())
	}
	return all
}

func (a *audit) makeExtras() extras { return extras{figures: a.figures()} }
