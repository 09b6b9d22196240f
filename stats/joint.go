package stats

import (
	"errors"
	"math/bits"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/assay/assay/internal/work"
)

// A Joint holds several runs' means over the same resamples of their shared questions. Every
// pair's bootstrap follows from it by subtraction, so the work grows with the runs, not the pairs.
type Joint struct {
	runs  [][]float64
	means *mat.Dense // by resample, then by run
}

// JointBootstrap resamples questions; each run holds its scores on them, in the same order.
func JointBootstrap(runs [][]float64, r Resampling) (Joint, error) {
	if len(runs) == 0 || !floats.EqualLengths(runs...) {
		return Joint{}, errors.New("the runs must have one score each for the same questions")
	}
	var resamples int
	var scores []float64
	for _, run := range runs {
		var err error
		if resamples, err = r.prepare(run); err != nil {
			return Joint{}, err
		}
		scores = append(scores, run...)
	}
	const share = 50
	n := len(runs[0])
	byRun, j := mat.NewDense(len(runs), n, scores), Joint{runs, mat.NewDense(resamples, len(runs), nil)}
	return j, work.Each(r.Context, (resamples+share-1)/share, func(i int) error {
		first, last := i*share, min((i+1)*share, resamples)
		source, counts := r.stream(i), make([]float64, (last-first)*n)
		for start := 0; start < len(counts); start += n {
			for range n {
				question, _ := bits.Mul64(source.Uint64(), uint64(n))
				counts[start+int(question)]++
			}
		}
		var sums mat.Dense
		sums.Mul(mat.NewDense(last-first, n, counts), byRun.T())
		j.means.Slice(first, last, 0, len(runs)).(*mat.Dense).Scale(1/float64(n), &sums)
		return nil
	})
}

// Gap returns the bootstrap distribution of the mean of run a less that of run b.
func (j Joint) Gap(a, b int) Distribution {
	gaps := Gaps(j.runs[a], j.runs[b])
	d := Distribution{Mean: floats.Sum(gaps) / float64(len(gaps))}
	// Subtracting rounded means would give constant gaps a spread.
	if floats.Max(gaps)-floats.Min(gaps) <= Tolerance*floats.Norm(j.runs[a], 2) {
		d.Means = []float64{d.Mean}
		return d
	}
	var influence skewness
	for _, gap := range gaps {
		influence.add(gap-d.Mean, 1)
	}
	d.acceleration, d.Means = influence.acceleration(), mat.Col(nil, a, j.means)
	floats.Sub(d.Means, mat.Col(nil, b, j.means))
	d.Means = sortedMeans(d.Means)
	return d
}
