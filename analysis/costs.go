package analysis

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/assay/assay/figures"
	"github.com/assay/assay/internal/table"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/stats"
)

// A Cost is what one run spent of one thing. Without any record of it, N is 0 and the rest are NaN.
type Cost struct {
	Run         string  `json:"run"`
	Unit        string  `json:"unit"` // usd, tokens, calls or seconds
	N           int     `json:"n"`    // questions that record it
	Total       float64 `json:"total"`
	PerQuestion float64 `json:"per_question"`
	PerRight    float64 `json:"per_right"` // over the score that those questions earned
	P50         float64 `json:"p50"`
	P95         float64 `json:"p95"`
	P99         float64 `json:"p99"`
}

// Costs say what the scores took.
type Costs struct {
	Rows []Cost
	Result

	study  Study
	metric string
}

// Units returns the costs that any run records. Each is also a metric, for paired gaps.
func (s Study) Units() []string {
	return filter(costNames, func(unit string) bool { return len(s.runsWith(unit)) > 0 })
}

// Costs gives each run's costs per question and per right answer on a metric; an empty one means the headline.
func (s Study) Costs(metric string) Costs {
	metric, err := s.chooseOne(metric)
	if err != nil {
		return Costs{Result: failed(err)}
	}
	result := Costs{study: s, metric: metric}
	t := table.New("What did it cost?", "run", ">per question", ">per right answer", ">median", ">p95", ">p99", ">total", ">recorded")
	for _, unit := range s.Units() {
		t.Add(unit)
		for _, run := range s.Runs {
			var spent []float64
			if c := s.column(run, unit); c != nil {
				spent = pick(c.values, c.counted())
			}
			perRight := math.NaN()
			if c, score := s.column(run, unit), s.column(run, metric); c != nil && score != nil && score.scale.bounded {
				both := filter(c.counted(), func(i int) bool { return !math.IsNaN(score.values[i]) })
				if earned := floats.Sum(pick(score.values, both)); earned > 0 {
					perRight = floats.Sum(pick(c.values, both)) / earned
				}
			}
			slices.Sort(spent)
			mean := floats.Sum(spent) / float64(len(spent))
			row := Cost{run.Name, unit, len(spent), mean * float64(len(spent)), mean, perRight, stats.Quantile(spent, 0.5), stats.Quantile(spent, 0.95), stats.Quantile(spent, 0.99)}
			if result.Rows = append(result.Rows, row); row.N == 0 {
				t.Add(run.Name, "not recorded", "", "", "", "", "", "")
				continue
			}
			texts := collect([]float64{row.PerQuestion, row.PerRight, row.P50, row.P95, row.P99, row.Total}, words.Number)
			t.Add(slices.Concat([]string{run.Name}, texts, []string{words.Int(row.N) + "/" + words.Int(len(run.Questions))})...)
		}
	}
	if result.Rows == nil {
		t.Note("No run records tokens, calls, seconds or money.")
	} else {
		t.Note("Right answers are by %s. A question without a recorded cost is left out, not counted as free. Harnesses differ in what they meter.", metric)
	}
	result.Result = NewResult(t, result.Rows)
	return result
}

// Figure draws the score against the first of money, tokens, calls and seconds that most runs record.
func (c Costs) Figure() figures.Figure {
	if c.Err != nil || len(c.Rows) == 0 {
		return nothingToDraw(c.Err, "costs")
	}
	return c.FigureFor(slices.MaxFunc(c.study.Units(), func(a, b string) int { return cmp.Compare(len(c.study.runsWith(a)), len(c.study.runsWith(b))) }))
}

// FigureFor draws the score against one unit of cost, with the Pareto front.
func (c Costs) FigureFor(unit string) figures.Figure {
	if c.Err != nil || !slices.Contains(c.study.Units(), unit) {
		return nothingToDraw(c.Err, fmt.Sprintf("costs in %q", unit))
	}
	scores := c.study.Scores(c.metric)
	if scores.Err != nil {
		return figures.Failed(scores.Err)
	}
	points := collect(scores.Rows, func(score Score) figures.CostPoint {
		cost := c.Rows[slices.IndexFunc(c.Rows, func(r Cost) bool { return r.Run == score.Run && r.Unit == unit })]
		return figures.CostPoint{Run: score.Run, Cost: cost.PerQuestion, Value: score.Mean, Low: score.Low, High: score.High}
	})
	label := map[string]string{"usd": "US dollars", "tokens": "Tokens", "calls": "Calls", "seconds": "Seconds"}[unit] + " per question"
	return captioned(figures.Costs(figures.Axis{Label: label}, figures.Axis{Label: c.metric, Percent: scores.Rows[0].scale.percent}, points), c.study.Names(),
		"Mean %s against mean recorded cost, with 95%% intervals (%s).", c.metric, scores.describe())
}
