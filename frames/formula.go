package frames

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"math"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"
)

// A formula is arithmetic on whole columns, such as "graph:tokens - vector:tokens". A cell's own
// function is interpreted once for each row, and so is far slower.
type formula struct {
	frame dataframe.DataFrame
	// These go by the identifier that stands for each.
	columns map[string]column
	texts   map[string]string
}

// A term is a formula's value in every row, with NaN for a missing one.
type term struct {
	values []float64
	isBool bool
}

var errFormula = errors.New("a formula has columns, numbers, + - * /, comparisons such as ==, in [...], " +
	"&&, || and !, abs, log and len; for anything else use a func(r frames.Row)")

func (t term) series(name string) series.Series {
	if t.isBool {
		return series.New(t.values, series.Bool, name) // gota takes 0, 1 and NaN
	}
	return floatSeries(name, t.values)
}

func evaluate(frame dataframe.DataFrame, text string) (term, error) {
	f := formula{frame, map[string]column{}, map[string]string{}}
	code, err := f.asGo(text)
	if err != nil {
		return term{}, err
	}
	tree, err := parser.ParseExpr(code)
	if err != nil {
		return term{}, fmt.Errorf("cannot read %q: %w", text, errFormula)
	}
	result, err := f.term(tree)
	if err != nil {
		return term{}, fmt.Errorf("in %q: %w", text, err)
	}
	return result, nil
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
			return f.numbersOf(c)
		}
		if text, isText := f.texts[node.Name]; isText {
			return term{}, fmt.Errorf("the text %q can only be compared with a column of text", text)
		}
	case *ast.UnaryExpr:
		if node.Op == token.SUB {
			return f.mapped(node.X, func(x float64) float64 { return 0 - x })
		}
		if node.Op == token.NOT {
			return f.negation(node.X)
		}
	case *ast.CallExpr:
		return f.call(node)
	case *ast.BinaryExpr:
		return f.binary(node)
	}
	return term{}, errFormula
}

func (f formula) numbersOf(c column) (term, error) {
	const exactUpTo = 1 << 53
	if err := c.needNumbers("place in arithmetic"); err != nil {
		return term{}, err
	}
	t := f.each(func(row int) float64 { return c.at(row).Float() })
	if c.kind == series.Int && slices.ContainsFunc(t.values, func(x float64) bool { return math.Abs(x) >= exactUpTo }) {
		return term{}, fmt.Errorf("column %q has integers that a formula would round: compare them with Filter", c.name)
	}
	return term{t.values, c.kind == series.Bool}, nil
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
	textAt := f.textOf(node)
	if textAt == nil {
		return term{}, errors.New("len counts the characters in a column of text")
	}
	return f.each(func(row int) float64 {
		if text, present := textAt(row); present {
			return float64(utf8.RuneCountInString(text))
		}
		return math.NaN()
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
	if left, isUnary := node.X.(*ast.UnaryExpr); isComparison(node) && isUnary && left.Op == token.NOT {
		return term{}, errNegation // Python negates the comparison, and Go its left side
	}
	if list, isList := listIn(node.Y); isList && isComparison(node) {
		return f.membership(node, list)
	}
	if a, b := f.textOf(node.X), f.textOf(node.Y); isComparison(node) && a != nil && b != nil {
		return f.compareTexts(a, b, operators[node.Op.String()]), nil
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

// A textTerm gives a row's text, unless that is missing.
type textTerm func(row int) (text string, present bool)

// textOf returns nil unless node is a text or a column of text.
func (f formula) textOf(node ast.Expr) textTerm {
	name, isName := ast.Unparen(node).(*ast.Ident)
	if !isName {
		return nil
	}
	if text, isText := f.texts[name.Name]; isText {
		return func(int) (string, bool) { return text, true }
	}
	if c := f.columns[name.Name]; c.kind == series.String {
		return func(row int) (string, bool) { return c.at(row).String(), !c.isMissing(row) }
	}
	return nil
}

func (f formula) compareTexts(left, right textTerm, accepts func(order int) bool) term {
	t := f.each(func(row int) float64 {
		a, hasA := left(row)
		b, hasB := right(row)
		if !hasA || !hasB {
			return math.NaN()
		}
		return truth(accepts(cmp.Compare(a, b)))
	})
	return term{t.values, true}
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
		return decidedBy(false), true
	case token.LOR:
		return decidedBy(true), true
	}
	accepts := operators[operator.String()]
	if accepts == nil {
		return nil, false
	}
	return func(x, y float64) float64 {
		if math.IsNaN(x) || math.IsNaN(y) {
			return math.NaN()
		}
		return truth(accepts(cmp.Compare(x, y)))
	}, true
}

// decidedBy returns || for true, and && for false. As in SQL, one side can decide though the other is missing.
func decidedBy(decisive bool) func(x, y float64) float64 {
	decides := func(x float64) bool { return !math.IsNaN(x) && (x != 0) == decisive }
	return func(x, y float64) float64 {
		switch {
		case decides(x) || decides(y):
			return truth(decisive)
		case math.IsNaN(x) || math.IsNaN(y):
			return math.NaN()
		}
		return truth(!decisive)
	}
}

func truth(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}
