package analysis

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/stats"
)

const (
	confidence     = 0.95
	level          = 1 - confidence
	power          = 0.8
	fewestClusters = 5
)

// An Estimate is a mean with its 95% interval.
type Estimate struct {
	N        int     `json:"n"`
	Mean     float64 `json:"mean"`
	Low      float64 `json:"low"`
	High     float64 `json:"high"`
	Method   string  `json:"method"`
	Clusters int     `json:"clusters"` // 0 without any
}

// String gives the mean with its interval.
func (e Estimate) String() string {
	return fmt.Sprintf("%s (95%% interval %s; n = %s; %s)", words.Number(e.Mean), span(words.Number, e.Low, e.High), words.Int(e.N), e.Method)
}

// Mean returns the mean of per-question scores with the default interval. clusters labels each
// score, and may be nil.
func Mean(values []float64, clusters []int) (Estimate, error) {
	if err := checkSample(values, clusters); err != nil {
		return Estimate{}, err
	}
	return Options{}.estimate(values, clusters, scaleOf(values))
}

func checkSample(values []float64, clusters []int) error {
	switch {
	case len(values) == 0:
		return errors.New("no scores given")
	case clusters != nil && len(clusters) != len(values):
		return fmt.Errorf("%d cluster labels for %d scores; give one for each, or nil", len(clusters), len(values))
	case floats.HasNaN(values):
		return errors.New("a score is NaN; count a failure as 0, or leave the question out")
	}
	return nil
}

func (o Options) resampling() stats.Resampling {
	return stats.Resampling{Seed: o.Seed, Context: o.Context}
}

func (o Options) estimate(values []float64, clusters []int, s scale) (Estimate, error) {
	sum := floats.Sum(values)
	e := Estimate{N: len(values), Mean: sum / float64(len(values))}
	interval := stats.Undefined()
	if e.N > 0 && (!s.binary || o.Interval == "bootstrap") {
		distribution, err := stats.Bootstrap(values, o.resampling())
		if err != nil {
			return e, err
		}
		interval, e.Method = distribution.BCa(confidence), "BCa bootstrap"
	}
	switch {
	case interval.Low < interval.High:
	case s.bounded:
		interval, e.Method = stats.Wilson(min(sum, float64(e.N)), e.N, confidence), "Wilson"
	default:
		interval, e.Method = stats.Undefined(), "none: the values are constant"
	}
	fit, used := clustered(values, clusters)
	if e.Clusters = fit.Clusters; used {
		interval, e.Method = interval.Union(fit.Interval(confidence)), e.Method+" and CR2"
	}
	if s.bounded {
		interval = interval.Clip(0, 1)
	}
	e.Low, e.High = interval.Low, interval.High
	return e, nil
}

// clustered fits CR2, and reports whether it has enough clusters, and variance between them, to be used.
func clustered(values []float64, clusters []int) (fit stats.Clustered, used bool) {
	if clusters == nil {
		return fit, false
	}
	fit = stats.CR2(values, clusters)
	return fit, fit.Clusters >= fewestClusters && fit.Clusters < len(values) && fit.SE > 0
}

// A Difference is the paired gap between two runs on the same questions, a minus b.
type Difference struct {
	N        int     `json:"n"`
	Wins     int     `json:"wins"`
	Losses   int     `json:"losses"`
	Ties     int     `json:"ties"`
	Delta    float64 `json:"delta"`
	Low      float64 `json:"low"`
	High     float64 `json:"high"`
	PSign    float64 `json:"p_sign"`
	P        float64 `json:"p"` // of the test that decides
	Method   string  `json:"method"`
	Clusters int     `json:"clusters"`

	// Log10PSign holds the size of a p-value too small for a float64.
	Log10PSign float64 `json:"log10_p_sign"`
	// Detectable is the true gap that these questions would show as significant four times in five.
	Detectable float64 `json:"detectable"`
	// SmallestMargin is the tightest margin within which the data show the runs to be equivalent.
	SmallestMargin float64 `json:"smallest_margin"`
}

// String gives the gap with its interval and p-value.
func (d Difference) String() string {
	write := scale{}.gap
	return fmt.Sprintf("%s (95%% interval %s; %s wins, losses and ties; p = %s; %s)", write(d.Delta), span(write, d.Low, d.High), d.tally(), words.P(d.P), d.Method)
}

