package source

import (
	"bufio"
	"bytes"
	"io"
	"math"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/assay/assay/loaders/internal/datum"
)

const (
	qrelsColumns = 4 // topic, iteration, document, grade
	runColumns   = 6 // topic, iteration, document, rank, score, tag
)

// A trecRow is the cells of a line, as far as they matter.
type trecRow [runColumns][]byte

// split fills the row and returns the number of its cells, or 0 for a blank line or a comment.
func (row *trecRow) split(line []byte) (n int) {
	start := 0
	for i := 0; i <= len(line) && n < len(row); i++ {
		if i < len(line) && line[i] > ' ' && line[i] < utf8.RuneSelf {
			continue
		}
		// Nearly all files part ASCII by spaces or tabs, which needs no allocation to split.
		if isUsual := i == len(line) || line[i] == ' ' || line[i] == '\t'; !isUsual {
			n = copy(row[:], bytes.Fields(line))
			break
		}
		if i > start {
			row[n] = line[start:i]
			n++
		}
		start = i + 1
	}
	if n > 0 && row[0][0] == '#' {
		return 0
	}
	return n
}

// trecColumns returns which kind of TREC file starts with text, or 0. The iteration may be any word,
// but unless it is the usual Q0 or a number, it takes a second line to tell the file from a title.
func trecColumns(text []byte) (columns int) {
	isNumber := func(cell []byte) bool {
		_, err := strconv.ParseFloat(string(cell), 64)
		return err == nil
	}
	for line := range bytes.Lines(text) {
		var row trecRow
		cells, own := row[:row.split(line)], 0
		switch {
		case len(cells) == 0:
			continue
		case bytes.HasSuffix(cells[0], []byte(",")):
		case len(cells) == qrelsColumns && isNumber(cells[3]):
			own = qrelsColumns
		case len(cells) == runColumns && isNumber(cells[3]) && isNumber(cells[4]):
			own = runColumns
		}
		if own == 0 || columns != 0 && own != columns {
			return 0
		}
		if columns != 0 || isNumber(bytes.TrimLeft(cells[1], "Qq")) {
			return own
		}
		columns = own
	}
	return 0
}

// A trecFile turns each topic's lines into a record. They may come in any order, so a first pass finds
// where each topic ends, and a topic is held only until then.
type trecFile struct {
	columns int
	open    func(progress func(int64)) (Text, error)

	mutex  sync.Mutex
	topics []topicSpan // in the order of their first lines; nil before the first pass
	places map[topicName]int
}

type topicName struct{ id, tag string }

type topicSpan struct {
	topicName
	lines, last int // how many it has, and the number of the last
}

type topic struct {
	topicName
	items []datum.ScoredItem
}

// eachRow calls visit with the cells of each line that has any, and with the name of its topic.
func (f *trecFile) eachRow(in io.Reader, visit func(cells *trecRow, name topicName, number int) error) error {
	var row trecRow
	var name topicName
	return eachLine(in, func(line []byte, number int) error {
		switch n := row.split(line); {
		case n == 0:
			return nil
		case n < f.columns:
			return faultf("line %d: %d columns where this TREC file has %d; complete or remove the line",
				number, n, f.columns)
		case number > maxTRECLines:
			return errLineCount
		case !utf8.Valid(line):
			return faultf("line %d: %v", number, ErrEncoding)
		}
		var tag []byte
		if f.columns == runColumns {
			tag = row[5]
		}
		if name.id != string(row[0]) || name.tag != string(tag) {
			name = topicName{string(row[0]), string(tag)}
		}
		return visit(&row, name, number)
	})
}

// survey makes the first pass, unless it has been made.
func (f *trecFile) survey() error {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.topics != nil {
		return nil
	}
	text, err := f.open(nil)
	if err != nil {
		return err
	}
	defer text.Close()
	var topics []topicSpan
	places, at := map[topicName]int{}, 0
	err = f.eachRow(text, func(_ *trecRow, name topicName, number int) error {
		if topics == nil || topics[at].topicName != name {
			var known bool
			if at, known = places[name]; !known {
				at, places[name] = len(topics), len(topics)
				topics = append(topics, topicSpan{topicName: name})
			}
		}
		topics[at].lines, topics[at].last = topics[at].lines+1, number
		if len(topics) > MaxRows {
			return ErrRowCount
		}
		return nil
	})
	if err == nil {
		f.topics, f.places = topics, places
	}
	return err
}

