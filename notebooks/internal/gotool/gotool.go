// Package gotool runs the go command for the kernel's build and its generators.
package gotool

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
)

// Command prepares the go command to work in dir, for this machine and without cgo.
func Command(dir string, args ...string) *exec.Cmd {
	cmd := exec.Command("go", args...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "GOWORK=off", "CGO_ENABLED=0", "GOOS="+runtime.GOOS, "GOARCH="+runtime.GOARCH)
	return cmd
}

// A Package is part of what "go list" says of one.
type Package struct {
	Name, ImportPath, Dir, Export string
	GoFiles, Imports              []string
}

// List runs "go list" in dir. Its messages, such as what it downloads, go to standard error.
func List(dir string, args ...string) ([]Package, error) {
	cmd := Command(dir, append([]string{"list", "-buildvcs=false", "-json=Name,ImportPath,Dir,Export,GoFiles,Imports"}, args...)...)
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return nil, errors.New("building the kernel needs Go: install it from https://go.dev/dl and put go on PATH")
	}
	if err != nil {
		return nil, fmt.Errorf("go list: %w", err)
	}
	var packages []Package
	for decoder := json.NewDecoder(bytes.NewReader(out)); ; {
		var p Package
		if err := decoder.Decode(&p); errors.Is(err, io.EOF) {
			return packages, nil
		} else if err != nil {
			return nil, fmt.Errorf("reading go list: %w", err)
		}
		packages = append(packages, p)
	}
}
