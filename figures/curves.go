package figures

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"github.com/assay/assay/internal/lists"
)

// A Curve is one run's metric at several cut-offs. A NaN value leaves a break in the line.
type Curve struct {
	Run    string
	K      []int
	Values []float64
}

// Curves draws a metric against k, on a log axis, with each line labelled at
// its end. Values from saturatedFrom up are shaded, unless that is NaN.
func Curves(axis Axis, curves []Curve, saturatedFrom float64) Figure {
	c := curveChart{saturatedFrom: axis.scaled(saturatedFrom)}
	var ks, values []float64
	var omitted []string
	for _, curve := range curves {
		points, err := curve.points(axis)
		if err != nil {
			return Failed(err)
		}
		if !anyFinite(curve.Values) {
			omitted = append(omitted, curve.Run)
			continue
		}
		for _, p := range points {
			ks, values = append(ks, p.x), append(values, p.y)
		}
		c.runs, c.points = append(c.runs, curve.Run), append(c.points, points)
	}
	if !anyFinite(values) {
		return nothingToDraw("curves")
	}
	caption := "Each line is one run, against the cut-off k on a log scale."
	if lists.Finite(c.saturatedFrom) {
		caption += " In the shaded region the metric is saturated."
	}
	f := newFigure(c, caption+omission(omitted))

	ks = slices.Compact(sortedFinite(ks))
	f.Trivial = len(ks) == 1
	ticks := lists.Map(ks, func(k float64) plot.Tick {
		return plot.Tick{Value: k, Label: strconv.FormatFloat(k, 'f', 0, 64)}
	})
	// Where labels compete for room the earlier tick wins, so the last k goes first.
	ticks = slices.Concat(ticks[len(ticks)-1:], ticks[:len(ticks)-1])
	pad := max(math.Pow(ks[len(ks)-1]/ks[0], 0.04), 1.02)
	showAxis(&f.Plot.X, "Cut-off k", ks[0]/pad, ks[len(ks)-1]*pad, plot.ConstantTicks(ticks))
	f.Plot.X.Scale = plot.LogScale{}
	from, to := axis.span(append(values, c.saturatedFrom)...)
	// Saturation is nearness to the ceiling, so the ceiling has to show.
	if ceiling := axis.scaled(1); c.saturatedFrom <= ceiling {
		to = max(to, ceiling)
	}
	showAxis(&f.Plot.Y, axis.title(), from, to, roundTicks{})
	return f.described("Line chart", axis.name()+" against the cut-off k", c.facts(axis))
}

// facts states where each curve starts and ends.
func (c curveChart) facts(axis Axis) (facts []string) {
	at := func(p point) string { return axis.amount(p.y) + " at k = " + number(p.x, 0) }
	for i, points := range c.points {
		facts = append(facts, c.runs[i]+": from "+at(points[0])+" to "+at(points[len(points)-1]))
	}
	return facts
}

// omission is the sentence of a caption that accounts for runs with nothing to show.
func omission(runs []string) string {
	if len(runs) == 0 {
		return ""
	}
	named := strings.Join(runs[:min(len(runs), mostInAlt)], "; ")
	if len(runs) > mostInAlt {
		named += "; and " + count(len(runs)-mostInAlt) + " more"
	}
	return " Not shown, for lack of data: " + named + "."
}

// points returns the curve scaled and in order of k.
func (c Curve) points(axis Axis) (points []point, err error) {
	if len(c.K) != len(c.Values) {
		return nil, fmt.Errorf("the curve of %q has %d cut-offs but %d values", c.Run, len(c.K), len(c.Values))
	}
	for i, k := range c.K {
		if k < 1 {
			return nil, fmt.Errorf("the curve of %q has k = %d, but k starts at 1", c.Run, k)
		}
		points = append(points, point{float64(k), axis.scaled(c.Values[i])})
	}
	slices.SortStableFunc(points, func(a, b point) int { return cmp.Compare(a.x, b.x) })
	return points, nil
}

type curveChart struct {
	runs          []string
	points        [][]point
	saturatedFrom float64
}

func (c curveChart) names() []string { return c.runs }

func (c curveChart) layout(s *sheet) (layout, error) {
	looks := s.looks(c.runs)
	ends := make([]series, len(c.runs))
	for i, run := range c.runs {
		for _, p := range c.points[i] {
			if lists.Finite(p.y) {
				ends[i] = series{name: run, look: looks[run], x: p.x, y: p.y}
			}
		}
	}
	l, err := s.sideLabels(ends, func(a area) {
		// The first run is drawn last, on top.
		for _, i := range slices.Backward(s.ordered(c.runs)) {
			drawCurve(a, c.points[i], looks[c.runs[i]])
		}
	})
	if lists.Finite(c.saturatedFrom) {
		l.key = []keyEntry{patchKey("saturated", shade)}
	}
	drawLines := l.draw
	l.draw = func(a area) {
		a.horizontalGrid()
		if lists.Finite(c.saturatedFrom) {
			y := a.y(c.saturatedFrom)
			a.fill(shade, a.Min.X+hairline/2, y, a.Max.X, a.Max.Y)
			a.StrokeLine2(broken(muted, hairline), a.Min.X, y, a.Max.X, y)
		}
		drawLines(a)
	}
	return l, err
}

func drawCurve(a area, points []point, l look) {
	pieces := [][]vg.Point{nil}
	for _, p := range points {
		if last := len(pieces) - 1; lists.Finite(p.y) {
			pieces[last] = append(pieces[last], a.at(p.x, p.y))
		} else {
			pieces = append(pieces, nil)
		}
	}
	// On a densely sampled curve markers would merge, so they keep their distance from the end back.
	const spacing = 4 * markerRadius
	for _, piece := range pieces {
		if len(piece) > 1 {
			a.StrokeLines(l.line(), a.ClipLinesXY(piece)...)
		}
		next := maxSide
		for _, at := range slices.Backward(piece) {
			if a.Contains(at) && next-at.X >= spacing {
				a.mark(l.smaller(), at, true)
				next = at.X
			}
		}
	}
}

// A point is a cut-off and its scaled value.
type point struct{ x, y float64 }
