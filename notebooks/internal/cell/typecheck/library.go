package typecheck

import (
	"go/constant"
	"go/token"
	"go/types"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/cosmos72/gomacro/base/untyped"
	"github.com/cosmos72/gomacro/imports"
)

// A library describes the compiled packages to the checker. It works by reflection, since the kernel has no
// source to read, and on one member at a time, so that a package costs nothing until it is used.
type library struct {
	packages map[string]*types.Package
	named    map[reflect.Type]*types.Named
	origins  map[*types.Named]reflect.Type
}

func newLibrary() library {
	return library{map[string]*types.Package{}, map[reflect.Type]*types.Named{}, map[*types.Named]reflect.Type{}}
}

func (l library) pkg(importPath string) *types.Package {
	if l.packages[importPath] == nil {
		name := imports.Packages[importPath].Name
		if name == "" {
			name = path.Base(importPath)
		}
		l.packages[importPath] = types.NewPackage(importPath, name)
	}
	return l.packages[importPath]
}

// membersOf returns the names that a package exports.
func membersOf(pkg *types.Package) []string {
	bound := imports.Packages[pkg.Path()]
	return slices.AppendSeq(slices.Collect(maps.Keys(bound.Binds)), maps.Keys(bound.Types))
}

// member returns what pkg exports under name, or nil.
func (l library) member(pkg *types.Package, name string) types.Object {
	if known := pkg.Scope().Lookup(name); known != nil {
		return known
	}
	bound := imports.Packages[pkg.Path()]
	var object types.Object
	switch value := bound.Binds[name]; {
	case bound.Types[name] != nil:
		object = types.NewTypeName(token.NoPos, pkg, name, l.typeOf(bound.Types[name]))
	case !value.IsValid():
		return nil
	case bound.Untypeds[name] != "":
		kind, exact := untyped.Unmarshal(bound.Untypeds[name])
		object = types.NewConst(token.NoPos, pkg, name, types.Typ[untypedKinds[kind]], exact)
	case value.CanAddr():
		object = types.NewVar(token.NoPos, pkg, name, l.typeOf(value.Type()))
	case value.Kind() == reflect.Func:
		object = types.NewFunc(token.NoPos, pkg, name, l.signature(nil, value.Type(), 0))
	default:
		object = types.NewConst(token.NoPos, pkg, name, l.typeOf(value.Type()), constantOf(value))
	}
	pkg.Scope().Insert(object)
	return object
}

var untypedKinds = map[untyped.Kind]types.BasicKind{
	untyped.Bool: types.UntypedBool, untyped.Int: types.UntypedInt, untyped.Rune: types.UntypedRune,
	untyped.Float: types.UntypedFloat, untyped.Complex: types.UntypedComplex, untyped.String: types.UntypedString,
}

func constantOf(value reflect.Value) constant.Value {
	switch {
	case value.CanInt():
		return constant.MakeInt64(value.Int())
	case value.CanUint():
		return constant.MakeUint64(value.Uint())
	case value.CanFloat():
		return constant.MakeFloat64(value.Float())
	case value.Kind() == reflect.Bool:
		return constant.MakeBool(value.Bool())
	}
	return constant.MakeString(value.String())
}

func (l library) typeOf(t reflect.Type) types.Type {
	switch {
	case t.Name() == "":
		return l.underlying(t)
	case t.PkgPath() == "":
		return types.Universe.Lookup(t.Name()).Type()
	case l.named[t] != nil:
		return l.named[t]
	}
	pkg := l.pkg(t.PkgPath())
	named := types.NewNamed(types.NewTypeName(token.NoPos, pkg, t.Name(), nil), nil, nil)
	l.named[t], l.origins[named] = named, t
	named.SetUnderlying(l.underlying(t))
	for method := range reflect.PointerTo(t).Methods() {
		var receiver types.Type = named
		if _, onValue := t.MethodByName(method.Name); !onValue {
			receiver = types.NewPointer(named)
		}
		signature := l.signature(types.NewParam(token.NoPos, pkg, "", receiver), method.Type, 1)
		named.AddMethod(types.NewFunc(token.NoPos, pkg, method.Name, signature))
	}
	return named
}

func (l library) underlying(t reflect.Type) types.Type {
	switch t.Kind() {
	case reflect.Array:
		return types.NewArray(l.typeOf(t.Elem()), int64(t.Len()))
	case reflect.Chan:
		return types.NewChan(directions[t.ChanDir()], l.typeOf(t.Elem()))
	case reflect.Func:
		return l.signature(nil, t, 0)
	case reflect.Interface:
		return l.contract(t)
	case reflect.Map:
		return types.NewMap(l.typeOf(t.Key()), l.typeOf(t.Elem()))
	case reflect.Pointer:
		return types.NewPointer(l.typeOf(t.Elem()))
	case reflect.Slice:
		return types.NewSlice(l.typeOf(t.Elem()))
	case reflect.Struct:
		return l.structure(t)
	case reflect.UnsafePointer:
		return types.Typ[types.UnsafePointer]
	}
	return types.Universe.Lookup(strings.ToLower(t.Kind().String())).Type()
}

var directions = map[reflect.ChanDir]types.ChanDir{
	reflect.BothDir: types.SendRecv, reflect.SendDir: types.SendOnly, reflect.RecvDir: types.RecvOnly,
}

func (l library) signature(receiver *types.Var, t reflect.Type, skipped int) *types.Signature {
	tuple := func(listed []reflect.Type) *types.Tuple {
		var variables []*types.Var
		for _, t := range listed {
			variables = append(variables, types.NewParam(token.NoPos, nil, "", l.typeOf(t)))
		}
		return types.NewTuple(variables...)
	}
	parameters, results := slices.Collect(t.Ins())[skipped:], slices.Collect(t.Outs())
	return types.NewSignatureType(receiver, nil, nil, tuple(parameters), tuple(results), t.IsVariadic())
}

// contract leaves out unexported methods, since reflection does not list those of the types that have them.
func (l library) contract(t reflect.Type) types.Type {
	if t.NumMethod() == 0 && t.Name() == "" {
		return types.Universe.Lookup("any").Type()
	}
	var methods []*types.Func
	for method := range t.Methods() {
		if method.IsExported() {
			methods = append(methods, types.NewFunc(token.NoPos, nil, method.Name, l.signature(nil, method.Type, 0)))
		}
	}
	return types.NewInterfaceType(methods, nil).Complete()
}

func (l library) structure(t reflect.Type) types.Type {
	var fields []*types.Var
	var tags []string
	for field := range t.Fields() {
		var kind types.Type
		switch { // of a hidden field, all that matters is whether it compares
		case field.IsExported() || field.Anonymous:
			kind = l.typeOf(field.Type)
		case field.Type.Comparable():
			kind = types.Typ[types.Int]
		default:
			kind = types.NewSlice(types.Typ[types.Int])
		}
		fields = append(fields, types.NewField(token.NoPos, l.pkg(field.PkgPath), field.Name, kind, field.Anonymous))
		tags = append(tags, string(field.Tag))
	}
	return types.NewStruct(fields, tags)
}
