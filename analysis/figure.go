package analysis

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/analysis/internal/estimate"
	"github.com/assay/assay/analysis/internal/metric"
	"github.com/assay/assay/figures"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/runs"
	"github.com/assay/assay/stats"
)

// captioned puts what was measured before the figure's own account of its marks.
func (s Status) captioned(f figures.Figure, names []string, format string, args ...any) figures.Figure {
	if names != nil {
		f = f.WithRuns(names...)
	}
	return f.WithCaption(strings.TrimSpace(fmt.Sprintf(format, args...)+" "+s.kept) + " " + f.Caption)
}

func sizes(ns []int) string {
	if least, most := slices.Min(ns), slices.Max(ns); least != most {
		return "n = " + words.Int(least) + " to " + words.Int(most)
	}
	return "n = " + words.Int(ns[0])
}

func nothingToDraw(err error, what string) figures.Figure {
	if err == nil {
		err = errors.New("there are no " + what + " to draw")
	}
	return figures.Failed(err)
}

// axisFor labels an axis that several metrics may share. Percentages and fractions cannot share
// one, so a mixture is drawn as fractions.
func axisFor(metrics []string, scales []scale, several string) (figures.Axis, error) {
	axis := figures.Axis{Label: metrics[0]}
	axis.Percent = !slices.ContainsFunc(scales, func(s scale) bool { return !s.percent })
	if len(metrics) > 1 {
		axis.Label = several
		if slices.ContainsFunc(scales, func(s scale) bool { return !s.bounded }) {
			return axis, fmt.Errorf("%s are on different scales; draw one metric at a time", words.Some(metrics))
		}
	}
	return axis, nil
}

// Figure draws the scores with their intervals or, for scores by a field, a heat map of the first metric.
// Of more than [Crowd] runs it draws the best.
func (s Scores) Figure() figures.Figure {
	if s.Err != nil || len(s.Rows) == 0 {
		return nothingToDraw(s.Err, "scores")
	}
	if groups := lists.Unique(lists.Map(s.Rows, func(r Score) string { return r.Group })); len(groups) > 1 {
		return figures.Failed(severalBenchmarks(groups))
	}
	s = s.bestOfCrowd()
	if s.by != "" {
		return s.Only(s.Rows[0].Metric).heatMap()
	}
	metrics := lists.Unique(lists.Map(s.Rows, func(r Score) string { return r.Metric }))
	axis, err := axisFor(metrics, lists.Map(s.Rows, func(r Score) scale { return r.scale }), "Score")
	if err != nil {
		return figures.Failed(err)
	}
	most := slices.Max(lists.Map(s.Rows, func(r Score) int { return r.N }))
	rows := lists.Map(s.inOrder(), func(r Score) figures.Estimate {
		e := figures.Estimate{Label: r.Run, Run: r.Run, Value: r.Mean, Low: r.Low, High: r.High}
		if len(metrics) > 1 && len(s.runs) == 1 {
			e.Label = r.Metric
		} else if len(metrics) > 1 {
			e.Group = r.Metric
		}
		if !muchTheSameSize(r.N, most) {
			e.Label += " (n = " + words.Int(r.N) + ")"
		}
		return e
	})

	return s.captioned(figures.Scores(axis, rows), s.runs, "Mean %s with %s intervals (%s).", words.All(metrics),
		words.Level(s.Rows[0].Confidence),
		describeMethods(lists.Map(s.Rows, func(r Score) Estimate { return r.Estimate })))
}

// bestOfCrowd keeps as many runs as a page has room for, by their scores on the first metric.
func (s Scores) bestOfCrowd() Scores {
	first := s.Only(s.Rows[0].Metric)
	ranked := first.ranking()
	if len(ranked) > Crowd {
		best := placesOf(ranked[:Crowd])
		s.Rows = lists.Filter(s.Rows, func(r Score) bool {
			_, shown := best[r.Run]
			return shown
		})
		s.Status = s.showingBest(Crowd, len(ranked), first.Rows[0].direction)
	}
	return s
}

// ranking returns the runs that have scores. Of many, the one with the best mean is first.
func (s Scores) ranking() []string {
	standings := standings{}
	for _, r := range s.Rows {
		standings.add(r.Run, merit(r.direction, r.Mean), r.N)
	}
	return standings.among(s.runs)
}

// showingBest has a figure's caption say that it leaves runs out.
func (s Status) showingBest(shown, all int, direction Direction) Status {
	best := "best"
	if direction == Undirected {
		best = "highest"
	}
	s.kept = strings.TrimSpace(fmt.Sprintf("The %s %d of %s runs are shown. %s", best, shown, words.Int(all), s.kept))
	return s
}

// manyToOrder is the number of runs from which figures put the best first, and show gaps against it alone.
const manyToOrder = 6

