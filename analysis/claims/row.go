package claims

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/stats"
)

// A tableRow is a run's published scores by category, and the sizes that fit them best.
type tableRow struct {
	name    string
	cells   []cell
	overall *analysis.Printed
	graded  bool // it is stated to be a mean, over runs or of partial credit
	unshown int  // the questions of the Overall that are in none of its categories

	placing placing
	shows   bool // its own figures show that placing, beyond chance
	group   *rowGroup
}

// A cell is one published score.
type cell struct {
	analysis.Printed
	category string
	n        int
	right    *int
}

// A placing gives the category whose questions are behind each of a row's cells.
type placing struct {
	slots []slot
	moved int  // how many are not the cell's own
	other bool // the sizes are those of another form of the benchmark
}

type slot struct {
	category string
	n        int
}

// A rowGroup is the rows of one table that have the same columns.
type rowGroup struct {
	rows     []*tableRow
	sizing   sizing
	placings []placing // the table's own first
	usual    placing   // that of the most rows which show theirs

	withOverall, addingUp int // rows that have an Overall, and those whose categories give it
}

// tableRows works out the row of each run that has categories.
func (f File) tableRows() map[string]*tableRow {
	rows, groups, sizing := map[string]*tableRow{}, map[string]*rowGroup{}, f.sizing()
	for _, name := range f.runNames() {
		row := rowOfRun(name, f.Runs[name], sizing)
		rows[name] = row
		if len(row.cells) == 0 || slices.ContainsFunc(row.cells, func(c cell) bool { return c.n == 0 }) {
			continue
		}
		key := fmt.Sprint(f.Runs[name].Table, f.Runs[name].Metric, row.asNamed().slots)
		if groups[key] == nil {
			groups[key] = &rowGroup{sizing: sizing, placings: row.placings(sizing)}
		}
		row.group, groups[key].rows = groups[key], append(groups[key].rows, row)
	}
	for _, group := range groups {
		group.place()
	}
	return rows
}

// rowOf returns a run's row, which is empty if there is no such run.
func (a *Audit) rowOf(name string) *tableRow { return cmp.Or(a.tableRows[name], &tableRow{}) }

func rowOfRun(name string, run Run, s sizing) *tableRow {
	row := &tableRow{name: name, graded: run.Graded || textMetric().MatchString(run.Metric), unshown: run.N}
	names := slices.SortedFunc(maps.Keys(run.Categories), func(a, b string) int {
		return cmp.Or(slices.Index(s.categories, a)-slices.Index(s.categories, b), cmp.Compare(a, b))
	})
	for _, category := range names {
		total := run.Categories[category]
		if !bothDiffer(words.Bare(run.Questions), words.Bare(s.name)) {
			total.N = cmp.Or(total.N, s.size(category))
		}
		if figure, given := total.printed(); given {
			row.cells = append(row.cells, cell{figure, category, total.N, total.Right})
			row.unshown -= total.N
		}
	}
	if figure, given := run.overall().printed(); given {
		row.overall = &figure
	}
	row.unshown, row.placing = max(row.unshown, 0), row.asNamed()
	return row
}

func (r Run) overall() Total { return Total{r.Score, r.Right, r.N} }

// printed reads a total as a share, unless it is a count with no n.
func (t Total) printed() (_ analysis.Printed, given bool) {
	return side{Figure: t.side("").Figure}.claimed()
}

func (r *tableRow) asNamed() placing {
	return placing{slots: lists.Map(r.cells, func(c cell) slot { return slot{c.category, c.n} })}
}

// placings lists the ways in which sizes could lie behind the row's headings, the least changed first.
func (r *tableRow) placings(s sizing) []placing {
	forms := [][]slot{r.asNamed().slots}
	if isUsual := !slices.ContainsFunc(r.cells, func(c cell) bool { return c.n != s.size(c.category) }); isUsual {
		forms = nil
		for _, sizes := range s.forms {
			forms = append(forms, r.slotsIn(s, sizes))
		}
	}
	var all []placing
	seen := map[string]bool{}
	for _, order := range orders(len(forms[0])) {
		for form, slots := range forms {
			p := placing{other: form > 0}
			for i, from := range order[:len(r.cells)] {
				if p.slots = append(p.slots, slots[from]); from != i {
					p.moved++
				}
			}
			all = append(all, p)
		}
	}
	slices.SortStableFunc(all, func(a, b placing) int { return a.moved - b.moved })
	return lists.Filter(all, func(p placing) bool {
		sizes := fmt.Sprint(lists.Map(p.slots, func(s slot) int { return s.n }))
		isNew := !seen[sizes]
		seen[sizes] = true
		return isNew
	})
}

// slotsIn returns the sizes of the row's categories in one form, and then of those that it does not show.
func (r *tableRow) slotsIn(s sizing, sizes []int) (slots []slot) {
	shown := lists.Map(r.cells, func(c cell) string { return ownCategory(c.category, s.categories) })
	unshown := lists.Filter(s.categories, func(c string) bool { return c != s.optional && !slices.Contains(shown, c) })
	for _, category := range slices.Concat(shown, unshown) {
		slots = append(slots, slot{category, sizes[slices.Index(s.categories, category)]})
	}
	return slots
}

// orders returns every order of a few things, and of more only those that swap two.
func orders(n int) [][]int {
	const mostPermuted, mostSwapped = 6, 20
	if n <= mostPermuted {
		return combin.Permutations(n, n)
	}
	same := make([]int, n)
	for i := range same {
		same[i] = i
	}
	all := [][]int{same}
	for i := 0; i < n && n <= mostSwapped; i++ {
		for j := range i {
			swapped := slices.Clone(same)
			swapped[i], swapped[j] = j, i
			all = append(all, swapped)
		}
	}
	return all
}

// placed returns the row's cells with the sizes and categories of a placing.
func (r *tableRow) placed(p placing) []cell {
	cells := slices.Clone(r.cells)
	for i, s := range p.slots {
		cells[i].category, cells[i].n = s.category, s.n
	}
	return cells
}

func (c cell) isCount() bool {
	least, most := stats.Attainable(c.Value, c.Slack, c.n)
	return least <= most
}
