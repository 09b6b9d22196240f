package frames

import (
	"encoding/csv"
	"io"
	"strings"

	"github.com/go-gota/gota/dataframe"

	"github.com/assay/assay/internal/atomicfile"
	"github.com/assay/assay/internal/table"
)

// WriteCSV writes the frame with a header, numbers in full and missing values empty. Text that a
// spreadsheet would run as a formula gets an apostrophe before it. Control characters, which a
// terminal would obey, are spelled out, as \x1b; tabs and line ends are kept.
func WriteCSV(w io.Writer, frame dataframe.DataFrame) error {
	all, err := columns(frame, frame.Names()...)
	if err != nil {
		return err
	}
	out := csv.NewWriter(w)
	record := make([]string, len(all))
	for row := -1; row < frame.Nrow(); row++ {
		for i, c := range all {
			if row < 0 {
				record[i] = field(c.name)
			} else {
				record[i] = field(c.value(row))
			}
		}
		if err := out.Write(record); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

// SaveCSV is like [WriteCSV], to a file. On failure it leaves an existing file as it was.
func SaveCSV(path string, frame dataframe.DataFrame) error {
	return atomicfile.Stream(path, func(w io.Writer) error { return WriteCSV(w, frame) })
}

func field(value any) string {
	cell, isText := value.(string)
	switch {
	case !isText:
		return text(value)
	case startsFormula(cell):
		return "'" + table.Inert(cell)
	}
	return table.Inert(cell)
}

func startsFormula(cell string) bool {
	cell = strings.TrimLeft(cell, " \n")
	return cell != "" && strings.IndexByte("=+-@\t\r", cell[0]) >= 0
}
