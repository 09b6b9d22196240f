package extract

import (
	"fmt"
	"iter"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/goccy/go-json/jsontext"
	"github.com/tidwall/gjson"
)

// A layout is the keys that a file's records usually have. Decoding a record into a struct with a
// field for each takes under half the time of reading its members one by one.
type layout []string

const (
	layoutRecords = 32 // that a layout is learnt from
	layoutKeys    = 128
)

// layoutOf returns the keys of the first few records, in order of appearance.
func layoutOf(records iter.Seq2[[]byte, *place]) (keys layout) {
	n := 0
	for text := range records {
		for key := range gjson.Parse(view(text)).ForEach {
			if len(keys) == layoutKeys {
				return keys
			}
			if fitsTag(key.Str) && !slices.Contains(keys, key.Str) {
				keys = append(keys, strings.Clone(key.Str))
			}
		}
		if n++; n == layoutRecords {
			break
		}
	}
	return keys
}

// fitsTag reports whether a key can stand as the name in a struct tag.
func fitsTag(key string) bool {
	const reserved = ",\\'\"`"
	isName := key != "" && key != "-"
	return isName && !strings.ContainsAny(key, reserved) && utf8.ValidString(key)
}

// A form is a struct of a layout, to decode records into.
type form struct {
	target any
	values []*jsontext.Value // under each of the layout's keys; empty if the record has none
	others *jsontext.Value   // an object of the members under any other keys
}

func (l layout) newForm() form {
	fields := make([]reflect.StructField, len(l)+1)
	for i := range fields {
		tag := ",embed"
		if i < len(l) {
			tag = l[i]
		}
		fields[i] = reflect.StructField{
			Name: fmt.Sprint("F", i), Type: reflect.TypeFor[jsontext.Value](),
			Tag: reflect.StructTag(fmt.Sprintf("json:%q", tag)),
		}
	}
	target := reflect.New(reflect.StructOf(fields))
	values := make([]*jsontext.Value, len(fields))
	for i := range values {
		values[i] = target.Elem().Field(i).Addr().Interface().(*jsontext.Value)
	}
	return form{target: target.Interface(), values: values[:len(l)], others: values[len(l)]}
}

// empty makes the form ready for another record, in the same memory.
func (f form) empty() {
	for _, v := range f.values {
		*v = (*v)[:0]
	}
	*f.others = (*f.others)[:0]
}
