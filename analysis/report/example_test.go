package report_test

import (
	"fmt"
	"log"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/analysis/report"
)

func ExampleAudit() {
	study, err := analysis.Example()
	if err != nil {
		log.Fatal(err)
	}
	gated, err := report.Audit(study, report.Options{Floor: 0.9})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("a score is under 90%:", gated.Failed)
	// Output: a score is under 90%: true
}
