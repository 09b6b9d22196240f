// Package scene records a drawing, sets its text, and writes it as PDF, SVG or PNG. It knows nothing of
// charts or their layout.
package scene

import (
	"image"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"

	"github.com/assay/assay/internal/lists"
)

// MaxSide is that of the largest page that PDF allows.
const MaxSide = 200 * vg.Inch

// A Scene is a vg.Canvas that records what is drawn, in points with y up, so
// that every encoder draws the same thing.
type Scene struct {
	Width, Height float64
	Title         string
	marks         []any // shape, phrase or picture

	typesetter *Typesetter
	pen        pen
	saved      []pen
	undefined  bool // a mark had a NaN or infinite position
}

type pen struct {
	transform  affine
	colour     color.NRGBA
	width      float64
	dashes     []vg.Length
	dashOffset vg.Length
}

// A shape is filled if its width is zero, and otherwise stroked with round joins and flat ends.
type shape struct {
	path       path
	colour     color.NRGBA
	width      float64
	dashes     []float64
	dashOffset float64
}

// A Phrase is one line of text. Its transform takes ems to the page.
type Phrase struct {
	Text      string
	Glyphs    []*Glyph
	colour    color.NRGBA
	transform affine
}

// A picture is a bitmap. Its transform takes the unit square to the page.
type picture struct {
	image     image.Image
	transform affine
}

// New returns an empty page of a size, enlarged by zoom.
func New(size vg.Point, zoom float64, t *Typesetter) *Scene {
	s := &Scene{Width: float64(size.X) * zoom, Height: float64(size.Y) * zoom, typesetter: t}
	s.pen.transform = scaling(zoom, zoom)
	vg.Initialize(s)
	return s
}

func pointOf(p vg.Point) point { return point{float64(p.X), float64(p.Y)} }

// SetLineWidth sets the width of strokes.
func (s *Scene) SetLineWidth(width vg.Length) { s.pen.width = float64(width) }

// SetLineDash sets the pattern of strokes.
func (s *Scene) SetLineDash(dashes []vg.Length, offset vg.Length) {
	s.pen.dashes, s.pen.dashOffset = dashes, offset
}

// SetColor sets the colour of all marks; nil is black.
func (s *Scene) SetColor(c color.Color) {
	if c == nil {
		c = color.Black
	}
	s.pen.colour = color.NRGBAModel.Convert(c).(color.NRGBA)
}

// Rotate turns what follows by an angle in radians.
func (s *Scene) Rotate(angle float64) {
	sin, cos := math.Sincos(angle)
	s.pen.transform = s.pen.transform.after(affine{a: cos, b: sin, c: -sin, d: cos})
}

// Translate moves what follows.
func (s *Scene) Translate(by vg.Point) { s.pen.transform = s.pen.transform.after(shift(pointOf(by))) }

// Scale stretches what follows.
func (s *Scene) Scale(x, y float64) { s.pen.transform = s.pen.transform.after(scaling(x, y)) }

// Push saves the pen.
func (s *Scene) Push() { s.saved = append(s.saved, s.pen) }

// Pop restores the pen that was last saved.
func (s *Scene) Pop() {
	last := len(s.saved) - 1
	s.pen, s.saved = s.saved[last], s.saved[:last]
}

// Fill records a filled path.
func (s *Scene) Fill(p vg.Path) { s.addShape(p, shape{}) }

// Stroke records a stroked path, unless the pen has no width.
func (s *Scene) Stroke(p vg.Path) {
	if !(s.pen.width > 0) {
		return
	}
	zoom := s.pen.transform.magnification()
	stroke := shape{width: min(s.pen.width*zoom, float64(MaxSide)), dashOffset: float64(s.pen.dashOffset) * zoom}
	period := 0.0
	for _, dash := range s.pen.dashes {
		length := math.Abs(float64(dash)) * zoom
		stroke.dashes = append(stroke.dashes, length)
		period += length
	}
	// Finer dashes look solid, and would take unbounded time to cut.
	if !(period >= 0.1) || !lists.Finite(period, stroke.dashOffset) {
		stroke.dashes, stroke.dashOffset = nil, 0
	}
	s.addShape(p, stroke)
}

