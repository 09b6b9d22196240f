package analysis

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/assay/assay/internal/table"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders"
)

// A Standing is a run's place among several.
type Standing struct {
	Score
	Rank      int  `json:"rank"`
	BestRank  int  `json:"best_rank"`  // one more than the runs significantly better
	WorstRank int  `json:"worst_rank"` // all the runs, less those significantly worse
	Leading   bool `json:"leading"`    // it cannot be told from the best
}

// Leaders rank runs, with the ranks that the data leave open.
type Leaders struct {
	Rows []Standing
	Result
}

// Leaders ranks the runs on one metric; an empty one means the headline.
func (s Study) Leaders(metric string) Leaders {
	metric, err := s.chooseOne(metric)
	if err != nil {
		return Leaders{Result: failed(err)}
	}
	// A ranking means nothing across question sets, so it keeps to the runs on the largest, and to
	// the questions that those share.
	s = s.onAll()
	columns, indices := common(s.columns(metric))
	omitted := len(s.runsWith(metric)) - len(columns)
	s.Runs, s.Options.Baseline = collect(columns, (*column).owner), ""
	scores, comparisons := s.Scores(metric), s.Compare(metric)
	err = cmp.Or(scores.Err, comparisons.Err)
	narrowed := false
	for i := 0; i < len(scores.Rows) && err == nil; i++ {
		if shared := indices[i]; len(shared) > 0 && len(shared) < scores.Rows[i].N {
			scores.Rows[i], err = s.score(columns[i], slice{All, shared})
			narrowed = true
		}
	}
	if err != nil {
		return Leaders{Result: failed(err)}
	}
	verdicts := comparisons.verdicts()
	sign := 1 - 2*indicator(loaders.LowerIsBetter(columns[0].name))
	slices.SortStableFunc(scores.Rows, func(a, b Score) int { return cmp.Compare(sign*b.Mean, sign*a.Mean) })
	var result Leaders
	t := table.New("Who leads on "+metric+"?", "run", ">score", ">95% interval", ">rank", ">could be", "")
	for i, score := range scores.Rows {
		standing := Standing{Score: score, Rank: i + 1, BestRank: 1, WorstRank: len(scores.Rows)}
		if i > 0 && score.Mean == scores.Rows[i-1].Mean {
			standing.Rank = result.Rows[i-1].Rank
		}
		for _, other := range scores.Rows {
			switch verdicts[pairing{metric, score.Run, other.Run}] {
			case Worse:
				standing.BestRank++
			case Better:
				standing.WorstRank--
			case "":
				if other.Run != score.Run {
					t.Note("Some of these runs were not compared, which leaves their order open; see Findings.")
				}
			}
		}
		standing.Leading = verdicts[pairing{metric, score.Run, scores.Rows[0].Run}] != Worse
		result.Rows = append(result.Rows, standing)
		ranks := fmt.Sprint(standing.BestRank, " to ", standing.WorstRank)
		if standing.BestRank == standing.WorstRank {
			ranks = fmt.Sprint(standing.BestRank)
		}
		cells := t.Add(score.Run, score.scale.value(score.Mean), span(score.scale.value, score.Low, score.High), fmt.Sprint(standing.Rank), ranks, "")
		if standing.Leading {
			cells[1].Bold, cells[5] = true, table.Cell{Text: "leading", Tone: table.Good}
		}
	}
	t.Note("Leading: not significantly below the best. Ranks follow from paired tests, Holm over %s.", words.Count(len(comparisons.Rows), "comparison"))
	if narrowed {
		t.Note("Scores are on the %s that count in every run.", words.Count(len(indices[0]), "question"))
	}
	if omitted > 0 {
		t.Note("%s on other questions left out.", words.Count(omitted, "run"))
	}
	result.Result = NewResult(t, result.Rows)
	return result
}
