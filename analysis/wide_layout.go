package analysis

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/table"
	"github.com/assay/assay/internal/words"
)

// The marks in a wide table.
const (
	quotedMark = "†"
	apartMark  = "‡"
	aboveMark  = "△"
	belowMark  = "▽"
	noFigure   = "–"
)

// A wideView is a wide table's cells in the order in which they are shown.
type wideView struct {
	Wide
	columns  []columnKey
	cells    map[columnKey][]Cell
	bySystem map[string][]Cell
	usual    map[columnKey]int // number of questions
	letters  map[string]string // of the systems, if superscripts name them
	decimals map[string]int    // for each metric, if it has no bounds
	percent  bool              // every bounded score is written as a percentage
}

func (w Wide) view() wideView {
	s := wideView{Wide: w, cells: map[columnKey][]Cell{}, bySystem: map[string][]Cell{}}
	s.Rows = lists.Filter(w.Rows, func(c Cell) bool { return !c.Cost || w.Style.Costs })
	for _, c := range s.Rows {
		s.cells[c.column] = append(s.cells[c.column], c)
		s.bySystem[c.System] = append(s.bySystem[c.System], c)
		// Benchmarks stand beside their mean, so they share its notation.
		s.percent = s.percent || c.scale.percent && w.By != ByMetric
	}
	s.columns = lists.Unique(lists.Map(s.Rows, func(c Cell) columnKey { return c.column }))
	s.usual = map[columnKey]int{}
	for column, cells := range s.cells {
		s.usual[column] = usualN(cells)
	}
	s.systems = lists.Filter(w.systems, func(system string) bool { return len(s.of(system)) > 0 })
	s.decimals = decimalsByMetric(s.Rows)
	s.order()
	beats := slices.ContainsFunc(s.Rows, func(c Cell) bool { return len(c.Beats) > 0 })
	if beats && !w.Style.NoMarks && w.baselines == nil {
		s.letter()
	}
	return s
}

func (s wideView) of(system string) []Cell { return s.bySystem[system] }

func (s wideView) at(system string, column columnKey) (Cell, bool) {
	i := slices.IndexFunc(s.of(system), func(c Cell) bool { return c.column == column })
	if i < 0 {
		return Cell{}, false
	}
	return s.of(system)[i], true
}

func (s wideView) scoreColumns() []columnKey {
	return lists.Filter(s.columns, func(h columnKey) bool { return !h.cost })
}

// main returns the column that ranks the systems: Overall, or else the first.
func (s wideView) main() columnKey {
	return s.columns[max(0, slices.IndexFunc(s.columns, func(h columnKey) bool { return h.overall }))]
}

func (s *wideView) order() {
	wanted := s.Style.Order
	place := func(name string) int {
		if i := slices.IndexFunc(wanted, func(w string) bool { return sameName(w, name) }); i >= 0 {
			return i
		}
		return len(wanted)
	}
	if slices.Contains(wanted, "name") {
		slices.SortStableFunc(s.systems, func(a, b string) int {
			return strings.Compare(strings.ToLower(a), strings.ToLower(b))
		})
	}
	if slices.Contains(wanted, "score") && len(s.columns) > 0 {
		standing := func(system string) float64 {
			if c, has := s.at(system, s.main()); has {
				return merit(c.direction, c.Mean)
			}
			return math.Inf(-1)
		}
		slices.SortStableFunc(s.systems, func(a, b string) int { return cmp.Compare(standing(b), standing(a)) })
	}
	slices.SortStableFunc(s.systems, func(a, b string) int { return place(a) - place(b) })
	slices.SortStableFunc(s.columns, func(a, b columnKey) int { return place(a.name) - place(b.name) })
}

// CanOrderBy reports whether a name in [Style].Order has any bearing on this table.
func (w Wide) CanOrderBy(name string) bool {
	names := func(c Cell) bool { return sameName(c.System, name) || sameName(c.Column, name) }
	return name == "score" || name == "name" || slices.ContainsFunc(w.Rows, names)
}

// letter gives a letter to each system that was tested, if the alphabet has enough.
func (s *wideView) letter() {
	const alphabet = "abcdefghijklmnopqrstuvwxyz"
	tested := lists.Filter(s.systems, func(system string) bool {
		return slices.ContainsFunc(s.of(system), func(c Cell) bool { return c.measured() && !c.Apart })
	})
	if len(tested) > len(alphabet) {
		return
	}
	s.letters = map[string]string{}
	for i, system := range tested {
		s.letters[system] = alphabet[i : i+1]
	}
}

