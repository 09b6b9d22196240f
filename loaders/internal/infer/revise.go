package infer

import (
	"github.com/tidwall/gjson"

	"github.com/assay/assay/loaders/internal/source"
)

// Revise infers again, from the first of these that has not been tried and can settle the reading: rows
// from all along the file with those that broke what was expected; the same with a tally of the rest; every row.
func (c Candidate) Revise(s *source.File) (Candidate, error) {
	isFirst, metOddLabel := c.kept == nil, c.expected != nil && c.expected.hasOddLabel.Load()
	mayHoldTotals := c.wantsTally || isFirst && metOddLabel
	isWhole := c.wantsAll || !isFirst && !mayHoldTotals
	keep, kept := func(int, []byte) bool { return true }, map[int]bool{}
	if c.rest = nil; !isWhole {
		if mayHoldTotals {
			c.rest = &tally{tallying: c.expected.tallying, numbers: map[string]map[string]*[]float64{}}
		}
		keep = c.witnesses(kept)
	}
	taken, err := s.Outline(keep)
	if err != nil {
		return c, err
	}
	next, err := c.propose(taken, s)
	next.rest, next.kept = nil, kept
	if isWhole {
		next.unseen, next.expected = false, nil
	} else if next.wantsMore() {
		return next.Revise(s)
	}
	return next, err
}

const usualStride = 17

// everyNth picks records from all along a file. It picks fewer if the file proves long, so that even ten
// million give under a hundred thousand.
func everyNth(stride int) func(index int, raw []byte) bool {
	return func(index int, _ []byte) bool { return index%max(stride, index/mostStudied|1) == 0 }
}

// evenSpread returns what picks an even spread of the records.
func (c Candidate) evenSpread() func(index int, raw []byte) bool {
	if c.kept != nil {
		return func(index int, _ []byte) bool { return c.kept[index] }
	}
	if c.expected == nil || c.expected.rows.Load() == 0 {
		return everyNth(usualStride)
	}
	// A reading that failed has counted only some.
	return everyNth(2*(int(c.expected.rows.Load())/mostStudied) + 1)
}

// witnesses returns the choice of a new sample: a spread of the records, and the first few that break the
// expectations in each way. It notes the choice in kept, and tallies the others if c has a tally.
func (c Candidate) witnesses(kept map[int]bool) func(index int, raw []byte) bool {
	const enough = 50
	isInSpread := c.evenSpread()
	seen, novel := map[*expected]map[string]int{}, false
	w := watcher{expectations: c.expected, tally: c.rest, surprised: func(at *expected, what string) {
		if seen[at] == nil {
			seen[at] = map[string]int{}
		}
		count, met := seen[at][what]
		if count < enough && (met || len(seen[at]) < enough) {
			seen[at][what], novel = count+1, true
		}
	}}
	return func(index int, raw []byte) bool {
		// What the expectations were made from is no surprise to them, and may yet be a row of totals.
		wasStudied := c.wantsTally && c.sample.Partial && index < c.studied+len(c.expected.oddRows)
		keeps := wasStudied || isInSpread(index, raw)
		if novel = false; c.expected != nil && raw[0] == '{' {
			w.checkRecord(gjson.ParseBytes(raw))
			if keeps = keeps || novel; c.rest != nil {
				keeps = !c.rest.end(keeps)
			}
		}
		if keeps {
			kept[index] = true
		}
		return keeps
	}
}
