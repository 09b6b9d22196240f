package analysis

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/assay/assay/analysis/internal/metric"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/runs"
	"github.com/assay/assay/stats"
)

// The outcomes by which a [Choice] picks questions. The last three are the leads on a judge.
const (
	AllWrong         = "all-wrong"
	AllRight         = "all-right"
	RunsDisagree     = "runs-disagree"
	TrialsDisagree   = "trials-disagree"
	JudgesDisagree   = "judges-disagree"
	WithErrors       = "errors"
	SameAnswer       = "same-answer" // two runs give the same answer, and it is judged differently
	FailedWithKey    = "failed-with-key"
	PassedWithoutKey = "passed-without-key"
)

// Outcomes lists what [Choice.Only] takes.
func Outcomes() []string {
	return []string{
		AllWrong, AllRight, RunsDisagree, TrialsDisagree, JudgesDisagree, WithErrors,
		SameAnswer, FailedWithKey, PassedWithoutKey,
	}
}

// A questionTest is given a question's number in each run, or -1.
type questionTest func(places []int) bool

// inAnyRun returns the test that some run, given by its number, passes on its own question.
func inAnyRun(holds func(run, question int) bool) questionTest {
	return func(places []int) bool {
		for run, question := range places {
			if question >= 0 && holds(run, question) {
				return true
			}
		}
		return false
	}
}

func (s Study) chooser(choice Choice, name string, witnesses []witness) (questionTest, error) {
	var tests []questionTest
	var errs []error
	add := func(test questionTest, err error) { tests, errs = append(tests, test), append(errs, err) }
	if len(choice.IDs) > 0 {
		add(s.hasID(choice.IDs))
	}
	if choice.Only != "" {
		add(s.hasOutcome(choice.Only, name, witnesses))
	}
	if choice.Lost != "" || choice.To != "" {
		add(s.lostTo(choice, name, witnesses))
	}
	return func(places []int) bool {
		return !slices.ContainsFunc(tests, func(test questionTest) bool { return !test(places) })
	}, errors.Join(errs...)
}

func (s Study) hasID(ids []string) (questionTest, error) {
	listed, unknown, err := s.respell(ids)
	if err == nil && len(unknown) > 0 {
		err = fmt.Errorf("no run has the %s %s; their ids look like %q",
			words.Plural(len(unknown), "id", "ids"), words.Some(unknown), s.Runs[0].Row(0).ID())
	}
	return inAnyRun(func(r, i int) bool { return listed[s.Runs[r].Row(i).ID()] }), err
}

// lostTo tests that one run scored worse than another. Either may be left open.
func (s Study) lostTo(choice Choice, name string, witnesses []witness) (questionTest, error) {
	if len(s.runsWith(name)) < 2 {
		return nil, fmt.Errorf("%s and %s need two runs that have %s", option.Lost, option.To, name)
	}
	sides := [2][]int{upTo(len(s.Runs)), upTo(len(s.Runs))}
	for side, named := range []string{choice.Lost, choice.To} {
		if named == "" {
			continue
		}
		run, err := s.Run(named)
		if err != nil {
			return nil, err
		}
		if s.column(run, name) == nil {
			return nil, fmt.Errorf("%s has no %s; name a metric that it has with %s", run.Name, name, option.Metrics)
		}
		sides[side] = []int{slices.Index(s.Runs, run)}
	}
	if len(sides[0]) == 1 && slices.Equal(sides[0], sides[1]) {
		return nil, fmt.Errorf("%s and %s both name %s; name two runs",
			option.Lost, option.To, s.Runs[sides[0][0]].Name)
	}
	better := 1.0
	if s.Direction(name) == LowerIsBetter {
		better = -1
	}
	return func(places []int) bool {
		return slices.ContainsFunc(sides[0], func(loser int) bool {
			return slices.ContainsFunc(sides[1], func(winner int) bool {
				gap := witnesses[winner].score(places[winner]) - witnesses[loser].score(places[loser])
				return better*gap > stats.Tolerance
			})
		})
	}, nil
}

