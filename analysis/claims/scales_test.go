package claims

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/internal/testenv"
)

// invent moves to a folder of invented result files, and returns the start of a claims file on them.
func invent(t *testing.T) string {
	isolate(t)
	file := func(name string, n int, row func(i int) string) {
		var rows strings.Builder
		for i := range n {
			fmt.Fprintf(&rows, "{%s}\n", row(i))
		}
		testenv.FileIn(t, ".", name+".jsonl", rows.String())
	}
	for name, c := range map[string][3]int{"fast": {100, 80, 1}, "slow": {100, 50, 7}, "part": {80, 40, 2}} {
		file(name, c[0], func(i int) string {
			return fmt.Sprintf(`"id": %d, "correct": %v, "seconds": %d.%d, "tokens": %d, "shelf": "t%d"`, i, i < c[1], c[2], i%2, 200*c[2]+i%3, i/10)
		})
	}
	file("high", 100, func(i int) string { return fmt.Sprintf(`"id": %d, "score": %d`, i, 4+min(i%5, 1)) })
	file("low", 100, func(i int) string { return fmt.Sprintf(`"id": %d, "score": %d`, i, 3+min(i%5/2, 1)) })
	file("epochs", 60, func(i int) string { return fmt.Sprintf(`"id": %d, "epoch": %d, "correct": %v`, i/3, i%3, i%3 > 0) })
	file("twice", 40, func(i int) string { return fmt.Sprintf(`"id": %d, "correct": %v`, min(i, 38), i < 39) })
	file("ranks", 80, func(i int) string { return fmt.Sprintf(`"id": %d, "ranked": ["d%d", "x"]`, i+i/4, i+i/4+i%2) })
	file("gold", 100, func(i int) string { return fmt.Sprintf(`"id": %d, "gold": ["d%[1]d"]`, i) })
	file("wer", 100, func(i int) string { return fmt.Sprintf(`"id": %d, "wer": %v`, i, float64(i)/400) })
	file("worse", 100, func(i int) string { return fmt.Sprintf(`"id": %d, "wer": %v`, i, float64(i)/400+0.1) })
	file("quiz", 200, func(i int) string {
		return fmt.Sprintf(`"id": %d, "category": "c%d", "options": ["a", "b", "c", "d"], "answer": %d`, i, i%2, []int{0, 1, 0, 2, 1, 3, 2, 3}[i%8])
	})
	head := "version: 1\nruns:\n  gone: {file: gone.jsonl, n: 20, metric: accuracy}\n"
	for name := range strings.FieldsSeq("fast slow part high low quiz") {
		head += fmt.Sprintf("  %s: {file: %[1]s.jsonl}\n", name)
	}
	return head + "  wer: {file: wer.jsonl, metric: wer}\n  worse: {file: worse.jsonl, metric: wer}\nclaims:\n  - "
}

