package analysis

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/assay/assay/analysis/internal/estimate"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/loaders/runs"
	"github.com/assay/assay/stats"
)

// A Check is one test of whether a score reflects memory.
type Check struct {
	// Kind is blind-rule, lift-over-baseline, lift-over-blind, unsolved-blind or length-bias.
	Kind   string  `json:"kind"`
	Run    string  `json:"run"`
	Metric string  `json:"metric"`
	N      int     `json:"n"`
	Value  float64 `json:"value"`
	Low    float64 `json:"low"`
	High   float64 `json:"high"`
	P      float64 `json:"p"` // not corrected for the number of checks
}

// Artefacts set scores against what needs no memory.
type Artefacts struct {
	Rows []Check
	Status

	metric string
	scale  scale
}

// Artefacts gives each run's lift over the baseline, taken to be a run without memory, and over
// the best blind rule; its score on the questions that no blind rule solves; and whether its
// longer answers are judged better. An empty metric means the headline. Each benchmark has its own
// blind rule, whose row bears the benchmark's name if there are several.
func (s Study) Artefacts(metric string) Artefacts {
	s.Options.Average = "" // a blind rule's score is pooled
	metric, err := s.chooseOne(metric)
	if err != nil {
		return Artefacts{Status: failed(err)}
	}
	result := Artefacts{Status: s.status(), metric: metric, scale: s.columns(metric)[0].scale}
	if err := s.eachGroup([]string{metric}, func(g Group, _ []string) error {
		checks, err := g.artefacts(metric)
		result.Rows = append(result.Rows, checks...)
		return err
	}); err != nil {
		return Artefacts{Status: failed(err)}
	}
	return result
}

func (g Group) artefacts(metric string) (checks []Check, err error) {
	s := g.Study
	lift := func(kind string, c *column, d Difference) {
		checks = append(checks, Check{kind, c.run.Name, metric, d.N, d.Delta, d.Low, d.High, d.P})
	}
	score := func(kind, run string, values []float64, clusters []int) {
		if len(values) > 0 && err == nil {
			var e Estimate
			e, err = s.rules().Mean(values, clusters, scaleOf(values).within())
			checks = append(checks, Check{kind, run, metric, e.N, e.Mean, e.Low, e.High, math.NaN()})
		}
	}
	z := s.quiz()
	blind, solved := s.heldOutCredit(z)
	score("blind-rule", g.Name, blind, numberClusters(z.questions))
	var lifts Comparisons
	if s.Options.Baseline != "" {
		lifts = s.Compare(metric)
	}
	for _, c := range s.columns(metric) {
		for _, r := range lists.Filter(lifts.Rows, func(r Comparison) bool { return r.A == c.run.Name }) {
			lift("lift-over-baseline", c, r.Difference)
		}
		// A blind rule picks an option, so only a score of answers can be set against it.
		family, _ := splitMetric(metric)
		scoresAnswers, hasOptions := c.scale.bounded && family == "", z.run != nil && runs.Joinable(c.run, z.run)
		if scoresAnswers && hasOptions && err == nil {
			places := z.locate(c.run)
			shared := lists.Filter(c.counted(), func(i int) bool { return places[i] >= 0 })
			if values, rule := pick(c.values, shared), pick(blind, pick(places, shared)); len(shared) > 0 {
				var d Difference
				d, err = s.rules().Gap(estimate.Matchup{
					A: values, B: rule, Clusters: pick(s.clusters(c.run), shared),
					Range: c.scale.and(scaleOf(rule)).within(),
				})
				lift("lift-over-blind", c, d)
			}
			hard := lists.Filter(shared, func(i int) bool { return !solved[places[i]] })
			score("unsolved-blind", c.run.Name, pick(c.values, hard), pick(s.clusters(c.run), hard))
		}
		if d, measured := lengthBias(c, s.rules().Alpha()); measured {
			lift("length-bias", c, d)
		}
	}
	return checks, cmp.Or(err, lifts.Err)
}

