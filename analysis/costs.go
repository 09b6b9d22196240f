package analysis

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/assay/assay/analysis/internal/metric"
	"github.com/assay/assay/figures"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/loaders/runs"
	"github.com/assay/assay/stats"
)

// A Cost is what one run spent of one thing. What is not known of it is NaN.
type Cost struct {
	Run string `json:"run"`
	// Unit is usd, tokens, calls or seconds, which each question takes, or what the run took as a
	// whole, such as ingest_calls.
	Unit        string  `json:"unit"`
	Search      bool    `json:"search"` // the seconds are those of the search, without the answer
	Stated      bool    `json:"stated"` // it is a figure for the run, from its file or its entry
	N           int     `json:"n"`      // questions that record it
	Total       float64 `json:"total"`
	PerQuestion float64 `json:"per_question"`
	PerRight    float64 `json:"per_right"` // over the score that those questions earned
	P50         float64 `json:"p50"`
	P95         float64 `json:"p95"`
	P99         float64 `json:"p99"`

	questions int // in the run
	quoted    bool
}

// searchSeconds names the time of a search, which must not share a column or an axis with that of an answer.
const searchSeconds = "search_seconds"

func unknownCost(run, kind string) Cost {
	nan := math.NaN()
	c := Cost{Run: run, Unit: kind, Total: nan, PerQuestion: nan, PerRight: nan, P50: nan, P95: nan, P99: nan}
	if kind == searchSeconds {
		c.Unit, c.Search = runs.Seconds, true
	}
	return c
}

// kind tells apart the costs that cannot be compared.
func (c Cost) kind() string {
	if c.Search {
		return searchSeconds
	}
	return c.Unit
}

func (c Cost) isPerQuestion() bool { return slices.Contains(runs.CostNames(), c.Unit) }

// amount is the number by which runs are compared.
func (c Cost) amount() float64 {
	if c.isPerQuestion() {
		return c.PerQuestion
	}
	return c.Total
}

func (c Cost) known() bool { return !math.IsNaN(c.amount()) }

// Costs say what the scores took.
type Costs struct {
	Rows []Cost
	Status

	study  Study
	metric string
}

// Units returns the costs that any run records for each question. Each is also a metric, for paired gaps.
func (s Study) Units() []string {
	units := lists.Map(metric.From(metric.Spent), func(f metric.Family) string { return f.Name })
	return lists.Filter(units, func(unit string) bool { return len(s.runsWith(unit)) > 0 })
}

// HasCosts reports whether any run records a cost, or states one for the run as a whole.
func (s Study) HasCosts() bool {
	return len(s.Units()) > 0 ||
		slices.ContainsFunc(s.Entries, func(e Entry) bool { return len(e.Costs) > 0 }) ||
		slices.ContainsFunc(s.Runs, func(run *runs.Run) bool { return len(run.Costs) > 0 })
}

// Costs gives each run's costs per question and per right answer on a metric; an empty one means the
// headline. A cost in the study's Entries comes before the rows', and theirs before one that the file states.
func (s Study) Costs(metric string) Costs {
	rosters, err := s.rosters()
	if err == nil && metric != "" && !slices.ContainsFunc(rosters, func(r roster) bool { return r.has(metric) }) {
		err = s.noneHas(metric, rosters)
	}
	if err != nil {
		return Costs{Status: failed(err)}
	}
	result := Costs{Status: s.status(), study: s}
	var metrics []string
	for _, r := range rosters {
		name := cmp.Or(metric, append(r.metrics(), "")[0])
		result.Rows, metrics = append(result.Rows, r.spending(name)...), append(metrics, name)
	}
	result.metric = strings.Join(lists.Unique(metrics), " or ")
	return result
}

// spending returns a cost for every member and every kind that any of them has, kind by kind.
func (r roster) spending(score string) (costs []Cost) {
	byMember := lists.Map(r.members, func(m member) map[string]Cost { return r.spentBy(m, score) })
	kinds := append(lists.Map(metric.From(metric.Spent), func(f metric.Family) string { return f.Name }), searchSeconds)
	for _, spent := range byMember {
		kinds = append(kinds, slices.Sorted(maps.Keys(spent))...)
	}
	for _, kind := range lists.Unique(kinds) {
		if !slices.ContainsFunc(byMember, func(spent map[string]Cost) bool { return spent[kind].Run != "" }) {
			continue
		}
		for i, m := range r.members {
			cost, has := byMember[i][kind]
			if !has {
				cost = unknownCost(m.Name, kind)
			}
			cost.quoted = m.run == nil
			costs = append(costs, cost)
		}
	}
	return costs
}

