//go:build ignore

// This program invents the example study.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
)

var (
	random     = rand.New(rand.NewPCG(7, 11))
	categories = []string{"recall", "timeline", "update", "suggestion"}
	hardness   = map[string]float64{"recall": -0.7, "timeline": 0.7, "update": 0.2, "suggestion": 0}
	asks       = map[string]string{
		"recall": "Where did the user keep the %s?", "timeline": "What came after the %s was mended?",
		"update": "Who has the %s now?", "suggestion": "What could the user try with the %s?",
	}
	things = strings.Fields("kayak loom telescope beehive kiln tandem accordion greenhouse sundial hammock")
	kinds  = strings.Fields("old new blue borrowed spare small")
	filler = strings.Fields("attic porch shed cellar studio garage pantry loft garden harbour market library")
)

type question struct {
	id, category, cluster, text string
	options, gold               []string
	answer                      int
	difficulty                  float64
}

func invent(i int, clusterEffect float64) question {
	q := question{id: fmt.Sprintf("q%03d", i+1), category: categories[i%4], cluster: fmt.Sprintf("chat-%02d", i/20+1), answer: random.IntN(4)}
	q.text = fmt.Sprintf(asks[q.category], kinds[i/4%6]+" "+things[i/24])
	q.difficulty = hardness[q.category] + clusterEffect + 1.6*random.NormFloat64()
	for option, word := range random.Perm(len(filler))[:4] {
		length := 2 + random.IntN(3)
		// The leak: in one category the right option is nearly always the short one.
		if q.category == "suggestion" && option == q.answer && random.Float64() < 0.9 {
			length = 1
		}
		text := filler[word]
		for range length - 1 {
			text += " " + filler[random.IntN(len(filler))]
		}
		q.options = append(q.options, text)
	}
	for _, session := range random.Perm(30)[:1+random.IntN(2)] {
		q.gold = append(q.gold, fmt.Sprint("s", session))
	}
	return q
}

func (q question) answered(skill float64) bool { return skill+0.9*random.NormFloat64() > q.difficulty }

func (q question) retrieved(skill float64) []string {
	scores := map[string]float64{}
	var sessions []string
	for i := range 30 {
		session := fmt.Sprint("s", i)
		sessions, scores[session] = append(sessions, session), random.NormFloat64()
		if slices.Contains(q.gold, session) {
			scores[session] += skill - 0.2*q.difficulty
		}
	}
	slices.SortFunc(sessions, func(a, b string) int { return int(math.Copysign(1, scores[b]-scores[a])) })
	return sessions[:10]
}

func around(typical float64) int { return int(typical * math.Exp(0.3*random.NormFloat64())) }

func encode(v any) string {
	text, err := json.Marshal(v)
	if err != nil {
		log.Fatal(err)
	}
	return string(text)
}

func main() {
	type object = map[string]any
	var graph, vector, keyword []string
	floor := []string{"id,question_type,verdict,tokens,latency_ms"}
	var clusterEffect, keywordRight float64
	for i := range 240 {
		if i%20 == 0 {
			clusterEffect = 0.5 * random.NormFloat64()
		}
		q := invent(i, clusterEffect)
		graph = append(graph, encode(object{
			"id": q.id, "category": q.category, "cluster": q.cluster, "question": q.text, "options": q.options, "answer": q.answer,
			"correct": q.answered(1.75), "ranked": q.retrieved(2.6), "gold": q.gold, "tokens": around(6500), "latency_ms": around(1900),
		}))
		row := object{"id": q.id, "correct": q.answered(1.5), "ranked": q.retrieved(2.45), "gold": q.gold, "tokens": around(2400), "latency_ms": around(700)}
		if i%83 == 41 {
			row["correct"], row["error"] = nil, "the judge timed out"
			delete(row, "ranked")
		}
		vector = append(vector, encode(row))
		label := "WRONG"
		if q.answered(0.75) {
			label, keywordRight = "CORRECT", keywordRight+1
		}
		keyword = append(keyword, encode(q.id)+": "+encode(object{
			"judge": object{"label": label}, "retrieved_ids": q.retrieved(2.05), "evidence": q.gold, "usage": object{"total_tokens": around(2900)}, "latency_ms": around(350),
		}))
		verdict := "no"
		if random.Float64() < 0.25 || q.category == "suggestion" && random.Float64() < 0.55 {
			verdict = "yes"
		}
		floor = append(floor, fmt.Sprintf("%s,%s,%s,%d,%d", q.id, q.category, verdict, around(180), around(300)))
	}
	for name, text := range map[string]string{
		"graph.jsonl":   strings.Join(graph, "\n"),
		"vector.json":   `{"note": "Invented data.", "results": [` + "\n" + strings.Join(vector, ",\n") + "\n]}",
		"keyword.json":  fmt.Sprintf(`{"note": "Invented data.", "accuracy": %.3f, "answers": {`, keywordRight/240) + "\n" + strings.Join(keyword, ",\n") + "\n}}",
		"no-memory.csv": strings.Join(floor, "\n"),
	} {
		if err := os.WriteFile("data/"+name, []byte(text+"\n"), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}
