package source

import (
	"bufio"
	"bytes"
	"io"
	"slices"
	"strconv"

	"github.com/tidwall/gjson"

	"github.com/assay/assay/loaders/internal/datum"
)

// A valueQueue holds JSON values in little more than their own size, and lets go of them as they are taken.
type valueQueue struct {
	blocks [][]byte // each value ends in a line feed
	count  int
}

func (q *valueQueue) add(raw []byte) {
	const largestBlock = 256 << 10
	last := len(q.blocks) - 1
	if last < 0 || len(q.blocks[last])+len(raw) >= cap(q.blocks[last]) {
		size := max(len(raw)+1, min(largestBlock, 16*q.count))
		q.blocks, last = append(q.blocks, make([]byte, 0, size)), last+1
	}
	if bytes.IndexByte(raw, '\n') >= 0 {
		raw = onOneLine(raw)
	}
	q.blocks[last], q.count = append(append(q.blocks[last], raw...), '\n'), q.count+1
}

// take returns the next value, or nil.
func (q *valueQueue) take() (raw []byte) {
	if len(q.blocks) == 0 {
		return nil
	}
	if raw, q.blocks[0], _ = bytes.Cut(q.blocks[0], []byte{'\n'}); len(q.blocks[0]) == 0 {
		q.blocks[0], q.blocks = nil, q.blocks[1:]
	}
	return raw
}

// copy returns a queue from which the values can be taken without changing q.
func (q *valueQueue) copy() valueQueue { return valueQueue{slices.Clone(q.blocks), q.count} }

// readColumn reads an array, or an object whose values it puts in the order of index. It fills an empty index.
func readColumn(c *Cursor, index *valueQueue) (values valueQueue, err error) {
	isFirst, expected := index.count == 0, index.copy()
	var misplaced map[string][]byte // from the first that is out of order
	err = c.Each(func(quoted []byte, _ int) error {
		var key string
		switch {
		case quoted == nil:
		case isFirst:
			index.add(quoted)
		case misplaced != nil:
			key = string(quoted)
		case !bytes.Equal(quoted, expected.take()):
			key, misplaced = string(quoted), map[string][]byte{}
		}
		raw, err := c.ReadValue()
		if misplaced == nil {
			values.add(raw)
		} else {
			misplaced[key] = bytes.Clone(raw)
		}
		return err
	})
	if misplaced != nil {
		keys := index.copy()
		for i := range index.count {
			if key := keys.take(); i >= values.count {
				values.add(misplaced[string(key)])
			}
		}
	}
	return values, err
}

// convertColumns writes each row on a line. Columns come one after another, so it holds them all.
func convertColumns(out *bufio.Writer, in io.Reader) error {
	var index valueQueue
	var names [][]byte
	var columns []valueQueue
	c := NewCursor(in)
	err := c.Each(func(quoted []byte, _ int) error {
		names = append(names, slices.Clone(quoted))
		column, err := readColumn(c, &index)
		columns = append(columns, column)
		return err
	})
	for row := 0; err == nil && len(columns) > 0 && row < columns[0].count; row++ {
		record := startRow(out.AvailableBuffer(), index.take())
		for i, name := range names {
			record = append(datum.AppendKey(record, name), columns[i].take()...)
		}
		_, err = out.Write(append(record, "}\n"...))
	}
	return err
}

func convertSplit(out *bufio.Writer, in io.Reader) error {
	parts := map[string]valueQueue{}
	c := NewCursor(in)
	err := c.Each(func(quoted []byte, _ int) (err error) {
		name := gjson.ParseBytes(quoted).Str
		parts[name], err = readColumn(c, new(valueQueue))
		return err
	})
	columns, index, data := parts["columns"], parts["index"], parts["data"]
	names := make([][]byte, columns.count)
	for i := range names {
		names[i] = datum.AppendString(nil, gjson.ParseBytes(columns.take()).String())
	}
	for row := 0; err == nil && row < data.count; row++ {
		record, cells := startRow(out.AvailableBuffer(), index.take()), 0
		for _, cell := range gjson.ParseBytes(data.take()).ForEach {
			if cells++; cells <= len(names) {
				record = append(datum.AppendKey(record, names[cells-1]), cell.Raw...)
			}
		}
		if cells != len(names) {
			return faultf("row %d of data has %d cells under %d columns; complete or remove it",
				row+1, cells, len(names))
		}
		_, err = out.Write(append(record, "}\n"...))
	}
	return err
}

// indexKey is what a frame's index is called in the CSV that pandas writes.
const indexKey = `"Unnamed: 0"`

// startRow opens a row's object, with its index if it has one. A whole number loses the quotes of a key.
func startRow(record, index []byte) []byte {
	if record = append(record, '{'); index == nil {
		return record
	}
	digits := bytes.Trim(index, `"`)
	if number, err := strconv.Atoi(string(digits)); err == nil && strconv.Itoa(number) == string(digits) {
		index = digits
	}
	return append(append(record, indexKey+":"...), index...)
}
