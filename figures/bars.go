package figures

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/assay/assay/internal/lists"
)

// MostBars is how many runs [Bars] can tell apart: each colour, plain and hatched.
const MostBars = 2 * len(seriesColours)

// Bars draws a group of bars for each Group, such as a category, with a bar from zero for each
// Label and a line for its interval.
func Bars(axis Axis, rows []Estimate) Figure {
	forest, values, err := newForest(axis, rows)
	if err != nil {
		return Failed(err)
	}
	c := bars{rows: forest.rows, groups: forest.groups()}
	c.labels = lists.Unique(lists.Map(rows, func(e Estimate) string { return e.Label }))
	if len(c.labels) > MostBars {
		return Failed(fmt.Errorf("bars can tell %d runs apart, not %d: draw a heat map", MostBars, len(c.labels)))
	}
	caption := "Bars show scores, and lines their intervals."
	if slices.ContainsFunc(rows, isQuoted) {
		caption += quotedCaption
	}
	f := newFigure(c, caption)
	f.Trivial = len(c.groups) == 1
	from, to := axis.span(append(values, 0)...)
	showAxis(&f.Plot.Y, axis.title(), from, to, roundTicks{})
	return f.described("Bar chart", axis.name()+" by group",
		facts(c.rows, func(e Estimate) string { return axis.amount(e.Value) }))
}

type bars struct {
	rows           []Estimate // scaled
	groups, labels []string
}

func (c bars) names() []string { return slices.Concat(c.groups, c.labels) }

// A barStyle is how one run's bars are painted.
type barStyle struct {
	colour          rgb
	hatched, hollow bool
}

// styles gives each label its run's colour or, where two would look alike, the next style that is free.
func (c bars) styles(s *sheet) map[string]barStyle {
	runOf, quoted := map[string]string{}, map[string]bool{}
	for _, e := range c.rows {
		runOf[e.Label], quoted[e.Label] = cmp.Or(e.Run, e.Label), quoted[e.Label] || e.Quoted
	}
	runs := lists.Unique(slices.Concat(s.runs, lists.Map(c.labels, func(label string) string { return runOf[label] })))
	styles := map[string]barStyle{}
	var taken [MostBars]bool
	for _, label := range c.labels {
		place := slices.Index(runs, runOf[label]) % MostBars
		for taken[place] {
			place = (place + 1) % MostBars
		}
		taken[place] = true
		styles[label] = barStyle{lookAt(place).colour, place >= len(seriesColours) && !quoted[label], quoted[label]}
	}
	return styles
}

// A cluster is the bars of one group, with the room that it has across.
type cluster struct {
	name  string
	bars  []Estimate
	word  vg.Length // the widest in its name
	width vg.Length
}

const (
	leastBar, comfortableBar, widestBar = 2.5, 5, 18
	betweenClusters                     = 8
	betweenNames                        = 4
)

// share divides the room among the clusters, so that bars are as wide as they can be while each
// cluster holds the widest word of its name. It reports whether those words all fit.
func share(clusters []cluster, room vg.Length) (bar vg.Length, wordsFit bool) {
	const step = 0.25
	widthsAt := func(bar, wordShare vg.Length) (total vg.Length) {
		for i, c := range clusters {
			clusters[i].width = max(vg.Length(len(c.bars))*bar+betweenClusters, wordShare*(c.word+betweenNames))
			total += clusters[i].width
		}
		return total
	}
	var wordShare vg.Length
	if wordsFit = widthsAt(leastBar, 1) <= room; wordsFit {
		wordShare = 1
	}
	for bar = widestBar; widthsAt(bar, wordShare) > room && bar > leastBar; {
		bar -= step
	}
	spare := (room - widthsAt(bar, wordShare)) / vg.Length(len(clusters))
	for i := range clusters {
		clusters[i].width += spare
	}
	return bar, wordsFit
}

