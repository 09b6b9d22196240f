package figures

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/assay/assay/internal/lists"
)

// MostGroups is how many groups [Histogram] and [Cloud] can tell apart.
const MostGroups = len(seriesColours)

// Binned counts one group's values in each bin of a [Histogram].
type Binned struct {
	Label  string
	Counts []int
}

// Histogram draws the counts between each two neighbouring edges. One group is drawn as bars. Several
// are drawn as outlines, each in percent of its own group, so that a small one compares with a large.
func Histogram(axis Axis, edges []float64, groups []Binned) Figure {
	c := binned{edges: lists.Map(edges, axis.scaled)}
	if err := c.check(groups); err != nil {
		return Failed(err)
	}
	var facts []string
	for _, group := range groups {
		total, scale := lists.Sum(group.Counts), 1.0
		if len(groups) > 1 {
			scale = 100 / float64(max(total, 1))
		}
		heights := lists.Map(group.Counts, func(n int) float64 { return scale * float64(n) })
		c.groups = append(c.groups, binnedGroup{group.Label, total, heights})
		c.tallest = max(c.tallest, slices.Max(heights))
		facts = append(facts, c.fullest(group))
	}
	if c.tallest == 0 {
		return nothingToDraw("values")
	}
	caption, up := "Bars count the values in each bin.", "Count"
	if len(groups) > 1 {
		caption, up = "Each outline gives the share of its own group in each bin.", "Share of group (%)"
	}
	f := newFigure(c, caption)
	first, last := c.edges[0], c.edges[len(edges)-1]
	pad := 0.02 * (last - first)
	showAxis(&f.Plot.X, axis.title(), first-pad, last+pad, roundTicks{whole: c.centredOnWholeNumbers()})
	showAxis(&f.Plot.Y, up, 0, 1.06*c.tallest, roundTicks{most: 6, whole: len(groups) == 1})
	return f.described("Histogram", "Distribution of "+axis.name(), facts)
}

type binned struct {
	edges   []float64 // scaled
	groups  []binnedGroup
	tallest float64
}

type binnedGroup struct {
	label   string
	n       int
	heights []float64
}

func (c binned) check(groups []Binned) error {
	if len(groups) > MostGroups {
		return fmt.Errorf("a histogram can tell %d groups apart, not %s", MostGroups, count(len(groups)))
	}
	rising := lists.Finite(c.edges...) && slices.IsSorted(c.edges)
	if len(c.edges) < 2 || !rising {
		return errors.New("a histogram needs at least two edges, in rising order")
	}
	counts := lists.Map(groups, func(group Binned) []int { return group.Counts })
	if slices.ContainsFunc(slices.Concat(counts...), func(n int) bool { return n < 0 }) {
		return errors.New("a histogram has a negative count")
	}
	return checkShape("the counts", counts, len(groups), len(c.edges)-1)
}

func (c binned) centredOnWholeNumbers() bool {
	return !slices.ContainsFunc(c.edges, func(edge float64) bool { return edge-math.Floor(edge) != 0.5 })
}

// fullest states a group's fullest bin.
func (c binned) fullest(group Binned) string {
	most := slices.Max(group.Counts)
	bin := slices.Index(group.Counts, most)
	fact := fmt.Sprintf("the fullest bin, from %.8g to %.8g, holds %s of %s",
		c.edges[bin], c.edges[bin+1], count(most), count(lists.Sum(group.Counts)))
	if group.Label == "" {
		return "T" + fact[1:]
	}
	return group.Label + ": " + fact
}

func (c binned) names() []string {
	if len(c.groups) == 1 {
		return nil
	}
	return lists.Map(c.groups, func(group binnedGroup) string { return group.label })
}

func withSize(label string, n int) string { return label + " (n = " + count(n) + ")" }

func (c binned) layout(s *sheet) (layout, error) {
	l := layout{right: edgeRoom, top: 2, height: 0.8 * plotHeight(s.room.X), least: leastPlot, draw: c.drawBars}
	if len(c.groups) > 1 {
		looks, groups := s.looks(c.names()), pick(c.groups, s.ordered(c.names()))
		for _, group := range groups {
			l.key = append(l.key, lineKey(withSize(group.label, group.n), looks[group.label].line()))
		}
		l.draw = func(a area) {
			a.horizontalGrid()
			for _, group := range groups {
				a.StrokeLines(looks[group.label].line(), c.outline(a, group))
			}
		}
	}
	return l, s.needWidth(leastPlot + edgeRoom)
}

func (c binned) drawBars(a area) {
	const leastHeight = 1 // so that one value among millions still shows
	a.horizontalGrid()
	for i, height := range c.groups[0].heights {
		if left, right := a.x(c.edges[i]), a.x(c.edges[i+1]); height > 0 {
			seam := min(0.25, (right-left)/10)
			a.fill(navy, left+seam, a.Min.Y, right-seam, max(a.y(height), a.Min.Y+leastHeight))
		}
	}
}

func (c binned) outline(a area, group binnedGroup) []vg.Point {
	points := []vg.Point{{X: a.x(c.edges[0]), Y: a.y(0)}}
	for i, height := range group.heights {
		y := a.y(height)
		points = append(points, vg.Point{X: a.x(c.edges[i]), Y: y}, vg.Point{X: a.x(c.edges[i+1]), Y: y})
	}
	return append(points, vg.Point{X: a.x(c.edges[len(c.edges)-1]), Y: a.y(0)})
}
