package analysis_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/figures"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/testenv"
	"github.com/assay/assay/loaders/runs"
	"github.com/assay/assay/stats"
)

// A board describes an invented leaderboard.
type board struct {
	runs, questions int
	score           func(margin float64) float64
	labels          string  // a format for further fields, given the question's number over 10 and modulo 3
	dropped         float64 // the share of questions that a run lacks
	options         analysis.Options
}

func verdictOf(margin float64) float64 { return math.Ceil(min(max(margin, 0), 1)) }
func gradeOf(margin float64) float64   { return math.Round(1e4*min(max(margin+0.5, 0), 1)) / 1e4 }

const withLabels = `, "cluster": "c%d", "category": "kind %d"`

func (b board) open(t testing.TB) analysis.Study {
	r := rand.New(rand.NewPCG(1, 2))
	var text strings.Builder
	for run := range b.runs {
		skill := r.Float64()
		for q := range b.questions {
			if r.Float64() < b.dropped {
				continue
			}
			score := b.score(skill - float64(q%7)/7 + r.NormFloat64()/4)
			fmt.Fprintf(&text, `{"run": "s%d", "id": "q%d", "score": %v, "mood": "m%d"`, run, q, score, r.IntN(2))
			if b.labels != "" {
				fmt.Fprintf(&text, b.labels, q/10, q%3)
			}
			text.WriteString("}\n")
		}
	}
	path := filepath.Join(t.TempDir(), "board.jsonl")
	if err := os.WriteFile(path, []byte(text.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	return testenv.Must(analysis.OpenWith(b.options, path))
}

// uncorrected lists the numbers of a comparison that do not depend on its family, as seen from one run.
func uncorrected(c analysis.Comparison, from string) []float64 {
	if c.A != from {
		c.Delta, c.Low, c.High, c.Wins, c.Losses, c.MeanA, c.MeanB = -c.Delta, -c.High, -c.Low, c.Losses, c.Wins, c.MeanB, c.MeanA
	}
	return []float64{
		float64(c.N), float64(c.Wins), float64(c.Losses), float64(c.Clusters),
		c.MeanA, c.MeanB, c.Delta, c.Low, c.High, c.P, c.SmallestMargin,
	}
}

func TestAPairHasTheSameNumbersAloneAndAmongMany(t *testing.T) {
	thirds := func(margin float64) float64 { return math.Round(math.Round(3*gradeOf(margin))/0.03) / 100 }
	rare := func(margin float64) float64 { return max(gradeOf(margin-1.3), 0) }
	shared, byCategory := analysis.Options{On: "shared"}, analysis.Options{Average: "categories"}
	for name, c := range map[string]struct {
		board
		by string
	}{
		"0/1":                      {board{12, 130, verdictOf, "", 0, analysis.Options{}}, ""},
		"graded":                   {board{12, 130, gradeOf, "", 0, analysis.Options{}}, ""},
		"rounded thirds":           {board{8, 130, thirds, "", 0, analysis.Options{}}, ""},
		"few that are not 0":       {board{8, 60, rare, "", 0, analysis.Options{}}, ""},
		"heavy tails":              {board{8, 60, func(m float64) float64 { return math.Exp(6 * m) }, "", 0, analysis.Options{}}, ""},
		"0/1, other questions":     {board{12, 130, verdictOf, "", 0.1, shared}, ""},
		"graded, in clusters":      {board{8, 130, gradeOf, withLabels, 0.1, shared}, ""},
		"by category":              {board{8, 130, verdictOf, withLabels, 0.1, shared}, "category"},
		"by a field that differs":  {board{6, 130, gradeOf, withLabels, 0.1, shared}, "mood"},
		"a mean of the categories": {board{8, 130, gradeOf, withLabels, 0, byCategory}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			study := c.open(t)
			all := study.CompareInBrief(c.by)
			if all.Err != nil || len(all.Rows) < c.runs*(c.runs-1)/2 {
				t.Fatalf("%d rows, %v", len(all.Rows), all.Err)
			}
			for _, among := range all.Rows {
				alone := testenv.Must(study.Select(among.B, among.A)).CompareInBrief(c.by).Rows
				slice := among.Slice
				if first, second, differ := strings.Cut(slice, " vs "); differ {
					slice = second + " vs " + first
				}
				i := slices.IndexFunc(alone, func(c analysis.Comparison) bool { return c.Slice == slice })
				got, want := uncorrected(among, among.A), uncorrected(alone[i], among.A)
				isSame := func(a, b float64) bool {
					return math.Abs(a-b) <= 1e-12*math.Abs(a)+1e-15 || math.IsNaN(a) && math.IsNaN(b)
				}
				if !slices.EqualFunc(got, want, isSame) || among.On != alone[i].On {
					t.Fatalf("%s and %s in %s:\namong many %v\nalone      %v", among.A, among.B, slice, got, want)
				}
			}
		})
	}
}

func TestALeaderboardAgreesWithPlainSlices(t *testing.T) {
	for _, score := range []func(float64) float64{verdictOf, gradeOf} {
		study := board{runs: 6, questions: 70, score: score, dropped: 0.1, options: analysis.Options{On: "shared"}}.open(t)
		for _, c := range study.Compare().Rows {
			first, second := testenv.Must(study.Run(c.A)), testenv.Must(study.Run(c.B))
			var a, b []float64
			for _, q := range first.Rows() {
				if i := second.Index(q.ID()); i >= 0 {
					a, b = append(a, q.Value(first.Scores()[0])), append(b, second.Row(i).Value(second.Scores()[0]))
				}
			}
			want := testenv.Must(analysis.Gap(a, b, nil))
			if got := c.Difference; got.String() != want.String() || got.P != want.P {
				t.Errorf("%s and %s: got %v, want %v", c.A, c.B, got, want)
			}
		}
	}
}

func TestACrowdIsShownAgainstItsBest(t *testing.T) {
	b := board{runs: analysis.Crowd + 5, questions: 90, score: gradeOf}
	study := b.open(t)
	all, brief, leaders := study.Compare(), study.CompareInBrief(""), study.Leaders("")
	if pairs := b.runs * (b.runs - 1) / 2; len(all.Rows) != pairs || all.Frame().Nrow() != pairs {
		t.Fatalf("Compare has %d rows, want %d", len(all.Rows), pairs)
	}
	for i, c := range brief.Rows {
		if c.B != leaders.Rows[0].Run || c.A != leaders.Rows[i+1].Run || c.Significant() == leaders.Rows[i+1].Leading {
			t.Errorf("row %d does not follow the ranking: %v", i, c)
		}
	}
	if got, want := fmt.Sprint(brief.Count()), fmt.Sprint(all.Count()); got != want || len(brief.Rows) != b.runs-1 {
		t.Errorf("in brief: %d rows and counts of %s, want %d and %s", len(brief.Rows), got, b.runs-1, want)
	}
	if brief.String() != all.String() || study.Scores().Marked(brief).String() != study.Scores().Marked(all).String() {
		t.Errorf("the tables differ:\n%s\n%s", brief, all)
	}
	var streamed []analysis.Comparison
	if err := brief.Each(func(rows []analysis.Comparison) error {
		streamed = append(streamed, rows...)
		return nil
	}); err != nil || !slices.Equal(streamed, all.Rows) {
		t.Errorf("Each gave other rows than Compare; %v", err)
	}
	for want, f := range map[string]figures.Figure{
		"best 40 of 45":  study.Scores().Figure(),
		"best 40 of 45 ": all.Figure(),
		"best 20 of 45":  brief.MatrixFigure(),
		leaders.Rows[0].Run + " minus " + leaders.Rows[1].Run: study.BootstrapFigure(""),
	} {
		if f.Err != nil || !strings.Contains(f.Caption, want) {
			t.Errorf("got %q and %v, want a caption with %q", f.Caption, f.Err, want)
		}
	}
	all.Rows = all.Rows[:100]
	if shown := all.Table().CountRows(); shown != 100 {
		t.Errorf("a table of chosen rows has %d, want 100", shown)
	}

	// Neither the order of the runs nor the number of cores matters.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	backward := slices.Clone(study.Runs)
	slices.Reverse(backward)
	if other := analysis.New(backward...); other.Leaders("").String() != leaders.String() || other.Compare().String() != brief.String() {
		t.Errorf("reversed, the ranking is\n%s\nand not\n%s", other.Leaders(""), leaders)
	}
}

func TestABestRunThatLacksQuestionsLeavesTheOthersCompared(t *testing.T) {
	study := board{runs: analysis.Crowd + 5, questions: 90, score: gradeOf}.open(t)
	ranked := study.Leaders("").Rows
	all := slices.Clone(study.Runs)
	best := slices.Index(study.Names(), ranked[0].Run)
	all[best] = testenv.Must(study.Select(ranked[0].Run)).WithIDs(lists.Map(all[best].Rows()[1:], runs.Row.ID)...).Runs[0]
	rows := analysis.New(all...).CompareInBrief("").Rows
	if len(rows) != len(all)-2 || rows[0].B != ranked[1].Run {
		t.Errorf("got %d rows, want all the others against %s", len(rows), ranked[1].Run)
	}
}

func TestARunThatWasNeverTestedDoesNotLead(t *testing.T) {
	study := board{runs: 8, questions: 90, score: gradeOf}.open(t)
	last := study.Leaders("").Rows[7].Run
	all := slices.Clone(study.Runs)
	worst := slices.Index(study.Names(), last)
	all[worst] = testenv.Must(study.Select(last)).WithIDs(lists.Map(all[worst].Rows()[1:], runs.Row.ID)...).Runs[0]
	study = analysis.New(all...)
	for _, rows := range [][]analysis.Standing{study.Leaders("").Rows, study.Groups()[0].Overview("").Rows} {
		if rows[7].Run != last || rows[7].Leading || !rows[0].Leading {
			t.Errorf("got %+v last, want %s, and not as a leader", rows[7], last)
		}
	}
}

func TestTooManyComparisonsAreRefused(t *testing.T) {
	study := board{runs: 1000, questions: 11, score: verdictOf}.open(t)
	for want, err := range map[string]error{
		"over 5,000,000 comparisons": study.CompareInBrief("id").Err,
		"the limit is 2,000":         analysis.New(slices.Repeat(study.Runs, 3)...).Leaders("").Err,
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTooManyToListAreRefusedBeforeAnyTest(t *testing.T) {
	study := board{runs: 700, questions: 10, score: gradeOf}.open(t)
	study.Options.Progress = func(step string, _, _ int64) {
		if strings.HasPrefix(step, "comparing") {
			t.Error("a pair was tested")
		}
	}
	if err := study.CompareBy("id").Err; err == nil || !strings.Contains(err.Error(), "2,446,500 comparisons") {
		t.Errorf("got %v, want a refusal of 244,650 pairs in 10 slices", err)
	}
	// Few pairs share a slice here, so the same runs and slices are within the limit.
	sparse := board{runs: 700, questions: 10, score: gradeOf, dropped: 0.3, options: analysis.Options{On: "shared"}}
	if err := sparse.open(t).CheckListed("id"); err != nil {
		t.Error(err)
	}
}

var leaderboards = flag.Int("leaderboards", 200, "the number of leaderboards of each kind to simulate")

// Holm's thresholds lie far in the tail, where the graded test is an approximation.
func TestLeaderboardsHoldTheirLevel(t *testing.T) {
	const systems = 10
	trials := *leaderboards
	for name, c := range map[string]struct {
		questions int
		draw      func(r *rand.Rand) float64
	}{
		"skewed":         {100, func(r *rand.Rand) float64 { return math.Pow(r.Float64(), 4) }},
		"ratings":        {100, func(r *rand.Rand) float64 { return float64(1 + r.IntN(5)) }},
		"heavy tails":    {100, func(r *rand.Rand) float64 { return math.Exp(1.5 * r.NormFloat64()) }},
		"mostly nothing": {200, func(r *rand.Rand) float64 { return max(0, r.Float64()-0.92) }},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := rand.New(rand.NewPCG(7, 8))
			var anyFound, found, pairs float64
			for range trials {
				scores := make([][]float64, systems)
				var ps []float64
				for i := range scores {
					for range c.questions {
						scores[i] = append(scores[i], c.draw(r))
					}
					for _, earlier := range scores[:i] {
						ps = append(ps, testenv.Must(stats.SignFlip(stats.Gaps(scores[i], earlier), stats.Resampling{})))
					}
				}
				if slices.Min(stats.Holm(ps)) < 0.05 {
					anyFound++
				}
				pairs += float64(len(ps))
				found += float64(len(slices.DeleteFunc(ps, func(p float64) bool { return p >= 0.05 })))
			}
			t.Logf("%.1f%% of pairs alone, and any pair in %.1f%% of leaderboards", 100*found/pairs, 100*anyFound/float64(trials))
			if alone := found / pairs; alone < 0.035 || alone > 0.06 || anyFound/float64(trials) > 0.07 {
				t.Error("want about 5% of pairs, and at most that of leaderboards")
			}
		})
	}
}
