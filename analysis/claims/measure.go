package claims

import (
	"fmt"
	"slices"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/analysis/internal/metric"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/loaders/runs"
)

// settleMetrics gives a table's row the metric of its result file that yields its figures. A table
// often names its metric only in a caption, and the file's first metric need not be that one.
func (a *Audit) settleMetrics() {
	for _, rows := range a.Study.Runs {
		run := a.File.Runs[rows.Name]
		isOfRow := func(c Claim) bool { return c.Run.Run == rows.Name && kinds[c.Kind].part != "" }
		if run.Metric != "" || !slices.ContainsFunc(a.File.Claims, isOfRow) {
			continue
		}
		if run.Metric = a.metricBehind(rows); run.Metric != "" {
			a.File.Runs[rows.Name] = run
			a.metricNotes = append(a.metricNotes, fmt.Sprintf(
				"The table names no metric for %s, whose figures are those of %s in its rows.", rows.Name, run.Metric))
		}
	}
}

// metricBehind returns the metric that gives most of a row's figures, unless that is the file's first.
func (a *Audit) metricBehind(rows *runs.Run) string {
	study, row := a.Study, a.rowOf(rows.Name)
	study.Runs = []*runs.Run{rows}
	figures := lists.Map(row.cells, func(c cell) analysis.Printed { return c.Printed })
	if row.overall != nil {
		figures = append(figures, *row.overall)
	}
	// Among dozens of metrics, one would give a few figures by chance if they had few digits.
	finest := coarse
	if len(figures) < 3 {
		finest /= 10
	}
	given := func(name string) int {
		return len(lists.Filter(figures, func(figure analysis.Printed) bool {
			isUsual := func(m analysis.Match) bool { return m.IsUsual(m.Slice) }
			return figure.Slack < finest && slices.ContainsFunc(study.Readings(figure, name).Rows, isUsual)
		}))
	}
	best, most := "", max(given(study.Headline()), len(figures)/2)
	for _, name := range metric.Searched(rows) {
		if most == len(figures) {
			break
		}
		if n := given(name); n > most {
			best, most = name, n
		}
	}
	return best
}