// Gap compares two runs' scores on the same questions by the default methods. clusters labels each
// question, and may be nil.
func Gap(a, b []float64, clusters []int) (Difference, error) {
	if err := errors.Join(checkSample(a, clusters), checkSample(b, nil)); err != nil {
		return Difference{}, err
	}
	if len(a) != len(b) {
		return Difference{}, fmt.Errorf("%d scores against %d; pair them by question first", len(a), len(b))
	}
	return Options{}.difference(matchup{a: a, b: b, clusters: clusters, scale: scaleOf(a).and(scaleOf(b))})
}

// A matchup is two runs' scores on the same questions.
type matchup struct {
	a, b     []float64
	clusters []int
	scale    scale
	family   int                       // how many comparisons it is one of
	drawn    func() stats.Distribution // the bootstrap of its gaps, if that was made for many at once
}

func (o Options) difference(m matchup) (Difference, error) {
	s := m.scale
	gaps := stats.Gaps(m.a, m.b)
	n := float64(len(gaps))
	d := Difference{N: len(gaps), Delta: floats.Sum(gaps) / n}
	d.Wins, d.Losses, d.Ties = stats.Signs(gaps)
	sign := stats.SignTest(d.Wins, d.Losses)
	d.PSign, d.Log10PSign, d.P = sign.P, sign.Log10P, sign.P
	fit, used := clustered(gaps, m.clusters)
	test := "sign test"
	if !s.binary {
		var err error
		if d.P, err = o.signFlip(gaps, m.family, used && fit.P() > worthRefining(m.family)); err != nil {
			return d, err
		}
		test = "sign-flip test"
	}
	intervalAt, method, err := o.gapInterval(m, gaps, d)
	if err != nil {
		return d, err
	}
	// Two one-sided tests at 5% amount to a 90% interval.
	interval, inner := intervalAt(confidence), intervalAt(1-2*level)
	d.Method = test + ", " + method
	d.Detectable = stats.DetectableGap(floats.Dot(gaps, gaps)/n, d.N, level, power)
	if d.Clusters = fit.Clusters; used {
		interval, inner = interval.Union(fit.Interval(confidence)), inner.Union(fit.Interval(1-2*level))
		d.P, d.Detectable = max(d.P, fit.P()), max(d.Detectable, fit.DetectableGap(level, power))
		d.Method += " and CR2"
	}
	if s.binary {
		inner = inner.Union(stats.BonettPrice(d.Wins, d.Losses, d.Ties, 1-2*level))
	}
	d.SmallestMargin = max(-inner.Low, inner.High)
	if s.bounded {
		interval = interval.Clip(-1, 1)
		d.SmallestMargin, d.Detectable = boundedMargin(d.SmallestMargin, d.N), boundedDetectable(d.Detectable, d.N)
	} else if d.Detectable == 0 {
		d.Detectable = math.NaN()
	}
	d.Low, d.High = interval.Low, interval.High
	return d, nil
}

// Runs that agree on n questions may yet differ on 3 in n: the rule of three.
func boundedMargin(margin float64, n int) float64 { return min(max(margin, 3/float64(n)), 1) }

// A gap needs as many questions that differ as it is wide, whatever the sample showed.
func boundedDetectable(gap float64, n int) float64 {
	unit := stats.DetectableGap(1, n, level, power)
	return min(max(gap, unit*unit), 1)
}

// worthRefining is the p under which 10,000 resamples are too few, once Holm multiplies it by the family.
func worthRefining(family int) float64 { return max(0.25/float64(family), 3e-4) }

// signFlip resamples further where Holm's correction could hinge on it, unless a larger p overrules it anyway.
func (o Options) signFlip(gaps []float64, family int, overruled bool) (float64, error) {
	r := o.resampling()
	p, err := stats.SignFlip(gaps, r)
	if r.Resamples = min(200*family, stats.MaxResamples); err == nil && r.Resamples > 10_000 && p <= worthRefining(family) && !overruled {
		return stats.SignFlip(gaps, r)
	}
	return p, err
}

