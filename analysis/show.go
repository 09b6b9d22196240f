package analysis

import (
	"cmp"
	"math"
	"slices"

	"github.com/assay/assay/analysis/internal/metric"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/loaders/runs"
	"github.com/assay/assay/stats"
)

// What became of an answer.
const (
	Right    = "right"
	Wrong    = "wrong"
	Partly   = "partly"
	Errored  = "error"     // it has an error or no verdict, and scores 0
	SetAside = "set aside" // the question counts in none of the run's scores
	Absent   = "absent"    // the run does not have the question
)

// An Answer is one run's result on a question, or on one trial of it.
type Answer struct {
	Run        string   `json:"run"`
	Score      float64  `json:"score"`   // as scored; NaN where it does not count
	Verdict    string   `json:"verdict"` // empty for a score that is no share, or none
	Response   string   `json:"response"`
	JudgeReply string   `json:"judge_reply"`
	Error      string   `json:"error"`
	Gold       int      `json:"gold_items"`
	Depth      int      `json:"depth"` // the length of the ranked list, or -1
	GoldRanks  []int32  `json:"gold_ranks"`
	Trials     []Answer `json:"trials,omitempty"`
}

// A Case is a question with what each run made of it.
type Case struct {
	ID        string   `json:"id"`
	Category  string   `json:"category"`
	Cluster   string   `json:"cluster"`
	Question  string   `json:"question"`
	Reference string   `json:"reference"`
	Answers   []Answer `json:"answers"` // one for each of the study's runs, in order
}

// A Choice picks the questions that meet all of it. The zero value picks every one.
type Choice struct {
	Metric string   // that decides right and wrong; by default the headline
	IDs    []string // of the questions
	Only   string   // one of [Outcomes]
	Lost   string   // a run that must score worse than another
	To     string   // that other run; by default any
}

// A Showing is questions as a person reads them.
type Showing struct {
	Rows   []Case
	Metric string
	Chosen int // the questions that met the choice, however many rows are kept
	Of     int // the questions there were to choose from
	Status

	choice Choice
	scale  scale
	shown  int  // the rows that its table has room for; 0 means a screenful
	inFull bool // its table shortens no text
}

// Show returns the chosen questions with their keys, and each run's answer, verdict, judge's reply
// and ranks of the gold. Its table has the first few.
func (s Study) Show(choice Choice) Showing {
	showing, err := s.show(choice)
	if err != nil {
		return Showing{Status: failed(err)}
	}
	return showing
}

// First returns the first n questions alone, all of which its table then has.
func (s Showing) First(n int) Showing {
	s.shown = max(0, min(n, len(s.Rows)))
	s.Rows = s.Rows[:s.shown]
	return s
}

// InFull returns the showing with a table that shortens no text.
func (s Showing) InFull() Showing {
	s.inFull = true
	return s
}

// A witness is a run as a showing reads it.
type witness struct {
	run    *runs.Run
	texts  runs.Texts
	scores *column // nil if it lacks the metric

	// marks says that 1 means right and 0 wrong, unlike in a cost, a rating or a rate of errors.
	marks bool
}

func (s Study) show(choice Choice) (Showing, error) {
	name, err := s.chooseOne(choice.Metric)
	// A file of questions alone can still be read.
	questionsAlone := func() bool { return choice.Metric == "" && s.ready() == nil && len(s.Metrics()) == 0 }
	if err != nil && !questionsAlone() {
		return Showing{}, err
	}
	result := Showing{Status: s.status(), Metric: name, choice: choice, scale: shares}
	direction := s.Direction(name)
	witnesses := make([]witness, len(s.Runs))
	if err := s.each("reading texts", len(s.Runs), func(i int) (err error) {
		w := &witnesses[i]
		w.run, w.scores = s.Runs[i], s.column(s.Runs[i], name)
		w.marks = w.scores != nil && w.scores.scale.bounded && direction != LowerIsBetter
		w.texts, err = w.run.Texts()
		return err
	}); err != nil {
		return Showing{}, err
	}
	for _, c := range s.columns(name) {
		result.scale = result.scale.and(c.scale)
	}
	keep, err := s.chooser(choice, name, witnesses)
	if err != nil {
		return Showing{}, err
	}
	for _, places := range s.alignQuestions() {
		if result.Of++; keep(places) {
			result.Rows = append(result.Rows, s.caseAt(witnesses, places))
		}
	}
	result.Chosen = len(result.Rows)
	return result, nil
}

