package stats_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/assay/assay/internal/testenv"
	"github.com/assay/assay/stats"
)

// A shape draws the size of one gap, as a whole number so that the exact test is a convolution.
type shape struct {
	name string
	size func(r *rand.Rand) float64
}

var shapes = []shape{
	{"normal", func(r *rand.Rand) float64 { return math.Abs(r.NormFloat64()) * 300 }},
	{"uniform", func(r *rand.Rand) float64 { return r.Float64() * 500 }},
	{"all one size", func(*rand.Rand) float64 { return 1 }},
	{"ratings", func(r *rand.Rand) float64 { return math.Abs(r.NormFloat64()) * 1.5 }},
	{"tenths", func(r *rand.Rand) float64 { return math.Abs(r.NormFloat64()) * 4 }},
	{"token F1", func(r *rand.Rand) float64 { return min(420, 420*2/float64(1+r.IntN(7))) }},
	{"log-normal", func(r *rand.Rand) float64 { return min(20*math.Exp(1.5*r.NormFloat64()), 20_000) }},
	{"Cauchy", func(r *rand.Rand) float64 { return min(20*math.Abs(r.NormFloat64()/r.NormFloat64()), 20_000) }},
	{"a few outliers", func(r *rand.Rand) float64 { return r.Float64()*40 + rarely(r, 0.02, 3000) }},
	{"rounded thirds", func(r *rand.Rand) float64 { return []float64{33, 33, 34, 67, 100}[r.IntN(5)] }},
	{"whole but for a few", func(r *rand.Rand) float64 { return 100 - rarely(r, 0.04, 100*r.Float64()) }},
	{"near 0 or 1", func(r *rand.Rand) float64 { return 500 / (1 + math.Exp(12*r.NormFloat64())) }},
}

func rarely(r *rand.Rand, chance, value float64) float64 {
	if r.Float64() < chance {
		return value
	}
	return 0
}

// exactTails returns, for each whole number, twice the share of subsets whose sum is at most that.
func exactTails(sizes []float64) []float64 {
	total := 0
	for _, size := range sizes {
		total += int(size)
	}
	shares := make([]float64, total/2+1)
	shares[0] = 2
	for _, size := range sizes {
		for sum := len(shares) - 1; sum >= 0; sum-- {
			if sum >= int(size) {
				shares[sum] += shares[sum-int(size)]
			}
			shares[sum] /= 2
		}
	}
	for sum := 1; sum < len(shares); sum++ {
		shares[sum] += shares[sum-1]
	}
	return shares
}

// signed gives sizes random signs, in other units, and returns the sum of the lighter side.
func signed(r *rand.Rand, sizes []float64, z float64) (gaps []float64, lighter int) {
	var sides [2]int
	for _, size := range sizes {
		if r.NormFloat64() < z*1.25/math.Sqrt(float64(len(sizes))) {
			gaps, sides[0] = append(gaps, size*0.007), sides[0]+int(size)
		} else {
			gaps, sides[1] = append(gaps, -size*0.007), sides[1]+int(size)
		}
	}
	return gaps, min(sides[0], sides[1])
}

func TestSignFlipAgreesWithExactValues(t *testing.T) {
	for _, s := range shapes {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			r := rand.New(rand.NewPCG(1, 2))
			var body, tail []float64
			for _, n := range []int{12, 24, 24, 30, 30, 30, 45, 45, 45, 60, 60, 100, 100, 200, 400, 800} {
				sizes := make([]float64, n)
				for i := range sizes {
					sizes[i] = math.Round(s.size(r))
				}
				exact := exactTails(sizes)
				for range 60 {
					gaps, lighter := signed(r, sizes, 8*r.Float64())
					want := min(exact[lighter], 1)
					ratio := testenv.Must(stats.SignFlip(gaps, stats.Resampling{})) / want
					if want >= 1e-3 {
						body = append(body, ratio)
					} else if want >= 1e-12 {
						tail = append(tail, ratio)
					}
				}
			}
			// Only sizes near a lattice come close to these bounds.
			checkRatios(t, "p from 0.001", body, 0.1, 0.03)
			checkRatios(t, "p under 0.001", tail, 0.25, 0.03)
			if least := slices.Min(slices.Concat(body, tail)); least < 0.95 {
				t.Errorf("a p is %.3f of the exact one, which overstates the evidence", least)
			}
		})
	}
}

