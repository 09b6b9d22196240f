package report

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/words"
)

// questionData is what page/data.js reads. It is in columns, which are small and quick to parse.
type questionData struct {
	Sets  []questionSet `json:"sets"`
	Texts []string      `json:"texts"`
}

// A questionSet is one benchmark's questions. Whatever is by run has the best run first.
type questionSet struct {
	Name      string          `json:"name"`
	Runs      []string        `json:"runs"`
	IDs       []string        `json:"ids"`
	Question  textColumn      `json:"question"`
	Reference textColumn      `json:"reference"`
	Fields    []fieldColumns  `json:"fields"`
	Metrics   []metricColumns `json:"metrics"`
	Answers   []answerColumns `json:"answers"` // by run
	Notes     []string        `json:"notes"`   // on what is left out, to stand beside the count
}

type fieldColumns struct {
	Name    string   `json:"name"`
	Labels  []string `json:"labels"`
	Columns [][]int  `json:"columns"` // places in Labels, or -1; by run, or just one if the runs agree
}

type metricColumns struct {
	Name        string                 `json:"name"`
	Direction   analysis.Direction     `json:"direction"`
	HasVerdicts bool                   `json:"hasVerdicts"` // answers are right or wrong, unlike ratings
	Verdicts    []string               `json:"verdicts"`    // by run, with a letter for each question
	Scores      [][]float64            `json:"scores"`      // by run
	Trials      []map[int][]trialScore `json:"trials"`      // by run, then by question
}

type trialScore struct {
	Verdict string  `json:"verdict"`
	Score   float64 `json:"score"`
}

type answerColumns struct {
	Response   textColumn           `json:"response"`
	JudgeReply textColumn           `json:"judgeReply"`
	Error      textColumn           `json:"error"`
	Retrieval  textColumn           `json:"retrieval"`
	Trials     map[int][]trialTexts `json:"trials"`
	Doubts     map[int][]string     `json:"doubts"` // on the headline's verdicts
}

type trialTexts struct {
	Response   int `json:"response"`
	JudgeReply int `json:"judgeReply"`
	Error      int `json:"error"`
}

// mostScoresOnAPage bounds questions × runs × metrics, so that a browser can hold them.
const mostScoresOnAPage = 12_000_000

func newQuestionData(benchmarks []benchmark, by string) (questionData, error) {
	var data questionData
	pool := newTextPool()
	for _, b := range benchmarks {
		set, err := newQuestionSet(b, by, pool, mostScoresOnAPage/len(benchmarks))
		if err != nil {
			return data, err
		}
		data.Sets = append(data.Sets, set)
	}
	var note string
	data.Texts, note = pool.within(mostTextOnAPage)
	for i := range data.Sets {
		if note != "" {
			data.Sets[i].Notes = append(data.Sets[i].Notes, note)
		}
	}
	return data, nil
}

func newQuestionSet(b benchmark, by string, pool *textPool, mostScores int) (questionSet, error) {
	set, study := questionSet{Name: b.name, Runs: b.runsBestFirst()}, b.study
	order := make([]int, len(set.Runs)) // of the runs in the study
	for r, name := range set.Runs {
		order[r] = slices.Index(study.Names(), name)
	}
	others := slices.DeleteFunc(study.Metrics(), func(name string) bool { return name == study.Headline() })
	metrics := slices.Concat([]string{study.Headline()}, others)
	for i, metric := range metrics {
		showing := study.Show(analysis.Choice{Metric: metric})
		if showing.Err != nil {
			return set, showing.Err
		}
		cases := showing.First(mostScores / (len(order) * len(metrics))).Rows
		set.Metrics = append(set.Metrics, newMetricColumns(metric, study.Direction(metric), cases, order))
		if i > 0 {
			continue
		}
		if len(cases) < showing.Of {
			note := fmt.Sprintf("The page holds only the first %s of %s; %s has them all.",
				words.Int(len(cases)), words.Count(showing.Of, "question"), option.Export)
			set.Notes = append(set.Notes, note)
		}
		set.addTexts(cases, order, pool)
		set.addDoubts(study)
		if err := set.addFields(study, by, cases, order); err != nil {
			return set, err
		}
	}
	if study.Options.NoTexts {
		set.Notes = append(set.Notes, fmt.Sprintf("Texts were left out, with %s.", option.NoTexts))
	} else if set.Question == nil {
		set.Notes = append(set.Notes, fmt.Sprintf("These files lack the questions' texts; %s can supply them.",
			option.Gold))
	}
	return set, nil
}

