package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"flag"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/assay/assay/internal/testenv"
)

var update = flag.Bool("update", false, "rewrite the golden output in testdata")

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"audit": main}) }

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", UpdateScripts: *update, Cmds: map[string]func(*testscript.TestScript, bool, []string){
		// exits STATUS ARGS... runs audit and checks its exit status.
		"exits": func(script *testscript.TestScript, _ bool, args []string) {
			got := "exit status 0"
			if err := script.Exec("audit", args[1:]...); err != nil {
				got = err.Error()
			}
			if got != "exit status "+args[0] {
				script.Fatalf("%s, want %s", got, args[0])
			}
		},
	}})
}

func manual(t *testing.T) map[string]string {
	pages := map[string]string{}
	for _, path := range append(testenv.Must(filepath.Glob("../../docs/*.md")), "../../README.md") {
		pages[filepath.Base(path)] = string(testenv.Must(os.ReadFile(path)))
	}
	if len(pages) < 5 {
		t.Fatal("the docs are not where they should be")
	}
	return pages
}

var (
	fencedBlock = regexp.MustCompile("(?ms)^```(\\w+)(?: title=(\\S+))?\n(.*?)^```")
	shownLine   = regexp.MustCompile(`(?m)^\$ (.*)\n((?:[^$\n].*\n|\n)*)`)
)

// In the docs, a block with a title is a file, and a console block is commands with lines that they print.
func TestTheCommandsInTheDocs(t *testing.T) {
	shell, commands := testenv.Program(t, "sh"), 0
	for name, page := range manual(t) {
		folder := t.TempDir()
		for _, block := range fencedBlock.FindAllStringSubmatch(page, -1) {
			if block[2] != "" {
				testenv.FileIn(t, folder, block[2], block[3])
			}
			for _, shown := range shownLine.FindAllStringSubmatch(block[3], -1) {
				command := exec.Command(shell, "-c", shown[1])
				command.Dir, command.Env = folder, append(os.Environ(), "ASSAY_EVIDENCE=", "HOME="+folder, "XDG_CACHE_HOME="+folder)
				out, err := command.CombinedOutput()
				if commands++; err != nil && !strings.Contains(shown[1], "# exits 1") {
					t.Errorf("%s: %s: %v\n%s", name, shown[1], err, out)
				}
				for line := range strings.Lines(shown[2]) {
					if line != "...\n" && !bytes.Contains(out, []byte(line)) {
						t.Errorf("%s: %s does not print %q:\n%s", name, shown[1], line, out)
						break
					}
				}
			}
		}
	}
	if commands < 10 {
		t.Errorf("only %d commands were found", commands)
	}
}

func TestEveryFlagIsDocumented(t *testing.T) {
	pages := manual(t)
	var visit func(c *cobra.Command)
	visit = func(c *cobra.Command) {
		c.Flags().VisitAll(func(f *pflag.Flag) {
			if !strings.Contains(pages["command.md"], "--"+f.Name) {
				t.Errorf("command.md lacks %s --%s", c.CommandPath(), f.Name)
			}
		})
		for _, sub := range c.Commands() {
			visit(sub)
		}
	}
	visit(new(app).commands())
}

func TestHelpIsEasyToScan(t *testing.T) {
	const widest, mostUnderAHeading = 100, 10
	var visit func(c *cobra.Command)
	visit = func(c *cobra.Command) {
		var help strings.Builder
		c.SetOut(&help)
		c.HelpFunc()(c, nil)
		for line := range strings.Lines(help.String()) {
			if len(line) > widest+len("\n") {
				t.Errorf("%s: too wide: %s", c.CommandPath(), line)
			}
		}
		for group := range strings.SplitSeq(help.String(), "\n\n") {
			if strings.Count(group, "\n  --") > mostUnderAHeading {
				t.Errorf("%s: too many flags in\n%s", c.CommandPath(), group)
			}
		}
		for _, f := range flagsOf(c) {
			if !f.Hidden && !strings.Contains(help.String(), "\n  --"+f.Name+" ") {
				t.Errorf("%s: the help lacks --%s", c.CommandPath(), f.Name)
			}
		}
		for _, sub := range c.Commands() {
			visit(sub)
		}
	}
	visit(new(app).commands())
}

func TestLimitsHoldUnderAMemoryCap(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the cap is Linux's")
	}
	const good = `{"id": 1, "correct": true}`
	for name, c := range map[string]struct{ start, filler, want string }{
		"a long line":    {good + "\n" + good + "\n" + `{"id": "`, "x", "line 3: a record is over the limit of 64 MiB"},
		"a long record":  {"[" + good + `, {"id": "`, "x", "over the limit of 64 MiB"},
		"a long cell":    {"id,correct\n1,1\n2,1\n", "x", "over the limit of 64 MiB"},
		"deep nesting":   {"[" + good + ",", "[", "10,000 levels"},
		"a vast expanse": {good + "\n" + good, strings.Repeat(" ", 1023) + "\n", "times its size"},
	} {
		var file bytes.Buffer
		mebibytes := 127 // within the limit on expansion, which would otherwise be met first
		if name == "a vast expanse" {
			mebibytes = 2000
		}
		for i, text := range []string{c.start, strings.Repeat(c.filler, (1<<20)/len(c.filler))} {
			var member bytes.Buffer
			w := gzip.NewWriter(&member)
			testenv.Must(io.WriteString(w, text))
			w.Close()
			file.Write(bytes.Repeat(member.Bytes(), 1+i*(mebibytes-1)))
		}
		out, err := exec.Command("sh", "-c", `ulimit -d 900000 && exec audit "$0"`, testenv.File(t, "input.gz", file.String())).CombinedOutput()
		if err == nil || err.Error() != "exit status 2" || !bytes.Contains(out, []byte(c.want)) {
			t.Errorf("%s: %v\n%.400s", name, err, out)
		}
	}
}

func TestAnInterruptEndsAWaitForInput(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	stdin, feed := io.Pipe()
	go func() {
		testenv.Must(io.WriteString(feed, "{"))
		cancel()
	}()
	var stdout, stderr bytes.Buffer
	if status := run(ctx, []string{"-"}, stdin, &stdout, &stderr); status != exitInterrupted || stdout.Len() > 0 {
		t.Errorf("status %d\n%s%s", status, &stdout, &stderr)
	}
}
