package claims

import (
	"cmp"
	"maps"
	"slices"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/benchmarks"
)

// A naming gives the category in a run's rows that each of a source's names stands for. Harnesses
// name a benchmark's numbered categories in their own ways, so a name alone proves no figure wrong.
type naming map[string]named

type named struct {
	category string
	n        int
	renamed  bool   // it is not the category that the rows call so
	doubt    string // why one figure is too little to show that, or ""
}

// coarse is the rounding above which one figure could fit another category by chance.
const coarse = 0.001

// ownCategory returns the category that has the name, however it is spelled, or "".
func ownCategory(name string, categories []string) string {
	if slices.Contains(categories, name) {
		return name
	}
	if i := slices.IndexFunc(categories, func(c string) bool { return words.Bare(c) == words.Bare(name) }); i >= 0 {
		return categories[i]
	}
	return ""
}

// isNumbered reports whether a run is on a benchmark whose categories have no names of their own.
func (a *Audit) isNumbered(run string) bool {
	if b := a.rows(run).Benchmark; b != nil {
		return b.Numbered
	}
	return a.File.sizing().numbered
}

// naming matches the source's names, one to one, with the categories that give the figures stated
// under them. It departs from the rows' own names only where those are a harness's choice, or where
// that makes every figure exact.
func (a *Audit) naming(run string) naming {
	if n, done := a.namings[run]; done {
		return n
	}
	a.namings[run] = nil
	sizes := a.categorySizes(run)
	categories := slices.Sorted(maps.Keys(sizes))
	fitting, precise := a.fittingCategories(run)
	names := slices.Sorted(maps.Keys(fitting))
	found, takenBy := naming{}, map[string]string{}
	give := func(name, category string) {
		renamed := category != ownCategory(name, categories)
		found[name], takenBy[category] = named{category: category, n: sizes[category], renamed: renamed}, name
	}
	for _, name := range names {
		if own := ownCategory(name, categories); slices.Contains(fitting[name], own) {
			give(name, own)
		}
	}
	var moved, unfitted []string
	for _, name := range lists.Filter(names, func(name string) bool { return found[name] == named{} }) {
		if i := slices.IndexFunc(fitting[name], func(c string) bool { return takenBy[c] == "" }); i >= 0 {
			give(name, fitting[name][i])
			moved = append(moved, name)
		} else {
			unfitted = append(unfitted, name)
		}
	}
	if !a.isNumbered(run) && (len(moved) < 2 || unfitted != nil) {
		return nil
	}
	if len(moved) == 1 && !precise[moved[0]] {
		lone := found[moved[0]]
		lone.doubt = "it has few digits"
		found[moved[0]] = lone
	}
	// A name whose own category went to another takes the one that the exchange left free.
	for _, name := range slices.Concat(unfitted, categories) {
		category := cmp.Or(ownCategory(name, categories), a.categoryOfSize(name, sizes))
		isSettled := slices.ContainsFunc(slices.Collect(maps.Keys(found)), func(other string) bool {
			return words.Bare(other) == words.Bare(name)
		})
		for range categories {
			if takenBy[category] != "" {
				category = ownCategory(takenBy[category], categories)
			}
		}
		isFree := category != "" && takenBy[category] == ""
		if isFree && !isSettled && len(moved) > 1 {
			give(name, category)
		}
	}
	a.namings[run] = found
	return found
}

// categoryOfSize returns the one category of some rows that has the benchmark's size for a name, or "".
func (a *Audit) categoryOfSize(name string, sizes map[string]int) string {
	n := a.File.sizing().size(name)
	found := lists.Filter(slices.Collect(maps.Keys(sizes)), func(category string) bool { return sizes[category] == n })
	if len(found) == 1 {
		return found[0]
	}
	return ""
}

func (a *Audit) categorySizes(run string) map[string]int {
	sizes := map[string]int{}
	rows := a.scoredRows(run)
	for i := range rows.Len() {
		if category := rows.Row(i).Category(); category != "" {
			sizes[category]++
		}
	}
	return sizes
}

