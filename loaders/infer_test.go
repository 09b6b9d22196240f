package loaders_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/assay/assay/internal/testenv"
	"github.com/assay/assay/loaders"
	"github.com/assay/assay/loaders/runs"
)

// Every fixture here is invented.

// inferRows fills a template for n questions: # is the number, ? is a verdict that is true for three
// questions in four, and ¿ one that is true for one in two.
func inferRows(n int, template, separator string) string {
	rows := make([]string, n)
	for i := range rows {
		rows[i] = strings.NewReplacer("#", fmt.Sprint(i), "?", fmt.Sprint(i%4 > 0), "¿", fmt.Sprint(i%2 > 0)).Replace(template)
	}
	return strings.Join(rows, separator)
}

func inferList(n int, template string) string  { return "[" + inferRows(n, template, ",") + "]" }
func inferLines(n int, template string) string { return inferRows(n, template, "\n") + "\n" }

// inferHeadlines writes each run's first score as "name questions mean", where a failure counts 0.
func inferHeadlines(loaded []*runs.Run) string {
	var headlines []string
	for _, run := range loaded {
		scores := run.Scores()
		if len(scores) == 0 {
			headlines = append(headlines, fmt.Sprint("unscored ", run.Len()))
			continue
		}
		total := 0.0
		for _, q := range run.Rows() {
			if v := q.Value(scores[0]); q.Failure() == "" && !math.IsNaN(v) {
				total += v
			}
		}
		n := run.Len()
		headlines = append(headlines, fmt.Sprintf("%s %d %.3g", scores[0].Name, n, total/float64(n)))
	}
	return strings.Join(headlines, "; ")
}

// inferLoad reads a path, and checks that the mapping it prints reads the path the same way.
func inferLoad(t *testing.T, path string) ([]*runs.Run, error) {
	t.Helper()
	loaded, err := loaders.Load([]string{path}, loaders.Options{})
	if err != nil {
		return nil, err
	}
	mapping := testenv.Must(loaded[0].Mapping.YAML())
	again, err := loaders.Load([]string{path}, loaders.Options{Mapping: testenv.File(t, "mapping.yaml", mapping)})
	if got, want := inferHeadlines(again), inferHeadlines(loaded); got != want {
		t.Errorf("the saved mapping gives %q (%v), not %q:\n%s", got, err, want, mapping)
	}
	return loaded, nil
}

// inferCheck compares a path's headlines with want, or its error with what follows "refused: ".
func inferCheck(t *testing.T, path, want string) []*runs.Run {
	t.Helper()
	loaded, err := inferLoad(t, path)
	if part, refused := strings.CutPrefix(want, "refused: "); refused && err != nil && strings.Contains(err.Error(), part) {
		return nil
	}
	if got := inferHeadlines(loaded); got != want {
		t.Fatalf("got %q (%v), want %q", got, err, want)
	}
	return loaded
}

func inferConversation(name string) string {
	rows := inferList(4, `{"question": "`+name+` #", "is_correct": ?}`)
	return `{"item_id": "` + name + `", "metrics": {"correct": 3, "total": 4, "rows": ` + rows + "}}"
}

const (
	inferRow   = `{"qid": "q#", "question": "Item #", "is_correct": ?}`
	inferOther = `{"qid": "q#", "question": "Item #", "is_correct": ¿}`
	inferOne   = "accuracy 8 0.75"
	inferTwo   = "accuracy 8 0.75; accuracy 8 0.5"
)

