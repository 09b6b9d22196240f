package claims

import (
	"fmt"
	"slices"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/words"
)

// String lists the row's scores.
func (r *tableRow) String() string {
	return words.All(lists.Map(r.cells, func(c cell) string { return c.Text + " on " + c.category }))
}

// categories judges a row's scores by category, and whether its headings mean what the other rows' do.
func (t *trial) categories() Verdict {
	row := t.audit.rowOf(t.Run.Run)
	var v Verdict
	switch {
	case t.a.rows != nil && len(t.audit.categorySizes(t.a.name)) > 0:
		v = t.recomputeCells(row)
	case row.group == nil:
		return verdict(Unchecked, "It needs each category's number of questions: give `benchmark`, `sizes` or its `n`")
	default:
		v = row.countCells()
		if t.a.rows != nil && v.stands() {
			v.Basis = TotalsAllow
			v = v.also("Its rows have no categories to check them by")
		}
	}
	if v.Fails() || row.group == nil || row.misplaced() == nil {
		return v
	}
	return row.misplacement()
}

// countCells judges whether each cell can be a count. A table need not say that it is of means, so
// one that cannot is never contradicted, unless it gives a count of its own.
func (r *tableRow) countCells() Verdict {
	for _, c := range r.cells {
		if c.right == nil || r.graded {
			continue
		}
		// Twice the rounding allows for digits that were cut off.
		if share := float64(*c.right) / float64(c.n); !(span{share, c.Slack}).meets(c.Printed) {
			return verdict(Contradicted, "On %s, %s/%s is %s, not %s",
				c.category, words.Int(*c.right), words.Int(c.n), percent(share), c.Text)
		}
	}
	cells := r.placed(r.placing)
	if r.graded {
		v := verdict(Consistent, "They are means, over runs or of partial credit, and so need not be counts")
		return r.sayPlacing(v.routine("Means, which can be any figure"))
	}
	var counts, others []string
	for i, c := range cells {
		if c.isCount() {
			counts = append(counts, r.cells[i].category+" "+c.CountOf(c.n).String())
		} else {
			others = append(others, c.Text+" of "+words.Int(c.n))
		}
	}
	if others == nil {
		v := verdict(Consistent, "Each is attainable: %s", words.All(counts))
		return r.sayPlacing(v.routine("Each category's score is a count of its questions"))
	}
	v := verdict(Unchecked, "No count of questions gives %s", words.All(others))
	if len(others) > 1 && r.fit(r.placing).pools {
		v = verdict(Consistent, "They are not all counts of questions, but they add up to the Overall, "+
			"as means over several runs or of partial credit would")
		return r.sayPlacing(v.routine("Scores that are no counts but add up, as means over runs would"))
	}
	isExact := func(p placing) bool { return r.fit(p).counts && r.fit(p).pools }
	if i := slices.IndexFunc(r.group.placings, isExact); i >= 0 {
		v = v.also("All would be counts, and add up, if %s, though that could be chance", r.changes(r.group.placings[i]))
	}
	return r.sayPlacing(v.also("They may be means over several runs, of partial credit or on other questions, " +
		"so it needs the rows"))
}

// sayPlacing says which questions a row's headings stand for, where they are not Assay's.
func (r *tableRow) sayPlacing(v Verdict) Verdict {
	if r.placing.moved == 0 && !r.placing.other {
		return v
	}
	whose, isShared := "row's", len(r.group.rows) > 1 && slices.Equal(r.placing.slots, r.group.usual.slots)
	if isShared {
		whose = "table's"
	}
	routine := v.Routine && isShared
	switch {
	case r.placing.moved == 0:
		sizes := lists.Map(r.placing.slots, func(s slot) string { return words.Int(s.n) })
		v = v.also("That is with the benchmark's other sizes, %s", words.All(sizes))
	case r.misplaced() != nil:
		v = v.also("That is with %s", r.exchange())
	default:
		v = v.also("That is under the %s own names, in which %s", whose, r.renaming(r.placing))
	}
	v.Routine = routine // the report says it once for all such rows
	return v
}

// renaming says which questions each heading stands for, where they are not its own.
func (r *tableRow) renaming(p placing) string {
	var parts []string
	for i, s := range p.slots {
		if own := r.cells[i].category; words.Bare(s.category) != words.Bare(own) {
			parts = append(parts, s.under(own))
		}
	}
	return words.All(parts)
}

// exchange says how a misplaced row's columns differ from its neighbours'.
func (r *tableRow) exchange() string {
	headings := lists.Map(r.misplaced(), func(i int) string { return r.cells[i].category })
	switch {
	case r.placing.moved == 0:
		return words.All(headings) + " as Assay names them"
	case len(headings) > 2:
		return words.All(headings) + " in another order"
	}
	return words.All(headings) + " swapped"
}

