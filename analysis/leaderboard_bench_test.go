package analysis_test

import (
	"fmt"
	"testing"

	"github.com/assay/assay/analysis"
)

func BenchmarkLeaderboard(b *testing.B) {
	for _, size := range []int{200, 1000} {
		for kind, score := range map[string]func(float64) float64{"verdicts": verdictOf, "graded": gradeOf} {
			loaded := board{runs: size, questions: 805, score: score}.open(b).Runs
			for name, use := range map[string]func(analysis.Study){
				"Leaders": func(s analysis.Study) { s.Leaders("").SimpleRender() },
				"Compare": func(s analysis.Study) { s.Compare().SimpleRender() },
				"Frame":   func(s analysis.Study) { s.Compare().Frame() },
				"Figure":  func(s analysis.Study) { s.CompareInBrief("").Figure().SimpleRender() },
			} {
				b.Run(fmt.Sprintf("%d/%s/%s", size, kind, name), func(b *testing.B) {
					b.ReportAllocs()
					for b.Loop() {
						use(analysis.New(loaded...))
					}
				})
			}
		}
	}
}