// inOrder returns the rows, metric by metric, with the best first if there are many runs.
func (s Scores) inOrder() []Score {
	if len(s.runs) < manyToOrder {
		return s.Rows
	}
	metrics, rows := lists.Unique(lists.Map(s.Rows, func(r Score) string { return r.Metric })), slices.Clone(s.Rows)
	slices.SortStableFunc(rows, func(a, b Score) int {
		return cmp.Or(slices.Index(metrics, a.Metric)-slices.Index(metrics, b.Metric),
			cmp.Compare(merit(b.direction, b.Mean), merit(a.direction, a.Mean)))
	})
	return rows
}

// standings sum up each run's merit over the questions that it has.
type standings map[string]struct{ total, questions float64 }

func (s standings) add(run string, merit float64, questions int) {
	if standing := s[run]; questions > 0 {
		standing.total += merit * float64(questions)
		standing.questions += float64(questions)
		s[run] = standing
	}
}

// among returns those of the runs that have a standing, with the best first if they are many.
func (s standings) among(runs []string) []string {
	runs = lists.Filter(runs, func(run string) bool { return s[run].questions > 0 })
	if len(runs) >= manyToOrder {
		mean := func(run string) float64 { return s[run].total / s[run].questions }
		slices.SortStableFunc(runs, func(a, b string) int { return cmp.Compare(mean(b), mean(a)) })
	}
	return runs
}

// merit turns a score or a gap so that more is better.
func merit(direction Direction, value float64) float64 {
	if direction == LowerIsBetter {
		return -value
	}
	return value
}

func describeMethods(estimates []Estimate) string {
	methods := lists.Unique(lists.Map(estimates, func(e Estimate) string { return e.Method }))
	if slices.ContainsFunc(estimates, func(e Estimate) bool { return e.Categories > 0 }) {
		methods = append(methods, "a score over all questions is the plain mean of its categories")
	}
	return sizes(lists.Map(estimates, func(e Estimate) int { return e.N })) + "; " + strings.Join(methods, "; ")
}

func (s Scores) heatMap() figures.Figure {
	labels := lists.Unique(lists.Map(s.Rows, func(r Score) string { return r.Slice }))
	runs := s.ranking()
	values, ns := grid(len(labels), len(runs), math.NaN()), grid(len(labels), len(runs), 0)
	rowOf := placesOf(labels)
	for _, r := range lists.Filter(s.Rows, func(r Score) bool { return r.N > 0 }) {
		row := rowOf[r.Slice]
		values[row][slices.Index(runs, r.Run)], ns[row][slices.Index(runs, r.Run)] = r.Mean, r.N
	}
	axis := figures.Axis{Label: s.Rows[0].Metric, Percent: s.Rows[0].scale.percent}
	return s.captioned(figures.HeatMap(axis, labels, runs, values, ns), s.runs,
		"Mean %s by %s (%s in each; errors count as failures).",
		axis.Label, s.by, sizes(lists.Map(s.Rows, func(r Score) int { return r.N })))
}

func grid[T any](rows, columns int, fill T) [][]T {
	return lists.Map(upTo(rows), func(int) []T { return slices.Repeat([]T{fill}, columns) })
}

// Figure draws the first retrieval metric against k, with the saturated region marked.
func (s Saturation) Figure() figures.Figure {
	if s.Err != nil {
		return figures.Failed(s.Err)
	}
	if groups := lists.Unique(lists.Map(s.Rows, func(r Ceiling) string { return r.Group })); len(groups) > 1 {
		return figures.Failed(severalBenchmarks(groups))
	}
	ranked := lists.Filter(s.study.Runs, func(r *runs.Run) bool { return r.Ranked })
	if ranked == nil {
		return nothingToDraw(nil, "ranked lists with gold")
	}
	family := "hit"
	for _, r := range slices.Backward(s.Rows) {
		if name, k := splitMetric(r.Metric); name != "" && k != wholeList {
			family = name
		}
	}
	var curves []figures.Curve
	var ns []int
	for _, run := range ranked {
		curve := figures.Curve{Run: run.Name}
		depth := slices.Max(lists.Map(run.Rows(), func(q runs.Row) int { return q.Depth() }))
		for _, k := range []int{1, 2, 3, 5, 10, 20, 50, 100} {
			if k <= max(depth, 1) {
				m, _ := s.study.resolve(run, family+"@"+strconv.Itoa(k))
				sum, n := newColumn(run, m).total()
				curve.K, curve.Values, ns = append(curve.K, k), append(curve.Values, sum/float64(n)), append(ns, n)
			}
		}
		curves = append(curves, curve)
	}
	defined, _ := metric.Parse(family + "@1")
	axis := figures.Axis{Label: family + "@k", Percent: defined.Range == metric.Share}
	return s.captioned(figures.Curves(axis, curves, stats.SaturatedFrom(slices.Max(ns))), s.study.Names(),
		"Mean %s against k (%s). Saturated means at least 0.9 with fewer than 12 questions missed, here above %s.",
		axis.Label, sizes(ns), words.Percent(stats.SaturatedFrom(slices.Max(ns))))
}

