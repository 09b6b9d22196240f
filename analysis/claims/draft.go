package claims

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/goccy/go-yaml"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/internal/home"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/runs"
)

// Draft writes a claims file that states a study's scores and gaps as they are now, to be saved in
// the working folder and edited to say what a paper says.
func Draft(study analysis.Study, options Options) (string, error) {
	mirror, err := options.mirror()
	if err != nil {
		return "", err
	}
	metrics := study.Options.Metrics
	if metrics == nil {
		metrics = []string{study.Headline()}
	}
	scores, comparisons := study.Scores(metrics...), study.Compare(metrics...)
	if err := cmp.Or(scores.Err, comparisons.Err); err != nil {
		return "", err
	} else if len(scores.Rows) == 0 {
		return "", errors.New("there are no scores to draft claims from; add a result file")
	}
	d, o := drafting{mirror: mirror}, study.Options
	var entries yaml.MapSlice
	for _, run := range study.Runs {
		entries = append(entries, yaml.MapItem{Key: run.Name, Value: d.run(study, run)})
	}
	drafted := lists.Map(scores.Rows, draftScore)
	for _, c := range comparisons.Rows {
		// Whether runs on different questions may be compared is for the author to say, with --on.
		onOthers := func(s analysis.Score) bool {
			return s.Metric == c.Metric && slices.Contains([]string{c.A, c.B}, s.Run) && !muchTheSame(s.N, c.N)
		}
		if o.On == "" && slices.ContainsFunc(scores.Rows, onOthers) {
			continue
		}
		pair, err := study.Select(c.A, c.B)
		if err != nil {
			return "", err
		}
		drafted = append(drafted, draftGap(c, pair.AreShares(c.Metric)))
	}
	for i, c := range drafted {
		drafted[i].ID = "C" + strconv.Itoa(i+1)
		if slices.Contains(o.LowerIsBetter, c.Metric) {
			drafted[i].Better = lower
		} else if slices.Contains(o.HigherIsBetter, c.Metric) {
			drafted[i].Better = higher
		}
	}
	reading := Reading{o.Metrics, o.On, o.Cluster, o.Duplicates, o.Verdict, o.Relevance}
	d.write("", File{Version: 1, Title: "Claims about " + words.Some(study.Names()), Reading: reading})
	d.write("", yaml.MapSlice{{Key: "runs", Value: entries}, {Key: "claims", Value: drafted}},
		yaml.IndentSequence(true))
	return d.String(), d.err
}

func (d *drafting) run(study analysis.Study, run *runs.Run) Run {
	entry := Run{
		Evidence: Evidence{File: d.local(run.Path), SHA256: run.SHA256},
		Gold:     Evidence{File: d.local(study.Options.Gold), SHA256: run.GoldSHA256},
		Mapping:  d.local(study.Options.Mapping),
	}
	if info, err := os.Stat(run.Path); err == nil && info.IsDir() {
		entry.SHA256 = ""
	}
	isSibling := func(other *runs.Run) bool { return other.Path == run.Path && other.Lane != run.Lane }
	if slices.ContainsFunc(study.Runs, isSibling) {
		entry.Lane = run.Lane
	}
	if run.Benchmark != nil {
		entry.Questions = run.Benchmark.Name
	}
	entry.System, entry.Judge = run.System, run.Setup.Judge
	return entry
}

func draftScore(s analysis.Score) Claim {
	value := Number(words.Fixed(s.Mean, 4))
	if s.IsCount() {
		value = Number(words.Fixed(100*s.Mean, 1) + "%")
	}
	side := Side{Run: s.Run}
	side.Graded = !s.IsCount() && Figure{Metric: s.Metric}.counted()
	return Claim{Kind: "score", Run: side, Metric: s.Metric, N: s.N, Value: value}
}

func draftGap(c analysis.Comparison, ofShares bool) Claim {
	claim := Claim{Kind: "gap", Run: Side{Run: c.A}, Against: Side{Run: c.B}, Metric: c.Metric}
	secondFirst := c.Delta < 0
	if c.Verdict == analysis.Better || c.Verdict == analysis.Worse {
		claim.Kind, secondFirst = "beats", c.Verdict == analysis.Worse
	}
	if secondFirst {
		claim.Run, claim.Against = claim.Against, claim.Run
	}
	if claim.Value = Number(words.Fixed(math.Abs(c.Delta), 4)); ofShares {
		claim.Value = Number(words.Fixed(100*math.Abs(c.Delta), 1) + " points")
	}
	return claim
}

// relativeTo returns path from the first of the folders that holds it, or else its last element.
func relativeTo(path string, folders ...string) (name string, inside bool) {
	if path == "" {
		return "", false
	}
	for _, folder := range folders {
		from, errFolder := filepath.Abs(folder)
		to, errPath := filepath.Abs(home.Expand(path))
		name, err := filepath.Rel(from, to)
		if folder != "" && cmp.Or(errFolder, errPath, err) == nil && filepath.IsLocal(name) {
			return filepath.ToSlash(name), true
		}
	}
	return filepath.Base(path), false
}

// A drafting is a claims file being written, with the comments that go above it.
type drafting struct {
	mirror         string
	comments, body strings.Builder
	err            error
}

func (d *drafting) comment(text string) {
	if line := "# " + strings.Join(strings.Fields(text), " ") + "\n"; !strings.Contains(d.comments.String(), line) {
		d.comments.WriteString(line)
	}
}

func (d *drafting) write(indent string, value any, options ...yaml.EncodeOption) {
	text, err := yaml.MarshalWithOptions(value, options...)
	if d.body.WriteString(indent + string(text)); err != nil {
		d.err = err
	}
}

// local returns a path as a claims file in the working folder gives it.
func (d *drafting) local(path string) string {
	name, inside := relativeTo(path, ".", d.mirror)
	if !inside && path != "" {
		d.comment(fmt.Sprintf("Copy %q into that folder: a claims file cannot read outside it.", name))
	}
	return name
}

func (d *drafting) String() string {
	const header = "# Save this in the folder that it was drafted in, and edit each claim to say what the paper says.\n"
	return header + d.comments.String() + d.body.String()
}
