package infer

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/benchmarks"
	"github.com/assay/assay/loaders/internal/datum"
	"github.com/assay/assay/loaders/internal/draft"
	"github.com/assay/assay/loaders/internal/naming"
	"github.com/assay/assay/loaders/runs"
	"github.com/tidwall/gjson"
	"gonum.org/v1/gonum/stat"
)

// A figure is a number that a file's header gives for a whole run.
type figure struct {
	runs.Reported
	words  []string
	weight int // how surely it is the headline; below 0 for a count of right answers
}

// A Check is the outcome of setting what a file says of itself against its rows. It changes no number.
type Check struct {
	Reported []runs.Reported // the file's figures, each with the metric that it is about
	Findings []runs.Finding
}

// Check compares a run with its file's header. alone says that the file has no other run.
func (c Candidate) Check(run *draft.Run, header string, alone bool) (Check, error) {
	if c.AsGold && c.Response.String() == "." {
		return Check{}, errors.New("the mapping takes each record for a response, and so finds no gold")
	}
	c.Findings = slices.Clip(c.Findings)
	if err := c.checkVerdict(run); err != nil || !c.Inferred || c.AsGold {
		return Check{Findings: c.Findings}, err
	}
	if err := c.checkUnseenTexts(run); err != nil {
		return Check{}, err
	}
	figures, sizes := statedOf(run, header, c.Keys, alone)
	for _, row := range c.strayRows {
		moreFigures, moreSizes := statedOf(run, row.Raw, c.Keys, alone)
		figures, sizes = append(figures, moreFigures...), append(sizes, moreSizes...)
	}
	reported, agrees := c.match(run, figures)
	// A size is in doubt only if none that the file gives is the run's.
	held, read := len(run.Questions), run.Account.Read
	// A hint can only raise a doubt, and only where the file states nothing surer.
	hints := lists.Filter(sizes, func(size figure) bool { return size.weight == hint })
	sizes = sizes[:len(sizes)-len(hints)]
	isOurs := func(size figure) bool { return size.Agrees(float64(held)) || size.Agrees(float64(read)) }
	isLarger := func(size figure) bool { return size.count() > read }
	switch {
	case len(sizes) == 0 && slices.ContainsFunc(hints, isLarger) && !slices.ContainsFunc(hints, isOurs):
		c.warnOfSize(hints[slices.IndexFunc(hints, isLarger)], held)
	case len(sizes) == 0 || slices.ContainsFunc(sizes, isOurs):
		if len(reported) == 0 && held == read {
			c.checkCount(run, figures, len(sizes) > 0)
		}
	case sizes[0].count() > 2*read && !agrees && c.Name != "plain":
		return Check{}, fmt.Errorf("the file states %s at %s, but lists only %d at %s; "+
			"pass the file with a row for each question, or name `records` and `scores` in %s to score those alone",
			words.Count(sizes[0].count(), "question"), sizes[0].Path, held, c.Records, option.MappingFile)
	case isLarger(sizes[0]):
		c.warnOfSize(sizes[0], held)
	}
	return Check{reported, c.Findings}, nil
}

func (c *Candidate) warnOfSize(size figure, held int) {
	c.find(runs.Warning, "stated-size", "the file states %s at %s, and holds %s",
		words.Count(size.count(), "question"), size.Path, words.Int(held))
}

func (f figure) count() int { return int(gjson.Parse(f.Text).Int()) }

