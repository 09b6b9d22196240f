package runs

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/stats"
)

// RecordPrefix marks a field of the records whose name is also that of a column with a role, as
// with LoCoMo's category, which the file numbers and Assay names.
const RecordPrefix = "record."

// Frame returns the run with a row for each question. Its metrics are as scored, so that a column's
// mean is the score: an error is 0, and a question that does not count is NaN. Then come the texts,
// and every field of the records under its path. Columns that would be empty are left out.
func (r *Run) Frame() dataframe.DataFrame {
	fields, err := r.Fields()
	if err != nil {
		return dataframe.DataFrame{Err: err}
	}
	return FrameOf(slices.Concat(r.labelColumns(), r.metricColumns(), fields))
}

// FrameOf makes a dataframe of the columns that have any value.
func FrameOf(columns []Column) dataframe.DataFrame {
	var all []series.Series
	for _, c := range columns {
		if !c.IsEmpty() {
			all = append(all, c.Series())
		}
	}
	return dataframe.New(all...)
}

func (r *Run) labelColumns() []Column {
	return []Column{
		r.textColumn("id", Row.ID), r.textColumn("category", Row.Category), r.textColumn("cluster", Row.Cluster),
	}
}

func (r *Run) metricColumns() (columns []Column) {
	for _, m := range r.Measures {
		columns = append(columns, Column{Name: m.Name, Kind: Float, Numbers: r.Scored(r.RuleFor(m)).Values})
	}
	stored := len(columns)
	for _, name := range r.RankingMetrics() {
		if !slices.ContainsFunc(columns, func(c Column) bool { return c.Name == name }) {
			columns = append(columns, Column{Name: name, Kind: Float})
		}
	}
	for i, c := range columns {
		metric, k, known := stats.ParseRankingMetric(c.Name)
		afresh := i >= stored || strings.Contains(c.Name, "@") && r.RanksTo(k)
		if known && r.Ranked && afresh {
			columns[i].Numbers = r.Scored(r.RuleForRanking(metric, k)).Values
		}
	}
	return columns
}

// A roleColumn is a column that the run holds, or works out, itself.
type roleColumn struct {
	name   string
	text   func(Row) string
	number func(Row) int // -1 for no value
}

var roleColumns = []roleColumn{
	{name: "id", text: Row.ID},
	{name: "category", text: Row.Category},
	{name: "cluster", text: Row.Cluster},
	{name: "gold_items", number: goldItems},
	{name: "first_gold_rank", number: func(q Row) int { return int(append(q.Ranks(), -1)[0]) }},
	{name: "trials", number: trialCount},
	{name: "error", text: Row.FirstFailure},
	{name: "set_aside", text: Row.SetAside},
}

// IsOwnColumn reports whether every run gives the name a meaning of its own, as with id and response.
func IsOwnColumn(name string) bool {
	name = strings.ToLower(name)
	return slices.Contains(Roles(), name) ||
		slices.ContainsFunc(roleColumns, func(role roleColumn) bool { return role.name == name })
}

// labels is the number of roleColumns that say which question a row is.
const labels = 3

// FirstFailure returns the question's error, or else that of the first of its trials to have one, or "".
func (q Row) FirstFailure() string {
	failure := q.Failure()
	for trial := 0; trial < q.NumTrials() && failure == ""; trial++ {
		failure = q.Trial(trial).Failure()
	}
	return failure
}

func goldItems(q Row) int {
	if !q.run.Ranked {
		return -1
	}
	return q.Gold()
}

func trialCount(q Row) int {
	if q.run.store.trials == nil {
		return -1
	}
	return max(q.NumTrials(), 1)
}

func (role roleColumn) of(r *Run) Column {
	if role.text != nil {
		return r.textColumn(role.name, role.text)
	}
	return r.numberColumn(role.name, Int, func(q Row) float64 {
		if n := role.number(q); n >= 0 {
			return float64(n)
		}
		return math.NaN()
	})
}

// Fields returns all the columns of [Run.Frame] that are neither labels nor metrics.
func (r *Run) Fields() ([]Column, error) {
	_, fields, err := r.store.records.read(Request{Texts: Roles(), All: true})
	if err != nil {
		return nil, err
	}
	texts, err := r.Texts()
	if err != nil {
		return nil, err
	}
	return r.beside(fields, lists.Map(Roles(), func(role string) Column {
		return r.textColumn(role, func(q Row) string { return texts.Of(q, role) })
	})), nil
}

