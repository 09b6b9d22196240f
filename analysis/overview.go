package analysis

import (
	"cmp"
	"math"
	"slices"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/loaders/runs"
)

// An Overview is what a reader asks first of runs on one benchmark: who leads, whether the lead is
// real, where the runs part, and what may undo all that. A report's page opens with it.
type Overview struct {
	Rows []Standing // on the headline metric, best first
	Status

	// Unranked are the runs on other questions or other metrics, each with its own headline.
	Unranked []Score
	// Apart compares the best two of those on each metric.
	Apart []Comparison
	// Lead compares the first of Rows, as A, with each later one that it can be compared with.
	Lead []Comparison
	// Baseline compares the other runs with the study's baseline, if it has one.
	Baseline []Comparison
	// Within are the significant gaps within a slice, with the better run as A. Those that the
	// overall scores hide come first. It has at most a thousand.
	Within []Comparison
	// Slices are the leader's scores by slice, where it has no rival.
	Slices []Score
	// Warnings are the study's, the gravest first.
	Warnings []Finding

	by                              string
	asked                           bool     // by was named, so that the report has its tables
	fields                          []string // that by lists
	quoted                          bool     // the study also has published totals without rows
	options                         Options
	direction                       Direction
	overall                         scorecard
	places                          map[string]int // in Rows
	significantWithin, hiddenWithin int
	narrowedTo                      int
	comparedWithin                  int
	skippedWithin                   bool
	ceilings                        []Ceiling
	leaks                           []Probe
}

// mostSlicesUnasked bounds the categories that an overview compares by itself. More than these are
// seldom kinds of question, and too small for any gap to show.
const mostSlicesUnasked = 60

// mostPairsUnasked bounds the pairs of runs likewise. It is those of 500 runs, and takes some seconds.
const mostPairsUnasked = 125_000

// mostWithin bounds the gaps within slices that an overview gives in full.
const mostWithin = 1000

// Overview sums up the group. by names the field whose slices it looks into; "" means the category.
func (g Group) Overview(by string) Overview {
	s, findings, probes := g.Study, g.Findings(), g.Probes()
	if !s.HasLabels(by) {
		by = ""
	}
	if findings.Err != nil {
		return Overview{Status: findings.Status}
	}
	o := Overview{
		Status:   s.status(),
		Warnings: lists.Filter(findings.Rows, func(f Finding) bool { return f.Severity == runs.Warning }),
		leaks:    lists.Filter(probes.Rows, func(p Probe) bool { return p.Leaks }),
		by:       cmp.Or(by, "category"),
		options:  s.Options,
		asked:    by != "",
	}
	o.quoted = slices.ContainsFunc(s.Entries, func(e Entry) bool {
		return len(e.Quotes) > 0 && !slices.Contains(s.Names(), e.Name)
	})
	if s.Headline() == "" {
		return o
	}
	o.fields, o.direction = s.splitFields(o.by), s.Direction(s.Headline())
	err := o.rank(s)
	if err == nil && (by != "" || s.hasFewCategories()) {
		err = o.lookWithin(s)
	}
	if err != nil {
		return Overview{Status: failed(err)}
	}
	o.orderWarnings(s)
	o.ceilings = lists.Filter(s.Saturation().Rows, func(c Ceiling) bool { return c.Saturated })
	return o
}

func (s Study) hasFewCategories() bool {
	categories := map[string]bool{}
	for _, run := range s.Runs {
		for i := range run.Len() {
			categories[run.Row(i).Category()] = true
		}
	}
	return len(categories) > 1 && len(categories) <= mostSlicesUnasked
}

func (o *Overview) rank(s Study) error {
	metric := s.Headline()
	leaders, all := s.Leaders(metric), s.WithBaseline("").tested("", []string{metric})
	if err := cmp.Or(leaders.Err, all.Err); err != nil || len(leaders.Rows) == 0 {
		return err
	}
	o.Rows, o.narrowedTo, o.overall = leaders.Rows, leaders.Rows[0].among.narrowedTo, newScorecard(s.Names())
	o.places = placesOf(lists.Map(o.Rows, func(r Standing) string { return r.Run }))
	for _, r := range all.rounds {
		if err := o.addLead(r); err != nil {
			return err
		}
	}
	// These verdicts are the report's own, which allow for the unranked runs too.
	for i, r := range o.Rows {
		o.Rows[i].Leading = i == 0 || keepsUp(o.verdict(r.Run, o.Rows[0].Run))
	}
	if s.Options.Baseline != "" {
		o.Baseline = s.Compare(metric).Rows
		slices.SortStableFunc(o.Baseline, func(a, b Comparison) int { return o.place(a.A) - o.place(b.A) })
	}
	return o.addUnranked(s)
}

// addLead takes the verdicts on every pair, and the leader's comparisons in full.
func (o *Overview) addLead(r round) error {
	o.overall.enter(r.tournament)
	rows, err := r.with(o.Rows[0].Run)
	for _, c := range rows {
		if o.overall.set(o.overall.place(c.A), o.overall.place(c.B), c.Verdict); o.place(c.A) < len(o.Rows) {
			o.Lead = append(o.Lead, c.fromOtherSide())
		}
	}
	slices.SortFunc(o.Lead, func(a, b Comparison) int { return o.place(a.B) - o.place(b.B) })
	return err
}

