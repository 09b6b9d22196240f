package cell

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strconv"

	"github.com/assay/assay/notebooks/internal/cell/typecheck"
)

// What interpreted code calls [check]. An error of a cell's own type stays one only if it is passed as one.
const (
	checkName      = "_checkAssigned"
	checkErrorName = "_checkError"
)

var errorType = types.Universe.Lookup("error").Type()

// Failure returns value if it is an error, and otherwise its Err field, if it has one.
func Failure(value any) error {
	v := reflect.Indirect(reflect.ValueOf(value))
	if !v.IsValid() {
		return nil
	}
	if err, ok := value.(error); ok {
		return err
	}
	if v.Kind() != reflect.Struct {
		return nil
	}
	field, ok := v.Type().FieldByName("Err")
	if !ok {
		return nil
	}
	held, unreachable := v.FieldByIndexErr(field.Index)
	if unreachable != nil || !held.CanInterface() {
		return nil //nolint:nilerr // a nil embedded pointer holds no error
	}
	err, _ := held.Interface().(error)
	return err
}

// check unwinds the interpreter if the value just assigned to name is a failure.
func check(name string, value any) {
	if err := Failure(value); err != nil {
		panic(fmt.Errorf("%s: %w", name, err))
	}
}

// checkOf returns a call of [check].
func checkOf(step *typecheck.Step, target ast.Expr) ast.Stmt {
	name := &ast.BasicLit{Kind: token.STRING, Value: strconv.Quote(types.ExprString(target))}
	function := checkName
	if types.Identical(step.TypeOf(target), errorType) {
		function = checkErrorName
	}
	return &ast.ExprStmt{X: &ast.CallExpr{Fun: ast.NewIdent(function), Args: []ast.Expr{name, target}}}
}

// fallible returns the targets of a statement whose types can hold a failure.
func fallible(step *typecheck.Step, statement ast.Node) []ast.Expr {
	return slices.DeleteFunc(targets(statement), func(target ast.Expr) bool {
		t := step.TypeOf(target)
		if t == nil {
			return true
		}
		field, _, _ := types.LookupFieldOrMethod(t, true, nil, "Err")
		return field == nil && !types.IsInterface(t) && !types.AssignableTo(t, errorType)
	})
}

// targets returns what a statement assigns to, as far as it can be read again without effect.
func targets(node ast.Node) []ast.Expr {
	var assigned []ast.Expr
	switch node := node.(type) {
	case *ast.AssignStmt:
		if node.Tok == token.ASSIGN || node.Tok == token.DEFINE {
			assigned = slices.Clone(node.Lhs)
		}
	case *ast.DeclStmt:
		return targets(node.Decl)
	case *ast.GenDecl:
		for _, spec := range node.Specs {
			if spec, ok := spec.(*ast.ValueSpec); ok && node.Tok == token.VAR && spec.Values != nil {
				for _, name := range spec.Names {
					assigned = append(assigned, name)
				}
			}
		}
	}
	return slices.DeleteFunc(assigned, func(target ast.Expr) bool {
		return types.ExprString(target) == "_" || hasEffect(target)
	})
}

// hasEffect reports whether node calls a function or receives from a channel.
func hasEffect(node ast.Node) bool {
	for part := range ast.Preorder(node) {
		_, isCall := part.(*ast.CallExpr)
		if unary, ok := part.(*ast.UnaryExpr); isCall || ok && unary.Op == token.ARROW {
			return true
		}
	}
	return false
}

// addChecks puts a check after each assignment from a call in the blocks of a statement, unless
// the block goes on to test what was assigned. Functions are left as ordinary Go.
func addChecks(step *typecheck.Step, statement ast.Node) {
	ast.Inspect(statement, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl, *ast.FuncLit:
			return false
		case *ast.BlockStmt:
			node.List = withChecks(step, node.List)
		case *ast.CaseClause:
			node.Body = withChecks(step, node.Body)
		}
		return true
	})
}

func withChecks(step *typecheck.Step, block []ast.Stmt) []ast.Stmt {
	var checked []ast.Stmt
	for i, statement := range block {
		checked = append(checked, statement)
		for _, target := range fallible(step, statement) {
			tested := slices.ContainsFunc(block[i+1:], func(later ast.Stmt) bool { return tests(later, target) })
			if hasEffect(statement) && !tested {
				checked = append(checked, checkOf(step, target))
			}
		}
	}
	return checked
}

// tests reports whether statement compares target, or its Err field, with nil.
func tests(statement ast.Stmt, target ast.Expr) bool {
	name := types.ExprString(target)
	for node := range ast.Preorder(statement) {
		if comparison, ok := node.(*ast.BinaryExpr); ok && types.ExprString(comparison.Y) == "nil" {
			if subject := types.ExprString(comparison.X); subject == name || subject == name+".Err" {
				return true
			}
		}
	}
	return false
}
