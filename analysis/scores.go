package analysis

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/assay/assay/internal/table"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/internal/work"
	"github.com/assay/assay/loaders"
)

// A Score is one run's mean on one metric, over all its questions or over a slice of them.
type Score struct {
	Run    string `json:"run"`
	Metric string `json:"metric"`
	Slice  string `json:"slice"` // All, or the label
	Estimate
	Errors int `json:"errors"` // questions with an error or no verdict, which score 0

	scale scale
}

// String gives the score with its interval.
func (s Score) String() string {
	return fmt.Sprintf("%s scores %s on %s (n = %s; 95%% interval %s).", s.Run, s.scale.value(s.Mean), s.Metric, words.Int(s.N), s.IntervalText())
}

// IsCount reports whether every question scored 0 or 1, so that the mean is a count over N.
func (s Score) IsCount() bool { return s.scale.binary }

// Text writes the score with its denominator, as in 88.0% (440/500).
func (s Score) Text() string {
	if s.IsCount() {
		return s.scale.value(s.Mean) + " (" + fraction(s.Mean, s.N, s.scale) + ")"
	}
	return s.scale.value(s.Mean) + " (n = " + words.Int(s.N) + ")"
}

// IntervalText writes the interval in the score's notation.
func (s Score) IntervalText() string { return span(s.scale.value, s.Low, s.High) }

// All names the slice that holds every question.
const All = "all"

// Scores are the means of runs, with their intervals.
type Scores struct {
	Rows []Score
	Result

	runs []string
	by   string
}

// Scores scores each run on the metrics, by default on all that its file allows.
func (s Study) Scores(metrics ...string) Scores { return s.scores("", metrics) }

// ScoresBy scores each run within each value of a field: category, cluster, or one of Options.Fields.
func (s Study) ScoresBy(field string, metrics ...string) Scores {
	if err := s.checkField(field); err != nil {
		return Scores{Result: failed(err)}
	}
	return s.scores(field, metrics)
}

func (s Study) checkField(field string) error {
	if err := s.ready(); err != nil {
		return err
	}
	if s.HasLabels(field) {
		return nil
	}
	if field != "category" && field != "cluster" {
		return fmt.Errorf("the field %q was not kept; name it in Options.Fields when opening the study", field)
	}
	return fmt.Errorf("%s: no question has a %s; take it from another file with --gold, or name another field", s.Runs[0].Path, field)
}

// HasLabels reports whether any question has a value for the field.
func (s Study) HasLabels(field string) bool {
	return slices.ContainsFunc(s.Runs, func(run *loaders.Run) bool {
		return run.Has(func(q *loaders.Question) bool { return run.Label(q, field) != "" })
	})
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
	metrics, err := s.choose(asked)
	if err != nil {
		return Scores{Result: failed(err)}
	}
	type job struct {
		*column
		slice
	}
	var jobs []job
	for _, name := range metrics {
		for _, c := range s.columns(name) {
			parts := []slice{{All, c.counted()}}
			if by != "" {
				parts = sliceBy(parts[0].indices, func(i int) string { return c.run.Label(c.run.Questions[i], by) })
			}
			for _, part := range parts {
				jobs = append(jobs, job{c, part})
			}
		}
	}
	result := Scores{Rows: make([]Score, len(jobs)), runs: s.Names(), by: by}
	err = s.each("scoring", len(jobs), func(i int) (err error) {
		result.Rows[i], err = s.score(jobs[i].column, jobs[i].slice)
		return err
	})
	if err != nil {
		return Scores{Result: failed(err)}
	}
	if by != "" {
		slices.SortStableFunc(result.Rows, func(a, b Score) int {
			if a.Metric != b.Metric {
				return slices.Index(metrics, a.Metric) - slices.Index(metrics, b.Metric)
			}
			return loaders.CompareIDs(a.Slice, b.Slice)
		})
	}
	result.Result = NewResult(result.layOut(nil), result.Rows)
	return result
}

func (s Study) score(c *column, part slice) (Score, error) {
	score := Score{Run: c.run.Name, Metric: c.name, Slice: part.name, scale: c.scale}
	for _, i := range part.indices {
		if len(c.lost) > 0 && c.lost[i] > 0 {
			score.Errors++
		}
	}
	var err error
	score.Estimate, err = s.Options.estimate(pick(c.values, part.indices), pick(s.clusters(c.run), part.indices), c.scale)
	return score, err
}

