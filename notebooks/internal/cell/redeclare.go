package cell

import (
	"fmt"
	"go/ast"
	"go/format"
	"go/types"
	"slices"
	"strings"

	"github.com/cosmos72/gomacro/fast"

	"github.com/assay/assay/notebooks/internal/cell/typecheck"
)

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
