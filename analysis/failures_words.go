package analysis

import (
	"github.com/go-gota/gota/dataframe"

	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/table"
	"github.com/assay/assay/internal/words"
)

// Table lays out the four counts, system by system.
func (f Failures) Table() Table { return f.present(f.tabulate) }

func (f Failures) tabulate() Table {
	t := table.New("Retrieval or reader?",
		"evidence", ">found", ">found", ">missed", ">missed", ">right if", ">right if")
	for i, under := range []string{"answer", "right", "wrong", "right", "wrong", "found", "missed"} {
		t.Columns[i].Under = under
	}
	for i, d := range f.Rows {
		if i == 0 || f.Rows[i-1].Run != d.Run {
			t.Add(d.heading())
		}
		t.Add(d.Slice, words.Number(d.FoundRight), words.Number(d.FoundWrong),
			words.Number(d.MissedRight), words.Number(d.MissedWrong),
			words.Percent(d.FoundRight/(d.FoundRight+d.FoundWrong)),
			words.Percent(d.MissedRight/(d.MissedRight+d.MissedWrong)))
		if d.Slice == All {
			d.addNotes(&t)
		}
	}
	t.Note("Found but wrong points to the reader, the judge or the key; missed and wrong points to retrieval.")
	if len(f.unpaired) > 0 {
		t.Note("Not shown, for lack of either evidence or verdicts of the same system: %s.", words.Some(f.unpaired))
	}
	return t
}

func (d Diagnosis) heading() string {
	heading := d.Run + ": " + d.Metric + " against " + d.Evidence
	if d.EvidenceRun != d.Run {
		heading += " of " + d.EvidenceRun
	}
	return heading
}

func (d Diagnosis) addNotes(t *Table) {
	if d.Assumed {
		t.Note("%s and %s are taken to be one system, since they were given together. "+
			"If the reader saw other lists than these, the table means nothing.", d.Run, d.EvidenceRun)
	}
	if d.LeftOut > 0 {
		t.Note("%s: %s of %s left out, for an error or for lack of gold or of a ranked list.",
			d.Run, words.Int(d.LeftOut), words.CountAre(d.N+d.LeftOut, "question"))
	}
	if d.Deeper > 0 {
		t.Note("%s: %s of the missed %s gold further down the list; "+
			"set %s to the number of items that the reader saw.",
			d.Run, words.Int(d.Deeper), words.Plural(d.Deeper, "has", "have"), option.Either("--k", "the K of hit@K"))
	}
	if d.gradedAnswers {
		t.Note("An answer is right if %s is %g or more.", d.Metric, rightFrom)
	}
	if d.gradedEvidence {
		t.Note("Evidence is found if %s is above 0.", d.Evidence)
	}
}

// Frame returns the rows at full precision.
func (f Failures) Frame() dataframe.DataFrame { return frameOf(f.Rows, f.Err) }

// String returns the table as text.
func (f Failures) String() string { return f.Table().String() }

// SimpleRender shows the table in a notebook.
func (f Failures) SimpleRender() map[string]any { return f.Table().Bundle() }
