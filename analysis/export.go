package analysis

import (
	"math"
	"slices"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"github.com/assay/assay/loaders"
)

// Frame returns the joined table: a row for each question, and a column named run:metric for each
// run's values as they are scored. An error is 0 there, with its message under run:error, and a
// question that a run lacks or sets aside is NaN.
func (s Study) Frame(metrics ...string) dataframe.DataFrame {
	metrics, err := s.choose(metrics)
	if err != nil {
		return dataframe.DataFrame{Err: err}
	}
	union := s.union()
	labels := func(of func(*loaders.Question) string) []string { return collect(union.Questions, of) }
	columns := []series.Series{series.New(labels(func(q *loaders.Question) string { return q.ID }), series.String, "id")}
	addText := func(name string, texts []string) {
		if slices.ContainsFunc(texts, func(text string) bool { return text != "" }) {
			columns = append(columns, series.New(texts, series.String, name))
		}
	}
	places := collect(s.Runs, func(run *loaders.Run) []int { return locate(union, run) })
	for _, field := range unique(append([]string{"category", "cluster"}, s.Options.Fields...)) {
		texts := make([]string, len(union.Questions))
		for r, run := range s.Runs {
			for row, i := range places[r] {
				if i >= 0 && texts[row] == "" {
					texts[row] = run.Label(run.Questions[i], field)
				}
			}
		}
		addText(field, texts)
	}
	for r, run := range s.Runs {
		failures := make([]string, len(union.Questions))
		for _, name := range metrics {
			c := s.column(run, name)
			if c == nil {
				continue
			}
			values := slices.Repeat([]float64{math.NaN()}, len(union.Questions))
			for row, i := range places[r] {
				if i < 0 {
					continue
				}
				if values[row] = c.values[i]; len(c.lost) > 0 && c.lost[i] > 0 {
					if failures[row] = run.Questions[i].Error; failures[row] == "" {
						failures[row] = "no verdict"
					}
				}
			}
			columns = append(columns, series.New(values, series.Float, run.Name+":"+name))
		}
		addText(run.Name+":error", failures)
	}
	return dataframe.New(columns...)
}
