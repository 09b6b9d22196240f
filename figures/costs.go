package figures

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A CostPoint is a run's cost and its score with an interval. A NaN Low or High means no interval.
type CostPoint struct {
	Run                    string
	Cost, Value, Low, High float64
}

// Costs draws score against cost on a log axis, with the Pareto front: the best
// score to be had for each budget. Runs that cost nothing stand to the left of
// a break in the axis. The caption names any run left out for a NaN cost or score.
func Costs(cost, score Axis, points []CostPoint) Figure {
	var c costChart
	var costs, values []float64
	var omitted []string
	for _, p := range points {
		if p.Cost < 0 {
			return Failed(fmt.Errorf("the cost of %q is negative (%g)", p.Run, p.Cost))
		}
		if err := checkInterval(p.Run, p.Low, p.High); err != nil {
			return Failed(err)
		}
		p = CostPoint{p.Run, cost.scaled(p.Cost), score.scaled(p.Value), score.scaled(p.Low), score.scaled(p.High)}
		if !finite(p.Cost, p.Value) {
			omitted = append(omitted, p.Run)
			continue
		}
		c.points, costs, values = append(c.points, p), append(costs, p.Cost), append(values, p.Value, p.Low, p.High)
	}
	if len(c.points) == 0 {
		return nothingToDraw("runs with a cost and a score")
	}
	scale, least, most, err := newCostScale(costs)
	if err != nil {
		return Failed(err)
	}
	caption := "Markers show each run's score against its cost, on a log scale, and vertical lines its interval. " +
		"The dashed steps are the Pareto front: the best score at or below each cost."
	if c.axisBreak = scale.axisBreak; c.axisBreak > 0 {
		caption += " Runs that cost nothing are left of the break in the axis."
	}
	f := newFigure(c, caption+omission(omitted))
	showAxis(&f.Plot.X, cost.title(), least, most, scale)
	f.Plot.X.Scale = scale
	from, to := score.span(values...)
	showAxis(&f.Plot.Y, score.title(), from, to, roundTicks{})
	return f
}

type costChart struct {
	points    []CostPoint // scaled
	axisBreak float64
}

func (c costChart) names() []string { return each(c.points, func(p CostPoint) string { return p.Run }) }

// front returns the corners of the Pareto front's steps, out to the dearest run.
func (c costChart) front(a area) (steps []vg.Point) {
	sorted := slices.Clone(c.points)
	slices.SortFunc(sorted, func(p, q CostPoint) int { return cmp.Or(cmp.Compare(p.Cost, q.Cost), cmp.Compare(q.Value, p.Value)) })
	best := math.Inf(-1)
	for _, p := range sorted {
		if p.Value > best {
			if len(steps) > 0 {
				steps = append(steps, a.at(p.Cost, best))
			}
			steps, best = append(steps, a.at(p.Cost, p.Value)), p.Value
		}
	}
	return append(steps, a.at(sorted[len(sorted)-1].Cost, best))
}

func frontLine() draw.LineStyle { return broken(ink, 0.8) }

// layout labels the points where they stand if all the labels find room, and otherwise at the side.
func (c costChart) layout(s *sheet) (l layout, err error) {
	looks := s.looks(c.names())
	drawData := func(a area) { c.draw(a, looks) }
	l, fits := c.labelledInPlace(s, drawData)
	if !fits {
		l, err = s.sideLabels(each(c.points, func(p CostPoint) series { return series{p.Run, looks[p.Run], p.Cost, p.Value} }), drawData)
		l.cramped = l.cramped || len(c.points) > 6
	}
	l.key = []keyEntry{lineKey("Pareto front", frontLine())}
	return l, err
}

func (c costChart) labelledInPlace(s *sheet, drawData func(area)) (layout, bool) {
	const keyHeight, labelWidth = 14, 110
	l := layout{right: edgeRoom, top: markerRadius + 2, height: plotHeight(s.room.X), least: leastPlot}
	size := vg.Point{X: s.room.X - l.right, Y: max(l.height, s.plot.Y.Label.TextStyle.Width(s.plot.Y.Label.Text))}
	if s.room.Y > 0 {
		size.Y = s.room.Y - l.top - keyHeight
	}
	trial := area{draw.NewCanvas(nil, size.X, size.Y), s.plot}
	var obstacles []vg.Rectangle
	avoid := func(from, to vg.Point, by vg.Length) {
		box := rectangle(from.X, from.Y, to.X, to.Y)
		obstacles = append(obstacles, rectangle(box.Min.X-by, box.Min.Y-by, box.Max.X+by, box.Max.Y+by))
	}
	places := each(c.points, func(p CostPoint) vg.Point { return trial.at(p.Cost, p.Value) })
	for i, p := range c.points {
		avoid(places[i], places[i], markerRadius+1)
		if finite(p.Low, p.High) {
			avoid(trial.at(p.Cost, p.Low), trial.at(p.Cost, p.High), 1.5)
		}
	}
	steps := c.front(trial)
	for i := range steps[1:] {
		avoid(steps[i], steps[i+1], 1)
	}
	labels, _ := wrapAll(s.small, c.names(), labelWidth)
	sizes := each(labels, func(label string) vg.Point { return vg.Point{X: s.small.Width(label), Y: s.small.Height(label) + 1} })
	boxes, fits := nearLabels(places, sizes, obstacles, rectangle(2, 1, size.X+l.right-1, size.Y+l.top))
	l.draw = func(a area) {
		drawData(a)
		for i, p := range c.points {
			box := boxes[i].Add(a.at(p.Cost, p.Value).Sub(places[i]))
			style, x := s.small, box.Min.X
			if boxes[i].Min.X < places[i].X {
				style, x = aligned(style, draw.XRight), box.Max.X
			}
			a.write(style, x, (box.Min.Y+box.Max.Y)/2, labels[i])
		}
	}
	return l, fits && size.X >= leastPlot
}

func (c costChart) draw(a area, looks map[string]look) {
	a.StrokeLines(frontLine(), a.ClipLinesXY(c.front(a))...)
	for _, p := range c.points {
		if finite(p.Low, p.High) && a.showsX(p.Cost) {
			a.StrokeLine2(solid(looks[p.Run].colour, strokeWidth), a.x(p.Cost), a.y(p.Low), a.x(p.Cost), a.y(p.High))
		}
	}
	for _, p := range c.points {
		if at := a.at(p.Cost, p.Value); a.Contains(at) {
			a.mark(looks[p.Run], at, true)
		}
	}
	if c.axisBreak > 0 && a.showsX(c.axisBreak) {
		x, y := a.x(c.axisBreak), a.Min.Y
		a.fill(white, x-1.2, y-1, x+1.2, y+1)
		for _, side := range []vg.Length{-1.2, 1.2} {
			a.StrokeLine2(solid(ink, hairline), x+side-1, y-2.2, x+side+1, y+2.2)
		}
	}
}
