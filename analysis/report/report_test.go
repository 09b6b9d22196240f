package report_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/analysis/claims"
	"github.com/assay/assay/analysis/report"
	"github.com/assay/assay/internal/testenv"
)

const awkward = `a_b % & #1 {x} ~^\ $ <img src=x onerror="document.title='run'"> é − α`

// awkwardReport audits invented runs whose names, categories and questions are hard to typeset.
func awkwardReport(t *testing.T, names ...string) report.Report {
	t.Helper()
	var text bytes.Buffer
	for r, name := range names {
		for i := range 40 {
			row := map[string]any{"run": name, "id": i, "category": fmt.Sprint("[c] *", i%2), "question": fmt.Sprint("</td><script>document.title='run'</script> ", i), "correct": i%10 < 9-3*r%9}
			text.Write(append(testenv.Must(json.Marshal(row)), '\n'))
		}
	}
	study := testenv.Must(analysis.Open(testenv.File(t, "runs.jsonl", text.String())))
	return testenv.Must(report.Audit(study, report.Options{By: "category", Show: []string{"all"}}))
}

func contents(t *testing.T, folder string) map[string]string {
	t.Helper()
	files := map[string]string{}
	if err := fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = string(testenv.Must(os.ReadFile(filepath.Join(folder, name))))
		}
		return err
	}); err != nil {
		t.Fatal(err)
	}
	return files
}

func TestSaveWritesEverythingTheSameEachTime(t *testing.T) {
	r := testenv.Must(report.Audit(testenv.Must(analysis.Example()), report.Options{}))
	folder := filepath.Join(t.TempDir(), "new", "folder")
	if skipped := testenv.Must(r.Save(folder)); skipped != nil {
		t.Error(skipped)
	}
	first := contents(t, folder)
	for figure := range strings.FieldsSeq("scores gaps wins matrix heatmap saturation bootstrap cost probes lengths") {
		name := "figures/" + figure
		if size := len(first[name+".pdf"]); size == 0 || size > 100_000 || first[name+".svg"] == "" || first[name+".png"] == "" || !strings.Contains(first[name+".txt"], "n = ") {
			t.Errorf("%s: a PDF of %d bytes, with the caption %q", figure, size, first[name+".txt"])
		}
	}
	if table := first["tables/scores.md"]; !strings.Contains(table, "**83.8%**<sup>c,d</sup>") || !strings.Contains(table, "| 68.3%<sup>d</sup>") || !strings.Contains(table, "sign test") {
		t.Errorf("the scores lack their marks:\n%s", table)
	}
	if testenv.Must(r.Save(folder)); !maps.Equal(first, contents(t, folder)) {
		t.Error("a second run wrote other bytes")
	}
}

func TestSaveReplacesOnlyItsOwnFiles(t *testing.T) {
	r := awkwardReport(t, "a", "b")
	for _, name := range []string{"report.html", "figures/gaps.pdf"} {
		folder := t.TempDir()
		if name != "report.html" {
			testenv.Must(r.Save(folder))
		}
		testenv.FileIn(t, folder, name, "the user's own")
		before := contents(t, folder)
		if _, err := r.Save(folder); err == nil || !strings.Contains(err.Error(), filepath.FromSlash(name)) || !maps.Equal(before, contents(t, folder)) {
			t.Errorf("%s: %v", name, err)
		}
	}
	folder := t.TempDir()
	testenv.Must(r.Save(folder))
	testenv.FileIn(t, folder, "figures/mine.pdf", "kept")
	testenv.Must(awkwardReport(t, "a").Save(folder))
	if after := contents(t, folder); after["figures/gaps.pdf"] != "" || after["figures/mine.pdf"] != "kept" {
		t.Error("a stale figure stayed, or the user's went")
	}
}

func TestAMissingGlyphCostsNoFigure(t *testing.T) {
	folder := t.TempDir()
	notes := testenv.Must(awkwardReport(t, "記憶", "b").Save(folder))
	if len(notes) != 1 || !strings.Contains(notes[0], "Report.Font") {
		t.Errorf("got %q", notes)
	}
	if files := contents(t, folder); files["figures/gaps.pdf"] == "" || !strings.Contains(files["figures/gaps.svg"], ">記憶</text>") {
		t.Error("the figure of gaps is missing, or lacks the name")
	}
}

func TestTablesCompileAndFitThePage(t *testing.T) {
	pdflatex, pdftotext := testenv.Program(t, "pdflatex"), testenv.Program(t, "pdftotext")
	var tables bytes.Buffer
	for _, r := range []report.Report{
		awkwardReport(t, awkward, "記憶 ñ ą ß `x' \"q\" a--b", "results_locomo_hybrid_session_top10_20260414_1649"),
		testenv.Must(report.Audit(testenv.Must(analysis.Example()), report.Options{By: "category", Show: []string{"all"}})),
		report.Claims(testenv.Must(claims.Check("titen"))),
	} {
		if err := r.Write(&tables, "latex"); err != nil {
			t.Fatal(err)
		}
		tables.WriteString("\\clearpage\n")
	}
	source := testenv.File(t, "paper.tex", "\\documentclass{article}\\usepackage[margin=1in]{geometry}\\usepackage{booktabs}\\begin{document}\n"+tables.String()+"\\end{document}")
	compile := exec.Command(pdflatex, "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "paper.tex")
	compile.Dir = filepath.Dir(source)
	if log, err := compile.CombinedOutput(); err != nil || bytes.Contains(log, []byte("Overfull")) || bytes.Contains(log, []byte("too large")) {
		t.Fatalf("%v\n%.2500s", err, log)
	}
	text := testenv.Must(exec.Command(pdftotext, filepath.Join(compile.Dir, "paper.pdf"), "-").Output())
	for _, want := range []string{"% & #1 {x}", "[U+8A18]", "α"} {
		if !bytes.Contains(text, []byte(want)) {
			t.Errorf("the PDF lacks %q", want)
		}
	}
}
