package analysis

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/assay/assay/analysis/internal/estimate"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/stats"
)

// A Design describes a planned comparison of two systems on the same questions.
type Design struct {
	Gap float64 // the true gap to be found
	N   int     // or the number of questions at hand

	// Discordance is the share of questions on which the systems differ. Rates, their two scores,
	// stand in for it and for Gap, on the cautious view that their mistakes are unrelated.
	Discordance float64
	Rates       []float64

	ClusterSize float64 // questions in a cluster; 0 without any
	ICC         float64 // the correlation of gaps within a cluster
	Power       float64 // 0 means 0.8
	Confidence  float64 // the test is at one less this; 0 means the study's, or 0.95
}

// A Size is a number of questions and the gap that it can detect.
type Size struct {
	Questions int     `json:"questions"`
	Clusters  int     `json:"clusters"`
	Gap       float64 `json:"gap"`
	Power     float64 `json:"power"`

	// MeanSquare is the variance of the gap on a question; for 0/1 scores, the discordance.
	MeanSquare   float64 `json:"mean_square"`
	DesignEffect float64 `json:"design_effect"`
}

// A Plan relates numbers of questions to the gaps that they can detect.
type Plan struct {
	Rows []Size
	Status

	design    Design
	scale     scale
	unrelated bool   // the discordance follows from two rates
	pilot     *pilot // nil if the design was stated
}

// A pilot is what two runs showed.
type pilot struct {
	a, b, metric string
	differing, n int
	gap          float64
}

func (d Design) check() error {
	within := func(x, low, high float64) bool { return x >= low && x <= high }
	if err := (Options{Confidence: d.Confidence}).Check(); err != nil {
		return err
	}
	twoRates := len(d.Rates) == 2 && within(d.Rates[0], 0, 1) && within(d.Rates[1], 0, 1)
	switch {
	case d.Rates != nil && !twoRates:
		return fmt.Errorf("%s takes two fractions, as in 0.90,0.93", option.Rates)
	case !(d.Gap >= 0) || math.IsInf(d.Gap, 0):
		return fmt.Errorf("%s is %v; give a positive fraction, such as 0.02 for two points", option.Gap, d.Gap)
	case !within(d.Discordance, 0, 1):
		return fmt.Errorf("%s is %v; give the share of questions on which the systems differ, such as 0.2",
			option.Discordance, d.Discordance)
	case !within(d.ICC, 0, 1):
		return fmt.Errorf("%s is %v; give a correlation from 0 to 1", option.ICC, d.ICC)
	case d.ClusterSize != 0 && !within(d.ClusterSize, 1, maxQuestions), d.ICC > 0 && d.ClusterSize == 0:
		return fmt.Errorf("%s must be at least 1, and %s needs it", option.ClusterSize, option.ICC)
	case d.Power != 0 && !within(d.Power, 0.5, 0.9999):
		return fmt.Errorf("%s is %v; give a fraction from 0.5 to 0.9999", option.Power, d.Power)
	case d.N != 0:
		return checkQuestions(d.N)
	}
	return nil
}

// Power answers from stated rates: the questions needed for Gap, the gap that N can detect, or both.
func Power(d Design) Plan {
	if err := d.check(); err != nil {
		return Plan{Status: failed(err)}
	}
	unrelated := false
	if d.Rates != nil {
		a, b := d.Rates[0], d.Rates[1]
		if d.Gap = cmp.Or(d.Gap, math.Abs(a-b)); d.Discordance == 0 {
			d.Discordance, unrelated = a*(1-b)+b*(1-a), true
		} else if d.Discordance > min(a+b, 2-a-b)+1e-9 {
			return Plan{Status: failed(fmt.Errorf("systems that score %v and %v cannot differ on %v of the "+
				"questions", a, b, d.Discordance))}
		}
	}
	switch {
	case d.Discordance == 0:
		return Plan{Status: failed(fmt.Errorf("say how often the systems differ: give %s, %s, "+
			"or two result files as a pilot",
			option.Discordance.Set("0.2"), option.Either("--rates 0.90,0.93", "Design.Rates")))}
	case d.Gap > d.Discordance+1e-9:
		return Plan{Status: failed(fmt.Errorf("a gap of %.4g needs the systems to differ on at least that share of "+
			"questions, not %v", d.Gap, d.Discordance))}
	}
	plan := d.plan(d.Discordance, 1+max(d.ClusterSize-1, 0)*d.ICC, shares)
	plan.unrelated = unrelated
	return plan
}

