package estimate_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/assay/assay/analysis/internal/estimate"
	"github.com/assay/assay/internal/testenv"
)

// A world draws scores in categories, of which the last is the smallest.
type world struct {
	sizes    []int
	clusters int // 0 for independent questions
	// draw returns a value whose mean is moved by shift, for the last category or any other.
	draw func(r *rand.Rand, last bool, shift float64) float64
}

func (w world) sample(r *rand.Rand) (values []float64, categories, clusters []int) {
	shifts := []float64{0}
	if w.clusters > 0 {
		shifts = make([]float64, w.clusters)
		for i := range shifts {
			shifts[i] = 0.2 * (r.Float64() - 0.5)
		}
	}
	for category, size := range w.sizes {
		for range size {
			cluster := r.IntN(len(shifts))
			values = append(values, w.draw(r, category == len(w.sizes)-1, shifts[cluster]))
			categories, clusters = append(categories, category), append(clusters, cluster)
		}
	}
	if w.clusters == 0 {
		clusters = nil
	}
	return values, categories, clusters
}

func coin(r *rand.Rand, chance float64) float64 { return math.Floor(r.Float64() + chance) }

var layouts = map[string]world{
	"200 and 10":               {sizes: []int{200, 10}},
	"nine of 20 and one of 3":  {sizes: append(slices.Repeat([]int{20}, 9), 3)},
	"LongMemEval":              {sizes: []int{133, 133, 78, 70, 56, 30}},
	"LoCoMo, ten clusters":     {sizes: []int{841, 321, 282, 96}, clusters: 10},
	"300 and 12, ten clusters": {sizes: []int{300, 12}, clusters: 10},
}

const trials = 1500

func TestMeanOfCategoriesCovers(t *testing.T) {
	for name, w := range layouts {
		k := float64(len(w.sizes))
		for _, c := range []struct {
			name   string
			mean   float64
			within estimate.Range
			draw   func(*rand.Rand, bool, float64) float64
		}{
			{"0/1", (0.85*(k-1) + 0.5) / k, estimate.Binary, func(r *rand.Rand, last bool, shift float64) float64 {
				if last {
					return coin(r, 0.5+shift)
				}
				return coin(r, 0.85+shift)
			}},
			{"graded", 0.8 * 0.9, estimate.Bounded, func(r *rand.Rand, _ bool, shift float64) float64 {
				return (0.9 + shift) * math.Sqrt(math.Sqrt(r.Float64()))
			}},
		} {
			w.draw = c.draw
			r, covered := rand.New(rand.NewPCG(1, 2)), 0.0
			for range trials {
				values, categories, clusters := w.sample(r)
				e := testenv.Must(estimate.Rules{}.MeanOfCategories(values, categories, clusters, c.within))
				if e.Low <= c.mean && c.mean <= e.High {
					covered++
				}
			}
			if t.Logf("%s, %s: %.1f%%", name, c.name, 100*covered/trials); covered/trials < 0.935 {
				t.Errorf("%s, %s: want 95%%", name, c.name)
			}
		}
	}
}

func TestGapOfCategoriesHoldsItsLevel(t *testing.T) {
	for name, w := range layouts {
		k := float64(len(w.sizes))
		for _, c := range []struct {
			name   string
			within estimate.Range
			draw   func(*rand.Rand, bool, float64) float64
		}{
			{"0/1", estimate.Binary, func(r *rand.Rand, _ bool, shift float64) float64 {
				return coin(r, 0.3) * (2*coin(r, 0.5+shift) - 1)
			}},
			{"gains that cancel", estimate.Binary, func(r *rand.Rand, last bool, shift float64) float64 {
				if last {
					return coin(r, 0.3+shift)
				}
				return -coin(r, (0.3-shift)/(k-1))
			}},
			{"graded", estimate.Bounded, func(r *rand.Rand, _ bool, shift float64) float64 {
				return (r.Float64() - r.Float64() + shift) / 2
			}},
		} {
			w.draw = c.draw
			r, rejected := rand.New(rand.NewPCG(3, 4)), 0.0
			for range trials {
				gaps, categories, clusters := w.sample(r)
				m := estimate.Matchup{A: gaps, B: make([]float64, len(gaps)), Clusters: clusters, Range: c.within}
				m.Categories = categories
				d := testenv.Must(estimate.Rules{}.Gap(m))
				if d.P < 0.05 {
					rejected++
				}
			}
			if t.Logf("%s, %s: %.1f%%", name, c.name, 100*rejected/trials); rejected/trials > 0.065 {
				t.Errorf("%s, %s: want 5%% at most", name, c.name)
			}
		}
	}
}
