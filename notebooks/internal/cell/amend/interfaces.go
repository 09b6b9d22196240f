package amend

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/assay/assay/notebooks/internal/cell/typecheck"
)

// A flow is a value on its way into an interface. To reflection, a cell's type is only its underlying
// type, so this is where it can lose its name and methods.
type flow struct {
	value    *ast.Expr
	from, to types.Type
	callee   *types.Func // the compiled function that takes it, if any
}

// flows returns the values that node itself puts into interfaces.
func (r *rewriter) flows(node ast.Node) (found []flow) {
	var callee *types.Func
	add := func(value *ast.Expr, to types.Type) {
		from := r.TypeOf(*value)
		if from == nil || to == nil || r.Types[*value].IsNil() {
			return
		}
		if _, isSeveral := from.(*types.Tuple); !isSeveral && types.IsInterface(to) && !types.Identical(from, to) {
			found = append(found, flow{value, from, to, callee})
		}
	}
	switch node := node.(type) {
	case *ast.AssignStmt:
		for i := range node.Rhs {
			add(&node.Rhs[i], r.TypeOf(node.Lhs[i]))
		}
	case *ast.ValueSpec:
		for i := range node.Values {
			add(&node.Values[i], r.TypeOf(node.Names[i]))
		}
	case *ast.ReturnStmt:
		for i := range node.Results {
			add(&node.Results[i], r.functions[len(r.functions)-1].Results().At(i).Type())
		}
	case *ast.SendStmt:
		add(&node.Value, r.TypeOf(node.Chan).Underlying().(*types.Chan).Elem())
	case *ast.CallExpr:
		callee = r.compiledCallee(node)
		for i := range node.Args {
			add(&node.Args[i], r.parameter(node, i))
		}
	case *ast.CompositeLit:
		for i, element := range node.Elts {
			if pair, ok := element.(*ast.KeyValueExpr); ok {
				add(&pair.Value, r.element(node, i))
			} else {
				add(&node.Elts[i], r.element(node, i))
			}
		}
	}
	return found
}

// parameter returns the type that a call or conversion gives its ith argument.
func (r *rewriter) parameter(call *ast.CallExpr, i int) types.Type {
	callee := r.Types[call.Fun]
	if callee.Type == nil || callee.IsType() {
		return callee.Type
	}
	signature, ok := callee.Type.Underlying().(*types.Signature)
	if !ok {
		return nil
	}
	last := signature.Params().Len() - 1
	if signature.Variadic() && i >= last && !call.Ellipsis.IsValid() {
		return signature.Params().At(last).Type().(*types.Slice).Elem()
	}
	return signature.Params().At(min(i, last)).Type()
}

func (r *rewriter) element(literal *ast.CompositeLit, i int) types.Type {
	shape := typecheck.Pointee(r.TypeOf(literal)).Underlying()
	structure, ok := shape.(*types.Struct)
	if !ok {
		return shape.(interface{ Elem() types.Type }).Elem()
	}
	if pair, ok := literal.Elts[i].(*ast.KeyValueExpr); ok {
		return r.TypeOf(pair.Key)
	}
	return structure.Field(i).Type()
}

// boxed returns what to put into the interface.
func (r *rewriter) boxed(f flow) ast.Expr {
	if contract, ok := types.Unalias(f.to).(*types.Named); ok && isOwn(f.from) && r.scope.Origin(contract) != nil {
		r.imported(contract.Obj().Pkg().Path()) // which has the proxy through which the value implements it
	}
	switch {
	case isAny(f.from):
	case isAny(f.to) && types.IsInterface(f.from) && !isOwnInterface(f.from):
		// The interpreter would take a cell's value out of the proxy that carries its methods.
		return r.held(*f.value, f.from)
	case !isAny(f.to) && !types.IsInterface(f.from) && (isOwn(f.from) || isOwnInterface(f.to)):
		// The interface would follow later changes to the variable.
		return r.copyOf(*f.value, f.from)
	}
	return *f.value
}

func (a *Amender) held(value ast.Expr, contract types.Type) ast.Expr {
	return a.Call(heldName, a.sliceOf(value, contract))
}

func isAny(t types.Type) bool {
	contract, ok := t.Underlying().(*types.Interface)
	return ok && contract.Empty()
}

// isOwn reports whether t is a cell's type, or a pointer to one.
func isOwn(t types.Type) bool { return typecheck.IsOwn(typecheck.Pointee(t)) }

// isOwnInterface reports whether t is an interface that the interpreter emulates.
func isOwnInterface(t types.Type) bool {
	_, isNamed := types.Unalias(t).(*types.Named)
	return types.IsInterface(t) && !isAny(t) && (!isNamed || typecheck.IsOwn(t))
}

// ownMethod returns the first of the named methods that t has, if a cell declared it.
func ownMethod(t types.Type, names ...string) string {
	if !isOwn(t) {
		return ""
	}
	methods := types.NewMethodSet(t)
	i := slices.IndexFunc(names, func(name string) bool { return methods.Lookup(nil, name) != nil })
	if i < 0 {
		return ""
	}
	return names[i]
}
