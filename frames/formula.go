package frames

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"
)

// A formula is arithmetic on whole columns, such as "graph:tokens - vector:tokens". A cell's own
// function is interpreted once for each row, and so is far slower.
type formula struct {
	frame   dataframe.DataFrame
	columns map[string]column // by the identifier that stands for each
}

// A term is a formula's value in every row, with NaN for a missing one.
type term struct {
	values []float64
	isBool bool
}

var errFormula = errors.New("a formula has columns, numbers, + - * /, comparisons, && and ||, abs, log and len; " +
	"for anything else give a func(r frames.Row)")

func evaluate(frame dataframe.DataFrame, name, text string) (series.Series, error) {
	f := formula{frame, map[string]column{}}
	code, err := f.asGo(text)
	if err != nil {
		return series.Series{}, err
	}
	tree, err := parser.ParseExpr(code)
	if err != nil {
		return series.Series{}, fmt.Errorf("cannot read %q: %w", text, errFormula)
	}
	result, err := f.term(tree)
	if err != nil {
		return series.Series{}, fmt.Errorf("in %q: %w", text, err)
	}
	if result.isBool {
		return series.New(result.values, series.Bool, name), nil // gota takes 0, 1 and NaN
	}
	return floatSeries(name, result.values), nil
}

// marks are the characters that end a name.
const marks = " \t\n+-*/()<>=!&|%^,\"'"

var numberOrCall = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|(?:abs|log|len)\()`)
})

// asGo puts an identifier in place of each column's name, which may hold any character. The longest
// name that fits wins, so "no-memory:accuracy" is no subtraction.
func (f formula) asGo(text string) (string, error) {
	var code strings.Builder
	for text != "" {
		name, plain := f.columnAt(text), numberOrCall().FindString(text)
		switch {
		case len(name) > len(plain):
			identifier := "c" + strconv.Itoa(len(f.columns))
			f.columns[identifier], _ = columnOf(f.frame, name) // it is one of the frame's
			code.WriteString(" " + identifier + " ")
			text = text[len(name):]
			continue
		case plain == "" && !strings.Contains(marks, text[:1]):
			word := text[:strings.IndexAny(text+" ", marks)]
			if strings.HasPrefix(text, word+"(") {
				return "", fmt.Errorf("there is no function %q: %w", word, errFormula)
			}
			return "", noColumn(word, f.frame.Names())
		case strings.ContainsAny(text[:1], `"'`), strings.HasPrefix(text, "//"), strings.HasPrefix(text, "/*"):
			return "", fmt.Errorf("cannot read %q: %w", text, errFormula) // Go would read // as a comment
		case plain == "":
			plain = text[:1]
		}
		code.WriteString(strings.ReplaceAll(plain, "\n", " "))
		text = text[len(plain):]
	}
	return code.String(), nil
}

// columnAt returns the longest name of a column that text starts with, as a whole word.
func (f formula) columnAt(text string) (longest string) {
	for _, name := range f.frame.Names() {
		rest, starts := strings.CutPrefix(text, name)
		if whole := rest == "" || strings.Contains(marks, rest[:1]); starts && whole {
			longest = max(longest, name)
		}
	}
	return longest
}

func (f formula) term(node ast.Expr) (term, error) {
	switch node := node.(type) {
	case *ast.ParenExpr:
		return f.term(node.X)
	case *ast.BasicLit:
		x, err := strconv.ParseFloat(node.Value, 64)
		return f.each(func(int) float64 { return x }), err
	case *ast.Ident:
		if c, isColumn := f.columns[node.Name]; isColumn {
			t := f.each(func(row int) float64 { return c.at(row).Float() })
			t.isBool = c.kind == series.Bool
			return t, c.needNumbers("place in a formula but within len()")
		}
	case *ast.UnaryExpr:
		if node.Op == token.SUB {
			return f.mapped(node.X, func(x float64) float64 { return 0 - x })
		}
	case *ast.CallExpr:
		return f.call(node)
	case *ast.BinaryExpr:
		return f.binary(node)
	}
	return term{}, errFormula
}

func (f formula) each(value func(row int) float64) term {
	values := make([]float64, f.frame.Nrow())
	for row := range values {
		values[row] = value(row)
	}
	return term{values: values}
}

func (f formula) mapped(node ast.Expr, change func(float64) float64) (term, error) {
	t, err := f.term(node)
	for row, x := range t.values {
		t.values[row] = change(x)
	}
	return term{values: t.values}, err
}

func (f formula) call(node *ast.CallExpr) (term, error) {
	function, isNamed := node.Fun.(*ast.Ident)
	if !isNamed || len(node.Args) != 1 {
		return term{}, errFormula
	}
	switch function.Name {
	case "abs":
		return f.mapped(node.Args[0], math.Abs)
	case "log":
		return f.mapped(node.Args[0], math.Log)
	case "len":
		return f.lengths(node.Args[0])
	}
	return term{}, errFormula
}

func (f formula) lengths(node ast.Expr) (term, error) {
	name, isName := node.(*ast.Ident)
	if !isName || f.columns[name.Name].kind != series.String {
		return term{}, errors.New("len counts the characters in a column of text")
	}
	c := f.columns[name.Name]
	return f.each(func(row int) float64 {
		if c.isMissing(row) {
			return math.NaN()
		}
		return float64(utf8.RuneCountInString(c.at(row).String()))
	}), nil
}

func isComparison(node ast.Expr) bool {
	binary, isBinary := node.(*ast.BinaryExpr)
	return isBinary && binary.Op.Precedence() == token.EQL.Precedence()
}

func (f formula) binary(node *ast.BinaryExpr) (term, error) {
	if isComparison(node) && isComparison(node.X) {
		return term{}, errors.New("write a < b < c as a < b && b < c")
	}
	operate, givesBool := operation(node.Op)
	if operate == nil {
		return term{}, errFormula
	}
	left, err := f.term(node.X)
	if err != nil {
		return term{}, err
	}
	right, err := f.term(node.Y)
	if err != nil {
		return term{}, err
	}
	for row, y := range right.values {
		left.values[row] = operate(left.values[row], y)
	}
	return term{left.values, givesBool}, nil
}

// operation returns nil for an operator that formulas lack.
func operation(operator token.Token) (operate func(x, y float64) float64, givesBool bool) {
	switch operator {
	case token.ADD:
		return func(x, y float64) float64 { return x + y }, false
	case token.SUB:
		return func(x, y float64) float64 { return x - y }, false
	case token.MUL:
		return func(x, y float64) float64 { return x * y }, false
	case token.QUO:
		return func(x, y float64) float64 { return x / y }, false
	case token.LAND:
		return truthOf(func(x, y float64) bool { return x != 0 && y != 0 }), true
	case token.LOR:
		return truthOf(func(x, y float64) bool { return x != 0 || y != 0 }), true
	}
	if accepts := operators[operator.String()]; accepts != nil {
		return truthOf(func(x, y float64) bool { return accepts(cmp.Compare(x, y)) }), true
	}
	return nil, false
}

// truthOf gives 1 or 0, or NaN if either side is missing.
func truthOf(holds func(x, y float64) bool) func(x, y float64) float64 {
	return func(x, y float64) float64 {
		if math.IsNaN(x) || math.IsNaN(y) {
			return math.NaN()
		}
		truth, _ := number(holds(x, y))
		return truth
	}
}