var inferCases = []struct{ name, text, want string }{
	// Where the records are.
	{"array", inferList(8, inferRow), inferOne},
	{"lines", inferLines(8, inferRow), inferOne},
	{"table", "QID,Judge Verdict\n" + inferLines(8, "q#,?"), inferOne},
	{"keyed by id", "{" + inferRows(8, `"q#": {"passed": ?}`, ",") + "}", inferOne},
	{"bare verdicts by id", "{" + inferRows(8, `"q#": ?`, ",") + "}", inferOne},
	{"keyed by conversation", `{"0": ` + inferList(4, `{"question": "A #", "llm_score": ?}`) +
		`, "1": ` + inferList(4, `{"question": "B #", "llm_score": ?}`) + "}", inferOne},
	{"under conversations with totals", `{"items": [` + inferConversation("A") + "," + inferConversation("B") + "]}", inferOne},
	{"empty first group", `{"a": [], "results": ` + inferList(8, inferRow) + "}", inferOne},
	{"sorted by outcome", `{"correct": ` + inferList(6, `{"qid": "a#", "score": 1}`) +
		`, "incorrect": ` + inferList(2, `{"qid": "b#", "score": 0}`) + "}", inferOne},
	{"errors listed apart", `{"results": ` + inferList(8, inferRow) +
		`, "errors": ` + inferList(4, `{"qid": "e#", "question": "Lost #", "error": "timeout"}`) + "}", "accuracy 12 0.5"},
	{"a list for each field", `{"correct": ` + inferList(12, "?") + `, "hit": ` + inferList(12, "¿") + "}", "refused: a list for each field"},

	// Copies.
	{"failures repeated", `{"results": ` + inferList(8, inferRow) + `, "failures": ` + inferList(1, inferRow) + "}", inferOne},
	{"repeated by category", `{"by_type": {"x": {"rows": ` + inferList(4, inferRow) + `}}, "rows": ` + inferList(8, inferRow) + "}", inferOne},
	{"placeholder before each result", inferLines(8, `{"qid": "q#", "outcome": "started", "f1": 0}`+"\n"+
		`{"qid": "q#", "outcome": "done", "f1": 0.5}`), "refused: Options.Duplicates"},

	// Several runs.
	{"one row per filter", "doc,filter,score\n0,strict,0\n1,strict,1\n0,loose,1\n1,loose,1\n", "accuracy 2 0.5; accuracy 2 1"},
	{"a list for each system", `{"ours": ` + inferList(8, inferRow) + `, "theirs": ` + inferList(8, inferOther) + "}", inferTwo},
	{"systems side by side", inferLines(8, `{"qid": #, "ours": {"correct": ?}, "theirs": {"correct": ¿}}`), inferTwo},
	{"systems in field names", inferLines(8, `{"qid": #, "note": "x", "ok_full": ?, "ok_short": ¿}`), "ok 8 0.75; ok 8 0.5"},
	{"wide table", "item,alpha,beta\n" + inferLines(8, "q#,?,¿"), inferTwo},
	{"system under any name", inferLines(8, `{"question": "Item #", "flavour": "a", "correct": ?}`+"\n"+
		`{"question": "Item #", "flavour": "b", "correct": ¿}`), inferTwo},
	{"sweep", inferLines(8, `{"qid": #, "top_k": 5, "correct": ?}`+"\n"+`{"qid": #, "top_k": 9, "correct": ¿}`), inferTwo},
	{"trials", `{"runs": [{"seed": 1, "results": ` + inferList(8, inferRow) + `}, {"seed": 2, "results": ` +
		inferList(8, inferOther) + "}]}", "accuracy 8 0.625"},
	{"trials inside each question", inferLines(8, `{"question": "Item #", "results": [{"run_id": 1, "answer": "x", "is_correct": ?}, `+
		`{"run_id": 2, "answer": "y", "is_correct": ¿}]}`), "accuracy 8 0.625"},
	{"a system called retrieval", inferLines(8, `{"qid": #, "ours": {"correct": ?}, "theirs": {"correct": ¿}, "retrieval": {"correct": false}}`),
		inferTwo + "; accuracy 8 0"},
	{"wide table with their difference", "item,alpha,beta,Diff\n" + inferLines(8, "q#,?,¿,-1"), inferTwo},
	{"a system called delta", "item,gamma,delta\n" + inferLines(8, "q#,?,¿"), inferTwo},
	{"a difference called delta", "item,alpha,beta,delta\n" + inferLines(8, "q#,?,¿,-1"), inferTwo},
	{"an export", "id,a:accuracy,a:error,b:accuracy\n" + inferLines(8, "q#,?,,¿"), inferTwo},
	{"systems as rows", "system," + inferRows(24, "q#", ",") + "\nours," + inferRows(24, "?", ",") + "\ntheirs," + inferRows(24, "¿", ","), "refused: transpose"},
	{"two benchmarks", `{"locomo": ` + inferList(8, inferRow) + `, "beam": ` +
		inferList(8, `{"qid": "b#", "question": "Other #", "is_correct": ¿}`) + "}", inferTwo},
	{"systems in unlike places", `{"ours": {"n": 8, "rows": ` + inferList(8, inferRow) + `}, "theirs": ` +
		inferList(8, inferOther) + "}", "refused: neither repeats the other"},

	// Verdicts.
	{"words", `[{"qid": 1, "result": "CORRECT"}, {"qid": 2, "result": "Wrong"}]`, "accuracy 2 0.5"},
	{"partial credit", `[{"qid": 1, "grade": "correct"}, {"qid": 2, "grade": "partial"}]`, "score 2 0.75"},
	{"unknown word", `[{"qid": 1, "grade": "correct"}, {"qid": 2, "grade": "wrong"}, {"qid": 3, "grade": "meh"}]`, "refused: meh"},
	{"Python's NaN", `[{"qid": 1, "score": NaN}, {"qid": 2, "score": 0.5}]`, "score 2 0.25"},
	{"judge's failure as -1", inferLines(12, `{"qid": #, "score": ?}`) + `{"qid": 12, "score": -1}`, "accuracy 13 0.692"},
	{"-1 below a rating", inferLines(12, `{"qid": #, "rating": 4}`) + `{"qid": 12, "rating": -1}`, "score 13 3.69"},
	{"-1 as a verdict", `[{"qid": 1, "correct": -1}, {"qid": 2, "correct": 0}, {"qid": 3, "correct": 1}]`, "accuracy 3 0.333"},
	{"-1 as a possible loss", `[{"qid": 1, "score": -1}, {"qid": 2, "score": 0}, {"qid": 3, "score": 1}]`, `refused: Options.Metrics = []string{"score"}`},
	{"letters against the key", "qid,answer,pred\n1,(a),A\n2,(b),C\n3,(c),\n4,(d),d\n", "accuracy 4 0.5"},
	{"words against the key", "qid,answer,pred\n1,red,red\n2,blue,It is blue\n", "unscored 2"},
	{"an object for each metric", inferLines(8, `{"question": "Item #", "metrics": {"correctness": {"score": 0.5}, "f1": {"score": 0.25}}}`), "score 8 0.5"},
	{"a flag about search scores", inferLines(8, `{"qid": #, "dense_scores_all_finite": true, "dense_score_std": 0.1, "recall_at_k": 0.5}`), "recall_at_k 8 0.5"},
	{"a signal inside the system", inferLines(8, `{"question": "Item #", "divergence_score": 0.2}`), `refused: Options.Metrics = []string{"divergence_score"}`},
	{"a cutoff that all pass", inferLines(8, `{"qid": #, "recall_at_50": 1, "recall_at_5": 0.5}`), "recall_at_5 8 0.5"},
	{"a baseline beside the system", inferLines(8, `{"qid": #, "baseline_hits": {"hit@1": ¿}, "hits": {"hit@1": ?}}`), "hit@1 8 0.75"},
	{"questions from a template", inferLines(8, `{"question": "Which is it", "ground_truth": "answer #", "correct": ?}`), inferOne},
	{"F1 before a diagnostic", inferLines(8, `{"qid": #, "answer_in_retrieved": ?, "kw_f1": 0.25}`), "kw_f1 8 0.25"},
	{"rubric items without questions", inferList(24, `{"judge_score": 0.5, "judge_replies": [{"score": 1}, {"score": 0.2}]}`), "score 24 0.5"},
	{"majority of judges", inferLines(8, `{"qid": #, "judgments": {"a": ?, "b": ?, "c": false}}`), inferOne},
	{"label beside a reference", inferLines(8, `{"qid": #, "answer": "red", "hypothesis": "blue", "label": ?}`), inferOne},
	{"label as the key", inferLines(8, `{"qid": #, "question": "Item #", "label": ?}`), `refused: Options.Metrics = []string{"label"}`},
	{"flags about the judge", inferLines(8, `{"qid": #, "judge_failed": false, "needs_judge": ¿, "llm_eval": ?}`), inferOne},
	{"verdict on retrieval", inferLines(8, `{"qid": #, "has_correct_session": ¿, "passed": ?}`), inferOne},
	{"rubric items", inferLines(8, `{"question": "Item #", "judge_score": 0.5, "judge_replies": [{"score": 1}]}`), "score 8 0.5"},
	{"F1 before exact match", inferLines(8, `{"qid": #, "exact_match": ¿, "bleu1": 0.1, "f1": 0.5}`), "f1 8 0.5"},
	{"recall is not accuracy", inferLines(8, `{"qid": #, "recall": ?}`), "stored_recall 8 0.75"},
	{"no score at all", inferLines(8, `{"qid": #, "confidence": 0.9, "top_score": 0.8, "latency_ms": 1, "success": true}`), `refused: choose from success and top_score, as in Options.Metrics = []string{"FIELD"}`},
	{"search scores", inferLines(8, `{"question": "Item #", "results": [{"memory": "m", "score": 0.7}]}`), "refused: nothing says which field is the verdict"},

	// The file's own headline.
	{"headline picks no field", `{"accuracy": 0.5, "rows": ` + inferList(8, `{"qid": #, "correct": ?, "fine": ¿}`) + "}", "accuracy 8 0.75"},
	{"headline sets no scale", `{"accuracy": 0.7, "rows": [{"qid": 1, "rating": 5}, {"qid": 2, "rating": 2}]}`, "score 2 3.5"},
	{"headline sets no pass mark", `{"accuracy": "50%", "rows": [{"qid": 1, "score": 0.9}, {"qid": 2, "score": 0.3}]}`, "score 2 0.6"},
	{"headline renames nothing", `{"accuracy": 0.75, "recall_any@5": 0.75, "rows": ` + inferList(20, inferRow) + "}", "accuracy 20 0.75"},
	{"headline reorders nothing", `{"mean_bleu": 0.25, "rows": ` + inferList(8, `{"qid": #, "f1": 0.5, "bleu": 0.25}`) + "}", "f1 8 0.5"},
	{"a constant flag beside a zero", `{"stale_rate": 0.0, "rows": ` + inferList(8, `{"qid": #, "stale": false}`) + "}", `refused: Options.Metrics = []string{"stale"}`},
	{"an excerpt", `{"accuracy": 0.61, "total_questions": 100, "rows": ` + inferList(8, inferRow) + "}", "refused: lists only 8"},
	{"only the failures", `{"failures": ` + inferList(8, `{"qid": #, "correct": false}`) + "}", "refused: only the failures"},

	// Summaries.
	{"settings and totals as lines", `{"type": "config", "model": "m"}` + "\n" + inferLines(8, inferRow) +
		`{"type": "summary", "is_correct": 6, "total": 8}`, inferOne},
	{"totals under an id", inferLines(8, `{"qid": "q#", "score": ?}`) + `{"qid": "OVERALL", "score": 0.75}`, inferOne},
	{"totals among bare rows", inferLines(8, `{"score": ?}`) + `{"score": 0.75, "n": 8}`, inferOne},
	{"a table's totals", "qid,score\n" + inferLines(8, "q#,?") + "Average,0.75\n", inferOne},
	{"a table's statistics", "qid,score\n" + inferLines(8, "q#,?") + "% correct,75%\nStd dev,0.46\nCount,8\n", inferOne},
	{"statistics under a later column", "score,qid\n" + inferLines(8, "?,q#") + "0.75,Average\n8,Count\n", inferOne},
	{"a category called total", "category,qid,score\n" + inferLines(4, "dates,a#,?") + inferLines(4, "total,b#,?"), inferOne},
	{"a Macintosh table", strings.ReplaceAll("qid,score,tokens\n"+inferLines(8, `q#,?,"1,250"`), "\n", "\r"), inferOne},
	{"a category called count", "category,qid,score\n" + inferLines(4, "dates,a#,?") + inferLines(4, "count,b#,?"), inferOne},
	{"error without an id", inferLines(8, inferRow) + `{"error": "timeout"}`, "refused: line 9"},
	{"summary by category", `{"accuracy": 0.7, "by_type": {"a": {"total": 9, "accuracy": 0.5}, "b": {"total": 9, "accuracy": 0.9}}}`, "refused: summary"},
	{"summary as a table", "category,score\ntemporal,0.5\nmulti-hop,0.7\n", "refused: summary"},
	{"summary by conversation", inferList(10, `{"id": "conv-#", "accuracy": 0.7}`), "refused: summary"},
	{"leaderboard", inferList(5, `{"id": "system #", "score": 0.7, "num_questions": 500}`), "refused: summary"},
}

