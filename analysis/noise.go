package analysis

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/runs"
	"github.com/assay/assay/stats"
)

// A Floor is the run-to-run noise of one system.
type Floor struct {
	System  string  `json:"system"`
	Metric  string  `json:"metric"`
	Repeats int     `json:"repeats"`
	N       int     `json:"n"`
	Flips   int     `json:"flips"`  // questions whose score is not the same in every repeat
	Spread  float64 `json:"spread"` // the best repeat less the worst
	Floor   float64 `json:"floor"`  // two runs of this system differ by less, 19 times in 20

	// Gaps sets each other run against the mean of the repeats.
	Gaps []NoiseGap `json:"gaps"`
}

// A NoiseGap is another run's gap to a repeated system.
type NoiseGap struct {
	Run     string  `json:"run"`
	Delta   float64 `json:"delta"`
	Exceeds bool    `json:"exceeds"`
}

// Noise says how much a system's score moves when nothing changes.
type Noise struct {
	Rows []Floor
	Status

	metric string
	scale  scale
}

// Noise measures the floor from the runs named as repeats of one system. With none named it uses
// the trials within each run, or else takes all the runs as repeats. Each benchmark has its own floors.
func (s Study) Noise(metric string, repeats ...string) Noise {
	metric, err := s.chooseOne(metric)
	if err != nil {
		return Noise{Status: failed(err)}
	}
	chosen, err := s.Select(repeats...)
	if err != nil {
		return Noise{Status: failed(err)}
	}
	var within, between []Floor
	for _, g := range s.Groups() {
		aligned := g.alignedOn(metric)
		members := lists.Filter(upTo(len(aligned.columns)), func(i int) bool {
			return slices.Contains(chosen.Names(), aligned.columns[i].run.Name)
		})
		for i, c := range aligned.columns {
			if passes := trialsOf(c, aligned.indices[i]); len(passes) > 1 && len(repeats) == 0 {
				within = append(within, aligned.floor(passes, []int{i}))
			}
		}
		if len(members) >= 2 && len(aligned.values[0]) > 0 {
			between = append(between, aligned.floor(pick(aligned.values, members), members))
		}
	}
	floors, measured := between, 0
	if within != nil {
		floors = within
	}
	for _, f := range floors {
		measured += f.Repeats
	}
	if measured < max(2, len(repeats)) {
		return Noise{Status: failed(fmt.Errorf("the noise floor needs two or more runs of one system "+
			"on the same questions, or a run with trials; name the runs %s",
			option.Either("with --repeats", "after the metric")))}
	}
	return Noise{Rows: floors, Status: s.status(), metric: metric, scale: s.columns(metric)[0].scale}
}

// alignedScores are a group's scores on the questions that all its runs have.
type alignedScores struct {
	metric  string
	alpha   float64
	columns []*column
	indices [][]int
	values  [][]float64
}

func (g Group) alignedOn(metric string) alignedScores {
	a := alignedScores{metric: metric, alpha: g.rules().Alpha()}
	a.columns, a.indices = common(g.columns(metric))
	a.values = lists.Map(upTo(len(a.columns)), func(i int) []float64 { return pick(a.columns[i].values, a.indices[i]) })
	return a
}

// floor measures the passes that some runs made, and sets the others against them.
func (a alignedScores) floor(passes [][]float64, members []int) Floor {
	f := noiseOf(passes, a.alpha)
	f.System, f.Metric = words.Some(runNames(pick(a.columns, members))), a.metric
	centre := stat.Mean(slices.Concat(passes...), nil)
	for i, c := range a.columns {
		if delta := stat.Mean(a.values[i], nil) - centre; !slices.Contains(members, i) {
			f.Gaps = append(f.Gaps, NoiseGap{c.run.Name, delta, math.Abs(delta) > f.Floor+stats.Tolerance})
		}
	}
	return f
}

// trialsOf returns each pass over the questions, as far as every question has one.
func trialsOf(c *column, indices []int) [][]float64 {
	questions := pick(c.run.Rows(), indices)
	if len(questions) == 0 || c.OfTrial == nil {
		return nil
	}
	passes := slices.Min(lists.Map(questions, func(q runs.Row) int { return q.NumTrials() }))
	return lists.Map(upTo(passes), func(pass int) []float64 {
		return lists.Map(indices, func(i int) float64 {
			if v := c.OfTrial(i, pass); c.run.Row(i).Trial(pass).Failure() == "" && !math.IsNaN(v) {
				return v
			}
			return 0
		})
	})
}

// noiseOf takes the variance of a score from how each question varies, which two repeats already
// tell well. The floor is never under the spread seen, in case whole runs drift together.
func noiseOf(passes [][]float64, alpha float64) Floor {
	n := len(passes[0])
	f := Floor{Repeats: len(passes), N: n}
	variance, scores := 0.0, make([]float64, len(passes))
	for q := range n {
		for r, pass := range passes {
			scores[r] = pass[q]
		}
		if floats.Max(scores)-floats.Min(scores) > stats.Tolerance {
			f.Flips, variance = f.Flips+1, variance+stat.Variance(scores, nil)
		}
	}
	means := lists.Map(passes, func(pass []float64) float64 { return stat.Mean(pass, nil) })
	f.Spread = floats.Max(means) - floats.Min(means)
	f.Floor = max(f.Spread, distuv.UnitNormal.Quantile(1-alpha/2)*math.Sqrt(2*variance)/float64(n))
	return f
}
