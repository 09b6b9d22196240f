package cell

import (
	"fmt"
	"go/ast"
	"go/format"
	"go/token"
	"go/types"
	"slices"
	"strings"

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
	shown, older := shownBy(checked, nodes[0]), len(s.functions.functions)
	before, values, err := s.execute(checked, nodes)
	if err != nil {
		checked.Discard()
		return nil, err
	}
	if _, ok := nodes[0].(ast.Stmt); ok { // its own closures were checked against the old names too
		older = len(s.functions.functions)
	}
	s.outdate(checked, nodes, before, older)
	s.keep(checked, source)
	return results(values[:min(shown, len(values))], nodes[0])
}

// execute amends checked code and runs it. It returns the variables as they were before.
func (s *Session) execute(checked *typecheck.Step, nodes []ast.Node) (before snapshot, values []Value, err error) {
	replaced := replacedBy(nodes[0])
	var checks []ast.Node
	for _, target := range fallible(checked, nodes[0]) {
		checks = append(checks, checkOf(checked, target))
	}
	var amended []ast.Node
	for _, node := range nodes {
		if declares(node, token.CONST) { // each use is replaced by its value
			continue
		}
		s.functions.enrol(checked, node)
		addChecks(checked, node)
		if node, err = s.amender.Amend(checked, node); err != nil {
			return before, nil, err
		}
		amended = append(amended, node)
	}
	for i := range checks {
		if checks[i], err = s.amender.Amend(checked, checks[i]); err != nil {
			return before, nil, err
		}
	}
	before = s.snapshot()
	s.forgetTypes(checked)
	s.vacateNumbers(checked)
	s.functions.tripped.Store(nil)
	err = Catch(func() {
		values = s.run(amended)
		for _, check := range checks {
			s.evaluate(check)
		}
	})
	if tripped := s.functions.tripped.Load(); tripped != nil {
		err = *tripped
	}
	if err != nil {
		s.restore(before, replaced)
	}
	return before, values, err
}

// run runs a step's amended code. Functions are first declared without their bodies, so that they find each other.
func (s *Session) run(nodes []ast.Node) []Value {
	if len(nodes) == 0 {
		return nil
	}
	if _, ok := nodes[0].(*ast.FuncDecl); !ok {
		return s.evaluate(nodes...)
	}
	for _, node := range nodes {
		header := *node.(*ast.FuncDecl)
		header.Body = &ast.BlockStmt{}
		s.evaluate(&header)
	}
	for _, node := range nodes {
		s.evaluate(node)
	}
	return nil
}

func (s *Session) evaluate(nodes ...ast.Node) []Value {
	var form ast2.Ast = ast2.ToAst(nodes[0])
	if len(nodes) > 1 {
		form = ast2.NodeSlice{X: nodes}
	}
	results, kinds := s.Interpreter.RunExpr(s.Interpreter.CompileAst(form))
	values := make([]Value, min(len(results), len(kinds)))
	for i := range values {
		values[i] = Value{basereflect.ValueInterface(results[i]), kinds[i]}
	}
	return values
}

// outdate marks those of the first count functions that would misread what the step declared again.
func (s *Session) outdate(checked *typecheck.Step, nodes []ast.Node, before snapshot, count int) {
	for _, now := range checked.Declared {
		old, was, is := s.scope.Lookup(now.Name()), before.binds[now.Name()], s.Interpreter.Comp.Binds[now.Name()]
		moved := was != nil && (is == nil || was.Desc != is.Desc)
		if old != nil && (moved || !readsAlike(old, now)) {
			s.functions.outdate(now.Name(), count)
		}
	}
	for _, node := range nodes {
		if method, ok := node.(*ast.FuncDecl); ok && method.Recv != nil { // an interface may hold the old one
			s.functions.outdate(checked.Defs[method.Name].(*types.Func).FullName(), count)
			s.functions.outdateCallers(checked.Defs[method.Name])
		}
	}
}

