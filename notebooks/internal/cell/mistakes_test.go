package cell_test

import "testing"

const example = "study, err := analysis.Example()\ndf := study.Frame()"

func TestAFailureGivesNoNumber(t *testing.T) {
	const typo = `no column "categry"`
	runSteps(t, []step{
		{code: example},
		{code: `frames.Filter(df, "category", "==", "recall").Nrow()`, shows: "60"},
		{code: `frames.Filter(df, "categry", "==", "recall").Nrow()`, fails: typo},
		{code: `n := (frames.Sort(df, "categry")).Nrow()`, fails: typo},
		{code: `frames.Sort(df, "categry").Col("id").Len()`, fails: typo},
		{code: `loaders.ReadFrame("absent.csv").Nrow()`, fails: "no such file"},
		{code: `df.Col("absent").Mean()`, fails: "column"},
		{code: `len(study.Scores("absent").Rows)`, fails: "no metric"},
		{code: `for range study.Scores("absent").Rows {}`, fails: "no metric"},
		{code: `for range 1 { fmt.Sprint(frames.Sort(df, "categry").Names()) }`, fails: typo},
		{code: "func rows(by string) int { sorted := frames.Sort(df, by); return sorted.Nrow() }"},
		{code: `rows("id")`, shows: "240"},
		{code: `rows("categry")`, fails: typo},
		{code: "func size(f *dataframe.DataFrame) int { return f.Nrow() }\nsize(&df)", shows: "240"},
		{code: `size(&dataframe.DataFrame{Err: errors.New("broken")})`, fails: "broken"},
		{code: "count := df.Nrow\ncount()", shows: "240"},

		// A failure can still be asked about, and a sound value is still the variable itself.
		{code: `frames.Sort(df, "categry").Subset(0).Err != nil`, shows: "true"},
		{code: "func has(c string) bool { f := frames.Sort(df, c); return f.Err == nil && f.Nrow() > 0 }"},
		{code: `fmt.Sprint(has("id"), has("categry"))`, shows: "true false"},
		{code: "scores := study.Scores()\nscores.Rows = scores.Rows[:1]\nlen(scores.Rows)", shows: "1"},
		{code: "study.Options.Seed = 7\nstudy.Options.Seed++\nstudy.Options.Seed", shows: "8"},
		{code: "all := []figures.Figure{scores.Figure()}\nfor i := range all { all[i].Caption = \"a\" }\nall[0].Caption", shows: "a"},
		{code: "s := df.Col(\"id\")\nfunc grow() { s.Append(\"x\") }\ngrow()\ns.Len()", shows: "241"},
		{code: "func short() int { r := study.Scores(); r.Rows = r.Rows[:2]; return len(r.Rows) }\nshort()", shows: "2"},

		{code: `for range 1 { frames.Bar(df, "categry").Save("never.pdf") }`, fails: typo},
		{code: "func save() { frames.SaveCSV(\"never.csv\", frames.Sort(df, \"categry\")) }\nsave()", fails: typo},
		{code: "func write() { frames.WriteCSV(io.Discard, df); os.Remove(\"never.csv\") }\nwrite()"},
		{code: "type job struct{ Name string; Err error }\nfunc name(j job) string { return j.Name }"},
		{code: `name(job{"own", io.EOF})`, shows: "own"},
		{code: `for range 1 { _ = frames.Bar(df, "categry").Save("never.pdf") }`},
		{code: `for range 2 { frames.WriteCSV(io.Discard, df); analysis.Example() }`},
	})
}

func TestHabitsFromPandasGetARemedy(t *testing.T) {
	runSteps(t, []step{
		{code: example},
		{code: "df.shape", fails: "df.Dims()"},
		{code: "df.category", fails: `df.Col("category")`},
		{code: `frames.GroupBy(df, "category").Mean("x")`, fails: "Summarise"},
		{code: `frames.Select(df, ["id", "question"])`, fails: "Go has no [a, b]"},
		{code: "cuts := [1, 5, 10]", fails: "Go has no [a, b]"},
		{code: `frames.Select(df, []string{"id"})`, fails: "Put ... after"},
		{code: `frames.SaveCSV(df, "a.csv")`, fails: "It takes (string, dataframe.DataFrame)"},
		{code: `frames.Sort(df, "id", false)`, fails: "It takes (dataframe.DataFrame, ...string)"},
		{code: `frames.Sort(df, absent)`, fails: "undefined: absent"},
		{code: "frames.Head(df, n=3)", fails: "leave out n="},
		{code: "import pandas as pd", fails: "need none"},
		{code: `type := "a"`, fails: "type is a keyword"},
		{code: `own, err := loaders.ReadFrame("a.csv")`, fails: "leave out the second name"},
	})
}
