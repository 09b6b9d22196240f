// Package show gives values the forms in which a notebook displays them.
package show

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/cosmos72/gomacro/xreflect"
	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"
	"gonum.org/v1/plot"

	"github.com/assay/assay/figures"
	"github.com/assay/assay/internal/table"
	"github.com/assay/assay/internal/words"
)

// longestText keeps a stray million-element slice from freezing the browser.
const longestText = 50_000

// Text returns any value as plain text, with the names of its fields.
func Text(value any) string {
	// The interpreter marks the lower-case fields of a cell's own structs.
	text := strings.ReplaceAll(fmt.Sprintf("%+v", value), xreflect.StrGensymPrivate, "")
	if n := utf8.RuneCountInString(text); n > longestText {
		return fmt.Sprintf("%.*s… (%s in all)", longestText, text, words.Count(n, "character"))
	}
	return text
}

// Bundle returns value's forms by MIME type, or nil if it has none of its own.
func Bundle(value any) (map[string]any, error) {
	switch value := value.(type) {
	case dataframe.DataFrame:
		return table.FromFrame(value).Bundle(), value.Err
	case *dataframe.DataFrame:
		return Bundle(*value)
	case *dataframe.Groups:
		return groupsBundle(value)
	case dataframe.Groups:
		return groupsBundle(&value)
	case series.Series:
		return Bundle(dataframe.New(value))
	case *plot.Plot:
		return Bundle(figures.FromPlot(value))
	case figures.Figure:
		bundle := value.SimpleRender()
		if bundle["image/png"] == nil { // some faults show only in drawing
			_, err := value.Bytes("png")
			return bundle, err
		}
		return bundle, nil
	case interface{ SimpleRender() map[string]any }:
		return value.SimpleRender(), nil
	}
	return nil, nil
}
