package amend

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"github.com/cosmos72/gomacro/imports"
	"github.com/cosmos72/gomacro/xreflect"
	"golang.org/x/tools/go/ast/astutil"

	"github.com/assay/assay/notebooks/internal/cell/typecheck"
)

// constant spells out a constant with the type and value that Go gives it in its place.
func (r *rewriter) constant(known types.TypeAndValue) ast.Expr {
	float := func(value constant.Value, suffix string) string {
		rounded, _ := constant.Float64Val(value)
		return strconv.FormatFloat(rounded, 'e', -1, 64) + suffix
	}
	var literal ast.Expr
	switch value := known.Value; {
	case is(known.Type, types.IsBoolean):
		literal = ast.NewIdent(value.String())
	case is(known.Type, types.IsString):
		literal = text(constant.StringVal(value))
	case is(known.Type, types.IsInteger):
		literal = number(token.INT, constant.ToInt(value).ExactString())
	case is(known.Type, types.IsFloat):
		literal = number(token.FLOAT, float(value, ""))
	default:
		re, im := float(constant.Real(value), ""), float(constant.Imag(value), "i")
		literal = &ast.BinaryExpr{X: number(token.FLOAT, re), Op: token.ADD, Y: number(token.IMAG, im)}
	}
	if _, isNamed := types.Unalias(known.Type).(*types.Named); isNamed { // which the interpreter makes of no bare text
		literal = r.convert(literal, known.Type.Underlying())
	}
	return r.convert(literal, known.Type)
}

func number(kind token.Token, digits string) ast.Expr {
	if digits[0] == '-' {
		return &ast.UnaryExpr{Op: token.SUB, X: number(kind, digits[1:])}
	}
	return &ast.BasicLit{Kind: kind, Value: digits}
}

// name amends the use of a package, of what a dot import brought in, or of a function that is called.
func (r *rewriter) name(name *ast.Ident, cursor *astutil.Cursor) ast.Expr {
	object := r.Uses[name]
	if !r.IsGlobal(object) || cursor.Name() == "Sel" {
		return name
	}
	if pkg, ok := object.(*types.PkgName); ok {
		return r.imported(pkg.Imported().Path())
	}
	if object.Pkg() != nil && object.Pkg().Path() != typecheck.Main {
		return &ast.SelectorExpr{X: r.imported(object.Pkg().Path()), Sel: name}
	}
	if _, isType := object.(*types.TypeName); !isType && cursor.Name() == "Fun" && object.Pkg() != nil {
		return r.uncached(name, r.interpreter.Comp.Type(r.spell(object.Type().Underlying())))
	}
	return name
}

// uncached keeps the interpreter from remembering the function behind a name at the top of a cell. It would
// miss a variable's later functions, and goroutines would race to fill its cache.
func (a *Amender) uncached(name *ast.Ident, signature xreflect.Type) ast.Expr {
	compiler, disguise := a.interpreter.Comp, a.hidden()
	compiler.SetUnderlyingType(compiler.DeclNamedType(disguise), signature)
	return callOf(ast.NewIdent(disguise), name)
}

// Call returns a call of a compiled function that was declared to the interpreter.
func (a *Amender) Call(name string, arguments ...ast.Expr) *ast.CallExpr {
	return callOf(a.uncached(ast.NewIdent(name), a.interpreter.Comp.Binds[name].Type), arguments...)
}

// imported loads a package at its first use, under a name that no variable can take from it.
func (a *Amender) imported(path string) ast.Expr {
	if a.packages[path] == "" {
		name := a.hidden()
		a.interpreter.ImportPackage(imports.PackageName(name), path)
		a.packages[path] = name
	}
	return ast.NewIdent(a.packages[path])
}

// receiver follows the pointers whose methods the interpreter does not find, and copies the receiver of a
// method that is called later.
func (r *rewriter) receiver(selector *ast.SelectorExpr, isCalledNow bool) {
	selection := r.Selections[selector]
	if selection == nil || selection.Kind() != types.MethodVal {
		return
	}
	owner := typecheck.Pointee(selection.Recv())
	_, isStruct := owner.Underlying().(*types.Struct)
	isCopied := !isCalledNow && !takesPointer(selection)
	if isPointer(selection.Recv()) && (isCopied || !isStruct) {
		selector.X = &ast.ParenExpr{X: &ast.StarExpr{X: selector.X}}
	}
	if isCopied {
		selector.X = r.copyOf(selector.X, owner)
	}
}

func takesPointer(method *types.Selection) bool {
	return isPointer(method.Obj().(*types.Func).Signature().Recv().Type())
}

func isPointer(t types.Type) bool {
	_, ok := t.Underlying().(*types.Pointer)
	return ok
}

const largestUint64 = "18446744073709551615"

