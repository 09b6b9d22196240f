package figures

import (
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/assay/assay/internal/lists"
)

const swatchWidth = 10

// A keyEntry explains one kind of mark. Its swatch draws a sample around a point.
type keyEntry struct {
	label  string
	swatch func(a area, centre vg.Point)
}

func markerKey(label string, l look, filled bool) keyEntry {
	return keyEntry{label, func(a area, centre vg.Point) { a.mark(l, centre, filled) }}
}

func quotedKey() keyEntry { return markerKey(quotedMark+" quoted", neutral(), false) }

func patchKey(label string, colour rgb) keyEntry {
	return keyEntry{label, func(a area, c vg.Point) {
		a.fill(colour, c.X-swatchWidth/2, c.Y-3, c.X+swatchWidth/2, c.Y+3)
	}}
}

func lineKey(label string, style draw.LineStyle) keyEntry {
	return keyEntry{label, func(a area, c vg.Point) {
		a.StrokeLine2(style, c.X-swatchWidth/2, c.Y, c.X+swatchWidth/2, c.Y)
	}}
}

func ruleKey(label string, style draw.LineStyle) keyEntry {
	return keyEntry{label, func(a area, c vg.Point) { a.StrokeLine2(style, c.X+2, c.Y-4, c.X+2, c.Y+4) }}
}

// addKey flows l's key into lines above the chart, where it can hide no data.
func (s *sheet) addKey(l *layout) {
	if len(l.key) == 0 {
		return
	}
	const indent, between = swatchWidth + 3, 8
	labels, box := wrapAll(s.small, lists.Map(l.key, func(e keyEntry) string { return e.label }), s.room.X-indent)
	pitch := box.Y + 2.5
	places := make([]vg.Point, len(labels))
	var next vg.Point
	var width vg.Length
	for i, label := range labels {
		length := indent + s.small.Width(label)
		if next.X > 0 && next.X+length > s.room.X {
			next = vg.Point{Y: next.Y + pitch}
		}
		places[i], width = next, max(width, next.X+length)
		next.X += length + between
	}

	l.top += next.Y + pitch + 3
	drawChart := l.draw
	l.draw = func(a area) {
		drawChart(a)
		// The key starts at the data area, or as near to it as it can.
		left, top := min(a.Min.X, a.Max.X+l.right-width), a.Max.Y+l.top-box.Y/2
		for i, entry := range l.key {
			x, y := left+places[i].X, top-places[i].Y
			entry.swatch(a, vg.Point{X: x + swatchWidth/2, Y: y})
			a.write(s.small, x+indent, y, labels[i])
		}
	}
}
