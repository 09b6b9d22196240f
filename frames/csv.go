package frames

import (
	"bytes"
	"encoding/csv"
	"io"
	"runtime"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"github.com/assay/assay/internal/atomicfile"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/table"
	"github.com/assay/assay/internal/work"
)

// WriteCSV writes the frame with a header, numbers in full and missing values empty. Text that a
// spreadsheet would run as a formula gets an apostrophe before it. Control characters, which a
// terminal would obey, are spelled out, as \x1b; tabs and line ends are kept.
func WriteCSV(w io.Writer, frame dataframe.DataFrame) error {
	all, err := columns(frame, frame.Names()...)
	if err != nil {
		return err
	}
	header := csv.NewWriter(w)
	if err := header.WriteAll([][]string{lists.Map(frame.Names(), textField)}); err != nil {
		return err
	}
	// Each core writes a block of rows to memory, and the blocks go out in order.
	blocks := make([]bytes.Buffer, runtime.GOMAXPROCS(0))
	for first := 0; first < frame.Nrow(); first += len(blocks) * csvBlockRows {
		err := work.Each(nil, len(blocks), func(i int) error { //nolint:staticcheck // nil is the ambient context
			from := first + i*csvBlockRows
			return writeRows(&blocks[i], all, from, min(from+csvBlockRows, frame.Nrow()))
		})
		for i := 0; i < len(blocks) && err == nil; i++ {
			_, err = blocks[i].WriteTo(w)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

const csvBlockRows = 2048

func writeRows(w io.Writer, all []column, from, to int) error {
	out, record := csv.NewWriter(w), make([]string, len(all))
	for row := from; row < to; row++ {
		for i, c := range all {
			record[i] = c.field(row)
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

func (c column) field(row int) string {
	if cell := c.at(row); c.kind == series.String && !cell.IsNA() {
		return textField(cell.String())
	}
	return text(c.value(row))
}

func textField(cell string) string {
	if startsFormula(cell) {
		return "'" + table.Inert(cell)
	}
	return table.Inert(cell)
}

func startsFormula(cell string) bool {
	cell = strings.TrimLeft(cell, " \n")
	return cell != "" && strings.IndexByte("=+-@\t\r", cell[0]) >= 0
}
