package analysis

import (
	"math"
	"os"
	"slices"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/loaders/runs"
)

// The leads on a gap. The others are [SameAnswer], [FailedWithKey] and [PassedWithoutKey].
const (
	GapReverses   = "gap-reverses"
	LongerAnswers = "longer-answers"
)

// leadsByWeight puts the most telling first.
var leadsByWeight = []string{PassedWithoutKey, FailedWithKey, GapReverses, SameAnswer, LongerAnswers}

// A Lead is a sign that a judge may have decided a conclusion. It is a reason to read the answers,
// not proof of an error.
type Lead struct {
	Code  string `json:"code"`
	Run   string `json:"run"`
	Other string `json:"other,omitzero"` // the run that it leads, or that gave the same answers

	// Count is the answers in doubt, of the passes, the fails or the same answers.
	Count int `json:"count,omitzero"`
	Of    int `json:"of,omitzero"`

	// A lead on a gap has the judged gap, any gap that reverses it, and the answers' mean lengths.
	Delta      float64 `json:"delta,omitzero"`
	FreeMetric string  `json:"free_metric,omitzero"`
	FreeDelta  float64 `json:"free_delta,omitzero"`
	Words      float64 `json:"mean_words,omitzero"`
	OtherWords float64 `json:"other_mean_words,omitzero"`
}

// Leads are the checks on the judge that could change a conclusion.
type Leads struct {
	Rows []Lead
	Status

	Skipped bool // the checks were not made; see [Study.QuickLeads]
}

// A count of doubtful verdicts is a lead from this many, and this share of those like them. Under
// that it is what paraphrase and chance give with a sound judge.
const (
	fewestDoubtful     = 5
	doubtfulShare      = 0.15
	inconsistentShare  = 0.05
	decisiveShareOfGap = 0.25
)

// QuickLeads is [Study.Leads] as the default report has it: skipped, and marked so, where the
// files are too large or too many to read again unasked.
func (s Study) QuickLeads() Leads {
	if s.ready() != nil || s.readsTextsUnasked() {
		return s.Leads()
	}
	return Leads{Status: s.status(), Skipped: slices.ContainsFunc(s.judgedAmongMetrics(), hasAnswersAndKeys)}
}

// Reading the answers takes another pass over each file, and a look at each pair of runs. Past these
// sizes it waits to be asked for.
const (
	mostRunsUnasked  = 30
	mostRowsUnasked  = 10_000
	mostBytesUnasked = 32 << 20
)

func (s Study) readsTextsUnasked() bool {
	isLarge := func(run *runs.Run) bool {
		file, err := os.Stat(run.Path)
		return run.Account.Read > mostRowsUnasked || err == nil && file.Size() > mostBytesUnasked
	}
	return len(s.Runs) <= mostRunsUnasked && !slices.ContainsFunc(s.Runs, isLarge)
}

// judgedAmongMetrics returns the judge's verdicts if they are among the study's metrics.
func (s Study) judgedAmongMetrics() []*column {
	if judged := s.judgedColumns(""); judged != nil && slices.Contains(s.Metrics(), judged[0].name) {
		return judged
	}
	return nil
}

// Leads returns those of [Study.JudgeChecks] and [Study.GapChecks] that could change a conclusion.
// It has no rows for runs without answers, or unless the judge's verdict is among the study's metrics.
func (s Study) Leads() Leads {
	if err := s.ready(); err != nil {
		return Leads{Status: failed(err)}
	}
	s = s.OnAll()
	result, judged := Leads{Status: s.status()}, s.judgedAmongMetrics()
	if judged == nil {
		return result
	}
	judged = lists.Filter(judged, hasAnswersAndKeys)
	counts := make([]AnswerCounts, len(judged))
	if err := s.each("reading answers", len(judged), func(i int) (err error) {
		counts[i], err = s.countAnswers(judged[i])
		return err
	}); err != nil {
		return Leads{Status: failed(err)}
	}
	for i, c := range judged {
		result.Rows = append(result.Rows, s.leadsOnRun(c.run.Name, counts[i])...)
	}
	gaps, err := s.gapChecks()
	if err != nil {
		return Leads{Status: failed(err)}
	}
	for _, g := range gaps {
		result.Rows = append(result.Rows, g.leads()...)
	}
	slices.SortStableFunc(result.Rows, func(a, b Lead) int {
		return slices.Index(leadsByWeight, a.Code) - slices.Index(leadsByWeight, b.Code)
	})
	return result
}

func (s Study) leadsOnRun(run string, c AnswerCounts) []Lead {
	// Verdicts too few to move the score out of its interval change nothing.
	n := c.Passed + c.Failed
	interval := s.rules().Share(float64(c.Passed), n)
	enough := max(fewestDoubtful, float64(n)*(interval.High-interval.Low)/2)
	var leads []Lead
	weigh := func(code string, count, explained, of int) {
		if float64(count-explained) >= max(enough, doubtfulShare*float64(of)) {
			leads = append(leads, Lead{Code: code, Run: run, Count: count, Of: of})
		}
	}
	weigh(PassedWithoutKey, c.PassedWithoutKey, c.explainedPasses, c.Passed)
	weigh(FailedWithKey, c.FailedWithKey, c.explainedFails, c.Failed)
	return leads
}

func (g GapCheck) leads() (leads []Lead) {
	significant := g.Verdict == Better || g.Verdict == Worse
	ahead := Lead{Run: g.A, Other: g.B, Delta: math.Abs(g.Delta), Words: g.WordsA, OtherWords: g.WordsB}
	if g.Delta < 0 {
		ahead.Run, ahead.Other, ahead.Words, ahead.OtherWords = g.B, g.A, g.WordsB, g.WordsA
	}
	switch {
	case g.ReversesOn != "":
		ahead.Code, ahead.FreeMetric, ahead.FreeDelta = GapReverses, g.ReversesOn, -math.Abs(*g.freeGap(g.ReversesOn))
		leads = append(leads, ahead)
	case g.confirmed: // F1 punishes length, so length is not what won
	case g.LengthsDiffer && ahead.Words > ahead.OtherWords:
		ahead.Code = LongerAnswers
		leads = append(leads, ahead)
	}
	// The part of the gap that the same answers give, by their verdicts alone.
	fromSame := float64(2*g.PassedInAOnly-g.JudgedDifferently) / float64(g.N)
	decisive := significant && fromSame/g.Delta >= decisiveShareOfGap
	inconsistent := float64(g.JudgedDifferently) >= inconsistentShare*float64(g.SameAnswers)
	if g.JudgedDifferently >= fewestDoubtful && (decisive || inconsistent) {
		same := Lead{Code: SameAnswer, Run: g.A, Other: g.B, Count: g.JudgedDifferently, Of: g.SameAnswers}
		leads = append(leads, same)
	}
	return leads
}
