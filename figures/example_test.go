package figures_test

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"github.com/assay/assay/figures"
)

// The numbers in these examples are invented.

var accuracy = figures.Axis{Label: "Accuracy", Percent: true}

func twoScores() figures.Figure {
	return figures.Scores(accuracy, []figures.Estimate{
		{Label: "ours", Value: 0.72, Low: 0.68, High: 0.76},
		{Label: "theirs", Value: 0.63, Low: 0.59, High: 0.67},
	})
}

// describe draws a figure, and prints its x label or why it failed.
func describe(f figures.Figure) {
	if _, err := f.Bytes("svg"); err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(f.Plot.X.Label.Text)
}

func ExampleScores() {
	describe(figures.Scores(accuracy, []figures.Estimate{
		{Group: "temporal", Label: "ours", Value: 0.72, Low: 0.68, High: 0.76},
		{Group: "temporal", Label: "reported", Value: 0.8, Low: math.NaN(), High: math.NaN()},
	}))
	// Output: Accuracy (%)
}

func ExampleGaps() {
	rows := []figures.Estimate{{Label: "ours − theirs", Value: 0.09, Low: 0.04, High: 0.14, Significant: true}}
	describe(figures.Gaps(figures.Axis{Label: "Gap", Percent: true}, rows, 0.02))
	// Output: Gap (points)
}

func ExampleTallies() {
	describe(figures.Tallies([]figures.Tally{{Label: "ours vs theirs", Wins: 34, Ties: 1400, Losses: 9}}))
	// Output: Questions
}

func ExampleMatrix() {
	describe(figures.Matrix(accuracy, []string{"ours", "theirs"},
		[][]float64{{0, 0.09}, {-0.09, 0}}, [][]bool{{false, true}, {true, false}}))
	// Output: Row minus column: Accuracy (points)
}

func ExampleCurves() {
	curves := []figures.Curve{{Run: "ours", K: []int{1, 5, 10}, Values: []float64{0.6, 0.9, 0.97}}}
	describe(figures.Curves(figures.Axis{Label: "hit@k", Percent: true}, curves, 0.95))
	// Output: Cut-off k
}

func ExampleHeatMap() {
	describe(figures.HeatMap(accuracy, []string{"temporal"}, []string{"ours", "theirs"},
		[][]float64{{0.72, math.NaN()}}, [][]int{{321, 0}}))
	// Output: Accuracy (%)
}

func ExampleProbes() {
	describe(figures.Probes([]figures.Probe{{Category: "all", Rule: "longest", Value: 0.55, Chance: 0.25, N: 589, Leaks: true}}))
	// Output: Accuracy of the blind rule (%)
}

func ExampleOptionLengths() {
	describe(figures.OptionLengths([]figures.Lengths{{Category: "all", Right: []float64{90, 120}, Wrong: []float64{40, 55, 70}}}))
	// Output: Option length (characters)
}

func ExampleDistribution() {
	describe(figures.Distribution(accuracy, []float64{0.5, 0.6, 0.6, 0.7}, 0.6, 0.5, 0.7))
	// Output: Accuracy (%)
}

func ExampleCosts() {
	describe(figures.Costs(figures.Axis{Label: "Cost (USD)"}, accuracy, []figures.CostPoint{
		{Run: "BM25", Cost: 0, Value: 0.4, Low: 0.35, High: 0.45},
		{Run: "ours", Cost: 10, Value: 0.6, Low: 0.55, High: 0.65},
	}))
	// Output: Cost (USD)
}

func ExampleFailed() {
	describe(figures.Failed(errors.New("no run has a cost")))
	// Output: no run has a cost
}

func ExampleFromPlot() {
	p := plot.New()
	p.X.Label.Text = "Δ ± σ"
	describe(figures.FromPlot(p))
	// Output: Δ ± σ
}

func ExampleFigure_WithTitle() {
	fmt.Println(twoScores().WithTitle("Held-out questions").Plot.Title.Text)
	// Output: Held-out questions
}

func ExampleFigure_WithCaption() {
	f := twoScores()
	fmt.Println(f.WithCaption(f.Caption + " n = 500.").Caption)
	// Output: Markers show scores, and lines their intervals. n = 500.
}

func ExampleFigure_WithSize() {
	describe(twoScores().WithSize(figures.Slide))
	describe(twoScores().WithSize(figures.Size{Width: 2 * vg.Inch}))
	// Output:
	// Accuracy (%)
	// the figure must be at least 2.7 in wide to keep its text readable: show less, or use WithSize
}

func ExampleFigure_WithOrder() {
	fmt.Println(twoScores().WithOrder("theirs").Err)
	fmt.Println(twoScores().WithOrder("mine").Err)
	// Output:
	// <nil>
	// cannot order by "mine": the figure has "ours", "theirs"
}

func ExampleFigure_WithRuns() {
	// The baseline keeps the first colour, though this figure leaves it out.
	describe(twoScores().WithRuns("baseline", "ours", "theirs"))
	// Output: Accuracy (%)
}

func ExampleFigure_WithFont() {
	f := twoScores().WithTitle("記憶")
	describe(f)
	fmt.Println(errors.Is(f.WithFont("absent.otf").Err, os.ErrNotExist))
	// Output:
	// no font has '記' (U+8A18), needed for "記憶": use WithFont to supply a TTF or OTF font that has it
	// true
}

func ExampleFigure_Save() {
	dir, err := os.MkdirTemp("", "figures")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	fmt.Println(twoScores().Save(filepath.Join(dir, "scores.pdf")))
	fmt.Println(twoScores().Save("scores.eps"))
	// Output:
	// <nil>
	// cannot draw scores.eps: unknown figure format ".eps": use pdf, svg or png
}

func ExampleFigure_Bytes() {
	pdf, err := twoScores().Bytes("pdf")
	fmt.Printf("%.8s %v\n", pdf, err)
	// Output: %PDF-1.4 <nil>
}

func ExampleFigure_SimpleRender() {
	shown := twoScores().SimpleRender()
	fmt.Printf("%s\n%.4q\n", shown["text/plain"], shown["image/png"])
	// Output:
	// Figure. Markers show scores, and lines their intervals.
	// "\x89PNG"
}