// verdictLetter gives the keys of VERDICTS in page/data.js.
func verdictLetter(a analysis.Answer) byte {
	counts := !math.IsNaN(a.Score)
	switch {
	case a.Verdict == analysis.Right:
		return 'r'
	case a.Verdict == analysis.Wrong:
		return 'w'
	case a.Verdict == analysis.Partly:
		return 'p'
	case a.Verdict == analysis.Errored:
		return 'e'
	case a.Verdict == analysis.Absent && counts:
		return 'u'
	case a.Verdict == analysis.Absent:
		return 'a'
	case counts:
		return 'v'
	}
	return 's'
}

func newMetricColumns(name string, direction analysis.Direction, cases []analysis.Case, order []int) metricColumns {
	m := metricColumns{Name: name, Direction: direction}
	for _, run := range order {
		letters, scores, trials := make([]byte, len(cases)), make([]float64, len(cases)), map[int][]trialScore{}
		for q, c := range cases {
			answer := c.Answers[run]
			letters[q], scores[q] = verdictLetter(answer), answer.Score
			for _, trial := range answer.Trials {
				trials[q] = append(trials[q], trialScore{string(verdictLetter(trial)), trial.Score})
			}
		}
		m.Verdicts = append(m.Verdicts, string(letters))
		m.Scores, m.Trials = append(m.Scores, scores), append(m.Trials, trials)
		m.HasVerdicts = m.HasVerdicts || strings.ContainsAny(string(letters), "rw")
	}
	return m
}

func (set *questionSet) addTexts(cases []analysis.Case, order []int, pool *textPool) {
	set.Answers = make([]answerColumns, len(order))
	// A question's texts enter the pool together, since they compress best side by side.
	for q, c := range cases {
		set.IDs = append(set.IDs, c.ID)
		set.Question.put(q, pool.add(c.Question))
		set.Reference.put(q, pool.add(c.Reference))
		for r, run := range order {
			set.Answers[r].put(q, c.Answers[run], pool)
		}
	}
}

func (columns *answerColumns) put(q int, a analysis.Answer, pool *textPool) {
	columns.Response.put(q, pool.add(a.Response))
	columns.JudgeReply.put(q, pool.add(a.JudgeReply))
	columns.Error.put(q, pool.add(a.Error))
	columns.Retrieval.put(q, pool.add(a.Retrieval()))
	if columns.Trials == nil {
		columns.Trials = map[int][]trialTexts{}
	}
	for _, trial := range a.Trials {
		texts := trialTexts{pool.add(trial.Response), pool.add(trial.JudgeReply), pool.add(trial.Error)}
		columns.Trials[q] = append(columns.Trials[q], texts)
	}
}

// addFields adds the category, and each field that --by names.
func (set *questionSet) addFields(study analysis.Study, by string, cases []analysis.Case, order []int) error {
	if slices.ContainsFunc(cases, func(c analysis.Case) bool { return c.Category != "" }) {
		categories := make([]string, len(cases))
		for q, c := range cases {
			categories[q] = cmp.Or(c.Category, analysis.Unlabelled)
		}
		set.Fields = append(set.Fields, newFieldColumns("category", [][]string{categories}))
	}
	if by == "" || !study.HasLabels(by) {
		return nil
	}
	labellings, err := study.Labellings(by, set.IDs)
	for _, l := range labellings {
		if l.Field == "category" {
			continue
		}
		var byRun [][]string
		for _, run := range order {
			byRun = append(byRun, l.Labels[run])
		}
		set.Fields = append(set.Fields, newFieldColumns(l.Field, mergeIfAlike(byRun)))
	}
	return err
}

// mergeIfAlike returns one column in place of several that agree wherever they have a label.
func mergeIfAlike(columns [][]string) [][]string {
	merged := slices.Clone(columns[0])
	for _, column := range columns[1:] {
		for q, label := range column {
			if merged[q] = cmp.Or(merged[q], label); label != "" && label != merged[q] {
				return columns
			}
		}
	}
	return [][]string{merged}
}

func newFieldColumns(name string, columns [][]string) fieldColumns {
	places := map[string]int{}
	for _, column := range columns {
		for _, label := range column {
			places[label] = 0
		}
	}
	delete(places, "")
	f := fieldColumns{Name: name, Labels: slices.SortedFunc(maps.Keys(places), analysis.CompareLabels)}
	for place, label := range f.Labels {
		places[label] = place
	}
	places[""] = -1
	for _, column := range columns {
		numbered := make([]int, len(column))
		for q, label := range column {
			numbered[q] = places[label]
		}
		f.Columns = append(f.Columns, numbered)
	}
	return f
}
