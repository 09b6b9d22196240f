package syntax

import (
	"go/ast"
	"slices"
)

// asCell orders a whole program so that it runs from the top, and ends it with a call of main. Functions
// come as late as they can, since they may use any variable.
func asCell(nodes []ast.Node) []ast.Node {
	var kinds, variables, functions []ast.Node
	declared := map[string]*ast.Ident{}
	for _, node := range nodes {
		switch node := node.(type) {
		case *ast.FuncDecl:
			functions, declared[node.Name.Name] = append(functions, node), node.Name
		case ast.Decl:
			kinds = append(kinds, node)
		default:
			variables = append(variables, node)
		}
	}
	first := slices.IndexFunc(variables, func(variable ast.Node) bool { return mentionsAny(variable, declared) })
	if first < 0 {
		first = len(variables)
	}
	ordered := slices.Concat(kinds, variables[:first], functions, variables[first:])
	if main := declared["main"]; main != nil {
		name := &ast.Ident{NamePos: main.Pos(), Name: main.Name}
		ordered = append(ordered, &ast.ExprStmt{X: &ast.CallExpr{Fun: name}})
	}
	return ordered
}

func mentionsAny(node ast.Node, names map[string]*ast.Ident) bool {
	for part := range ast.Preorder(node) {
		if name, ok := part.(*ast.Ident); ok && names[name.Name] != nil {
			return true
		}
	}
	return false
}
