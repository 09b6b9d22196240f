package analysis_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/assay/assay/analysis"
)

// scoring gives a field the values in turn on 40 questions, and an error to the first few.
func scoring(field string, errors int, values ...float64) string {
	return rows(40, func(i int) string {
		if i < errors {
			return `"error": "timeout"`
		}
		return fmt.Sprintf(`%q: %g`, field, values[i%len(values)])
	})
}

func TestAnErrorNeverImprovesAScore(t *testing.T) {
	for _, c := range []struct {
		field     string
		values    []float64
		direction analysis.Direction
		n         int
		mean      float64
	}{
		{"f1", []float64{0.2, 0.4}, analysis.HigherIsBetter, 40, 0.15},
		{"wer", []float64{0.2, 0.4}, analysis.LowerIsBetter, 40, 0.65},
		{"perplexity", []float64{20, 40}, analysis.LowerIsBetter, 40, 35},
		{"reward", []float64{-0.2, -0.4}, analysis.HigherIsBetter, 40, -0.35},
		{"drift", []float64{0.2, 0.4}, analysis.Undirected, 20, 0.3},
	} {
		study := open(t, analysis.Options{Metrics: []string{c.field}}, scoring(c.field, 20, c.values...))
		got := study.Scores().Rows[0]
		if study.Direction(c.field) != c.direction || got.N != c.n || got.Errors != 20 || math.Abs(got.Mean-c.mean) > 1e-9 {
			t.Errorf("%s: %v, direction %v", c.field, study.Scores(), study.Direction(c.field))
		}
	}
}

func TestAnUnknownDirectionIsAskedFor(t *testing.T) {
	const name = "hallucination_score"
	study := open(t, analysis.Options{Baseline: "b"}, scoring(name, 0, 0.1, 0.2), scoring(name, 0, 0.3, 0.4))
	if got := study.Compare().Rows[0]; got.Verdict != analysis.Lower || got.Losses != 40 {
		t.Error(got)
	}
	if err := study.Gate(0).Err; err == nil || !strings.Contains(err.Error(), `Options.LowerIsBetter = []string{"`+name) {
		t.Errorf("error = %v", err)
	}
	less, more := study.WithDirection(name, analysis.LowerIsBetter), study.WithDirection(name, analysis.HigherIsBetter)
	if got := less.Compare().Rows[0]; got.Verdict != analysis.Better || got.Wins != 40 || got.Delta > 0 {
		t.Error(got)
	}
	if !less.Gate(0).Passed || more.Gate(0).Passed {
		t.Error(less.Gate(0), more.Gate(0))
	}
}

func TestACrashedRunFailsTheGate(t *testing.T) {
	for _, c := range []struct {
		field           string
		crashed, steady float64
	}{{"hallucination_score", 0.2, 0.3}, {"perplexity", 3, 10}} {
		options := analysis.Options{Baseline: "b", Metrics: []string{c.field}, LowerIsBetter: []string{c.field}}
		gate := open(t, options, scoring(c.field, 32, c.crashed, c.crashed+0.01), scoring(c.field, 0, c.steady, c.steady+0.01)).Gate(0)
		if gate.Err != nil || gate.Passed {
			t.Error(gate)
		}
	}
}

func TestGateHonoursSlicesAndMargins(t *testing.T) {
	inCategories := func(tokens int, right func(i int) bool) string {
		return rows(60, func(i int) string {
			return fmt.Sprintf(`"category": %q, "correct": %v, "tokens": %d`, []string{"dates", "names"}[i/30], right(i), tokens+i)
		})
	}
	traded := inCategories(7060, func(i int) bool { return i < 7 || i >= 30 })
	study := open(t, analysis.Options{Baseline: "b"}, traded, inCategories(7000, func(i int) bool { return i < 27 || i >= 50 }))
	sliced := study.GateBy("category", 0)
	if !study.Gate(0).Passed || sliced.Passed || sliced.Rows[1].Slice != "dates" {
		t.Error(study.Gate(0), sliced)
	}
	for margin, want := range map[float64]bool{0: false, 50: false, 500: true} {
		if gate := study.WithMargin(margin).Gate(0, "tokens"); gate.Err != nil || gate.Passed != want {
			t.Errorf("margin %v: %v", margin, gate)
		}
	}
}

func TestARunThatStoppedEarlyFailsTheFloor(t *testing.T) {
	right := func(int) bool { return true }
	gold := rows(20, func(i int) string { return fmt.Sprintf(`"category": "c%d", "gold": ["d1"]`, i/10) })
	ranked := rows(10, func(int) string { return `"ranked": ["d1"]` })
	for on, want := range map[string]bool{"": false, "all": false, "shared": true} {
		for name, study := range map[string]analysis.Study{
			"beside its gold":    open(t, analysis.Options{On: on, Gold: gold}, ranked),
			"beside another run": open(t, analysis.Options{On: on}, verdicts(10, right), verdicts(20, right)),
		} {
			if gate := study.Gate(0.9); gate.Err != nil || gate.Passed != want {
				t.Errorf("%s, --on %q: %v", name, on, gate)
			}
		}
	}
}

func TestOnAllReachesEveryTable(t *testing.T) {
	right := func(int) bool { return true }
	study := open(t, analysis.Options{On: "all"}, verdicts(12, right), verdicts(20, right))
	score, gap, last := study.Scores().Rows[0], study.Compare().Rows[0], study.Leaders("").Rows[1]
	got := []float64{score.Mean, gap.MeanA, last.Mean, 1 - study.Saturation().Rows[0].Spread}
	if !floats.EqualApprox(got, []float64{0.6, 0.6, 0.6, 0.6}, 1e-9) || score.N != 20 || gap.On != "all" {
		t.Error(got, score, gap)
	}
}

func TestCheapFailuresDoNotPassACostGate(t *testing.T) {
	spending := func(failures int) string {
		return rows(40, func(i int) string {
			if i < failures {
				return `"error": "timeout", "tokens": 5`
			}
			return fmt.Sprintf(`"correct": true, "tokens": %d`, 900+i)
		})
	}
	if gate := open(t, analysis.Options{Baseline: "b"}, spending(30), spending(0)).Gate(0, "tokens"); gate.Err != nil || gate.Passed {
		t.Error(gate)
	}
}
