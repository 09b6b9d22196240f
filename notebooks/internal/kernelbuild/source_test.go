package kernelbuild

import (
	"testing"
	"testing/fstest"
)

func TestFingerprintFollowsWhatIsBuilt(t *testing.T) {
	fingerprint := func(source fstest.MapFS) string {
		files, err := readTree(source)
		if err != nil {
			t.Fatal(err)
		}
		return files.fingerprint()
	}
	for name, rebuilds := range map[string]bool{
		"go.mod": true, "stats/a.go": true, "loaders/formats/a.yaml": true,
		"stats/a_test.go": false, "stats/testdata/a.json": false, "notebooks/a.ipynb": false,
	} {
		changed := fingerprint(fstest.MapFS{name: {Data: []byte("a")}}) != fingerprint(fstest.MapFS{name: {Data: []byte("b")}})
		if changed != rebuilds {
			t.Errorf("editing %s: rebuilds is %v", name, changed)
		}
	}
}
