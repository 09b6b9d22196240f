package kernelbuild

import (
	"encoding/json"
	"fmt"
	"path/filepath"

	"github.com/assay/assay/notebooks/internal/gotool"
	"github.com/assay/assay/notebooks/internal/manual"
)

const kernelPackage = "./notebooks/kernel"

// Arguments returns what follows "go build" or "go vet" for the kernel in the module at root,
// and writes the files that this needs to scratch.
//
// gophernotes is a main package, which cannot be imported. An overlay lays its files, unchanged
// and still in the module cache, beside ours in the kernel's package.
func Arguments(root, scratch string) ([]string, error) {
	listed, err := gotool.List(root, "github.com/gopherdata/gophernotes", "./notebooks/internal/bindings")
	if err != nil {
		return nil, err
	}
	upstream, bindings := listed[0], listed[1]
	pages, err := manualSource(root, bindings.Imports)
	if err != nil {
		return nil, err
	}
	// Paths in an overlay are relative to where the go command runs.
	replace := map[string]string{filepath.Join(kernelPackage, "manual.gen.go"): filepath.Join(scratch, "manual.txt")}
	for _, name := range upstream.GoFiles {
		if name != "main.go" {
			replace[filepath.Join(kernelPackage, "gophernotes-"+name)] = filepath.Join(upstream.Dir, name)
		}
	}
	overlay, err := json.Marshal(map[string]any{"Replace": replace})
	if err != nil {
		return nil, err
	}
	arguments := []string{"-tags=gophernotes", "-buildvcs=false", "-overlay=" + filepath.Join(scratch, "overlay.json"), kernelPackage}
	return arguments, tree{"manual.txt": pages, "overlay.json": overlay}.write(scratch)
}

// manualSource returns a Go file that holds the documentation of the given packages.
func manualSource(root string, paths []string) ([]byte, error) {
	packages, err := gotool.List(root, append(paths, "math", "os", "path/filepath")...)
	if err != nil {
		return nil, err
	}
	index := manual.Index{}
	for _, p := range packages {
		if err := index.Add(p.ImportPath, p.Dir, p.GoFiles); err != nil {
			return nil, err
		}
	}
	encoded, err := json.Marshal(index)
	return fmt.Appendf(nil, "package main\n\nconst manualJSON = %q\n", encoded), err
}
