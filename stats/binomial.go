package stats

import "math"

// A Test is a p-value. P never underflows to 0: below the smallest float64 it stays there, and
// Log10P holds the true size.
type Test struct{ P, Log10P float64 }

func testFromLog(logP float64) Test {
	logP = min(logP, 0)
	return Test{max(math.Exp(logP), math.SmallestNonzeroFloat64), logP / math.Ln10}
}

// SignTest returns the exact two-sided sign test of wins against losses, ties left out. On 0/1
// scores it is McNemar's exact test. With no wins and no losses, P is 1.
func SignTest(wins, losses int) Test {
	n := wins + losses
	switch {
	case wins < 0 || losses < 0:
		return testFromLog(math.NaN())
	case max(wins, losses)-min(wins, losses) <= 1:
		return Test{P: 1}
	case n <= 50:
		// Small counts are summed exactly, so that 1/16 is 0.0625 and not a neighbour.
		term, tail := 1, 1
		for i := range min(wins, losses) {
			term = term * (n - i) / (i + 1)
			tail += term
		}
		p := math.Ldexp(float64(tail), 1-n)
		return Test{p, math.Log10(p)}
	}
	return testFromLog(math.Ln2 + logUpperTail(max(wins, losses), n, 0.5))
}

// MidP returns the two-sided mid-p sign test, which counts the observed outcome half and is less
// conservative than [SignTest] (Fagerland, Lydersen and Laake 2013).
func MidP(wins, losses int) Test {
	n, most := wins+losses, max(wins, losses)
	switch {
	case wins < 0 || losses < 0:
		return testFromLog(math.NaN())
	case n == 0:
		return Test{P: 1}
	case wins == losses:
		return testFromLog(math.Log1p(-math.Exp(logMass(most, n, 0.5)) / 2))
	}
	tail := logUpperTail(most, n, 0.5)
	return testFromLog(tail + math.Log(2-math.Exp(logMass(most, n, 0.5)-tail)))
}

// AtLeast returns the chance of k or more successes in n trials that each succeed with the given
// chance: the exact one-sided binomial test.
func AtLeast(k, n int, chance float64) Test {
	if k < 0 || k > n || !isProbability(chance) {
		return testFromLog(math.NaN())
	}
	return testFromLog(logUpperTail(k, n, chance))
}

// logUpperTail returns log P(X >= k). It sums outward from k on the side where terms shrink, so
// it keeps its digits where one minus a CDF has none.
func logUpperTail(k, n int, p float64) float64 {
	if k == 0 {
		return 0
	}
	if float64(k) < float64(n)*p {
		return math.Log1p(-math.Exp(logUpperTail(n-k+1, n, 1-p)))
	}
	sum, term := 1.0, 1.0
	for i := k; i < n && term > 1e-18*sum; i++ {
		term *= float64(n-i) / float64(i+1) * p / (1 - p)
		sum += term
	}
	return logMass(k, n, p) + math.Log(sum)
}

// logMass returns log P(X = k) by the saddle-point expansion (Loader 2000). Differences of
// Lgamma lose half their digits at n = 1e8.
func logMass(successes, trials int, p float64) float64 {
	k, n := float64(successes), float64(trials)
	switch successes {
	case 0:
		return n * math.Log1p(-p)
	case trials:
		return n * math.Log(p)
	}
	deviance := func(x, mean float64) float64 { return x*math.Log1p((x-mean)/mean) - (x - mean) }
	return stirlingError(n) - stirlingError(k) - stirlingError(n-k) -
		deviance(k, n*p) - deviance(n-k, n*(1-p)) + math.Log(n/(2*math.Pi*k*(n-k)))/2
}

// stirlingError returns log(n!) less Stirling's approximation of it.
func stirlingError(n float64) float64 {
	if n < 30 {
		logFactorial, _ := math.Lgamma(n + 1)
		return logFactorial - (n+0.5)*math.Log(n) + n - math.Log(2*math.Pi)/2
	}
	square := n * n
	return (1.0/12 - (1.0/360-(1.0/1260-1.0/1680/square)/square)/square) / n
}
