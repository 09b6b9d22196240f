package analysis

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/assay/assay/analysis/internal/estimate"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/stats"
)

// A contest is one column of a wide table, with the paired test of every two of its systems.
type contest struct {
	column    columnKey
	metric    string
	direction Direction
	alpha     float64
	cells     []Cell
	duels     []duel
	roster    roster
}

// A duel is the gap between two systems in a column, a minus b.
type duel struct {
	a, b string
	estimate.Test
	adjusted     float64
	wins, losses int32 // known only where one of them is the baseline
}

func (d duel) has(system string) bool { return d.a == system || d.b == system }

// from returns the duel as the named system sees it.
func (d duel) from(system string) duel {
	if d.b == system {
		d.a, d.b, d.Delta, d.wins, d.losses = d.b, d.a, -d.Delta, d.losses, d.wins
	}
	return d
}

func (r roster) newContest(column columnKey, metric string) contest {
	return contest{column: column, metric: metric, direction: r.Direction(metric), alpha: r.rules().Alpha(), roster: r}
}

// contest scores and compares the systems on all their questions.
func (r roster) contest(column columnKey, metric string) (contest, error) {
	c := r.newContest(column, metric)
	if len(r.runsWith(metric)) > 0 {
		scores := r.Scores(metric)
		duels, err := r.duels("", metric)
		if err := cmp.Or(scores.Err, err); err != nil {
			return c, err
		}
		c.add(scores.Rows, duels[All])
	}
	return c, c.addQuotes("")
}

// contests returns a contest for each value of a field.
func (r roster) contests(field, metric string) ([]contest, error) {
	var scores Scores
	if len(r.runsWith(metric)) > 0 && r.HasLabels(field) {
		if scores = r.ScoresBy(field, metric); scores.Err != nil {
			return nil, scores.Err
		}
	}
	labels := lists.Unique(lists.Map(scores.Rows, func(s Score) string { return s.Slice }))
	if field == ByCategory {
		labels = r.withQuotedCategories(labels, metric)
	}
	if len(labels) > mostColumns {
		return nil, tooManyColumns(field, len(labels))
	}
	var duels map[string][]duel
	if len(scores.Rows) > 0 {
		var err error
		if duels, err = r.duels(field, metric); err != nil {
			return nil, err
		}
	}
	contests := make([]contest, len(labels))
	for i, label := range labels {
		contests[i] = r.newContest(columnKey{name: label}, metric)
		c := &contests[i]
		c.add(lists.Filter(scores.Rows, func(s Score) bool { return s.Slice == label }), duels[label])
		if field != ByCategory {
			continue
		}
		if err := c.addQuotes(label); err != nil {
			return nil, err
		}
	}
	return contests, nil
}

// duels tests every two systems, and returns the tests by their slice.
func (r roster) duels(by, metric string) (map[string][]duel, error) {
	tested, bySlice := r.tested(by, []string{metric}), map[string][]duel{}
	for _, round := range tested.rounds {
		labels := lists.Map(round.entrants, func(e entrant) string { return r.member(e.run.Name).label })
		hasBaseline := func(x test) bool { return labels[x.a] == r.baseline || labels[x.b] == r.baseline }
		records, err := round.group.inFull(round.tournament, lists.Filter(round.tests, hasBaseline))
		if err != nil {
			return nil, err
		}
		for _, x := range round.tests {
			d := duel{a: labels[x.a], b: labels[x.b], Test: x.Test}
			if hasBaseline(x) {
				d.wins, d.losses, records = int32(records[0].Wins), int32(records[0].Losses), records[1:]
			}
			if bySlice[*x.slice] == nil {
				bySlice[*x.slice] = make([]duel, 0, len(round.tests)/max(len(round.heats), 1))
			}
			bySlice[*x.slice] = append(bySlice[*x.slice], d)
		}
	}
	return bySlice, tested.Err
}

func (c *contest) newCell(m member) Cell {
	cell := newCell(c.column)
	cell.System, cell.Run, cell.Benchmark, cell.Metric = m.label, m.Name, c.roster.Name, c.metric
	return cell
}

func (c *contest) add(scores []Score, duels []duel) {
	for _, score := range lists.Filter(scores, func(s Score) bool { return s.N > 0 }) {
		cell := c.newCell(c.roster.member(score.Run))
		cell.Estimate, cell.Errors, cell.scale = score.Estimate, score.Errors, score.scale
		c.cells = append(c.cells, cell)
	}
	c.duels = duels
	c.setApart()
}

// addQuotes adds the quoted figures of a category, or of all the questions if that is empty.
func (c *contest) addQuotes(category string) error {
	for _, m := range c.roster.members {
		quotes := c.roster.quotesOf(m, c.metric)
		i := slices.IndexFunc(quotes, func(q Quote) bool { return sameName(q.Category, category) })
		if i < 0 {
			continue
		}
		cell := c.newCell(m)
		printed, scale, err := c.roster.read(m, quotes[i], c.metric)
		if err != nil {
			return err
		}
		cell.Quoted, cell.N, cell.Mean, cell.slack, cell.scale = true, quotes[i].N, printed.Value, printed.Slack, scale
		cell.source = strings.TrimSuffix(m.Source, ".")
		c.cells = append(c.cells, cell)
	}
	return nil
}