// spentBy returns a member's costs by their kind.
func (r roster) spentBy(m member, score string) map[string]Cost {
	spent := map[string]Cost{}
	var scores *column
	if m.run != nil && score != "" {
		scores = r.column(m.run, score)
	}
	if scores != nil && !scores.scale.bounded {
		scores = nil
	}
	state := func(kind string, amount float64) {
		c := unknownCost(m.Name, kind)
		if c.Stated = true; !c.isPerQuestion() {
			c.Total = amount
		} else if c.PerQuestion = amount; scores != nil && scores.mean() > 0 {
			c.PerRight = amount / scores.mean()
		}
		spent[kind] = c
	}
	if m.run != nil {
		for unit, amount := range m.run.Costs {
			state(kindIn(m.run, unit), amount)
		}
		for _, unit := range runs.CostNames() {
			if c := r.column(m.run, unit); c != nil && len(c.counted()) > 0 {
				spent[kindIn(m.run, unit)] = recorded(unknownCost(m.Name, kindIn(m.run, unit)), c, scores)
			}
		}
	}
	for kind, amount := range m.Costs {
		state(kind, amount)
	}
	return spent
}

// kindIn takes a run's seconds for those of the search if their field says so, or if it only ranks.
func kindIn(run *runs.Run, unit string) string {
	if unit != runs.Seconds {
		return unit
	}
	measure, _ := run.Measure(unit)
	stated := slices.Concat(run.Mapping.RunCosts.Seconds.Paths, run.Mapping.RunCosts.Milliseconds.Paths)
	field := strings.ToLower(cmp.Or(measure.Source, strings.Join(stated, " ")))
	onlyRanks := run.HasLists && !run.HasText(runs.Response)
	if onlyRanks || strings.Contains(field, "search") || strings.Contains(field, "retriev") {
		return searchSeconds
	}
	return unit
}

// recorded sums up a cost that the rows hold. scores may be nil.
func recorded(cost Cost, c, scores *column) Cost {
	spent := pick(c.values, c.counted())
	slices.Sort(spent)
	cost.N, cost.questions, cost.Total = len(spent), c.run.Len(), floats.Sum(spent)
	cost.PerQuestion = cost.Total / float64(cost.N)
	cost.P50, cost.P95, cost.P99 = stats.Quantile(spent, 0.5), stats.Quantile(spent, 0.95), stats.Quantile(spent, 0.99)
	if scores != nil {
		both := lists.Filter(c.counted(), func(i int) bool { return !math.IsNaN(scores.values[i]) })
		if earned := floats.Sum(pick(scores.values, both)); earned > 0 {
			cost.PerRight = floats.Sum(pick(c.values, both)) / earned
		}
	}
	return cost
}

// Kinds returns what [Costs.FigureFor] takes: each unit, and search_seconds, those that most runs have first.
func (c Costs) Kinds() []string {
	known := lists.Filter(c.Rows, Cost.known)
	count := func(kind string) int { return len(lists.Filter(known, func(r Cost) bool { return r.kind() == kind })) }
	kinds := lists.Unique(lists.Map(known, Cost.kind))
	slices.SortStableFunc(kinds, func(a, b string) int { return count(b) - count(a) })
	return kinds
}

// Figure draws the score against the cost that most runs have.
func (c Costs) Figure() figures.Figure {
	if c.Err != nil || len(c.Kinds()) == 0 {
		return nothingToDraw(c.Err, "costs")
	}
	return c.FigureFor(c.Kinds()[0])
}

// FigureFor draws the score against one kind of cost, with the Pareto front.
func (c Costs) FigureFor(kind string) figures.Figure {
	if kind == runs.Seconds && !slices.Contains(c.Kinds(), kind) {
		kind = searchSeconds
	}
	if c.Err != nil || !slices.Contains(c.Kinds(), kind) {
		return nothingToDraw(c.Err, fmt.Sprintf("costs in %q", kind))
	}
	r, err := c.study.oneRoster()
	if err != nil {
		return figures.Failed(err)
	}
	cells, axis, err := r.scoresToDraw(c.metric)
	if err != nil {
		return figures.Failed(err)
	}
	var points []figures.CostPoint
	var shown []Cell
	palette := r.labels()
	for _, cell := range cells {
		i := slices.IndexFunc(c.Rows, func(cost Cost) bool { return cost.Run == cell.Run && cost.kind() == kind })
		if i < 0 {
			continue
		}
		if c.Rows[i].known() {
			shown = append(shown, cell)
		}
		if cell.Apart {
			palette[slices.Index(palette, cell.System)] += apartMark
			cell.System += apartMark
		}
		points = append(points, figures.CostPoint{
			Run: cell.System, Cost: c.Rows[i].amount(),
			Value: cell.Mean, Low: cell.Low, High: cell.High, Quoted: cell.Quoted, Apart: cell.Apart,
		})
	}
	label := unknownCost("", kind).label()
	f := costFigure(figures.Axis{Label: capitalised(label)}, axis, points, r.Direction(cells[0].Metric))
	return c.captioned(f, palette, "%s%s against %s%s", axis.Label, r.onBenchmark(), label, r.describeCells(shown))
}

// costFigure leaves out the front, which climbs, where a lower score is the better.
func costFigure(cost, score figures.Axis, points []figures.CostPoint, direction Direction) figures.Figure {
	if direction != LowerIsBetter {
		return figures.Costs(cost, score, points)
	}
	return figures.Scatter(cost, score, lists.Map(points, func(p figures.CostPoint) figures.Point {
		return figures.Point{Run: p.Run, X: p.Cost, Y: p.Value, YLow: p.Low, YHigh: p.High, Quoted: p.Quoted}
	}))
}
