package analysis

import (
	"github.com/assay/assay/stats"
)

// A Ceiling says how much room one metric leaves above the best run.
type Ceiling struct {
	Group         string  `json:"group,omitzero"` // its benchmark or question set, if the study has several
	Metric        string  `json:"metric"`
	N             int     `json:"n"` // the questions that all the runs share
	Runs          int     `json:"runs"`
	Saturated     bool    `json:"saturated"`
	NearCeiling   bool    `json:"near_ceiling"`
	Best          float64 `json:"best"`
	Spread        float64 `json:"spread"`
	Headroom      float64 `json:"headroom"` // what the best run misses, in questions
	Disagreements int     `json:"disagreements"`

	scale   scale
	partial bool // it leaves out runs on other questions
}

// Saturation says which metrics can still tell better systems from these.
type Saturation struct {
	Rows []Ceiling
	Status

	study Study
}

// Saturation checks each metric that lies between 0 and 1 and on which higher is better.
func (s Study) Saturation(metrics ...string) Saturation {
	result := Saturation{Status: s.status(), study: s.OnAll()}
	err := s.eachGroup(metrics, func(g Group, metrics []string) error {
		for _, name := range metrics {
			if ceiling, applies := g.ceiling(name); applies {
				result.Rows = append(result.Rows, ceiling)
			}
		}
		return nil
	})
	if err != nil {
		return Saturation{Status: failed(err)}
	}
	return result
}

func (g Group) ceiling(name string) (ceiling Ceiling, applies bool) {
	columns, indices := g.commonOn(name)
	if len(columns) == 0 || len(indices[0]) == 0 {
		return ceiling, false
	}
	values, shared := make([][]float64, len(columns)), shares
	for i, c := range columns {
		values[i], shared = pick(c.values, indices[i]), shared.and(c.scale)
	}
	if !shared.bounded || g.Direction(name) != HigherIsBetter {
		return ceiling, false
	}
	room := stats.Saturate(values)
	return Ceiling{
		Group: g.Name, Metric: name, N: len(values[0]), Runs: len(columns),
		Saturated: room.Saturated, NearCeiling: room.NearCeiling,
		Best: room.Best, Spread: room.Spread, Headroom: room.Headroom, Disagreements: room.Disagreements,
		scale: shared, partial: len(columns) < len(g.runsWith(name)),
	}, true
}
