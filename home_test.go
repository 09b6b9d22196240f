package assay_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/analysis/claims"
	"github.com/assay/assay/analysis/report"
	"github.com/assay/assay/frames"
	"github.com/assay/assay/internal/testenv"
	"github.com/assay/assay/loaders"
)

func TestEveryPathMayStartAtHome(t *testing.T) {
	home, elsewhere := t.TempDir(), t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	t.Chdir(elsewhere)
	for name, text := range map[string]string{
		"runs/a.csv":   "id,response,correct\nq1,x,1\nq2,y,0\nq3,z,1\nq4,w,1\n",
		"gold.csv":     "id,category,question,answer\nq1,one,a?,x\nq2,one,b?,x\nq3,two,c?,z\nq4,two,d?,w\n",
		"mapping.yaml": "version: 1\nid: id\nscores:\n  - {name: accuracy, path: correct}\n",
		"ids.json":     `{"dev": ["q1", "q2"], "test": ["q3"]}`,
		"errata.json":  `["q2"]`,
		"labels.csv":   "id,label\nq1,right\nq2,wrong\nq3,right\n",
		"study.yaml":   "version: 1\nruns:\n  a: {file: runs/a.csv}\nclaims:\n  - {id: C1, kind: score, run: a, value: 75%}\n",
		"post.md":      "| System | Overall |\n|---|---|\n| Alder | 75.0 |\n| Birch | 50.0 |\n",
	} {
		testenv.FileIn(t, home, name, text)
	}
	study := testenv.Must(analysis.OpenWith(analysis.Options{Gold: "~/gold.csv"}, "~/runs/a.csv"))
	errorOf := func(_ any, err error) error { return err }
	table := claims.Options{Sizes: map[string]int{"overall": 4}, Attach: map[string]string{"Alder": "~/runs/a.csv"}}
	for name, err := range map[string]error{
		"a folder":    errorOf(analysis.Open("~/runs")),
		"a mapping":   errorOf(analysis.OpenWith(analysis.Options{Mapping: "~/mapping.yaml"}, "~/runs/a.csv")),
		"ids":         study.WithIDsFrom("~/ids.json:dev").Err,
		"errata":      study.CheckErrata("~/errata.json"),
		"labels":      study.Correct("~/labels.csv").Err,
		"a study":     errorOf(claims.OpenStudy("~/study.yaml")),
		"a table":     errorOf(claims.CheckWith(table, "~/post.md")),
		"a dataframe": loaders.ReadFrame("~/gold.csv").Err,
		"a mirror":    errorOf(claims.CheckWith(claims.Options{Mirror: "~"}, "~/study.yaml")),
	} {
		if err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	for name, save := range map[string]func(path string) error{
		"figure.svg": study.Scores().Figure().Save,
		"scores.tex": study.Scores().Table().Save,
		"wide.md":    study.Wide("category").Save,
		"sheet.csv":  study.Sheet(2).Save,
		"frame.csv":  func(path string) error { return frames.SaveCSV(path, study.Frame()) },
		"report": func(path string) error {
			return errorOf(testenv.Must(report.Audit(study, report.Options{})).Save(path))
		},
	} {
		if err := save("~/" + name); err != nil {
			t.Errorf("%s: %v", name, err)
		} else if _, err := os.Stat(filepath.Join(home, name)); err != nil {
			t.Error(err)
		}
	}
	if study.Sheet(2).Save("~/labels.csv") == nil {
		t.Error("a sheet replaced a file of labels")
	}
	if strays := testenv.Must(os.ReadDir(elsewhere)); len(strays) > 0 {
		t.Errorf("%s was written to the working folder", strays[0].Name())
	}
}
