package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// A subsetCurve approximates the distribution of the sum of a random subset of positive sizes. A smooth
// curve goes wrong in two ways, and it allows for both: a few sizes may dwarf the rest, and so have their
// sums listed; and the rest may be multiples of one step, so that their sums are too.
type subsetCurve struct {
	large []group // the sums of the sizes that dwarf the rest, each with its share of their subsets
	rest  []group // stands for the other sizes, with fewer values
	total float64 // of the rest
	power float64 // their sum of squares
	count int     // their number
	step  lattice
}

const (
	// Up to mostLarge sizes are set apart if their sums can be listed in largeSteps, as those of surelyListed can.
	mostLarge, largeSteps, surelyListed = 64, 1 << 13, 8
	// leastRest is the fewest sizes that are left to the curve.
	leastRest = 15
	// dwarfing is the share of the smaller sizes' sum of squares from which a size's square shows in the curve.
	dwarfing = 0.25
	// grain is the distance, over the root of the rest's sum of squares, within which large sums count as one.
	grain = 1.0 / 32
)

// newSubsetCurve makes a curve that holds up to limit. It may sort sizes, of which there must be over leastRest.
func newSubsetCurve(sizes []float64, limit float64) subsetCurve {
	c := subsetCurve{large: []group{{0, 1}}}
	b := newBands(sizes)
	if b.mayDwarf() {
		c.large, sizes = setLargeApart(sizes, limit)
		b = newBands(sizes)
	}
	c.rest, c.total, c.power, c.count = b.points(), b.total, b.power, len(sizes)
	c.step = findLattice(sizes, math.Sqrt(b.power), b.largest, b.typical())
	return c
}

// setLargeApart sorts sizes, and returns the sums up to limit of as many large ones as it can list, and the rest.
// It does not part sizes that are alike, since the few left over would dwarf all else.
func setLargeApart(sizes []float64, limit float64) (sums []group, rest []float64) {
	slices.Sort(sizes)
	first := max(len(sizes)-mostLarge, leastRest)
	smaller := floats.Dot(sizes[:first-1], sizes[:first-1])
	largest := sizes[len(sizes)-1]
	largestDwarfs := largest*largest*(1+dwarfing) > dwarfing*floats.Dot(sizes, sizes)
	var large sumList
	for i := first; i < len(sizes); i++ {
		previous := sizes[i-1] * sizes[i-1]
		restIsSmooth := previous <= dwarfing*smaller
		smaller += previous
		lastChance := largestDwarfs && len(sizes)-i == surelyListed
		mayPart := sizes[i]*sizes[i] > dwarfing*smaller && (restIsSmooth || lastChance)
		if mayPart && large.list(sizes[i:], limit, grain*math.Sqrt(smaller), largeSteps) {
			return large.sums, sizes[:i]
		}
	}
	return []group{{0, 1}}, sizes
}

// bounds returns the least and the most that the share of subsets with a sum up to limit may be. They
// differ only if the sizes lie near a lattice, so that the sums come in lumps.
func (c subsetCurve) bounds(limit float64) (low, high float64) {
	for _, large := range c.large {
		left := limit - large.value
		if left < 0 {
			break
		}
		from, to := left, left
		if c.step.size > 0 {
			// Far from the middle, the subsets that get there have remainders unlike the others'.
			z := math.Abs(c.total-2*left) / math.Sqrt(c.power)
			from, to = c.step.between(left, z*z*z/float64(4*c.count))
		}
		most := c.below(to)
		least := most
		if from < to {
			least = c.below(from)
		}
		low, high = low+large.count*least, high+large.count*most
	}
	return low, high
}

// below returns the share of the rest's subsets whose sum is under x, by the saddlepoint approximation in
// the form of Barndorff-Nielsen. On a lattice, x lies midway between two of its sums.
func (c subsetCurve) below(x float64) float64 {
	const central = 0.02 // standard deviations, within which the formula divides noise by noise
	empty := math.Ldexp(1, -c.count)
	z := (c.total - 2*x) / math.Sqrt(c.power)
	switch {
	case math.Abs(z) < central:
		return normalAbove(z)
	case z < 0:
		return 1 - c.below(c.total-x)
	case x <= 0:
		return 0
	}
	tilt, variance, exponent := c.saddlepoint(x, 2*z/math.Sqrt(c.power))
	if step := c.step.size * c.step.strength; step > 0 {
		tilt = 2 * math.Sinh(tilt*step/2) / step
	}
	w := math.Sqrt(-2 * exponent)
	share := normalAbove(w + math.Log(tilt*math.Sqrt(variance)/w)/w)
	if math.IsNaN(share) {
		return empty
	}
	// The empty subset always counts, and Chernoff's bound always holds.
	return max(min(share, math.Exp(exponent)), empty)
}

