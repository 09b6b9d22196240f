// Package jsonpath parses the paths and conditions of a mapping, and follows them in a record.
package jsonpath

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// A Path leads from a record, an object around it or the whole document to some values.
type Path struct {
	Up    int // 0 is the record, n the nth object around it, and fromRoot the document
	Steps []Step
	Text  string // as it was written
}

const fromRoot = -1

// A Step takes one member by key, or every member or element that passes the filter.
type Step struct {
	Key      string
	Every    bool
	Elements bool // written [], so an array is expected
	Filter   []Condition
	Template bool // the key holds a {variable}
}

// Variable returns the name in a step such as {run}, or "".
func (s Step) Variable() string {
	if s.Template && s.Key[0] == '{' && strings.IndexByte(s.Key, '}') == len(s.Key)-1 {
		return s.Key[1 : len(s.Key)-1]
	}
	return ""
}

// A Condition is written "path", "!path", "path=value", "path!=value" or, for a value that holds
// some text, "path~text".
type Condition struct {
	Path    Path
	Value   string
	compare bool
	Negated bool
	partial bool
}

var (
	stepSyntax     = regexp.MustCompile(`^(?:\.?("(?:[^"\\]|\\.)*")|\[([^\]]*)\]|\.?([^."\[\]]+))`)
	variableSyntax = regexp.MustCompile(`\{[a-z]+\}`)
)

// Parse reads one path.
func Parse(text string) (Path, error) {
	rest := strings.TrimSpace(text)
	p := Path{Text: rest}
	if rest == "." {
		return p, nil
	}
	if after, rooted := strings.CutPrefix(rest, "$"); rooted {
		p.Up, rest = fromRoot, after
	} else {
		after = strings.TrimLeft(rest, "^")
		p.Up, rest = len(rest)-len(after), after
	}
	for rest != "" || len(p.Steps) == 0 {
		match := stepSyntax.FindStringSubmatch(rest)
		if match == nil {
			return p, fmt.Errorf("cannot read the path %q; write it like results[].judge.label, "+
				"with quotes around a key that holds a dot", text)
		}
		s, err := parseStep(match[1], match[2], match[3])
		if err != nil {
			return p, fmt.Errorf("in the path %q: %w", text, err)
		}
		p.Steps, rest = append(p.Steps, s), rest[len(match[0]):]
	}
	return p, nil
}

func parseStep(quoted, bracketed, bare string) (s Step, err error) {
	switch {
	case quoted != "":
		s.Key, err = strconv.Unquote(quoted)
	case bare == "*":
		s.Every = true
	case bare != "":
		s.Key = bare
	default:
		s.Every, s.Elements = true, true
		if bracketed != "" {
			s.Filter, err = ParseConditions(strings.Split(bracketed, "&"))
		}
	}
	s.Template = strings.Contains(s.Key, "{") && variableSyntax.MatchString(s.Key)
	return s, err
}

// ParseAlternatives reads paths separated by |, of which the first that has a value counts.
func ParseAlternatives(text string) ([]Path, error) {
	var paths []Path
	for text != "" || paths == nil {
		first, rest, _ := CutUnquoted(text, '|')
		p, err := Parse(first)
		if err != nil {
			return nil, err
		}
		paths, text = append(paths, p), rest
	}
	return paths, nil
}

// ParseConditions reads conditions.
func ParseConditions(texts []string) ([]Condition, error) {
	conditions := make([]Condition, len(texts))
	for i, text := range texts {
		c := &conditions[i]
		text, c.Value, c.compare = CutUnquoted(text, '=')
		if !c.compare {
			text, c.Value, c.partial = CutUnquoted(text, '~')
			c.compare = c.partial
		}
		text, c.Value = strings.TrimSpace(text), strings.TrimSpace(c.Value)
		bare := strings.Trim(text, "!")
		c.Negated = bare != text
		var err error
		if c.Path, err = Parse(bare); err != nil {
			return nil, err
		}
	}
	return conditions, nil
}

// CutUnquoted is strings.Cut for a separator outside quotes and brackets.
func CutUnquoted(text string, separator byte) (before, after string, found bool) {
	quoted, depth := false, 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case quoted && c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '[':
			depth++
		case c == ']':
			depth--
		case c == separator && depth == 0:
			return text[:i], text[i+1:], true
		}
	}
	return text, "", false
}

// Child appends a key to a path, quoted if it needs to be.
func Child(parent, key string) string {
	hasSyntax := strings.ContainsAny(key, `."[]|*$^=~!&\`) || !strconv.CanBackquote(key)
	if key == "" || key != strings.TrimSpace(key) || hasSyntax {
		key = strconv.Quote(key)
	}
	if parent == "" {
		return key
	}
	return parent + "." + key
}
