package loaders

import (
	"bytes"
	"context"
	"errors"
	"io"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"github.com/assay/assay/internal/work"
)

// A harvest is all that one pass over a file gathers.
type harvest struct {
	rows     []*Question
	filtered int
	header   string // the document without its records, and without what no path needs
	setups   map[string]*firstSetup
	byLine   bool // rows are numbered by line, not by record
}

// A rowError is a fault in one line or record.
type rowError struct {
	at     int
	byLine bool
	err    error
}

func (e *rowError) Error() string { return e.err.Error() }
func (e *rowError) Unwrap() error { return e.err }

// A walker streams through a document along the plan's path to the records.
type walker struct {
	outliner
	extractor *extractor
	plan      *plan
	count     int
}

func walk(input io.Reader, p *plan) (harvest, error) {
	w := walker{outliner: outliner{cursor: newCursor(input)}, extractor: newExtractor(p), plan: p}
	w.text = []byte{'['}
	// Objects at the top level count as the elements of an array, as in JSON lines.
	stream := len(p.records) > 0 && p.records[0].elements && w.PeekKind() != '['
	var err error
	top := &group{}
	for index := 0; err == nil; index++ {
		w.mark()
		if w.PeekKind() == 0 {
			_, err = w.ReadToken()
		} else if stream {
			err = w.enter(p.records, top, nil, index)
		} else {
			w.text = appendKey(w.text, nil)
			err = w.descend(p.records, top)
		}
	}
	if err != io.EOF { //nolint:errorlint // a wrapped EOF is a file cut short
		return harvest{}, err
	}
	header := string(append(w.text, ']'))
	if !stream {
		header = gjson.Get(header, "0").Raw
	}
	return harvest{rows: w.extractor.rows, filtered: w.extractor.filtered, header: header, setups: w.extractor.setups}, nil
}

// descend follows steps from the next value, copying what lies beside them into the header.
func (w *walker) descend(steps []step, g *group) error {
	kind := w.PeekKind()
	if len(steps) == 0 {
		w.text = append(w.text, "null"...)
		return w.record(g, variable{})
	}
	if kind != '{' && kind != '[' || steps[0].elements && kind == '{' {
		return w.copy(0)
	}
	start := len(w.text)
	w.text = append(w.text, byte(kind))
	wildcard := steps[0].every || steps[0].template
	if !wildcard {
		g = &group{g.variables, append(slices.Clip(g.around), new(string))}
	}
	err := w.each(func(quoted []byte, index int) error {
		if wildcard {
			return w.enter(steps, g, quoted, index)
		}
		key := keyOf(quoted, index)
		switch {
		case strings.EqualFold(key, steps[0].key):
			w.text = appendKey(w.text, quoted)
			return w.descend(steps[1:], g)
		case w.plan.kept[strings.ToLower(key)]:
			w.text = appendKey(w.text, quoted)
			raw, err := w.ReadValue()
			w.text = append(w.text, raw...)
			return err
		case w.plan.inferred:
			w.text = appendKey(w.text, quoted)
			return w.copy(0)
		}
		return w.skip()
	})
	w.close(kind, 0)
	if !wildcard {
		*g.around[len(g.around)-1] = string(w.text[start:])
	}
	return err
}

// enter handles one child of a collection that steps[0] takes whole.
func (w *walker) enter(steps []step, g *group, quoted []byte, index int) error {
	captured := variable{name: steps[0].variable()}
	if captured.name != "" {
		captured.value = keyOf(quoted, index)
	}
	if quoted != nil && w.plan.Skip != nil && slices.Contains(w.plan.Skip, keyOf(quoted, index)) {
		w.text = appendKey(w.text, quoted)
		return w.copy(0)
	}
	if len(steps) == 1 {
		return w.record(g, captured)
	}
	w.text = appendKey(w.text, quoted)
	return w.descend(steps[1:], &group{append(slices.Clip(g.variables), captured), g.around})
}

func (w *walker) record(g *group, key variable) error {
	if w.count++; len(w.extractor.rows) > MaxRows {
		return errRowCount
	}
	w.extractor.keepText = len(w.extractor.rows) < textRows
	if err := w.extractor.read(w.Decoder, g, key, w.count); err != nil {
		return &rowError{at: w.count, err: err}
	}
	return nil
}

