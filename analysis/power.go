package analysis

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/assay/assay/internal/table"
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
	Result
}

func (d Design) check() error {
	within := func(x, low, high float64) bool { return x >= low && x <= high }
	switch {
	case d.Rates != nil && (len(d.Rates) != 2 || !within(d.Rates[0], 0, 1) || !within(d.Rates[1], 0, 1)):
		return errors.New("--rates takes two fractions, as in 0.90,0.93")
	case !(d.Gap >= 0) || math.IsInf(d.Gap, 0):
		return fmt.Errorf("--gap is %v; give a positive fraction, such as 0.02 for two points", d.Gap)
	case !within(d.Discordance, 0, 1):
		return fmt.Errorf("--discordance is %v; give the share of questions on which the systems differ, such as 0.2", d.Discordance)
	case !within(d.ICC, 0, 1):
		return fmt.Errorf("--icc is %v; give a correlation from 0 to 1", d.ICC)
	case d.ClusterSize != 0 && !within(d.ClusterSize, 1, maxQuestions), d.ICC > 0 && d.ClusterSize == 0:
		return errors.New("--cluster-size must be at least 1, and --icc needs it")
	case d.Power != 0 && !within(d.Power, 0.5, 0.9999):
		return fmt.Errorf("--power is %v; give a fraction from 0.5 to 0.9999", d.Power)
	case d.N != 0:
		return checkQuestions(d.N)
	}
	return nil
}

// Power answers from stated rates: the questions needed for Gap, the gap that N can detect, or both.
func Power(d Design) Plan {
	if err := d.check(); err != nil {
		return Plan{Result: failed(err)}
	}
	basis := "as stated"
	if d.Rates != nil {
		a, b := d.Rates[0], d.Rates[1]
		if d.Gap = cmp.Or(d.Gap, math.Abs(a-b)); d.Discordance == 0 {
			d.Discordance, basis = a*(1-b)+b*(1-a), "if their mistakes are unrelated; similar systems differ on fewer"
		} else if d.Discordance > min(a+b, 2-a-b)+1e-9 {
			return Plan{Result: failed(fmt.Errorf("systems that score %v and %v cannot differ on %v of the questions", a, b, d.Discordance))}
		}
	}
	switch {
	case d.Discordance == 0:
		return Plan{Result: failed(errors.New("say how often the systems differ: give --discordance 0.2, --rates 0.90,0.93, or two result files as a pilot"))}
	case d.Gap > d.Discordance+1e-9:
		return Plan{Result: failed(fmt.Errorf("a gap of %.4g needs the systems to differ on at least that share of questions, not %v", d.Gap, d.Discordance))}
	}
	return d.plan(d.Discordance, 1+max(d.ClusterSize-1, 0)*d.ICC, shares,
		fmt.Sprintf("The systems differ on %s of questions, %s.", words.Percent(d.Discordance), basis))
}

// Power answers like the function of that name, with the first two runs as a pilot from which it
// takes the discordance and the clustering. An empty metric means the headline.
func (s Study) Power(metric string, d Design) Plan {
	p, err := s.firstPair(metric)
	if err = cmp.Or(err, d.check()); err == nil && (d.Rates != nil || d.Discordance != 0 || d.ClusterSize != 0) {
		err = errors.New("the pilot gives the discordance and the clustering; give either files or those")
	}
	if err != nil {
		return Plan{Result: failed(err)}
	}
	gaps, units := stats.Gaps(p.a, p.b), p.first.scale.and(p.second.scale)
	n := float64(len(gaps))
	meanSquare, effect := floats.Dot(gaps, gaps)/n, 1.0
	if meanSquare == 0 {
		return Plan{Result: failed(fmt.Errorf("%s and %s agree on every question, so they cannot serve as a pilot; give --discordance", p.first.run.Name, p.second.run.Name))}
	} else if units.bounded && d.Gap >= 1 {
		return Plan{Result: failed(fmt.Errorf("--gap is %v; give a fraction, such as 0.02 for two points", d.Gap))}
	}
	// The pilot's own gap is no part of the noise. For 0/1 scores the discordance is what carries over.
	variance := stat.Variance(gaps, nil)
	if !units.binary && variance > stats.Tolerance*meanSquare {
		meanSquare = variance
	}
	if fit, used := clustered(gaps, numberClusters(p.questions)); used {
		d.ClusterSize, effect = n/float64(fit.Clusters), max(1, fit.SE*fit.SE/(variance/n))
	}
	if d.Gap == 0 && d.N == 0 {
		d.Gap, d.N = math.Abs(floats.Sum(gaps))/n, len(gaps)
	}
	wins, losses, _ := stats.Signs(gaps)
	return d.plan(meanSquare, effect, units, fmt.Sprintf("In the pilot, %s and %s differ in %s on %s of %s questions, by %s in all.",
		p.first.run.Name, p.second.run.Name, p.first.name, words.Int(wins+losses), words.Int(len(gaps)), units.amount(math.Abs(floats.Sum(gaps))/n)))
}

