package assay_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay"
	"github.com/assay/assay/internal/testenv"
)

// layers lists the packages from the bottom up. Each may import only from earlier lines, and from
// the shared libraries under internal. A name that ends in * stands for the packages below it.
var layers = [][]string{
	{"stats", "settings", "loaders/mapping", "loaders/internal/naming", "figures/internal/*"},
	{"figures", "loaders/benchmarks", "loaders/internal/datum"},
	{"loaders/internal/jsonpath", "loaders/runs"},
	{"loaders/internal/source", "loaders/internal/draft"},
	{"loaders/internal/extract"},
	{"loaders/internal/infer"},
	{"loaders"},
	{"frames", "analysis/internal/*"},
	{"analysis"},
	{"analysis/claims/*"},
	{"analysis/claims"},
	{"analysis/report"},
	{"analysis/audit"},
}

func layerOf(name string) int {
	return slices.IndexFunc(layers, func(layer []string) bool {
		return slices.ContainsFunc(layer, func(pattern string) bool {
			folder, open := strings.CutSuffix(pattern, "*")
			return name == pattern || open && strings.HasPrefix(name, folder)
		})
	})
}

func TestImportsRunOneWay(t *testing.T) {
	list := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")
	listing := strings.ReplaceAll(string(testenv.Must(list.Output())), assay.Module+"/", "@")
	checked := 0
	for line := range strings.Lines(listing) {
		names := strings.Fields(line)
		from := strings.TrimPrefix(names[0], "@")
		if strings.HasPrefix(from, "notebooks") || from == "internal/bench" || from == "internal/gallery" {
			continue
		}
		for _, name := range names[1:] {
			to, ours := strings.CutPrefix(name, "@")
			if !ours || strings.HasPrefix(to, "internal/") {
				continue
			}
			if checked++; layerOf(to) < 0 || layerOf(to) >= layerOf(from) {
				t.Errorf("%s imports %s", from, to)
			}
		}
	}
	if checked < 30 {
		t.Errorf("only %d imports were checked", checked)
	}
}
