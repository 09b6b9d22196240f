package figures

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/assay/assay/internal/lists"
)

// A series is a run to be labelled, with the data point that its label leads to.
type series struct {
	name string
	look look
	x, y float64

	quoted bool
}

// plotHeight returns the best height for a data area with two axes.
func plotHeight(width vg.Length) vg.Length { return min(max(0.66*width, 125), 190) }

// leastPlot is the least side of a data area with two axes.
const leastPlot = 70

// sideLabels lays out a chart whose runs are named in a column on the right,
// each as level with its point as the others allow, and joined to it by a leader.
func (s *sheet) sideLabels(runs []series, drawData func(area)) (layout, error) {
	const leader, textAt, leastLabel = 12, 12 + swatchWidth, 40
	if err := s.needWidth(leastPlot + textAt + leastLabel); err != nil {
		return layout{}, err
	}
	runs = slices.Clone(runs)
	slices.SortStableFunc(runs, func(a, b series) int {
		return cmp.Or(cmp.Compare(b.y, a.y), cmp.Compare(s.rank(a.name), s.rank(b.name)))
	})
	names := lists.Map(runs, func(r series) string { return marked(r.name, r.quoted) })
	labels, box := wrapAll(s.small, names, min(max(0.58*s.room.X-textAt, leastLabel), s.room.X-textAt-leastPlot))
	heights := lists.Map(labels, func(label string) vg.Length { return s.small.Height(label) + 1.5 })
	l := layout{right: textAt + box.X, top: markerRadius + 2}
	for _, height := range heights {
		l.least += height
	}
	l.height, l.least = max(plotHeight(s.room.X-l.right), 1.1*l.least), max(l.least, leastPlot)
	l.cramped = linesIn(s.small, box.Y) > 1 || len(runs) > 10
	l.draw = func(a area) {
		levels := spread(lists.Map(runs, func(r series) vg.Length { return a.y(r.y) }), heights, a.Min.Y, a.Max.Y+l.top)
		for i, r := range runs {
			y := a.y(r.y)
			toLabel := []vg.Point{{X: a.x(r.x), Y: y}, {X: a.Max.X + 1, Y: y}, {X: a.Max.X + leader, Y: levels[i]}}
			a.StrokeLines(solid(silver, 0.4), toLabel)
			a.mark(r.look, vg.Point{X: a.Max.X + leader + 4, Y: levels[i]}, !r.quoted)
			a.write(s.small, a.Max.X+textAt, levels[i], labels[i])
		}
		drawData(a)
	}
	return l, nil
}

// spread returns centres for boxes of the given heights, top first, that are as
// near to wanted as they can be without overlapping. Boxes that collide move as one block.
func spread(wanted, heights []vg.Length, bottom, top vg.Length) (centres []vg.Length) {
	type block struct{ sumOfTops, members, height vg.Length }
	topOf := func(b block) vg.Length { return min(max(b.sumOfTops/b.members, bottom+b.height), top) }
	var blocks []block
	for i, centre := range wanted {
		next := block{centre + heights[i]/2, 1, heights[i]}
		for len(blocks) > 0 {
			above := blocks[len(blocks)-1]
			if topOf(next) <= topOf(above)-above.height {
				break
			}
			next = block{
				sumOfTops: above.sumOfTops + next.sumOfTops + next.members*above.height,
				members:   above.members + next.members,
				height:    above.height + next.height,
			}
			blocks = blocks[:len(blocks)-1]
		}
		blocks = append(blocks, next)
	}
	for _, b := range blocks {
		y := topOf(b)
		for _, height := range heights[len(centres):][:int(b.members)] {
			centres, y = append(centres, y-height/2), y-height
		}
	}
	return centres
}

// nearLabels finds, for each point, a box of the given size beside it that is
// within bounds and clear of the obstacles and other boxes. It reports whether all found one.
func nearLabels(points, sizes []vg.Point, obstacles []vg.Rectangle, bounds vg.Rectangle) ([]vg.Rectangle, bool) {
	const away, aside = markerRadius + 3, 2.5
	var boxes []vg.Rectangle
	for i, p := range points {
		w, h := sizes[i].X, sizes[i].Y
		corners := []vg.Point{
			{X: away, Y: -h / 2}, {X: -away - w, Y: -h / 2},
			{X: away - 1, Y: -h - aside}, {X: 1 - away - w, Y: aside},
			{X: away - 1, Y: aside}, {X: 1 - away - w, Y: -h - aside},
		}
		candidates := lists.Map(corners, func(corner vg.Point) vg.Rectangle {
			return vg.Rectangle{Max: sizes[i]}.Add(p.Add(corner))
		})
		chosen := slices.IndexFunc(candidates, func(box vg.Rectangle) bool {
			collides := func(other vg.Rectangle) bool { return overlap(box, other) }
			// A label nearer to another point would be read as that point's.
			misleads := func(other vg.Point) bool { return other != p && distance(box, other) < distance(box, p)+3 }
			isFree := !slices.ContainsFunc(obstacles, collides) && !slices.ContainsFunc(boxes, collides)
			return encloses(bounds, box) && isFree && !slices.ContainsFunc(points, misleads)
		})
		if chosen < 0 || slices.Index(points, p) != i {
			return nil, false
		}
		boxes = append(boxes, candidates[chosen])
	}
	return boxes, true
}

func overlap(a, b vg.Rectangle) bool {
	across := a.Min.X < b.Max.X && b.Min.X < a.Max.X
	return across && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y
}

func encloses(outer, inner vg.Rectangle) bool {
	across := inner.Min.X >= outer.Min.X && inner.Max.X <= outer.Max.X
	return across && inner.Min.Y >= outer.Min.Y && inner.Max.Y <= outer.Max.Y
}

func distance(box vg.Rectangle, p vg.Point) float64 {
	return math.Hypot(float64(max(box.Min.X-p.X, p.X-box.Max.X, 0)), float64(max(box.Min.Y-p.Y, p.Y-box.Max.Y, 0)))
}
