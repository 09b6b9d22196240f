package figures

import (
	"fmt"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/assay/assay/internal/lists"
)

// A Tally counts the questions on which one run beat, matched or lost to another.
type Tally struct {
	Label              string
	Wins, Ties, Losses int
}

// Tallies draws losses and wins as bars on either side of zero. Ties, which
// are often most questions and would dwarf both, get a bar on their own scale.
func Tallies(rows []Tally) Figure {
	if len(rows) == 0 {
		return nothingToDraw("tallies")
	}
	c := tallies{rows: slices.Clone(rows), most: 1}
	for _, t := range rows {
		if min(t.Wins, t.Ties, t.Losses) < 0 {
			return Failed(fmt.Errorf("the tally of %q has a negative count", t.Label))
		}
		c.most = max(c.most, t.Wins, t.Losses)
	}
	f := newRowFigure(c, len(rows), "Bars count the questions that the first run loses (left) and wins (right). "+
		"The grey bar is the share of all questions that are tied, beside their count.")
	showAxis(&f.Plot.X, "Questions", -float64(c.most), float64(c.most), roundTicks{whole: true, unsigned: true})
	f.Trivial = !slices.ContainsFunc(rows, func(t Tally) bool { return t.Wins+t.Losses > 0 })
	return f.described("Bar chart", "Wins, losses and ties", lists.Map(rows, func(t Tally) string {
		return fmt.Sprintf("%s: wins %s, losses %s, ties %s", t.Label, count(t.Wins), count(t.Losses), count(t.Ties))
	}))
}

type tallies struct {
	rows []Tally
	most int
}

func (c tallies) names() []string { return lists.Map(c.rows, func(t Tally) string { return t.Label }) }

func (c tallies) layout(s *sheet) (layout, error) {
	const half, shareWidth = 3.6, 20
	table := rowChart{
		pitch: 11, spill: s.small.Width(count(c.most)) + 2, inset: shareWidth + gutter,
		heads: []string{"ties"}, gridless: true,
		key: []keyEntry{patchKey("losses", gold), patchKey("wins", navy), patchKey("share tied", silver)},
	}
	for _, t := range pick(c.rows, s.ordered(c.names())) {
		wins, ties, losses := float64(t.Wins), float64(t.Ties), float64(t.Losses)
		notes := []string{count(t.Ties)}
		table.rows = append(table.rows, row{label: t.Label, notes: notes, draw: func(a area, y vg.Length) {
			a.fill(gold, a.x(-losses), y-half, a.x(0), y+half)
			a.fill(navy, a.x(0), y-half, a.x(wins), y+half)
			a.write(aligned(s.small, draw.XRight), a.x(-losses)-2, y, count(t.Losses))
			a.write(s.small, a.x(wins)+2, y, count(t.Wins))

			left := a.Max.X + table.spill + gutter
			a.fill(silver, left, y-2.5, left+shareWidth*vg.Length(ties/max(wins+ties+losses, 1)), y+2.5)
			a.SetLineStyle(solid(silver, hairline))
			a.Stroke(rectangle(left, y-2.5, left+shareWidth, y+2.5).Path())
		}})
	}
	table.behind = func(a area) { a.rule(solid(ink, hairline), 0) }
	return table.layout(s)
}
