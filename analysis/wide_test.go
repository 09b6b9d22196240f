package analysis_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/internal/testenv"
)

// halves invents a run of 100 questions in category x and 100 in y, right on the first so many of each.
func halves(x, y int) string {
	return rows(200, func(i int) string {
		if i < 100 {
			return fmt.Sprintf(`"category": "x", "correct": %v`, i < x)
		}
		return fmt.Sprintf(`"category": "y", "correct": %v`, i-100 < y)
	})
}

func cellOf(t *testing.T, w analysis.Wide, system, column string) analysis.Cell {
	t.Helper()
	i := slices.IndexFunc(w.Rows, func(c analysis.Cell) bool { return c.System == system && c.Column == column })
	if i < 0 {
		t.Fatalf("no cell for %s in %s:\n%s", system, column, w)
	}
	return w.Rows[i]
}

func wantLines(t *testing.T, got fmt.Stringer, lines ...string) {
	t.Helper()
	for _, want := range lines {
		if !strings.Contains(strings.Join(strings.Fields(got.String()), " "), want) {
			t.Errorf("no %q in\n%s", want, got)
		}
	}
}

// The runs are nested, so a lead of d questions has the sign test's p = 2^(1−d).
func TestWideCorrectsOverTheWholeTable(t *testing.T) {
	s := open(t, analysis.Options{}, halves(80, 60), halves(73, 60), halves(50, 61))
	w := s.Wide("category")
	// Of nine tests, four are far smaller than a's lead of 7 over b, so that becomes 5/64.
	for _, want := range []struct {
		system, column, beats string
		mean                  float64
		leading               bool
	}{
		{"a", "x", "c", 0.8, true}, {"b", "x", "c", 0.73, true}, {"c", "x", "", 0.5, false},
		{"a", "y", "", 0.6, true}, {"c", "y", "", 0.61, true},
		{"a", "Overall", "c", 0.7, true}, {"b", "Overall", "c", 0.665, true}, {"c", "Overall", "", 0.555, false},
	} {
		c := cellOf(t, w, want.system, want.column)
		if math.Abs(c.Mean-want.mean) > 1e-12 || c.Leading != want.leading || strings.Join(c.Beats, "") != want.beats {
			t.Errorf("got %+v, want %+v", c, want)
		}
	}
	wantLines(t, w, "System x y Overall n = 100 n = 100 n = 200 (a) a •80.0c •60.0 •70.0c", "over 9 comparisons")

	// Against b there are six tests, and c's two are smaller, so the same lead becomes 4/64.
	against := s.WithBaseline("b").Wide("category").With(analysis.Style{Gaps: true, Wins: true, Digits: 2})
	near(t, "p", cellOf(t, against, "a", "x").PAdjusted, 4.0/64, 1e-12)
	wantLines(t, against, "50.00▽ (-23.00; 0/23/77)", "6 comparisons with the baseline")
}

func TestWideHoldsItsLevel(t *testing.T) {
	const studies = 150
	r, wrong := rand.New(rand.NewPCG(1, 2)), 0
	for range studies {
		text := []byte("system,id,category,correct\n")
		for i := range 5 * 120 {
			text = fmt.Appendf(text, "s%d,q%d,c%d,%d\n", i/120, i%120, i%3, r.IntN(2))
		}
		w := testenv.Must(analysis.Open(testenv.File(t, "same.csv", string(text)))).Wide("category")
		if len(w.Rows) != 20 {
			t.Fatal(w)
		}
		if slices.ContainsFunc(w.Rows, func(c analysis.Cell) bool { return !c.Leading || c.Beats != nil }) {
			wrong++
		}
	}
	if wrong > studies/20 {
		t.Errorf("%d of %d tables of equal systems told some apart", wrong, studies)
	}
}

func TestWideByBenchmark(t *testing.T) {
	file := func(name, prefix string, n, right int) string {
		return testenv.File(t, name, strings.ReplaceAll(verdicts(n, func(i int) bool { return i < right }), `"q`, `"`+prefix))
	}
	paths := []string{
		file("ours_maths.jsonl", "m", 100, 80), file("theirs_maths.jsonl", "m", 100, 73),
		file("ours_law.jsonl", "l", 400, 200), file("theirs_law.jsonl", "l", 400, 100),
	}
	s := testenv.Must(analysis.Open(paths...))
	w := s.Wide("benchmark")
	near(t, "the plain mean", cellOf(t, w, "ours", "Overall").Mean, 0.65, 1e-12)
	wantLines(t, w, "maths law Overall", "(a) ours •80.0b •50.0b •65.0b (b) theirs 73.0 25.0 49.0")
	if got := s.WithBaseline("theirs").Wide("benchmark"); math.Abs(cellOf(t, got, "ours", "maths").PAdjusted-1.0/64) > 1e-12 {
		t.Errorf("another benchmark changed a test:\n%+v", got.Rows)
	}
	for name, err := range map[string]error{
		"table": s.Wide("metric").Err, "scores": s.Scores().Figure().Err, "gaps": s.Compare().Figure().Err,
	} {
		if err == nil || !strings.Contains(err.Error(), "OnBenchmark") {
			t.Errorf("the %s mixed benchmarks: %v", name, err)
		}
	}
	wantLines(t, s.OnBenchmark("law").Wide("metric"), "ours_law •50.0b")
}

