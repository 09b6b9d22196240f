package analysis

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-gota/gota/dataframe"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/table"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/runs"
	"github.com/assay/assay/stats"
)

// Table lists the requirements.
func (g Gate) Table() Table { return g.present(g.tabulate) }

func (g Gate) tabulate() Table {
	t := table.New("Gate passed", "run", "metric", "result", "why")
	for _, r := range g.Rows {
		cell := table.Cell{Text: "pass", Tone: table.Good}
		if !r.Passed {
			t.Title, cell = "Gate failed", table.Cell{Text: "FAIL", Tone: table.Bad, Bold: true}
		}
		subject := r.Metric
		if r.Slice != "" {
			subject += ", " + r.Slice
		}
		t.Add(r.Run, subject, "", r.Reason)[2] = cell
	}
	return t
}

// Frame returns the rows at full precision.
func (g Gate) Frame() dataframe.DataFrame { return frameOf(g.Rows, g.Err) }

// String returns the table as text.
func (g Gate) String() string { return g.Table().String() }

// SimpleRender shows the table in a notebook.
func (g Gate) SimpleRender() map[string]any { return g.Table().Bundle() }

const nothingToCheck = "it is the baseline, and no run to be checked is on its questions"

func allowedOnShared() string { return "; " + option.On.Set("shared") + " allows that" }

func lacksListed(lacked, listed int) string {
	return fmt.Sprintf("it lacks %s of the %s listed", words.Int(lacked), words.Count(listed, "id"))
}

func floorReason(units scale, mean, floor float64, shortfall string) string {
	write := units.value
	if math.Abs(mean-floor) > stats.Tolerance {
		write = units.finer(mean, floor)
	}
	reason := write(mean) + " against a floor of " + write(floor)
	if shortfall != "" {
		reason += ", but " + shortfall + allowedOnShared()
	}
	return reason
}

func shortOf(have, want int, whose string) string {
	return fmt.Sprintf("it has %s of the %s questions of %s", words.Int(have), words.Int(want), whose)
}

func coversPart(have, want int) string {
	return fmt.Sprintf("it covers %s of the baseline's %s questions", words.Int(have), words.Int(want)) +
		allowedOnShared()
}

func lacksValues(lost, gained int) string {
	return fmt.Sprintf("it has an error or no value on %s where the baseline has one, against %s the other way",
		words.Count(lost, "question"), words.Int(gained))
}

func mostlyErrors(errors, n int) string {
	return fmt.Sprintf("it has an error or no verdict on %s of %s", words.Int(errors), words.Count(n, "question"))
}

func notCompared(baseline *runs.Run, why string) string {
	return "not compared with " + baseline.Name + ": " + why
}

func (s Study) noBaselineFor(run *runs.Run) string {
	if baseline, err := s.Run(s.Options.Baseline); err == nil {
		return notCompared(baseline, cmp.Or(s.overlap(run, baseline).refusal, "they are on different question sets"))
	}
	return "not compared: " + s.Options.Baseline + " has no run on its questions"
}

func (c Comparison) gateReason() string {
	reason := fmt.Sprintf("%s against %s: %s", c.Verdict, c.B, c.Evidence())
	switch {
	case c.Verdict == Worse && !c.regressed():
		reason += "; that is within the margin of " + c.scale.amount(c.margin)
	case c.Verdict == Undecided && !math.IsNaN(c.Detectable):
		reason += "; a drop under " + c.scale.amount(c.Detectable) + " could pass unseen"
	}
	return reason
}

func noSliceRegressed(sliced []Comparison) string {
	reason := "significantly worse in none of " + words.Int(len(sliced))
	if len(sliced) > 0 && sliced[0].margin > 0 {
		reason += " by more than the margin"
	}
	if open := lists.Filter(sliced, func(c Comparison) bool { return c.Verdict == Undecided }); open != nil {
		widest := slices.MaxFunc(open, func(a, b Comparison) int { return cmp.Compare(a.Detectable, b.Detectable) })
		reason += "; in " + widest.Slice + " a drop under " + widest.scale.amount(widest.Detectable) +
			" could pass unseen"
	}
	return reason
}