// saddlepoint finds the tilt t at which subsets, each weighted by exp(−t × its sum), have a mean sum of x.
// It returns their variance there, and the logarithm of Chernoff's bound. It starts from a guess.
func (c subsetCurve) saddlepoint(x, guess float64) (tilt, variance, exponent float64) {
	const mostIterations, precision = 60, 0.01
	var odds [2 * bandCount]float64 // of a size's being in a subset
	var mean float64
	tilt = guess
	for range mostIterations {
		mean, variance = 0, 0
		for i, g := range c.rest {
			odds[i] = math.Exp(-tilt * g.value)
			out := 1 / (1 + odds[i])
			part := g.count * g.value * odds[i] * out
			mean, variance = mean+part, variance+part*g.value*out
		}
		if (mean-x)*(mean-x) <= precision*precision*variance {
			break
		}
		// Newton's method on the logarithm of the mean, which is nearly straight.
		tilt = max(tilt+math.Log(mean/x)*mean/variance, tilt/2)
	}
	exponent = tilt * x
	for i, g := range c.rest {
		exponent += g.count * math.Log((1+odds[i])/2)
	}
	// The last step needs no further pass.
	last := (mean - x) / variance
	return tilt + last, variance, exponent - last*last*variance/2
}

func normalAbove(z float64) float64 { return math.Erfc(z/math.Sqrt2) / 2 }

// bandCount covers sizes down to 1/180 of the largest, at two bands for each halving. The last holds all below.
const bandCount = 16

// bands sum up sizes by their magnitude, so that the curve costs the same for any number of them.
type bands struct {
	each                  [bandCount]struct{ count, total, power float64 }
	largest, total, power float64
}

func newBands(sizes []float64) (b bands) {
	// The bits of positive numbers are in the numbers' order, and are nearly their logarithms.
	const halfOctave = 51
	var top uint64
	for _, size := range sizes {
		top = max(top, math.Float64bits(size))
	}
	// Rounding must not part equal sizes, which often lie at just a half or a quarter of the largest.
	edge := top + 1<<(halfOctave-7)
	for _, size := range sizes {
		band := &b.each[min((edge-math.Float64bits(size))>>halfOctave, bandCount-1)]
		band.count, band.total, band.power = band.count+1, band.total+size, band.power+size*size
	}
	b.largest = math.Float64frombits(top)
	for _, band := range b.each {
		b.total, b.power = b.total+band.total, b.power+band.power
	}
	return b
}

// mayDwarf reports whether any of the largest sizes might dwarf those below it. It spares most curves a sort.
func (b *bands) mayDwarf() bool {
	const widest = 1.5 // a band's largest size over its least
	larger, smaller := 0.0, b.power
	for _, band := range b.each {
		if larger >= mostLarge {
			return false
		}
		larger, smaller = larger+band.count, smaller-band.power
		if widest*widest*band.power > dwarfing*smaller*band.count {
			return true
		}
	}
	return false
}

// points returns one or two values for each band, with the band's count, mean and variance.
func (b *bands) points() []group {
	const negligible = 1e-4 // a spread, over the mean
	points := make([]group, 0, 2*bandCount)
	for _, band := range b.each {
		if band.count == 0 {
			continue
		}
		mean := band.total / band.count
		variance := band.power/band.count - mean*mean
		if variance <= negligible*negligible*mean*mean {
			points = append(points, group{mean, band.count})
			continue
		}
		// The lower point stays well above 0, even in the last band.
		down := min(math.Sqrt(variance), mean/2)
		up := variance / down
		lower := band.count * up / (up + down)
		points = append(points, group{mean - down, lower}, group{mean + up, band.count - lower})
	}
	return points
}

// typical returns the mean of the band that adds most to the spread of the sums.
func (b *bands) typical() float64 {
	heaviest := b.each[0]
	for _, band := range b.each {
		if band.power > heaviest.power {
			heaviest = band
		}
	}
	return heaviest.total / heaviest.count
}
