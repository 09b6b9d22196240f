package loaders

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// assemble turns the rows of one file into runs.
func assemble(s *source, p *plan, h harvest) ([]*Run, error) {
	if len(h.rows) == 0 && h.filtered > 0 {
		return nil, fmt.Errorf("none of the %d records passes `where: %s`; change it in a --mapping file", h.filtered, strings.Join(p.Where, ", "))
	} else if len(h.rows) == 0 {
		return nil, fmt.Errorf("%w at %s; `audit inspect` without --mapping shows where the records are", errNoRecords, p.Records)
	}
	e := newExtractor(p)
	e.root, e.indexes = h.header, map[*byte]map[string]value{}
	for i, q := range h.rows {
		if len(p.outside) == 0 {
			break
		}
		e.focus(q)
		e.keepText = i < textRows
		if err := e.fill(q, p.outside); err != nil {
			return nil, &rowError{int(q.at), h.byLine, err}
		}
	}
	runs, err := splitRuns(h.rows, p)
	if err != nil {
		return nil, err
	}
	named := e.readCompanion(s.path)
	for _, run := range runs {
		run.Path, run.Format = s.path, p.Name
		run.place = func(at int32) string { return s.place(at, h.byLine) }
		// Where runs have rows of their own, a row that was filtered out is the file's and no one run's.
		if len(runs) == 1 || p.lanes != nil {
			run.Account.SetAside = h.filtered
		}
		run.Account.Read = len(run.Questions) + run.Account.SetAside
		if h.filtered > 0 {
			run.find(Note, "rows-filtered", "%s of the file set aside by the filter %s", count(h.filtered, "row"), strings.Join(p.Where, ", "))
		}
		if setup := cmp.Or(h.setups[run.Lane], h.setups[""]); setup != nil {
			run.Setup = setup.Setup
		}
		e.focus(run.Questions[0])
		e.variables = append(append(e.variables, named...), variable{"run", run.Lane})
		e.fillSetup(&run.Setup, true)
		if err := e.build(run); err != nil {
			return nil, err
		}
	}
	return runs, nil
}

// focus points the scope at what surrounds a row.
func (e *extractor) focus(q *Question) {
	e.around = q.origin.group.around
	e.variables = append(append(e.variables[:0], q.origin.group.variables...), variable{"id", q.ID})
}

// readCompanion makes the file beside path that holds the summary stand for $, if there is one. It
// returns the named groups of the pattern that found it.
func (e *extractor) readCompanion(path string) (named []variable) {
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
			named = append(named, variable{name, base[match[2*i]:match[2*i+1]]})
		}
	}
	companion := filepath.Base(string(pattern.ExpandString(nil, e.plan.Companion.As, base, match)))
	// It only supplies a figure to check, so the run stands without it.
	if file, err := os.OpenInRoot(filepath.Dir(path), companion); err == nil {
		defer file.Close()
		text, _ := io.ReadAll(io.LimitReader(file, MaxRecordBytes))
		e.root = string(text)
	}
	return named
}

func splitRuns(rows []*Question, p *plan) ([]*Run, error) {
	first := rows[0].origin.run
	if !slices.ContainsFunc(rows, func(q *Question) bool { return q.origin.run != first }) {
		return []*Run{{Lane: first, Questions: rows}}, nil
	}
	var runs []*Run
	var shared []*Question
	byLane := map[string]*Run{}
	for _, q := range rows {
		if q.origin.run == "" && p.lanes != nil {
			shared = append(shared, q)
			continue
		}
		run := byLane[q.origin.run]
		if run == nil {
			run = &Run{Lane: q.origin.run}
			if byLane[run.Lane], runs = run, append(runs, run); len(runs) > MaxRuns {
				return nil, fmt.Errorf("over the limit of %d runs in one file; check `run` with `audit inspect`", MaxRuns)
			}
		}
		run.Questions = append(run.Questions, q)
	}
	// A record with no result for any run is an unjudged row of each.
	for _, run := range runs {
		for _, q := range shared {
			run.Questions = append(run.Questions, q.clone())
		}
		slices.SortStableFunc(run.Questions, func(a, b *Question) int { return cmp.Compare(a.at, b.at) })
	}
	return runs, nil
}

func (q *Question) clone() *Question {
	copied := *q
	copied.Values = slices.Clone(q.Values)
	if q.Detail != &noDetail {
		copied.Detail = new(*q.Detail)
	}
	return &copied
}

