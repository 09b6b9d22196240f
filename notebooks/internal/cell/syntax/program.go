package syntax

import (
	"go/ast"
	"slices"

	"github.com/assay/assay/internal/lists"
)

// asCell orders a whole program so that it runs from the top, and ends it with a call of main. After the
// imports, types and constants, each variable and function comes as soon as what it mentions has.
func asCell(nodes []ast.Node) (ordered []ast.Node) {
	var waiting []ast.Node
	var start ast.Node
	for _, node := range nodes {
		if _, ok := node.(*ast.GenDecl); ok {
			ordered = append(ordered, node)
			continue
		}
		waiting = append(waiting, node)
		if function, ok := node.(*ast.FuncDecl); ok && function.Recv == nil && function.Name.Name == "main" {
			start = &ast.ExprStmt{X: &ast.CallExpr{Fun: &ast.Ident{NamePos: node.Pos(), Name: "main"}}}
		}
	}
	for len(waiting) > 0 {
		next := readyFunctions(waiting)
		if next == nil {
			isReady := func(node ast.Node) bool { return !isFunction(node) && !mentionsAny(node, waiting) }
			next = []ast.Node{waiting[max(0, slices.IndexFunc(waiting, isReady))]}
		}
		ordered, waiting = append(ordered, next...), lists.Without(waiting, next...)
	}
	if start != nil {
		ordered = append(ordered, start)
	}
	return ordered
}

// readyFunctions returns the waiting functions that need no waiting variable, even through each other.
func readyFunctions(waiting []ast.Node) []ast.Node {
	ready := lists.Filter(waiting, isFunction)
	for len(ready) > 0 {
		blocked, count := lists.Without(waiting, ready...), len(ready)
		ready = slices.DeleteFunc(ready, func(node ast.Node) bool { return mentionsAny(node, blocked) })
		if len(ready) == count {
			return ready
		}
	}
	return nil
}

func isFunction(node ast.Node) bool {
	_, ok := node.(*ast.FuncDecl)
	return ok
}

// mentionsAny reports whether node has the name of a function or variable that one of the others declares.
func mentionsAny(node ast.Node, others []ast.Node) bool {
	declared := map[string]bool{}
	for _, other := range lists.Without(others, node) {
		switch other := other.(type) {
		case *ast.FuncDecl:
			declared[other.Name.Name] = true
		case *ast.DeclStmt:
			for _, spec := range other.Decl.(*ast.GenDecl).Specs {
				for _, name := range spec.(*ast.ValueSpec).Names {
					declared[name.Name] = true
				}
			}
		}
	}
	for part := range ast.Preorder(node) {
		if name, ok := part.(*ast.Ident); ok && name.Name != "_" && declared[name.Name] {
			return true
		}
	}
	return false
}
