package extract

import (
	"bytes"
	"context"
	"iter"
	"runtime"
	"sync"
	"unicode/utf8"

	"github.com/assay/assay/internal/work"
	"github.com/assay/assay/loaders/internal/draft"
	"github.com/assay/assay/loaders/internal/jsonpath"
	"github.com/assay/assay/loaders/internal/source"
)

// A batch is some whole records, few enough to stay in a core's cache.
type batch struct {
	*batchText
	first int   // the number of its first line or record
	count int   // about how many records it has
	err   error // the first fault in it, or the one that ended the input

	rows []*draft.Row
	made int // how many rows, which a pass that only counts does not keep
}

// A batchText is the memory of a batch, which the next one reuses.
type batchText struct {
	text   []byte
	places []place // of a document's records; nil for lines
}

// A place says where a record stands in its file.
type place struct {
	group *draft.Group
	key   jsonpath.Variable // what its own place in the collection captures, if anything
	at    int
	end   int // in its batch's text
}

const (
	batchBytes   = 256 << 10
	batchRecords = 4096 // of a document, whose places would outweigh very short records
	mostCores    = 8    // past which they only wait for the input
)

var batchTexts = sync.Pool{New: func() any { return new(batchText) }}

func newBatch(first int) *batch {
	b := &batch{batchText: batchTexts.Get().(*batchText), first: first}
	b.text, b.places = b.text[:0], b.places[:0]
	return b
}

func (b *batch) release() {
	if isUsual := cap(b.text) <= 4*batchBytes; isUsual {
		clear(b.places)
		batchTexts.Put(b.batchText)
	}
	b.batchText = nil
}

// records yields the text and place of each record. The text of a line is not yet known to be JSON.
func (b *batch) records(top *draft.Group) iter.Seq2[[]byte, *place] {
	return func(yield func([]byte, *place) bool) {
		start := 0
		for i := range b.places {
			if !yield(b.text[start:b.places[i].end], &b.places[i]) {
				return
			}
			start = b.places[i].end
		}
		at := place{group: top, at: b.first}
		for line := range bytes.Lines(b.text[start:]) {
			if line = bytes.TrimSpace(line); len(line) > 0 && !yield(line, &at) {
				return
			}
			at.at++
		}
	}
}

// A queue hands out the batches of an input. The cores take turns to read one, since an input can
// only be read from start to end, and each then extracts its own.
type queue struct {
	sync.Mutex
	pull    func() (*batch, bool)
	top     *draft.Group
	guard   *rowGuard
	layout  layout
	batches []*batch
	rows    int // in the batches that are finished
	failed  bool
}

// next returns nil at the end, or once a batch has failed.
func (q *queue) next(finished *batch) *batch {
	q.Lock()
	defer q.Unlock()
	if finished != nil {
		if q.rows += finished.made; finished.err == nil && !q.failed {
			finished.err = q.guard.check(q.rows)
		}
		q.failed = q.failed || finished.err != nil
	}
	if q.failed {
		return nil
	}
	b, more := q.pull()
	if !more {
		return nil
	}
	if q.batches = append(q.batches, b); len(q.batches) == 1 {
		q.layout = layoutOf(b.records(q.top))
	}
	return b
}

// drain extracts batches until there are no more, and returns the extractor, or nil if it was given none.
func (q *queue) drain(p *plan, byLine bool) (e *extractor) {
	for b := q.next(nil); b != nil; b = q.next(b) {
		if e == nil {
			e = newExtractor(p)
			e.picker = newPicker(p, q.layout)
		}
		if p.purpose.countOnly {
			e.countBatch(b, q.top, byLine)
		} else {
			e.readBatch(b, q.top, byLine)
		}
		b.release()
	}
	return e
}

// extractAll makes rows of the batches, on all cores.
func extractAll(ctx context.Context, batches iter.Seq[*batch], p *plan, byLine bool) (harvest, error) {
	q := &queue{top: &draft.Group{}, guard: p.purpose.guard}
	extractors := make([]*extractor, min(runtime.GOMAXPROCS(0), mostCores))
	// A pulled iterator cannot pass between goroutines if one is locked to its thread, as the caller's may be.
	err := <-work.Start(func() error {
		pull, stop := iter.Pull(batches)
		defer stop()
		q.pull = pull
		return work.Each(ctx, len(extractors), func(i int) error {
			extractors[i] = q.drain(p, byLine)
			return nil
		})
	})
	if err != nil {
		return harvest{}, err
	}
	kept := 0
	for _, b := range q.batches {
		if kept += len(b.rows); b.err != nil {
			return harvest{}, b.err
		}
	}
	h := harvest{rows: make([]*draft.Row, 0, kept), survey: newSurvey(p), byLine: byLine}
	for _, b := range q.batches {
		h.rows = append(h.rows, b.rows...)
	}
	for _, e := range extractors {
		if e != nil {
			h.absorb(e)
		}
	}
	return h, nil
}

// readBatch gives a batch its rows. A fault in one of its records comes before one that was met after them.
func (e *extractor) readBatch(b *batch, top *draft.Group, byLine bool) {
	e.rows, e.isUTF8 = make([]*draft.Row, 0, b.count), utf8.Valid(b.text)
	if e.questions == nil && b.count < slabLength { // a leaderboard has hundreds of small files
		e.questions, e.numbers = make([]draft.Row, b.count), make([]float64, b.count*len(e.plan.columns))
	}
	for text, at := range b.records(top) {
		if e.plan.purpose.passesOver(at.at) {
			continue
		}
		if err := e.readLine(text, at); err != nil {
			b.err = &source.RowError{At: at.at, ByLine: byLine, Err: err}
			break
		}
	}
	b.rows, b.made = e.rows, len(e.rows)
}
