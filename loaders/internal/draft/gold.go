package draft

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/internal/datum"
	"github.com/assay/assay/loaders/runs"
)

// JoinGold gives each run the gold, labels and options of the gold file. on is the user's choice of
// questions: all, shared or "".
func JoinGold(drafts []*Run, gold *Run, on string) error {
	gold.Name = gold.Path
	if err := Align(append([]*Run{gold}, drafts...)); err != nil {
		return err
	}
	for _, run := range drafts {
		if err := run.joinGold(gold, on); err != nil {
			return fmt.Errorf("%s: %w", run.Path, err)
		}
	}
	return nil
}

// HasGold reports whether the question has any gold item.
func HasGold(q *Row) bool { return q.Gold > 0 }

func (r *Run) joinGold(gold *Run, on string) error {
	shared := countShared(r, gold)
	if shared == 0 || !Joinable(r, gold) {
		return fmt.Errorf("no question in common with the gold file %s (their ids look like %s and %s); "+
			"pass the gold of the same benchmark",
			gold.Path, datum.Excerpt(r.Questions[0].ID), datum.Excerpt(gold.Questions[0].ID))
	}
	Shared(r, gold, func(q, from *Row) { q.takeLabels(from) })
	r.Benchmark, r.GoldSHA256 = cmp.Or(r.Benchmark, gold.Benchmark), gold.SHA256
	if r.HasLists && gold.Has(HasGold) {
		r.JoinedToGold, r.judgedByGold = true, gold.Mapping.AllJudged
		if err := cmp.Or(CheckSplitting(r.RankedCells, gold.GoldCells), r.scoreLists(gold)); err != nil {
			return err
		}
	}
	switch {
	case r.Mapping.Unlisted != nil:
		return r.addUnlisted(gold, shared)
	case r.HasLists || len(r.Scores()) > 0:
		r.addUnanswered(gold, shared, on)
	}
	return nil
}

func (q *Row) takeLabels(from *Row) {
	q.Category, q.Cluster = cmp.Or(from.Category, q.Category), cmp.Or(from.Cluster, q.Cluster)
	q.QuestionSum = cmp.Or(q.QuestionSum, from.QuestionSum)
	detail := q.Edit()
	if q.Options == nil && from.Options != nil {
		detail.Options, detail.Answer, detail.Stem = from.Options, from.Answer, from.Stem
	}
	detail.goldRecord = from.record()
}

// scoreLists ranks the gold, in whichever of its spellings the run's lists hold most often.
func (r *Run) scoreLists(gold *Run) error {
	found := []int{r.rankSpelling(gold, 0)}
	for spelling := 1; spelling < len(gold.Questions[0].Golds); spelling++ {
		found = append(found, r.rankSpelling(gold, spelling))
	}
	best := slices.Index(found, slices.Max(found))
	if best != len(found)-1 {
		r.rankSpelling(gold, best)
	}
	namesSessions := best == 0 && strings.Contains(gold.Mapping.Gold.Find+gold.Mapping.Gold.As, "session_")
	r.RanksSessions = namesSessions && r.Benchmark != nil && r.Benchmark.Clusters != nil

	// A few lists can miss by chance; many that all miss name their items differently.
	const manyLists = 20
	couldHit := func(q *Row) bool { return q.List != nil && q.Depth > 0 && q.Gold > 0 }
	if listed := r.count(couldHit); found[best] == 0 && listed >= manyLists {
		q := r.Questions[slices.IndexFunc(r.Questions, couldHit)]
		return fmt.Errorf("no ranked item is gold for any of %d questions (%s ranks %s, and its gold in %s is %s); "+
			"spell them alike, or rewrite one with find and as in %s", listed, q.ID,
			datum.Excerpt(strings.Join(q.List.Items(1, nil), "")), gold.Path,
			datum.Excerpt(gold.Row(q.ID).Golds[0].Items[0]), option.MappingFile)
	}
	for _, q := range r.Questions {
		if q.List != nil {
			q.List = nil
		}
	}
	return nil
}

// rankSpelling ranks one spelling of the gold in every list, and returns how many items it found.
func (r *Run) rankSpelling(gold *Run, spelling int) (found int) {
	for _, q := range r.Questions {
		var items GoldSet
		if from := gold.Row(q.ID); from != nil && spelling < len(from.Golds) {
			items, q.Edit().NoneRelevant = from.Golds[spelling], from.NoneRelevant
		}
		for _, trial := range append([]*Row{q}, q.Trials...) {
			cmp.Or(trial.List, &List{Text: "[]"}).Score(trial, items, nil)
			found += len(trial.Ranks)
		}
	}
	return found
}

