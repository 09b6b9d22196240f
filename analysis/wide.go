package analysis

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/words"
)

// What the columns of a wide table can be, besides the values of any field.
const (
	ByCategory  = "category"
	ByBenchmark = "benchmark"
	ByMetric    = "metric"
)

// Overall names the column that sums up the others.
const Overall = "Overall"

// A Cell is one number of a wide table: a system's score or cost in one column.
type Cell struct {
	System    string `json:"system"` // with the settings that tell it from its other runs
	Column    string `json:"column"`
	Benchmark string `json:"benchmark"` // empty for a mean of benchmarks
	Metric    string `json:"metric"`
	Run       string `json:"run"`
	Estimate
	Errors int `json:"errors"`

	Cost   bool `json:"cost"`
	Quoted bool `json:"quoted"` // it has no rows behind it, and so no interval and no test
	Apart  bool `json:"apart"`  // it is on other questions than its column, and so is not tested

	// Leading says that it is the best in its column, or not significantly behind the best.
	Leading bool `json:"leading"`
	// Beats names the systems that it is significantly ahead of.
	Beats []string `json:"beats"`

	// Gap is its score minus the baseline's, or NaN. The rest are set where that gap is tested.
	Gap       float64 `json:"gap"`
	Wins      int     `json:"wins"`
	Losses    int     `json:"losses"`
	Ties      int     `json:"ties"`
	PAdjusted float64 `json:"p_adjusted"`
	Verdict   string  `json:"verdict"`

	column    columnKey
	scale     scale
	direction Direction
	slack     float64 // of a quoted figure: half a unit of its last digit
	gapSlack  float64 // the larger of its own and the baseline's
	source    string  // of a quoted figure
}

// A columnKey tells one column from another, even where a category is itself called Overall.
type columnKey struct {
	name    string
	under   string // the benchmark of a cost, or the metric of a benchmark, if the table has several
	overall bool
	cost    bool
}

func newCell(column columnKey) Cell {
	nan := math.NaN()
	c := Cell{Column: column.name, Cost: column.cost, column: column, Gap: nan, PAdjusted: nan}
	c.Low, c.High = nan, nan
	return c
}

func (c Cell) measured() bool { return !c.Quoted && !c.Cost }

// Wide is the table that a paper prints: a row for each system, and a column for each category,
// benchmark or metric. Its Rows are the cells, column by column.
type Wide struct {
	Rows []Cell
	Status

	By        string // what the columns are
	Benchmark string // empty if they are benchmarks
	Metric    string // empty if there are several
	Style     Style

	systems   []string // in the study's order
	palette   []string // the same with those omitted, which fixes their colours
	baselines []string // several if the benchmarks call it by different names
	families  []holmFamily
	shared    bool     // some run was narrowed to the questions that all have
	omitted   []string // systems with nothing to show
	judges    []string // that the runs of one benchmark state, if they differ
	study     Study
}

// A Style says what a wide table shows, and how. It changes no number.
type Style struct {
	Intervals bool // under each score
	Gaps      bool // against the baseline
	Wins      bool // with losses and ties, against the baseline
	P         bool // Holm's p against the baseline
	Costs     bool // a column for each cost
	NoMarks   bool // no superscripts for significance; bold stays

	// Digits is the number of decimals. Zero means 1 for percentages and 3 for fractions; see
	// also [NoDecimals].
	Digits int
	// Order is "score", "name", or the systems and columns to put first.
	Order     []string
	Transpose bool

	// Caption replaces the first sentence of LaTeX's caption, and Label what follows tab: in its label.
	Caption, Label string
}

// NoDecimals gives whole numbers, as a style's Digits.
const NoDecimals = -1

// With returns the table in a style.
func (w Wide) With(style Style) Wide {
	if w.Style = style; w.Err == nil {
		w.Err = w.checkStyle()
	}
	return w
}

const mostDigits = 6

