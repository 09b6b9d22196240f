// Command rerun executes notebooks and saves their outputs in place. It needs no Jupyter.
//
//	go run ./notebooks/internal/rerun [-check] [NOTEBOOK...]
//
// Without arguments it takes every notebooks/*.ipynb. With -check it saves nothing, and fails if
// a saved output is out of date.
package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/assay/assay/internal/atomicfile"
	"github.com/assay/assay/notebooks/internal/kernelbuild"
)

const evidenceVariable = "ASSAY_EVIDENCE"

func main() {
	log.SetFlags(0)
	check := flag.Bool("check", false, "save nothing, and fail if a saved output is out of date")
	flag.Parse()
	if err := run(flag.Args(), *check); err != nil {
		log.Fatal(err)
	}
}

func run(paths []string, check bool) error {
	// Notebooks run in an empty folder, where a relative path would lead nowhere.
	if evidence := os.Getenv(evidenceVariable); evidence != "" {
		absolute, err := filepath.Abs(evidence)
		if err := errors.Join(err, os.Setenv(evidenceVariable, absolute)); err != nil {
			return err
		}
	} else if len(paths) == 0 {
		return errors.New("some saved outputs need the evidence: set " + evidenceVariable + ", or name the notebooks to run")
	}
	if len(paths) == 0 {
		if paths, _ = filepath.Glob("notebooks/*.ipynb"); len(paths) == 0 {
			return errors.New("no notebooks/*.ipynb here: run this at the root of the checkout")
		}
	}
	kernel, err := kernelbuild.Cached(os.Stderr)
	if err != nil {
		return err
	}
	var failures []error
	for _, path := range paths {
		if err := rerun(kernel, path, check); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", path, err))
		} else {
			fmt.Println("ok", path)
		}
	}
	return errors.Join(failures...)
}

func rerun(kernel, path string, check bool) error {
	saved, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	fresh, err := execute(kernel, saved)
	switch {
	case err != nil || bytes.Equal(fresh, saved):
		return err
	case check:
		return errors.New("the saved outputs are out of date: run go run ./notebooks/internal/rerun " + path)
	}
	return atomicfile.Write(path, fresh)
}
