package amend

import (
	"fmt"
	"go/types"
	"reflect"
	"slices"
	"strings"
)

// A printed value formats itself as fmt would if it knew the value's type.
type printed struct {
	value    reflect.Value
	t        types.Type
	speakers []types.Type
	methods  []any
	isInner  bool
	isHidden bool // in an unexported field, where fmt calls no methods
}

func (p printed) part(value reflect.Value, t types.Type) *printed {
	if value.Kind() == reflect.Interface && !types.IsInterface(t) { // how the interpreter ties a recursive type
		value = value.Elem()
	}
	p.value, p.t, p.isInner = value, t, true
	return &p
}

func (p *printed) Format(out fmt.State, verb rune) {
	format := fmt.FormatString(out, verb)
	speaker := slices.IndexFunc(p.speakers, func(t types.Type) bool { return types.Identical(t, p.t) })
	asText := strings.ContainsRune("vsxXq", verb) && !p.isHidden
	switch {
	case !p.value.IsValid() && !isPointer(p.t):
		fmt.Fprintf(out, format, []any{})
	case !p.value.IsValid() || p.value.Kind() == reflect.Pointer && p.value.IsNil():
		fmt.Fprint(out, nil)
	case speaker >= 0 && asText:
		fmt.Fprintf(out, format, reflect.ValueOf(p.methods[speaker]).Call([]reflect.Value{p.value})[0].String())
	case needsLayout(p.t) && p.formatParts(out, verb):
	case p.isHidden || p.isInner && isOwn(p.t):
		fmt.Fprintf(out, format, reflect.ValueOf(struct{ hidden any }{p.value.Interface()}).Field(0))
	default:
		fmt.Fprintf(out, format, p.value.Interface())
	}
}

// formatParts formats a value that has parts, and reports whether it was one.
func (p *printed) formatParts(out fmt.State, verb rune) bool {
	switch shape := p.t.Underlying().(type) {
	case *types.Pointer:
		if p.isInner || isScalar(shape.Elem()) {
			return false
		}
		fmt.Fprint(out, "&")
		p.part(p.value.Elem(), shape.Elem()).Format(out, verb)
	case *types.Struct:
		p.formatFields(out, verb, shape)
	case *types.Map:
		type key struct {
			order any // what fmt sorts by
			*printed
		}
		entries := map[key]any{}
		for k, v := range p.value.Seq2() {
			entries[key{k.Interface(), p.part(k, shape.Key())}] = p.part(v, shape.Elem())
		}
		fmt.Fprintf(out, fmt.FormatString(out, verb), entries)
	case *types.Slice, *types.Array:
		var elements []any
		for _, element := range p.value.Seq2() {
			elements = append(elements, p.part(element, shape.(interface{ Elem() types.Type }).Elem()))
		}
		fmt.Fprintf(out, fmt.FormatString(out, verb), elements)
	default:
		return false
	}
	return true
}

func (p *printed) formatFields(out fmt.State, verb rune, shape *types.Struct) {
	fmt.Fprint(out, "{")
	for i := range shape.NumFields() {
		if i > 0 {
			fmt.Fprint(out, " ")
		}
		if verb == 'v' && out.Flag('+') {
			fmt.Fprint(out, shape.Field(i).Name(), ":")
		}
		member := p.part(p.value.Field(i), shape.Field(i).Type())
		member.isHidden = p.isHidden || !shape.Field(i).Exported()
		member.Format(out, verb)
	}
	fmt.Fprint(out, "}")
}