// match pairs each score with the figure that it gives. A headline that none gives is set against the
// lead, for analysis to look into. agrees is false only then.
func (c *Candidate) match(run *draft.Run, figures []figure) (reported []runs.Reported, agrees bool) {
	scores := run.Scores()
	if len(figures) == 0 || len(scores) == 0 {
		return nil, true
	}
	headline, lead := figures[0], scores[0]
	agrees = headline.weight < known
	for i, m := range scores {
		means := meansOf(run, m)
		j := slices.IndexFunc(figures, func(f figure) bool {
			sharesWord := len(lists.Without(f.words, naming.Words(m.Field)...)) < len(f.words) && !f.Agrees(0)
			mayHead := f.weight >= known && (i == 0 || lead.Name != "accuracy")
			return (sharesWord || mayHead) && slices.ContainsFunc(means, f.Agrees)
		})
		if j >= 0 {
			figures[j].Metric = m.Name
			reported, agrees = append(reported, figures[j].Reported), agrees || figures[j].weight >= known
		}
	}
	// An overall score may be made of more than the verdicts.
	composite := slices.Contains(headline.words, "score") && !slices.Contains(naming.Words(lead.Field), "score")
	otherKind := lead.Name != "score" && !lead.Verdict
	if agrees || composite || otherKind {
		return reported, agrees
	}
	headline.Metric = lead.Name
	for _, s := range c.flags {
		if !c.unseen && s.weight < someScore && headline.Agrees(stat.Mean(s.numbers, nil)) {
			c.find(runs.Note, "reported-other-field", "the mean of %s gives it, which may be a coincidence", s.path)
		}
	}
	return append([]runs.Reported{headline.Reported}, reported...), false
}

// checkCount compares the file's count of right answers with the rows. sized says that it counts its questions too.
func (c *Candidate) checkCount(run *draft.Run, figures []figure, sized bool) {
	i := slices.IndexFunc(figures, func(f figure) bool {
		mayBeFlag := !sized && f.count() <= 1 // or the code for a pass
		return f.weight < 0 && !strings.Contains(f.Text, ".") && !mayBeFlag
	})
	m, judged := run.Measure("accuracy")
	if i < 0 || !judged {
		return
	}
	if right := math.Round(meansOf(run, m)[0] * float64(len(run.Questions))); figures[i].count() != int(right) {
		c.find(runs.Warning, "stated-count", "the file states %s right at %s, but the rows give %s",
			figures[i].Text, figures[i].Path, words.Int(int(right)))
	}
}

// meansOf returns a score's means under the usual denominators: all the questions or those judged
// without error, with or without a benchmark's optional category.
func meansOf(r *draft.Run, m runs.Measure) []float64 {
	type tally struct{ total, all, judged float64 }
	var whole, usual tally
	optional := map[string]bool{}
	for _, q := range r.Questions {
		if _, seen := optional[q.Category]; !seen {
			optional[q.Category] = benchmarks.IsOptional(q.Category)
		}
		v, judged := q.Values[m.Column], 1.0
		if q.Error != "" || math.IsNaN(v) {
			v, judged = 0, 0
		}
		whole = tally{whole.total + v, whole.all + 1, whole.judged + judged}
		if !optional[q.Category] {
			usual = tally{usual.total + v, usual.all + 1, usual.judged + judged}
		}
	}
	return []float64{
		whole.total / whole.all, whole.total / whole.judged, usual.total / usual.all, usual.total / usual.judged,
	}
}

// statedOf returns a header's figures and sizes for a run, the surest and then the shallowest first.
// keys are the fields of its records.
func statedOf(run *draft.Run, header string, keys []string, alone bool) (figures, sizes []figure) {
	prefix := "$"
	if own := ownHeader(run); !alone && own != "" && own != header {
		prefix, header, alone = "^", own, true
	}
	if len(header) <= len("[]") {
		return nil, nil
	}
	parts := partsOf(run)
	for _, l := range profileAt(prefix, gjson.Parse(header)).leaves {
		f := figure{Reported: runs.Reported{Text: datum.Text(l.values[0]), Path: l.path}, words: l.words}
		if above := l.parentKeys(); len(above) > 0 && madeOf(l.words, asFiller) {
			f.words = append(naming.Words(above[len(above)-1]), l.words...) // as in f1.mean
		}
		_, _, isNumber := f.Rate(0)
		inKey := strings.Contains(naming.Normal(l.key()), naming.Normal(run.Lane))
		mine := alone || inKey || slices.Contains(l.keys, run.Lane)
		ofPart := asElsewhere.names(l.above) || slices.ContainsFunc(l.keys, func(key string) bool { return parts[key] })
		switch {
		case !isNumber || l.repeated(), !mine:
		case l.isShallow() && hintsAtSize(l, keys):
			f.weight = hint
			sizes = append(sizes, f)
		case ofPart:
		case weighSize(l.words) >= known && l.isShallow():
			f.weight = weighSize(l.words)
			sizes = append(sizes, f)
		case countsRight(l.words) && l.isShallow():
			f.weight = -1
			figures = append(figures, f)
		case weighSize(l.words) == 0 && !countsRight(l.words) && asFigure.of(f.words) >= 0:
			f.weight = weighFigure(l, f.words, run.Lane)
			figures = append(figures, f)
		}
	}
	surestFirst := func(a, b figure) int {
		return 10*(b.weight-a.weight) + strings.Count(a.Path, ".") - strings.Count(b.Path, ".")
	}
	slices.SortStableFunc(figures, surestFirst)
	slices.SortStableFunc(sizes, surestFirst)
	return figures, sizes
}

