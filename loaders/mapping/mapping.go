// Package mapping defines the YAML that says where a file keeps its records and what their fields
// mean, and holds the built-in formats. It reads no result files.
package mapping

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/yamlfile"
)

// A Mapping says where a file keeps its records and what their fields mean. docs/formats.md
// describes each key and the path syntax.
type Mapping struct {
	Version   int      `yaml:"version"`
	Name      string   `yaml:"name,omitempty"`
	Detect    []string `yaml:"detect,omitempty,flow"`
	OpensWith []string `yaml:"opens_with,omitempty,flow"` // keys that may come long before the records
	Benchmark string   `yaml:"benchmark,omitempty"`

	Files      string   `yaml:"files,omitempty"` // the name of a file that each question's folder has
	Prefix     string   `yaml:"prefix,omitempty"`
	Companion  Rewrite  `yaml:"companion,omitempty"`
	HeaderLine bool     `yaml:"header_line,omitempty"` // the first line is no record, and stands for $
	Records    string   `yaml:"records,omitempty"`
	Where      []string `yaml:"where,omitempty,flow"`
	Splits     []string `yaml:"splits,omitempty,flow"` // {split} is the first for which a record passes Where
	Skip       []string `yaml:"skip,omitempty,flow"`

	Run        Field    `yaml:"run,omitempty"`
	Runs       []string `yaml:"runs,omitempty"`
	Slots      bool     `yaml:"slots,omitempty"` // Runs are only places, and Run names the system in each
	ID         Field    `yaml:"id,omitempty"`
	IDFrom     Field    `yaml:"id_from,omitempty"` // the contents that identify a question without an id
	Epoch      Field    `yaml:"epoch,omitempty"`
	Category   Field    `yaml:"category,omitempty"`
	Cluster    Field    `yaml:"cluster,omitempty"`
	Question   Field    `yaml:"question,omitempty"`
	Reference  Field    `yaml:"reference,omitempty"`
	Response   Field    `yaml:"response,omitempty"`
	JudgeReply Field    `yaml:"judge_reply,omitempty"`

	Scores    []ScoreField `yaml:"scores,omitempty"`
	Error     Field        `yaml:"error,omitempty"`
	ErrorWhen []string     `yaml:"error_when,omitempty,flow"`

	// A file may list only some outcomes, as lists of ids or as records of its failures.
	Lists    map[string]*float64 `yaml:"lists,omitempty,flow"` // the score of each list's ids; nil is no verdict
	Unlisted *float64            `yaml:"unlisted,omitempty"`   // the score of the gold file's other questions
	Total    string              `yaml:"total,omitempty"`      // the path of the number of questions, listed or not

	Ranked        Field    `yaml:"ranked,omitempty"`
	RankedScores  Field    `yaml:"ranked_scores,omitempty"` // of the ranked items, to show ties
	Gold          Field    `yaml:"gold,omitempty"`
	Grade         Field    `yaml:"grade,omitempty"`      // of the record's gold items
	AllJudged     bool     `yaml:"all_judged,omitempty"` // a question with nothing relevant scores 0
	GoldSpellings []Field  `yaml:"gold_spellings,omitempty"`
	Metrics       []string `yaml:"metrics,omitempty,flow"`

	Options      Field `yaml:"options,omitempty"`
	Answer       Field `yaml:"answer,omitempty"`
	AnswerFrom   int   `yaml:"answer_from,omitempty"`
	InferOptions bool  `yaml:"infer_options,omitempty"`

	Costs    CostFields        `yaml:"costs,omitempty"`
	RunCosts RunCostFields     `yaml:"run_costs,omitempty"`
	Setup    SetupFields       `yaml:"setup,omitempty"`
	Reported map[string]string `yaml:"reported,omitempty"`

	CategoryNumbers map[string]int `yaml:"category_numbers,omitempty"`
	Duplicates      string         `yaml:"duplicates,omitempty"`
	SetAside        Exclusion      `yaml:"set_aside,omitempty"`
	Rerun           Field          `yaml:"rerun,omitempty"`

	// Inferred says that Assay worked the mapping out. It is not saved.
	Inferred bool `yaml:"-"`
}

// A Field is one or more paths and, optionally, a pattern that picks text out of their values.
// In YAML it is a path, a list of paths, or a map of path, find and as.
type Field struct {
	Paths []string
	Rewrite
}

// A Rewrite replaces text by the matches of a regular expression, each expanded into As.
type Rewrite struct {
	Find string `yaml:"find,omitempty"`
	As   string `yaml:"as,omitempty"`
}

