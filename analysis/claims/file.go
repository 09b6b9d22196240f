// Package claims checks what a report claims against whatever evidence exists: per-question rows,
// or published totals alone. Verdicts are computed on every run and never stored.
// docs/claims.md describes the file and the verdicts.
package claims

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/goccy/go-yaml/ast"

	"github.com/assay/assay/internal/home"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/scoreboard"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/internal/yamlfile"
)

// A File is a claims file. The doc tags are the descriptions in its JSON Schema.
type File struct {
	Version int    `yaml:"version" doc:"The format's version, which is 1."`
	Title   string `yaml:"title,omitempty" doc:"What the report is about."`
	Source  string `yaml:"source,omitempty" doc:"Who published the claims, and where."`
	Address string `yaml:"address,omitempty" doc:"The web address at which they are published."`
	Reading `yaml:",inline"`

	Benchmark string         `yaml:"benchmark,omitempty" doc:"The known benchmark whose sizes stand in for a run's and its categories' n."`
	Sizes     map[string]int `yaml:"sizes,omitempty" doc:"The same for any other: the questions in each category, or under overall in all."`

	Runs   map[string]Run `yaml:"runs,omitempty" doc:"The systems or configurations that the claims are about, by name."`
	Claims []Claim        `yaml:"claims,omitempty" doc:"What the report says."`

	name   string // how a user refers to it
	folder string // "" for a built-in report, which has no local files
	text   []byte
	tree   ast.Node

	// These are set if it was made from a published table.
	table    scoreboard.Sheet
	attached []string // the result files that the user named, which may be anywhere
}

// Reading holds the flags of the audit command that say how rows are read and paired.
type Reading struct {
	Metrics    []string `yaml:"metrics,omitempty,flow" doc:"Fields of the rows to take as scores, whatever their names, as with --metric."`
	On         string   `yaml:"on,omitempty" doc:"Where runs, or a run and its gold, differ in their questions: shared or all."`
	Cluster    string   `yaml:"cluster,omitempty" doc:"The field to cluster questions by, or none."`
	Duplicates string   `yaml:"duplicates,omitempty" doc:"Where copies of an id disagree: first, last or mean; or trials."`
	Verdict    string   `yaml:"verdict,omitempty" doc:"The field that is the verdict, as with --verdict."`
	Relevance  float64  `yaml:"relevance,omitempty" doc:"The least grade of a gold item that is relevant."`
}

// A Figure is a published number and what it measures. Every field is optional.
type Figure struct {
	Score      Number `yaml:"score,omitempty" doc:"The score as printed, such as 92.63% or 0.880."`
	Right      *int   `yaml:"right,omitempty" doc:"The number of questions right."`
	N          int    `yaml:"n,omitempty" doc:"The number of questions."`
	Metric     string `yaml:"metric,omitempty" doc:"What it measures: accuracy, score, hit@K, all@K, recall@K and so on. Any other name means that the source does not define it."`
	Graded     bool   `yaml:"graded,omitempty" doc:"The score is a mean over trials or of partial credit, so it is no count of questions."`
	OneRun     bool   `yaml:"one_run,omitempty" doc:"The score is known to be of a single run, so some count of its questions must give it."`
	Better     string `yaml:"better,omitempty" doc:"higher or lower: which is the better on the metric, where Assay does not know."`
	K          int    `yaml:"k,omitempty" doc:"The retrieval depth, if the metric's name does not give it."`
	Slice      string `yaml:"slice,omitempty" doc:"The one category that it covers."`
	Questions  string `yaml:"questions,omitempty" doc:"The question set, such as LoCoMo."`
	Judge      string `yaml:"judge,omitempty" doc:"The model that judged the answers."`
	Config     string `yaml:"config,omitempty" doc:"The configuration, in a few words."`
	Cost       Number `yaml:"cost,omitempty" doc:"What a question cost, in the claim's unit."`
	Documented string `yaml:"documented,omitempty" doc:"Where these facts are documented."`
}

