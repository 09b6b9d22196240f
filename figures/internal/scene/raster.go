package scene

import (
	"bytes"
	"image"
	"image/color"
	"math"

	xdraw "golang.org/x/image/draw"
	"golang.org/x/image/math/f64"
	"golang.org/x/image/vector"

	"github.com/assay/assay/internal/lists"
)

// A raster paints a scene. It scans only the box around each mark, and each glyph only once.
type raster struct {
	image    *image.RGBA
	toPixels affine
	scanner  vector.Rasterizer
	stamps   map[stamp]*image.Alpha
}

// A stamp is a glyph at one size, angle and offset within a pixel.
type stamp struct {
	glyph     *Glyph
	transform affine
}

// Rasterise paints a scene on white.
func Rasterise(s *Scene, dpi float64) *image.RGBA {
	zoom := dpi / 72
	width, height := int(math.Round(s.Width*zoom)), int(math.Round(s.Height*zoom))
	white := bytes.Repeat([]byte{255}, 4*width*height)
	r := &raster{
		image:    &image.RGBA{Pix: white, Stride: 4 * width, Rect: image.Rect(0, 0, width, height)},
		toPixels: flipped(zoom, float64(height)),
		stamps:   map[stamp]*image.Alpha{},
	}
	for _, mark := range s.marks {
		switch mark := mark.(type) {
		case shape:
			r.paintShape(mark, zoom)
		case Phrase:
			r.paintPhrase(mark)
		case picture:
			box := mark.image.Bounds()
			toUnit := flipped(1, 1).after(scaling(1/float64(box.Dx()), 1/float64(box.Dy()))).
				after(shift(point{-float64(box.Min.X), -float64(box.Min.Y)}))
			m := r.toPixels.after(mark.transform).after(toUnit)
			affine := f64.Aff3{m.a, m.c, m.e, m.b, m.d, m.f}
			xdraw.NearestNeighbor.Transform(r.image, affine, mark.image, box, xdraw.Over, nil)
		}
	}
	return r.image
}

func (r *raster) paintShape(s shape, zoom float64) {
	polygons := flatten(s.path.mapped(r.toPixels.apply))
	if s.width > 0 {
		chains := polygons
		polygons = nil
		pattern := lists.Map(s.dashes, func(length float64) float64 { return length * zoom })
		for _, chain := range chains {
			for _, piece := range dashed(chain, pattern, s.dashOffset*zoom) {
				polygons = append(polygons, thickened(piece, s.width*zoom)...)
			}
		}
	}
	r.blend(r.scan(polygons, r.image.Rect), image.Point{}, s.colour)
}

func (r *raster) paintPhrase(p Phrase) {
	m := r.toPixels.after(p.transform).after(scaling(1.0/em, 1.0/em))
	reach := r.image.Rect.Union(r.image.Rect.Sub(r.image.Rect.Max))
	x := 0.0
	for _, g := range p.Glyphs {
		origin := m.apply(point{x, 0})
		x += g.Advance
		// Whole-pixel baselines keep text crisp; quarter pixels along them keep its spacing even.
		pixel := point{math.Floor(origin.x), math.Round(origin.y)}
		key := stamp{g, affine{m.a, m.b, m.c, m.d, math.Round(4*(origin.x-pixel.x)) / 4, 0}}
		mask, seen := r.stamps[key]
		if !seen {
			mask = r.scan(flatten(g.outline.mapped(key.transform.apply)), reach)
			r.stamps[key] = mask
		}
		r.blend(mask, image.Pt(int(pixel.x), int(pixel.y)), p.colour)
	}
}

// scan returns how much of each pixel within clip the polygons cover.
func (r *raster) scan(polygons [][]point, clip image.Rectangle) *image.Alpha {
	var box image.Rectangle
	for _, polygon := range polygons {
		for _, p := range polygon {
			x, y := int(math.Floor(p.x)), int(math.Floor(p.y))
			box = box.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	box = box.Intersect(clip)
	mask := image.NewAlpha(box)
	if box.Empty() {
		return mask
	}
	r.scanner.Reset(box.Dx(), box.Dy())
	r.scanner.DrawOp = xdraw.Src
	for _, polygon := range polygons {
		for i, p := range polygon {
			x, y := float32(p.x-float64(box.Min.X)), float32(p.y-float64(box.Min.Y))
			if i == 0 {
				r.scanner.MoveTo(x, y)
			} else {
				r.scanner.LineTo(x, y)
			}
		}
		r.scanner.ClosePath()
	}
	r.scanner.Draw(mask, box, image.Opaque, image.Point{})
	return mask
}

// blend paints c through mask, moved by offset. The image is opaque, which makes this cheaper than image/draw.
func (r *raster) blend(mask *image.Alpha, offset image.Point, c color.NRGBA) {
	box := mask.Rect.Add(offset).Intersect(r.image.Rect)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		row := r.image.Pix[r.image.PixOffset(box.Min.X, y):]
		for x, cover := range mask.Pix[mask.PixOffset(box.Min.X-offset.X, y-offset.Y):][:box.Dx()] {
			if cover == 0 {
				continue
			}
			pixel := row[4*x:][:3]
			if cover&c.A == 255 {
				pixel[0], pixel[1], pixel[2] = c.R, c.G, c.B
				continue
			}
			alpha := uint32(cover) * uint32(c.A) / 255
			for i, channel := range [...]uint8{c.R, c.G, c.B} {
				pixel[i] = uint8((uint32(channel)*alpha + uint32(pixel[i])*(255-alpha) + 127) / 255)
			}
		}
	}
}
