package frames

import (
	"github.com/go-gota/gota/dataframe"

	"github.com/assay/assay/internal/table"
)

// A Listing shows a frame with nothing cut, in a notebook or when printed.
type Listing struct {
	// Err is that of the frame.
	Err error

	frame dataframe.DataFrame
}

// Full shows every column of a frame and every character of its text, wrapped, for up to 500 rows. If any
// text is long, each row is set out as a list of its fields.
func Full(frame dataframe.DataFrame) Listing { return Listing{frame.Err, frame} }

// String returns the listing as plain text, within 100 columns where its numbers allow.
func (l Listing) String() string { return table.FromWholeFrame(l.frame).String() }

// SimpleRender shows the listing in a notebook.
func (l Listing) SimpleRender() map[string]any { return table.FromWholeFrame(l.frame).Bundle() }
