package frames_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"
	"pgregory.net/rapid"

	"github.com/assay/assay/frames"
	"github.com/assay/assay/stats"
)

// sample is invented by rule, so that the same frame could be made in pandas.
func sample() dataframe.DataFrame {
	const rows = 97
	systems, kinds, values := make([]any, rows), make([]any, rows), make([]float64, rows)
	ranks, right := make([]int, rows), make([]bool, rows)
	for i := range rows {
		systems[i], ranks[i], right[i] = []string{"b", "a", "c"}[i%3], i*i%13, i%5 < 2
		if i%19 != 0 {
			kinds[i] = []string{"x", "y", "007", "z"}[i*i%7%4]
		}
		if values[i] = float64(i*37%101)/8 - 3; i%11 == 0 {
			values[i] = math.NaN()
		}
	}
	return dataframe.New(texts("system", systems...), texts("kind", kinds...), scores(values...),
		ints("rank", ranks...), series.New(right, series.Bool, "right"))
}

// rounded is oneLine with floats to ten digits.
func rounded(frame dataframe.DataFrame) string {
	for i, name := range frame.Names() {
		if frame.Types()[i] == series.Float {
			frame = frames.Derive(frame, name, func(r frames.Row) string { return fmt.Sprintf("%.10g", r.Number(name)) })
		}
	}
	return strings.ReplaceAll(oneLine(frame), "'-", "-")
}

type results map[string]struct {
	got  dataframe.DataFrame
	want string
}

