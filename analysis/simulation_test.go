package analysis_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"gonum.org/v1/gonum/floats"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/internal/testenv"
	"github.com/assay/assay/stats"
)

// locomoSizes are the sizes of LoCoMo's ten conversations.
var locomoSizes = []int{152, 81, 152, 199, 178, 123, 150, 191, 156, 158}

type simulation struct{ *rand.Rand }

func (s simulation) coin(chance float64) float64 { return math.Floor(s.Float64() + chance) }

// rate draws a cluster's true rate, around mean with the given correlation within the cluster.
func (s simulation) rate(mean, correlation float64) float64 {
	if correlation == 0 {
		return mean
	}
	size := 1/correlation - 1
	return distuv.Beta{Alpha: mean * size, Beta: (1 - mean) * size, Src: s}.Rand()
}

// scores draws 0/1 scores in clusters of the given sizes.
func (s simulation) scores(sizes []int, mean, correlation float64) (values []float64, clusters []int) {
	for cluster, size := range sizes {
		rate := s.rate(mean, correlation)
		for range size {
			values, clusters = append(values, s.coin(rate)), append(clusters, cluster)
		}
	}
	if len(sizes) == 1 {
		clusters = nil
	}
	return values, clusters
}

// pair draws two runs that differ on a share of questions, of which the first wins a share.
func (s simulation) pair(sizes []int, discordance, winning, correlation float64) (a, b []float64, clusters []int) {
	a, clusters = s.scores(sizes, winning, correlation)
	for i := range a {
		if s.coin(discordance) == 0 {
			a[i] = s.coin(0.8)
			b = append(b, a[i])
		} else {
			b = append(b, 1-a[i])
		}
	}
	return a, b, clusters
}

// graded draws skewed scores with a mean of 0.8.
func (s simulation) graded(n int) []float64 {
	values := make([]float64, n)
	for i := range values {
		values[i] = math.Pow(s.Float64(), 0.25)
	}
	return values
}

func TestDefaultsHoldTheirLevels(t *testing.T) {
	covers := func(sizes []int, mean, correlation float64) func(simulation) bool {
		return func(s simulation) bool {
			e := testenv.Must(analysis.Mean(s.scores(sizes, mean, correlation)))
			return e.Low <= mean && mean <= e.High
		}
	}
	coversGap := func(sizes []int, correlation float64) func(simulation) bool {
		return func(s simulation) bool {
			d := testenv.Must(analysis.Gap(s.pair(sizes, 0.2, 0.6, correlation)))
			return d.Low <= 0.04 && 0.04 <= d.High
		}
	}
	rejects := func(sizes []int, correlation float64) func(simulation) bool {
		return func(s simulation) bool {
			return testenv.Must(analysis.Gap(s.pair(sizes, 0.2, 0.5, correlation))).P < 0.05
		}
	}
	equivalentAtTheMargin := func(n int, discordance, margin float64) func(simulation) bool {
		return func(s simulation) bool {
			return testenv.Must(analysis.Gap(s.pair([]int{n}, discordance, (1+margin/discordance)/2, 0))).SmallestMargin <= margin
		}
	}
	needed := analysis.Power(analysis.Design{Gap: 0.06, Discordance: 0.2}).Rows[0].Questions
	for name, c := range map[string]struct {
		trials    int
		low, high float64
		event     func(simulation) bool
	}{
		"Wilson covers, n 30":                      {4000, 0.93, 0.98, covers([]int{30}, 0.8, 0)},
		"Wilson covers, n 500":                     {4000, 0.935, 0.965, covers([]int{500}, 0.9, 0)},
		"ten clusters cover, independent":          {3000, 0.95, 0.985, covers(locomoSizes, 0.75, 0)},
		"ten clusters cover, correlation 0.01":     {3000, 0.935, 0.965, covers(locomoSizes, 0.75, 0.01)},
		"ten clusters cover, correlation 0.03":     {3000, 0.93, 0.965, covers(locomoSizes, 0.75, 0.03)},
		"a gap is covered":                         {4000, 0.935, 0.965, coversGap([]int{500}, 0)},
		"a gap is covered, ten clusters":           {2000, 0.935, 0.97, coversGap(locomoSizes, 0.05)},
		"the sign test errs":                       {4000, 0.025, 0.055, rejects([]int{500}, 0)},
		"the sign test errs, ten clusters":         {2000, 0.025, 0.06, rejects(locomoSizes, 0.05)},
		"equivalence errs":                         {4000, 0.02, 0.06, equivalentAtTheMargin(500, 0.15, 0.04)},
		"equivalence errs, with few disagreements": {4000, 0, 0.06, equivalentAtTheMargin(120, 0.03, 0.03)},
		"the questions needed have their power": {3000, 0.78, 0.84, func(s simulation) bool {
			return testenv.Must(analysis.Gap(s.pair([]int{needed}, 0.2, 0.65, 0))).P < 0.05
		}},
		"BCa covers, n 60": {1000, 0.925, 0.97, func(s simulation) bool {
			e := testenv.Must(analysis.Mean(s.graded(60), nil))
			return e.Low <= 0.8 && 0.8 <= e.High
		}},
		"BCa with t covers, n 10": {1000, 0.92, 0.97, func(s simulation) bool {
			e := testenv.Must(analysis.Mean(s.graded(10), nil))
			return e.Low <= 0.8 && 0.8 <= e.High
		}},
		"BCa covers a graded gap, n 200": {4000, 0.935, 0.96, func(s simulation) bool {
			a, b := s.graded(200), s.graded(200)
			floats.Scale(0.9, b)
			d := testenv.Must(analysis.Gap(a, b, nil))
			return d.Low <= 0.08 && 0.08 <= d.High
		}},
		"BCa covers, n 805": {4000, 0.935, 0.96, func(s simulation) bool {
			e := testenv.Must(analysis.Mean(s.graded(805), nil))
			return e.Low <= 0.8 && 0.8 <= e.High
		}},
		"the sign-flip test errs": {2000, 0.035, 0.065, func(s simulation) bool {
			return testenv.Must(stats.SignFlip(stats.Gaps(s.graded(60), s.graded(60)), stats.Resampling{})) < 0.05
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, count := simulation{rand.New(rand.NewPCG(5, 6))}, 0
			for range c.trials {
				if c.event(s) {
					count++
				}
			}
			share := float64(count) / float64(c.trials)
			if t.Logf("%.1f%% of %d trials", 100*share, c.trials); share < c.low || share > c.high {
				t.Errorf("want from %v to %v", c.low, c.high)
			}
		})
	}
}
