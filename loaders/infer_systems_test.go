package loaders_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/assay/assay/internal/testenv"
	"github.com/assay/assay/loaders"
)

// Every fixture here is invented.

func TestSystemsAreNeitherPooledNorInvented(t *testing.T) {
	sides := func(first, second string) string {
		return fmt.Sprintf(`"left": {"model": %s}, "right": {"model": %s}}`, first, second)
	}
	const alder, birch = `"alder", "correct": ?`, `"birch", "correct": ¿`
	statuses := func(field string, labels ...string) (text string) {
		for _, label := range labels {
			text += inferLines(4, fmt.Sprintf(`{"qid": "%[2]s#", "%[1]s": "%[2]s", "solved": %[3]t}`, field, label, label == "done"))
		}
		return text
	}
	for name, c := range map[string]struct{ text, want string }{
		"steps": {inferLines(8, `{"qid": #, "build_passed": ?, "tests_passed": ¿}`), "8 tests_passed*=0.5 build_passed=0.75"},
		"a step beside unknown checks": {
			inferLines(8, `{"qid": #, "unit_passed": ¿, "smoke_passed": ?, "soak_passed": ?}`),
			"8 smoke_passed*=0.75 soak_passed*=0.75 unit_passed*=0.5 [lead-chosen]",
		},
		"rounds": {
			inferLines(8, `{"qid": #, "round": 0, "rating": 5}`) + inferLines(8, `{"qid": #, "round": 1, "rating": 7}`),
			"8 score=6 [trials-averaged] [systems-pooled]",
		},
		"a switch": {
			inferLines(8, `{"qid": #, "rerank": 0, "correct": ¿}`) + inferLines(8, `{"qid": #, "rerank": 1, "correct": ?}`),
			"8 accuracy=0.5 [runs-guessed]; 8 accuracy=0.75 [runs-guessed]",
		},
		"sides that swap": {
			inferLines(4, `{"qid": "a#", `+sides(alder, birch)) + inferLines(4, `{"qid": "b#", `+sides(birch, alder)),
			"8 accuracy=0.75; 8 accuracy=0.5",
		},
		"sides by suffix": {
			inferLines(4, `{"qid": "a#", "model_a": "alder", "model_b": "birch", "score_a": 0.75, "score_b": 0.5}`) +
				inferLines(4, `{"qid": "b#", "model_a": "birch", "model_b": "alder", "score_a": 0.5, "score_b": 0.75}`),
			"8 score=0.75; 8 score=0.5",
		},
		"systems listed in each question": {
			inferLines(4, `{"qid": "a#", "question": "Why #?", "answers": [{"model": `+alder+`}, {"model": `+birch+`}]}`) +
				inferLines(4, `{"qid": "b#", "question": "How #?", "answers": [{"model": `+birch+`}, {"model": `+alder+`}]}`),
			"8 accuracy=0.75; 8 accuracy=0.5",
		},
		"an id that a few questions share": {
			inferLines(39, `{"instance_id": #, "query_id": #, "query": "Why #?", "correct": true}`) +
				`{"instance_id": 39, "query_id": 0, "query": "How?", "correct": false}`,
			"40 accuracy=0.975",
		},
		"a timeout":      {statuses("status", "done", "wrong", "timeout"), "12 accuracy=0.333 failed=4"},
		"several errors": {statuses("outcome", "done", "wrong", "Timed out", "api_error"), "16 accuracy=0.25 failed=8"},
		"a size among the settings": {
			`{"config": {"num_tasks": 40}, "rows": ` + inferList(8, `{"qid": #, "correct": ?}`) + "}", "8 accuracy=0.75 [stated-size]",
		},
		"a count of tests": {`{"totalTests": 40, "rows": ` + inferList(8, `{"qid": #, "correct": ?}`) + "}", "8 accuracy=0.75 [stated-size]"},
		"a count of the records' own tests": {
			`{"total_tests": 40, "rows": ` + inferList(8, `{"qid": #, "num_tests": 5, "correct": ?}`) + "}", "8 accuracy=0.75",
		},
		"a stated n": {`{"n": 12, "rows": ` + inferList(8, `{"qid": #, "correct": ?}`) + "}", "8 accuracy=0.75 [stated-size]"},
	} {
		if got := inferScores(load(t, loaders.Options{}, c.text)); got != c.want {
			t.Errorf("%s:\ngot  %s\nwant %s", name, got, c.want)
		}
	}
}

