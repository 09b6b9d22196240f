package main_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Each kernel reads the same CSV of 240 invented scores, takes the mean of each category and
// draws the means as bars. A further cell does that again, without the imports and the reading.
var contenders = []struct {
	name        string
	command     func(b *testing.B) []string
	first, next string
}{
	{
		name:    "assay",
		command: func(*testing.B) []string { return []string{binary} },
		first: `import (
	"os"
	"github.com/go-gota/gota/dataframe"
	"github.com/assay/assay/frames"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
)
file, err := os.Open(os.Getenv("SCORES"))
scores := dataframe.ReadCSV(file)
`,
		next: `means := frames.GroupBy(scores, "category").Summarise(frames.Mean("correct"))
bars, err := plotter.NewBarChart(plotter.Values(means.Col("mean_correct").Float()), 20)
p := plot.New()
p.Add(bars)
p.NominalX(means.Col("category").Records()...)
p`,
	},
	{
		name: "python",
		command: func(b *testing.B) []string {
			if exec.Command("python3", "-c", "import ipykernel, pandas, matplotlib").Run() != nil {
				b.Skip("needs a python3 on PATH with ipykernel, pandas and matplotlib")
			}
			return []string{"python3", "-m", "ipykernel_launcher", "--log-level=ERROR", "-f"}
		},
		first: `import os, pandas, matplotlib.pyplot as plt
scores = pandas.read_csv(os.environ["SCORES"])
`,
		next: `means = scores.groupby("category")["correct"].mean()
plt.bar(means.index, means.values)
plt.show()`,
	},
}

func BenchmarkNotebook(b *testing.B) {
	b.Setenv("SCORES", inventScores(b))
	for _, c := range contenders {
		draw := func(k kernel, code string) {
			if k.run(code).Shown("image/png") == "" {
				k.t.Fatal("no figure")
			}
		}
		b.Run("FirstFigure/"+c.name, func(b *testing.B) {
			command := c.command(b)
			for b.Loop() {
				k := launch(b, command...)
				draw(k, c.first+c.next)
				b.StopTimer()
				k.Close()
				b.StartTimer()
			}
		})
		b.Run("FurtherCell/"+c.name, func(b *testing.B) {
			k := launch(b, c.command(b)...)
			draw(k, c.first+c.next)
			for b.Loop() {
				draw(k, c.next)
			}
		})
	}
}

func inventScores(b *testing.B) string {
	text := []byte("category,correct\n")
	for i := range 240 {
		text = fmt.Appendf(text, "%c,%d\n", 'a'+i%4, min(1, i%(i%4+2+i%3)))
	}
	path := filepath.Join(b.TempDir(), "scores.csv")
	if err := os.WriteFile(path, text, 0o644); err != nil {
		b.Fatal(err)
	}
	return path
}