func TestQuotedRowsAreMarkedAndNeverTested(t *testing.T) {
	s := open(t, analysis.Options{}, halves(80, 60), halves(50, 50))
	s.Entries = []analysis.Entry{{Name: "paper", Source: "a paper", Quotes: []analysis.Quote{
		{Score: "99", N: 200}, {Category: "X", Score: "0.8"}, {Category: "y", Right: 1, N: 50},
	}}}
	w := s.WithBaseline("b").Wide("category").With(analysis.Style{Gaps: true, Wins: true, Intervals: true})
	c := cellOf(t, w, "paper", "Overall")
	if !c.Quoted || c.Leading || c.Verdict != "" || !math.IsNaN(c.Low) || !cellOf(t, w, "a", "Overall").Leading {
		t.Errorf("got %+v", c)
	}
	near(t, "its gap", c.Gap, 0.49, 1e-12)
	near(t, "0.8 beside 99", cellOf(t, w, "paper", "x").Mean, 0.008, 1e-12)
	if gap := cellOf(t, w, "paper", "y").Gap; !math.IsNaN(gap) {
		t.Errorf("50 questions were set against 100: %v", gap)
	}
	wantLines(t, s.Wide("category"), "paper † 0.8 2.0 (n = 50) 99 ", "† Quoted from a paper, and not tested", "over 3 comparisons")
	wantLines(t, w, "No count of the questions gives what is quoted for paper on x.")
	both := s
	both.Entries = append(slices.Clone(s.Entries), analysis.Entry{Name: "post", Quotes: []analysis.Quote{{Score: "9%"}}})
	wantLines(t, both.Wide("metric"), "† Quoted (paper from a paper), and")
	if f := w.Figure(); !strings.Contains(f.Alt, "paper: 99.0% (quoted)") {
		t.Errorf("got %q, %v", f.Alt, f.Err)
	}
	if c := cellOf(t, s.WithBaseline("paper").Wide("metric"), "a", "accuracy"); c.Verdict != "" || math.Abs(c.Gap+0.29) > 1e-12 {
		t.Errorf("against a quoted baseline: %+v", c)
	}
}

func TestQuotesTakeTheScaleOfTheirMetric(t *testing.T) {
	for _, c := range []struct {
		metric, first, second, want string
	}{
		{"rating", "4.8", "0.9", "a † 4.8 b † 0.9"},
		{"accuracy", "92.4", "0.880", "a † 92.4 b † 88.0"},
		{"R@10", "96.58%", "93.9", "a † 96.58 b † 93.9"},
		{"mrr@10", "0.9147", "0.88", "a † 0.9147 b † 0.88"},
		{"accuracy", "104", "3", "104 is no accuracy"},
	} {
		s := analysis.Study{Entries: []analysis.Entry{
			{Name: "a", Quotes: []analysis.Quote{{Metric: c.metric, Score: c.first}}},
			{Name: "b", Quotes: []analysis.Quote{{Metric: c.metric, Score: c.second}}},
		}}
		wantLines(t, s.Wide("metric"), c.want)
	}
}

func TestAScoreOnOtherQuestionsIsSetApart(t *testing.T) {
	part := strings.Join(strings.SplitAfter(halves(100, 0), "\n")[:100], "")
	w := open(t, analysis.Options{}, halves(80, 60), halves(50, 50), part).Wide("category")
	if c := cellOf(t, w, "c", "Overall"); !c.Apart || c.Leading || c.Beats != nil || !cellOf(t, w, "a", "Overall").Leading {
		t.Errorf("a perfect score on half the questions led:\n%s", w)
	}
	wantLines(t, w, "•100.0a,b – 100.0‡ (n = 100)")
	shared := open(t, analysis.Options{On: "shared"}, halves(80, 60), halves(50, 50), part).Wide("metric")
	wantLines(t, shared, "n = 100 (a) a 80.0b (b) b 50.0 (c) c •100.0a,b", "the questions that every run has")
}

