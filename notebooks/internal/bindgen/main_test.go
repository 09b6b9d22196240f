package main

import (
	"bytes"
	"go/version"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// boundGo is the release whose standard library the committed bindings describe.
const boundGo = "go1.26"

func TestBindingsAreCurrent(t *testing.T) {
	dir, files, err := generate()
	if err != nil {
		t.Fatal(err)
	}
	const remedy = `run "go generate ./notebooks/..."`
	for name, want := range files {
		if strings.HasPrefix(name, "standard-") && version.Lang(runtime.Version()) != boundGo {
			t.Logf("%s is not compared, since it describes %s", name, boundGo)
			continue
		}
		if got, _ := os.ReadFile(filepath.Join(dir, name)); !bytes.Equal(got, want) {
			t.Errorf("%s is stale: %s", name, remedy)
		}
	}
	committed, _ := filepath.Glob(filepath.Join(dir, "*"+generatedSuffix))
	if len(committed) != len(files) {
		t.Errorf("%d files bind %d packages: %s", len(committed), len(files), remedy)
	}
}
