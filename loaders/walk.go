package loaders

import (
	"cmp"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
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
	picker picker
	relay  *relay
	plan   *plan
	count  int
}

func walk(input io.Reader, p *plan, lines bool) (harvest, error) {
	w := walker{outliner: outliner{cursor: newCursor(input)}, picker: picker{plan: p}, relay: newRelay(p), plan: p}
	defer w.relay.stop()
	w.text = []byte{'['}
	// Objects at the top level count as the elements of an array, as in JSON lines.
	stream := len(p.records) > 0 && (p.records[0].elements || lines && p.records[0].template) && w.PeekKind() != '['
	var err error
	top := &group{}
	for index := 0; err == nil; index++ {
		w.mark()
		switch {
		case w.PeekKind() == 0:
			_, err = w.ReadToken()
		case stream:
			err = w.enter(p.records, top, nil, index)
		default:
			w.text = appendKey(w.text, nil)
			err = w.descend(p.records, top)
		}
	}
	// A fault in an earlier record comes before one that the walk has met since.
	if err = cmp.Or(w.relay.finish(), err); err != io.EOF { //nolint:errorlint // a wrapped EOF is a file cut short
		return harvest{}, err
	}
	e := w.relay.extractor
	header := string(append(w.text, ']'))
	if !stream {
		header = gjson.Get(header, "0").Raw
	}
	return harvest{rows: e.rows, filtered: e.filtered, header: header, setups: e.setups}, nil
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
	w.count++
	r := w.relay.next()
	r.group, r.key, r.at = g, key, w.count
	if err := w.picker.pick(w.Decoder, r); err != nil {
		return &rowError{at: w.count, err: err}
	}
	return w.relay.add()
}

func keyOf(quoted []byte, index int) string {
	if quoted == nil {
		return strconv.Itoa(index)
	}
	return gjson.ParseBytes(quoted).Str
}
