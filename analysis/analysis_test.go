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

var near = testenv.Near

// rows invents n lines of JSON. Each gets the id q0, q1 and so on, and the fields that more returns.
func rows(n int, more func(i int) string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, "{\"id\": \"q%d\", %s}\n", i, more(i))
	}
	return text.String()
}

func verdicts(n int, right func(i int) bool) string {
	return rows(n, func(i int) string { return fmt.Sprintf(`"correct": %v`, right(i)) })
}

// open opens texts as the runs a, b, c and so on.
func open(t *testing.T, options analysis.Options, texts ...string) analysis.Study {
	t.Helper()
	var paths []string
	for i, text := range texts {
		paths = append(paths, testenv.File(t, string(rune('a'+i))+".jsonl", text))
	}
	if options.Gold != "" {
		options.Gold = testenv.File(t, "gold.jsonl", options.Gold)
	}
	s, err := analysis.OpenWith(options, paths...)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestTotalsAgainstIndependentValues(t *testing.T) {
	for _, c := range []struct {
		a, b, n    int
		pMin, pMax float64
	}{
		{1808, 1832, 1978, 1.192092896e-07, 0.1956377218},
		{1873, 1832, 1978, 9.094947018e-13, 0.01142830974},
		{472, 467, 500, 0.0625, 0.6089207154},
		{129, 124, 133, 0.0625, 0.2668457031},
		{117, 115, 133, 0.5, 0.8641662404},
		{73, 75, 78, 0.5, 0.7265625},
		{1425, 1410, 1540, 6.103515625e-05, 0.3711268325},
		{440, 427, 500, 0.000244140625, 0.2980706634},
		{440, 402, 500, 7.275957614e-12, 0.00311962329},
		{440, 386, 500, 1.110223025e-16, 5.163850934e-05},
		{1894, 1862, 1978, 4.656612873e-10, 0.02812540723},
		{1873, 1808, 1978, 5.421010862e-20, 0.000106222113},
		{1868, 1820, 1978, 7.105427358e-15, 0.004008164302},
		{1873, 1862, 1978, 0.0009765625, 0.5012449185},
		{442, 247, 589, 3.982729778e-59, 5.918015138e-19},
		{43, 49, 93, 0.03125, 0.6024122777},
		{1934, 1918, 1986, 3.051757812e-05, 0.1706452131},
	} {
		p := analysis.FromTotals(c.a, c.b, c.n)
		near(t, "smallest p", p.PMin, c.pMin, 1e-9*c.pMin)
		near(t, "largest p", p.PMax, c.pMax, 1e-9*c.pMax)
	}
	for _, c := range []struct {
		figure string
		n      int
		want   string
	}{
		{"92.63", 1982, "1,836/1,982"}, {"92.63%", 1986, ""}, {"0.9263", 1978, ""}, {"96.30", 1986, ""}, {"96.3", 1986, "1,912 or 1,913 of 1,986"},
		{"94.14", 1978, "1,862/1,978"}, {"96.58", 1986, "1,918/1,986"}, {"96.58", 1982, ""}, {"95.2", 470, ""}, {"89.5", 78, ""}, {"89,5", 133, "119/133"},
	} {
		if count := analysis.Attainable(c.figure, c.n).Rows[0]; count.Attainable != (c.want != "") || count.Attainable && count.String() != c.want {
			t.Errorf("%s of %d: %+v", c.figure, c.n, count)
		}
	}
	r := analysis.FromRecord(44, 31, 425, 0.02)
	near(t, "p", r.P, 0.1654279417, 1e-9)
	near(t, "low", r.Low, -0.008, 5e-4)
	near(t, "high", r.High, 0.060, 5e-4)
	if r.Verdict != analysis.Undecided || analysis.FromRecord(44, 31, 425, 0.06).Verdict != analysis.Equivalent {
		t.Errorf("parity should be shown within 6 points and not within 2")
	}
}

func wantFinding(t *testing.T, s analysis.Study, code, text string) {
	t.Helper()
	found := s.Findings()
	if !slices.ContainsFunc(found.Rows, func(f analysis.Finding) bool { return f.Code == code && strings.Contains(f.Message, text) }) {
		t.Errorf("no finding %s with %q:\n%v", code, text, found)
	}
}

func TestErrorsStayInTheDenominator(t *testing.T) {
	s := open(t, analysis.Options{}, rows(5, func(i int) string {
		return []string{`"score": 1`, `"score": 1`, `"score": 0`, `"error": "timeout"`, `"score": NaN`}[i]
	}))
	if score := s.Scores().Rows[0]; score.Metric != "accuracy" || score.Mean != 0.4 || score.N != 5 || score.Errors != 2 {
		t.Errorf("got %+v", score)
	}
	wantFinding(t, s, "errors", "from 40.0% to 80.0%")
}

func TestIntervalsHaveWidthAtTheEnds(t *testing.T) {
	for _, method := range []string{"auto", "bootstrap"} {
		s := open(t, analysis.Options{Interval: method}, verdicts(20, func(int) bool { return true }), verdicts(20, func(int) bool { return true }))
		near(t, "20 of 20", s.Scores().Rows[0].Low, 0.8389, 5e-5)
		if c := s.Compare().Rows[0]; !(c.Low < 0 && c.High > 0) {
			t.Errorf("identical runs: %+v", c)
		}
	}
	near(t, "0 of 50", testenv.Must(analysis.Mean(make([]float64, 50), nil)).High, 0.0713, 5e-5)
	if e := testenv.Must(analysis.Mean([]float64{4, 4, 4}, nil)); !math.IsNaN(e.Low) {
		t.Errorf("constant unbounded scores got %+v", e)
	}
}

func TestRunsArePaired(t *testing.T) {
	s := open(t, analysis.Options{}, verdicts(100, func(i int) bool { return i < 60 }), verdicts(100, func(i int) bool { return i < 68 }))
	if c := s.Compare().Rows[0]; c.P != 0.0078125 || c.Losses != 8 || c.Verdict != analysis.Worse {
		t.Errorf("got %+v", c)
	}
	if flips := s.Flips("", "", ""); len(flips.Rows) != 8 || flips.Rows[0].ID != "q60" || flips.Rows[0].Winner != "b" {
		t.Errorf("got %+v", flips.Rows)
	}
}

func TestGradedScoresAreDecidedByTheirMean(t *testing.T) {
	// Many tiny wins against a few large losses: the sign test says better, and the mean says nothing.
	a := rows(100, func(i int) string { return `"score": ` + []string{"0.51", "0.41"}[max(0, i%10-8)] })
	c := open(t, analysis.Options{}, a, rows(100, func(int) string { return `"score": 0.5` })).Compare().Rows[0]
	if c.PSign > 1e-10 || c.P < 0.5 || c.Verdict != analysis.Undecided {
		t.Errorf("got %+v", c)
	}
}

func TestTheIdealRankingComesFromTheGold(t *testing.T) {
	gold := `{"id": "q1", "gold": ["a", "b"]}` + "\n" + `{"id": "q2", "gold": ["c"]}`
	s := open(t, analysis.Options{Gold: gold}, `{"id": "q1", "ranked": ["a", "x"]}`)
	near(t, "ndcg@10", s.Scores("ndcg@10").Rows[0].Mean, 0.3066, 5e-5)
	wantFinding(t, s, "unanswered", "1 of")
	s = open(t, analysis.Options{}, `{"id": 1, "ranked": ["a", "a", "b"], "gold": ["a", "b", "b"]}`)
	near(t, "a repeated item", s.Scores("recall@2").Rows[0].Mean, 0.5, 0)
}

func TestDifferentQuestionSets(t *testing.T) {
	labelled := func(n int) string {
		return rows(n, func(i int) string { return fmt.Sprintf(`"category": "c%d", "correct": true`, i/10) })
	}
	for _, c := range []struct {
		shorter int
		on      string
		n, wins int
	}{{20, "", 20, 0}, {25, "", 0, 0}, {25, "shared", 25, 0}, {25, "all", 30, 5}} {
		s := open(t, analysis.Options{On: c.on}, labelled(30), labelled(c.shorter))
		if got := s.Compare().Rows; c.n == 0 {
			wantFinding(t, s, "different-questions", `Options.On = "shared"`)
			near(t, "comparisons", float64(len(got)), 0, 0)
		} else if got[0].N != c.n || got[0].Wins != c.wins || got[0].On == "" {
			t.Errorf("%+v: got %+v", c, got[0])
		}
	}
}

func TestRowOrderChangesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	graded := func() string {
		return rows(300, func(i int) string { return fmt.Sprintf(`"cluster": %d, "score": %v`, i%7, random.Float64()) })
	}
	shuffled := func(text string) string {
		lines := slices.Collect(strings.Lines(text))
		random.Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
		return strings.Join(lines, "")
	}
	a, b := graded(), graded()
	first, second := open(t, analysis.Options{}, a, b), open(t, analysis.Options{}, shuffled(a), shuffled(b))
	if !slices.Equal(first.Scores().Rows, second.Scores().Rows) || !slices.Equal(first.Compare().Rows, second.Compare().Rows) {
		t.Errorf("%v\n%v", first.Compare().Rows, second.Compare().Rows)
	}
}