// gapInterval returns the unclustered interval of the mean gap at any confidence, and its name.
func (o Options) gapInterval(m matchup, gaps []float64, d Difference) (func(confidence float64) stats.Interval, string, error) {
	s := m.scale
	if !s.binary || o.Interval == "bootstrap" {
		var distribution stats.Distribution
		var err error
		if m.drawn != nil {
			distribution = m.drawn()
		} else {
			distribution, err = stats.Bootstrap(gaps, o.resampling())
		}
		if interval := distribution.BCa(confidence); err != nil || interval.Low < interval.High {
			return distribution.BCa, "BCa bootstrap", err
		}
	}
	switch {
	case s.binary:
		both := int(floats.Sum(m.a)) - d.Wins
		return func(confidence float64) stats.Interval {
			return stats.Newcombe(both, d.Wins, d.Losses, d.Ties-both, confidence)
		}, "Newcombe", nil
	case s.bounded:
		// Every gap is the same, yet a share of unseen questions could differ by as much as the scale allows.
		return func(confidence float64) stats.Interval {
			unseen := stats.Wilson(0, d.N, confidence).High
			return stats.Interval{Low: d.Delta - unseen*(1+d.Delta), High: d.Delta + unseen*(1-d.Delta)}
		}, "Wilson bound", nil
	}
	return func(float64) stats.Interval { return stats.Undefined() }, "none: the gaps are constant", nil
}

// value writes a score: a share of questions as a percentage, and any other as it is.
func (s scale) value(x float64) string {
	switch {
	case s.percent:
		return words.Percent(x)
	case s.bounded:
		return words.Fixed(x, 4)
	}
	return words.Number(x)
}

// finer returns a way to write scores with enough digits to tell a from b.
func (s scale) finer(a, b float64) func(float64) string {
	if !s.percent || s.value(a) != s.value(b) {
		return s.value
	}
	decimals := 2
	for decimals < 6 && words.Fixed(100*a, decimals) == words.Fixed(100*b, decimals) {
		decimals++
	}
	return func(x float64) string { return words.Fixed(100*x, decimals) + "%" }
}

// gap writes a difference, in points if the scores are percentages.
func (s scale) gap(x float64) string {
	switch {
	case s.percent && x != 0 && math.Abs(x) < 0.0005:
		return words.Signed(100*x, 3)
	case s.percent:
		return words.Signed(100*x, 1)
	case s.bounded:
		return words.Signed(x, 4)
	case x > 0:
		return "+" + words.Number(x)
	}
	return words.Number(x)
}

// size writes the width of a difference.
func (s scale) size(x float64) string { return strings.TrimPrefix(s.gap(x), "+") }

// amount writes the width of a difference with its unit.
func (s scale) amount(x float64) string {
	if s.percent {
		return s.size(x) + " points"
	}
	return s.size(x)
}

func span(write func(float64) string, low, high float64) string {
	if math.IsNaN(low) {
		return words.Undefined
	}
	return strings.TrimSuffix(write(low), "%") + " to " + strings.TrimSuffix(write(high), "%")
}

// fraction writes a mean as its numerator and denominator where the numerator is a count.
func fraction(mean float64, n int, s scale) string {
	if k := mean * float64(n); s.binary && n > 0 && math.Abs(k-math.Round(k)) < 1e-6 {
		return words.Int(int(math.Round(k))) + "/" + words.Int(n)
	}
	return words.Int(n)
}

// noteMethods adds the notes that say how a table's intervals were made.
func noteMethods(t *Table, lead string, methods []string, clusters []int) {
	base := unique(collect(methods, func(method string) string { return strings.TrimSuffix(method, " and CR2") }))
	note := lead + ": " + strings.Join(base, "; ") + "."
	if slices.ContainsFunc(methods, func(method string) bool { return strings.HasSuffix(method, "CR2") }) {
		note += fmt.Sprintf(" Widened for %s (CR2).", words.Count(slices.Max(clusters), "cluster"))
	}
	t.Note("%s", note)
	if slices.ContainsFunc(clusters, func(n int) bool { return n > 0 && n < fewestClusters }) {
		t.Note("Where there are fewer than five clusters, the result covers those clusters alone.")
	}
}
