package amend

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"github.com/assay/assay/notebooks/internal/cell/typecheck"
)

// CheckName names the function, which the amender's user declares, that panics if its second argument is a failure.
const CheckName = "_checkValue"

// checkLink checks a call's result where a chain would leave its failure behind, as in Query(df, "typo").Nrow().
// No later code could see that failure, so this holds in functions too. There, where no assignment is checked,
// it holds for a variable of a library's type as well.
func (r *rewriter) checkLink(selector *ast.SelectorExpr) {
	selection, title := r.Selections[selector], r.callees[selector]
	if selection == nil || selection.Kind() == types.MethodExpr || !typecheck.CarriesFailure(selection.Recv()) {
		return
	}
	if title == "" {
		named, isNamed := typecheck.Pointee(selection.Recv()).(*types.Named)
		if len(r.functions) == 0 || !isNamed || !isLibrary(named.Obj()) {
			return
		}
		title = selector.Sel.Name
	}
	isError := types.AssignableTo(selection.Recv(), types.Universe.Lookup("error").Type()) // and so in hand already
	if isError || typecheck.CarriesFailure(selection.Type()) {
		return
	}
	if method, ok := selection.Type().(*types.Signature); ok {
		for result := range method.Results().Variables() {
			if typecheck.CarriesFailure(result.Type()) {
				return
			}
		}
	}
	if t := selection.Recv(); r.Types[selector.X].Addressable() && !isPointer(t) { // a copy could not be assigned to
		address := r.checked(title, &ast.UnaryExpr{Op: token.AND, X: selector.X}, types.NewPointer(t))
		selector.X = &ast.ParenExpr{X: &ast.StarExpr{X: address}}
	} else {
		selector.X = r.checked(title, selector.X, t)
	}
}

// checked returns an expression that gives value, of type t, unless that is a failure.
func (r *rewriter) checked(title string, value ast.Expr, t types.Type) ast.Expr {
	name := ast.NewIdent("v")
	check := &ast.ExprStmt{X: r.Call(CheckName, text(title), name)}
	passOn := function(check, &ast.ReturnStmt{Results: []ast.Expr{name}})
	passOn.Type.Params.List = []*ast.Field{field(name.Name, r.spell(t))}
	passOn.Type.Results = &ast.FieldList{List: []*ast.Field{{Type: r.spell(t)}}}
	return callOf(passOn, value)
}

// checkDropped checks the result of a library's call that stands alone in a function, as a Save may.
func (r *rewriter) checkDropped(statement *ast.ExprStmt) {
	call, isCall := statement.X.(*ast.CallExpr)
	if !isCall || len(r.functions) == 0 {
		return
	}
	callee := r.compiledCallee(call)
	if callee != nil && isLibrary(callee) && typecheck.CarriesFailure(r.TypeOf(call)) {
		statement.X = r.Call(CheckName, text(callee.Name()), call)
	}
}

// isLibrary reports whether object is of neither a cell nor the standard library.
func isLibrary(object types.Object) bool {
	return object.Pkg() != nil && strings.Contains(object.Pkg().Path(), ".")
}

// calleeOf returns the name of the function that value calls, or "" if it is no call.
func calleeOf(value ast.Expr) string {
	call, ok := ast.Unparen(value).(*ast.CallExpr)
	if !ok {
		return ""
	}
	if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
		return selector.Sel.Name
	}
	return types.ExprString(call.Fun)
}
