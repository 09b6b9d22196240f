package figures

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/assay/assay/internal/lists"
)

// A Point is a run's place on two axes. Bounds that are NaN, or both zero, mean no interval.
type Point struct {
	Run            string
	X, XLow, XHigh float64
	Y, YLow, YHigh float64
	Quoted         bool // it was taken from elsewhere
}

// Scatter draws a labelled point for each run, with its intervals, such as its judged score against
// one that needs no judge. The caption names any run left out for a NaN value.
func Scatter(x, y Axis, points []Point) Figure {
	c, err := newScatter(x, y, points)
	if err != nil {
		return Failed(err)
	}
	if len(c.points) == 0 {
		return nothingToDraw("runs with both values")
	}
	f := c.figure(c, "Scatter plot", "Each marker is a run, and the lines through it are its intervals.")
	from, to := x.span(c.values(func(p Point) []float64 { return []float64{p.X, p.XLow, p.XHigh} })...)
	showAxis(&f.Plot.X, x.title(), from, to, roundTicks{})
	return f
}

type scatter struct {
	x, y    Axis
	points  []Point // scaled
	omitted []string

	rivals    []Point // those that a Pareto front is drawn among
	axisBreak float64
}

func newScatter(x, y Axis, points []Point) (scatter, error) {
	c := scatter{x: x, y: y}
	bounds := func(a Axis, low, high float64) (float64, float64) {
		if low == 0 && high == 0 {
			return math.NaN(), math.NaN()
		}
		return a.scaled(low), a.scaled(high)
	}
	for _, p := range points {
		err := errors.Join(checkInterval(p.Run, p.XLow, p.XHigh), checkInterval(p.Run, p.YLow, p.YHigh))
		if err != nil {
			return c, err
		}
		p.XLow, p.XHigh = bounds(x, p.XLow, p.XHigh)
		p.YLow, p.YHigh = bounds(y, p.YLow, p.YHigh)
		if p.X, p.Y = x.scaled(p.X), y.scaled(p.Y); lists.Finite(p.X, p.Y) {
			c.points = append(c.points, p)
		} else {
			c.omitted = append(c.omitted, p.Run)
		}
	}
	return c, nil
}

func (c scatter) values(of func(Point) []float64) []float64 {
	return slices.Concat(lists.Map(c.points, of)...)
}

func (c scatter) hasQuoted() bool {
	return slices.ContainsFunc(c.points, func(p Point) bool { return p.Quoted })
}

// figure returns a figure of a chart of these points, which lacks only its x axis.
func (c scatter) figure(drawn chart, kind, caption string) Figure {
	if c.hasQuoted() {
		caption += quotedCaption
	}
	f := newFigure(drawn, caption+omission(lists.Unique(c.omitted)))
	f.Trivial = !slices.ContainsFunc(c.points, func(p Point) bool { return p.X != c.points[0].X })
	from, to := c.y.span(c.values(func(p Point) []float64 { return []float64{p.Y, p.YLow, p.YHigh} })...)
	showAxis(&f.Plot.Y, c.y.title(), from, to, roundTicks{})
	return f.described(kind, c.y.name()+" against "+c.x.name(), lists.Map(c.points, func(p Point) string {
		return marked(p.Run, p.Quoted) + ": " + c.y.amount(p.Y) + " at " + c.x.amount(p.X)
	}))
}

func (c scatter) names() []string { return lists.Map(c.points, func(p Point) string { return p.Run }) }

// layout labels the points where they stand if all the labels find room, and otherwise at the side.
func (c scatter) layout(s *sheet) (l layout, err error) {
	const mostInAColumn = 6 // labels at the side
	looks := s.looks(c.names())
	drawData := func(a area) {
		if c.hasFront() {
			a.StrokeLines(frontLine(), a.ClipLinesXY(c.front(a))...)
		}
		c.drawPoints(a, looks)
	}
	l, fits := c.labelledInPlace(s, drawData)
	if !fits {
		l, err = s.sideLabels(lists.Map(c.points, func(p Point) series {
			return series{name: p.Run, look: looks[p.Run], x: p.X, y: p.Y, quoted: p.Quoted}
		}), drawData)
		l.cramped = l.cramped || len(c.points) > mostInAColumn
	}
	if c.hasFront() {
		l.key = append(l.key, lineKey("Pareto front", frontLine()))
	}
	if c.hasQuoted() {
		l.key = append(l.key, quotedKey())
	}
	return l, err
}