// build takes a run from its rows to one entry for each question.
func (e *extractor) build(run *Run) error {
	p := e.plan
	run.hasLists = run.Has(func(q *Question) bool { return q.Depth >= 0 })
	e.nameMeasures(run)
	if len(run.Scores()) == 0 && !run.hasLists && !p.options.asGold && !run.Has(func(q *Question) bool { return q.Options != nil || q.Gold > 0 }) && len(p.Scores) > 0 {
		return fmt.Errorf("no row has a value at %s; check the field's name with `audit inspect`", p.Scores[0].Path)
	}
	if run.positional = !run.Has(func(q *Question) bool { return q.ID != "" }); run.positional {
		numberRows(run.Questions)
	}
	run.unifyCategories()
	if err := run.mergeCopies(cmp.Or(p.options.Duplicates, p.Duplicates)); err != nil {
		return err
	}
	mark := func(ids []string, set func(*Detail)) (marked int) {
		for _, id := range ids {
			if q := run.Question(strings.TrimSpace(id)); q != nil {
				set(q.edit())
				marked++
			}
		}
		return marked
	}
	reason := cmp.Or(p.SetAside.Reason, "listed in the mapping")
	if n := mark(p.SetAside.IDs, func(d *Detail) { d.SetAside = reason }); n > 0 {
		run.find(Note, "set-aside", "%s set aside: %s", count(n, "question"), reason)
	}
	if p.rerun != nil {
		mark(e.texts(p.rerun, nil), func(d *Detail) { d.Rerun = true })
	}
	run.recogniseBenchmark(p.Mapping)
	run.RanksSessions = run.Benchmark != nil && p.Gold.As == evidenceSessions.As
	return nil
}

// unifyCategories gives categories that differ only in letter case the spelling that comes first.
func (r *Run) unifyCategories() {
	spelling, byLowerCase := map[string]string{}, map[string]string{}
	for _, q := range r.Questions {
		first, seen := spelling[q.Category]
		if !seen {
			key := strings.ToLower(norm.NFC.String(q.Category))
			first = cmp.Or(byLowerCase[key], q.Category)
			if spelling[q.Category], byLowerCase[key] = first, first; first != q.Category {
				r.find(Note, "category-spelling", "category %s is counted with %s", excerpt(q.Category), excerpt(first))
			}
		}
		q.Category = first
	}
}

// numberRows gives rows without ids their position within the cluster.
func numberRows(rows []*Question) {
	next := map[[2]string]int{}
	for _, q := range rows {
		key := [2]string{q.Cluster, q.origin.epoch}
		q.ID = q.Cluster + "#" + strconv.Itoa(next[key])
		next[key]++
	}
}

// nameMeasures keeps the columns that the run has values for. The first is called accuracy if it
// is 0/1 and score if not, unless the mapping has a name of its own for it.
func (e *extractor) nameMeasures(run *Run) {
	claimed := map[string]bool{}
	filled, graded := run.surveyColumns()
	for i, c := range e.plan.columns {
		allErrors := i == 0 && !c.cost && !run.hasLists && !run.Has(func(q *Question) bool { return q.Error == "" })
		if !filled[i] && !allErrors || c.votes && !run.hasPanel(i) {
			continue
		}
		if next := i + 1; next < len(e.plan.columns) && e.plan.columns[next].votes && run.hasPanel(next) {
			graded[i] = false
			for _, q := range run.Questions {
				if !math.IsNaN(q.Values[i]) {
					q.Values[i] = indicator(q.Values[i] > 0.5)
				}
			}
		}
		m := Measure{Name: c.Name, Field: cmp.Or(c.key, c.Name), Column: i, Cost: c.cost, score: c.score}
		if c.Name == "accuracy" || c.Name == "score" || c.Name == "" && len(run.Measures) == 0 {
			m.Name = "accuracy"
			if graded[i] {
				m.Name = "score"
			}
		}
		if k := e.textAt(c.K); k != "" {
			m.Name += "@" + withoutFraction(k)
		}
		taken := func(name string) bool {
			return name == "" || slices.ContainsFunc(run.Measures, func(other Measure) bool { return other.Name == name })
		}
		for _, other := range []string{m.Field, c.Path.String(), fmt.Sprint(m.Field, "_", i)} {
			if taken(m.Name) {
				m.Name = other
			}
		}
		run.Measures = append(run.Measures, m)
		if text := e.textAt(c.Reported); text != "" && !claimed[c.Reported] {
			claimed[c.Reported] = true
			run.Reported = append(run.Reported, Reported{m.Name, text, c.Reported})
		}
	}
	for _, metric := range sortedKeys(e.plan.Reported) {
		if text := e.textAt(e.plan.Reported[metric]); text != "" {
			run.Reported = append(run.Reported, Reported{metric, text, e.plan.Reported[metric]})
		}
	}
}

// surveyColumns reports, in one pass, which columns have a value, and which have one other than 0 or 1.
func (r *Run) surveyColumns() (filled, graded []bool) {
	filled, graded = make([]bool, len(r.Questions[0].Values)), make([]bool, len(r.Questions[0].Values))
	for _, q := range r.Questions {
		for i, v := range q.Values {
			if !math.IsNaN(v) {
				filled[i], graded[i] = true, graded[i] || isGraded(v)
			}
		}
	}
	return filled, graded
}

// hasPanel reports whether several judges voted, and all 0 or 1, on the column before this one.
func (r *Run) hasPanel(votes int) bool {
	return r.Has(func(q *Question) bool { return q.Votes != nil }) &&
		!r.Has(func(q *Question) bool { return math.IsNaN(q.Values[votes]) != math.IsNaN(q.Values[votes-1]) })
}

// textAt returns the first value at a path outside the records, or "".
func (e *extractor) textAt(path string) string {
	if path == "" {
		return ""
	}
	f, _ := compileField(at(path)) // compile has checked it
	if values := e.values(f); len(values) > 0 {
		return textOf(values[0])
	}
	return ""
}
