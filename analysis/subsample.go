package analysis

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/runs"
)

// A Reweighting shows what a stratified sample does to one run's score.
type Reweighting struct {
	Run        string  `json:"run"`
	Metric     string  `json:"metric"`
	Full       float64 `json:"full"`       // on all questions
	Expected   float64 `json:"expected"`   // on average over samples drawn this way
	Sample     float64 `json:"sample"`     // on this sample
	Reweighted float64 `json:"reweighted"` // on this sample, with each category given its full weight

	scale scale
}

// A Subsample is a stratified choice of questions.
type Subsample struct {
	IDs  []string
	Rows []Reweighting
	Status

	metric     string
	categories int
	seed       uint64
}

// Subsample draws n questions, as evenly over the categories as their sizes allow. The draw
// depends on the seed and the ids alone. An empty metric means the headline.
func (s Study) Subsample(n int, metric string) Subsample {
	metric, err := s.chooseOne(metric)
	if groups := s.Groups(); err == nil && len(groups) > 1 {
		err = fmt.Errorf("a sample is of one benchmark, and these runs are on %d; give the files of one", len(groups))
	}
	s = s.OnAll()
	if err != nil {
		return Subsample{Status: failed(err)}
	}
	columns, indices := common(s.columns(metric))
	questions := pick(columns[0].run.Rows(), indices[0])
	strata := sliceBy(upTo(len(questions)), func(i int) string { return questions[i].Category() })
	if n < len(strata) || n > len(questions) || n < 1 {
		return Subsample{Status: failed(fmt.Errorf("%s is %d; give from %d, one for each category, to %s",
			option.Either("--sample", "the size"), n,
			len(strata), words.Int(len(questions))))}
	}
	quotas := make([]int, len(strata))
	for left, i := n, 0; left > 0; i = (i + 1) % len(strata) {
		if quotas[i] < len(strata[i].indices) {
			quotas[i], left = quotas[i]+1, left-1
		}
	}
	result := Subsample{Status: s.status(), metric: metric, categories: len(strata), seed: s.Options.Seed}
	lots := s.lots(lists.Map(questions, func(q runs.Row) string { return q.ID() }))
	for i, stratum := range strata {
		slices.SortFunc(stratum.indices, func(a, b int) int { return strings.Compare(lots[a], lots[b]) })
		for _, q := range pick(questions, stratum.indices[:quotas[i]]) {
			result.IDs = append(result.IDs, q.ID())
		}
	}
	slices.SortFunc(result.IDs, runs.CompareIDs)
	for r, c := range columns {
		values, row := pick(c.values, indices[r]), Reweighting{Run: c.run.Name, Metric: metric, scale: c.scale}
		for i, stratum := range strata {
			whole := stat.Mean(pick(values, stratum.indices), nil)
			drawn := stat.Mean(pick(values, stratum.indices[:quotas[i]]), nil)
			inAll, inSample := float64(len(stratum.indices))/float64(len(values)), float64(quotas[i])/float64(n)
			row.Full, row.Expected = row.Full+inAll*whole, row.Expected+inSample*whole
			row.Sample, row.Reweighted = row.Sample+inSample*drawn, row.Reweighted+inAll*drawn
		}
		result.Rows = append(result.Rows, row)
	}
	return result
}

// lots gives each key a place in a random order that does not depend on what other keys there are.
func (s Study) lots(keys []string) []string {
	return lists.Map(keys, func(key string) string {
		lot := sha256.Sum256(fmt.Append(nil, s.Options.Seed, "\x00", key))
		return string(lot[:12])
	})
}
