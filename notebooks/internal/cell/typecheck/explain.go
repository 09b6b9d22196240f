package typecheck

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strings"

	"github.com/assay/assay/internal/words"
)

// An Error is a fault at a place in a cell.
type Error struct {
	Pos     token.Pos
	Message string
}

func (e *Error) Error() string { return e.Message }

// generic holds, for each of Go's generic packages, what to use in its place.
var generic = map[string]string{
	"slices": "use sort.Strings, sort.Float64s, sort.Slice, floats.Max or a loop",
	"maps":   "range over the map",
	"cmp":    "compare with <",
}

// foreign holds Go's words for Python's.
var foreign = map[string]string{
	"True": "true", "False": "false", "None": "nil", "str": "fmt.Sprint", "float": "float64",
}

func notBuiltIn(importPath string) error {
	if advice, ok := generic[importPath]; ok {
		return fmt.Errorf("package %s is generic, and the interpreter has no generics: %s", importPath, advice)
	}
	advice := "docs/notebooks.md lists those that are, and how to add one"
	if whole := pathOf(importPath); whole != "" {
		advice = fmt.Sprintf("did you mean %q?", whole)
	} else if nearest, ok := words.Nearest(importPath, Importable()); ok {
		advice = fmt.Sprintf("did you mean %q?", nearest)
	}
	return fmt.Errorf("package %q is not built into this kernel: %s", importPath, advice)
}

// pathOf returns the path of a built-in package with the given name, or "".
func pathOf(name string) string {
	for _, importPath := range slices.Concat(Ready(), Importable()) {
		if path.Base(importPath) == name {
			return importPath
		}
	}
	return ""
}

// explain rewords the checker's complaint where it can name a remedy.
func (step *Step) explain(fault types.Error, nodes []ast.Node) error {
	for _, node := range nodes {
		for part := range ast.Preorder(node) {
			if message := step.reword(fault, part); message != "" {
				return &Error{fault.Pos, message}
			}
		}
	}
	return &Error{fault.Pos, fault.Msg + frameAdvice(fault.Msg) + step.outdatedType(fault)}
}

// frameAdvice answers those who index, measure or range over a dataframe as they would in pandas.
func frameAdvice(message string) string {
	switch {
	case !strings.Contains(message, "type dataframe.DataFrame)"):
	case strings.HasPrefix(message, "cannot index"), strings.HasPrefix(message, "cannot slice"):
		return "\nFor a column use its Col method, for several frames.Select, and for rows frames.Query."
	case strings.HasSuffix(message, "built-in len"), strings.HasPrefix(message, "cannot range"):
		return "\nIts Nrow method counts the rows, and Maps lists them."
	}
	return ""
}

// reword returns a better message if fault is about node, and otherwise "".
func (step *Step) reword(fault types.Error, node ast.Node) string {
	isMissing := strings.Contains(fault.Msg, "undefined") || strings.Contains(fault.Msg, "not exported")
	switch node := node.(type) {
	case *ast.SelectorExpr:
		if isMissing && node.Sel.Pos() == fault.Pos {
			return step.missingMember(node)
		}
	case *ast.Ident:
		if node.Pos() == fault.Pos && fault.Msg == "undefined: "+node.Name {
			return step.missingName(node)
		}
	case *ast.CompositeLit:
		for _, element := range node.Elts {
			if pair, ok := element.(*ast.KeyValueExpr); ok && pair.Pos() == fault.Pos {
				return step.missingField(fault, node, pair)
			}
		}
	case *ast.CallExpr:
		results, ok := step.TypeOf(node).(*types.Tuple)
		if ok && strings.HasPrefix(fault.Msg, "multiple-value") && node.Pos() == fault.Pos {
			return droppedResult(node, results.Len())
		}
		return step.wrongArgument(fault, node)
	case *ast.AssignStmt:
		return step.mismatch(fault, node, len(node.Lhs), node.Rhs)
	case *ast.ValueSpec:
		return step.mismatch(fault, node, len(node.Names), node.Values)
	}
	return ""
}

// wrongArgument shows how a function is called, if fault is that one of call's arguments has another type.
func (step *Step) wrongArgument(fault types.Error, call *ast.CallExpr) string {
	signature, isFunction := step.TypeOf(call.Fun).(*types.Signature)
	at := slices.IndexFunc(call.Args, func(argument ast.Expr) bool { return argument.Pos() == fault.Pos })
	if !isFunction || at < 0 || !strings.HasSuffix(fault.Msg, "in argument to "+types.ExprString(call.Fun)) {
		return ""
	}
	last := signature.Params().Len() - 1
	isRest := signature.Variadic() && at == last
	if isRest && types.Identical(step.TypeOf(call.Args[at]), signature.Params().At(at).Type()) {
		return fault.Msg + "\nPut ... after a slice to give its items one by one."
	}
	var parameters []string
	for parameter := range signature.Params().Variables() {
		parameters = append(parameters, Describe(parameter.Type()))
	}
	if signature.Variadic() {
		parameters[last] = "..." + strings.TrimPrefix(parameters[last], "[]")
	}
	return fmt.Sprintf("%s\nIt takes (%s).%s", fault.Msg, strings.Join(parameters, ", "), step.outdatedType(fault))
}

func (step *Step) mismatch(fault types.Error, statement ast.Node, taken int, values []ast.Expr) string {
	isHere := statement.Pos() <= fault.Pos && fault.Pos < statement.End()
	if !isHere || len(values) != 1 || !strings.HasPrefix(fault.Msg, "assignment mismatch") {
		return ""
	}
	call, isCall := values[0].(*ast.CallExpr)
	if results, ok := step.TypeOf(values[0]).(*types.Tuple); ok && isCall && results.Len() > taken {
		return droppedResult(call, results.Len())
	}
	t := step.TypeOf(values[0])
	if hasErrField := t != nil && CarriesFailure(t) && !types.IsInterface(t); isCall && hasErrField {
		return fmt.Sprintf("%s returns one value, with any failure in its Err: leave out the second name",
			types.ExprString(call.Fun))
	}
	return ""
}

