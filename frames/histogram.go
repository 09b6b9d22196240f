package frames

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/go-gota/gota/dataframe"

	"github.com/assay/assay/figures"
	"github.com/assay/assay/internal/words"
)

// Histogram draws the distribution of a column of numbers. By default its bins have a round width, and
// whole numbers that span little have a bin each. Given a number of bins, it divides the range equally,
// as NumPy does. A bin holds its lower edge, and the last also its upper.
func Histogram(frame dataframe.DataFrame, column string, bins ...int) figures.Figure {
	return ungrouped(frame).Histogram(column, bins...)
}

// Histogram is like the function [Histogram], with an outline for each of up to six groups.
func (g Groups) Histogram(column string, bins ...int) figures.Figure {
	sources, err := g.drawable("histogram", column)
	if err != nil {
		return figures.Failed(err)
	}
	values := g.split.gather(sources[0])
	r := rangeOf(values)
	if r.n == 0 {
		return figures.Failed(fmt.Errorf("column %q has no finite value to draw", column))
	}
	edges, err := r.edges(bins)
	if err != nil {
		return figures.Failed(err)
	}
	groups := make([]figures.Binned, len(values))
	for i := range groups {
		groups[i] = figures.Binned{Label: g.name(i), Counts: countIn(edges, values[i])}
	}
	account := fmt.Sprintf("%s; %s of width %s", drawnOf(r.n, g.frame.Nrow()),
		words.Count(len(edges)-1, "bin"), words.Number((edges[len(edges)-1]-edges[0])/float64(len(edges)-1)))
	if r.infinite > 0 {
		account += "; " + words.Int(r.infinite) + " infinite and left out"
	}
	if missing := g.frame.Nrow() - r.n - r.infinite; missing > 0 {
		account += "; " + words.Int(missing) + " missing"
	}
	f := figures.Histogram(figures.Axis{Label: column}, edges, groups)
	return captioned(f, "Distribution of "+column+g.by(), account)
}

func drawnOf(drawn, rows int) string {
	if drawn < rows {
		return "n = " + words.Int(drawn) + " of " + words.Int(rows)
	}
	return "n = " + words.Int(drawn)
}

// A valueRange describes the finite values of a column, and counts the others.
type valueRange struct {
	low, high   float64
	n, infinite int
	whole       bool
}

func rangeOf(groups [][]float64) valueRange {
	r := valueRange{low: math.Inf(1), high: math.Inf(-1), whole: true}
	for _, values := range groups {
		for _, x := range values {
			if math.IsInf(x, 0) {
				r.infinite++
				continue
			}
			if x < r.low {
				r.low = x
			}
			if x > r.high {
				r.high = x
			}
			r.n, r.whole = r.n+1, r.whole && x == math.Trunc(x)
		}
	}
	return r
}

func (r valueRange) edges(bins []int) ([]float64, error) {
	const mostBins, finestSpan, leastSpan = 1000, 1e-12, 1e-90
	if len(bins) > 1 || slices.ContainsFunc(bins, func(n int) bool { return n < 1 || n > mostBins }) {
		return nil, fmt.Errorf("give one number of bins, from 1 to %s", words.Int(mostBins))
	}
	span, size := r.high-r.low, max(-r.low, r.high)
	if math.IsInf(2*span, 0) {
		return nil, errors.New("the values are too far apart to draw")
	}
	// Values that differ only by rounding, as 0.1+0.2 and 0.3 do, are one value to the eye.
	if span <= max(size*finestSpan, leastSpan) {
		half := max(0.5, size*1e-6)
		return equalEdges(r.low-half, r.high+half, append(bins, 1)[0]), nil
	}
	if len(bins) == 1 {
		return equalEdges(r.low, r.high, bins[0]), nil
	}
	const mostUnitBins = 50
	if r.whole && span < mostUnitBins {
		return equalEdges(r.low-0.5, r.high+0.5, int(span)+1), nil
	}
	return r.roundEdges(), nil
}

func equalEdges(low, high float64, bins int) []float64 {
	edges, width := make([]float64, bins+1), (high-low)/float64(bins)
	for i := range edges {
		edges[i] = low + float64(float64(i)*width) // the conversion keeps the product from being fused
	}
	edges[bins] = high
	return edges
}

// roundEdges returns multiples of 1, 2 or 5 times a power of ten. Their number grows as the cube root of n.
func (r valueRange) roundEdges() []float64 {
	const fewest, most = 10, 60
	least := (r.high - r.low) / min(max(2.5*math.Cbrt(float64(r.n)), fewest), most)
	if r.whole {
		least = max(least, 1)
	}
	power := int(math.Floor(math.Log10(least)))
	// Parsing gives the very number that 0.3 in a file does, which 3 × 0.1 is not.
	multiple := func(k int) float64 {
		x, _ := strconv.ParseFloat(fmt.Sprintf("%de%d", k, power), 64) // out of range is infinite, and refused later
		return x
	}
	step := 10
	for _, factor := range []int{5, 2, 1} {
		if multiple(factor) >= least {
			step = factor
		}
	}
	k := step * (int(math.Floor(r.low/multiple(step))) - 1)
	for multiple(k+step) <= r.low {
		k += step
	}
	edges := []float64{multiple(k)}
	for edges[len(edges)-1] < r.high {
		k += step
		edges = append(edges, multiple(k))
	}
	return edges
}

// countIn counts the finite values between each two of the evenly spaced edges, which span them.
func countIn(edges, values []float64) []int {
	last := len(edges) - 2
	counts, span := make([]int, last+1), edges[last+1]-edges[0]
	for _, x := range values {
		if math.IsInf(x, 0) {
			continue
		}
		bin := min(max(int((x-edges[0])/span*float64(last+1)), 0), last)
		// Rounding can put a value that lies on an edge one bin out.
		if x < edges[bin] {
			bin--
		} else if bin < last && x >= edges[bin+1] {
			bin++
		}
		counts[bin]++
	}
	return counts
}
