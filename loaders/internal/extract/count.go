package extract

import (
	"context"
	"sync/atomic"

	"github.com/assay/assay/loaders/internal/draft"
	"github.com/assay/assay/loaders/internal/source"
	"github.com/assay/assay/loaders/mapping"
)

// A rowGuard refuses a file of too many rows before they fill the memory. Once those read so far show
// that the file is heading for the limit, it has them all counted, in a pass that keeps none.
type rowGuard struct {
	size  int64        // of the file as stored
	done  atomic.Int64 // how much of that has been read
	count func() error // nil once it has been called, and in the pass that counts
}

func newRowGuard(ctx context.Context, s *source.File, m mapping.Mapping, purpose Purpose) *rowGuard {
	g := &rowGuard{size: s.Size}
	if !purpose.countOnly {
		g.count = func() error {
			_, _, err := gather(ctx, s, m, Purpose{AsGold: purpose.AsGold, cellsOnly: true, countOnly: true})
			if !source.IsPastLimit(err) {
				return nil // the pass that reads will meet any other fault in its turn
			}
			return err
		}
	}
	return g
}

func (g *rowGuard) check(rows int) error {
	if rows > source.MaxRows {
		return source.ErrRowCount
	}
	// Later rows tend to be longer, if only by their ids, and a compressed file is read ahead.
	const nearly = 0.8
	expected := float64(rows) * float64(g.size) / float64(max(g.done.Load(), 1))
	isEarly := rows < source.MaxRows/50
	if g.count == nil || isEarly || expected < nearly*float64(source.MaxRows) {
		return nil
	}
	count := g.count
	g.count = nil
	return count()
}

// countBatch notes how many rows a batch makes, and keeps none.
func (e *extractor) countBatch(b *batch, top *draft.Group, byLine bool) {
	p := e.plan
	mayMultiply := p.lanes != nil || p.trials != nil || p.weighted != nil
	if mayMultiply || len(p.where) > 0 {
		e.readBatch(b, top, byLine)
		b.rows = nil
		return
	}
	for range b.records(top) {
		b.made++
	}
}
