package extract

import (
	"slices"
	"strings"

	"github.com/goccy/go-json/jsontext"
	"github.com/tidwall/gjson"

	"github.com/assay/assay/loaders/internal/datum"
	"github.com/assay/assay/loaders/internal/draft"
	"github.com/assay/assay/loaders/internal/jsonpath"
	"github.com/assay/assay/loaders/internal/naming"
	"github.com/assay/assay/loaders/internal/source"
	"github.com/assay/assay/loaders/mapping"
	"github.com/assay/assay/loaders/runs"
)

// This file keeps what scoring does not need: texts, and the records' other fields.

// A cell is one row's value in one column.
type cell struct {
	row    *draft.Row
	column *heading
	text   string
	kind   gjson.Type
}

// A heading names a column, and says how it was asked for.
type heading struct {
	name string
	by   asking

	// The rest is for a field found by walking the records.
	parent   *heading
	depth    int
	wanted   bool
	children map[string]*heading
}

type asking int

const (
	byRole asking = iota
	byPath
	byWalk
)

// deepestField is the number of keys past which an object stays one column of JSON.
const deepestField = 12

// textFields returns the fields of the texts, in the order of runs.Roles.
func textFields(m mapping.Mapping) []mapping.Field {
	return []mapping.Field{m.Question, m.Reference, m.Response, m.JudgeReply}
}

// bindCells binds the texts and fields that the purpose asks for.
func (p *plan) bindCells() {
	request := p.purpose.Keep
	keep := func(f mapping.Field, column *heading) {
		p.bind(column.name, f, func(e *extractor, q *draft.Row, f *jsonpath.Field) error {
			e.keepField(q, column, f)
			return nil
		})
	}
	for i, f := range textFields(p.Mapping) {
		if role := runs.Roles()[i]; slices.Contains(request.Texts, role) {
			keep(f, &heading{name: role, by: byRole})
		}
	}
	for _, path := range request.Paths {
		// A name that is no path may still be the last key of one.
		if _, err := jsonpath.Compile(mapping.At(path)); err == nil && !strings.Contains(path, "{run}") {
			keep(mapping.At(path), &heading{name: path, by: byPath})
		}
	}
	p.walks = request.All || request.Ends != nil
}

// noteTexts binds a check of which texts the records have, which ends at the first of each.
func (p *plan) noteTexts() {
	for i, f := range textFields(p.Mapping) {
		p.bind(runs.Roles()[i], f, func(e *extractor, _ *draft.Row, f *jsonpath.Field) error {
			e.hasText[i] = e.hasText[i] || e.Text(f) != ""
			return nil
		})
	}
}

// keepField keeps a field's value, or the list of them if it has several.
func (e *extractor) keepField(q *draft.Row, column *heading, f *jsonpath.Field) {
	if text, quick := e.unquote(f); quick {
		e.keep(q, column, value{Type: gjson.String, Str: text})
		return
	}
	if f.Find != nil {
		e.keep(q, column, value{Type: gjson.String, Str: e.Text(f)})
		return
	}
	values := e.Values(f)
	if len(values) == 1 && column.by == byRole && values[0].IsArray() {
		values = values[0].Array()
	}
	if len(values) == 1 {
		e.keep(q, column, values[0])
	} else if len(values) > 1 {
		list := []byte{'['}
		for _, v := range values {
			list = append(datum.AppendKey(list, nil), v.Raw...)
		}
		e.keep(q, column, value{Type: gjson.JSON, Raw: string(append(list, ']'))})
	}
}

func (e *extractor) keep(q *draft.Row, column *heading, v value) {
	text := datum.Text(v)
	switch {
	case text == "" || v.Type == gjson.Null:
		if e.plan.purpose.keepsEmpty {
			e.cells.add(cell{q, column, "", gjson.Null})
		}
		return
	case v.Type == gjson.JSON && strings.IndexByte(text, '\n') >= 0:
		compact := jsontext.Value(text)
		_ = compact.Compact(source.Lenient...) // the decoder has validated it
		text = string(compact)
	}
	e.cells.add(cell{q, column, e.texts.clone(text), v.Type})
	if e.plan.purpose.Keep.Numbers && v.Type != gjson.Number && isWords(text) {
		column.wanted = false // one such cell makes the column text
	}
}

func isWords(text string) bool {
	kind, _ := typeOf([]string{text})
	return kind == runs.Text && !datum.SaysMissing(text)
}

// A cellStore keeps cells in blocks, so that growing copies nothing.
type cellStore struct{ blocks [][]cell }

func (s *cellStore) add(c cell) {
	if n := len(s.blocks); n == 0 || len(s.blocks[n-1]) == slabLength {
		s.blocks = append(s.blocks, make([]cell, 0, slabLength))
	}
	last := &s.blocks[len(s.blocks)-1]
	*last = append(*last, c)
}

// keepRecord keeps the record's fields under their paths, but for those of other runs beside the row's own.
func (e *extractor) keepRecord(q *draft.Row, lanes []string) {
	var others []string
	if own := e.Variables[len(e.Variables)-1]; own.Name == "run" {
		others = slices.DeleteFunc(slices.Clone(lanes), func(lane string) bool { return lane == own.Value })
	}
	switch {
	case e.Record == "":
		for _, m := range e.picker.members {
			e.keepMember(q, &e.fields, m, others)
		}
	case e.Record[0] == '{':
		e.keepObject(q, &e.fields, e.Record, others)
	default:
		e.keepMember(q, &e.fields, member{"value", e.Record}, nil)
	}
}

func (e *extractor) keepObject(q *draft.Row, parent *heading, object string, otherLanes []string) {
	for key, v := range gjson.Parse(object).ForEach {
		e.keepMember(q, parent, member{key.Str, v.Raw}, otherLanes)
	}
}

func (e *extractor) keepMember(q *draft.Row, parent *heading, m member, otherLanes []string) {
	if parent.name == e.plan.lanesAt && slices.Contains(otherLanes, m.key) {
		return
	}
	column := e.child(parent, m.key)
	switch {
	case m.raw[0] == '{' && column.depth < deepestField && !e.plan.purpose.opaque[column.name]:
		e.keepObject(q, column, m.raw, otherLanes)
	case !column.wanted:
	case m.raw[0] == '"':
		// Invalid UTF-8, which is all that can fail, is replaced.
		e.unquoted, _ = jsontext.AppendUnquote(e.unquoted[:0], bytesOf(m.raw))
		e.keep(q, column, value{Type: gjson.String, Str: view(e.unquoted)})
	default:
		e.keep(q, column, gjson.Parse(m.raw))
	}
}

func (e *extractor) child(parent *heading, key string) *heading {
	if known := parent.children[key]; known != nil {
		return known
	}
	key = strings.Clone(key)
	child := &heading{name: jsonpath.Child(parent.name, key), by: byWalk, parent: parent, depth: parent.depth + 1}
	request := e.plan.purpose.Keep
	child.wanted = asksForField(request, child.name)
	if parent.children == nil {
		parent.children = map[string]*heading{}
	}
	parent.children[key] = child
	return child
}

// asksForField reports whether a request takes a field that walking the records has found.
func asksForField(request runs.Request, path string) bool {
	return request.All || slices.ContainsFunc(request.Ends, func(end string) bool { return endsIn(path, end) })
}

// endsIn reports whether a path's last keys are those of end, which need not quote them.
func endsIn(path, end string) bool {
	path, end = "."+strings.ReplaceAll(path, `"`, ""), "."+strings.ReplaceAll(end, `"`, "")
	return len(path) >= len(end) && naming.Same(path[len(path)-len(end):], end)
}
