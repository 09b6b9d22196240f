package figures

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/image/font/sfnt"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"github.com/assay/assay/figures/internal/scene"
	"github.com/assay/assay/internal/atomicfile"
	"github.com/assay/assay/internal/home"
	"github.com/assay/assay/internal/lists"
)

// A Figure is a plot with its caption. The With methods return a changed copy.
type Figure struct {
	// Plot is the underlying plot. Changes to its title, axes and legend, and
	// plotters added to it, show in the output. A Percent axis runs in
	// percent; in a figure of rows, row i from the top is at y = −i.
	Plot *plot.Plot
	// Caption explains the marks. It is not drawn.
	Caption string
	// Subject says in a few words what is shown. It is not drawn; see [Figure.Title].
	Subject string
	// Alt gives the kind of figure and its main numbers, for a reader who cannot see it.
	Alt string
	// Trivial says that the figure has nothing to compare, as with a cost plot of one point.
	Trivial bool
	// Err says why the figure cannot be drawn.
	Err error

	settings settings
}

// settings are the choices that a plot has no field for.
type settings struct {
	chart chart // nil for a bare plot
	size  Size
	order []string
	runs  []string
	font  *sfnt.Font

	standIns    bool // a missing character is no error
	viewerFonts bool // and is left to the viewer
}

// A Size is a figure's size in print.
type Size struct {
	// Width is the full width. Zero picks OneColumn if the content fits it
	// well, and otherwise TwoColumns.
	Width vg.Length
	// Height is the full height. Zero fits the content.
	Height vg.Length
	// Zoom enlarges text and marks, by less if the content needs the room.
	// Values under 1 count as 1.
	Zoom float64
}

// Sizes for a two-column paper and for a 16:9 slide with room for a heading.
var (
	OneColumn  = Size{Width: 3.3 * vg.Inch}
	TwoColumns = Size{Width: 6.9 * vg.Inch}
	Slide      = Size{Width: 12 * vg.Inch, Height: 6 * vg.Inch, Zoom: 2.2}
)

// Failed returns a figure that reports err when it is saved or shown.
func Failed(err error) Figure {
	if err == nil {
		err = errNoPlot
	}
	return Figure{Err: err}
}

var errNoPlot = errors.New("the figure has no plot")

// FromPlot wraps any gonum plot, so that it is written with this package's
// encoders. The plot keeps its own style, but the names along its axes are wrapped or
// turned where they would overlap. [NewPlot] starts a plot in the house style.
func FromPlot(p *plot.Plot) Figure {
	if p == nil {
		return Failed(errNoPlot)
	}
	return Figure{Plot: p}
}

// WithTitle sets the title drawn above the figure.
func (f Figure) WithTitle(title string) Figure {
	if f = f.detached(); f.Plot != nil {
		f.Plot.Title.Text = title
	}
	return f
}

// Title returns the title drawn above the figure or, if there is none, its subject.
func (f Figure) Title() string {
	if f.Plot != nil && f.Plot.Title.Text != "" {
		return f.Plot.Title.Text
	}
	return f.Subject
}

// WithCaption replaces the caption.
func (f Figure) WithCaption(caption string) Figure {
	f.Caption = caption
	return f.detached()
}

// WithSize sets the size in print.
func (f Figure) WithSize(size Size) Figure {
	for _, side := range []vg.Length{size.Width, size.Height} {
		if side != 0 && !(side >= vg.Inch/2 && side <= maxSide) {
			return f.failed(fmt.Errorf("a figure's sides must be from 0.5 to %g in, not %.3g in "+
				"(a Size is in points: write 3*vg.Inch)", maxSide/vg.Inch, side/vg.Inch))
		}
	}
	f.settings.size = size
	return f.detached()
}

// WithOrder puts the named rows, groups, runs or categories first, in the
// order given. The rest follow as they were, and runs keep their colours.
func (f Figure) WithOrder(names ...string) Figure {
	var known []string
	if f.settings.chart != nil {
		known = lists.Unique(f.settings.chart.names())
	}
	for _, name := range names {
		if len(known) == 0 {
			return f.failed(fmt.Errorf("cannot order by %q: this figure has nothing to order", name))
		}
		if !slices.Contains(known, name) {
			return f.failed(fmt.Errorf("cannot order by %q: the figure has %s", name, quotedList(known)))
		}
	}
	f.settings.order = slices.Clone(names)
	return f.detached()
}

