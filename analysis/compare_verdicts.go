package analysis

import "slices"

// A scorecard has the verdict of each run against each other on one metric.
type scorecard struct {
	places map[string]int
	size   int
	cells  []uint8 // row by row, each a place in allVerdicts
}

// allVerdicts starts with that of two runs that were not compared.
var allVerdicts = []string{"", Undecided, Better, Worse, Higher, Lower, Equivalent}

func newScorecard(runs []string) scorecard {
	return scorecard{placesOf(runs), len(runs), make([]uint8, len(runs)*len(runs))}
}

// place returns a run's row, or -1.
func (s scorecard) place(run string) int {
	if place, known := s.places[run]; known {
		return place
	}
	return -1
}

func (s scorecard) set(a, b int, verdict string) {
	if a >= 0 && b >= 0 {
		s.cells[a*s.size+b] = uint8(max(slices.Index(allVerdicts, verdict), 0))
		s.cells[b*s.size+a] = uint8(max(slices.Index(allVerdicts, opposite(verdict)), 0))
	}
}

// at returns the verdict of the run in one row against that in another, or "".
func (s scorecard) at(a, b int) string {
	if a < 0 || b < 0 {
		return ""
	}
	return allVerdicts[s.cells[a*s.size+b]]
}

// between is like at, for two runs' names.
func (s scorecard) between(a, b string) string { return s.at(s.place(a), s.place(b)) }

// enter records a tournament's tests.
func (s scorecard) enter(t *tournament) {
	rows := make([]int, len(t.entrants))
	for i, e := range t.entrants {
		rows[i] = s.place(e.run.Name)
	}
	for _, x := range t.tests {
		s.set(rows[x.a], rows[x.b], t.verdict(x))
	}
}

// scorecard returns the verdicts on one metric, with those of any pairs that were left out of Rows.
func (c Comparisons) scorecard(metric string) scorecard {
	card := newScorecard(c.runs)
	for _, r := range c.rounds {
		if c.brief && r.metric == metric {
			card.enter(r.tournament)
		}
	}
	for i := range c.Rows {
		if r := &c.Rows[i]; r.Metric == metric {
			card.set(card.place(r.A), card.place(r.B), r.Verdict)
		}
	}
	return card
}
