package main

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"golang.org/x/mod/modfile"

	"github.com/assay/assay"
	"github.com/assay/assay/internal/atomicfile"
)

const defaultFolder = "assay-notebooks"

// notebookFolder returns the folder to open: the one asked for, the checkout's, or a new one.
func notebookFolder(asked string) (string, error) {
	if asked == "" {
		if root := checkout(); root != "" {
			return filepath.Join(root, "notebooks"), nil
		}
		asked = defaultFolder
	}
	folder, err := filepath.Abs(asked)
	if err != nil {
		return "", err
	}
	return folder, copyNotebooks(folder)
}

// checkout returns the root of the toolkit's source if the working directory is in it, or "".
func checkout() string {
	dir, err := os.Getwd()
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if manifest, _ := os.ReadFile(filepath.Join(dir, "go.mod")); modfile.ModulePath(manifest) == assay.Module {
			return dir
		}
	}
	return ""
}

// copyNotebooks writes the notebooks that folder lacks, and leaves the others as they are.
func copyNotebooks(folder string) error {
	names, err := fs.Glob(assay.Source, "notebooks/*.ipynb")
	if err := errors.Join(err, os.MkdirAll(folder, 0o755)); err != nil {
		return err
	}
	for _, name := range names {
		target := filepath.Join(folder, path.Base(name))
		if _, err := os.Lstat(target); !errors.Is(err, fs.ErrNotExist) {
			continue
		}
		data, err := assay.Source.ReadFile(name)
		if err != nil {
			return err
		}
		if err := atomicfile.Write(target, data); err != nil {
			return err
		}
	}
	return nil
}
