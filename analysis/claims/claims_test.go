package claims

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/goccy/go-yaml"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/internal/testenv"
)

// isolate keeps a test from any mirror or cache of the machine's, and gives it an empty working folder.
func isolate(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("ASSAY_EVIDENCE", "")
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, t.TempDir())
	}
}

// The rows are invented: of 200 questions, new gets 180, near 178 and old 150, and two of old's are errors.
const someRuns = `version: 1
runs:
  new: {file: new.jsonl}
  near: {file: near.jsonl}
  old: {file: old.jsonl}
  quiz: {file: quiz.jsonl}
  absent: {file: absent.jsonl, score: 90.0%, n: 200}
  a: {score: 94.4%, n: 500, metric: accuracy, cost: 700}
  b: {score: 93.4%, n: 500, metric: accuracy, cost: 100}
  low: {score: 0.800, n: 500, metric: accuracy}
claims:
  - `

func write(t *testing.T, claim string) string {
	t.Helper()
	folder := t.TempDir()
	for name, right := range map[string]int{"new": 180, "near": 178, "old": 150, "quiz": 0} {
		var rows strings.Builder
		for i := range 200 {
			result := fmt.Sprintf(`"correct": %v, "tokens": %d`, i < right, right)
			if name == "old" && i >= 198 {
				result = `"error": "timeout"`
			} else if name == "quiz" {
				result = []string{`"options": ["a", "bb", "ccc"], "answer": 0`, fmt.Sprintf(`"options": ["a", "b", "c"], "answer": %d`, i%3)}[i%2]
			}
			fmt.Fprintf(&rows, `{"id": %d, "category": "c%d", %s}`+"\n", i, i%2, result)
		}
		testenv.FileIn(t, folder, name+".jsonl", rows.String())
	}
	return testenv.FileIn(t, folder, "claims.yaml", someRuns+claim+"\n")
}

// wantVerdict checks a file's first claim against a case: its text, its verdict and a part of its reason.
func wantVerdict(t *testing.T, path string, c [3]string) {
	t.Helper()
	a, err := Check(path)
	if err != nil {
		t.Errorf("%s: %v", c[0], err)
	} else if v := a.Rows[0]; v.Verdict != c[1] || !strings.Contains(v.Reason, c[2]) {
		t.Errorf("%s: %s, %s", c[0], v.Verdict, v.Reason)
	}
}

