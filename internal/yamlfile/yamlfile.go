// Package yamlfile reads the small YAML files that users write by hand.
package yamlfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/token"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxBytes   = 1 << 20
	maxNesting = 32
)

// Read decodes the file at path into target, and returns its text.
func Read(path string, target any) ([]byte, error) {
	file, err := os.Open(path)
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
	err := yaml.UnmarshalWithOptions(text, target, yaml.Strict())
	located, ok := errors.AsType[yaml.Error](err)
	switch {
	case err == nil:
		return nil
	case !ok || located.GetToken() == nil:
		return fmt.Errorf("%s: %w", name, err)
	}
	remedy := "check the indentation, and put quotes around text that starts with [, {, * or ! or holds a colon"
	if strings.HasPrefix(located.GetMessage(), "unknown field") {
		remedy = "check its spelling and indentation against the keys in the docs"
	}
	return fmt.Errorf("%s: line %d: %s; %s", name, located.GetToken().Position.Line, located.GetMessage(), remedy)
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
			return fmt.Errorf("line %d: YAML aliases are not read; write the value out, or put quotes around text that starts with *", line)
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