// A Run is one system's results: a file of rows, published totals, or both.
type Run struct {
	Evidence    `yaml:",inline"`
	Lane        string   `yaml:"lane,omitempty" doc:"The run within a file that holds several."`
	Gold        Evidence `yaml:"gold,omitempty" doc:"A file from which to take gold and categories."`
	Mapping     string   `yaml:"mapping,omitempty" doc:"A mapping file, in the claims file's folder."`
	Figure      `yaml:",inline"`
	Description `yaml:",inline"`
	Table       string `yaml:"table,omitempty" doc:"A label that the rows of one published table share, where there are several."`

	order int // its place among the runs
	line  int // in a published table
}

// Evidence is a file in the claims file's folder, or one that is published at a commit.
type Evidence struct {
	File   string `yaml:"file,omitempty" doc:"A path within the claims file's folder or, with sha256, within the mirror."`
	URL    string `yaml:"url,omitempty" doc:"An address that ends in owner/repo/commit/path."`
	SHA256 string `yaml:"sha256,omitempty" doc:"The file's SHA-256, which a url must have."`
}

// A Side is a run, by name, with whatever differs for this figure.
type Side struct {
	Run    string `yaml:"run,omitempty" doc:"The name of one of the runs."`
	Figure `yaml:",inline"`
}

// A Claim is one statement of the report.
type Claim struct {
	ID     string `yaml:"id,omitempty" doc:"A short label; by default, the claim's number."`
	Kind   string `yaml:"kind" doc:"What sort of statement it is."`
	Says   string `yaml:"says,omitempty" doc:"The claim, in a few words."`
	System string `yaml:"system,omitempty" doc:"The system that it is about, if not its run's."`

	Run     Side   `yaml:"run,omitempty" doc:"What the claim is about."`
	Against Side   `yaml:"against,omitempty" doc:"What it is set against."`
	Among   []Side `yaml:"among,omitempty" doc:"The other runs, for best and saturated."`
	Metric  string `yaml:"metric,omitempty" doc:"The metric, for every side that names none of its own."`
	Slice   string `yaml:"slice,omitempty" doc:"The category, likewise."`
	N       int    `yaml:"n,omitempty" doc:"The number of questions, likewise."`
	Better  string `yaml:"better,omitempty" doc:"higher or lower, likewise."`

	Value Number `yaml:"value,omitempty" doc:"The claimed score, gap, count or ratio, as printed."`
	Low   Number `yaml:"low,omitempty" doc:"The low end of a claimed range."`
	High  Number `yaml:"high,omitempty" doc:"The high end of a claimed range."`

	Wins   *int      `yaml:"wins,omitempty" doc:"Questions that only run got right."`
	Losses *int      `yaml:"losses,omitempty" doc:"Questions that only against got right."`
	Ties   *int      `yaml:"ties,omitempty" doc:"The other questions."`
	P      Number    `yaml:"p,omitempty" doc:"The p-value as printed, such as 0.165, <0.001 or >0.05."`
	Family []float64 `yaml:"family,omitempty,flow" doc:"The p-values of the other tests made alongside, for Holm's correction."`
	Margin float64   `yaml:"margin,omitempty" doc:"For parity, the gap that would not matter, as a fraction or in the metric's own units."`

	Rule    string   `yaml:"rule,omitempty" doc:"The blind rule: shortest, longest, overlap, or position-a and so on."`
	TieRule string   `yaml:"tie_rule,omitempty" doc:"How the source breaks ties, if it says: share or first."`
	Except  []string `yaml:"except,omitempty,flow" doc:"Categories that a blind claim leaves out."`
	Of      string   `yaml:"of,omitempty" doc:"What is counted or measured."`
	IDs     []string `yaml:"ids,omitempty,flow" doc:"For a count, the only questions to count."`
	Needs   string   `yaml:"needs,omitempty" doc:"For kind other, the evidence that would settle it."`
}

