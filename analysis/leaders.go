package analysis

import (
	"cmp"
	"slices"

	"github.com/assay/assay/internal/lists"
)

// A Standing is a run's place among several.
type Standing struct {
	Score
	Rank      int  `json:"rank"`
	BestRank  int  `json:"best_rank"`  // one more than the runs significantly better
	WorstRank int  `json:"worst_rank"` // all the runs, less those significantly worse
	Leading   bool `json:"leading"`    // it is the best, or a test cannot tell it from the best

	among *contestants
}

// Leaders rank runs, with the ranks that the data leave open.
type Leaders struct {
	Rows []Standing
	Status
}

// contestants are what one ranking rests on.
type contestants struct {
	comparisons int  // the size of the Holm family
	open        bool // some of the runs were not compared
	narrowedTo  int  // the questions that count in every run, if a run has more
	omitted     int  // runs on too few of those questions
}

// Leaders ranks the runs of each benchmark on one metric; an empty one means the headline. On a metric
// without a direction, the highest comes first.
func (s Study) Leaders(metric string) Leaders {
	result := Leaders{Status: s.status()}
	err := s.eachGroup([]string{metric}, func(g Group, metrics []string) error {
		if len(metrics) == 0 {
			return nil
		}
		standings, err := g.rank(cmp.Or(metric, g.Headline()))
		for _, standing := range standings {
			standing.Group = g.Name
			result.Rows = append(result.Rows, standing)
		}
		return err
	})
	if err == nil && result.Rows == nil {
		_, err = s.chooseOne(metric)
	}
	if err != nil {
		return Leaders{Status: failed(err)}
	}
	return result
}

// rank keeps to the runs on much the same questions as the largest, and to the questions that those share.
func (s Study) rank(metric string) ([]Standing, error) {
	columns, indices := s.commonOn(metric)
	among := &contestants{omitted: len(s.runsWith(metric)) - len(columns)}
	s.Runs, s.Options.Baseline = lists.Map(columns, (*column).owner), ""
	scores, comparisons := s.Scores(metric), s.tested("", []string{metric})
	err := cmp.Or(scores.Err, comparisons.Err)
	for i := 0; i < len(scores.Rows) && err == nil; i++ {
		if shared := indices[i]; len(shared) > 0 && len(shared) < scores.Rows[i].N {
			scores.Rows[i], err = s.score(columns[i], slice{All, shared}, scores.Rows[i].direction)
			among.narrowedTo = len(shared)
		}
	}
	if err != nil {
		return nil, err
	}
	slices.SortFunc(scores.Rows, bestFirstByName)
	among.comparisons = comparisons.tests()
	card := newScorecard(lists.Map(scores.Rows, func(r Score) string { return r.Run }))
	for _, r := range comparisons.rounds {
		card.enter(r.tournament)
	}
	standings := make([]Standing, len(scores.Rows))
	for i, score := range scores.Rows {
		standing := Standing{
			Score: score, Rank: i + 1, BestRank: 1, WorstRank: len(scores.Rows), among: among,
			Leading: i == 0 || keepsUp(card.at(i, 0)),
		}
		if i > 0 && score.Mean == scores.Rows[i-1].Mean {
			standing.Rank = standings[i-1].Rank
		}
		for place := range scores.Rows {
			switch card.at(i, place) {
			case Worse, Lower:
				standing.BestRank++
			case Better, Higher:
				standing.WorstRank--
			case "":
				among.open = among.open || place != i
			}
		}
		standings[i] = standing
	}
	return standings, nil
}

// keepsUp reports whether a run's verdict against the best leaves it among the leaders. No verdict does not.
func keepsUp(verdict string) bool { return verdict != "" && directed(verdict) != Worse }