// WithRuns names all the runs of a study. A run's place in the list fixes its
// colour, marker and dash, so that it looks the same in every figure, whichever
// runs that figure shows.
func (f Figure) WithRuns(names ...string) Figure {
	f.settings.runs = slices.Clone(names)
	return f.detached()
}

// WithFont sets all text in the TrueType or OpenType font at path, or in the
// first font of a collection. The built-in font supplies what that one lacks.
func (f Figure) WithFont(path string) Figure {
	font, err := scene.LoadFont(path)
	if err != nil {
		return f.failed(err)
	}
	f.settings.font = font
	return f.detached()
}

// WithStandIns lets the figure be drawn with characters that no font has. SVG leaves them to the
// viewer's fonts, and PDF and PNG write each as its code point, such as [U+8A18].
func (f Figure) WithStandIns() Figure {
	f.settings.standIns = true
	return f.detached()
}

// detached gives f a plot of its own, so that changing it leaves the original alone.
func (f Figure) detached() Figure {
	if f.Plot != nil {
		clone := *f.Plot
		f.Plot = &clone
		if f.settings.chart != nil {
			clone.TextHandler = carrier{Handler: plot.DefaultTextHandler, settings: f.settings}
		}
	}
	return f
}

// failed keeps the first error, which is the cause of any later one.
func (f Figure) failed(err error) Figure {
	if f.Err == nil {
		f.Err = err
	}
	return f
}

// Save writes the figure in the format that path's extension names: .pdf, .svg or .png, or .tex
// for the [Figure.LaTeX] that includes the PDF of the same name. On failure it leaves an existing
// file as it was.
func (f Figure) Save(path string) error {
	path = home.Expand(path)
	extension := filepath.Ext(path)
	var data []byte
	var err error
	if stem := strings.TrimSuffix(path, extension); strings.EqualFold(extension, ".tex") {
		var float string
		float, err = f.LaTeX(filepath.ToSlash(stem)+".pdf", filepath.Base(stem))
		data = []byte(float)
	} else {
		data, err = f.Bytes(extension)
	}
	if err != nil {
		return fmt.Errorf("cannot draw %s: %w", path, err)
	}
	return atomicfile.Write(path, data)
}

// Bytes returns the figure as "pdf", "svg" or "png" (300 dpi, less for a very
// large figure). It may be called from several goroutines.
func (f Figure) Bytes(format string) ([]byte, error) {
	switch strings.ToLower(strings.TrimPrefix(format, ".")) {
	case "pdf":
		return f.encode(scene.PDF)
	case "svg":
		f.settings.viewerFonts = f.settings.standIns
		return f.encode(scene.SVG)
	case "png":
		return f.encode(scene.PrintPNG)
	}
	return nil, f.failed(fmt.Errorf("unknown figure format %q: use pdf, svg or png", format)).Err
}

// SimpleRender shows the figure in a notebook. The image is a PNG on white,
// which every viewer shows and any theme leaves readable. Text that the font lacks adds an SVG.
func (f Figure) SimpleRender() map[string]any {
	f.settings.standIns = false // so that one layout also tells whether any are needed
	image, err := f.encode(scene.ScreenPNG)
	_, lacksGlyphs := errors.AsType[*MissingGlyphError](err)
	if err != nil {
		image, err = f.WithStandIns().encode(scene.ScreenPNG)
	}
	if err != nil {
		return map[string]any{"text/plain": "No figure: " + err.Error()}
	}
	forms := map[string]any{"text/plain": strings.TrimSpace("Figure. " + scene.Visible(f.Caption)), "image/png": image}
	if lacksGlyphs { // the browser's fonts may have them
		if drawing, err := f.WithStandIns().Bytes("svg"); err == nil {
			forms["image/svg+xml"] = string(drawing)
		}
	}
	return forms
}
