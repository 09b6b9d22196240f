package analysis

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"

	"github.com/assay/assay/analysis/internal/metric"
	"github.com/assay/assay/figures"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/table"
	"github.com/assay/assay/internal/words"
)

const (
	judgeFreeCaveat = "Scores without a judge count words, not meaning: " +
		"squad_f1 and squad_em punish long answers, and contains_key rewards them."
	leadsCaveat = "These are leads to read, not proof of error: " +
		"a right answer may use other words than the key, and a wrong one may hold it."
)

// noteJudgeFree says how to read the scores without a judge, if any of the metrics is one.
func noteJudgeFree(t *Table, metrics []string) {
	if slices.ContainsFunc(metrics, func(name string) bool { return slices.Contains(metric.JudgeFree(), name) }) {
		t.Note(judgeFreeCaveat)
	}
}

func countOf(k, n int) string { return words.Int(k) + "/" + words.Int(n) }

// Table lays out each run's scores and counts.
func (j JudgeChecks) Table() Table { return j.present(j.tabulate) }

func (j JudgeChecks) tabulate() Table {
	t := table.New("With and without the judge", "run", ">judged", ">"+metric.SquadF1, ">"+metric.SquadEM,
		">"+metric.ContainsKey, ">words", ">passed, no key", ">failed, key")
	for _, r := range j.Rows {
		t.Add(r.Run, words.Percent(r.Judged), words.Fixed(r.F1, 3), words.Percent(r.ExactMatch),
			words.Percent(r.ContainsKey), words.Fixed(r.MeanWords, 1),
			countOf(r.PassedWithoutKey, r.Passed), countOf(r.FailedWithKey, r.Failed))
	}
	t.Note(judgeFreeCaveat)
	t.Note("The last columns count the passes that share no word with the key, and the fails that hold it. " +
		leadsCaveat)
	t.Hints = append(t.Hints, toReadThem(PassedWithoutKey, option.Only.Set(FailedWithKey)))
	return t
}

// Figure draws each run's judged score against its token F1.
func (j JudgeChecks) Figure() figures.Figure {
	if j.Err != nil || len(j.Rows) == 0 {
		return nothingToDraw(j.Err, "judged answers")
	}
	points := lists.Map(j.Rows, func(r JudgeCheck) figures.Point {
		return figures.Point{
			Run: r.Run, X: r.F1, XLow: r.F1Low, XHigh: r.F1High, Y: r.Judged, YLow: r.JudgedLow, YHigh: r.JudgedHigh,
		}
	})

	judged := j.Rows[0].Metric
	x, y := figures.Axis{Label: "Token F1, without a judge"}, figures.Axis{Label: "Judged " + judged, Percent: true}
	return j.captioned(figures.Scatter(x, y, points), lists.Map(j.Rows, func(r JudgeCheck) string { return r.Run }),
		"Judged %s against token F1 with the key, with %s intervals (%s). F1 punishes long answers.",
		judged, j.level(), sizes(lists.Map(j.Rows, func(r JudgeCheck) int { return r.N })))
}

// Frame returns the rows at full precision.
func (j JudgeChecks) Frame() dataframe.DataFrame { return frameOf(j.Rows, j.Err) }

// String returns the table as text.
func (j JudgeChecks) String() string { return j.Table().String() }

// SimpleRender shows the table in a notebook.
func (j JudgeChecks) SimpleRender() map[string]any { return j.Table().Bundle() }

// Table lays out each pair's gaps and counts.
func (g GapChecks) Table() Table { return g.present(g.tabulate) }

func (g GapChecks) tabulate() Table {
	t := table.New("Gaps with and without the judge", "first vs second", ">judged", ">"+metric.SquadF1,
		">"+metric.ContainsKey, ">words", ">same answer", "lead")
	points := func(x float64) string {
		if math.IsNaN(x) {
			return ""
		}
		return shares.gap(x)
	}
	for _, r := range g.Rows {
		var leads []string
		if r.ReversesOn != "" {
			leads = append(leads, "reverses")
		}
		if r.LengthsDiffer {
			leads = append(leads, "length")
		}
		f1 := strings.TrimSuffix(words.Signed(r.F1, 3), words.Undefined)
		cells := t.Add(r.A+" vs "+r.B, points(r.Delta), f1, points(r.ContainsKey),
			words.Fixed(r.WordsA, 0)+" vs "+words.Fixed(r.WordsB, 0),
			countOf(r.JudgedDifferently, r.SameAnswers), strings.Join(leads, ", "))
		cells[len(cells)-1].Tone = table.Alert
	}
	if t.DropEmptyColumns(); len(g.Rows) == 0 {
		t.Note("No two runs that can be compared have answers.")
		return t
	}
	t.Note("Shares are in points. Same answer: those judged differently, of the questions that both runs answer alike.")
	t.Note("Reverses: a significant judged gap is significant the other way on squad_f1 or contains_key. " +
		"Length: it comes with answers at least twice as long. Both are leads, not proof that the judge erred.")
	t.Hints = append(t.Hints, toReadThem(SameAnswer, option.Either("--lost RUN --to RUN", "Choice.Lost")))
	return t
}

// Frame returns the rows at full precision.
func (g GapChecks) Frame() dataframe.DataFrame { return frameOf(g.Rows, g.Err) }

// String returns the table as text.
func (g GapChecks) String() string { return g.Table().String() }

// SimpleRender shows the table in a notebook.
func (g GapChecks) SimpleRender() map[string]any { return g.Table().Bundle() }

// toReadThem says how to show the questions with an outcome, or those of another choice.
func toReadThem(outcome, other string) string {
	show := option.Either("audit show FILE...", "Study.Show, with")
	return fmt.Sprintf("To read them: %s %s, or %s", show, option.Only.Set(outcome), other)
}
