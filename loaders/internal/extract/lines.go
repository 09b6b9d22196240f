package extract

import (
	"bytes"
	"errors"
	"io"
	"iter"
	"slices"

	"github.com/assay/assay/loaders/internal/source"
)

// splitLines cuts an input into batches of whole lines.
func splitLines(input io.Reader) iter.Seq[*batch] {
	return func(yield func(*batch) bool) {
		var rest []byte
		for line, more := 1, true; more; {
			b := newBatch(line)
			b.text = append(b.text, rest...)
			end, err := b.readLines(input)
			rest, b.text = append(rest[:0], b.text[end:]...), b.text[:end]
			b.count = bytes.Count(b.text, []byte{'\n'})
			if line += b.count; err != io.EOF { //nolint:errorlint // a wrapped EOF is a file cut short
				b.err = err
			}
			more = yield(b) && err == nil
		}
	}
}

// readLines reads on until the text holds a whole line, and returns where the last such line ends.
func (b *batch) readLines(input io.Reader) (end int, err error) {
	for end == 0 && err == nil {
		start := len(b.text)
		if start > source.MaxRecordBytes {
			return 0, &source.RowError{At: b.first, ByLine: true, Err: source.ErrRecordSize}
		}
		b.text = slices.Grow(b.text, batchBytes)
		for full := start + batchBytes; len(b.text) < full && err == nil; {
			var n int
			n, err = input.Read(b.text[len(b.text):full])
			b.text = b.text[:len(b.text)+n]
		}
		if i := bytes.LastIndexByte(b.text[start:], '\n'); i >= 0 {
			end = start + i + 1
		}
	}
	if err == io.EOF { //nolint:errorlint // a wrapped EOF is a file cut short
		end = len(b.text)
	}
	return end, err
}

// readLine makes rows of a record, or of the several that a line may hold.
func (e *extractor) readLine(line []byte, at *place) error {
	if e.picker.pick(line) == nil {
		return e.read(at)
	}
	// Only now is it worth a slower decoder's time to find where the values part, or what is damaged.
	decoder := source.NewDecoder(bytes.NewBuffer(line))
	for decoder.InputOffset() < int64(len(line)) {
		record, err := decoder.ReadValue()
		if errors.Is(err, io.EOF) {
			return io.ErrUnexpectedEOF
		}
		if err == nil {
			err = e.picker.pick(record)
		}
		if err == nil {
			err = e.read(at)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
