package figures

import (
	"errors"
	"golang.org/x/image/font/sfnt"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

type chart interface{ names() []string }

const maxSide = 200 * vg.Inch

var errPending = errors.New("not drawn yet")
var encodePDF, encodeSVG, printPNG, screenPNG int

func (f Figure) encode(int) ([]byte, error) { return nil, errPending }
func distinct(s []string) []string          { return s }
func quotedList([]string) string            { return "" }
func visible(s string) string               { return s }
func newSheet(settings) text.Handler        { return nil }
func loadFont(string) (*sfnt.Font, error)   { return nil, errPending }

type MissingGlyphError struct {
	Rune rune
	Text string
}

func (e *MissingGlyphError) Error() string { return "missing glyph" }

type Axis struct {
	Label   string
	Percent bool
}
type Estimate struct {
	Label, Run, Group string
	Value, Low, High  float64
	Significant       bool
}
type Tally struct {
	Label              string
	Wins, Ties, Losses int
}
type Curve struct {
	Run    string
	K      []int
	Values []float64
}
type Probe struct {
	Category, Rule string
	Value, Chance  float64
	N              int
	Leaks          bool
}
type Lengths struct {
	Category     string
	Right, Wrong []float64
}
type CostPoint struct {
	Run                    string
	Cost, Value, Low, High float64
}

func Scores(axis Axis, rows []Estimate) Figure               { return Failed(errPending) }
func Gaps(axis Axis, rows []Estimate, margin float64) Figure { return Failed(errPending) }
func Tallies(rows []Tally) Figure                            { return Failed(errPending) }
func Matrix(axis Axis, names []string, gaps [][]float64, significant [][]bool) Figure {
	return Failed(errPending)
}
func Curves(axis Axis, curves []Curve, saturatedFrom float64) Figure { return Failed(errPending) }
func HeatMap(axis Axis, categories, runs []string, values [][]float64, n [][]int) Figure {
	return Failed(errPending)
}
func Probes(rows []Probe) Figure          { return Failed(errPending) }
func OptionLengths(rows []Lengths) Figure { return Failed(errPending) }
func Distribution(axis Axis, draws []float64, estimate, low, high float64) Figure {
	return Failed(errPending)
}
func Costs(cost, score Axis, points []CostPoint) Figure { return Failed(errPending) }
