package claims

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/internal/home"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/loaders/runs"
)

// Options say where evidence is, and how a published table is read.
type Options struct {
	// Mirror is a folder of evidence laid out as owner/repo/path. If it is empty, the variable
	// ASSAY_EVIDENCE names one.
	Mirror string
	// On is shared or all, in place of the file's own `on`.
	On string

	// Benchmark names the known benchmark that a table is of. For any other, Sizes gives the number
	// of questions in each category, or under "overall" in all.
	Benchmark string
	Sizes     map[string]int
	// Attach gives the result files of a table's rows, by the rows' names.
	Attach map[string]string

	Context  context.Context                      // stops the work; may be nil
	Progress func(task string, done, total int64) // may be nil
}

func (o Options) mirror() (string, error) {
	mirror := home.Expand(cmp.Or(o.Mirror, os.Getenv("ASSAY_EVIDENCE")))
	if info, err := os.Stat(mirror); mirror != "" && (err != nil || !info.IsDir()) {
		return "", fmt.Errorf("%s: no such folder; check %s or ASSAY_EVIDENCE", mirror, option.Evidence)
	}
	return mirror, nil
}

// An Audit is the verdicts on one report.
type Audit struct {
	File File
	Rows []Verdict
	analysis.Status

	// Study holds the runs whose rows were at hand, under their names in the claims file.
	Study analysis.Study
	// Missing names the runs whose evidence was not at hand, so that their totals stood in.
	Missing []string
	// Unfolded makes the table give the reason of every routine verdict too.
	Unfolded bool

	warnings []analysis.Finding // on the rows of its runs
	excerpt  bool               // it shows chosen claims, without the title and notes

	// These are worked out while the claims are judged.
	scored      analysis.Study // Study, as `on: all` has it
	namings     map[string]naming
	tableRows   map[string]*tableRow
	metricNotes []string
}

// HasRows reports whether all the evidence that the file names was at hand, and there is some.
func (a Audit) HasRows() bool { return len(a.Study.Runs) > 0 && len(a.Missing) == 0 }

// Problems counts what fails a strict check: the claims that do not stand, and whatever was to be
// checked and could not be for want of a local file, a direction or a readable table.
func (a Audit) Problems() int {
	unread := func(name string) bool { return a.File.Runs[name].File != "" }
	fails := func(v Verdict) bool { return v.Fails() || v.asks }
	return len(lists.Filter(a.Rows, fails)) + len(lists.Filter(a.Missing, unread)) + len(a.File.table.Faults)
}

// Check audits a claims file, or the built-in report of that name. It never uses the network.
func Check(name string) (Audit, error) { return CheckWith(Options{}, name) }

// CheckWith is like [Check], with options. Given a benchmark or sizes, it audits a published table too.
func CheckWith(options Options, name string) (Audit, error) {
	f, err := options.read(name)
	if err != nil {
		return Audit{}, err
	}
	if len(f.Claims) == 0 {
		return Audit{}, f.at(wrong("claims", "there are no claims; list them under `claims:`, or make the runs' "+
			"tables with %s", option.Either("`audit "+name+"`", "claims.OpenStudy")))
	}
	a := Audit{File: f, namings: map[string]naming{}, tableRows: f.tableRows()}
	if a.Study, a.Missing, err = f.load(options, analysis.Options{}); err != nil {
		return Audit{}, err
	}
	a.scored = a.Study.OnAll()
	a.settleMetrics()
	for i, c := range f.Claims {
		v, err := a.judge(c)
		if err != nil {
			return Audit{}, fmt.Errorf("%s: line %d: %w", f.name, f.lineOf(i), err)
		}
		a.Rows = append(a.Rows, v)
	}
	a.Rows = append(a.Rows, a.misstatements()...)
	for _, run := range a.Study.Runs {
		alone := analysis.New(run)
		alone.Options.NoTexts = true // a report on claims is shared, and quotes no dataset
		for _, finding := range alone.Findings().Rows {
			if finding.Run = run.Name; finding.Severity == runs.Warning {
				a.warnings = append(a.warnings, finding)
			}
		}
	}
	return a, nil
}

// Only returns the verdicts on the claims with these ids.
func (a Audit) Only(ids ...string) Audit {
	all := a.Rows
	a.Rows, a.excerpt = nil, true
	for _, id := range ids {
		i := slices.IndexFunc(all, func(v Verdict) bool { return v.ID == id })
		if i < 0 {
			a.Err = cmp.Or(a.Err, fmt.Errorf("%s has no claim %q", a.File.label(), id))
			return a
		}
		a.Rows = append(a.Rows, all[i])
	}
	return a
}
