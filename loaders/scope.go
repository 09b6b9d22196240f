package loaders

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"github.com/tidwall/gjson"
)

// A value is JSON text that the decoder has already validated.
type value = gjson.Result

// A field is a compiled [Field].
type field struct {
	parts [][]path // every part counts; within one, the first path that has a value other than "" does
	find  *regexp.Regexp
	as    string
	text  string

	// slot is, for a field that lies under one top-level key, one more than that key's index in the scope.
	slot int
}

// outside reports whether the field lies outside the record, and so may come later in the file.
func (f *field) outside() bool { return f.parts[0][0].up != 0 }

// A scope is all that the paths of one row can refer to.
type scope struct {
	record    string   // the record, where it is kept whole
	keys      []string // otherwise the top-level keys that the mapping uses
	members   []string // and their JSON, or ""
	around    []*string
	root      string
	variables []variable

	indexes map[*byte]map[string]value // of large objects outside the records, such as tables by id
	found   []value
}

type variable struct{ name, value string }

func (s *scope) variable(name string) (string, bool) {
	for i := len(s.variables) - 1; i >= 0; i-- {
		if s.variables[i].name == name {
			return s.variables[i].value, true
		}
	}
	return "", false
}

func (s *scope) expand(template string) string {
	for _, v := range s.variables {
		if strings.Contains(template, v.name) {
			latest, _ := s.variable(v.name)
			if len(template) == len(v.name)+2 && template[0] == '{' && v.name != "" {
				return latest
			}
			template = strings.ReplaceAll(template, "{"+v.name+"}", latest)
		}
	}
	return template
}

// values returns the field's values, nulls left out. They are good until the next call.
func (s *scope) values(f *field) []value {
	s.found = s.found[:0]
	if f.slot > 0 && s.record == "" {
		if member := s.members[f.slot-1]; member == "" || member[0] == 'n' {
			return s.found
		} else if len(f.parts[0][0].steps) == 1 {
			s.found = append(s.found, value{Raw: member})
			classify(&s.found[0])
			return s.found
		}
	}
	for _, alternatives := range f.parts {
		before := len(s.found)
		for i := 0; i < len(alternatives) && (len(s.found) == before || s.found[before].Raw == `""`); i++ {
			if found := s.follow(&alternatives[i], s.found); len(found) > len(s.found) {
				s.found = slices.Delete(found, before, len(s.found))
			}
		}
	}
	return s.found
}

// classify does the work of gjson.Parse for a value whose extent is known, without scanning it again.
func classify(v *value) {
	switch raw := v.Raw; {
	case raw[0] == '[' || raw[0] == '{':
		v.Type = gjson.JSON
	case raw[0] == '"' && strings.IndexByte(raw, '\\') < 0:
		v.Type, v.Str = gjson.String, raw[1:len(raw)-1]
	default:
		*v = gjson.Parse(raw)
	}
}

func (s *scope) follow(p *path, found []value) []value {
	start, steps := s.record, p.steps
	switch {
	case p.up == fromRoot:
		start = s.root
	case p.up > len(s.around):
		return found
	case p.up > 0:
		start = *s.around[len(s.around)-p.up]
	case start == "" && len(steps) > 0:
		key := steps[0].key
		if steps[0].template {
			key = s.expand(key)
		}
		for i, kept := range s.keys {
			if kept == key {
				start = s.members[i]
				break
			}
		}
		steps = steps[1:]
	}
	if start == "" {
		return found
	}
	return s.descend(gjson.Parse(start), steps, found)
}

func (s *scope) descend(v value, steps []step, found []value) []value {
	switch {
	case v.Type == gjson.Null:
		return found
	case len(steps) == 0:
		return append(found, v)
	case v.Type != gjson.JSON || steps[0].elements && !v.IsArray():
		return found
	case !steps[0].every:
		key := steps[0].key
		if steps[0].template {
			key = s.expand(key)
		}
		return s.descend(s.member(v, key), steps[1:], found)
	}
	return s.descendEach(v, steps, found)
}

func (s *scope) descendEach(v value, steps []step, found []value) []value {
	for _, child := range v.ForEach {
		passes := true
		for _, c := range steps[0].filter {
			passes = passes && s.satisfies(c, s.descend(child, c.path.steps, nil))
		}
		if passes {
			found = s.descend(child, steps[1:], found)
		}
	}
	return found
}

// member returns v's member or element at key, in any letter case if none matches exactly. A key
// that ends in * matches any that starts with the rest.
func (s *scope) member(v value, key string) value {
	if s.indexes != nil && len(v.Raw) > 1024 && v.IsObject() {
		identity := unsafe.StringData(v.Raw)
		if s.indexes[identity] == nil {
			s.indexes[identity] = v.Map()
		}
		if child, exact := s.indexes[identity][key]; exact || len(s.indexes[identity]) > 100 {
			return child
		}
	}
	var similar value
	start, open := strings.CutSuffix(key, "*")
	for name, child := range v.ForEach {
		if name.Type == gjson.Number {
			name.Str = strconv.Itoa(int(name.Num))
		}
		if name.Str == key {
			return child
		}
		if sameName(name.Str, key) || open && strings.HasPrefix(name.Str, start) {
			similar = child
		}
	}
	return similar
}

func (s *scope) satisfies(c condition, values []value) bool {
	for _, v := range values {
		if !c.compare || strings.EqualFold(textOf(v), s.expand(c.value)) || c.partial && strings.Contains(textOf(v), c.value) {
			return !c.negated
		}
	}
	return c.negated
}

// holds reports whether all the conditions are met.
func (s *scope) holds(conditions []condition) bool {
	for i := range conditions {
		if !s.satisfies(conditions[i], s.follow(&conditions[i].path, s.found[:0])) {
			return false
		}
	}
	return true
}

// texts returns the field's values as text, after its rewrite.
func (s *scope) texts(f *field, texts []string) []string {
	for _, v := range s.values(f) {
		if f.find == nil {
			texts = append(texts, textOf(v))
		} else {
			texts = f.rewrite(textOf(v), texts)
		}
	}
	return texts
}

func (f *field) rewrite(text string, texts []string) []string {
	for _, match := range f.find.FindAllStringSubmatchIndex(text, -1) {
		texts = append(texts, string(f.find.ExpandString(nil, f.as, text, match)))
	}
	return texts
}

// text returns the field's values joined by slashes. It may share memory with the record.
func (s *scope) text(f *field) string {
	if values := s.values(f); len(values) == 1 && f.find == nil {
		return textOf(values[0])
	}
	return strings.Join(s.texts(f, nil), "/")
}

// textOf keeps a number's digits as written, since an id may have more than a float64 holds.
func textOf(v value) string {
	if v.Type == gjson.String {
		return strings.TrimSpace(v.Str)
	}
	return v.Raw
}
