package stats_test

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"testing"

	"github.com/assay/assay/internal/testenv"
	"github.com/assay/assay/stats"
)

// A referenceCase holds values from SciPy 1.18.1 and statsmodels 0.15.0; null means undefined.
type referenceCase struct {
	Function string
	Args     struct {
		Wins, Losses, K, N, Resamples int
		Confidence                    float64
		Alternative                   string
		A, X, P                       []float64
		B, C                          json.RawMessage
		Cluster                       []int
		Table                         [][]int
	}
	Value     map[string]any
	Tolerance float64
}

func decode[T any](t *testing.T, raw []byte) (value T) {
	t.Helper()
	if err := json.Unmarshal(raw, &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func singletons(n int) []int {
	clusters := make([]int, n)
	for i := range clusters {
		clusters[i] = i
	}
	return clusters
}

// compute returns Assay's values under the names that the reference uses.
func (c referenceCase) compute(t *testing.T) map[string]any {
	args := c.Args
	ends := func(i stats.Interval) map[string]any { return map[string]any{"low": i.Low, "high": i.High} }
	switch c.Function {
	case "sign_test":
		test := map[string]stats.Test{
			"two-sided": stats.SignTest(args.Wins, args.Losses),
			"greater":   stats.AtLeast(args.Wins, args.Wins+args.Losses, 0.5),
			"less":      stats.AtLeast(args.Losses, args.Wins+args.Losses, 0.5),
		}[args.Alternative]
		return map[string]any{"p": test.P, "log10_p": test.Log10P}
	case "mcnemar_midp":
		return map[string]any{"p": stats.MidP(decode[int](t, args.B), decode[int](t, args.C)).P}
	case "wilson":
		return ends(stats.Wilson(float64(args.K), args.N, args.Confidence))
	case "clopper_pearson":
		return ends(stats.ClopperPearson(args.K, args.N, args.Confidence))
	case "paired_t":
		fit := stats.CR2(stats.Gaps(args.A, decode[[]float64](t, args.B)), singletons(len(args.A)))
		got := ends(fit.Interval(0.95))
		got["p"], got["df"] = fit.P(), fit.DF
		return got
	case "paired_permutation_exact":
		return map[string]any{"p": testenv.Must(stats.SignFlip(stats.Gaps(args.A, decode[[]float64](t, args.B)), stats.Resampling{}))}
	case "holm":
		return map[string]any{"adjusted": stats.Holm(args.P)}
	case "benjamini_hochberg":
		return map[string]any{"adjusted": stats.BenjaminiHochberg(args.P)}
	case "cluster_se":
		fit := stats.CR2(args.X, args.Cluster)
		got := map[string]any{"mean": fit.Mean, "clusters": float64(fit.Clusters)}
		// CR2 equals CR1 when the clusters are of one size. Unequal sizes have their own test.
		if equalSizes(args.Cluster) {
			got["se_cr1"] = fit.SE
		}
		return got
	case "cohen_kappa":
		return map[string]any{"kappa": stats.Kappa(args.Table)}
	case "bootstrap_percentile":
		return ends(testenv.Must(stats.Bootstrap(args.X, stats.Resampling{Resamples: args.Resamples})).Percentile(args.Confidence))
	case "bootstrap_bca":
		return ends(testenv.Must(stats.Bootstrap(args.X, stats.Resampling{Resamples: args.Resamples})).BCa(args.Confidence))
	}
	t.Fatalf("no function for %s", c.Function)
	return nil
}

func equalSizes(clusters []int) bool {
	sizes := map[int]int{}
	for _, c := range clusters {
		sizes[c]++
	}
	for _, size := range sizes {
		if size != sizes[clusters[0]] {
			return false
		}
	}
	return true
}

func TestReference(t *testing.T) {
	cases := json.NewDecoder(testenv.Must(os.Open("testdata/reference.jsonl")))
	for line := 1; cases.More(); line++ {
		var c referenceCase
		if err := cases.Decode(&c); err != nil {
			t.Fatal(err)
		}
		t.Run(fmt.Sprint(c.Function, "/", line), func(t *testing.T) {
			checked := 0
			check := func(name string, got float64, want any) {
				checked++
				slack := max(c.Tolerance, 1e-12)
				if name == "p" || name == "adjusted" {
					slack = math.SmallestNonzeroFloat64
				}
				expected, defined := want.(float64)
				if defined == math.IsNaN(got) || defined && math.Abs(got-expected) > 1e-8*math.Abs(expected)+slack {
					t.Errorf("%s = %v, want %v", name, got, want)
				}
			}
			for name, got := range c.compute(t) {
				want, given := c.Value[name]
				if list, isList := want.([]any); isList {
					for i := range list {
						check(name, got.([]float64)[i], list[i])
					}
				} else if given {
					check(name, got.(float64), want)
				}
			}
			if checked == 0 {
				t.Error("the case has no value to compare")
			}
		})
	}
}
