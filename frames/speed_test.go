package frames_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"github.com/assay/assay/figures"
	"github.com/assay/assay/frames"
)

// large invents the results of four systems, in long form. One score in a hundred is missing.
func large(rows int) dataframe.DataFrame {
	ids, systems, kinds := make([]string, rows), make([]string, rows), make([]string, rows)
	values, tokens := make([]float64, rows), make([]int, rows)
	for i := range rows {
		mixed := i * 2654435761 % (1 << 32)
		ids[i], systems[i], kinds[i] = fmt.Sprintf("q%07d", i/4), fmt.Sprint("system-", i%4), fmt.Sprint("kind-", mixed%12)
		if values[i], tokens[i] = float64(mixed)/(1<<32), mixed%9973; i%100 == 0 {
			values[i] = math.NaN()
		}
	}
	return dataframe.New(series.New(ids, series.String, "id"), series.New(systems, series.String, "system"),
		series.New(kinds, series.String, "kind"), scores(values...), ints("tokens", tokens...))
}

func BenchmarkVerbs(b *testing.B) {
	drawn := func(f figures.Figure) error {
		_, err := f.Bytes("png")
		return err
	}
	perToken := func(r frames.Row) float64 { return r.Number("score") / r.Number("tokens") }
	for _, rows := range []int{200_000, 2_000_000} {
		f := large(rows)
		for _, verb := range []struct {
			name string
			call func() error
		}{
			{"Head", func() error { return frames.Head(f).Err }},
			{"Select", func() error { return frames.Select(f, "id", "score").Err }},
			{"DeriveFormula", func() error { return frames.Derive(f, "ratio", "score / tokens").Err }},
			{"DeriveFunc", func() error { return frames.Derive(f, "ratio", perToken).Err }},
			{"Filter", func() error { return frames.Filter(f, "score", ">", 0.5).Err }},
			{"Sort", func() error { return frames.Sort(f, "kind", "-score").Err }},
			{"ValueCounts", func() error { return frames.ValueCounts(f, "kind").Err }},
			{"Summarise", func() error { return frames.GroupBy(f, "kind").Summarise(frames.Mean("score")).Err }},
			{"Describe", func() error { return frames.Describe(f, "score", "tokens").Err }},
			{"DescribeAll", func() error { return frames.Describe(f).Err }},
			{"PivotMeans", func() error { return frames.Pivot(f, "kind", "system", frames.Mean("score")).Err }},
			{"PivotValues", func() error { return frames.Pivot(f, "id", "system", "score").Err }},
			{"Bar", func() error { return drawn(frames.Bar(f, "kind", frames.Mean("score"))) }},
			{"Histogram", func() error { return drawn(frames.Histogram(f, "score")) }},
			{"Scatter", func() error { return drawn(frames.Scatter(f, "tokens", "score")) }},
		} {
			b.Run(fmt.Sprint(verb.name, "/", rows), func(b *testing.B) {
				for b.Loop() {
					if err := verb.call(); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
