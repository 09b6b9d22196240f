package scene

import (
	"bytes"
	"compress/zlib"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"slices"
	"strings"
	"unicode/utf16"
)

// glyphsPerFont is what one-byte codes can address, with code 0 left for .notdef.
const glyphsPerFont = 255

// A pdfFile collects numbered objects. It holds no date or random id, so its bytes never vary.
type pdfFile struct {
	objects    []string
	compressor *zlib.Writer
}

// PDF writes one page, with text that can be searched and copied.
func PDF(s *Scene) ([]byte, error) {
	file := &pdfFile{compressor: zlib.NewWriter(nil)}
	var fonts, images, opacities, page strings.Builder
	glyphs, place := s.glyphs()
	for i, subset := range slices.Collect(slices.Chunk(glyphs, glyphsPerFont)) {
		fmt.Fprintf(&fonts, "/F%d %s", i, file.addFont(subset))
	}
	var declared [256]bool
	setColour := func(c color.NRGBA, operator string) {
		fmt.Fprintf(&page, "%s %s ", fractions(c.R, c.G, c.B), operator)
		if c.A == 255 {
			return
		}
		fmt.Fprintf(&page, "/A%d gs ", c.A)
		if !declared[c.A] {
			declared[c.A] = true
			fmt.Fprintf(&opacities, "/A%d<</ca %s/CA %[2]s>>", c.A, fractions(c.A))
		}
	}

	fmt.Fprintf(&page, "1 g 0 0 %s re f 1 j\n", Decimals(2, s.Width, s.Height))
	for i, mark := range s.marks {
		page.WriteString("q ")
		switch mark := mark.(type) {
		case shape:
			if mark.width == 0 {
				setColour(mark.colour, "rg")
				fmt.Fprintf(&page, "%sf", pdfPath(mark.path))
			} else {
				setColour(mark.colour, "RG")
				fmt.Fprintf(&page, "%s w [%s] %s d %sS", Decimals(2, mark.width), Decimals(2, mark.dashes...),
					Decimals(2, mark.dashOffset), pdfPath(mark.path))
			}
		case Phrase:
			setColour(mark.colour, "rg")
			fmt.Fprintf(&page, "BT %s Tm %sET", mark.transform, pdfText(mark.Glyphs, place))
		case picture:
			fmt.Fprintf(&images, "/I%d %s", i, file.addImage(mark.image))
			fmt.Fprintf(&page, "%s cm /I%d Do", mark.transform, i)
		}
		page.WriteString(" Q\n")
	}

	contents := file.addStream("", []byte(page.String()))
	tree := reference(len(file.objects) + 2)
	leaf := file.add("<</Type/Page/Parent %s/MediaBox[0 0 %s]/Contents %s"+
		"/Resources<</Font<<%s>>/XObject<<%s>>/ExtGState<<%s>>>>>>",
		tree, Decimals(2, s.Width, s.Height), contents, fonts.String(), images.String(), opacities.String())
	file.add("<</Type/Pages/Kids[%s]/Count 1>>", leaf)
	return file.finish(file.add("<</Type/Catalog/Pages %s>>", tree)), nil
}

func pdfPath(p path) string {
	var out strings.Builder
	for _, s := range p {
		fmt.Fprintf(&out, "%s %c ", s, "mlch"[s.verb])
	}
	return out.String()
}

// pdfText shows glyphs, changing font where they pass from one subset to another.
func pdfText(glyphs []*Glyph, place map[*Glyph]int) string {
	var out strings.Builder
	for len(glyphs) > 0 {
		font := place[glyphs[0]] / glyphsPerFont
		var codes []byte
		for ; len(glyphs) > 0 && place[glyphs[0]]/glyphsPerFont == font; glyphs = glyphs[1:] {
			codes = append(codes, byte(place[glyphs[0]]%glyphsPerFont+1))
		}
		fmt.Fprintf(&out, "/F%d 1 Tf<%x>Tj ", font, codes)
	}
	return out.String()
}

func reference(number int) string { return fmt.Sprintf("%d 0 R", number) }

