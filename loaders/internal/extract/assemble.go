package extract

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/internal/datum"
	"github.com/assay/assay/loaders/internal/draft"
	"github.com/assay/assay/loaders/internal/jsonpath"
	"github.com/assay/assay/loaders/internal/source"
	"github.com/assay/assay/loaders/mapping"
	"github.com/assay/assay/loaders/runs"
)

// assemble turns the rows of one file into runs.
func assemble(s *source.File, p *plan, h harvest) ([]*draft.Run, error) {
	filter := strings.Join(p.Where, ", ")
	if len(h.rows) == 0 && h.filtered > 0 {
		return nil, fmt.Errorf("none of the %d records passes `where: %s`; change it in %s",
			h.filtered, filter, option.MappingFile)
	} else if len(h.rows) == 0 {
		return nil, fmt.Errorf("%w at %s; %s without %s shows where the records are",
			source.ErrNoRecords, p.Records, option.Inspect, option.Mapping)
	}
	drafts, err := splitRuns(h.rows, p)
	if err != nil {
		return nil, err
	}
	e := newHeaderExtractor(p, h.header)
	e.survey = h.survey
	named := e.readCompanion(s.Path)
	for _, run := range drafts {
		run.Path, run.Format, run.RankedCells, run.GoldCells = s.Path, p.Name, h.rankedCells, h.goldCells
		run.Place = func(at int32) string { return s.Place(at, h.byLine) }
		// Where runs have rows of their own, a row that was filtered out is the file's and no one run's.
		if len(drafts) == 1 || p.lanes != nil {
			run.Account.SetAside = h.filtered
		}
		run.Account.Read = len(run.Questions) + run.Account.SetAside
		if h.filtered > 0 {
			run.Find(runs.Note, "rows-filtered", "%s of the file set aside by the filter %s",
				words.Count(h.filtered, "row"), filter)
		}
		if setup := cmp.Or(h.setups[run.Lane], h.setups[""]); setup != nil {
			run.Setup = setup.Setup
		}
		e.focus(run.Questions[0])
		e.Variables = append(append(e.Variables, named...), jsonpath.Variable{Name: "run", Value: run.Lane})
		e.fillSetup(&run.Setup, true)
		run.Costs = e.statedCosts()
		if err := e.build(run); err != nil {
			return nil, err
		}
	}
	return drafts, nil
}

// build takes a run from its rows to one entry for each question.
func (e *extractor) build(run *draft.Run) error {
	p := e.plan
	run.HasLists = run.Has(func(q *draft.Row) bool { return q.Depth >= 0 })
	e.nameMeasures(run)
	if run.Positional = !run.Has(func(q *draft.Row) bool { return q.ID != "" }); run.Positional {
		draft.NumberRows(run.Questions)
	}
	run.UnifyCategories()
	if err := cmp.Or(e.checkResults(run), run.MergeCopies(cmp.Or(p.purpose.Duplicates, p.Duplicates))); err != nil {
		return err
	}
	run.SetAside(p.SetAside.IDs, p.asideReason())
	if p.rerun != nil {
		run.Mark(e.Texts(p.rerun, nil), func(d *draft.Detail) { d.Rerun = true })
	}
	for _, q := range run.Questions {
		if p.AllJudged && q.Gold == 0 {
			q.Edit().NoneRelevant = true
		}
	}
	run.RecogniseBenchmark(p.Mapping)
	run.RanksSessions = run.Benchmark != nil && p.Gold.As != "" && p.Gold.As == run.Benchmark.Evidence.Sessions.As
	return e.checkListed(run)
}

// checkResults refuses a run whose results are not where the mapping says, or cannot be told.
func (e *extractor) checkResults(run *draft.Run) error {
	p := e.plan
	if p.purpose.AsGold || p.purpose.AsPart {
		return nil
	}
	hasResults := len(run.Scores()) > 0 || run.HasLists
	hasKey := func(q *draft.Row) bool { return q.Options != nil || q.Gold > 0 }
	if !hasResults && len(p.Scores) > 0 && !run.Has(hasKey) {
		return fmt.Errorf("no row has a value at %s; check the field's name with %s", p.Scores[0].Path, option.Inspect)
	}
	return draft.CheckSplitting(run.RankedCells, run.GoldCells)
}

