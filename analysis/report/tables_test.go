package report_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/analysis/claims"
	"github.com/assay/assay/analysis/report"
	"github.com/assay/assay/internal/testenv"
)

// twoBenchmarks invents two systems on each of two question sets. Only one run records tokens.
func twoBenchmarks(t *testing.T) analysis.Study {
	var paths []string
	for i, name := range []string{"ours_maths", "theirs_maths", "ours_law", "theirs_law"} {
		var text []byte
		for q := range 60 {
			text = fmt.Appendf(text, `{"id": "%d-%d", "category": "c_%d", "correct": %v`, i/2, q, q%3, q%(2+i%2*3) > 0)
			if i == 0 {
				text = append(text, `, "tokens": 5`...)
			}
			text = append(text, "}\n"...)
		}
		paths = append(paths, testenv.File(t, name+".jsonl", string(text)))
	}
	return testenv.Must(analysis.Open(paths...))
}

func TestAFolderHoldsAPaperThatCompiles(t *testing.T) {
	folder := t.TempDir()
	if notes := testenv.Must(testenv.Must(report.Audit(twoBenchmarks(t), report.Options{})).Save(folder)); notes != nil {
		t.Errorf("got %q", notes)
	}
	files := contents(t, folder)
	for _, name := range []string{
		"tables/by-benchmark.tex", "tables/law/by-category.md", "figures/by-benchmark.pdf", "figures/maths/by-category.tex",
	} {
		if files[name] == "" {
			t.Errorf("there is no %s", name)
		}
	}
	if files["figures/maths/cost.pdf"] != "" || !strings.Contains(files["results.json"], `"by": "benchmark"`) {
		t.Error("a cost plot of one point was drawn, or JSON lacks the tables")
	}
	source := `\documentclass[twocolumn]{article}\usepackage{booktabs,graphicx}\begin{document}`
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if strings.HasSuffix(name, ".tex") {
			source += `\input{` + name + `}Text.\clearpage`
		}
	}
	testenv.FileIn(t, folder, "paper.tex", source+`\end{document}`)
	compile := exec.Command(testenv.Program(t, "pdflatex"), "-interaction=nonstopmode", "-halt-on-error", "-draftmode", "paper.tex")
	compile.Dir = folder
	log, err := compile.CombinedOutput()
	if err != nil || bytes.Contains(log, []byte("Overfull")) || bytes.Contains(log, []byte("multiply")) {
		t.Errorf("%v\n%s", err, log)
	}
}

func TestTablesThatAreAskedForStandAlone(t *testing.T) {
	r := testenv.Must(report.Audit(twoBenchmarks(t), report.Options{Tables: report.TableOptions{By: []string{"benchmark"}}}))
	for format, tables := range map[string]string{"latex": `\begin{tabular}`, "markdown": "### "} {
		var out strings.Builder
		if err := r.Write(&out, format); err != nil || strings.Count(out.String(), tables) != 1 {
			t.Errorf("%v:\n%s", err, &out)
		}
	}
}

func TestAFigureTooLargeForItsSizeKeepsItsOwn(t *testing.T) {
	r := testenv.Must(report.Audit(twoBenchmarks(t), report.Options{}))
	r.Size.Width = 72
	folder := t.TempDir()
	notes := strings.Join(testenv.Must(r.Save(folder)), "\n")
	if contents(t, folder)["figures/law/gaps.pdf"] == "" || !strings.Contains(notes, "law/gaps does not fit Report.Size") {
		t.Errorf("got %q", notes)
	}
}

func TestAStudysProvenanceHoldsEveryFileThatShapedIt(t *testing.T) {
	folder := t.TempDir()
	files := map[string]string{
		"run.txt":   "q1 Q0 d1 1 2.0 ours\nq2 Q0 d2 1 2.0 ours\n",
		"gold.txt":  "q1 0 d1 1\nq2 0 d3 1\n",
		"own.jsonl": `{"id": "a", "fine": true}` + "\n" + `{"id": "b", "fine": false}` + "\n",
		"own.yaml":  "version: 1\nrecords: '[]'\nid: id\nscores: [{name: accuracy, path: fine}]\n",
		"study.yaml": "version: 1\nruns:\n  a: {file: run.txt, gold: {file: gold.txt}}\n" +
			"  b: {file: own.jsonl, mapping: own.yaml}\n",
	}
	want, got := map[string]string{}, map[string]string{}
	for name, text := range files {
		testenv.FileIn(t, folder, name, text)
		want[name] = fmt.Sprintf("%x", sha256.Sum256([]byte(text)))
	}
	for _, source := range report.SourcesOf(testenv.Must(claims.OpenStudy(filepath.Join(folder, "study.yaml")))) {
		got[filepath.Base(source.Path)] = source.SHA256
	}
	if !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