// firstPair returns the first two runs that can be compared on a metric.
func (s Study) firstPair(metric string) (*pair, error) {
	metric, err := s.chooseOne(metric)
	if err != nil {
		return nil, err
	}
	pairs, err := s.pairs(metric)
	for _, candidate := range pairs {
		if p := s.join(candidate[0], candidate[1]); p != nil {
			return p, nil
		}
	}
	return nil, cmp.Or(err, fmt.Errorf("this needs two runs that can be compared on %s", metric))
}

func (d Design) plan(meanSquare, effect float64, units scale, basis string) Plan {
	wanted := cmp.Or(d.Power, power)
	clustersIn := func(n float64) int {
		if d.ClusterSize <= 1 {
			return 0
		}
		return max(int(math.Ceil(n/d.ClusterSize-1e-9)), fewestClusters)
	}
	// Few clusters are tested against a t distribution, which asks for a wider gap.
	penalty := func(clusters int) float64 {
		if clusters < 2 {
			return 1
		}
		return stats.Clustered{SE: 1, DF: float64(clusters - 1)}.DetectableGap(level, wanted) / stats.DetectableGap(1, 1, level, wanted)
	}
	var rows []Size
	if d.N > 0 {
		clusters := clustersIn(float64(d.N))
		gap := stats.DetectableGap(meanSquare*effect, d.N, level, wanted) * penalty(clusters)
		if units.bounded {
			gap = boundedDetectable(gap, d.N)
		}
		rows = append(rows, Size{d.N, clusters, gap, wanted, meanSquare, effect})
	}
	gaps := []float64{d.Gap}
	if d.Gap == 0 && d.N == 0 {
		gaps = filter([]float64{0.1, 0.05, 0.02, 0.01}, func(gap float64) bool { return gap <= meanSquare })
	}
	for _, gap := range filter(gaps, func(gap float64) bool { return gap > 0 }) {
		need := stats.QuestionsNeeded(gap, meanSquare*effect+gap*gap, level, wanted)
		if units.binary {
			// The exact sign test is cautious, by about one question that differs.
			need = stats.QuestionsNeeded(gap, max(meanSquare, gap)*effect, level, wanted) + 1/gap
		}
		if !(need <= maxQuestions) {
			return Plan{Result: failed(fmt.Errorf("a gap of %v would need over %s questions", gap, words.Int(maxQuestions)))}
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
		return Plan{Result: failed(errors.New("give the gap to find as --gap, or the questions at hand as --n"))}
	}
	t := table.New("How many questions?", ">questions", ">clusters", ">can detect a gap of")
	for _, r := range rows {
		if cells := t.Add(words.Int(r.Questions), "", units.amount(r.Gap)); r.Clusters > 0 {
			cells[1].Text = words.Int(r.Clusters)
		}
	}
	t.DropEmptyColumns()
	t.Note("%s Paired, two-sided, at the 5%% level with %g%% power.", basis, math.Round(1e4*wanted)/100)
	if units.binary && d.N > 0 && rows[0].Gap > meanSquare {
		t.Note("A gap cannot exceed the share on which the systems differ, so %s too few for any gap that these could have.", words.CountAre(d.N, "question"))
	}
	if d.ClusterSize > 1 {
		t.Note("Clusters of %s questions multiply the variance by %s.", words.Number(d.ClusterSize), words.Fixed(effect, 2))
	}
	return Plan{rows, NewResult(t, rows)}
}