func (c bars) clusters(s *sheet, labels []string) []cluster {
	return lists.Map(pick(c.groups, s.ordered(c.groups)), func(group string) cluster {
		var own []Estimate
		for _, label := range labels {
			i := slices.IndexFunc(c.rows, func(e Estimate) bool { return e.Group == group && e.Label == label })
			if i >= 0 && lists.Finite(c.rows[i].Value) {
				own = append(own, c.rows[i])
			}
		}
		word := widest(s.small, strings.FieldsFunc(group, isSeparator)...) + s.small.Width("-")
		return cluster{name: group, bars: own, word: word}
	})
}

func (c bars) layout(s *sheet) (layout, error) {
	const leastCluster = 24
	labels, styles := pick(c.labels, s.ordered(c.labels)), c.styles(s)
	clusters := c.clusters(s, labels)
	var need vg.Length
	for _, group := range clusters {
		need += max(vg.Length(len(group.bars))*leastBar+betweenClusters, leastCluster)
	}
	if err := s.needWidth(need); err != nil {
		return layout{}, err
	}
	bar, wordsFit := share(clusters, s.room.X)
	l := layout{top: 4, height: min(plotHeight(s.room.X), 130), least: leastPlot}
	l.cramped = !wordsFit || bar < comfortableBar
	for i, group := range clusters {
		clusters[i].name = wrap(s.small, group.name, group.width-betweenNames)
		l.bottom = max(l.bottom, s.small.Height(clusters[i].name)+3)
	}
	for _, label := range labels {
		l.key = append(l.key, keyEntry{marked(label, styles[label].hollow), func(a area, at vg.Point) {
			a.bar(styles[label], rectangle(at.X-swatchWidth/2, at.Y-3, at.X+swatchWidth/2, at.Y+3))
		}})
	}
	l.draw = func(a area) {
		a.horizontalGrid()
		// gonum may draw the plot into another width than it was laid out for.
		stretch, left := (a.Max.X-a.Min.X)/s.room.X, a.Min.X
		for _, group := range clusters {
			centre, width := left+stretch*group.width/2, stretch*bar
			for i, e := range group.bars {
				x := centre + (vg.Length(i)-vg.Length(len(group.bars)-1)/2)*width
				a.bar(styles[e.Label], rectangle(x-width/2+0.3, a.y(0), x+width/2-0.3, a.y(e.Value)))
				if lists.Finite(e.Low, e.High) {
					a.whisker(styles[e.Label], x, e)
				}
			}
			a.write(aligned(s.small, draw.XCenter), centre, a.Min.Y-3-s.small.Height(group.name)/2, group.name)
			left += stretch * group.width
		}
		a.StrokeLine2(solid(ink, hairline), a.Min.X, a.y(0), a.Max.X, a.y(0))
	}
	return l, nil
}

func (a area) bar(style barStyle, box vg.Rectangle) {
	const edge, hatchPitch = 0.8, 2.6
	inside := style.colour
	if style.hollow {
		inside = white
	}
	a.fill(inside, box.Min.X, box.Min.Y, box.Max.X, box.Max.Y)
	if style.hatched {
		clip, width := draw.Canvas{Canvas: a.Canvas.Canvas, Rectangle: box}, box.Size().X
		for y := box.Min.Y - width; y < box.Max.Y; y += hatchPitch {
			stroke := []vg.Point{{X: box.Min.X, Y: y}, {X: box.Max.X, Y: y + width}}
			a.StrokeLines(solid(white, 0.6), clip.ClipLinesY(stroke)...)
		}
	}
	if style.hollow {
		a.SetLineStyle(solid(style.colour, edge))
		a.Stroke(rectangle(box.Min.X+edge/2, box.Min.Y, box.Max.X-edge/2, box.Max.Y).Path())
	}
}

// whisker draws an interval, whose part within the bar takes a colour that shows against it.
func (a area) whisker(style barStyle, x vg.Length, e Estimate) {
	const width = 0.7
	a.StrokeLine2(solid(ink, width), x, a.y(e.Low), x, a.y(e.High))
	from, to := max(e.Low, min(e.Value, 0)), min(e.High, max(e.Value, 0))
	if !style.hollow && from < to {
		a.StrokeLine2(solid(legibleOn(style.colour), width), x, a.y(from), x, a.y(to))
	}
}