func TestInferenceOfShapes(t *testing.T) {
	for _, c := range inferCases {
		t.Run(c.name, func(t *testing.T) { inferCheck(t, testenv.File(t, "run", c.text), c.want) })
	}
}

func TestInferenceSaysWhatGivesTheHeadline(t *testing.T) {
	for header, want := range map[string]string{
		`"summary": {"accuracy_pct": 75}`:             "$.summary.accuracy_pct",
		`"results": {"overall": 0.11}`:                "$.results.overall",
		`"metrics": {"accuracy": {"mean": 0.75}}`:     "$.metrics.accuracy.mean",
		`"by_category": {"dates": {"accuracy": 0.1}}`: "",
	} {
		path := testenv.File(t, "run", "{"+header+`, "rows": `+inferList(8, inferRow)+"}")
		got := ""
		for _, reported := range inferCheck(t, path, inferOne)[0].Reported {
			got += reported.Path
		}
		if got != want {
			t.Errorf("%s: the headline is %q, want %q", header, got, want)
		}
	}
}

func TestEachSystemKeepsItsOwnListAndCosts(t *testing.T) {
	for name, row := range map[string]string{
		"with verdicts": `{"qid": #, "gold_ids": ["d1"], "ours": {"correct": ?, "retrieved": ["d1", "d2"], "tokens": 1},` +
			` "theirs": {"correct": ¿, "retrieved": ["d2", "d1"], "tokens": 2}}`,
		"lists alone": `{"question": "Item #", "evidence": ["d1"], "by": {"ours": {"retrieved": ["d1", "d2"], "tokens": 1},` +
			` "theirs": {"retrieved": ["d2", "d1"], "tokens": 2}}}`,
		"in field names": `{"qid": #, "gold_ids": ["d1"], "ours_retrieved": ["d1", "d2"], "ours_tokens": 1, "theirs_retrieved": ["d2", "d1"], "theirs_tokens": 2}`,
	} {
		var got []string
		for _, run := range testenv.Must(inferLoad(t, testenv.File(t, "run", inferLines(8, row)))) {
			tokens, _ := run.Measure("tokens")
			got = append(got, fmt.Sprint(run.Name, run.Row(0).Ranks(), run.Row(0).Value(tokens)))
		}
		if want := "ours[1] 1, theirs[2] 2"; strings.Join(got, ", ") != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestABaselinesListIsNotTheSystems(t *testing.T) {
	row := `{"qid": #, "correct": ?, "gold_ids": ["d#"], "baseline_retrieved": ["d#"], "retrieved": ["x", "d0"]}`
	if run := inferCheck(t, testenv.File(t, "run", inferLines(8, row)), inferOne)[0]; run.Mapping.Ranked.String() != "retrieved" {
		t.Errorf("the ranked list is %s", run.Mapping.Ranked)
	}
}

func TestFilteredRowsAreNotChargedToEveryRun(t *testing.T) {
	text := inferLines(8, `{"qid": #, "system": "a", "correct": ?}`) + inferLines(8, `{"qid": #, "system": "b", "correct": ¿}`) + `{"kind": "summary", "total": 16}`
	if run := inferCheck(t, testenv.File(t, "run", text), inferTwo)[1]; run.Account.Read != 8 || len(run.Findings) != 1 {
		t.Errorf("got %+v and %v", run.Account, run.Findings)
	}
}

func TestPlainFilesKeepOtherCostsAndTheirSetup(t *testing.T) {
	text := `{"judge_model": "j", "results": ` + inferList(8, `{"id": #, "correct": ?, "prompt_tokens": 30, "completion_tokens": 5}`) + "}"
	run := inferCheck(t, testenv.File(t, "run", text), inferOne)[0]
	if tokens, _ := run.Measure("tokens"); run.Format != "plain" || run.Setup.Judge != "j" || run.Row(0).Value(tokens) != 35 {
		t.Errorf("read as %s, with the setup %+v and the values %v", run.Format, run.Setup, run.Measures)
	}
}

func TestGoldFileMayHaveARowForEachItem(t *testing.T) {
	ranked := testenv.File(t, "run", `{"id": "q1", "ranked": ["x", "b", "a"]}`+"\n"+`{"id": "q2", "ranked": ["c"]}`)
	gold := testenv.File(t, "gold.csv", "id,gold\nq1,a\nq2,c\nq1,b\nq1,lost\nq1,a\n")
	q := testenv.Must(loaders.Load([]string{ranked}, loaders.Options{Gold: gold}))[0].Row(0)
	if got := fmt.Sprint(q.Gold(), q.Ranks()); got != "3 [2 3]" {
		t.Errorf("the gold items and their ranks are %s, want 3 [2 3]", got)
	}
}

func TestInferenceLeavesPlainFilesPlain(t *testing.T) {
	for name, text := range map[string]string{
		"few rows":             inferLines(8, `{"id": #, "correct": ?}`),
		"fields of its own":    inferLines(8, `{"id": #, "correct": ?, "confidence": 0.5, "note": "x", "flag": ¿}`),
		"longer than a glance": inferLines(4000, `{"id": #, "correct": ?, "model": "m"}`),
		"as a document":        `{"results": ` + inferList(4000, `{"id": #, "category": "c", "correct": ?}`) + "}",
		"as a table":           "id,correct\n" + inferLines(8, "#,?"),
	} {
		if loaded := testenv.Must(inferLoad(t, testenv.File(t, "run", text))); loaded[0].Format != "plain" {
			t.Errorf("%s: read as %s", name, loaded[0].Format)
		}
	}
}

func TestInferenceOfLargeFiles(t *testing.T) {
	// Each file is over the 8 MB that inference studies whole.
	const n, one = 2200, "accuracy 2200 0.75"
	row := func(fields string) string {
		return `{"question": "Item #", "context": "` + strings.Repeat("x", 3900) + `", ` + fields + "}"
	}
	ours, theirs := row(`"qid": "q#", "correct": ?`), row(`"qid": "q#", "correct": ¿`)
	lines, list := inferLines(n, ours), inferList(n, ours)
	unnamed := inferLines(n, row(`"correct": ?`))
	for _, c := range []struct {
		name, text, want string
		compressed       bool
	}{
		{name: "a second system", want: one + "; accuracy 2200 0.5",
			text: inferLines(n, row(`"memory_backend": "a", "correct": ?`)) + inferLines(n, row(`"memory_backend": "b", "correct": ¿`))},
		{name: "a second list", text: `{"ours": ` + list + `, "theirs": ` + inferList(n, theirs) + "}", want: one + "; accuracy 2200 0.5"},
		{name: "a copy", text: `{"results": ` + list + `, "failures": ` + inferList(1, ours) + "}", want: one},
		{name: "a line of totals", text: lines + `{"correct": 1650, "total": 2200}`, want: one},
		{name: "an error", want: "accuracy 2200 0.75",
			text: strings.Replace(lines, `"qid": "q1000",`, `"qid": "q1000", "error": "timeout",`, 1)},
		{name: "compressed totals", text: unnamed + `{"correct": 0.75, "total": 2200}`, compressed: true, want: one},
		{name: "a second system after many rows", compressed: true, want: "refused: more than once",
			text: strings.Repeat(inferLines(12_000, `{"question": "Item #", "context": "`+strings.Repeat("x", 700)+`", "correct": ?}`), 2)},
		{name: "compressed second system", text: unnamed + unnamed, compressed: true, want: "refused: more than once"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if c.compressed {
				var out bytes.Buffer
				w := testenv.Must(gzip.NewWriterLevel(&out, gzip.BestSpeed))
				testenv.Must(w.Write([]byte(c.text)))
				w.Close()
				c.text = out.String()
			}
			loaded := inferCheck(t, testenv.File(t, "run", c.text), c.want)
			if c.name == "an error" && loaded[0].Account.Failed != 1 {
				t.Errorf("the account is %+v, want one failure", loaded[0].Account)
			}
		})
	}
}

func TestInferenceOfFolders(t *testing.T) {
	eachQuestion := func(template string, more map[string]string) map[string]string {
		for i, row := range strings.Split(inferRows(8, template, "\n"), "\n") {
			more[fmt.Sprintf("q%d.json", i)] = row
		}
		return more
	}
	part := func(name string) string { return inferList(4, `{"index": #, "question": "`+name+` #", "correct": ?}`) }
	for name, c := range map[string]struct {
		files map[string]string
		want  string
	}{
		"a file for each question": {eachQuestion(inferRow, map[string]string{
			"summary.json": `{"id": "run", "accuracy": 0.75, "total": 8}`, "config.json": `{"prompt": "Be brief."}`}), inferOne},
		"ids in the file names": {eachQuestion(`{"answer": "red", "correct": ?}`, map[string]string{}), inferOne},
		"memories with ids": {eachQuestion(`{"qid": #, "correct": ?, "results": [{"id": 1, "memory": "a"}, {"id": 2, "memory": "b"}]}`,
			map[string]string{}), inferOne},
		"a file for each conversation": {map[string]string{"part_1.json": part("A"), "part_2.json": part("B")}, inferOne},
		"a file for each split": {map[string]string{"set_1k.json": part("A"), "set_2k.json": part("B")},
			"accuracy 4 0.75; accuracy 4 0.75"},
		"a file for each system": {map[string]string{"run1.json": inferList(8, inferRow), "run2.json": inferList(8, inferOther)}, inferTwo},
	} {
		t.Run(name, func(t *testing.T) {
			folder := t.TempDir()
			for file, text := range c.files {
				testenv.FileIn(t, folder, file, text)
			}
			inferCheck(t, folder, c.want)
		})
	}
}

// FuzzInference checks that any input is refused or read with every row accounted for, under a
// mapping that can be printed.
func FuzzInference(f *testing.F) {
	for _, c := range inferCases {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		loaded, err := loaders.Load([]string{testenv.File(t, "run", text)}, loaders.Options{})
		if err != nil && strings.Contains(err.Error(), "internal error") {
			t.Fatal(err)
		}
		for _, run := range loaded {
			if a := run.Account; a.Read != a.Scored+a.Failed+a.Merged+a.SetAside {
				t.Errorf("the account does not balance: %+v", a)
			}
			if _, err := run.Mapping.YAML(); err != nil {
				t.Error(err)
			}
		}
	})
}
