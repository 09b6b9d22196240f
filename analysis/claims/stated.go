package claims

import (
	"maps"
	"slices"
	"strconv"

	"github.com/assay/assay/internal/lists"
)

// A statement is a total that the file gives for a run, whether or not a claim is about it.
type statement struct {
	Side
	claimed bool // some claim's verdict is on it
}

// statements lists the totals that the file gives for a run, each once.
func (f File) statements(name string) (all []statement) {
	add := func(g Figure, claimed bool) {
		if g.Score == "" && g.Right == nil {
			return
		}
		same := func(s statement) bool {
			return s.stated() == g.stated() && s.Metric == g.Metric && s.Slice == g.Slice
		}
		if i := slices.IndexFunc(all, same); i >= 0 {
			all[i].claimed = all[i].claimed || claimed
		} else {
			all = append(all, statement{Side{name, g}, claimed})
		}
	}
	run, categoriesClaimed := f.Runs[name], false
	for _, c := range f.Claims {
		for _, s := range lists.Filter(c.sides(), func(s Side) bool { return s.Run == name }) {
			g := f.figure(c, s)
			if c.Kind == "score" && c.Value != "" {
				g.Score, g.Right = c.Value, nil
			}
			add(g, c.Kind == "score" || c.Kind == "overall")
			categoriesClaimed = categoriesClaimed || c.Kind == "categories"
		}
	}
	add(f.figure(Claim{}, Side{Run: name}), false)
	for _, category := range slices.Sorted(maps.Keys(run.Categories)) {
		add(f.figure(Claim{Slice: category}, run.Categories[category].side(name)), categoriesClaimed)
	}
	for _, metric := range slices.Sorted(maps.Keys(run.Scores)) {
		add(f.figure(Claim{Metric: metric}, run.Scores[metric].side(name)), false)
	}
	return all
}

func (t Total) side(run string) Side {
	return Side{run, Figure{Score: t.Score, Right: t.Right, N: t.N}}
}

// misstatements returns a verdict on each stated total that the rows contradict and no claim is about.
// Rows take the place of totals, so these would otherwise pass unseen.
func (a *Audit) misstatements() (found []Verdict) {
	for _, run := range a.Study.Runs {
		for _, s := range lists.Filter(a.File.statements(run.Name), func(s statement) bool { return !s.claimed }) {
			t := a.trial(Claim{ID: "total-" + strconv.Itoa(len(found)+1), Kind: "score", Run: s.Side}, "")
			// A run's score in percent says nothing of a cost or a rating that a claim is about.
			if t.a.ownUnits && (t.a.Score == "" || t.a.Score.isPercent()) {
				continue
			}
			// An n that is near enough to pair by is no misstatement, nor is that of the shared questions.
			if t.a.Right == nil && (a.File.On != "" || muchTheSame(t.a.N, t.measure(t.a).N)) {
				t.a.N = 0
			}
			// With `on: all`, a total may be of either set of questions.
			differs := func(v Verdict) bool { return v.Verdict == Contradicted || v.asks }
			holdsOnAll := !differs(t.score())
			t.a.rows = run
			if v := t.score(); differs(v) && !holdsOnAll && t.err == nil {
				v = t.describe(v)
				v.subject = "the stated total of " + run.Name
				found = append(found, v)
			}
		}
	}
	return found
}
