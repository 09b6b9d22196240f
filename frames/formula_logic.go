package frames

import (
	"errors"
	"go/ast"
	"go/token"
	"math"
)

// listName is the call that stands for a list in Go's form of a formula: "x in [1, 2]" is "x == list(1, 2)".
const listName = "list"

var errNegation = errors.New("put a comparison in brackets to negate it, as in not (score > 0)")

// negation leaves a missing value missing.
func (f formula) negation(node ast.Expr) (term, error) {
	t, err := f.term(node)
	if err != nil {
		return term{}, err
	}
	if !t.isBool {
		return term{}, errNegation
	}
	for row, x := range t.values {
		if !math.IsNaN(x) {
			t.values[row] = truth(x == 0)
		}
	}
	return t, nil
}

// listIn returns the items of node, if it is a list.
func listIn(node ast.Expr) (items []ast.Expr, isList bool) {
	call, isCall := node.(*ast.CallExpr)
	if !isCall {
		return nil, false
	}
	function, isNamed := call.Fun.(*ast.Ident)
	return call.Args, isNamed && function.Name == listName
}

// membership takes "x in [a, b]" as x == a || x == b, and "not in" as x != a && x != b.
func (f formula) membership(node *ast.BinaryExpr, items []ast.Expr) (term, error) {
	if len(items) == 0 {
		return term{}, errors.New("the list is empty")
	}
	joiner := token.LOR
	if node.Op == token.NEQ {
		joiner = token.LAND
	}
	var whole ast.Expr = &ast.BinaryExpr{X: node.X, Op: node.Op, Y: items[0]}
	for _, item := range items[1:] {
		whole = &ast.BinaryExpr{X: whole, Op: joiner, Y: &ast.BinaryExpr{X: node.X, Op: node.Op, Y: item}}
	}
	return f.term(whole)
}
