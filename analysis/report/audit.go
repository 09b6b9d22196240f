package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/words"
)

// Options choose what an audit holds beyond its usual sections.
type Options struct {
	By      string   // a field to score and compare by
	Show    []string // further sections, from [Questions]
	Repeats []string // the runs that repeat one system, for the noise floor
	Labels  string   // a file or a field of trusted labels, by which to correct for the judge
	Limits  analysis.Limits
	Gate    bool    // fail on a regression against the study's baseline
	Floor   float64 // fail on a score under this

	Tables TableOptions
}

// Questions lists the sections that Options.Show can add.
var Questions = slices.Concat([]string{"sentences", "parity", "leaders", "cost"}, judgingSections, diagnosisSections)

// manyRuns is the number of runs from which a terminal shows the ranking in place of every pair.
const manyRuns = 6

// An audit builds the report on one group of a study, and keeps the first error.
type audit struct {
	Report
	Options
	whole analysis.Study // before it was divided
	group analysis.Group
	study analysis.Study // the group's
	err   error

	scores      analysis.Scores
	comparisons analysis.Comparisons
	saturation  analysis.Saturation
	probes      analysis.Probes
}

// Audit reports on a study: every section that its files allow, and those asked for.
func Audit(study analysis.Study, options Options) (Report, error) {
	for _, name := range options.Show {
		if name != "all" && !slices.Contains(Questions, name) {
			return Report{}, fmt.Errorf("%s has %q; use all, or any of %s",
				option.Sections, name, strings.Join(Questions, ", "))
		}
	}
	r := Report{Title: titleOf(study), Seed: study.Options.Seed, Sources: SourcesOf(study)}
	if len(study.Runs) == 0 && len(study.Entries) > 0 {
		err := r.addQuoted(study, options)
		return r, err
	}
	if err := study.Check(); err != nil {
		return r, err
	}
	if err := r.addGate(study, options); err != nil {
		return r, err
	}
	audits, err := auditGroups(study, options)
	if err != nil {
		return r, err
	}
	r.gather(audits)
	r.subject = subject{study: study, by: options.By}
	err = r.addTables(study, options)
	return r, err
}

// titleOf names a few runs, and counts more, since a list in the files' order reads as a ranking.
func titleOf(study analysis.Study) string {
	const mostNamed = 3
	if len(study.Runs) <= mostNamed {
		return "Audit of " + words.All(study.Names())
	}
	title := "Audit of " + words.Count(len(study.Runs), "run")
	var benchmarks []string
	for _, g := range study.Groups() {
		if g.Name != "" {
			benchmarks = append(benchmarks, g.Name)
		}
	}
	if benchmarks == nil {
		return title
	}
	return title + " on " + words.Some(benchmarks)
}

func (r *Report) addGate(study analysis.Study, options Options) error {
	if !options.Gate && options.Floor == 0 {
		return nil
	}
	var gate analysis.Gate
	if options.By == "" {
		gate = study.Gate(options.Floor)
	} else {
		gate = study.GateBy(options.By, options.Floor)
	}
	r.Add("gate", gate.Table(), map[string]any{"passed": gate.Passed, "requirements": gate.Rows})
	r.Failed = !gate.Passed
	return gate.Err
}

func (a *audit) addSections() {
	a.addUsual()
	if a.err == nil && len(a.scores.Rows) > 0 {
		a.addQuestions()
	}
}

func (a *audit) add(name string, result analysis.Result, data any, shown bool) {
	a.err = cmp.Or(a.err, result.Failure())
	var table analysis.Table
	if shown {
		table = result.Table()
	}
	a.Add(name, table, data)
}

func (a *audit) last() *Section { return &a.Sections[len(a.Sections)-1] }

func (a *audit) addUsual() {
	s := a.study
	a.scores = s.Scores()
	if a.err = cmp.Or(a.err, a.scores.Err); a.err != nil {
		return
	}
	var sliced analysis.Scores
	if a.By != "" && len(a.scores.Rows) > 0 {
		sliced = s.ScoresBy(a.By)
	}
	a.Add("runs", a.group.Table(), runsJSON(s, a.scores, sliced))
	findings := a.group.Findings()
	a.add("findings", findings, findings.Rows, len(findings.Rows) > 0)
	a.Warnings = findings.Warnings()
	a.comparisons, a.saturation, a.probes = s.CompareInBrief(""), s.Saturation(), s.Probes()
	a.add("scores", a.scores.Marked(a.comparisons), nil, len(a.scores.Rows) > 0)
	a.last().Brief = a.scores.Table()
	a.addComparisons("comparisons", a.comparisons)
	a.shortenComparisons(a.comparisons)
	if len(sliced.Rows) > 0 || sliced.Err != nil {
		a.add("slice_scores", sliced, nil, true)
		if len(s.Options.Metrics) == 0 {
			a.last().Brief = sliced.Only(s.Headline()).Table()
		}
		within := s.CompareInBrief(a.By)
		a.addComparisons("slice_comparisons", within)
		a.shortenComparisons(within)
	}
	a.add("saturation", a.saturation, a.saturation.Rows, len(a.saturation.Rows) > 0)
	a.add("probes", a.probes, a.probes.Rows, len(a.probes.Rows) > 0)
}

