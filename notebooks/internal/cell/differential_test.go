package cell_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/assay/assay/notebooks/internal/cell"
	"github.com/assay/assay/notebooks/internal/gotool"
)

const programImports = `import (
	"bufio"; "encoding/json"; "errors"; "fmt"; "math"; "math/rand/v2"; "regexp"; "sort"; "strconv"; "strings"; "sync"; "time"
)
`

// A program is a cell's code, in the two parts that compiled Go keeps apart.
type program struct{ name, declarations, statements, refusal string }

func TestCellsPrintWhatGoPrints(t *testing.T) {
	programs := append(readPrograms(t), operatorPrograms()...)
	printed := runCompiled(t, programs)
	for i, p := range programs {
		// The interpreter keeps a cell's variables otherwise than a function's.
		for place, code := range map[string]string{
			"in a cell":     p.declarations + p.statements,
			"in a function": p.declarations + "func run() {\n" + p.statements + "}\nrun()",
		} {
			got, err := runInterpreted(t, code)
			switch {
			case p.refusal != "":
				if err == nil || !strings.Contains(err.Error(), p.refusal) {
					t.Errorf("%s, %s: failed with %v, want %q", p.name, place, err, p.refusal)
				}
			case err != nil:
				t.Errorf("%s, %s: %v", p.name, place, err)
			case got != printed[i]:
				t.Errorf("%s, %s:\n%s", p.name, place, diff.Diff("Go", []byte(printed[i]), "cell", []byte(got)))
			}
		}
	}
}

func readPrograms(t *testing.T) (programs []program) {
	archive, err := txtar.ParseFile("testdata/programs.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range archive.Files {
		p, inDeclaration := program{name: file.Name}, false
		for line := range strings.Lines(string(file.Data)) {
			if refusal, ok := strings.CutPrefix(line, "// refused: "); ok {
				p.refusal = strings.TrimSpace(refusal)
			}
			opens := strings.HasPrefix(line, "func ") || strings.HasPrefix(line, "type ")
			if !opens && !inDeclaration {
				p.statements += line
				continue
			}
			p.declarations += line
			inDeclaration = line != "}\n" && (inDeclaration || strings.HasSuffix(line, "{\n"))
		}
		programs = append(programs, p)
	}
	return programs
}

// runCompiled builds all the programs as one, and returns what each prints.
func runCompiled(t *testing.T, programs []program) []string {
	const separator = "\f"
	var declarations, calls strings.Builder
	for _, p := range programs {
		declarations.WriteString(p.declarations)
		fmt.Fprintf(&calls, "func() {\n%s}()\nfmt.Print(%q)\n", p.statements, separator)
	}
	source := fmt.Sprintf("package main\nimport (\"maps\"; \"slices\")\n%s%s\nfunc main() {\n%s}", programImports, &declarations, &calls)
	path := filepath.Join(t.TempDir(), "main.go")
	if err := os.WriteFile(path, []byte(source), 0o644); err != nil {
		t.Fatal(err)
	}
	out, err := gotool.Command(".", "run", "-trimpath", path).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return strings.Split(string(out), separator)
}

func runInterpreted(t *testing.T, code string) (string, error) {
	file, err := os.Create(filepath.Join(t.TempDir(), "printed"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	defer func(stdout *os.File) { os.Stdout = stdout }(os.Stdout)
	os.Stdout = file
	if _, err := cell.NewSession().Run(t.Context(), programImports+code); err != nil {
		return "", err
	}
	printed, err := os.ReadFile(file.Name())
	return string(printed), err
}
