package scene

import (
	"errors"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
	"gonum.org/v1/plot/vg"

	"github.com/assay/assay/internal/home"
)

// LoadFont reads a TTF or OTF font, or the first of a collection.
func LoadFont(path string) (*sfnt.Font, error) {
	data, err := os.ReadFile(home.Expand(path))
	if err != nil {
		return nil, fmt.Errorf("cannot read the font: %w", err)
	}
	var first *sfnt.Font
	collection, err := sfnt.ParseCollection(data)
	if err == nil {
		first, err = collection.Font(0)
	}
	if err != nil {
		return nil, fmt.Errorf("%s is not a TTF or OTF font: %w", path, err)
	}
	return first, nil
}

// em is the number of glyph units in the font size, as PDF assumes.
const em = 1000

// A Glyph is a character's outline and width in whole glyph units, with y up.
type Glyph struct {
	Char    rune
	Advance float64
	outline path
	foreign bool // no font has it, and the viewer is to draw it
}

// Fonts say how text is set.
type Fonts struct {
	Preferred *sfnt.Font // may be nil
	StandIns  bool       // a missing character is written as its code point
	Viewers   bool       // or else left to the viewer's fonts
}

// A Typesetter turns text into glyphs for one rendering, and remembers the
// first character that it could not find.
type Typesetter struct {
	fonts  Fonts
	glyphs map[glyphKey]*Glyph
	buffer sfnt.Buffer

	missing     rune
	missingFrom string
}

type glyphKey struct {
	font *sfnt.Font
	char rune
}

// NewTypesetter starts a rendering.
func NewTypesetter(fonts Fonts) *Typesetter {
	return &Typesetter{fonts: fonts, glyphs: map[glyphKey]*Glyph{}}
}

// Missing returns the first character that could not be set and its line, which is empty if there was none.
func (t *Typesetter) Missing() (char rune, line string) { return t.missing, t.missingFrom }

// Width returns the width of a line at a font size.
func (t *Typesetter) Width(line string, fallback *sfnt.Font, size vg.Length) vg.Length {
	return vg.Length(advanceOf(t.set(line, fallback))) * size / em
}

// set returns the glyphs of one line, taken from the preferred font or else from fallback.
func (t *Typesetter) set(line string, fallback *sfnt.Font) []*Glyph {
	glyphs := make([]*Glyph, 0, len(line))
	for _, char := range Visible(line) {
		key := glyphKey{fallback, char}
		g, seen := t.glyphs[key]
		if !seen {
			if g = t.load(t.fonts.Preferred, char); g == nil {
				g = t.load(fallback, char)
			}
			if g == nil && t.fonts.Viewers {
				g = foreignGlyph(char)
			}
			t.glyphs[key] = g
		}
		switch {
		case g != nil:
			glyphs = append(glyphs, g)
		case t.fonts.StandIns && char > unicode.MaxASCII:
			glyphs = append(glyphs, t.set(fmt.Sprintf("[%U]", char), fallback)...)
		case t.missingFrom == "":
			t.missing, t.missingFrom = char, line
		}
	}
	return glyphs
}

// foreignGlyph keeps room for a character: an em if it is wide, as in Chinese, and otherwise an average letter's.
func foreignGlyph(char rune) *Glyph {
	g := &Glyph{Char: char, Advance: 0.55 * em, foreign: true}
	if kind := width.LookupRune(char).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		g.Advance = em
	} else if unicode.Is(unicode.Mn, char) {
		g.Advance = 0
	}
	return g
}

// load returns nil if f has no outline for char, as with colour emoji.
func (t *Typesetter) load(f *sfnt.Font, char rune) *Glyph {
	if f == nil {
		return nil
	}
	index, err := f.GlyphIndex(&t.buffer, char)
	if err != nil || index == 0 {
		return nil
	}
	// At this size one 26.6 step is one font unit, so nothing is rounded or overflows.
	size := fixed.Int26_6(f.UnitsPerEm())
	units := func(v fixed.Int26_6) float64 { return float64(v) * em / float64(size) }
	advance, advanceErr := f.GlyphAdvance(&t.buffer, index, size, font.HintingNone)
	segments, outlineErr := f.LoadGlyph(&t.buffer, index, size, nil)
	if errors.Join(advanceErr, outlineErr) != nil {
		return nil
	}
	var outline path
	for _, s := range segments {
		at := func(i int) point { return point{units(s.Args[i].X), -units(s.Args[i].Y)} }
		switch s.Op {
		case sfnt.SegmentOpMoveTo:
			outline.move(at(0))
		case sfnt.SegmentOpLineTo:
			outline.line(at(0))
		case sfnt.SegmentOpQuadTo:
			outline.quad(at(0), at(1))
		case sfnt.SegmentOpCubeTo:
			outline.cubic(at(0), at(1), at(2))
		}
	}
	whole := func(p point) point { return point{math.Round(p.x), math.Round(p.y)} }
	return &Glyph{Char: char, Advance: math.Round(units(advance)), outline: outline.mapped(whole)}
}

func advanceOf(glyphs []*Glyph) (total float64) {
	for _, g := range glyphs {
		total += g.Advance
	}
	return total
}

// Visible composes accents and spells out what would be invisible or act on a
// terminal, such as \x1b, \u202e or a byte that is not UTF-8.
func Visible(s string) string {
	if !strings.ContainsFunc(s, func(r rune) bool { return r < ' ' || r > '~' }) {
		return s
	}
	var out strings.Builder
	for _, char := range norm.NFC.String(strings.ToValidUTF8(s, `\x??`)) {
		if unicode.IsGraphic(char) || unicode.Is(unicode.Co, char) {
			out.WriteRune(char)
		} else {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(char), "'"))
		}
	}
	return out.String()
}