// keepArithmetic hides the constants for which the interpreter has wrong short cuts. It takes NaN times zero for
// zero, and the largest uint64 for -1.
func (r *rewriter) keepArithmetic(operation *ast.BinaryExpr) {
	if !slices.Contains([]token.Token{token.ADD, token.SUB, token.MUL, token.QUO}, operation.Op) {
		return
	}
	for _, operand := range []*ast.Expr{&operation.X, &operation.Y} {
		known := r.Types[*operand]
		if known.Value == nil || !is(known.Type, types.IsNumeric) {
			continue
		}
		isFloatZero := !is(known.Type, types.IsInteger) && constant.Sign(known.Value) == 0
		if isFloatZero || known.Value.ExactString() == largestUint64 {
			*operand = r.copyOf(*operand, known.Type)
		}
	}
}

// asInts converts indices and sizes, which the interpreter takes only as ints.
func (r *rewriter) asInts(values ...*ast.Expr) {
	for _, value := range values {
		if t := r.TypeOf(*value); is(t, types.IsInteger) && t != types.Typ[types.Int] {
			*value = r.convert(*value, types.Typ[types.Int])
		}
	}
}

func (r *rewriter) call(call *ast.CallExpr) ast.Expr {
	callee := r.Types[call.Fun]
	if len(call.Args) == 1 {
		call.Args[0] = r.withoutOk(call.Args[0])
	}
	switch {
	case callee.IsBuiltin():
		return r.builtin(call)
	case callee.IsType() && r.Types[call.Args[0]].IsNil() && types.IsInterface(callee.Type):
		return r.copyOf(call.Args[0], callee.Type)
	case callee.IsType():
		if r.Types[call.Args[0]].Value != nil { // the interpreter would make every turn's []byte("a") one slice
			call.Args[0] = r.copyOf(call.Args[0], r.TypeOf(call.Args[0]))
		}
	case callee.Type != nil:
		r.printing(call)
		if callee := r.compiledCallee(call); callee != nil && callee.Pkg() == nil && callee.Name() == "Display" {
			call.Args[0] = r.shown(call.Args[0])
		}
		r.passNil(call, callee.Type.Underlying().(*types.Signature))
	}
	return call
}

// withoutOk keeps the interpreter from giving a lone v.(T), m[k] or <-c a second value, and from passing over a
// failed assertion.
func (r *rewriter) withoutOk(value ast.Expr) ast.Expr {
	if !r.Types[value].HasOk() {
		return value
	}
	return r.like(value, r.copyOf(value, r.TypeOf(value)))
}

// passNil gives a variadic function nil, and not an empty slice, for no arguments.
func (r *rewriter) passNil(call *ast.CallExpr, signature *types.Signature) {
	last := signature.Params().Len() - 1
	if signature.Variadic() && len(call.Args) == last && !r.isSpread(call.Args) {
		call.Args = append(call.Args, r.convert(ast.NewIdent("nil"), signature.Params().At(last).Type()))
		call.Ellipsis = call.Rparen
	}
}

// isSpread reports whether values is one call that gives several.
func (r *rewriter) isSpread(values []ast.Expr) bool {
	if len(values) != 1 {
		return false
	}
	_, ok := r.TypeOf(values[0]).(*types.Tuple)
	return ok
}

// builtin supplies the built-in functions that the interpreter lacks, and copy, which gives no count there.
func (r *rewriter) builtin(call *ast.CallExpr) ast.Expr {
	switch name := types.ExprString(ast.Unparen(call.Fun)); name {
	case "make":
		r.asInts(addresses(call.Args[1:])...)
	case "new":
		if value := call.Args[0]; !r.Types[value].IsType() {
			return &ast.UnaryExpr{Op: token.AND, X: r.copyOf(value, r.TypeOf(value))}
		}
	case "append":
		if last := &call.Args[len(call.Args)-1]; call.Ellipsis.IsValid() && is(r.TypeOf(*last), types.IsString) {
			*last = r.convert(*last, r.TypeOf(call))
		}
	case "clear", "copy":
		return r.Call("_"+name, call.Args...)
	case "min", "max":
		t := r.TypeOf(call)
		widest := types.Typ[types.Int64]
		switch {
		case is(t, types.IsString):
			widest = types.Typ[types.String]
		case is(t, types.IsFloat):
			widest = types.Typ[types.Float64]
		case is(t, types.IsUnsigned):
			widest = types.Typ[types.Uint64]
		}
		extreme := r.convert(call.Args[0], widest)
		for _, next := range call.Args[1:] {
			extreme = r.Call("_"+name+"_"+widest.Name(), extreme, r.convert(next, widest))
		}
		return r.convert(extreme, t)
	}
	return call
}

// compiledCallee returns the function or method of a compiled package that call names, or nil.
func (r *rewriter) compiledCallee(call *ast.CallExpr) *types.Func {
	name, _ := ast.Unparen(call.Fun).(*ast.Ident)
	if selector, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok {
		name = selector.Sel
	}
	callee, ok := r.Uses[name].(*types.Func)
	if !ok || packageOf(callee) == typecheck.Main {
		return nil
	}
	return callee
}

func packageOf(function *types.Func) string {
	if function == nil || function.Pkg() == nil {
		return ""
	}
	return function.Pkg().Path()
}