func (o *Overview) addUnranked(s Study) error {
	if len(o.Rows) == len(s.Runs) {
		return nil
	}
	scores, comparisons := s.Scores(), s.tested("", nil)
	for _, run := range s.Runs {
		own := slices.IndexFunc(scores.Rows, func(r Score) bool { return r.Run == run.Name })
		if own >= 0 && o.place(run.Name) == len(o.Rows) {
			o.Unranked = append(o.Unranked, scores.Rows[own])
		}
	}
	slices.SortFunc(o.Unranked, func(a, b Score) int {
		return cmp.Or(cmp.Compare(a.Metric, b.Metric), bestFirstByName(a, b))
	})
	for _, metric := range lists.Unique(lists.Map(o.Unranked, func(r Score) string { return r.Metric })) {
		on := lists.Filter(o.Unranked, func(r Score) bool { return r.Metric == metric })
		if len(on) < 2 {
			continue
		}
		for _, r := range comparisons.Only(metric).rounds {
			rows, err := r.with(on[1].Run)
			if err != nil {
				return err
			}
			o.Apart = append(o.Apart, lists.Filter(rows, func(c Comparison) bool { return c.A == on[0].Run })...)
		}
	}
	return cmp.Or(scores.Err, comparisons.Err)
}

// directed takes the higher run as the better, as a ranking does where the direction is not known.
func directed(verdict string) string {
	switch verdict {
	case Higher:
		return Better
	case Lower:
		return Worse
	}
	return verdict
}

// verdict returns that of one run against another over all the questions, with Better and Worse for Higher and Lower.
func (o Overview) verdict(a, b string) string { return directed(o.overall.between(a, b)) }

// place returns a run's index in Rows, or their number if it is not ranked.
func (o Overview) place(run string) int {
	if i, ranked := o.places[run]; ranked {
		return i
	}
	return len(o.Rows)
}

// lookWithin uses the comparisons that --by shows, so that the two cannot disagree.
func (o *Overview) lookWithin(s Study) error {
	metric := s.Headline()
	if len(o.Rows) == 1 {
		scores := s.ScoresBy(o.by, metric)
		o.Slices = lists.Filter(scores.Rows, func(r Score) bool { return r.Run == o.Rows[0].Run })
		return scores.Err
	}
	if !o.asked && o.pairsWithin(s) > mostPairsUnasked {
		o.skippedWithin = true
		return nil
	}
	within := s.tested(o.by, []string{metric})
	for _, r := range within.rounds {
		if err := o.addWithin(r); err != nil {
			return err
		}
	}
	return within.Err
}

func (o Overview) pairsWithin(s Study) int {
	if s.Options.Baseline != "" {
		return len(s.Runs) - 1
	}
	return len(s.Runs) * (len(s.Runs) - 1) / 2
}

// A gapWithin is a significant test within a slice, with what orders it among the others.
type gapWithin struct {
	*test
	ahead, behind string
	hidden        bool // the run that is ahead here is not so overall
	lowerPlace    int
}

func (o *Overview) addWithin(r round) error {
	var gaps []gapWithin
	for i := range r.tests {
		x := &r.tests[i]
		if !r.significant(*x) {
			continue
		}
		g := gapWithin{test: x, ahead: r.name(x.a), behind: r.name(x.b)}
		if directed(r.verdict(*x)) == Worse {
			g.ahead, g.behind = g.behind, g.ahead
		}
		g.hidden, g.lowerPlace = o.verdict(g.ahead, g.behind) != Better, max(o.place(g.ahead), o.place(g.behind))
		gaps, o.hiddenWithin = append(gaps, g), o.hiddenWithin+int(indicator(g.hidden))
	}
	o.comparedWithin, o.significantWithin = len(r.tests), len(gaps)
	slices.SortFunc(gaps, func(a, b gapWithin) int {
		// Gaps among the top runs matter most.
		if order := cmp.Or(cmp.Compare(indicator(b.hidden), indicator(a.hidden)), a.lowerPlace-b.lowerPlace,
			cmp.Compare(math.Abs(b.Delta), math.Abs(a.Delta))); order != 0 {
			return order
		}
		return cmp.Or(cmp.Compare(a.ahead, b.ahead), cmp.Compare(a.behind, b.behind), CompareLabels(*a.slice, *b.slice))
	})
	gaps = gaps[:min(len(gaps), mostWithin)]
	rows, err := r.group.inFull(r.tournament, lists.Map(gaps, func(g gapWithin) test { return *g.test }))
	for i, c := range rows {
		if c.A != gaps[i].ahead {
			c = c.fromOtherSide()
		}
		o.Within = append(o.Within, c)
	}
	return err
}

func (o Overview) lowerPlace(c Comparison) int { return max(o.place(c.A), o.place(c.B)) }
