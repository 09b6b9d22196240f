package loaders

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// LowerIsBetter reports whether a metric's name says that it counts a cost or something bad, as
// tokens, latency_ms and wer do. In "a=b", either name may say so.
func LowerIsBetter(metric string) bool {
	return slices.ContainsFunc(strings.Split(metric, "="), func(name string) bool {
		words := wordsOf(name)
		return costMarks.ends(words) || harmMarks.hasAny(words) && !negationMarks.hasAny(words)
	})
}

// shareScales reads a field alike in all runs. Inference settles a scale or a pass mark one file at
// a time, and a run left on its raw values would seem far ahead of one that was scaled.
func shareScales(runs []*Run) {
	for _, from := range runs {
		for _, score := range from.Mapping.Scores {
			if !from.Mapping.inferred || score.Scale == 0 && score.PassAt == nil {
				continue
			}
			for _, run := range runs {
				if run.Mapping.inferred && Joinable(run, from) {
					run.adoptScale(score, from.Name)
				}
			}
		}
	}
}

func (r *Run) adoptScale(like ScoreField, source string) {
	i := slices.IndexFunc(r.Measures, func(m Measure) bool {
		return !m.Cost && m.score >= 0 && m.score < len(r.Mapping.Scores) && sameName(r.Mapping.Scores[m.score].Path.String(), like.Path.String())
	})
	if i < 0 {
		return
	}
	m := &r.Measures[i]
	exceeds := func(top float64) bool { return r.Has(func(q *Question) bool { return q.Values[m.Column] > top }) }
	convert, how := func(x float64) float64 { return x / like.Scale }, fmt.Sprintf("divided by %g", like.Scale)
	switch own := r.Mapping.Scores[m.score]; {
	case own.Scale != 0 || own.PassAt != nil:
		return
	case like.PassAt != nil && r.Has(func(q *Question) bool { return isGraded(q.Values[m.Column]) }):
		convert, how = func(x float64) float64 { return indicator(x >= *like.PassAt) }, fmt.Sprintf("passed at %g", *like.PassAt)
		if m.Name == "score" {
			m.Name = "accuracy"
		}
	case like.PassAt != nil || !exceeds(1) || exceeds(like.Scale):
		return
	}
	for _, q := range r.Questions {
		q.convertValue(m.Column, convert)
	}
	r.Mapping.Scores = slices.Clone(r.Mapping.Scores)
	r.Mapping.Scores[m.score].Scale, r.Mapping.Scores[m.score].PassAt = like.Scale, like.PassAt
	r.find(Note, "scale-shared", "%s is %s, as it is in %s", like.Path, how, source)
}

func (q *Question) convertValue(column int, convert func(float64) float64) {
	if q.Trials == nil {
		if !math.IsNaN(q.Values[column]) {
			q.Values[column] = convert(q.Values[column])
		}
		return
	}
	q.Values[column] = 0
	for _, trial := range q.Trials {
		if trial.convertValue(column, convert); !math.IsNaN(trial.Values[column]) {
			q.Values[column] += trial.Values[column] / float64(len(q.Trials))
		}
	}
}

// flagSentinels says where inference took -1 for a failure, since it could also be a score.
func (r *Run) flagSentinels() {
	for _, score := range r.Mapping.Scores {
		if _, listed := score.Values["-1"]; listed && r.Mapping.inferred {
			r.find(Warning, "minus-one", "-1 in %s is taken as a failed judgment, and scores 0; if it is a score, remove `values` from what `audit inspect` prints and pass that as --mapping", score.Path)
		}
	}
}
