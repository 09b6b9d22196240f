package analysis

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/runs"
)

// HasLabels reports whether any question has a value for the field or metric.
func (s Study) HasLabels(field string) bool {
	if label, known := ownLabels[field]; known {
		return slices.ContainsFunc(s.Runs, func(run *runs.Run) bool {
			return run.Has(func(q runs.Row) bool { return label(q) != "" })
		})
	}
	return s.checkField(field) == nil
}

// ownLabels are those that every run holds in memory.
var ownLabels = map[string]func(runs.Row) string{"category": runs.Row.Category, "cluster": runs.Row.Cluster}

func (s Study) checkField(by string) error {
	if err := s.ready(); err != nil {
		return err
	}
	if by == "" {
		return errors.New("name a field to group by, such as category")
	}
	if ownLabels[by] != nil && !s.HasLabels(by) {
		return s.noSuchField(by)
	}
	if ownLabels[by] != nil {
		return nil
	}
	for _, name := range s.splitFields(by) {
		holders, err := s.holders(name)
		if err != nil {
			return err
		}
		for _, h := range holders {
			if err := s.checkGroups(h); err != nil {
				return err
			}
		}
	}
	_, err := s.labels(s.Runs[0], by)
	return err
}

// checkGroups refuses a text whose values cannot serve as labels.
func (s Study) checkGroups(h holder) error {
	if s.wouldQuote(h) {
		return fmt.Errorf("grouping by %s would print texts as labels; leave out that or %s", h.Name, option.NoTexts)
	}
	if h.Kind != runs.Text {
		return nil
	}
	filled := lists.Filter(h.Texts, func(text string) bool { return text != "" })
	if values := len(lists.Unique(filled)); values > mostValues && len(filled) < 2*values {
		return fmt.Errorf("%s: %s has %s different values on %s, which makes no groups; choose some with "+
			"%s, or list them with %s", h.run.Path, h.Name, words.Int(values), words.Count(len(filled), "question"),
			option.Where.Set(h.Name+"~TEXT"), option.Either("audit export --fields "+words.Shell(h.Name), "Study.Frame"))
	}
	return nil
}

// labelSeparator stands between the labels of a question that is grouped by several fields.
const labelSeparator = " / "

// labels returns a function that gives the label of a run's ith question by a field or a metric,
// or by several with commas between them.
func (s Study) labels(run *runs.Run, by string) (func(i int) string, error) {
	if label, known := ownLabels[by]; known {
		return func(i int) string { return label(run.Row(i)) }, nil
	}
	var columns [][]string
	for _, name := range s.splitFields(by) {
		labels, err := s.labelsByOne(run, name)
		if err != nil {
			return nil, err
		}
		columns = append(columns, labels)
	}
	if len(columns) == 1 {
		return func(i int) string { return columns[0][i] }, nil
	}
	return func(i int) string {
		parts := lists.Map(columns, func(labels []string) string { return orUnlabelled(labels[i]) })
		return strings.Join(parts, labelSeparator)
	}, nil
}

// splitFields divides a list of fields at its commas, unless a field has that whole name.
func (s Study) splitFields(list string) []string {
	if slices.ContainsFunc(s.Runs, func(run *runs.Run) bool { return slices.Contains(run.Keys, list) }) {
		return []string{list}
	}
	return lists.Unique(lists.Map(strings.Split(list, ","), strings.TrimSpace))
}

func orUnlabelled(label string) string {
	if label == "" {
		return unlabelled
	}
	return label
}

// CompareLabels orders numbers and their ranges by value, and then texts as people do.
func CompareLabels(a, b string) int {
	compareParts := func(a, b string) int {
		return cmp.Or(cmp.Compare(leadingNumber(a), leadingNumber(b)), runs.CompareIDs(a, b))
	}
	return slices.CompareFunc(strings.Split(a, labelSeparator), strings.Split(b, labelSeparator), compareParts)
}

// leadingNumber returns a label's first word as a number, or else infinity.
func leadingNumber(label string) float64 {
	word, _, _ := strings.Cut(label, " ")
	if x, err := strconv.ParseFloat(word, 64); err == nil && !math.IsNaN(x) {
		return x
	}
	return math.Inf(1)
}

// labelsByOne labels a run's questions by one field, or by its ranges if it is a number with many values.
func (s Study) labelsByOne(run *runs.Run, name string) ([]string, error) {
	holders, err := s.holders(name)
	if err != nil {
		return nil, err
	}
	holders = lists.Filter(holders, func(h holder) bool { return !s.apart(run, h.run) })
	type rangesKey struct{ holders, field string }
	among := s
	among.Runs = lists.Map(holders, func(h holder) *runs.Run { return h.run })
	spans := cached(s, rangesKey{among.identity(), name}, func() ranges { return rangesOf(holders) })
	own := slices.IndexFunc(holders, func(h holder) bool { return h.run == run })
	if own < 0 {
		return borrowLabels(run, holders, spans)
	}
	labels := spans.labels(holders[own].Column)
	// A row that crashed may have lost its labels, and would then count against none of them.
	blank := lists.Filter(upTo(len(labels)), s.blankFailures(holders[own]))
	if blank == nil {
		return labels, nil
	}
	if borrowed, disagree := borrowLabels(run, holders, spans); disagree == nil {
		for _, i := range blank {
			labels[i] = borrowed[i]
		}
	}
	return labels, nil
}

// borrowLabels gives a run the labels of the runs that have the field, if those agree.
func borrowLabels(run *runs.Run, holders []holder, spans ranges) ([]string, error) {
	labels := make([]string, run.Len())
	for _, h := range holders {
		for i, label := range spans.labels(h.Pick(runs.Locate(run, h.run))) {
			if labels[i] = cmp.Or(labels[i], label); label != "" && label != labels[i] {
				return nil, fmt.Errorf("%s has no %s, and the runs that have it disagree; "+
					"say whose is meant, as in %s:%[2]s", run.Name, h.Name, h.run.Name)
			}
		}
	}
	return labels, nil
}

// lopsidedSeparator stands between two runs' different labels of one question.
const lopsidedSeparator = " vs "

// slicesOf divides the questions of a pair. Where the two runs' labels differ, as a metric's do, a slice
// has both, so that the groups do not depend on which run comes first; lopsided holds those slices' names.
func slicesOf(p *pair, by string, inFirst, inSecond func(i int) string) (parts []slice, lopsided map[string]bool) {
	all := upTo(len(p.questions))
	if by == "" {
		return []slice{{All, all}}, nil
	}
	if label, known := ownLabels[by]; known {
		return sliceBy(all, func(i int) string { return label(p.questions[i]) }), nil
	}
	lopsided = map[string]bool{}
	return sliceBy(all, func(i int) string {
		first, second := inFirst(p.places[i][0]), inSecond(p.places[i][1])
		if first == second || first == "" || second == "" {
			return cmp.Or(first, second)
		}
		both := first + lopsidedSeparator + second
		lopsided[both] = true
		return both
	}), lopsided
}
