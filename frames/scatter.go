package frames

import (
	"fmt"
	"strings"

	"github.com/go-gota/gota/dataframe"

	"github.com/assay/assay/figures"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/words"
)

// Scatter draws a point for each row that has a finite value in both columns. Rows at one place share
// a larger dot, and thousands of places are shaded by their density.
func Scatter(frame dataframe.DataFrame, x, y string) figures.Figure {
	return ungrouped(frame).Scatter(x, y)
}

// Scatter is like the function [Scatter], with a colour for each of up to six groups.
func (g Groups) Scatter(x, y string) figures.Figure {
	sources, err := g.drawable("place on an axis", x, y)
	if err != nil {
		return figures.Failed(err)
	}
	groups := make([]figures.Dots, len(g.split.sizes))
	for i, size := range g.split.sizes {
		groups[i] = figures.Dots{Label: g.name(i), X: make([]float64, 0, size), Y: make([]float64, 0, size)}
	}
	drawn := 0
	for row, group := range g.split.groupOf {
		across, up := sources[0].at(row).Float(), sources[1].at(row).Float()
		dots := &groups[group]
		dots.X, dots.Y = append(dots.X, across), append(dots.Y, up)
		if lists.Finite(across, up) {
			drawn++
		}
	}
	f := figures.Cloud(figures.Axis{Label: x}, figures.Axis{Label: y}, groups)
	return captioned(f, y+" against "+x+g.by(), drawnOf(drawn, g.frame.Nrow()))
}

// drawable returns the named columns of numbers, if the groups can be drawn.
func (g Groups) drawable(use string, names ...string) ([]column, error) {
	if g.Err != nil {
		return nil, g.Err
	}
	found, err := columns(g.frame, names...)
	if err != nil {
		return nil, err
	}
	for _, c := range found {
		if err := c.needNumbers(use); err != nil {
			return nil, fmt.Errorf("%w, or count its values with Bar", err)
		}
	}
	if g.frame.Nrow() == 0 {
		return nil, errNoRows
	}
	if n := len(g.split.sizes); n > figures.MostGroups {
		return nil, fmt.Errorf("there are %s%s, and a figure can tell %d apart: filter first",
			words.Count(n, "group"), g.by(), figures.MostGroups)
	}
	return found, nil
}

// by ends a subject with the keys of the groups, if there are any.
func (g Groups) by() string {
	if len(g.keys) == 0 {
		return ""
	}
	return " by " + strings.Join(g.keyNames(), " and ")
}
