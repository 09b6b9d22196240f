package claims

import (
	"fmt"
	"math"
	"slices"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/stats"
)

// A summing is a way in which categories make an Overall. The zero value is none.
type summing struct {
	cells   []cell
	plain   bool   // each category counts alike, whatever its size
	without string // the category that it leaves out
	near    bool   // it misses by no more than a second rounding, or a few questions left out, would explain
}

func (s summing) n() int { return lists.Sum(lists.Map(s.cells, func(c cell) int { return c.n })) }

func (s summing) span() span {
	if s.plain {
		return plainMean(s.cells)
	}
	return pooled(s.cells)
}

func (s summing) String() string {
	text := "the categories pooled over their " + words.Count(s.n(), "question")
	if s.plain {
		text = fmt.Sprintf("the plain mean of the %d categories", len(s.cells))
	}
	if s.without != "" {
		text += ", without " + s.without
	}
	return text
}

// summing returns the first usual way in which the row's categories give its Overall.
func (r *tableRow) summing() summing {
	cells, optional := r.placed(r.placing), r.group.sizing.optional
	ways := []summing{{cells: cells}, {cells: cells, plain: true}}
	rest := lists.Filter(cells, func(c cell) bool { return c.category != optional })
	if len(rest) > 0 && len(rest) < len(cells) {
		ways = append(ways, summing{cells: rest, without: optional},
			summing{cells: rest, plain: true, without: optional})
	}
	if i := slices.IndexFunc(ways, func(s summing) bool { return s.span().meets(*r.overall) }); i >= 0 {
		return ways[i]
	}
	const fewQuestions = 0.01 // as a share of all
	low, high := extremes(cells)
	for _, way := range ways {
		wider := r.loosely(way.span())
		if !way.plain && !r.fit(r.placing).counts {
			wider.slack += fewQuestions * (high - low)
		}
		if way.near = true; wider.meets(*r.overall) {
			return way
		}
	}
	return summing{}
}

// loosely allows for figures that were rounded twice, or cut off.
func (r *tableRow) loosely(s span) span { return span{s.mean, 2*s.slack + r.overall.Slack} }

// overall judges a row's Overall by its result file, or else by its categories.
func (t *trial) overall() Verdict {
	row := t.audit.rowOf(t.Run.Run)
	switch {
	case t.a.rows != nil:
		return t.checkScore(t.a)
	case row.group != nil && row.overall != nil:
		return t.allowingUnread(row.addUp(), row)
	}
	// With no categories, nothing says which form of the benchmark it is of, or that it is of one run.
	v, d := t.checkScore(t.a), t.a
	if !v.asks {
		return v
	}
	for _, n := range t.audit.File.sizing().totals {
		if d.N = n; t.checkScore(d).stands() {
			return t.checkScore(d).also("No count of the usual %s gives it", words.Int(t.a.N))
		}
	}
	return verdict(Unchecked, "No count of %s gives %s", words.Count(t.a.N, "question"), t.a.Score).
		also("A mean over several runs or of categories could, so it needs the rows")
}

// allowingUnread withdraws a verdict against an Overall that may cover a column which was given no size.
func (t *trial) allowingUnread(v Verdict, row *tableRow) Verdict {
	hasUnread := row.group.sizing.given && t.audit.File.table.Notes != nil
	if !hasUnread || !v.Fails() || row.group.addingUp > 0 {
		return v
	}
	v.Verdict = Unchecked
	return v.also("It may also cover a column that %s does not name", option.Sizes)
}

// addUp judges whether a row's categories give its Overall.
func (r *tableRow) addUp() Verdict {
	way := r.summing()
	switch {
	case way.cells == nil:
		return r.misfit()
	case way.near:
		v := verdict(Consistent, "%s is close to %s, which is %s", r.overall.Text, way, percent(way.span().mean))
		return r.sayPlacing(v.also("Rounding twice, or a few questions left out, would explain the rest"))
	}
	v := verdict(Consistent, "%s is %s", r.overall.Text, way).provedIf(true)
	v.summed = "the categories pooled by size"
	switch {
	case way.plain:
		v.summed = "the categories' plain mean"
		return v.also("Weighted by their sizes they give %s", pooledText(way.cells))
	case way.without != "":
		return r.sayPlacing(v)
	}
	return r.sayPlacing(v.routine("The Overall is the categories pooled by their sizes"))
}

// Judges and samples move a score by about this much from run to run.
const runToRun = 0.01

// misfit judges an Overall that no usual summing gives. It is contradicted only where the cells are
// counts of known sizes, and nothing that the table leaves out could explain it.
func (r *tableRow) misfit() Verdict {
	cells, own := r.placed(r.placing), r.fit(r.placing)
	pinned := own.counts && (own.luck < beyondChance || r.group.sizing.given)
	outcome, excuse := r.excuse(pinned)
	v := r.sayPlacing(verdict(outcome, "The categories give %s pooled and %s as a plain mean, and %s is neither",
		pooledText(cells), percent(plainMean(cells).mean), r.overall.Text))
	v.because = "it is neither the categories pooled nor their plain mean"
	if outcome == Unsupported {
		v.Basis = TotalsAllow // the excuse may be so
	}
	if excuse != "" {
		return v.also("%s", excuse)
	}
	return v
}