func (f *trecFile) convert(out *bufio.Writer, in io.Reader) error {
	if err := f.survey(); err != nil {
		return err
	}
	held := map[int]*topic{}
	var current *topic
	var ids idStore
	written := 0
	err := f.eachRow(in, func(cells *trecRow, name topicName, number int) error {
		score, err := f.score(cells, number)
		if err != nil {
			return err
		}
		if current == nil || current.topicName != name {
			at, known := f.places[name]
			if !known || at < written {
				return ErrChanged
			}
			if held[at] == nil {
				held[at] = &topic{name, make([]datum.ScoredItem, 0, f.topics[at].lines)}
			}
			current = held[at]
		}
		current.items = append(current.items, datum.ScoredItem{Item: ids.keep(cells[2]), Score: score})
		for ; held[written] != nil && f.topics[written].last <= number; written++ {
			if err := f.write(out, held[written]); err != nil {
				return err
			}
			delete(held, written)
			current = nil
		}
		return nil
	})
	if err == nil && written < len(f.topics) {
		return ErrChanged
	}
	return err
}

func (f *trecFile) score(cells *trecRow, number int) (float64, error) {
	cell := cells[3]
	if f.columns == runColumns {
		cell = cells[4]
	}
	score, err := strconv.ParseFloat(string(cell), 64)
	infiniteGrade := f.columns == qrelsColumns && math.IsInf(score, 0)
	if err != nil || math.IsNaN(score) || infiniteGrade {
		return 0, faultf("line %d: %s is not a number; correct it", number, datum.Excerpt(string(cell)))
	}
	return score, nil
}

func (f *trecFile) write(out *bufio.Writer, t *topic) error {
	record := datum.AppendString(append(out.AvailableBuffer(), `{"trec_topic":`...), t.id)
	if f.columns == runColumns {
		record = t.appendRanking(record)
	} else {
		record = t.appendGrades(record)
	}
	_, err := out.Write(append(record, "}\n"...))
	return err
}

// An idStore makes many short strings from each allocation.
type idStore struct{ block strings.Builder }

func (s *idStore) keep(id []byte) string {
	const blockSize = 16 << 10
	if s.block.Cap()-s.block.Len() < len(id) {
		s.block.Reset()
		s.block.Grow(max(blockSize, len(id)))
	}
	s.block.Write(id)
	return s.block.String()[s.block.Len()-len(id):]
}

// appendRanking appends the documents, best first, and their scores if any are tied.
func (t *topic) appendRanking(record []byte) []byte {
	tied := datum.SortByScore(t.items)
	record = append(datum.AppendString(append(record, `,"tag":`...), t.tag), `,"documents":[`...)
	for _, s := range t.items {
		record = datum.AppendString(datum.AppendKey(record, nil), s.Item)
	}
	if tied {
		record = append(record, `],"scores":[`...)
		for _, s := range t.items {
			finite := max(-math.MaxFloat64, min(s.Score, math.MaxFloat64))
			record = strconv.AppendFloat(datum.AppendKey(record, nil), finite, 'g', -1, 64)
		}
	}
	return append(record, ']')
}

// appendGrades appends each document's highest grade.
func (t *topic) appendGrades(record []byte) []byte {
	datum.SortByScore(t.items)
	record = append(record, `,"grades":{`...)
	seen := make(map[string]bool, len(t.items))
	for _, s := range t.items {
		if !seen[s.Item] {
			seen[s.Item] = true
			record = append(datum.AppendString(datum.AppendKey(record, nil), s.Item), ':')
			record = strconv.AppendFloat(record, s.Score, 'g', -1, 64)
		}
	}
	return append(record, '}')
}
