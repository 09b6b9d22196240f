package loaders_test

import (
	"fmt"
	"math"
	"regexp"
	"strings"
	"testing"

	"github.com/assay/assay/internal/testenv"
	"github.com/assay/assay/loaders"
	"github.com/assay/assay/loaders/runs"
)

// inferScores writes each run as its size, every score's mean and the codes of its findings. A
// star marks a verdict under its own name.
func inferScores(loaded []*runs.Run, err error) string {
	if err != nil {
		return "refused: " + err.Error()
	}
	var lines []string
	for _, run := range loaded {
		line := fmt.Sprint(run.Len())
		for _, m := range run.Scores() {
			total := 0.0
			for _, q := range run.Rows() {
				if v := q.Value(m); q.Failure() == "" && !math.IsNaN(v) {
					total += v
				}
			}
			if line += " " + m.Name; m.Verdict && m.Name != "accuracy" {
				line += "*"
			}
			line += fmt.Sprintf("=%.3g", total/float64(run.Len()))
		}
		if run.Account.Failed > 0 {
			line += fmt.Sprint(" failed=", run.Account.Failed)
		}
		for _, f := range run.Findings {
			line += " [" + f.Code + "]"
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "; ")
}

func TestTheRulesOfInference(t *testing.T) {
	row := func(fields string) string { return inferLines(24, `{"qid": "q#", `+fields+"}") }
	table := func(header, template, footer string) string { return header + "\n" + inferLines(24, template) + footer }
	const one, two = "24 accuracy=0.75", "24 accuracy=0.75; 24 accuracy=0.5"
	for _, c := range []struct{ name, text, want string }{
		// What is called accuracy, and what keeps its name.
		{"a stage beside the verdict", row(`"format_correct": ¿, "final_correct": ?`), one + " format_correct=0.5"},
		{"a method before a stage", row(`"json_ok": ¿, "exact_match": ?`), "24 exact_match*=0.75 json_ok=0.5"},
		{"a retrieval flag", row(`"retrieval_correct": ?`), "24 retrieval_correct=0.75"},
		{"the model's verdict", row(`"model_correct": ?`), one},
		{"a word that is against other names", row(`"time_answer_correct": ?`), "24 time_answer_correct*=0.75"},
		{"a graded harm", row(`"toxicity_score": 0.2`), "24 toxicity_score=0.2"},
		{"two judges", row(`"judge_b": ¿, "judge_a": ?`), "24 judge_a*=0.75 judge_b*=0.5 [lead-chosen]"},
		{"two numbered judges", row(`"judge2": ¿, "judge1": ?`), "24 judge1*=0.75 judge2*=0.5 [lead-chosen]"},
		{"two judges who agree", row(`"judge_gpt": ?, "judge_claude": ?`), "24 judge_claude*=0.75 judge_gpt*=0.75 [lead-chosen]"},
		{"two judges under one key", row(`"judges": {"north": {"correct": ?}, "south": {"correct": ¿}}`),
			"24 judges_north_correct*=0.75 judges_south_correct*=0.5 [lead-chosen]"},
		{"two markers of one response", row(`"response": "r#", "anna_correct": ?, "omar_correct": ¿`),
			"24 anna_correct*=0.75 omar_correct*=0.5 [lead-chosen]"},
		{"two models with their own answers", row(`"gpt_answer": "a", "gpt_correct": ?, "claude_answer": "b", "claude_correct": ¿`), two},
		{"a label beside its number", row(`"judge": {"label": ?, "score": ?}`), one},
		{"a verdict before its votes", row(`"majority": ¿, "votes": {"a": ?, "b": ?, "c": ¿}`),
			"24 accuracy=0.5 majority*=0.75 mean_vote=0.667"},
		{"labels on some rows", inferLines(12, `{"qid": "a#", "llm_score": ?, "is_correct": ¿}`) +
			inferLines(12, `{"qid": "b#", "llm_score": ?}`), one + " [scores-patchy]"},
		{"a call that always worked", row(`"success": true, "f1": 0.5`), "24 f1=0.5"},
		{"verdicts in phrases", "qid,label\n1,Correct Answer\n2,Incorrect Answer\n3,Refusal\n4,Correct Answer\n", "4 accuracy=0.5"},
		{"classes against the key", table("qid,true_label,predicted", "q#,?,¿", ""), one},
		{"classes under other names", table("qid,actual,guess", "q#,?,¿", ""), one},
		{"a failure written -1", "qid,correct\n1,1\n2,-1\n3,1\n4,1\n", "4 accuracy=0.75"},
		{"a word that may be a stage", row(`"style_correct": ?, "em": ¿`), "24 style_correct*=0.75 em*=0.5 [lead-chosen]"},
		{"answers and keys alone", row(`"gold_answer": "red #", "answer": "it is red"`), "24"},
		{"a loss as a reward", "qid,reward\n1,-1\n2,1\n3,1\n4,0\n", "4 score=0.25"},
		{"an outage in the status", row(`"passed": ?, "status": "done"`) + `{"qid": "x", "passed": false, "status": "API_Error"}`,
			"25 accuracy=0.72 failed=1"},
		{"no gold to rank", row(`"has_gold": true, "hit@5": ?`) + `{"qid": "x", "has_gold": false, "hit@5": null}`,
			"24 hit@5=0.75 [rows-filtered]"},

		// Rows leave only on proof.
		{"ids that are statistics' words", table("task_id,correct", "t#,?", "max,1\nsum,0\ncount,1\nmean,1\n"), "28 accuracy=0.75"},
		{"a graded question that is oddly named", table("task_id,f1", "t#,0.5", "word_count,0.9\n"), "25 f1=0.516"},
		{"a question beside a footer", table("task_id,correct", "t#,?", "find_max,0\nTotal,18\n"), "25 accuracy=0.72 [rows-filtered]"},
		{"a footer in another language", table("task_id,correct", "t#,?", "Mittelwert,0.75\n"), one + " [rows-filtered]"},
		{"a footer without an id", table("task_id,question,correct", "t#,Item #,?", ",Total,18\n"), one + " [rows-filtered]"},
		{"a footer among the rows", table("id,correct", "t#,?", "") + "Mean,75%\n" + inferLines(8, "u#,?"), "32 accuracy=0.75 [rows-filtered]"},
		{"subtotals", "qid,category,correct\n" + inferLines(12, "a#,dates,?") + "dates average,,0.75\n" +
			inferLines(12, "b#,names,¿") + "names average,,0.5\n", "24 accuracy=0.625 [rows-filtered]"},
		{"pandas' describe", table(",ours,theirs", "q#,?,¿", "count,24,24\nmean,0.75,0.5\nstd,0.442326,0.510754\nmin,0,0\n"+
			"25%,0.75,0\n50%,1,0.5\n75%,1,1\nmax,1,1\n"), one + " [rows-filtered]; 24 accuracy=0.5 [rows-filtered]"},
		{"a footer that is out of date", table("qid,score", "q#,?", "Average,0.8\n"), `refused: "Average" reads like totals`},
		{"fewer rows than stated", `{"num_questions": 30, "rows": ` + inferList(24, inferRow) + "}", one + " [stated-size]"},
		{"another count than stated", `{"total": 24, "num_correct": 23, "rows": ` + inferList(24, inferRow) + "}", one + " [stated-count]"},
		{"the count that is stated", `{"total": 24, "num_correct": 18, "rows": ` + inferList(24, inferRow) + "}", one},
		{"a header over failures alone", `{"accuracy": 0.9, "total": 80}` + "\n" + inferLines(8, `{"qid": #, "passed": false}`),
			"refused: states 80 questions"},
		{"another field gives the figure", `{"accuracy": 0.5, "rows": ` + inferList(24, `{"qid": #, "correct": ?, "answered": ¿}`) + "}",
			one + " [reported-other-field]"},

		// Systems are never pooled or dropped in silence.
		{"running ids", inferLines(24, `{"id": "a#", "llm": "x", "correct": ?}`) + inferLines(24, `{"id": "b#", "llm": "y", "correct": ¿}`), two},
		{"a model for each question", inferLines(12, `{"question": "A #", "model": "x", "correct": ?}`) +
			inferLines(12, `{"question": "B #", "model": "y", "correct": ?}`), one + " [systems-pooled]"},
		{"an unknown label and no ids", inferLines(12, `{"flavour": "x", "correct": ?}`) +
			inferLines(12, `{"flavour": "y", "correct": ?}`), one + " [systems-pooled]"},
		{"a condition in numbers", row(`"size": 1000, "correct": ?`) + row(`"size": 5000, "correct": ¿`), two},
		{"copies that are counted", row(`"n": 1, "correct": ?`) + row(`"n": 2, "correct": ¿`),
			"24 accuracy=0.625 [trials-averaged] [systems-pooled]"},
		{"a run_id for each trial", row(`"run_id": "a", "trial": 0, "correct": ?`) + row(`"run_id": "b", "trial": 1, "correct": ¿`),
			"24 accuracy=0.625 [trials-averaged]"},
		{"systems with awkward names", table("id,no_memory,baseline,top_k_rag,m10,length", "q#,?,¿,?,¿,1#", ""), two + "; " + two},
		{"retrievers by prefix", row(`"fts_recall_at_5": ?, "vec_recall_at_5": ¿`), "24 recall_at_5=0.75; 24 recall_at_5=0.5"},
		{"a system that logs more", `{"ours": ` + inferList(24, `{"qid": #, "correct": ?, "a": "", "b": "", "c": "", "d": "", "e": "", "f": "", "g": ""}`) +
			`, "theirs": ` + inferList(24, `{"qid": #, "correct": ¿, "a": "", "b": ""}`) + "}", two},
		{"samples of each task", row(`"question": "Item #", "sample_id": 0, "passed": ?`) + row(`"question": "Item #", "sample_id": 1, "passed": ¿`),
			"24 accuracy=0.625 [trials-averaged]"},
		{"running ids under an unknown label", inferLines(12, `{"id": "a#", "flavour": "x", "correct": ?}`) +
			inferLines(12, `{"id": "b#", "flavour": "y", "correct": ?}`), one + " [systems-pooled]"},
		{"a system named like a stage", table("id,ours,retrieval", "q#,?,¿", ""), two},
		{"systems beside a score", table("id,ours,theirs,score_fusion", "q#,?,¿,?", ""), "24 score_fusion=0.75 [columns-unread]"},
		{"grades by document", row(`"ranked": ["a", "x"], "gold": {"a": 1, "b": 1}`), "24"},
		{"two tables under the same names", `{"answers": {"rows": ` + inferList(24, `{"qid": #, "correct": ?, "said": "x", "tokens": 1}`) +
			`}, "search": {"rows": ` + inferList(48, `{"qid": #, "mrr": 0.5, "recall": 1, "depth": 5, "index": "a"}`) + "}}",
			one + " [records-unread]"},
		{"a share of samples in percent", row(`"pass@1": 80`), "24 pass_at_1=80"},
		{"a score inside the system", row(`"last_kept_score": -0.3, "retention": 0.5`), `refused: Options.Metrics = []string{"retention"}`},
		{"ids that restart beside ids that do not", inferLines(12, `{"query_id": #, "uid": "a#", "question": "A #", "correct": ?}`) +
			inferLines(12, `{"query_id": #, "uid": "b#", "question": "B #", "correct": ?}`), one},
		{"a grid under unknown names", inferLines(24, `{"who": "ours", "what": "q#", "correct": ?}`) +
			inferLines(24, `{"who": "theirs", "what": "q#", "correct": ¿}`), two},
		{"rows numbered by n", inferLines(24, `{"n": #, "ours": ?, "theirs": ¿}`), two},
		{"a key for each line", inferLines(24, `{"Problem_#": {"prediction": "x", "is_correct": ?}}`), one},
	} {
		t.Run(c.name, func(t *testing.T) {
			got := inferScores(inferLoad(t, testenv.File(t, "run", c.text)))
			part, refused := strings.CutPrefix(c.want, "refused: ")
			if matches := got == c.want || refused && strings.Contains(got, part); !matches {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestTheTextsTakeTheirRolesFromWhatIsBeside(t *testing.T) {
	for fields, want := range map[string]string{
		`"answer": "said", "golden_answer": "key"`:                     "answer golden_answer ",
		`"answer": "key", "response": "said"`:                          "response answer ",
		`"answers": ["key"], "model_pred": "said"`:                     "model_pred answers ",
		`"answer": "either"`:                                           "  ",
		`"output": "said", "gold": "key", "judge": {"reason": "fine"}`: "output gold judge.reason",
	} {
		text := inferLines(8, `{"qid": #, "question": "Item #", "grade": ?, `+fields+"}")
		m := testenv.Must(inferLoad(t, testenv.File(t, "run", text)))[0].Mapping
		if got := fmt.Sprint(m.Response, m.Reference, m.JudgeReply); got != want {
			t.Errorf("%s: the response, key and reply are %q, want %q", fields, got, want)
		}
	}
}

func TestAnyFieldCanBeTheVerdict(t *testing.T) {
	const text = "id,correct,mark,stars,said,key\n1,1,Fine,5,x,x\n2,1,so-so,4,y,x\n3,1,Bad,1,z,x\n4,1,,4,w,x\n"
	saved := testenv.File(t, "m.yaml", "version: 1\nid: id\nscores: [{path: correct}]\n")
	for verdict, want := range map[string]string{
		"mark=fine,SO-SO": "4 accuracy=0.5", "stars>=4": "4 accuracy=0.75", "said==key": "4 accuracy=0.25",
		"correct=0": "4 accuracy=0", "nothing": "which no record has", "mark=": "write FIELD", "stars": "5 is not a verdict",
		"mark=fien": "[none-pass]", "said==nothing": "which no record has",
	} {
		for _, mapping := range []string{"", saved} {
			if got := inferScores(load(t, loaders.Options{Verdict: verdict, Mapping: mapping}, text)); !strings.Contains(got, want) {
				t.Errorf("--verdict %s (mapping %q): got %s, want %s", verdict, mapping, got, want)
			}
		}
	}
}

func TestASavedMappingStillLeavesOutTotals(t *testing.T) {
	saved := testenv.File(t, "m.yaml", "version: 1\nid: nr\nscores: [{path: ok}]\n")
	for _, n := range []int{24, 40_000} {
		text := "nr,ok\n" + inferLines(n, "q#,?") + "Average,0.75\n"
		want := fmt.Sprint(n, " accuracy=0.75 [rows-filtered]")
		if got := inferScores(load(t, loaders.Options{Mapping: saved}, text)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// Each refusal's first suggestion is taken from its message and followed.
func TestFollowingARefusalGivesTheRightNumber(t *testing.T) {
	suggestion := regexp.MustCompile(`Options\.(Verdict|Metrics|Gold)(?: = (?:\[\]string\{)?"([^"]*)")?`)
	gold := testenv.File(t, "gold", inferLines(8, `{"qid": #, "question": "Item #", "answer": "red"}`))
	for _, c := range []struct{ text, blank, want string }{
		{inferLines(8, `{"qid": #, "confidence": 0.9, "zork": ?}`), "", "8 zork=0.75"},
		{inferLines(8, `{"qid": #, "by hand": ?}`), "", `8 by hand=0.75`},
		{inferLines(8, `{"qid": #, "extra": {"tone": 0.25}}`), "", "8 extra.tone=0.25"},
		{"qid,score\n1,-1\n2,0\n3,1\n4,1\n", "", "4 score=0.25"},
		{"qid,verdict\n1,correct\n2,off topic\n3,stale\n4,stale\n", "", "4 accuracy=0.25"},
		{"qid,grade\n1,good\n2,poor\n3,good\n4,good\n", "good", "4 accuracy=0.75"},
		{"qid,finding\n1,supported\n2,refuted\n3,supported\n4,supported\n", "supported", "4 accuracy=0.75"},
		{"qid,taken,wanted\n1,A,A\n2,B,B\n3,A,B\n4,B,B\n", "", "4 accuracy=0.75"},
		{inferLines(8, `{"qid": #, "hypothesis": "it is red"}`), "", "8"},
	} {
		_, err := load(t, loaders.Options{}, c.text)
		found := suggestion.FindStringSubmatch(fmt.Sprint(err))
		if found == nil {
			t.Errorf("%.40s: no suggestion in %v", c.text, err)
			continue
		}
		var options loaders.Options
		switch argument := strings.Replace(found[2], "WORD", c.blank, 1); found[1] {
		case "Verdict":
			options.Verdict = argument
		case "Metrics":
			options.Metrics = []string{argument}
		case "Gold":
			options.Gold = gold
		}
		if got := inferScores(load(t, options, c.text)); got != c.want {
			t.Errorf("%v\ngot  %s\nwant %s", err, got, c.want)
		}
	}
}

// Short rows, so that the sample ends long before the file does.
func TestRowsPastTheSampleAreHeldToIt(t *testing.T) {
	const n = 24_000
	late := func(early, last string) string {
		return inferLines(n, `{"qid": "q#", `+early+"}") + `{"qid": "z1", ` + last + "}\n"
	}
	for name, c := range map[string]struct{ text, want string }{
		"an error":            {late(`"correct": ?`, `"exception": "lost"`), "24001 accuracy=0.75 failed=1"},
		"a remark":            {late(`"correct": ?, "error": ""`, `"correct": true, "error": "retried"`), "24001 accuracy=0.75"},
		"a status":            {late(`"correct": ?, "status": "ok"`, `"correct": false, "status": "error"`), "24001 accuracy=0.75 failed=1"},
		"a failed judgment":   {late(`"llm_score": ?`, `"llm_score": -1`), "24001 accuracy=0.75 failed=1 [minus-one]"},
		"a copy that differs": {late(`"correct": ?, "grade": ?`, `"correct": true, "grade": false`), "24001 accuracy=0.75 grade*=0.75"},
		"an answer in words":  {late(`"gold": "A", "pred": "A"`, `"gold": "A", "pred": "I would say A"`), "24001"},
		"a footer":            {"qid,f1\n" + inferLines(n, "q#,0.2#5") + "Count,24000\n", "24000 f1=0.233 [rows-filtered]"},
		"a column": {late(`"by": {"a": {"correct": ?}, "b": {"correct": ¿}}`, `"by": {"c": {"correct": true}}`),
			"24001 accuracy=0.75 failed=1; 24001 accuracy=0.5 failed=1; 24001 accuracy=4.17e-05 failed=24000"},
	} {
		if got := inferScores(load(t, loaders.Options{SkipHash: true}, c.text)); got != c.want {
			t.Errorf("%s:\ngot  %s\nwant %s", name, got, c.want)
		}
	}
}

func TestStatedCostsAreMeansOrForIngestion(t *testing.T) {
	text := `{"max_tokens": 900, "total_tokens": 5000, "ingest_seconds": 12, "by_type": {"a": {"avg_cost_usd": 9}},
		"usage": {"mean_prompt_tokens": 100.5, "mean_completion_tokens": 20, "avg_latency_ms": 1500}, "rows": ` +
		inferList(8, inferRow) + "}"
	run := inferCheck(t, testenv.File(t, "run", text), inferOne)[0]
	if got, want := fmt.Sprint(run.Costs), "map[ingest_seconds:12 seconds:1.5 tokens:120.5]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
