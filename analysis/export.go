package analysis

import (
	"cmp"
	"slices"

	"github.com/go-gota/gota/dataframe"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/loaders/runs"
)

// AllFields asks [Study.Frame] for every text and field.
const AllFields = "all"

// Frame returns the joined table, with a row for each question and a column for each of the metrics,
// texts and fields named; by default, for all of them.
//
// A column run:metric holds a run's values as they are scored: an error is 0, with its message under
// run:error, and a question that the run lacks or sets aside is NaN. A text or field is run:field too,
// unless all the runs agree on it. With several benchmarks, a column says which each row is from.
func (s Study) Frame(names ...string) dataframe.DataFrame {
	columns, err := s.joinedColumns(names)
	if err != nil {
		return dataframe.DataFrame{Err: err}
	}
	return runs.FrameOf(columns)
}

// A joiner sets the runs' columns side by side, with a row for each question of any run.
type joiner struct {
	Study
	places map[*runs.Run][]int
}

// joiner lays out the rows, one benchmark or question set after another, and returns their labels.
func (s Study) joiner() (joiner, []runs.Column) {
	groups := s.Groups()
	unions, rows := make([]*runs.Run, len(groups)), 0
	for i, g := range groups {
		unions[i] = runs.Union(g.Runs[0], g.Runs[1:]...)
		rows += unions[i].Len()
	}
	j := joiner{s, map[*runs.Run][]int{}}
	j.Runs = nil
	benchmarks, ids := runs.Column{Name: "benchmark"}, runs.Column{Name: "id"}
	for i, g := range groups {
		for _, run := range g.Runs {
			j.Runs, j.places[run] = append(j.Runs, run), slices.Repeat([]int{-1}, rows)
			copy(j.places[run][len(ids.Texts):], runs.Locate(unions[i], run))
		}
		ids.Texts = append(ids.Texts, lists.Map(unions[i].Rows(), runs.Row.ID)...)
		if len(groups) > 1 {
			benchmarks.Texts = append(benchmarks.Texts, slices.Repeat([]string{g.Name}, unions[i].Len())...)
		}
	}
	return j, []runs.Column{ids, benchmarks, j.label("category"), j.label("cluster")}
}

func (s Study) joinedColumns(names []string) ([]runs.Column, error) {
	if err := s.ready(); err != nil {
		return nil, err
	}
	if len(names) == 0 {
		names = []string{AllFields}
	}
	if slices.Contains(names, AllFields) {
		names = slices.Concat(s.Metrics(), names, s.measureNames())
	}
	isMetric := func(name string) bool { return len(s.runsWith(name)) > 0 }
	fields := lists.Filter(lists.Unique(slices.Concat(s.Options.Fields, names)), func(name string) bool {
		return !isMetric(name) && !slices.Contains([]string{"", "id", "category", "cluster", "error", AllFields}, name)
	})
	asked := func(name string) bool { return isMetric(name) || slices.Contains(s.Options.Metrics, name) }
	metrics, err := s.choose(lists.Filter(names, asked))
	if err != nil {
		return nil, err
	}
	j, labels := s.joiner()
	var shared, own []runs.Column
	for _, name := range fields {
		holders, err := j.holders(name)
		if err != nil {
			return nil, err
		}
		if columns := j.join(holders); columns[0].Name == name {
			shared = append(shared, columns...)
		} else {
			own = append(own, columns...)
		}
	}
	columns := withoutRepeats(slices.Concat(labels, shared, j.scores(metrics), own))
	if !slices.Contains(names, AllFields) {
		return columns, nil
	}
	return j.withEveryField(columns)
}

// measureNames lists what the runs hold, costs included.
func (s Study) measureNames() (names []string) {
	for _, run := range s.Runs {
		names = append(names, lists.Map(run.Measures, func(m runs.Measure) string { return m.Name })...)
	}
	return names
}

