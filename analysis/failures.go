package analysis

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/assay/assay/analysis/internal/metric"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/runs"
)

// A Diagnosis counts one system's questions by whether the evidence was retrieved and whether the
// answer was right. A question with several trials is shared among the counts.
type Diagnosis struct {
	Run         string  `json:"run"`
	Slice       string  `json:"slice"`
	N           int     `json:"n"` // the sum of the four counts
	FoundRight  float64 `json:"found_right"`
	FoundWrong  float64 `json:"found_wrong"`
	MissedRight float64 `json:"missed_right"`
	MissedWrong float64 `json:"missed_wrong"`
	LeftOut     int     `json:"left_out"` // scored questions with an error, no gold or no ranked list
	Deeper      int     `json:"deeper"`   // of the missed, those with gold further down the list than k

	Metric      string `json:"metric"`       // that says whether the answer is right
	Evidence    string `json:"evidence"`     // the metric that says whether it was found
	EvidenceRun string `json:"evidence_run"` // the run that has it
	// Assumed says that the two runs are taken for one system only because they were given together.
	Assumed bool `json:"assumed"`

	gradedAnswers, gradedEvidence bool
}

// Failures say whether wrong answers come from retrieval or from the reader.
type Failures struct {
	Rows []Diagnosis
	Status

	unpaired []string // runs with verdicts or evidence, but not both
}

// usualDepth is how far down a ranked list counts, unless the user or the file says.
const usualDepth = 10

// rightFrom is the score from which a graded answer counts as right.
const rightFrom = 0.5

// Failures sets evidence found or missed against answer right or wrong, for all the questions and
// for each category. The metrics may name the verdict and the evidence, such as all@5. By default
// those are the run's verdict, and hit at the k that the file states or else 10.
//
// A run with verdicts alone takes its evidence from a run of the same system or, if the study has
// only those two, from the other.
func (s Study) Failures(metrics ...string) Failures { return s.FailuresBy("category", metrics...) }

// FailuresBy is like [Study.Failures], for each value of another field.
func (s Study) FailuresBy(field string, metrics ...string) Failures {
	if metrics = slices.Concat(metrics, s.Options.Metrics); len(metrics) > 0 {
		var err error
		if metrics, err = s.choose(metrics); err != nil {
			return Failures{Status: failed(err)}
		}
	} else if err := s.ready(); err != nil {
		return Failures{Status: failed(err)}
	}
	systems, unpaired, err := s.pairStages(metrics)
	if err != nil {
		return Failures{Status: failed(err)}
	}
	result := Failures{Status: s.status(), unpaired: unpaired}
	for _, system := range systems {
		rows, err := s.diagnose(system, field)
		if err != nil {
			return Failures{Status: failed(err)}
		}
		result.Rows = append(result.Rows, rows...)
	}
	return result
}

// stages are a system's results in retrieving and in answering. Either may be nil.
type stages struct {
	evidence, answers *column
	assumed           bool
}

func (st stages) complete() bool { return st.evidence != nil && st.answers != nil }

// measuresRetrieval reports whether a metric, computed or stored, is named for the ranked list.
func measuresRetrieval(name string) bool {
	parts := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) })
	return slices.ContainsFunc(parts, func(word string) bool {
		family, _ := metric.Parse(word + "@1")
		return family.Source == metric.Ranking || strings.HasPrefix(word, "retriev")
	})
}

// stagesOf finds a run's verdict and its evidence, among the named metrics first.
func (s Study) stagesOf(run *runs.Run, named []string) stages {
	first := func(names []string) *column {
		for _, name := range names {
			c := s.column(run, name)
			if c != nil && c.saysRight() {
				return c
			}
		}
		return nil
	}
	ofAnswers := func(name string) bool { return !measuresRetrieval(name) }
	answers, evidence := lists.Filter(named, ofAnswers), lists.Filter(named, measuresRetrieval)
	// Where nothing else can say what was found, the second metric named does.
	if len(answers) == 2 && len(evidence) == 0 && !run.Ranked {
		answers, evidence = answers[:1], answers[1:]
	}
	if len(answers) == 0 {
		answers = lists.Filter(defaultMetrics(run), ofAnswers)
	}
	switch {
	case len(evidence) > 0:
	case run.Ranked:
		evidence = []string{"hit@" + strconv.Itoa(statedDepth(run))}
	default:
		evidence = lists.Filter(defaultMetrics(run), measuresRetrieval)
	}
	return stages{evidence: first(evidence), answers: first(answers)}
}

func statedDepth(run *runs.Run) int {
	if k, err := strconv.Atoi(run.Setup.K); err == nil && k > 0 {
		return k
	}
	return usualDepth
}

