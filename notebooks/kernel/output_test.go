package main_test

import (
	"strings"
	"testing"
)

func TestRichOutput(t *testing.T) {
	k := start(t)
	k.run("func hidden() any { return study.Frame() }")
	for _, c := range []struct{ code, mimeType, rich, plain string }{
		{"study", "text/html", "<table", "graph"},
		{"study.Runs[0]", "text/html", "<table", "graph"},
		{"analysis.Example()", "text/html", "<table", "graph"},
		{`study.Compare("hit@1")`, "text/html", "<table", "hit@1"},
		{"study.Frame()", "text/html", "240 rows ×", "…"},
		{"hidden()", "text/html", "<table", "240 rows ×"},
		{`series.New([]float64{3.2e-9}, series.Float, "p")`, "text/html", "3.2e-09", "3.2e-09"},
		{`series.New([]string{"<b>"}, series.String, "tag")`, "text/html", "&lt;b&gt;", "<b>"},
		{`frames.Where(study.Frame(), func(r frames.Row) bool { return r.Text("id") < "q003" })`, "text/html", "q002", "2 rows"},
		{`study.Scores("hit@1").Figure()`, "image/png", "iVBOR", "Mean hit@1"},
		{"p := plot.New()\nline, err := plotter.NewLine(plotter.XYs{{X: 0, Y: 1}, {X: 1, Y: 2}})\np.Add(line)\np", "image/png", "iVBOR", "Figure"},
		{`for i := 0; i < 1; i++ { Display(study.Frame()) }`, "text/html", "<table", "240 rows"},
		{`display.Markdown("*hi*")`, "text/markdown", "*hi*", "*hi*"},
		{"type own struct{ N int }\nfunc (own) HTML() string { return \"<i>own</i>\" }\nown{7}", "text/html", "<i>own</i>", "7"},
	} {
		response := k.run(c.code)
		if got := response.Shown(c.mimeType); !strings.Contains(got, c.rich) {
			t.Errorf("%s\n%s is %.200q, without %q", c.code, c.mimeType, got, c.rich)
		}
		if got := response.Shown("text/plain"); !strings.Contains(got, c.plain) {
			t.Errorf("%s\nplain text is %q, without %q", c.code, got, c.plain)
		}
	}
}

func TestPlainOutput(t *testing.T) {
	k := start(t)
	k.shows(`strconv.Atoi("12")`, "12")
	k.shows(`strings.Cut("a=b", "=")`, "a b true")
	k.shows(`fmt.Println("x")`, "")
	k.shows(`os.Setenv("ASSAY_TEST", "1")`, "")
	k.shows("// a comment", "")
	k.shows(`map[string]int{"a": 1}["a"]`, "1")
	k.shows("type pair struct{ left, Right int }\npair{1, 2}", "{left:1 Right:2}")
	k.shows(`strings.Repeat("é", 60000)`, strings.Repeat("é", 50000)+"… (60,000 characters in all)")
	k.shows("import \"gonum.org/v1/gonum/stat\"\nstat.Mean([]float64{1, 2}, nil)", "1.5")
}

func TestStreams(t *testing.T) {
	k := start(t)
	outputs := k.run(`fmt.Print("a" + strings.Repeat("é東🙂", 100000))`).Outputs
	if len(outputs) != 1 || outputs[0].Content["text"] != "a"+strings.Repeat("é東🙂", 100000) {
		t.Error("a large write did not arrive whole")
	}
	var order []string
	for _, output := range k.run(`fmt.Println("first"); Display(1); log.Print("logged"); 2`).Outputs {
		name, _ := output.Content["name"].(string)
		order = append(order, output.Type+name)
	}
	if got := strings.Join(order, " "); got != "streamstdout display_data streamstderr execute_result" {
		t.Error(got)
	}
}
