package stats

import "math"

// A lattice is a step of which sizes are multiples, or nearly, as gaps in ratings are. Its zero value is none.
type lattice struct {
	size     float64
	strength float64 // how much of the step shows in sums of the sizes, from 0 to 1
	exact    bool
}

const (
	// finestStep is the step, over the root of the sizes' sum of squares, that moves a p of 0.05 by 0.6%.
	finestStep = 1.0 / 400
	// mostMisfit is the sum of squared distances from a lattice, in steps, at which 2% of its strength is left.
	mostMisfit = 0.8
	// latticeSlack is the distance, in steps, that rounding explains.
	latticeSlack = 1e-9
)

// findLattice returns the step that shows most in sums of sizes, among the whole fractions of some of them.
// spread is the root of their sum of squares.
func findLattice(sizes []float64, spread float64, multiples ...float64) (best lattice) {
	for _, multiple := range multiples {
		for parts := 1.0; multiple/parts > max(finestStep*spread, best.size*best.strength); parts++ {
			step := multiple / parts
			misfit := misfitOf(sizes, step)
			if misfit > mostMisfit {
				continue
			}
			// This bounds the characteristic function of the sums at the step's frequency.
			strength := math.Exp(-math.Pi * math.Pi / 2 * misfit)
			if step*strength > best.size*best.strength*(1+latticeSlack) {
				best = lattice{step, strength, misfit < latticeSlack*latticeSlack}
			}
		}
	}
	return best
}

// misfitOf sums the squared distances of sizes from multiples of step. It stops once past mostMisfit.
func misfitOf(sizes []float64, step float64) (misfit float64) {
	perStep := 1 / step
	for _, size := range sizes {
		off := size*perStep - float64(int64(size*perStep+0.5))
		if misfit += off * off; misfit > mostMisfit {
			break
		}
	}
	return misfit
}
