package stats

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// Strata are values in fixed categories, whose mean is the plain mean of the categories' means.
type Strata struct {
	values []float64
	places []int   // each value's category, numbered from 0
	totals []group // by category
}

// Stratify groups values; categories[i] labels values[i]. The result is empty if the lengths differ.
func Stratify(values []float64, categories []int) Strata {
	if len(values) != len(categories) {
		return Strata{}
	}
	places, n := renumber(categories)
	return Strata{values, places, sumByPlace(values, places, n)}
}

// Len returns the number of categories.
func (s Strata) Len() int { return len(s.totals) }

// Mean returns the mean of the categories' means.
func (s Strata) Mean() float64 {
	sum := 0.0
	for _, total := range s.totals {
		sum += total.mean()
	}
	return sum / float64(s.Len())
}

func (g group) mean() float64 { return g.value / g.count }

// Padded returns the t distribution of the mean, for independent values that run from least to most.
//
// A small category may show no spread by chance, and yet carries as much weight as any other. So two
// made-up values are added at each extreme, as Agresti and Coull (1998) do for one proportion, and
// shared among the categories by how much each adds to the variance: by one over its size. The padded
// means are combined as by Welch. The result's Mean is drawn a little toward the middle of the range.
func (s Strata) Padded(least, most float64) Clustered {
	squares, smallness := make([]float64, s.Len()), 0.0
	for i, v := range s.values {
		squares[s.places[i]] += square(v - s.totals[s.places[i]].mean())
	}
	for _, total := range s.totals {
		smallness += 1 / total.count
	}
	k := float64(s.Len())
	var centre, variance, noise float64
	for i, total := range s.totals {
		padding := 2 / total.count / smallness
		n := total.count + 2*padding
		mean := (total.value + padding*(least+most)) / n
		spread := squares[i] + total.count*square(total.mean()-mean) + padding*(square(least-mean)+square(most-mean))
		share := spread / (n - 1) / n / (k * k)
		// Made-up values do not vary, so only the real ones make the variance uncertain.
		freedom := n * n / total.count
		centre, variance, noise = centre+mean/k, variance+share, noise+share*share/freedom
	}
	return Clustered{Mean: centre, SE: math.Sqrt(variance), DF: variance * variance / noise}
}

func square(x float64) float64 { return x * x }

// A cell is the part of one cluster that lies in one category.
type cell struct {
	category int
	group
}

// CR2 is like the function of that name, for the mean of the categories' means. Clusters may cross
// categories. A category that lies within one cluster shows no variance between clusters, and adds none.
func (s Strata) CR2(clusters []int) Clustered {
	c := Clustered{Mean: s.Mean(), SE: math.NaN(), DF: math.NaN()}
	if len(clusters) != len(s.values) {
		return c
	}
	byCluster := s.cells(clusters)
	if c.Clusters = len(byCluster); c.Clusters < 2 {
		return c
	}
	// Satterthwaite's degrees of freedom are tr(G)² / tr(G²), where G = diag(own) − B·Bᵀ has a row for
	// each cluster. B has a column for each category, so the traces come from the far smaller Bᵀ·B.
	var variance, trace, squaredTrace float64
	var gram []float64
	entries := map[[2]int]int{}
	for _, cells := range byCluster {
		var residual, own float64
		b := make([]float64, len(cells))
		for i, part := range cells {
			whole := s.totals[part.category]
			if part.count == whole.count {
				continue
			}
			weight := 1 / (float64(s.Len()) * whole.count * math.Sqrt(1-part.count/whole.count))
			if off := part.value - part.count*whole.mean(); math.Abs(off) > Tolerance*math.Abs(part.value) {
				residual += weight * off
			}
			own += weight * weight * part.count
			b[i] = weight * part.count / math.Sqrt(whole.count)
		}
		shared := floats.Dot(b, b)
		variance, trace, squaredTrace = variance+residual*residual, trace+own-shared, squaredTrace+own*(own-2*shared)
		for i, x := range cells {
			for j, y := range cells {
				place, known := entries[[2]int{x.category, y.category}]
				if !known {
					place, gram = len(gram), append(gram, 0)
					entries[[2]int{x.category, y.category}] = place
				}
				gram[place] += b[i] * b[j]
			}
		}
	}
	c.SE, c.DF = math.Sqrt(variance), trace*trace/(squaredTrace+floats.Dot(gram, gram))
	return c
}

// cells returns the parts of each cluster.
func (s Strata) cells(clusters []int) [][]cell {
	var byCluster [][]cell
	places := map[[2]int]int{}
	clusters, _ = renumber(clusters)
	for i, cluster := range clusters {
		if cluster == len(byCluster) {
			byCluster = append(byCluster, nil)
		}
		key := [2]int{cluster, s.places[i]}
		place, known := places[key]
		if !known {
			place = len(byCluster[cluster])
			places[key], byCluster[cluster] = place, append(byCluster[cluster], cell{category: s.places[i]})
		}
		byCluster[cluster][place].value += s.values[i]
		byCluster[cluster][place].count++
	}
	return byCluster
}
