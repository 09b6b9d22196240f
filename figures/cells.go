package figures

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/assay/assay/figures/internal/scene"
	"github.com/assay/assay/internal/lists"
)

// A cellChart is a table of coloured cells, each with its number written in it.
type cellChart struct {
	rows, columns []string
	notes         []string // one for each row, on the right; may be nil
	// numbered says that the columns are the rows, so that long names may head them as numbers.
	numbered bool
	// cell returns a cell with its number written to so many decimal places.
	cell   func(row, column, places int) cell
	places int
	key    []keyEntry
}

type cell struct {
	colour      rgb
	text, below string
	style       text.Style
}

// newCellFigure puts the cell in row i and column j at (j, −i).
func newCellFigure(c chart, rows, columns int, label, caption string) Figure {
	f := newRowFigure(c, rows, caption)
	f.Plot.X.Min, f.Plot.X.Max, f.Plot.X.Label.Text = -0.5, float64(columns)-0.5, label
	return f
}

// contents returns the cells row by row, and the least size of one. Terse
// cells lose a decimal place, a leading zero and brackets.
func (c cellChart) contents(terse bool) (cells []cell, size vg.Point) {
	places := c.places
	if terse {
		places = max(places-1, 0)
	}
	leadingZero := strings.NewReplacer("+0.", "+.", "−0.", "−.")
	for i := range c.rows {
		for j := range c.columns {
			next := c.cell(i, j, places)
			if terse {
				next.text, next.below = leadingZero.Replace(next.text), strings.Trim(next.below, "()")
			}
			lines := next.lines()
			cells = append(cells, next)
			size = vg.Point{X: max(size.X, next.style.Width(lines)+3), Y: max(size.Y, next.style.Height(lines)+3)}
		}
	}
	return cells, size
}

func (c cellChart) layout(s *sheet) (layout, error) {
	const leastCell, bestCell, goodLabel, leastLabel = 10, 63, 85, 60
	columns := vg.Length(len(c.columns))
	l := layout{key: c.key}
	if c.notes != nil {
		l.right = widest(s.small, c.notes...) + 4
	}
	labelWidth := widest(s.body, c.rows...)
	if c.numbered {
		labelWidth += s.numberWidth(len(c.rows))
	}
	if need := vg.Length(len(c.rows)) * leastCell; need > maxSide {
		return l, noRoomError{"high", need}
	}

	cells, size := c.contents(false)
	if min(labelWidth, goodLabel)+gutter+columns*size.X+l.right > s.room.X {
		cells, size = c.contents(true)
		l.cramped = true
	}
	size.X = max(size.X, leastCell)
	if err := s.needWidth(min(labelWidth, leastLabel) + gutter + columns*size.X + l.right); err != nil {
		return l, err
	}
	// Labels get what the cells can spare, up to half the width; then cells grow into the rest.
	labelRoom := min(labelWidth, s.room.X-gutter-l.right-columns*size.X, max(s.room.X/2, goodLabel))
	size.X = (s.room.X - gutter - l.right - labelRoom) / columns
	heads := c.headings(s, size.X)
	var indent vg.Length
	if heads.numbers {
		indent = s.numberWidth(len(c.rows))
	}
	style, labels, box := s.rowLabels(c.rows, labelRoom-indent+slack)
	l.left, l.top = indent+box.X+gutter, heads.height+3
	// A few columns in a wide figure are centred, not stretched.
	spare := max(s.room.X-l.left-l.right-columns*max(bestCell, heads.width+gutter), 0) / 2
	l.left, l.right = l.left+spare, l.right+spare
	pitch := max(size.Y, box.Y+2)
	l.least, l.height = pitch*vg.Length(len(c.rows)), max(pitch, min(size.X, 17))*vg.Length(len(c.rows))
	slantedHeadsWrap := heads.style.Rotation != 0 && linesIn(s.small, heads.width) > 1
	l.cramped = l.cramped || linesIn(style, box.Y) > 2 || slantedHeadsWrap

	l.draw = func(a area) {
		for j, head := range heads.texts {
			a.write(heads.style, a.x(float64(j)), a.Max.Y+2.5, head)
		}
		for i, label := range labels {
			left, y := a.Min.X-l.left+spare, a.y(-float64(i))
			if heads.numbers {
				a.write(aligned(s.bold, draw.XRight), left+indent-4, y, heads.texts[i])
			}
			a.write(style, left+indent, y, label)
			if c.notes != nil {
				a.write(inColour(s.small, muted), a.Max.X+4, y, c.notes[i])
			}
			for j, next := range cells[i*len(c.columns):][:len(c.columns)] {
				next.draw(a, float64(j), -float64(i))
			}
		}
	}
	return l, nil
}

func (s *sheet) numberWidth(last int) vg.Length { return s.bold.Width(strconv.Itoa(last)) + 4 }

func (c cell) draw(a area, x, y float64) {
	const seam = 0.4
	a.fill(c.colour, a.x(x-0.5)+seam, a.y(y-0.5)+seam, a.x(x+0.5)-seam, a.y(y+0.5)-seam)
	a.write(aligned(c.style, draw.XCenter), a.x(x), a.y(y), c.lines())
}

func (c cell) lines() string { return strings.TrimSpace(c.text + "\n" + c.below) }

// columnHeads are the texts above the columns, and the box that holds any one of them.
type columnHeads struct {
	texts         []string
	style         text.Style
	width, height vg.Length
	numbers       bool
}

// headings sets the column names level if whole words fit, and otherwise as numbers or turned on end.
func (c cellChart) headings(s *sheet, cellWidth vg.Length) columnHeads {
	style := aligned(s.small, draw.XCenter)
	style.YAlign = draw.YBottom
	room := cellWidth - 3
	texts, box := wrapAll(style, c.columns, room)
	wordsFit := !slices.ContainsFunc(c.columns, func(name string) bool {
		return widest(style, strings.FieldsFunc(name, isSeparator)...) > room
	})
	if wordsFit && linesIn(style, box.Y) <= 3 {
		return columnHeads{texts: texts, style: style, width: box.X, height: box.Y}
	}
	if c.numbered {
		for i := range texts {
			texts[i] = strconv.Itoa(i + 1)
		}
		return columnHeads{texts: texts, style: inBold(style), height: style.Height(""), numbers: true}
	}
	style = s.small
	style.Rotation = math.Pi / 2
	// Wrap to the shortest length at which the lines still fit side by side.
	longest := widest(style, c.columns...)
	for length := vg.Length(60); ; length *= 1.15 {
		if texts, box = wrapAll(style, c.columns, length); box.Y <= cellWidth-2 {
			break
		}
		if length > longest {
			texts, box = wrapAll(style, lists.Map(c.columns, scene.Visible), maxSide)
			break
		}
	}
	return columnHeads{texts: texts, style: style, width: box.Y, height: box.X}
}
