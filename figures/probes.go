package figures

import (
	"fmt"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/assay/assay/internal/lists"
)

// A Probe is how well one rule that never reads the question scores in one category.
type Probe struct {
	Category, Rule string
	// Value and Chance are fractions.
	Value, Chance float64
	N             int
	// Leaks says that Value is significantly above Chance.
	Leaks bool
}

// Probes draws each rule's accuracy as a stem from chance, in one row for each category.
func Probes(rows []Probe) Figure {
	percent := Axis{Label: "Accuracy of the blind rule", Percent: true}
	c := probes{byCategory: map[string][]Probe{}}
	var values []float64
	for _, p := range rows {
		if slices.ContainsFunc(c.byCategory[p.Category], func(q Probe) bool { return q.Rule == p.Rule }) {
			return Failed(fmt.Errorf("the rule %q appears twice in the category %q", p.Rule, p.Category))
		}
		p.Value, p.Chance = percent.scaled(p.Value), percent.scaled(p.Chance)
		c.byCategory[p.Category] = append(c.byCategory[p.Category], p)
		values = append(values, p.Value, p.Chance)
	}
	if !anyFinite(values) {
		return nothingToDraw("probes")
	}
	c.categories = lists.Unique(lists.Map(rows, func(p Probe) string { return p.Category }))
	c.rules = lists.Unique(lists.Map(rows, func(p Probe) string { return p.Rule }))
	f := newRowFigure(c, len(c.categories), "Each stem runs from chance to the accuracy of one rule. "+
		"A filled marker is significantly above chance.")
	if slices.Contains(c.rules, "overlap") {
		f.Caption += " Overlap picks the option with the largest share of its words in the question."
	}
	from, to := percent.span(append(values, 0)...)
	showAxis(&f.Plot.X, percent.title(), from, to, roundTicks{})
	var leaks []string
	for _, p := range rows {
		if p.Leaks {
			leaks = append(leaks, fmt.Sprintf("%s: %s scores %s, against %s by chance", p.Category, p.Rule,
				percent.amount(percent.scaled(p.Value)), percent.amount(percent.scaled(p.Chance))))
		}
	}
	if leaks == nil {
		leaks = []string{"No rule is significantly above chance"}
	}
	return f.described("Stem plot", "Blind rules against chance", leaks)
}

type probes struct {
	categories, rules []string
	byCategory        map[string][]Probe // scaled
}

func (c probes) names() []string { return slices.Concat(c.categories, c.rules) }

func (c probes) layout(s *sheet) (layout, error) {
	const lane = 4.4
	lanes := s.ordered(c.rules)
	chance := solid(ink, 0.8)
	table := rowChart{pitch: lane*vg.Length(len(lanes)) + 5, heads: []string{"n"}}
	for _, rule := range lanes {
		table.key = append(table.key, markerKey(c.rules[rule], lookAt(rule), false))
	}
	leaks := markerKey("filled: leaks", look{colour: muted, marker: neutral().marker}, true)
	table.key = append(table.key, ruleKey("chance", chance), leaks)

	for _, category := range pick(c.categories, s.ordered(c.categories)) {
		inRow := c.byCategory[category]
		notes := []string{sizeRange(inRow)}
		table.rows = append(table.rows, row{label: category, notes: notes, draw: func(a area, middle vg.Length) {
			place := func(p Probe) (look, vg.Length) {
				rule := slices.Index(c.rules, p.Rule)
				return lookAt(rule), middle + lane*(vg.Length(len(lanes)-1)/2-vg.Length(slices.Index(lanes, rule)))
			}
			for _, p := range inRow {
				l, y := place(p)
				if lists.Finite(p.Value, p.Chance) {
					a.StrokeLine2(solid(l.colour, 0.8), a.x(p.Chance), y, a.x(p.Value), y)
				}
				if lists.Finite(p.Chance) && a.showsX(p.Chance) {
					a.StrokeLine2(chance, a.x(p.Chance), y-lane/2-1, a.x(p.Chance), y+lane/2+1)
				}
			}
			for _, p := range inRow {
				if l, y := place(p); lists.Finite(p.Value) {
					a.markRow(l.smaller(), p.Value, y, p.Leaks)
				}
			}
		}})
	}
	return table.layout(s)
}

// sizeRange gives the n of a row's probes, as a range if they differ.
func sizeRange(probes []Probe) string {
	sizes := lists.Map(probes, func(p Probe) int { return p.N })
	if least, most := slices.Min(sizes), slices.Max(sizes); least != most {
		return count(least) + "–" + count(most)
	}
	return count(sizes[0])
}
