package analysis

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/assay/assay/analysis/internal/metric"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/runs"
)

// field returns a run's metric, as scored, or else its label, text or field of that name. The error
// is runs.ErrNoColumn if it has none.
func (s Study) field(run *runs.Run, name string) (runs.Column, error) {
	if _, err := s.resolve(run, name); err == nil {
		return runs.Column{Name: name, Kind: runs.Float, Numbers: s.column(run, name).values}, nil
	} else if !errors.Is(err, metric.ErrMissing) {
		return runs.Column{}, err
	}
	type key struct {
		run   *runs.Run
		field string
	}
	return kept(s, key{run, name}, func() (runs.Column, error) { return run.Column(name) })
}

// A holder is a run that has a field.
type holder struct {
	run *runs.Run
	runs.Column
}

// holders returns the runs that have a field, or the one that run:field names.
func (s Study) holders(name string) ([]holder, error) {
	found, err := s.holdersAmong(s.Runs, name)
	if found != nil || err != nil {
		return found, err
	}
	if i := strings.LastIndexByte(name, ':'); i > 0 {
		if run, unknown := s.Run(name[:i]); unknown == nil {
			found, err = s.holdersAmong([]*runs.Run{run}, name[i+1:])
		}
	}
	if found == nil && err == nil {
		err = s.noSuchField(name)
	}
	return found, err
}

func (s Study) holdersAmong(candidates []*runs.Run, name string) ([]holder, error) {
	found := make([]holder, len(candidates))
	err := s.each("reading "+name, len(candidates), func(i int) error {
		c, err := s.field(candidates[i], name)
		if err == nil {
			found[i] = holder{candidates[i], c}
		} else if !errors.Is(err, runs.ErrNoColumn) {
			return err
		}
		return nil
	})
	return lists.Filter(found, func(h holder) bool { return h.run != nil }), err
}

func (s Study) noSuchField(name string) error {
	first := s.Runs[0]
	if name == "category" || name == "cluster" {
		return fmt.Errorf("%s: no question has a %s; take it from another file with %s, or name another field",
			first.Path, name, option.Gold)
	}
	if family, _ := metric.Parse(strings.ToLower(name)); family.Source == metric.Ranking && family.Name != "" {
		return s.noSuchMetric(name)
	}
	var have []string
	for _, run := range s.Runs {
		have = slices.Concat(have, lists.Filter(runs.Roles(), run.HasText), metric.Available(run), run.Keys)
	}
	return fmt.Errorf("%s: no record has a field %q; use category, cluster or one of %s",
		first.Path, name, words.All(lists.Unique(have)))
}

// withoutRun returns the field of run:field.
func withoutRun(name string) string { return name[strings.LastIndexByte(name, ':')+1:] }

// longestLabel is the most bytes that pass for a label rather than a text.
const longestLabel = 80

// wouldQuote reports whether to print a field's values would break the option NoTexts: they are long,
// or are the run's questions, keys, answers, judge's replies or errors under any name.
func (s Study) wouldQuote(h holder) bool {
	if !s.Options.NoTexts || h.Kind != runs.Text || ownLabels[h.Name] != nil {
		return false
	}
	texts, err := h.run.Texts()
	if err != nil {
		return true
	}
	for i, label := range h.Texts {
		q := h.run.Row(i)
		isText := label == q.Failure() ||
			slices.ContainsFunc(runs.Roles(), func(role string) bool { return texts.Of(q, role) == label })
		if len(label) > longestLabel || label != "" && isText {
			return true
		}
	}
	return false
}
