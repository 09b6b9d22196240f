package loaders

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// A path leads from a record, an object around it or the whole document to some values.
type path struct {
	up    int // 0 is the record, n the nth object around it, and fromRoot the document
	steps []step
}

const fromRoot = -1

// A step takes one member by key, or every member or element that passes the filter.
type step struct {
	key      string
	every    bool
	elements bool // written [], so an array is expected
	filter   []condition
	template bool // the key holds a {variable}
}

// variable returns the name in a step such as {run}, or "".
func (s step) variable() string {
	if s.template && s.key[0] == '{' && strings.IndexByte(s.key, '}') == len(s.key)-1 {
		return s.key[1 : len(s.key)-1]
	}
	return ""
}

// A condition is written "path", "!path", "path=value", "path!=value" or, for a value that holds
// some text, "path~text".
type condition struct {
	path    path
	value   string
	compare bool
	negated bool
	partial bool
}

var (
	stepSyntax     = regexp.MustCompile(`^(?:\.?("(?:[^"\\]|\\.)*")|\[([^\]]*)\]|\.?([^."\[\]]+))`)
	variableSyntax = regexp.MustCompile(`\{[a-z]+\}`)
)

func parsePath(text string) (path, error) {
	var p path
	rest := strings.TrimSpace(text)
	if rest == "." {
		return p, nil
	}
	if after, rooted := strings.CutPrefix(rest, "$"); rooted {
		p.up, rest = fromRoot, after
	} else {
		after = strings.TrimLeft(rest, "^")
		p.up, rest = len(rest)-len(after), after
	}
	for rest != "" || len(p.steps) == 0 {
		match := stepSyntax.FindStringSubmatch(rest)
		if match == nil {
			return p, fmt.Errorf(`cannot read the path %q; write it like results[].judge.label, with quotes around a key that holds a dot`, text)
		}
		s, err := parseStep(match[1], match[2], match[3])
		if err != nil {
			return p, fmt.Errorf("in the path %q: %w", text, err)
		}
		p.steps, rest = append(p.steps, s), rest[len(match[0]):]
	}
	return p, nil
}

func parseStep(quoted, bracketed, bare string) (s step, err error) {
	switch {
	case quoted != "":
		s.key, err = strconv.Unquote(quoted)
	case bare == "*":
		s.every = true
	case bare != "":
		s.key = bare
	default:
		s.every, s.elements = true, true
		if bracketed != "" {
			s.filter, err = parseConditions(strings.Split(bracketed, "&"))
		}
	}
	s.template = strings.Contains(s.key, "{") && variableSyntax.MatchString(s.key)
	return s, err
}

// parseAlternatives reads paths separated by |, of which the first that has a value counts.
func parseAlternatives(text string) ([]path, error) {
	var paths []path
	for text != "" || paths == nil {
		first, rest, _ := cutUnquoted(text, '|')
		p, err := parsePath(first)
		if err != nil {
			return nil, err
		}
		paths, text = append(paths, p), rest
	}
	return paths, nil
}

func parseConditions(texts []string) ([]condition, error) {
	conditions := make([]condition, len(texts))
	for i, text := range texts {
		c := &conditions[i]
		text, c.value, c.compare = cutUnquoted(text, '=')
		if !c.compare {
			text, c.value, c.partial = cutUnquoted(text, '~')
			c.compare = c.partial
		}
		text, c.value = strings.TrimSpace(text), strings.TrimSpace(c.value)
		bare := strings.Trim(text, "!")
		c.negated = bare != text
		var err error
		if c.path, err = parsePath(bare); err != nil {
			return nil, err
		}
	}
	return conditions, nil
}

// cutUnquoted is strings.Cut for a separator outside quotes and brackets.
func cutUnquoted(text string, separator byte) (before, after string, found bool) {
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

// pathTo appends a key to a path, quoted if it needs to be.
func pathTo(parent, key string) string {
	if key == "" || key != strings.TrimSpace(key) || strings.ContainsAny(key, `."[]|*$^=~!&\`) || !strconv.CanBackquote(key) {
		key = strconv.Quote(key)
	}
	if parent == "" {
		return key
	}
	return parent + "." + key
}
