package figures

import (
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A rowChart has a label on the left of each row, marks along a shared x axis, and columns of notes on the right.
type rowChart struct {
	rows     []row
	heads    []string  // of the note columns
	pitch    vg.Length // the least height of a row
	spill    vg.Length // how far marks may reach beyond the ends of the axis
	inset    vg.Length // room for marks between the axis and the notes
	key      []keyEntry
	gridless bool       // for rows that write on the data area
	behind   func(area) // draws under the rows' marks
}

// A row with no draw function is the heading of the rows below it.
type row struct {
	label string
	notes []string
	draw  func(a area, y vg.Length)
}

// newRowFigure puts row i at y = −i.
func newRowFigure(c chart, rows int, caption string) Figure {
	f := newFigure(c, caption)
	f.Plot.Y.Min, f.Plot.Y.Max = 0.5-float64(rows), 0.5
	return f
}

func (c rowChart) layout(s *sheet) (layout, error) {
	const leastLabel, leastData, groupIndent = 40, 80, 5
	if need := vg.Length(len(c.rows)) * c.pitch; need > maxSide {
		return layout{}, noRoomError{"high", need}
	}
	noteEnds, notesWidth := c.noteColumns(s)
	beside := gutter + 2*c.spill + max(notesWidth, edgeRoom)
	if err := s.needWidth(leastLabel + leastData + beside); err != nil {
		return layout{}, err
	}

	var indent vg.Length
	labels, headings := make([]string, len(c.rows)), make([]string, len(c.rows))
	for i, r := range c.rows {
		if r.draw == nil {
			headings[i], indent = r.label, groupIndent
		} else {
			labels[i] = r.label
		}
	}
	style, labels, box := s.rowLabels(labels, s.room.X-beside-indent-max(leastData, 0.32*s.room.X))
	headings, headingBox := wrapAll(s.bold, headings, s.room.X)
	least := max(c.pitch, box.Y+1.5, headingBox.Y+1.5)
	lines := linesIn(style, box.Y)

	l := layout{
		left: max(indent+box.X+gutter+c.spill, edgeRoom), right: c.spill + max(notesWidth, edgeRoom),
		least: least * vg.Length(len(c.rows)), height: (least + 3) * vg.Length(len(c.rows)),
		cramped: lines > 2 || lines == 2 && len(c.rows) > 6, key: c.key,
	}
	if len(c.heads) > 0 {
		l.top = s.small.Height("") + 2
	}
	note := aligned(s.small, draw.XRight)
	l.draw = func(a area) {
		left, right := a.Min.X-l.left, a.Max.X+l.right
		band := func(i int, colour rgb, to vg.Length) {
			a.fill(colour, left-1, a.y(-float64(i)-0.5)+hairline/2, to, a.y(-float64(i)+0.5))
		}
		for i, inBlock := 0, 0; i < len(c.rows); i++ {
			if inBlock++; c.rows[i].draw == nil {
				inBlock = 0
			} else if inBlock%2 == 1 && len(c.rows) > 2 {
				band(i, stripe, right+1)
			}
		}
		if !c.gridless {
			a.verticalGrid()
		}
		if c.behind != nil {
			c.behind(a)
		}
		for j, head := range c.heads {
			a.write(inColour(note, muted), a.Max.X+c.spill+noteEnds[j], a.Max.Y+s.small.Height("")/2+1.5, head)
		}
		for i, r := range c.rows {
			y := a.at(a.plot.X.Min, -float64(i)).Y
			if !a.ContainsY(y) {
				continue
			}
			if r.draw == nil {
				if end := left + s.bold.Width(headings[i]) + 2; end > a.Min.X {
					band(i, white, end)
				}
				a.write(s.bold, left, y, headings[i])
				continue
			}
			a.write(style, left+indent, y, labels[i])
			r.draw(a, y)
			for j, txt := range r.notes {
				a.write(note, a.Max.X+c.spill+noteEnds[j], y, txt)
			}
		}
	}
	return l, nil
}

// noteColumns returns where each column of notes ends, and their total width.
func (c rowChart) noteColumns(s *sheet) (ends []vg.Length, total vg.Length) {
	var columns [][]string
	for _, r := range append([]row{{notes: c.heads}}, c.rows...) {
		for j, note := range r.notes {
			if j == len(columns) {
				columns = append(columns, nil)
			}
			columns[j] = append(columns[j], note)
		}
	}
	total = gutter/2 + c.inset
	for _, column := range columns {
		if width := widest(s.small, column...); width > 0 {
			total += width + 4
		}
		ends = append(ends, total)
	}
	return ends, total
}
