package runs

import (
	"math"
	"strconv"
	"strings"
)

// Rate returns the figure as a rate, with half a unit of its last digit. A figure that is nearer
// to mean when read as a percentage is read so. ok is false if it is no number.
func (r Reported) Rate(mean float64) (rate, slack float64, ok bool) {
	digits, percent := strings.CutSuffix(r.Text, "%")
	rate, err := strconv.ParseFloat(strings.TrimSpace(digits), 64)
	_, decimals, _ := strings.Cut(digits, ".")
	// Python prints 0.90 as 0.9, so a short figure is not taken to be coarser than two decimals.
	slack = 0.5 * math.Pow(10, -float64(len(decimals)))
	offAsPercent := math.Abs(rate/100 - mean)
	mayBePercent := rate > 1 || offAsPercent <= slack/100
	if percent || mayBePercent && offAsPercent < math.Abs(rate-mean) {
		rate, slack = rate/100, slack/100
	} else if rate <= 1 {
		slack = min(slack, 0.005)
	}
	// Sums in single precision, or in another order, differ in their last digits.
	return rate, max(slack, 1e-7) + 1e-12, err == nil && !math.IsNaN(rate-rate)
}

// Agrees reports whether mean gives the figure, as a rate or a percentage, within its rounding.
func (r Reported) Agrees(mean float64) bool {
	rate, slack, ok := r.Rate(mean)
	return ok && math.Abs(rate-mean) <= slack
}

// Reported is a figure that a file states about itself.
type Reported struct {
	Metric string
	Text   string // as written, since its digits give its precision
	Path   string
}