func (a *audit) addComparisons(name string, c analysis.Comparisons) {
	a.add(name, c, comparisonsJSON{{Comparisons: c}}, len(c.Rows) > 0)
}

// shortenComparisons keeps a terminal to the headline metric, unless the user chose the metrics,
// and to a screenful of pairs.
func (a *audit) shortenComparisons(all analysis.Comparisons) {
	if len(all.Rows) == 0 {
		return
	}
	section, headline := a.last(), all.Rows[0].Metric
	allPairsOfMany := len(a.study.Runs) >= manyRuns && a.study.Options.Baseline == ""
	switch hasOthers := all.Rows[len(all.Rows)-1].Metric != headline; {
	case allPairsOfMany && len(all.Rows) >= manyRuns*(manyRuns-1)/2:
		decided, compared := all.Count()
		listing := option.Either("--format markdown or json", "Study.Compare")
		if compared > len(all.Rows) {
			listing = option.Either("--format json", "Study.Compare")
		}
		section.Brief = section.Table
		section.Brief.Rows, section.Brief.Notes = nil, nil
		section.Brief.Note("%s of %s comparisons are significant after Holm's correction. %s lists those with one "+
			"run, and %s all of them.", words.Int(decided), words.Int(compared), option.Baseline.Set("RUN"), listing)
	case hasOthers && len(a.study.Options.Metrics) == 0:
		section.Brief = all.Only(headline).Table()
		section.Brief.Note("Other metrics are compared too: name them with %s, or see %s.",
			option.Metrics, option.Either("--format json", "the JSON"))
	}
}

// addQuestions adds what was asked for, and what the input plainly calls for.
func (a *audit) addQuestions() {
	s := a.study
	compared := len(a.comparisons.Rows) > 0
	if a.wants("sentences", compared, false) {
		a.add("sentences", s.CompareInBrief("", a.focus()...).Sentences(), nil, true)
	}
	if a.wants("parity", compared, compared && s.Options.Margin > 0) {
		parity := s.CompareInBrief("", a.focus()...).Parity()
		a.add("parity", parity, comparisonsJSON{{Comparisons: parity, bare: true}}, true)
	}
	if a.wants("leaders", compared, compared && len(s.Runs) >= manyRuns && s.Options.Baseline == "") {
		leaders := s.Leaders("")
		if a.add("leaders", leaders, leaders.Rows, true); len(s.Runs) > analysis.Crowd && a.err == nil {
			a.leadWith(leaders)
		}
	}
	a.addJudging()
	a.addDiagnosis()
	if a.wants("cost", s.HasCosts(), false) {
		costs := s.Costs("")
		if a.add("costs", costs, costs.Rows, true); len(s.Units()) > 0 {
			a.addComparisons("cost_comparisons", s.WithMargin(0).CompareInBrief("", s.Units()...))
			if t := &a.last().Table; t.Title != "" {
				t.Title = "Comparisons of cost"
			}
		}
	}
}

// leadWith puts a leaderboard's ranking first, since hundreds of lines would otherwise stand before it.
// A terminal then leaves out scores that only repeat it, and those on metrics that were not asked for.
func (a *audit) leadWith(leaders analysis.Leaders) {
	ranking := *a.last()
	a.Sections = slices.Insert(a.Sections[:len(a.Sections)-1], 0, ranking)
	headline := a.study.Headline()
	onHeadline, questions := a.scores.Only(headline), 0
	for _, r := range leaders.Rows {
		questions += r.N
	}
	for _, r := range onHeadline.Rows {
		questions -= r.N
	}
	repeated := len(leaders.Rows) == len(onHeadline.Rows) && questions == 0
	scores := &a.Sections[slices.IndexFunc(a.Sections, func(s Section) bool { return s.Name == "scores" })]
	others := lists.Without(a.study.Metrics(), headline)
	switch {
	case len(others) == 0:
		scores.repeats = repeated
	case len(a.study.Options.Metrics) == 0:
		if scores.Brief = onHeadline.Table(); repeated {
			scores.Brief.Rows, scores.Brief.Notes = nil, nil
		}
		scores.Brief.Note("The runs also have %s; %s ranks them by one.", words.All(others), option.Metrics)
	}
}

// wants reports whether to add a section. "all" means all that the files allow, so a section that
// they do not allow is no error there.
func (a *audit) wants(name string, allowed, calledFor bool) bool {
	amongAll := allowed && slices.Contains(a.Show, "all")
	return calledFor || amongAll || slices.Contains(a.Show, name)
}

// focus returns the metrics that the user chose, or else the headline.
func (a *audit) focus() []string {
	if len(a.study.Options.Metrics) > 0 {
		return a.study.Options.Metrics
	}
	return []string{a.study.Headline()}
}