// rowFor returns a row without results, for a question that only the gold file has.
func (r *Run) rowFor(from *Row) *Row {
	blank := slices.Repeat([]float64{math.NaN()}, len(r.Questions[0].Values))
	q := &Row{Detail: &Detail{}}
	q.Outcome = runs.Outcome{Labels: from.Labels, Values: blank, Gold: from.Gold, Depth: -1, ResponseLength: -1}
	q.takeLabels(from)
	q.NoneRelevant = from.NoneRelevant
	return q
}

// addUnlisted completes a file that lists only its passes, or only its failures, from the gold file.
func (r *Run) addUnlisted(gold *Run, shared int) error {
	remedy := fmt.Sprintf("pass as %s exactly the questions that were run", option.Gold)
	if shared < len(r.Questions) {
		stray := r.Questions[slices.IndexFunc(r.Questions, func(q *Row) bool { return gold.Row(q.ID) == nil })]
		return fmt.Errorf("it lists %s, which %s lacks; %s", datum.Excerpt(stray.ID), gold.Path, remedy)
	}
	if r.Total > 0 && r.Total != len(gold.Questions) {
		return fmt.Errorf("it states %s, and %s has %s; %s",
			words.Count(r.Total, "question"), gold.Path, words.Int(len(gold.Questions)), remedy)
	}
	var added []*Row
	for _, from := range gold.Questions {
		if r.Row(from.ID) == nil {
			q := r.rowFor(from)
			q.Values[r.Measures[0].Column], added = *r.Mapping.Unlisted, append(added, q)
		}
	}
	if r.add(added); len(added) > 0 {
		r.Account.Read += len(added)
		r.Find(runs.Note, "unlisted", "the file lists %s of the gold file's %s questions, and by its format the rest "+
			"score %g", words.Int(shared), words.Int(len(gold.Questions)), *r.Mapping.Unlisted)
	}
	return nil
}

func (r *Run) add(rows []*Row) {
	r.Questions = append(r.Questions, rows...)
	r.sort()
}

// addUnanswered adds the gold file's questions that a ranked run lacks, to score 0. Unless the user
// says otherwise, it leaves out what the run plainly skipped, and says so.
func (r *Run) addUnanswered(gold *Run, shared int, on string) {
	wasSkipped := r.skipTest(gold, shared)
	var added []*Row
	left, severity := 0, runs.Note
	for _, from := range gold.Questions {
		unscorable := r.HasLists && from.LacksGold(int(from.Gold), true)
		switch {
		case r.Row(from.ID) != nil, unscorable && on != "all":
		case on == "all", on == "" && r.HasLists && !wasSkipped(from):
			q := r.rowFor(from)
			q.Unanswered, added = true, append(added, q)
		default:
			if left++; on == "" && !r.isOptional(from) {
				severity = runs.Warning
			}
		}
	}
	if r.add(added); len(added) > 0 {
		r.Find(runs.Warning, "unanswered", "%s of the gold file's %s questions had no row and scored 0; "+
			"%s leaves them out", words.Int(len(added)), words.Int(len(gold.Questions)), option.On.Set("shared"))
	}
	if left > 0 {
		r.Find(severity, "gold-not-run", "%s of the gold file's %s questions had no row and %s left out; "+
			"%s scores them 0",
			words.Int(left), words.Int(len(gold.Questions)), words.Plural(left, "was", "were"), option.On.Set("all"))
	}
}

// skipTest returns the test for a question that the run did not set out to answer: it has nothing
// of its category or its cluster, or is a sample of under half of a known benchmark.
func (r *Run) skipTest(gold *Run, shared int) func(*Row) bool {
	categories, clusters := map[string]bool{"": true}, map[string]bool{"": true}
	for _, q := range r.Questions {
		categories[q.Category], clusters[q.Cluster] = true, true
	}
	clusterSizes := map[string]int{}
	for _, q := range gold.Questions {
		clusterSizes[q.Cluster]++
	}
	sampled := r.Benchmark != nil && 2*shared < len(gold.Questions)
	return func(q *Row) bool {
		lacksCluster := !clusters[q.Cluster] && clusterSizes[q.Cluster] > 1
		return sampled || !categories[q.Category] || lacksCluster
	}
}

// isOptional reports whether the benchmark itself lets a run leave the question out.
func (r *Run) isOptional(q *Row) bool {
	return r.Benchmark != nil && r.Benchmark.Optional != "" && q.Category == r.Benchmark.Optional
}
