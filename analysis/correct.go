package analysis

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/assay/assay/analysis/internal/estimate"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/runs"
	"github.com/assay/assay/stats"
)

// A Correction is a run's score with its judge's errors taken out.
type Correction struct {
	Run    string  `json:"run"`
	Metric string  `json:"metric"`
	Labels int     `json:"labels"`
	Judged float64 `json:"judged"` // the score before correction; of trials, that of the first
	Estimate

	// FalsePass is the share of the judge's passes that are wrong, by the labels.
	FalsePass      float64 `json:"false_pass"`
	FalsePassLow   float64 `json:"false_pass_low"`
	FalsePassHigh  float64 `json:"false_pass_high"`
	LabelledPasses int     `json:"labelled_passes"`

	// FalseFail is the share of its fails that are right.
	FalseFail     float64 `json:"false_fail"`
	FalseFailLow  float64 `json:"false_fail_low"`
	FalseFailHigh float64 `json:"false_fail_high"`
	LabelledFails int     `json:"labelled_fails"`

	MoreLabels

	// Uneven names a category or cluster with far more or fewer labels than a random sample would give it.
	Uneven string `json:"labels_uneven_in"`

	hasTrials bool
}

// MoreLabels says what further labels would do for an interval.
type MoreLabels struct {
	// LabelsToHalve is about how many would halve it, or +Inf if all the rest would not.
	LabelsToHalve float64 `json:"labels_to_halve"`
	LabelsLeft    int     `json:"labels_left"` // the judged answers that have none
	Narrowest     float64 `json:"narrowest"`   // the share of its width that would remain if they all had one
}

func (s Study) moreLabels(c stats.Correction) MoreLabels {
	f := c.Forecast(s.rules().Confidence())
	return MoreLabels{f.ToHalve, f.Left, f.Narrowest}
}

// Corrections are scores corrected by trusted labels.
type Corrections struct {
	Rows []Correction
	Gaps CorrectedGaps
	Status

	Unlabelled []string // the judged runs that have no label, and so no row
	Strays     int      // the labels that are of no run here
}

// A CorrectedGap is the gap between two corrected scores, a minus b, on the questions that both runs have.
type CorrectedGap struct {
	A       string  `json:"a"`
	B       string  `json:"b"`
	Metric  string  `json:"metric"`
	N       int     `json:"n"`
	Labels  int     `json:"labels"` // of both runs
	Judged  float64 `json:"judged"` // the gap before correction
	Delta   float64 `json:"delta"`
	Low     float64 `json:"low"`
	High    float64 `json:"high"`
	Verdict string  `json:"verdict"` // by the interval at the level that allows for the number of pairs

	MoreLabels

	// Picked says that the labels are on questions where the runs disagree far more, or less, often
	// than in a random sample, which biases the correction.
	Picked bool `json:"labels_look_picked"`
}

// CorrectedGaps are paired gaps corrected by trusted labels.
type CorrectedGaps struct {
	Rows []CorrectedGap
	Status
}

// Correct measures each run's judge against trusted labels, and takes its errors out of the scores
// and of the gaps between them. labels is a file, such as a [Sheet] filled in part or in full, or
// else a field of the records. The labelled answers must be a random sample of the passes and one
// of the fails, at any two rates.
func (s Study) Correct(labels string) Corrections {
	c, err := s.OnAll().correct(labels)
	if err != nil {
		return Corrections{Status: failed(err), Gaps: CorrectedGaps{Status: failed(err)}}
	}
	return c
}

// Only returns the corrections of some runs, and the gaps between those.
func (c Corrections) Only(names ...string) Corrections {
	named := func(run string) bool { return slices.Contains(names, run) }
	c.Rows = lists.Filter(c.Rows, func(r Correction) bool { return named(r.Run) })
	c.Gaps.Rows = lists.Filter(c.Gaps.Rows, func(r CorrectedGap) bool { return named(r.A) && named(r.B) })
	c.Unlabelled = lists.Filter(c.Unlabelled, named)
	return c
}

// A labelled column has a trusted label, or NaN, for each question.
type labelled struct {
	*column
	labels []float64
}

// on returns the verdicts and labels of some of the questions.
func (l labelled) on(questions []int) stats.Judged {
	return stats.Judged{Verdicts: lists.Map(questions, l.verdict), Labels: pick(l.labels, questions)}
}

func (s Study) correct(source string) (Corrections, error) {
	if err := s.ready(); err != nil {
		return Corrections{}, err
	}
	if source == "" {
		return Corrections{}, errors.New("name the file or the field that holds the labels")
	}
	judged := s.judgedColumns(source)
	if judged == nil {
		return Corrections{}, s.noVerdicts()
	}
	given, err := s.labelsFrom(source, judged)
	if err != nil {
		return Corrections{}, err
	}
	result := Corrections{Status: s.status(), Strays: given.strays}
	byColumn := map[*column]labelled{}
	for i, c := range judged {
		l := labelled{c, given.labels[i]}
		row, err := s.correctScore(l)
		switch {
		case row.Labels == 0:
			result.Unlabelled = append(result.Unlabelled, c.run.Name)
		case err != nil:
			return Corrections{}, fmt.Errorf("%s: %w", source, err)
		case given.drawn && row.Uneven != "":
			return Corrections{}, fmt.Errorf("%s: its labels fall on %q far more or less often than by chance; "+
				"give the %s or %s that it was drawn with, or label it in the order drawn",
				source, row.Uneven, option.Where, option.IDs)
		default:
			result.Rows, byColumn[c] = append(result.Rows, row), l
		}
	}
	if result.Rows == nil {
		return Corrections{}, fmt.Errorf("%s: no label is on a question that counts here", source)
	}
	result.Gaps, err = s.correctGaps(judged[0].name, byColumn)
	return result, err
}

