package analysis

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/assay/assay/figures"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/words"
)

// Figure draws the table's scores as a group of bars for each column. A single column is drawn as
// points, and a table too large for bars as a heat map.
func (w Wide) Figure() figures.Figure {
	if w.Err != nil {
		return figures.Failed(w.Err)
	}
	w.Style.Costs = false
	if w.Style.Order == nil && len(w.systems) >= manyToOrder {
		w.Style.Order = []string{"score"}
	}
	s := w.view()
	if len(s.Rows) == 0 {
		return nothingToDraw(nil, "scores")
	}
	if s.Metric == "" && s.any(func(c Cell) bool { return !c.scale.bounded }) {
		return figures.Failed(errors.New("the columns are on different scales; draw one metric at a time"))
	}
	axis := figures.Axis{Label: inPrint(cmp.Or(s.Metric, "score"))}
	axis.Percent = s.any(func(c Cell) bool { return c.scale.percent })
	var rows []figures.Estimate
	for _, column := range s.columns {
		for _, system := range s.systems {
			if c, has := s.at(system, column); has {
				rows = append(rows, figures.Estimate{
					Label: s.labelInFigure(system), Run: system, Group: s.heading(column),
					Value: c.Mean, Low: c.Low, High: c.High, Quoted: c.Quoted,
				})
			}
		}
	}
	var f figures.Figure
	switch {
	case len(s.columns) == 1:
		f = figures.Scores(axis, lists.Map(rows, func(e figures.Estimate) figures.Estimate { e.Group = ""; return e }))
	case !w.FitsBars():
		f = s.heatMap(axis)
	default:
		f = figures.Bars(axis, rows)
		f.Subject = s.subject()
	}
	return w.captioned(f, w.palette, "%s%s", s.subject(), w.study.describeCells(s.Rows))
}

// FitsBars reports whether a page has room for a bar for every score, and styles to tell the systems apart.
func (w Wide) FitsBars() bool {
	const mostGroups, mostInAll = 16, 130
	scores := lists.Filter(w.Rows, func(c Cell) bool { return !c.Cost })
	groups := len(lists.Unique(lists.Map(scores, func(c Cell) columnKey { return c.column })))
	return len(w.systems) <= figures.MostBars && groups <= mostGroups && groups*len(w.systems) <= mostInAll
}

func (s wideView) heading(column columnKey) string {
	return strings.TrimSpace(s.printName(column) + " " + column.under)
}

func (s wideView) labelInFigure(system string) string {
	if slices.ContainsFunc(s.of(system), func(c Cell) bool { return c.Apart }) {
		return system + apartMark
	}
	return system
}

func (s wideView) heatMap(axis figures.Axis) figures.Figure {
	values, ns := grid(len(s.columns), len(s.systems), math.NaN()), grid(len(s.columns), len(s.systems), 0)
	for i, column := range s.columns {
		for j, system := range s.systems {
			if c, has := s.at(system, column); has {
				values[i][j], ns[i][j] = c.Mean, cmp.Or(c.N, usualN(s.cells[column]))
			}
		}
	}
	labels := lists.Map(s.systems, func(system string) string {
		if slices.ContainsFunc(s.of(system), isQuoted) {
			return system + quotedMark
		}
		return s.labelInFigure(system)
	})

	f := figures.HeatMap(axis, lists.Map(s.columns, s.heading), labels, values, ns)
	if s.any(isQuoted) {
		f.Caption += " " + quotedMark + " Quoted from elsewhere."
	}
	return f
}

// describeCells ends a caption's first sentence with the cells' intervals and sizes.
func (s Study) describeCells(cells []Cell) string {
	measured := lists.Filter(cells, func(c Cell) bool { return c.measured() && c.Run != "" })
	if measured == nil {
		return "."
	}
	text := fmt.Sprintf(", with %s intervals (%s).", words.Level(measured[0].Confidence),
		describeMethods(lists.Map(measured, func(c Cell) Estimate { return c.Estimate })))
	if slices.ContainsFunc(cells, isQuoted) {
		text = strings.TrimSpace(text + " " + s.quoteCaveat())
	}
	if slices.ContainsFunc(cells, func(c Cell) bool { return c.Apart }) {
		text += " " + apartMark + " Not on all the same questions as the rest."
	}
	return text
}

// oneRoster returns the study's systems, for a figure that cannot mix benchmarks.
func (s Study) oneRoster() (roster, error) {
	rosters, err := s.rosters()
	if err != nil {
		return roster{}, err
	}
	if len(rosters) > 1 {
		return roster{}, severalBenchmarks(lists.Map(rosters, func(r roster) string { return r.Name }))
	}
	return rosters[0], nil
}

func severalBenchmarks(names []string) error {
	return fmt.Errorf("the study is on %s; take one with OnBenchmark", words.All(names))
}

// scoresToDraw returns each system's score on a metric, by default the headline, and an axis for them.
func (r roster) scoresToDraw(name string) ([]Cell, figures.Axis, error) {
	shown := r.shown(stated([]string{name}))
	if shown == nil {
		return nil, figures.Axis{}, r.noneHas(name, []roster{r})
	}
	c, err := r.contest(columnKey{}, shown[0])
	if err == nil && len(c.cells) == 0 {
		err = fmt.Errorf("no run has a score on %s over all its questions", shown[0])
	}
	// A figure has no room for the n that a table gives a quote on other questions.
	n := usualN(c.cells)
	for i, cell := range c.cells {
		c.cells[i].Apart = cell.Apart || cell.N > 0 && !muchTheSameSize(cell.N, n)
	}
	percent := slices.ContainsFunc(c.cells, func(c Cell) bool { return c.scale.percent })
	return c.cells, figures.Axis{Label: inPrint(shown[0]), Percent: percent}, err
}

// onBenchmark continues a caption.
func (r roster) onBenchmark() string {
	if r.Name == "" {
		return ""
	}
	return " on " + r.Name
}
