package cell

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/assay/assay/notebooks/internal/cell/syntax"
	"github.com/assay/assay/notebooks/internal/cell/typecheck"
	"github.com/assay/assay/notebooks/internal/manual"
)

// Complete returns the word that before ends in, and what could replace it. It follows chains of calls
// by their types, and runs none of the cell's code.
func (s *Session) Complete(before string, pages manual.Index) (word string, matches []string) {
	if code, text, ok := syntax.OpenString(before); ok {
		word, matches = s.completeText(code, text, pages)
	} else if owner, name := syntax.SplitSelector(before); owner == "" {
		word, matches = name, append(s.scope.Names(), keywords()...)
	} else {
		word, matches = name, s.scope.Members(s.expression(owner))
	}
	matches = slices.DeleteFunc(matches, func(match string) bool { return !strings.HasPrefix(match, word) })
	slices.Sort(matches)
	return word, slices.Compact(matches)
}

func keywords() (words []string) {
	for keyword := token.BREAK; keyword.IsKeyword(); keyword++ {
		words = append(words, keyword.String())
	}
	return words
}

// expression parses code, or returns an expression that has no type.
func (s *Session) expression(code string) ast.Expr {
	parsed, err := parser.ParseExprFrom(s.positions, "", code, parser.SkipObjectResolution)
	if err != nil {
		return ast.NewIdent("_")
	}
	return parsed
}

// Explain returns the signature and doc comment of the name at the cursor or, failing that, of
// the function whose arguments the cursor is in. It returns "" if it knows neither.
func (s *Session) Explain(before, after string, pages manual.Index) string {
	rest := strings.TrimLeftFunc(after, syntax.InName)
	if page := s.explain(before+after[:len(after)-len(rest)], pages); page != "" {
		return page
	}
	callee, _ := syntax.OpenCall(before)
	return s.explain(callee, pages)
}

// explain returns the page of the name that code ends in, or "".
func (s *Session) explain(code string, pages manual.Index) string {
	owner, name := syntax.SplitSelector(code)
	expression := name
	if owner != "" {
		expression = owner + "." + name
	}
	for _, key := range s.pageKeys(owner, name) {
		if page, ok := pages[key]; ok {
			return page
		}
	}
	t, err := s.scope.TypeOf(s.expression(expression))
	if err != nil || t == types.Typ[types.Invalid] {
		return ""
	}
	return strings.TrimSpace(name + " " + typecheck.Describe(t) + "\n\n" + pages[typecheck.Pointee(t).String()])
}

// pageKeys returns where the manual may have a name. A field or method may be an embedded type's.
func (s *Session) pageKeys(owner, name string) (keys []string) {
	if pkg, ok := s.scope.Lookup(owner).(*types.PkgName); ok {
		return []string{pkg.Imported().Path() + "." + name}
	}
	if pkg, ok := s.scope.Lookup(name).(*types.PkgName); ok && owner == "" {
		return []string{pkg.Imported().Path()}
	}
	if t, err := s.scope.TypeOf(s.expression(owner)); err == nil {
		for _, holder := range typecheck.WithEmbedded(t) {
			keys = append(keys, holder.String()+"."+name)
		}
	}
	return keys
}
