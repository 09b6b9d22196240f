package analysis

import (
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/table"
	"github.com/assay/assay/internal/words"
)

// Parity compares runs like [Study.Compare], and shows for each pair the smallest margin within
// which the data put the gap. With a margin set, it also tests for equivalence.
func (s Study) Parity(metrics ...string) Comparisons { return s.Compare(metrics...).Parity() }

// Parity returns the comparisons with the table of [Study.Parity].
func (c Comparisons) Parity() Comparisons {
	c.layOut = Comparisons.parityTable
	return c
}

func (c Comparisons) parityTable() Table {
	t := table.New("Is it parity?", "first vs second", ">gap", c.intervalColumn(), ">smallest margin", "verdict")
	for i, r := range c.Rows {
		if i == 0 || c.Rows[i-1].Metric != r.Metric || c.Rows[i-1].Group != r.Group {
			t.Add(r.heading(r.Metric))
		}
		verdict := r.Verdict
		if r.Significant() && r.margin > 0 && r.SmallestMargin <= r.margin {
			verdict += ", within the margin"
		}
		interval := words.Span(r.scale.gap, r.Low, r.High)
		t.Add(r.label(), r.scale.gap(r.Delta), interval, "±"+r.scale.size(r.SmallestMargin), verdict)
	}
	t.Note("The runs are equivalent within any margin at least that wide, by two one-sided tests at %s for each pair.",
		words.Level(c.alpha()))
	if c.margin > 0 {
		t.Note("The margin is %s.", c.Rows[0].scale.amount(c.margin))
	} else {
		t.Note("Choose the margin that would matter before looking, and give it as %s.", option.Margin)
	}
	return t
}
