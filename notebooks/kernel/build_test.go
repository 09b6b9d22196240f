package main_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay/notebooks/internal/gotool"
	"github.com/assay/assay/notebooks/internal/kernelbuild"
)

// goOnKernel runs the go command on the kernel, which "./..." misses for want of its overlay.
func goOnKernel(t *testing.T, env []string, command ...string) {
	t.Helper()
	arguments, err := kernelbuild.Arguments("../..", t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	cmd := gotool.Command("../..", slices.Concat(command, arguments)...)
	cmd.Env = append(cmd.Env, env...)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v: %v\n%s", env, err, out)
	}
}

func TestVet(t *testing.T) {
	goOnKernel(t, nil, "vet", "-unreachable=false") // gophernotes' own files have unreachable code
}

func TestCrossCompiles(t *testing.T) {
	platforms := strings.Fields(os.Getenv("ASSAY_PLATFORMS"))
	if len(platforms) == 0 {
		t.Skip(`slow: to run it, set ASSAY_PLATFORMS="darwin/arm64 windows/amd64"`)
	}
	for _, platform := range platforms {
		system, processor, _ := strings.Cut(platform, "/")
		goOnKernel(t, []string{"GOOS=" + system, "GOARCH=" + processor}, "build", "-o", filepath.Join(t.TempDir(), "kernel"))
	}
}
