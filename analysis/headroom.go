package analysis

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/stat"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/runs"
	"github.com/assay/assay/stats"
)

// Limits say what is known beyond the files. Each field may be left unset.
type Limits struct {
	K          int    // how deep a reranker would look; 0 means 10
	Errata     string // a file that lists the questions whose keys are wrong
	Candidates int    // the items that each list was chosen from, where the benchmark does not say
}

// A Bound is a score that frames a run's own.
type Bound struct {
	// Kind is rerank, best-of-runs, key-ceiling, category-ceiling, without-errata, on-errata or chance.
	Kind   string  `json:"kind"`
	Group  string  `json:"group,omitzero"` // its benchmark or question set, if the study has several
	Run    string  `json:"run"`
	Metric string  `json:"metric"`
	Slice  string  `json:"slice"` // a category, or All
	Label  string  `json:"label"`
	N      int     `json:"n"`
	Score  float64 `json:"score"` // as it stands
	Value  float64 `json:"value"`
	Gain   float64 `json:"gain"` // Value less Score

	scale scale
}

func (c *column) bound(kind, label string, n int, score, value float64) Bound {
	return Bound{
		Kind: kind, Run: c.run.Name, Metric: c.name, Slice: All, Label: label,
		N: n, Score: score, Value: value, Gain: value - score, scale: c.scale,
	}
}

// Headroom says how much is left to gain.
type Headroom struct {
	Rows []Bound
	Status

	partial []string // runs that are on too few of the others' questions to be chosen among
}

// Headroom bounds what reranking or choosing among the runs could add, allows for wrong keys, and
// gives the chance level of a ranked list. An empty metric means the headline.
func (s Study) Headroom(metric string, limits Limits) Headroom {
	result := Headroom{Status: s.status()}
	errata, err := s.errata(limits.Errata)
	if err == nil && min(limits.K, limits.Candidates) < 0 {
		err = fmt.Errorf("%s and %s must be above 0", option.K, option.Candidates)
	}
	if err != nil {
		return Headroom{Status: failed(err)}
	}
	err = s.eachGroup([]string{metric}, func(g Group, _ []string) error {
		bounds, partial, err := g.bounds(metric, limits, errata)
		for i := range bounds {
			bounds[i].Group = g.Name
		}
		result.Rows, result.partial = append(result.Rows, bounds...), append(result.partial, partial...)
		return err
	})
	if err == nil && limits.Errata != "" && !slices.ContainsFunc(s.Runs, errata.isAbout) {
		err = errata.foreign()
	}
	if err != nil {
		return Headroom{Status: failed(err)}
	}
	return result
}

// bounds also names the runs that are on too few of the group's questions to be chosen among.
func (g Group) bounds(metric string, limits Limits, errata errataList) (bounds []Bound, partial []string, err error) {
	if metric, err = g.chooseOne(metric); err != nil {
		return nil, nil, err
	}
	if g.Direction(metric) != HigherIsBetter {
		return nil, nil, cmp.Or(g.needDirection(metric),
			fmt.Errorf("headroom needs a score on which higher is better, and %s is none; choose %s",
				metric, option.Metrics))
	}
	for _, run := range lists.Filter(g.Runs, func(r *runs.Run) bool { return r.Ranked }) {
		own, err := g.rankingBounds(run, cmp.Or(limits.K, usualDepth), limits.Candidates)
		if err != nil {
			return nil, nil, err
		}
		bounds = append(bounds, own...)
	}
	columns, indices := common(g.columns(metric))
	if len(columns) > 1 && len(indices[0]) > 0 {
		bounds = append(bounds, bestOfRuns(columns, indices))
	}
	for _, c := range g.columns(metric) {
		if len(columns) > 0 && !slices.Contains(columns, c) && g.isPartOf(c.run, columns[0].run) {
			partial = append(partial, c.run.Name)
		}
		if errata.isAbout(c.run) {
			isListed := errata.listsIn(c.run)
			bounds = slices.Concat(bounds, ceilings(c, isListed), scoresByErrata(c, isListed))
		}
	}
	return bounds, partial, nil
}

func (s Study) isPartOf(run, whole *runs.Run) bool {
	o := s.overlap(run, whole)
	return !o.disjoint && runs.Joinable(run, whole) && len(o.onlyB) > 0
}

// rankingBounds gives what a perfect rerank would score, and chance where that is known.
func (s Study) rankingBounds(run *runs.Run, k, candidates int) ([]Bound, error) {
	hit := func(k int) *column { return s.column(run, "hit@"+strconv.Itoa(k)) }
	first, top, whole := hit(1), hit(k), hit(wholeList-1)
	_, n := first.total()
	rerank := func(of string, best *column) Bound {
		return first.bound("rerank", "upper bound: a perfect rerank of "+of, n, first.mean(), best.mean())
	}
	bounds := []Bound{rerank(fmt.Sprintf("the top %d", k), top)}
	if whole.mean() > top.mean() {
		bounds = append(bounds, rerank("the whole list", whole))
	}
	chance := s.chance(top, nil)
	if candidates > 0 {
		chance = lists.Map(run.Rows(), func(q runs.Row) float64 { return stats.RandomHit(q.Gold(), candidates, k) })
	}
	if chance == nil {
		return bounds, nil
	}
	mean := stat.Mean(pick(chance, top.counted()), nil)
	if math.IsNaN(mean) {
		return nil, fmt.Errorf("%s is %d, but a question of %s has more gold items than that",
			option.Candidates, candidates, run.Name)
	}
	return append(bounds, top.bound("chance", "chance: items drawn at random", n, top.mean(), mean)), nil
}

// bestOfRuns gives the score of an oracle that picks the best run for each of the shared questions.
func bestOfRuns(columns []*column, indices [][]int) Bound {
	oracle, best := pick(columns[0].values, indices[0]), math.Inf(-1)
	for i, c := range columns {
		values := pick(c.values, indices[i])
		best = max(best, stat.Mean(values, nil))
		for q, v := range values {
			oracle[q] = max(oracle[q], v)
		}
	}
	const label = "upper bound: the best run chosen for each question"
	b := columns[0].bound("best-of-runs", label, len(oracle), best, stat.Mean(oracle, nil))
	b.Run = "any of the " + words.Count(len(columns), "run")
	return b
}