func TestScalesRecordsAndQuestionSets(t *testing.T) {
	head := invent(t)
	const ratings = "metric: score, n: 100, run: {score: 4.9}, against: {score: 4.2}"
	for _, c := range [][3]string{
		{"kind: beats, run: wer, against: worse, value: 10.0 points", Confirmed, "100/0/0"},
		{"kind: beats, run: worse, against: wer", Contradicted, "wer is ahead"},
		{"kind: saturated, run: wer", Unchecked, "higher is better"},
		{"kind: beats, run: fast, against: slow, metric: seconds", Confirmed, "100/0/0"},
		{"kind: beats, run: fast, against: slow, metric: tokens, value: 1200, wins: 100, losses: 0", Confirmed, "1,200"},
		{"kind: beats, run: fast, against: slow, metric: seconds, value: 85%", Confirmed, "85% is relative to slow"},
		{"kind: beats, run: fast, against: slow, metric: seconds, value: 40%", Unchecked, "in those units"},
		{"kind: gap, run: fast, against: slow, value: 60%", Consistent, "60% is relative to slow"},
		{"kind: gap, run: fast, against: slow, value: 60 points", Contradicted, "not 60 points"},
		{"kind: beats, run: {run: fast, score: 80%}, against: slow, metric: seconds", Confirmed, "p = 1.6e-30."},
		{"kind: best, run: fast, among: [fast, slow]", Confirmed, "against slow"},
		{"kind: parity, run: high, against: low, margin: 1.5", Confirmed, "within ±1.5"},
		{"kind: beats, run: {right: 106}, against: {right: 100}, n: 200, family: [0.5, 0.5]", Unsupported, "at best 0.0938"},
		{"kind: beats, run: {score: 0.352}, against: {score: 0.346}, n: 500, metric: rouge-l", Consistent, "only the rows"},
		{"kind: count, run: quiz, of: rows, slice: c0, value: 100", Confirmed, "100 rows in c0"},
		{"kind: beats, run: slow, against: fast, metric: seconds", Contradicted, "fast is ahead"},
		{"kind: beats, run: {score: 0.9}, against: {score: 7.0}, metric: seconds", Consistent, "6.1"},
		{"kind: beats, run: {cost: 700}, against: {cost: 100}, metric: tokens", Contradicted, "is ahead"},
		{"kind: beats, run: fast, against: {score: 7.0}, metric: seconds", Consistent, "5.95"},
		{"kind: best, run: fast, among: [slow, {score: 3.0}, {score: 2.0}], metric: seconds", Consistent, "against 2.0"},
		{"kind: score, run: slow, metric: tokens, value: 1401", Confirmed, "1,401"},

		{"kind: gap, run: high, against: low, value: 1.2 points", Confirmed, "+1.2"},
		{"kind: gap, run: high, against: low, value: 1.200", Confirmed, "+1.2"},
		{"kind: gap, run: low, against: high, value: -1.2", Confirmed, "1.2"},
		{"kind: gap, run: high, against: low, value: 120.0 points", Contradicted, "not 120.0"},
		{"kind: gap, run: high, against: {score: 3.6}, value: 1.2", Consistent, "a gap of 1.2"},
		{"kind: gap, run: high, against: {score: 72%}, value: 1.2", Unchecked, "not as a share"},
		{"kind: gap, value: 0.700, " + ratings, Consistent, "a gap of 0.7"},
		{"kind: gap, value: 0.7 points, " + ratings, Consistent, "a gap of 0.7"},
		{"kind: gap, value: 2 points, " + ratings, Contradicted, "not 2 points"},
		{"kind: beats, metric: score, run: {score: 4.2}, against: {score: 0.9}", Unchecked, "scale"},
		{"kind: beats, metric: score, run: {score: 92.5}, against: {score: 90.0%}", Consistent, "+2.50 points"},

		{"kind: saturated, run: low", Unchecked, "from 0 to 1"},
		{"kind: saturated, run: {metric: score, score: 4.9, n: 100}", Unchecked, "write 4.9%"},
		{"kind: saturated, run: {metric: score, score: 4.9%, n: 100}", Contradicted, "misses 95"},
		{"kind: parity, margin: 0.02, " + ratings, Unchecked, "scale"},
		{"kind: parity, run: high, against: low, margin: 0.5", Contradicted, "significant"},

		{"kind: beats, run: fast, against: slow, wins: 30, losses: 0, ties: 70", Confirmed, "30/0/70"},
		{"kind: beats, run: fast, against: slow, wins: 90, losses: 0, ties: 10", Contradicted, "not 90 wins"},
		{"kind: parity, run: fast, against: slow, margin: 0.5, wins: 30, losses: 0, ties: 7", Contradicted, "not 7 ties"},

		{"kind: score, run: gone, value: 0.6667", Unchecked, "several trials"},
		{"kind: score, run: {run: gone, graded: true}, value: 0.6667", Consistent, "graded"},

		{"kind: comparable, run: fast, against: slow", Consistent, "same questions"},
		{"kind: comparable, run: fast, against: part", Incomparable, "share 80"},
		{"kind: comparable, run: fast, against: part}\non: shared\n#", Incomparable, "not the same"},
		{"kind: comparable, run: part, against: {metric: accuracy, score: 50%, n: 100}", Incomparable, "80 questions"},

		{"kind: no-leak, run: quiz", Contradicted, "50.0% (50/100) on c0"},
	} {
		wantVerdict(t, testenv.FileIn(t, ".", "claims.yaml", head+"{"+c[0]+"}\n"), c)
	}
}

