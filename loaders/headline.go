package loaders

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Rate returns the figure as a rate, with half a unit of its last digit. A figure that is nearer
// to mean when read as a percentage is read so. ok is false if it is no number.
func (r Reported) Rate(mean float64) (rate, slack float64, ok bool) {
	digits, percent := strings.CutSuffix(r.Text, "%")
	rate, err := strconv.ParseFloat(strings.TrimSpace(digits), 64)
	_, decimals, _ := strings.Cut(digits, ".")
	// Python prints 0.90 as 0.9, so a short figure is not taken to be coarser than two decimals.
	slack = 0.5 * math.Pow(10, -float64(len(decimals)))
	if percent || math.Abs(rate/100-mean) < math.Abs(rate-mean) && (rate > 1 || math.Abs(rate/100-mean) <= slack/100) {
		rate, slack = rate/100, slack/100
	} else if rate <= 1 {
		slack = min(slack, 0.005)
	}
	// Sums in single precision, or in another order, differ in their last digits.
	return rate, max(slack, 1e-7) + 1e-12, err == nil && !math.IsNaN(rate-rate)
}

// Agrees reports whether mean gives the figure, as a rate or a percentage, within its rounding.
func (r Reported) Agrees(mean float64) bool {
	rate, slack, ok := r.Rate(mean)
	return ok && math.Abs(rate-mean) <= slack
}

// gives reports whether a measure, changed by score, averages to the figure under a usual denominator:
// all the questions or those judged without error, with or without LoCoMo's adversarial ones.
func (r *Run) gives(f figure, m Measure, score func(float64) float64) bool {
	type tally struct{ total, all, judged float64 }
	var whole, usual tally
	for _, q := range r.Questions {
		v, judged := q.Values[m.Column], 1.0
		if q.Error != "" || math.IsNaN(v) {
			v, judged = 0, 0
		} else {
			v = score(v)
		}
		whole = tally{whole.total + v, whole.all + 1, whole.judged + judged}
		if !adversarialNames.has(q.Category) {
			usual = tally{usual.total + v, usual.all + 1, usual.judged + judged}
		}
	}
	agrees := func(t tally) bool { return f.Agrees(t.total/t.all) || f.Agrees(t.total/t.judged) }
	return agrees(whole) || agrees(usual)
}

func unchanged(x float64) float64 { return x }

// followHeadline looks for the field, scale or threshold that gives the file's own headline, and
// reports whether the mapping must change to put that first.
func (c choice) followHeadline(runs []*Run, header string) (choice, bool) {
	run := runs[0]
	stated, scores := statementOn(run, header, len(runs) == 1), run.Scores()
	if len(scores) == 0 {
		return c, false
	}
	if revised, changed := c.unmaskRetrieval(run, stated); changed {
		return revised, true
	}
	headline, found := stated.headline()
	if !found {
		return c.preferReported(run, stated)
	}
	// The likeliest field stands if it gives any of the figures that could be the headline.
	if slices.ContainsFunc(stated.figures, func(f figure) bool {
		return f.kind == headline.kind && run.gives(f, scores[0], unchanged)
	}) {
		return c, false
	}
	for _, m := range scores[1:] {
		if !c.confirms(run, headline, m) {
			continue
		}
		if m.score < 0 || c.Name == "plain" {
			return c, false
		}
		return c.without(m.score).ledBy(c.Scores[m.score], "it gives", headline), true
	}
	for i, m := range scores {
		// Among several overlap metrics and many thresholds, one would give the figure by chance.
		if m.score < 0 || c.isTentative(m) || i > 0 && metricMarks.hasAny(wordsOf(m.Field)) {
			continue
		}
		if revised, changed := c.rescale(run, m, headline); changed {
			return revised, true
		}
	}
	return c, false
}

// preferReported, among measures of which none is plainly the verdict, puts first one that the header reports.
func (c choice) preferReported(run *Run, stated statement) (choice, bool) {
	for i, m := range run.Scores() {
		f, reported := c.figureOf(run, stated, m)
		if i == 0 && (reported || !c.isTentative(m) && (m.Name == "accuracy" || m.Name == "score" || strings.HasPrefix(m.Name, "hit@"))) {
			break
		}
		if reported && m.score >= 0 && !c.isTentative(m) {
			score := c.Scores[m.score]
			score.Name = m.Name
			return c.without(m.score).ledBy(score, "it gives", f), true
		}
	}
	return c, false
}

// figureOf returns the header's figure that a measure gives, if that is a headline or shares a word with it.
func (c choice) figureOf(run *Run, stated statement, m Measure) (figure, bool) {
	for _, f := range stated.figures {
		if (f.kind != otherFigure || vocabulary(f.words).hasAny(wordsOf(m.Field)) && !f.Agrees(0)) && c.confirms(run, f, m) {
			return f, true
		}
	}
	return figure{}, false
}

// confirms is like gives, but a flag that never varies does not become a score by matching a 0 or a 1.
func (c choice) confirms(run *Run, f figure, m Measure) bool {
	return run.gives(f, m, unchanged) && !(c.isTentative(m) && (f.Agrees(0) || f.Agrees(1)))
}

func (c choice) isTentative(m Measure) bool {
	return m.score >= 0 && slices.Contains(c.tentative, c.Scores[m.score].Path.String())
}

func (c choice) without(score int) choice {
	c.Scores = slices.Delete(slices.Clone(c.Scores), score, score+1)
	return c
}