const folds = 5

// heldOutCredit returns each question's credit from the rule that does best on the other folds of
// its category, and whether any rule that reads the options, or a position that leaks, solves it.
func (s Study) heldOutCredit(z quiz) (credit []float64, solved []bool) {
	credit, solved = make([]float64, len(z.questions)), make([]bool, len(z.questions))
	if z.run == nil {
		return nil, nil
	}
	// A cluster stays in one fold, so that a rule is never tested on the conversation that taught it.
	keys := lists.Map(z.questions, func(q runs.Row) string { return q.Cluster() })
	if len(lists.Unique(keys)) < 2*folds {
		keys = lists.Map(z.questions, func(q runs.Row) string { return q.ID() })
	}
	lots := s.lots(keys)
	order := slices.Compact(slices.Sorted(slices.Values(lots)))
	fold := lists.Map(lots, func(lot string) int {
		place, _ := slices.BinarySearch(order, lot)
		return place % folds
	})

	leaks := lists.Filter(s.Probes().Rows, func(p Probe) bool { return p.Leaks })
	for _, part := range sliceBy(upTo(len(z.questions)), func(i int) string { return z.questions[i].Category() }) {
		for held := range folds {
			training := lists.Filter(part.indices, func(i int) bool { return fold[i] != held })
			trained := func(rule []float64) float64 { return floats.Sum(pick(rule, training)) }
			best := floats.MaxIdx(lists.Map(z.credit, trained))
			for _, i := range lists.Filter(part.indices, func(i int) bool { return fold[i] == held }) {
				credit[i] = z.credit[best][i]
			}
		}
		for r, rule := range z.rules {
			leaking := slices.ContainsFunc(leaks, func(p Probe) bool {
				return p.Rule == rule && (p.Slice == All || p.Slice == part.name)
			})
			counts := leaking || !strings.HasPrefix(rule, "position")
			for _, i := range part.indices {
				// A rule that ties on most of the options has not picked the answer.
				picked := z.credit[r][i] >= 0.5
				solved[i] = solved[i] || picked && counts
			}
		}
	}
	return credit, solved
}

// lengthBias compares the scores of longer and shorter answers within each category, weighted as
// by Mantel and Haenszel. Empty answers and errors are left out, since they fail for other reasons.
func lengthBias(c *column, alpha float64) (d Difference, measured bool) {
	questions := c.run.Rows()
	answered := lists.Filter(c.counted(), func(i int) bool {
		return questions[i].ResponseLength() > 0 && c.lost[i] == 0
	})
	var weights, total, variance float64
	for _, part := range sliceBy(answered, func(i int) string { return questions[i].Category() }) {
		length := func(i int) float64 { return float64(questions[i].ResponseLength()) }
		median := stats.Quantile(lists.Map(part.indices, length), 0.5)
		longer := pick(c.values, lists.Filter(part.indices, func(i int) bool { return length(i) > median }))
		all := pick(c.values, part.indices)
		n, k := float64(len(all)), float64(len(longer))
		if k == 0 {
			continue
		}
		mean, weight := floats.Sum(all)/n, k*(n-k)/n
		weights, total = weights+weight, total+floats.Sum(longer)-k*mean
		variance, d.N = variance+weight*max(0, floats.Dot(all, all)-n*mean*mean)/(n-1), d.N+len(all)
	}
	const fewestAnswers = 30
	scoresAnswers := c.k == 0 && !c.cost
	if !scoresAnswers || d.N < fewestAnswers || variance == 0 {
		return d, false
	}
	se := math.Sqrt(variance) / weights
	half := distuv.UnitNormal.Quantile(1-alpha/2) * se
	d.Delta = total / weights
	d.Low, d.High = d.Delta-half, d.Delta+half
	d.P = max(2*distuv.UnitNormal.CDF(-math.Abs(d.Delta)/se), math.SmallestNonzeroFloat64)
	return d, true
}