func TestADraftKeepsHowItsFilesWereRead(t *testing.T) {
	invent(t)
	for _, c := range []struct {
		options     analysis.Options
		files, want string
	}{
		{analysis.Options{}, "low.jsonl high.jsonl", `"1.2000"`},
		{analysis.Options{Metrics: []string{"seconds", "tokens"}}, "slow.jsonl fast.jsonl", "run: fast\n    against: slow"},
		{analysis.Options{Gold: "gold.jsonl", On: "shared"}, "ranks.jsonl", "50.0%"},
		{analysis.Options{On: "shared"}, "fast.jsonl part.jsonl", "beats"},
		{analysis.Options{On: "all"}, "fast.jsonl part.jsonl", "40.0 points"},
		{analysis.Options{Metrics: []string{"wer"}}, "wer.jsonl", "metrics: [wer]"},
		{analysis.Options{Duplicates: "last"}, "twice.jsonl", "duplicates: last"},
		{analysis.Options{Cluster: "shelf"}, "fast.jsonl slow.jsonl", "cluster: shelf"},
		{analysis.Options{}, "epochs.jsonl", "graded: true"},
	} {
		draft := testenv.Must(Draft(testenv.Must(analysis.OpenWith(c.options, strings.Fields(c.files)...)), Options{}))
		a, err := Check(testenv.FileIn(t, ".", "draft.yaml", draft))
		if err != nil || a.Summary() != fmt.Sprint(len(a.Rows), " confirmed") || !strings.Contains(draft, c.want) {
			t.Errorf("%v\n%v\n%s", err, a, draft)
		}
	}
	if err := os.Remove("epochs.jsonl"); err != nil {
		t.Fatal(err)
	}
	if a := testenv.Must(Check("draft.yaml")); a.Summary() != "1 consistent" {
		t.Errorf("without its rows:\n%v", a)
	}
}

func TestAClaimCanNameTheOnlyScore(t *testing.T) {
	invent(t)
	a, err := Check(testenv.FileIn(t, ".", "claims.yaml", "version: 1\nruns: {r: {file: wer.jsonl}}\nclaims: [{kind: score, run: r, metric: wer, value: 0.124}]\n"))
	if err != nil || a.Summary() != "1 confirmed" {
		t.Errorf("%v\n%v", err, a)
	}
}

func TestDepthsAndSharedQuestions(t *testing.T) {
	invent(t)
	testenv.FileIn(t, ".", "one.csv", "id,category,correct\n"+strings.Join(strings.Fields("1 2 3 4 5 6 7 8"), ",a,1\n")+",a,1\n")
	testenv.FileIn(t, ".", "two.csv", "id,category,correct\n"+strings.Join(strings.Fields("1 2 3 4 5 6 7 8"), ",a,0\n")+",a,0\n9,b,1\n10,b,1\n")
	testenv.FileIn(t, ".", "lists.csv", "id,ranked,gold\n1,x;a,a;b\n2,a;x,a\n")
	const runs = "version: 1\nruns: {one: {file: one.csv}, two: {file: two.csv}, lists: {file: lists.csv}}\n"
	for _, c := range [][3]string{
		{"claims: [{kind: beats, run: one, against: two}]", Incomparable, "`on: shared`"},
		{"on: shared\nclaims: [{kind: beats, run: one, against: two}]", Confirmed, "on the 8 questions of both runs"},
		{"claims: [{kind: score, run: {run: lists, k: 2}, value: 100%}]", Confirmed, "hit@2"},
		{"claims: [{kind: score, run: lists, metric: R@2, value: 75%}]", Consistent, "is recall@2"},
		{"claims: [{kind: score, run: lists, metric: R@2, value: 25%}]", Contradicted, "all@2 50.0%"},
	} {
		wantVerdict(t, testenv.FileIn(t, ".", "claims.yaml", runs+c[0]), c)
	}
}
