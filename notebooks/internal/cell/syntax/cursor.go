package syntax

import (
	"go/scanner"
	"go/token"
	"slices"
	"strings"
	"unicode"
)

// A Token is a word, literal or mark of code.
type Token struct {
	Kind   token.Token
	Offset int
	Text   string // of a name or literal
}

// Opens reports whether t is an opening bracket.
func (t Token) Opens() bool {
	return t.Kind == token.LPAREN || t.Kind == token.LBRACK || t.Kind == token.LBRACE
}

// Closes reports whether t is a closing bracket.
func (t Token) Closes() bool {
	return t.Kind == token.RPAREN || t.Kind == token.RBRACK || t.Kind == token.RBRACE
}

// Tokens scans code, which need not be whole or right.
func Tokens(code string) (tokens []Token) {
	var source scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(code))
	source.Init(file, []byte(code), nil, 0)
	for {
		position, kind, text := source.Scan()
		if kind == token.EOF {
			return tokens
		}
		tokens = append(tokens, Token{kind, file.Offset(position), text})
	}
}

// InName reports whether r can be part of a name.
func InName(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// SplitSelector splits code that ends in `a.B("c").D` into `a.B("c")` and `D`. The owner is empty
// if the last name follows no dot.
func SplitSelector(code string) (owner, name string) {
	head := strings.TrimRightFunc(code, InName)
	name = code[len(head):]
	head, dotted := strings.CutSuffix(strings.TrimRightFunc(head, unicode.IsSpace), ".")
	if !dotted {
		return "", name
	}
	levels := openLevels(head)
	return head[levels[len(levels)-1].operand:], name
}

// OpenCall returns the code before the innermost parenthesis that is still open, and how many
// arguments have been finished since.
func OpenCall(code string) (before string, arguments int) {
	for _, level := range slices.Backward(openLevels(code)[1:]) {
		if code[level.bracket] == '(' {
			return code[:level.bracket], level.commas
		}
	}
	return "", 0
}

// OpenString reports whether code ends inside quotes. If so, it returns the code before them and the text in them.
func OpenString(code string) (before, text string, ok bool) {
	const probe = "_" // joins an open string, but not a closed one
	tokens := Tokens(code + probe)
	if len(tokens) < 2 {
		return "", "", false
	}
	last := tokens[len(tokens)-2] // the scanner ends with a semicolon
	if last.Kind != token.STRING || last.Offset+len(last.Text) <= len(code) {
		return "", "", false
	}
	return code[:last.Offset], code[last.Offset+1:], true
}

// OpenStatement returns the tokens of the outermost statement that code ends in.
func OpenStatement(code string) []Token {
	const probe = "(" // keeps the scanner from ending the statement
	parts := outermost(code + probe)
	return Tokens(code[parts[len(parts)-1][0].Offset:])
}

// A level is the cell itself, or a bracket that is still open.
type level struct {
	bracket, operand int // where it and its last operand start
	commas           int
}

// openLevels returns the levels at the end of code, outermost first.
func openLevels(code string) []level {
	levels := []level{{}}
	var previous Token
	for _, t := range Tokens(code) {
		innermost := &levels[len(levels)-1]
		switch {
		case t.Opens():
			if !previous.Kind.IsLiteral() && !previous.Closes() {
				innermost.operand = t.Offset
			}
			levels = append(levels, level{bracket: t.Offset, operand: t.Offset + 1})
		case t.Closes() && len(levels) > 1:
			levels = levels[:len(levels)-1]
		case t.Kind == token.COMMA:
			innermost.commas++
		case t.Kind.IsLiteral() && previous.Kind != token.PERIOD:
			innermost.operand = t.Offset
		}
		previous = t
	}
	return levels
}
