package stats_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/assay/assay/internal/testenv"
	"github.com/assay/assay/stats"
)

var near = testenv.Near

// The table 59/6/16/80 and its intervals are from the R package contingencytables.
func TestPairedIntervals(t *testing.T) {
	newcombe, bonett := stats.Newcombe(59, 6, 16, 80, 0.95), stats.BonettPrice(6, 16, 139, 0.95)
	near(t, "Newcombe low", newcombe.Low, -0.1186, 5e-5)
	near(t, "Newcombe high", newcombe.High, -0.0046, 5e-5)
	near(t, "Bonett-Price low", bonett.Low, -0.1195, 5e-5)
	near(t, "Bonett-Price high", bonett.High, -0.0032, 5e-5)
}

func TestPairedIntervalsHoldTheGapAndHaveWidth(t *testing.T) {
	for cells := 1; cells < 6*6*6*6; cells++ {
		both, a, b, neither := cells%6, cells/6%6, cells/36%6, cells/216
		gap := float64(a-b) / float64(both+a+b+neither)
		for _, i := range []stats.Interval{stats.Newcombe(both, a, b, neither, 0.95), stats.BonettPrice(a, b, both+neither, 0.95)} {
			if !(i.Low < i.High && i.Low <= gap+1e-12 && gap <= i.High+1e-12 && i.Low >= -1 && i.High <= 1) {
				t.Errorf("%d/%d/%d/%d: %v", both, a, b, neither, i)
			}
		}
	}
}

// The closed form is checked against the matrices by which Bell and McCaffrey define it.
func TestCR2MatchesItsMatrixDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		n, groups := 30, 3+random.IntN(5)
		values, clusters := make([]float64, n), make([]int, n)
		for i := range values {
			values[i], clusters[i] = random.NormFloat64(), random.IntN(groups)
		}
		copy(clusters, singletons(groups)) // no cluster is empty
		// Column g is (I-H) A_g 1_g / n, where A_g is the inverse root of the block I-H_gg.
		columns := mat.NewDense(n, groups, nil)
		for g := range groups {
			var members []int
			for i, c := range clusters {
				if c == g {
					members = append(members, i)
				}
			}
			block := mat.NewSymDense(len(members), nil)
			for i := range members {
				for j := range members {
					block.SetSym(i, j, stats.PickPosition(i, j)-1/float64(n))
				}
			}
			var root mat.SymDense
			if err := root.PowPSD(block, -0.5); err != nil {
				t.Fatal(err)
			}
			for i, member := range members {
				for j := range members {
					for row := range n {
						columns.Set(row, g, columns.At(row, g)+(stats.PickPosition(row, member)-1/float64(n))*root.At(i, j)/float64(n))
					}
				}
			}
		}
		var scores mat.VecDense
		var gram, square mat.Dense
		scores.MulVec(columns.T(), mat.NewVecDense(n, values))
		gram.Mul(columns.T(), columns)
		square.Mul(&gram, &gram)
		fit := stats.CR2(values, clusters)
		near(t, "SE", fit.SE, scores.Norm(2), 1e-10)
		near(t, "DF", fit.DF, gram.Trace()*gram.Trace()/square.Trace(), 1e-9)
	}
}

// mixedScores has a few frequent values among many rare ones, so both ways of drawing are used.
func mixedScores(n int) []float64 {
	random := rand.New(rand.NewPCG(3, 4))
	values := make([]float64, n)
	for i := range values {
		values[i] = []float64{0, 1, 1, random.Float64()}[i%4]
	}
	return values
}

func TestBootstrapHasTheMomentsOfAMean(t *testing.T) {
	for _, n := range []int{7, 1001, 40_003} {
		values := mixedScores(n)
		d := testenv.Must(stats.Bootstrap(values, stats.Resampling{Resamples: 4000}))
		mean, sd := stat.PopMeanStdDev(values, nil)
		se := sd / math.Sqrt(float64(n))
		gotMean, gotSE := stat.MeanStdDev(d.Means, nil)
		near(t, "centre", gotMean, mean, 4*se/math.Sqrt(4000))
		near(t, "spread", gotSE, se, 0.045*se)
	}
}

func TestClusterBootstrapOfEqualClustersResamplesTheirMeans(t *testing.T) {
	means := mixedScores(40)
	var values []float64
	var clusters []int
	for c, mean := range means {
		values, clusters = append(values, mean-1, mean, mean+1), append(clusters, c, c, c)
	}
	r := stats.Resampling{Resamples: 100_000}
	got, want := testenv.Must(stats.ClusterBootstrap(values, clusters, r)).BCa(0.95), testenv.Must(stats.Bootstrap(means, r)).BCa(0.95)
	near(t, "low", got.Low, want.Low, 0.004)
	near(t, "high", got.High, want.High, 0.004)
}

