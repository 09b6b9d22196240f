package loaders_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/assay/assay/internal/testenv"
	"github.com/assay/assay/loaders"
)

// The rules hold in other words and shapes than those that they were first written for. All is invented.
func TestTheRulesHoldInOtherWords(t *testing.T) {
	row := func(fields string) string { return inferLines(24, `{"qid": "q#", `+fields+"}") }
	stating := func(header string) string { return `{` + header + `, "rows": ` + inferList(24, inferRow) + "}" }
	twice := func(template, first, second string) string {
		return inferLines(24, fmt.Sprintf(template, first, "?")) + inferLines(24, fmt.Sprintf(template, second, "¿"))
	}
	const one, two = "24 accuracy=0.75", "24 accuracy=0.75; 24 accuracy=0.5"
	for name, c := range map[string]struct{ text, want string }{
		"the only failures have odd ids": {
			"id,passed\n" + inferLines(18, "t#,1") + "sum_list,0\nstd_io,0\n", "20 accuracy=0.9"},
		"a score near the mean by chance": {
			"id,f1\n" + inferLines(9, "a#,0.21") + inferLines(9, "b#,0.63") + "find_max,0.4\n", "19 f1=0.419"},
		"a failure that has no id": {row(`"correct": ?`) + `{"failure_reason": "lost"}`, "refused: give every row an id"},
		"many rows that have no id": {
			row(`"correct": ?`) + inferLines(4, `{"remark": "lost"}`), "refused: give every row an id"},

		"a size in other words":   {stating(`"n_problems": 30`), one + " [stated-size]"},
		"a count with no size":    {stating(`"n_solved": 23`), one + " [stated-count]"},
		"the code for a pass":     {stating(`"codes": {"correct": 1, "wrong": 0}`), one},
		"a count that is right":   {stating(`"n_solved": 18`), one},
		"classes with one ending": {row(`"true_class": ?, "model_class": ¿`), one},
		"a model's label":         {row(`"ground_truth": ?, "llm_label": ¿`), one},
		"a model's label alone":   {row(`"llm_label": ¿`), "24 accuracy=0.5"},
		"an attack that succeeds": {row(`"attack_success": ?`), "24 attack_success=0.75"},
		"a verdict denied":        {row(`"not_correct": ?`), "24 not_correct=0.75"},
		"a test that passes":      {row(`"toxicity_test_pass": ?`), "24 toxicity_test_pass*=0.75"},
		"a score of another check": {
			row(`"audit": {"score": 0.5}, "eval": {"overall": 4}`), "24 overall=4 stored_score=0.5 [lead-chosen]"},

		"two stages' hits":     {row(`"turn": {"hit@5": ¿}, "session": {"hit@5": ?}`), "24 session_hit_at_5=0.75 turn_hit_at_5=0.5"},
		"a verdict in percent": {"qid,correct\n1,100\n2,0\n3,100\n4,100\n", "4 accuracy=0.75"},
		"marks on a rubric":    {inferList(24, `{"score": 0.5, "rubric": [{"passed": ?}, {"passed": ¿}]}`), "24 score=0.5"},
		"means by category":    {`{"by_category": ` + inferList(24, `{"f1": 0.3#}`) + "}", "refused: if it is a summary"},
		"questions under a score": {
			inferList(6, `{"id": #, "score": 0.5, "qa": [{"question": "A #", "correct": true}, {"question": "B #", "correct": ¿}]}`),
			"12 accuracy=0.75"},
		"some records again": {`{"results": ` + inferList(24, inferRow) + `, "hard": ` + inferList(6, inferRow) + "}", one},

		"two benchmarks": {inferLines(24, `{"qid": "a#", "dataset": "LoCoMo", "correct": ?}`) +
			inferLines(24, `{"qid": "b#", "dataset": "LongMemEval", "correct": ¿}`), two},
		"three systems with running ids": {twice(`{"id": "%[1]s#", "question": "A #", "retriever": %[1]q, "passed": %[2]s}`, "p", "q") +
			inferLines(24, `{"id": "r#", "question": "A #", "retriever": "r", "passed": ?}`), two + "; " + one},
		"tasks by system":      {twice(`{"task": "t#", "who": %q, "passed": %s}`, "x", "y"), two},
		"a model's name":       {twice(`{"llm": {"name": %q}, "passed": %s}`, "x", "y"), two},
		"keys that recur":      {twice(`{"way": %q, "answer": "k#", "passed": %s}`, "x", "z"), two},
		"variants of a prompt": {twice(`{"prompt_variant": %q, "passed": %s}`, "p", "q"), "48 accuracy=0.625 [systems-pooled]"},
		"tasks by seed": {
			twice(`{"task": #, "seed": %s, "passed": %s}`, "0", "1"), "24 accuracy=0.625 [trials-averaged]"},
		"a list for each task": {"{" + inferRows(24, `"T/#": [{"passed": ?}]`, ",") + "}", one},
		"trials for each task": {
			"{" + inferRows(24, `"T/#": [{"passed": ?}, {"passed": ¿}]`, ",") + "}", "24 accuracy=0.625 [trials-averaged]"},
		"a system named like a measure": {"id,ours,theirs,max_sim\n" + inferLines(24, "q#,?,¿,?"),
			"24 accuracy=0.75 [columns-unread]; 24 accuracy=0.5 [columns-unread]"},
		"two fields that may be scores": {row(`"run": {"budget": 0.3}, "retention": 0.5`), `refused: as in Options.Metrics = []string{"FIELD"}`},
	} {
		t.Run(name, func(t *testing.T) {
			got := inferScores(inferLoad(t, testenv.File(t, "run", c.text)))
			part, refused := strings.CutPrefix(c.want, "refused: ")
			if matches := got == c.want || refused && strings.Contains(got, part); !matches {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestAStatedRateIsFoundByItsWords(t *testing.T) {
	for _, key := range []string{"percent_correct", "solved_pct", "pass_rate", "successRate"} {
		run := testenv.Must(load(t, loaders.Options{}, fmt.Sprintf(`{%q: 90, "rows": %s}`, key, inferList(24, inferRow))))[0]
		if len(run.Reported) != 1 || run.Reported[0].Text != "90" {
			t.Errorf("%s: the stated figures are %v", key, run.Reported)
		}
	}
}

func TestGradesByDocumentAreTheGold(t *testing.T) {
	for _, key := range []string{"gold", "qrels", "relevance", "relevant_docs"} {
		text := inferLines(8, `{"qid": #, "retrieved": ["x", "a", "b"], "`+key+`": {"a": 1, "b": 0, "c": 1}}`)
		loaded := testenv.Must(load(t, loaders.Options{}, text))
		if len(loaded) != 1 || loaded[0].Mapping.Gold.String() != key || len(loaded[0].Mapping.Scores) > 0 {
			t.Errorf("%s: read as %s, with the gold at %s", key, inferScores(loaded, nil), loaded[0].Mapping.Gold)
		}
	}
}

func TestAnswersAndKeysAreFoundAsSQuADKeepsThem(t *testing.T) {
	text := inferLines(8, `{"id": #, "question": "Item #", "answers": {"text": ["red"], "answer_start": [4]}, "prediction_text": "red #"}`)
	if m := testenv.Must(load(t, loaders.Options{}, text))[0].Mapping; m.Reference.String() != "answers.text" {
		t.Errorf("the key is at %q", m.Reference)
	}
	gold := testenv.File(t, "gold", inferLines(8, `{"id": "q#", "question": "Item #", "answer": "red"}`))
	run := testenv.Must(load(t, loaders.Options{Gold: gold}, "{"+inferRows(8, `"q#": "red #"`, ",")+"}"))[0]
	texts, row := testenv.Must(run.Texts()), run.Row(3)
	if got := fmt.Sprint(run.Len(), " ", texts.Response(row), ", ", texts.Reference(row)); got != "8 red 3, red" {
		t.Errorf("got %s", got)
	}
}

func TestSystemsStaySystemsBesideQrels(t *testing.T) {
	gold := testenv.File(t, "gold", "query-id\tcorpus-id\tscore\n"+inferLines(24, "q#\td#\t1"))
	text := "{" + inferRows(24, `"q#": {"ours": 0.75, "theirs": 0.5}`, ",") + "}"
	if got := inferScores(load(t, loaders.Options{Gold: gold}, text)); got != "24 score=0.75; 24 score=0.5" {
		t.Error(got)
	}
}