func (c choice) ledBy(score ScoreField, how string, headline figure) choice {
	c.Scores = append([]ScoreField{score}, c.Scores...)
	reason := fmt.Sprintf("%s comes first: %s the file's own %s of %s.", score.Path, how, headline.Path, headline.Text)
	c.reasons = append(slices.Clip(c.reasons), reason)
	return c
}

// The tops of judges' scales and their pass marks, the commonest first.
var (
	usualScales     = []float64{2, 3, 4, 5, 10}
	usualThresholds = []float64{
		0.5, 1, 0.7, 0.8, 0.6, 0.75, 0.9, 0.3, 0.4, 2, 3, 4, 5, 6, 7, 8, 9, 10, 50, 60, 70, 80, 100,
	}
)

// rescale looks for the scale or the pass mark at which a graded measure gives the headline.
func (c choice) rescale(run *Run, m Measure, headline figure) (choice, bool) {
	exceeds := func(x float64) bool { return run.Has(func(q *Question) bool { return q.Values[m.Column] > x }) }
	if !run.Has(func(q *Question) bool { return isGraded(q.Values[m.Column]) }) {
		return c, false
	}
	score := c.Scores[m.score]
	for _, scale := range usualScales {
		if exceeds(1) && !exceeds(scale) && run.gives(headline, m, func(x float64) float64 { return x / scale }) {
			score.Scale = scale
			return c.without(m.score).ledBy(score, fmt.Sprintf("divided by %g, it gives", scale), headline), true
		}
	}
	for _, threshold := range usualThresholds {
		if run.gives(headline, m, func(x float64) float64 { return indicator(x >= threshold) }) {
			if c.Scores = slices.Clone(c.Scores); m.Name == "score" {
				c.Scores[m.score].Name = "score"
			}
			score.Name, score.PassAt = "accuracy", &threshold
			return c.ledBy(score, fmt.Sprintf("passing at %g, it gives", threshold), headline), true
		}
	}
	return c, false
}

// unmaskRetrieval renames a verdict that is a retrieval hit: it gives a hit rate that the header
// states, and either no answer was written or the header scores the answers otherwise.
func (c choice) unmaskRetrieval(run *Run, stated statement) (choice, bool) {
	m := run.Scores()[0]
	if m.Name != "accuracy" || m.score < 0 || c.Name == "plain" || len(run.Questions) < someRecords {
		return c, false
	}
	answered := run.Has(func(q *Question) bool { return q.ResponseLength > 0 })
	judgedApart := slices.ContainsFunc(stated.figures, func(f figure) bool {
		return answerAccuracyNames.has(strings.Join(f.words, "_")) && !run.gives(f, m, unchanged)
	})
	if answered && !judgedApart {
		return c, false
	}
	i := slices.IndexFunc(stated.figures, func(f figure) bool {
		return hitRateMarks.hasAny(f.words) && !f.Agrees(1) && !f.Agrees(0) && run.gives(f, m, unchanged)
	})
	if i < 0 {
		return c, false
	}
	score := c.Scores[m.score]
	score.Name = storedName("hit")
	return c.without(m.score).ledBy(score, "it is a retrieval hit, since it gives", stated.figures[i]), true
}

// settle attaches the header's figures to the measures that they describe, and drops the
// tentative scores that give none.
func (c choice) settle(runs []*Run, header string) error {
	for _, run := range runs {
		if err := c.checkUnseenRows(run); err != nil {
			return err
		}
		if err := c.settleRun(run, statementOn(run, header, len(runs) == 1), len(runs) == 1); err != nil {
			return err
		}
	}
	return nil
}

func (c choice) settleRun(run *Run, stated statement, alone bool) error {
	scores := slices.Clone(c.Scores)
	attach := func(f figure, m Measure) {
		f.Metric = m.Name
		if run.Reported = append(run.Reported, f.Reported); m.score >= 0 && alone {
			scores[m.score].Reported = f.Path
		}
	}
	headline, unexplained := stated.headline()
	var dropped vocabulary
	for _, m := range run.Scores() {
		if f, reported := c.figureOf(run, stated, m); reported {
			attach(f, m)
			unexplained = unexplained && f.kind != headline.kind
		} else if c.isTentative(m) {
			dropped = append(dropped, scores[m.score].Path.String())
			run.Measures = slices.DeleteFunc(run.Measures, func(other Measure) bool { return other == m })
		}
	}
	kept := run.Scores()
	switch {
	case len(kept) == 0 && len(dropped) > 0 && !run.hasLists && c.Options.IsZero() && c.Gold.IsZero():
		return noVerdict(c.Records, c.keys, dropped)
	case len(kept) == 0 || !unexplained:
	case c.Name != "plain" && 2*run.Account.Read <= stated.size:
		return fmt.Errorf("the file states %s over %s, but lists only %d at %s; pass the file with a row for each "+
			"question, or name `records` and `scores` in a --mapping file to score those alone",
			headline.Text, count(stated.size, "question"), run.Account.Read, c.Records)
	case headline.kind == overallAccuracy || kept[0].Name == "accuracy" || kept[0].Name == "score":
		// A headline that nothing gives is set against the likeliest field, for analysis to look into.
		attach(headline, kept[0])
	}
	run.Mapping.Scores = slices.DeleteFunc(scores, func(s ScoreField) bool { return dropped.has(s.Path.String()) })
	return nil
}