func TestWideKnowsWhichWayIsBetter(t *testing.T) {
	s := open(t, analysis.Options{Metrics: []string{"wer"}}, cycling("wer", 0.4, 0.5, 0.7), cycling("wer", 0.1, 0.3, 0.2))
	w := s.Wide("metric").With(analysis.Style{Order: []string{"score"}})
	wantLines(t, w, "(a) b •0.", "Lower is better on wer")
	if cellOf(t, w, "a", "wer").Leading {
		t.Errorf("the higher error rate led:\n%s", w)
	}
}

func TestWideStyles(t *testing.T) {
	w := open(t, analysis.Options{}, halves(50, 50), halves(80, 60)).Wide("category")
	for want, style := range map[string]analysis.Style{
		"System Overall x y":              {Order: []string{"overall"}},
		"(a) b •80b •60b •70b (b) a 50":   {Order: []string{"score"}, Digits: analysis.NoDecimals},
		"Category a b x (n = 100) 50.0 •": {Transpose: true, NoMarks: true},
		"•80.0a [71.1, 86.7]":             {Intervals: true},
		"name one with Options.Baseline":  {Gaps: true},
	} {
		wantLines(t, w.With(style), want)
	}
	w.Rows = w.Rows[:2]
	if strings.Contains(w.String(), "Overall") || w.Frame().Nrow() != 2 {
		t.Errorf("the table does not follow its rows:\n%s", w)
	}
	if empty := (analysis.Wide{}); empty.Table().LaTeX() == "" || empty.Figure().Err == nil {
		t.Error("an empty table says nothing")
	}
}

func TestCostsOfTheRunAndOfTheSearch(t *testing.T) {
	timed := func(field string) string {
		return rows(10, func(i int) string { return fmt.Sprintf(`"correct": %v, "tokens": 100, %q: 500`, i < 5, field) })
	}
	searched := testenv.File(t, "search.yaml", "version: 1\nrecords: '[]'\nid: id\nscores: [{name: accuracy, path: correct}]\n"+
		"costs: {tokens: tokens, milliseconds: search_ms}\n")
	s := open(t, analysis.Options{}, timed("latency_ms"), timed("latency_ms"))
	s.Runs[1] = open(t, analysis.Options{Mapping: searched}, timed("search_ms")).Runs[0].Renamed("b")
	s.Entries = []analysis.Entry{
		{Name: "a"}, {Name: "b", Costs: map[string]float64{"tokens": 40, "ingest_calls": 2981}},
		{Name: "paper", Costs: map[string]float64{"tokens": 7000}, Quotes: []analysis.Quote{{Score: "90%"}}},
	}
	costs := s.Costs("")
	wantLines(t, costs, "b 40 80 stated paper 7,000 quoted", "search seconds a not recorded b 0.5", "b 2,981 stated")
	if f := costs.Figure(); !strings.Contains(f.Alt, "b: 50.0% at 40.0; paper†: 90.0% at 7000") || f.Trivial {
		t.Errorf("got %q, %v", f.Alt, f.Err)
	}
	if f := costs.FigureFor("search_seconds"); f.Plot.X.Label.Text != "Search latency (s)" || !f.Trivial {
		t.Errorf("got %q", f.Alt)
	}
}

func TestSettingsTellRunsApartAndDrawASweep(t *testing.T) {
	s := open(t, analysis.Options{}, halves(50, 50), halves(80, 60), halves(10, 10))
	s.Entries = []analysis.Entry{
		{Name: "a", System: "ours", Settings: map[string]float64{"top_k": 5, "seed": 1}},
		{Name: "b", System: "ours", Settings: map[string]float64{"top_k": 50, "seed": 1}},
	}
	wantLines(t, s.Wide("metric"), "ours (top k = 5) 50.0c", "ours (top k = 50) •70.0a,c")
	f := s.SweepFigure("top_k", "")
	if !slices.Equal(s.Settings(), []string{"top_k"}) || !strings.Contains(f.Alt, "ours: 50.0% at 5.000; ours: 70.0% at 50.0") {
		t.Errorf("got %v and %q, %v", s.Settings(), f.Alt, f.Err)
	}
}

func TestManyRunsAreOrderedAndSetAgainstTheBest(t *testing.T) {
	var texts []string
	for _, right := range []int{30, 90, 10, 70, 50, 20} {
		texts = append(texts, halves(right, right))
	}
	s := open(t, analysis.Options{}, texts...)
	for want, got := range map[string]string{
		"b: 90.0%; d: 70.0%; e: 50.0%; a: 30.0%":                s.Scores().Figure().Alt,
		"to b (points). d: −20.0, significant; e: −40.0":        s.Compare().Figure().Alt,
		"to e (points). b: +40.0, significant; d: +20.0":        s.WithBaseline("e").Compare().Figure().Alt,
		"d: wins 0, losses 40, ties 160; e: wins 0, losses 80,": s.Compare().TallyFigure().Alt,
	} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in %q", want, got)
		}
	}
}
