package loaders_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/assay/assay/internal/testenv"
	"github.com/assay/assay/loaders"
	"github.com/assay/assay/loaders/runs"
	"github.com/assay/assay/stats"
)

// means writes each run as "name: metric=mean/n ...", with its scores, then the named retrieval metrics,
// and then the file's own figures as metric:figure.
func means(loaded []*runs.Run, err error, metrics ...string) string {
	if err != nil {
		return "error: " + err.Error()
	}
	var out strings.Builder
	for _, run := range loaded {
		out.WriteString("\n" + run.Name + ":")
		write := func(name string, rule runs.Rule) {
			sum, n := 0.0, 0
			for _, v := range run.Scored(rule).Values {
				if !math.IsNaN(v) {
					sum, n = sum+v, n+1
				}
			}
			fmt.Fprintf(&out, " %s=%.4g/%d", name, sum/float64(n), n)
		}
		for _, m := range run.Scores() {
			write(m.Name, run.RuleFor(m).Directed(runs.HigherIsBetter))
		}
		for _, name := range metrics {
			metric, k, _ := stats.ParseRankingMetric(name)
			write(name, run.RuleForRanking(metric, k))
		}
		for _, figure := range run.Reported {
			out.WriteString(" " + figure.Metric + ":" + figure.Text)
		}
	}
	return out.String()[1:]
}

// zipped returns an archive of names and texts, in turn.
func zipped(files ...string) string {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for i := 0; i < len(files); i += 2 {
		testenv.Must(io.WriteString(testenv.Must(archive.Create(files[i])), files[i+1]))
	}
	archive.Close()
	return out.String()
}

// loadFolder loads a folder named run, of names and texts in turn.
func loadFolder(t *testing.T, files ...string) ([]*runs.Run, error) {
	t.Helper()
	folder := filepath.Join(t.TempDir(), "run")
	for i := 0; i < len(files); i += 2 {
		testenv.FileIn(t, folder, files[i], files[i+1])
	}
	return loaders.Load([]string{folder}, loaders.Options{})
}

// each joins a template's forms, in which $1, $2 and so on stand for the words of each row.
func each(template, separator string, rows ...string) string {
	var made []string
	for _, row := range rows {
		text := template
		for i, word := range strings.Fields(row) {
			text = strings.ReplaceAll(text, fmt.Sprint("$", i+1), word)
		}
		made = append(made, text)
	}
	return strings.Join(made, separator)
}

// A harnessCase is a file in a built-in format, with what that harness's own scorer gives for it.
type harnessCase struct {
	format, text, gold, metrics, want string
}

const (
	bfclFailures = `{"accuracy": 0.75, "correct_count": 3, "total_count": 4}
		{"id": 2, "test_category": "simple", "valid": false, "error": ["wrong"], "prompt": {"id": "simple_1"}}`
	sweResolved   = `{"no_generation": ["a__a-3"], "resolved": ["a__a-1", "b__b-2"]}`
	promptfooTest = `{"testIdx": $1, "promptIdx": 0, "success": $4, "testCase": {"vars": $2, "assert": [{"value": "$3"}]}}`
	inspectSample = `{"id": $1, "epoch": $2, "input": "q$1", "target": "x", "scores": {"s": {"value": $3}}}`
)

