package typecheck

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// IsOwn reports whether t is a named type that a cell declared.
func IsOwn(t types.Type) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && named.Obj().Pkg() != nil && named.Obj().Pkg().Path() == Main
}

// Pointee returns what t points to, or t if it is no pointer.
func Pointee(t types.Type) types.Type {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	return types.Unalias(t)
}

// Describe writes a type as a cell would.
func Describe(t types.Type) string {
	return types.TypeString(t, func(pkg *types.Package) string {
		if pkg.Path() == Main {
			return ""
		}
		return pkg.Name()
	})
}

// Members returns the names that can follow expression and a dot.
func (s *Scope) Members(expression ast.Expr) []string {
	if pkg := s.imported(expression); pkg != nil {
		return membersOf(pkg)
	}
	t, err := s.TypeOf(expression)
	if err != nil {
		return nil
	}
	return s.selectable(t)
}

// TypeOf returns the type of an expression, without running it.
func (s *Scope) TypeOf(expression ast.Expr) (types.Type, error) {
	s.prepare([]ast.Node{expression})
	info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}}
	if err := types.CheckExpr(s.positions, s.main, token.NoPos, expression, info); err != nil {
		return nil, err
	}
	return info.TypeOf(expression), nil
}

// selectable returns the fields and methods that a cell can select from a variable of type t.
func (s *Scope) selectable(t types.Type) (names []string) {
	for _, owner := range WithEmbedded(t) {
		for _, receiver := range []types.Type{owner, types.NewPointer(owner)} {
			for method := range types.NewMethodSet(receiver).Methods() {
				names = append(names, method.Obj().Name())
			}
		}
		if structure, ok := owner.Underlying().(*types.Struct); ok {
			for field := range structure.Fields() {
				names = append(names, field.Name())
			}
		}
	}
	return slices.DeleteFunc(names, func(name string) bool {
		found, _, _ := types.LookupFieldOrMethod(t, true, s.main, name)
		return found == nil
	})
}

// WithEmbedded returns t and the types that it embeds at any depth, nearest first and without pointers.
func WithEmbedded(t types.Type) []types.Type {
	all := []types.Type{Pointee(t)}
	for i := 0; i < len(all); i++ {
		if structure, ok := all[i].Underlying().(*types.Struct); ok {
			for field := range structure.Fields() {
				if inner := Pointee(field.Type()); field.Embedded() && !slices.Contains(all, inner) {
					all = append(all, inner)
				}
			}
		}
	}
	return all
}

// Parts returns t and the types of all that a value of it holds. It does not look inside compiled types.
func Parts(t types.Type) []types.Type {
	all := []types.Type{types.Unalias(t)}
	add := func(part types.Type) {
		if part = types.Unalias(part); !slices.Contains(all, part) {
			all = append(all, part)
		}
	}
	for i := 0; i < len(all); i++ { //nolint:intrange // all grows
		if _, isNamed := all[i].(*types.Named); isNamed && !IsOwn(all[i]) {
			continue
		}
		switch shape := all[i].Underlying().(type) {
		case *types.Struct:
			for field := range shape.Fields() {
				add(field.Type())
			}
		case *types.Map:
			add(shape.Key())
			add(shape.Elem())
		case interface{ Elem() types.Type }:
			add(shape.Elem())
		}
	}
	return all
}

// CarriesFailure reports whether t is an error, or has one in a field named Err.
func CarriesFailure(t types.Type) bool {
	if _, isSeveral := t.(*types.Tuple); isSeveral || t == nil {
		return false
	}
	member, _, _ := types.LookupFieldOrMethod(t, true, nil, "Err")
	_, isField := member.(*types.Var)
	return isField || types.AssignableTo(t, types.Universe.Lookup("error").Type())
}
