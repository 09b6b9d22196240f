package main_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/assay/assay/notebooks/internal/client"
)

func TestIsComplete(t *testing.T) {
	k := launch(t, binary)
	for want, cells := range map[string][]string{
		"complete": {"", "x := 1", "absent(1)", "func f() {}\n", "%cd /tmp\nx", "// note {", `"{"`, "func() {}()"},
		"incomplete": {
			"x := 1 +", "x := 1 +\n", "s := `open", "/* open", "func f() {", "func f(a int,", "for {\n\tx++", "f(1,",
			"study.", "import (", "x := []int{1,\n2", "if x {\n} else", "type t struct {", "x := 1 + // more",
		},
		"invalid": {"x := )", `s := "open`, "x := 1 2", "}", "f('name')", "func f( {}", "1 +* ;\nx := ("},
	} {
		for _, code := range cells {
			reply := k.wait(k.Send(client.Shell, "is_complete_request", client.Object{"code": code}))
			if _, indented := reply["indent"]; reply["status"] != want || indented != (want == "incomplete") {
				t.Errorf("%q: got %v, want %s", code, reply, want)
			}
		}
	}
}

// "jupyter run" puts its files after the connection file, and sends each as a cell.
func TestJupyterRun(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs sh")
	}
	k := launch(t, "sh", "-c", `exec "$0" "$1" file.go`, binary)
	outputs := k.run("package main\n\nimport \"fmt\"\n\nfunc main() { fmt.Print(word, n) }\n\nvar word, n = \"ran\", 2").Outputs
	if len(outputs) != 1 || outputs[0].Content["text"] != "ran2" {
		t.Error(outputs)
	}
}

func TestUnknownCommIsClosed(t *testing.T) {
	k := launch(t, binary)
	response := k.Send(client.Shell, "comm_open", client.Object{"comm_id": "c1", "target_name": "widgets"})
	if err := k.Until(func() bool { return len(response.Outputs) > 0 }); err != nil {
		t.Fatal(err)
	}
	if closed := response.Outputs[0]; closed.Type != "comm_close" || closed.Content["comm_id"] != "c1" {
		t.Error(closed)
	}
}

func TestOutputIsCapped(t *testing.T) {
	k := launch(t, binary)
	for _, c := range []struct {
		code, last, notice string
		outputs            int
	}{
		{"for i := range 100000 { fmt.Println(i); done = i }", "\n4999\n", "5,000 lines", 2},
		{`for i := range 100000 { fmt.Print("東京タワー"); done = i }`, "東京タ", "1,000,000 bytes", 2},
		{"for i := range 100000 { Display(i); done = i }", "", "300 values", 301},
	} {
		outputs := k.run("done := 0\n" + c.code).Outputs
		if len(outputs) != c.outputs {
			t.Fatalf("%s\ngives %d outputs", c.code, len(outputs))
		}
		shown, _ := outputs[0].Content["text"].(string)
		if notice := fmt.Sprint(outputs[c.outputs-1].Content); !strings.Contains(notice, c.notice) || !strings.HasSuffix(shown, c.last) {
			t.Errorf("%s\nends with %q and %s", c.code, shown[max(0, len(shown)-20):], notice)
		}
		k.shows("done", "99999")
	}
}

func TestKernelOutlivesFaults(t *testing.T) {
	k := launch(t, binary)
	k.run("kept := 42\nfunc fails(s []int) { s[0]++ }")
	response := k.run("go fails(nil)")
	if err := k.Until(func() bool { return len(response.Outputs) > 0 }); err != nil {
		t.Fatal(err)
	}
	reply := k.wait(k.Queue("func endless(n int) int { return endless(n+1) + 1 }\nendless(0)"))
	if !strings.Contains(fmt.Sprint(reply["evalue"]), "nested too deeply") {
		t.Error(reply)
	}
	k.shows("func down(n int) int { if n == 0 { return kept }; return down(n - 1) }\ndown(20000)", "42")
}

func TestTabCompletesInQuotes(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	for _, name := range []string{"runs/a one.json", "runs/.hidden", "accounts.csv"} {
		path := filepath.Join(home, name)
		if os.MkdirAll(filepath.Dir(path), 0o755) != nil || os.WriteFile(path, nil, 0o644) != nil {
			t.Fatal("cannot write ", path)
		}
	}
	k := launch(t, binary)
	k.run("%cd ~/\nstudy, err := analysis.Example()\ndf := study.Runs[0].Frame()")
	for code, want := range map[string]string{
		`import "encoding/js‸"`:                          "[encoding/json] 8 19",
		"import (\n\t\"fmt\"\n\t\"gonum.org/v1/gonum/f‸": "[gonum.org/v1/gonum/floats] 18 38",
		`analysis.Open("~/ru‸")`:                         "[runs/] 17 19",
		`analysis.Open("x", "runs/‸`:                     "[a one.json] 25 25",
		"path := `acc‸":                                  "[accounts.csv] 9 12",
		`study.Scores("acc‸")`:                           "[accuracy] 14 17",
		`study.ScoresBy("id,categ‸")`:                    "[category] 19 24",
		`study.Select("gr‸")`:                            "[graph] 14 16",
		`study.Frame().Col("graph:acc‸")`:                "[graph:accuracy] 19 28",
		`study.Scores().Figure().Save("acc‸")`:           "[accounts.csv] 30 33",
		`frames.Sort(df, "-acc‸")`:                       "[accuracy] 18 21",
		`frames.Sort(df, "é", "nope‸")`:                  "[] 22 26",
		`frames.Query(df, "accuracy == 0 && categ‸")`:    "[category] 35 40",
		`"closed"+stu‸`:                                  "[study] 9 12",
		`fram‸`:                                          "[frames] 0 4",
		`frames.GroupB‸`:                                 "[GroupBy] 7 13",

		"frames.Where(df, func(r frames.Row) bool {\n\tx := 1\n\treturn r.Text(\"categ‸": "[category] 67 72",
	} {
		reply := k.atCursor("complete_request", code)
		if got := fmt.Sprint(reply["matches"], reply["cursor_start"], reply["cursor_end"]); got != want {
			t.Errorf("%q: got %s, want %s", code, got, want)
		}
	}
}
