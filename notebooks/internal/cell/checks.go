package cell

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strconv"

	"github.com/assay/assay/notebooks/internal/cell/amend"
	"github.com/assay/assay/notebooks/internal/cell/typecheck"
)

// What interpreted code calls [check]. An error of a cell's own type stays one only if it is passed as one.
const (
	checkName      = amend.CheckName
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

// checkOf returns a call of [check] on value, which is or will be target's.
func checkOf(step *typecheck.Step, target, value ast.Expr) ast.Stmt {
	name := &ast.BasicLit{Kind: token.STRING, Value: strconv.Quote(types.ExprString(target))}
	function := checkName
	if types.Identical(step.TypeOf(value), errorType) {
		function = checkErrorName
	}
	return &ast.ExprStmt{X: &ast.CallExpr{Fun: ast.NewIdent(function), Args: []ast.Expr{name, value}}}
}

// checking returns statement with a check of each of the given targets.
func checking(step *typecheck.Step, statement ast.Stmt, watched []ast.Expr) []ast.Stmt {
	if assignment, ok := statement.(*ast.AssignStmt); ok && len(watched) > 0 && assignsCall(assignment) {
		return []ast.Stmt{checkingFirst(step, assignment, watched)}
	}
	statements := []ast.Stmt{statement}
	for _, target := range watched {
		statements = append(statements, checkOf(step, target, target))
	}
	return statements
}

// assignsCall reports whether the only effect in an "=" is the one call on its right.
func assignsCall(assignment *ast.AssignStmt) bool {
	_, isCall := assignment.Rhs[0].(*ast.CallExpr)
	if !isCall || assignment.Tok != token.ASSIGN || len(assignment.Rhs) > 1 {
		return false
	}
	return !slices.ContainsFunc(assignment.Lhs, func(target ast.Expr) bool { return hasEffect(target) })
}

// checkingFirst turns "m[k] = f()" into "{ v := f(); check(v); m[k] = v }", so that a failure replaces nothing.
func checkingFirst(step *typecheck.Step, assignment *ast.AssignStmt, watched []ast.Expr) ast.Stmt {
	call := &ast.AssignStmt{Tok: token.DEFINE, Rhs: assignment.Rhs}
	block := &ast.BlockStmt{List: []ast.Stmt{call}}
	for i, target := range assignment.Lhs {
		result, t := ast.NewIdent("_result"+strconv.Itoa(i)), step.TypeOf(assignment.Rhs[0])
		if several, ok := t.(*types.Tuple); ok {
			t = several.At(i).Type()
		}
		step.Types[result], call.Lhs = types.TypeAndValue{Type: t}, append(call.Lhs, result)
		if slices.Contains(watched, target) {
			block.List = append(block.List, checkOf(step, target, result))
		}
	}
	results := slices.Clone(call.Lhs)
	block.List = append(block.List, &ast.AssignStmt{Lhs: assignment.Lhs, Tok: token.ASSIGN, Rhs: results})
	return block
}

// fallible returns the targets of a statement whose types can hold a failure.
func fallible(step *typecheck.Step, statement ast.Node) []ast.Expr {
	return slices.DeleteFunc(targets(statement), func(target ast.Expr) bool {
		t := step.TypeOf(target)
		return t == nil || !types.IsInterface(t) && !typecheck.CarriesFailure(t)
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

// addChecks returns a top-level statement with a check of all that it assigns. In its blocks it checks each
// call's result, unless the block goes on to test it. Functions are left as ordinary Go.
func addChecks(step *typecheck.Step, statement ast.Stmt) []ast.Stmt {
	var blocks []*[]ast.Stmt
	ast.Inspect(statement, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncLit:
			return false
		case *ast.BlockStmt:
			blocks = append(blocks, &node.List)
		case *ast.CaseClause:
			blocks = append(blocks, &node.Body)
		}
		return true
	})
	for _, block := range blocks {
		*block = withChecks(step, *block)
	}
	return checking(step, statement, fallible(step, statement))
}

func withChecks(step *typecheck.Step, block []ast.Stmt) (checked []ast.Stmt) {
	for i, statement := range block {
		if dropped, ok := statement.(*ast.ExprStmt); ok && typecheck.CarriesFailure(step.TypeOf(dropped.X)) {
			checked = append(checked, checkOf(step, dropped.X, dropped.X))
			continue
		}
		watched := slices.DeleteFunc(fallible(step, statement), func(target ast.Expr) bool {
			isTested := slices.ContainsFunc(block[i+1:], func(later ast.Stmt) bool { return tests(later, target) })
			return isTested || !hasEffect(statement)
		})
		checked = append(checked, checking(step, statement, watched)...)
	}
	return checked
}

// tests reports whether statement compares target or its Err field, switches on it, or gives it to package errors.
func tests(statement ast.Stmt, target ast.Expr) bool {
	name := types.ExprString(target)
	isTarget := func(subject ast.Expr) bool {
		return subject != nil && slices.Contains([]string{name, name + ".Err"}, types.ExprString(subject))
	}
	for node := range ast.Preorder(statement) {
		var subjects []ast.Expr
		switch node := node.(type) {
		case *ast.BinaryExpr:
			subjects = []ast.Expr{node.X, node.Y}
		case *ast.SwitchStmt:
			subjects = []ast.Expr{node.Tag}
		case *ast.CallExpr:
			if slices.Contains([]string{"errors.Is", "errors.As"}, types.ExprString(node.Fun)) {
				subjects = node.Args
			}
		}
		if slices.ContainsFunc(subjects, isTarget) {
			return true
		}
	}
	return false
}
