package report

import (
	"slices"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/loaders/runs"
)

type runJSON struct {
	Name      string       `json:"name"`
	Path      string       `json:"path"`
	Format    string       `json:"format"`
	SHA256    string       `json:"sha256"`
	System    string       `json:"system"`
	Benchmark string       `json:"benchmark"`
	Kept      runs.Kept    `json:"kept,omitzero"`
	Reading   string       `json:"reading"`
	Rows      int          `json:"rows"`
	Account   runs.Account `json:"account"`
	Metrics   []metricJSON `json:"metrics"`
}

type scoreJSON struct {
	Name string `json:"name"`
	analysis.Estimate
	Errors int `json:"errors"`
}

type metricJSON struct {
	scoreJSON
	Slices []scoreJSON `json:"slices"`
}

func runsJSON(s analysis.Study, scores, sliced analysis.Scores) []runJSON {
	slicesOf := map[[2]string][]scoreJSON{}
	for _, r := range sliced.Rows {
		key := [2]string{r.Run, r.Metric}
		slicesOf[key] = append(slicesOf[key], scoreJSON{r.Slice, r.Estimate, r.Errors})
	}
	scoresOf := map[string][]analysis.Score{}
	for _, r := range scores.Rows {
		scoresOf[r.Run] = append(scoresOf[r.Run], r)
	}
	entries, metrics := make([]runJSON, len(s.Runs)), s.Metrics()
	for i, run := range s.Runs {
		entries[i] = runJSON{
			Name: run.Name, System: run.System, Kept: run.Kept(), Path: run.Path, Format: run.Format,
			SHA256: run.SHA256, Reading: run.Reading(), Rows: run.Account.Read, Account: run.Account,
		}
		if run.Benchmark != nil {
			entries[i].Benchmark = run.Benchmark.Name
		}
		// Each run leads with its own headline, whatever the others have.
		alone := s
		alone.Runs = s.Runs[i : i+1]
		order := slices.Concat(alone.Metrics(), metrics)
		for _, r := range scoresOf[run.Name] {
			entries[i].Metrics = append(entries[i].Metrics,
				metricJSON{scoreJSON{r.Metric, r.Estimate, r.Errors}, slicesOf[[2]string{r.Run, r.Metric}]})
		}
		slices.SortStableFunc(entries[i].Metrics, func(a, b metricJSON) int {
			return slices.Index(order, a.Name) - slices.Index(order, b.Name)
		})
	}
	return entries
}
