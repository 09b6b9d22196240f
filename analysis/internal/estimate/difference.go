package estimate

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/assay/assay/stats"
)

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
	// Detectable is the true gap that these questions would show as significant four times in five,
	// under the correction for its family and its clusters.
	Detectable float64 `json:"detectable"`
	// SmallestMargin is the tightest margin within which the data show the runs to be equivalent.
	SmallestMargin float64 `json:"smallest_margin"`

	// Categories counts those whose mean gaps were averaged. It is 0 for a mean of the questions.
	Categories int `json:"categories,omitzero"`

	Confidence float64 `json:"-"` // the level of the interval
	Basis      Basis   `json:"-"` // Method, in its parts

	noise noise
}

// Gap estimates and tests the mean of A minus B.
func (r Rules) Gap(m Matchup) (Difference, error) {
	t, err := r.Test(m)
	if err != nil {
		return Difference{}, err
	}
	return r.Describe(m, t, 1)
}

// Describe completes the test of a matchup, which is one of a family of comparisons.
func (r Rules) Describe(m Matchup, t Test, family int) (Difference, error) {
	borrowed := m.gaps()
	defer spareGaps.Put(borrowed)
	gaps := *borrowed
	d := Difference{N: len(gaps), Delta: t.Delta, P: t.P, Confidence: r.Confidence()}
	d.Wins, d.Losses, d.Ties = stats.Signs(gaps)
	if t.Stratified() {
		return r.describeStrata(d, fitStrata(stats.Stratify(gaps, m.Categories), gaps, m), m.Range).among(family), nil
	}
	sign := stats.SignTest(d.Wins, d.Losses)
	d.PSign, d.Log10PSign = sign.P, sign.Log10P
	fit, used := Clustered(gaps, m.Clusters)
	intervalAt, method, err := r.gapInterval(m, gaps, d)
	if err != nil {
		return d, err
	}
	interval, inner := intervalAt(d.Confidence), intervalAt(r.equivalence())
	d.Basis = Basis{Test: t.Name(), Interval: method, Clustered: used}
	d.Method, d.noise = d.Basis.String(), noise{meanSquare: floats.Dot(gaps, gaps) / float64(d.N), within: m.Range}
	if d.Clusters = fit.Clusters; used {
		interval, inner = interval.Union(fit.Interval(d.Confidence)), inner.Union(fit.Interval(r.equivalence()))
		d.noise.clustered = fit
	}
	if m.Range == Binary {
		inner = inner.Union(stats.BonettPrice(d.Wins, d.Losses, d.Ties, r.equivalence()))
	}
	d.SmallestMargin = max(-inner.Low, inner.High)
	if m.Range != Unbounded {
		interval, d.SmallestMargin = interval.Clip(-1, 1), r.boundedMargin(d.SmallestMargin, d.N)
	}
	d.Low, d.High = interval.Low, interval.High
	return d.among(family), nil
}

// Record estimates and tests a gap in 0/1 scores from its wins, losses and ties alone.
func (r Rules) Record(wins, losses, ties int) Difference {
	n := wins + losses + ties
	sign, interval := stats.SignTest(wins, losses), stats.BonettPrice(wins, losses, ties, r.Confidence())
	inner := stats.BonettPrice(wins, losses, ties, r.equivalence())
	basis := Basis{Test: testNames[signTest], Interval: "Bonett-Price"}
	return Difference{
		N: n, Wins: wins, Losses: losses, Ties: ties,
		Delta: float64(wins-losses) / float64(n), Low: interval.Low, High: interval.High, Confidence: r.Confidence(),
		PSign: sign.P, Log10PSign: sign.Log10P, P: sign.P, Method: basis.String(), Basis: basis,
		SmallestMargin: r.boundedMargin(max(-inner.Low, inner.High), n),
		noise:          noise{meanSquare: float64(wins+losses) / float64(n), within: Binary},
	}.among(1)
}

// equivalence returns the level of the interval to which two one-sided tests amount: 90% for tests at 5%.
func (r Rules) equivalence() float64 { return 1 - 2*r.Alpha() }

// Runs that agree on n questions may yet differ on −ln(alpha) in n. At 5% that is the rule of three.
func (r Rules) boundedMargin(margin float64, n int) float64 {
	unseen := math.Ceil(-10*math.Log(r.Alpha())) / 10
	return min(max(margin, unseen/float64(n)), 1)
}

// gapInterval returns the unclustered interval of the mean gap, and its name.
func (r Rules) gapInterval(m Matchup, gaps []float64, d Difference) (intervalAt, string, error) {
	if r.resamples(m.Range) {
		if at, name, err := r.bootstrapGaps(gaps, d); at != nil || err != nil {
			return at, name, err
		}
	}
	switch m.Range {
	case Binary:
		both := int(floats.Sum(m.A)) - d.Wins
		return func(confidence float64) stats.Interval {
			return stats.Newcombe(both, d.Wins, d.Losses, d.Ties-both, confidence)
		}, "Newcombe", nil
	case Bounded:
		// Every gap is the same, yet a share of unseen questions could differ by as much as the scale allows.
		return func(confidence float64) stats.Interval {
			unseen := stats.Wilson(0, d.N, confidence).High
			return stats.Interval{Low: d.Delta - unseen*(1+d.Delta), High: d.Delta + unseen*(1-d.Delta)}
		}, "Wilson bound", nil
	}
	return func(float64) stats.Interval { return stats.Undefined() }, "none: the gaps are constant", nil
}