func (s *Scene) addShape(from vg.Path, mark shape) {
	var p path
	for _, c := range from {
		switch {
		case c.Type == vg.ArcComp:
			p.arc(pointOf(c.Pos), float64(c.Radius), c.Start, c.Angle)
		case c.Type == vg.CloseComp:
			if len(p) > 0 {
				p.close()
			}
		case c.Type == vg.MoveComp || len(p) == 0:
			p.move(pointOf(c.Pos))
		case len(c.Control) == 1:
			p.quad(pointOf(c.Control[0]), pointOf(c.Pos))
		case len(c.Control) == 2:
			p.cubic(pointOf(c.Control[0]), pointOf(c.Control[1]), pointOf(c.Pos))
		default:
			p.line(pointOf(c.Pos))
		}
	}
	if len(p) > 1 && s.pen.colour.A > 0 {
		mark.path, mark.colour = p.mapped(s.onPage), s.pen.colour
		s.marks = append(s.marks, mark)
	}
}

// onPage also pulls in points so far off the page that they would overflow a reader.
func (s *Scene) onPage(p point) point {
	p = s.pen.transform.apply(p)
	s.undefined = s.undefined || !lists.Finite(p.x, p.y)
	const reach = 2 * float64(MaxSide)
	return point{min(max(p.x, -reach), reach), min(max(p.y, -reach), reach)}
}

// placed maps the unit square to the box of the given size at origin.
func (s *Scene) placed(origin, size vg.Point) affine {
	m := s.pen.transform.after(scaling(float64(size.X), float64(size.Y)))
	at := s.onPage(pointOf(origin))
	m.e, m.f = at.x, at.y
	s.undefined = s.undefined || !lists.Finite(m.a, m.b, m.c, m.d)
	return m
}

// FillString records a line of text.
func (s *Scene) FillString(face font.Face, at vg.Point, text string) {
	if glyphs := s.typesetter.set(text, face.Face); len(glyphs) > 0 && face.Font.Size > 0 {
		size := vg.Point{X: face.Font.Size, Y: face.Font.Size}
		s.marks = append(s.marks, Phrase{Visible(text), glyphs, s.pen.colour, s.placed(at, size)})
	}
}

// DrawImage records a bitmap.
func (s *Scene) DrawImage(box vg.Rectangle, img image.Image) {
	if !img.Bounds().Empty() {
		s.marks = append(s.marks, picture{img, s.placed(box.Min, box.Size())})
	}
}

// Undefined reports whether a mark had a NaN or infinite position.
func (s *Scene) Undefined() bool { return s.undefined }

// Paints reports whether any shape has a colour, at any opacity.
func (s *Scene) Paints(colour color.Color) bool {
	want := color.NRGBAModel.Convert(colour).(color.NRGBA)
	return slices.ContainsFunc(s.marks, func(mark any) bool {
		m, isShape := mark.(shape)
		m.colour.A = want.A
		return isShape && m.colour == want
	})
}

// Size returns the font size in points.
func (p Phrase) Size() float64 { return p.transform.magnification() }

// Box returns the upright rectangle around p, from descender to ascender.
func (p Phrase) Box() vg.Rectangle {
	a, b := p.transform.apply(point{0, -0.21}), p.transform.apply(point{advanceOf(p.Glyphs) / em, 0.75})
	return vg.Rectangle{
		Min: vg.Point{X: vg.Length(min(a.x, b.x)), Y: vg.Length(min(a.y, b.y))},
		Max: vg.Point{X: vg.Length(max(a.x, b.x)), Y: vg.Length(max(a.y, b.y))},
	}
}

// Phrases returns the text in the order drawn.
func (s *Scene) Phrases() (phrases []Phrase) {
	for _, mark := range s.marks {
		if p, ok := mark.(Phrase); ok {
			phrases = append(phrases, p)
		}
	}
	return phrases
}

// ClipsText reports whether any text runs off the page.
func (s *Scene) ClipsText() bool {
	for _, p := range s.Phrases() {
		box := p.Box()
		if min(box.Min.X, box.Min.Y) < 0 || float64(box.Max.X) > s.Width || float64(box.Max.Y) > s.Height {
			return true
		}
	}
	return false
}

// glyphs lists the distinct glyphs in order of first use, and gives each one's place in the list.
func (s *Scene) glyphs() (list []*Glyph, place map[*Glyph]int) {
	place = map[*Glyph]int{}
	for _, p := range s.Phrases() {
		for _, g := range p.Glyphs {
			if _, seen := place[g]; !seen {
				place[g] = len(list)
				list = append(list, g)
			}
		}
	}
	return list, place
}
