package stats_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/assay/assay/internal/testenv"
	"github.com/assay/assay/stats"
)

func TestExpansionIsAsCloseAsResampling(t *testing.T) {
	t.Parallel()
	r := rand.New(rand.NewPCG(1, 2))
	var series, drawn []float64 // distances from the ends that 100,000 resamples give, over their width
	for _, s := range shapes {
		for i, n := range []int{12, 20, 30, 50, 100, 200} {
			values := make([]float64, n)
			for j := range values {
				if values[j] = math.Round(s.size(r)); i%2 == 0 && r.IntN(3) == 0 {
					values[j] = -values[j]
				}
			}
			e := stats.Expand(values)
			if !e.Holds(0.95) {
				continue
			}
			want := testenv.Must(stats.Bootstrap(values, stats.Resampling{Resamples: 100_000, Seed: 3})).BCa(0.95)
			off := func(got stats.Interval) float64 {
				return max(math.Abs(got.Low-want.Low), math.Abs(got.High-want.High)) / (want.High - want.Low)
			}
			series = append(series, off(e.BCa(0.95)))
			drawn = append(drawn, off(testenv.Must(stats.Bootstrap(values, stats.Resampling{})).BCa(0.95)))
		}
	}
	if len(series) < 40 {
		t.Errorf("the series held for only %d samples", len(series))
	}
	for _, q := range []float64{0.5, 1} {
		ours, theirs := stats.Quantile(series, q), stats.Quantile(drawn, q)
		if t.Logf("quantile %v of %d: %.4f against %.4f", q, len(series), ours, theirs); ours > theirs {
			t.Error("10,000 resamples are closer than the series")
		}
	}
}

func TestExpansionKnowsWhereItFails(t *testing.T) {
	outlier := mixedScores(500)
	outlier[0] = 1000
	constant := make([]float64, 100)
	for i := range constant {
		constant[i] = 0.1
	}
	for name, values := range map[string][]float64{
		"none": nil, "few": mixedScores(8), "an outlier": outlier, "constant": constant,
		"three that are not zero": append(make([]float64, 200), 1, 1, 0.5),
		"overflow":                append(mixedScores(100), 1e200, -1e200),
	} {
		if stats.Expand(values).Holds(0.95) {
			t.Errorf("%s: the series should not hold", name)
		}
	}
}