// add appends an object and returns a reference to it.
func (f *pdfFile) add(format string, args ...any) string {
	f.objects = append(f.objects, fmt.Sprintf(format, args...))
	return reference(len(f.objects))
}

func (f *pdfFile) addStream(entries string, data []byte) string {
	var packed bytes.Buffer
	f.compressor.Reset(&packed)
	// Writes to memory cannot fail.
	_, _ = f.compressor.Write(data)
	_ = f.compressor.Close()
	return f.add("<<%s/Filter/FlateDecode/Length %d>>\nstream\n%s\nendstream", entries, packed.Len(), packed.Bytes())
}

// addFont embeds glyphs as a Type 1 font with codes from 1. Publishers refuse the simpler Type 3.
func (f *pdfFile) addFont(glyphs []*Glyph) string {
	var names, widths, meanings strings.Builder
	checksum := crc32.NewIEEE()
	for i, g := range glyphs {
		fmt.Fprintf(&names, "/%s", glyphName(i))
		fmt.Fprintf(&widths, "%.0f ", g.Advance)
		fmt.Fprintf(&meanings, "1 beginbfchar <%02x> <", i+1)
		for _, unit := range utf16.AppendRune(nil, g.Char) {
			fmt.Fprintf(&meanings, "%04x", unit)
		}
		meanings.WriteString("> endbfchar\n")
		checksum.Write(charstring(g))
	}
	// Subsets need distinct tags, or a paper that includes several figures mixes them up.
	var tag [6]byte
	for i, sum := 0, checksum.Sum32(); i < len(tag); i, sum = i+1, sum/26 {
		tag[i] = 'A' + byte(sum%26)
	}
	name := string(tag[:]) + "+AssayFigure"

	descriptor := f.add("<</Type/FontDescriptor/FontName/%s/Flags 4/FontBBox[%s]/ItalicAngle 0"+
		"/Ascent 905/Descent -212/CapHeight 729/StemV 80/FontFile3 %s>>",
		name, Decimals(0, fontBox(glyphs)...), f.addStream("/Subtype/Type1C", compactFont(name, glyphs)))
	toUnicode := f.addStream("", []byte("/CIDInit /ProcSet findresource begin 12 dict begin begincmap\n"+
		"/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def\n"+
		"/CMapName /Adobe-Identity-UCS def /CMapType 2 def\n1 begincodespacerange <00> <ff> endcodespacerange\n"+
		meanings.String()+"endcmap CMapName currentdict /CMap defineresource pop end end\n"))
	return f.add("<</Type/Font/Subtype/Type1/BaseFont/%s/FirstChar 1/LastChar %d/Widths[%s]"+
		"/Encoding<</Differences[1%s]>>/FontDescriptor %s/ToUnicode %s>>",
		name, len(glyphs), widths.String(), names.String(), descriptor, toUnicode)
}

func (f *pdfFile) addImage(img image.Image) string {
	var colours, alphas []byte
	box := img.Bounds()
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			c := color.NRGBAModel.Convert(img.At(x, y)).(color.NRGBA)
			colours, alphas = append(colours, c.R, c.G, c.B), append(alphas, c.A)
		}
	}
	entries := fmt.Sprintf("/Subtype/Image/Width %d/Height %d/BitsPerComponent 8/ColorSpace", box.Dx(), box.Dy())
	return f.addStream(entries+"/DeviceRGB/SMask "+f.addStream(entries+"/DeviceGray", alphas), colours)
}

func (f *pdfFile) finish(catalog string) []byte {
	var out, index bytes.Buffer
	out.WriteString("%PDF-1.4\n%\xe2\xe3\xcf\xd3\n")
	for i, object := range f.objects {
		fmt.Fprintf(&index, "%010d 00000 n \n", out.Len())
		fmt.Fprintf(&out, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	fmt.Fprintf(&out, "xref\n0 %d\n0000000000 65535 f \n%strailer\n<</Size %[1]d/Root %[3]s>>\nstartxref\n%d\n%%%%EOF\n",
		len(f.objects)+1, index.Bytes(), catalog, out.Len())
	return out.Bytes()
}
