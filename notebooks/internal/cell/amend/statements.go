package amend

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/astutil"

	"github.com/assay/assay/notebooks/internal/cell/typecheck"
)

// hoist moves the evaluation of values to the statements that it returns, and leaves variables in their places.
func (r *rewriter) hoist(values ...*ast.Expr) (first []ast.Stmt) {
	for _, value := range values {
		if known := r.Types[*value]; known.Value == nil && !known.IsNil() {
			variable := ast.NewIdent(r.hidden())
			first, *value = append(first, assign(variable, token.DEFINE, *value)), variable
		}
	}
	return first
}

func addresses(values []ast.Expr) (each []*ast.Expr) {
	for i := range values {
		each = append(each, &values[i])
	}
	return each
}

// after returns a statement that runs first and then last.
func after(first []ast.Stmt, last ast.Stmt) ast.Stmt {
	if first == nil {
		return last
	}
	return block(append(first, last)...)
}

func (r *rewriter) assignment(statement *ast.AssignStmt, cursor *astutil.Cursor) {
	switch statement.Tok {
	case token.ASSIGN:
		r.cutLinks(statement)
		if len(statement.Rhs) > 1 && slices.ContainsFunc(statement.Lhs, isBlank) { // which the interpreter dies of
			cursor.Replace(r.withoutBlanks(statement))
		}
	case token.DEFINE:
		r.readBeforeDeclaring(statement)
		r.reuseVariables(statement, cursor)
	default:
		cursor.Replace(r.spellOut(statement))
	}
}

// cutLinks writes "list.next = nil" as "list.next = T{}.next". In a recursive type the interpreter has no nil.
func (r *rewriter) cutLinks(statement *ast.AssignStmt) {
	for i, value := range statement.Rhs {
		link, ok := statement.Lhs[i].(*ast.SelectorExpr)
		if ok && r.Types[value].IsNil() && r.Selections[link] != nil {
			owner := typecheck.Pointee(r.Selections[link].Recv())
			if slices.Contains(typecheck.Parts(r.TypeOf(link)), owner) {
				empty := &ast.SelectorExpr{X: &ast.CompositeLit{Type: r.spell(owner)}, Sel: link.Sel}
				statement.Rhs[i] = r.like(value, empty)
			}
		}
	}
}

func (r *rewriter) withoutBlanks(statement *ast.AssignStmt) ast.Stmt {
	first, rest := r.hoist(addresses(statement.Rhs)...), &ast.AssignStmt{Tok: token.ASSIGN}
	for i, target := range statement.Lhs {
		if !isBlank(target) {
			rest.Lhs, rest.Rhs = append(rest.Lhs, target), append(rest.Rhs, statement.Rhs[i])
		}
	}
	if rest.Lhs == nil {
		return block(first...)
	}
	return after(first, rest)
}

// spellOut turns "x op= y" into "x = x op y". The interpreter's short cuts for elements and for constants go wrong.
func (r *rewriter) spellOut(statement *ast.AssignStmt) ast.Stmt {
	target, operand := statement.Lhs[0], statement.Rhs[0]
	if _, isVariable := target.(*ast.Ident); isVariable && r.Types[operand].Value == nil {
		return statement
	}
	first := r.hoist(r.effectsIn(&target)...)
	if r.hasEffect(operand) {
		first = append(first, r.hoist(&operand)...)
	}
	operation := &ast.BinaryExpr{X: target, Op: statement.Tok - token.ADD_ASSIGN + token.ADD, Y: operand}
	r.keepArithmetic(operation)
	return after(first, assign(target, token.ASSIGN, operation))
}

// effectsIn returns the operands of a place that must not be evaluated twice.
func (r *rewriter) effectsIn(place *ast.Expr) []*ast.Expr {
	switch part := (*place).(type) {
	case *ast.IndexExpr:
		return append(r.effectsIn(&part.X), r.effectsIn(&part.Index)...)
	case *ast.SelectorExpr:
		return r.effectsIn(&part.X)
	case *ast.StarExpr:
		return r.effectsIn(&part.X)
	case *ast.ParenExpr:
		return r.effectsIn(&part.X)
	}
	if r.hasEffect(*place) {
		return []*ast.Expr{place}
	}
	return nil
}

// hasEffect reports whether value calls a function or receives from a channel.
func (r *rewriter) hasEffect(value ast.Expr) bool {
	for part := range ast.Preorder(value) {
		switch part := part.(type) {
		case *ast.CallExpr:
			if r.Types[part].Value == nil && !r.Types[part.Fun].IsType() {
				return true
			}
		case *ast.UnaryExpr:
			if part.Op == token.ARROW {
				return true
			}
		}
	}
	return false
}

