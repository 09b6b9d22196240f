// Package syntax parses a cell, which mixes declarations and statements, with Go's own parser.
package syntax

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"slices"
	"strings"
)

// An import or function is parsed as a file, and the statements as a function's body. Each is given the
// cell with the rest blanked, behind a head of one length, so that positions are the cell's.
const (
	statementsHead  = "package p; func _() {"
	declarationHead = "package p;           "
)

// An Error is a fault in a cell's syntax.
type Error struct {
	Message string
	Line    int
	// Unfinished says that more text could mend it.
	Unfinished bool

	offset int
}

func (e *Error) Error() string { return e.Message }

// Parse returns the parts of a cell in order. Imports, types, constants and functions are each an
// [ast.Decl], and the rest an [ast.Stmt]. A whole program ends with a call of its main function.
func Parse(positions *token.FileSet, code string) ([]ast.Node, error) {
	if stray := strayBracket(code); stray != nil {
		return nil, stray
	}
	declarations, statements, isProgram := separate(code)
	function, fault := parse(positions, statementsHead+statements+"\n}", code)
	var nodes []ast.Node
	for _, declaration := range declarations {
		file, other := parse(positions, declarationHead+declaration, code)
		if other == nil {
			nodes = append(nodes, file.Decls[0])
		} else if fault == nil || other.offset < fault.offset {
			fault = other
		}
	}
	if fault != nil {
		return nil, fault
	}
	for _, statement := range function.Decls[0].(*ast.FuncDecl).Body.List {
		if node := unwrap(statement); node != nil {
			nodes = append(nodes, node)
		}
	}
	slices.SortFunc(nodes, func(a, b ast.Node) int {
		return cmp.Compare(positions.Position(a.Pos()).Offset, positions.Position(b.Pos()).Offset)
	})
	if isProgram {
		return asCell(nodes), nil
	}
	return nodes, nil
}

// strayBracket finds a closing bracket with no opening one, which would close the function around the statements.
func strayBracket(code string) *Error {
	for _, t := range slices.Concat(outermost(code)...) {
		if t.Closes() {
			line := 1 + strings.Count(code[:t.Offset], "\n")
			return &Error{Message: fmt.Sprintf("this %s closes nothing", t.Kind), Line: line}
		}
	}
	return nil
}

func unwrap(statement ast.Stmt) ast.Node {
	switch statement := statement.(type) {
	case *ast.EmptyStmt:
		return nil
	case *ast.DeclStmt:
		if statement.Decl.(*ast.GenDecl).Tok != token.VAR {
			return statement.Decl
		}
	}
	return statement
}

func parse(positions *token.FileSet, source, code string) (*ast.File, *Error) {
	file, err := parser.ParseFile(positions, "", source, parser.SkipObjectResolution)
	faults, failed := errors.AsType[scanner.ErrorList](err)
	if !failed {
		return file, nil
	}
	first, end := faults[0], len(strings.TrimRight(code, " \t\r\n"))
	fault := &Error{Message: first.Msg, offset: first.Pos.Offset - len(statementsHead)}
	fault.Line = 1 + strings.Count(code[:min(fault.offset, end)], "\n")
	switch {
	case fault.offset >= end:
		expected, _, _ := strings.Cut(first.Msg, ", found")
		fault.Message, fault.Unfinished = "the cell ends too soon: "+expected, true
	case first.Msg == "raw string literal not terminated", first.Msg == "comment not terminated":
		fault.Unfinished = true
	case first.Msg == "illegal rune literal":
		text, _, _ := strings.Cut(code[fault.offset+1:], "'")
		fault.Message = fmt.Sprintf("single quotes hold one character: write text in double quotes, as %q", text)
	case strings.HasSuffix(first.Msg, "found in"):
		fault.Message = "Go has no \"in\": a loop is written for _, x := range xs { ... }"
	case strings.HasPrefix(first.Msg, "illegal character U+0023"):
		fault.Message = "a comment starts with //, not #"
	default:
		fault.Message = cmp.Or(habit(code, fault.offset), first.Msg)
	}
	return file, fault
}

// separate returns each import and function of code, and code without them.
// It drops a package clause, and reports whether there was one.
func separate(code string) (declarations []string, statements string, hasPackage bool) {
	blanked, rest := blank(code), []byte(code)
	for _, part := range outermost(code) {
		start, end := part[0].Offset, part[len(part)-1].Offset
		switch {
		case part[0].Kind == token.PACKAGE:
			hasPackage = true
		case part[0].Kind == token.IMPORT, declaresFunction(part):
			declarations = append(declarations, string(blanked[:start])+code[start:end])
		default:
			continue
		}
		copy(rest[start:], blanked[start:end])
	}
	return declarations, string(rest), hasPackage
}

func blank(code string) []byte {
	blanked := []byte(code)
	for i, b := range blanked {
		if b != '\n' {
			blanked[i] = ' '
		}
	}
	return blanked
}

// outermost returns the tokens outside all brackets, in parts that each end with a semicolon.
func outermost(code string) (parts [][]Token) {
	var part []Token
	depth := 0
	for _, t := range Tokens(code) {
		if depth == 0 {
			part = append(part, t)
		}
		switch {
		case t.Opens():
			depth++
		case t.Closes():
			depth = max(0, depth-1)
		case t.Kind == token.SEMICOLON && depth == 0:
			parts, part = append(parts, part), nil
		}
	}
	return append(parts, append(part, Token{Kind: token.SEMICOLON, Offset: len(code)}))
}

// declaresFunction tells "func f(" and "func (r T) m(" from a statement that starts with a function literal.
func declaresFunction(part []Token) bool {
	startsWith := func(kinds ...token.Token) bool {
		head := part[:min(len(part), len(kinds))]
		return slices.EqualFunc(head, kinds, func(t Token, kind token.Token) bool { return t.Kind == kind })
	}
	return startsWith(token.FUNC, token.IDENT) || startsWith(token.FUNC, token.LPAREN, token.IDENT, token.LPAREN)
}