// NumberFields returns the [Run.Fields] that hold numbers or booleans, without keeping the file's texts.
func (r *Run) NumberFields() ([]Column, error) {
	_, fields, err := r.store.records.read(Request{All: true, Numbers: true})
	if err != nil {
		return nil, err
	}
	isText := func(c Column) bool { return c.Kind == Text || slices.Contains(Roles(), c.Name) }
	return slices.DeleteFunc(r.beside(fields, nil), isText), nil
}

// beside returns the run's own columns, its texts, and the fields that add to them.
func (r *Run) beside(fields readings, texts []Column) []Column {
	var columns []Column
	for _, role := range roleColumns[labels:] {
		columns = append(columns, role.of(r))
	}
	columns = append(columns, texts...)
	taken := map[string]Column{}
	for _, c := range slices.Concat(r.labelColumns(), r.metricColumns(), columns) {
		if !c.IsEmpty() || c.Kind == Text {
			taken[c.Name] = c
		}
	}
	for _, name := range fields.names {
		c := r.fieldColumn(name, fields.byName[name])
		if own, clashes := taken[name]; !clashes {
			columns = append(columns, c)
		} else if !own.repeats(c) {
			c.Name = RecordPrefix + name
			columns = append(columns, c)
		}
	}
	return slices.DeleteFunc(columns, Column.IsEmpty)
}

// repeats reports whether the column says all that the other does.
func (c Column) repeats(other Column) bool {
	for i := range c.Len() {
		sameNumber := c.Numbers != nil && other.Numbers != nil && c.Numbers[i] == other.Numbers[i]
		if other.Has(i) && !sameNumber && c.Label(i) != other.Label(i) {
			return false
		}
	}
	return true
}

// ErrNoColumn says that a run has no column of the name asked for.
var ErrNoColumn = errors.New("no such field")

// Column returns a label, a text or a field of the records, or failing that of the gold file. A
// field goes by its path, or by its last name where no other has that. For metrics, see package analysis.
func (r *Run) Column(name string) (Column, error) {
	for _, role := range roleColumns {
		if !strings.EqualFold(role.name, name) {
			continue
		}
		// That no row has an error is worth knowing; for the rest, the records may have a field of that name.
		if c := role.of(r); !c.IsEmpty() || role.name == "error" || role.name == "set_aside" {
			return c, nil
		}
	}
	if role := strings.ToLower(name); slices.Contains(Roles(), role) {
		texts, err := r.Texts(role)
		if c := r.textColumn(role, func(q Row) string { return texts.Of(q, role) }); err != nil || !c.IsEmpty() {
			return c, err
		}
	}
	c, err := r.field(name, name)
	if path, marked := strings.CutPrefix(name, RecordPrefix); marked && errors.Is(err, ErrNoColumn) {
		return r.field(name, path)
	}
	return c, err
}

func (r *Run) field(name, path string) (Column, error) {
	for _, links := range []*links{&r.store.records, &r.store.goldRecords} {
		for _, request := range []Request{{Paths: []string{path}}, {Ends: []string{path}}} {
			_, found, err := links.read(request)
			if err != nil {
				return Column{}, err
			}
			var columns []Column
			for _, own := range found.names {
				// In a file of several runs, the others' fields are empty here.
				if !r.Whole().fieldColumn(own, found.byName[own]).IsEmpty() {
					columns = append(columns, r.fieldColumn(own, found.byName[own]))
				}
			}
			if len(columns) > 0 {
				return r.only(columns, name)
			}
		}
	}
	return Column{}, fmt.Errorf("%s: %w as %q", r.Path, ErrNoColumn, name)
}

func (r *Run) only(columns []Column, name string) (Column, error) {
	if len(columns) == 1 {
		columns[0].Name = name
		return columns[0], nil
	}
	var paths []string
	for _, c := range columns {
		paths = append(paths, c.Name)
	}
	return Column{}, fmt.Errorf("%s: %q may be any of %s; give its whole path", r.Path, name, words.Some(paths))
}