func (all results) check(t *testing.T) {
	t.Helper()
	for name, c := range all {
		if got := rounded(c.got); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

// The numbers are from pandas 3.0.6.
func TestVerbsAgreeWithPandas(t *testing.T) {
	f := sample()
	bySystem := frames.GroupBy(f, "system")
	results{
		"value_counts": {frames.ValueCounts(f, "kind"),
			"kind,n,share x,40,0.412371134 007,26,0.2680412371 y,25,0.2577319588 ,6,0.0618556701"},
		"describe numbers": {frames.Describe(f, "score", "r*"), "column,type,n,missing,mean,std,min,25%,50%,75%,max " +
			"score,float,88,9,3.684659091,3.515870079,-2.875,0.96875,3.75,6.65625,9.5 " +
			"rank,int,97,0,5.927835052,4.277478382,0,3,4,10,12 right,bool,97,0,0.412371134,0.494818513,0,0,0,1,1"},
		"describe text": {frames.Describe(f, "kind"), "column,type,n,missing,empty,unique,top,freq kind,string,91,6,0,3,x,40"},
		"describe groups": {frames.Drop(bySystem.Describe("score"), "column", "type", "missing"),
			"system,n,mean,std,min,25%,50%,75%,max a,29,3.698275862,3.464023846,-2.5,1.375,3.875,6.5,9.125 " +
				"b,30,3.7375,3.672085696,-2.125,0.65625,3.75,6.84375,9.5 c,29,3.61637931,3.526356602,-2.875,1,3.625,6.25,8.75"},
		"describe text in groups": {frames.Select(bySystem.Describe("kind"), "system", "n", "unique", "top", "freq"),
			"system,n,unique,top,freq a,30,3,x,12 b,31,3,x,14 c,30,3,x,14"},
		"pivot_table": {frames.Pivot(f, "kind", "system", frames.Mean("score")), "kind,a,b,c,n_a,n_b,n_c,missing " +
			"007,2.986111111,4.546875,2.041666667,9,8,6,3 x,3.729166667,2.990384615,4.395833333,12,13,12,3 " +
			"y,3.145833333,3.59375,2.680555556,6,8,9,2 ,8.375,8.125,7.875,2,1,2,1"},
		"pivot_table of medians": {frames.Drop(frames.Pivot(f, "kind", "system", frames.Median("score")), "n_*", "missing"),
			"kind,a,b,c 007,2.875,5,1.5625 x,4.0625,2,4.125 y,2.6875,3.75,2.125 ,8.375,8.125,7.875"},
		"crosstab": {frames.Pivot(f, "kind", "right", frames.Count()), "kind,right=false,right=true 007,16,10 x,24,16 y,14,11 ,3,3"},
		"std":      {frames.Select(bySystem.Summarise(frames.Std("score")), "std*"), "std_score 3.464023846 3.672085696 3.526356602"},
	}.check(t)
}

func TestVerbs(t *testing.T) {
	run := invented()
	ids := func(frame dataframe.DataFrame) dataframe.DataFrame { return frames.Select(frame, "id") }
	derived := func(values any) dataframe.DataFrame { return frames.Select(frames.Derive(run, "x", values), "id", "x") }
	odd := frames.Derive(run, "id", []string{"007", "NaN", "", "7"})
	none := frames.Head(run, 0)
	wide := dataframe.New(texts("id", "q1", "q2"), ints("no-memory:hit@1", 0, 1), ints("no", 5, 5), ints("type", 2, 4))
	results{
		"head":               {ids(frames.Head(run, 2)), "id 007 1e5"},
		"head of few":        {ids(frames.Head(run)), "id 007 1e5 NA q4"},
		"all but the last":   {ids(frames.Head(run, -3)), "id 007"},
		"all but the first":  {ids(frames.Tail(run, -3)), "id q4"},
		"tail past the end":  {ids(frames.Tail(run, math.MinInt)), "id"},
		"select once each":   {frames.Head(frames.Select(run, "score", "*i*", "id"), 1), "score,id,kind,right 0.5,007,b,true"},
		"rename":             {frames.Head(frames.Rename(ids(run), "id", "key"), 1), "key 007"},
		"formula":            {derived("-score * (1 + right) + abs(0 - 2)"), "id,x 007,1 1e5, NA,1.999999997 q4,0"},
		"formula of truth":   {derived("score >= 0.5 && len(id) == 3"), "id,x 007,true 1e5, NA,false q4,false"},
		"formula, odd names": {frames.Select(frames.Derive(wide, "x", "no-memory:hit@1/type-no+1e-1"), "x"), "x -4.9 -4.65"},
		"query":              {ids(frames.Query(run, `kind == 'a' or score > 0.7 and right == True`)), "id 1e5 q4"},
		"query, missing":     {ids(frames.Query(run, `kind != "a" && id != '7 // score'`)), "id 007 NA"},
		"summarise many":     {frames.GroupBy(wide, "id").Summarise(frames.Max("no*")), "id,n,max_no-memory:hit@1,max_no q1,1,0,5 q2,1,1,5"},
		"missing stays so":   {derived(func(r frames.Row) bool { return r.Number("score") > 0.1 }), "id,x 007,true 1e5, NA,false q4,true"},
		"unless asked": {derived(func(r frames.Row) bool { return r.Number("score") > 0.1 || r.Missing("score") }),
			"id,x 007,true 1e5,true NA,false q4,true"},
		"asked of another": {derived(func(r frames.Row) bool { return r.Missing("id") || r.Number("score") > 0.1 }),
			"id,x 007,true 1e5, NA,false q4,true"},
		"missing text":       {derived(func(r frames.Row) int { return len(r.Text("kind")) }), "id,x 007,1 1e5,1 NA,1 q4,"},
		"odd ids stay apart": {frames.ValueCounts(odd, "id"), "id,n,share ,1,0.25 007,1,0.25 7,1,0.25 NaN,1,0.25"},
		"odd headings":       {frames.Pivot(odd, "right", "id", "kind"), "right,(empty),007,7,NaN false,b,,,a true,,b,,"},
		"odd ids join":       {ids(frames.Join(odd, odd, "id")), "id 007 NaN 7"},
		"equal counts":       {frames.Pivot(frames.Melt(wide, "no", "type"), "id", "variable", frames.Sum("value")), "id,no,type,n_each q1,5,2,1 q2,5,4,1"},
		"count of counts":    {frames.ValueCounts(frames.ValueCounts(run, "kind"), "n"), "n,n_,share 1,2,0.6666666667 2,1,0.3333333333"},
		"count nothing":      {frames.ValueCounts(none, "kind"), "kind,n,share"},
		"describe nothing":   {frames.Select(frames.Describe(none, "id", "score"), "n", "mean", "top"), "n,mean,top 0,, 0,,"},
		"pivot nothing":      {frames.Pivot(none, "id", "kind", frames.Mean("score")), "id"},
		"derive nothing":     {frames.Derive(ids(none), "x", "len(id)"), "id,x"},
		"infinite quartiles": {frames.Select(frames.Describe(dataframe.New(scores(1, 2, math.Inf(1)))), "*%"), "25%,50%,75% 1.5,2,'+Inf"},
	}.check(t)
}

func TestVerbsRefuse(t *testing.T) {
	run := invented()
	study := dataframe.New(ints("a:accuracy", 1), ints("b:accuracy", 1))
	for want, got := range map[string]dataframe.DataFrame{
		`no column "scroe": did you mean "score"?`:      frames.Select(run, "scroe"),
		`did you mean "a:accuracy" or "b:accuracy"?`:    frames.ValueCounts(study, "accuacry"),
		`"a:accuacry": did you mean "a:accuracy"?`:      frames.Derive(study, "x", "1 - a:accuacry"),
		`2 rows have right "false" and kind "b": say h`: frames.Pivot(run.RBind(frames.Filter(run, "id", "==", "NA")), "right", "kind", "score"),
		"cannot take values from a int":                 frames.Pivot(run, "id", "kind", 3),
		"would have 1 values":                           frames.Derive(run, "x", []int{1}),
		"of a []int64":                                  frames.Derive(run, "x", []int64{1, 2, 3, 4}),
		"as a < b && b < c":                             frames.Derive(run, "x", "0 < score < 1"),
		`cannot read "score // 2"`:                      frames.Derive(run, "x", "score // 2"),
		`in "score ** 2": a formula has`:                frames.Derive(run, "x", "score ** 2"),
		"not true or false":                             frames.Query(run, "score"),
		`the text "1" can only`:                         frames.Query(run, "score == '1'"),
		"would round":                                   frames.Query(dataframe.New(ints("id", math.MaxInt)), "id == 1"),
		`no function "sqrt"`:                            frames.Derive(run, "x", "sqrt(score)"),
		`"id" holds text`:                               frames.Derive(run, "x", "id + 1"),
		`two columns named "kind"`:                      frames.Rename(run, "id", "kind"),
		"no column would be left":                       frames.Drop(run, "*"),
		"cannot stack text with numbers":                frames.Melt(run, "id", "score"),
		"put a column with fewer values across":         frames.Pivot(large(50_000), "kind", "id", frames.Count()),
	} {
		if got.Err == nil || !strings.Contains(got.Err.Error(), want) {
			t.Errorf("got %v, want %q", got.Err, want)
		}
	}
}

// everyVerb returns the error of each verb, on columns named id and score.
func everyVerb(f dataframe.DataFrame) []error {
	groups := frames.GroupBy(f, "id")
	return []error{
		frames.Head(f).Err, frames.Tail(f).Err, frames.Select(f, "id").Err, frames.Drop(f, "id").Err,
		frames.Rename(f, "id", "key").Err, frames.Derive(f, "x", "score * 2").Err, frames.ValueCounts(f, "id").Err,
		frames.Describe(f).Err, groups.Describe().Err, frames.Pivot(f, "id", "score", frames.Count()).Err,
		frames.Query(f, "score > 0").Err,
		frames.Melt(f, "score").Err, frames.Full(f).Err, frames.Bar(f, "id").Err, frames.Histogram(f, "score").Err,
		frames.Scatter(f, "score", "score").Err, groups.Bar().Err, groups.Histogram("score").Err,
	}
}

func TestAFailurePassesThroughEveryVerb(t *testing.T) {
	broken := frames.Sort(invented(), "nope")
	for i, err := range everyVerb(broken) {
		if err == nil || err.Error() != broken.Err.Error() {
			t.Errorf("verb %d gives %v", i, err)
		}
	}
	if errs := everyVerb(dataframe.DataFrame{}); errs[0] != nil || errs[2] == nil {
		t.Errorf("without columns, Head gives %v and Select %v", errs[0], errs[2])
	}
}

func TestNoVerbChangesItsInput(t *testing.T) {
	run := invented()
	for i, err := range everyVerb(run) {
		if err != nil {
			t.Errorf("verb %d gives %v", i, err)
		}
	}
	frames.Derive(run, "score", "1")
	if got, want := oneLine(run), oneLine(invented()); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestQuartilesAgreeWithSorting(t *testing.T) {
	number := rapid.OneOf(rapid.Float64Range(-9, 9), rapid.SampledFrom([]float64{0, 1}))
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOfN(number, rapid.IntRange(1, 200).Draw(t, "least"), 400).Draw(t, "values")
		described := frames.Describe(dataframe.New(scores(values...)))
		for name, share := range map[string]float64{"min": 0, "25%": 0.25, "50%": 0.5, "75%": 0.75, "max": 1} {
			if got, want := described.Col(name).Float()[0], stats.Quantile(values, share); got != want {
				t.Fatalf("%s is %v, want %v", name, got, want)
			}
		}
	})
}

func TestEveryRowIsCountedOnceInAnyOrder(t *testing.T) {
	key := rapid.SampledFrom([]any{"a", "a_b", "b", "007", "7", "", nil})
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(1, 80).Draw(t, "rows")
		down, across := rapid.SliceOfN(key, n, n).Draw(t, "down"), rapid.SliceOfN(key, n, n).Draw(t, "across")
		values := rapid.SliceOfN(rapid.SampledFrom([]float64{0, 1, 2.5, math.NaN()}), n, n).Draw(t, "values")
		f, want := dataframe.New(texts("down", down...), texts("across", across...), scores(values...)), map[[2]any]int{}
		places := make([]int, n)
		for i := range n {
			want[[2]any{down[i], across[i]}]++
			places[i] = i
		}
		counted := frames.ValueCounts(f, "down", "across").Maps()
		if len(counted) != len(want) || slices.ContainsFunc(counted, func(row map[string]any) bool {
			return row["n"] != want[[2]any{row["down"], row["across"]}]
		}) {
			t.Fatalf("got %v, want %v", counted, want)
		}
		pivot := frames.Pivot(f, "down", "across", frames.Sum("score"))
		if accounted := rowsBehind(pivot); accounted != n {
			t.Fatalf("%s accounts for %d rows of %d", oneLine(pivot), accounted, n)
		}
		shuffled := f.Subset(rapid.Permutation(places).Draw(t, "order"))
		if again := frames.Pivot(shuffled, "down", "across", frames.Sum("score")); oneLine(again) != oneLine(pivot) {
			t.Fatalf("in another order %s becomes %s", oneLine(pivot), oneLine(again))
		}
	})
}

