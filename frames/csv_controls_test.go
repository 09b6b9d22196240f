package frames_test

import (
	"strings"
	"testing"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"github.com/assay/assay/frames"
)

func TestCSVSpellsOutControls(t *testing.T) {
	texts := []string{"\x1b[2Jgone", "two\nlines\tand é", "=1\a", "wrong\rright"}
	var out strings.Builder
	if err := frames.WriteCSV(&out, dataframe.New(series.New(texts, series.String, "say\x1b"))); err != nil {
		t.Fatal(err)
	}
	want := `say\x1b` + "\n" + `\x1b[2Jgone` + "\n\"two\nlines\tand é\"\n" + `'=1\a` + "\n" + `wrong\rright` + "\n"
	if out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}
