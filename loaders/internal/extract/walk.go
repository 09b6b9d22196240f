package extract

import (
	"context"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/assay/assay/loaders/internal/datum"
	"github.com/assay/assay/loaders/internal/draft"
	"github.com/assay/assay/loaders/internal/jsonpath"
	"github.com/assay/assay/loaders/internal/source"
	"github.com/tidwall/gjson"
)

// A walker streams through a document along the plan's path to the records, and hands them on in batches.
type walker struct {
	source.Outliner
	leaper *leaper
	plan   *plan
	count  int
	batch  *batch
	yield  func(*batch) bool
}

var errEnough = errors.New("no more records are wanted")

func walk(ctx context.Context, input io.Reader, p *plan, lines bool) (harvest, error) {
	w := walker{leaper: newLeaper(input), plan: p, batch: newBatch(1)}
	w.Cursor, w.Text = source.NewCursor(w.leaper), []byte{'['}
	// Objects at the top level count as the elements of an array, as in JSON lines.
	stream := false
	if len(p.records) > 0 && w.PeekKind() != '[' {
		stream = p.records[0].Elements || lines && p.records[0].Template
	}
	h, err := extractAll(ctx, func(yield func(*batch) bool) {
		w.yield = yield
		if err := w.walkValues(stream); !errors.Is(err, errEnough) {
			w.batch.err = w.leaper.relocate(err)
			yield(w.batch)
		}
	}, p, false)
	if h.header = string(append(w.Text, ']')); !stream {
		h.header = gjson.Get(h.header, "0").Raw
	}
	return h, err
}

// walkValues walks each value at the top level.
func (w *walker) walkValues(stream bool) (err error) {
	top := &draft.Group{}
	for index := 0; err == nil; index++ {
		w.Mark()
		switch {
		case w.PeekKind() == 0:
			_, err = w.ReadToken()
		case stream:
			err = w.enter(w.plan.records, top, nil, index)
		default:
			w.Text = datum.AppendKey(w.Text, nil)
			err = w.descend(w.plan.records, top)
		}
	}
	if err == io.EOF { //nolint:errorlint // a wrapped EOF is a file cut short
		return nil
	}
	return err
}

// descend follows steps from the next value, copying what lies beside them into the header.
func (w *walker) descend(steps []jsonpath.Step, g *draft.Group) error {
	kind := w.PeekKind()
	if len(steps) == 0 {
		w.Text = append(w.Text, "null"...)
		return w.record(g, jsonpath.Variable{})
	}
	if enters := kind == '[' || kind == '{' && !steps[0].Elements; !enters {
		return w.Copy(0)
	}
	start := len(w.Text)
	w.Text = append(w.Text, byte(kind))
	wildcard := steps[0].Every || steps[0].Template
	if !wildcard {
		g = &draft.Group{Variables: g.Variables, Around: append(slices.Clip(g.Around), new(string))}
	}
	err := w.Each(func(quoted []byte, index int) error {
		if wildcard {
			return w.enter(steps, g, quoted, index)
		}
		key := keyOf(quoted, index)
		switch {
		case strings.EqualFold(key, steps[0].Key):
			w.Text = datum.AppendKey(w.Text, quoted)
			return w.descend(steps[1:], g)
		case w.plan.kept[strings.ToLower(key)]:
			w.Text = datum.AppendKey(w.Text, quoted)
			raw, err := w.ReadValue()
			w.Text = append(w.Text, raw...)
			return err
		case w.plan.Inferred:
			w.Text = datum.AppendKey(w.Text, quoted)
			return w.Copy(0)
		}
		return w.Skip()
	})
	w.Close(kind, 0)
	if !wildcard {
		*g.Around[len(g.Around)-1] = string(w.Text[start:])
	}
	return err
}

// enter handles one child of a collection that steps[0] takes whole.
func (w *walker) enter(steps []jsonpath.Step, g *draft.Group, quoted []byte, index int) error {
	captured := jsonpath.Variable{Name: steps[0].Variable()}
	if captured.Name != "" {
		captured.Value = keyOf(quoted, index)
	}
	if !utf8.ValidString(captured.Value) {
		return source.ErrEncoding
	}
	_, listed := w.plan.Lists[captured.Value]
	unlisted := captured.Name == listVariable && w.plan.Lists != nil && !listed
	skipped := quoted != nil && w.plan.Skip != nil && slices.Contains(w.plan.Skip, keyOf(quoted, index))
	if skipped || unlisted {
		w.Text = datum.AppendKey(w.Text, quoted)
		return w.Copy(0)
	}
	if len(steps) == 1 {
		err := w.record(g, captured)
		// A leap loses count of the elements, which matters only where their numbers are captured.
		if canLeap := quoted == nil && captured.Name == ""; canLeap && err == nil {
			return w.leaper.leap(w.Decoder, func(raw []byte) error { return w.add(raw, g, captured) })
		}
		return err
	}
	w.Text = datum.AppendKey(w.Text, quoted)
	variables := append(slices.Clip(g.Variables), captured)
	return w.descend(steps[1:], &draft.Group{Variables: variables, Around: g.Around})
}

func (w *walker) record(g *draft.Group, key jsonpath.Variable) error {
	raw, err := w.ReadValue()
	if err != nil {
		return &source.RowError{At: w.count + 1, Err: err}
	}
	return w.add(raw, g, key)
}

func (w *walker) add(raw []byte, g *draft.Group, key jsonpath.Variable) error {
	w.count++
	b := w.batch
	b.text, b.count = append(b.text, raw...), b.count+1
	b.places = append(b.places, place{group: g, key: key, at: w.count, end: len(b.text)})
	if len(b.text) < batchBytes && b.count < batchRecords {
		return nil
	}
	if !w.yield(b) {
		return errEnough
	}
	w.batch = newBatch(w.count + 1)
	return nil
}

func keyOf(quoted []byte, index int) string {
	if quoted == nil {
		return strconv.Itoa(index)
	}
	return gjson.ParseBytes(quoted).Str
}