// spell writes the letters of some systems, with a range for three or more in a row: a, c–f.
func (s wideView) spell(systems []string) string {
	letters := []byte(strings.Join(lists.Map(systems, func(system string) string { return s.letters[system] }), ""))
	slices.Sort(letters)
	var parts []string
	for len(letters) > 0 {
		n := 1
		for n < len(letters) && letters[n] == letters[n-1]+1 {
			n++
		}
		if n < 3 {
			n, parts = 1, append(parts, string(letters[0]))
		} else {
			parts = append(parts, string(letters[0])+"–"+string(letters[n-1]))
		}
		letters = letters[n:]
	}
	return strings.Join(parts, ",")
}

// Table lays the cells out in the table's style.
func (w Wide) Table() Table { return w.present(w.tabulate) }

func (w Wide) tabulate() Table {
	s := w.view()
	t := Table{Grid: true, Columns: []table.Column{{Name: "System"}}}
	if len(s.Rows) == 0 {
		return Table{Notes: []string{"The table has no cells."}}
	}
	for _, system := range s.systems {
		t.Rows = append(t.Rows, []table.Cell{s.name(system)})
	}
	addColumn := func(name, under string, column columnKey, write func(Cell) table.Cell) {
		t.Columns = append(t.Columns, table.Column{Name: name, Under: under, Right: true})
		for r, system := range s.systems {
			cell := table.Cell{Text: noFigure}
			if c, has := s.at(system, column); has {
				cell = write(c)
			}
			t.Rows[r] = append(t.Rows[r], cell)
		}
	}
	// Beside a single score, what concerns the baseline has room for columns of its own.
	alone := len(s.scoreColumns()) == 1
	for _, column := range s.columns {
		addColumn(column.name, s.under(column), column, func(c Cell) table.Cell { return s.write(c, !alone) })
		for _, extra := range s.againstBaseline() {
			if alone && !column.cost {
				addColumn(extra.name, "", column, func(c Cell) table.Cell {
					return table.Cell{Text: cmp.Or(extra.write(c), noFigure)}
				})
			}
		}
	}
	if s.Style.Transpose {
		t = t.Transposed(capitalised(s.By))
	}
	s.annotate(&t)
	return t
}

func (s wideView) wholly(system string, is func(Cell) bool) bool {
	return !slices.ContainsFunc(s.of(system), func(c Cell) bool { return !c.Cost && !is(c) })
}

func isQuoted(c Cell) bool { return c.Quoted }

func (s wideView) name(system string) table.Cell {
	cell := table.Cell{Text: system}
	if letter := s.letters[system]; letter != "" {
		cell.Text = "(" + letter + ") " + system
	}
	if s.wholly(system, isQuoted) {
		cell.Mark = quotedMark
	}
	return cell
}

func (s wideView) under(column columnKey) string {
	cells := s.cells[column]
	switch {
	case column.cost:
		return column.under
	case s.By == ByBenchmark && column.overall:
		return strings.TrimSpace("mean " + column.under)
	}
	var parts []string
	if s.By == ByBenchmark && s.Metric == "" {
		parts = append(parts, cells[0].Metric)
	}
	if n := s.usual[column]; n > 0 {
		parts = append(parts, "n = "+words.Int(n))
	}
	return strings.Join(parts, ", ")
}

// write shows one cell, with what concerns the baseline if that has no columns of its own.
func (s wideView) write(c Cell, withBaseline bool) table.Cell {
	if c.Cost {
		return table.Cell{Text: costText(c.Mean, s.cells[c.column]), Mark: s.mark(c)}
	}
	cell := table.Cell{Text: s.number(c, c.Mean, words.Fixed), Bold: c.Leading, Mark: s.mark(c)}
	var details []string
	if s.Style.Intervals && !math.IsNaN(c.Low) {
		details = append(details, "["+s.number(c, c.Low, words.Fixed)+", "+s.number(c, c.High, words.Fixed)+"]")
	}
	var asides []string
	for _, extra := range s.againstBaseline() {
		if text := extra.write(c); withBaseline && text != "" {
			asides = append(asides, extra.prefix+text)
		}
	}
	if c.N > 0 && c.Run != "" && c.N != s.usual[c.column] {
		asides = append(asides, "n = "+words.Int(c.N))
	}
	if asides != nil {
		details = append(details, "("+strings.Join(asides, "; ")+")")
	}
	cell.Detail = strings.Join(details, " ")
	return cell
}

func (s wideView) mark(c Cell) string {
	switch {
	case c.Quoted && !s.wholly(c.System, isQuoted):
		return quotedMark
	case c.Apart:
		return apartMark
	case s.Style.NoMarks:
		return ""
	case c.differs() && c.Gap > 0:
		return aboveMark
	case c.differs():
		return belowMark
	}
	return s.spell(c.Beats)
}

// differs reports whether the cell is significantly above or below the baseline.
func (c Cell) differs() bool { return c.Verdict != "" && c.Verdict != Undecided }

