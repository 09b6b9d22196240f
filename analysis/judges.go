package analysis

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/loaders/runs"
	"github.com/assay/assay/stats"
)

// A Panel is how well the judges of one run agree.
type Panel struct {
	Run       string   `json:"run"`
	Judges    int      `json:"judges"`
	Columns   []string `json:"columns"`   // the judges' own metrics, unless the file lists them as votes
	N         int      `json:"n"`         // questions that every judge scored
	Split     int      `json:"split"`     // those on which they are not unanimous
	Agreement float64  `json:"agreement"` // the mean over pairs of judges
	Kappa     float64  `json:"kappa"`     // Cohen's, likewise
	Strictest float64  `json:"strictest"` // the lowest score that one judge gives the run
	Mildest   float64  `json:"mildest"`

	fields []string // the columns as the file names them
}

// Judges say how well several 0/1 judges agree.
type Judges struct {
	Rows []Panel
	Status
}

// Judges measures agreement in each run that has several judges, and has no rows if none has. The
// judges are the metrics named, if the run has two of them that pass or fail. Otherwise they are its
// votes, or the verdicts that its file holds.
func (s Study) Judges(metrics ...string) Judges {
	if err := s.ready(); err != nil {
		return Judges{Status: failed(err)}
	}
	result := Judges{Status: s.status()}
	for _, run := range s.Runs {
		if p := s.benchOf(run, metrics).panel(); p.N > 0 {
			result.Rows = append(result.Rows, p)
		}
	}
	return result
}

// A bench is the judges of one run.
type bench struct {
	run     *runs.Run
	size    int       // under 2 if it has no panel
	columns []*column // nil if the judges are the rows' votes
}

func (s Study) benchOf(run *runs.Run, metrics []string) bench {
	judged := func(names []string) []*column {
		return lists.Filter(s.columnsOf(run, lists.Unique(names)), (*column).isJudged)
	}
	if named := judged(metrics); len(named) > 1 {
		return bench{run, len(named), named}
	}
	if _, hasVotes := run.Measure("mean_vote"); hasVotes {
		return bench{run: run, size: slices.Max(lists.Map(run.Rows(), func(q runs.Row) int { return len(q.Votes()) }))}
	}
	verdicts := verdictNames(run)
	if len(verdicts) < 2 {
		return bench{run: run}
	}
	columns := judged(verdicts)
	return bench{run, len(columns), columns}
}

// votes returns each judge's verdict on a question, or nil unless all gave one.
func (b bench) votes(i int) []float64 {
	if b.size < 2 {
		return nil
	}
	votes := b.run.Row(i).Votes()
	if b.columns != nil {
		votes = lists.Map(b.columns, func(c *column) float64 { return c.verdict(i) })
	}
	if len(votes) < b.size || slices.ContainsFunc(votes, math.IsNaN) {
		return nil
	}
	return votes
}

func (b bench) panel() Panel {
	p := Panel{Run: b.run.Name, Judges: b.size}
	if b.size < 2 {
		return p
	}
	p.Columns = lists.Map(b.columns, func(c *column) string { return c.name })
	p.fields = lists.Map(b.columns, func(c *column) string {
		m, _ := c.run.Measure(c.name)
		return cmp.Or(m.Field, c.name)
	})

	ballots := lists.Filter(lists.Map(upTo(b.run.Len()), b.votes), func(votes []float64) bool { return votes != nil })
	totals := make([]float64, b.size)
	for _, votes := range ballots {
		floats.Add(totals, votes)
		if slices.Min(votes) != slices.Max(votes) {
			p.Split++
		}
	}
	p.N = len(ballots)
	p.Strictest, p.Mildest = slices.Min(totals)/float64(p.N), slices.Max(totals)/float64(p.N)
	pairs := float64(b.size * (b.size - 1) / 2)
	for first := range b.size {
		for second := range first {
			counts := grid(2, 2, 0)
			for _, votes := range ballots {
				counts[int(indicator(votes[first] > 0.5))][int(indicator(votes[second] > 0.5))]++
			}
			p.Agreement += float64(counts[0][0]+counts[1][1]) / float64(p.N) / pairs
			p.Kappa += stats.Kappa(counts) / pairs
		}
	}
	return p
}