// layOut builds the table. decorate, if not nil, may change each row's run and score cells.
func (s Scores) layOut(decorate func(score Score, run, value *table.Cell)) Table {
	t := table.New("Scores", "run", "metric", ">score", ">95% interval", ">n", ">errors")
	rows := s.Rows
	if s.by != "" {
		t = table.New("Scores by "+s.by, s.by, "run", ">score", ">95% interval", ">n", ">errors")
	}
	for i, r := range rows {
		newMetric := i == 0 || rows[i-1].Metric != r.Metric
		if newMetric && (s.by != "" || len(s.runs) > 1) {
			t.Add(r.Metric)
		}
		first, second := r.Run, ""
		switch {
		case s.by == "" && len(s.runs) == 1:
			t.Title, t.Columns[0].Name, first = "Scores of "+r.Run, "metric", r.Metric
		case s.by == "":
		case len(s.runs) == 1:
			first = r.Slice
		case newMetric || rows[i-1].Slice != r.Slice:
			first, second = r.Slice, r.Run
		default:
			first, second = "", r.Run
		}
		errors := ""
		if r.Errors > 0 {
			errors = words.Int(r.Errors)
		}
		cells := t.Add(first, second, r.scale.value(r.Mean), span(r.scale.value, r.Low, r.High), fraction(r.Mean, r.N, r.scale), errors)
		if decorate != nil {
			decorate(r, &cells[0], &cells[2])
		}
	}
	t.DropEmptyColumns()
	if len(rows) > 0 {
		noteMethods(&t, "Intervals", collect(rows, func(r Score) string { return r.Method }), collect(rows, func(r Score) int { return r.Clusters }))
	}
	if slices.ContainsFunc(rows, func(r Score) bool { return r.N < 30 && strings.HasPrefix(r.Method, "BCa") }) {
		t.Note("A bootstrap interval on fewer than 30 questions tends to be too narrow.")
	}
	return t
}

// Marked returns the scores as a paper shows them: each run has a letter, a superscript names the
// runs that it beats, and bold marks those that cannot be told from the best.
func (s Scores) Marked(comparisons Comparisons) Scores {
	if s.Err != nil || comparisons.Err != nil || s.by != "" || len(comparisons.Rows) == 0 {
		if s.Err == nil {
			s.Err = comparisons.Err
		}
		return s
	}
	letter := func(run string) string {
		if len(s.runs) > 26 {
			return words.Int(slices.Index(s.runs, run) + 1)
		}
		return string(rune('a' + slices.Index(s.runs, run)))
	}
	verdicts := comparisons.verdicts()
	s.table = s.layOut(func(score Score, run, value *table.Cell) {
		run.Text = "(" + letter(score.Run) + ") " + run.Text
		var beaten []string
		best := Score{Estimate: Estimate{Mean: math.Inf(-1)}}
		rivals := filter(s.Rows, func(r Score) bool { return r.Metric == score.Metric })
		for _, other := range rivals {
			if verdicts[pairing{score.Metric, score.Run, other.Run}] == Better {
				beaten = append(beaten, letter(other.Run))
			}
			if other.Mean > best.Mean {
				best = other
			}
		}
		if value.Mark = strings.Join(beaten, ","); len(beaten) > 6 {
			value.Mark = words.Count(len(beaten), "run")
		}
		// Bold says nothing true unless every run was tested against the best.
		tested := len(rivals) > 1 && !loaders.LowerIsBetter(score.Metric) && !slices.ContainsFunc(rivals, func(r Score) bool {
			return r.Run != best.Run && verdicts[pairing{score.Metric, r.Run, best.Run}] == ""
		})
		value.Bold = tested && verdicts[pairing{score.Metric, score.Run, best.Run}] != Worse
	})
	tests := unique(collect(comparisons.Rows, func(c Comparison) string {
		test, _, _ := strings.Cut(c.Method, ",")
		return test
	}))
	if slices.ContainsFunc(comparisons.Rows, func(c Comparison) bool { return strings.HasSuffix(c.Method, "CR2") }) {
		tests = append(tests, "CR2 t test")
	}
	s.table.Note("A superscript names the runs that this one beats at p < 0.05 (paired two-sided %s, Holm-corrected within each metric). "+
		"Bold marks the best run and those not significantly below it.", words.All(tests))
	return s
}

var costNames = []string{"usd", "tokens", "calls", "seconds"}
