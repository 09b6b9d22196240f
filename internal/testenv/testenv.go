// Package testenv holds what the tests of several packages need from their surroundings.
package testenv

import (
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Evidence returns the mirror of published result files, and skips the test without one.
func Evidence(t testing.TB) string {
	t.Helper()
	mirror := os.Getenv("ASSAY_EVIDENCE")
	if mirror == "" {
		t.Skip("set ASSAY_EVIDENCE to a mirror of the published files to run this")
	}
	return mirror
}

// Program returns the path of a program. Without it the test is skipped, or fails if
// ASSAY_TEST_ALL says that everything should be installed.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil && os.Getenv("ASSAY_TEST_ALL") != "" {
		t.Fatal(err)
	} else if err != nil {
		t.Skipf("install %s to run this", name)
	}
	return path
}

// File writes text to a new file of that name, and returns its path.
func File(t testing.TB, name, text string) string {
	t.Helper()
	return FileIn(t, t.TempDir(), name, text)
}

// FileIn is like File, in a given folder.
func FileIn(t testing.TB, folder, name, text string) string {
	t.Helper()
	path := filepath.Join(folder, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

// Near fails the test unless got is within slack of want.
func Near(t testing.TB, name string, got, want, slack float64) {
	t.Helper()
	if !(math.Abs(got-want) <= slack) {
		t.Errorf("%s = %v, want %v", name, got, want)
	}
}

// Must returns the value, or panics with the error, which fails the test.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
