package analysis

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sync/atomic"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/work"
)

// A Score is one run's mean on one metric, over all its questions or over a slice of them.
type Score struct {
	Group  string `json:"group,omitzero"` // its benchmark or question set, if the study has several
	Run    string `json:"run"`
	Metric string `json:"metric"`
	Slice  string `json:"slice"` // All, or the label
	Estimate
	Errors int `json:"errors"` // questions with an error or no verdict, which count as failures

	scale      scale
	direction  Direction
	stands     string  // the run's own name for the metric, if it has another
	failure    float64 // what an error scores; NaN if it is left out
	unanswered int     // questions that count although the run has no row for them
}

// IsCount reports whether every question scored 0 or 1, so that the mean is a count over N.
func (s Score) IsCount() bool { return s.scale.binary && s.Categories == 0 }

// All names the slice that holds every question.
const All = "all"

// Scores are the means of runs, with their intervals.
type Scores struct {
	Rows []Score
	Status

	runs  []string
	by    string
	marks Comparisons // the tests behind its bold and superscripts, if it is marked
}

// Scores scores each run on the metrics, by default on all that its file allows.
func (s Study) Scores(metrics ...string) Scores { return s.scores("", metrics) }

// ScoresBy scores each run within each value of a field or a metric, or of several with commas
// between them, as in "category,hit@10".
func (s Study) ScoresBy(field string, metrics ...string) Scores {
	if err := s.checkField(field); err != nil {
		return Scores{Status: failed(err)}
	}
	return s.scores(field, metrics)
}

// each runs n tasks on all cores, and shows their progress.
func (s Study) each(task string, n int, do func(i int) error) error {
	var done atomic.Int64
	s.progress(task, 0, n)
	return work.Each(s.Options.Context, n, func(i int) error {
		defer func() { s.progress(task, int(done.Add(1)), n) }()
		return do(i)
	})
}

func (s Study) scores(by string, asked []string) Scores {
	result := Scores{Status: s.status(), runs: s.Names(), by: by}
	err := s.eachGroup(asked, func(g Group, metrics []string) error {
		if g.lacksField(by) {
			return nil
		}
		type key struct{ study, by, metrics string }
		rows, err := kept(s, key{g.identity(), by, fmt.Sprintf("%q", metrics)}, func() ([]Score, error) {
			return g.scoreAll(by, metrics)
		})
		for _, row := range rows {
			row.Group = g.Name
			result.Rows = append(result.Rows, row)
		}
		return err
	})
	if err == nil {
		err = s.checkAverage()
	}
	if err != nil {
		return Scores{Status: failed(err)}
	}
	return result
}

// lacksField reports whether the group is one of several, and has nothing to be sliced by.
func (g Group) lacksField(by string) bool { return by != "" && g.Name != "" && !g.HasLabels(by) }

func (s Study) scoreAll(by string, metrics []string) ([]Score, error) {
	type job struct {
		*column
		slice
		direction Direction
	}
	var jobs []job
	for _, name := range metrics {
		direction := s.Direction(name)
		for _, c := range s.columns(name) {
			parts := []slice{{All, c.attempted()}}
			if by != "" {
				label, err := s.labels(c.run, by)
				if err != nil {
					return nil, err
				}
				parts = sliceBy(parts[0].indices, label)
			}
			for _, part := range parts {
				jobs = append(jobs, job{c, part, direction})
			}
		}
	}
	rows := make([]Score, len(jobs))
	err := s.each("scoring", len(jobs), func(i int) (err error) {
		rows[i], err = s.score(jobs[i].column, jobs[i].slice, jobs[i].direction)
		return err
	})
	slices.SortStableFunc(rows, func(a, b Score) int {
		return cmp.Or(slices.Index(metrics, a.Metric)-slices.Index(metrics, b.Metric), CompareLabels(a.Slice, b.Slice))
	})
	return rows, err
}

func (s Study) score(c *column, part slice, direction Direction) (Score, error) {
	score := Score{
		Run: c.run.Name, Metric: c.name, Slice: part.name,
		scale: c.scale, direction: direction, failure: c.failure, stands: c.stands,
	}
	for _, i := range part.indices {
		if len(c.lost) > 0 && c.lost[i] > 0 {
			score.Errors++
		}
		if s.Options.On == "all" && c.run.Row(i).Unanswered() {
			score.unanswered++
		}
	}
	counted := part.indices
	if c.leavesOutErrors() {
		counted = lists.Filter(counted, func(i int) bool { return !math.IsNaN(c.values[i]) })
	}
	values, clusters := c.values, s.clusters(c.run)
	if len(counted) < len(values) {
		values, clusters = pick(values, counted), pick(clusters, counted)
	}
	var err error
	score.Estimate, err = s.rules().MeanOfCategories(values, s.strataOf(c.run, counted), clusters, c.scale.within())
	return score, err
}

// Marked returns the scores as a paper shows them: each run has a letter, a superscript names the
// runs that it beats, and bold marks those that cannot be told from the best.
func (s Scores) Marked(comparisons Comparisons) Scores {
	s.Err, s.marks = cmp.Or(s.Err, comparisons.Err), comparisons
	return s
}

// Only returns the scores on one metric.
func (s Scores) Only(metric string) Scores {
	s.Rows = lists.Filter(s.Rows, func(r Score) bool { return r.Metric == metric })
	return s
}

// bestFirstByName is bestFirst, with ties in the order of the runs' names so that the files' cannot matter.
func bestFirstByName(a, b Score) int { return cmp.Or(bestFirst(a, b), cmp.Compare(a.Run, b.Run)) }

// bestFirst orders scores on one metric from the best or, if it has no direction, from the highest.
func bestFirst(a, b Score) int {
	if a.direction == LowerIsBetter {
		return cmp.Compare(a.Mean, b.Mean)
	}
	return cmp.Compare(b.Mean, a.Mean)
}
