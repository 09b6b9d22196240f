package frames

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// The counts are from numpy.histogram.
func TestBinsAgreeWithNumPy(t *testing.T) {
	var scores, ranks, hundredths []float64
	for i := range 101 {
		hundredths = append(hundredths, float64(i)/100)
		if i < 97 {
			ranks = append(ranks, float64(i*i%13))
		}
		if i < 97 && i%11 != 0 {
			scores = append(scores, float64(i*37%101)/8-3)
		}
	}
	for _, c := range []struct {
		values     []float64
		bins, want []int
	}{
		{scores, []int{7}, []int{10, 10, 14, 13, 13, 14, 14}},
		{ranks, nil, []int{8, 15, 0, 15, 15, 0, 0, 0, 0, 15, 14, 0, 15}},
		{hundredths, []int{10}, []int{10, 10, 11, 9, 10, 11, 10, 9, 10, 11}},
		{hundredths, nil, []int{10, 10, 10, 10, 10, 10, 10, 10, 10, 11}}, // given the edges 0, 0.1, … 1
	} {
		edges, err := rangeOf([][]float64{c.values}).edges(c.bins)
		if got := countIn(edges, c.values); err != nil || !slices.Equal(got, c.want) {
			t.Errorf("edges %v hold %v, want %v; error %v", edges, got, c.want, err)
		}
	}
}

func TestEveryValueIsInItsBin(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		scale := math.Pow10(rapid.IntRange(-320, 300).Draw(t, "scale"))
		offset := rapid.SampledFrom([]float64{0, 1, -1e6, 1e13}).Draw(t, "offset")
		values := rapid.SliceOfN(rapid.Map(rapid.IntRange(-999, 999), func(n int) float64 {
			return offset + float64(n)*scale
		}), 1, 50).Draw(t, "values")
		edges, err := rangeOf([][]float64{values}).edges(rapid.SliceOfN(rapid.IntRange(1, 1000), 0, 1).Draw(t, "bins"))
		if err != nil {
			t.Fatal(err)
		}
		want := make([]int, len(edges)-1)
		for _, x := range values {
			if x < edges[0] || x > edges[len(want)] {
				t.Fatalf("%v is outside %v", x, edges)
			}
			want[slices.IndexFunc(append(edges[1:len(want):len(want)], math.Inf(1)), func(e float64) bool { return x < e })]++
		}
		if got := countIn(edges, values); !slices.Equal(got, want) {
			t.Fatalf("edges %v hold %v, want %v", edges, got, want)
		}
	})
}
