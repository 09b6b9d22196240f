package figures

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"
	"pgregory.net/rapid"

	"github.com/assay/assay/figures/internal/scene"
	"github.com/assay/assay/internal/lists"
)

// flaw describes the first text in s that is clipped, too small or on top of other text.
func flaw(s *scene.Scene) string {
	if s.ClipsText() {
		return "text runs off the page"
	}
	phrases := s.Phrases()
	boxes := lists.Map(phrases, scene.Phrase.Box)
	for i, p := range phrases {
		if size := p.Size(); size < 7-slack {
			return fmt.Sprintf("%q is %.1f pt", p.Text, size)
		}
		if j := slices.IndexFunc(boxes[:i], func(box vg.Rectangle) bool { return overlap(box, boxes[i]) }); j >= 0 {
			return fmt.Sprintf("%q overlaps %q", p.Text, phrases[j].Text)
		}
	}
	return ""
}

// written returns the figure's text in the order drawn, without spaces or line breaks.
func written(f Figure) string {
	return strings.ReplaceAll(strings.Join(lists.Map(must(f.scene()).Phrases(), func(p scene.Phrase) string { return p.Text }), ""), " ", "")
}

func TestTextIsWholeAndApart(t *testing.T) {
	title := longNames(2, 150)[1]
	for set, figures := range map[string]map[string]Figure{"single": singleSamples(), "ordinary": ordinarySamples(), "crowded": crowdedSamples()} {
		for name, f := range figures {
			for _, size := range []Size{{}, OneColumn, TwoColumns, Slide} {
				s, err := f.WithSize(size).WithTitle(title).scene()
				if _, tooSmall := errors.AsType[noRoomError](err); tooSmall && set == "crowded" && (size == OneColumn || size == Slide) {
					continue
				}
				if err != nil {
					t.Errorf("%s %s at %v: %v", set, name, size, err)
				} else if problem := flaw(s); problem != "" {
					t.Errorf("%s %s at %v: %s", set, name, size, problem)
				}
			}
		}
	}
}

func TestTwentyRunsFitWithWideNumbers(t *testing.T) {
	runs := longNames(20, 60)
	table := slices.Repeat([][]float64{slices.Repeat([]float64{-0.125, 1}, 10)}, 20)
	sizes := slices.Repeat([][]int{slices.Repeat([]int{1540, 1986}, 10)}, 20)
	gaps := slices.Repeat([][]float64{slices.Repeat([]float64{-0.125, 0.9}, 10)}, 20)
	for _, axis := range []Axis{accuracy, {Label: "MRR"}} {
		for _, f := range []Figure{HeatMap(axis, runs, runs, table, sizes), Matrix(axis, runs, gaps, nil)} {
			if s, err := f.scene(); err != nil {
				t.Errorf("%s: %v", f.Plot.X.Label.Text, err)
			} else if problem := flaw(s); problem != "" {
				t.Errorf("%s: %s", f.Plot.X.Label.Text, problem)
			}
		}
	}
}

func TestLongNamesAreNeverShortened(t *testing.T) {
	for name, f := range crowdedSamples() {
		text := written(f)
		for _, label := range f.settings.chart.names() {
			if !strings.Contains(text, strings.ReplaceAll(label, " ", "")) {
				t.Errorf("%s does not show %q", name, label)
			}
		}
	}
}

func TestDefaultWidthFollowsContent(t *testing.T) {
	for size, f := range map[Size]Figure{OneColumn: ordinarySamples()["gaps"], TwoColumns: crowdedSamples()["scores"]} {
		if got := must(f.scene()).Width; math.Abs(got-float64(size.Width)) > slack {
			t.Errorf("width %g, want %g", got, size.Width)
		}
	}
}

func TestTooMuchContentIsAnError(t *testing.T) {
	for name, f := range samples(longNames(50, 60), longNames(500, 45)) {
		s, err := f.scene()
		if _, tooSmall := errors.AsType[noRoomError](err); !tooSmall && (err != nil || s.ClipsText()) {
			t.Errorf("%s is neither whole nor refused for its size: %v", name, err)
		}
	}
}

func TestAnyNumbersGiveAFigureOrAClearError(t *testing.T) {
	odd := []float64{math.NaN(), math.Inf(1), math.Inf(-1), 0, 1, -1, 1e-300, 1e-9, 1e12, math.MaxFloat64, -math.MaxFloat64}
	numbers := rapid.OneOf(rapid.Float64Range(0, 1), rapid.Float64Range(-5000, 5000), rapid.SampledFrom(odd))
	names := rapid.SliceOfN(rapid.StringMatching(`[aW é\n\t_-]{0,30}`), 0, 5)
	figures := rapid.Custom(func(t *rapid.T) []Figure {
		next := func() float64 { return numbers.Draw(t, "number") }
		axis, runs := Axis{"metric", rapid.Bool().Draw(t, "percent")}, names.Draw(t, "names")
		list := func(string) []float64 { return lists.Map(runs, func(string) float64 { return next() }) }
		rows := lists.Map(runs, func(run string) Estimate {
			a, b := next(), next()
			return Estimate{Label: run, Group: runs[0], Value: next(), Low: min(a, b), High: max(a, b)}
		})

		points := lists.Map(rows, func(e Estimate) Point {
			return Point{Run: e.Label, X: next(), Y: e.Value, YLow: e.Low, YHigh: e.High}
		})

		ks := lists.Map(runs, func(run string) int { return 1 + len(run) })
		return []Figure{
			Scores(axis, rows), Gaps(axis, rows, next()),
			Tallies(lists.Map(runs, func(run string) Tally { return Tally{run, len(run), ks[0] * 1000, 0} })),
			Matrix(axis, runs, lists.Map(runs, list), nil), HeatMap(axis, runs, runs, lists.Map(runs, list), slices.Repeat([][]int{ks}, len(runs))),
			Curves(axis, lists.Map(runs, func(run string) Curve { return Curve{run, ks, list(run)} }), next()),
			Probes(lists.Map(runs, func(run string) Probe { return Probe{run, "rule", next(), next(), 1, true} })),
			OptionLengths(lists.Map(runs, func(run string) Lengths { return Lengths{run, list(run), nil} })),
			Distribution(axis, list(""), next(), math.NaN(), next()),
			Costs(Axis{}, axis, lists.Map(rows, func(e Estimate) CostPoint {
				return CostPoint{Run: e.Label, Cost: math.Abs(next()), Value: e.Value, Low: e.Low, High: e.High}
			})),
			Bars(axis, rows), Scatter(axis, axis, points), Sweep(axis, axis, points),
			Amounts(axis, lists.Map(rows, func(e Estimate) Amount { return Amount{e.Label, e.Group, e.Value, ""} })),
			Histogram(axis, []float64{next(), next()}, lists.Map(runs, func(run string) Binned { return Binned{run, ks[:1]} })),
			Cloud(axis, axis, lists.Map(runs, func(run string) Dots { return Dots{run, list(run), list(run)} })),
		}
	})
	for seed := range 150 {
		for kind, f := range figures.Example(seed) {
			_, err := f.encode(func(s *scene.Scene) ([]byte, error) {
				if problem := flaw(s); problem != "" {
					t.Errorf("seed %d, figure %d: %s", seed, kind, problem)
				}
				return scene.PNG(s, 20, 0)
			})
			if err != nil && strings.HasPrefix(err.Error(), "the plot ") {
				t.Errorf("seed %d, figure %d: %v", seed, kind, err)
			}
		}
	}
}
