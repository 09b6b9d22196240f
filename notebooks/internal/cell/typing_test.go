package cell_test

import (
	"strings"
	"testing"

	"github.com/assay/assay/notebooks/internal/cell"
)

const typed = "package main\nimport \"os\"\ntype row struct{ N int }\nfunc (r *row) Get() int { return r.N } // é\n" +
	"func main() { frames.Sort(df, `a`, \"-b,c\").Col('x')[1:].Len(); (func() {})() /* } */ }\nvar n = row{1}.N"

// FuzzTyping gives half-typed code to all that reads it without running it.
func FuzzTyping(f *testing.F) {
	f.Add(typed)
	f.Add(") ] }\n\"\\\n`\r\n\x00\xff '")
	f.Fuzz(func(t *testing.T, code string) {
		session := cell.NewSession()
		for cursor := range code {
			before := code[:cursor]
			cell.Completeness(before)
			session.Explain(before, code[cursor:], nil)
			if word, _ := session.Complete(before, nil); !strings.HasSuffix(before, word) {
				t.Errorf("%q does not end in %q", before, word)
			}
		}
	})
}
