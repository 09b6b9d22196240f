package report

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/words"
)

// TableOptions shape a paper's tables.
type TableOptions struct {
	// By names the columns of each table to print: category, benchmark, metric or any field. A study
	// on file prints those that it allows unasked, and a folder or a page holds them in any case.
	By    []string
	Style analysis.Style
}

// A paper is the wide tables of a study, and the figures of them.
type paper struct {
	TableOptions
	study      analysis.Study
	benchmarks []analysis.Group
}

// addTables puts the wide tables that were asked for first, and leaves the others until a page or a
// folder needs them.
func (r *Report) addTables(study analysis.Study, options Options) error {
	p := paper{TableOptions: options.Tables, study: study}
	onFile := len(study.Entries) > 0
	r.paper = func() ([]Section, []Figure, error) {
		p.benchmarks = study.Benchmarks()
		unasked, err := p.allowed()
		if err != nil || onFile && p.By == nil {
			return nil, p.figures(unasked), err
		}
		others := slices.DeleteFunc(slices.Clone(unasked), func(w analysis.Wide) bool {
			return slices.Contains(p.By, w.By)
		})
		sections := p.sections(others)
		if p.By == nil {
			sections = append(sections, tablesJSON(unasked))
		}
		return sections, p.figures(unasked), nil
	}
	if p.By == nil && !onFile {
		return nil
	}
	p.benchmarks = study.Benchmarks()
	tables, err := p.asked()
	if p.By == nil {
		tables, err = p.allowed()
	}
	if err := cmp.Or(err, p.checkOrder(tables)); err != nil {
		return err
	}
	sections := p.sections(tables)
	for i := range sections {
		sections[i].featured = p.By != nil && options.Show == nil && options.By == ""
	}
	r.Sections = slices.Concat(sections, r.Sections, []Section{tablesJSON(tables)})
	return nil
}

// addQuoted reports on a study that has totals alone.
func (r *Report) addQuoted(study analysis.Study, options Options) error {
	if options.Gate || options.Floor != 0 || len(options.Show) > 0 {
		return fmt.Errorf("%s need rows, and the study has quoted totals alone",
			option.Either("--gate, --floor and --show", "the options Gate, Floor and Show"))
	}
	r.Title = "Quoted results"
	r.Add("runs", analysis.Table{}, []runJSON{})
	return r.addTables(study, options)
}

func (p paper) tablesBy(by string) ([]analysis.Wide, error) {
	tables, err := p.study.WideTables(by)
	for i := range tables {
		tables[i] = tables[i].With(p.Style)
		err = cmp.Or(err, tables[i].Err)
	}
	return tables, err
}

func (p paper) asked() (all []analysis.Wide, err error) {
	for i, by := range p.By {
		if slices.Index(p.By, by) < i {
			continue
		}
		tables, err := p.tablesBy(by)
		if err != nil {
			return nil, err
		}
		all = append(all, tables...)
	}
	return all, nil
}

// allowed returns the tables that the study can fill, less any that another repeats.
func (p paper) allowed() (all []analysis.Wide, err error) {
	for _, by := range []string{analysis.ByBenchmark, analysis.ByCategory, analysis.ByMetric} {
		if by == analysis.ByBenchmark && len(p.benchmarks) < 2 {
			continue
		}
		tables, err := p.tablesBy(by)
		if err != nil && !errors.Is(err, analysis.ErrNoTable) {
			return nil, err
		}
		for _, w := range tables {
			repeats := func(o analysis.Wide) bool { return o.Benchmark == w.Benchmark && o.Metric == w.Metric }
			if by != analysis.ByMetric || w.Metric == "" || !slices.ContainsFunc(all, repeats) {
				all = append(all, w)
			}
		}
	}
	return all, nil
}

// checkOrder refuses a name in --order that no table has, which would be passed over in silence.
func (p paper) checkOrder(tables []analysis.Wide) error {
	for _, name := range p.Style.Order {
		if len(tables) > 0 && !slices.ContainsFunc(tables, func(w analysis.Wide) bool { return w.CanOrderBy(name) }) {
			return fmt.Errorf("%s has %q; use score, name, or columns and systems such as %s",
				option.Order, name, words.Some([]string{tables[0].Rows[0].Column, tables[0].Rows[0].System}))
		}
	}
	return nil
}

// place returns the folder of a benchmark's files, and what ends the names of a metric's.
func (p paper) place(benchmark, metric string) (group, suffix string) {
	if len(p.benchmarks) > 1 {
		group = benchmark
	}
	if len(p.study.Options.Metrics) > 1 && metric != "" {
		suffix = "-" + fileName(metric)
	}
	return group, suffix
}

func (p paper) sections(tables []analysis.Wide) (sections []Section) {
	for _, w := range tables {
		group, suffix := p.place(w.Benchmark, w.Metric)
		s := Section{Name: "by-" + fileName(w.By) + suffix, Group: group, Table: w.Table()}
		if w.Style.Label == "" || len(tables) > 1 {
			s.Table.Label = w.Style.Label + " " + s.Path()
		}
		sections = append(sections, s)
	}
	return sections
}

type tableJSON struct {
	By        string          `json:"by"`
	Benchmark string          `json:"benchmark"`
	Metric    string          `json:"metric"`
	Cells     []analysis.Cell `json:"cells"`
}

func tablesJSON(tables []analysis.Wide) Section {
	data := []tableJSON{}
	for _, w := range tables {
		data = append(data, tableJSON{w.By, w.Benchmark, w.Metric, w.Rows})
	}
	return Section{Name: "tables", Data: data}
}

// figures draws what may hold quoted rows: bars, costs and sweeps.
func (p paper) figures(tables []analysis.Wide) (all []Figure) {
	for _, w := range tables {
		group, suffix := p.place(w.Benchmark, w.Metric)
		// A benchmark's own figures have a heat map already, though without quoted rows.
		repeats := w.By == analysis.ByCategory && !w.FitsBars() && len(p.study.Entries) == 0
		if w.By == analysis.ByMetric || repeats {
			continue
		}
		if bars := w.Figure(); bars.Err == nil {
			all = append(all, Figure{Name: "by-" + w.By + suffix, Group: group, Figure: bars})
		}
	}
	for _, b := range p.benchmarks {
		group, _ := p.place(b.Name, "")
		add := func(f Figure) {
			if f.Group = group; f.Err == nil {
				all = append(all, f)
			}
		}
		if len(p.study.Entries) > 0 {
			// With no metric chosen, the empty name stands for the headline.
			for _, metric := range append(slices.Clip(b.Options.Metrics), "")[:max(len(b.Options.Metrics), 1)] {
				_, suffix := p.place(b.Name, metric)
				add(Figure{Name: "scores" + suffix, Figure: b.Wide(analysis.ByBenchmark, metric).Figure()})
			}
		}
		costs := b.Costs("")
		drawn := 0
		for _, kind := range costs.Kinds() {
			f := Figure{Name: "cost", Figure: costs.FigureFor(kind)}
			if drawn > 0 {
				f.Name += "-" + fileName(kind)
			}
			if !f.Trivial {
				add(f)
				drawn++
			}
		}
		for _, setting := range b.Settings() {
			add(Figure{Name: "sweep-" + fileName(setting), Figure: b.SweepFigure(setting, "")})
		}
	}
	return all
}
