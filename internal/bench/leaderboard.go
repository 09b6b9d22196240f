package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
)

// The size of a public leaderboard with results for each question.
const (
	leaderboardSystems   = 200
	leaderboardQuestions = 805
)

// leaderboardRow returns a system's result, which follows from its skill and the question's difficulty.
func leaderboardRow(system int, graded bool) func(i int) string {
	skill := 0.2 + 0.7*randomFor(10, system).Float64()
	return func(i int) string {
		margin := skill - randomFor(11, i).Float64() + randomFor(12+system, i).NormFloat64()/4
		if graded {
			return fmt.Sprintf(`{"id": "q%d", "score": %.6f}`, i, min(max(margin+0.5, 0), 1))
		}
		return fmt.Sprintf(`{"id": "q%d", "correct": %v}`, i, margin > 0)
	}
}

func (r *race) leaderboards() error {
	return cmp.Or(r.leaderboard("0/1", "rank_verdicts", false), r.leaderboard("graded", "rank_graded", true))
}

// leaderboard times testing every pair of systems.
func (r *race) leaderboard(kind, job string, graded bool) error {
	files := make([]string, leaderboardSystems)
	for system := range files {
		files[system] = fmt.Sprintf("system-%03d.jsonl", system)
		if err := r.writeLines(files[system], leaderboardQuestions, leaderboardRow(system, graded)); err != nil {
			return err
		}
	}
	audit := append([]string{r.audit}, files...)
	timings, err := r.inTurn(*runs, audit, peer(job, files...))
	if err != nil {
		return err
	}
	work := fmt.Sprintf("Rank %d systems of %d questions, %s", leaderboardSystems, leaderboardQuestions, kind)
	r.add(work, "polars + NumPy", timings[0], timings[1])
	whole, err := r.inTurn(1, append(slices.Clip(audit), "--format", "json"))
	if err != nil {
		return err
	}
	var a answer
	if err := json.Unmarshal([]byte(whole[0].output), &a); err != nil {
		return err
	}
	const level = 0.05
	significant, slack := 0.0, 0.0
	for _, c := range a.Comparisons {
		if graded && c.Unadjusted < level || !graded && c.Adjusted < level {
			significant++
		}
	}
	if graded {
		slack = significant / 500 // the peer's p is drawn at random
	}
	return agree(timings[1].output, []float64{float64(len(a.Comparisons)), significant}, []float64{0, slack})
}
