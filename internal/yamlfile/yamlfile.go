// Package yamlfile reads the small YAML files that users write by hand.
package yamlfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/assay/assay/internal/home"
)

const (
	maxBytes   = 1 << 20
	maxNesting = 32
)

// Read decodes the file at path into target, and returns its text.
func Read(path string, target any) ([]byte, error) {
	file, err := os.Open(home.Expand(path))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxBytes+1))
	if err != nil {
		return nil, err
	}
	if len(text) > maxBytes {
		return nil, fmt.Errorf("%s: over the limit of 1 MiB for a YAML file; is it the right file?", path)
	}
	// The parser counts a carriage return after a comment as a line of its own.
	text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	if err := checkSize(text); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return text, Decode(path, text, target)
}

// Decode decodes text into target. An unknown key is an error, and errors give name and the line.
func Decode(name string, text []byte, target any) error {
	body, err := Parse(text)
	if err == nil && body != nil {
		err = yaml.NodeToValue(body, target, yaml.Strict())
	}
	located, ok := errors.AsType[yaml.Error](err)
	switch {
	case err == nil:
		return nil
	case !ok || located.GetToken() == nil:
		return fmt.Errorf("%s: %w", name, err)
	}
	return fmt.Errorf("%s: line %d: %s", name, located.GetToken().Position.Line, explain(located))
}

// explain words a fault with its remedy.
func explain(fault yaml.Error) string {
	mistyped, _ := errors.AsType[*yaml.TypeError](fault)
	switch {
	case mistyped != nil && examples[mistyped.DstType.Kind()] != "":
		return fmt.Sprintf("%q is not %s", fault.GetToken().Value, examples[mistyped.DstType.Kind()])
	case strings.HasPrefix(fault.GetMessage(), "unknown field"):
		return fault.GetMessage() + "; check its spelling and indentation against the keys in the docs"
	}
	return fault.GetMessage() + "; check the indentation, and put quotes around text that starts with [, {, * " +
		"or ! or holds a colon"
}

var examples = map[reflect.Kind]string{
	reflect.Int:     "a whole number; write digits alone, as in 1982",
	reflect.Float64: "a number; write it without a unit, as in 0.02",
	reflect.Bool:    "a flag; write true or false",
}

// Parse returns the one document in text, or nil if that is empty.
func Parse(text []byte) (body ast.Node, err error) {
	file, err := parser.ParseBytes(text, 0)
	if err != nil {
		return nil, err
	}
	for _, document := range file.Docs {
		switch {
		case document.Body == nil || document.Body.Type() == ast.DirectiveType:
		case body != nil:
			return nil, fmt.Errorf("line %d: a second YAML document starts here; join the two, or give each its "+
				"own file", document.Body.GetToken().Position.Line)
		default:
			body = document.Body
		}
	}
	if body == nil {
		return nil, nil
	}
	for _, node := range ast.Filter(ast.MappingValueType, body) {
		pair := node.(*ast.MappingValueNode)
		if key := pair.Key.GetToken(); pair.Start.Type != token.MappingValueType {
			return nil, fmt.Errorf("line %d: the comma before %q ends the value; put quotes around text that "+
				"holds a comma, and write numbers without one",
				key.Position.Line, key.Value)
		}
		// The decoder silently leaves a struct empty if one of its keys is not text, and reads the id 1.10 as 1.1.
		if _, isScalar := pair.Key.(ast.ScalarNode); isScalar {
			pair.Key = ast.String(pair.Key.GetToken())
		}
		if number, isNumber := pair.Value.(*ast.FloatNode); isNumber && pair.Key.GetToken().Value == "id" {
			pair.Value = ast.String(number.Token)
		}
	}
	return body, nil
}

// checkSize refuses what would let a small file take much time or memory.
func checkSize(text []byte) error {
	depth, onLine, line := 0, 0, 0
	for _, t := range lexer.Tokenize(string(text)) {
		if t.Position.Line != line {
			onLine, line = 0, t.Position.Line
		}
		switch t.Type {
		case token.AliasType:
			return fmt.Errorf("line %d: YAML aliases are not read; write the value out, or put quotes around "+
				"text that starts with *", line)
		case token.SequenceStartType, token.MappingStartType:
			depth++
		case token.SequenceEndType, token.MappingEndType:
			depth--
		case token.SequenceEntryType:
			onLine++
		}
		if depth+onLine > maxNesting {
			return fmt.Errorf("line %d: nested deeper than the limit of %d levels", line, maxNesting)
		}
	}
	return nil
}
