package show

import (
	"cmp"
	"strings"

	"gonum.org/v1/plot"

	"github.com/assay/assay/figures"
	"github.com/assay/assay/internal/table"
)

// A figure is a plain image followed by a caption, and not one piece of HTML, since every viewer
// shows an image and a sanitizer may turn <img> into text.

// Metadata returns what goes with value's forms, or nil: for a figure, its alternative text, under
// the key that IPython uses.
func Metadata(value any) map[string]any {
	figure, isFigure := asFigure(value)
	if !isFigure {
		return nil
	}
	alt := strings.TrimSpace(figure.Caption + " " + cmp.Or(figure.Alt, figure.Title()))
	image := map[string]any{"alt": table.Printable(cmp.Or(alt, "A figure."))}
	return map[string]any{"image/png": image, "image/svg+xml": image}
}

// Caption returns the forms of the output that follows value's own, or nil if there is none.
func Caption(value any) map[string]any {
	figure, _ := asFigure(value)
	if figure.Caption == "" {
		return nil
	}
	return table.Table{Notes: []string{figure.Caption}}.Bundle()
}

func asFigure(value any) (figures.Figure, bool) {
	switch value := value.(type) {
	case figures.Figure:
		return value, true
	case *figures.Figure:
		return *value, true
	case *plot.Plot:
		return figures.FromPlot(value), true
	}
	return figures.Figure{}, false
}
