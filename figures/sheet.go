package figures

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/assay/assay/figures/internal/scene"
)

// A chart is the content of one kind of figure. It is laid out afresh for
// every rendering, because wrapping and label placement depend on size and font.
type chart interface {
	// names lists what WithOrder may name.
	names() []string
	layout(s *sheet) (layout, error)
}

// A layout is a chart fitted to a sheet.
type layout struct {
	left, right   vg.Length // margins around the data area, for the chart's own labels
	top, bottom   vg.Length
	height, least vg.Length // the data area's best and smallest height
	cramped       bool      // a wider figure would read better
	key           []keyEntry
	draw          func(area)
}

// A sheet is one attempt to fit a figure to one size. It works on a copy of the plot.
type sheet struct {
	settings
	plot       *plot.Plot
	size       vg.Point // within the border; arrange sets a height of zero to fit
	room       vg.Point // what the title and axes leave for the chart; zero height is unlimited
	typesetter *scene.Typesetter
	layout     layout
	xLabel     string

	// The house text styles, aligned left and centred vertically.
	body, bold, small text.Style
}

func newSheet(settings settings, p plot.Plot, size vg.Point) *sheet {
	fonts := scene.Fonts{Preferred: settings.font, StandIns: settings.standIns, Viewers: settings.viewerFonts}
	s := &sheet{settings: settings, plot: &p, size: size, typesetter: scene.NewTypesetter(fonts)}
	s.body, s.bold, s.small = houseText(bodySize), inBold(houseText(bodySize)), houseText(smallSize)
	for _, style := range append(textStyles(&p), &s.body, &s.bold, &s.small) {
		if plain, ok := style.Handler.(text.Plain); ok {
			style.Handler = lettering{plain, s.typesetter}
		}
	}
	return s
}

// yLabelLength is where the label of a vertical axis wraps.
const yLabelLength = 130

// arrange lays the chart out and settles the sheet's height.
func (s *sheet) arrange() (err error) {
	p := s.plot
	p.Title.Text = wrap(p.Title.TextStyle, p.Title.Text, s.size.X)
	if s.chart == nil {
		return s.arrangeBare()
	}

	// gonum reserves room for the x label in the wrong place on a log axis, so draw places it.
	s.xLabel, p.X.Label.Text = wrap(p.X.Label.TextStyle, p.X.Label.Text, s.size.X), ""
	p.Y.Label.Text = wrap(p.Y.Label.TextStyle, p.Y.Label.Text, yLabelLength)
	p.TextHandler = carrier{Handler: plot.DefaultTextHandler, layout: &s.layout}
	s.layout.right = edgeRoom
	bare := p.DataCanvas(draw.NewCanvas(nil, s.size.X, maxSide))
	chrome := maxSide - bare.Size().Y + s.xLabelHeight()
	s.room.X = s.size.X - bare.Min.X
	if s.size.Y > 0 {
		s.room.Y = max(s.size.Y-chrome, 1)
	}

	if s.layout, err = s.chart.layout(s); err != nil {
		return err
	}
	l := &s.layout
	s.addKey(l)
	fitTicks(&p.X, bare.Min.X+l.left, s.room.X-l.left-l.right, l.right)
	l.least = max(l.least, p.Y.Label.TextStyle.Width(p.Y.Label.Text))
	if s.size.Y == 0 {
		s.size.Y = chrome + l.top + l.bottom + max(l.height, l.least)
	}
	if need := chrome + l.top + l.bottom + l.least; s.size.Y < need-slack {
		return noRoomError{"high", need + 2*border}
	}
	return nil
}

// needWidth reports that the chart needs more room across than the sheet has.
func (s *sheet) needWidth(room vg.Length) error {
	if room <= s.room.X {
		return nil
	}
	return noRoomError{"wide", s.size.X + 2*border + room - s.room.X}
}

func (s *sheet) xLabelHeight() vg.Length {
	if s.xLabel == "" {
		return 0
	}
	return s.plot.X.Label.TextStyle.Height(s.xLabel) + s.plot.X.Label.Padding
}

func (s *sheet) draw(c draw.Canvas) {
	above := draw.Crop(c, 0, 0, s.xLabelHeight(), 0)
	s.plot.Draw(above)
	if s.xLabel != "" {
		style, data := s.plot.X.Label.TextStyle, s.plot.DataCanvas(above)
		half := style.Width(s.xLabel) / 2
		x := min(max(data.Center().X, c.Min.X+half), c.Max.X-half)
		area{Canvas: c}.write(style, x, c.Min.Y, s.xLabel)
	}
}

// A carrier rides in Plot.TextHandler, the only part of a plot that can differ
// between copies and still reach the plotters that they share.
type carrier struct {
	text.Handler
	settings settings
	layout   *layout // set while this package renders
}

// chartPlotter draws a chart as the first plotter of its plot.
type chartPlotter struct{ chart chart }

// layoutFor falls back to two columns' margins when gonum itself draws the
// plot, since plotters are asked for margins before they are told the size.
func (c chartPlotter) layoutFor(p *plot.Plot) *layout {
	carried, _ := p.TextHandler.(carrier)
	if carried.layout != nil {
		return carried.layout
	}
	carried.settings.chart = c.chart
	s := newSheet(carried.settings, *p, vg.Point{X: TwoColumns.Width})
	if err := s.arrange(); err != nil {
		return &layout{draw: func(a area) { a.write(s.body, a.Min.X, a.Center().Y, err.Error()) }}
	}
	return &s.layout
}

// GlyphBoxes implements plot.GlyphBoxer, to reserve the layout's margins.
func (c chartPlotter) GlyphBoxes(p *plot.Plot) []plot.GlyphBox {
	l := c.layoutFor(p)
	return []plot.GlyphBox{
		{Rectangle: vg.Rectangle{Min: vg.Point{X: -l.left, Y: -l.bottom}}},
		{X: 1, Y: 1, Rectangle: vg.Rectangle{Max: vg.Point{X: l.right, Y: l.top}}},
	}
}

// Plot implements plot.Plotter.
func (c chartPlotter) Plot(canvas draw.Canvas, p *plot.Plot) { c.layoutFor(p).draw(area{canvas, p}) }

// newFigure returns a figure of c in the house style, with both axes hidden until they are given a range.
func newFigure(c chart, caption string) Figure {
	p := housePlot()
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Min, axis.Max, axis.Padding = 0, 1, 0
	}
	p.HideAxes()
	p.Add(chartPlotter{c})
	return Figure{Plot: p, Caption: caption, settings: settings{chart: c}}
}