func TestFindings(t *testing.T) {
	half := func(extra string) string {
		return rows(40, func(i int) string { return fmt.Sprintf(`"correct": %v%s`, i%2 == 0, extra) })
	}
	document := func(header, lines string) string {
		return "{" + header + `, "results": [` + strings.ReplaceAll(strings.TrimSpace(lines), "\n", ",") + "]}"
	}
	asked := func(format string) string {
		return rows(40, func(i int) string { return fmt.Sprintf(`"correct": %v, "question": "`+format+`"`, i%3 == 0, i) })
	}
	for _, c := range []struct {
		code, text string
		files      []string
	}{
		{"reported-mismatch", "0.713", []string{document(`"accuracy": 0.713`, half(""))}},
		{"reported-other-rule", "errors left out", []string{document(`"accuracy": 0.5, "x": 1`, half("")+`{"id": "e", "error": "x"}`)}},
		{"identical-runs", "same", []string{half(""), half(`, "note": 1`)}},
		{"constant-metric", "is 0", []string{verdicts(12, func(int) bool { return false })}},
		{"empty-responses", "to 51.2%", []string{half(`, "response": "x"`) + `{"id": "e", "correct": false, "response": ""}`}},
		{"below-chance", "25.0%", []string{rows(80, func(int) string { return `"correct": false, "options": ["a", "b", "c", "d"], "answer": 1` })}},
		{"duplicate-option", "q0", []string{rows(2, func(int) string { return `"options": ["x", "x", "y"], "answer": 0` })}},
		{"no-shared-metric", "accuracy=score", []string{half(""), rows(40, func(int) string { return `"score": 0.3` })}},
		{"different-gold", "40 questions", []string{half(`, "ranked": ["a"], "gold": ["a"]`), half(`, "ranked": ["a"], "gold": ["a", "b"]`)}},
		{"different-questions", "different question texts", []string{asked("Where is %d?"), asked("Who made %d?")}},
		{"short-lists", "hit@10", []string{half(`, "ranked": ["a"], "gold": ["a"]`)}},
	} {
		t.Run(c.code, func(t *testing.T) {
			wantFinding(t, open(t, analysis.Options{}, c.files...), c.code, c.text)
		})
	}
	if found := open(t, analysis.Options{}, document(`"accuracy": 50.0`, half("")), asked("%d")).Findings(); len(found.Rows) > 0 {
		t.Errorf("clean files have findings:\n%v", found)
	}
}

