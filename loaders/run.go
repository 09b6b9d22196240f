// Package loaders turns result files into runs: one system's answers to a set of questions, with
// an account of every row. It computes no statistics.
//
// Every file takes one way. A source presents it as JSON, whatever its container. A [Mapping],
// built in, inferred or the user's, says where the fields are. The walker streams the records to
// an extractor, and assembly turns the rows into runs with one entry for each question.
package loaders

import (
	"fmt"
	"math"
	"slices"
)

// A Run is one system's results. A file of questions alone is a run without measures.
type Run struct {
	Name       string
	Lane       string // its name within a file of several runs
	Path       string
	Format     string // the name of the mapping that read it
	SHA256     string // of the file as stored
	GoldSHA256 string // of the gold file, if one was joined
	Benchmark  *Benchmark
	Questions  []*Question // one for each id, in order of id
	Measures   []Measure   // the scores in the file, headline first, and then its costs
	Ranked     bool        // whether retrieval metrics can be computed
	Reported   []Reported  // figures that the file states about itself
	Setup      Setup
	Account    Account
	Findings   []Finding
	Mapping    Mapping
	Keys       []string // the fields of its records
	Reasons    []string // why the mapping was chosen

	// RanksSessions says that the lists choose among the sessions of a benchmark's conversation.
	RanksSessions bool

	// Family is the same for runs whose question texts agree, and 0 for a run without texts.
	Family int

	fields       []string // the names of Question.Fields
	place        func(at int32) string
	positional   bool // whether its ids are only row positions
	joinedToGold bool
	hasLists     bool
}

// A Question is a run's result on one question.
type Question struct {
	ID       string
	Category string
	Cluster  string
	Values   []float64 // by Measure.Column; NaN where the row has none
	Ranks    []int32   // where the gold items stand in the ranked list, ascending from 1
	Gold     int32     // the number of gold items
	Depth    int32     // the length of the ranked list, or -1 without one

	// ResponseLength is the length of the system's answer in code points, or -1 if not recorded.
	ResponseLength int32

	at     int32 // the line or record number
	origin *origin

	// Detail is never nil. Questions without any share one, so that large runs stay small.
	*Detail
}

// Detail holds what few rows of a large file have.
type Detail struct {
	Text            string // kept for a file's first 10,000 rows, all that have options, and a sample of those without an id
	Error           string
	SetAside        string // why the question counts in no score
	Unanswered      bool   // known from the gold file only
	Rerun           bool   // listed as merged in from another run
	EmptyJudgeReply bool
	Options         []string
	Answer          int         // the index of the right option
	Grades          []float64   // of the gold items, those in Ranks first; nil if all are equal
	Votes           []float64   // each judge's verdict
	Trials          []*Question // the repeats, where Values are their means
	Fields          []string    // the values of Options.Fields

	list  string    // the ranked list as JSON, held until a gold file is joined
	golds []goldSet // the gold in each spelling, in a gold file
}

var noDetail Detail

// edit returns the question's own Detail.
func (q *Question) edit() *Detail {
	if q.Detail == &noDetail {
		q.Detail = new(Detail)
	}
	return q.Detail
}

// A Measure is a per-question number that the file holds.
type Measure struct {
	Name   string
	Field  string // what the file calls it
	Column int    // its index in Question.Values
	Cost   bool   // tokens, calls, seconds or usd, not a score

	score int // its index in the mapping's scores, or -1
}

// Measure finds a measure by its name, or by what the file calls it.
func (r *Run) Measure(name string) (Measure, bool) {
	i := slices.IndexFunc(r.Measures, func(m Measure) bool { return m.Name == name })
	if i < 0 {
		i = slices.IndexFunc(r.Measures, func(m Measure) bool { return m.Field == name })
	}
	if i < 0 {
		return Measure{}, false
	}
	return r.Measures[i], true
}

// Renamed returns a copy of the run under another name. The two share their questions.
func (r *Run) Renamed(name string) *Run {
	renamed := *r
	renamed.Name, renamed.Findings = name, slices.Clone(r.Findings)
	for i := range renamed.Findings {
		renamed.Findings[i].Run = name
	}
	return &renamed
}

// Scores returns the measures that are not costs.
func (r *Run) Scores() []Measure {
	return slices.DeleteFunc(slices.Clone(r.Measures), func(m Measure) bool { return m.Cost })
}

// Has reports whether any question satisfies test.
func (r *Run) Has(test func(*Question) bool) bool { return slices.ContainsFunc(r.Questions, test) }

func (r *Run) count(test func(*Question) bool) (n int) {
	for _, q := range r.Questions {
		if test(q) {
			n++
		}
	}
	return n
}

// Reported is a figure that a file states about itself.
type Reported struct {
	Metric string
	Text   string // as written, since its digits give its precision
	Path   string
}

// Setup is what a file says about how the run was made. Each field may be empty.
type Setup struct{ Dataset, Reader, Judge, Condition, K string }

// An Account says what became of every row: Read = Scored + Failed + Merged + SetAside.
type Account struct {
	Read     int `json:"read"`
	Scored   int `json:"scored"`
	Failed   int `json:"failed"`    // an error or no verdict; these score 0
	Merged   int `json:"merged"`    // further copies or trials of a question
	SetAside int `json:"set_aside"` // filtered out, excluded, not run or without gold
}

// A Finding is something about the input that a reader of the numbers should know.
type Finding struct {
	Code     string `json:"code"`
	Severity string `json:"severity"` // Warning or Note
	Run      string `json:"run"`
	Message  string `json:"message"`
}

// The severities of a finding. A warning means that a number may mislead.
const (
	Warning = "warning"
	Note    = "note"
)

func (r *Run) find(severity, code, format string, args ...any) {
	r.Findings = append(r.Findings, Finding{Code: code, Severity: severity, Message: fmt.Sprintf(format, args...)})
}

// judged reports whether the row holds a result of any kind.
func (r *Run) judged(q *Question) bool {
	return q.Depth >= 0 || slices.ContainsFunc(r.Measures, func(m Measure) bool { return !m.Cost && !math.IsNaN(q.Values[m.Column]) })
}