var harnessCases = []harnessCase{
	{
		format: "aider", want: "run: accuracy=0.6667/3 first_try=0.3333/3",
		text: each(`{"testcase": "$1", "tests_outcomes": $2}`, "\n", "a [true]", "b [false,true]", "c [false,false]"),
	},
	{
		format: "alpaca-eval", want: "run: win_rate=0.5625/4",
		text: "[" + each(`{"instruction": "$1", "generator_2": "m", "output_2": "x", "preference": $2}`, ",",
			"a 2", "b 1.0", "c 1.75", "d 0", "e null", "f -1") + "]",
	},
	{
		format: "arena-battles", want: "x/base: win_rate=0.625/2\ny/base: win_rate=0/1",
		text: each(`{"question_id": $1, "model_a": "base", "model_b": "$2", "winner": "$3"}`, "\n",
			"0 x model_b", "0 x model_b", "1 x model_a", "1 x tie", "0 y model_a"),
	},
	{
		// a wins three times and loses once; b has one tie, and a game without a verdict.
		format: "arena-hard", want: "run: win_rate=0.625/2",
		text: each(`{"uid": "$1", "model": "m", "judge": "j", "games": [{"score": $2}, {"score": $3}]}`, "\n",
			`a "B>>A" "B>A"`, `b null "A=B"`),
	},
	{format: "bfcl", text: bfclFailures, gold: "simple_0\nsimple_1\nsimple_2\nsimple_3\n", want: "run: accuracy=0.75/4 accuracy:0.75"},
	{
		format: "evalplus", want: "run: pass_base=0.75/2 pass_plus=0.25/2",
		text: `{"eval": {"T/0": [` + each(`{"base_status": "$1", "plus_status": "$2"}`, ",", "pass pass", "fail pass") +
			`], "T/1": [{"base_status": "pass", "plus_status": "timeout"}]}}`,
	},
	{format: "evalplus", text: `{"eval": {"T/0": [{"base_status": "fail", "plus_status": null}]}}`, want: "run: pass_base=0/1"},
	{
		format: "evalplus-lists", want: "run: pass_base=0.5/1 pass_plus=0.25/1",
		text: `{"eval": {"T/0": {"nfiles": 4, "base": [` + each(`["$1", []]`, ",", "success", "success", "failed", "timed_out") +
			`], "plus": [` + each(`["$1", []]`, ",", "success", "failed", "success", "failed") + `]}}}`,
	},
	{
		format: "halumem", want: "run: accuracy=0.25/4 accuracy:0.25",
		text: `{"overall_score": {"question_answering": {"correct_qa_ratio(all)": 0.25}}, "memory_accuracy_records": [` +
			strings.Repeat(`{"memory_content": "far more than a glance takes in", "memory_accuracy_score": 2},`, 3000) +
			`{}], "question_answering_records": [` + each(`{"question": "$1?", "uuid": "u", "result_type": $2}`, ",",
			`a "Correct"`, `b "Omission"`, `c "Hallucination"`, "d null") + "]}",
	},
	{
		format: "helm", want: "run: accuracy=0.5/2 exact_match=0/2",
		text: "[" + each(`{"instance_id": "$1", "train_trial_index": 0, "stats": [
			{"name": {"name": "exact_match", "split": "valid"}, "mean": 0},
			{"name": {"name": "final_number_exact_match", "split": "valid"}, "mean": $2}]}`, ",", "a 1", "b 0") + "]",
	},
	{
		format: "inspect", want: "run: accuracy=0.5/2 accuracy:0.5",
		text: zipped("header.json", `{"results": {"scores": [{"name": "s", "metrics": {"mean": {"value": 0.5}}}]}}`,
			"samples/Eval/a/1_epoch_1.json", each(inspectSample, "", `1 1 "I"`),
			"samples/2_epoch_1.json", each(inspectSample, "", `2 1 "C"},"error":{"x":0`)),
	},
	{
		format: "inspect", want: "run: accuracy=0.5/1",
		text: `{"samples": [` + each(`{"id": 1, "epoch": $1, "input": "q", "target": "x", "error": {"message": "x"}, "scores": $2}`,
			",", `1 {"s":{"value":"C"}}`, "2 {}") + "]}",
	},
	{
		format: "inspect", want: "run: right=0.5/2 blank=0/2 right:0.5",
		text: `{"results": {"scores": [{"name": "right", "metrics": {"mean": {"value": 0.5}}}]}, "samples": [` +
			each(inspectSample, ",", `1 1 {"blank":0,"right":1}`, `2 1 {"blank":0,"right":0}`) + "]}",
	},
	{
		format: "inspect", want: "run: accuracy=0.5/2 s_max=1/2 s_pass_at_2=0.8333/2 s_at_least_2=0.5/2 s_median=0.5/2 s_max:1",
		text: `{"eval": {"config": {"epochs_reducer": ["max", "pass_at_2", "at_least_2", "median", "own"]}},
			"results": {"scores": [{"name": "s", "reducer": "max", "metrics": {"accuracy": {"value": 1}}}]}, "samples": [` +
			each(inspectSample, ",", "1 1 0", "1 2 1", "1 3 0", "2 1 1", "2 2 1", "2 3 0") + "]}",
	},
	{
		format: "lm-eval", want: "run: accuracy=0.5/2",
		text: each(`{"doc_id": $1, "doc": {}, "filtered_resps": [], "metrics": ["f1", "perplexity", "pass@1"], `+
			`"f1": [1, 1], "perplexity": -2.5, "pass@1": $1}`, "\n", "0", "1"),
	},
	{
		format: "longmemeval-sessions", metrics: "mrr", want: "run: hit@1=0/1 mrr=0.5/1",
		text: each(`{"question_id": "$1", "answer_session_ids": ["g"], "retrieval_results": {"ranked_items": `+
			`[{"corpus_id": "x"}, {"corpus_id": "g"}], "metrics": {"session": {"recall_any@1": 0}, "turn": {}}}}`, "\n", "a", "b_abs"),
	},
	{
		format: "longmemeval-turns", want: "run: session_recall_all@5=1/1 turn_recall_all@5=0/1",
		text: each(`{"question_id": "$1", "answer_session_ids": ["g"], "retrieval_results": {"ranked_items": [{"corpus_id": "g_1"}], `+
			`"metrics": {"session": {"recall_all@5": $2}, "turn": {"recall_all@5": 0}}}}`, "\n", "a 1", "b_abs 0"),
	},
	{
		format: "mt-bench", want: "x: score=6/3\ny: score=2/1",
		text: each(`{"question_id": $1, "turn": $2, "model": "$3", "judge": ["j"], "judgment": "so", "score": $4}`, "\n",
			"1 1 x 9", "1 2 x 5", "2 1 x 4", "2 2 x -1", "1 1 y 2"),
	},
	{
		format: "mt-bench-pairs", want: "run: win_rate=0.5/4",
		text: each(`{"question_id": $1, "turn": 1, "model_1": "x", "model_2": "y", "g1_winner": "$2", "g2_winner": "$3"}`, "\n",
			"1 model_1 model_1", "2 model_1 tie", "3 model_1 model_2", "4 model_2 model_2", "5 error model_1"),
	},
	{
		// The first three are one test, whatever its key order, and the last has another assertion.
		format: "promptfoo", want: "run: accuracy=0.3333/2",
		text: each(promptfooTest, "\n",
			`0 {"a":1,"b":2} x true`, `1 {"b":2,"a":1} x true`, `2 {"a":1,"b":2} x false`, `3 {"a":1,"b":2} y false`),
	},
	{
		format: "scores-by-document", metrics: "map", want: "run: map=0.7917/2",
		text: `{"q1": {"d2": 1.0, "d1": 2.0, "d3": 3.0}, "q3": {"d9": 1.0, "d4": 0.5}}`,
		gold: "query-id\tcorpus-id\tscore\nq1\td1\t1\nq1\td2\t2\nq1\td3\t0\nq3\td9\t1\n",
	},
	{
		// Every query scores the same documents. The relevant one comes first for half, and second for the rest.
		format: "scores-by-document", metrics: "mrr", want: "run: mrr=0.75/24",
		text: "{" + inferRows(12, `"a#": {"ferry": 0.9, "goat": 0.2}, "b#": {"ferry": 0.3, "goat": 0.6}`, ",") + "}",
		gold: "query-id\tcorpus-id\tscore\n" + inferLines(12, "a#\tferry\t1\nb#\tferry\t1"),
	},
	{
		format: "answers-by-id", want: "run:", text: `{"q1": "a red ferry", "q2": "yes"}`,
		gold: `{"id": "q1", "answer": "red"}` + "\n" + `{"id": "q2", "answer": "no"}`,
	},
	{
		format: "simpleqa", want: "run: accuracy=0.25/4 not_attempted=0.5/4",
		text: "problem,target,predicted_answer,grade\n" + each("$1?,x,y,$2", "\n", "a A", "b B", "c C", "d C"),
	},
	{format: "swe-bench", text: sweResolved, gold: `["a__a-1", "a__a-3", "b__b-2", "b__b-4", "b__b-5"]`, want: "run: accuracy=0.4/5"},
	{
		format: "swe-bench-report", want: "run: accuracy=0.2/5",
		text: `{"total_instances": 5, "completed_ids": ["a", "b"], "incomplete_ids": ["e"], "empty_patch_ids": ["d"],
			"submitted_ids": ["a", "b", "c", "d"], "resolved_ids": ["a"], "unresolved_ids": ["b"], "error_ids": ["c"]}`,
	},
	{
		format: "tau-bench", want: "run: accuracy=0.25/2",
		text: "[" + each(`{"task_id": $1, "trial": $2, "reward": $3, "info": {"source": "user"}}`, ",",
			"0 0 1.0", "1 0 0.0", "0 1 0.0", "1 1 0.0") + "]",
	},
	{
		format: "terminal-bench", want: "run: accuracy=0.25/2 accuracy:0.25",
		text: `{"accuracy": 0.25, "results": [` + each(`{"task_id": "$1", "is_resolved": $2, "failure_mode": "agent_timeout", `+
			`"parser_results": {"t": "passed"}}`, ",", "a true", "a false", "b null", "b false") + "]}",
	},
	{
		// Topic 2 is judged with nothing relevant, and 4 is not judged.
		format: "trec-run", metrics: "map", want: "run: map=0.5278/3",
		text: "# a comment\n1 iter d3 1 3 s\n1 iter d1 2 2 s\n1 iter d2 3 1 s\n2 Q0 d1 1 1 s\n3 Q0 d9 1 1 s\n4 Q0 d1 1 1 s\n",
		gold: "# a comment\n1 0.5 d1 1\n1 1 d2 2\n1 0 d3 -1\n2 0 d1 0\n3 4.5 d9 1\n",
	},
	{
		format: "trec-run", metrics: "mrr", want: "run: mrr=0.25/2",
		text: "q1 Q0 d3 1 3 s\nq1 Q0 d1 2 2 s\nq2 Q0 d1 1 1 s\n", gold: `{"q1": {"d1": 1}, "q2": {"d1": 0}}`,
	},
}

