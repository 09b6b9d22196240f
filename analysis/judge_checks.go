package analysis

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/assay/assay/analysis/internal/estimate"
	"github.com/assay/assay/analysis/internal/metric"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/loaders/runs"
	"github.com/assay/assay/stats"
)

// A JudgeCheck sets a run's judged score beside what the words of its answers show.
type JudgeCheck struct {
	Run        string  `json:"run"`
	Metric     string  `json:"metric"` // the judge's
	N          int     `json:"n"`
	Judged     float64 `json:"judged"`
	JudgedLow  float64 `json:"judged_low"`
	JudgedHigh float64 `json:"judged_high"`

	F1          float64 `json:"squad_f1"`
	F1Low       float64 `json:"squad_f1_low"`
	F1High      float64 `json:"squad_f1_high"`
	ExactMatch  float64 `json:"squad_em"`
	ContainsKey float64 `json:"contains_key"`

	AnswerCounts
}

// AnswerCounts tally a run's answers by their verdict and their words. Of trials, the first counts.
type AnswerCounts struct {
	MeanWords        float64 `json:"mean_words"`
	Passed           int     `json:"passed"`
	PassedWithoutKey int     `json:"passed_without_key"` // they share no word with the key
	Failed           int     `json:"failed"`             // by the judge, not by an error
	FailedWithKey    int     `json:"failed_with_key"`    // they hold the key

	explainedPasses, explainedFails int // of those two, by the way that words are counted
}

// JudgeChecks set each run's verdicts against its answers and keys.
type JudgeChecks struct {
	Rows []JudgeCheck
	Status
}

// HasJudgedAnswers reports, without reading any text, whether some run has verdicts, answers and keys.
func (s Study) HasJudgedAnswers() bool {
	return s.ready() == nil && slices.ContainsFunc(s.judgedColumns(""), hasAnswersAndKeys)
}

func hasAnswersAndKeys(c *column) bool { return metric.HasAnswers(c.run) }

// JudgeChecks scores each run with and without its judge, and counts the verdicts that its words put in doubt.
func (s Study) JudgeChecks() JudgeChecks {
	rows, err := s.OnAll().judgeChecks()
	if err != nil {
		return JudgeChecks{Status: failed(err)}
	}
	return JudgeChecks{Rows: rows, Status: s.status()}
}

func (s Study) judgeChecks() ([]JudgeCheck, error) {
	if err := s.ready(); err != nil {
		return nil, err
	}
	judged := s.judgedColumns("")
	if judged == nil {
		return nil, s.noVerdicts()
	}
	if !s.HasJudgedAnswers() {
		return nil, fmt.Errorf("%s: checking a judge needs the answers and their keys; "+
			"pass a file that has the keys with %s, or name the fields in %s",
			judged[0].run.Path, option.Gold, option.MappingFile)
	}
	s.Options.Average = "" // the counts beside these scores are pooled
	scores := s.Scores(append(metric.JudgeFree(), judged[0].name)...)
	if scores.Err != nil {
		return nil, scores.Err
	}
	var rows []JudgeCheck
	for _, c := range lists.Filter(judged, hasAnswersAndKeys) {
		counts, err := s.countAnswers(c)
		if err != nil {
			return nil, err
		}
		on := func(name string) Estimate {
			for _, r := range scores.Rows {
				if r.Run == c.run.Name && r.Metric == name {
					return r.Estimate
				}
			}
			return Estimate{Mean: math.NaN(), Low: math.NaN(), High: math.NaN()}
		}
		own, f1 := on(c.name), on(metric.SquadF1)
		rows = append(rows, JudgeCheck{
			Run: c.run.Name, Metric: c.name, N: own.N, Judged: own.Mean, JudgedLow: own.Low, JudgedHigh: own.High,
			F1: f1.Mean, F1Low: f1.Low, F1High: f1.High,
			ExactMatch: on(metric.SquadEM).Mean, ContainsKey: on(metric.ContainsKey).Mean, AnswerCounts: counts,
		})
	}
	return rows, nil
}

func (s Study) countAnswers(c *column) (counts AnswerCounts, err error) {
	wordings, err := s.wordings(c)
	answers := pick(wordings, c.counted())
	for _, w := range answers {
		counts.MeanWords += float64(w.words) / float64(len(answers))
		counts.Passed += int(indicator(w.verdict == 1))
		counts.Failed += int(indicator(w.verdict == 0))
		counts.PassedWithoutKey += int(indicator(w.passedWithoutKey))
		counts.FailedWithKey += int(indicator(w.failedWithKey))
		counts.explainedPasses += int(indicator(w.passedWithoutKey && w.explained))
		counts.explainedFails += int(indicator(w.failedWithKey && w.explained))
	}
	return counts, err
}

// A GapCheck sets the judged gap between two runs, a minus b, beside what their answers' words show.
type GapCheck struct {
	A       string  `json:"a"`
	B       string  `json:"b"`
	Metric  string  `json:"metric"` // the judge's
	N       int     `json:"n"`
	Delta   float64 `json:"delta"`
	Verdict string  `json:"verdict"`

	// The gaps without a judge are NaN unless both runs have keys.
	F1          float64 `json:"squad_f1_delta"`
	ExactMatch  float64 `json:"squad_em_delta"`
	ContainsKey float64 `json:"contains_key_delta"`
	// ReversesOn is squad_f1, or else contains_key, if a significant judged gap is significant the other way on it.
	ReversesOn string `json:"reverses_on"`

	WordsA float64 `json:"mean_words_a"`
	WordsB float64 `json:"mean_words_b"`
	// LengthsDiffer says that a significant judged gap comes with answers of very different lengths.
	LengthsDiffer bool `json:"lengths_differ"`

	SameAnswers       int `json:"same_answers"`
	JudgedDifferently int `json:"judged_differently"` // of the same answers
	PassedInAOnly     int `json:"passed_in_a_only"`   // of those

	confirmed bool // the judged gap is significant the same way on squad_f1
}

