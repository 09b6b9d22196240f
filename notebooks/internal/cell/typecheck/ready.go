package typecheck

import (
	"maps"
	"slices"
	"strings"

	"github.com/cosmos72/gomacro/imports"
)

// toolkit is spelt out, since the package that names the module would bring all its source into the kernel.
const toolkit = "github.com/assay/assay/"

var everyday = []string{
	"bufio", "bytes", "encoding/csv", "encoding/json", "errors", "fmt", "io", "math", "math/rand/v2", "os",
	"path/filepath", "regexp", "sort", "strconv", "strings", "time", "unicode",
	"display", "github.com/go-gota/gota/dataframe", "github.com/go-gota/gota/series",
}

// Importable returns the paths of the packages that are built into the kernel.
func Importable() []string { return slices.Sorted(maps.Keys(imports.Packages)) }

// Ready returns the paths of the packages that need no import: the toolkit's, gonum's and everyday ones.
func Ready() []string {
	return slices.DeleteFunc(Importable(), func(path string) bool {
		isBound := strings.HasPrefix(path, toolkit) || strings.HasPrefix(path, "gonum.org/")
		return !isBound && !slices.Contains(everyday, path)
	})
}
