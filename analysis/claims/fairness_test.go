package claims

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/testenv"
	"github.com/assay/assay/loaders/benchmarks"
)

func checkText(t *testing.T, text string) Audit {
	t.Helper()
	a, err := Check(testenv.FileIn(t, ".", "claims.yaml", "version: 1\n"+text+"\n"))
	if err != nil {
		t.Fatal(err)
	}
	return a
}

// inventLoCoMo writes a run with so many right in each of the four numbered categories.
func inventLoCoMo(t *testing.T, name string, right ...int) {
	var rows strings.Builder
	for _, c := range benchmarks.Named("LoCoMo").Clusters {
		index := 0
		for category, n := range c.Counts[:len(right)] {
			for range n {
				fmt.Fprintf(&rows, `{"id": "%s_q%d", "category": %d, "correct": %v}`+"\n", c.Name, index, category+1, right[category] > 0)
				right[category], index = right[category]-1, index+1
			}
		}
	}
	testenv.FileIn(t, ".", name, rows.String())
}

func TestASourceMayNameCategoriesItsOwnWay(t *testing.T) {
	isolate(t)
	inventLoCoMo(t, "a.jsonl", 200, 250, 60, 700) // 70.92%, 77.88%, 62.50% and 83.23%
	inventLoCoMo(t, "b.jsonl", 170, 190, 40, 600)
	const runs = "runs: {a: {file: a.jsonl}, b: {file: b.jsonl}}\nclaims:\n"
	a := checkText(t, runs+`
  - {kind: score, run: a, slice: single-hop, value: 70.92}
  - {kind: score, run: a, slice: multi-hop, value: 62.50}
  - {kind: score, run: a, slice: Open Domain, value: 84.23}
  - {kind: gap, run: a, against: b, slice: single-hop, value: 10.64 points}
  - {kind: score, run: b, slice: multi-hop, value: 50.00}`)
	want(t, a, "1", Confirmed, "single-hop is the 282 questions that Assay calls multi-hop")
	want(t, a, "2", Confirmed, "60/96")
	want(t, a, "3", Contradicted, "700/841")
	want(t, a, "4", Confirmed, "30/0/252")
	want(t, a, "5", Contradicted, "40/96")

	for _, c := range [][3]string{
		{"{kind: score, run: a, slice: single-hop, value: 70.92}", Confirmed, "200/282"},
		{"{kind: score, run: a, slice: single-hop, value: 71%}", Consistent, "few digits"},
		{"{kind: count, run: a, slice: single-hop, value: 282}", Consistent, "Assay calls multi-hop"},
		{"{kind: score, run: a, value: 73.63}", Consistent, "mean of the categories' means"},
		{"{kind: score, run: a, value: 83.23}", Contradicted, "single-hop only"},
		{"{kind: score, run: a, slice: temporal, value: 83.23}, {kind: count, run: b, value: 1540}, " +
			"{kind: score, run: b, slice: multi-hop, value: 60.28}", Confirmed, "700/841"},
		{"{kind: score, run: a, slice: single-hop, value: 62.50}, {kind: score, run: b, slice: single-hop, value: 60.28}",
			Consistent, "of b say otherwise"},
		// One category cannot stand for two names.
		{"{kind: score, run: a, slice: temporal, value: 83.23}, {kind: score, run: a, slice: single-hop, value: 83.23}",
			Contradicted, "single-hop only"},
		{"{kind: score, run: {questions: LoCoMo, slice: single-hop, n: 841}, value: 70.92}", Consistent, "200/282"},
	} {
		want(t, checkText(t, runs+"  ["+c[0]+"]"), "1", c[1], c[2])
	}

	options := Options{Benchmark: "locomo", Attach: map[string]string{"A": "a.jsonl"}}
	want(t, checkTable(t, options, headings+"A,70.92,62.50,83.23,77.88,78.57\n"), "1a", Confirmed, "own names")
}

func TestNamedCategoriesMoveOnlyAllTogether(t *testing.T) {
	isolate(t)
	results(t, "a.jsonl", map[string][2]int{"maths": {161, 200}, "code": {30, 50}})
	const one = "runs: {a: {file: a.jsonl}}\nclaims:\n  - {kind: score, run: a, slice: code, value: 80.5}\n"
	want(t, checkText(t, one), "1", Contradicted, "maths only")
	want(t, checkText(t, one+"  - {kind: score, run: a, slice: maths, value: 60.0}"), "1", Confirmed, "Assay calls maths")
}

func TestStatedTotalsMustMatchTheRows(t *testing.T) {
	invent(t)
	for stated, problems := range map[string]int{
		"score: 80%, n: 100": 0, "score: 95%": 1, "right: 81, n: 100": 1, "score: 80%, n: 150": 1, "scores: {tokens: 900}": 1,
	} {
		a := checkText(t, "runs: {a: {file: fast.jsonl, "+stated+"}, b: {file: slow.jsonl}}\nclaims: [{kind: beats, run: a, against: b}]")
		if a.Problems() != problems || len(a.Rows) != 1+problems {
			t.Errorf("%s:\n%v", stated, a)
		}
	}
}