func (w Wide) checkStyle() error {
	style := w.Style
	if style.Digits > mostDigits {
		return fmt.Errorf("%s is %d; give at most %d", option.Digits, style.Digits, mostDigits)
	}
	needsBaseline := style.Gaps || style.Wins || style.P
	if needsBaseline && w.study.Options.Baseline == "" {
		return fmt.Errorf("gaps, wins and p are against a baseline; name one with %s", option.Baseline)
	}
	return nil
}

// Wide lays out the systems by category, benchmark, metric or any field. With no metric named it
// shows the headline or, by metric, all of them. Unless it is by benchmark, the study must be on
// one: take a table of each of [Study.Benchmarks], or use [Study.WideTables].
func (s Study) Wide(by string, metrics ...string) Wide {
	if metrics = stated(metrics); len(metrics) == 0 && by != ByMetric {
		metrics = s.Options.Metrics[:min(len(s.Options.Metrics), 1)]
	}
	tables, err := s.WideTables(by, metrics...)
	if err != nil {
		return Wide{Status: failed(err)}
	}
	if benchmarks := lists.Unique(lists.Map(tables, func(w Wide) string { return w.Benchmark })); len(benchmarks) > 1 {
		err = severalBenchmarks(benchmarks)
	} else if len(tables) > 1 {
		err = fmt.Errorf("a table by %s shows one metric; name one, or use WideTables", by)
	}
	if err != nil {
		return Wide{Status: failed(err)}
	}
	return tables[0]
}

// ErrNoTable says that a study has nothing to put in a wide table's columns.
var ErrNoTable = errors.New("there is no such table")

// WideTables is like [Study.Wide], but gives a table for each benchmark and metric that needs one.
func (s Study) WideTables(by string, metrics ...string) ([]Wide, error) {
	rosters, err := s.rosters()
	if err != nil {
		return nil, err
	}
	if len(metrics) == 0 {
		metrics = s.Options.Metrics
	}
	for _, name := range metrics {
		if !slices.ContainsFunc(rosters, func(r roster) bool { return r.has(name) }) {
			return nil, s.noneHas(name, rosters)
		}
	}
	if isField := !slices.Contains([]string{ByCategory, ByBenchmark, ByMetric}, by); isField && !s.HasLabels(by) {
		return nil, fmt.Errorf("%s takes category, benchmark, metric or a field: %w", option.Table, s.checkField(by))
	}
	for i := 0; i < len(rosters) && s.Options.On == "shared"; i++ {
		rosters[i] = rosters[i].onShared()
	}
	var tables []Wide
	add := func(w Wide) {
		if err = cmp.Or(err, w.Err); len(w.Rows) > 0 {
			w.study, w.Status = s, s.status()
			tables = append(tables, w)
		}
	}
	if by == ByBenchmark {
		add(wideByBenchmark(acrossBenchmarks(rosters), lists.Unique(metrics)))
		rosters = nil
	}
	for _, r := range rosters {
		if by == ByMetric {
			add(r.wideByMetric(lists.Unique(metrics)))
			continue
		}
		for _, name := range r.shown(lists.Unique(metrics)) {
			add(r.wideByField(by, name))
		}
	}
	if err == nil && tables == nil {
		err = fmt.Errorf("%w: no run has scores by %s; take categories from another file with %s, or use %s",
			ErrNoTable, by, option.Gold, option.Table.Set("metric"))
	}
	return tables, err
}

func (s Study) noneHas(name string, rosters []roster) error {
	if len(s.Runs) > 0 {
		return s.noSuchMetric(name)
	}
	quoted := lists.Unique(slices.Concat(lists.Map(rosters, roster.metrics)...))
	return fmt.Errorf("no run quotes %q; the metrics here are %s", name, words.All(quoted))
}

// newWide starts a table of one benchmark.
func (r roster) newWide(by, metric string) Wide {
	return Wide{By: by, Benchmark: r.Name, Metric: metric, systems: r.labels()}
}

func (r roster) wideByField(field, metric string) Wide {
	w := r.newWide(field, metric)
	parts, err := r.contests(field, metric)
	if err != nil || len(parts) == 0 {
		return Wide{Status: failed(err)}
	}
	whole, err := r.contest(columnKey{name: Overall, overall: true}, metric)
	w.Err = err
	w.addFamily(append(parts, whole)...)
	return w.finished(r)
}

