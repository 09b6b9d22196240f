package frames_test

import (
	"strings"
	"testing"

	"github.com/assay/assay/frames"
)

func TestQueryReadsPandasSpellings(t *testing.T) {
	for formula, want := range map[string]string{
		"kind in ['a', 'c']":              "id 1e5",
		"kind in ('a','b') and right":     "id 007",
		"kind not  in [\"a\", 'c']":       "id 007 NA",
		"score in [1, 0.5]":               "id 007 q4",
		"score * 2 not in [1]":            "id NA q4",
		"score > 0.1 & kind == 'b'":       "id 007",
		"(score > 0.7) | (`kind` == 'a')": "id 1e5 q4",
		"not right":                       "id 1e5 NA",
		"~(score > 0.1)":                  "id NA",
		"!(kind in ['b']) || score >= 1":  "id 1e5 q4",
		"not right and kind != 'a'":       "id NA",
		"not score > 0.1":                 "in brackets",
		"not right == score":              "in brackets",
		"not score":                       "in brackets",
		"kind in 'a'":                     "takes a list",
		"kind in []":                      "the list is empty",
		"kind in [1]":                     "holds text",
		"score[0] > 1":                    "cannot read",
		"score > @cut":                    "the variable cut",
		"kind = 'a'":                      "such as ==",
	} {
		got := oneLine(frames.Select(frames.Query(invented(), formula), "id"))
		if explains := strings.HasPrefix(got, "error") && strings.Contains(got, want); got != want && !explains {
			t.Errorf("%s gives %s, want %s", formula, got, want)
		}
	}
}

func TestBarDoesNotCountTheRowsOfASummary(t *testing.T) {
	counts := frames.ValueCounts(invented(), "kind")
	means := frames.GroupBy(invented(), "kind", "right").Summarise(frames.Mean("score"))
	for want, err := range map[string]error{
		`"n" and "share"`: frames.Bar(counts, "kind").Err,
		`"n"`:             frames.GroupBy(means, "kind", "right").Bar().Err,
	} {
		if err == nil || !strings.Contains(err.Error(), "every bar would be 1: add the column to draw, out of "+want) {
			t.Errorf("got %v, want a choice of %s", err, want)
		}
	}
	for _, err := range []error{
		frames.Bar(counts, "kind", frames.Count()).Err, frames.Bar(frames.Select(counts, "kind"), "kind").Err,
	} {
		if err != nil {
			t.Error(err)
		}
	}
}
