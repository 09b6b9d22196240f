package analysis

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/figures"
	"github.com/assay/assay/internal/lists"
)

// Settings returns the numeric settings in which the runs of one system differ. They come from the
// study's Entries or, as k, from files that state their cut-off.
func (s Study) Settings() []string {
	rosters, _ := s.rosters() // a study that has none has no settings
	var names []string
	for _, r := range rosters {
		for _, m := range r.members {
			names = append(names, r.varied(m)...)
		}
	}
	return lists.Unique(names)
}

// varied returns the settings in which a member differs from other runs of its system.
func (r roster) varied(m member) []string {
	kin := lists.Filter(r.members, func(other member) bool { return other.System == m.System })
	names := slices.Sorted(maps.Keys(m.Settings))
	return lists.Filter(names, func(name string) bool { return len(settingValues(kin, name)) > 1 })
}

// qualified returns a member's system with the values of some settings, as in Mem0 (top k = 50).
func (m member) qualified(settings []string) string {
	if len(settings) == 0 {
		return m.System
	}
	values := lists.Map(settings, func(name string) string {
		return plainName(name) + " = " + strconv.FormatFloat(m.Settings[name], 'f', -1, 64)
	})

	return m.System + " (" + strings.Join(values, ", ") + ")"
}

// SweepFigure draws a metric against a numeric setting, such as a cut-off, a budget or the size of
// the store, with a line for each system. An empty metric means the headline.
func (s Study) SweepFigure(setting, metric string) figures.Figure {
	r, err := s.oneRoster()
	if err != nil {
		return figures.Failed(err)
	}
	cells, axis, err := r.scoresToDraw(metric)
	if err != nil {
		return figures.Failed(err)
	}
	var points []figures.Point
	var shown []Cell
	for _, c := range cells {
		m := r.member(c.Run)
		if value, set := m.Settings[setting]; set {
			// Runs that differ in another setting too are not on one line.
			line := m.qualified(lists.Filter(r.varied(m), func(name string) bool { return name != setting }))
			if c.Apart {
				line += apartMark
			}
			points = append(points, figures.Point{
				Run: line, X: value, Y: c.Mean, YLow: c.Low, YHigh: c.High, Quoted: c.Quoted,
			})
			shown = append(shown, c)
		}
	}
	if points == nil {
		return figures.Failed(fmt.Errorf("no run on %s has the setting %q; give it under `settings` in a study file, "+
			"or in the study's Entries", axis.Label, setting))
	}
	label := capitalised(plainName(setting))
	if setting == cutoff {
		label = "Cut-off k"
	}
	f := figures.Sweep(figures.Axis{Label: label}, axis, points)
	return s.status().captioned(f, nil, "%s%s against %s%s",
		axis.Label, r.onBenchmark(), plainName(setting), s.describeCells(shown))
}
