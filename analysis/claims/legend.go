package claims

import (
	"cmp"
	"strings"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/analysis/internal/result"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/table"
)

func meaning(outcome string) string {
	switch outcome {
	case Confirmed:
		return "It is recomputed from the rows."
	case Consistent:
		return "The totals allow it, or it holds under a usual convention."
	case Unchecked:
		return "There is nothing here to check it against."
	case Unsupported:
		return "The evidence does not carry the wording. It may still be true."
	case Incomparable:
		return "Its two sides measure different things."
	}
	return "The rows, or arithmetic, give something else."
}

// Legend says what each verdict means, which claims have it, and whether any evidence was not at hand.
func (a Audit) Legend() analysis.Table {
	if a.Err != nil {
		return result.Failed(a.Err)
	}
	t := table.New("What the verdicts mean", "verdict", "meaning", "claims")
	for _, outcome := range verdicts {
		ids := lists.Map(a.given(outcome), func(v Verdict) string { return v.ID })
		t.Add(outcome, meaning(outcome), cmp.Or(strings.Join(ids, ", "), "none"))[0].Tone = tones[outcome]
	}
	t.Note("Rows are the results for each question, and totals are the published scores and counts.")
	t.Note("“%s”: any rows behind those totals would give the verdict. “%s”: some would, and some would not.",
		TotalsProve, TotalsAllow)
	t.Notes = append(t.Notes, a.missingNotes()...)
	return t
}