// A baselineFact is one thing that a cell can say about the baseline.
type baselineFact struct {
	name, prefix, meaning string
	write                 func(Cell) string // empty if the cell cannot say it
}

func (s wideView) againstBaseline() (facts []baselineFact) {
	if s.Style.Gaps {
		facts = append(facts, baselineFact{name: "Gap", meaning: "the signed gap", write: s.gapText})
	}
	if s.Style.Wins {
		facts = append(facts, baselineFact{name: "W/L/T", meaning: "questions won/lost/tied", write: Cell.record})
	}
	if s.Style.P {
		facts = append(facts, baselineFact{name: "p", prefix: "p ", meaning: "the corrected p", write: s.correctedP})
	}
	return facts
}

func (s wideView) gapText(c Cell) string {
	if math.IsNaN(c.Gap) {
		return ""
	}
	// A gap within a quoted figure's rounding has no sign.
	if c.slack = c.gapSlack; math.Abs(c.Gap) < c.slack {
		c.Gap = 0
	}
	return s.number(c, c.Gap, words.Signed)
}

func (c Cell) record() string {
	if c.Verdict == "" {
		return ""
	}
	return words.Int(c.Wins) + "/" + words.Int(c.Losses) + "/" + words.Int(c.Ties)
}

func (s wideView) correctedP(c Cell) string {
	if c.Verdict == "" {
		return ""
	}
	return pText(c.PAdjusted, s.study.rules().Alpha())
}

// pText writes a p-value to three decimals, or to more where those would hide which side of alpha it is on.
func pText(p, alpha float64) string {
	const decimals, least = 3, 0.001
	switch text := words.Fixed(p, decimals); {
	case text == words.Fixed(alpha, decimals):
		return words.PExact(p)
	case p < least:
		return "<0.001"
	default:
		return text
	}
}

// inPercent reports whether a column's scores are written times 100.
func (s wideView) inPercent(column columnKey) bool {
	cells := s.cells[column]
	bounded := !slices.ContainsFunc(cells, func(c Cell) bool { return !c.scale.bounded })
	return bounded && (s.percent || slices.ContainsFunc(cells, func(c Cell) bool { return c.scale.percent }))
}

// number writes a value in the notation of a cell's column. A quoted figure gains no digits that
// its source did not print, and loses none unless it stands among measured ones.
func (s wideView) number(c Cell, value float64, write func(float64, int) string) string {
	const percentDigits, fractionDigits = 1, 3
	factor, digits := 1.0, fractionDigits
	if s.inPercent(c.column) {
		factor, digits = 100, percentDigits
	} else if !c.scale.bounded {
		digits = s.decimals[c.Metric]
	}
	if s.Style.Digits != 0 {
		digits = max(s.Style.Digits, 0)
	}
	if c.slack > 0 {
		printed := max(0, int(math.Round(-math.Log10(2*factor*c.slack))))
		if s.Style.Digits == 0 && !slices.ContainsFunc(s.cells[c.column], Cell.measured) {
			digits = printed
		}
		digits = min(digits, printed)
	}
	return write(factor*value, digits)
}

// threeDigits returns the decimals that show a number other than zero to three digits.
func threeDigits(x float64) int {
	const significant = 3
	return max(0, significant-1-int(math.Floor(math.Log10(math.Abs(x)))))
}

// decimalsByMetric shows the largest of each metric's scores to three digits, be they tokens or dollars.
// One decimal stays, since a mean of whole numbers is seldom whole.
func decimalsByMetric(cells []Cell) map[string]int {
	largest, decimals := map[string]float64{}, map[string]int{}
	for _, c := range cells {
		if size := math.Abs(c.Mean); !c.Cost && size > largest[c.Metric] {
			largest[c.Metric], decimals[c.Metric] = size, max(1, threeDigits(size))
		}
	}
	return decimals
}

// costText gives all of a column's costs the decimals that show its smallest to about three digits.
func costText(cost float64, column []Cell) string {
	decimals := 0
	for _, c := range column {
		if c.Mean != math.Trunc(c.Mean) {
			decimals = max(decimals, threeDigits(c.Mean))
		}
	}
	if decimals == 0 {
		return words.Int(int(math.Round(cost)))
	}
	return words.Fixed(cost, decimals)
}

// Save writes the table as its path's extension says: .tex, .md, .html or .txt.
func (w Wide) Save(path string) error {
	if w.Err != nil {
		return w.Err
	}
	return w.Table().Save(path)
}

// Frame returns the cells at full precision, one to a row.
func (w Wide) Frame() dataframe.DataFrame { return frameOf(w.Rows, w.Err) }

// String returns the table as text.
func (w Wide) String() string { return w.Table().String() }

// SimpleRender shows the table in a notebook.
func (w Wide) SimpleRender() map[string]any { return w.Table().Bundle() }