func (c scatter) labelledInPlace(s *sheet, drawData func(area)) (layout, bool) {
	const keyHeight, labelWidth = 14, 110
	l := layout{right: edgeRoom, top: markerRadius + 2, height: plotHeight(s.room.X), least: leastPlot}
	size := vg.Point{X: s.room.X - l.right, Y: max(l.height, s.plot.Y.Label.TextStyle.Width(s.plot.Y.Label.Text))}
	if s.room.Y > 0 {
		size.Y = s.room.Y - l.top - keyHeight
	}
	trial := area{draw.NewCanvas(nil, size.X, size.Y), s.plot}
	places := lists.Map(c.points, func(p Point) vg.Point { return trial.at(p.X, p.Y) })
	names := lists.Map(c.points, func(p Point) string { return marked(p.Run, p.Quoted) })
	labels, _ := wrapAll(s.small, names, labelWidth)
	sizes := lists.Map(labels, func(label string) vg.Point {
		return vg.Point{X: s.small.Width(label), Y: s.small.Height(label) + 1}
	})

	boxes, fits := nearLabels(places, sizes, c.obstacles(trial), rectangle(2, 1, size.X+l.right-1, size.Y+l.top))
	l.draw = func(a area) {
		drawData(a)
		for i, p := range c.points {
			box := boxes[i].Add(a.at(p.X, p.Y).Sub(places[i]))
			style, x := s.small, box.Min.X
			if boxes[i].Min.X < places[i].X {
				style, x = aligned(style, draw.XRight), box.Max.X
			}
			a.write(style, x, (box.Min.Y+box.Max.Y)/2, labels[i])
		}
	}
	return l, fits && size.X >= leastPlot
}

// obstacles returns boxes around all that a label must not cover.
func (c scatter) obstacles(a area) (boxes []vg.Rectangle) {
	avoid := func(from, to vg.Point, by vg.Length) {
		box := rectangle(from.X, from.Y, to.X, to.Y)
		boxes = append(boxes, rectangle(box.Min.X-by, box.Min.Y-by, box.Max.X+by, box.Max.Y+by))
	}
	for _, p := range c.points {
		avoid(a.at(p.X, p.Y), a.at(p.X, p.Y), markerRadius+1)
		if lists.Finite(p.YLow, p.YHigh) {
			avoid(a.at(p.X, p.YLow), a.at(p.X, p.YHigh), 1.5)
		}
		if lists.Finite(p.XLow, p.XHigh) {
			avoid(a.at(p.XLow, p.Y), a.at(p.XHigh, p.Y), 1.5)
		}
	}
	steps := c.front(a)
	for i := 1; i < len(steps); i++ {
		avoid(steps[i-1], steps[i], 1)
	}
	return boxes
}

func (c scatter) drawPoints(a area, looks map[string]look) {
	for _, p := range c.points {
		stroke := solid(looks[p.Run].colour, strokeWidth)
		if lists.Finite(p.YLow, p.YHigh) && a.showsX(p.X) {
			a.StrokeLine2(stroke, a.x(p.X), a.y(p.YLow), a.x(p.X), a.y(p.YHigh))
		}
		if lists.Finite(p.XLow, p.XHigh) && a.ContainsY(a.at(p.X, p.Y).Y) {
			a.StrokeLine2(stroke, a.x(p.XLow), a.y(p.Y), a.x(p.XHigh), a.y(p.Y))
		}
	}
	for _, p := range c.points {
		if at := a.at(p.X, p.Y); a.Contains(at) {
			a.mark(looks[p.Run], at, !p.Quoted)
		}
	}
	a.breakAxis(c.axisBreak)
}