// forgetTypes makes way for new types. The interpreter would change an old one under the values that have it.
func (s *Session) forgetTypes(checked *typecheck.Step) {
	for _, object := range checked.Declared {
		if _, ok := object.(*types.TypeName); ok {
			delete(s.Interpreter.Comp.Types, object.Name())
			delete(s.Interpreter.Comp.Binds, object.Name())
		}
	}
}

// vacateNumbers sets aside each number that the step declares again with another type. The interpreter
// would put the new one in its place, where a pointer to the old one would misread it.
func (s *Session) vacateNumbers(checked *typecheck.Step) {
	binds := s.Interpreter.Comp.Binds
	for _, now := range checked.Declared {
		old, place := s.scope.Lookup(now.Name()), binds[now.Name()]
		if place == nil || place.Desc.Class() != fast.IntBind || readsAlike(old, now) {
			continue
		}
		aside := "_former_" + now.Name()
		binds[aside] = place
		delete(binds, now.Name())
		for name, object := range checked.Uses {
			if object == old {
				name.Name = aside
			}
		}
	}
}

func (s *Session) keep(checked *typecheck.Step, source string) {
	checked.Keep()
	for _, object := range checked.Declared {
		if declared, ok := object.(*types.TypeName); ok {
			s.amender.Remember(declared)
		}
		if source != "" {
			s.sources[object] = source
		}
	}
}

// typeSource returns a row of types and constants as text, with the identity of each older name that it uses.
func (s *Session) typeSource(nodes []ast.Node) string {
	if _, ok := nodes[0].(*ast.GenDecl); !ok {
		return ""
	}
	var source strings.Builder
	own := declaredBy(nodes)
	for _, node := range nodes {
		_ = format.Node(&source, s.positions, node) // what was parsed can be printed
		for part := range ast.Preorder(node) {
			if name, ok := part.(*ast.Ident); ok && !slices.Contains(own, name.Name) {
				switch object := s.scope.Lookup(name.Name).(type) {
				case *types.TypeName, *types.Const:
					fmt.Fprintf(&source, " %p", object)
				}
			}
		}
	}
	return source.String()
}

// repeatsTypes reports whether a row of types and constants is in force already. Running its cell again then
// makes no new types, which older variables would not have.
func (s *Session) repeatsTypes(nodes []ast.Node, source string) bool {
	differs := func(name string) bool { return name != "_" && s.sources[s.scope.Lookup(name)] != source }
	return source != "" && !slices.ContainsFunc(declaredBy(nodes), differs)
}

func declaredBy(nodes []ast.Node) (names []string) {
	for _, node := range nodes {
		names = append(names, typecheck.DeclaredBy(node)...)
	}
	return names
}

// shownBy returns how many values a statement has. The interpreter adds the "ok" of m[k], v.(T) and <-c.
func shownBy(checked *typecheck.Step, statement ast.Node) int {
	expression, ok := statement.(*ast.ExprStmt)
	if !ok {
		return 0
	}
	if several, ok := checked.TypeOf(expression.X).(*types.Tuple); ok {
		return several.Len()
	}
	return 1
}

// results returns what to show of an expression's values, or the failure among them.
func results(values []Value, statement ast.Node) ([]Value, error) {
	for _, value := range values {
		if err := Failure(value.Data); err != nil {
			return nil, err
		}
	}
	if isPrint(statement) {
		return nil, nil
	}
	return slices.DeleteFunc(values, func(v Value) bool { return v.Data == nil }), nil
}

var writers = []string{"Print", "Printf", "Println", "Fprint", "Fprintf", "Fprintln", "Write", "WriteString"}

// isPrint reports whether statement calls one of the functions that return how much they wrote.
func isPrint(statement ast.Node) bool {
	expression, ok := statement.(*ast.ExprStmt)
	if !ok {
		return false
	}
	call, ok := expression.X.(*ast.CallExpr)
	if !ok {
		return false
	}
	function, ok := call.Fun.(*ast.SelectorExpr)
	return ok && slices.Contains(writers, function.Sel.Name)
}
