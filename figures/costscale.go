package figures

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
)

// A costScale is a log scale with a place for zero, left of a break in the axis.
type costScale struct {
	zeroAt    float64 // the positive value that zero is drawn at
	axisBreak float64 // zero if no run is free
	onlyZero  bool
}

// newCostScale returns a scale for costs, none negative, with the range to show.
func newCostScale(costs []float64) (scale costScale, from, to float64, err error) {
	paid := slices.DeleteFunc(slices.Clone(costs), func(cost float64) bool { return cost == 0 })
	if len(paid) == 0 {
		return costScale{zeroAt: 1, onlyZero: true}, 0.5, 4, nil
	}
	least, most := extent(paid)
	if least < 1e-50 || most > 1e50 {
		return scale, 0, 0, fmt.Errorf("costs from %g to %g do not fit one axis", least, most)
	}
	// The least padding leaves room for two round ticks around a single cost.
	pad := max(math.Pow(most/least, 0.07), 1.7/math.Sqrt(most/least))
	from, to = least/pad, most*pad
	if len(paid) == len(costs) {
		return costScale{zeroAt: from}, from, to, nil
	}
	step := math.Pow(to/from, 0.08)
	return costScale{zeroAt: from / (step * step), axisBreak: from / step}, from / (step * step * step), to, nil
}

// Normalize implements plot.Normalizer.
func (s costScale) Normalize(from, to, cost float64) float64 {
	log := func(v float64) float64 {
		if v <= 0 {
			v = s.zeroAt
		}
		return math.Log(v)
	}
	return (log(cost) - log(from)) / (log(to) - log(from))
}

// Ticks implements plot.Ticker. Powers of ten come first, to win where labels compete for room.
func (s costScale) Ticks(from, to float64) (ticks []plot.Tick) {
	if s.axisBreak > 0 || s.onlyZero {
		ticks = append(ticks, plot.Tick{Value: 0, Label: "0"})
		from = max(from, math.Sqrt(s.axisBreak*s.axisBreak*s.axisBreak/s.zeroAt))
	}
	if s.onlyZero {
		return ticks
	}
	if from <= 0 {
		from = s.zeroAt
	}
	decades := math.Log10(to / from)
	for _, factor := range []int{1, 2, 5, 3, 4, 6, 7, 8, 9} {
		roundHasRoom := decades < 2.2 && (factor == 2 || factor == 5)
		labelled := factor == 1 || roundHasRoom || decades < 0.7
		for power := int(math.Floor(math.Log10(from))); math.Pow10(power) <= to; power++ {
			tick := plot.Tick{Value: float64(factor) * math.Pow10(power)}
			if labelled {
				tick.Label = costLabel(factor, power)
			}
			onAxis := from <= tick.Value && tick.Value <= to
			if onAxis && (labelled || decades < 7) {
				ticks = append(ticks, tick)
			}
		}
	}
	return ticks
}

// costLabel writes factor × 10^power briefly.
func costLabel(factor, power int) string {
	switch {
	case power < -4 || power >= 12:
		return strconv.Itoa(factor) + "e" + number(float64(power), 0)
	case power >= 3:
		return number(float64(factor)*math.Pow10(power%3), 0) + string("kMB"[power/3-1])
	}
	return number(float64(factor)*math.Pow10(power), max(0, -power))
}
