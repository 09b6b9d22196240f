package stats

import (
	"cmp"
	"errors"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"sort"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/assay/assay/internal/work"
)

// A Distribution is the bootstrap distribution of a mean.
type Distribution struct {
	Mean  float64   // of the sample itself
	Means []float64 // of the resamples, in ascending order

	acceleration float64
}

// Bootstrap resamples values with replacement.
func Bootstrap(values []float64, r Resampling) (Distribution, error) {
	err := r.check(values, floats.Sum(values))
	if err != nil {
		return Distribution{}, err
	}
	urn := newUrn(values)
	n := float64(len(values))
	d := Distribution{Mean: urn.total / n}
	// Leaving one value out moves a mean in proportion to that value's distance from it.
	var influence skewness
	for _, v := range urn.rare {
		influence.add(v-d.Mean, 1)
	}
	for _, g := range urn.frequent {
		influence.add(g.value-d.Mean, g.count)
	}
	d.acceleration = influence.acceleration()
	d.Means, err = r.draw(func(source *rand.PCG) float64 { return urn.sum(source) / n })
	return d, err
}

// PairedBootstrap resamples the gaps between two runs' scores on the same questions, a minus b.
func PairedBootstrap(a, b []float64, r Resampling) (Distribution, error) {
	return Bootstrap(Gaps(a, b), r)
}

// ClusterBootstrap resamples whole clusters; clusters[i] labels values[i]. With ten clusters its
// 95% intervals cover about 90%, so prefer [CR2] unless there are many.
func ClusterBootstrap(values []float64, clusters []int, r Resampling) (Distribution, error) {
	err := r.check(values, floats.Sum(values))
	if err != nil {
		return Distribution{}, err
	}
	groups := sumByCluster(values, clusters)
	if groups == nil {
		return Distribution{}, errors.New("each value needs one cluster")
	}
	slices.SortFunc(groups, func(a, b group) int {
		return cmp.Or(cmp.Compare(a.count, b.count), cmp.Compare(a.value, b.value))
	})
	n, total := float64(len(values)), floats.Sum(sorted(values))
	d := Distribution{Mean: total / n}
	without := make([]float64, len(groups))
	for i, g := range groups {
		without[i] = (total - g.value) / (n - g.count)
	}
	var influence skewness
	centre := floats.Sum(without) / float64(len(without))
	for _, mean := range without {
		influence.add(centre-mean, 1)
	}
	d.acceleration = influence.acceleration()
	d.Means, err = r.draw(func(source *rand.PCG) float64 {
		var sum, count float64
		for range groups {
			i, _ := bits.Mul64(source.Uint64(), uint64(len(groups)))
			sum, count = sum+groups[i].value, count+groups[i].count
		}
		return sum / count
	})
	return d, err
}

// Percentile returns the central interval of the distribution.
func (d Distribution) Percentile(confidence float64) Interval {
	if !isProbability(confidence) {
		return Undefined()
	}
	return Interval{quantileOfSorted(d.Means, (1-confidence)/2), quantileOfSorted(d.Means, (1+confidence)/2)}
}

// BCa returns the bias-corrected and accelerated interval (Efron 1987). As in SciPy, resamples
// equal to the mean count half toward the bias. It is undefined for constant values.
func (d Distribution) BCa(confidence float64) Interval {
	if len(d.Means) == 0 || !isProbability(confidence) {
		return Undefined()
	}
	lowest, highest := d.Means[0], d.Means[len(d.Means)-1]
	slack := Tolerance * max(math.Abs(lowest), math.Abs(highest))
	if highest-lowest <= slack {
		return Undefined()
	}
	below, notAbove := sort.SearchFloat64s(d.Means, d.Mean-slack), sort.SearchFloat64s(d.Means, d.Mean+slack)
	bias := distuv.UnitNormal.Quantile(float64(below+notAbove) / float64(2*len(d.Means)))
	end := func(z float64) float64 {
		return quantileOfSorted(d.Means, distuv.UnitNormal.CDF(bias+(bias+z)/(1-d.acceleration*(bias+z))))
	}
	z := critical(confidence)
	return Interval{end(-z), end(z)}
}

// skewness accumulates the jackknife influences from which BCa takes its acceleration.
type skewness struct{ squares, cubes float64 }

func (s *skewness) add(influence, times float64) {
	s.squares += times * influence * influence
	s.cubes += times * influence * influence * influence
}

func (s skewness) acceleration() float64 { return s.cubes / (6 * math.Pow(s.squares, 1.5)) }

// draw returns the sorted results of calling statistic once for each resample.
func (r Resampling) draw(statistic func(*rand.PCG) float64) ([]float64, error) {
	const share = 250
	resamples := r.count()
	results := make([]float64, resamples)
	err := work.Each(r.Context, (resamples+share-1)/share, func(i int) error {
		source := r.stream(i)
		for j := i * share; j < min((i+1)*share, resamples); j++ {
			results[j] = statistic(source)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return sortedMeans(results), nil
}

// sortedMeans sorts by first dealing the values into narrow ranges. Means spread smoothly, so this
// is several times faster than one sort, which would otherwise outweigh the resampling of a small slice.
func sortedMeans(means []float64) []float64 {
	const ranges = 2048
	lowest := floats.Min(means)
	scale := (ranges - 1) / (floats.Max(means) - lowest)
	if math.IsNaN(scale - scale) {
		return sorted(means)
	}
	var ends [ranges + 1]int
	for _, mean := range means {
		ends[int((mean-lowest)*scale)+1]++
	}
	for i := range ranges {
		ends[i+1] += ends[i]
	}
	dealt := make([]float64, len(means))
	for _, mean := range means {
		i := int((mean - lowest) * scale)
		dealt[ends[i]] = mean
		ends[i]++
	}
	for i, start := 0, 0; i < ranges; i, start = i+1, ends[i] {
		slices.Sort(dealt[start:ends[i]])
	}
	return dealt
}
