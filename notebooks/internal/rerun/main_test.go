package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/assay/assay/notebooks/internal/kernelbuild"
)

func TestNotebooks(t *testing.T) {
	t.Setenv(evidenceVariable, "")
	kernel, err := kernelbuild.Ensure(t.TempDir(), io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	paths, _ := filepath.Glob("../../*.ipynb")
	if len(paths) < 4 {
		t.Fatalf("found only the notebooks %v", paths)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path)+" runs without evidence", func(t *testing.T) {
			saved, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			if _, err := execute(kernel, saved); err != nil {
				t.Error(err)
			}
		})
	}

	draft := func(code string) string {
		path := filepath.Join(t.TempDir(), "draft.ipynb")
		if err := os.WriteFile(path, fmt.Appendf(nil, `{"cells": [{"cell_type": "code", "source": %q}]}`, code), 0o644); err != nil {
			t.Fatal(err)
		}
		return path
	}
	t.Run("a changed output is noticed", func(t *testing.T) {
		path := draft("6 * 7")
		for _, check := range []bool{false, true} {
			if err := rerun(kernel, path, check); err != nil {
				t.Fatal(err)
			}
		}
		saved, _ := os.ReadFile(path)
		if err := os.WriteFile(path, []byte(strings.Replace(string(saved), `"42"`, `"41"`, 1)), 0o644); err != nil {
			t.Fatal(err)
		}
		if err := rerun(kernel, path, true); err == nil || !strings.Contains(err.Error(), "out of date") {
			t.Errorf("got %v", err)
		}
	})
	for code, want := range map[string]string{"undeclared": "cell 1: error", "import \"os\"\nos.Getwd()": "another path on each machine"} {
		if err := rerun(kernel, draft(code), false); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", code, err, want)
		}
	}
}