// sides returns the sides that the claim gives.
func (c Claim) sides() []Side {
	return lists.Filter(append([]Side{c.Run, c.Against}, c.Among...), func(s Side) bool { return s != Side{} })
}

// A Number is kept as it was written, because its digits state its precision.
type Number string

// UnmarshalYAML takes the scalar's text, in which 0.880 is not 0.88.
func (n *Number) UnmarshalYAML(node ast.Node) error {
	switch node.(type) {
	case *ast.NullNode:
	case ast.ScalarNode:
		*n = Number(strings.TrimSpace(node.GetToken().Value))
	default:
		return fmt.Errorf("line %d: write a figure as it is printed, such as 92.6%%", node.GetToken().Position.Line)
	}
	return nil
}

// UnmarshalYAML takes a run's name, or a map.
func (s *Side) UnmarshalYAML(decode func(any) error) error {
	type plain Side
	return decodeMapOrScalar(decode, (*plain)(s), &s.Run)
}

// decodeMapOrScalar fills whole from a map, and its main field from anything else.
func decodeMapOrScalar(decode func(any) error, whole, field any) error {
	var form any
	if err := decode(&form); err != nil || form == nil {
		return err
	}
	if _, isMap := form.(map[string]any); isMap {
		return decode(whole)
	}
	return decode(field)
}

// MarshalYAML writes the name alone where there is nothing else.
func (s Side) MarshalYAML() (any, error) {
	type plain Side
	if s.Figure == (Figure{}) {
		return s.Run, nil
	}
	return plain(s), nil
}

//go:embed reports/*.yaml
var builtIn embed.FS

// Reports names the built-in audits of published reports.
var Reports = []string{"titen", "hebb-mind", "mem0", "lunaris", "valorbrain"}

// Read reads a claims file, or the built-in one of that name.
func Read(name string) (File, error) {
	var f File
	text, err := builtIn.ReadFile("reports/" + name + ".yaml")
	if err == nil {
		err = yamlfile.Decode(name, text, &f)
	} else if text, err = yamlfile.Read(name, &f); err == nil {
		f.folder, err = filepath.Abs(filepath.Dir(home.Expand(name)))
	}
	f.name, f.text = name, text
	if errors.Is(err, fs.ErrNotExist) {
		return f, fmt.Errorf("%s: no such claims file; the built-in reports are %s", name, words.All(Reports))
	} else if err != nil {
		return f, err
	}
	return f, f.validate()
}

// read reads a claims file or a published table, and applies the options that change it.
func (o Options) read(name string) (f File, err error) {
	switch {
	case o.IsTable(name), slices.Contains([]string{".csv", ".tsv"}, strings.ToLower(filepath.Ext(name))):
		if f, err = o.readTable(name); err == nil {
			f.fillSizes()
		}
	case o.describesTable():
		err = fmt.Errorf("%s is a claims file; %s, %s and %s are for a table, and its keys `benchmark`, "+
			"`sizes` and `file` do the same", name, option.Benchmark, option.Sizes, option.Attach)
	default:
		f, err = Read(name)
	}
	if f.On = cmp.Or(o.On, f.On); err == nil && !slices.Contains([]string{"", "shared", "all"}, f.On) {
		err = fmt.Errorf("%s is %q; use shared or all", option.On, f.On)
	}
	return f, err
}

// label is the file's name in results.
func (f File) label() string { return strings.TrimSuffix(filepath.Base(f.name), filepath.Ext(f.name)) }

// called names a run for a reader who has not seen the file.
func (f File) called(run string) string {
	if system := f.Runs[run].System; !strings.Contains(words.Bare(run), words.Bare(system)) {
		return system + " (" + run + ")"
	}
	return run
}

func (f File) runNames() []string {
	names := slices.Collect(maps.Keys(f.Runs))
	// The order in the file is the author's.
	slices.SortFunc(names, func(a, b string) int {
		return cmp.Or(f.Runs[a].order-f.Runs[b].order, strings.Compare(a, b))
	})
	return names
}