// GapChecks set each judged gap against the runs' answers.
type GapChecks struct {
	Rows []GapCheck
	Status
}

// GapChecks looks behind the judged gap of each two runs that have answers: at the gap without a
// judge, the answers' lengths, and the same answer judged differently.
func (s Study) GapChecks() GapChecks {
	rows, err := s.OnAll().gapChecks()
	if err != nil {
		return GapChecks{Status: failed(err)}
	}
	return GapChecks{Rows: rows, Status: s.status()}
}

func (s Study) gapChecks() ([]GapCheck, error) {
	if err := s.ready(); err != nil {
		return nil, err
	}
	judged := s.judgedColumns("")
	if judged == nil {
		return nil, s.noVerdicts()
	}
	byName := map[string]*column{}
	for _, c := range judged {
		if hasResponses(c.run) {
			byName[c.run.Name] = c
		}
	}
	if len(byName) < 2 {
		return nil, nil
	}
	s.Options.Average = "" // the gaps beside the judged one are pooled
	compared := s.Compare(judged[0].name)
	if compared.Err != nil {
		return nil, compared.Err
	}
	family := lists.Filter(compared.Rows, func(c Comparison) bool { return byName[c.A] != nil && byName[c.B] != nil })
	rows := make([]GapCheck, len(family))
	return rows, s.each("checking the judge", len(family), func(i int) (err error) {
		rows[i], err = s.checkGap(family[i], byName[family[i].A], byName[family[i].B])
		return err
	})
}

// Two runs' answers differ much in length from this ratio of their means, and this many words.
const (
	muchLongerRatio = 2
	muchLongerWords = 5
)

func muchLonger(a, b float64) bool { return a >= muchLongerRatio*b && a-b >= muchLongerWords }

func (s Study) checkGap(judged Comparison, a, b *column) (GapCheck, error) {
	g := GapCheck{A: judged.A, B: judged.B, Metric: judged.Metric, N: judged.N}
	g.Delta, g.Verdict = judged.Delta, judged.Verdict
	if err := s.compareWordings(&g, a, b); err != nil {
		return g, err
	}
	g.LengthsDiffer = judged.Significant() && muchLonger(max(g.WordsA, g.WordsB), min(g.WordsA, g.WordsB))
	for _, name := range metric.JudgeFree() {
		gap, p := s.quickGap(a.run, b.run, name)
		*g.freeGap(name) = gap
		significant := p*float64(judged.Family) < s.rules().Alpha()
		reverses := significant && gap*judged.Delta < 0
		if name == metric.SquadF1 {
			g.confirmed = significant && !reverses
		}
		// One word of courtesy fails an exact match, so that alone says little of a judge.
		telling := name != metric.SquadEM && g.ReversesOn == ""
		if telling && reverses && judged.Significant() {
			g.ReversesOn = name
		}
	}
	return g, nil
}

func (g *GapCheck) freeGap(name string) *float64 {
	switch name {
	case metric.SquadEM:
		return &g.ExactMatch
	case metric.ContainsKey:
		return &g.ContainsKey
	}
	return &g.F1
}

func (s Study) compareWordings(g *GapCheck, a, b *column) error {
	inA, err := s.wordings(a)
	if err != nil {
		return err
	}
	inB, err := s.wordings(b)
	if err != nil {
		return err
	}
	shared := 0.0
	for i, j := range runs.Locate(a.run, b.run) {
		if j < 0 || math.IsNaN(a.values[i]+b.values[j]) {
			continue
		}
		first, second := inA[i], inB[j]
		shared, g.WordsA, g.WordsB = shared+1, g.WordsA+float64(first.words), g.WordsB+float64(second.words)
		if first.sameAnswer(second) {
			g.SameAnswers++
			g.JudgedDifferently += int(indicator(first.verdict != second.verdict))
			g.PassedInAOnly += int(indicator(first.verdict > second.verdict))
		}
	}
	g.WordsA, g.WordsB = g.WordsA/shared, g.WordsB/shared
	return nil
}

// quickGap returns a mean gap and its p by the paired t test, or by CR2 where clusters make that the
// larger. It runs unasked on every pair, for which resampling would be too slow. Both are NaN if a
// run lacks the metric.
func (s Study) quickGap(a, b *runs.Run, name string) (gap, p float64) {
	first, second := s.column(a, name), s.column(b, name)
	if first == nil || second == nil {
		return math.NaN(), math.NaN()
	}
	joined := s.join(first, second)
	if joined == nil {
		return math.NaN(), math.NaN()
	}
	gaps := stats.Gaps(joined.a, joined.b)
	mean, deviation := stat.MeanStdDev(gaps, nil)
	n := float64(len(gaps))
	if p = (stats.Clustered{Mean: mean, SE: deviation / math.Sqrt(n), DF: n - 1}).P(); math.IsNaN(p) {
		// The gaps are all the same, so only their signs can be tested.
		wins, losses, _ := stats.Signs(gaps)
		p = stats.SignTest(wins, losses).P
	}
	if fit, used := estimate.Clustered(gaps, numberClusters(joined.questions)); used {
		p = max(p, fit.P())
	}
	return mean, p
}
