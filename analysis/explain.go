package analysis

import (
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/assay/assay/analysis/internal/metric"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/runs"
)

// Printed is a figure as a report prints it.
type Printed struct {
	Text  string
	Value float64 // a rate is a fraction
	Slack float64 // half a unit of the last digit
}

var printedSyntax = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([-+]?\d*)(?:[.,](\d+))?\s*(%|pp|points?)?$`)
})

// ParsePrinted reads a figure such as 92.63, 92.63% or 0.9263. One above 1 is a percentage.
func ParsePrinted(text string) (Printed, error) {
	match := printedSyntax().FindStringSubmatch(strings.ReplaceAll(strings.TrimSpace(text), "−", "-"))
	if match == nil || strings.Trim(match[1], "+-")+match[2] == "" || len(text) > 40 {
		return Printed{}, fmt.Errorf("%q is not a figure; write it as printed, such as 92.63, 92.63%% or 0.9263", text)
	}
	value, _ := strconv.ParseFloat(match[1]+"."+match[2], 64) // the pattern admits only numbers
	p := Printed{strings.TrimSpace(text), value, 0.5 * math.Pow(10, -float64(len(match[2])))}
	if match[3] != "" || math.Abs(value) > 1 {
		p.Value, p.Slack = p.Value/100, p.Slack/100
	}
	return p, nil
}

// Holds reports whether x would be printed as the figure.
func (p Printed) Holds(x float64) bool { return math.Abs(x-p.Value) <= p.Slack+1e-12 }

// A Match is one way to read a run that gives a figure.
type Match struct {
	Run    string  `json:"run"`
	Metric string  `json:"metric"`
	Slice  string  `json:"slice"` // the one category that it covers, if it does
	N      int     `json:"n"`
	Mean   float64 `json:"mean"`
	Rule   string  `json:"rule"`
	Steps  int     `json:"steps"` // how far the rule departs from the defaults

	narrow bool // it covers a single category, leaves two out, or divides by other questions than it counts
	usual  bool // reports often read its questions so without saying
}

// IsUsual reports whether the match is a convention by which reports score a category or, given "", a whole run.
func (m Match) IsUsual(category string) bool { return m.usual && m.Slice == category }

// An Explanation lists the readings of the runs that give a published figure, simplest first.
type Explanation struct {
	Rows  []Match
	Tried int
	Status

	figure string
	runs   int
}

// Explain searches metrics, k, the file's own fields, denominators, rules for errors and empty gold,
// subsets of the categories and ways of averaging for those that give a figure, written as it was printed.
func (s Study) Explain(figure string) Explanation {
	printed, err := ParsePrinted(figure)
	if err == nil {
		_, err = s.chooseOne("")
	}
	if err != nil {
		return Explanation{Status: failed(err)}
	}
	return s.Readings(printed, s.Options.Metrics...)
}

// Readings is [Study.Explain] for a figure that is already read. Given metrics, it tries no others.
func (s Study) Readings(figure Printed, metrics ...string) Explanation {
	found := search{value: figure.Value, slack: figure.Slack}
	for _, run := range s.Runs {
		if len(metrics) > 0 {
			s.searchMetrics(&found, run, metrics, variant{})
		} else if err := s.searchAll(&found, run); err != nil {
			return Explanation{Status: failed(err)}
		}
	}
	return Explanation{Rows: found.simplest(), Tried: found.tried, Status: s.status(), figure: figure.Text,
		runs: len(s.Runs)}
}

// readings returns the ways to read a run's metrics that give a value, and how many it tried.
// Metrics outside preferred count as one more step.
func (s Study) readings(run *runs.Run, metrics, preferred []string, value, slack float64) (matches []Match, tried int) {
	found := search{value: value, slack: slack}
	s.searchMetrics(&found, run, preferred, variant{})
	others := lists.Without(metrics, preferred...)
	s.searchMetrics(&found, run, others, variant{steps: 1})
	return found.simplest(), found.tried
}

func (s Study) searchMetrics(found *search, run *runs.Run, metrics []string, v variant) {
	for _, name := range lists.Unique(metrics) {
		if m, err := s.resolve(run, name); err == nil {
			found.try(newColumn(run, m), s.grouping(run), v) // not cached: there are dozens, each wanted once
		}
	}
}

func (s Study) searchAll(found *search, run *runs.Run) error {
	metrics := metric.Searched(run)
	s.searchMetrics(found, run, slices.Concat(metrics, sampleMetrics(run)), variant{})
	for _, name := range metrics {
		if family, k := metric.Parse(name); family.Name == "ndcg" && run.Ranked {
			own := variant{"LongMemEval's discount, in which ranks 1 and 2 weigh alike", 1}
			s.searchMetrics(found, run, []string{"ndcg_lme@" + strconv.Itoa(k)}, own)
		}
	}
	for _, level := range relevanceLevels(run) {
		from := variant{"gold from grade " + words.Number(level) + " up", 1}
		// nDCG uses the grades themselves.
		graded := lists.Filter(metrics, func(name string) bool {
			family, _ := metric.Parse(name)
			return family.Source == metric.Ranking && family.Name != "ndcg"
		})
		s.searchMetrics(found, run.WithRelevance(level), graded, from)
	}
	// The file's other fields cost another pass over it, and explain nothing that a default gives.
	if slices.ContainsFunc(found.matches, func(m Match) bool { return m.Run == run.Name && m.Steps == 0 }) {
		return nil
	}
	stored := s.storedColumns(run)
	for _, c := range stored.columns {
		found.try(c, s.grouping(run), variant{"the file's own field, as stored", 1})
	}
	return stored.err
}

// relevanceLevels returns the other grades from which the run's gold could count as relevant.
func relevanceLevels(run *runs.Run) []float64 {
	grades := map[float64]bool{}
	for i := 0; i < run.Len() && run.Ranked; i++ {
		for _, grade := range run.Row(i).Grades() {
			grades[grade] = true
		}
	}
	const mostLevels = 10 // more are scores, not a scale of grades
	if len(grades) > mostLevels {
		return nil
	}
	levels := slices.Sorted(maps.Keys(grades))
	if run.Relevance == 0 && len(levels) > 0 {
		return levels[1:] // the lowest is the default
	}
	return lists.Filter(levels, func(level float64) bool { return level != run.Relevance })
}

// sampleMetrics returns pass@k and pass^k at each k that reports use and the run's trials allow.
func sampleMetrics(run *runs.Run) (names []string) {
	most := 0
	for i := range run.Len() {
		most = max(most, run.Row(i).NumTrials())
	}
	for _, k := range lists.Unique([]int{2, 3, 4, 5, 8, 10, 16, 20, 32, 50, 64, 100, most}) {
		if k > 1 && k <= most {
			names = append(names, "pass@"+strconv.Itoa(k), "pass^"+strconv.Itoa(k))
		}
	}
	return names
}

type storedColumns struct {
	columns []*column
	err     error
}

// storedColumns returns the scores that the file stores and Assay does not report, such as a harness's
// own recall, over every row that has one.
func (s Study) storedColumns(run *runs.Run) storedColumns {
	type key struct{ stored *runs.Run }
	return cached(s, key{run}, func() storedColumns {
		fields, err := run.NumberFields()
		fields = lists.Filter(fields, func(field runs.Column) bool {
			return mayBeScore(field) && !isScored(run, field)
		})
		return storedColumns{lists.Map(fields, func(field runs.Column) *column {
			c := (&column{name: field.Name, run: run}).fill(field.Numbers)
			c.Of = func(i int) float64 { return field.Numbers[i] }
			return c
		}), err}
	})
}

func mayBeScore(field runs.Column) bool {
	values := lists.Filter(field.Numbers, func(x float64) bool { return !math.IsNaN(x) })
	if len(values) == 0 {
		return false
	}
	// Whole numbers past a rating's range are ids and counts, whose mean would match only by chance.
	const mostRating, mostPercent = 10, 100
	least, most := slices.Min(values), slices.Max(values)
	isPercent := most == mostPercent || field.Kind == runs.Float && most < mostPercent
	varies := least >= 0 && least < most
	return varies && (most <= mostRating || isPercent)
}

// isScored reports whether a field is one of the run's measures, under whatever name.
func isScored(run *runs.Run, field runs.Column) bool {
	return slices.ContainsFunc(run.Measures, func(m runs.Measure) bool {
		for i, x := range field.Numbers {
			if held := run.Row(i).Value(m); held != x && !math.IsNaN(held) {
				return false
			}
		}
		return run.Has(func(q runs.Row) bool { return !math.IsNaN(q.Value(m)) })
	})
}
