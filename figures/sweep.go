package figures

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"github.com/assay/assay/internal/lists"
)

const (
	// logFrom is the ratio of the largest setting to the smallest from which the axis is logarithmic.
	logFrom = 10
	// mostSettingTicks is how many settings may each have a tick.
	mostSettingTicks = 10
)

// Sweep draws a score against a numeric setting, such as a cut-off, a budget or the size of a
// store. Points that share a Run are joined by a line. Settings that span a factor of ten or more
// get a log axis.
func Sweep(setting, score Axis, points []Point) Figure {
	c, err := newScatter(setting, score, points)
	if err != nil {
		return Failed(err)
	}
	if len(c.points) == 0 {
		return nothingToDraw("runs with a setting and a score")
	}
	settings := slices.Compact(sortedFinite(lists.Map(c.points, func(p Point) float64 { return p.X })))
	least, most := settings[0], settings[len(settings)-1]
	logarithmic := least > 0 && most >= logFrom*least
	caption := "Each line is one system, and vertical lines are intervals."
	if logarithmic {
		caption += " The horizontal scale is logarithmic."
	}
	f := c.figure(sweep{c}, "Line chart", caption)

	var ticks plot.Ticker = roundTicks{}
	from, to := Axis{}.span(settings...)
	if logarithmic {
		scale := costScale{zeroAt: least}
		pad := math.Pow(most/least, 0.06)
		from, to, ticks, f.Plot.X.Scale = least/pad, most*pad, scale, scale
	} else if least == 0 {
		from = most - to // a marker at zero must clear the axis
	}
	if len(settings) <= mostSettingTicks {
		// Where labels compete for room the earlier tick wins, so the last goes first.
		settings = slices.Concat(settings[len(settings)-1:], settings[:len(settings)-1])
		ticks = plot.ConstantTicks(lists.Map(settings, func(v float64) plot.Tick {
			return plot.Tick{Value: v, Label: settingLabel(v)}
		}))
	}
	showAxis(&f.Plot.X, setting.title(), from, to, ticks)
	return f
}

func settingLabel(v float64) string {
	if v == math.Trunc(v) && math.Abs(v) < 1e12 {
		return count(int(v))
	}
	return strconv.FormatFloat(v, 'g', 4, 64)
}

type sweep struct{ scatter }

func (c sweep) layout(s *sheet) (layout, error) {
	if err := s.needWidth(leastPlot + edgeRoom); err != nil {
		return layout{}, err
	}
	systems := lists.Unique(c.names())
	systems, looks := pick(systems, s.ordered(systems)), s.looks(systems)
	l := layout{right: 2 * edgeRoom, top: markerRadius + 2, height: plotHeight(s.room.X), least: leastPlot}
	for _, system := range systems {
		quoted := !slices.ContainsFunc(c.points, func(p Point) bool { return p.Run == system && !p.Quoted })
		l.key = append(l.key, markerKey(marked(system, quoted), looks[system], !quoted))
	}
	if c.hasQuoted() {
		l.key = append(l.key, quotedKey())
	}
	l.draw = func(a area) {
		a.horizontalGrid()
		for _, system := range systems {
			own := slices.DeleteFunc(slices.Clone(c.points), func(p Point) bool { return p.Run != system })
			slices.SortStableFunc(own, func(p, q Point) int { return cmp.Compare(p.X, q.X) })
			if line := lists.Map(own, func(p Point) vg.Point { return a.at(p.X, p.Y) }); len(line) > 1 {
				a.StrokeLines(looks[system].line(), a.ClipLinesXY(line)...)
			}
		}
		c.drawPoints(a, looks)
	}
	return l, nil
}
