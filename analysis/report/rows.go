package report

import (
	"slices"

	"github.com/goccy/go-json/jsontext"
	"github.com/goccy/go-json/v2"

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

type comparisonJSON struct {
	*analysis.Comparison
	Sentence string `json:"sentence,omitzero"`
}

// comparisonsJSON lists every comparison as it is written, since a leaderboard's are too many to hold.
type comparisonsJSON struct {
	analysis.Comparisons
	bare bool // without their sentences
}

// MarshalJSONTo writes the list.
func (c comparisonsJSON) MarshalJSONTo(e *jsontext.Encoder) error {
	if err := e.WriteToken(jsontext.BeginArray); err != nil {
		return err
	}
	if err := c.writeEntries(e, ""); err != nil {
		return err
	}
	return e.WriteToken(jsontext.EndArray)
}

func (c comparisonsJSON) writeEntries(e *jsontext.Encoder, group string) error {
	return c.Each(func(rows []analysis.Comparison) error {
		for _, row := range rows {
			entry := comparisonJSON{Comparison: &row}
			if !c.bare {
				entry.Sentence = row.Sentence()
			}
			row.Group = group
			if err := json.MarshalEncode(e, &entry); err != nil {
				return err
			}
		}
		return nil
	})
}
