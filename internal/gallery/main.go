// Gallery redraws docs/gallery.md and its images from the invented example. Run it at the root of
// the checkout.
package main

import (
	"cmp"
	"fmt"
	"html"
	"log"
	"strings"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/figures"
	"github.com/assay/assay/frames"
	"github.com/assay/assay/internal/atomicfile"
)

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	study, err := analysis.Example()
	if err != nil {
		return err
	}
	// Three of the example's systems stand in for one at three budgets, beside a quoted one.
	swept := study.WithSystems("graph", "vector", "keyword")
	swept.Entries = []analysis.Entry{
		{Name: "keyword", System: "ours", Settings: map[string]float64{"token_budget": 500}},
		{Name: "vector", System: "ours", Settings: map[string]float64{"token_budget": 2000}},
		{Name: "graph", System: "ours", Settings: map[string]float64{"token_budget": 8000}},
		{Name: "theirs", Settings: map[string]float64{"token_budget": 4000}, Quotes: []analysis.Quote{{Score: "66%"}}},
	}
	frame := study.Frame()
	var page strings.Builder
	page.WriteString("# Gallery\n\nEvery figure that `audit --out` draws, and then those for [any dataframe](dataframes.md#figures), on the invented\n" +
		"example, with its generated caption and the call that makes it in Go. `go run ./internal/gallery` redraws this page.\n")
	for _, entry := range []struct {
		name, call string
		figure     figures.Figure
	}{
		{"scores", `study.Scores("accuracy").Figure()`, study.Scores("accuracy").Figure()},
		{"gaps", `study.WithMargin(0.05).Compare("accuracy").Figure()`, study.WithMargin(0.05).Compare("accuracy").Figure()},
		{"wins", `study.Compare("accuracy").TallyFigure()`, study.Compare("accuracy").TallyFigure()},
		{"matrix", `study.Compare("accuracy").MatrixFigure()`, study.Compare("accuracy").MatrixFigure()},
		{"saturation", `study.Saturation().Figure()`, study.Saturation().Figure()},
		{"by-category", `study.Wide("category").Figure()`, study.Wide("category").Figure()},
		{"heatmap", `study.ScoresBy("category", "accuracy").Figure()`, study.ScoresBy("category", "accuracy").Figure()},
		{"probes", `study.Probes().Figure()`, study.Probes().Figure()},
		{"lengths", `study.Probes().LengthFigure()`, study.Probes().LengthFigure()},
		{"bootstrap", `study.BootstrapFigure("accuracy")`, study.BootstrapFigure("accuracy")},
		{"cost", `study.Costs("accuracy").Figure()`, study.Costs("accuracy").Figure()},
		{"sweep", `study.SweepFigure("token_budget", "accuracy")`, swept.SweepFigure("token_budget", "accuracy")},
		{"judge", `study.JudgeChecks().Figure()`, study.JudgeChecks().Figure()},
		{
			"frame-bars", `frames.Bar(study.Frame(), "category", frames.Mean("graph:accuracy"), frames.Mean("keyword:accuracy"))`,
			frames.Bar(frame, "category", frames.Mean("graph:accuracy"), frames.Mean("keyword:accuracy")),
		},
		{"frame-histogram", `frames.Histogram(study.Frame(), "graph:tokens")`, frames.Histogram(frame, "graph:tokens")},
		{
			"frame-scatter", `frames.GroupBy(study.Frame(), "graph:accuracy").Scatter("graph:tokens", "graph:seconds")`,
			frames.GroupBy(frame, "graph:accuracy").Scatter("graph:tokens", "graph:seconds"),
		},
	} {
		err = cmp.Or(err, entry.figure.Save("docs/images/"+entry.name+".svg"))
		fmt.Fprintf(&page, "\n## %s\n\n`%s`\n\n<img src=\"images/%[1]s.svg\" alt=\"%[3]s\" width=\"440\">\n\n%s\n",
			entry.name, entry.call, html.EscapeString(entry.figure.Alt), entry.figure.Caption)
	}
	return cmp.Or(err, atomicfile.Write("docs/gallery.md", []byte(page.String())))
}
