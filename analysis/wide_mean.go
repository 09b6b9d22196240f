package analysis

import (
	"math"
	"slices"
	"strings"

	"github.com/assay/assay/analysis/internal/estimate"
	"github.com/assay/assay/analysis/internal/metric"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/loaders/runs"
	"github.com/assay/assay/stats"
)

// averageable reports whether a mean of the benchmarks' columns means anything: they must be on one
// metric, or each on a verdict from 0 to 1, as are accuracy and score.
func averageable(columns []contest) bool {
	if len(columns) < 2 {
		return false
	}
	oneMetric, verdicts := true, true
	for _, c := range columns {
		family, _ := metric.Parse(c.metric)
		bounded := !slices.ContainsFunc(c.cells, func(cell Cell) bool { return !cell.scale.bounded })
		oneMetric = oneMetric && strings.EqualFold(c.metric, columns[0].metric) && len(c.cells) > 0
		oneMetric = oneMetric && bounded == columns[0].cells[0].scale.bounded
		isVerdict := family.Name != "" && family.Source == metric.Stored
		verdicts = verdicts && isVerdict && bounded
	}
	return oneMetric || verdicts
}

// overallOf returns the column of plain means, for the systems that are on every benchmark.
func overallOf(columns []contest, under string) (contest, error) {
	mean := contest{metric: columns[0].metric, direction: columns[0].direction, alpha: columns[0].alpha}
	mean.column = columnKey{name: Overall, under: under, overall: true}
	baselines := lists.Unique(lists.Map(columns, func(c contest) string { return c.roster.baseline }))
	if len(baselines) == 1 {
		mean.roster.baseline = baselines[0]
	}
	for _, first := range columns[0].cells {
		var parts []Cell
		for _, c := range columns {
			parts = append(parts, lists.Filter(c.cells, func(cell Cell) bool { return cell.System == first.System })...)
		}
		if len(parts) == len(columns) {
			mean.cells = append(mean.cells, meanCell(mean.column, parts))
		}
	}
	rivals := lists.Filter(mean.cells, func(c Cell) bool { return c.measured() && !c.Apart })
	for i, a := range rivals {
		for _, b := range rivals[i+1:] {
			d, tested, err := duelOver(columns, a, b)
			if err != nil {
				return mean, err
			}
			if tested {
				mean.duels = append(mean.duels, d)
			}
		}
	}
	return mean, nil
}

// meanCell joins the parts' intervals by MOVER, since benchmarks are independent.
func meanCell(column columnKey, parts []Cell) Cell {
	cell, k := newCell(column), float64(len(parts))
	cell.System, cell.scale, cell.Confidence = parts[0].System, parts[0].scale, parts[0].Confidence
	cell.Metric = strings.Join(lists.Unique(lists.Map(parts, func(c Cell) string { return c.Metric })), ", ")
	var below, above float64
	for _, c := range parts {
		cell.Mean, cell.N, cell.Errors = cell.Mean+c.Mean/k, cell.N+c.N, cell.Errors+c.Errors
		below, above = math.Hypot(below, c.Mean-c.Low), math.Hypot(above, c.High-c.Mean)
		cell.Quoted, cell.Apart = cell.Quoted || c.Quoted, cell.Apart || c.Apart
		cell.scale, cell.slack = cell.scale.and(c.scale), max(cell.slack, c.slack)
	}
	if cell.Low, cell.High = cell.Mean-below/k, cell.Mean+above/k; !cell.Quoted {
		cell.Method, cell.Basis.Interval = "MOVER", "MOVER for the mean"
	}
	return cell
}

// duelOver tests the mean of two systems' gaps. The strata are the benchmarks or, where a
// benchmark's score is the mean of its categories, those.
func duelOver(columns []contest, a, b Cell) (d duel, tested bool, err error) {
	m := estimate.Matchup{Range: a.scale.and(b.scale).within()}
	var strata []int
	var siblings []float64 // for each question, the number of strata in its benchmark
	clustered, allStrata := false, 0
	for _, c := range columns {
		p := c.pair(a.System, b.System)
		if p == nil {
			return d, false, nil
		}
		clusters := numberClusters(p.questions)
		if _, used := estimate.Clustered(p.a, clusters); used {
			clustered = true
		} else {
			clusters = upTo(len(p.a))
		}
		own := c.roster.strata(len(p.a), func(i int) runs.Row { return p.questions[i] })
		if own == nil {
			own = make([]int, len(p.a))
		}
		m.Clusters = append(m.Clusters, shifted(clusters, len(m.A))...)
		strata = append(strata, shifted(own, allStrata)...)
		m.A, m.B = append(m.A, p.a...), append(m.B, p.b...)
		count := slices.Max(own) + 1
		siblings, allStrata = append(siblings, slices.Repeat([]float64{float64(count)}, len(own))...), allStrata+count
	}
	if !clustered {
		m.Clusters = nil
	}
	// The test weighs strata alike, so the scores are scaled until it weighs benchmarks alike.
	for i, count := range siblings {
		weight := float64(allStrata) / (count * float64(len(columns)))
		m.A[i], m.B[i] = weight*m.A[i], weight*m.B[i]
	}
	d.a, d.b = a.System, b.System
	m.Categories = strata
	d.Test, err = columns[0].roster.rules().Test(m)
	wins, losses, _ := stats.Signs(stats.Gaps(m.A, m.B))
	if d.wins, d.losses = int32(wins), int32(losses); columns[0].direction == LowerIsBetter {
		d.wins, d.losses = d.losses, d.wins
	}
	return d, true, err
}

func shifted(numbers []int, by int) []int {
	return lists.Map(numbers, func(n int) int { return n + by })
}