// label returns a label that questions have whichever run is asked, from the first that has it.
func (j joiner) label(name string) runs.Column {
	texts := make([]string, len(j.places[j.Runs[0]]))
	for _, run := range j.Runs {
		for row, i := range j.places[run] {
			if i >= 0 && texts[row] == "" {
				texts[row] = ownLabels[name](run.Row(i))
			}
		}
	}
	return runs.Column{Name: name, Texts: texts}
}

func (j joiner) scores(metrics []string) (columns []runs.Column) {
	for _, run := range j.Runs {
		failures := runs.Column{Name: run.Name + ":error", Texts: make([]string, run.Len())}
		for _, name := range metrics {
			c := j.column(run, name)
			if c == nil {
				continue
			}
			scores := runs.Column{Name: run.Name + ":" + name, Kind: runs.Float, Numbers: c.values}
			columns = append(columns, scores.Pick(j.places[run]))
			for i := range c.lost {
				failures.Texts[i] = cmp.Or(run.Row(i).FirstFailure(), "no verdict")
			}
		}
		columns = append(columns, failures.Pick(j.places[run]))
	}
	return columns
}

func (j joiner) withEveryField(columns []runs.Column) ([]runs.Column, error) {
	fields := make([][]runs.Column, len(j.Runs))
	if err := j.each("reading fields", len(j.Runs), func(i int) (err error) {
		fields[i], err = j.Runs[i].Fields()
		return err
	}); err != nil {
		return nil, err
	}
	var names []string
	holders := map[string][]holder{}
	for i, run := range j.Runs {
		for _, c := range fields[i] {
			names, holders[c.Name] = append(names, c.Name), append(holders[c.Name], holder{run, c})
		}
	}
	taken := map[string]bool{"error": true}
	for _, c := range columns {
		taken[c.Name] = true
	}
	for _, name := range lists.Filter(lists.Unique(names), func(name string) bool { return !taken[name] }) {
		columns = append(columns, j.join(holders[name])...)
	}
	return withoutRepeats(columns), nil
}

// withoutRepeats keeps the first column of each name, since one can be asked for in several ways.
func withoutRepeats(columns []runs.Column) []runs.Column {
	seen := map[string]bool{}
	return lists.Filter(columns, func(c runs.Column) bool {
		first := !seen[c.Name]
		seen[c.Name] = seen[c.Name] || !c.IsEmpty()
		return first
	})
}

// join returns one column for a field on which the runs agree, and otherwise one for each.
func (j joiner) join(holders []holder) []runs.Column {
	columns := lists.Map(holders, func(h holder) runs.Column { return h.Pick(j.places[h.run]) })
	if merged, agree := j.merge(holders, columns); agree {
		return []runs.Column{merged}
	}
	for i, h := range holders {
		columns[i].Name = h.run.Name + ":" + h.Name
	}
	return columns
}

// merge lays the columns over each other, and reports whether they agree.
func (j joiner) merge(holders []holder, columns []runs.Column) (merged runs.Column, agree bool) {
	// A question and its key are the same whoever is asked, so a run without them has no quarrel with one that has.
	ofQuestion := holders[0].Name == runs.Question || holders[0].Name == runs.Reference
	if len(holders) < len(j.Runs) && !ofQuestion {
		return merged, false
	}
	if len(holders) == 1 {
		return columns[0], true
	}
	merged = holders[0].Pick(j.places[holders[0].run])
	filled := make([]bool, merged.Len())
	for h, c := range columns {
		if c.Kind != merged.Kind {
			return merged, false
		}
		for row, place := range j.places[holders[h].run] {
			switch {
			case place < 0:
			case !c.Has(row) && (ofQuestion || holders[h].run.Row(place).Unanswered()):
			case filled[row] && c.Label(row) != merged.Label(row):
				return merged, false
			case c.Kind == runs.Text:
				merged.Texts[row], filled[row] = c.Texts[row], true
			default:
				merged.Numbers[row], filled[row] = c.Numbers[row], true
			}
		}
	}
	return merged, true
}