func TestVerdicts(t *testing.T) {
	isolate(t)
	for _, c := range [][3]string{
		{"{kind: score, run: new, value: 90.0%}", Confirmed, "180/200"},
		{"{kind: score, run: new, value: 0.905}", Contradicted, "not 0.905"},
		{"{kind: score, run: new, value: 90.0%, n: 210}", Contradicted, "not of 210"},
		{"{kind: score, run: old, value: 75.8%}", Consistent, "errors left out"},
		{"{kind: score, run: new, slice: c1, value: 90%}", Confirmed, "90/100"},
		{"{kind: score, run: a}", Consistent, "472/500"},
		{"{kind: score, run: {run: a, one_run: true}, value: 94.50}", Contradicted, "No count of 500"},
		{"{kind: score, run: {score: 94.50, n: 500}}", Unchecked, "No count of 500"},
		{"{kind: score, run: new, value: 90.14}", Unchecked, "90.00% (180/200), not 90.14"},
		{"{kind: score, run: {run: new, one_run: true}, value: 90.14}", Contradicted, "not 90.14"},
		{"{kind: score, run: new, value: 91.14}", Contradicted, "not 91.14"},
		{"{kind: score, run: a, value: 94.5, metric: recall@5}", Consistent, "graded"},
		{"{kind: score, run: a, value: 96.0%}", Contradicted, "give 94.4%, not 96.0%"},
		{"{kind: score, run: {score: 80%}}", Unchecked, "number of questions"},
		{"{kind: score, run: absent}", Consistent, "180/200"},
		{"{kind: count, run: absent, of: errors, value: 0}", Unchecked, "put absent.jsonl"},
		{"{kind: gap, run: new, against: old, value: 15.0}", Confirmed, "30/0/170"},
		{"{kind: gap, run: a, against: b, value: 1.4 points}", Contradicted, "+1.00 points"},
		{"{kind: beats, run: new, against: old}", Confirmed, "+15.0 points"},
		{"{kind: beats, run: new, against: near}", Unsupported, "p = 0.5"},
		{"{kind: beats, run: old, against: new}", Contradicted, "new is ahead"},
		{"{kind: beats, run: a, against: b}", Unsupported, "from 0.0625 to 0.609"},
		{"{kind: beats, run: {run: a, questions: LoCoMo}, against: low}", Consistent, "assumes independent"},
		{"{kind: beats, run: {run: a, metric: hit@10, score: 95%}, against: b}", Incomparable, "hit@10"},
		{"{kind: beats, run: {run: a, metric: hit, k: 5}, against: {run: b, metric: hit@10}}", Incomparable, "hit@5"},
		{"{kind: beats, run: a, against: {run: b, n: 470}}", Incomparable, "470"},
		{"{kind: parity, run: new, against: near}", Unsupported, "not shown"},
		{"{kind: parity, run: new, against: near, margin: 0.05}", Confirmed, "within ±5.0"},
		{"{kind: parity, run: new, against: old, margin: 0.05}", Contradicted, "significant"},
		{"{kind: parity, run: a, against: b, margin: 0.05}", Consistent, "some pairings"},
		{"{kind: best, run: new, among: [old, near]}", Unsupported, "against near"},
		{"{kind: sign-test, wins: 44, losses: 31, p: 0.165}", Consistent, "0.165"},
		{"{kind: sign-test, wins: 44, losses: 31, p: 0.083}", Consistent, "one-sided"},
		{"{kind: sign-test, wins: 44, losses: 31, p: <0.05}", Contradicted, "not <0.05"},
		{"{kind: sign-test, run: a, against: b, wins: 20, losses: 10}", Contradicted, "do not fit"},
		{"{kind: sign-test, run: new, against: near, wins: 2, losses: 0, ties: 198, p: 0.5}", Confirmed, "those counts"},
		{"{kind: saturated, run: new}", Contradicted, "misses 20"},
		{"{kind: saturated, run: {score: 98.2%, n: 500}}", Consistent, "misses 9"},
		{"{kind: blind, run: quiz, rule: shortest, slice: c0, value: 100%}", Confirmed, "100/100"},
		{"{kind: blind, run: quiz, rule: shortest, slice: c1, value: 40%}", Consistent, "other tie rules"},
		{"{kind: blind, run: quiz, rule: shortest, slice: c1, value: 40%, tie_rule: first}", Contradicted, "not 40%"},
		{"{kind: no-leak, run: quiz, except: [c0]}", Confirmed, "None"},
		{"{kind: length, run: quiz, slice: c0, of: wrong, value: 4}", Consistent, "between"},
		{"{kind: count, run: old, of: errors, value: 0}", Contradicted, "2 errors"},
		{"{kind: count, run: a, of: wrong, value: 28}", Consistent, "28 wrong"},
		{"{kind: cost-ratio, run: new, against: old, value: 1.2x}", Confirmed, "1.20"},
		{"{kind: cost-ratio, run: a, against: b, low: 3, high: 4}", Contradicted, "7.00"},
		{"{kind: comparable, run: a, against: b, metric: R@5}", Unchecked, "definition of R@5"},
		{"{kind: understated, run: quiz, except: [c0]}", Consistent, "own rows"},
		{"{kind: understated, run: quiz, except: [c1]}", Unsupported, "either way"},
		{"{kind: sign-test, wins: 3, losses: 4, ties: 53, p: '>0.05'}", Consistent, "-11.1 to +7.9"},
		{"{kind: sign-test, wins: 30, losses: 4, p: '>0.05'}", Contradicted, "not >0.05"},
		{"{kind: comparable, run: a, against: b}", Consistent, "accuracy"},
		{"{kind: other, needs: the logs}", Unchecked, "the logs"},
	} {
		wantVerdict(t, write(t, c[0]), c)
	}
}

func TestMistakesGetTheirLine(t *testing.T) {
	isolate(t)
	for claim, want := range map[string]string{
		"{kind: scroe, run: a}":                         "line 12: kind is",
		"kind: score\n    run: nope":                    `line 13: there is no run "nope"`,
		"kind: score\n    run: a\n    valeu: 3":         `line 14: unknown field "valeu"`,
		"kind: score\n    run: a\n    value: high":      "line 14: \"high\" is not a figure",
		"{kind: beats, run: a}":                         "needs `against`",
		"{kind: score, run: a, margin: 0.1}":            "no use for `margin`",
		"{kind: gap, run: a, against: b, value: 0.6}":   "points or a fraction",
		"{kind: score, run: new, metric: f1, value: 1}": `line 12: `,
		"{kind: score, run: new, slice: x, value: 1}":   "categories are c0 and c1",
	} {
		if _, err := Check(write(t, claim)); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "claims.yaml") {
			t.Errorf("%s: %v", claim, err)
		}
	}
}

