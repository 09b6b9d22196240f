package loaders

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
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

// A figure is a number in a file's header that may be its headline.
type figure struct {
	Reported
	words []string
	rank  int // 0 is an overall accuracy, 1 an overall score, and 2 anything else
}

// figuresFor returns the header's figures that may be about the run, the likeliest first.
func figuresFor(run *Run, header string, alone bool) []figure {
	p := &profile{byPath: map[string]*leaf{}}
	p.add(gjson.Parse(header), nil, "$", 0)
	// A run that is one of several has its own figures beside its records, or under its name.
	if around := run.Questions[0].origin.group.around; !alone && len(around) > 0 && *around[len(around)-1] != header &&
		!run.Has(func(q *Question) bool { return !slices.Equal(q.origin.group.around, around) }) {
		p = &profile{byPath: map[string]*leaf{}}
		p.add(gjson.Parse(*around[len(around)-1]), nil, "^", 0)
		alone = true
	}
	labels := map[string]bool{}
	for _, q := range run.Questions[:min(len(run.Questions), textRows)] {
		labels[q.Category], labels[q.Cluster] = true, true
	}
	var figures []figure
	for _, l := range p.leaves {
		f := figure{Reported: Reported{Text: textOf(l.values[0]), Path: l.path}, words: l.words, rank: 2}
		above := l.parentWords()
		_, _, isNumber := f.Rate(0)
		sliced := anyOf(above, []string{"by", "per", "category", "categories", "type", "types", "breakdown", "config", "args", "params", "settings"}) ||
			slices.ContainsFunc(l.keys, func(key string) bool { return labels[key] })
		mine := alone || slices.Contains(l.keys, run.Lane) || strings.Contains(l.name, normalName(run.Lane))
		if !isNumber || l.repeated() || sliced || !mine || slices.Contains(countNames, l.name) || anyOf(l.words, []string{"std", "stderr", "threshold", "latency", "ms", "count", "tokens", "time"}) {
			continue
		}
		fillers := slices.Concat(strings.Fields("overall mean avg average final total pct percent percentage micro qa answer llm judge j"), wordsOf(run.Lane))
		switch core := strings.Join(slices.DeleteFunc(slices.Clone(l.words), func(word string) bool { return slices.Contains(fillers, word) }), "_"); {
		case anyOf(above, slices.Concat(searchMarks, []string{"baseline", "reference", "published", "previous", "paper", "target"})) && !slices.Contains(l.keys, run.Lane):
		case slices.Contains([]string{"accuracy", "acc", "pass_rate", "correct_rate", "success_rate"}, core):
			f.rank = 0
		case core == "score" || l.name == "overall":
			f.rank = 1
		}
		figures = append(figures, f)
	}
	slices.SortStableFunc(figures, func(a, b figure) int {
		return slices.Compare([]int{a.rank, strings.Count(a.Path, ".")}, []int{b.rank, strings.Count(b.Path, ".")})
	})
	return figures
}

// gives reports whether a measure, changed by score, averages to the figure over all the questions
// or over those judged without error.
func (r *Run) gives(f figure, m Measure, score func(float64) float64) bool {
	var total, all, judged float64
	for _, q := range r.Questions {
		if all++; q.Error == "" && !math.IsNaN(q.Values[m.Column]) {
			total, judged = total+score(q.Values[m.Column]), judged+1
		}
	}
	return f.Agrees(total/all) || f.Agrees(total/judged)
}

func unchanged(x float64) float64 { return x }

