package figures

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/words"
)

// Dots are one group's points in a [Cloud]: point i is at X[i], Y[i].
type Dots struct {
	Label string
	X, Y  []float64
}

// Cloud draws any number of unlabelled points, in a colour for each group. Points at one place share
// a larger dot. Past 3,000 places, they are counted in a fine grid and shaded, so that the file stays
// small and a crowd does not become a blot. Points with a NaN are left out, and the caption counts them.
func Cloud(x, y Axis, groups []Dots) Figure {
	if len(groups) > MostGroups {
		return Failed(fmt.Errorf("a scatter plot can tell %d groups apart, not %s", MostGroups, count(len(groups))))
	}
	c := cloud{x: newReach(x), y: newReach(y)}
	drawn, given := 0, 0
	for _, group := range groups {
		if len(group.X) != len(group.Y) {
			return Failed(fmt.Errorf("%q has %d values of x and %d of y", group.Label, len(group.X), len(group.Y)))
		}
		n := c.reachOver(group)
		c.labels, c.sizes = append(c.labels, group.Label), append(c.sizes, n)
		drawn, given = drawn+n, given+len(group.X)
	}
	if drawn == 0 {
		return nothingToDraw("points with both values")
	}
	if !lists.Finite(c.x.high-c.x.low, c.y.high-c.y.low) {
		return nothingToDraw("points of a usable size")
	}
	c.place(groups)
	f := newFigure(c, c.caption(given-drawn))
	from, to := c.x.padded()
	showAxis(&f.Plot.X, x.title(), from, to, roundTicks{whole: c.x.whole})
	from, to = c.y.padded()
	showAxis(&f.Plot.Y, y.title(), from, to, roundTicks{whole: c.y.whole})
	f.Trivial = len(c.dots) == 1
	return f.described("Scatter plot", y.name()+" against "+x.name(),
		[]string{"n = " + count(drawn), c.x.fact(), c.y.fact()})
}

// A reach is the range of the scaled values on an axis.
type reach struct {
	Axis
	low, high float64
	whole     bool
}

func newReach(axis Axis) reach { return reach{axis, math.Inf(1), math.Inf(-1), true} }

func (r *reach) include(v float64) {
	if v < r.low {
		r.low = v
	}
	if v > r.high {
		r.high = v
	}
	r.whole = r.whole && v == math.Trunc(v)
}

// padded leaves room for a large dot at either end.
func (r reach) padded() (from, to float64) {
	pad := 0.06 * cmp.Or(r.high-r.low, math.Abs(r.high), 1)
	return r.low - pad, r.high + pad
}

func (r reach) fact() string {
	if r.whole && !r.Percent {
		return r.name() + " runs from " + number(r.low, 0) + " to " + number(r.high, 0)
	}
	return r.name() + " runs from " + r.amount(r.low) + " to " + r.amount(r.high)
}

// step returns which of steps+1 evenly spaced places is nearest to v, and at returns that place.
func (r reach) step(v float64, steps int) int {
	if r.high == r.low {
		return 0
	}
	return int((v-r.low)/(r.high-r.low)*float64(steps) + 0.5)
}

func (r reach) at(step, steps int) float64 {
	return r.low + (r.high-r.low)*(float64(step)/float64(steps))
}

// steps keeps whole numbers on whole places, since a grid that is out of step with them draws stripes.
func (r reach) steps(most int) int {
	if span := r.high - r.low; r.whole && span < float64(most) {
		return max(int(span), 1)
	}
	return most
}

// A dot stands for the points at one place.
type dot struct {
	x, y    float64
	n       int
	ofGroup [MostGroups]int
}

// colour mixes those of the groups, by their points.
func (d dot) colour(ofGroup []rgb) (mixed rgb) {
	seen := 0
	for g, colour := range ofGroup {
		if seen += d.ofGroup[g]; seen > 0 {
			mixed = blend(float64(d.ofGroup[g])/float64(seen), mixed, colour)
		}
	}
	return mixed
}

type cloud struct {
	x, y    reach
	labels  []string
	sizes   []int
	dots    []dot
	gridded bool
}

// reachOver widens the axes to a group's points, and counts those that can be drawn.
func (c *cloud) reachOver(group Dots) (n int) {
	for i := range group.X {
		if x, y, ok := c.point(group, i); ok {
			c.x.include(x)
			c.y.include(y)
			n++
		}
	}
	return n
}

func (c *cloud) point(group Dots, i int) (x, y float64, ok bool) {
	x, y = group.X[i], group.Y[i]
	if c.x.Percent || c.y.Percent {
		x, y = c.x.scaled(x), c.y.scaled(y)
	}
	return x, y, math.Abs(x) <= math.MaxFloat64 && math.Abs(y) <= math.MaxFloat64
}