// goldFormats are those that harnessCases read as gold.
var goldFormats = []string{"beir-qrels", "grades-by-document", "id-list"}

func TestHarnessesScoreAsTheirOwnScorersDo(t *testing.T) {
	for _, c := range harnessCases {
		t.Run(c.format, func(t *testing.T) {
			var options loaders.Options
			if c.gold != "" {
				options.Gold = testenv.File(t, "gold", c.gold)
			}
			loaded, err := load(t, options, c.text)
			if got := means(loaded, err, strings.Fields(c.metrics)...); got != c.want || loaded[0].Format != c.format {
				t.Fatalf("got  %s\nwant %s", got, c.want)
			}
			testenv.Must(loaded[0].Texts())
			options.Mapping = testenv.File(t, "mapping.yaml", testenv.Must(loaded[0].Mapping.YAML()))
			loaded, err = load(t, options, c.text)
			if got := means(loaded, err, strings.Fields(c.metrics)...); got != c.want {
				t.Errorf("with the saved mapping: %s", got)
			}
		})
	}
}

func TestAFileOfSomeOutcomesNeedsExactlyItsQuestions(t *testing.T) {
	for _, c := range [][3]string{
		{sweResolved, "", "leaves out questions that failed; pass the list of all questions as Options.Gold"},
		{bfclFailures, "", "the failures alone; pass the list of all 4 questions as Options.Gold"},
		{bfclFailures, "simple_0\nsimple_1\nsimple_2\n", "it states 4 questions"},
		{sweResolved, "a__a-1\na__a-3\n", `it lists "b__b-2"`},
	} {
		var options loaders.Options
		if c[1] != "" {
			options.Gold = testenv.File(t, "gold", c[1])
		}
		if got := describe(load(t, options, c[0])); !strings.Contains(got, c[2]) {
			t.Errorf("got  %s\nwant %s", got, c[2])
		}
	}
}

