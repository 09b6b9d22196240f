package claims

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/stats"
)

// beyondChance is how unlikely a fit must be, as a coincidence, before anything is concluded from it.
const beyondChance = 0.01

// misprints is a generous share of rows with a wrong cell. It discounts a fit that needs one.
const misprints = 0.1

// A span is a mean of rounded figures, and how far their rounding could have moved it.
type span struct{ mean, slack float64 }

func (s span) meets(p analysis.Printed) bool {
	return math.Abs(s.mean-p.Value) <= s.slack+p.Slack+stats.Tolerance
}

func weighted(cells []cell, weight func(cell) int) (s span) {
	whole := float64(lists.Sum(lists.Map(cells, weight)))
	for _, c := range cells {
		share := float64(weight(c)) / whole
		s.mean, s.slack = s.mean+share*c.Value, s.slack+share*c.Slack
	}
	return s
}

func pooled(cells []cell) span    { return weighted(cells, func(c cell) int { return c.n }) }
func plainMean(cells []cell) span { return weighted(cells, func(cell) int { return 1 }) }

// extremes returns the lowest and the highest score.
func extremes(cells []cell) (low, high float64) {
	values := lists.Map(cells, func(c cell) float64 { return c.Value })
	return slices.Min(values), slices.Max(values)
}

// A fit is how well a row's figures suit a placing.
type fit struct {
	counts bool    // every cell is a count of its questions
	pools  bool    // the cells, pooled, give the Overall
	luck   float64 // about how likely unrelated sizes are to fit as well
}

func (f fit) isWhole() bool { return f.counts || f.pools }

func (r *tableRow) fit(p placing) fit {
	cells := r.placed(p)
	var chances []float64
	for _, c := range cells {
		if !r.graded && c.isCount() {
			chances = append(chances, 2*c.Slack*float64(c.n))
		}
	}
	f := fit{counts: len(chances) == len(cells), luck: coincidence(chances, len(cells))}
	// An Overall that is the plain mean says nothing of the sizes.
	if r.overall != nil && !plainMean(cells).meets(*r.overall) && pooled(cells).meets(*r.overall) {
		// Other weights give means that are spread over about half of the cells' range.
		low, high := extremes(cells)
		window := 2 * (pooled(cells).slack + r.overall.Slack)
		f.pools, f.luck = true, f.luck*min(1, window/((high-low)/2))
	}
	return f
}

// coincidence bounds the chance that some of a number of trials all succeed, given the chance of each that did.
func coincidence(chances []float64, trials int) float64 {
	log := combin.LogGeneralizedBinomial(float64(trials), float64(len(chances)))
	for _, chance := range chances {
		log += math.Log(min(1, chance))
	}
	return min(1, math.Exp(log))
}

// cost is the odds against a placing before any figure is seen. A search of many finds one by chance.
func (g *rowGroup) cost(p placing) float64 {
	switch {
	case p.moved > 0:
		// The placings are in order of how many they move, so these are all that are as simple.
		asSimple, _ := slices.BinarySearchFunc(g.placings, p.moved+1, func(q placing, n int) int { return q.moved - n })
		return float64(asSimple) / beyondChance
	case p.other:
		return 1 / beyondChance
	}
	return 1
}

// likeliest returns the placing that some rows fit best together, and the odds that they do by chance.
func (g *rowGroup) likeliest(fits [][]fit) (best int, odds float64) {
	odds = math.Inf(1)
	for i, p := range g.placings {
		whole := lists.Filter(fits, func(row []fit) bool { return row[i].isWhole() })
		lucks := lists.Map(whole, func(row []fit) float64 { return row[i].luck })
		if own := coincidence(lucks, len(fits)) * g.cost(p); own < odds {
			best, odds = i, own
		}
	}
	return best, odds
}

// own returns a row's placing, which is the table's unless its figures show another beyond chance.
func (g *rowGroup) own(fits []fit, table int) (best int) {
	best, least := table, fits[table].luck
	if !fits[table].isWhole() {
		least = min(1, least/misprints)
	}
	for i, f := range fits {
		// Even the headings' own sizes are a departure, in a table that shows others.
		odds := f.luck * max(g.cost(g.placings[i]), 1/beyondChance)
		addsUpAsWell := f.pools || !fits[table].pools
		if f.isWhole() && addsUpAsWell && odds < least {
			best, least = i, odds
		}
	}
	return best
}

// place finds the placing that the table as a whole shows, and then each row's.
func (g *rowGroup) place() {
	fits := lists.Map(g.rows, func(r *tableRow) []fit { return lists.Map(g.placings, r.fit) })
	table, _ := g.likeliest(fits)
	// Rows that were quoted from one other paper share its names, which together they may show.
	quoted, odds := g.likeliest(lists.Filter(fits, func(row []fit) bool { return !row[table].isWhole() }))
	votes := make([]int, len(g.placings))
	for r, row := range g.rows {
		own := g.own(fits[r], table)
		if !fits[r][own].isWhole() && fits[r][quoted].isWhole() && odds < beyondChance {
			own = quoted
		}
		row.placing, row.shows = g.placings[own], fits[r][own].isWhole() && fits[r][own].luck < beyondChance
		if row.shows {
			votes[own]++
		}
	}
	if most := slices.Max(votes); most > 0 {
		table = slices.Index(votes, most)
	}
	g.usual = g.placings[table]
	summed := lists.Filter(g.rows, func(r *tableRow) bool { return r.overall != nil })
	g.withOverall = len(summed)
	g.addingUp = len(lists.Filter(summed, func(r *tableRow) bool { return r.summing().cells != nil }))
}

// showing returns the rows whose figures show a placing.
func (g *rowGroup) showing(p placing) []*tableRow {
	return lists.Filter(g.rows, func(r *tableRow) bool { return slices.Equal(r.placing.slots, p.slots) && r.shows })
}

// misplaced returns the cells that are of other questions than in the table's other rows.
func (r *tableRow) misplaced() (indices []int) {
	usual := r.group.usual
	if !r.shows || r.fit(r.placing).luck > beyondChance*r.fit(usual).luck {
		return nil
	}
	for i, s := range r.placing.slots {
		if s.category != usual.slots[i].category {
			indices = append(indices, i)
		}
	}
	return indices
}