func checkRatios(t *testing.T, name string, ratios []float64, worst, usual float64) {
	t.Helper()
	least, low := slices.Min(ratios), stats.Quantile(ratios, 0.025)
	high, most := stats.Quantile(ratios, 0.975), slices.Max(ratios)
	t.Logf("%s: %d ratios from %.3f to %.3f, and 95%% from %.3f to %.3f", name, len(ratios), least, most, low, high)
	if max(1-least, most-1) > worst || max(1-low, high-1) > usual {
		t.Errorf("%s: want all within %v, and most within %v", name, worst, usual)
	}
}

// Timeouts among ordinary latencies are like this. When they all fall one way, the small gaps set the tail.
func TestSignFlipWithManyLargeGapsAmongSmallOnes(t *testing.T) {
	t.Parallel()
	r := rand.New(rand.NewPCG(5, 6))
	for _, c := range []struct{ large, small, scatter int }{{9, 600, 100}, {10, 300, 1}, {12, 600, 200}, {30, 300, 20}} {
		sizes := make([]float64, c.large+c.small)
		for i := range sizes {
			if sizes[i] = float64(1 + r.IntN(20)); i < c.large {
				sizes[i] = float64(1000 + r.IntN(c.scatter))
			}
		}
		exact := exactTails(sizes)
		for i := range 40 {
			gaps, lighter := slices.Clone(sizes), 0
			for j, size := range sizes {
				if j < i%3 || j >= c.large && r.Float64() < 0.3+float64(i)/200 {
					gaps[j], lighter = -size, lighter+int(size)
				}
			}
			if got := testenv.Must(stats.SignFlip(gaps, stats.Resampling{})); math.Abs(got/exact[lighter]-1) > 0.04 {
				t.Errorf("%+v: got %g, want %g", c, got, exact[lighter])
			}
		}
	}
}

func TestSignFlipSeesSmallGapsBesideAHugeOne(t *testing.T) {
	gaps := append(slices.Repeat([]float64{0.01}, 20), -0.01, 1e12)
	// The huge gap must keep its sign, and at most one of the 21 others may oppose it.
	if got, want := testenv.Must(stats.SignFlip(gaps, stats.Resampling{})), 22.0/(1<<21); got != want {
		t.Errorf("got %g, want %g", got, want)
	}
}

func TestSignFlipKeepsTiesInScoresFarFromZero(t *testing.T) {
	a := []float64{5000.1, 5000.2, 5000.3, 5000.4, 5000.5, 5000.6, 5000.7, 5000.8}
	b := []float64{5000.0, 5000.1, 5000.2, 5000.3, 5000.4, 5000.5, 5000.6, 5000.7}
	for i := range a {
		gaps := stats.Gaps(a, b)
		gaps[i] = -gaps[i]
		got, want := testenv.Must(stats.SignFlip(gaps, stats.Resampling{})), 2*(1+8.0)/(1<<8)
		if math.Abs(got-want) > 1e-12 {
			t.Errorf("with question %d lost: got %g, want %g", i, got, want)
		}
	}
}

func TestSignFlipAgreesWithTheSignTestFarIntoTheTail(t *testing.T) {
	for _, c := range [][2]int{{110, 85}, {30, 0}, {29, 1}, {400, 100}, {790, 15}, {5200, 4800}, {100_900, 99_100}} {
		gaps := slices.Concat(slices.Repeat([]float64{0.1}, c[0]), slices.Repeat([]float64{-0.1}, c[1]), make([]float64, 50))
		ratio := testenv.Must(stats.SignFlip(gaps, stats.Resampling{})) / stats.SignTest(c[0], c[1]).P
		if math.Abs(ratio-1) > 0.01 {
			t.Errorf("%v: p is %v of the exact one", c, ratio)
		}
	}
	if p := testenv.Must(stats.SignFlip(slices.Repeat([]float64{2.5}, 5000), stats.Resampling{})); !(p > 0 && p < 1e-300) {
		t.Errorf("got %v, want the least p above 0", p)
	}
}

func TestSignFlipIgnoresUnitsOrderAndSide(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for _, s := range shapes {
		for _, n := range []int{5, 40, 300} {
			sizes := make([]float64, n)
			for i := range sizes {
				sizes[i] = math.Round(s.size(r))
			}
			gaps, _ := signed(r, sizes, 4*r.Float64())
			want := testenv.Must(stats.SignFlip(gaps, stats.Resampling{}))
			for _, unit := range []float64{-1, 0x1p-600, 0x1p600} {
				other := slices.Clone(gaps)
				r.Shuffle(n, func(i, j int) { other[i], other[j] = other[j], other[i] })
				floats.Scale(unit, other)
				if got := testenv.Must(stats.SignFlip(other, stats.Resampling{})); got != want {
					t.Errorf("%s, n = %d, times %v: got %v, want %v", s.name, n, unit, got, want)
				}
			}
		}
	}
}