// checkListed refuses a file of only some outcomes, unless a gold file will supply the other questions.
func (e *extractor) checkListed(run *draft.Run) error {
	p := e.plan
	if p.Unlisted == nil || p.purpose.AsGold {
		return nil
	}
	run.Total, _ = strconv.Atoi(e.textAt(p.Total)) // 0 is unknown
	if p.purpose.KeepLists || run.Total == len(run.Questions) {
		return nil
	}
	unlisted, of := "that failed", ""
	if *p.Unlisted > 0 {
		unlisted = "that passed, and lists the failures alone"
	}
	if run.Total > 0 {
		of = words.Int(run.Total) + " "
	}
	return fmt.Errorf("this %s file leaves out questions %s; pass the list of all %squestions as %s: the dataset, or "+
		"a file with an id on each line", p.Name, unlisted, of, option.Gold)
}

// focus points the scope at what surrounds a row.
func (e *extractor) focus(q *draft.Row) {
	e.Around = q.Origin.Group.Around
	e.Variables = append(e.Variables[:0], q.Origin.Group.Variables...)
	e.Variables = append(e.Variables, jsonpath.Variable{Name: "id", Value: q.ID})
}

// readCompanion makes the file beside path that holds the summary stand for $, if there is one. It
// returns the named groups of the pattern that found it.
func (e *extractor) readCompanion(path string) (named []jsonpath.Variable) {
	if e.plan.Companion.Find == "" {
		return nil
	}
	pattern := regexp.MustCompile(e.plan.Companion.Find) // compile has checked it
	base := filepath.Base(path)
	match := pattern.FindStringSubmatchIndex(base)
	if match == nil {
		return nil
	}
	for i, name := range pattern.SubexpNames() {
		if name != "" && match[2*i] >= 0 {
			named = append(named, jsonpath.Variable{Name: name, Value: base[match[2*i]:match[2*i+1]]})
		}
	}
	companion := filepath.Base(string(pattern.ExpandString(nil, e.plan.Companion.As, base, match)))
	// It only supplies a figure to check, so the run stands without it.
	if file, err := os.OpenInRoot(filepath.Dir(path), companion); err == nil {
		defer file.Close()
		text, _ := io.ReadAll(io.LimitReader(file, source.MaxRecordBytes))
		e.Root = string(text)
	}
	return named
}

func splitRuns(rows []*draft.Row, p *plan) ([]*draft.Run, error) {
	first := rows[0].Origin.Run
	if !slices.ContainsFunc(rows, func(q *draft.Row) bool { return q.Origin.Run != first }) {
		return []*draft.Run{{Info: runs.Info{Lane: first}, Questions: rows}}, nil
	}
	var drafts []*draft.Run
	var shared []*draft.Row
	byLane := map[string]*draft.Run{}
	for _, q := range rows {
		if q.Origin.Run == "" && p.lanes != nil {
			shared = append(shared, q)
			continue
		}
		run := byLane[q.Origin.Run]
		if run == nil {
			run = &draft.Run{Info: runs.Info{Lane: q.Origin.Run}}
			if byLane[run.Lane], drafts = run, append(drafts, run); len(drafts) > source.MaxRuns {
				return nil, fmt.Errorf("over the limit of %d runs in one file; check `run` with %s",
					source.MaxRuns, option.Inspect)
			}
		}
		run.Questions = append(run.Questions, q)
	}
	// A record with no result for any run is an unjudged row of each.
	for _, run := range drafts {
		for _, q := range shared {
			run.Questions = append(run.Questions, q.Clone())
		}
		slices.SortStableFunc(run.Questions, func(a, b *draft.Row) int { return cmp.Compare(a.At, b.At) })
	}
	return drafts, nil
}

// textAt returns the first value at a path outside the records, or "".
func (e *extractor) textAt(path string) string {
	if path == "" {
		return ""
	}
	f, _ := jsonpath.Compile(mapping.At(path)) // compile has checked it
	if values := e.Values(f); len(values) > 0 {
		return datum.Text(values[0])
	}
	return ""
}
