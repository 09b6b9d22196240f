// Package typecheck checks a notebook's statements with Go's own checker. The interpreter accepts much that Go
// does not, and what is learnt here of each expression lets package amend mend what it gets wrong.
package typecheck

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"reflect"
	"slices"
	"strconv"

	"github.com/cosmos72/gomacro/imports"
)

// Main is the path of the package to which a notebook's own names belong.
const Main = "main"

// A Scope is what a notebook has declared and imported. Unlike Go's, it lets a name be declared again.
type Scope struct {
	positions *token.FileSet
	main      *types.Package
	objects   map[string]types.Object
	library   library
}

// NewScope returns a scope in which the [Ready] packages need no import.
func NewScope(positions *token.FileSet) *Scope {
	s := &Scope{positions, types.NewPackage(Main, Main), map[string]types.Object{}, newLibrary()}
	for _, path := range Ready() {
		s.name(s.library.pkg(path), "")
	}
	return s
}

// Lookup returns what a name stands for, or nil.
func (s *Scope) Lookup(name string) types.Object { return s.objects[name] }

// Names returns all the names that a cell can use bare.
func (s *Scope) Names() []string {
	return slices.AppendSeq(types.Universe.Names(), maps.Keys(s.objects))
}

// Origin returns the compiled type that t describes, or nil if a cell declared t.
func (s *Scope) Origin(t *types.Named) reflect.Type { return s.library.origins[t] }

// Provide declares a compiled function.
func (s *Scope) Provide(name string, function any) {
	signature := s.library.signature(nil, reflect.TypeOf(function), 0)
	s.objects[name] = types.NewFunc(token.NoPos, nil, name, signature)
}

// Import brings in a package.
func (s *Scope) Import(spec *ast.ImportSpec) error {
	path, _ := strconv.Unquote(spec.Path.Value)
	if _, ok := imports.Packages[path]; !ok {
		return notBuiltIn(path)
	}
	pkg := s.library.pkg(path)
	switch {
	case spec.Name == nil:
		s.name(pkg, "")
	case spec.Name.Name == ".":
		for _, name := range membersOf(pkg) {
			s.objects[name] = s.library.member(pkg, name)
		}
	case spec.Name.Name != "_":
		s.name(pkg, spec.Name.Name)
	}
	return nil
}

func (s *Scope) name(pkg *types.Package, alias string) {
	if alias == "" {
		alias = pkg.Name()
	}
	s.objects[alias] = types.NewPkgName(token.NoPos, s.main, alias, pkg)
}

func (s *Scope) imported(expression ast.Expr) *types.Package {
	if name, ok := expression.(*ast.Ident); ok {
		if pkg, ok := s.objects[name.Name].(*types.PkgName); ok {
			return pkg.Imported()
		}
	}
	return nil
}