// readBeforeDeclaring mends "a, b := b, a", in which the interpreter would read the new a.
func (r *rewriter) readBeforeDeclaring(statement *ast.AssignStmt) {
	isRead := func(target ast.Expr) bool { return mentions(statement.Rhs[1:], target.(*ast.Ident).Name) }
	if !slices.ContainsFunc(statement.Lhs, isRead) {
		return
	}
	together := function(&ast.ReturnStmt{Results: statement.Rhs})
	together.Type.Results = &ast.FieldList{}
	for i, value := range statement.Rhs {
		t := r.TypeOf(value)
		if r.Types[value].IsNil() {
			t = r.TypeOf(statement.Lhs[i])
		}
		together.Type.Results.List = append(together.Type.Results.List, &ast.Field{Type: r.spell(t)})
	}
	statement.Rhs = []ast.Expr{callOf(together)}
}

func mentions(values []ast.Expr, name string) bool {
	for _, value := range values {
		for part := range ast.Preorder(value) {
			if other, ok := part.(*ast.Ident); ok && other.Name == name {
				return true
			}
		}
	}
	return false
}

// reuseVariables assigns to the variables of ":=" that its block already has. The interpreter would make new ones.
func (r *rewriter) reuseVariables(statement *ast.AssignStmt, cursor *astutil.Cursor) {
	for i, target := range statement.Lhs {
		existing := r.Uses[target.(*ast.Ident)]
		if existing == nil || cursor.Index() < 0 {
			continue
		}
		if len(statement.Lhs) == len(statement.Rhs) && r.Types[statement.Rhs[i]].IsNil() {
			statement.Rhs[i] = r.convert(statement.Rhs[i], existing.Type())
		}
		statement.Lhs[i] = ast.NewIdent(r.hidden())
		cursor.InsertAfter(assign(target, token.ASSIGN, statement.Lhs[i]))
	}
}

// booleanCases hides the constants of a switch on truth, which the interpreter cannot compare.
func (r *rewriter) booleanCases(statement *ast.SwitchStmt) {
	values := []*ast.Expr{&statement.Tag}
	for _, clause := range statement.Body.List {
		values = append(values, addresses(clause.(*ast.CaseClause).List)...)
	}
	for _, value := range values {
		if known := r.Types[*value]; known.Value != nil && is(known.Type, types.IsBoolean) {
			*value = r.copyOf(*value, known.Type)
		}
	}
}

// returning evaluates all results before it sets any, since "return b, a" may read named ones.
func (r *rewriter) returning(statement *ast.ReturnStmt) ast.Stmt {
	if len(statement.Results) < 2 || r.functions[len(r.functions)-1].Results().At(0).Name() == "" {
		return statement
	}
	return after(r.hoist(addresses(statement.Results)...), statement)
}

// goroutine evaluates a go statement's operands at once, and keeps its panic from ending the kernel.
func (r *rewriter) goroutine(statement *ast.GoStmt) ast.Stmt {
	first := r.hoistOperands(statement.Call)
	report := &ast.ExprStmt{X: r.Call(reportName, callOf(ast.NewIdent("recover")))}
	guarded := function(&ast.DeferStmt{Call: callOf(function(report))}, &ast.ExprStmt{X: statement.Call})
	return after(first, &ast.GoStmt{Call: callOf(guarded)})
}

// deferring keeps a cell's own deferred calls for its end, and wraps those of built-in functions. The
// interpreter would make the first at once, and cannot make the second.
func (r *rewriter) deferring(statement *ast.DeferStmt) ast.Stmt {
	inFunction := len(r.functions) > 0
	if inFunction && !r.Types[statement.Call.Fun].IsBuiltin() {
		return statement
	}
	first, wrapped := r.hoistOperands(statement.Call), function(&ast.ExprStmt{X: statement.Call})
	if inFunction {
		return after(first, &ast.DeferStmt{Call: callOf(wrapped)})
	}
	return after(first, &ast.ExprStmt{X: callOf(ast.NewIdent(deferName), wrapped)})
}

func (r *rewriter) hoistOperands(call *ast.CallExpr) (first []ast.Stmt) {
	if !r.Types[call.Fun].IsBuiltin() {
		first = r.hoist(&call.Fun)
	}
	if r.isSpread(call.Args) {
		return first
	}
	return append(first, r.hoist(addresses(call.Args)...)...)
}