// spanOf returns the least and the greatest of the scores that are not NaN, or else NaN.
func spanOf(n int, score func(i int) float64) (least, most float64) {
	least, most = math.NaN(), math.NaN()
	for i := range n {
		if v := score(i); math.IsNaN(least) {
			least, most = v, v
		} else if !math.IsNaN(v) {
			least, most = min(least, v), max(most, v)
		}
	}
	return least, most
}

func (s Study) hasOutcome(outcome, name string, witnesses []witness) (questionTest, error) {
	overRuns := func(holds func(least, most float64) bool) questionTest {
		return func(places []int) bool {
			return holds(spanOf(len(places), func(r int) float64 { return witnesses[r].score(places[r]) }))
		}
	}
	differ := func(least, most float64) bool { return most-least > stats.Tolerance }
	switch outcome {
	case AllWrong, AllRight:
		if slices.ContainsFunc(witnesses, func(w witness) bool { return w.scores != nil && !w.marks }) {
			return nil, fmt.Errorf("%s is not a matter of right and wrong; choose by its value, as in %s",
				name, option.Where.Set(name+"<1"))
		}
		wanted := indicator(outcome == AllRight)
		return overRuns(func(least, most float64) bool { return least == wanted && most == wanted }), nil
	case RunsDisagree:
		return overRuns(differ), nil
	case TrialsDisagree:
		return inAnyRun(func(r, i int) bool {
			trials := s.answerAt(witnesses[r], i).Trials
			return differ(spanOf(len(trials), func(t int) float64 { return trials[t].Score }))
		}), nil
	case JudgesDisagree:
		benches := lists.Map(s.Runs, func(run *runs.Run) bench { return s.benchOf(run, s.Options.Metrics) })
		return inAnyRun(func(r, i int) bool {
			votes := benches[r].votes(i)
			return differ(spanOf(len(votes), func(judge int) float64 { return votes[judge] }))
		}), nil
	case WithErrors:
		return inAnyRun(func(r, i int) bool {
			return witnesses[r].scores != nil && witnesses[r].scores.lost[i] > 0
		}), nil
	case SameAnswer, FailedWithKey, PassedWithoutKey:
		return s.hasLead(outcome, name)
	}
	return nil, fmt.Errorf("%s is %q; use one of %s", option.Only, outcome, strings.Join(Outcomes(), ", "))
}

func (s Study) hasLead(lead, name string) (questionTest, error) {
	s.Options.Metrics = []string{name}
	judged := s.judgedColumns("")
	if judged == nil {
		return nil, s.noVerdicts()
	}
	readable := metric.HasAnswers
	needs := fmt.Sprintf("answers and their keys; pass a file that has the keys with %s", option.Gold)
	if lead == SameAnswer {
		readable, needs = hasResponses, "the answers, and these files have none"
	}
	if !slices.ContainsFunc(s.Runs, readable) {
		return nil, fmt.Errorf("%s needs %s", option.Only.Set(lead), needs)
	}
	wordings := make([][]wording, len(s.Runs))
	for _, c := range judged {
		var err error
		if wordings[slices.Index(s.Runs, c.run)], err = s.wordings(c); err != nil {
			return nil, err
		}
	}
	anyAnswer := func(holds func(wording) bool) questionTest {
		return inAnyRun(func(r, i int) bool { return wordings[r] != nil && holds(wordings[r][i]) })
	}
	switch lead {
	case FailedWithKey:
		return anyAnswer(func(w wording) bool { return w.failedWithKey }), nil
	case PassedWithoutKey:
		return anyAnswer(func(w wording) bool { return w.passedWithoutKey }), nil
	}
	return func(places []int) bool {
		return anyAnswer(func(a wording) bool {
			return anyAnswer(func(b wording) bool { return a.verdict != b.verdict && a.sameAnswer(b) })(places)
		})(places)
	}, nil
}

func hasResponses(run *runs.Run) bool { return run.HasText(runs.Response) }