// A ScoreField is a verdict or a graded score.
type ScoreField struct {
	Name     string             `yaml:"name,omitempty"`
	Path     Field              `yaml:"path"`
	Metrics  []string           `yaml:"metrics,omitempty,flow"` // the keys that {metric} stands for
	K        string             `yaml:"k,omitempty"`
	Equals   string             `yaml:"equals,omitempty"` // the path of the key, where Path holds an answer
	Values   map[string]float64 `yaml:"values,omitempty,flow"`
	Pass     []string           `yaml:"pass,omitempty,flow"` // the values that score 1, where any other scores 0
	Verdict  bool               `yaml:"verdict,omitempty"`   // it passes or fails the answer, under its own name
	Scale    float64            `yaml:"scale,omitempty"`
	PassAt   *float64           `yaml:"pass_at,omitempty"`
	Reported string             `yaml:"reported,omitempty"`

	Offset  float64 `yaml:"offset,omitempty"`  // subtracted before Scale divides
	Combine string  `yaml:"combine,omitempty"` // any, all or agreed, where several values are not judges
	Reduce  string  `yaml:"reduce,omitempty"`  // what stands for a question's trials, if not their mean

	// These two are for verdicts on a pair of answers.
	Weights map[string]int `yaml:"weights,omitempty,flow"` // the values that count as several trials
	Swapped []string       `yaml:"swapped,omitempty,flow"` // the epochs in which the sides are swapped

	// These are settled from a sample of the file, into Metrics and further scores.
	MetricsFrom  string   `yaml:"metrics_from,omitempty"` // the path at which the file names its metrics
	NotMetrics   []string `yaml:"not_metrics,omitempty,flow"`
	ReducersFrom string   `yaml:"reducers_from,omitempty"` // and its reducers

	// Imposed says that --verdict named it. It is not saved.
	Imposed bool `yaml:"-"`
}

// CostFields are what a question cost. Several values are added up.
type CostFields struct {
	Tokens       Field `yaml:"tokens,omitempty"`
	Calls        Field `yaml:"calls,omitempty"`
	Seconds      Field `yaml:"seconds,omitempty"`
	Milliseconds Field `yaml:"milliseconds,omitempty"`
	USD          Field `yaml:"usd,omitempty"`
}

// RunCostFields are the costs that a file states for a whole run: the means for a question, and the
// totals for ingesting what the questions are about.
type RunCostFields struct {
	CostFields `yaml:",inline"`

	IngestTokens       Field `yaml:"ingest_tokens,omitempty"`
	IngestCalls        Field `yaml:"ingest_calls,omitempty"`
	IngestSeconds      Field `yaml:"ingest_seconds,omitempty"`
	IngestMilliseconds Field `yaml:"ingest_milliseconds,omitempty"`
	IngestUSD          Field `yaml:"ingest_usd,omitempty"`
}

// Ingest returns the totals for ingestion.
func (f RunCostFields) Ingest() CostFields {
	return CostFields{f.IngestTokens, f.IngestCalls, f.IngestSeconds, f.IngestMilliseconds, f.IngestUSD}
}

// SetupFields are the paths of what a file says about how a run was made.
type SetupFields struct {
	Dataset   Field `yaml:"dataset,omitempty"`
	Reader    Field `yaml:"reader,omitempty"`
	Judge     Field `yaml:"judge,omitempty"`
	Condition Field `yaml:"condition,omitempty"`
	K         Field `yaml:"k,omitempty"`
}

// An Exclusion says which questions count in no score.
type Exclusion struct {
	IDs    []string `yaml:"ids,omitempty,flow"`
	When   []string `yaml:"when,omitempty,flow"` // conditions, of which any one is enough
	Reason string   `yaml:"reason,omitempty"`
}

// At returns the field at some paths.
func At(paths ...string) Field { return Field{Paths: paths} }

// IsZero reports whether the field is unset.
func (f Field) IsZero() bool { return len(f.Paths) == 0 }

// String returns the paths.
func (f Field) String() string { return strings.Join(f.Paths, " and ") }

type longField struct {
	Path    Field `yaml:"path"`
	Rewrite `yaml:",inline"`
}

// UnmarshalYAML accepts any of a field's three forms.
func (f *Field) UnmarshalYAML(decode func(any) error) error {
	var form any
	if err := decode(&form); err != nil {
		return err
	}
	switch form := form.(type) {
	case nil:
		return nil
	case []any:
		return decode(&f.Paths)
	case map[string]any:
		var long longField
		err := decode(&long)
		*f = Field{long.Path.Paths, long.Rewrite}
		return err
	default:
		*f = At(fmt.Sprint(form))
		return nil
	}
}

// MarshalYAML returns the shortest form that holds the field.
func (f Field) MarshalYAML() (any, error) {
	switch {
	case f.Find != "":
		return longField{At(f.Paths...), f.Rewrite}, nil
	case len(f.Paths) == 1:
		return f.Paths[0], nil
	}
	return f.Paths, nil
}

// Read reads a mapping file.
func Read(path string) (Mapping, error) {
	var m Mapping
	if _, err := yamlfile.Read(path, &m); errors.Is(err, os.ErrNotExist) {
		return m, fmt.Errorf("%s: no such mapping file; %s prints one to start from", path, option.Inspect)
	} else if err != nil {
		return m, err
	}
	if m.Version > 1 {
		return m, fmt.Errorf("%s: mapping version %d is newer than this Assay reads (1); upgrade Assay",
			path, m.Version)
	}
	return m, nil
}

// YAML returns the mapping as a file to save, edit and pass to --mapping.
func (m Mapping) YAML() (string, error) {
	m.Version, m.Detect, m.OpensWith = 1, nil, nil
	text, err := yaml.MarshalWithOptions(m, yaml.IndentSequence(true))
	return string(text), err
}