// place makes the dots, in an order that does not depend on that of the points.
func (c *cloud) place(groups []Dots) {
	var few bool
	if c.dots, few = c.exactDots(groups); !few {
		c.dots, c.gridded = c.gridDots(groups), true
	}
	// Heavy dots go under light ones, which they would hide.
	slices.SortFunc(c.dots, func(a, b dot) int {
		return cmp.Or(b.n-a.n, cmp.Compare(a.x, b.x), cmp.Compare(a.y, b.y))
	})
}

func (c *cloud) exactDots(groups []Dots) (dots []dot, few bool) {
	const mostPlaces = 3000
	places := map[[2]float64]int{}
	for g, group := range groups {
		for i := range group.X {
			x, y, ok := c.point(group, i)
			if !ok {
				continue
			}
			place, seen := places[[2]float64{x, y}]
			if !seen {
				if place = len(dots); place == mostPlaces {
					return nil, false
				}
				places[[2]float64{x, y}], dots = place, append(dots, dot{x: x, y: y})
			}
			dots[place].add(g)
		}
	}
	return dots, true
}

func (d *dot) add(group int) {
	d.n++
	d.ofGroup[group]++
}

func (c *cloud) gridDots(groups []Dots) []dot {
	across, up := c.x.steps(100), c.y.steps(66)
	dots := make([]dot, (across+1)*(up+1))
	for cell := range dots {
		dots[cell].x, dots[cell].y = c.x.at(cell/(up+1), across), c.y.at(cell%(up+1), up)
	}
	for g, group := range groups {
		for i := range group.X {
			if x, y, ok := c.point(group, i); ok {
				dots[c.x.step(x, across)*(up+1)+c.y.step(y, up)].add(g)
			}
		}
	}
	return slices.DeleteFunc(dots, func(d dot) bool { return d.n == 0 })
}

func (c cloud) heaviest() int { return c.dots[0].n }

func (c cloud) caption(leftOut int) string {
	caption := "Each dot is one point."
	if c.gridded {
		caption = "Points are counted in a fine grid, and a darker dot holds more, on a log scale."
	} else if c.heaviest() > 1 {
		caption = "A larger dot holds more points at the same place."
	}
	if slices.ContainsFunc(c.dots, func(d dot) bool { return slices.Max(d.ofGroup[:]) < d.n }) {
		caption += " Where groups share a dot, their colours mix in proportion."
	}
	if leftOut > 0 {
		caption += " Left out for want of a value: " + count(leftOut) + "."
	}
	return caption
}

func (c cloud) names() []string {
	if len(c.labels) == 1 {
		return nil
	}
	return c.labels
}

// draw paints a dot of n points. Its area is in proportion to n, unless the heaviest would then be too large.
func (c cloud) draw(a area, at vg.Point, colour rgb, n int) {
	const small, mostGrowth, faintest = 1.3, 3.5, 0.2
	radius, opacity := small, 0.6
	if heaviest := float64(c.heaviest()); heaviest > 1 {
		weight := math.Log(float64(n)) / math.Log(heaviest)
		if c.gridded {
			radius, opacity = 1.05, faintest+(1-faintest)*weight
		} else {
			radius *= math.Pow(min(math.Sqrt(heaviest), mostGrowth), weight)
		}
	}
	a.disc(at, vg.Length(radius), colour, opacity)
}

func (a area) disc(at vg.Point, radius vg.Length, colour rgb, opacity float64) {
	var outline vg.Path
	outline.Move(at.Add(vg.Point{X: radius}))
	outline.Arc(at, radius, 0, 2*math.Pi)
	outline.Close()
	a.SetColor(color.NRGBA{R: uint8(colour >> 16), G: uint8(colour >> 8), B: uint8(colour), A: uint8(255 * opacity)})
	a.Fill(outline)
}

func (c cloud) layout(s *sheet) (layout, error) {
	l := layout{right: edgeRoom, top: 2, height: plotHeight(s.room.X), least: leastPlot}
	looks := s.looks(c.labels)
	colours := lists.Map(c.labels, func(label string) rgb { return looks[label].colour })
	sample := colours[0]
	for _, g := range s.ordered(c.names()) {
		sample = muted
		l.key = append(l.key, keyEntry{withSize(c.labels[g], c.sizes[g]), func(a area, at vg.Point) {
			a.disc(at, markerRadius, colours[g], 0.8)
		}})
	}
	if c.heaviest() > 1 {
		for _, n := range []int{1, c.heaviest()} {
			swatch := func(a area, at vg.Point) { c.draw(a, at, sample, n) }
			l.key = append(l.key, keyEntry{words.Count(n, "point"), swatch})
		}
	}
	l.draw = func(a area) {
		a.horizontalGrid()
		for _, d := range c.dots {
			if at := a.at(d.x, d.y); a.Contains(at) {
				c.draw(a, at, d.colour(colours), d.n)
			}
		}
	}
	return l, s.needWidth(leastPlot + edgeRoom)
}
