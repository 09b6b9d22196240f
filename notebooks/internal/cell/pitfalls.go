package cell

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"os"
	"slices"
	"strconv"

	"github.com/cosmos72/gomacro/imports"
)

// reportName is what interpreted code calls [reportPanic].
const reportName = "_reportPanic"

// avoidPitfalls refuses or amends the code that the interpreter would get wrong or die of.
func (s *Session) avoidPitfalls(statement ast.Node) error {
	for node := range ast.Preorder(statement) {
		switch node := node.(type) {
		case *ast.ImportSpec:
			// The interpreter would download the package and build it as a plugin.
			path, _ := strconv.Unquote(node.Path.Value)
			if _, ok := imports.Packages[path]; !ok {
				return fmt.Errorf("package %q is not built into this kernel: docs/notebooks.md lists those that are, and how to add one", path)
			}
		case *ast.AssignStmt:
			if name := readAfterDeclared(node); name != "" {
				return fmt.Errorf("the interpreter would read the new %s on the right of this \":=\": use another name, or \"=\"", name)
			}
		case *ast.GoStmt:
			if function, ok := node.Call.Fun.(*ast.FuncLit); ok {
				guard := s.parse("defer func() { " + reportName + "(recover()) }()")[0].(ast.Stmt)
				function.Body.List = slices.Insert(function.Body.List, 0, guard)
			}
		}
	}
	return nil
}

func reportPanic(cause any) {
	if cause != nil {
		fmt.Fprintln(os.Stderr, "a goroutine ended in a panic:", cause)
	}
}

// readAfterDeclared returns a name that, like a in "a, b := b, a", is declared and then read.
func readAfterDeclared(assignment *ast.AssignStmt) string {
	if assignment.Tok != token.DEFINE || len(assignment.Lhs) != len(assignment.Rhs) {
		return ""
	}
	for i, target := range assignment.Lhs {
		name := types.ExprString(target)
		if slices.ContainsFunc(assignment.Rhs[i+1:], func(value ast.Expr) bool { return reads(value, name) }) {
			return name
		}
	}
	return ""
}

func reads(value ast.Expr, name string) (found bool) {
	ast.Inspect(value, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.SelectorExpr:
			found = found || reads(node.X, name)
			return false
		case *ast.Ident:
			found = found || node.Name == name
		}
		return true
	})
	return found
}
