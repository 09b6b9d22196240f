package amend

import (
	"bytes"
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/astutil"

	"github.com/assay/assay/notebooks/internal/cell/typecheck"
)

var (
	printMethods  = []string{"Error", "String"} // in fmt's order
	encodeMethods = []string{"MarshalJSON", "UnmarshalJSON", "MarshalText", "UnmarshalText"}
)

// refuse fails at the first thing in root that the interpreter would get wrong, and that no rewriting mends.
func (r *rewriter) refuse(root ast.Node) (err error) {
	enter := func(cursor *astutil.Cursor) bool {
		node := cursor.Node()
		r.enterFunction(node)
		reasons := []string{r.unsupported(node)}
		for _, flow := range r.flows(node) {
			reasons = append(reasons, r.lostIn(flow))
		}
		if reason := cmp.Or(reasons...); reason != "" && err == nil {
			err = &typecheck.Error{Pos: node.Pos(), Message: "the interpreter " + reason}
		}
		return true
	}
	astutil.Apply(root, enter, func(cursor *astutil.Cursor) bool {
		r.leaveFunction(cursor.Node())
		return err == nil
	})
	return err
}

func (r *rewriter) unsupported(node ast.Node) string {
	const noGenerics = "has no generics: write it for one type"
	switch node := node.(type) {
	case *ast.FuncType:
		if node.TypeParams != nil {
			return noGenerics
		}
	case *ast.FuncDecl:
		return unsupportedFunction(r.Defs[node.Name].(*types.Func))
	case *ast.TypeSpec:
		if node.TypeParams != nil {
			return noGenerics
		}
	case *ast.BranchStmt:
		if node.Tok == token.GOTO {
			return "has no goto: use a loop"
		}
	case *ast.CommClause:
		if received, ok := node.Comm.(*ast.AssignStmt); ok && len(received.Lhs) == 2 {
			return "cannot tell in a select that a channel is closed: receive outside one, or range over it"
		}
	case *ast.RangeStmt:
		if _, ok := r.TypeOf(node.X).Underlying().(*types.Signature); ok {
			return "cannot range over a function: use one that returns a slice, such as strings.Split"
		}
	case *ast.BinaryExpr:
		return r.comparison(node.X, node.Y)
	case *ast.TypeAssertExpr:
		return r.assertion(node.X, node.Type)
	case *ast.TypeSwitchStmt:
		return r.typeSwitch(node)
	case *ast.CallExpr:
		return cmp.Or(r.errorTest(node), r.goSyntax(node), r.printedTogether(node))
	case *ast.SelectorExpr:
		return unsupportedMethod(r.Selections[node])
	}
	return ""
}

func unsupportedFunction(function *types.Func) string {
	receiver := function.Signature().Recv()
	if receiver == nil {
		if function.Name() == "init" {
			return "would not run init: write its statements in the cell"
		}
		return ""
	}
	if owner := typecheck.Pointee(receiver.Type()); slices.Contains(typecheck.Parts(owner.Underlying()), owner) {
		return "has no methods on a type that holds itself: write a function that takes a " + typecheck.Describe(owner)
	}
	return ""
}

func unsupportedMethod(selection *types.Selection) string {
	switch {
	case selection == nil || selection.Kind() == types.FieldVal:
	case selection.Kind() == types.MethodExpr && isPointer(selection.Recv()):
		return "has no method expressions on pointers: write a function that calls the method"
	case takesPointer(selection) && isScalar(typecheck.Pointee(selection.Recv())):
		return "has no pointer methods on numbers or text: return the new value, or use a struct"
	}
	return ""
}

func isScalar(t types.Type) bool { return is(t, types.IsNumeric|types.IsBoolean|types.IsString) }

func (r *rewriter) comparison(left, right ast.Expr) string {
	if r.Types[left].IsNil() || r.Types[right].IsNil() {
		return ""
	}
	operands := []types.Type{r.TypeOf(left), r.TypeOf(right)}
	if slices.Contains(operands, nil) || !slices.ContainsFunc(operands, types.IsInterface) {
		return ""
	}
	for _, t := range operands {
		if isOwn(t) || isOwnInterface(t) {
			return "cannot compare a " + typecheck.Describe(t) + " through an interface: compare concrete values"
		}
	}
	return ""
}

func (r *rewriter) errorTest(call *ast.CallExpr) string {
	callee := r.compiledCallee(call)
	if packageOf(callee) != "errors" || len(call.Args) != 2 {
		return ""
	}
	if sought := typecheck.Pointee(r.TypeOf(call.Args[1])); callee.Name() != "Join" && isOwn(sought) {
		const format = "hides the type %s from errors.%s: use a variable made by errors.New, or err.(%[1]s)"
		return fmt.Sprintf(format, typecheck.Describe(sought), callee.Name())
	}
	return ""
}

