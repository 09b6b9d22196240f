package figures

import (
	"image"
	"image/color"
	"math"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// A scene is a vg.Canvas that records what is drawn, in points with y up, so
// that every encoder draws the same thing.
type scene struct {
	width, height float64
	title         string
	marks         []any // shape, phrase or picture

	typesetter *typesetter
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

// A phrase is one line of text. Its transform takes ems to the page.
type phrase struct {
	text      string
	glyphs    []*glyph
	colour    color.NRGBA
	transform affine
}

// A picture is a bitmap. Its transform takes the unit square to the page.
type picture struct {
	image     image.Image
	transform affine
}

func newScene(size vg.Point, zoom float64, t *typesetter) *scene {
	s := &scene{width: float64(size.X) * zoom, height: float64(size.Y) * zoom, typesetter: t}
	s.pen.transform = scaling(zoom, zoom)
	vg.Initialize(s)
	return s
}

func pointOf(p vg.Point) point { return point{float64(p.X), float64(p.Y)} }

func (s *scene) SetLineWidth(width vg.Length) { s.pen.width = float64(width) }

func (s *scene) SetLineDash(dashes []vg.Length, offset vg.Length) {
	s.pen.dashes, s.pen.dashOffset = dashes, offset
}

func (s *scene) SetColor(c color.Color) {
	if c == nil {
		c = color.Black
	}
	s.pen.colour = color.NRGBAModel.Convert(c).(color.NRGBA)
}

func (s *scene) Rotate(angle float64) {
	sin, cos := math.Sincos(angle)
	s.pen.transform = s.pen.transform.after(affine{a: cos, b: sin, c: -sin, d: cos})
}

func (s *scene) Translate(by vg.Point) { s.pen.transform = s.pen.transform.after(shift(pointOf(by))) }
func (s *scene) Scale(x, y float64)    { s.pen.transform = s.pen.transform.after(scaling(x, y)) }
func (s *scene) Push()                 { s.saved = append(s.saved, s.pen) }

func (s *scene) Pop() {
	last := len(s.saved) - 1
	s.pen, s.saved = s.saved[last], s.saved[:last]
}

func (s *scene) Fill(p vg.Path) { s.addShape(p, shape{}) }

func (s *scene) Stroke(p vg.Path) {
	if !(s.pen.width > 0) {
		return
	}
	zoom := s.pen.transform.magnification()
	stroke := shape{width: min(s.pen.width*zoom, float64(maxSide)), dashOffset: float64(s.pen.dashOffset) * zoom}
	period := 0.0
	for _, dash := range s.pen.dashes {
		length := math.Abs(float64(dash)) * zoom
		stroke.dashes = append(stroke.dashes, length)
		period += length
	}
	// Finer dashes look solid, and would take unbounded time to cut.
	if !(period >= 0.1) || !finite(period, stroke.dashOffset) {
		stroke.dashes, stroke.dashOffset = nil, 0
	}
	s.addShape(p, stroke)
}

func (s *scene) addShape(from vg.Path, mark shape) {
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
func (s *scene) onPage(p point) point {
	p = s.pen.transform.apply(p)
	s.undefined = s.undefined || !finite(p.x, p.y)
	const reach = 2 * float64(maxSide)
	return point{min(max(p.x, -reach), reach), min(max(p.y, -reach), reach)}
}

// placed maps the unit square to the box of the given size at origin.
func (s *scene) placed(origin, size vg.Point) affine {
	m := s.pen.transform.after(scaling(float64(size.X), float64(size.Y)))
	at := s.onPage(pointOf(origin))
	m.e, m.f = at.x, at.y
	s.undefined = s.undefined || !finite(m.a, m.b, m.c, m.d)
	return m
}

func (s *scene) FillString(face font.Face, at vg.Point, text string) {
	if glyphs := s.typesetter.set(text, face.Face); len(glyphs) > 0 && face.Font.Size > 0 {
		size := vg.Point{X: face.Font.Size, Y: face.Font.Size}
		s.marks = append(s.marks, phrase{visible(text), glyphs, s.pen.colour, s.placed(at, size)})
	}
}

func (s *scene) DrawImage(box vg.Rectangle, img image.Image) {
	if !img.Bounds().Empty() {
		s.marks = append(s.marks, picture{img, s.placed(box.Min, box.Size())})
	}
}

// box returns the corners of the upright rectangle around p, from descender to ascender.
func (p phrase) box() (low, high point) {
	a, b := p.transform.apply(point{0, -0.21}), p.transform.apply(point{advanceOf(p.glyphs) / em, 0.75})
	return point{min(a.x, b.x), min(a.y, b.y)}, point{max(a.x, b.x), max(a.y, b.y)}
}

func (s *scene) phrases() (phrases []phrase) {
	for _, mark := range s.marks {
		if p, ok := mark.(phrase); ok {
			phrases = append(phrases, p)
		}
	}
	return phrases
}

// clipsText reports whether any text runs off the page.
func (s *scene) clipsText() bool {
	for _, p := range s.phrases() {
		if low, high := p.box(); low.x < 0 || low.y < 0 || high.x > s.width || high.y > s.height {
			return true
		}
	}
	return false
}

// glyphs lists the distinct glyphs in order of first use, and gives each one's place in the list.
func (s *scene) glyphs() (list []*glyph, place map[*glyph]int) {
	place = map[*glyph]int{}
	for _, p := range s.phrases() {
		for _, g := range p.glyphs {
			if _, seen := place[g]; !seen {
				place[g] = len(list)
				list = append(list, g)
			}
		}
	}
	return list, place
}
