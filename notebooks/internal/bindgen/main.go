// Command bindgen rewrites package bindings. Run it with "go generate ./notebooks/...".
package main

import (
	"fmt"
	"go/importer"
	"go/token"
	"io"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay/assay"
	"github.com/assay/assay/internal/atomicfile"
	"github.com/assay/assay/notebooks/internal/gotool"
)

const generatedSuffix = ".gen.go"

var libraries = []string{
	"github.com/go-gota/gota/dataframe", "github.com/go-gota/gota/series",
	"gonum.org/v1/gonum/floats", "gonum.org/v1/gonum/stat", "gonum.org/v1/gonum/stat/distuv",
	"gonum.org/v1/plot", "gonum.org/v1/plot/plotter", "gonum.org/v1/plot/plotutil",
	"gonum.org/v1/plot/vg", "gonum.org/v1/plot/vg/draw",
}

// standard lists the packages whose bindings in the interpreter lack much of today's API. The
// rest of the standard library keeps those bindings.
var standard = []string{"errors", "fmt", "io", "math", "math/rand/v2", "os", "sort", "strconv", "strings", "time"}

func main() {
	if err := rewrite(); err != nil {
		log.Fatal(err)
	}
}

func rewrite() error {
	dir, files, err := generate()
	if err != nil {
		return err
	}
	old, err := filepath.Glob(filepath.Join(dir, "*"+generatedSuffix))
	if err != nil {
		return err
	}
	for _, path := range old {
		if files[filepath.Base(path)] == nil {
			if err := os.Remove(path); err != nil {
				return err
			}
		}
	}
	for name, source := range files {
		if err := atomicfile.Write(filepath.Join(dir, name), source); err != nil {
			return err
		}
	}
	return nil
}

// generate returns the folder of package bindings and the files that belong in it.
func generate() (dir string, files map[string][]byte, err error) {
	own, err := gotool.List(".", "-find", assay.Module+"/...")
	if err != nil {
		return "", nil, err
	}
	paths := slices.Concat(libraries, standard)
	for _, p := range own {
		switch {
		case p.Name == "bindings":
			dir = p.Dir
		case p.Name != "main" && p.ImportPath != assay.Module && len(p.GoFiles) > 0 && !strings.Contains(p.ImportPath, "/internal"):
			paths = append(paths, p.ImportPath)
		}
	}
	compiled, err := gotool.List(".", append([]string{"-export", "-deps"}, paths...)...)
	if err != nil {
		return "", nil, err
	}
	exports := map[string]string{}
	for _, p := range compiled {
		exports[p.ImportPath] = p.Export
	}
	loader := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(exports[path])
	})
	files = map[string][]byte{}
	for _, path := range paths {
		pkg, err := loader.Import(path)
		if err != nil {
			return "", nil, err
		}
		name := origin(path) + "-" + pkg.Name() + generatedSuffix
		if files[name] != nil {
			return "", nil, fmt.Errorf("two packages would be bound in %s: rename one", name)
		}
		if files[name], err = bind(pkg); err != nil {
			return "", nil, fmt.Errorf("binding %s: %w", path, err)
		}
	}
	return dir, files, nil
}

func origin(path string) string {
	switch {
	case slices.Contains(standard, path):
		return "standard"
	case slices.Contains(libraries, path):
		return "library"
	}
	return "assay"
}
