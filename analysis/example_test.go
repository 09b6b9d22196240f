package analysis_test

import (
	"fmt"
	"log"

	"github.com/assay/assay/analysis"
)

// Files that start with example: are invented, and built in.

func ExampleStudy_Compare() {
	study, err := analysis.Open("example:graph.jsonl", "example:vector.json")
	if err != nil {
		log.Fatal(err)
	}
	for _, c := range study.Compare("accuracy").Rows {
		fmt.Printf("%s against %s on %d questions: %s\n", c.A, c.B, c.N, c.Verdict)
	}
	// Output: graph against vector on 240 questions: undecided
}

func ExampleGap() {
	a := []float64{1, 1, 1, 1, 1, 1, 1, 0}
	b := []float64{0, 0, 0, 0, 0, 0, 1, 0}
	gap, err := analysis.Gap(a, b, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(gap.Wins, gap.Losses, gap.Ties, gap.Delta, gap.P)
	// Output: 6 0 2 0.75 0.03125
}

func ExampleParsePrinted() {
	figure, err := analysis.ParsePrinted("92.63%")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(figure.CountOf(1982), figure.Holds(1836.0/1982), figure.CountOf(1986).Attainable)
	// Output: 1,836/1,982 true false
}