// surely is the weight of a name that can mean only a run's size, or only its headline.
const surely = 30

// weighSize returns what a name, such as num_tasks, says for its being a number of questions.
func weighSize(words []string) int {
	if asCounts.hasAny(words) && madeOf(strike(words, asCounts), asCounted) {
		return surely
	}
	return asSize.of(words)
}

// hintsAtSize reports whether a header's field may count the questions: it does by name, but among
// the settings, or it counts something, such as tests, of which the records have none of their own.
func hintsAtSize(l *leaf, keys []string) bool {
	if asSettings.names(l.above) {
		return weighSize(l.words) == surely
	}
	counted := strike(l.words, asCounts, asExtent)
	if len(counted) == len(l.words) || !madeOf(counted, asUnit) || asElsewhere.names(l.above) {
		return false
	}
	return !slices.ContainsFunc(keys, func(key string) bool { return asUnit.hasAny(naming.Words(key)) })
}

// countsRight reports whether a name, such as n_solved, is that of the number of right answers.
func countsRight(words []string) bool {
	return asRight.names(words) && madeOf(words, asRight, asCounts)
}

func weighFigure(l *leaf, words []string, lane string) int {
	core := strike(lists.Without(words, naming.Words(lane)...), asFiller)
	ofOther := asElsewhere.hasAny(l.above) || asStage.names(l.above)
	switch {
	case ofOther && !slices.Contains(l.keys, lane):
		return 0
	case l.isNamed("overall") && len(strike(core, asRows, asSummary, asValue)) == 0:
		return known
	case asRate.hasAny(words) && madeOf(strike(core, asRate), asRight):
		return surely
	}
	return asFigure.of(core)
}

// ownHeader returns the object around all of a run's records, or "" if they lie in several.
func ownHeader(run *draft.Run) string {
	around := run.Questions[0].Origin.Group.Around
	if len(around) == 0 || run.Has(func(q *draft.Row) bool { return !slices.Equal(q.Origin.Group.Around, around) }) {
		return ""
	}
	return *around[len(around)-1]
}

// partsOf returns the names under which a header may give figures for parts of the run.
func partsOf(run *draft.Run) map[string]bool {
	parts := map[string]bool{}
	for _, q := range run.Questions {
		parts[q.Category], parts[q.Cluster] = true, true
		for _, v := range q.Origin.Group.Variables {
			if v.Name == "category" || v.Name == "cluster" {
				parts[v.Value] = true
			}
		}
	}
	return parts
}

// checkUnseenTexts refuses a run without ids in which the rows past the sample repeat its questions.
func (c Candidate) checkUnseenTexts(run *draft.Run) error {
	if !run.Positional || !c.unseen {
		return nil
	}
	var texts cells
	for _, q := range run.Questions {
		if q.QuestionSum != 0 {
			texts = append(texts, q.Cluster+"/"+strconv.Itoa(int(q.QuestionSum)))
		}
	}
	if 4*texts.distinct() < 3*len(texts) {
		return fmt.Errorf("many questions come more than once, as they would from several systems; "+
			"name the field that tells them apart as run or epoch in %s", option.MappingFile)
	}
	return nil
}
