package analysis

import (
	"github.com/go-gota/gota/dataframe"

	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/table"
	"github.com/assay/assay/internal/words"
)

// Table lays out the bounds, run by run.
func (h Headroom) Table() Table { return h.present(h.tabulate) }

func (h Headroom) tabulate() Table {
	t := table.New("How much is left?", "if", "metric", ">score", ">change", ">n")
	for i, b := range h.Rows {
		if i == 0 || h.Rows[i-1].Run != b.Run || h.Rows[i-1].Group != b.Group {
			t.Add(inGroup(b.Group, b.Run))
		}
		t.Add(b.Label, b.Metric, b.scale.value(b.Value), b.scale.gap(b.Gain), words.Int(b.N))
		switch b.Kind {
		case "rerank", "best-of-runs":
			t.Note("An upper bound uses the gold to choose, so no real system is owed it.")
		case "key-ceiling", "without-errata", "on-errata":
			t.Note("A run can pass the ceiling only by matching keys that are listed as wrong.")
		}
	}
	if len(h.partial) > 0 {
		t.Note("To choose among runs on different questions, as after a second try at the failures, "+
			"pass %s. Without it, that leaves out %s.", option.On.Set("all"), words.Some(h.partial))
	} else if len(h.Rows) == 0 {
		t.Note("There is nothing to bound: that needs ranked lists, several runs or %s.", option.Errata)
	}
	return t
}

// Frame returns the rows at full precision.
func (h Headroom) Frame() dataframe.DataFrame { return frameOf(h.Rows, h.Err) }

// String returns the table as text.
func (h Headroom) String() string { return h.Table().String() }

// SimpleRender shows the table in a notebook.
func (h Headroom) SimpleRender() map[string]any { return h.Table().Bundle() }