// misplacement is the verdict on a row whose columns are of other questions than its neighbours'.
func (r *tableRow) misplacement() Verdict {
	var own, usual []string
	for _, i := range r.misplaced() {
		own, usual = append(own, words.Int(r.placing.slots[i].n)), append(usual, words.Int(r.group.usual.slots[i].n))
	}
	others := r.group.showing(r.group.usual)
	evidence := "are counts and give the Overall"
	if f := r.fit(r.placing); !f.pools {
		evidence = "are counts"
	} else if !f.counts {
		evidence = "give the Overall"
	}
	v := verdict(Incomparable, "The figures fit with %s: they %s if those are of %s questions",
		r.exchange(), evidence, words.All(own))
	v.Basis, v.because = TotalsProve, "it fits with "+r.exchange()
	return v.also("For %s they are of %s, so these columns do not compare like with like",
		words.Some(lists.Map(others, func(other *tableRow) string { return other.name })), words.All(usual))
}

// recomputeCells sets each of a row's scores against its result file.
func (t *trial) recomputeCells(row *tableRow) Verdict {
	var exact, renamed []string
	var others []Verdict
	for _, c := range row.cells {
		d := t.sideIn(c.category)
		if d.n == 0 {
			others = append(others, verdict(Unchecked, "No category of the rows is called %s or gives %s",
				c.category, c.Text))
			continue
		}
		if d.renamed {
			renamed = append(renamed, slot{d.category, d.n}.under(c.category))
		}
		if v := t.checkScore(d); v.Verdict == Confirmed {
			exact = append(exact, c.category+" "+t.measure(d).Text())
		} else {
			others = append(others, v.also("That is for %s", c.category))
		}
	}
	v := verdict(Confirmed, "The rows give %s", words.All(exact)).routine("Each category's score is what the rows give")
	if others != nil {
		v = slices.MaxFunc(others, func(a, b Verdict) int { return a.rank() - b.rank() })
		v = v.also("The rows give %d of the %d figures exactly", len(exact), len(row.cells))
	}
	if renamed != nil {
		return v.also("In the table's own names, %s", words.All(renamed))
	}
	return v
}

// isOfRow reports whether the claim is on the figures of a table's row.
func (t *trial) isOfRow() bool { return t.Kind == "categories" || t.Kind == "overall" }

// looksAveraged reports whether more of a row's figures are no counts of its file's questions than one
// misprint would explain.
func (t *trial) looksAveraged() bool {
	return len(lists.Filter(t.audit.rowOf(t.Run.Run).cells, func(c cell) bool {
		c.n = t.sideIn(c.category).n
		return c.n > 0 && !c.isCount()
	})) > 1
}

func (t *trial) sideIn(category string) side {
	return t.side(Side{Run: t.Run.Run, Figure: Figure{Slice: category}})
}

// lead judges whether one row's Overall is significantly above another's.
func (t *trial) lead() Verdict {
	sides, ways := []side{t.a, t.b}, make([]summing, 2)
	var isPlain, isPooled [2]bool
	for i, d := range sides {
		row := t.audit.rowOf(d.name)
		if d.rows != nil || row.group == nil || row.overall == nil {
			continue
		}
		isPlain[i] = row.isOnly(plainMean, pooled)
		isPooled[i] = row.isOnly(pooled, plainMean)
		if row.addUp().Fails() {
			return verdict(Unchecked, "It needs the Overall of %s, which does not follow from its categories", d.name)
		}
		// Only a count of all the questions bounds the test.
		ways[i] = row.summing()
		if isCount := ways[i].cells != nil && !ways[i].plain && row.fit(row.placing).counts; isCount {
			sides[i].N = ways[i].n()
		} else {
			sides[i].Graded = true
		}
	}
	if isPlain != [2]bool{} && isPooled != [2]bool{} {
		v := verdict(Incomparable, "The Overall of %s is %s but that of %s is %s", t.a.name, ways[0], t.b.name, ways[1])
		return v.also("Pooled alike, they are %s and %s", pooledText(ways[0].cells), pooledText(ways[1].cells))
	}
	return t.beat(sides[0], sides[1])
}

// isOnly reports whether the row's Overall is one kind of mean and not the other, beyond chance.
func (r *tableRow) isOnly(mean, other func([]cell) span) bool {
	cells := r.placed(r.placing)
	isSure := r.overall.Slack < coarse && r.shows
	return isSure && mean(cells).meets(*r.overall) && !other(cells).meets(*r.overall)
}

// placingNotes say once what holds for most of a table's rows.
func (a Audit) placingNotes() (notes []string) {
	for _, name := range a.File.runNames() {
		row := a.rowOf(name)
		if row.group == nil || row.group.rows[0] != row || len(row.group.rows) == 1 {
			continue
		}
		table := "this table"
		if label := a.File.Runs[name].Table; label != "" {
			table = "the table at " + label
		}
		if usual := row.group.usual; usual.moved > 0 {
			notes = append(notes, fmt.Sprintf("In %s, %s.", table, row.renaming(usual)))
		} else if usual.other {
			n := lists.Sum(lists.Map(usual.slots, func(s slot) int { return s.n }))
			notes = append(notes, fmt.Sprintf("The figures of %s fit the form of %s that has %s questions.",
				table, row.group.sizing.name, words.Int(n)))
		}
	}
	return notes
}
