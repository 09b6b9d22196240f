package frames_test

import (
	"math"
	"strings"
	"testing"

	"github.com/go-gota/gota/dataframe"

	"github.com/assay/assay/figures"
	"github.com/assay/assay/frames"
)

// The means and counts are from pandas.
func TestFiguresStateTheirNumbers(t *testing.T) {
	f := sample()
	for _, c := range []struct {
		figure       figures.Figure
		caption, alt string
	}{
		{frames.Bar(f, "kind"), "Rows by kind (97 rows).", "x: 40; 007: 26; y: 25; (missing): 6."},
		{frames.Bar(f, "rank"), "Rows by rank", "rank=0: 8; rank=1: 15; rank=3: 15;"},
		{
			frames.Bar(f, "system", frames.Mean("score")),
			"Mean of score by system (97 rows; 9 values missing from score and left out).", "a: 3.698; b: 3.737; c: 3.616.",
		},
		{frames.GroupBy(f, "kind", "system").Bar(frames.Mean("score")), "by kind and system", "007, a: 2.986; 007, b: 4.547;"},
		{frames.Bar(frames.Sort(frames.ValueCounts(f, "kind"), "n"), "kind", "n"), "n by kind", "(missing): 6; y: 25;"},
		{frames.Histogram(f, "score", 7), "(n = 88 of 97; 7 bins of width 1.768; 9 missing)", "holds 14 of 88"},
		{frames.Histogram(dataframe.New(scores(2, math.Inf(1))), "score"), "1 infinite and left out", "holds 1 of 1"},
		{frames.GroupBy(f, "right").Histogram("rank"), "Distribution of rank by right (n = 97;", "right=true: "},
		{frames.Scatter(f, "rank", "score"), "score against rank (n = 88 of 97).", "rank runs from 0 to 12"},
		{frames.GroupBy(large(8000), "system").Scatter("tokens", "score"), "counted in a fine grid", "n = 7,920"},
	} {
		if _, err := c.figure.Bytes("svg"); err != nil {
			t.Errorf("%s: %v", c.caption, err)
		}
		if !strings.Contains(c.figure.Caption, c.caption) || !strings.Contains(c.figure.Alt, c.alt) {
			t.Errorf("got %q and %q,\nwant %q and %q", c.figure.Caption, c.figure.Alt, c.caption, c.alt)
		}
	}
}

func TestFiguresRefuse(t *testing.T) {
	f := sample()
	for want, got := range map[string]figures.Figure{
		`32 rows have system "a": say how to combine them`: frames.Bar(f, "system", "score"),
		`did you mean "score"?`:                            frames.Bar(f, "system", frames.Mean("scores")),
		"250 bars by id":                                   frames.Bar(large(1000), "id"),
		"is infinite":                                      frames.Bar(frames.Derive(f, "x", "1 / rank"), "system", frames.Max("x")),
		"count its values with Bar":                        frames.Histogram(f, "kind"),
		"one number of bins":                               frames.Histogram(f, "score", 0),
		"no finite value":                                  frames.Histogram(dataframe.New(scores(math.NaN())), "score"),
		"no rows":                                          frames.Scatter(frames.Head(f, 0), "rank", "score"),
		"7 groups by rank":                                 frames.GroupBy(f, "rank").Scatter("rank", "score"),
	} {
		if got.Err == nil || !strings.Contains(got.Err.Error(), want) {
			t.Errorf("got %v, want %q", got.Err, want)
		}
	}
}
