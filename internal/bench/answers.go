package main

import (
	"cmp"
	_ "embed"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay/assay/internal/words"
)

//go:embed answers.py
var answersScript []byte

// answerRow returns a row with a key of up to six words, and a response of up to forty more.
func answerRow() func(i int) string {
	vocabulary := strings.Fields("the a an café May, 2023.")
	for i := range 3000 {
		random, word := randomFor(8, i), ""
		for range 3 + random.IntN(7) {
			word += string(rune('a' + random.IntN(26)))
		}
		vocabulary = append(vocabulary, word)
	}
	some := func(random *rand.Rand, n int) string {
		picked := make([]string, n)
		for i := range picked {
			picked[i] = vocabulary[random.IntN(len(vocabulary))]
		}
		return strings.Join(picked, " ")
	}
	return func(i int) string {
		random := randomFor(7, i)
		key, right := some(random, 1+random.IntN(6)), random.Float64() < 0.7
		response := "So " + some(random, random.IntN(40))
		if right {
			response += " " + key
		}
		return fmt.Sprintf(`{"id": "q%d", "question": "%s?", "reference": "%s", "response": "%s", "correct": %v}`,
			i, some(random, 14), key, response, right)
	}
}

// answers times token F1 over a large file of free-text answers.
func (r *race) answers() error {
	if err := cmp.Or(
		os.WriteFile(filepath.Join(r.folder, "answers.py"), answersScript, 0o644),
		r.writeLines("answers.jsonl", *rows, answerRow()),
	); err != nil {
		return err
	}
	timings, err := r.inTurn(*runs,
		[]string{r.audit, "answers.jsonl", "--metric", "squad_f1"},
		[]string{r.audit, "answers.jsonl", "--metric", "squad_f1", "--format", "json"},
		[]string{*python, "answers.py", "answers.jsonl"})
	if err != nil {
		return err
	}
	var a answer
	if err := json.Unmarshal([]byte(timings[1].output), &a); err != nil {
		return err
	}
	r.add(fmt.Sprintf("Token F1 of %s answers", words.Int(*rows)), "Python", timings[0], timings[2])
	m := a.Runs[0].Metrics[0]
	return agree(timings[2].output, []float64{m.N, m.Mean}, []float64{0, 1e-9})
}

// export times writing the wrong ones among the answers as CSV, with their texts.
func (r *race) export() error {
	timings, err := r.inTurn(*runs,
		[]string{r.audit, "export", "answers.jsonl", "--where", "accuracy=0", "--fields", "question,reference,response"},
		peer("wrong_answers", "answers.jsonl"))
	if err != nil {
		return err
	}
	r.add("Export the wrong ones, with texts", "polars", timings[0], timings[1])
	const shared = 4 // id, question, reference and response
	ours, err := csv.NewReader(strings.NewReader(timings[0].output)).ReadAll()
	theirs, unread := csv.NewReader(strings.NewReader(timings[1].output)).ReadAll()
	if err := cmp.Or(err, unread); err != nil {
		return err
	}
	sameCell := func(a, b string) bool { return a == strings.TrimSpace(b) }
	sameRow := func(a, b []string) bool { return slices.EqualFunc(a[:shared], b[:shared], sameCell) }
	if !slices.EqualFunc(ours, theirs, sameRow) {
		return fmt.Errorf("the exports differ: Assay has %d lines, and the peer %d", len(ours), len(theirs))
	}
	return nil
}
