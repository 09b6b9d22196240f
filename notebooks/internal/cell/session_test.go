package cell_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/assay/assay/notebooks/internal/cell"
)

// A step is a cell, and either what it shows or a part of its error.
type step struct{ code, shows, fails string }

func TestCellsGiveGosAnswerOrFail(t *testing.T) {
	const failing = "type table struct{ Rows int; Err error }\nfunc broken() table { return table{0, errors.New(\"no such column\")} }\n"
	for name, steps := range map[string][]step{
		"declared again with another type": {
			{code: "threshold := 1\nfunc over() int { return threshold }\nfunc twice() int { return 2 * over() }\nalias := over\nkept := over()"},
			{code: "threshold := 2\ntwice()", shows: "4"},
			{code: "threshold := 0.5"},
			{code: "over()", fails: "over was made before threshold"},
			{code: "twice()", fails: "over was made before threshold"},
			{code: "alias()", fails: "over was made before threshold"},
			{code: "kept", shows: "1"},
			{code: "func over() int { return int(threshold * 10) }\nover()", shows: "5"},
			{code: "alias = over\nalias()", shows: "5"},
			{code: "func twice() int { return 2 * over() }\ntwice()", shows: "10"},
		},
		"closures, methods and constants": {
			{code: "cut := 3.0\nconst k = 1\nkeep := func(x float64) bool { return x > cut }\nfunc top() int { return k }"},
			{code: "type box struct{}\nfunc (box) Limit() float64 { return cut }\nvar all []func() float64\nfor range []int{1} { all = append(all, func() float64 { return cut }) }"},
			{code: "const k = 1\nimport \"fmt\"\ntop()", shows: "1"},
			{code: "cut := 5\nconst k = 2"},
			{code: "keep(4)", fails: "before cut"},
			{code: "box{}.Limit()", fails: "before cut"},
			{code: "all[0]()", fails: "before cut"},
			{code: "top()", fails: "before k"},
			{code: "keep := func(x float64) bool { return x > float64(cut) }\nkeep(6)", shows: "true"},
		},
		"a function declared again otherwise": {
			{code: "func base() int { return 1 }\nfunc next() int { return base() + 1 }"},
			{code: "func base() int { return 5 }"},
			{code: "next()", shows: "6"},
			{code: "func base() float64 { return 0.5 }"},
			{code: "next()", fails: "before base"},
		},
		"a local of the same name": {
			{code: "n, m := 1, 1\nfunc double(n int) int { m := 2; return m * n }"},
			{code: "n, m := \"a\", \"b\"\ndouble(4)", shows: "8"},
		},
		"loop variables": {
			{code: "var all []func() int\nfor i := 0; i < 3; i++ { all = append(all, func() int { return i }) }\nfmt.Sprint(all[0](), all[1](), all[2]())", shows: "0 1 2"},
			{code: "all = nil\nfor i, v := range []int{10, 20, 30} { if i == 1 { continue }; all = append(all, func() int { return i + v }) }\nfmt.Sprint(all[0](), all[1]())", shows: "10 32"},
			{code: "var held []*string\nfor _, v := range []string{\"a\", \"b\"} { held = append(held, &v) }\n*held[0] + *held[1]", shows: "ab"},
			{code: "func make3() (made []func() int) { for i := 0; i < 3; i++ { made = append(made, func() int { return i }) }; return }\nmake3()[1]()", shows: "1"},
			{code: "turns := 0\nfor i := 0; i < 6; i++ { i++; turns++ }\nturns", shows: "3"},
			{code: "all = nil\nfor i := 0; i < 6; i++ { i++; all = append(all, func() int { return i }) }\nall[1]()", shows: "3"},
		},
		"a dropped result": {
			{code: `n := strconv.Atoi("x")`, fails: "returns 2 values"},
			{code: `var n = strconv.Atoi("x")`, fails: "returns 2 values"},
			{code: `func f() int { n := strconv.Atoi("x"); return n }`, fails: "returns 2 values"},
			{code: `url.Parse("a").String()`, fails: "returns 2 values"},
			{code: "func pair() (int, int) { return 1, 2 }\nfunc g() int { pair := func() int { return 3 }; n := pair(); return n }\ng()", shows: "3"},
		},
		"a result dropped anywhere": {
			{code: `func f() int { parse := strconv.Atoi; n := parse("x"); return n }`, fails: "parse returns 2 values"},
			{code: `for _, r := range []*strings.Reader{nil} { b := r.ReadByte() }`, fails: "r.ReadByte returns 2 values"},
			{code: `fmt.Println("n", strconv.Atoi("x"))`, fails: "returns 2 values"},
			{code: `[]int{strconv.Atoi("x")}`, fails: "returns 2 values"},
			{code: `1 + strconv.Atoi("x")`, fails: "returns 2 values"},
			{code: `strconv.Itoa(strconv.Atoi("x"))`, fails: "too many arguments"},
			{code: `func g() int { return strconv.Atoi("x") }`, fails: "too many return values"},
		},
		"whatever holds a stale function": {
			{code: "cut := 3.0\nfunc keep(x float64) bool { return x > cut }\ntype rule struct{ Test func(float64) bool }"},
			{code: "held, boxed, sent := rule{keep}, any(keep), make(chan rule, 1)\nsent <- held"},
			{code: "func lenient() (ok bool) { defer func() { recover() }(); return held.Test(4) }"},
			{code: `kept := frames.Where(dataframe.New(series.Floats([]float64{1, 4})), func(r frames.Row) bool { return r.Number("X0") > cut })`},
			{code: "cut := 5"},
			{code: "held.Test(4)", fails: "keep was made before cut"},
			{code: "boxed.(func(float64) bool)(4)", fails: "keep was made before cut"},
			{code: "(<-sent).Test(4)", fails: "keep was made before cut"},
			{code: "lenient()", fails: "keep was made before cut"},
			{code: "kept.Nrow()", shows: "1"},
		},
		"a function or method declared again after use": {
			{code: "type box struct{}\nfunc (box) N() int { return 1 }\nfunc one() int { return 1 }\nlast := one"},
			{code: "func sum() int { return box{}.N() + 10*one() + 100*last() }\nsum()", shows: "111"},
			{code: "func (box) N() int { return 2 }\nfunc one() int { return 3 }\nlast = func() int { return 4 }\nsum()", shows: "432"},
			{code: "func (box) N() int { return absent }\nfunc (box) M() {}", fails: "absent"},
			{code: "box{}.N()", shows: "2"},
			{code: "box{}.M()", fails: "no field or method M"},
			{code: "func (box) N() float64 { return 0.5 }\nbox{}.N()", shows: "0.5"},
			{code: "sum()", fails: "before"},
		},
		"a type declared again": {
			{code: "type row struct{ A, B int }\nrows := []row{{1, 2}}\nfunc first() int { return rows[0].A }"},
			{code: "type row struct{ A, B int }\nrows = append(rows, row{3, 4})\nlen(rows)", shows: "2"},
			{code: "type row struct{ B, A int }"},
			{code: "fmt.Sprint(rows[0].A, first(), row{1, 2}.A)", shows: "1 1 2"},
			{code: "rows = append(rows, row{})", fails: "rows was made before row was declared again"},
			{code: "rows := []row{{1, 2}}\nrows[0].A", shows: "2"},
			{code: "first()", fails: "first was made before rows"},
			{code: "row := 7\nrow", shows: "7"},
			{code: "type row float64\nrow(1) / 2", shows: "0.5"},
		},
		"a variable declared again from itself": {
			{code: "n, m := 7, 2\nn := float64(n) / 2\nn", shows: "3.5"},
			{code: "n, m := m, n\nfmt.Sprint(n, m)", shows: "2 3.5"},
			{code: "p := &n\nn := \"text\"\nk := 9.5\n*p", shows: "2"},
			{code: "p := &m\nm := 1\n*p", shows: "3.5"},
			{code: "const m = 4\nm / 8.0", shows: "0.5"},
			{code: "m := 5\nm / 2", shows: "2"},
		},
		"packages need no import": {
			{code: "stats.Holm([]float64{0.25, 0.5})", shows: "[0.5 0.5]"},
			{code: "func adjusted() []float64 { return stats.Holm([]float64{0.125}) }"},
			{code: "stats, frames := []int{4}, 2\nstats[0] + frames", shows: "6"},
			{code: "adjusted()", shows: "[0.125]"},
			{code: "stats.Holm(nil)", fails: "your stats hides the package"},
			{code: "import \"github.com/assay/assay/stats\"\nlen(stats.Holm(nil))", shows: "0"},
			{code: "import (old \"math/rand\"; . \"math\")\nSqrt(Pi*0+4) + float64(old.Intn(1))", shows: "2"},
			{code: "import \"math/rand\"\nrand.Intn(1)", shows: "0"},
		},
		"a failure inside a chain": {
			{code: "study, err := analysis.Example()\ndf := study.Runs[0].Frame()"},
			{code: `frames.Query(df, "acurasy == 0").Nrow()`, fails: "acurasy"},
			{code: `len(study.Scores("nope").Rows)`, fails: "nope"},
			{code: `df.Col("nope").Mean()`, fails: "Col: unknown column"},
			{code: "func count(formula string) int { return frames.Query(df, formula).Select(\"id\").Nrow() }"},
			{code: `count("acurasy == 0")`, fails: "acurasy"},
			{code: `count("accuracy == 0")`, shows: "39"},
			{code: `study.Scores("nope").Err != nil && df.Col("nope").Copy().Err != nil`, shows: "true"},
			{code: `errors.New("text").Error()`, shows: "text"},
			{code: `for range 1 { frames.Bar(df, "categry").Save("x.pdf") }`, fails: "categry"},
			{code: `for range 1 { _ = os.Remove("absent"); fmt.Sprint(1); func() {}(); delete(map[int]int{}, 1) }`},
		},
		"exits": {
			{code: "os.Exit(3)", fails: "os.Exit(3)"},
			{code: "import \"log\"\nlog.SetOutput(io.Discard)\nlog.Fatalf(\"no %d\", 1)", fails: "no 1"},
		},
		"the top of a cell": {
			{code: "var v any = 1\nm := map[string]int{}\nm[\"a\"]", shows: "0"},
			{code: "v.(string)", fails: "string"},
			{code: "v.(int)", shows: "1"},
			{code: "log := \"\"\nfunc note(s string) { log += s }\nfor _, s := range []string{\"a\", \"b\"} { defer note(s) }\nnote(\"c\")"},
			{code: "defer note(\"d\")\npanic(\"stop\")", fails: "stop"},
			{code: "log", shows: "cbad"},
			{code: "type grade int\nfunc (grade) String() string { return \"A\" }\n[]grade{1}", shows: "[A]"},
			{code: "r := strings.NewReader(\"a\")\nfor { b, err := r.ReadByte(); if err == io.EOF { break } }"},
			{code: "for { b, err := r.ReadByte(); if errors.Is(err, io.EOF) { break } }"},
			{code: "for { b, err := r.ReadByte() }", fails: "EOF"},
			{code: "var p *struct{ N int }\np.N", fails: "nil pointer"},
			{code: "i := 1\n[]int{}[i]", fails: "panic: index out of range"},
		},
		"errors that help": {
			{code: "study, err := analysis.Example()\ndf := study.Frame()"},
			{code: "study.Scroes()", fails: "study (analysis.Study) has no field or method Scroes: did you mean Scores?"},
			{code: "study.Scores().rows", fails: "did you mean Rows?"},
			{code: "analysis.Opne()", fails: "package analysis has no Opne: did you mean Open?"},
			{code: "stduy.Scores()", fails: "undefined: stduy: did you mean study?"},
			{code: "func f(total int) int { return totl }", fails: "did you mean total?"},
			{code: "stats.Resampling{Resample: 1}", fails: "has no field Resample: did you mean Resamples?"},
			{code: `df.sort("id")`, fails: "did you mean frames.Sort(df, ...)?"},
			{code: "study.Scores('accuracy')", fails: `double quotes, as "accuracy"`},
			{code: "fresh = 1", fails: "fresh := "},
			{code: "ok := True", fails: "Go has true"},
			{code: `df["id"]`, fails: "Col method"},
			{code: "len(df)", fails: "Nrow"},
			{code: "for name in df.Names() {}", fails: ":= range"},
			{code: "# note", fails: "starts with //"},
			{code: "sync.Mutex{}", fails: `import "sync"`},
			{code: `import "frames"`, fails: `did you mean "github.com/assay/assay/frames"?`},
			{code: "1 << 70", fails: "overflows"},
		},
		"a failed statement": {
			{code: failing + "df, n := table{Rows: 7}, 4\nvar err error"},
			{code: "df = broken()", fails: "no such column"},
			{code: "df := broken()", fails: "no such column"},
			{code: "for i := 0; i < 3; i++ { df = broken() }", fails: "no such column"},
			{code: `n, err = strconv.Atoi("x")`, fails: "invalid syntax"},
			{code: "fmt.Sprint(df.Rows, n, err)", shows: "7 4 <nil>"},
			{code: "byName, list, holder := map[string]table{\"a\": df}, []table{df}, &struct{ T table }{df}"},
			{code: `byName["a"] = broken()`, fails: `byName["a"]: no such column`},
			{code: "for i := range list { list[i] = broken() }", fails: "no such column"},
			{code: "holder.T = broken()", fails: "no such column"},
			{code: `holder.T.Rows, err = strconv.Atoi("x")`, fails: "invalid syntax"},
			{code: `fmt.Sprint(byName, list, holder.T)`, shows: "map[a:{7 <nil>}] [{7 <nil>}] {7 <nil>}"},
			{code: "holder.T.Rows, _ = strconv.Atoi(\"3\")\nn, err = strconv.Atoi(\"5\")\nholder.T.Rows + n", shows: "8"},
			{code: "func one() int { return 1 }\nfunc (table) N() int { return 1 }"},
			{code: "func one() int { return n << 1.0 }", fails: "cannot run it"},
			{code: "func (table) M() int { return n << 1.0 }\nfunc (table) N() int { return 2 }", fails: "cannot run it"},
			{code: "one()", shows: "1"},
			{code: "df.N()", fails: "run the cell that makes it again"},
			{code: "fresh := broken()", fails: "no such column"},
			{code: "fresh", fails: "undefined"},
		},
	} {
		t.Run(name, func(t *testing.T) { runSteps(t, steps) })
	}
}

func runSteps(t *testing.T, steps []step) {
	t.Helper()
	session := cell.NewSession()
	for _, step := range append([]step{{code: `import ("errors"; "fmt"; "net/url"; "strconv")`}}, steps...) {
		values, err := session.Run(t.Context(), step.code)
		if (err != nil) != (step.fails != "") || err != nil && !strings.Contains(err.Error(), step.fails) {
			t.Fatalf("%s\nfailed with %v, want %q", step.code, err, step.fails)
		}
		if step.shows != "" && (len(values) != 1 || fmt.Sprint(values[0].Data) != step.shows) {
			t.Errorf("%s\nshows %v, want %s", step.code, values, step.shows)
		}
	}
}
