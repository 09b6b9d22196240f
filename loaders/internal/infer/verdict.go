package infer

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/internal/draft"
	"github.com/assay/assay/loaders/internal/jsonpath"
	"github.com/assay/assay/loaders/internal/naming"
	"github.com/assay/assay/loaders/mapping"
	"github.com/assay/assay/loaders/runs"
)

// A Verdict is the user's word on which field says that an answer is right. The zero value says nothing.
type Verdict struct {
	Field string
	rule  mapping.ScoreField
}

// ParseVerdict reads FIELD, FIELD=word,word, FIELD>=number or FIELD==OTHER.
func ParseVerdict(text string) (Verdict, error) {
	field, rest, ruled := jsonpath.CutUnquoted(text, '=')
	field, isMark := strings.CutSuffix(field, ">")
	other, isMatch := strings.CutPrefix(rest, "=")
	v := Verdict{Field: strings.TrimSpace(field), rule: mapping.ScoreField{Name: "accuracy", Imposed: true}}
	var err error
	switch {
	case !ruled:
	case isMark:
		v.rule.PassAt = new(float64)
		*v.rule.PassAt, err = strconv.ParseFloat(strings.TrimSpace(rest), 64)
	case isMatch:
		v.rule.Equals = strings.TrimSpace(other)
	default:
		for word := range strings.SplitSeq(rest, ",") {
			v.rule.Pass = append(v.rule.Pass, strings.TrimSpace(word))
		}
	}
	incomplete := v.Field == "" || strings.TrimSpace(other) == ""
	if err != nil || ruled && incomplete {
		return v, fmt.Errorf("%s is %q; write FIELD, FIELD=word,word, 'FIELD>=number' or FIELD==KEY",
			option.Verdict, text)
	}
	return v, nil
}

func (v Verdict) names(l *leaf) bool {
	return v.Field != "" && (naming.Same(v.Field, l.path) || naming.Same(v.Field, l.key()))
}

func (v Verdict) score(paths ...string) mapping.ScoreField {
	v.rule.Path = mapping.At(paths...)
	return v.rule
}

// impose puts the user's verdict first in a built-in or saved mapping, if the records have its field.
func (v Verdict) impose(c *Candidate) {
	if v.Field == "" {
		return
	}
	records := profileOf(c.sample.Records(c.Records))
	path := v.Field
	if l := first(records.where(v.names)); l != nil {
		path = l.path
	} else if !strings.Contains(path, runVariable) {
		return
	}
	c.Scores = slices.Insert(slices.Clone(c.Scores), 0, v.score(path))
	c.because("%s is taken as a score: %s names it.", path, option.Verdict)
}

// Leads reports whether a mapping's first score is the user's verdict.
func (v Verdict) Leads(m mapping.Mapping) bool { return len(m.Scores) > 0 && m.Scores[0].Imposed }

// checkVerdict looks for a slip of the pen in the user's verdict.
func (c *Candidate) checkVerdict(run *draft.Run) error {
	if !c.Verdict.Leads(c.Mapping) {
		return nil
	}
	rule := c.Scores[0]
	if len(run.Measures) == 0 || run.Measures[0].Score != 0 {
		return fmt.Errorf("%s needs %s, which no record has a value for; they have %s",
			option.Verdict, words.All(lists.Without([]string{rule.Path.String(), rule.Equals}, "")), words.All(c.Keys))
	}
	if rule.Pass != nil && !run.Has(func(q *draft.Row) bool { return q.Values[run.Measures[0].Column] > 0 }) {
		c.find(runs.Warning, "none-pass", "%s never holds %s, so every question fails", rule.Path, words.All(rule.Pass))
	}
	return nil
}