func (r roster) wideByMetric(metrics []string) Wide {
	if metrics == nil {
		metrics = r.metrics()
	}
	w := r.newWide(ByMetric, "")
	var columns []contest
	for _, name := range lists.Filter(metrics, r.has) {
		column, err := r.contest(columnKey{name: name}, name)
		w.Err, columns = cmp.Or(w.Err, err), append(columns, column)
	}
	if len(columns) == 1 {
		w.Metric = columns[0].column.name
	}
	w.addFamily(columns...)
	return w.finished(r)
}

// wideByBenchmark corrects within each benchmark, so that no column changes when another is added.
func wideByBenchmark(rosters []roster, metrics []string) Wide {
	w := Wide{By: ByBenchmark}
	byMetric := map[string][]contest{}
	for _, r := range rosters {
		w.systems = lists.Unique(append(w.systems, r.labels()...))
		var columns []contest
		for _, name := range r.shown(metrics) {
			kin := "" // what it is averaged with
			if len(metrics) > 1 {
				kin = name
			}
			column, err := r.contest(columnKey{name: cmp.Or(r.Name, "Score"), under: kin}, name)
			w.Err, columns, byMetric[kin] = cmp.Or(w.Err, err), append(columns, column), append(byMetric[kin], column)
		}
		w.addFamily(columns...)
	}
	var means []contest
	for _, kin := range lists.Unique(append([]string{""}, metrics...)) {
		if w.Err == nil && averageable(byMetric[kin]) {
			mean, err := overallOf(byMetric[kin], kin)
			w.Err, means = err, append(means, mean)
		}
	}
	w.addFamily(means...)
	if shown := lists.Unique(lists.Map(w.Rows, func(c Cell) string { return c.Metric })); len(shown) == 1 {
		w.Metric = shown[0]
	}
	return w.finished(rosters...)
}

// finished adds the costs of the systems that have a score, and accounts for the others.
func (w Wide) finished(rosters ...roster) Wide {
	if w.Err != nil {
		return Wide{Status: w.Status}
	}
	w.palette = w.systems
	w.omitted = lists.Filter(w.systems, func(system string) bool { return !w.hasRow(system) })
	w.systems = lists.Filter(w.systems, w.hasRow)
	for _, r := range rosters {
		w.shared = w.shared || r.narrowed
		if w.hasRow(r.baseline) {
			w.baselines = lists.Unique(append(w.baselines, r.baseline))
		}
		if judges := w.judgesOn(r); len(judges) > 1 {
			w.judges = lists.Unique(append(w.judges, judges...))
		}
		under := ""
		if len(rosters) > 1 {
			under = r.Name
		}
		w.addCosts(r, under)
	}
	return w
}

func (w Wide) hasRow(system string) bool {
	return slices.ContainsFunc(w.Rows, func(c Cell) bool { return c.System == system })
}

// judgesOn returns the judges that the table's runs on one benchmark state.
func (w Wide) judgesOn(r roster) []string {
	shown := lists.Filter(r.members, func(m member) bool { return m.run != nil && w.hasRow(m.label) })
	return stated(lists.Map(shown, func(m member) string { return m.run.Setup.Judge }))
}

func (w *Wide) addCosts(r roster, under string) {
	for _, cost := range lists.Filter(r.spending(""), Cost.known) {
		if m := r.member(cost.Run); w.hasRow(m.label) {
			cell := newCell(columnKey{name: cost.label(), under: under, cost: true})
			cell.System, cell.Benchmark, cell.Metric, cell.Run = m.label, r.Name, cost.kind(), cost.Run
			cell.N, cell.Mean, cell.Quoted = cost.N, cost.amount(), m.run == nil
			w.Rows = append(w.Rows, cell)
		}
	}
}

// stated returns the distinct texts that are not empty.
func stated(texts []string) []string {
	return lists.Filter(lists.Unique(texts), func(text string) bool { return text != "" })
}