func TestLeadersAndGate(t *testing.T) {
	above := func(k int) string { return verdicts(200, func(i int) bool { return i < k }) }
	s := open(t, analysis.Options{}, above(100), above(182), above(180))
	var got []string
	for _, r := range s.Leaders("").Rows {
		got = append(got, fmt.Sprint(r.Run, " ", r.BestRank, r.WorstRank, r.Leading))
	}
	if want := []string{"b 1 2 true", "c 1 2 true", "a 3 3 false"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	for _, c := range []struct {
		runs   []string
		floor  float64
		passes bool
	}{{[]string{"c", "b"}, 0, true}, {[]string{"a", "b"}, 0, false}, {[]string{"c", "b"}, 0.9, true}, {[]string{"c", "b"}, 0.905, false}} {
		if gate := testenv.Must(s.Select(c.runs...)).WithBaseline("b").Gate(c.floor); gate.Err != nil || gate.Passed != c.passes {
			t.Errorf("%+v:\n%v", c, gate)
		}
	}
	short := open(t, analysis.Options{Baseline: "b"}, verdicts(150, func(int) bool { return true }), above(180))
	if short.Gate(0).Passed {
		t.Error("a run that lost a quarter of its questions passed the gate")
	}
}

func TestNoiseFloorCoversReruns(t *testing.T) {
	s := simulation{rand.New(rand.NewPCG(7, 8))}
	rerun := func() string {
		return verdicts(300, func(i int) bool { return s.coin([]float64{1, 1, 0.5, 0.9, 0}[i%5]) == 1 })
	}
	// Sixty questions have a variance of 0.25, and sixty of 0.09.
	want := 1.96 * math.Sqrt(2*60*(0.25+0.09)) / 300
	floor := open(t, analysis.Options{}, rerun(), rerun(), rerun(), verdicts(300, func(int) bool { return true })).Noise("", "a", "b", "c").Rows[0]
	near(t, "floor", floor.Floor, want, 0.15*want)
	if len(floor.Gaps) != 1 || !floor.Gaps[0].Exceeds {
		t.Errorf("got %+v", floor)
	}
}

func TestCostsLeaveOutWhatWasNotRecorded(t *testing.T) {
	s := open(t, analysis.Options{}, rows(4, func(i int) string {
		return []string{`"correct": true, "tokens": 100`, `"correct": false, "tokens": 300`, `"correct": true`, `"correct": true, "latency_ms": 0`}[i]
	}), verdicts(4, func(int) bool { return true }))
	costs := s.Costs("").Rows
	if len(costs) != 2 || costs[0].N != 2 || costs[0].PerQuestion != 200 || costs[0].PerRight != 400 || !math.IsNaN(costs[1].PerQuestion) {
		t.Errorf("got %+v", costs)
	}
}

func TestABlindRuleIsScoredOnHeldOutFolds(t *testing.T) {
	// With 100 categories of 10 and no leak, the best rule of each, scored in sample, would get about 43%.
	random := rand.New(rand.NewPCG(3, 4))
	quiz := func(leaks bool) analysis.Check {
		return open(t, analysis.Options{}, rows(1000, func(i int) string {
			answer := random.IntN(4)
			if leaks {
				answer = 3 * (i % 2)
			}
			return fmt.Sprintf(`"category": "c%d", "correct": true, "options": ["w", "xx", "yyy", "zzzz"], "answer": %d`, i%100, answer)
		})).Artefacts("").Rows[0]
	}
	near(t, "without a leak", quiz(false).Value, 0.25, 0.05)
	near(t, "with one", quiz(true).Value, 1, 0)
}

func TestLengthBiasIsMeasuredWithinCategories(t *testing.T) {
	bias := func(right func(i int) bool) analysis.Check {
		return open(t, analysis.Options{}, rows(400, func(i int) string {
			return fmt.Sprintf(`"category": "c%d", "correct": %v, "response": %q`, i/200, right(i), strings.Repeat("x", 1+i%2+10*(i/200)))
		})).Artefacts("").Rows[0]
	}
	near(t, "longer answers pass", bias(func(i int) bool { return i%2 == 1 || i%4 == 0 }).Value, 0.5, 1e-12)
	near(t, "one category is longer and easier", bias(func(i int) bool { return i >= 200 || i%4 < 2 }).Value, 0, 1e-12)
}

func TestPowerAgreesWithTheTextbookAndAllowsForClusters(t *testing.T) {
	for n, want := range map[int]float64{1540: 0.032, 500: 0.056, 96: 0.128} {
		near(t, "detectable gap", analysis.Power(analysis.Design{N: n, Discordance: 0.2}).Rows[0].Gap, want, 5e-4)
	}
	size := analysis.Power(analysis.Design{Gap: 0.06, Discordance: 0.2, ClusterSize: 50, ICC: 0.02}).Rows[0]
	s, found := simulation{rand.New(rand.NewPCG(1, 1))}, 0.0
	for range 1000 {
		// A correlation of 0.11 in who wins is one of 0.02 in the gaps, since four in five are ties.
		if testenv.Must(analysis.Gap(s.pair(slices.Repeat([]int{50}, size.Clusters), 0.2, 0.65, 0.11))).P < 0.05 {
			found++
		}
	}
	near(t, "power", found/1000, 0.82, 0.05)
}

func TestImpossibleArgumentsAreErrors(t *testing.T) {
	s := testenv.Must(analysis.Example())
	for name, r := range map[string]analysis.Result{
		"no such metric": s.Scores("hit@0"), "bare recall": s.Compare("recall"), "no such field": s.ScoresBy("colour"),
		"margin in points": s.WithMargin(2).Compare(), "no such baseline": s.WithBaseline("x").Compare(),
		"no study": analysis.Study{}.Probes(), "no figure": s.Explain("high"), "sample too large": s.Subsample(999, ""),
		"one repeat": s.Noise("", "graph"), "no gate": s.Gate(0), "count over n": analysis.FromTotals(6, 1, 5),
		"no record": analysis.FromRecord(0, 0, 0, 0), "over 100%": analysis.Attainable("120", 10),
		"gap over discordance": analysis.Power(analysis.Design{Gap: 0.3, Discordance: 0.1}),
	} {
		if r.Failure() == nil || r.Frame().Err == nil || !strings.Contains(r.String(), "error") {
			t.Errorf("%s gave no error:\n%v", name, r)
		}
	}
	if s.Compare("nope").Figure().Save(t.TempDir()+"/f.pdf") == nil {
		t.Error("the figure of a failed result was saved")
	}
}