func TestUnevenTrialsGiveTheHarnessesFigureToo(t *testing.T) {
	battles := each(`{"question_id": $1, "model_a": "x", "model_b": "y", "winner": "model_$2"}`, "\n", "0 b", "0 b", "0 b", "1 a")
	got := finding(testenv.Must(load(t, loaders.Options{}, battles)), "trials-uneven")
	if !strings.Contains(got, "gives 0.5000") || !strings.Contains(got, "gives 0.7500") {
		t.Error(got)
	}
}

func TestPromptfooTestsPairByTheirContents(t *testing.T) {
	a := each(promptfooTest, "\n", `0 {"w":1} x true`, `1 {"w":2} x false`)
	b := each(promptfooTest, "\n", `0 {"w":2} x false`, `1 {"w":1} changed true`)
	if loaded := loadPair(t, []string{a}, []string{b}); agreeing(loaded[0], loaded[1]) != 2 {
		t.Error(describe(loaded, nil))
	}
}

func TestAiderKeepsAFileInEachExercisesFolder(t *testing.T) {
	const results = `{"testcase": "bob", "tests_outcomes": [%v]}`
	got := describe(loadFolder(t,
		"go/exercises/practice/bob/.aider.results.json", fmt.Sprintf(results, true),
		"go/exercises/practice/bob/cases.json", `[{"id": 1, "correct": false}, {"id": 2, "correct": false}]`,
		"go/exercises/practice/zoo/.aider.results.json", `{"exception": "Traceback"}`,
		"cpp/exercises/practice/bob/.aider.results.json", fmt.Sprintf(results, false)))
	want := "run accuracy: cpp/exercises/practice/bob/cpp=0 go/exercises/practice/bob/go=1 go/exercises/practice/zoo/go=NaN!"
	if got != want {
		t.Error(got)
	}
}

func TestCostsThatAFileStatesForTheRun(t *testing.T) {
	options := loaders.Options{Mapping: testenv.File(t, "m.yaml", `{records: "rows[]", id: id, scores: [{path: ok}],
		costs: {milliseconds: total_ms | search_ms},
		run_costs: {tokens: [$.mean.in, $.mean.out], usd: $.absent, ingest_milliseconds: $.ingest}}`)}
	run := testenv.Must(load(t, options, `{"rows": [{"id": 1, "ok": 1, "search_ms": 5}], "mean": {"in": 90, "out": 10}, "ingest": 1500}`))[0]
	if got := fmt.Sprint(run.Costs, run.Measures[1].Source); got != "map[ingest_seconds:1.5 tokens:100]search_ms" {
		t.Error(got)
	}
}

func TestASummaryIsNoRunOfScoresByDocument(t *testing.T) {
	summary := `{"overall": {"hit@1": 0.5, "hit@5": 0.75}, "by_category": {"dates": 0.25, "names": 0.5}}`
	if got := describe(load(t, loaders.Options{}, summary)); !strings.Contains(got, "no per-question results") {
		t.Error(got)
	}
}