func TestResamplingIgnoresOrderAndCores(t *testing.T) {
	values := mixedScores(1500)
	for i := range values {
		values[i] -= 0.61
	}
	run := func() (stats.Interval, float64) {
		r := stats.Resampling{Seed: 9}
		return testenv.Must(stats.Bootstrap(values, r)).BCa(0.95), testenv.Must(stats.SignFlip(values, r))
	}
	interval, p := run()
	slices.Reverse(values)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	if otherInterval, otherP := run(); otherInterval != interval || otherP != p {
		t.Errorf("got %v and %v, then %v and %v", interval, p, otherInterval, otherP)
	}
}

func TestResamplingRefusesAndStops(t *testing.T) {
	for _, values := range [][]float64{nil, {1, math.NaN()}, {math.Inf(1)}} {
		if _, err := stats.Bootstrap(values, stats.Resampling{}); err == nil {
			t.Errorf("Bootstrap(%v) gave no error", values)
		}
	}
	if _, err := stats.PairedBootstrap([]float64{1}, []float64{1, 2}, stats.Resampling{}); err == nil {
		t.Error("unequal lengths gave no error")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := stats.Bootstrap(mixedScores(9), stats.Resampling{Context: ctx}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want a cancellation", err)
	}
}

func TestRetrievalMetrics(t *testing.T) {
	r := stats.Ranking{Ranks: []int32{2, 5}, Gold: 3}
	graded := stats.Ranking{Ranks: []int32{1}, Gold: 2, Grades: []float64{1, 3}}
	for name, c := range map[string][2]float64{
		"hit@1": {r.Hit(1), 0}, "hit@2": {r.Hit(2), 1}, "all@9": {r.All(9), 0},
		"recall@5": {r.Recall(5), 2.0 / 3}, "precision@10": {r.Precision(10), 0.2},
		"mrr@1": {r.ReciprocalRank(1), 0}, "mrr@5": {r.ReciprocalRank(5), 0.5},
		"map":               {r.AveragePrecision(99), (0.5 + 0.4) / 3},
		"rank 2 discounted": {stats.Ranking{Ranks: []int32{2}, Gold: 1}.NDCG(10), 0.6309},
		"ideal from gold":   {stats.Ranking{Ranks: []int32{1}, Gold: 2}.NDCG(10), 0.6131},
		"graded":            {graded.NDCG(10), 1 / (3 + 0.63093)},
	} {
		near(t, name, c[0], c[1], 5e-5)
	}
	if got := (stats.Ranking{}).Hit(1); !math.IsNaN(got) {
		t.Errorf("hit without gold = %v", got)
	}
}

func TestSaturationThresholds(t *testing.T) {
	for _, c := range []struct {
		right, n        int
		saturated, near bool
	}{{489, 500, true, false}, {488, 500, false, true}, {474, 500, false, false}, {9, 10, true, false}, {8, 10, false, false}} {
		s := stats.Saturate([][]float64{append(slices.Repeat([]float64{1}, c.right), make([]float64, c.n-c.right)...)})
		if s.Saturated != c.saturated || s.NearCeiling != c.near {
			t.Errorf("%d of %d: %+v", c.right, c.n, s)
		}
	}
}

func TestPairingBoundsMatchEnumeration(t *testing.T) {
	const n = 40
	for a := 0; a <= n; a++ {
		for b := 0; b <= n; b++ {
			var all []float64
			for both := max(0, a+b-n); both <= min(a, b); both++ {
				all = append(all, stats.SignTest(a-both, b-both).P)
			}
			if least, most := stats.PairingBounds(a, b, n); least.P != slices.Min(all) || most.P != slices.Max(all) {
				t.Errorf("%d against %d: %v to %v", a, b, least, most)
			}
		}
	}
}

func BenchmarkResampling(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 1))
	graded, binary := make([]float64, 2000), make([]float64, 2000)
	for i := range graded {
		graded[i], binary[i] = random.NormFloat64(), math.Floor(random.Float64()+0.7)
	}
	for name, values := range map[string][]float64{"bca-graded": graded, "bca-binary": binary} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				testenv.Must(stats.Bootstrap(values, stats.Resampling{})).BCa(0.95)
			}
		})
	}
	b.Run("sign-flip", func(b *testing.B) {
		for b.Loop() {
			testenv.Must(stats.SignFlip(graded, stats.Resampling{}))
		}
	})
}
