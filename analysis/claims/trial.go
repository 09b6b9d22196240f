package claims

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/runs"
)

// A trial is one claim being judged.
type trial struct {
	Claim
	audit *Audit
	a, b  side
	err   error // the first thing asked of the rows that they do not have

	// category, if set, is the one in the rows that the claim's slice is tried as.
	category string
}

func (t *trial) fail(err error, format string, args ...any) {
	t.err = cmp.Or(t.err, err, fmt.Errorf(format, args...))
}

func (a *Audit) trial(c Claim, category string) *trial {
	t := &trial{Claim: c, audit: a, category: category}
	t.a, t.b = t.side(c.Run), t.side(c.Against)
	return t
}

func (a *Audit) judge(c Claim) (Verdict, error) {
	t := a.trial(c, "")
	v := kinds[c.Kind].judge(t)
	if v.Verdict == Contradicted && t.err == nil {
		v = t.underOtherNames(v)
	}
	if c.Kind != "score" {
		v = t.a.sayNaming(v)
	}
	return t.describe(t.sayCompleted(t.sayCompleted(v, t.a), t.b)), t.err
}

// describe adds to a verdict what lets it be read on its own.
func (t *trial) describe(v Verdict) Verdict {
	f := t.audit.File
	v.Report, v.ID, v.Kind, v.Says, v.subject = f.label(), t.ID, t.Kind, t.says(), t.ID
	v.System = cmp.Or(t.System, f.Runs[t.Run.Run].System, t.Run.Run, t.Run.Config)
	if _, err := strconv.Atoi(t.ID); err == nil {
		v.subject = "claim " + t.ID
	}
	if part := kinds[t.Kind].part; part != "" {
		v.row, v.subject = t.a.name, t.a.name+"'s "+part
	}
	v.ownUnits = v.ownUnits || t.a.ownUnits
	var named []string
	for _, s := range t.sides() {
		if !slices.Contains(named, s.Run) {
			named = append(named, s.Run)
		}
	}
	v.Evidence = []Source{}
	if t.Kind == "other" {
		named = nil // it rests on nothing
	}
	for _, name := range named {
		v.Evidence = append(v.Evidence, t.audit.sources(name)...)
	}
	v.Basis = cmp.Or(v.Basis, t.basis(v, named))
	missing := lists.Filter(named, func(name string) bool { return slices.Contains(t.audit.Missing, name) })
	if v.Verdict == Unchecked && len(missing) > 0 {
		v = v.also("To check the rows, %s", t.audit.remedy(missing[0]))
	}
	return v
}

func (t *trial) basis(v Verdict, names []string) string {
	lacksRows := func(name string) bool { return t.audit.rows(name) == nil }
	switch {
	case v.Verdict == Unchecked:
		return NoBasis
	case v.Verdict == Confirmed, len(names) > 0 && !slices.ContainsFunc(names, lacksRows):
		return FromRows
	case v.Fails() || v.proved:
		return TotalsProve
	}
	return TotalsAllow
}

// rows returns a run's rows, or nil if they are not at hand.
func (a *Audit) rows(name string) *runs.Run { return runNamed(a.Study, name) }

// scoredRows is like rows, with the questions that `on: all` adds.
func (a *Audit) scoredRows(name string) *runs.Run { return runNamed(a.scored, name) }

func runNamed(s analysis.Study, name string) *runs.Run {
	if i := slices.IndexFunc(s.Runs, func(run *runs.Run) bool { return run.Name == name }); i >= 0 {
		return s.Runs[i]
	}
	return nil
}

// sayCompleted adds to a verdict how many questions `on: all` counts against a side.
func (t *trial) sayCompleted(v Verdict, d side) Verdict {
	if d.rows == nil || d.ownUnits {
		return v
	}
	if added := d.rows.Len() - t.audit.rows(d.name).Len(); added > 0 {
		return v.also("With `on: all`, %s scores 0 on the %s that only other runs have",
			d.name, words.Count(added, "question"))
	}
	return v
}

// sources lists the files that a run names.
func (a *Audit) sources(name string) (sources []Source) {
	run, rows := a.File.Runs[name], a.rows(name)
	if run.line > 0 {
		sources = append(sources, Source{Run: name, Role: "table", File: a.File.name, Line: run.line, AtHand: true})
	}
	if rows != nil {
		run.SHA256, run.Gold.SHA256 = cmp.Or(run.SHA256, rows.SHA256), cmp.Or(run.Gold.SHA256, rows.GoldSHA256)
	}
	add := func(role string, e Evidence) {
		if e.File != "" || e.URL != "" {
			file := cmp.Or(e.File, path.Base(e.mirrorPath()))
			sources = append(sources, Source{name, role, file, e.URL, e.SHA256, 0, rows != nil})
		}
	}
	add("rows", run.Evidence)
	add("gold", run.Gold)
	add("mapping", Evidence{File: run.Mapping})
	return sources
}

// remedy says how to get a run's rows.
func (a Audit) remedy(name string) string {
	run := a.File.Runs[name]
	if run.URL != "" || run.File == "" {
		return "run " + option.Fetch(a.File.name)
	}
	return "put " + run.File + ", and any gold or mapping, beside the claims file"
}
