package figures

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/words"
)

// An Axis says what the numbers are.
type Axis struct {
	Label string
	// Percent says that the values are fractions, to be drawn times 100. The
	// label gains "(%)", or "(points)" for a gap, unless it names a unit itself.
	Percent bool
}

// scaled returns v as it is drawn. Infinities become NaN, the one missing value.
func (a Axis) scaled(v float64) float64 {
	if a.Percent {
		v *= 100
	}
	if !lists.Finite(v) {
		return math.NaN()
	}
	return v
}

func (a Axis) title() string    { return a.withUnit("%") }
func (a Axis) gapTitle() string { return a.withUnit("points") }

func (a Axis) withUnit(unit string) string {
	if !a.Percent || strings.Contains(a.Label, "%") || strings.Contains(a.Label, "points") {
		return a.Label
	}
	return strings.TrimSpace(a.Label + " (" + unit + ")")
}

// places returns how many decimals suit scaled values.
func (a Axis) places(values ...float64) int {
	low, high := extent(append(values[:len(values):len(values)], 0))
	switch largest := max(-low, high); {
	case largest >= 1000:
		return 0
	case a.Percent || largest >= 10:
		return 1
	case largest >= 0.01 || largest == 0:
		return 3
	default:
		return 2 - int(math.Floor(math.Log10(largest)))
	}
}

// span returns a padded range around scaled values, which does not pass zero,
// or 100%, unless they do.
func (a Axis) span(values ...float64) (from, to float64) {
	low, high := extent(values)
	pad := 0.06 * (high - low)
	if size := max(-low, high); pad <= size*1e-9 {
		if pad = 0.05 * size; size == 0 {
			pad = a.scaled(0.05)
		}
	}
	from, to = low-pad, high+pad
	if low >= 0 {
		from = max(from, 0)
	}
	if a.Percent && high <= 100 {
		to = min(to, 100)
	}
	return from, to
}

// number writes v with a true minus sign, and a dash for a missing value.
func number(v float64, places int) string {
	if math.IsNaN(v) {
		return "–"
	}
	digits := strconv.FormatFloat(math.Abs(v), 'f', places, 64)
	if len(digits) > 10 && v != 0 {
		digits = strconv.FormatFloat(math.Abs(v), 'g', 8, 64)
		if math.Abs(v) < 1e-4 {
			digits = strconv.FormatFloat(math.Abs(v), 'g', 3, 64)
		}
	}
	if v < 0 && strings.Trim(digits, "0.") != "" {
		return "−" + digits
	}
	return digits
}

// signed is number with a plus sign on what does not round to zero.
func signed(v float64, places int) string {
	digits := number(v, places)
	if v > 0 && strings.Trim(digits, "0.") != "" {
		return "+" + digits
	}
	return digits
}

// count writes n with commas between thousands.
func count(n int) string { return words.Int(n) }

func interval(low, high float64, places int) string {
	if !lists.Finite(low, high) {
		return ""
	}
	return "[" + number(low, places) + ", " + number(high, places) + "]"
}

// showAxis gives a hidden axis its line, label, range and ticks.
func showAxis(axis *plot.Axis, label string, from, to float64, ticks plot.Ticker) {
	// gonum would read a limit that overflowed as zero; a finite one is refused later.
	axis.Label.Text, axis.Min, axis.Max = label, max(from, -math.MaxFloat64), min(to, math.MaxFloat64)
	axis.LineStyle, axis.Tick.LineStyle = solid(ink, hairline), solid(ink, hairline)
	axis.Tick.Length, axis.Tick.Marker = 3, ticks
}

// roundTicks marks multiples of 1, 2 or 5 times a power of ten.
type roundTicks struct {
	most     float64 // steps along the axis; zero for a default
	whole    bool    // only whole numbers
	unsigned bool    // label distances from zero
}

// Ticks implements plot.Ticker.
func (t roundTicks) Ticks(from, to float64) (ticks []plot.Tick) {
	if t.most == 0 {
		t.most = 7
	}
	step := roundUp((to - from) / t.most)
	if t.whole {
		step = max(step, 1)
	}
	places := max(0, -int(math.Floor(math.Log10(step)+slack)))
	first := math.Ceil(from/step - slack)
	for i := 0.0; i <= t.most && first+i <= to/step+slack; i++ {
		value := (first + i) * step
		label := number(value, places)
		if t.unsigned {
			label = number(math.Abs(value), places)
		}
		ticks = append(ticks, plot.Tick{Value: value, Label: label})
	}
	return ticks
}

// roundUp returns the least of 1, 2 or 5 times a power of ten that reaches v.
func roundUp(v float64) float64 {
	power := math.Pow10(int(math.Floor(math.Log10(v))))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= v*(1-slack) {
			return factor * power
		}
	}
	return 10 * power
}

func majorTicks(axis plot.Axis) []plot.Tick {
	return slices.DeleteFunc(slices.Clone(axis.Tick.Marker.Ticks(axis.Min, axis.Max)), func(t plot.Tick) bool {
		place := axis.Norm(t.Value)
		return t.IsMinor() || place < -slack || place > 1+slack
	})
}

// fitTicks suits a horizontal axis's ticks to its length, and drops labels that would
// touch each other or pass the room before and after the axis.
func fitTicks(axis *plot.Axis, before, length, after vg.Length) {
	if round, ok := axis.Tick.Marker.(roundTicks); ok {
		round.most = min(max(float64(length/19), 5), 10)
		axis.Tick.Marker = round
	}
	ticks := slices.Clone(axis.Tick.Marker.Ticks(axis.Min, axis.Max))
	taken := [][2]vg.Length{{-maxSide, -before - 1.5}, {length + after + 1.5, maxSide}}
	for i, tick := range ticks {
		if tick.IsMinor() {
			continue
		}
		centre, half := length*vg.Length(axis.Norm(tick.Value)), axis.Tick.Label.Width(tick.Label)/2+1.5
		if slices.ContainsFunc(taken, func(t [2]vg.Length) bool { return centre-half < t[1] && t[0] < centre+half }) {
			ticks[i].Label = ""
		} else {
			taken = append(taken, [2]vg.Length{centre - half, centre + half})
		}
	}
	axis.Tick.Marker = plot.ConstantTicks(ticks)
}
