package typecheck

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"
)

// A Step is checked code. It holds until the next check.
type Step struct {
	*types.Info
	// Declared is what the code adds to the scope, once it is kept.
	Declared []types.Object

	scope *Scope
	first ast.Node
	undo  []func()
}

// Keep adds the step's declarations to the scope.
func (step *Step) Keep() {
	for _, object := range step.Declared {
		step.scope.objects[object.Name()] = object
	}
}

// Discard takes back the methods that checking the step gave to types.
func (step *Step) Discard() {
	for _, undo := range slices.Backward(step.undo) {
		undo()
	}
}

// IsGlobal reports whether object was declared at the top of a cell.
func (step *Step) IsGlobal(object types.Object) bool {
	return object != nil && step.scope.main.Scope().Lookup(object.Name()) == object
}

// Check checks one statement, or declarations that may refer to each other.
func (s *Scope) Check(nodes ...ast.Node) (*Step, error) {
	step := &Step{scope: s, first: nodes[0], Info: &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Selections: map[*ast.SelectorExpr]*types.Selection{},
		Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}, Scopes: map[ast.Node]*types.Scope{},
	}}
	s.prepare(nodes)
	file := &ast.File{Name: ast.NewIdent(Main)}
	header := &ast.FuncType{Params: &ast.FieldList{}}
	body := &ast.FuncDecl{Name: ast.NewIdent("_"), Type: header, Body: &ast.BlockStmt{}}
	for _, node := range nodes {
		switch node := node.(type) {
		case ast.Stmt:
			body.Body.List = append(body.Body.List, node)
		case *ast.FuncDecl:
			file.Decls = append(file.Decls, step.asFunction(node))
		case ast.Decl:
			file.Decls = append(file.Decls, node)
		}
	}
	file.Decls = append(file.Decls, body)

	var faults []types.Error
	config := types.Config{Error: func(err error) {
		if fault := err.(types.Error); !isHarmless(fault, nodes[0]) { //nolint:errorlint // the checker's promise
			faults = append(faults, fault)
		}
	}}
	_ = types.NewChecker(&config, s.positions, s.main, step.Info).Files([]*ast.File{file}) // faults has the errors
	if faults != nil {
		step.Discard()
		return nil, step.explain(faults[0], nodes)
	}
	for _, scope := range []*types.Scope{s.main.Scope(), step.Scopes[header]} {
		for _, name := range scope.Names() {
			if object := scope.Lookup(name); object != s.objects[name] {
				step.Declared = append(step.Declared, object)
			}
		}
	}
	return step, nil
}

// prepare fills the main package with all but the names that nodes declare again, and loads the members of
// other packages that they use.
func (s *Scope) prepare(nodes []ast.Node) {
	*s.main = *types.NewPackage(Main, Main) // a package cannot forget a name, and older objects point to this one
	visible := maps.Clone(s.objects)
	for _, node := range nodes {
		for _, name := range DeclaredBy(node) {
			delete(visible, name)
		}
		for part := range ast.Preorder(node) {
			if selector, ok := part.(*ast.SelectorExpr); ok {
				if pkg := s.imported(selector.X); pkg != nil {
					s.library.member(pkg, selector.Sel.Name)
				}
			}
		}
	}
	for _, object := range visible {
		s.main.Scope().Insert(object)
	}
}

// DeclaredBy returns the names of the function, types or constants that node declares.
func DeclaredBy(node ast.Node) (names []string) {
	switch node := node.(type) {
	case *ast.FuncDecl:
		if node.Recv == nil {
			names = append(names, node.Name.Name)
		}
	case *ast.GenDecl:
		for _, spec := range node.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				names = append(names, spec.Name.Name)
			case *ast.ValueSpec:
				for _, name := range spec.Names {
					names = append(names, name.Name)
				}
			}
		}
	}
	return names
}

// isHarmless reports whether fault is one of Go's complaints of waste, which a notebook does not make.
func isHarmless(fault types.Error, statement ast.Node) bool {
	if shown, ok := statement.(*ast.ExprStmt); ok && strings.HasSuffix(fault.Msg, "is not used") {
		return fault.Pos == shown.Pos()
	}
	isUnused := strings.Contains(fault.Msg, "declared and not used")
	return fault.Soft && (isUnused || strings.HasPrefix(fault.Msg, "no new variables"))
}

// asFunction turns a method into a nameless function, and gives the method to its type by hand: the checker
// takes methods only along with their type.
func (step *Step) asFunction(declaration *ast.FuncDecl) *ast.FuncDecl {
	if declaration.Recv == nil || len(declaration.Recv.List) != 1 {
		return declaration
	}
	s, header := step.scope, *declaration.Type
	header.Params = &ast.FieldList{List: slices.Concat(declaration.Recv.List, header.Params.List)}
	for i, field := range header.Params.List {
		if field.Names == nil { // named and nameless parameters do not mix
			header.Params.List[i] = &ast.Field{Names: []*ast.Ident{ast.NewIdent("_")}, Type: field.Type}
		}
	}
	function := &ast.FuncDecl{Name: ast.NewIdent("_"), Type: &header, Body: declaration.Body}
	if types.CheckExpr(s.positions, s.main, token.NoPos, &header, step.Info) != nil {
		return function // which fails in the same way
	}
	whole := step.TypeOf(&header).(*types.Signature)
	parameters := slices.Collect(whole.Params().Variables())
	owner, ok := Pointee(parameters[0].Type()).(*types.Named)
	if !ok || !IsOwn(owner) {
		return declaration // which the checker refuses
	}
	rest := types.NewTuple(parameters[1:]...)
	signature := types.NewSignatureType(parameters[0], nil, nil, rest, whole.Results(), whole.Variadic())
	step.Defs[declaration.Name] = step.setMethod(owner, declaration.Name.Name, signature)
	return function
}

// setMethod overwrites a method in place, since a type cannot lose one.
func (step *Step) setMethod(owner *types.Named, name string, signature *types.Signature) *types.Func {
	main := step.scope.main
	method := types.NewFunc(token.NoPos, main, "_", signature)
	hasName := func(other *types.Func) bool { return other.Name() == name }
	if i := slices.IndexFunc(slices.Collect(owner.Methods()), hasName); i >= 0 {
		method = owner.Method(i)
	} else {
		owner.AddMethod(method)
	}
	before := *method
	step.undo = append(step.undo, func() { *method = before })
	*method = *types.NewFunc(token.NoPos, main, name, signature)
	return method
}
