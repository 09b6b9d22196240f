package analysis

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/squad"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/runs"
)

// This file checks for one answer given to most questions. Checksums find it, and texts confirm it.

const (
	fewestAnswers = 20
	// nearlyAll is the share from which one choice, such as a letter or yes, is more than a leaning.
	nearlyAll = 0.9
	// choiceShare is the share of the keys that makes an answer one of a few choices.
	choiceShare = 0.1
	// mostExcess is how far an answer's share may pass its share of the keys, or of the right answers.
	mostExcess = 0.2
)

// A commonAnswer is the answer that a run gives to most of its questions.
type commonAnswer struct {
	text      string
	given, of int
	earned    float64 // on the questions that it is given to
	keys      int     // questions that have a key
	keyedSo   int     // those whose key is this answer
	isChoice  bool
}

func (in *inspection) checkOneAnswer(c *column) error {
	sum, given, of := majorityAnswer(c)
	if of < fewestAnswers {
		return nil
	} else if 2*given <= of {
		return in.checkRefusals(c)
	}
	a, err := readCommonAnswer(c, sum)
	if err != nil || !a.misleads(c) {
		return err
	}
	mayBeStatus := a.keys == 0 && squad.Words(a.text) == 1 && !a.isChoice
	if mayBeStatus && answersAreStatuses(c) {
		return nil
	}
	in.add(runs.Warning, "one-answer", c.run.Name, "%s of %s questions got the same answer%s; %s is %s on them",
		words.Int(a.given), words.Int(a.of), in.quoted(", ", a.text),
		c.name, c.scale.value(a.earned/float64(a.given)))
	return nil
}

// quoted returns the opening of a text after a lead-in, or "" if texts are not to be quoted.
func (in *inspection) quoted(leadIn, text string) string {
	if text = in.quotable(text); text == "" {
		return ""
	}
	return leadIn + strconv.Quote(opening(text))
}

// checkRefusals looks for refusals that are each worded differently, which no checksum can find. It
// reads the answers only of a run that fails most questions.
func (in *inspection) checkRefusals(c *column) error {
	const passMark = 0.5
	scoresAnswers := c.scale.bounded && !measuresRetrieval(c.name) && c.Direction() != LowerIsBetter
	if !scoresAnswers || !in.readsTextsUnasked() {
		return nil
	}
	counted := c.counted()
	failed := lists.Filter(counted, func(i int) bool { return c.values[i] < passMark && c.lost[i] < 1 })
	if 2*len(failed) <= len(counted) {
		return nil
	}
	texts, err := c.run.Texts(runs.Reference, runs.Response)
	if err != nil {
		return err
	}
	response := func(i int) string { return texts.Response(firstAttempt(c.run.Row(i))) }
	refused := lists.Filter(failed, func(i int) bool {
		return isRefusal(response(i)) && !isRefusal(texts.Reference(c.run.Row(i)))
	})
	if 2*len(refused) > len(counted) {
		in.add(runs.Warning, "one-answer", c.run.Name, "%s of %s questions failed with what reads as a refusal%s",
			words.Int(len(refused)), words.Int(len(counted)), in.quoted(", such as ", response(refused[0])))
	}
	return nil
}

// majorityAnswer returns the only checksum that more than half of the answers can have, by Boyer and
// Moore's vote, with how many have it and how many questions count.
func majorityAnswer(c *column) (sum uint32, given, of int) {
	lead := 0
	for i, v := range c.values {
		switch own := c.run.Row(i).ResponseSum(); {
		case math.IsNaN(v) || own == 0:
		case lead == 0 || own == sum:
			sum, lead = own, lead+1
		default:
			lead--
		}
	}
	if sum == 0 {
		return 0, 0, 0
	}
	for i, v := range c.values {
		if !math.IsNaN(v) {
			of++
			given += int(indicator(c.run.Row(i).ResponseSum() == sum && c.lost[i] < 1))
		}
	}
	return sum, given, of
}

func readCommonAnswer(c *column, sum uint32) (a commonAnswer, err error) {
	texts, err := c.run.Texts()
	if err != nil {
		return a, err
	}
	for _, i := range c.counted() {
		q := c.run.Row(i)
		a.of++
		if key := texts.Reference(q); key != "" {
			a.keys++
			a.keyedSo += int(indicator(squad.Sum(key) == sum))
		}
		if q.ResponseSum() == sum && c.lost[i] < 1 {
			if a.given == 0 {
				a.text = texts.Response(q)
			}
			a.given, a.earned = a.given+1, a.earned+c.values[i]
			a.isChoice = a.isChoice || q.NumOptions() > 0 && isOption(a.text, q)
		}
	}
	a.isChoice = a.isChoice || isBareChoice(a.text) || float64(a.keyedSo) > choiceShare*float64(a.keys)
	return a, nil
}

func isOption(answer string, q runs.Row) bool {
	return slices.ContainsFunc(q.Options(), func(option string) bool { return squad.Sum(option) == squad.Sum(answer) })
}

// isBareChoice reports whether an answer is a letter or digit, or one side of a yes-or-no question.
func isBareChoice(answer string) bool {
	answer = strings.ToLower(strings.Trim(squad.Trim(answer), `()[]"'*`))
	return utf8.RuneCountInString(answer) == 1 || slices.Contains([]string{"yes", "no", "true", "false"}, answer)
}

// answersAreStatuses reports whether every right answer is one text that is never wrong, as where a
// harness writes "solved" in place of an answer.
func answersAreStatuses(c *column) bool {
	counted := c.counted()
	first := slices.IndexFunc(counted, func(i int) bool { return c.values[i] == 1 })
	if first < 0 {
		return false
	}
	success := c.run.Row(counted[first]).ResponseSum()
	return !slices.ContainsFunc(counted, func(i int) bool {
		return (c.run.Row(i).ResponseSum() == success) != (c.values[i] == 1)
	})
}

// misleads reports whether the answer is given far more often than the questions call for it.
func (a commonAnswer) misleads(c *column) bool {
	share := float64(a.given) / float64(a.of)
	if a.isChoice && share < nearlyAll {
		return false
	}
	calledFor := 0.0
	if a.keys > 0 {
		calledFor = float64(a.keyedSo) / float64(a.keys)
	}
	// Keys may spell an answer otherwise, as an index does a letter, so verdicts count as well. They
	// cannot clear a free answer that is given to nearly every question, since a lenient judge passes that.
	verdictsTell := a.isChoice || share < nearlyAll
	if verdictsTell && c.saysRight() {
		calledFor = max(calledFor, a.earned/float64(a.of))
	}
	return share-calledFor > mostExcess
}
