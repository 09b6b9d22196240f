package estimate

import (
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"

	"github.com/assay/assay/stats"
)

// A Test is the part of a [Difference] that ranks runs. It is small and quick, since a leaderboard has
// one for every pair; an interval is worked out only for the pairs that are shown.
type Test struct {
	Delta, P  float64
	N         int32
	Clustered bool // CR2 also had its say
	kind      testKind
}

type testKind uint8

const (
	signTest testKind = iota
	signFlipTest
	stratifiedTest
)

var testNames = [...]string{signTest: "sign test", signFlipTest: "sign-flip test", stratifiedTest: "t test"}

// Name names the test, apart from CR2.
func (t Test) Name() string { return testNames[t.kind] }

// Stratified reports whether it is of a mean of categories.
func (t Test) Stratified() bool { return t.kind == stratifiedTest }

// A Matchup is two runs' scores on the same questions.
type Matchup struct {
	A, B       []float64
	Clusters   []int // may be nil
	Categories []int // if not nil, the gap is the plain mean of theirs
	Range      Range
}

var spareGaps = sync.Pool{New: func() any { return new([]float64) }}

// gaps returns A minus B, in memory that goes back to spareGaps after use.
func (m Matchup) gaps() *[]float64 {
	gaps := spareGaps.Get().(*[]float64)
	*gaps = slices.Grow((*gaps)[:0], len(m.A))[:len(m.A)]
	stats.GapsInto(*gaps, m.A, m.B)
	return gaps
}

// Test tests the mean of A minus B.
func (r Rules) Test(m Matchup) (t Test, err error) {
	borrowed := m.gaps()
	defer spareGaps.Put(borrowed)
	gaps := *borrowed
	if strata := stats.Stratify(gaps, m.Categories); strata.Len() > 1 {
		return fitStrata(strata, gaps, m).test(), nil
	}
	if m.Range == Binary {
		wins, losses, _ := stats.Signs(gaps)
		t = testRecord(wins, losses, len(gaps))
	} else {
		t = Test{N: int32(len(gaps)), Delta: floats.Sum(gaps) / float64(len(gaps)), kind: signFlipTest}
		t.P, err = stats.SignFlip(gaps, r.Resampling)
	}
	if fit, used := Clustered(gaps, m.Clusters); used {
		t.P, t.Clustered = max(t.P, fit.P()), true
	}
	return t, err
}

func testRecord(wins, losses, n int) Test {
	return Test{N: int32(n), Delta: float64(wins-losses) / float64(n), P: stats.SignTest(wins, losses).P}
}
