package report_test

import (
	"fmt"
	"io"
	"testing"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/analysis/claims"
	"github.com/assay/assay/analysis/report"
	"github.com/assay/assay/internal/testenv"
	"github.com/assay/assay/internal/testenv/invented"
)

func rendered(result analysis.Result) error {
	_ = result.Table().String()
	return result.Failure()
}

// onThreeRuns is a feature whose time includes opening three runs, since a study caches its results.
func onThreeRuns(use func(analysis.Study) error) func() error {
	return func() error { return use(testenv.Must(analysis.Open("a.jsonl", "b.jsonl", "c.jsonl"))) }
}

func showing(result func(analysis.Study) analysis.Result) func() error {
	return onThreeRuns(func(s analysis.Study) error { return rendered(result(s)) })
}

var features = []struct {
	name string
	use  func() error
}{
	{"Open", onThreeRuns(func(analysis.Study) error { return nil })},
	{"Where", showing(func(s analysis.Study) analysis.Result {
		return s.Where("language!=en", "length>5000").Scores()
	})},
	{"IDs", showing(func(s analysis.Study) analysis.Result { return s.WithIDsFrom("ids.txt").Scores() })},
	{"ByField", showing(func(s analysis.Study) analysis.Result { return s.ScoresBy("language") })},
	{"Show", showing(func(s analysis.Study) analysis.Result { return s.Show(analysis.Choice{Lost: "a"}) })},
	{"Sheet", showing(func(s analysis.Study) analysis.Result { return s.Sheet(100) })},
	{"Correct", showing(func(s analysis.Study) analysis.Result { return s.Correct("trusted") })},
	{"Failures", showing(func(s analysis.Study) analysis.Result { return s.Failures() })},
	{"Suspects", showing(func(s analysis.Study) analysis.Result { return s.Suspects("", "") })},
	{"JudgeChecks", showing(func(s analysis.Study) analysis.Result { return s.JudgeChecks() })},
	{"Average", showing(func(s analysis.Study) analysis.Result { return s.WithAverage("categories").Compare() })},
	{"Wide", showing(func(s analysis.Study) analysis.Result { return s.Wide("category") })},
	{"Derive", showing(func(s analysis.Study) analysis.Result {
		length := func(r analysis.Row) float64 { return float64(len(r.Text("response"))) }
		return s.Derive("words", length).Scores("words")
	})},
	{"Frame", onThreeRuns(func(s analysis.Study) error { return s.Frame().Err })},
	{"Page", onThreeRuns(func(s analysis.Study) error {
		return testenv.Must(report.Audit(s, report.Options{})).Write(io.Discard, "html")
	})},
	{"Save", onThreeRuns(func(s analysis.Study) error {
		_, err := testenv.Must(report.Audit(s, report.Options{})).Save("report")
		return err
	})},
	{"PassAtK", func() error { return rendered(testenv.Must(analysis.Open("samples.jsonl")).Scores("pass@2")) }},
	{"StudyOnFile", func() error { return rendered(testenv.Must(claims.OpenStudy("study.yaml")).Wide("benchmark")) }},
	{"ClaimsOnATable", func() error {
		_, err := claims.CheckWith(claims.Options{Benchmark: "locomo"}, "table.md")
		return err
	}},
}

// BenchmarkFeatures times each feature from its files to its text, at the usual size and at ten times that.
func BenchmarkFeatures(b *testing.B) {
	for _, n := range invented.Sizes {
		b.Chdir(b.TempDir())
		if err := invented.WriteStudy(".", n); err != nil {
			b.Fatal(err)
		}
		testenv.FileIn(b, ".", "table.md", invented.Table(n/100))
		for _, feature := range features {
			b.Run(fmt.Sprint(feature.name, "/", n), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					if err := feature.use(); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
