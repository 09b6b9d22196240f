package cell

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/assay/assay/notebooks/internal/cell/amend"
	"github.com/assay/assay/notebooks/internal/cell/typecheck"
)

// guardName is what interpreted code calls [Session.guard].
const guardName = "_guard"

// guard runs at the start of each of the notebook's functions.
func (s *Session) guard(function int) {
	s.functions.refuseStale(function)
	s.depth.check()
}

// A ledger tells which functions are out of date. Compiled code keeps the place and type of each variable, and
// the value of each constant, so it would misread one that is declared again otherwise. Each function asks
// on entry, so it does not matter what holds it or who calls it.
type ledger struct {
	functions []function
	stale     sync.Map              // errors, by place in functions; goroutines read it
	tripped   atomic.Pointer[error] // since the cell may recover from the panic
}

type function struct {
	title string
	reads []string                    // names at the top of cells; a method has its own among them
	calls map[types.Object]types.Type // the notebook's methods, with the signatures that they had
}

func (l *ledger) refuseStale(number int) {
	if cause, ok := l.stale.Load(number); ok {
		err := cause.(error)
		l.tripped.Store(&err)
		panic(err)
	}
}

// enrol puts a guard in each function of root.
func (l *ledger) enrol(step *typecheck.Step, amender *amend.Amender, root ast.Node) {
	title := "a function that this calls"
	if names := replacedBy(root); len(names) == 1 {
		title = names[0]
	}
	for node := range ast.Preorder(root) {
		var body *ast.BlockStmt
		var reads []string
		switch node := node.(type) {
		case *ast.FuncLit:
			body = node.Body
		case *ast.FuncDecl:
			body, title = node.Body, node.Name.Name
			if node.Recv != nil {
				reads = []string{step.Defs[node.Name].(*types.Func).FullName()}
			}
		default:
			continue
		}
		number := &ast.BasicLit{Kind: token.INT, Value: strconv.Itoa(len(l.functions))}
		guard := &ast.ExprStmt{X: amender.Call(guardName, number)}
		body.List = slices.Insert(body.List, 0, ast.Stmt(guard))
		reads = append(reads, globalsIn(step, body)...)
		l.functions = append(l.functions, function{title, reads, methodsIn(step, body)})
	}
}

// globalsIn returns the notebook's variables, constants and functions that body refers to.
func globalsIn(step *typecheck.Step, body *ast.BlockStmt) (names []string) {
	for node := range ast.Preorder(body) {
		if name, ok := node.(*ast.Ident); ok && step.IsGlobal(step.Uses[name]) {
			switch step.Uses[name].(type) {
			case *types.Var, *types.Const, *types.Func:
				names = append(names, name.Name)
			}
		}
	}
	return names
}

func methodsIn(step *typecheck.Step, body *ast.BlockStmt) map[types.Object]types.Type {
	methods := map[types.Object]types.Type{}
	for node := range ast.Preorder(body) {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			method, ok := step.Uses[selector.Sel].(*types.Func)
			if ok && method.Pkg() != nil && method.Pkg().Path() == typecheck.Main {
				methods[method] = method.Type()
			}
		}
	}
	return methods
}

// outdate marks those of the first count functions that read name.
func (l *ledger) outdate(name string, count int) {
	for number, f := range l.functions[:count] {
		if slices.Contains(f.reads, name) {
			l.mark(number, name)
		}
	}
}

// outdateCallers marks the functions that know a method by another signature.
func (l *ledger) outdateCallers(method types.Object) {
	for number, f := range l.functions {
		if known, ok := f.calls[method]; ok && !types.Identical(known, method.Type()) {
			l.mark(number, method.Name())
		}
	}
}

func (l *ledger) mark(number int, cause string) {
	const format = "%s was made before %s was declared again, and would misread it: run the cell that makes it again"
	l.stale.LoadOrStore(number, fmt.Errorf(format, l.functions[number].title, cause))
}

// readsAlike reports whether code compiled against one declaration reads the other rightly, given the same place.
func readsAlike(old, now types.Object) bool {
	if !types.Identical(old.Type(), now.Type()) {
		return false
	}
	was, wasConstant := old.(*types.Const)
	is, isConstant := now.(*types.Const)
	if wasConstant && isConstant {
		return constant.Compare(was.Val(), token.EQL, is.Val())
	}
	return wasConstant == isConstant
}

// replacedBy returns the variables to which a statement gives a whole new value.
func replacedBy(statement ast.Node) (names []string) {
	for _, target := range targets(statement) {
		if name, ok := target.(*ast.Ident); ok {
			names = append(names, name.Name)
		}
	}
	return names
}
