package assay_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/assay/assay"
	"github.com/assay/assay/internal/testenv"
)

// A package may import only from lower layers, and from internal.
func TestImportsRunOneWay(t *testing.T) {
	layers := map[string]int{"analysis/audit": 6, "internal/gallery": 6, "analysis/report": 5, "analysis/claims": 4, "analysis": 3, "figures": 2, "loaders": 2, "frames": 2, "stats": 1}
	listing := testenv.Must(exec.Command("go", "list", "-f", "{{.ImportPath}} {{join .Imports \" \"}}", "./...").Output())
	checked := 0
	for line := range strings.Lines(strings.ReplaceAll(string(listing), assay.Module+"/", "@")) {
		names := strings.Fields(line)
		from := strings.TrimPrefix(names[0], "@")
		if strings.HasPrefix(from, "notebooks") || from == "internal/bench" {
			continue
		}
		for _, name := range names[1:] {
			to, ours := strings.CutPrefix(name, "@")
			if !ours || strings.HasPrefix(to, "internal/") {
				continue
			}
			if checked++; layers[to] == 0 || layers[to] >= layers[from] || from == "loaders" {
				t.Errorf("%s imports %s", from, to)
			}
		}
	}
	if checked < 10 {
		t.Errorf("only %d imports were checked", checked)
	}
}