func TestOnAllReachesEveryClaim(t *testing.T) {
	invent(t)
	a := checkText(t, `on: all
runs: {fast: {file: fast.jsonl}, part: {file: part.jsonl, score: 50%}}
claims:
  - {kind: score, run: part, value: 40%}
  - {kind: score, run: part, value: 50%}
  - {kind: score, run: part, value: 50%, n: 80}
  - {kind: count, run: part, of: wrong, value: 60}
  - {kind: saturated, run: part}
  - {kind: gap, run: fast, against: part, value: 40 points}
  - {kind: gap, run: {score: 90%, n: 100}, against: part, value: 50 points}`)
	want(t, a, "1", Confirmed, "0 on the 20 questions")
	want(t, a, "2", Contradicted, "40/100")
	want(t, a, "3", Confirmed, "its own questions")
	want(t, a, "4", Confirmed, "60 wrong")
	want(t, a, "5", Contradicted, "misses 60")
	want(t, a, "6", Confirmed, "+40.0")
	want(t, a, "7", Consistent, "+50.00")
}

func TestTheBasisAndTheOpening(t *testing.T) {
	invent(t)
	a := checkText(t, `runs:
  fast: {file: fast.jsonl, system: Swift}
  high: {right: 450, n: 500}
  near: {right: 440, n: 500}
  low: {right: 300, n: 500}
claims:
  - {kind: score, run: fast, value: 80%}
  - {kind: score, run: high}
  - {kind: beats, run: high, against: low}
  - {kind: beats, run: high, against: near}
  - {kind: other, run: fast, needs: the logs.}
  - {kind: beats, run: low, against: near}`)
	for i, basis := range []string{FromRows, TotalsAllow, TotalsProve, TotalsAllow, NoBasis, TotalsProve} {
		if a.Rows[i].Basis != basis {
			t.Errorf("want %s: %+v", basis, a.Rows[i])
		}
	}
	const opening = "Of 6 claims, 1 holds by the rows, 1 is proved by the totals and 2 are only allowed by the totals. " +
		"1 claim does not stand as worded: “low beats near” (claim 6) is contradicted. 1 cannot be checked on this evidence (claim 5)."
	order := strings.Join(lists.Map(a.Ordered(), func(v Verdict) string { return v.ID }), "")
	if first := a.Rows[0]; a.Opening() != opening || order != "654312" || first.System != "Swift" || first.Evidence[0].SHA256 == "" {
		t.Errorf("%s\n%s\n%+v", a.Opening(), order, first)
	}
}

// The file has every key of version 1 as it was first released, and the verdicts are those that it got then.
func TestVersionOneOpensWhole(t *testing.T) {
	text := string(testenv.Must(os.ReadFile("testdata/version-1.yaml")))
	invent(t)
	testenv.FileIn(t, ".", "lanes.csv", "system,id,correct\nx,1,1\nx,2,0\ny,1,1\ny,2,1\n")
	testenv.FileIn(t, ".", "odd.jsonl", `{"k": 1, "v": true, "shelf": "a"}`+"\n"+`{"k": 2, "v": false, "shelf": "b"}`)
	testenv.FileIn(t, ".", "odd.yaml", "version: 1\nid: k\nscores: [{name: accuracy, path: v}]\n")
	a := testenv.Must(Check(testenv.FileIn(t, ".", "claims.yaml", text)))
	for _, v := range a.Rows {
		if !strings.HasPrefix(v.ID, v.Verdict) {
			t.Errorf("%s is %s: %s", v.ID, v.Verdict, v.Reason)
		}
	}
	if len(a.Rows) != 20 {
		t.Errorf("there are %d verdicts", len(a.Rows))
	}
}

func TestAClaimAsksForAnUnknownDirection(t *testing.T) {
	invent(t)
	for name, base := range map[string]float64{"calm": 0.1, "rude": 0.4} {
		var rows strings.Builder
		for i := range 50 {
			fmt.Fprintf(&rows, `{"id": %d, "drift": %v}`+"\n", i, base+float64(i)/500)
		}
		testenv.FileIn(t, ".", name+".jsonl", rows.String())
	}
	a := checkText(t, `metrics: [drift]
runs: {calm: {file: calm.jsonl}, rude: {file: rude.jsonl}}
claims:
  - {kind: beats, run: rude, against: calm}
  - {kind: beats, run: rude, against: calm, better: lower}
  - {kind: beats, run: calm, against: rude, better: lower, wins: 50, losses: 0}
  - {kind: gap, run: rude, against: calm, value: 30 points}
  - {kind: beats, metric: drift, run: {score: 40%}, against: {score: 10%}}
  - {kind: beats, metric: perplexity, run: {score: 4.1}, against: {score: 9.3}}`)
	want(t, a, "1", Unchecked, "better: lower")
	want(t, a, "2", Contradicted, "calm is ahead")
	want(t, a, "3", Confirmed, "50/0/0")
	want(t, a, "4", Confirmed, "")
	want(t, a, "5", Unchecked, "direction of drift")
	want(t, a, "6", Consistent, "-5.2")
	if a.Problems() != 3 {
		t.Errorf("%d problems", a.Problems())
	}
}
