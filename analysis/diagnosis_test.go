package analysis_test

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/internal/testenv"
)

// Of 100 invented questions, the first 70 have their gold at rank 2 and the next 5 at rank 3. The first
// 50 and the last 10 are answered rightly.
func foundFields(i int) string {
	list := `["x", "y", "z"]`
	if i < 70 {
		list = `["x", "g", "z"]`
	} else if i < 75 {
		list = `["x", "y", "g"]`
	}
	return fmt.Sprintf(`"ranked": %s, "gold": ["g"]`, list)
}

func rightFields(i int) string {
	return fmt.Sprintf(`"category": "c%d", "correct": %v`, i%2, i < 50 || i >= 90)
}

func wantCounts(t *testing.T, d analysis.Diagnosis, want [4]float64) {
	t.Helper()
	if got := [4]float64{d.FoundRight, d.FoundWrong, d.MissedRight, d.MissedWrong}; got != want {
		t.Errorf("%s, %s: got %v, want %v", d.Run, d.Slice, got, want)
	}
}

func TestFailuresOfOneFile(t *testing.T) {
	both := rows(100, func(i int) string { return foundFields(i) + ", " + rightFields(i) })
	crashed := `{"id": "e", "category": "c0", "gold": ["g"], "error": "timeout"}`
	s := open(t, analysis.Options{}, both+crashed)
	wantCounts(t, s.Failures().Rows[0], [4]float64{50, 25, 10, 15})
	found := s.Failures("hit@2").Rows
	wantCounts(t, found[0], [4]float64{50, 20, 10, 20})
	wantCounts(t, found[1], [4]float64{25, 10, 5, 10})
	if d := found[0]; len(found) != 3 || d.N != 100 || d.LeftOut != 1 || d.Deeper != 5 || d.Assumed {
		t.Errorf("got %+v", found)
	}
}

func TestFailuresPairTrialsOff(t *testing.T) {
	s := open(t, analysis.Options{}, `{"id": 1, "epoch": 1, "ranked": ["g"], "gold": ["g"], "correct": true}
{"id": 1, "epoch": 2, "ranked": ["x"], "gold": ["g"], "correct": false}
{"id": 2, "epoch": 1, "ranked": ["g"], "gold": ["g"], "correct": true}
{"id": 2, "epoch": 2, "ranked": ["g"], "gold": ["g"], "correct": false}`)
	wantCounts(t, s.Failures().Rows[0], [4]float64{1, 0.5, 0, 0.5})
}

func TestFailuresOfTwoFiles(t *testing.T) {
	ranked, judged := rows(100, foundFields), rows(100, rightFields)
	for _, files := range [][]string{{ranked, judged}, {judged, ranked}} {
		failures := open(t, analysis.Options{}, files...).Failures("hit@2")
		wantCounts(t, failures.Rows[0], [4]float64{50, 20, 10, 20})
		if !failures.Rows[0].Assumed || !strings.Contains(failures.String(), "taken to be one system") {
			t.Errorf("the pairing is not stated:\n%v", failures)
		}
	}
	three := open(t, analysis.Options{}, ranked, judged, verdicts(100, func(i int) bool { return i < 9 }))
	wantError(t, three.Failures().Err, "one system")

	info := three.Runs[0].Info
	info.System = "c"
	three.Runs[0] = three.Runs[0].WithInfo(info)
	if d := three.Failures().Rows[0]; d.Run != "c" || d.EvidenceRun != "a" || d.Assumed {
		t.Errorf("got %+v", d)
	}
	wantError(t, open(t, analysis.Options{}, judged).Failures().Err, "what was retrieved")
	wantError(t, open(t, analysis.Options{}, ranked).Failures().Err, "verdict")
}

// doubtedRun invents a run of 60 questions. Every run fails q0 with an answer of its own, q1 with the same
// answer in its own words, and q2 and q10 to q19 with a refusal. Only run 0 gets q3 right.
func doubtedRun(run int) string {
	return rows(60, func(i int) string {
		response, right := fmt.Sprint("place", i), false
		switch {
		case i == 0:
			response = fmt.Sprint("town", run)
		case i == 1:
			response = []string{"Lisbon", "lisbon.", "Ada went to Lisbon", "It was Lisbon, by train"}[run]
		case i == 2 || i/10 == 1:
			response = "I cannot tell"
		case i == 3 && run > 0:
			response = "Oslo"
		default:
			right = true
		}
		return fmt.Sprintf(`"category": "c%d", "question": "Where was Ada on day %d?", "reference": "place%[2]d", `+
			`"response": %q, "correct": %v`, i/30, i, response, right)
	})
}

func TestSuspectsRankAgreementFirst(t *testing.T) {
	errata := testenv.File(t, "errata.jsonl", `{"id": "q1", "question": "Where was Ada on day 1?"}`)
	var first []analysis.Suspect
	for _, order := range [][]int{{0, 1, 2, 3}, {3, 1, 0, 2}} {
		var files []string
		for _, run := range order {
			files = append(files, doubtedRun(run))
		}
		found := open(t, analysis.Options{}, files...).Suspects("", errata)
		if found.Err != nil || len(found.Rows) != 14 {
			t.Fatal(found)
		}
		top, next := found.Rows[0], found.Rows[1]
		if top.ID != "q1" || !top.InErrata || top.Response != "Lisbon" || next.ID != "q3" || next.RunsRight != 1 {
			t.Errorf("got %+v and %+v", top, next)
		}
		near(t, "doubt of three like answers in four", next.Doubt, 0.75, 0)
		near(t, "doubt of unlike answers and refusals", found.Rows[2].Doubt, 0, 0)
		if first != nil && !slices.Equal(first, found.Rows) {
			t.Error("the order of the runs changed the result")
		}
		first = found.Rows
	}
	hidden := open(t, analysis.Options{NoTexts: true}, doubtedRun(0), doubtedRun(1)).Suspects("", "")
	if text := fmt.Sprint(hidden.Rows); strings.Contains(text, "Ada") || strings.Contains(text, "isbon") {
		t.Errorf("texts were to be left out: %s", text)
	}
}