// Power answers like the function of that name, with the first two runs as a pilot from which it
// takes the discordance and the clustering. An empty metric means the headline.
func (s Study) Power(metric string, d Design) Plan {
	d.Confidence = cmp.Or(d.Confidence, s.Options.Confidence)
	p, err := s.firstPair(metric)
	statesNoise := d.Rates != nil || d.Discordance != 0 || d.ClusterSize != 0
	if err = cmp.Or(err, d.check()); err == nil && statesNoise {
		err = errors.New("the pilot gives the discordance and the clustering; give either files or those")
	}
	if err != nil {
		return Plan{Status: failed(err)}
	}
	gaps, units := stats.Gaps(p.a, p.b), p.first.scale.and(p.second.scale)
	n := float64(len(gaps))
	meanSquare, effect := floats.Dot(gaps, gaps)/n, 1.0
	if meanSquare == 0 {
		return Plan{Status: failed(fmt.Errorf("%s and %s agree on every question, so they cannot serve as a pilot; "+
			"give %s", p.first.run.Name, p.second.run.Name, option.Discordance))}
	} else if units.bounded && d.Gap >= 1 {
		return Plan{Status: failed(fmt.Errorf("%s is %v; give a fraction, such as 0.02 for two points",
			option.Gap, d.Gap))}
	}
	// The pilot's own gap is no part of the noise. For 0/1 scores the discordance is what carries over.
	variance := stat.Variance(gaps, nil)
	if !units.binary && variance > stats.Tolerance*meanSquare {
		meanSquare = variance
	}
	if fit, used := estimate.Clustered(gaps, numberClusters(p.questions)); used {
		d.ClusterSize, effect = n/float64(fit.Clusters), max(1, fit.SE*fit.SE/(variance/n))
	}
	if d.Gap == 0 && d.N == 0 {
		d.Gap, d.N = math.Abs(floats.Sum(gaps))/n, len(gaps)
	}
	wins, losses, _ := stats.Signs(gaps)
	plan := d.plan(meanSquare, effect, units)
	plan.kept = s.Kept()
	plan.pilot = &pilot{p.first.run.Name, p.second.run.Name, p.first.name, wins + losses, len(gaps),
		math.Abs(floats.Sum(gaps)) / n}
	return plan
}

func (d Design) plan(meanSquare, effect float64, units scale) Plan {
	wanted, level := cmp.Or(d.Power, estimate.Power), estimate.Rules{Level: d.Confidence}.Alpha()
	clustersIn := func(n float64) int {
		if d.ClusterSize <= 1 {
			return 0
		}
		return max(int(math.Ceil(n/d.ClusterSize-1e-9)), estimate.FewestClusters)
	}
	// Few clusters are tested against a t distribution, which asks for a wider gap.
	penalty := func(clusters int) float64 {
		if clusters < 2 {
			return 1
		}
		unit := stats.Clustered{SE: 1, DF: float64(clusters - 1)}
		return unit.DetectableGap(level, wanted) / stats.DetectableGap(1, 1, level, wanted)
	}
	var rows []Size
	if d.N > 0 {
		clusters := clustersIn(float64(d.N))
		gap := stats.DetectableGap(meanSquare*effect, d.N, level, wanted) * penalty(clusters)
		if units.bounded {
			gap = estimate.BoundedDetectable(gap, d.N, level)
		}
		rows = append(rows, Size{d.N, clusters, gap, wanted, meanSquare, effect})
	}
	gaps := []float64{d.Gap}
	if d.Gap == 0 && d.N == 0 {
		gaps = lists.Filter([]float64{0.1, 0.05, 0.02, 0.01}, func(gap float64) bool { return gap <= meanSquare })
	}
	for _, gap := range lists.Filter(gaps, func(gap float64) bool { return gap > 0 }) {
		need := stats.QuestionsNeeded(gap, meanSquare*effect+gap*gap, level, wanted)
		if units.binary {
			// The exact sign test is cautious, by about one question that differs.
			need = stats.QuestionsNeeded(gap, max(meanSquare, gap)*effect, level, wanted) + 1/gap
		}
		if !(need <= maxQuestions) {
			return Plan{Status: failed(fmt.Errorf("a gap of %v would need over %s questions", gap,
				words.Int(maxQuestions)))}
		}
		clusters := clustersIn(need)
		if clusters > 0 {
			for float64(clusters)*d.ClusterSize < need*penalty(clusters)*penalty(clusters) {
				clusters++
			}
			need = float64(clusters) * d.ClusterSize
		}
		rows = append(rows, Size{int(math.Ceil(need)), clusters, gap, wanted, meanSquare, effect})
	}
	if rows == nil {
		return Plan{Status: failed(fmt.Errorf("give the gap to find as %s, or the questions at hand as %s",
			option.Gap, option.N))}
	}
	return Plan{Rows: rows, design: d, scale: units}
}
