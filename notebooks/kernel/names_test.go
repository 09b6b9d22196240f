package main_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/assay/assay/notebooks/internal/client"
)

func TestTabCompletes(t *testing.T) {
	k := start(t)
	k.run("type pair struct{ left, right int }\nmine := pair{}\ncalls := 0\nfunc counted() pair { calls++; return mine }")
	for code, want := range map[string]string{
		"stud‸":                            "[study] 0 4",
		"analysis.OpenW‸":                  "[OpenWith] 9 14",
		"x := study.Sat‸(1)":               "[Saturation] 11 14",
		`"🙂é"; study.Sat‸`:                 "[Saturation] 12 15",
		`study.Compare("a(.").Tal‸`:        "[TallyFigure] 21 24",
		`study.Compare().Fra‸`:             "[Frame] 16 19",
		"f(1, study.Runs[0].Acco‸":         "[Account] 19 23",
		"study.Scores().\n\tFigure().Sav‸": "[Save] 26 29",
		"counted().‸":                      "[left right] 10 10",
		"study.Scores().Figure().sett‸":    "[] 24 28",
		"absent.‸":                         "[] 7 7",
	} {
		reply := k.atCursor("complete_request", code)
		if got := fmt.Sprint(reply["matches"], reply["cursor_start"], reply["cursor_end"]); got != want {
			t.Errorf("%q: got %s, want %s", code, got, want)
		}
	}
	k.shows("calls", "0")
}

func TestShiftTabExplains(t *testing.T) {
	k := start(t)
	for code, want := range map[string]string{
		"stats.Hol‸m":                   "func Holm(p []float64) []float64\n\nHolm ",
		`frames.Sort(unknown, "a", ‸`:   "func Sort(frame dataframe.DataFrame, keys ...string) dataframe.DataFrame\n\nSort orders",
		`study.Compare("hit@1"‸)`:       "func (s Study) Compare(",
		"study.Compare().Frame‸":        ") Frame() dataframe.DataFrame\n\nFrame ",
		"study.Scores().Figure().Plot‸": "Plot *plot.Plot\n\nPlot is",
		"study.Frame().Nrow(‸":          "func (df DataFrame) Nrow() int",
		"study‸":                        "type Study struct",
		"figures‸":                      "Package figures",
		"strings.Cut(‸":                 "func Cut(",
	} {
		data, _ := k.atCursor("inspect_request", code)["data"].(client.Object)
		if got := fmt.Sprint(data["text/plain"]); !strings.Contains(got, want) {
			t.Errorf("%q: got %q, want %q", code, got, want)
		}
	}
	if reply := k.atCursor("inspect_request", "absent‸"); reply["found"] != false {
		t.Error(reply)
	}
}