func (r *rewriter) goSyntax(call *ast.CallExpr) string {
	format, operands := r.printCall(call)
	for i, at := range verbsIn(format) {
		if i < len(operands) && bytes.HasSuffix(format[:at+1], []byte("#v")) && holdsOwn(r.TypeOf(operands[i])) {
			return "cannot print a cell's types with %#v: use %+v"
		}
	}
	return ""
}

func (r *rewriter) printedTogether(call *ast.CallExpr) string {
	if !isPrinter(r.compiledCallee(call)) || !r.isSpread(call.Args) {
		return ""
	}
	for result := range r.TypeOf(call.Args[0]).(*types.Tuple).Variables() {
		if slices.ContainsFunc(typecheck.Parts(result.Type()), speaks) {
			return "would lose a String or Error method here: name each result, and print those"
		}
	}
	return ""
}

func (r *rewriter) typeSwitch(statement *ast.TypeSwitchStmt) string {
	var subject ast.Expr
	for part := range ast.Preorder(statement.Assign) {
		if assertion, ok := part.(*ast.TypeAssertExpr); ok && assertion.Type == nil {
			subject = assertion.X
		}
	}
	var reasons []string
	for _, clause := range statement.Body.List {
		for _, kind := range clause.(*ast.CaseClause).List {
			reasons = append(reasons, r.assertion(subject, kind))
		}
	}
	return cmp.Or(reasons...)
}

func (r *rewriter) assertion(subject, kind ast.Expr) string {
	if kind == nil {
		return ""
	}
	switch t := r.TypeOf(kind); {
	case isOwnInterface(t):
		return fmt.Sprintf("cannot test for the interface %s: test for each concrete type", typecheck.Describe(t))
	case isAny(r.TypeOf(subject)):
		return r.confusion(t)
	}
	return ""
}

// confusion says which other type t would pass for once it is in an "any", if there is one.
func (r *rewriter) confusion(t types.Type) string {
	if !isOwn(t) || isAny(t) {
		return ""
	}
	own := typecheck.Pointee(t)
	twin := own.Underlying()
	if _, isStruct := twin.(*types.Struct); isStruct {
		if twin = r.twinOf(own); twin == nil {
			return ""
		}
	}
	const format = "cannot tell %s from %s in an \"any\": convert it, or use an interface with a method"
	return fmt.Sprintf(format, typecheck.Describe(own), typecheck.Describe(twin))
}

// twinOf returns another of the notebook's types with the same fields as t, or nil.
func (r *rewriter) twinOf(t types.Type) types.Type {
	for _, name := range slices.Sorted(slices.Values(r.scope.Names())) {
		other, ok := r.scope.Lookup(name).(*types.TypeName)
		if ok && !types.Identical(other.Type(), t) && types.Identical(other.Type().Underlying(), t.Underlying()) {
			return other.Type()
		}
	}
	return nil
}

// lostIn says what a value would lose on its way into an "any", if its taker could miss it.
func (r *rewriter) lostIn(f flow) string {
	if !isAny(f.to) {
		return ""
	}
	var reasons []string
	for _, part := range typecheck.Parts(f.from) {
		switch taker := packageOf(f.callee); {
		case f.callee == nil:
			reasons = append(reasons, lostMethod(part, slices.Concat(printMethods, encodeMethods)), lostValue(part))
		case strings.HasPrefix(taker, "encoding/"):
			reasons = append(reasons, lostMethod(types.NewPointer(part), encodeMethods))
			reasons = append(reasons, lostEmbedding(part), lostValue(part))
		case isPrinter(f.callee) && !speaks(part):
			reasons = append(reasons, lostValue(part))
		}
	}
	if f.callee == nil {
		reasons = append(reasons, r.confusion(f.from))
	}
	return cmp.Or(reasons...)
}

func lostMethod(t types.Type, names []string) string {
	if name := ownMethod(t, names...); name != "" {
		return fmt.Sprintf("would lose the %s method of %s here: call it yourself", name, typecheck.Describe(t))
	}
	return ""
}

func lostValue(t types.Type) string {
	if isOwnInterface(t) {
		return fmt.Sprintf("cannot pass on what the interface %s holds: use its concrete type", typecheck.Describe(t))
	}
	return ""
}

func lostEmbedding(t types.Type) string {
	structure, ok := t.Underlying().(*types.Struct)
	if _, isNamed := t.(*types.Named); !ok || isNamed && !isOwn(t) {
		return ""
	}
	for i := range structure.NumFields() {
		if member := structure.Field(i); member.Embedded() && structure.Tag(i) == "" {
			const format = "would not flatten the embedded %s: list its fields in %s"
			return fmt.Sprintf(format, member.Name(), typecheck.Describe(t))
		}
	}
	return ""
}