func keyOf(quoted []byte, index int) string {
	if quoted == nil {
		return strconv.Itoa(index)
	}
	return gjson.ParseBytes(quoted).Str
}

// A splitter hands out whole lines in chunks small enough to stay in a core's cache.
type splitter struct {
	sync.Mutex
	input  io.Reader
	rest   []byte
	line   int // the number of lines handed out
	done   bool
	chunks []*chunk
	rows   int // in the chunks that are finished
}

type chunk struct {
	firstLine int
	keepText  bool
	rows      []*Question
	err       error
}

const chunkBytes = 256 << 10

// next reads lines into buffer. It returns a nil chunk at the end, or once a chunk has failed.
func (s *splitter) next(previous *chunk, buffer []byte) (*chunk, []byte) {
	s.Lock()
	defer s.Unlock()
	if previous != nil {
		s.rows += len(previous.rows)
		s.done = s.done || previous.err != nil
	}
	if s.done {
		return nil, nil
	}
	c := &chunk{firstLine: s.line + 1, keepText: s.rows < textRows}
	s.chunks = append(s.chunks, c)
	buffer = append(buffer[:0], s.rest...)
	end := -1
	for end < 0 && c.err == nil {
		start := len(buffer)
		buffer = slices.Grow(buffer, chunkBytes)[:start+chunkBytes]
		n := start
		for n < len(buffer) && c.err == nil {
			var read int
			read, c.err = s.input.Read(buffer[n:])
			n += read
		}
		buffer = buffer[:n]
		if i := bytes.LastIndexByte(buffer[start:], '\n'); i >= 0 {
			end = start + i + 1
		} else if n > MaxRecordBytes {
			c.err = &rowError{c.firstLine, true, errRecordSize}
		}
	}
	if s.rows > MaxRows {
		c.err = errRowCount
	}
	if s.done = c.err != nil; c.err == io.EOF { //nolint:errorlint // a wrapped EOF is a file cut short
		c.err, end = nil, len(buffer)
	} else if s.done {
		return nil, nil
	}
	s.rest = append(s.rest[:0], buffer[end:]...)
	s.line += bytes.Count(buffer[:end], []byte{'\n'})
	return c, buffer[:end]
}

// walkLines reads one record a line, on all cores.
func walkLines(ctx context.Context, input io.Reader, p *plan) (harvest, error) {
	s := &splitter{input: input}
	extractors := make([]*extractor, min(runtime.GOMAXPROCS(0), 8))
	top := &group{}
	err := work.Each(ctx, len(extractors), func(i int) error {
		e := newExtractor(p)
		extractors[i] = e
		line := new(bytes.Buffer)
		decoder := newDecoder(line)
		for c, text := s.next(nil, nil); c != nil; c, text = s.next(c, text) {
			e.keepText, e.rows = c.keepText, nil
			c.err = e.readLines(decoder, line, text, top, c.firstLine)
			c.rows = e.rows
		}
		return nil
	})
	if err != nil {
		return harvest{}, err
	}
	h := harvest{rows: make([]*Question, 0, s.rows), setups: map[string]*firstSetup{}, byLine: true}
	for _, c := range s.chunks {
		if c.err != nil {
			return harvest{}, c.err
		}
		h.rows = append(h.rows, c.rows...)
	}
	// How far past the limit text was kept depends on timing; the result must not.
	for _, q := range h.rows[min(len(h.rows), textRows):] {
		if q.Text != "" && q.Options == nil {
			q.Text = ""
		}
	}
	for _, e := range extractors {
		h.filtered += e.filtered
		for run, setup := range e.setups {
			if kept := h.setups[run]; kept == nil || setup.at < kept.at {
				h.setups[run] = setup
			}
		}
	}
	return h, nil
}

func (e *extractor) readLines(decoder *jsontext.Decoder, line *bytes.Buffer, text []byte, g *group, number int) error {
	for content := range bytes.Lines(text) {
		if content = bytes.TrimSpace(content); len(content) > 0 {
			*line = *bytes.NewBuffer(content)
			decoder.Reset(line, lenient...)
			for decoder.InputOffset() < int64(len(content)) {
				if err := e.read(decoder, g, variable{}, number); err != nil {
					if errors.Is(err, io.EOF) {
						err = io.ErrUnexpectedEOF
					}
					return &rowError{number, true, err}
				}
			}
		}
		number++
	}
	return nil
}
