package amend

import (
	"go/ast"
	"go/types"

	"github.com/assay/assay/notebooks/internal/cell/typecheck"
)

// CheckName names the function, which the amender's user declares, that panics if its second argument is a failure.
const CheckName = "_checkValue"

// checkLink checks a call's result where a chain would leave its failure behind, as in Query(df, "typo").Nrow().
// No later code could see that failure, so this holds in functions too.
func (r *rewriter) checkLink(selector *ast.SelectorExpr) {
	selection, title := r.Selections[selector], r.callees[selector]
	if title == "" || selection == nil || !typecheck.CarriesFailure(selection.Recv()) {
		return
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
	value := ast.NewIdent("v")
	check := &ast.ExprStmt{X: r.Call(CheckName, text(title), value)}
	passOn := function(check, &ast.ReturnStmt{Results: []ast.Expr{value}})
	passOn.Type.Params.List = []*ast.Field{field(value.Name, r.spell(selection.Recv()))}
	passOn.Type.Results = &ast.FieldList{List: []*ast.Field{{Type: r.spell(selection.Recv())}}}
	selector.X = callOf(passOn, selector.X)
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
