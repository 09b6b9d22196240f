package mapping

import (
	"bytes"
	"embed"
	"slices"
	"strings"
	"sync"

	"github.com/assay/assay/internal/yamlfile"
)

//go:embed formats/*.yaml
var embedded embed.FS

// A format is a built-in mapping's file. Parsing them all would double the time of a small audit,
// so each is parsed only when a file may need it.
type format struct {
	name  string
	text  []byte
	marks []string // in lower case
}

var formats = sync.OnceValue(func() (all []format) {
	entries, _ := embedded.ReadDir("formats") // embedded files cannot fail to read
	for _, entry := range entries {
		text, _ := embedded.ReadFile("formats/" + entry.Name())
		f := format{name: entry.Name(), text: text}
		f.marks = f.findMarks()
		all = append(all, f)
	}
	return all
})

var parsed sync.Map

func (f format) mapping() Mapping {
	parse, _ := parsed.LoadOrStore(f.name, sync.OnceValue(func() (m Mapping) {
		if err := yamlfile.Decode(f.name, f.text, &m); err != nil {
			panic(err)
		}
		return m
	}))
	return parse.(func() Mapping)().Clone()
}

// Formats returns the built-in mappings, in the order in which they are tried.
func Formats() (mappings []Mapping) {
	for _, f := range formats() {
		mappings = append(mappings, f.mapping())
	}
	return mappings
}

// Named returns the built-in mapping of a name that its file has too.
func Named(name string) Mapping {
	i := slices.IndexFunc(formats(), func(f format) bool { return f.name == name+".yaml" })
	return formats()[i].mapping()
}

// line returns what follows a key at the start of a line of the file, or "".
func (f format) line(key string) string {
	_, rest, _ := bytes.Cut(f.text, []byte("\n"+key+": "))
	line, _, _ := bytes.Cut(rest, []byte("\n"))
	return string(line)
}

// findMarks returns the key that the format's first detect condition starts from, and those that it opens with.
func (f format) findMarks() []string {
	isPunctuation := func(c rune) bool { return strings.ContainsRune(`[]"$.,=~| `, c) }
	keys := func(key string) []string {
		return strings.FieldsFunc(strings.ToLower(f.line(key)), isPunctuation)
	}
	detected := keys("detect")
	return append(detected[:min(1, len(detected))], keys("opens_with")...)
}

// FileNames returns the names of the files that built-in formats keep in each question's folder.
func FileNames() (names []string) {
	for _, f := range formats() {
		if name := f.line("files"); name != "" {
			names = append(names, name)
		}
	}
	return names
}

// FormatsFor returns those of the built-in mappings that some JSON text has a mark of.
func FormatsFor(sample string) (mappings []Mapping) {
	keys := keysIn(sample)
	for _, f := range formats() {
		isThere := func(key string) bool { return keys[key] }
		if slices.ContainsFunc(f.marks, isThere) {
			mappings = append(mappings, f.mapping())
		}
	}
	return mappings
}

// keysIn returns, in lower case, the keys at any depth of some JSON text.
func keysIn(text string) map[string]bool {
	written, keys := map[string]bool{}, map[string]bool{}
	for before := range strings.SplitSeq(text, ":") {
		if quoted, isKey := strings.CutSuffix(strings.TrimSpace(before), `"`); isKey {
			written[quoted[strings.LastIndexByte(quoted, '"')+1:]] = true
		}
	}
	for key := range written {
		keys[strings.ToLower(key)] = true
	}
	return keys
}

// PrefixIn returns the prefix of a built-in log format that text holds, or "".
func PrefixIn(text []byte) string {
	for _, f := range formats() {
		if prefix := f.line("prefix"); prefix != "" && bytes.Contains(text, []byte(prefix+" {")) {
			return prefix
		}
	}
	return ""
}