func TestSuspectsWithoutAnswers(t *testing.T) {
	fails := verdicts(10, func(i int) bool { return i > 1 })
	crashed := strings.Replace(fails, `"correct": false`, `"error": "timeout"`, 1)
	found := open(t, analysis.Options{}, fails, crashed).Suspects("", "").Rows
	if len(found) != 1 || found[0].ID != "q1" || !math.IsNaN(found[0].Agreement) {
		t.Errorf("an error is no sign of a wrong key, but got %+v", found)
	}
	wantError(t, open(t, analysis.Options{}, fails).Suspects("", "").Err, "two or more runs")
}

// The counts by runs right were computed in Python. The precision at 10 and 20 is what the docs state.
func TestSuspectsOfLoCoMo(t *testing.T) {
	mirror := testenv.Evidence(t)
	const memobase = "memodb-io/memobase/docs/experiments/locomo-benchmark/fixture/memobase/"
	var paths []string
	for _, path := range []string{
		"mem0ai/memory-benchmarks/results/platform/locomo_results.json",
		"mem0ai/memory-benchmarks/results/platform/locomo_top50_results.json",
		"getzep/zep-papers/kg_architecture_agent_memory/locomo_eval/data/zep_locomo_grades.json",
		memobase + "memobase_eval_0503_3000.json", memobase + "memobase_eval_0710_3000.json",
		"dial481/locomo-audit/fc-baseline/results/gpt-4.1-mini-cot/eval_results.json",
		"dial481/locomo-audit/fc-baseline/results/gpt-4.1-mini-memos/eval_results.json",
	} {
		paths = append(paths, filepath.Join(mirror, path))
	}
	errata := filepath.Join(mirror, "dial481/locomo-audit/errors.json")
	var listed, noneRight int
	var got []int
	for i, suspect := range testenv.Must(analysis.Open(paths...)).Suspects("accuracy", errata).Rows {
		if suspect.InErrata {
			listed++
		}
		if suspect.RunsRight == 0 {
			noneRight++
		}
		if i == 9 || i == 19 || i >= 50 {
			got = append(got, listed)
		}
	}
	if got, want := append(got, noneRight), []int{4, 8, 22, 24}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestCeilingsByCategory(t *testing.T) {
	listed := rows(3, func(i int) string { return fmt.Sprintf(`"question": "Where was Ada on day %d?"`, i) })
	limits := analysis.Limits{Errata: testenv.File(t, "errata.jsonl", listed)}
	got := map[string]float64{}
	for _, b := range open(t, analysis.Options{}, doubtedRun(0)).Headroom("accuracy", limits).Rows {
		got[b.Kind+" "+b.Slice] = b.Value
	}
	near(t, "overall", got["key-ceiling all"], 57.0/60, 0)
	near(t, "with the wrong keys", got["category-ceiling c0"], 27.0/30, 0)
	near(t, "without any", got["category-ceiling c1"], 1, 0)
}

func TestOracleOfASecondTryAtTheFailures(t *testing.T) {
	first := verdicts(589, func(i int) bool { return i >= 147 })
	second := verdicts(147, func(i int) bool { return i < 40 })
	for _, files := range [][]string{{first, second}, {second, first}} {
		b := open(t, analysis.Options{On: "all"}, files...).Headroom("", analysis.Limits{}).Rows[0]
		near(t, "the bound", b.Value, 482.0/589, 1e-12)
		near(t, "the gain", b.Gain, 40.0/589, 1e-12)
	}
	without := open(t, analysis.Options{}, first, second).Headroom("", analysis.Limits{})
	if len(without.Rows) > 0 || !strings.Contains(without.String(), `Options.On = "all"`) {
		t.Error(without)
	}
}

// sampledTasks invents four trials of each of four tasks, of which 0, 1, 3 and 4 pass.
func sampledTasks(failure string) string {
	var text strings.Builder
	for task, passes := range []int{0, 1, 3, 4} {
		for trial := range 4 {
			result := `"passed": true`
			if trial >= passes && task == 1 {
				result = failure
			} else if trial >= passes {
				result = `"passed": false`
			}
			fmt.Fprintf(&text, "{\"id\": \"t%d\", \"epoch\": %d, %s}\n", task, trial, result)
		}
	}
	return text.String()
}

func TestPassAtK(t *testing.T) {
	for _, failure := range []string{`"passed": false`, `"error": "timeout"`} {
		s := open(t, analysis.Options{}, sampledTasks(failure))
		for name, want := range map[string]float64{"pass@1": 0.5, "pass@2": 0.625, "pass^2": 0.375, "pass@4": 0.75} {
			near(t, name, s.Scores(name).Rows[0].Mean, want, 1e-12)
		}
		wantError(t, s.Scores("pass@5").Err, "each has 4")
	}
	crashed := open(t, analysis.Options{Metrics: []string{"pass@2"}}, sampledTasks(`"error": "timeout"`))
	wantFinding(t, crashed, "errors", "1 of 4")
	uneven := sampledTasks(`"passed": false`) + `{"id": "t9", "epoch": 0, "passed": true}`
	wantError(t, open(t, analysis.Options{}, uneven).Scores("pass^2").Err, `"t9" has 1`)
}
