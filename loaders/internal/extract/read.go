// Package extract applies a mapping to a source. It streams the records past, decodes only the
// fields that are needed, and assembles the rows into drafts of runs. It guesses nothing.
package extract

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"slices"
	"strings"

	"github.com/assay/assay/internal/work"
	"github.com/assay/assay/loaders/internal/datum"
	"github.com/assay/assay/loaders/internal/draft"
	"github.com/assay/assay/loaders/internal/source"
	"github.com/assay/assay/loaders/mapping"
	"github.com/assay/assay/loaders/runs"
)

// Purpose says what a file is read for.
type Purpose struct {
	AsGold     bool         // it supplies gold, and need hold no results
	AsPart     bool         // it is one of a run's files, and need hold no results
	KeepLists  bool         // a gold file will be joined to it
	Duplicates string       // the user's rule for copies that disagree
	Keep       runs.Request // texts and fields to read now, and not when they are first asked for

	// Watch returns a watcher for one goroutine's records. It may be nil, and so may what it returns.
	Watch func() Watcher

	Context  context.Context                      // may be nil
	Progress func(task string, done, total int64) // may be nil

	keepsEmpty bool            // an empty cell still gives its column a place
	cellsOnly  bool            // the scores have been read already
	opaque     map[string]bool // the paths of objects to keep whole
	only       []bool          // by line or record number, the ones to read; nil for all
	countOnly  bool            // the pass only checks the number of rows
	guard      *rowGuard
}

func (p *Purpose) passesOver(at int) bool { return p.only != nil && (at >= len(p.only) || !p.only[at]) }

// Check returns an error if a mapping's paths, conditions or patterns cannot be read.
func Check(m mapping.Mapping) error {
	_, err := compile(m, Purpose{})
	return err
}

// Read reads a source. header is the document without its records.
func Read(s *source.File, m mapping.Mapping, purpose Purpose) (drafts []*draft.Run, header string, err error) {
	p, h, err := gather(work.Context(purpose.Context), s, forFirstSplit(m), purpose)
	if err != nil {
		return nil, "", err
	}
	if len(h.rows) == 0 && len(m.Splits) > 1 {
		m.Splits = m.Splits[1:]
		return Read(s, m, purpose)
	}
	later := &records{
		file: s, mapping: p.Mapping, purpose: purpose, places: make([]int32, len(h.rows)), hasText: h.hasText,
		columns: map[asking][]runs.Column{},
	}
	if err := later.take(purpose.Keep, h); err != nil {
		return nil, "", err
	}
	for i, q := range h.rows {
		q.Origin.Source, later.places[i] = later, q.At
	}
	drafts, err = assemble(s, p, h)
	return drafts, h.header, err
}

// forFirstSplit returns the mapping with {split} filled in.
func forFirstSplit(m mapping.Mapping) mapping.Mapping {
	if len(m.Splits) == 0 {
		return m
	}
	fill := func(text *string) { *text = strings.ReplaceAll(*text, "{split}", m.Splits[0]) }
	m.Where, m.Scores = slices.Clone(m.Where), slices.Clone(m.Scores)
	for i := range m.Where {
		fill(&m.Where[i])
	}
	for i := range m.Scores {
		fill(&m.Scores[i].Reported)
	}
	return m
}

// A harvest is all that one pass over a file gathers.
type harvest struct {
	survey
	rows   []*draft.Row
	cells  [][]cell // in blocks, each in the order in which an extractor met them
	header string   // the document without its records, and without what no path needs
	byLine bool     // rows are numbered by line, not by record
}

// gather makes one pass over the source.
func gather(ctx context.Context, s *source.File, m mapping.Mapping, purpose Purpose) (*plan, harvest, error) {
	purpose.guard = newRowGuard(ctx, s, m, purpose)
	p, err := compile(m, purpose)
	if err != nil {
		return nil, harvest{}, err
	}
	s = s.For(p.records)
	text, err := s.Open(func(done int64) {
		if purpose.guard.done.Store(done); purpose.Progress != nil {
			purpose.Progress("reading "+s.Path, done, s.Size)
		}
	})
	if err != nil {
		return nil, harvest{}, err
	}
	defer text.Close()
	input, firstLine := text.Reader, ""
	if m.HeaderLine {
		if firstLine, input, err = cutFirstLine(input); err != nil {
			return nil, harvest{}, err
		}
	}
	var h harvest
	if recordEachLine := s.IsLines && len(p.records) == 1 && p.records[0].Elements; recordEachLine {
		h, err = extractAll(ctx, splitLines(input), p, true)
	} else {
		h, err = walk(ctx, input, p, s.IsLines)
	}
	if m.HeaderLine {
		h.header = firstLine
	}
	if err == nil {
		err = h.complete(p)
	}
	return p, h, err
}

// cutFirstLine returns the first line that is not blank, and the input with that line blanked.
func cutFirstLine(input io.Reader) (line string, rest io.Reader, err error) {
	text := bufio.NewReader(source.NewCursor(input))
	var blanks []byte
	for err == nil && strings.TrimSpace(line) == "" {
		line, err = text.ReadString('\n')
		blanks = append(blanks, '\n')
	}
	if err == io.EOF { //nolint:errorlint // a wrapped EOF is a file cut short
		err = nil
	}
	buffered, _ := text.Peek(text.Buffered()) // it has them at hand
	return line, io.MultiReader(bytes.NewReader(blanks), bytes.NewReader(buffered), input), err
}

// absorb takes what an extractor has found beside its rows.
func (h *harvest) absorb(e *extractor) {
	h.cells = append(h.cells, e.cells.blocks...)
	h.merge(e.survey)
}

// complete numbers the rows, and fills in what lies outside the records, now that all has been seen.
func (h *harvest) complete(p *plan) error {
	for i, q := range h.rows {
		q.Index = int32(i)
	}
	if len(p.outside) == 0 {
		return nil
	}
	e := newHeaderExtractor(p, h.header)
	for _, q := range h.rows {
		e.focus(q)
		if err := e.fill(q, p.outside); err != nil {
			return &source.RowError{At: int(q.At), ByLine: h.byLine, Err: err}
		}
	}
	h.absorb(e)
	return nil
}

func newHeaderExtractor(p *plan, header string) *extractor {
	e := newExtractor(p)
	e.Root, e.Indexes = header, map[*byte]map[string]datum.Value{}
	return e
}