func TestAClaimsFileStaysInItsFolder(t *testing.T) {
	isolate(t)
	outer := t.TempDir()
	secret := testenv.FileIn(t, outer, "outside.jsonl", `{"id": 1, "correct": true}`)
	testenv.FileIn(t, outer, "inner/runs/kept.jsonl", `{"id": 1, "correct": true}`)
	for _, link := range []string{"inner/link.jsonl", "inner/runs/link.jsonl"} {
		if err := os.Symlink(secret, filepath.Join(outer, link)); err != nil {
			t.Skip("no symbolic links here")
		}
	}
	pin := ", sha256: a" + strings.Repeat("0", 63)
	for run, want := range map[string]string{
		"file: ../outside.jsonl": "outside", "file: " + secret: "outside", "file: link.jsonl": "within", "file: runs": "within",
		"file: runs/kept.jsonl, gold: {file: link.jsonl}": "within", "file: runs/kept.jsonl, mapping: ../m.yaml": "outside",
		"file: runs/kept.jsonl" + pin:                                            "not the pinned",
		"url: 'file:///o/r/x'" + pin:                                             "https",
		"url: 'http://127.0.0.1/o/r/main/x'" + pin:                               "pinned to a commit",
		"url: 'http://127.0.0.1/o/r/" + strings.Repeat("a", 40) + "/../x'" + pin: "pinned to a commit",
	} {
		_, err := Check(testenv.FileIn(t, outer, "inner/claims.yaml", "version: 1\nruns:\n  r: {"+run+"}\nclaims: [{kind: score, run: r, value: 100%}]\n"))
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "line 3") {
			t.Errorf("%s: %v", run, err)
		}
	}
}

func TestADraftIsConfirmed(t *testing.T) {
	isolate(t)
	t.Chdir(filepath.Dir(write(t, "")))
	draft := testenv.Must(Draft(testenv.Must(analysis.Open("old.jsonl", "new.jsonl", "near.jsonl")), Options{}))
	if a, err := Check(testenv.FileIn(t, ".", "draft.yaml", draft)); err != nil || a.Summary() != "6 confirmed" {
		t.Errorf("%v\n%v\n%s", err, a, draft)
	}
}

func TestBuiltInReports(t *testing.T) {
	want := func(t *testing.T, verdicts map[string]string) {
		for name, list := range verdicts {
			a := testenv.Must(Check(name))
			for pair := range strings.FieldsSeq(list) {
				if id, verdict, _ := strings.Cut(pair, "="); a.Only(id).Rows[0].Verdict != verdict {
					t.Errorf("%s: want %s:\n%v", name, verdict, a.Only(id))
				}
			}
		}
	}
	t.Run("totals", func(t *testing.T) {
		isolate(t)
		want(t, map[string]string{
			"titen": "T1=consistent T4=consistent T5=unsupported T9=contradicted T15=consistent", "hebb-mind": "H6=consistent H7=contradicted H9=incomparable H11=consistent",
			"mem0": "M1=consistent M6=unsupported M7=unsupported M8=unsupported", "lunaris": "L9=consistent L14=unchecked",
			"valorbrain": "V1=consistent V8=unchecked", "locomo": "C1=consistent C6=incomparable",
		})
	})
	t.Run("rows", func(t *testing.T) {
		testenv.Evidence(t)
		want(t, map[string]string{
			"titen": "T1=confirmed T2=confirmed T8=confirmed T19=unsupported", "hebb-mind": "H5=confirmed H6=confirmed H7=contradicted H19=contradicted",
			"mem0": "M1=confirmed M2=confirmed M6=unsupported", "lunaris": "L9=confirmed L10=consistent L11=consistent L14=unsupported", "locomo": "C1=confirmed C5=unsupported",
		})
	})
}

func TestThePublishedSchema(t *testing.T) {
	text := testenv.Must(Schema())
	if !bytes.Equal(text, testenv.Must(os.ReadFile("../../docs/claims.schema.json"))) {
		t.Error("it is stale; run `go run ./analysis/audit claims schema > docs/claims.schema.json`")
	}
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("schema.json", testenv.Must(jsonschema.UnmarshalJSON(bytes.NewReader(text)))); err != nil {
		t.Fatal(err)
	}
	validate := func(file []byte) error {
		var document any
		if err := json.Unmarshal(testenv.Must(yaml.YAMLToJSON(file)), &document); err != nil {
			return err
		}
		return compiler.MustCompile("schema.json").Validate(document)
	}
	for _, name := range Reports {
		if err := validate(testenv.Must(Read(name)).text); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	for _, claim := range []string{"{kind: nope}", "{kind: beats, run: a}", "{kind: score, run: {scroe: 1}}"} {
		if validate([]byte(someRuns+claim)) == nil {
			t.Errorf("%s passed", claim)
		}
	}
}

func FuzzClaims(f *testing.F) {
	for _, seed := range []string{"{kind: beats, run: a, against: b, wins: 7, losses: 2}", "{kind: parity, run: a, against: low, margin: 0.1}", "{kind: saturated, run: a, low: 1, high: 2}"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, claim string) {
		a, err := Check(testenv.File(t, "claims.yaml", someRuns+claim))
		if err == nil && (a.Rows[0].Verdict == "" || a.Rows[0].Verdict == Confirmed) {
			t.Errorf("with no rows, the verdict is %+v", a.Rows[0])
		}
	})
}
