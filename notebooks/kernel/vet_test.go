package main_test

import (
	"testing"

	"github.com/assay/assay/notebooks/internal/gotool"
	"github.com/assay/assay/notebooks/internal/kernelbuild"
)

// "go vet ./..." cannot see the kernel, which compiles only with its overlay.
func TestVet(t *testing.T) {
	arguments, err := kernelbuild.Arguments("../..", t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	// gophernotes' own files have unreachable code.
	if out, err := gotool.Command("../..", append([]string{"vet", "-unreachable=false"}, arguments...)...).CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
