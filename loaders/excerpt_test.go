package loaders_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/assay/assay/loaders"
)

// A narrow view reads its own records alone. Its texts, and those of any view after it, must be the file's.
func TestViewsReadTheirOwnTexts(t *testing.T) {
	var lines []string
	for i := 59; i >= 0; i-- {
		for _, system := range []string{"ours", "theirs"} {
			for trial := range 2 {
				lines = append(lines, fmt.Sprintf(
					`{"id": "q%d", "system": %q, "trial": %d, "correct": %v, "response": "%[2]s q%[1]d %[3]d"}`,
					i, system, trial, i%3 == 0))
			}
		}
	}
	for name, text := range map[string]string{
		"invented.jsonl": strings.Join(lines, "\n\n"), "invented.json": `{"rows": [` + strings.Join(lines, ",") + "]}",
	} {
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		loaded, err := loaders.Load([]string{path}, loaders.Options{})
		if err != nil || len(loaded) != 2 {
			t.Fatal(len(loaded), err)
		}
		for _, run := range loaded {
			for _, every := range []int{7, 14, 5} {
				view, _ := run.Filter("some", func(i int) bool { return i%every == 0 })
				texts, err := view.Texts()
				if err != nil {
					t.Fatal(err)
				}
				for _, q := range view.Rows() {
					for trial := range 2 {
						got, want := texts.Response(q.Trial(trial)), fmt.Sprint(run.Name, " ", q.ID(), " ", trial)
						if got != want {
							t.Fatalf("%s, every %d: the response is %q, want %q", name, every, got, want)
						}
					}
				}
			}
		}
	}
}