func droppedResult(call *ast.CallExpr, results int) string {
	const format = `%s returns %d values: name each, as in "value, err := %[1]s(...)"`
	return fmt.Sprintf(format, types.ExprString(call.Fun), results)
}

func (step *Step) missingField(fault types.Error, literal *ast.CompositeLit, pair *ast.KeyValueExpr) string {
	t := step.TypeOf(literal)
	if t == nil || !strings.HasPrefix(fault.Msg, "unknown field") {
		return ""
	}
	name := types.ExprString(pair.Key)
	return fmt.Sprintf("%s has no field %s%s", Describe(t), name, suggest(name, step.scope.selectable(t)))
}

func (step *Step) missingMember(selector *ast.SelectorExpr) string {
	owner, name := types.ExprString(selector.X), selector.Sel.Name
	if bare, ok := selector.X.(*ast.Ident); ok {
		if pkg, ok := step.Uses[bare].(*types.PkgName); ok {
			return fmt.Sprintf("package %s has no %s%s", owner, name, suggest(name, membersOf(pkg.Imported())))
		}
	}
	t := step.TypeOf(selector.X)
	if t == nil {
		return ""
	}
	advice := suggest(name, step.scope.selectable(t))
	if advice == "" {
		advice = step.otherMembers(t, owner, name)
	}
	if verb := step.functionOn(t, name); verb != "" {
		advice = fmt.Sprintf(": did you mean %s(%s, ...)?", verb, owner)
	}
	if hidden := pathOf(owner); hidden != "" && step.scope.library.member(step.scope.library.pkg(hidden), name) != nil {
		advice = fmt.Sprintf(": your %s hides the package, which import %q brings back", owner, hidden)
	}
	return fmt.Sprintf("%s (%s) has no field or method %s%s", owner, Describe(t), name, advice)
}

// otherMembers says what a t has, for a name that is like none of its members.
func (step *Step) otherMembers(t types.Type, owner, name string) string {
	if Describe(t) == "dataframe.DataFrame" {
		const format = "\nA column is %[1]s.Col(%[2]q), their names are %[1]s.Names(), and the shape is %[1]s.Dims(). " +
			"The verbs are in package frames; docs/dataframes.md sets them beside pandas'."
		return fmt.Sprintf(format, owner, name)
	}
	const mostListed = 12
	members := slices.Compact(slices.Sorted(slices.Values(step.scope.selectable(t))))
	if len(members) == 0 || len(members) > mostListed {
		return ""
	}
	return ": it has " + words.All(members)
}

// functionOn returns the toolkit's function that is spelt like name and takes a t first, as frames.Head does, or "".
func (step *Step) functionOn(t types.Type, name string) string {
	library := step.scope.library
	for _, importPath := range Ready() {
		if !strings.HasPrefix(importPath, toolkit) {
			continue
		}
		pkg := library.pkg(importPath)
		for _, member := range membersOf(pkg) {
			if words.Bare(member) != words.Bare(name) {
				continue
			}
			signature, ok := library.member(pkg, member).Type().(*types.Signature)
			if ok && signature.Params().Len() > 0 && types.Identical(signature.Params().At(0).Type(), t) {
				return path.Base(importPath) + "." + member
			}
		}
	}
	return ""
}

func (step *Step) missingName(name *ast.Ident) string {
	if _, ok := generic[name.Name]; ok {
		return notBuiltIn(name.Name).Error()
	}
	known := step.scope.Names()
	for other, object := range step.Defs {
		if object != nil && object.Parent() != nil && other.Pos() < name.Pos() {
			known = append(known, other.Name)
		}
	}
	advice := suggest(name.Name, known)
	if word, ok := foreign[name.Name]; ok {
		advice = ": Go has " + word
	} else if importPath := pathOf(name.Name); importPath != "" {
		advice = fmt.Sprintf(": for the package, import %q", importPath)
	} else if step.isAssigned(name) {
		advice += fmt.Sprintf("\nA new variable is declared with %s := ...", name.Name)
	}
	return "undefined: " + name.Name + advice
}

// isAssigned reports whether name is on the left of the step's "=".
func (step *Step) isAssigned(name *ast.Ident) bool {
	assignment, ok := step.first.(*ast.AssignStmt)
	return ok && assignment.Tok == token.ASSIGN && slices.Contains(assignment.Lhs, ast.Expr(name))
}

// outdatedType explains a complaint that names a type which has since been declared otherwise.
func (step *Step) outdatedType(fault types.Error) string {
	for _, object := range step.Uses {
		named, ok := object.(*types.Var)
		if !ok || !step.IsGlobal(named) {
			continue
		}
		for _, part := range Parts(named.Type()) {
			if own, ok := part.(*types.Named); ok && IsOwn(own) && !step.IsGlobal(own.Obj()) {
				if name := own.Obj().Name(); strings.Contains(fault.Msg, name) {
					const format = "\n%s was made before %s was declared again: run the cell that makes %[1]s again"
					return fmt.Sprintf(format, named.Name(), name)
				}
			}
		}
	}
	return ""
}

func suggest(name string, known []string) string {
	slices.Sort(known)
	if nearest, ok := words.Nearest(name, known); ok {
		return fmt.Sprintf(": did you mean %s?", nearest)
	}
	return ""
}
