package figures

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/assay/assay/internal/lists"
)

// NewPlot returns an empty gonum plot with the fonts and lines of the house style, for a chart made by hand.
func NewPlot() *plot.Plot {
	p := housePlot()
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.LineStyle, axis.Tick.LineStyle = solid(ink, hairline), solid(ink, hairline)
		axis.Tick.Length, axis.Tick.Marker, axis.Padding = 3, roundTicks{}, 2
	}
	return p
}

func housePlot() *plot.Plot {
	p := plot.New()
	p.Title.TextStyle.Font = font.From(inBold(houseText(0)).Font, titleSize)
	p.Title.Padding = 5
	p.Legend.TextStyle.Font = houseText(smallSize).Font
	p.Legend.ThumbnailWidth = swatchWidth
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font, axis.Label.Padding = houseText(bodySize).Font, 2
		axis.Tick.Label.Font = houseText(smallSize).Font
	}
	return p
}

// labelGap is the least room between two labels on an axis.
const labelGap = 6

// arrangeBare keeps apart the tick labels of a plot made by hand, which gonum draws wherever they fall.
func (s *sheet) arrangeBare() error {
	p, freeHeight := s.plot, s.size.Y == 0
	if freeHeight {
		s.size.Y = 0.72 * s.size.X
		if s.settings.size.Width == 0 { // if it is wide, that is only for its labels
			s.size.Y = min(s.size.Y, 0.4*TwoColumns.Width)
		}
	}
	// This also settles the axes' ranges, which their ticks depend on.
	s.dataArea()
	if names := namedTicks(p.Y); len(names) > 0 {
		// The lowest name hangs half below its tick.
		p.X.Padding = max(p.X.Padding, wrapTicks(&p.Y, names, 0.4*s.size.X).Y/2)
	}
	before := s.dataArea().Y
	if err := s.fitAcross(); err != nil {
		return err
	}
	if freeHeight {
		s.size.Y += max(before-s.dataArea().Y, 0)
	}
	need := max(lengthFor(p.Y, namedTicks(p.Y), p.Y.Tick.Label.Height, 0), leastBare)
	if short := need - s.dataArea().Y; short > 0 && freeHeight {
		s.size.Y += short
	} else if short > 0 && len(namedTicks(p.X))+len(namedTicks(p.Y)) > 0 {
		return noRoomError{"high", s.size.Y + short + 2*border}
	}
	return nil
}

// leastBare is the least height that labels may leave for the data.
const leastBare = 20

// dataArea measures on a tall page, since gonum's sums overflow where the labels leave no height.
func (s *sheet) dataArea() vg.Point {
	return s.plot.DataCanvas(draw.NewCanvas(nil, s.size.X, maxSide)).Size().Add(vg.Point{Y: s.size.Y - maxSide})
}

// namedTicks returns the labels that were given to an axis, as by NominalX, in order along it.
func namedTicks(axis plot.Axis) []plot.Tick {
	if _, given := axis.Tick.Marker.(plot.ConstantTicks); !given {
		return nil
	}
	return ticksAlong(axis)
}

func ticksAlong(axis plot.Axis) []plot.Tick {
	ticks := majorTicks(axis)
	slices.SortStableFunc(ticks, func(a, b plot.Tick) int {
		return cmp.Compare(axis.Norm(a.Value), axis.Norm(b.Value))
	})
	return ticks
}

func labelsOf(ticks []plot.Tick) []string {
	return lists.Map(ticks, func(t plot.Tick) string { return t.Label })
}

// lengthFor returns the least length of an axis on which labels of the given extents stay a gap apart.
func lengthFor(axis plot.Axis, ticks []plot.Tick, extent func(string) vg.Length, gap vg.Length) (length vg.Length) {
	for i := 1; i < len(ticks); i++ {
		a, b := ticks[i-1], ticks[i]
		if apart := vg.Length(axis.Norm(b.Value) - axis.Norm(a.Value)); apart > 0 {
			length = max(length, ((extent(a.Label)+extent(b.Label))/2+gap)/apart)
		}
	}
	return length
}

// wrapTicks gives an axis the named ticks, wrapped, and returns the box that holds any of them.
func wrapTicks(axis *plot.Axis, names []plot.Tick, width vg.Length) (box vg.Point) {
	labels, box := wrapAll(axis.Tick.Label, labelsOf(names), width)
	ticks := slices.DeleteFunc(slices.Clone(axis.Tick.Marker.Ticks(axis.Min, axis.Max)),
		func(t plot.Tick) bool { return !t.IsMinor() })
	for i, name := range names {
		ticks = append(ticks, plot.Tick{Value: name.Value, Label: labels[i]})
	}
	axis.Tick.Marker = plot.ConstantTicks(ticks)
	return box
}

// fitAcross tries the labels of the x axis as they are, then wrapped between words, then upright.
// Numbers that gonum chose are thinned instead, but a name is never dropped.
func (s *sheet) fitAcross() error {
	x, y := &s.plot.X, &s.plot.Y
	names := namedTicks(*x)
	if len(names) > 0 { // NominalX pads the y axis by half of the first name, however long
		y.Padding = min(y.Padding, s.size.X/vg.Length(2*len(names)+2))
	}
	fits := func() bool {
		ticks, room := ticksAlong(*x), s.dataArea().X
		apart := lengthFor(*x, ticks, x.Tick.Label.Width, labelGap)
		need := max(s.size.X/3, apart, widest(x.Tick.Label, labelsOf(ticks)...))
		return need <= room && room <= s.size.X // gonum's sums overflow when a label is wider than the plot
	}
	if x.Tick.Label.Rotation != 0 || fits() {
		return nil
	}
	if len(names) == 0 {
		fitTicks(x, maxSide/2, s.dataArea().X, maxSide/2)
		return nil
	}
	const mostLines, narrowing = 4, 0.93
	for width := s.size.X / vg.Length(len(names)); width >= widestWord(x.Tick.Label, names); width *= narrowing {
		if lines := linesIn(x.Tick.Label, wrapTicks(x, names, width).Y); lines > mostLines {
			break
		} else if fits() {
			s.layout.cramped = lines > 2
			return nil
		}
	}
	return s.standUpright(names)
}

func widestWord(style text.Style, names []plot.Tick) vg.Length {
	width := style.Width("m")
	for _, name := range names {
		width = max(width, widest(style, strings.FieldsFunc(name.Label, isSeparator)...)+style.Width("-"))
	}
	return width
}

// standUpright turns the names, with as many lines to each as there is room for.
func (s *sheet) standUpright(names []plot.Tick) error {
	const shortLine = 110
	x := &s.plot.X
	s.layout.cramped = true
	style := &x.Tick.Label
	style.Rotation, style.XAlign, style.YAlign = math.Pi/2, draw.XRight, draw.YCenter
	var short vg.Length
	for _, length := range []vg.Length{shortLine, 2 * shortLine, maxSide} {
		wrapTicks(x, names, length)
		if short = lengthFor(*x, ticksAlong(*x), style.Height, 0) - s.dataArea().X; short <= 0 {
			return nil
		}
	}
	return noRoomError{"wide", s.size.X + short + 2*border}
}
