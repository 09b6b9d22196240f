package loaders_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/assay/assay/loaders"
)

// A small plain file is inferred from its first kilobyte. Spaces in its first record make that too little to go by.
func TestAPeekReadsAsTheWholeFileDoes(t *testing.T) {
	late := func(from int, usual, then string) func(i int) string {
		return func(i int) string {
			template := usual
			if i >= from {
				template = then
			}
			return strings.NewReplacer("ID", fmt.Sprint(i), "AGAIN", fmt.Sprint(i%100), "BIT", fmt.Sprint(i%3%2),
				"PART", fmt.Sprint(i/100), "TENTH", fmt.Sprint(i%10)).Replace(template)
		}
	}
	const verdict, grade = `"id": "qID", "correct": BIT`, `"id": "qID", "score": 0.TENTH`
	for name, row := range map[string]func(i int) string{
		"nothing new":        late(0, "", verdict),
		"a first pass":       late(200, `"id": "qID", "correct": 0`, verdict),
		"a footer":           late(299, verdict, `"id": "total", "correct": 100`),
		"a mean":             late(299, grade, `"id": "mean", "score": 0.4485`),
		"errors":             late(290, verdict, `"id": "qID", "correct": null, "exception": "timeout"`),
		"words":              late(200, verdict, `"id": "qID", "correct": "no"`),
		"half marks":         late(200, verdict, `"id": "qID", "correct": 0.5`),
		"a wider scale":      late(200, grade, `"id": "qID", "score": TENTH`),
		"a negative mark":    late(290, grade, `"id": "qID", "score": -1`),
		"a second system":    late(150, verdict, `"id": "qAGAIN", "correct": BIT, "model": "b"`),
		"a second score":     late(150, verdict, verdict+`, "f1": 0.TENTH`),
		"ids that restart":   late(0, "", `"id": AGAIN, "category": "part PART", "correct": BIT`),
		"and within cluster": late(0, "", `"id": AGAIN, "cluster": "talk PART", "correct": BIT`),
		"repeats that agree": late(0, "", `"id": AGAIN, "category": "part PART", "score": 0.TENTH`),
		"late categories":    late(150, verdict, verdict+`, "category": "part PART"`),
		"no id":              late(290, verdict, `"correct": BIT`),
	} {
		read := func(padding int) string {
			text := "{" + strings.Repeat(" ", padding) + row(0) + "}\n"
			for i := 1; i < 300; i++ {
				text += "{" + row(i) + "}\n"
			}
			path := filepath.Join(t.TempDir(), "run.jsonl")
			if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
			loaded, err := loaders.Load([]string{path}, loaders.Options{})
			result := inferScores(loaded, err)
			for _, run := range loaded {
				result += fmt.Sprint(run.Reading(), run.Findings, run.Keys, run.Reasons)
			}
			return strings.ReplaceAll(result, path, "")
		}
		// The second reading reuses what the first inferred, if no other file's has served for both.
		for _, got := range []string{read(0), read(0)} {
			if want := read(2000); got != want {
				t.Errorf("%s:\n got %s\nwant %s", name, got, want)
			}
		}
	}
}
