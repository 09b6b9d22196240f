package frames

import (
	"io"

	"github.com/go-gota/gota/dataframe"

	"github.com/assay/assay/internal/jsonlines"
)

// WriteJSONLines writes an object for each row. A missing value is null.
func WriteJSONLines(w io.Writer, frame dataframe.DataFrame) error { return jsonlines.Write(w, frame) }
