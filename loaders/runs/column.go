package runs

import (
	"math"
	"slices"
	"strconv"

	"github.com/go-gota/gota/series"
	"gonum.org/v1/gonum/floats"
)

// A Kind is the type of a column's values.
type Kind int

// The kinds. A list or an object is Text that holds JSON.
const (
	Text Kind = iota
	Float
	Int
	Bool
)

// A Column is a named, typed value for each question. It is the caller's own copy.
type Column struct {
	Name    string
	Kind    Kind
	Texts   []string  // as written; "" where there is no value. It may be nil if there are Numbers.
	Numbers []float64 // nil for Text; NaN where there is no value; true is 1
}

// Len returns the number of cells.
func (c Column) Len() int { return max(len(c.Texts), len(c.Numbers)) }

// Has reports whether the ith cell has a value.
func (c Column) Has(i int) bool {
	if c.Kind == Text {
		return c.Texts[i] != ""
	}
	return !math.IsNaN(c.Numbers[i])
}

// IsEmpty reports whether no cell has a value.
func (c Column) IsEmpty() bool {
	for i := range c.Len() {
		if c.Has(i) {
			return false
		}
	}
	return true
}

// Label returns the ith cell as text, with equal values spelled alike, or "".
func (c Column) Label(i int) string {
	switch {
	case !c.Has(i):
		return ""
	case c.Kind == Text:
		return c.Texts[i]
	case c.Kind == Bool:
		return strconv.FormatBool(c.Numbers[i] == 1)
	}
	return strconv.FormatFloat(c.Numbers[i], 'f', -1, 64)
}

// Labels returns every cell as [Column.Label] does.
func (c Column) Labels() []string {
	labels := make([]string, c.Len())
	for i := range labels {
		labels[i] = c.Label(i)
	}
	return labels
}

// Pick returns the cells at the given places, and no value for a place of -1.
func (c Column) Pick(places []int) Column {
	c.Texts, c.Numbers = pick(c.Texts, places, ""), pick(c.Numbers, places, math.NaN())
	return c
}

func pick[T any](values []T, places []int, missing T) []T {
	if values == nil {
		return nil
	}
	picked := slices.Repeat([]T{missing}, len(places))
	for i, place := range places {
		if place >= 0 {
			picked[i] = values[place]
		}
	}
	return picked
}

// Series returns the column for a gota dataframe.
func (c Column) Series() series.Series {
	switch c.Kind {
	case Text:
		texts := series.New(c.Texts, series.String, c.Name)
		for i, text := range c.Texts {
			if text == "NaN" {
				// gota reads that text as missing, unless it comes from an element.
				texts.Elem(i).Set(texts.Elem(i))
			}
		}
		return texts
	case Float:
		return series.New(c.Numbers, series.Float, c.Name)
	}
	// gota takes a missing integer or boolean only as the text NaN.
	labels := c.Labels()
	for i, label := range labels {
		if label == "" {
			labels[i] = "NaN"
		}
	}
	if c.Kind == Bool {
		return series.New(labels, series.Bool, c.Name)
	}
	return series.New(labels, series.Int, c.Name)
}

// wider returns the kind that holds the values of both.
func wider(a, b Kind) Kind {
	switch {
	case a == b:
		return a
	case a == Text || b == Text:
		return Text
	}
	return Float
}

func (r *Run) textColumn(name string, of func(Row) string) Column {
	c := Column{Name: name, Texts: make([]string, r.Len())}
	for i := range c.Texts {
		c.Texts[i] = of(r.Row(i))
	}
	return c
}

func (r *Run) numberColumn(name string, kind Kind, of func(Row) float64) Column {
	c := Column{Name: name, Kind: kind, Numbers: make([]float64, r.Len())}
	for i := range c.Numbers {
		c.Numbers[i] = of(r.Row(i))
	}
	return c
}

// fieldColumn gathers a field for each question. Over trials, a number is their mean and a text the
// first that any has.
func (r *Run) fieldColumn(name string, from reading) Column {
	c := r.textColumn(name, from.firstText)
	found := slices.DeleteFunc(slices.Clone(from.columns), func(c *Column) bool { return c == nil })
	c.Kind = found[0].Kind
	for _, other := range found {
		c.Kind = wider(c.Kind, other.Kind)
	}
	if c.Kind == Text {
		return c
	}
	c.Numbers = r.numberColumn(name, c.Kind, from.number).Numbers
	if slices.ContainsFunc(c.Numbers, func(x float64) bool { return x-math.Floor(x) > 0 }) {
		c.Kind = Float
	}
	return c
}

func (from reading) number(q Row) float64 {
	if q.NumTrials() == 0 {
		if c, i := from.cell(q); c != nil {
			return c.Numbers[i]
		}
		return math.NaN()
	}
	var numbers []float64
	for _, trial := range q.Trials() {
		if x := from.number(trial); !math.IsNaN(x) {
			numbers = append(numbers, x)
		}
	}
	// Equal values must stay exact, and the order of the trials must not show in the last digit.
	if slices.Sort(numbers); len(numbers) > 0 && numbers[0] == numbers[len(numbers)-1] {
		return numbers[0]
	}
	return floats.Sum(numbers) / float64(len(numbers))
}

func (from reading) firstText(q Row) string {
	text := from.text(q)
	for trial := 0; trial < q.NumTrials() && text == ""; trial++ {
		text = from.text(q.Trial(trial))
	}
	return text
}
