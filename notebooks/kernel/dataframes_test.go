package main_test

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

// The snippets and the calls in the table for pandas users run in order, as a reader would type them.
func TestTheManualOfDataframesRuns(t *testing.T) {
	page, err := os.ReadFile("../../docs/dataframes.md")
	if err != nil {
		t.Fatal(err)
	}
	k, ran := launch(t, binary), 0
	snippet, call := regexp.MustCompile("(?s)```go\n(.*?)```"), regexp.MustCompile("`([^`]+)`")
	for section := range strings.SplitSeq(string(page), "\n## ") {
		cells := snippet.FindAllStringSubmatch(section, -1)
		for line := range strings.Lines(section) {
			if _, ours, isRow := strings.Cut(line, " | "); isRow && strings.HasPrefix(section, "From pandas") {
				cells = append(cells, call.FindAllStringSubmatch(ours, -1)...)
			}
		}
		for _, cell := range cells {
			k.run(cell[1])
			ran++
		}
	}
	if ran < 30 {
		t.Errorf("only %d cells ran", ran)
	}
}

func TestGroupingsShowAsTables(t *testing.T) {
	k := launch(t, binary)
	k.run(`df := dataframe.New(series.New([]bool{true, false, true}, series.Bool, "right"))`)
	for _, code := range []string{`df.GroupBy("right")`, `frames.GroupBy(df, "right")`} {
		response := k.run(code)
		text := strings.Join(strings.Fields(response.Shown("text/plain")), " ")
		isTable := strings.Contains(response.Shown("text/html"), "<table")
		if !isTable || !strings.HasPrefix(text, "right n false 1 true 2 3 rows in 2 groups") {
			t.Errorf("%s shows %q", code, text)
		}
	}
}
