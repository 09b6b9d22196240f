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

func ExampleBenjaminiHochberg() {
	fmt.Printf("%.2f\n", stats.BenjaminiHochberg([]float64{0.01, 0.04, 0.03}))
	// Output: [0.03 0.04 0.04]
}

func ExampleMidP() {
	fmt.Printf("%.5f\n", stats.MidP(5, 0).P)
	// Output: 0.03125
}

func ExampleAtLeast() {
	// Three or four right out of four coin flips: 5 ways in 16.
	fmt.Printf("%.4f\n", stats.AtLeast(3, 4, 0.5).P)
	// Output: 0.3125
}

func ExampleClopperPearson() {
	// With no success in n, the upper end is 1 - 0.025^(1/n).
	fmt.Printf("%.4f\n", stats.ClopperPearson(0, 10, 0.95))
	// Output: {0.0000 0.3085}
}

func ExampleNewcombe() {
	// Both runs get 59 right, only the first 6, only the second 16, and neither 80.
	fmt.Printf("%.3f\n", stats.Newcombe(59, 6, 16, 80, 0.95))
	// Output: {-0.119 -0.005}
}

func ExampleSignFlip() {
	gaps := stats.Gaps([]float64{0.9, 0.8, 0.7, 0.5}, []float64{0.1, 0.4, 0.6, 0.5})
	p, err := stats.SignFlip(gaps, stats.Resampling{})
	if err != nil {
		log.Fatal(err)
	}
	wins, losses, ties := stats.Signs(gaps)
	fmt.Println(wins, losses, ties, p)
	// Output: 3 0 1 0.25
}

func ExampleCR2() {
	// Clusters of one size give the t test on their means, here 1, 0.5 and 0.
	fit := stats.CR2([]float64{1, 1, 1, 0, 0, 0}, []int{0, 0, 1, 1, 2, 2})
	fmt.Printf("mean %.1f, SE %.4f, %.0f degrees of freedom\n", fit.Mean, fit.SE, fit.DF)
	// Output: mean 0.5, SE 0.2887, 2 degrees of freedom
}

func ExamplePairingBounds() {
	// 472 against 467 of 500 is at best five wins and no losses.
	best, _ := stats.PairingBounds(472, 467, 500)
	fmt.Println(best.P)
	// Output: 0.0625
}

func ExampleQuestionsNeeded() {
	// Two systems that differ on a fifth of the questions, and by two points in all.
	n := stats.QuestionsNeeded(0.02, 0.2, 0.05, 0.8)
	fmt.Printf("%.0f questions find %.3f\n", n, stats.DetectableGap(0.2, int(n), 0.05, 0.8))
	// Output: 3924 questions find 0.020
}

func ExampleRanking() {
	// Of two gold items, one is retrieved, in second place.
	r := stats.Ranking{Ranks: []int32{2}, Gold: 2}
	fmt.Println(r.Hit(5), r.All(5), r.Recall(5), r.Precision(5), r.ReciprocalRank(5), r.AveragePrecision(5))
	fmt.Printf("%.4f\n", r.NDCG(5))
	// Output:
	// 1 0 0.5 0.2 0.5 0.25
	// 0.3869
}

func ExampleRandomHit() {
	// Ten of twenty sessions, drawn blindly, hold the one gold session half the time.
	fmt.Printf("%.2f\n", stats.RandomHit(1, 20, 10))
	// Output: 0.50
}

func ExampleSaturationOf() {
	fmt.Println(stats.SaturationOf(0.982, 9).Saturated, stats.SaturationOf(0.96, 20).NearCeiling)
	// Output: true true
}

func ExampleKappa() {
	// Two judges agree on 80 of 100 answers, where chance alone gives 50.
	fmt.Printf("%.1f\n", stats.Kappa([][]int{{40, 10}, {10, 40}}))
	// Output: 0.6
}