// setApart finds the cells that are on other questions than most, and drops their tests: these
// would be of the questions in common, while the cell shows a score on all of its own.
func (c *contest) setApart() {
	n := usualN(c.cells)
	partners := map[string]int{}
	for _, d := range c.duels {
		if muchTheSameSize(int(d.N), n) {
			partners[d.a]++
			partners[d.b]++
		}
	}
	hub := ""
	for _, cell := range c.cells {
		if cell.N == n && (hub == "" || partners[cell.System] > partners[hub]) {
			hub = cell.System
		}
	}
	together := map[string]bool{hub: true}
	for _, d := range c.duels {
		if d.has(hub) && muchTheSameSize(int(d.N), n) {
			together[d.from(hub).b] = true
		}
	}
	for i, cell := range c.cells {
		together[cell.System] = together[cell.System] && muchTheSameSize(cell.N, n)
		c.cells[i].Apart = !together[cell.System]
	}
	c.duels = slices.DeleteFunc(c.duels, func(d duel) bool { return !together[d.a] || !together[d.b] })
}

// muchTheSameSize allows 1% for harnesses that set a few questions aside in different ways.
func muchTheSameSize(n, m int) bool { return 100*min(n, m) >= 99*max(n, m) }

// usualN returns the commonest number of questions, and the larger of equally common ones. Quoted
// cells count only where there are no others.
func usualN(cells []Cell) (usual int) {
	if measured := lists.Filter(cells, Cell.measured); measured != nil {
		cells = measured
	}
	seen := map[int]int{}
	for _, cell := range lists.Filter(cells, func(c Cell) bool { return c.N > 0 }) {
		seen[cell.N]++
		if cmp.Or(cmp.Compare(seen[cell.N], seen[usual]), cmp.Compare(cell.N, usual)) > 0 {
			usual = cell.N
		}
	}
	return usual
}

// A holmFamily is the tests that were corrected together.
type holmFamily struct {
	pairs        int // every two systems in each column
	withBaseline int // those of them that hold the baseline
	tests        []string
}

// addFamily corrects the columns' tests together, and adds their cells. The best is picked after
// the fact, so bold must allow for every pair. The baseline is named beforehand, so its tests allow
// only for each other.
func (w *Wide) addFamily(columns ...contest) {
	var all, withBaseline []*duel
	var f holmFamily
	for _, c := range columns {
		for i := range c.duels {
			d := &c.duels[i]
			if all = append(all, d); i == 0 || !sameKind(d.Test, c.duels[i-1].Test) {
				f.tests = lists.Unique(append(f.tests, testsOf(d.Test)...))
			}
			if d.has(c.roster.baseline) {
				withBaseline = append(withBaseline, d)
			}
		}
	}
	for _, duels := range [][]*duel{all, withBaseline} {
		for i, p := range stats.Holm(lists.Map(duels, func(d *duel) float64 { return d.P })) {
			duels[i].adjusted = p
		}
	}
	if f.pairs, f.withBaseline = len(all), len(withBaseline); f.pairs > 0 {
		w.families = append(w.families, f)
	}
	for _, c := range columns {
		w.Rows = append(w.Rows, c.decided()...)
	}
}

func sameKind(a, b estimate.Test) bool { return a.Name() == b.Name() && a.Clustered == b.Clustered }

// pair joins the scores of two measured systems, or returns nil if they cannot be paired.
func (c contest) pair(a, b string) *pair {
	r := c.roster
	return r.join(r.column(r.labelled(a).run, c.metric), r.column(r.labelled(b).run, c.metric))
}

// decided returns the cells with what the corrected tests say of each.
func (c contest) decided() []Cell {
	systems := lists.Map(c.cells, func(cell Cell) string { return cell.System })
	card, withBaseline := newScorecard(lists.Unique(systems)), map[string]duel{}
	for _, d := range c.duels {
		verdict := Undecided
		if d.Delta != 0 && d.adjusted < c.alpha {
			verdict = verdictOn(d.Delta, c.direction)
		}
		if card.set(card.place(d.a), card.place(d.b), verdict); d.has(c.roster.baseline) {
			other := d.from(c.roster.baseline).b
			withBaseline[other] = d.from(other)
		}
	}
	ahead := func(a, b string) bool { return directed(card.between(a, b)) == Better }
	rivals := lists.Filter(c.cells, func(cell Cell) bool { return cell.measured() && !cell.Apart })
	var best Cell
	if len(c.duels) > 0 {
		best = slices.MaxFunc(rivals, func(a, b Cell) int { return cmp.Compare(merit(c.direction, a.Mean-b.Mean), 0) })
	}
	base := slices.IndexFunc(c.cells, func(cell Cell) bool { return cell.System == c.roster.baseline })
	return lists.Map(c.cells, func(cell Cell) Cell {
		cell.direction = c.direction
		for i := range rivals {
			if ahead(cell.System, rivals[i].System) {
				cell.Beats = append(cell.Beats, rivals[i].System)
			}
		}
		metBest := card.between(cell.System, best.System) != ""
		cell.Leading = cell.System == best.System || metBest && !ahead(best.System, cell.System)
		if d, tested := withBaseline[cell.System]; tested {
			cell.Wins, cell.Losses, cell.Ties = int(d.wins), int(d.losses), int(d.N-d.wins-d.losses)
			cell.Gap, cell.PAdjusted, cell.Verdict = d.Delta, d.adjusted, card.between(cell.System, c.roster.baseline)
		} else if base >= 0 && cell.System != c.roster.baseline {
			cell.Gap, cell.gapSlack = plainGap(cell, c.cells[base]), max(cell.slack, c.cells[base].slack)
		}
		return cell
	})
}

// plainGap returns the difference of two figures that cannot be paired, or NaN if they are known
// to be on different questions.
func plainGap(a, b Cell) float64 {
	sizesDiffer := min(a.N, b.N) > 0 && !muchTheSameSize(a.N, b.N)
	if a.Apart || b.Apart || sizesDiffer {
		return math.NaN()
	}
	return a.Mean - b.Mean
}