// usableClusters returns the clusters if there are enough of them to say anything of others, or nil.
func usableClusters(clusters []int) (usable []int, count int) {
	if count = len(lists.Unique(clusters)); count < estimate.FewestClusters || count == len(clusters) {
		return nil, count
	}
	return clusters, count
}

func (s Study) correctScore(l labelled) (Correction, error) {
	questions, confidence := l.counted(), s.rules().Confidence()
	sample := l.on(questions)
	passes, fails := tallyLabels(sample, 1), tallyLabels(sample, 0)
	c := Correction{
		Run: l.run.Name, Metric: l.name, Labels: passes.labelled + fails.labelled,
		Judged:         float64(passes.all) / float64(len(questions)),
		LabelledPasses: passes.labelled, LabelledFails: fails.labelled,
		hasTrials: l.run.Has(func(q runs.Row) bool { return q.NumTrials() > 1 }),
	}
	if err := errors.Join(passes.check(c.Run, "passed"), fails.check(c.Run, "failed")); err != nil {
		return c, err
	}
	clusters, count := usableClusters(pick(s.clusters(l.run), questions))
	corrected := stats.CorrectScore(sample, clusters)
	interval := corrected.Interval(confidence)
	c.Estimate = Estimate{
		N: len(questions), Mean: corrected.Mean, Low: interval.Low, High: interval.High,
		Method: "MOVER", Clusters: count, Confidence: confidence,
	}
	if clusters != nil {
		c.Method += " and CR2"
	}
	c.MoreLabels, c.Uneven = s.moreLabels(corrected), l.unevenPart()
	c.FalsePass, c.FalsePassLow, c.FalsePassHigh = passes.errorRate(confidence, clusters)
	c.FalseFail, c.FalseFailLow, c.FalseFailHigh = fails.errorRate(confidence, clusters)
	return c, nil
}

// A labelTally counts the labels among the answers with one verdict.
type labelTally struct {
	all, labelled int
	questions     []int     // those that are labelled
	erred         []float64 // for each, 1 if its label contradicts the verdict
}

func tallyLabels(sample stats.Judged, verdict float64) (t labelTally) {
	for i, label := range sample.Labels {
		if sample.Verdicts[i] != verdict {
			continue
		}
		if t.all++; !math.IsNaN(label) {
			t.questions, t.erred = append(t.questions, i), append(t.erred, indicator(label != verdict))
		}
	}
	t.labelled = len(t.questions)
	return t
}

func countLabels(sample stats.Judged) int {
	return tallyLabels(sample, 0).labelled + tallyLabels(sample, 1).labelled
}

func (t labelTally) check(run, verdict string) error {
	if t.all == 0 || t.labelled > 0 {
		return nil
	}
	return fmt.Errorf("the judge %s %s of %s and none has a label, so nothing shows how often it errs there; "+
		"label more rows, among them some that it %[1]s", verdict, words.Count(t.all, "answer"), run)
}

// errorRate is NaN if no answer has the verdict.
func (t labelTally) errorRate(confidence float64, clusters []int) (rate, low, high float64) {
	if t.labelled == 0 {
		return math.NaN(), math.NaN(), math.NaN()
	}
	// Only resampling can fail, and a 0/1 score needs none.
	e, _ := estimate.Rules{Level: confidence}.Mean(t.erred, pick(clusters, t.questions), estimate.Binary)
	return e.Mean, e.Low, e.High
}

func (s Study) correctGaps(name string, byColumn map[*column]labelled) (CorrectedGaps, error) {
	result := CorrectedGaps{Status: s.status()}
	pairs, err := s.pairs(name)
	if err != nil {
		return result, err
	}
	// A leaderboard's pairs are joined twice, since they are too many to hold until they have been counted.
	pairs = lists.Filter(pairs, func(p [2]*column) bool {
		return byColumn[p[0]].column != nil && byColumn[p[1]].column != nil && s.join(p[0], p[1]) != nil
	})
	gaps := make([]CorrectedGap, len(pairs))
	err = s.each("correcting the gaps", len(pairs), func(i int) error {
		p := s.join(pairs[i][0], pairs[i][1])
		gaps[i] = s.correctGap(p, byColumn[p.first], byColumn[p.second], len(pairs))
		return nil
	})
	result.Rows = append(result.Rows, gaps...)
	return result, err
}

func (s Study) correctGap(p *pair, first, second labelled, family int) CorrectedGap {
	a := first.on(lists.Map(p.places, func(in [2]int) int { return in[0] }))
	b := second.on(lists.Map(p.places, func(in [2]int) int { return in[1] }))
	clusters, _ := usableClusters(numberClusters(p.questions))
	corrected := stats.CorrectGap(a, b, clusters)
	interval := corrected.Interval(s.rules().Confidence())
	g := CorrectedGap{
		A: first.run.Name, B: second.run.Name, Metric: first.name, N: len(p.questions),
		Labels: countLabels(a) + countLabels(b),
		Judged: float64(tallyLabels(a, 1).all-tallyLabels(b, 1).all) / float64(len(p.questions)),
		Delta:  corrected.Mean, Low: interval.Low, High: interval.High, Verdict: Undecided,
		MoreLabels: s.moreLabels(corrected),
		Picked:     looksPicked(a, b.Verdicts) || looksPicked(b, a.Verdicts),
	}
	// Bonferroni's correction, since the method gives intervals and no p.
	if strict := corrected.Interval(1 - s.rules().Alpha()/float64(family)); strict.Low > 0 {
		g.Verdict = Better
	} else if strict.High < 0 {
		g.Verdict = Worse
	}
	return g
}
