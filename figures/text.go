package figures

import (
	"math"
	"strings"
	"unicode"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"github.com/assay/assay/figures/internal/scene"
)

// lettering is a text.Handler that measures the glyphs that will really be
// drawn, whichever font they come from, and spaces lines as it measures them.
type lettering struct {
	text.Plain
	typesetter *scene.Typesetter
}

// Box implements text.Handler.
func (l lettering) Box(line string, f font.Font) (width, height, depth vg.Length) {
	face := l.Fonts.Lookup(f, f.Size)
	extents := face.Extents()
	return l.typesetter.Width(line, face.Face, f.Size), extents.Ascent, extents.Descent
}

// Draw implements text.Handler. As in gonum, bottom alignment puts the last baseline at pt.
func (l lettering) Draw(c vg.Canvas, txt string, style text.Style, pt vg.Point) {
	face := l.Fonts.Lookup(style.Font, style.Font.Size)
	c.Push()
	defer c.Pop()
	c.SetColor(style.Color)
	c.Translate(pt)
	c.Rotate(style.Rotation)
	lines := l.Lines(txt)
	bottom, leading := style.Height(txt)*vg.Length(style.YAlign), face.Extents().Height
	for i, line := range lines {
		width, _, _ := l.Box(line, style.Font)
		baseline := bottom + vg.Length(len(lines)-1-i)*leading
		c.FillString(face, vg.Point{X: vg.Length(style.XAlign) * width, Y: baseline}, line)
	}
}

// minus separates the two runs in a gap's label.
const minus = " − "

// wrap breaks txt into lines no wider than width.
func wrap(style text.Style, txt string, width vg.Length) string {
	var lines []string
	for line := range strings.SplitSeq(txt, "\n") {
		if style.Width(line) <= width {
			lines = append(lines, line)
			continue
		}
		// The label of a pair of runs breaks best between them.
		if joint := max(strings.Index(line, minus), strings.Index(line, " vs ")); joint > 0 {
			lines = append(lines, breakLine(style, line[:joint], width)...)
			line = line[joint+1:]
		}
		lines = append(lines, breakLine(style, line, width)...)
	}
	return strings.Join(lines, "\n")
}

// breakLine breaks after a space or a separator where it can, and otherwise within a word.
func breakLine(style text.Style, line string, width vg.Length) (lines []string) {
	chars := []rune(scene.Visible(line))
	for len(chars) > 0 {
		end, lastBreak := 0, 0
		for used := vg.Length(0); end < len(chars); end++ {
			used += style.Width(string(chars[end]))
			if used > width+slack && end > 0 && chars[end] != ' ' {
				break
			}
			// A line that holds only "− " would strand the sign.
			if end > 1 && isSeparator(chars[end]) {
				lastBreak = end + 1
			}
		}
		// A long word is split, rather than leave most of a long line empty.
		breaksWell := lastBreak > 0 && (end < 24 || lastBreak > end/5)
		if end < len(chars) && breaksWell {
			end = lastBreak
		}
		lines = append(lines, strings.TrimSpace(string(chars[:end])))
		chars = chars[end:]
	}
	return lines
}

// slack absorbs rounding when text is fitted to its own measured width.
const slack = 1e-6

func isSeparator(char rune) bool {
	return unicode.IsSpace(char) || strings.ContainsRune("-_/:,+", char)
}

// wrapAll wraps each text, and returns the size of the box that holds any of them.
func wrapAll(style text.Style, texts []string, width vg.Length) (wrapped []string, box vg.Point) {
	for _, txt := range texts {
		txt = wrap(style, txt, width)
		wrapped = append(wrapped, txt)
		box = vg.Point{X: max(box.X, style.Width(txt)), Y: max(box.Y, style.Height(txt))}
	}
	return wrapped, box
}

// rowLabels wraps labels in the body style, or in the small one if that saves a line.
func (s *sheet) rowLabels(labels []string, width vg.Length) (style text.Style, wrapped []string, box vg.Point) {
	wrapped, box = wrapAll(s.body, labels, width)
	if smaller, smallerBox := wrapAll(s.small, labels, width); linesIn(s.small, smallerBox.Y) < linesIn(s.body, box.Y) {
		return s.small, smaller, smallerBox
	}
	return s.body, wrapped, box
}

func widest(style text.Style, texts ...string) vg.Length {
	_, box := wrapAll(style, texts, vg.Length(math.Inf(1)))
	return box.X
}

// linesIn returns how many lines of style fill a height.
func linesIn(style text.Style, height vg.Length) int {
	return int(math.Round(float64(height / style.FontExtents().Height)))
}