// excuse returns the verdict on an Overall that does not fit, and what could explain it.
func (r *tableRow) excuse(pinned bool) (outcome, excuse string) {
	cells, sizes := r.placed(r.placing), r.group.sizing
	shown := summing{cells: cells}.n()
	miss := math.Abs(pooled(cells).mean - r.overall.Value)
	// Where other rows show how the table's Overall is made, this row's figures do not carry its own.
	doubt := Unchecked
	if r.group.addingUp > 0 {
		doubt = Unsupported
	}
	// Among all orders of many categories, some would fit by chance.
	renamed := slices.IndexFunc(r.group.placings, func(p placing) bool {
		return (sizes.numbered || p.moved <= 2) && r.loosely(pooled(r.placed(p))).meets(*r.overall)
	})
	optional := sizes.size(sizes.optional)
	isOptional := func(c cell) bool { return c.category == sizes.optional }
	lacksOptional := optional > 0 && !slices.ContainsFunc(cells, isOptional)
	switch {
	case r.unshown > 0 && r.couldHide(r.unshown, false):
		return Unchecked, "It needs the other " + words.Count(r.unshown, "question") + ", which the table does not show"
	case miss < runToRun/2 && !r.overall.CountOf(shown).Attainable:
		return Unchecked, "It is close, and no count, so it may be a mean over several runs beside the " +
			"categories of one"
	case renamed >= 0 && (!pinned || !r.isSureOfPlacing()):
		return Unchecked, "It would be their pooled score if " + r.changes(r.group.placings[renamed]) +
			", but that could be chance"
	case lacksOptional && !slices.Contains(sizes.totals, shown+r.unshown):
		return Unchecked, "It needs the " + sizes.optional + " questions, which it may also cover"
	case doubt == Unsupported && r.isOutOfReach(optional):
		return Contradicted, "It lies outside their range, so no weights give it"
	case !pinned:
		return doubt, "Its figures do not show their numbers of questions, so it could hold on others"
	case doubt == Unchecked && r.group.withOverall > 1:
		return Unchecked, "No row of the table adds up, so its Overall may be of something else"
	case miss < runToRun:
		return Unsupported, "It is close enough to come from another run than they do"
	case lacksOptional && slices.Contains(sizes.totals, shown+optional) && r.couldHide(optional, true):
		return doubt, fmt.Sprintf("It could hold if it also covers the %s %s questions, which the table does not show",
			words.Int(optional), sizes.optional)
	}
	return Contradicted, ""
}

// isOutOfReach reports whether no mean of the cells gives the Overall, even with some more questions.
func (r *tableRow) isOutOfReach(more int) bool {
	low, high := extremes(r.cells)
	added := float64(more) / float64(more+summing{cells: r.cells}.n())
	low, high = low*(1-added), high*(1-added)+added
	return !(span{(low + high) / 2, (high-low)/2 + runToRun}).meets(*r.overall)
}

// isSureOfPlacing reports whether another row bears out the row's sizes, or its own digits leave no doubt.
func (r *tableRow) isSureOfPlacing() bool {
	return r.fit(r.placing).luck < beyondChance*beyondChance || len(r.group.showing(r.placing)) > 1
}

// pooledText writes the pooled score of some cells, exactly if their counts are known.
func pooledText(cells []cell) string {
	right := 0
	for _, c := range cells {
		count := c.CountOf(c.n)
		if right += count.Least; !count.Attainable || count.Least != count.Most {
			return percent(pooled(cells).mean)
		}
	}
	return percent(float64(right) / float64(summing{cells: cells}.n()))
}

// changes says how a placing departs from the table's headings.
func (r *tableRow) changes(p placing) string {
	if p.moved == 0 {
		return "it is on the benchmark's other form"
	}
	return r.renaming(p)
}

// couldHide reports whether some score on more questions, a whole count if that is asked, gives the Overall.
func (r *tableRow) couldHide(more int, asCount bool) bool {
	cells := r.placed(r.placing)
	shown := float64(summing{cells: cells}.n())
	all, known := shown+float64(more), pooled(cells)
	if asCount {
		least, most := 0, 0
		for _, c := range cells {
			count := c.CountOf(c.n)
			least, most = least+count.Least, most+count.Most
		}
		from, to := stats.Attainable(r.overall.Value, r.overall.Slack, int(all))
		return max(from, least) <= min(to, most+more)
	}
	// With the others at half marks, they could move it by half of their share either way.
	half := float64(more) / 2
	return span{(known.mean*shown + half) / all, (known.slack*shown + half) / all}.meets(*r.overall)
}