func TestFollowingANoteOnGuessedRunsGivesOneRun(t *testing.T) {
	advice := regexp.MustCompile(`Options.Metrics = \[\]string\{"(.*)"\}`)
	for _, c := range []struct {
		text          string
		metrics       []string
		guessed, told string
	}{
		{
			inferLines(8, `{"qid": #, "score": [9, 6]}`), []string{"score"},
			"8 score=9 [runs-guessed]; 8 score=6 [runs-guessed]", "8 score[]=7.5",
		},
		{
			inferLines(8, `{"qid": #, "north_passed": ?, "south_passed": ¿}`), nil,
			"8 accuracy=0.75 [runs-guessed]; 8 accuracy=0.5 [runs-guessed]", "8 north_passed*=0.75 south_passed*=0.5",
		},
	} {
		loaded, err := load(t, loaders.Options{Metrics: c.metrics}, c.text)
		if got := inferScores(loaded, err); got != c.guessed {
			t.Fatalf("got  %s\nwant %s", got, c.guessed)
		}
		metrics := strings.Split(advice.FindStringSubmatch(loaded[0].Findings[0].Message)[1], `", "`)
		if got := inferScores(load(t, loaders.Options{Metrics: metrics}, c.text)); got != c.told {
			t.Errorf("%s:\ngot  %s\nwant %s", metrics, got, c.told)
		}
	}
}

func TestWhoseTheScoresInAListAre(t *testing.T) {
	turns := func(even, odd string) string {
		return inferLines(4, `{"qid": "a#", "question": "Why #?", "scores": [9, 5], `+even+"}") +
			inferLines(4, `{"qid": "b#", "question": "How #?", "scores": [5, 9], `+odd+"}")
	}
	for text, want := range map[string]string{
		turns(`"models": ["alder", "birch"]`, `"models": ["birch", "alder"]`): "8 scores=9; 8 scores=5",
		turns(`"model_1": "alder", "model_2": "birch"`, `"model_1": "birch", "model_2": "alder"`): "" +
			"8 scores=7 [runs-guessed] [systems-pooled]; 8 scores=7 [runs-guessed] [systems-pooled]",
		turns(`"correct": true`, `"correct": false`):    "8 accuracy=0.5 scores=7",
		turns(`"response": "red"`, `"response": "tan"`): "8 scores=7",
	} {
		if got := inferScores(load(t, loaders.Options{Metrics: []string{"scores"}}, text)); got != want {
			t.Errorf("%.90s:\ngot  %s\nwant %s", text, got, want)
		}
	}
}

func TestAVerdictInsideATupleCanBeNamed(t *testing.T) {
	text := inferList(8, `{"input": "Item #", "label": true, "results": [["x", "stop"], {"swap = no": {"winner": ?}}]}`)
	const field = `results.1."swap = no".winner`
	if got := inferScores(load(t, loaders.Options{}, text)); !strings.Contains(got, field) {
		t.Errorf("the refusal does not name the field: %s", got)
	}
	for _, verdict := range []string{field + "==label", "winner==label"} {
		if got := inferScores(load(t, loaders.Options{Verdict: verdict}, text)); got != "8 accuracy=0.75" {
			t.Errorf("%s: got %s", verdict, got)
		}
	}
}

func TestDifferentQuestionsOfOneIDAreNotCalledCopies(t *testing.T) {
	text := inferLines(39, `{"qid": #, "book": "a", "question": "Why #?", "correct": true}`) +
		`{"qid": 0, "book": "b", "question": "How?", "correct": false}`
	if got := inferScores(load(t, loaders.Options{}, text)); !strings.Contains(got, "as id in") || strings.Contains(got, "Duplicates") {
		t.Errorf("got %s", got)
	}
	mapping := testenv.File(t, "m.yaml", "version: 1\nid: [book, qid]\nscores: [{path: correct}]\n")
	if got := inferScores(load(t, loaders.Options{Mapping: mapping}, text)); got != "40 accuracy=0.975" {
		t.Errorf("got %s", got)
	}
}
