package syntax

import (
	"fmt"
	"go/token"
	"slices"
)

// habit names what Go has in place of the Python at or just before a fault's offset, or returns "".
func habit(code string, offset int) string {
	tokens := Tokens(code)
	at := slices.IndexFunc(tokens, func(t Token) bool { return t.Offset >= offset })
	if at < 1 {
		return ""
	}
	previous, here := tokens[at-1], tokens[at]
	opener := innermostOpen(tokens[:at])
	switch {
	case opener >= 0 && startsList(tokens, opener):
		return `Go has no [a, b]: give a function the items one by one, or write a slice, as []string{"a", "b"}`
	case here.Kind == token.ASSIGN && opener >= 0 && tokens[opener].Kind == token.LPAREN:
		return fmt.Sprintf("Go has no named arguments: leave out %s=, or compare with ==", previous.Text)
	case here.Kind == token.DEFINE && previous.Kind.IsKeyword():
		return fmt.Sprintf("%s is a keyword in Go: choose another name", previous.Kind)
	case previous.Kind == token.IMPORT, at > 1 && tokens[at-2].Kind == token.IMPORT:
		return `an import is a path in quotes, as import "log"; frames, analysis and the usual packages need none`
	}
	return ""
}

// innermostOpen returns the place of the last bracket that is not closed, or -1.
func innermostOpen(tokens []Token) int {
	depth := 0
	for i, t := range slices.Backward(tokens) {
		switch {
		case t.Closes():
			depth++
		case t.Opens() && depth == 0:
			return i
		case t.Opens():
			depth--
		}
	}
	return -1
}

// startsList reports whether the token at i is a [ that starts a value, and so is no index.
func startsList(tokens []Token, i int) bool {
	if tokens[i].Kind != token.LBRACK || i == 0 {
		return tokens[i].Kind == token.LBRACK
	}
	before := tokens[i-1]
	return before.Kind != token.IDENT && before.Kind != token.MAP && !before.Closes()
}
