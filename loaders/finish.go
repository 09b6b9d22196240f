package loaders

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/assay/assay/internal/example"
	"github.com/assay/assay/internal/words"
)

var count, listSome, listAll = words.Count, words.Some, words.All

// finish settles what needs the gold file and the other runs, and balances the account.
func (r *Run) finish(options Options) {
	r.fields = options.Fields
	r.Ranked = r.hasLists && r.Has(hasGold)
	r.setClusters(options.Cluster)
	r.setAsideUnrun()
	r.checkComplete()
	r.flagSentinels()
	scores := r.Scores()
	noGold := 0
	for _, q := range r.Questions {
		if q.origin = nil; r.Ranked && r.LacksGold(q) && q.SetAside == "" {
			noGold++
		}
		switch {
		case q.Unanswered:
		case q.SetAside != "" || len(scores) == 0 && (!r.Ranked || r.LacksGold(q)):
			r.Account.SetAside++
		case q.Error != "" || len(scores) > 0 && math.IsNaN(q.Values[scores[0].Column]) || len(scores) == 0 && q.Depth < 0:
			r.Account.Failed++
		default:
			r.Account.Scored++
		}
	}
	if noGold > 0 {
		r.find(Note, "no-gold", "%s without gold set aside for retrieval metrics", count(noGold, "question"))
	}
	for i := range r.Findings {
		r.Findings[i].Run = r.Name
	}
}

func hasGold(q *Question) bool { return q.Gold > 0 }

// LacksGold reports whether retrieval metrics leave a question out. A row that is only an error
// says nothing of its gold, so it counts as a failure unless a gold file has none for it.
func (r *Run) LacksGold(q *Question) bool { return q.Gold == 0 && (q.Error == "" || r.joinedToGold) }

// NeedsGold reports whether the run has ranked lists but nothing to score them against.
func (r *Run) NeedsGold() bool { return r.hasLists && !r.Ranked }

// Label returns a question's category, its cluster, or a field named in [Options.Fields].
func (r *Run) Label(q *Question, field string) string {
	switch field {
	case "category":
		return q.Category
	case "cluster":
		return q.Cluster
	}
	if i := slices.Index(r.fields, field); i >= 0 && q.Fields != nil {
		return q.Fields[i]
	}
	return ""
}

func (r *Run) setClusters(field string) {
	if field != "" {
		for _, q := range r.Questions {
			q.Cluster = r.Label(q, field)
		}
	}
	if !r.Has(func(q *Question) bool { return q.Cluster != "" }) {
		return
	}
	// A cluster for each question is no clustering.
	seen := map[string]bool{}
	for _, q := range r.Questions {
		if seen[q.Cluster] {
			return
		}
		if q.Cluster != "" {
			seen[q.Cluster] = true
		}
	}
	for _, q := range r.Questions {
		q.Cluster = ""
	}
}

// setAsideUnrun sets aside categories in which no row has a result or an error.
func (r *Run) setAsideUnrun() {
	blank := func(q *Question) bool { return q.Error == "" && !q.Unanswered && !r.judged(q) }
	if !r.Has(blank) || !r.Has(r.judged) {
		return
	}
	tried, unrun := map[string]bool{"": true}, map[string]int{}
	for _, q := range r.Questions {
		tried[q.Category] = tried[q.Category] || !blank(q)
	}
	for _, q := range r.Questions {
		if !tried[q.Category] {
			q.edit().SetAside = "its category was not run"
			unrun[q.Category]++
		}
	}
	for _, category := range sortedKeys(unrun) {
		r.find(Note, "category-not-run", "category %s has no verdict at all, so its %s set aside", category, words.CountAre(unrun[category], "question"))
	}
}

func rename(runs []*Run, names []string) error {
	if len(names) == 0 {
		return nil
	}
	if distinct := slices.Compact(slices.Sorted(slices.Values(names))); len(names) != len(runs) || len(distinct) != len(runs) || distinct[0] == "" {
		return fmt.Errorf("--names needs one different name for each of the %s, in order", count(len(runs), "run"))
	}
	for i, run := range runs {
		run.Name = names[i]
	}
	return nil
}

var extensions = regexp.MustCompile(`(?i)(\.(jsonl?|ndjson|csv|tsv|log|eval|txt|trec|zip|gz|zst|ranked|eval-results[^/]*))+$`)

// nameRuns names each run by its file, or by its own name in a file of several, and adds folders
// until the names differ.
func nameRuns(runs []*Run) {
	parts := make([][]string, len(runs)) // most telling first
	for i, run := range runs {
		path := filepath.ToSlash(filepath.Clean(strings.TrimPrefix(run.Path, example.Prefix)))
		if path == "-" {
			path = "stdin"
		}
		parts[i] = strings.Split(path, "/")
		slices.Reverse(parts[i])
		parts[i][0] = cmp.Or(extensions.ReplaceAllString(parts[i][0], ""), parts[i][0])
		sibling := func(j int) bool {
			return j >= 0 && j < len(runs) && runs[j].Path == run.Path && runs[j].Lane != run.Lane
		}
		if run.Lane != "" && (sibling(i-1) || sibling(i+1)) {
			parts[i] = slices.Insert(parts[i], 0, run.Lane)
		}
	}
	used := map[string]int{}
	for i, run := range runs {
		run.Name = parts[i][0]
		rivals := slices.DeleteFunc(slices.Clone(parts), func(other []string) bool { return other[0] != run.Name })
		for depth := 1; depth < len(parts[i]) && len(rivals) > 1; depth++ {
			before := len(rivals)
			rivals = slices.DeleteFunc(rivals, func(other []string) bool { return depth >= len(other) || other[depth] != parts[i][depth] })
			if len(rivals) < before {
				run.Name = parts[i][depth] + "/" + run.Name
			}
		}
		if used[run.Name]++; used[run.Name] > 1 {
			run.Name += " (" + words.Int(used[run.Name]) + ")"
		}
	}
}
