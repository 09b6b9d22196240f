package cell

import (
	"fmt"
	"go/ast"
	"go/token"
	"reflect"
	"slices"
	"strconv"

	"github.com/cosmos72/gomacro/ast2"
	basereflect "github.com/cosmos72/gomacro/base/reflect"
	"github.com/cosmos72/gomacro/fast"

	"github.com/assay/assay/notebooks/internal/cell/typecheck"
)

// inSteps groups a cell's parts as they are run. Declarations in a row may refer to each other in any order, so
// such a row is two steps: its types and constants, and then its functions.
func inSteps(nodes []ast.Node) (steps [][]ast.Node) {
	var kinds, functions []ast.Node
	for _, node := range nodes {
		if _, ok := node.(*ast.FuncDecl); ok {
			functions = append(functions, node)
		} else if declares(node, token.TYPE) || declares(node, token.CONST) {
			kinds = append(kinds, node)
		} else {
			steps, kinds, functions = append(steps, kinds, functions, []ast.Node{node}), nil, nil
		}
	}
	return slices.DeleteFunc(append(steps, kinds, functions), func(step []ast.Node) bool { return step == nil })
}

func declares(node ast.Node, kind token.Token) bool {
	group, ok := node.(*ast.GenDecl)
	return ok && group.Tok == kind
}

// step runs one statement or a row of declarations. If it fails, the notebook is as it was.
func (s *Session) step(nodes []ast.Node) ([]Value, error) {
	if declares(nodes[0], token.IMPORT) {
		for _, spec := range nodes[0].(*ast.GenDecl).Specs {
			if err := s.scope.Import(spec.(*ast.ImportSpec)); err != nil {
				return nil, &typecheck.Error{Pos: spec.Pos(), Message: err.Error()}
			}
		}
		return nil, nil
	}
	source := s.typeSource(nodes)
	if s.repeatsTypes(nodes, source) {
		return nil, nil
	}
	checked, err := s.scope.Check(nodes...)
	if err != nil {
		return nil, err
	}
	older, replaced := len(s.functions.functions), replacedBy(nodes[0])
	amended, err := s.amend(checked, nodes)
	if err != nil {
		checked.Discard()
		return nil, err
	}
	before := s.snapshot()
	s.forgetTypes(checked)
	s.vacateNumbers(checked)
	values, err := s.run(amended)
	if err != nil {
		checked.Discard()
		s.restore(before, replaced)
		return nil, err
	}
	if _, ok := nodes[0].(ast.Stmt); ok { // its own closures were checked against the old names too
		older = len(s.functions.functions)
	}
	s.outdate(checked, nodes, before, older)
	s.keep(checked, source)
	return results(values, nodes[0])
}

// amend returns what the interpreter is to run for checked code.
func (s *Session) amend(checked *typecheck.Step, nodes []ast.Node) (amended []ast.Node, err error) {
	for _, node := range nodes {
		s.functions.enrol(checked, s.amender, node)
		if statement, ok := node.(ast.Stmt); ok {
			for _, part := range addChecks(checked, statement) {
				amended = append(amended, part)
			}
		} else if !declares(node, token.CONST) { // each use of a constant is replaced by its value
			amended = append(amended, node)
		}
	}
	for i := range amended {
		if amended[i], err = s.amender.Amend(checked, amended[i]); err != nil {
			return nil, err
		}
	}
	return amended, nil
}

// run interprets a step's amended code, and returns the values of its last part.
func (s *Session) run(nodes []ast.Node) (values []Value, err error) {
	s.functions.tripped.Store(nil)
	err = Catch(func() {
		if len(nodes) > 0 && declares(nodes[0], token.TYPE) {
			s.evaluate(nodes...)
			return
		}
		for _, node := range slices.Concat(headers(nodes), nodes) {
			values = s.evaluate(node)
		}
	})
	if tripped := s.functions.tripped.Load(); tripped != nil {
		return nil, *tripped
	}
	return values, err
}

// headers returns the functions among nodes without their bodies. Declared first, they let each find the others.
func headers(nodes []ast.Node) (empty []ast.Node) {
	for _, node := range nodes {
		if function, ok := node.(*ast.FuncDecl); ok {
			// A method stays like this if one before it then fails to compile.
			message := function.Name.Name + " has no body: run the cell that makes it again"
			quoted := &ast.BasicLit{Kind: token.STRING, Value: strconv.Quote(message)}
			fail := &ast.CallExpr{Fun: ast.NewIdent("panic"), Args: []ast.Expr{quoted}}
			header := *function
			header.Body = &ast.BlockStmt{List: []ast.Stmt{&ast.ExprStmt{X: fail}}}
			empty = append(empty, &header)
		}
	}
	return empty
}

func (s *Session) evaluate(nodes ...ast.Node) []Value {
	var form ast2.Ast = ast2.ToAst(nodes[0])
	if len(nodes) > 1 {
		form = ast2.NodeSlice{X: nodes}
	}
	var compiled *fast.Expr
	if err := Catch(func() { compiled = s.Interpreter.CompileAst(form) }); err != nil {
		panic(fmt.Errorf("this is valid Go, but the interpreter cannot run it: %w", err))
	}
	results, kinds := s.Interpreter.RunExpr(compiled)
	values := make([]Value, min(len(results), len(kinds)))
	for i := range values {
		values[i] = Value{basereflect.ValueInterface(results[i]), kinds[i]}
	}
	return values
}

// results returns what to show of an expression's values, or the failure among them.
func results(values []Value, statement ast.Node) ([]Value, error) {
	expression, ok := statement.(*ast.ExprStmt)
	if !ok {
		return nil, nil
	}
	for i, value := range values {
		if err := Failure(value.Data); err != nil {
			return nil, err
		}
		if reflect.ValueOf(value.Data).Kind() == reflect.Func {
			values[i] = Value{Data: "a function: add ( ) to call it, or press Shift-Tab to read about it"}
		}
	}
	if isPrint(expression) {
		return nil, nil
	}
	return slices.DeleteFunc(values, func(v Value) bool { return v.Data == nil }), nil
}

var writers = []string{"Print", "Printf", "Println", "Fprint", "Fprintf", "Fprintln", "Write", "WriteString"}

// isPrint reports whether statement calls one of the functions that return how much they wrote.
func isPrint(statement *ast.ExprStmt) bool {
	call, ok := statement.X.(*ast.CallExpr)
	if !ok {
		return false
	}
	function, ok := call.Fun.(*ast.SelectorExpr)
	return ok && slices.Contains(writers, function.Sel.Name)
}
