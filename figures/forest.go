package figures

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot/vg"

	"github.com/assay/assay/internal/lists"
)

// An Estimate is one row of a forest plot.
type Estimate struct {
	// Label names the row. Run picks its colour and marker, and defaults to
	// Label. Group, if set, heads a block of all the rows that share it.
	Label, Run, Group string
	// A NaN Low or High means no interval, and a NaN Value no estimate.
	Value, Low, High float64
	// Significant fills the marker in [Gaps].
	Significant bool
	// Quoted marks a figure that was taken from elsewhere, not measured.
	Quoted bool
}

func isQuoted(e Estimate) bool { return e.Quoted }

// Scores draws a forest plot of estimates with their intervals.
func Scores(axis Axis, rows []Estimate) Figure {
	c, values, err := newForest(axis, rows)
	if err != nil {
		return Failed(err)
	}
	f := newRowFigure(c, c.length(), "Markers show scores, and lines their intervals.")
	if slices.ContainsFunc(rows, isQuoted) {
		f.Caption += quotedCaption
	}
	from, to := axis.span(values...)
	showAxis(&f.Plot.X, axis.title(), from, to, roundTicks{})
	return f.described("Dot plot", axis.name()+" of each run",
		facts(c.rows, func(e Estimate) string { return axis.amount(e.Value) }))
}

// Gaps draws a forest plot of differences against zero, and against ±margin if
// that is positive. A long label such as "run a − run b" breaks at the minus
// sign. Rows without a Run are black, since a gap belongs to two runs.
func Gaps(axis Axis, rows []Estimate, margin float64) Figure {
	c, values, err := newForest(axis, rows)
	if err != nil {
		return Failed(err)
	}
	c.gaps = true
	caption := "Markers show gaps, and lines their intervals. A filled marker is a significant gap."
	if margin = axis.scaled(margin); margin > 0 {
		c.margin = margin
		caption += " The shaded band is the margin of " + c.marginLabel() + "."
	}
	f := newRowFigure(c, c.length(), caption)
	low, high := extent(append(values, -c.margin, c.margin))
	pad := 0.06 * cmp.Or(high-low, axis.scaled(0.5))
	showAxis(&f.Plot.X, axis.gapTitle(), low-pad, high+pad, roundTicks{})
	return f.described("Dot plot", cmp.Or(axis.gapTitle(), "Gaps"), facts(c.rows, func(e Estimate) string {
		if e.Significant {
			return signed(e.Value, c.places) + ", significant"
		}
		return signed(e.Value, c.places) + ", not significant"
	}))
}

type forest struct {
	rows   []Estimate // scaled
	places int
	gaps   bool
	margin float64
}

// newForest also returns every scaled number, for the axis to span.
func newForest(axis Axis, rows []Estimate) (c forest, values []float64, err error) {
	for _, e := range rows {
		if err := checkInterval(e.Label, e.Low, e.High); err != nil {
			return c, nil, err
		}
		e.Value, e.Low, e.High = axis.scaled(e.Value), axis.scaled(e.Low), axis.scaled(e.High)
		c.rows, values = append(c.rows, e), append(values, e.Value, e.Low, e.High)
	}
	if !anyFinite(values) {
		return c, nil, nothingToDraw("estimates").Err
	}
	c.places = axis.places(values...)
	return c, values, nil
}

func checkInterval(name string, low, high float64) error {
	if low > high {
		return fmt.Errorf("the interval of %q runs backwards, from %g to %g", name, low, high)
	}
	return nil
}

func (c forest) groups() []string {
	return lists.Unique(lists.Map(c.rows, func(e Estimate) string { return e.Group }))
}

// length counts rows and headings.
func (c forest) length() int {
	return len(c.rows) + len(slices.DeleteFunc(c.groups(), func(group string) bool { return group == "" }))
}

func (c forest) names() (names []string) {
	for _, e := range c.rows {
		names = append(names, e.Label, cmp.Or(e.Run, e.Label), cmp.Or(e.Group, e.Label))
	}
	return names
}

func (c forest) marginLabel() string { return "±" + strconv.FormatFloat(c.margin, 'g', 4, 64) }

func (c forest) layout(s *sheet) (layout, error) {
	looks := s.looks(lists.Map(c.rows, func(e Estimate) string { return cmp.Or(e.Run, e.Label) }))
	sorted := slices.Clone(c.rows)
	slices.SortStableFunc(sorted, func(a, b Estimate) int {
		return cmp.Compare(s.rank(a.Label, a.Run), s.rank(b.Label, b.Run))
	})
	blocks := map[string][]row{}
	for _, e := range sorted {
		l := looks[cmp.Or(e.Run, e.Label)]
		if c.gaps && e.Run == "" && !slices.Contains(s.runs, e.Label) {
			l = neutral()
		}
		blocks[e.Group] = append(blocks[e.Group], c.row(e, l))
	}
	// Rows without a group come first, where no heading seems to claim them.
	table := rowChart{pitch: 10, rows: blocks[""]}
	groups := c.groups()
	for _, group := range pick(groups, s.ordered(groups)) {
		if group != "" {
			table.rows = append(append(table.rows, row{label: group}), blocks[group]...)
		}
	}
	if c.gaps {
		table.behind = c.drawReferences
		table.key = []keyEntry{markerKey("significant", neutral(), true), markerKey("not significant", neutral(), false)}
		if c.margin > 0 {
			table.key = append(table.key, patchKey("margin "+c.marginLabel(), shade))
		}
	}
	if !c.gaps && slices.ContainsFunc(c.rows, isQuoted) {
		table.key = []keyEntry{quotedKey()}
	}
	return table.layout(s)
}

func (c forest) row(e Estimate, l look) row {
	value := number(e.Value, c.places)
	if c.gaps {
		value = signed(e.Value, c.places)
	}
	filled := e.Significant || !c.gaps && !e.Quoted
	notes := []string{value, interval(e.Low, e.High, c.places)}
	return row{label: marked(e.Label, e.Quoted), notes: notes, draw: func(a area, y vg.Length) {
		if lists.Finite(e.Low, e.High) {
			a.StrokeLine2(solid(l.colour, strokeWidth), a.x(e.Low), y, a.x(e.High), y)
		}
		if !math.IsNaN(e.Value) {
			a.markRow(l, e.Value, y, filled)
		}
	}}
}

func (c forest) drawReferences(a area) {
	if c.margin > 0 {
		a.fill(shade, a.x(-c.margin), a.Min.Y+hairline/2, a.x(c.margin), a.Max.Y)
		a.rule(broken(muted, hairline), -c.margin)
		a.rule(broken(muted, hairline), c.margin)
	}
	a.rule(solid(ink, hairline), 0)
}
