package main

import (
	"bytes"
	"encoding/json"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/assay/assay/notebooks/internal/client"
)

// TestMain registers the kernel once, for all the tests, in a folder of their own.
func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "assay lab test ")
	if err == nil {
		os.Setenv("JUPYTER_DATA_DIR", dir)
		_, err = register(io.Discard)
	}
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	m.Run()
}

func lab(input string, args ...string) (string, error) {
	var out bytes.Buffer
	cmd := newCommand()
	cmd.SetArgs(append([]string{}, args...))
	cmd.SetIn(strings.NewReader(input))
	cmd.SetOut(&out)
	cmd.SetErr(&out)
	err := cmd.Execute()
	return out.String(), err
}

// buildLab returns the path of the lab command, built outside the checkout.
func buildLab(t *testing.T) string {
	t.Helper()
	binary := filepath.Join(t.TempDir(), "lab.exe")
	if out, err := exec.Command("go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return binary
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o755); err != nil {
		t.Fatal(err)
	}
}

func TestInstallOutsideTheCheckout(t *testing.T) {
	binary, elsewhere := buildLab(t), t.TempDir()
	dir := filepath.Join(elsewhere, "data", "kernels", kernelName)
	older := filepath.Join(dir, "assay-kernel-0")
	if err := os.MkdirAll(dir, 0o755); err != nil {
		t.Fatal(err)
	}
	write(t, older, "")
	for _, builds := range []bool{true, false} {
		cmd := exec.Command(binary, "install")
		cmd.Dir, cmd.Env = elsewhere, append(os.Environ(), "JUPYTER_DATA_DIR=data")
		if out, err := cmd.CombinedOutput(); err != nil || bytes.Contains(out, []byte("Building")) != builds {
			t.Fatalf("building should be %v: %v\n%s", builds, err, out)
		}
	}
	if _, err := os.Stat(older); err == nil {
		t.Error("an older kernel was left behind")
	}
	var spec struct{ Argv []string }
	if err := json.Unmarshal([]byte(read(t, dir, "kernel.json")), &spec); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", "") // once built, it needs no Go
	kernel, err := client.Start(t.Context(), t.TempDir(), spec.Argv[0])
	if err != nil {
		t.Fatal(err)
	}
	defer kernel.Close()
	response, err := kernel.Execute("import \"github.com/assay/assay/analysis\"\nstudy, err := analysis.Example()\nstudy.Scores().Figure()")
	if err != nil || response.Shown("image/png") == "" {
		t.Errorf("no figure: %v", err)
	}
}

// mockTools leaves on PATH only the named scripts, which note their arguments in the file returned.
// Any but jupyter acts as an installer, by copying itself to the cache as jupyter.
func mockTools(t *testing.T, names ...string) (calls string) {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("the mock tools are for Linux")
	}
	dir := t.TempDir()
	calls, installed := filepath.Join(dir, "calls"), filepath.Join(dir, "assay", "jupyter", "bin")
	write(t, calls, "")
	for _, name := range names {
		write(t, filepath.Join(dir, name), `#!/bin/sh
echo "${0##*/} $*" >> '`+calls+`'
[ "${0##*/}" = jupyter ] || { /bin/mkdir -p '`+installed+`' && /bin/cp "$0" '`+installed+`/jupyter'; }`)
	}
	t.Setenv("PATH", dir)
	t.Setenv("XDG_CACHE_HOME", dir)
	return calls
}

func TestOpensTheCheckoutOnLoopback(t *testing.T) {
	calls := mockTools(t, "jupyter", "micromamba")
	if _, err := lab(""); err != nil {
		t.Fatal(err)
	}
	notebooks, _ := filepath.Abs("..")
	if got := read(t, calls); !strings.HasPrefix(got, "jupyter lab --ip=127.0.0.1 --ServerApp.root_dir="+notebooks+" ") || strings.Contains(got, "token=") {
		t.Error(got)
	}
}

func TestCopiesNotebooksAndKeepsEdits(t *testing.T) {
	mockTools(t, "jupyter")
	tour := read(t, "../01-tour.ipynb")
	t.Chdir(t.TempDir())
	for _, want := range []string{tour, "edited"} {
		if _, err := lab(""); err != nil {
			t.Fatal(err)
		}
		if got := read(t, defaultFolder, "01-tour.ipynb"); got != want {
			t.Errorf("the tour is %.40q, want %.40q", got, want)
		}
		write(t, filepath.Join(defaultFolder, "01-tour.ipynb"), "edited")
	}
}

func TestSetsUpJupyterOnlyWithConsent(t *testing.T) {
	for tool, c := range map[string]struct{ input, flag, want string }{
		"micromamba": {"y\n", "--no-browser", "--channel conda-forge jupyterlab"},
		"conda":      {"", "--yes", "--channel conda-forge jupyterlab"},
		"uv":         {"", "--yes", "uv pip install"},
	} {
		t.Run(tool, func(t *testing.T) {
			calls := mockTools(t, tool)
			for _, refusal := range []string{"", "\n", "n\n"} {
				if out, err := lab(refusal); err == nil || !strings.Contains(out, "[y/N]") || read(t, calls) != "" {
					t.Fatalf("answering %q gave %v after %q", refusal, err, out)
				}
			}
			if _, err := lab(c.input, c.flag); err != nil {
				t.Fatal(err)
			}
			if _, err := lab(""); err != nil { // the second time, it does not ask
				t.Fatal(err)
			}
			if got := read(t, calls); strings.Count(got, c.want) != 1 || strings.Count(got, "jupyter lab ") != 2 {
				t.Error(got)
			}
		})
	}
}

func TestNamesTheInstallLine(t *testing.T) {
	mockTools(t)
	if _, err := lab("", "--yes"); err == nil || !strings.HasSuffix(err.Error(), installLine) {
		t.Error(err)
	}
}
