package stats

import "math"

// A lattice is a step of which sizes are multiples, or nearly, as gaps in ratings are. Its zero value is none.
type lattice struct {
	size     float64
	strength float64 // how much of the step shows in sums of the sizes, from 0 to 1
	exact    bool

	// If it is not exact, these describe the sum of a random subset of the remainders: its mean and standard
	// deviation in steps, and how far its distribution may be from the normal one.
	offset, blur, roughness float64
}

const (
	// finestStep is the step, over the root of the sizes' sum of squares, that moves a p of 0.05 by 0.6%.
	finestStep = 1.0 / 400
	// damping turns a misfit into a bound on the characteristic function of the sums at the step's frequency.
	damping = math.Pi * math.Pi / 2
	// mostMisfit is the sum of squared distances from a lattice, in steps, at which 2% of its strength is left.
	mostMisfit = 0.8
	// latticeSlack is the distance, in steps, that rounding explains.
	latticeSlack = 1e-9
)

// findLattice returns the step that shows most in sums of sizes, among the whole fractions of their largest
// and of a typical one. spread is the root of their sum of squares.
func findLattice(sizes []float64, spread, largest, typical float64) (best lattice) {
	best.search(sizes, largest, finestStep*spread)
	if !best.exact {
		// This finds the coarse step of all but a few sizes, should the largest be one of those few.
		best.search(sizes, typical, 8*finestStep*spread)
	}
	if best.size > 0 && !best.exact {
		best.refit(sizes)
	}
	return best
}

// search takes any whole fraction of multiple that shows more than least, and than the step it has.
func (l *lattice) search(sizes []float64, multiple, least float64) {
	for parts := 1.0; ; parts++ {
		// A step that is only a little coarser must fit that much better.
		coarser := multiple / (parts * max(least, l.size*l.strength*(1+latticeSlack)))
		if coarser <= 1 {
			return
		}
		most := min((coarser-1)/damping, mostMisfit)
		misfit := misfitOf(sizes, parts/multiple, most)
		if misfit > most {
			continue
		}
		if strength := math.Exp(-damping * misfit); coarser*strength > 1 {
			*l = lattice{size: multiple / parts, strength: strength, exact: misfit < latticeSlack*latticeSlack}
		}
	}
}

// misfitOf sums the squared distances of sizes, in steps, from whole numbers. It stops once past most.
func misfitOf(sizes []float64, perStep, most float64) (misfit float64) {
	for _, size := range sizes {
		off := size*perStep - math.RoundToEven(size*perStep)
		if misfit += off * off; misfit > most {
			break
		}
	}
	return misfit
}

// refit moves the step to where the sizes' remainders are uncorrelated with their multiples, and sums those up.
func (l *lattice) refit(sizes []float64) {
	const berryEsseen = 0.56
	var products, squares float64
	for _, size := range sizes {
		multiple := math.Round(size / l.size)
		products, squares = products+multiple*size, squares+multiple*multiple
	}
	l.size = products / squares
	var first, second, third float64
	for _, size := range sizes {
		off := size/l.size - math.Round(size/l.size)
		first, second, third = first+off, second+off*off, third+math.Abs(off*off*off)
	}
	l.offset, l.blur, l.roughness = first/2, math.Sqrt(second)/2, berryEsseen*third/math.Pow(second, 1.5)
}

// between returns the range in which a smooth curve has as much below it as the lumps have up to x.
// strain is a further doubt, as a share of a lump.
func (l lattice) between(x, strain float64) (least, most float64) {
	steps := x / l.size
	if l.exact {
		middle := (math.Floor(steps+latticeSlack) + 0.5) * l.size
		return middle, middle
	}
	doubt := l.roughness + strain
	if !(doubt < l.strength/2) {
		return x - l.strength*l.size/2, x + l.strength*l.size/2
	}
	// Many remainders blur each lump into a normal curve, of which x takes a part.
	const reach = 3
	nearest := math.Round(steps - l.offset)
	taken := nearest - reach - 0.5 + l.offset
	for lump := nearest - reach; lump <= nearest+reach; lump++ {
		taken += normalAbove((lump + l.offset - steps) / l.blur)
	}
	return (taken - doubt) * l.size, (taken + doubt) * l.size
}
