package figures

import (
	"image/color"
	"math"
	"slices"

	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/assay/assay/internal/lists"
)

// Sizes of the house style, in points.
const (
	titleSize = 9
	bodySize  = 8
	smallSize = 7

	hairline     = 0.5
	strokeWidth  = 1.1
	markerRadius = 2.4
	gutter       = 6  // between columns of text and marks
	edgeRoom     = 10 // for a tick label at the end of an axis
)

// An rgb is an opaque colour written 0xRRGGBB, which can be a constant.
type rgb uint32

// RGBA implements color.Color.
func (c rgb) RGBA() (r, g, b, a uint32) {
	return color.RGBA{R: uint8(c >> 16), G: uint8(c >> 8), B: uint8(c), A: 255}.RGBA()
}

const (
	ink    rgb = 0x1a1a1a
	muted  rgb = 0x5f5f5f
	silver rgb = 0xb4b4b4
	grid   rgb = 0xe0e0e0
	stripe rgb = 0xf5f5f5
	white  rgb = 0xffffff
	shade  rgb = 0xfbefcf // marks a region of the data area

	navy      rgb = 0x0b3d7a
	vermilion rgb = 0xd55e00
	sky       rgb = 0x56aee6
	teal      rgb = 0x0b6e5c
	gold      rgb = 0xeec23f
	paleBlue  rgb = 0xc6dbef
)

// blend returns the colour at t, from 0 to 1, along evenly spaced stops.
func blend(t float64, stops ...rgb) (mixed rgb) {
	t = min(max(t, 0), 1) * float64(len(stops)-1)
	i := min(int(t), len(stops)-2)
	for shift := 0; shift < 24; shift += 8 {
		from, to := float64(stops[i]>>shift&255), float64(stops[i+1]>>shift&255)
		mixed |= rgb(math.Round(from+(to-from)*(t-float64(i)))) << shift
	}
	return mixed
}

// luminance is the relative luminance of WCAG 2, from 0 to 1.
func (c rgb) luminance() float64 {
	linear := func(channel rgb) float64 { return math.Pow((float64(channel&255)/255+0.055)/1.055, 2.4) }
	return 0.2126*linear(c>>16) + 0.7152*linear(c>>8) + 0.0722*linear(c)
}

// legibleOn returns the text colour with more contrast against background.
func legibleOn(background rgb) rgb {
	if background.luminance() < 0.2 {
		return white
	}
	return ink
}

func houseText(size vg.Length) text.Style {
	return text.Style{
		Color: ink, Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: size},
		YAlign: draw.YCenter, Handler: plot.DefaultTextHandler,
	}
}

func inBold(style text.Style) text.Style {
	style.Font.Weight = xfont.WeightBold
	return style
}

func inColour(style text.Style, colour rgb) text.Style {
	style.Color = colour
	return style
}

func aligned(style text.Style, x text.XAlignment) text.Style {
	style.XAlign = x
	return style
}

func solid(colour rgb, width vg.Length) draw.LineStyle {
	return draw.LineStyle{Color: colour, Width: width}
}

func broken(colour rgb, width vg.Length) draw.LineStyle {
	return draw.LineStyle{Color: colour, Width: width, Dashes: []vg.Length{2.5, 1.8}}
}

// A marker is a regular polygon or, if it has a waist, a star.
type marker struct {
	corners int
	turn    float64 // of the first corner from straight up, in turns
	reach   float64 // of the corners, set so that all markers look equally heavy
	waist   float64
}

// A look is how one series is drawn.
type look struct {
	colour rgb
	marker marker
	dashes []vg.Length
}

// Neighbouring colours differ in lightness as well as hue, so that they survive grey and
// colour blindness. The counts of colours and markers are coprime: 42 series differ in one or both.
var (
	seriesColours = [...]rgb{navy, vermilion, sky, ink, gold, teal}
	seriesMarkers = [...]marker{
		{reach: 1},
		{corners: 4, turn: 0.125, reach: 1.22},
		{corners: 3, reach: 1.35},
		{corners: 4, reach: 1.28},
		{corners: 3, turn: 0.5, reach: 1.35},
		{corners: 5, reach: 1.45, waist: 0.7},
		{corners: 3, turn: 0.75, reach: 1.35},
	}
	seriesDashes = [...][]vg.Length{nil, {4, 1.6}, {1.2, 1.3}, {5, 1.4, 1.2, 1.4}, {8, 2}}
)

func lookAt(place int) look {
	return look{
		seriesColours[place%len(seriesColours)],
		seriesMarkers[place%len(seriesMarkers)],
		seriesDashes[place%len(seriesDashes)],
	}
}

func (l look) line() draw.LineStyle {
	return draw.LineStyle{Color: l.colour, Width: strokeWidth, Dashes: l.dashes}
}

// neutral is the look of marks that stand for no run.
func neutral() look { return look{colour: ink, marker: seriesMarkers[0]} }

// looks gives each run its look: first the study's runs, then any others in the order shown.
func (s *sheet) looks(shown []string) map[string]look {
	looks := map[string]look{}
	for place, run := range lists.Unique(slices.Concat(s.runs, shown)) {
		looks[run] = lookAt(place)
	}
	return looks
}

// smaller returns l with a marker for crowded places.
func (l look) smaller() look {
	l.marker.reach, l.marker.waist = 0.75*l.marker.reach, 0.75*l.marker.waist
	return l
}
