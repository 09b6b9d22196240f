package scene

import (
	"encoding/binary"
	"slices"
	"strconv"

	"github.com/assay/assay/internal/lists"
)

// Operators and constants of the Compact Font Format and its Type 2 charstrings.
const (
	cffFontBox       = 5
	cffCharset       = 15
	cffEncoding      = 16
	cffCharstrings   = 17
	cffPrivate       = 18
	cffNominalWidth  = 21
	cffLongInteger   = 29
	cffFirstStringID = 391

	type2Line         = 5
	type2Curve        = 8
	type2End          = 14
	type2Move         = 21
	type2ShortInteger = 28
)

func glyphName(place int) string { return "g" + strconv.Itoa(place) }

// compactFont builds a CFF font from outlines, which subsets TrueType and OpenType fonts alike.
func compactFont(name string, glyphs []*Glyph) []byte {
	var names [][]byte
	programs := [][]byte{{type2End}} // .notdef
	charset, encoding := []byte{0}, []byte{0, byte(len(glyphs))}
	for i, g := range glyphs {
		names = append(names, []byte(glyphName(i)))
		programs = append(programs, charstring(g))
		charset = binary.BigEndian.AppendUint16(charset, uint16(cffFirstStringID+i))
		encoding = append(encoding, byte(i+1))
	}
	private := cffEntry(cffNominalWidth, 0)
	box := lists.Map(fontBox(glyphs), func(v float64) int { return int(v) })

	// Operands have a fixed width, so the head's length does not depend on the offsets in it.
	head := func(length int) []byte {
		encodingAt := length + len(charset)
		privateAt := encodingAt + len(encoding)
		top := slices.Concat(
			cffEntry(cffFontBox, box...), cffEntry(cffCharset, length), cffEntry(cffEncoding, encodingAt),
			cffEntry(cffPrivate, len(private), privateAt), cffEntry(cffCharstrings, privateAt+len(private)))
		return slices.Concat([]byte{1, 0, 4, 4}, cffIndex([]byte(name)), cffIndex(top), cffIndex(names...), cffIndex())
	}
	return slices.Concat(head(len(head(0))), charset, encoding, private, cffIndex(programs...))
}

func cffEntry(operator byte, operands ...int) (entry []byte) {
	for _, v := range operands {
		entry = binary.BigEndian.AppendUint32(append(entry, cffLongInteger), uint32(v))
	}
	return append(entry, operator)
}

func cffIndex(items ...[]byte) []byte {
	index := binary.BigEndian.AppendUint16(nil, uint16(len(items)))
	if len(items) == 0 {
		return index
	}
	offset := uint32(1)
	index = binary.BigEndian.AppendUint32(append(index, 4), offset)
	for _, item := range items {
		offset += uint32(len(item))
		index = binary.BigEndian.AppendUint32(index, offset)
	}
	return append(index, slices.Concat(items...)...)
}

func charstring(g *Glyph) (program []byte) {
	push := func(v float64) {
		if -107 <= v && v <= 107 {
			program = append(program, byte(v+139))
		} else {
			program = binary.BigEndian.AppendUint16(append(program, type2ShortInteger), uint16(int16(v)))
		}
	}
	push(g.Advance)
	var at point
	for _, s := range g.outline {
		for _, p := range s.points {
			push(p.x - at.x)
			push(p.y - at.y)
			at = p
		}
		program = append(program, [...]byte{moveTo: type2Move, lineTo: type2Line, curveTo: type2Curve}[s.verb])
	}
	return append(program, type2End)
}

// fontBox returns the left, bottom, right and top that hold every glyph.
func fontBox(glyphs []*Glyph) []float64 {
	box := []float64{0, 0, em, em}
	for _, g := range glyphs {
		for _, s := range g.outline {
			for _, p := range s.points {
				box[0], box[1], box[2], box[3] = min(box[0], p.x), min(box[1], p.y), max(box[2], p.x), max(box[3], p.y)
			}
		}
	}
	return box
}
