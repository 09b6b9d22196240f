package claims

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/goccy/go-yaml/ast"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/yamlfile"
)

// OpenStudy opens the runs of a claims file, or of the built-in one of that name, as a study. The
// file need have no claims. Runs with totals alone are quoted in its wide tables and their figures,
// as are those whose published rows have not been fetched.
func OpenStudy(name string) (analysis.Study, error) {
	return OpenStudyWith(Options{}, analysis.Options{}, name)
}

// OpenStudyWith is like [OpenStudy]. The options come before what the file says of all its runs.
func OpenStudyWith(evidence Options, options analysis.Options, name string) (analysis.Study, error) {
	f, err := Read(name)
	if err != nil {
		return analysis.Study{}, err
	}
	if len(options.Names) > 0 {
		return analysis.Study{}, fmt.Errorf("%s names its runs; give each a `system` in place of %s",
			name, option.Names)
	}
	if len(options.Metrics) == 0 {
		options.Metrics = f.Metrics
	}
	if err := options.Check(); err != nil {
		return analysis.Study{}, err
	}
	study, missing, err := f.load(evidence, options)
	if err != nil {
		return analysis.Study{}, err
	}
	anyQuoted := false
	for _, name := range f.runNames() {
		entry, err := f.entry(name, slices.Contains(study.Names(), name), slices.Contains(missing, name))
		if err != nil {
			return analysis.Study{}, err
		}
		if entry.Files, err = f.filesBehind(name, study); err != nil {
			return analysis.Study{}, err
		}
		study.Entries, anyQuoted = append(study.Entries, entry), anyQuoted || len(entry.Quotes) > 0
	}
	if len(study.Runs) == 0 && !anyQuoted {
		return analysis.Study{}, f.at(wrong("runs",
			"there are no results; list them under `runs:`, each with a `file` or a `score`"))
	}
	return study, study.Benchmarks()[0].Err
}

// IsStudy reports whether the file at path is YAML with the `runs` or `claims` of a claims file.
func IsStudy(path string) bool {
	var keys map[string]any
	_, err := yamlfile.Read(path, &keys)
	_, hasRuns := keys["runs"]
	_, hasClaims := keys["claims"]
	return err != nil || hasRuns || hasClaims // a fault in the YAML is best told by its own reader
}

func (f File) entry(name string, hasRows, missing bool) (analysis.Entry, error) {
	run, own := f.Runs[name], f.figure(Claim{}, Side{Run: name})
	e := analysis.Entry{
		Name: name, System: run.System, Benchmark: run.Questions, Metric: own.Metric, Source: run.Source,
		Costs:    numbers(run.Costs, func(n Number) float64 { return n.amount().Value }),
		Settings: numbers(run.Settings, Number.setting),
	}
	if hasRows {
		return e, nil
	}
	if own.Metric == "" && len(f.Metrics) > 0 {
		own.Metric = f.Metrics[0]
	}
	quote := func(metric, category string, t Total) {
		if t.Score != "" || t.Right != nil {
			q := analysis.Quote{Metric: metric, Category: category, Score: string(t.Score), N: t.N}
			if t.Right != nil {
				q.Right = *t.Right
			}
			e.Quotes = append(e.Quotes, q)
		}
	}
	quote(own.Metric, run.Slice, Total{run.Score, run.Right, run.N})
	for _, category := range writtenOrder(f, name, "categories", run.Categories) {
		quote(own.Metric, category, run.Categories[category])
	}
	for _, metric := range writtenOrder(f, name, "scores", run.Scores) {
		total := run.Scores[metric]
		total.N = cmp.Or(total.N, run.N)
		quote(metric, run.Slice, total)
	}
	switch {
	case missing && run.URL == "":
		// A table must not change in silence because a file was moved.
		return e, f.at(wrong("file", "%s, or its gold or mapping, is not beside the study; put it there, "+
			"or remove `file` to quote the run's totals", run.File), "runs", name)
	case missing && e.Quotes == nil:
		return e, f.at(wrong("url", "the rows of %s are not at hand; %s gets them",
			name, option.Fetch(f.name)), "runs", name)
	case missing:
		e.Remark = fmt.Sprintf("Totals stand in for rows that are not at hand; %s gets them.", option.Fetch(f.name))
	case e.Quotes == nil:
		e.Remark = fmt.Sprintf("%s is in no table, as it has neither a file nor a score.", name)
	}
	return e, nil
}

// filesBehind returns the hashes of the study file, and of the gold and the mapping that a run was read with.
func (f File) filesBehind(name string, study analysis.Study) (map[string]string, error) {
	digest := func(text []byte) string { return fmt.Sprintf("%x", sha256.Sum256(text)) }
	files, run := map[string]string{f.name: digest(f.text)}, f.Runs[name]
	i := slices.Index(study.Names(), name)
	if i < 0 {
		return files, nil
	}
	if gold := run.Gold; gold.URL != "" {
		files[gold.URL] = study.Runs[i].GoldSHA256
	} else if gold.File != "" {
		files[filepath.Join(f.folder, gold.File)] = study.Runs[i].GoldSHA256
	}
	if run.Mapping == "" {
		return files, nil
	}
	path := filepath.Join(f.folder, run.Mapping)
	text, err := os.ReadFile(path)
	files[path] = digest(text)
	return files, err
}

func numbers(written map[string]Number, read func(Number) float64) map[string]float64 {
	values := map[string]float64{}
	for name, n := range written {
		if n != "" {
			values[name] = read(n)
		}
	}
	return values
}

// writtenOrder returns the names of a run's totals under a key, as the author ordered them.
func writtenOrder(f File, run, key string, totals map[string]Total) []string {
	node := f.tree
	var written []string
	for _, step := range []string{"runs", run, key, ""} {
		parent, isMap := node.(*ast.MappingNode)
		if node, written = nil, nil; !isMap {
			break
		}
		for _, pair := range parent.Values {
			if written = append(written, pair.Key.GetToken().Value); pair.Key.GetToken().Value == step {
				node = pair.Value
			}
		}
	}
	names := slices.Sorted(maps.Keys(totals))
	slices.SortStableFunc(names, func(a, b string) int { return slices.Index(written, a) - slices.Index(written, b) })
	return names
}
