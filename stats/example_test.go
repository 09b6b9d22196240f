package stats_test

import (
	"fmt"
	"log"

	"github.com/assay/assay/stats"
)

func ExampleSignTest() {
	// Five wins without a loss fall short of p < 0.05, and six reach it.
	fmt.Println(stats.SignTest(5, 0).P, stats.SignTest(6, 0).P)
	// Output: 0.0625 0.03125
}

func ExampleWilson() {
	interval := stats.Wilson(81, 263, 0.95)
	fmt.Printf("%.4f to %.4f\n", interval.Low, interval.High)
	// Output: 0.2553 to 0.3662
}

func ExampleBootstrap() {
	scores := []float64{0, 0.25, 0.5, 0.5, 0.75, 1, 1, 1}
	resampled, err := stats.Bootstrap(scores, stats.Resampling{Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	interval := resampled.BCa(0.95)
	fmt.Printf("%.3f (%.1f to %.1f)\n", resampled.Mean, interval.Low, interval.High)
	// Output: 0.625 (0.3 to 0.8)
}

func ExampleHolm() {
	fmt.Println(stats.Holm([]float64{0.01, 0.04, 0.03}))
	// Output: [0.03 0.06 0.06]
}
