package loaders_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/assay/assay/loaders"
)

func ExampleLoad() {
	invented := strings.NewReader("id,correct,error\nq1,yes,\nq2,no,\nq3,,timed out\n")
	runs, err := loaders.Load([]string{"-"}, loaders.Options{Stdin: invented})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s: %+v\n", runs[0].Format, runs[0].Account)
	// Output: plain: {Read:3 Scored:2 Failed:1 Merged:0 SetAside:0}
}
