package analysis

import (
	"math"

	"github.com/assay/assay/internal/table"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders"
	"github.com/assay/assay/stats"
)

// A Ceiling says how much room one metric leaves above the best run.
type Ceiling struct {
	Metric        string  `json:"metric"`
	N             int     `json:"n"` // the questions that all the runs share
	Runs          int     `json:"runs"`
	Saturated     bool    `json:"saturated"`
	NearCeiling   bool    `json:"near_ceiling"`
	Best          float64 `json:"best"`
	Spread        float64 `json:"spread"`
	Headroom      float64 `json:"headroom"` // what the best run misses, in questions
	Disagreements int     `json:"disagreements"`
}

// Saturation says which metrics can still tell better systems from these.
type Saturation struct {
	Rows []Ceiling
	Result

	study Study
}

// Saturation checks each metric that lies between 0 and 1.
func (s Study) Saturation(metrics ...string) Saturation {
	metrics, err := s.choose(metrics)
	if err != nil {
		return Saturation{Result: failed(err)}
	}
	result := Saturation{study: s}
	t := table.New("Saturation", "metric", ">best", ">spread", ">headroom", ">runs disagree", "state")
	for _, name := range metrics {
		columns, indices := common(s.columns(name))
		values, shared := make([][]float64, len(columns)), shares
		for i, c := range columns {
			values[i], shared = pick(c.values, indices[i]), shared.and(c.scale)
		}
		if !shared.bounded || loaders.LowerIsBetter(name) || len(columns) == 0 || len(values[0]) == 0 {
			continue
		}
		room := stats.Saturate(values)
		result.Rows = append(result.Rows, Ceiling{name, len(values[0]), len(columns), room.Saturated, room.NearCeiling, room.Best, room.Spread, room.Headroom, room.Disagreements})
		spread, disagreements, state := "", "", "has room"
		if len(columns) > 1 {
			spread, disagreements = shared.size(room.Spread), words.Int(room.Disagreements)
		}
		if room.Saturated {
			state = "saturated"
			t.Note("Saturated: fixing half of what the best run misses could not reach p < 0.05. Gaps below the best may still be real.")
		} else if room.NearCeiling {
			state = "near the ceiling"
		}
		cells := t.Add(name, shared.value(room.Best), spread, words.Int(int(math.Round(room.Headroom)))+" of "+words.Int(len(values[0])), disagreements, state)
		if room.Saturated {
			cells[5].Tone = table.Alert
		}
		if len(columns) < len(s.runsWith(name)) {
			t.Note("Runs on other questions than the largest run's are left out.")
		}
	}
	t.DropEmptyColumns()
	result.Result = NewResult(t, result.Rows)
	return result
}
