package figures

import (
	"math"
	"slices"

	"github.com/assay/assay/internal/lists"
)

// Distribution draws a histogram of bootstrap draws, with the estimate and its
// interval. NaN draws are left out; a NaN estimate or limit is not drawn.
func Distribution(axis Axis, draws []float64, estimate, low, high float64) Figure {
	sorted := sortedFinite(lists.Map(draws, axis.scaled))
	if len(sorted) == 0 {
		return nothingToDraw("draws")
	}
	if err := checkInterval(axis.Label, low, high); err != nil {
		return Failed(err)
	}
	c := distribution{estimate: axis.scaled(estimate), low: axis.scaled(low), high: axis.scaled(high)}
	marked := []float64{sorted[0], sorted[len(sorted)-1], c.estimate, c.low, c.high}
	from, to := axis.span(marked...)
	if !lists.Finite(to - from) {
		return nothingToDraw("draws of a usable size")
	}
	c.histogram, c.places = newHistogram(sorted, (to-from)/40), axis.places(marked...)
	f := newFigure(c, "Bars show the distribution of the bootstrap draws. "+
		"The solid line is the estimate, and the darker bars between the dashed lines its interval.")
	showAxis(&f.Plot.X, axis.title(), min(from, c.edge(0)), max(to, c.edge(len(c.shares))), roundTicks{})
	showAxis(&f.Plot.Y, "Share of draws (%)", 0, 1.06*slices.Max(c.shares), roundTicks{most: 6})
	f.Trivial = sorted[0] == sorted[len(sorted)-1]
	return f.described("Histogram", "Bootstrap distribution of "+axis.name(), []string{
		"The estimate is " + number(c.estimate, c.places) + " " + interval(c.low, c.high, c.places),
	})
}

type histogram struct {
	start, width float64
	shares       []float64 // in percent
}

func (h histogram) edge(bin int) float64 { return h.start + float64(bin)*h.width }

// newHistogram uses bins of about the given width. Means of 0/1 scores lie on a
// lattice, and unless every bin holds equally many of its points the bars form a comb.
func newHistogram(sorted []float64, width float64) histogram {
	h := histogram{start: sorted[0] - width/2, width: width}
	if step := latticeStep(sorted, width); step > 0 {
		h = histogram{start: sorted[0] - step/2, width: step * max(1, math.Round(width/step))}
	}
	bin := func(v float64) int { return int((v - h.start) / h.width) }
	h.shares = make([]float64, bin(sorted[len(sorted)-1])+1)
	for _, v := range sorted {
		h.shares[bin(v)] += 100 / float64(len(sorted))
	}
	return h
}

// latticeStep returns the spacing of the lattice that the values lie on, or zero if there is none.
func latticeStep(sorted []float64, width float64) float64 {
	// Smaller gaps are rounding, in sums taken in different orders.
	noise := width * 1e-6
	var gaps []float64
	for i, v := range sorted[1:] {
		if gap := v - sorted[i]; gap > noise {
			gaps = append(gaps, gap)
		}
	}
	if len(gaps) == 0 {
		return 0
	}
	step := slices.Min(gaps)
	if slices.ContainsFunc(gaps, func(gap float64) bool { return math.Abs(math.Remainder(gap, step)) > step/100 }) {
		return 0
	}
	return step
}

type distribution struct {
	histogram
	estimate, low, high float64
	places              int
}

func (distribution) names() []string { return nil }

func (c distribution) layout(s *sheet) (layout, error) {
	const inside rgb = 0x6ba3d0
	l := layout{right: edgeRoom, top: 2, height: 0.8 * plotHeight(s.room.X), least: leastPlot}
	estimate, limit := solid(ink, strokeWidth), broken(ink, 0.7)
	hasInterval := lists.Finite(c.low, c.high)
	if lists.Finite(c.estimate) {
		l.key = append(l.key, ruleKey("estimate "+number(c.estimate, c.places), estimate))
	}
	if hasInterval {
		l.key = append(l.key, patchKey("interval "+interval(c.low, c.high, c.places), inside))
	}
	l.draw = func(a area) {
		const seam = 0.25
		for i, share := range c.shares {
			left, right := a.x(c.edge(i)), a.x(c.edge(i+1))
			if share == 0 || right-left <= 2*seam {
				continue
			}
			colour := inside
			centre := c.edge(i) + c.width/2
			if hasInterval && (centre < c.low-c.width*slack || centre > c.high+c.width*slack) {
				colour = paleBlue
			}
			a.fill(colour, left+seam, a.Min.Y+hairline/2, right-seam, max(a.y(share), a.Min.Y+hairline))
		}
		if hasInterval {
			a.rule(limit, c.low)
			a.rule(limit, c.high)
		}
		if lists.Finite(c.estimate) {
			a.rule(estimate, c.estimate)
		}
	}
	return l, s.needWidth(leastPlot + edgeRoom)
}
