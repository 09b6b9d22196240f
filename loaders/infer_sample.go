package loaders

import (
	"bytes"

	"github.com/tidwall/gjson"
)

// Sample sizes: a glance is enough to recognise a format. To infer one, a small file is studied
// whole, and a large one from its start, of which more is taken if that holds few records.
const (
	glanceBytes   = 48 << 10
	smallFile     = 8 << 20
	shortHead     = 128 << 10
	longHead      = 2 << 20
	enoughRecords = 100
)

func (s *source) sample(limit int64) (sample, error) {
	text, err := s.open(nil)
	if err != nil {
		return sample{}, err
	}
	defer text.close()
	taken, err := takeSample(text, limit)
	if s.retryAsPython(err) {
		return s.sample(limit)
	}
	// Reading line by line will place the fault better.
	if err != nil && s.lines && taken.count > 1 {
		taken.partial = true
		return taken, nil
	}
	if err == nil && taken.partial && s.lines && s.convert == nil && s.stored != nil {
		s.addLaterLines(&taken, limit)
	}
	return taken, err
}

// addLaterLines adds lines from all along the rest of the file, and its last, since a second system
// or a line of totals comes late. In a compressed file it finds none.
func (s *source) addLaterLines(taken *sample, limit int64) {
	const places = 8
	text := []byte(taken.values[:len(taken.values)-1])
	window := make([]byte, limit/(2*places))
	next := limit
	for place := range int64(places) {
		end := limit + (s.size-limit)*(place+1)/places
		start := max(next, end-int64(len(window)))
		if start >= end {
			continue
		}
		n, _ := s.stored.ReadAt(window[:end-start], start) // a short read only gives fewer lines
		_, whole, _ := bytes.Cut(window[:n], []byte("\n"))
		for line := range bytes.Lines(whole) {
			if bytes.HasPrefix(line, []byte("{")) && gjson.ValidBytes(line) {
				text = append(appendKey(text, nil), line...)
				taken.count++
			}
		}
		next = end
	}
	taken.values = string(append(text, ']'))
}
