package analysis

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/loaders/runs"
)

// A Suspect is a question that nearly every run fails. It is a lead: its key may be wrong, or it may be hard.
type Suspect struct {
	ID        string `json:"id"`
	Category  string `json:"category"`
	RunsRight int    `json:"runs_right"`
	Runs      int    `json:"runs"` // that answered it without an error

	// Mean is the mean score of those runs.
	Mean float64 `json:"mean"`

	// Agreement says how alike the failed answers are, from 0 to 1. It is NaN without two of them to read.
	Agreement float64 `json:"agreement"`
	// Doubt is Agreement times the share of the runs that fail.
	Doubt float64 `json:"doubt"`

	Question  string `json:"question"`
	Reference string `json:"reference"`
	Response  string `json:"response"`  // the failed answer that is most like the others
	InErrata  bool   `json:"in_errata"` // false unless errata were given
}

// Suspects are the questions whose keys are worth reading, the most doubtful first.
type Suspects struct {
	Metric string
	Rows   []Suspect
	Status

	questions int      // that were looked at
	listed    int      // how many of them the errata have
	runs      int      // that were used
	others    []string // runs on other questions
	graded    bool
}

// suspectShare is the largest share of the runs that may get a suspect right.
const suspectShare = 0.25

// Suspects ranks the questions that nearly every run fails, above all those on which the runs agree
// on another answer. An empty metric means the headline. errata may name a file of keys that are
// known to be wrong, which marks them and has no effect on the ranking.
func (s Study) Suspects(metric, errata string) Suspects {
	s = s.OnAll()
	metric, err := s.chooseOne(metric)
	if err != nil {
		return Suspects{Status: failed(err)}
	}
	columns, indices := common(s.columns(metric))
	if err := checkSuspectable(columns, metric); err != nil {
		return Suspects{Status: failed(err)}
	}
	result := Suspects{Status: s.status(), Metric: metric, questions: len(indices[0]), runs: len(columns)}
	used := lists.Map(columns, (*column).owner)
	for _, run := range s.Runs {
		if len(defaultMetrics(run)) > 0 && !slices.Contains(used, run) {
			result.others = append(result.others, run.Name)
		}
	}
	result.graded = slices.ContainsFunc(columns, func(c *column) bool { return !c.scale.binary })
	if result.Rows, err = s.rankSuspects(columns, indices); err == nil && errata != "" {
		result.listed, err = s.markErrata(result.Rows, errata, columns[0].run, indices[0])
	}
	if err != nil {
		return Suspects{Status: failed(err)}
	}
	return result
}

func checkSuspectable(columns []*column, metric string) error {
	if len(columns) < 2 {
		return errors.New("finding doubtful keys needs two or more runs on the same questions")
	}
	if slices.ContainsFunc(columns, func(c *column) bool { return !c.saysRight() }) {
		return fmt.Errorf("finding doubtful keys needs a score from 0 for wrong to 1 for right, and %s is none; "+
			"choose one with %s", metric, option.Metrics)
	}
	return nil
}

// rankSuspects takes the columns, with the index in each of the questions that they share.
func (s Study) rankSuspects(columns []*column, indices [][]int) ([]Suspect, error) {
	readers := make([]*answerer, len(columns))
	if err := s.each("reading answers", len(columns), func(i int) (err error) {
		readers[i], err = newAnswerer(columns[i])
		return err
	}); err != nil {
		return nil, err
	}
	var suspects []Suspect
	var all, wrong []givenAnswer
	for q, first := range indices[0] {
		row := columns[0].run.Row(first)
		suspect := Suspect{ID: row.ID(), Category: row.Category()}
		all, wrong = all[:0], wrong[:0]
		for r, c := range columns {
			i := indices[r][q]
			if c.lost[i] > 0 || c.run.Row(i).Unanswered() {
				continue
			}
			answer := givenAnswer{readers[r], c.run.Row(i)}
			all, suspect.Mean = append(all, answer), suspect.Mean+c.values[i]
			if c.values[i] < rightFrom {
				wrong = append(wrong, answer)
			}
		}
		suspect.Runs, suspect.RunsRight = len(all), len(all)-len(wrong)
		suspect.Mean /= float64(len(all))
		answeredByMost := suspect.Runs >= 2 && 2*suspect.Runs >= len(columns)
		if answeredByMost && float64(suspect.RunsRight) <= suspectShare*float64(suspect.Runs) {
			suspects = append(suspects, s.withAnswers(suspect, all, wrong))
		}
	}
	// Compare puts NaN below every number, so questions without answers to read come last.
	slices.SortStableFunc(suspects, func(a, b Suspect) int {
		return cmp.Or(cmp.Compare(b.Doubt, a.Doubt), cmp.Compare(a.Mean, b.Mean), b.Runs-a.Runs)
	})
	return suspects, nil
}

// withAnswers adds a suspect's texts, and the agreement of its failed answers.
func (s Study) withAnswers(suspect Suspect, all, wrong []givenAnswer) Suspect {
	var question, key string
	for _, answer := range all {
		question = cmp.Or(question, answer.by.texts.Question(answer.row))
		key = cmp.Or(key, answer.by.texts.Reference(answer.row))
	}
	agreement, typical := agreementOf(wrong, question, key)
	// Rounding keeps the order of a sum from deciding a tie.
	suspect.Agreement = math.Round(agreement*1e9) / 1e9
	suspect.Doubt = suspect.Agreement * float64(len(wrong)) / float64(suspect.Runs)
	suspect.Question, suspect.Reference, suspect.Response = s.quotable(question), s.quotable(key), s.quotable(typical)
	return suspect
}

// markErrata marks the suspects that a file lists, and counts those that it lists among the given questions.
func (s Study) markErrata(suspects []Suspect, path string, run *runs.Run, questions []int) (int, error) {
	errata, err := s.errata(path)
	if err != nil {
		return 0, err
	}
	if !errata.isAbout(run) {
		return 0, errata.foreign()
	}
	isListed := errata.listsIn(run)
	for i, suspect := range suspects {
		suspects[i].InErrata = isListed(run.Index(suspect.ID))
	}
	return len(lists.Filter(questions, isListed)), nil
}
