package claims

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/assay/assay/figures"
	"github.com/assay/assay/internal/lists"
)

// estimates returns the verdicts of some kinds that have an interval, each figure once.
func (a Audit) estimates(kinds ...string) (drawn []Verdict) {
	for _, v := range a.Rows {
		repeated := slices.ContainsFunc(drawn, func(d Verdict) bool { return d.Value == v.Value && d.label == v.label })
		hasInterval := !math.IsNaN(v.Low) && !v.ownUnits
		if slices.Contains(kinds, v.Kind) && hasInterval && !repeated {
			drawn = append(drawn, v)
		}
	}
	return drawn
}

func (v Verdict) estimate() figures.Estimate {
	return figures.Estimate{
		Label: v.ID + ": " + v.label, Value: v.Value, Low: v.Low, High: v.High, Significant: v.significant,
	}
}

// Figure draws the claimed scores with their intervals.
func (a Audit) Figure() figures.Figure {
	rows := lists.Map(a.estimates("score", "overall"), func(v Verdict) figures.Estimate {
		e := v.estimate()
		if e.Run, e.Group = "totals", "From published totals"; v.Basis == FromRows {
			e.Run, e.Group = "rows", "Recomputed from rows"
		}
		return e
	})

	if a.Err != nil || len(rows) == 0 {
		return figures.Failed(cmp.Or(a.Err, errors.New("no claim of a score has an interval to draw")))
	}
	f := figures.Scores(figures.Axis{Label: "Score", Percent: true}, rows).WithRuns("rows", "totals")
	caption := "The claimed scores with 95% intervals, each on its own metric and n, as its verdict states. "
	if slices.ContainsFunc(rows, func(e figures.Estimate) bool { return e.Run == "totals" }) {
		caption += "From totals, the interval is Wilson's and assumes independent questions. "
	}
	return f.WithCaption(caption + f.Caption)
}

// GapFigure draws the claimed gaps for which rows, or wins and losses, give an interval.
func (a Audit) GapFigure() figures.Figure {
	rows := lists.Map(a.estimates("gap", "beats", "parity", "best", "lead"), Verdict.estimate)
	if a.Err != nil || len(rows) == 0 {
		return figures.Failed(cmp.Or(a.Err, errors.New("no claim of a gap has an interval to draw")))
	}
	f := figures.Gaps(figures.Axis{Label: "Gap", Percent: true}, rows, 0)
	caption := "The claimed gaps with paired 95% intervals; each verdict states the metric and n. " + f.Caption
	looksSignificant := func(e figures.Estimate) bool { return !e.Significant && (e.Low > 0 || e.High < 0) }
	if slices.ContainsFunc(rows, looksSignificant) {
		caption += " An interval can exclude zero where the gap is not significant: the test decides, with any " +
			"correction for other tests, and the intervals have none."
	}
	return f.WithCaption(caption)
}
