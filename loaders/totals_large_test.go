package loaders_test

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay/internal/testenv"
	"github.com/assay/assay/loaders"
)

// A large file with a stray row is read as a small one is, and without studying every row.
func TestStraysInLargeFiles(t *testing.T) {
	const n, padding = 60_000, "some words that a question might have and that take up room in the sample"
	table, lines := make([]string, n), make([]string, n)
	right, rightInA, tokens := 0, 0, 0
	for i := range n {
		verdict, category := min(1, i%7%3), string(rune('a'+i%3))
		right, tokens = right+verdict, tokens+i%1000
		if category == "a" {
			rightInA += verdict
		}
		table[i] = fmt.Sprintf("q%d,%s,%d,%d", i, category, verdict, i%1000)
		lines[i] = fmt.Sprintf(`{"qid": "q%d", "judge": {"correct": %d}, "note": "%s %[1]d"}`, i, verdict, padding)
	}
	mean := fmt.Sprintf("%.6f", float64(right)/n)
	csv := func(at int, stray string) string {
		return "id,category,correct,tokens\n" + strings.Join(slices.Insert(slices.Clone(table), at, stray), "\n")
	}
	jsonl := func(stray string) string { return strings.Join(lines, "\n") + "\n" + stray }
	allocated := func(text string) (questions int, bytes uint64, err error) {
		path := testenv.File(t, "results", text)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		loaded, err := loaders.Load([]string{path}, loaders.Options{})
		if runtime.ReadMemStats(&after); err == nil {
			questions = loaded[0].Len()
		}
		return questions, after.TotalAlloc - before.TotalAlloc, err
	}
	for name, c := range map[string]struct {
		text      string
		questions int // or 0 for a refusal
	}{
		"a mean at the end":        {csv(n, "mean,,"+mean+","), n},
		"sums at the start":        {csv(0, fmt.Sprintf("total,,%d,%d", right, tokens)), n},
		"a mean late in the start": {csv(900, ",,"+mean+","), n},
		"a category's sum":         {csv(n/2, fmt.Sprintf("subtotal,a,%d,", rightInA)), n},
		"a sum that is one out":    {csv(n, fmt.Sprintf("total,,%d,", right+1)), 0},
		"a question without digit": {csv(n, "extra,a,1,5"), n + 1},
		"a nested mean":            {jsonl(`{"qid": "average", "judge": {"correct": ` + mean + `}}`), n},
		"a summary line":           {jsonl(`{"summary": {"accuracy": ` + mean + `}}`), n},
	} {
		questions, bytes, err := allocated(c.text)
		if questions != c.questions || err != nil && !strings.Contains(err.Error(), "reads like totals") {
			t.Errorf("%s: %d questions, want %d (%v)", name, questions, c.questions, err)
		}
		// Studying every row takes over 3.5 kB for each.
		if bytes/n > 2800 {
			t.Errorf("%s: %d bytes for each row", name, bytes/n)
		}
	}
}
