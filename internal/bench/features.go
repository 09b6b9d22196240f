package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/assay/assay/internal/table"
	"github.com/assay/assay/internal/testenv/invented"
	"github.com/assay/assay/internal/words"
)

// A feature is a use of audit whose input can be made at any size.
type feature struct {
	name string // with a verb for the size
	size int    // the usual one
	args string
	make func(b bench, size int) error
}

// manyRuns writes a folder's worth of runs as one file with a run field.
func manyRuns(graded bool) func(bench, int) error {
	return func(b bench, runs int) error {
		return b.writeLines("in.jsonl", 2000*runs, func(i int) string {
			return fmt.Sprintf(`{"run": "system-%d", `, i/2000) + shortRow(i/2000, 6, 10, graded)(i % 2000)[1:]
		})
	}
}

func twoRuns(n, categories, clusters int, graded bool, b bench) error {
	return cmp.Or(b.writeLines("in.jsonl", n, shortRow(0, categories, clusters, graded)),
		b.writeLines("other.jsonl", n, shortRow(1, categories, clusters, graded)))
}

func twoRetrievalRuns(b bench, n int) error {
	return cmp.Or(b.writeLines("in.jsonl", n, retrievalRow(0)), b.writeLines("other.jsonl", n, retrievalRow(1)))
}

func judgedRuns(b bench, n int) error { return invented.WriteStudy(b.folder, n) }

const (
	two   = "a.jsonl b.jsonl"
	three = two + " c.jsonl"
)

