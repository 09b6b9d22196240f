package kernelbuild

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// A tree holds the contents of source files by their paths in the module.
type tree map[string][]byte

// readTree reads the files that can affect the kernel.
func readTree(source fs.FS) (tree, error) {
	files := tree{}
	err := fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == "testdata":
			return fs.SkipDir
		case !entry.IsDir() && !strings.HasSuffix(name, "_test.go") && path.Ext(name) != ".ipynb":
			files[name], err = fs.ReadFile(source, name)
		}
		return err
	})
	return files, err
}

// fingerprint changes with the files and with the Go that builds them.
func (t tree) fingerprint() string {
	hash := sha256.New()
	fmt.Fprintln(hash, runtime.Version(), runtime.GOOS, runtime.GOARCH)
	for _, name := range slices.Sorted(maps.Keys(t)) {
		fmt.Fprintf(hash, "%q %d\n%s", name, len(t[name]), t[name])
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:8])
}

func (t tree) write(dir string) error {
	for name, data := range t {
		target := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(target, data, 0o644); err != nil {
			return err
		}
	}
	return nil
}
