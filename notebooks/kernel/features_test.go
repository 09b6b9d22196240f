package main_test

import (
	"fmt"
	"testing"

	"github.com/assay/assay/internal/testenv"
	"github.com/assay/assay/internal/testenv/invented"
)

// A study caches its results, so each cell opens its own.
const threeRuns = `study, err := analysis.Open("a.jsonl", "b.jsonl", "c.jsonl")` + "\n"

var featureCells = []struct{ name, code string }{
	{"Open", threeRuns + `study`},
	{"Where", threeRuns + `study.Where("language!=en", "length>5000").Scores()`},
	{"IDs", threeRuns + `study.WithIDsFrom("ids.txt").Scores()`},
	{"ByField", threeRuns + `study.ScoresBy("language")`},
	{"Show", threeRuns + `study.Show(analysis.Choice{Lost: "a"})`},
	{"Sheet", threeRuns + `study.Sheet(100)`},
	{"Correct", threeRuns + `study.Correct("trusted")`},
	{"Failures", threeRuns + `study.Failures()`},
	{"Suspects", threeRuns + `study.Suspects("", "")`},
	{"JudgeChecks", threeRuns + `study.JudgeChecks()`},
	{"Average", threeRuns + `study.WithAverage("categories").Compare()`},
	{"Wide", threeRuns + `study.Wide("category")`},
	{"Derive", threeRuns + `length := func(r analysis.Row) float64 { return float64(len(r.Text("response"))) }
study.Derive("words", length).Scores("words")`},
	{"Frame", threeRuns + `study.Frame()`},
	{"Save", threeRuns + `audit, err := report.Audit(study, report.Options{})
notes, err := audit.Save("report")`},
	{"PassAtK", `study, err := analysis.Open("samples.jsonl")
study.Scores("pass@2")`},
	{"StudyOnFile", `study, err := claims.OpenStudy("study.yaml")
study.Wide("benchmark")`},
	{"ClaimsOnATable", `claims.CheckWith(claims.Options{Benchmark: "locomo"}, "table.md")`},
}

// BenchmarkFeatures times a cell for each feature, until its output has arrived, at the usual size and at
// ten times that.
func BenchmarkFeatures(b *testing.B) {
	for _, n := range invented.Sizes {
		folder := b.TempDir()
		if err := invented.WriteStudy(folder, n); err != nil {
			b.Fatal(err)
		}
		testenv.FileIn(b, folder, "table.md", invented.Table(n/100))
		for _, cell := range featureCells {
			b.Run(fmt.Sprint(cell.name, "/", n), func(b *testing.B) {
				k := launch(b, binary)
				k.run("%cd " + folder)
				k.run(`import (
	"github.com/assay/assay/analysis"
	"github.com/assay/assay/analysis/claims"
	"github.com/assay/assay/analysis/report"
)`)
				for b.Loop() {
					k.run(cell.code)
				}
			})
		}
	}
}