var allFeatures = []feature{
	{"All pairs of %s runs of 2,000, 0/1", 5, "in.jsonl", manyRuns(false)},
	{"All pairs of %s runs of 2,000, graded", 5, "in.jsonl", manyRuns(true)},
	{"%s categories of 40, two runs, graded", 50, "in.jsonl other.jsonl --by category", func(b bench, n int) error {
		return twoRuns(40*n, n, 10, true, b)
	}},
	{"%s clusters of 7, two runs", 1000, "in.jsonl other.jsonl", func(b bench, n int) error {
		return twoRuns(7*n, 6, n, false, b)
	}},
	{"%s short rows", 200_000, "in.jsonl", func(b bench, n int) error {
		return b.writeLines("in.jsonl", n, shortRow(0, 6, 100, false))
	}},
	{"%s distinct graded scores", 20_000, "in.jsonl", func(b bench, n int) error {
		return b.writeLines("in.jsonl", n, shortRow(0, 6, 100, true))
	}},
	{"%s long rows, gzipped", 10_000, "in.jsonl.gz", func(b bench, n int) error {
		return b.writeLines("in.jsonl.gz", n, retrievalRow(0))
	}},
	{"%s rows of CSV", 200_000, "in.csv", func(b bench, n int) error {
		return b.write("in.csv", "id,category,correct\n", "\n", "", n, func(i int) string {
			return fmt.Sprintf("q%d,type-%d,%d", i, i%6, randomFor(1, i).IntN(2))
		})
	}},
	{"%s rows of CSV with a row of totals", 200_000, "in.csv", func(b bench, n int) error {
		return b.write("in.csv", "id,correct\n", "\n", "\nmean,0.75", n, func(i int) string {
			return fmt.Sprintf("q%d,%d", i, min(1, i%4))
		})
	}},
	{"TREC, %s topics of 1,000", 200, "in.run --gold in.qrels", func(b bench, n int) error {
		return cmp.Or(
			b.writeLines("in.run", 1000*n, func(i int) string {
				return fmt.Sprintf("%d Q0 D%d %d %f demo", i/1000, i%1000, i%1000, randomFor(1, i).Float64())
			}),
			b.writeLines("in.qrels", 100*n, func(i int) string {
				return fmt.Sprintf("%d 0 D%d %d", i/100, 7*(i%100), i%3)
			}))
	}},
	{"An inferred shape, %s rows", 20_000, "in.json", func(b bench, n int) error {
		return b.write("in.json", `{"answers": {`, ",\n", "}}", n, func(i int) string {
			random := randomFor(1, i)
			return fmt.Sprintf(`"q%d": {"query": "%s", "judge": {"label": %q}}`,
				i, prose(random, 900, 0.02, 0), []string{"WRONG", "CORRECT"}[random.IntN(2)])
		})
	}},
	{"Probes, %s questions", 3000, "in.jsonl", func(b bench, n int) error {
		return b.writeLines("in.jsonl", n, func(i int) string {
			r := randomFor(1, i)
			return fmt.Sprintf(`{"id": %d, "category": "type-%d", "question": "%s", `+
				`"options": ["%s", "%s", "%s", "%s"], "answer": %d}`, i, i%7, prose(r, 100, 0, 0),
				prose(r, 300, 0, 0), prose(r, 300, 0, 0), prose(r, 300, 0, 0), prose(r, 300, 0, 0), r.IntN(4))
		})
	}},
	{"explain, %s questions", 2000, "explain 69.9 in.jsonl", twoRetrievalRuns},
	{"--show all, two runs of %s", 2000, "in.jsonl other.jsonl --show all --by category", twoRetrievalRuns},
	{"power from a pilot of %s", 2000, "power in.jsonl other.jsonl", twoRetrievalRuns},
	{"export, two runs of %s", 2000, "export in.jsonl other.jsonl", twoRetrievalRuns},
	{"--out, two runs of %s", 2000, "in.jsonl other.jsonl --out report", twoRetrievalRuns},

	{"Two runs of %s with texts, so with the judge checks", 2000, two, judgedRuns},
	{"--where, on %s questions", 2000, two + " --where language!=en --where length>5000", judgedRuns},
	{"--ids, half of %s", 2000, two + " --ids ids.txt", judgedRuns},
	{"--by a field, on %s questions", 2000, two + " --by language", judgedRuns},
	{"--by a metric, on %s questions", 2000, two + " --by hit@10", judgedRuns},
	{"show, from %s questions", 2000, "show " + two, judgedRuns},
	{"sample, from %s questions", 2000, "sample " + two, judgedRuns},
	{"--labels, on a tenth of %s", 2000, two + " --labels trusted", judgedRuns},
	{"--show failures, on %s questions", 2000, two + " --show failures", judgedRuns},
	{"--show suspects, three runs of %s", 2000, three + " --show suspects", judgedRuns},
	{"--show all, three runs of %s with texts", 2000, three + " --show all", judgedRuns},
	{"pass@k, 8 samples of %s questions", 2000, "samples.jsonl --metric pass@2,pass^2", judgedRuns},
	{"--average categories, on %s questions", 2000, two + " --average categories", judgedRuns},
	{"--table category, three runs of %s", 2000, three + " --table category", judgedRuns},
	{"A study on file, three runs of %s", 2000, "study.yaml", judgedRuns},
	{"claims on a table of %s rows", 20, "claims table.md --benchmark locomo", func(b bench, rows int) error {
		return os.WriteFile(filepath.Join(b.folder, "table.md"), []byte(invented.Table(rows)), 0o644)
	}},
	{"The page, two runs of %s with texts", 2000, two + " --format html", judgedRuns},
	{"--out, two runs of %s with texts", 2000, two + " --out report", judgedRuns},
}

func (b bench) timeFeatures() error {
	t := table.New("", "Work", ">Usual", ">Peak", ">Ten times", ">Peak")
	for _, f := range allFeatures {
		cells := []string{fmt.Sprintf(f.name, words.Int(f.size))}
		for _, size := range []int{f.size, 10 * f.size} {
			if err := f.make(b, size); err != nil {
				return err
			}
			timings, err := b.inTurn(*runs, append([]string{b.audit}, strings.Fields(f.args)...))
			if err != nil {
				return err
			}
			cells = append(cells, duration(timings[0].seconds), timings[0].memory())
		}
		t.Add(cells...)
	}
	fmt.Print(t.Markdown())
	return nil
}
