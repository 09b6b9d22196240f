package extract

import (
	"slices"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/goccy/go-json/v2"
	"github.com/tidwall/gjson"

	"github.com/assay/assay/loaders/internal/datum"
	"github.com/assay/assay/loaders/internal/naming"
	"github.com/assay/assay/loaders/internal/source"
)

// A record is the JSON that a plan needs from one record of a file. It is good until the next is picked.
type record struct {
	whole   string   // the record itself, if a path needs that or it is no object
	picked  []string // under each of the plan's keys
	members []member // all of them, where the plan walks them all
}

// A member is a key of a record, and its value as JSON.
type member struct{ key, raw string }

// isUTF8 looks only at what is read, so that the rest of a large record costs nothing.
func (r *record) isUTF8() bool {
	for _, m := range r.members {
		if !utf8.ValidString(m.key) || !utf8.ValidString(m.raw) {
			return false
		}
	}
	for _, raw := range r.picked {
		if raw != "" && !utf8.ValidString(raw) {
			return false
		}
	}
	return utf8.ValidString(r.whole)
}

// A Watcher sees every member of every record, whether or not the mapping names it.
type Watcher interface {
	// Member returns what is to see the values under a key, or nil. The JSON is good until it returns.
	Member(key string) func(raw string)
	// End follows a record's last member.
	End()
}

// A picker checks that records are JSON, and takes out the members that a plan uses.
type picker struct {
	record
	plan    *plan
	watcher Watcher // may be nil
	form    form
	usual   []*seenKey // in the order of the form's values
	known   map[string]*seenKey
	lenient json.Options
}

type seenKey struct {
	name  string
	slot  int // its index among the plan's keys, or -1
	exact bool
	watch func(raw string) // may be nil
}

func newPicker(p *plan, usual layout) *picker {
	made := &picker{
		plan: p, form: usual.newForm(), known: map[string]*seenKey{}, lenient: json.JoinOptions(source.Lenient...),
	}
	made.picked = make([]string, len(p.keys))
	if p.purpose.Watch != nil {
		made.watcher = p.purpose.Watch()
	}
	for _, name := range usual {
		made.usual = append(made.usual, made.lookUp(name))
	}
	return made
}

// pick makes text the picker's record. It fails unless text is one JSON value.
func (p *picker) pick(text []byte) error {
	clear(p.picked)
	p.form.empty()
	p.whole, p.members = "", p.members[:0]
	if text[0] != '{' {
		p.whole = view(text)
		return json.Unmarshal(text, p.form.others, p.lenient)
	}
	if err := json.Unmarshal(text, p.form.target, p.lenient); err != nil {
		return err
	}
	if p.plan.whole {
		p.whole = view(text)
	}
	for i, raw := range p.form.values {
		if len(*raw) > 0 {
			p.take(p.usual[i], view(*raw))
		}
	}
	if len(*p.form.others) > 0 {
		for key, v := range gjson.Parse(view(*p.form.others)).ForEach {
			p.take(p.lookUp(key.Str), v.Raw)
		}
	}
	if p.watcher != nil {
		p.watcher.End()
	}
	return nil
}

func (p *picker) take(key *seenKey, raw string) {
	if key.watch != nil {
		key.watch(raw)
	}
	if key.slot >= 0 && (key.exact || p.picked[key.slot] == "") {
		p.picked[key.slot] = raw
	}
	if p.plan.walks {
		p.members = append(p.members, member{key.name, raw})
	}
}

// lookUp finds a name among the plan's keys, loosely if none matches exactly.
func (p *picker) lookUp(name string) *seenKey {
	if key := p.known[name]; key != nil {
		return key
	}
	key := &seenKey{name: strings.Clone(name), slot: slices.Index(p.plan.keys, name)}
	if key.exact = key.slot >= 0; !key.exact {
		key.slot = slices.IndexFunc(p.plan.keys, func(other string) bool { return naming.Same(other, name) })
	}
	if p.watcher != nil {
		key.watch = p.watcher.Member(key.name)
	}
	// Records that are keyed by ids would fill the map without end.
	if len(p.known) < mostKeys {
		p.known[key.name] = key
	}
	return key
}

// view returns bytes as a string without copying them, so it changes when they do.
func view(text []byte) string { return unsafe.String(unsafe.SliceData(text), len(text)) }

// bytesOf returns a text's own bytes, which must not be changed.
func bytesOf(text string) []byte { return unsafe.Slice(unsafe.StringData(text), len(text)) }

type value = datum.Value
