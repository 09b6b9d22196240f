package amend

import (
	"go/ast"
	"go/types"

	"github.com/cosmos72/gomacro/xreflect"
)

// Remember gives a hidden name to a type that the interpreter has just declared, since a variable may
// hide its own.
func (a *Amender) Remember(declared *types.TypeName) {
	if !declared.IsAlias() {
		a.alias(declared.Type(), a.interpreter.Comp.Types[declared.Name()])
	}
}

func (a *Amender) alias(t types.Type, interpreted xreflect.Type) {
	a.aliases[t] = a.hidden()
	a.interpreter.Comp.DeclTypeAlias(a.aliases[t], interpreted)
}

// spell returns an expression for t.
func (a *Amender) spell(t types.Type) ast.Expr {
	switch t := types.Unalias(types.Default(t)).(type) {
	case *types.Basic:
		if a.aliases[t] == "" {
			a.alias(t, a.interpreter.Comp.TopComp().Types[t.Name()])
		}
		return ast.NewIdent(a.aliases[t])
	case *types.Named:
		if origin := a.scope.Origin(t); origin != nil && a.aliases[t] == "" {
			a.alias(t, a.interpreter.Comp.Universe.FromReflectType(origin))
		}
		if a.aliases[t] == "" { // error, or a function's own type
			return ast.NewIdent(t.Obj().Name())
		}
		return ast.NewIdent(a.aliases[t])
	case *types.Pointer:
		return &ast.StarExpr{X: a.spell(t.Elem())}
	case *types.Slice:
		return &ast.ArrayType{Elt: a.spell(t.Elem())}
	case *types.Array:
		return &ast.ArrayType{Len: integer(int(t.Len())), Elt: a.spell(t.Elem())}
	case *types.Map:
		return &ast.MapType{Key: a.spell(t.Key()), Value: a.spell(t.Elem())}
	case *types.Chan:
		return &ast.ChanType{Dir: directions[t.Dir()], Value: a.spell(t.Elem())}
	case *types.Signature:
		parameters := a.spellAll(t.Params())
		if t.Variadic() {
			last := parameters.List[len(parameters.List)-1]
			last.Type = &ast.Ellipsis{Elt: last.Type.(*ast.ArrayType).Elt}
		}
		return &ast.FuncType{Params: parameters, Results: a.spellAll(t.Results())}
	case *types.Struct:
		return a.spellStruct(t)
	}
	methods := &ast.FieldList{}
	for method := range t.Underlying().(*types.Interface).Methods() {
		methods.List = append(methods.List, field(method.Name(), a.spell(method.Type())))
	}
	return &ast.InterfaceType{Methods: methods}
}

var directions = map[types.ChanDir]ast.ChanDir{
	types.SendRecv: ast.SEND | ast.RECV, types.SendOnly: ast.SEND, types.RecvOnly: ast.RECV,
}

func (a *Amender) spellAll(tuple *types.Tuple) *ast.FieldList {
	list := &ast.FieldList{}
	for variable := range tuple.Variables() {
		list.List = append(list.List, &ast.Field{Type: a.spell(variable.Type())})
	}
	return list
}

func (a *Amender) spellStruct(t *types.Struct) ast.Expr {
	spelt := &ast.StructType{Fields: &ast.FieldList{}}
	for i := range t.NumFields() {
		member := field(t.Field(i).Name(), a.spell(t.Field(i).Type()))
		if t.Tag(i) != "" {
			member.Tag = text(t.Tag(i))
		}
		spelt.Fields.List = append(spelt.Fields.List, member)
	}
	hideUnexported(spelt)
	return spelt
}

func field(name string, kind ast.Expr) *ast.Field {
	return &ast.Field{Names: []*ast.Ident{ast.NewIdent(name)}, Type: kind}
}

// hideUnexported tags lower-case fields to be skipped, since the interpreter exports them under odd names.
func hideUnexported(structure *ast.StructType) {
	skipped := text(`json:"-" xml:"-" dataframe:"-"`)
	var fields []*ast.Field
	for _, group := range structure.Fields.List {
		if group.Names == nil {
			fields = append(fields, group)
		}
		for _, name := range group.Names {
			single := &ast.Field{Names: []*ast.Ident{name}, Type: group.Type, Tag: group.Tag}
			if !name.IsExported() {
				single.Tag = skipped
			}
			fields = append(fields, single)
		}
	}
	structure.Fields.List = fields
}

func (a *Amender) convert(value ast.Expr, to types.Type) ast.Expr { return callOf(a.spell(to), value) }

// sliceOf returns a new slice of one element, which is a copy of value.
func (a *Amender) sliceOf(value ast.Expr, t types.Type) ast.Expr {
	return &ast.CompositeLit{Type: &ast.ArrayType{Elt: a.spell(t)}, Elts: []ast.Expr{value}}
}

// copyOf returns value as the interpreter can neither share it with its variable nor take it for a constant.
func (a *Amender) copyOf(value ast.Expr, t types.Type) ast.Expr {
	return &ast.IndexExpr{X: a.sliceOf(value, t), Index: integer(0)}
}
