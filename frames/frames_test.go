package frames_test

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"
	"pgregory.net/rapid"

	"github.com/assay/assay/frames"
)

func texts(name string, values ...any) series.Series { return series.New(values, series.String, name) }
func ints(name string, values ...int) series.Series  { return series.New(values, series.Int, name) }
func scores(values ...float64) series.Series         { return series.New(values, series.Float, "score") }

func invented() dataframe.DataFrame {
	return dataframe.New(
		texts("id", "007", "1e5", "NA", "q4"),
		texts("kind", "b", "a", "b", nil),
		scores(0.5, math.NaN(), 3.2e-9, 1),
		series.New([]bool{true, false, false, true}, series.Bool, "right"),
	)
}

// oneLine returns a frame as CSV with spaces between its rows, or its error.
func oneLine(frame dataframe.DataFrame) string {
	var out strings.Builder
	if err := frames.WriteCSV(&out, frame); err != nil {
		return "error: " + err.Error()
	}
	return strings.Join(strings.Fields(out.String()), " ")
}

func TestResults(t *testing.T) {
	run := invented()
	ids := func(frame dataframe.DataFrame) dataframe.DataFrame { return frame.Select("id") }
	other := dataframe.New(texts("id", "q4", "7", "007"), scores(0, 1, 0.25))
	kinds := dataframe.New(texts("kind", "b", nil), ints("weight", 2, 3))
	none := frames.Filter(run, "score", ">", 1)
	long := dataframe.New(ints("id", math.MaxInt, math.MaxInt-1))
	for name, c := range map[string]struct {
		got  dataframe.DataFrame
		want string
	}{
		"export in full":      {run, "id,kind,score,right 007,b,0.5,true 1e5,a,,false NA,b,3.2e-09,false q4,,1,true"},
		"formulas stay text":  {dataframe.New(texts("=h", "=1+1", "+a", "-b", "@c", "a=b"), ints("n", -1, 2, 3, 4, 5)), "'=h,n '=1+1,-1 '+a,2 '-b,3 '@c,4 a=b,5"},
		"missing sorts last":  {ids(frames.Sort(run, "-score")), "id q4 007 NA 1e5"},
		"sort long ids":       {frames.Sort(long, "id"), fmt.Sprint("id ", math.MaxInt-1, math.MaxInt)},
		"sort nothing":        {ids(frames.Sort(none, "id")), "id"},
		"filter floats":       {ids(frames.Filter(run, "score", "!=", int64(1))), "id 007 NA"},
		"filter ints":         {frames.Filter(dataframe.New(ints("n", 0, 1)), "n", ">=", 0.5), "n 1"},
		"filter bools":        {ids(frames.Filter(run, "right", "==", true)), "id 007 q4"},
		"filter missing":      {ids(frames.Filter(run, "score", "==", nil)), "id 1e5"},
		"where":               {ids(frames.Where(run, func(r frames.Row) bool { return r.Text("kind") == "a" || r.Number("score") > 0.7 })), "id 1e5 q4"},
		"join":                {frames.Join(run.Select([]string{"id", "score"}), other, "id"), "id,score_a,score_b 007,0.5,0.25 q4,1,0"},
		"join all":            {frames.JoinAll(ids(run), other, "id"), "id,score 007,0.25 1e5, NA, q4,0 7,1"},
		"join many to one":    {frames.Join(run, kinds, "kind").Select([]string{"id", "weight"}), "id,weight 007,2 NA,2"},
		"join one to many":    {frames.Join(kinds, run, "kind").Select([]string{"id", "weight"}), "id,weight 007,2 NA,2"},
		"join nothing":        {frames.Join(ids(none), other, "id"), "id,score"},
		"summarise with gaps": {frames.GroupBy(run, "kind").Summarise(frames.Max("score"), frames.Sum("right"), frames.Mean("right")), "kind,n,n_score,max_score,sum_right,mean_right a,1,0,,0,0 b,2,2,0.5,1,0.5 ,1,1,1,1,1"},
		"median and min":      {frames.GroupBy(dataframe.New(ints("k", 1, 1, 1, 1), ints("x", 9, 1, 2, 5)), "k").Summarise(frames.Median("x"), frames.Min("x")), "k,n,median_x,min_x 1,4,3.5,1"},
		"keys stay apart":     {frames.GroupBy(dataframe.New(texts("a", "x_y", "x"), texts("b", "z", "y_z")), "a", "b").Summarise(), "a,b,n x,y_z,1 x_y,z,1"},
		"group nothing":       {frames.GroupBy(none, "kind").Summarise(frames.Mean("score")), "kind,n,mean_score"},
	} {
		if got := oneLine(c.got); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

func TestRefusals(t *testing.T) {
	run := invented()
	broken := frames.Sort(run, "nope")
	for want, got := range map[string]dataframe.DataFrame{
		`no column "nope": the frame has id`: frames.GroupBy(frames.Filter(broken, "id", "==", ""), "id").Summarise(),
		"at least one key":                   frames.Sort(run),
		"unknown operator":                   frames.Filter(run, "id", "=", "q4"),
		`string column "id" with 7`:          frames.Filter(run, "id", "==", 7),
		`float column "score" with "1"`:      frames.Filter(run, "score", "==", "1"),
		"with == nil":                        frames.Filter(run, "score", "==", math.NaN()),
		`no column "typo"`:                   frames.Where(run, func(r frames.Row) bool { return r.Text("typo") == "" }),
		"read it with Text":                  frames.Where(run, func(r frames.Row) bool { return r.Number("id") > 0 }),
		`key "b" repeats in both`:            frames.Join(run, run, "kind"),
		"give it one type":                   frames.Join(run, dataframe.New(ints("id", 7)), "id"),
		"in the second frame":                frames.Join(run, broken, "id"),
		"holds text, which has no mean":      frames.GroupBy(run, "kind").Summarise(frames.Mean("id")),
		`two columns named "n"`:              frames.GroupBy(dataframe.New(ints("n", 1)), "n").Summarise(),
	} {
		if got.Err == nil || !strings.Contains(got.Err.Error(), want) {
			t.Errorf("got %v, want %q", got.Err, want)
		}
	}
}

func TestSortByThreeKeysIsStable(t *testing.T) {
	type row struct{ A, B, C, Place int }
	rapid.Check(t, func(t *rapid.T) {
		var rows []row
		for place, n := range rapid.SliceOfN(rapid.IntRange(0, 26), 1, 60).Draw(t, "rows") {
			rows = append(rows, row{n % 3, n / 3 % 3, n / 9, place})
		}
		got := frames.Sort(dataframe.LoadStructs(rows), "A", "-B", "C")
		slices.SortStableFunc(rows, func(x, y row) int { return cmp.Or(x.A-y.A, y.B-x.B, x.C-y.C) })
		if want := dataframe.LoadStructs(rows); oneLine(got) != oneLine(want) {
			t.Fatalf("got %s, want %s", oneLine(got), oneLine(want))
		}
	})
}

func TestSaveCSVKeepsTheFileOnFailure(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out.csv")
	if err := frames.SaveCSV(path, dataframe.New(ints("n", 1))); err != nil {
		t.Fatal(err)
	}
	err := frames.SaveCSV(path, frames.Sort(invented(), "nope"))
	if saved, _ := os.ReadFile(path); err == nil || string(saved) != "n\n1\n" {
		t.Errorf("error %v, file %q", err, saved)
	}
}