// pairStages returns the systems that have both stages, and the names of the runs that found no partner.
func (s Study) pairStages(metrics []string) (systems []stages, unpaired []string, err error) {
	all := lists.Map(s.Runs, func(run *runs.Run) stages { return s.stagesOf(run, metrics) })
	rankers := lists.Filter(all, func(st stages) bool { return st.evidence != nil && st.answers == nil })
	readers := lists.Filter(all, func(st stages) bool { return st.answers != nil && st.evidence == nil })
	alone := len(rankers) == 1 && len(readers) == 1 && !slices.ContainsFunc(all, stages.complete)
	used := map[*runs.Run]bool{}
	for _, st := range all {
		if st.answers == nil {
			continue
		}
		reader := st.answers.run
		partners := lists.Filter(rankers, func(ranker stages) bool {
			run := ranker.evidence.run
			return run.System == reader.System && !s.overlap(reader, run).disjoint
		})
		switch {
		case st.complete():
		case len(partners) == 1:
			st.evidence = partners[0].evidence
		case alone:
			st.evidence, st.assumed = rankers[0].evidence, true
		default:
			unpaired = append(unpaired, reader.Name)
			continue
		}
		systems, used[st.evidence.run] = append(systems, st), true
	}
	for _, ranker := range rankers {
		if !used[ranker.evidence.run] {
			unpaired = append(unpaired, ranker.evidence.run.Name)
		}
	}
	if len(systems) == 0 {
		return nil, nil, s.whyNoStages(len(rankers), len(readers))
	}
	return systems, unpaired, nil
}

func (s Study) whyNoStages(rankers, readers int) error {
	switch {
	case rankers > 0 && readers > 0:
		return errors.New("nothing says which ranked run and which judged run are of one system; " +
			"pass one of each, or give them the same system in a study file")
	case readers == 0:
		return errors.New("telling retrieval from reader needs a verdict on each answer, from 0 to 1; " +
			"add the same system's judged file")
	case slices.ContainsFunc(s.Runs, (*runs.Run).NeedsGold):
		return fmt.Errorf("telling retrieval from reader needs the gold for the ranked lists; pass it with %s",
			option.Gold)
	}
	return fmt.Errorf("telling retrieval from reader needs to know what was retrieved; "+
		"add the same system's ranked file, or name the verdict and a field that says so, as in %s",
		option.Metrics.Set("accuracy,FIELD"))
}

// diagnose returns a system's row for all its questions, and then one for each slice if there are several.
func (s Study) diagnose(system stages, by string) ([]Diagnosis, error) {
	reader, ranker := system.answers.run, system.evidence.run
	o := s.overlap(reader, ranker)
	if o.disjoint || !runs.Joinable(reader, ranker) && s.Options.On == "" {
		return nil, fmt.Errorf("%s and %s cannot be joined: %s", reader.Name, ranker.Name, o.refusal)
	}
	label, err := s.labels(reader, by)
	if err != nil {
		return nil, err
	}
	counted := system.answers.counted()
	parts := []slice{{All, counted}}
	if labelled := sliceBy(counted, label); len(labelled) > 1 {
		parts = append(parts, labelled...)
	}
	rows := lists.Map(parts, func(part slice) Diagnosis {
		d := Diagnosis{
			Run: reader.Name, Slice: part.name, Metric: system.answers.name,
			Evidence: system.evidence.name, EvidenceRun: ranker.Name, Assumed: system.assumed,
		}
		for _, i := range part.indices {
			d.count(system, i, o.places[i])
		}
		return d
	})

	if rows[0].N == 0 {
		return nil, fmt.Errorf("%s has no question with both %s and %s; check that they are of the same questions",
			words.Some(lists.Unique([]string{reader.Name, ranker.Name})), system.answers.name, system.evidence.name)
	}
	return rows, nil
}

// count adds the reader's ith question, which is the ranker's jth.
func (d *Diagnosis) count(system stages, i, j int) {
	answers, evidence := system.answers.outcomes(i), system.evidence.outcomes(j)
	together := system.answers.run == system.evidence.run && len(answers) == len(evidence)
	var cells [2][2]float64 // by found, then by right
	pairs := 0.0
	for a, answer := range answers {
		for e, found := range evidence {
			// A run's own trials pair off. Those of two runs have no order in common.
			if together && a != e || math.IsNaN(answer+found) {
				continue
			}
			cells[int(indicator(found > 0))][int(indicator(answer >= rightFrom))]++
			pairs++
			d.gradedAnswers = d.gradedAnswers || answer != math.Round(answer)
			d.gradedEvidence = d.gradedEvidence || found != math.Round(found)
		}
	}
	if pairs == 0 {
		d.LeftOut++
		return
	}
	d.N++
	d.FoundRight, d.FoundWrong = d.FoundRight+cells[1][1]/pairs, d.FoundWrong+cells[1][0]/pairs
	d.MissedRight, d.MissedWrong = d.MissedRight+cells[0][1]/pairs, d.MissedWrong+cells[0][0]/pairs
	if c := system.evidence; c.k > 0 && c.values[j] == 0 {
		ranks := c.run.Row(j).Ranks()
		d.Deeper += int(indicator(len(ranks) > 0 && int(ranks[len(ranks)-1]) > c.k))
	}
}

// saysRight reports whether the column runs from 0 for wrong to 1 for right.
func (c *column) saysRight() bool { return c.scale.bounded && c.Direction() == HigherIsBetter }

// outcomes returns a question's value in each of its trials, with NaN for an error. It returns none
// for a question that the run lacks, did not answer or does not count.
func (c *column) outcomes(i int) []float64 {
	if i < 0 || math.IsNaN(c.values[i]) || c.run.Row(i).Unanswered() {
		return nil
	}
	q := c.run.Row(i)
	if q.NumTrials() == 0 || c.OfTrial == nil {
		if c.lost[i] > 0 {
			return nil
		}
		return c.values[i : i+1]
	}
	return lists.Map(upTo(q.NumTrials()), func(t int) float64 {
		if q.Trial(t).Failure() != "" {
			return math.NaN()
		}
		return c.OfTrial(i, t)
	})
}