// Figure draws each blind rule against chance. Of the positions, it shows those that leak.
func (p Probes) Figure() figures.Figure {
	if p.Err != nil || len(p.Rows) == 0 {
		return nothingToDraw(p.Err, "multiple-choice questions")
	}
	shown := lists.Filter(p.Rows, func(r Probe) bool {
		leaks := slices.ContainsFunc(p.Rows, func(other Probe) bool { return other.Rule == r.Rule && other.Leaks })
		return leaks || !strings.HasPrefix(r.Rule, "position")
	})
	rows := lists.Map(shown, func(r Probe) figures.Probe {
		return figures.Probe{Category: r.Slice, Rule: r.Rule, Value: r.Mean, Chance: r.Chance, N: r.N, Leaks: r.Leaks}
	})

	return p.captioned(figures.Probes(rows), nil, "Accuracy of rules that use no memory "+
		"(n = %s; exact binomial test, Holm over %s; positions are shown only if they leak).",
		words.Int(len(p.quiz.questions)), words.Count(p.family, "probe"))
}

// LengthFigure draws the lengths of right and wrong options in each category.
func (p Probes) LengthFigure() figures.Figure {
	if p.Err != nil || len(p.Rows) == 0 {
		return nothingToDraw(p.Err, "multiple-choice questions")
	}
	return p.captioned(figures.OptionLengths(p.Lengths()), nil,
		"Option length in code points, without the option's label (n = %s questions).",
		words.Int(len(p.quiz.questions)))
}

// Lengths returns the length of every right and wrong option, by category.
func (p Probes) Lengths() []figures.Lengths {
	parts := p.quiz.categories()
	if parts == nil {
		parts = []slice{{All, upTo(len(p.quiz.questions))}}
	}
	parts = lists.Filter(parts, func(part slice) bool {
		return slices.ContainsFunc(p.Rows, func(r Probe) bool { return r.Slice == All || r.Slice == part.name })
	})
	return lists.Map(parts, func(part slice) figures.Lengths {
		row := figures.Lengths{Category: part.name}
		for _, q := range pick(p.quiz.questions, part.indices) {
			lengths := optionLengths(q)
			row.Right = append(row.Right, lengths[q.Answer()])
			row.Wrong = append(row.Wrong, slices.Delete(lengths, q.Answer(), q.Answer()+1)...)
		}
		return row
	})
}

// BootstrapFigure draws the bootstrap distribution of the first comparison's gap or, if there is
// none, of the first run's score. Of more than [Crowd] runs it takes the best two.
// An empty metric means the headline.
func (s Study) BootstrapFigure(metric string) figures.Figure {
	metric, err := s.chooseOne(metric)
	if err != nil {
		return figures.Failed(err)
	}
	if ranked := s.crowdRanking(metric); ranked != nil {
		if s, err = s.Select(ranked[:2]...); err != nil {
			return figures.Failed(err)
		}
	}
	c := s.columns(metric)[0]
	values, clusters := pick(c.values, c.counted()), pick(s.clusters(c.run), c.counted())
	axis, subject := figures.Axis{Label: metric, Percent: c.scale.percent}, metric+" of "+c.run.Name
	if p, err := s.firstPair(metric); err == nil {
		values, clusters = stats.Gaps(p.a, p.b), numberClusters(p.questions)
		axis.Label = "Gap in " + metric
		subject = fmt.Sprintf("the gap in %s, %s minus %s", metric, p.first.run.Name, p.second.run.Name)
		if axis.Percent {
			axis.Label += " (points)"
		}
	}
	resample, caveat := func() (stats.Distribution, error) { return stats.Bootstrap(values, s.rules().Resampling) }, ""
	if fit, used := estimate.Clustered(values, clusters); used {
		resample = func() (stats.Distribution, error) {
			return stats.ClusterBootstrap(values, clusters, s.rules().Resampling)
		}
		caveat = fmt.Sprintf(" It resamples %s whole; with few, it is narrower than the CR2 interval in the tables.",
			words.Count(fit.Clusters, "cluster"))
	}
	if s.averagesCategories() {
		caveat += " It pools the questions, where the tables take the mean of the categories."
	}
	distribution, err := resample()
	if err != nil {
		return figures.Failed(err)
	}
	interval := distribution.BCa(s.rules().Confidence())
	f := figures.Distribution(axis, distribution.Means, distribution.Mean, interval.Low, interval.High)
	return s.status().captioned(f, nil,
		"Bootstrap distribution of %s (n = %s; %s resamples; %s BCa interval).%s",
		subject, words.Int(len(values)), words.Int(len(distribution.Means)),
		words.Level(s.rules().Confidence()), caveat)
}
