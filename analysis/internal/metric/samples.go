package metric

import (
	"fmt"
	"math"

	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/runs"
	"github.com/assay/assay/stats"
)

// samples are the metrics of k tries at a question, estimated from all of its trials.
var samples = []Family{
	sampled("@", stats.AnyPasses),
	sampled("^", stats.AllPass),
}

const passName = "pass"

// OfSamples reports whether the family is pass@k or pass^k.
func (f Family) OfSamples() bool { return f.Name == passName }

func sampled(sign string, estimate func(passed, n, k int) float64) Family {
	f := Family{Name: passName, Sign: sign, Range: Share, Direction: Higher, Offer: []int{2}}
	f.Applies = func(run *runs.Run) bool { return len(run.Scores()) > 0 }
	f.Compute = func(run *runs.Run, k int) (Values, error) {
		values := make([]float64, run.Len())
		verdict := run.Scores()[0]
		for i := range values {
			q := run.Row(i)
			t := countSamples(q, verdict)
			switch {
			case t.judged == 0 || q.SetAside() != "":
				values[i] = math.NaN()
			case t.graded:
				return Values{}, fmt.Errorf("%s needs samples that pass or fail, and %s is graded; "+
					"name the field that says which passed with %s", f.At(k), verdict.Name, option.Verdict)
			case t.n < k:
				return Values{}, tooFewSamples(run, verdict, f.At(k), k)
			default:
				values[i] = estimate(t.passed, t.n, k)
			}
		}
		return Values{Of: func(i int) float64 { return values[i] }}, nil
	}
	return f
}

// A sampleCount tallies a question's samples. One with an error or no verdict is among the n, and fails.
type sampleCount struct {
	n, judged, passed int
	graded            bool
}

func countSamples(q runs.Row, verdict runs.Measure) (t sampleCount) {
	t.n = max(q.NumTrials(), 1)
	for i := range t.n {
		sample := q
		if q.NumTrials() > 0 {
			sample = q.Trial(i)
		}
		value := sample.Value(verdict)
		if sample.Failure() != "" || math.IsNaN(value) {
			continue
		}
		t.judged++
		t.passed += int(value)
		t.graded = t.graded || value != 0 && value != 1
	}
	return t
}

func tooFewSamples(run *runs.Run, verdict runs.Measure, name string, k int) error {
	fewest, example := k, ""
	var counted, short, atFewest int
	for _, q := range run.Rows() {
		t := countSamples(q, verdict)
		if t.judged == 0 || q.SetAside() != "" {
			continue
		}
		counted++
		if t.n < k {
			short++
		}
		if t.n < fewest {
			fewest, example, atFewest = t.n, q.ID(), 0
		}
		if t.n == fewest {
			atFewest++
		}
	}
	needs := fmt.Sprintf("%s needs %s samples of each question", name, words.Int(k))
	if atFewest == counted {
		return fmt.Errorf("%s, and each has %d; choose a k of at most %[2]d", needs, fewest)
	}
	return fmt.Errorf("%s, and %s of the %s fall short (%q has %d); choose a k of at most %[5]d",
		needs, words.Int(short), words.Int(counted), example, fewest)
}