// rowsBehind adds up a pivot's counts.
func rowsBehind(pivot dataframe.DataFrame) (rows int) {
	cells := 0
	for i, name := range pivot.Names() {
		switch {
		case pivot.Types()[i] == series.Float:
			cells++
		case name == "n_each":
			rows += cells * int(pivot.Col(name).Sum())
		case pivot.Types()[i] == series.Int:
			rows += int(pivot.Col(name).Sum())
		}
	}
	return rows
}

func TestPivotUndoesMelt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		column := rapid.SliceOfN(rapid.OneOf(rapid.Float64(), rapid.Just(math.NaN())), 3, 3)
		wide := frames.Derive(dataframe.New(texts("id", "007", "7", "q")), "a", column.Draw(t, "a"))
		wide = frames.Derive(wide, "b", column.Draw(t, "b"))
		if back := frames.Pivot(frames.Melt(wide, "a", "b"), "id", "variable", "value"); oneLine(back) != oneLine(wide) {
			t.Fatalf("%s came back as %s", oneLine(wide), oneLine(back))
		}
	})
}

func TestLongTextIsShownWhole(t *testing.T) {
	long := strings.Repeat("several words ", 200) + "\nthe end"
	shown := frames.Full(dataframe.New(texts("id", "q1"), texts("response", long))).String()
	if strings.Count(shown, "words") != 200 || !strings.Contains(shown, "  the end\n") {
		t.Errorf("got\n%s", shown)
	}
	for line := range strings.Lines(shown) {
		if len(line) > 101 {
			t.Errorf("not wrapped: %s", line)
		}
	}
	if shown := frames.Full(large(600)).String(); !strings.Contains(shown, "frames.Tail(f, -500) gives the rest") {
		t.Errorf("a long frame ends in %q", shown[len(shown)-100:])
	}
}

func TestGroupsPrintAsATable(t *testing.T) {
	got := strings.Join(strings.Fields(fmt.Sprint(frames.GroupBy(invented(), "kind"))), " ")
	if want := "kind n a 1 b 2 NaN 1 4 rows in 3 groups"; !strings.HasPrefix(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzFormula(f *testing.F) {
	for _, seed := range []string{"score / 2", "len(id) > 1 || right", "-(", "1e999", "log(score,)", "1 2", "len(1)", "id == 'a'"} {
		f.Add(seed)
	}
	run := invented()
	f.Fuzz(func(t *testing.T, formula string) {
		if got := frames.Derive(run, "x", formula); got.Err == nil && got.Col("x").Len() != run.Nrow() {
			t.Errorf("%q gives %v", formula, got)
		}
	})
}
