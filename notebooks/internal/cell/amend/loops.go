package amend

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// ranging gives each turn its own copies of the interpreter's counters, and supplies the range over an integer.
func (r *rewriter) ranging(loop *ast.RangeStmt) ast.Stmt {
	var copies []ast.Stmt
	for _, variable := range []*ast.Expr{&loop.Key, &loop.Value} {
		if !isBlank(*variable) {
			counter := ast.NewIdent(r.hidden())
			copies, *variable = append(copies, assign(*variable, loop.Tok, counter)), counter
		}
	}
	if copies != nil {
		loop.Tok, loop.Body = token.DEFINE, block(append(copies, loop.Body)...)
	}
	t := r.TypeOf(loop.X)
	if isPointer(t) { // to an array, which the interpreter would copy
		loop.X = &ast.SliceExpr{X: loop.X}
	}
	if !is(t, types.IsInteger) {
		return loop
	}
	counter, end := loop.Key, ast.NewIdent(r.hidden())
	if isBlank(counter) {
		counter = ast.NewIdent(r.hidden())
	}
	start := r.convert(integer(0), t)
	return &ast.ForStmt{
		Init: &ast.AssignStmt{Lhs: []ast.Expr{counter, end}, Tok: token.DEFINE, Rhs: []ast.Expr{start, loop.X}},
		Cond: &ast.BinaryExpr{X: counter, Op: token.LSS, Y: end},
		Post: &ast.IncDecStmt{X: counter, Tok: token.INC},
		Body: loop.Body,
	}
}

// renewCounters gives each turn of a loop its own variables, as Go does, where they could outlive the turn:
//
//	var turn *int
//	for i := 0; i < n; { i = *turn; i++ } { i := i; turn = &i; ... }
func (r *rewriter) renewCounters(loop *ast.ForStmt) ast.Stmt {
	start, ok := loop.Init.(*ast.AssignStmt)
	if !ok || start.Tok != token.DEFINE || !mayKeepVariable(loop.Body) {
		return loop
	}
	var turns, opening, closing []ast.Stmt
	for _, counter := range slices.DeleteFunc(slices.Clone(start.Lhs), isBlank) {
		turn, none := ast.NewIdent(r.hidden()), r.convert(ast.NewIdent("nil"), types.NewPointer(r.TypeOf(counter)))
		turns = append(turns, assign(turn, token.DEFINE, none))
		opening = append(opening, assign(counter, token.DEFINE, counter))
		opening = append(opening, assign(turn, token.ASSIGN, &ast.UnaryExpr{Op: token.AND, X: counter}))
		closing = append(closing, assign(counter, token.ASSIGN, &ast.StarExpr{X: turn}))
	}
	if loop.Post != nil {
		closing = append(closing, loop.Post)
	}
	loop.Post, loop.Body = block(closing...), block(append(opening, loop.Body)...)
	return after(turns, loop)
}

// keepLabel moves a label from the block that now holds its loop to the loop.
func keepLabel(labelled *ast.LabeledStmt) ast.Stmt {
	holder, ok := labelled.Stmt.(*ast.BlockStmt)
	if !ok || holder.Lbrace.IsValid() {
		return labelled
	}
	last := &holder.List[len(holder.List)-1]
	labelled.Stmt, *last = *last, labelled
	return holder
}

// mayKeepVariable reports whether body has a closure or takes an address.
func mayKeepVariable(body *ast.BlockStmt) bool {
	for node := range ast.Preorder(body) {
		switch node := node.(type) {
		case *ast.FuncLit:
			return true
		case *ast.UnaryExpr:
			if _, isNew := node.X.(*ast.CompositeLit); node.Op == token.AND && !isNew {
				return true
			}
		}
	}
	return false
}
