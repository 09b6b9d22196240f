package figures

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/assay/assay/internal/lists"
)

// Every number and name in these tests is invented.

var accuracy = Axis{Label: "Accuracy", Percent: true}

func ordinaryRuns() []string { return []string{"hybrid-α", "dense", "BM25", "Résumé 7B"} }

// longNames returns n names of the given length, some with places to break and some without.
func longNames(n, length int) (names []string) {
	for i := range n {
		filler := []string{"memory-system_reranked/top-k ", "retrieval with a long description ", "UnbrokenCamelCaseName"}[i%3]
		names = append(names, (fmt.Sprintf("r%02d-", i+1) + strings.Repeat(filler, length))[:length])
	}
	return names
}

// samples returns one figure of each kind for the given runs and categories.
func samples(runs, categories []string) map[string]Figure {
	random := rand.New(rand.NewPCG(1, 2))
	scores := lists.Map(runs, func(string) float64 { return 0.45 + 0.4*random.Float64() })
	var (
		estimates, gaps []Estimate
		tallies         []Tally
		curves          []Curve
		costs           []CostPoint
		points, sweeps  []Point
		table           [][]float64
		significant     [][]bool
	)
	for i, run := range runs {
		score := scores[i]
		estimates = append(estimates, Estimate{Label: run, Value: score, Low: score - 0.045, High: score + 0.04})
		cost := math.Pow(10, 12*(score-0.65)+2*random.Float64())
		if score == slices.Min(scores) {
			cost = 0
		}
		costs = append(costs, CostPoint{Run: run, Cost: cost, Value: score, Low: score - 0.045, High: score + 0.04})
		quoted, other := i == 3, 0.1+0.17*float64(i*3%5)
		points = append(points, Point{run, other, other - 0.02, other + 0.02, score, score - 0.03, score + 0.03, quoted})
		for _, size := range []float64{50, 200, 1000, 19829} {
			value := score - 0.04*math.Log(size/50)
			sweeps = append(sweeps, Point{Run: run, X: size, Y: value, YLow: value - 0.02, YHigh: value + 0.02, Quoted: quoted})
		}
		ks := []int{1, 3, 5, 10, 20, 50}
		curves = append(curves, Curve{run, ks, lists.Map(ks, func(k int) float64 { return 1 - (1-score)/math.Pow(float64(k), 0.6) })})
		table = append(table, lists.Map(scores, func(other float64) float64 { return score - other }))
		significant = append(significant, lists.Map(table[i], func(gap float64) bool { return math.Abs(gap) > 0.05 }))
		for j, other := range runs {
			if gap := table[i][j]; j > i || len(runs) == 1 {
				gaps = append(gaps, Estimate{Label: run + minus + other, Value: gap, Low: gap - 0.05, High: gap + 0.05, Significant: significant[i][j]})
				tallies = append(tallies, Tally{run + " vs " + other, 9 + int(300*max(gap, 0)), 1400, 9 + int(300*max(-gap, 0))})
			}
		}
	}
	var (
		grouped []Estimate
		bars    []Estimate
		values  [][]float64
		sizes   [][]int
		probes  []Probe
		lengths []Lengths
	)
	for i, category := range categories {
		n := 60 + random.IntN(900)
		values = append(values, lists.Map(scores, func(score float64) float64 { return score + 0.3*(random.Float64()-0.5) }))
		sizes = append(sizes, lists.Map(runs, func(string) int { return n }))
		for j, run := range runs[:min(len(runs), 3)] {
			grouped = append(grouped, Estimate{Label: run, Group: category, Value: values[i][j], Low: values[i][j] - 0.06, High: min(values[i][j]+0.06, 1)})
		}
		for j, run := range runs[:min(len(runs), MostBars)] {
			v := values[i][j]
			bars = append(bars, Estimate{Label: run, Group: category, Value: v, Low: v - 0.05, High: min(v+0.05, 1), Quoted: j == 3})
		}
		for _, rule := range []string{"shortest", "longest", "overlap", "position-a", "position-b", "position-c", "position-d"} {
			value := 0.19 + 0.12*random.Float64()
			if rule == "longest" && i%2 == 0 {
				value += 0.3
			}
			probes = append(probes, Probe{category, rule, value, 0.25, n, value > 0.4})
		}
		around := func(typical float64) []float64 {
			return lists.Map(make([]int, 80), func(int) float64 { return math.Round(typical * math.Exp(0.35*random.NormFloat64())) })
		}
		lengths = append(lengths, Lengths{category, around(float64(110 - 45*(i%2))), around(60)})
	}
	if len(runs) > 1 && len(categories) > 1 {
		values[1][1], sizes[0][1] = math.NaN(), 41
	}
	var counted []Binned
	var dots []Dots
	for i, run := range runs[:min(len(runs), MostGroups)] {
		counted = append(counted, Binned{run, []int{1 + i, 20, 9 * i, 4}})
		dots = append(dots, Dots{run, append(slices.Clone(table[i]), 0), append(slices.Clone(scores), scores[i])})
	}
	amounts := lists.Map(grouped, func(e Estimate) Amount { return Amount{e.Label, e.Group, e.Value, "n = 1,540"} })
	return map[string]Figure{
		"amounts":      Amounts(accuracy, amounts[:min(len(amounts), MostAmounts)]),
		"histogram":    Histogram(accuracy, []float64{0, 0.25, 0.5, 0.75, 1}, counted),
		"cloud":        Cloud(Axis{Label: "Gap"}, accuracy, dots),
		"scores":       Scores(accuracy, estimates),
		"grouped":      Scores(accuracy, grouped),
		"gaps":         Gaps(Axis{"Gap in accuracy", true}, gaps, 0.02),
		"tallies":      Tallies(tallies),
		"matrix":       Matrix(accuracy, runs, table, significant),
		"curves":       Curves(Axis{"hit@k", true}, curves, 0.95),
		"heatmap":      HeatMap(accuracy, categories, runs, values, sizes),
		"probes":       Probes(probes),
		"lengths":      OptionLengths(lengths),
		"distribution": Distribution(accuracy, latticeDraws(300), 0.62, 169.0/300, 202.0/300),
		"bars":         Bars(accuracy, bars),
		"scatter":      Scatter(Axis{Label: "Token F1"}, accuracy, points),
		"sweep":        Sweep(Axis{Label: "Sessions in the store"}, accuracy, sweeps),
		"costs":        Costs(Axis{Label: "Cost per 1,000 questions (USD)"}, accuracy, costs),
	}
}

// latticeDraws returns 10,000 values k/n, spread as the means of n 0/1 scores are.
func latticeDraws(n float64) []float64 {
	random := rand.New(rand.NewPCG(3, 4))
	return lists.Map(make([]int, 10000), func(int) float64 {
		return math.Round(0.62*n+math.Sqrt(0.62*0.38*n)*random.NormFloat64()) / n
	})
}

func ordinarySamples() map[string]Figure {
	return samples(ordinaryRuns(), []string{"single-hop", "multi-hop", "temporal", "open-domain"})
}

func singleSamples() map[string]Figure  { return samples([]string{"ours"}, []string{"all"}) }
func crowdedSamples() map[string]Figure { return samples(longNames(20, 60), longNames(8, 45)) }
