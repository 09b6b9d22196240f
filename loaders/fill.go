package loaders

import (
	"fmt"
	"hash/crc32"
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

// This file holds what each field of a mapping does to a row.

func (e *extractor) fillSetup(setup *Setup, outside bool) {
	for i, target := range []*string{&setup.Dataset, &setup.Reader, &setup.Judge, &setup.Condition, &setup.K} {
		if f := e.plan.setup[i]; f != nil && f.outside() == outside {
			*target = strings.Clone(e.text(f))
		}
	}
}

// isWatched picks one text in 16, the same ones wherever they come. In a large file without ids,
// those are kept to show whether its questions recur.
func isWatched(text string) bool { return crc32.ChecksumIEEE([]byte(text))%16 == 0 }

// needsText reports whether the row keeps a text however large the file.
func (q *Question) needsText(text string) bool {
	return q.Options != nil || q.ID == "" && isWatched(text)
}

func (e *extractor) fillText(q *Question, f *field) error {
	if e.keepText || q.Options != nil || q.ID == "" {
		text := e.text(f)
		if q.Options != nil {
			text, _ = splitOptions(text)
		}
		if text != "" && (e.keepText || q.needsText(text)) {
			q.edit().Text = strings.Clone(text)
		}
	}
	return nil
}

func (e *extractor) fillResponse(q *Question, f *field) error {
	if values := e.values(f); len(values) > 0 {
		q.ResponseLength = int32(utf8.RuneCountInString(textOf(values[0])))
	}
	return nil
}

func (e *extractor) fillJudgeReply(q *Question, f *field) error {
	if values := e.values(f); len(values) > 0 && textOf(values[0]) == "" {
		q.edit().EmptyJudgeReply = true
	}
	return nil
}

func (e *extractor) fillError(q *Question, f *field) error {
	for _, v := range e.values(f) {
		if text := errorText(v); text != "" {
			q.edit().Error = text
		}
	}
	return nil
}

func (e *extractor) fillScore(q *Question, f *field, index int) error {
	c := &e.plan.columns[index]
	var few [8]float64
	votes, failure := few[:0], ""
	for _, v := range e.values(f) {
		r, err := readVerdict(v, c.Values)
		if err != nil {
			return err
		}
		if c.Scale != 0 {
			r.value /= c.Scale
		}
		switch {
		case r.failed:
			failure = textOf(v)
		case math.IsNaN(r.value):
		case c.PassAt != nil:
			votes = append(votes, indicator(r.value >= *c.PassAt))
		case c.Name == "accuracy" && (r.value < 0 || r.value > 1):
			return fmt.Errorf("%g is not a verdict; use true or false, or put graded values in a field named score", r.value)
		default:
			votes = append(votes, r.value)
		}
	}
	if len(votes) == 0 {
		if failure != "" && q.Error == "" {
			q.edit().Error = strings.Clone(failure)
		}
		return nil
	}
	// Several judges give their mean for now. Assembly takes the majority if all vote 0 or 1.
	mean := 0.0
	for _, vote := range votes {
		mean += vote
	}
	mean /= float64(len(votes))
	q.Values[index] = mean
	if index+1 < len(e.plan.columns) && e.plan.columns[index+1].votes {
		if !slices.ContainsFunc(votes, isGraded) {
			q.Values[index+1] = mean
		}
		if q.Votes == nil && len(votes) > 1 {
			q.edit().Votes = append([]float64(nil), votes...)
		}
	}
	return nil
}

// fillMatch scores an answer against the key, whatever its letter case or brackets.
func (e *extractor) fillMatch(q *Question, answer, key *field, index int) error {
	bare := func(f *field) string { return strings.Trim(e.text(f), "(). ") }
	if right := bare(key); right != "" {
		q.Values[index] = indicator(strings.EqualFold(bare(answer), right))
	}
	return nil
}

func isGraded(v float64) bool { return v != 0 && v != 1 && !math.IsNaN(v) }

func indicator(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

func (e *extractor) fillCost(q *Question, f *field, index int, divisor float64) error {
	total, recorded, read := 0.0, false, readNumber
	if name := e.plan.columns[index].Name; name == "tokens" || name == "calls" {
		read = readCount
	}
	for _, v := range e.values(f) {
		cost, err := read(v)
		if err != nil {
			return err
		}
		if cost >= 0 {
			total, recorded = total+cost, true
		}
	}
	// Nothing takes no time: harnesses write 0 for a latency that they did not measure.
	if recorded && (total > 0 || e.plan.columns[index].Name != "seconds") {
		q.Values[index] = total / divisor
	}
	return nil
}

func (e *extractor) fillList(q *Question, f *field) (err error) {
	values := e.values(f)
	if len(values) == 0 && !e.hasEmptyList(f) {
		return nil
	}
	if e.list, err = readList(f, values); err != nil {
		return err
	}
	q.Depth = int32(e.list.depth)
	if e.plan.options.Gold != "" && !e.plan.options.asGold {
		q.edit().list = strings.Clone(e.list.text)
	}
	return nil
}

// hasEmptyList tells hits[].id of an empty list, which retrieved nothing, from no list at all.
func (e *extractor) hasEmptyList(f *field) bool {
	steps := f.parts[0][0].steps
	i := slices.IndexFunc(steps, func(s step) bool { return s.every })
	return i > 0 && slices.ContainsFunc(e.follow(&path{steps: steps[:i]}, nil), func(v value) bool { return len(v.Array()) == 0 })
}

func (e *extractor) fillGold(q *Question, f *field) error {
	gold, err := readGold(f, e.values(f), e.items)
	e.items = gold.items
	switch {
	case err != nil:
		return err
	case e.plan.options.asGold:
		kept := goldSet{grades: gold.grades, whole: strings.Clone(gold.whole)}
		for _, item := range gold.items {
			kept.items = append(kept.items, strings.Clone(item))
		}
		detail := q.edit()
		detail.golds = append(detail.golds, kept)
		q.Gold = max(q.Gold, int32(len(gold.items)))
	case len(gold.items) > 0:
		e.list.score(q, gold, carve(&e.ranks, len(gold.items)))
	}
	return nil
}

func (e *extractor) fillOptions(q *Question, f *field) error {
	values := e.values(f)
	if options := readOptions(values); options != nil {
		q.edit().Options, q.edit().Answer = options, -1
	} else if len(values) == 1 && isBrokenList(values[0]) {
		return fmt.Errorf("%s is not a list; put each option in straight quotes, with commas between", excerpt(textOf(values[0])))
	}
	return nil
}

func (e *extractor) fillAnswer(q *Question, f *field) (err error) {
	if q.Options == nil {
		return nil
	}
	if values := e.values(f); len(values) > 0 && (!saysMissing(textOf(values[0])) || slices.Contains(q.Options, textOf(values[0]))) {
		q.Answer, err = readAnswer(values[0], q.Options, e.plan.AnswerFrom)
	}
	return err
}
