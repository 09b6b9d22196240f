package amend

import (
	"go/ast"
	"go/constant"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/assay/assay/notebooks/internal/cell/typecheck"
)

func isPrinter(callee *types.Func) bool {
	return packageOf(callee) == "fmt" || packageOf(callee) == "log"
}

// printCall returns what a call prints, and its format if that is a constant.
func (r *rewriter) printCall(call *ast.CallExpr) (format []byte, operands []ast.Expr) {
	callee := r.compiledCallee(call)
	if !isPrinter(callee) || strings.Contains(strings.ToLower(callee.Name()), "scan") {
		return nil, nil
	}
	first := callee.Signature().Params().Len() - 1
	if !callee.Signature().Variadic() || call.Ellipsis.IsValid() || len(call.Args) <= first {
		return nil, nil
	}
	if strings.HasSuffix(callee.Name(), "f") && r.Types[call.Args[first-1]].Value != nil {
		format = []byte(constant.StringVal(r.Types[call.Args[first-1]].Value))
	}
	return format, call.Args[first:]
}

// printing shows fmt the methods, field names and type names of a cell's values, which reflection does not have.
func (r *rewriter) printing(call *ast.CallExpr) {
	format, operands := r.printCall(call)
	verbs := verbsIn(format)
	for i, operand := range operands {
		t, asksType := r.TypeOf(operand), i < len(verbs) && format[verbs[i]] == 'T'
		if asksType && !types.IsInterface(t) && holdsOwn(t) {
			format[verbs[i]], operands[i] = 's', text(types.TypeString(t, (*types.Package).Name))
			call.Args[len(call.Args)-len(operands)-1] = text(string(format))
		} else if !asksType {
			operands[i] = r.printable(operand, t)
		}
	}
}

// richMethods are those by which a value shows as more than text.
var richMethods = []string{"HTML", "Image", "JPEG", "JSON", "JavaScript", "Latex", "Markdown", "PDF", "PNG", "SVG"}

// shown lets a value that a cell displays speak through the cell's String and Error methods.
func (r *rewriter) shown(value ast.Expr) ast.Expr {
	value = r.withoutOk(value)
	t := r.TypeOf(value)
	if t == nil || !slices.ContainsFunc(typecheck.Parts(t), speaks) || ownMethod(t, richMethods...) != "" {
		return value
	}
	if failure, _, _ := types.LookupFieldOrMethod(t, true, nil, "Err"); failure != nil {
		return value // for the cell to check
	}
	return r.printable(value, t)
}

func speaks(t types.Type) bool { return ownMethod(t, printMethods...) != "" }

func holdsOwn(t types.Type) bool { return slices.ContainsFunc(typecheck.Parts(t), isOwn) }

// verbsIn returns where each verb of a format is, unless the format does not take its arguments in turn.
func verbsIn(format []byte) (verbs []int) {
	for i := 0; i < len(format); i++ {
		if format[i] != '%' {
			continue
		}
		for i++; i < len(format) && strings.IndexByte("+-# .0123456789", format[i]) >= 0; {
			i++
		}
		switch {
		case i == len(format) || format[i] == '*' || format[i] == '[':
			return nil
		case format[i] != '%':
			verbs = append(verbs, i)
		}
	}
	return verbs
}

// A layout is the type of a printed value, and those of its parts that have a cell's Error or String method.
type layout struct {
	whole    types.Type
	speakers []types.Type
}

func (r *rewriter) printable(value ast.Expr, t types.Type) ast.Expr {
	if ownMethod(t, "Error") != "" {
		return r.held(r.copyOf(value, t), types.Universe.Lookup("error").Type()) // so that %w takes it
	}
	if !needsLayout(t) {
		return value
	}
	r.count++
	shape, arguments := layout{whole: t}, []ast.Expr{integer(r.count), r.sliceOf(value, t)}
	for _, part := range typecheck.Parts(t) {
		if name := ownMethod(part, printMethods...); name != "" {
			said := callOf(&ast.SelectorExpr{X: ast.NewIdent("v"), Sel: ast.NewIdent(name)})
			speak := function(&ast.ReturnStmt{Results: []ast.Expr{said}})
			speak.Type.Params.List = []*ast.Field{field("v", r.spell(part))}
			speak.Type.Results = &ast.FieldList{List: []*ast.Field{{Type: r.spell(types.Typ[types.String])}}}
			shape.speakers, arguments = append(shape.speakers, part), append(arguments, speak)
		}
	}
	r.layouts.Store(r.count, shape)
	return callOf(ast.NewIdent(printedName), arguments...)
}

// needsLayout reports whether fmt would misprint a t.
func needsLayout(t types.Type) bool {
	return slices.ContainsFunc(typecheck.Parts(t), func(part types.Type) bool {
		if structure, ok := part.Underlying().(*types.Struct); ok {
			for member := range structure.Fields() {
				if !member.Exported() && member.Pkg().Path() == typecheck.Main {
					return true
				}
			}
		}
		return speaks(part)
	})
}

// printed wraps the one element of slice for fmt. There is a method for each of the layout's speakers.
func (a *Amender) printed(number int, slice any, methods ...any) any {
	stored, _ := a.layouts.Load(number)
	shape := stored.(layout)
	return &printed{value: reflect.ValueOf(slice).Index(0), t: shape.whole, speakers: shape.speakers, methods: methods}
}
