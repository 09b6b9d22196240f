package claims

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/testenv"
)

// Every table here is invented. LoCoMo has 841, 282, 96 and 321 questions under these headings.
const headings = "Method,Single-hop,Multi-hop,Open-domain,Temporal,Overall\n"

const (
	alder   = "Alder,83.23,70.92,62.50,77.88,78.57\n" // 700, 200, 60 and 250: 1,210 of 1,540
	birch   = "Birch,77.29,65.73,57.29,81.56,74.42\n" // 650, 211 of 321, 55 and 230 of 282
	cedar   = "Cedar,71.34,60.28,41.67,59.19,58.12\n" // 600, 170, 40 and 190, with their plain mean
	dogwood = "Dogwood,71.34,60.28,41.67,59.19,70.00\n"
	elm     = "Elm,71.34,60.28,41.67,59.19," // pooled, 64.94
)

var onLoCoMo = Options{Benchmark: "locomo"}

func checkTable(t *testing.T, options Options, text string) Audit {
	t.Helper()
	a, err := CheckWith(options, testenv.File(t, "table.csv", text))
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func want(t *testing.T, a Audit, id, outcome, reason string) {
	t.Helper()
	only := a.Only(id)
	if only.Err != nil || only.Rows[0].Verdict != outcome || !strings.Contains(only.Rows[0].Reason, reason) {
		t.Errorf("want %s %s, %q:\n%v", id, outcome, reason, a)
	}
}

func TestATable(t *testing.T) {
	isolate(t)
	a := checkTable(t, onLoCoMo, headings+alder+birch+cedar+dogwood)
	want(t, a, "1a", Consistent, "single-hop 700/841")
	want(t, a, "1b", Consistent, "pooled over their 1,540")
	want(t, a, "1c", Consistent, "64 questions of 1,540")
	want(t, a, "2a", Incomparable, "multi-hop and temporal swapped")
	want(t, a, "2b", Consistent, "1,540 questions. That is with multi-hop and temporal swapped")
	want(t, a, "3b", Consistent, "plain mean")
	want(t, a, "4b", Contradicted, "64.94% pooled and 58.12% as a plain mean")
	if first := a.Ordered()[0]; first.System != "Dogwood" || first.Evidence[0].Line != 5 || a.Problems() != 2 {
		t.Errorf("%+v, and %d problems", first, a.Problems())
	}
}

func TestTheOpeningSaysWhatEachRowDoes(t *testing.T) {
	isolate(t)
	opening := checkTable(t, onLoCoMo, headings+alder+birch+cedar+dogwood).Opening()
	for _, part := range []string{"pooled by size for Alder and Birch", "plain mean for Cedar",
		"Dogwood's Overall is contradicted, as it is neither", "multi-hop and temporal swapped"} {
		if !strings.Contains(opening, part) {
			t.Errorf("it lacks %q: %s", part, opening)
		}
	}
}

func TestLeadsAreAmongRivals(t *testing.T) {
	isolate(t)
	a := checkTable(t, onLoCoMo, "Backbone,Method,Overall\n-,Human,87.92\nbig,A,78.57\nbig,B,64.94\n"+
		"small,A,78.38\nsmall,B,74.42\n-,Average,78.50\n")
	leads := lists.Map(lists.Filter(a.Rows, func(v Verdict) bool { return v.Kind == "lead" }), func(v Verdict) string { return v.Says })
	if got := strings.Join(leads, "; "); got != "A (big) leads B (big) overall; A (small) leads B (small) overall" {
		t.Error(got)
	}
}

func TestATableMayBeOfAnyMetricOfItsFile(t *testing.T) {
	isolate(t)
	rows := "id,category,correct,f1\n"
	for i := range 30 {
		rows += fmt.Sprintf("q%d,%s,%v,%.2f\n", i, []string{"maths", "code"}[i/20], i%3 == 0, float64(i)/100)
	}
	options := Options{Sizes: map[string]int{"maths": 20, "code": 10}, Attach: map[string]string{"A": testenv.FileIn(t, ".", "a.csv", rows)}}
	a := checkTable(t, options, "Model,Maths,Code,Total\nA,9.50,24.50,14.50\n")
	want(t, a, "1a", Confirmed, "maths")
	want(t, a, "1b", Confirmed, "f1")
	want(t, checkTable(t, options, "Model,Maths,Code,Total\nA,45.00,30.00,40.00\n"), "1b", Contradicted, "10/30")
}

func TestMeansBesideOneOfTheirRuns(t *testing.T) {
	isolate(t)
	results(t, "a.jsonl", map[string][2]int{"maths": {161, 200}, "code": {30, 50}})
	options := Options{Sizes: map[string]int{"maths": 200, "code": 50}, Attach: map[string]string{"A": "a.jsonl"}}
	for row, outcome := range map[string]string{
		"81.83,61.33,77.73": Unchecked, "82.0 ± 1,62.0,78.0": Unchecked, "93.17,81.33,90.80": Unsupported,
		"93.0 ± 1,82.0,90.8": Unsupported, "82.00,62.00,78.00": Contradicted,
	} {
		a := checkTable(t, options, "Model,Maths,Code,Total\nA,"+row)
		want(t, a, "1a", outcome, "")
		want(t, a, "1b", outcome, "191/250")
	}
}

func TestOneWrongCellUnderOtherNamesIsNoMean(t *testing.T) {
	isolate(t)
	results(t, "a.jsonl", map[string][2]int{
		"single-hop": {700, 841}, "multi-hop": {200, 282}, "open-domain": {60, 96}, "temporal": {250, 321},
	})
	options := Options{Benchmark: "locomo", Attach: map[string]string{"A": "a.jsonl"}}
	want(t, checkTable(t, options, headings+"A,70.92,62.50,83.23,79.88,78.57\n"), "1a", Contradicted, "")
}

func TestAnAttachedFileWithoutTheTablesNames(t *testing.T) {
	isolate(t)
	options := Options{Benchmark: "locomo", Attach: map[string]string{"A": "a.jsonl"}}
	results(t, "a.jsonl", map[string][2]int{"w": {700, 841}, "x": {200, 282}, "y": {60, 96}, "z": {250, 321}})
	want(t, checkTable(t, options, headings+alder), "1a", Confirmed, "321 questions that Assay calls z")
	want(t, checkTable(t, options, headings+"A,83.23,70.92,62.50,81.00,78.57"), "1a", Contradicted, "250/321")
	results(t, "a.jsonl", map[string][2]int{"w": {700, 841}, "x": {510, 699}})
	want(t, checkTable(t, options, headings+alder), "1a", Unchecked, "1 of the 4")
	results(t, "a.jsonl", map[string][2]int{"": {1210, 1540}})
	a := checkTable(t, options, headings+alder)
	want(t, a, "1a", Consistent, "no categories")
	want(t, a, "1b", Confirmed, "1,210/1,540")
}

func TestAFigureThatMayBeAMeanFailsAStrictCheck(t *testing.T) {
	isolate(t)
	for run, problems := range map[string]int{"": 1, ", graded: true": 0, ", one_run: true": 1} {
		if a := checkText(t, "claims: [{kind: score, run: {score: 67.13%, n: 282"+run+"}}]"); a.Problems() != problems {
			t.Errorf("%d problems in %v", a.Problems(), a)
		}
	}
}

func TestWhatCouldExplainARow(t *testing.T) {
	isolate(t)
	for _, c := range [][4]string{
		{"A,83.2,70.9,62.5,77.9,78.6\nB,77.3,65.7,57.3,81.6,74.4\n", "2a", Incomparable, "swapped"},
		{alder + cedar + dogwood + "Fir,67.13,51.15,72.93,55.51,66.88\nGum,40.11,20.37,60.05,30.49,47.76\n" +
			"Hazel,50.27,33.19,80.41,44.03,64.36\n", "5a", Incomparable, "96, 841 and 282"},
		{birch, "1a", Consistent, "own names"},
		{alder + "Fir,67.13 ± 0.6,51.15 ± 0.3,72.93 ± 0.1,55.51 ± 0.3,62.14\n", "2a", Consistent, "need not be counts"},
		{alder + "Fir,67.13,51.15,72.93,55.51,62.14\n", "2a", Consistent, "add up"},
		{alder + "Fir,67.13,51.15,72.93,55.51,70.14\n", "2b", Unsupported, "could hold on others"},
		{"Fir,67.13,51.15,72.93,55.51,70.14\n", "1b", Unchecked, "could hold on others"},
		{"Fir,67.13,51.15,72.93,55.51,-\n", "1a", Unchecked, "several runs"},
		{alder + elm + "64.95\n", "2b", Consistent, "close"},
		{alder + elm + "65.11\n", "2b", Unchecked, "mean over several runs"},
		{alder + elm + "65.58\n", "2b", Unsupported, "another run"},
		{alder + elm + "70.49\n", "2b", Unsupported, "446 adversarial"}, // 1,400 of 1,986
		{alder + elm + "95.00\n", "2b", Contradicted, "neither"},
		{alder + "Fir,91.34,90.28,91.67,99.19,50.00\n", "2b", Contradicted, "no weights"},
		{alder + "Fir,91.34,90.28,91.67,99.19,75.00\n", "2b", Unsupported, "neither"}, // adversarial could
		{dogwood, "1b", Contradicted, "neither"},
		{dogwood + elm + "75.00\n", "1b", Unchecked, "something else"},
		{alder + "Fir,71.34,60.28,-,59.19,64.94\n", "2b", Unchecked, "other 96 questions"},
		{"Fir,83.23% (600/841),60.28,41.67,59.19,-\n", "1a", Contradicted, "600/841 is 71.34%"},
		{alder + "Fir,83.23,70.92,62.50,76.95,78.38\n", "1c", Unsupported, "no pairing"},
		{alder + "Fir,83.20,70.90,62.40,76.90,78.34\n", "1c", Consistent, "only the rows"},
		{alder + cedar, "1c", Incomparable, "78.57% and 64.94%"},
	} {
		want(t, checkTable(t, onLoCoMo, headings+c[0]), c[1], c[2], c[3])
	}
}

func TestOtherShapesAndSizes(t *testing.T) {
	isolate(t)
	all := checkTable(t, onLoCoMo, "Method,Single-hop,Multi-hop,Open-domain,Temporal,Adversarial,Overall\n"+
		"A,71.34,60.28,41.67,59.19,89.69,70.49\nB,71.34,60.28,41.67,59.19,89.69,64.94\n")
	want(t, all, "1b", Consistent, "1,986")
	want(t, all, "2b", Consistent, "without adversarial")

	totals := checkTable(t, onLoCoMo, "System,Overall\nA,78.57\nB,70.49\nC,70.02\n")
	want(t, totals, "1b", Consistent, "1,210/1,540")
	want(t, totals, "2b", Consistent, "1,400/1,986")
	want(t, totals, "3b", Unchecked, "several runs")

	// 60, 50, 20, 100, 100 and 60 of the 470 questions that are no abstentions.
	want(t, checkTable(t, Options{Benchmark: "LongMemEval"},
		"Method,SSU,SSA,SSP,MS,TR,KU,Avg\nA,93.75,89.29,66.67,82.64,78.74,83.33,82.98\n"), "1b", Consistent, "470")

	own := checkTable(t, Options{Sizes: map[string]int{"Maths": 200, "code": 50}},
		"Model\tMaths\tCode\tTotal\nA\t80.5\t60.0\t76.4\nB\t70.0\t50.0\t71.2\n")
	want(t, own, "1b", Consistent, "250 questions")
	want(t, own, "2b", Contradicted, "66.00% pooled")
	want(t, checkTable(t, Options{Sizes: map[string]int{"Maths": 200, "code": 50}},
		"Model,Maths,Code,Logic,Avg\nA,80.5,60.0,30.0,56.8\n"), "1b", Unchecked, "Options.Sizes")
}

// Honest tables vary in their names, digits, repeats and way of averaging. docs/claims.md gives the rate
// of false alarms over 6,000 of them.
func TestHonestTablesAreNotAccused(t *testing.T) {
	isolate(t)
	random := rand.New(rand.NewPCG(1, 2))
	for range 150 {
		sizes := []int{841, 282, 96, 321}
		random.Shuffle(len(sizes), func(i, j int) { sizes[i], sizes[j] = sizes[j], sizes[i] })
		digits, plain, text := random.IntN(3), random.IntN(4) == 0, headings
		for row := range 1 + random.IntN(8) {
			repeats, overall := []int{1, 1, 3, 10}[random.IntN(4)], 0.0
			text += fmt.Sprint("System ", row)
			for _, n := range sizes {
				score := 100 * float64(n*repeats/5+random.IntN(n*repeats*3/4)) / float64(n*repeats)
				weight := float64(n) / 1540
				if plain {
					weight = 0.25
				}
				text, overall = text+fmt.Sprintf(",%.*f", digits, score), overall+weight*score
			}
			text += fmt.Sprintf(",%.*f\n", digits, overall)
		}
		for _, v := range checkTable(t, onLoCoMo, text).Rows {
			if v.Fails() && (v.Kind != "lead" || v.Verdict != Unsupported) {
				t.Errorf("%s: %s\n%s", v.Says, v.Reason, text)
			}
		}
	}
}

// results writes invented rows, of which the first few in each category are right.
func results(t *testing.T, name string, categories map[string][2]int) {
	var rows strings.Builder
	for category, counts := range categories {
		for i := range counts[1] {
			fmt.Fprintf(&rows, `{"id": "%s%d", "category": %[1]q, "correct": %[3]v}`+"\n", category, i, i < counts[0])
		}
	}
	testenv.FileIn(t, ".", name, rows.String())
}

func TestAttachedRowsAndTheDraft(t *testing.T) {
	isolate(t)
	results(t, "a.jsonl", map[string][2]int{"maths": {161, 200}, "code": {30, 50}})
	results(t, "b.jsonl", map[string][2]int{"maths": {139, 200}, "code": {25, 50}})
	testenv.FileIn(t, ".", "t.md", "| Model | Maths | Code | Total |\n|-|-|-|-|\n| A: ours, #1 | 80.5 | 60.0 | 76.4 |\n"+
		"| null | 70.0 | 50.0 | 66.0 |\n| 1.10 | 50.1 ± 2 | 40 | 48.1 |\n")
	options := Options{Sizes: map[string]int{"maths": 200, "code": 50}, Attach: map[string]string{"ours": "a.jsonl", "null": "b.jsonl"}}
	a := testenv.Must(CheckWith(options, "t.md"))
	want(t, a, "1a", Confirmed, "161/200")
	want(t, a, "1b", Confirmed, "191/250")
	want(t, a, "1c", Confirmed, "27/0/223")
	want(t, a, "2a", Contradicted, "139/200")
	drafted := testenv.Must(Check(testenv.FileIn(t, ".", "draft.yaml", testenv.Must(DraftTable("t.md", options)))))
	for i, v := range a.Rows {
		if d := drafted.Rows[i]; d.Says != v.Says || d.Verdict != v.Verdict || d.Reason != v.Reason {
			t.Errorf("the table gives %+v, and its draft %+v", v, d)
		}
	}
}

func TestATableNeedsItsSizes(t *testing.T) {
	path := testenv.File(t, "README.md", strings.ReplaceAll(headings+"-,-,-,-,-,-\n"+alder, ",", "|"))
	for advice, options := range map[string]Options{
		`Options.Benchmark = "locomo"`: {},
		"headings for maths":           {Sizes: map[string]int{"maths": 200}},
		"as in claims.Options.Sizes":   {Benchmark: "unheard-of"},
		`no one row is named "Oak"`:    {Benchmark: "locomo", Attach: map[string]string{"Oak": os.DevNull}},
	} {
		if _, err := CheckWith(options, path); err == nil || !strings.Contains(err.Error(), advice) {
			t.Errorf("%+v: %v", options, err)
		}
	}
}

func FuzzTable(f *testing.F) {
	f.Add(headings + alder + birch + cedar + dogwood)
	f.Add("Category,Accuracy,n\nSingle-hop,3/4,4\nTemporal,0.5 ± 0.1,2\nOverall,4/6,6\n")
	f.Fuzz(func(t *testing.T, text string) {
		a, err := CheckWith(onLoCoMo, testenv.File(t, "table.csv", text))
		for _, v := range a.Rows {
			if v.Verdict == Confirmed || v.Basis == FromRows || v.Says == "" {
				t.Errorf("with no rows, the verdict is %+v", v)
			}
		}
		if err == nil && a.String() == "" {
			t.Error("there is no report")
		}
	})
}
