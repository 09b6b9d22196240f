package analysis

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/runs"
	"github.com/assay/assay/stats"
)

// A Probe is the score of a rule that picks an option without any memory.
type Probe struct {
	Rule      string  `json:"rule"` // shortest, longest, overlap, or position-a and so on
	Slice     string  `json:"slice"`
	N         int     `json:"n"`
	Mean      float64 `json:"mean"`
	Least     float64 `json:"least"` // Mean if every tie were lost
	Most      float64 `json:"most"`  // and if every tie were won
	Chance    float64 `json:"chance"`
	P         float64 `json:"p"`
	PAdjusted float64 `json:"p_adjusted"`
	Leaks     bool    `json:"leaks"` // the rule beats chance
}

// Probes say whether multiple-choice questions can be answered blind.
type Probes struct {
	Rows []Probe
	Status

	quiz   quiz
	ties   string
	family int // the probes that Holm's correction allows for
}

func hasKey(q runs.Row) bool { return q.Answer() >= 0 }

// A quiz is the study's multiple-choice questions, with each blind rule's credit on each.
type quiz struct {
	run       *runs.Run
	questions []runs.Row
	rules     []string
	credit    [][]float64 // by rule, then by question
	shared    [][]float64 // the same, with ties sharing the credit
}

// maxPositions bounds the position rules, for questions with very many options.
const maxPositions = 10

// keyed returns the run's questions that have options and an answer.
func (s Study) keyed(run *runs.Run) []runs.Row {
	type key struct{ *runs.Run }
	return cached(s, key{run}, func() []runs.Row {
		if !run.Has(hasKey) {
			return nil
		}
		return lists.Filter(run.Rows(), hasKey)
	})
}

// quizRun returns the run that has the most questions with options, and those questions.
func (s Study) quizRun() (most *runs.Run, questions []runs.Row) {
	for _, run := range s.Runs {
		if found := s.keyed(run); len(found) > len(questions) {
			most, questions = run, found
		}
	}
	return most, questions
}

func (s Study) quiz() quiz {
	var z quiz
	z.run, z.questions = s.quizRun()
	if z.run == nil {
		return z
	}
	add := func(rule string, measure func(runs.Row) []float64, pick func([]float64, int, stats.Ties) float64) {
		measures := lists.Map(z.questions, measure)
		under := func(ties stats.Ties) []float64 {
			return lists.Map(upTo(len(measures)), func(i int) float64 {
				return pick(measures[i], z.questions[i].Answer(), ties)
			})
		}
		shared := under(stats.ShareTies)
		credit := shared
		if s.Options.Ties == "first" {
			credit = under(stats.EarliestTie)
		}
		z.rules, z.credit, z.shared = append(z.rules, rule), append(z.credit, credit), append(z.shared, shared)
	}
	add("shortest", optionLengths, stats.PickSmallest)
	add("longest", optionLengths, stats.PickLargest)
	if !slices.ContainsFunc(z.questions, func(q runs.Row) bool { return q.Stem() == "" }) {
		add("overlap", overlaps, stats.PickLargest)
	}
	positions := slices.Max(lists.Map(z.questions, func(q runs.Row) int { return q.NumOptions() }))
	for position := range min(positions, maxPositions) {
		add("position-"+string(rune('a'+position)), func(runs.Row) []float64 { return nil },
			func(_ []float64, answer int, _ stats.Ties) float64 { return stats.PickPosition(position, answer) })
	}
	return z
}

func optionLengths(q runs.Row) []float64 {
	return lists.Map(q.Options(), func(option string) float64 { return float64(utf8.RuneCountInString(option)) })
}

// overlaps returns, for each option, the share of its words that are in the question.
func overlaps(q runs.Row) []float64 {
	between := func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) }
	asked := map[string]bool{}
	for word := range strings.FieldsFuncSeq(strings.ToLower(q.Stem()), between) {
		asked[word] = true
	}
	return lists.Map(q.Options(), func(option string) float64 {
		var shared, all float64
		for word := range strings.FieldsFuncSeq(strings.ToLower(option), between) {
			if all++; asked[word] {
				shared++
			}
		}
		return shared / max(all, 1)
	})
}

// categories returns the quiz's categories, or nothing if it has fewer than two.
func (z quiz) categories() []slice {
	parts := sliceBy(upTo(len(z.questions)), func(i int) string { return z.questions[i].Category() })
	if len(parts) < 2 {
		return nil
	}
	return parts
}

func upTo(n int) []int {
	indices := make([]int, n)
	for i := range indices {
		indices[i] = i
	}
	return indices
}

// Probes scores the blind rules overall and in each category. It has no rows unless some file has options.
func (s Study) Probes() Probes {
	if err := s.ready(); err != nil {
		return Probes{Status: failed(err)}
	}
	hasOptions := func(g Group) bool {
		return slices.ContainsFunc(g.Runs, func(run *runs.Run) bool { return s.keyed(run) != nil })
	}
	if quizzes := lists.Filter(s.Groups(), hasOptions); len(quizzes) > 1 {
		return Probes{Status: failed(fmt.Errorf("%s each have options to probe; call Probes on each of Groups",
			words.All(lists.Map(quizzes, func(g Group) string { return g.Name }))))}
	}
	result := Probes{Status: s.status(), quiz: s.quiz(), ties: s.Options.Ties}
	z := result.quiz
	for _, part := range append([]slice{{All, upTo(len(z.questions))}}, z.categories()...) {
		for r, rule := range z.rules {
			position, isPosition := strings.CutPrefix(rule, "position-")
			var credit, least, most, chance float64
			for _, i := range part.indices {
				// A position that a question lacks is never right.
				if options := z.questions[i].NumOptions(); !isPosition || int(position[0]-'a') < options {
					credit, chance = credit+z.credit[r][i], chance+1/float64(options)
					least, most = least+math.Floor(z.shared[r][i]), most+math.Ceil(z.shared[r][i])
				}
			}
			if n := len(part.indices); chance > 0 {
				chance /= float64(n)
				result.Rows = append(result.Rows, Probe{Rule: rule, Slice: part.name, N: n,
					Mean: credit / float64(n), Least: least / float64(n), Most: most / float64(n),
					Chance: chance, P: stats.AboveChance(credit, n, chance).P})
			}
		}
	}
	for i, adjusted := range stats.Holm(lists.Map(result.Rows, func(p Probe) float64 { return p.P })) {
		result.Rows[i].PAdjusted, result.Rows[i].Leaks = adjusted, adjusted < s.rules().Alpha()
	}
	result.family = len(result.Rows)
	return result
}

// locate returns, for each of a run's questions, its place in the quiz or -1.
func (z quiz) locate(run *runs.Run) []int {
	return lists.Map(run.Rows(), func(q runs.Row) int {
		place, found := slices.BinarySearchFunc(z.questions, q.ID(), func(other runs.Row, id string) int {
			return runs.CompareIDs(other.ID(), id)
		})
		if !found {
			return -1
		}
		return place
	})
}