// fittingCategories returns, for each name under which figures are stated, the categories that give
// the most of them, and whether any of them is precise.
func (a *Audit) fittingCategories(run string) (fitting map[string][]string, precise map[string]bool) {
	fitting, precise = map[string][]string{}, map[string]bool{}
	votes := map[string]map[string]int{}
	for _, s := range lists.Filter(a.File.statements(run), func(s statement) bool { return s.Slice != "" }) {
		t := a.trial(Claim{Kind: "score", Run: s.Side}, s.Slice)
		claimed, given := t.a.claimed()
		if !given {
			continue
		}
		if votes[s.Slice] == nil {
			votes[s.Slice] = map[string]int{}
		}
		precise[s.Slice] = precise[s.Slice] || claimed.Slack < coarse || s.N > 0
		gives := map[string]bool{}
		for _, m := range t.readings(t.a, claimed) {
			gives[m.Slice] = gives[m.Slice] || m.IsUsual(m.Slice)
		}
		for category, does := range gives {
			if does && category != "" {
				votes[s.Slice][category]++
			}
		}
	}
	for name, tally := range votes {
		most := slices.Max(append(slices.Collect(maps.Values(tally)), 0))
		fitting[name] = lists.Filter(slices.Sorted(maps.Keys(tally)), func(c string) bool { return tally[c] == most })
	}
	return fitting, precise
}

// name finds the category in the rows of a side that has a slice.
func (t *trial) name(d side) named {
	sizes := t.audit.categorySizes(d.name)
	own := ownCategory(d.Slice, slices.Sorted(maps.Keys(sizes)))
	if t.category != "" {
		return named{category: t.category, n: sizes[t.category], renamed: t.category != own}
	}
	// A source that states no figure of this run's under the name still means by it what it does for others.
	ofClaim := lists.Map(t.sides(), func(s Side) string { return s.Run })
	for _, run := range slices.Concat([]string{d.name}, ofClaim, t.audit.Study.Names()) {
		if rows := t.audit.rows(run); rows == nil || benchmarks.Differ(rows.Benchmark, d.rows.Benchmark) {
			continue
		}
		if n, has := t.audit.naming(run)[d.Slice]; has && sizes[n.category] > 0 {
			if other := t.audit.dissenter(run, d.Slice); other != "" {
				n.doubt = "the figures of " + other + " say otherwise"
			}
			return n
		}
	}
	return named{category: cmp.Or(own, d.Slice), n: sizes[own]}
}

// dissenter returns a run whose figures go against the one renaming that another's show, or "".
func (a *Audit) dissenter(run, name string) string {
	own := a.naming(run)
	if !own[name].renamed || len(own) > 1 {
		return ""
	}
	for _, other := range a.Study.Runs {
		if benchmarks.Differ(other.Benchmark, a.rows(run).Benchmark) {
			continue
		}
		for its, n := range a.naming(other.Name) {
			sameName, sameCategory := words.Bare(its) == words.Bare(name), n.category == own[name].category
			if sameName != sameCategory {
				return other.Name
			}
		}
	}
	return ""
}

// under says which questions a source's name stands for.
func (s slot) under(name string) string {
	return name + " is the " + words.Count(s.n, "question") + " that Assay calls " + s.category
}

// sayNaming adds to a verdict which questions the side's slice was taken for, if not the rows' own.
func (d side) sayNaming(v Verdict) Verdict {
	if !d.renamed {
		return v
	}
	v = v.also("The source's %s", slot{d.category, d.n}.under(d.Slice))
	if d.doubt != "" && v.Verdict == Confirmed {
		v.Verdict = Consistent
		return v.also("Only this figure says so, and %s", d.doubt)
	}
	return v
}

// underOtherNames tries a contradicted gap or count in each category that the source may have meant.
func (t *trial) underOtherNames(v Verdict) Verdict {
	hasFigure := t.Kind != "score" && (t.Value != "" || t.Wins != nil)
	if !hasFigure || t.a.Slice == "" || t.a.rows == nil {
		return v
	}
	known := t.audit.naming(t.a.name)
	if _, isKnown := known[t.a.Slice]; isKnown || !t.audit.isNumbered(t.a.name) {
		return v
	}
	taken := lists.Map(slices.Collect(maps.Values(known)), func(n named) string { return n.category })
	for _, category := range slices.Sorted(maps.Keys(t.audit.categorySizes(t.a.name))) {
		other := t.audit.trial(t.Claim, category)
		again := kinds[t.Kind].judge(other)
		fits := other.err == nil && (again.stands() || again.Verdict == Unsupported)
		if !fits || slices.Contains(taken, category) {
			continue
		}
		if t.a = other.a; again.Verdict == Confirmed {
			again.Verdict = Consistent // no score under that name bears the reading out
		}
		return again
	}
	return v
}
