package analysis

import (
	"fmt"
	"slices"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/loaders/runs"
)

// A Finding is something about the input that a reader of the numbers should know.
// docs/findings.md explains each code.
type Finding = runs.Finding

// Findings are all that is worth knowing about a study's input, warnings first.
type Findings struct {
	Rows []Finding
	Status

	runs int
}

func isWarning(f Finding) bool { return f.Severity == runs.Warning }

// Warnings counts the findings that may make a number mislead.
func (f Findings) Warnings() int { return len(lists.Filter(f.Rows, isWarning)) }

// Findings checks each run, and the runs on each question set against each other.
func (s Study) Findings(metrics ...string) Findings {
	chosen := map[*runs.Run][]string{} // by each group's first run
	groups := s.Groups()
	err := s.eachGroup(metrics, func(g Group, metrics []string) error {
		chosen[g.asRead.Runs[0]] = metrics
		return nil
	})
	if err != nil {
		return Findings{Status: failed(err)}
	}
	var found []Finding
	for _, g := range groups {
		in := inspection{Study: g.asRead, metrics: chosen[g.asRead.Runs[0]]}
		if in.metrics == nil {
			in.metrics = g.WithOwnMetrics().Metrics()
		}
		if err := in.checkAll(); err != nil {
			return Findings{Status: failed(err)}
		}
		found = append(found, in.found...)
	}
	notes := lists.Filter(found, func(f Finding) bool { return !isWarning(f) })
	return Findings{Status: s.status(), Rows: slices.Concat(lists.Filter(found, isWarning), notes), runs: len(s.Runs)}
}

// An inspection gathers the findings of one group of runs.
type inspection struct {
	Study
	metrics []string
	quiz    *runs.Run // the run that has the questions' options, if any does
	found   []Finding
}

func (in *inspection) add(severity, code, run, format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	in.found = append(in.found, Finding{Code: code, Severity: severity, Run: run, Message: message})
}

func (in *inspection) checkAll() error {
	in.quiz, _ = in.quizRun()
	for _, run := range in.Runs {
		in.found = append(in.found, run.Findings...)
		in.checkReported(run.Whole())
		in.checkJudge(run)
		in.checkOptions(run)
		in.checkScores(run)
		if err := in.checkTraps(run.Whole()); err != nil {
			return err
		}
	}
	in.checkRuns()
	return nil
}

func (in *inspection) scoresOf(run *runs.Run) []*column {
	return lists.Filter(in.columnsOf(run, in.metrics), func(c *column) bool { return !c.cost })
}

// checkScores says what qualifies the scores that are shown.
func (in *inspection) checkScores(run *runs.Run) {
	if columns := in.scoresOf(run); len(columns) > 0 {
		in.checkErrors(columns)
		in.checkCoverage(columns)
		in.checkEmpty(columns[0])
		in.checkDepth(columns)
	}
}

// checkTraps looks for patterns in a whole run, since a filter can make any of them. It fails only if
// it needs the run's texts and cannot read them.
func (in *inspection) checkTraps(whole *runs.Run) error {
	columns := in.scoresOf(whole)
	if len(columns) == 0 {
		return nil
	}
	lead := columns[0]
	in.checkRerun(lead)
	in.checkChance(columns)
	in.checkHaystack(columns)
	in.checkConstant(columns)
	in.checkTrials(lead)
	if err := in.checkOneAnswer(lead); err != nil {
		return err
	}
	return in.checkAskedTwice(lead)
}

func indicator(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}
