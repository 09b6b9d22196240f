package loaders

import (
	"bytes"
	"cmp"
	"embed"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"github.com/assay/assay/internal/yamlfile"
)

//go:embed formats/*.yaml benchmarks/*.yaml
var embedded embed.FS

// An asset is an embedded YAML file. Parsing them all would double the time of a small audit, so
// each is parsed only when a file may need it.
type asset[T any] struct {
	text  []byte
	parse func() *T
}

func assetsIn[T any](folder string) []asset[T] {
	entries, _ := embedded.ReadDir(folder) // embedded folders cannot fail to read
	assets := make([]asset[T], len(entries))
	for i, entry := range entries {
		text, _ := embedded.ReadFile(folder + "/" + entry.Name())
		assets[i] = asset[T]{text, sync.OnceValue(func() *T {
			var parsed T
			if err := yamlfile.Decode(entry.Name(), text, &parsed); err != nil {
				panic(err)
			}
			return &parsed
		})}
	}
	return assets
}

var formats = sync.OnceValue(func() []asset[Mapping] { return assetsIn[Mapping]("formats") })

// Formats returns the built-in mappings.
func Formats() []Mapping {
	var mappings []Mapping
	for _, format := range formats() {
		mappings = append(mappings, *format.parse())
	}
	return mappings
}

// firstDetected finds the key that a format's first detect condition starts from.
var firstDetected = regexp.MustCompile(`\ndetect: \[["$.]*(\w+)`)

func mayMatch(format asset[Mapping], lowerSample string) bool {
	key := firstDetected.FindSubmatch(format.text)
	// A search that started with the opening quote would stop at every string.
	return strings.Contains(lowerSample, strings.ToLower(string(key[1]))+`"`)
}

// knownPrefix returns the prefix of a built-in log format that text holds, or "".
func knownPrefix(text []byte) string {
	for _, format := range formats() {
		if bytes.Contains(format.text, []byte("\nprefix:")) && bytes.Contains(text, []byte(format.parse().Prefix+" {")) {
			return format.parse().Prefix
		}
	}
	return ""
}

// A choice is the mapping for a file, with the grounds for it.
type choice struct {
	Mapping
	reasons   []string
	keys      []string // the fields of its records
	sample    sample
	studied   int      // the number of records that inference looked at
	tentative []string // scores that stand only if they give the file's headline

	// precautions are fields taken as the run or epoch only in case they vary past the sample.
	// Without them such rows would be copies of one id, which are not pooled either.
	precautions []string
}

var errNoRecords = errors.New("no per-question results found")

func (l *loader) choose(s *source) (choice, error) {
	glance, err := s.sample(glanceBytes)
	if err != nil {
		return choice{}, err
	}
	if l.Mapping != "" {
		return l.adopt(s, glance)
	}
	if c, known := l.recognise(s, glance); known {
		return c, nil
	}
	if s.size > smallFile {
		return l.infer(s, shortHead)
	}
	return l.infer(s, smallFile)
}

// adopt fits the user's mapping to the file.
func (l *loader) adopt(s *source, taken sample) (choice, error) {
	c, _ := fit(l.mapping, taken)
	if c.keys == nil && taken.partial {
		whole, err := s.sample(0)
		if err != nil {
			return c, err
		}
		c, _ = fit(l.mapping, whole)
	}
	c.Name, c.reasons = cmp.Or(c.Name, "mapping"), []string{"The mapping is from " + l.Mapping + "."}
	return c, nil
}

// recognise looks for a built-in format. The plain one gives way wherever inference finds more.
func (l *loader) recognise(s *source, taken sample) (choice, bool) {
	lower := strings.ToLower(taken.values)
	for _, format := range formats() {
		if !mayMatch(format, lower) {
			continue
		}
		c, fits := fit(*format.parse(), taken)
		if !fits || c.Name == "plain" && !l.adoptPlain(s, &c) {
			continue
		}
		c.reasons = []string{fmt.Sprintf("The file has what marks the %s format: %s.", c.Name, strings.Join(c.Detect, ", "))}
		// The plain format has no place for a headline, but a file may state one all the same.
		c.inferred = c.Name == "plain"
		return c, true
	}
	return choice{}, false
}

// fit settles what a mapping leaves open, and reports whether the sample passes its detection.
func fit(m Mapping, taken sample) (choice, bool) {
	c := choice{Mapping: m, sample: taken}
	var records []value
	for alternative := range strings.SplitSeq(cmp.Or(m.Records, "[]"), " | ") {
		if records = taken.records(alternative); len(records) > 0 {
			c.Records = alternative
			break
		}
	}
	records = spread(records, 100)
	c.keys = keysAt(records, nil)
	c.Scores = slices.Clone(m.Scores)
	for i, score := range c.Scores {
		if before, _, open := strings.Cut(score.Path.String(), ".{metric}"); open && score.Metrics == nil {
			parent, _ := parsePath(before) // compiling the mapping reports a bad path
			c.Scores[i].Metrics = keysAt(records, parent.steps)
		}
	}
	conditions, _ := parseConditions(m.Detect) // only built-in mappings are detected, and tests compile them
	s := scope{root: gjson.Get(taken.values, "0").Raw}
	for _, condition := range conditions {
		met := func(record value) bool {
			s.record = record.Raw
			return s.satisfies(condition, s.follow(&condition.path, nil)) != condition.negated
		}
		if slices.ContainsFunc(records, met) == condition.negated {
			return c, false
		}
	}
	if m.InferOptions {
		c.InferOptions = false
		profileOf(records).chooseOptions(&c.Mapping)
	}
	return c, len(records) > 0
}

// records returns the sample's values at a records path.
func (taken sample) records(text string) []value {
	p, err := parsePath(text)
	if err != nil {
		return nil
	}
	steps := slices.Clone(p.steps)
	for i := range steps {
		steps[i].every = steps[i].every || steps[i].template
	}
	root := gjson.Parse(taken.values)
	if first := root.Get("0"); len(steps) == 0 || !steps[0].elements && (!steps[0].template || taken.count == 1) || first.IsArray() {
		root = first
	}
	return slices.DeleteFunc(new(scope).descend(root, steps, nil), isLeftOutMark)
}

func isLeftOutMark(v value) bool { return strings.HasPrefix(v.Str, leftOutMark) }

// keysAt returns the keys of the objects at steps in the records, in order of appearance.
func keysAt(records []value, steps []step) []string {
	var keys []string
	seen := map[string]bool{footerKey: true}
	for _, record := range records {
		for _, object := range new(scope).descend(record, steps, nil) {
			for key := range object.ForEach {
				if key.Type == gjson.String && !seen[key.Str] {
					keys, seen[key.Str] = append(keys, key.Str), true
				}
			}
		}
	}
	return keys
}

// spread returns at most n of the items, from all along them. It takes runs of neighbours, so
// that rows which alternate between systems all show.
func spread[T any](items []T, n int) []T {
	const run = 10
	if len(items) <= n {
		return items
	}
	var chosen []T
	for i := range n / run {
		start := i * (len(items) - run) / (n/run - 1)
		chosen = append(chosen, items[start:start+run]...)
	}
	return chosen
}