// followHeadline looks for the field, scale or threshold that gives the file's own headline, and
// reports whether the mapping must change to put that first.
func (c choice) followHeadline(runs []*Run, header string) (choice, bool) {
	run := runs[0]
	figures, scores := figuresFor(run, header, len(runs) == 1), run.Scores()
	if len(figures) == 0 || figures[0].rank > 1 || len(scores) == 0 {
		return c, false
	}
	// The likeliest field stands if it gives any of the figures that could be the headline.
	for _, f := range figures {
		if f.rank == figures[0].rank && run.gives(f, scores[0], unchanged) {
			return c, false
		}
	}
	headline := figures[0]
	lead := func(score ScoreField, replaces int, how string) (choice, bool) {
		c.Scores = slices.Clone(c.Scores)
		if replaces >= 0 {
			c.Scores = slices.Delete(c.Scores, replaces, replaces+1)
		}
		c.Scores = slices.Insert(c.Scores, 0, score)
		c.reasons = append(slices.Clip(c.reasons), fmt.Sprintf("%s comes first: %s the file's own %s of %s.", score.Path, how, headline.Path, headline.Text))
		return c, true
	}
	for _, m := range scores[1:] {
		if i := m.score; run.gives(headline, m, unchanged) {
			if i < 0 || c.Name == "plain" {
				return c, false
			}
			return lead(c.Scores[i], i, "it gives")
		}
	}
	for _, m := range scores {
		i := m.score
		if i < 0 || slices.Contains(c.tentative, c.Scores[i].Path.String()) || !run.Has(func(q *Question) bool { return isGraded(q.Values[m.Column]) }) {
			continue
		}
		score := c.Scores[i]
		for _, scale := range []float64{2, 3, 4, 5, 10} {
			if run.gives(headline, m, func(x float64) float64 { return x / scale }) && !run.Has(func(q *Question) bool { return q.Values[m.Column] > scale }) &&
				run.Has(func(q *Question) bool { return q.Values[m.Column] > 1 }) {
				score.Scale = scale
				return lead(score, i, fmt.Sprintf("divided by %g, it gives", scale))
			}
		}
		for _, threshold := range []float64{0.5, 1, 0.7, 0.8, 0.6, 0.75, 0.9, 0.3, 0.4, 2, 3, 4, 5, 6, 7, 8, 9, 10, 50, 60, 70, 80, 100} {
			if run.gives(headline, m, func(x float64) float64 { return indicator(x >= threshold) }) {
				c.Scores = slices.Clone(c.Scores)
				if m.Name == "score" {
					c.Scores[i].Name = "score"
				}
				score.Name, score.PassAt = "accuracy", &threshold
				return lead(score, -1, fmt.Sprintf("passing at %g, it gives", threshold))
			}
		}
	}
	return c, false
}

// settle attaches the header's figures to the measures that they describe, and drops the
// tentative scores that give none.
func (c choice) settle(runs []*Run, header string) error {
	for _, run := range runs {
		figures, scores := figuresFor(run, header, len(runs) == 1), slices.Clone(c.Scores)
		attach := func(f *figure, m Measure) {
			f.Metric = m.Name
			if run.Reported = append(run.Reported, f.Reported); m.score >= 0 && len(runs) == 1 {
				scores[m.score].Reported = f.Path
			}
		}
		var dropped []string
		for _, m := range run.Scores() {
			i := slices.IndexFunc(figures, func(f figure) bool {
				return (f.rank < 2 || anyOf(f.words, wordsOf(m.Field))) && run.gives(f, m, unchanged)
			})
			if i >= 0 {
				attach(&figures[i], m)
			} else if m.score >= 0 && slices.Contains(c.tentative, scores[m.score].Path.String()) {
				dropped = append(dropped, scores[m.score].Path.String())
				run.Measures = slices.DeleteFunc(run.Measures, func(other Measure) bool { return other == m })
			}
		}
		kept := run.Scores()
		if len(kept) == 0 && len(dropped) > 0 && !run.hasLists && c.Options.IsZero() && c.Gold.IsZero() {
			return noVerdict(c.Records, c.keys, dropped)
		}
		// An accuracy that nothing gives is set against the likeliest field, for analysis to look into.
		explained := slices.ContainsFunc(figures, func(f figure) bool { return f.rank == 0 && f.Metric != "" })
		if len(figures) > 0 && figures[0].rank == 0 && !explained && len(kept) > 0 {
			attach(&figures[0], kept[0])
		}
		run.Mapping.Scores = slices.DeleteFunc(scores, func(s ScoreField) bool { return slices.Contains(dropped, s.Path.String()) })
	}
	return nil
}