// alignQuestions returns, for each question of any run, its number in every run or -1. The same id
// on another benchmark is another question.
func (s Study) alignQuestions() (aligned [][]int) {
	for left := s.Runs; len(left) > 0; {
		joins := func(run *runs.Run) bool { return runs.Joinable(left[0], run) || s.Options.On != "" }
		group := lists.Filter(left, joins)
		union := runs.Union(group[0], group[1:]...)
		cells := slices.Repeat([]int{-1}, union.Len()*len(s.Runs))
		for r, run := range s.Runs {
			if slices.Contains(group, run) {
				for i, place := range runs.Locate(union, run) {
					cells[i*len(s.Runs)+r] = place
				}
			}
		}
		aligned = slices.AppendSeq(aligned, slices.Chunk(cells, len(s.Runs)))
		left = lists.Filter(left, func(run *runs.Run) bool { return !joins(run) })
	}
	return aligned
}

func (s Study) caseAt(witnesses []witness, places []int) Case {
	c := Case{Answers: make([]Answer, len(witnesses))}
	for r, w := range witnesses {
		if places[r] < 0 {
			c.Answers[r] = Answer{Run: w.run.Name, Score: math.NaN(), Verdict: Absent, Depth: -1}
			continue
		}
		q := w.run.Row(places[r])
		c.ID, c.Category, c.Cluster = q.ID(), cmp.Or(c.Category, q.Category()), cmp.Or(c.Cluster, q.Cluster())
		c.Question = cmp.Or(c.Question, s.quotable(w.texts.Question(q)))
		c.Reference = cmp.Or(c.Reference, s.quotable(metric.KeyInWords(q, w.texts.Reference(q))))
		c.Answers[r] = s.answerAt(w, places[r])
	}
	return c
}

func (s Study) answerAt(w witness, i int) Answer {
	q := w.run.Row(i)
	answer := s.answerOf(w, q, w.score(i), w.scores != nil && w.scores.lost[i] > 1-stats.Tolerance)
	for t, trial := range q.Trials() {
		score := w.trialScore(i, t)
		lost := trial.Failure() != "" || math.IsNaN(score) && w.scoresTrials(i)
		if lost && w.scoresTrials(i) {
			score = 0
		}
		answer.Trials = append(answer.Trials, s.answerOf(w, trial, score, lost))
	}
	return answer
}

// score returns a question's score, or NaN if it does not count or its number is -1.
func (w witness) score(i int) float64 {
	if w.scores == nil || i < 0 {
		return math.NaN()
	}
	return w.scores.values[i]
}

func (w witness) scoresTrials(i int) bool { return !math.IsNaN(w.score(i)) && w.scores.OfTrial != nil }

func (w witness) trialScore(i, trial int) float64 {
	if !w.scoresTrials(i) {
		return math.NaN()
	}
	return w.scores.OfTrial(i, trial)
}

func (s Study) answerOf(w witness, q runs.Row, score float64, lost bool) Answer {
	a := Answer{
		Run: w.run.Name, Score: score, Depth: -1,
		Response: s.quotable(w.texts.Response(q)), JudgeReply: s.quotable(w.texts.JudgeReply(q)),
		Error: s.quotable(q.Failure()),
	}
	if w.run.Ranked {
		a.Gold, a.Depth, a.GoldRanks = q.Gold(), q.Depth(), q.Ranks()
	}
	switch {
	case q.Unanswered():
		a.Verdict = Absent
	case lost:
		a.Verdict = Errored
	case q.SetAside() != "" || math.IsNaN(score) && w.scores != nil:
		a.Verdict = SetAside
	case !w.marks:
	case score == 1:
		a.Verdict = Right
	case score == 0:
		a.Verdict = Wrong
	default:
		a.Verdict = Partly
	}
	return a
}
