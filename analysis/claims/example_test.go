package claims_test

import (
	"fmt"
	"log"

	"github.com/assay/assay/analysis/claims"
)

func ExampleCheck() {
	audit, err := claims.Check("mem0")
	if err != nil {
		log.Fatal(err)
	}
	for _, v := range audit.Only("M6").Rows {
		fmt.Println(v.Says+":", v.Verdict)
	}
	// Output: Mem0's May release improves on its April release on LongMemEval: unsupported
}
