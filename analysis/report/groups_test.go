package report_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/goccy/go-json/v2"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/analysis/report"
	"github.com/assay/assay/internal/testenv"
)

func TestSeveralBenchmarksShareTheKeysOfTheJSON(t *testing.T) {
	var paths []string
	for _, benchmark := range []string{"alpha", "beta"} {
		for system, right := range []int{5, 15} {
			var text strings.Builder
			for i := range 20 {
				fmt.Fprintf(&text, `{"id": "%s%d", "correct": %v}`+"\n", benchmark, i, i < right)
			}
			paths = append(paths, testenv.File(t, fmt.Sprintf("s%d_%s.jsonl", system, benchmark), text.String()))
		}
	}
	r := testenv.Must(report.Audit(testenv.Must(analysis.Open(paths...)), report.Options{Show: []string{"all"}}))
	var text bytes.Buffer
	if err := r.Write(&text, "json"); err != nil {
		t.Fatal(err)
	}
	type entry struct {
		Group  string `json:"group"`
		Family int    `json:"family"`
	}
	var got struct {
		Runs        []entry `json:"runs"`
		Comparisons []entry `json:"comparisons"`
		Flips       []entry `json:"flips"`
	}
	if err := json.Unmarshal(text.Bytes(), &got); err != nil {
		t.Fatal(err)
	}
	if len(got.Runs) != 4 || len(got.Flips) != 2 || !slices.Equal(got.Comparisons, []entry{{"alpha", 1}, {"beta", 1}}) {
		t.Errorf("%+v", got)
	}
	if r.Warnings != 0 {
		t.Errorf("%d warnings", r.Warnings)
	}
}
