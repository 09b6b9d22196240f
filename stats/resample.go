package stats

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
)

// Resampling sets up a bootstrap or a permutation test. The zero value is ready to use. A result
// depends on the values and the seed alone, not on the order of the values or the number of cores.
type Resampling struct {
	Resamples int // 0 means 10,000
	Seed      uint64
	Context   context.Context // stops the work; may be nil
}

// MaxResamples is the most that a [Resampling] may ask for.
const MaxResamples = 20_000_000

// count returns the number of resamples.
func (r Resampling) count() int { return cmp.Or(r.Resamples, 10_000) }

// check refuses impossible arguments. sum is of the values or their sizes, and spares a search if it is finite.
func (r Resampling) check(values []float64, sum float64) error {
	if r.Resamples < 0 || r.Resamples > MaxResamples {
		return fmt.Errorf("resamples must be from 1 to %d, not %d", MaxResamples, r.Resamples)
	}
	if len(values) == 0 {
		return errors.New("no values to resample; paired scores must have equal lengths")
	}
	isUndefined := func(v float64) bool { return math.IsNaN(v - v) }
	if !isUndefined(sum) {
		return nil
	}
	if i := slices.IndexFunc(values, isUndefined); i >= 0 {
		return fmt.Errorf("value %d is %v; leave out or score missing values first", i, values[i])
	}
	return errors.New("the values are too large to add up; divide them by a constant first")
}

// stream returns the generator of one fixed share of the work.
func (r Resampling) stream(share int) *rand.PCG {
	// PCG streams with neighbouring states are related, so the share is scrambled first.
	scrambler := rand.NewPCG(r.Seed, uint64(share))
	return rand.NewPCG(scrambler.Uint64(), scrambler.Uint64())
}

func sorted(values []float64) []float64 {
	values = slices.Clone(values)
	slices.Sort(values)
	return values
}

// Quantile returns the q-th quantile of values by linear interpolation, as NumPy and R do by
// default. The values need not be sorted.
func Quantile(values []float64, q float64) float64 { return quantileOfSorted(sorted(values), q) }

func quantileOfSorted(values []float64, q float64) float64 {
	if len(values) == 0 || !(q >= 0 && q <= 1) {
		return math.NaN()
	}
	whole, part := math.Modf(q * float64(len(values)-1))
	below := values[int(whole)]
	if part == 0 {
		return below
	}
	return below + part*(values[int(whole)+1]-below)
}
