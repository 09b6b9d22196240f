// Package amend rewrites checked code so that the interpreter gives Go's answer, and refuses code for
// which it cannot. The cell package tests it against compiled Go.
package amend

import (
	"go/ast"
	"go/token"
	"go/types"
	"strconv"
	"sync"

	"github.com/cosmos72/gomacro/fast"
	"golang.org/x/tools/go/ast/astutil"

	"github.com/assay/assay/notebooks/internal/cell/typecheck"
)

// An Amender serves one interpreter, in which it declares the names that its code needs.
type Amender struct {
	interpreter *fast.Interp
	scope       *typecheck.Scope
	packages    map[string]string     // hidden names, by path
	aliases     map[types.Type]string // hidden names of named and basic types
	layouts     sync.Map              // of printed values, by number; goroutines read it
	deferred    []func()
	count       int
}

// New returns an amender for code that scope has checked.
func New(interpreter *fast.Interp, scope *typecheck.Scope) *Amender {
	a := &Amender{interpreter: interpreter, scope: scope}
	a.packages, a.aliases = map[string]string{}, map[types.Type]string{}
	for name, function := range helpers {
		interpreter.DeclFunc(name, function)
	}
	interpreter.DeclFunc(printedName, a.printed)
	interpreter.DeclFunc(deferName, func(call func()) { a.deferred = append(a.deferred, call) })
	interpreter.Comp.DeclTypeAlias("any", interpreter.Comp.TypeOfInterface())
	return a
}

// Deferred hands over the calls that statements outside any function have deferred, oldest first.
func (a *Amender) Deferred() (calls []func()) {
	calls, a.deferred = a.deferred, nil
	return calls
}

// A rewriter amends one step.
type rewriter struct {
	*Amender
	*typecheck.Step
	root      ast.Node
	functions []*types.Signature  // those that enclose the current node
	later     map[ast.Node]bool   // the calls of go and defer statements
	callees   map[ast.Node]string // by selector, the function whose result it selects from
}

// Amend returns what the interpreter should run in place of node, which it may change.
func (a *Amender) Amend(step *typecheck.Step, node ast.Node) (ast.Node, error) {
	r := &rewriter{Amender: a, Step: step, root: node, later: map[ast.Node]bool{}}
	r.callees = map[ast.Node]string{}
	if err := r.refuse(node); err != nil {
		return nil, err
	}
	return astutil.Apply(node, r.enter, r.leave), nil
}

func (r *rewriter) enter(cursor *astutil.Cursor) bool {
	switch node := cursor.Node().(type) {
	case *ast.DeclStmt:
		if node.Decl.(*ast.GenDecl).Tok == token.CONST { // each use is replaced by its value
			cursor.Replace(&ast.EmptyStmt{})
			return false
		}
	case *ast.DeferStmt:
		r.later[node.Call] = true
	case *ast.GoStmt:
		r.later[node.Call] = true
	case ast.Expr:
		if known := r.Types[node]; known.Value != nil {
			r.replace(cursor, r.constant(known))
			return false
		}
	}
	if selector, ok := cursor.Node().(*ast.SelectorExpr); ok {
		r.callees[selector] = calleeOf(selector.X)
	}
	r.enterFunction(cursor.Node())
	return true
}

func (r *rewriter) enterFunction(node ast.Node) {
	switch node := node.(type) {
	case *ast.FuncDecl:
		r.functions = append(r.functions, r.Defs[node.Name].Type().(*types.Signature))
	case *ast.FuncLit:
		r.functions = append(r.functions, r.TypeOf(node).(*types.Signature))
	}
}

func (r *rewriter) leaveFunction(node ast.Node) {
	switch node.(type) {
	case *ast.FuncDecl, *ast.FuncLit:
		r.functions = r.functions[:len(r.functions)-1]
	}
}

// leave amends a node whose children have been amended.
func (r *rewriter) leave(cursor *astutil.Cursor) bool {
	r.leaveFunction(cursor.Node())
	for _, flow := range r.flows(cursor.Node()) {
		*flow.value = r.like(*flow.value, r.boxed(flow))
	}
	switch node := cursor.Node().(type) {
	case *ast.Ident:
		r.replace(cursor, r.name(node, cursor))
	case *ast.SelectorExpr:
		r.checkLink(node)
		r.receiver(node, cursor.Name() == "Fun" && !r.later[cursor.Parent()])
	case *ast.BinaryExpr:
		r.keepArithmetic(node)
	case *ast.IndexExpr:
		if _, isMap := r.underlying(node.X).(*types.Map); !isMap {
			r.asInts(&node.Index)
		}
	case *ast.SliceExpr:
		r.asInts(&node.Low, &node.High, &node.Max)
	case *ast.SwitchStmt:
		r.booleanCases(node)
	case *ast.CallExpr:
		r.replace(cursor, r.call(node))
	case *ast.StructType:
		hideUnexported(node)
	case *ast.AssignStmt:
		r.assignment(node, cursor)
	case *ast.ExprStmt:
		if node == r.root {
			node.X = r.shown(node.X)
		}
		r.checkDropped(node)
	case *ast.ReturnStmt:
		cursor.Replace(r.returning(node))
	case *ast.GoStmt:
		cursor.Replace(r.goroutine(node))
	case *ast.DeferStmt:
		cursor.Replace(r.deferring(node))
	case *ast.RangeStmt:
		cursor.Replace(r.ranging(node))
	case *ast.ForStmt:
		cursor.Replace(r.renewCounters(node))
	case *ast.LabeledStmt:
		cursor.Replace(keepLabel(node))
	}
	return true
}

func (r *rewriter) replace(cursor *astutil.Cursor, amended ast.Expr) {
	cursor.Replace(r.like(cursor.Node().(ast.Expr), amended))
}

// underlying returns the underlying type of a value, or nil if the value is an amendment.
func (r *rewriter) underlying(value ast.Expr) types.Type {
	if t := r.TypeOf(value); t != nil {
		return t.Underlying()
	}
	return nil
}

// like gives amended what is known of the expression that it stands for.
func (r *rewriter) like(original, amended ast.Expr) ast.Expr {
	if known, ok := r.Types[original]; ok {
		r.Types[amended] = known
	}
	return amended
}

// hidden returns a new name, which no cell would use.
func (a *Amender) hidden() string {
	a.count++
	return "_hidden" + strconv.Itoa(a.count)
}

func callOf(function ast.Expr, arguments ...ast.Expr) *ast.CallExpr {
	return &ast.CallExpr{Fun: function, Args: arguments}
}

func assign(target ast.Expr, operator token.Token, value ast.Expr) *ast.AssignStmt {
	return &ast.AssignStmt{Lhs: []ast.Expr{target}, Tok: operator, Rhs: []ast.Expr{value}}
}

func block(statements ...ast.Stmt) *ast.BlockStmt { return &ast.BlockStmt{List: statements} }

func function(body ...ast.Stmt) *ast.FuncLit {
	return &ast.FuncLit{Type: &ast.FuncType{Params: &ast.FieldList{}}, Body: block(body...)}
}

func integer(n int) ast.Expr { return &ast.BasicLit{Kind: token.INT, Value: strconv.Itoa(n)} }

func text(s string) *ast.BasicLit { return &ast.BasicLit{Kind: token.STRING, Value: strconv.Quote(s)} }

func isBlank(expression ast.Expr) bool {
	name, ok := expression.(*ast.Ident)
	return expression == nil || ok && name.Name == "_"
}

// is reports whether t is a basic type with one of the given properties.
func is(t types.Type, properties types.BasicInfo) bool {
	if t == nil {
		return false
	}
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&properties != 0
}
