package claims

import (
	"cmp"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/words"
)

// probes runs the blind rules on the claim's questions under a tie rule.
func (t *trial) probes(ties string) analysis.Probes {
	study := t.study(t.a)
	study.Options.Ties = ties
	probes := study.Probes()
	if len(probes.Rows) == 0 {
		t.fail(probes.Err, "%s has no multiple-choice options; point the claim at the file of questions", t.a.name)
	}
	for _, name := range append([]string{cmp.Or(t.a.category, analysis.All)}, t.Except...) {
		if !slices.ContainsFunc(probes.Rows, func(p analysis.Probe) bool { return p.Slice == name }) {
			t.fail(nil, "%s has no category %q; `audit` on the file lists them", t.a.name, name)
		}
	}
	return probes
}

// covers reports whether the claim is about a slice: every category but those excepted, or just the one named.
func (t *trial) covers(slice string) bool {
	if t.Except != nil || t.Kind == "no-leak" && t.a.Slice == "" {
		return !slices.Contains(t.Except, slice) && (slice != analysis.All || t.Except == nil)
	}
	return slice == cmp.Or(t.a.category, analysis.All)
}

func credit(p analysis.Probe) string {
	return fmt.Sprintf("%s (%s/%s)", words.Percent(p.Mean), words.Number(p.Mean*float64(p.N)), words.Int(p.N))
}

func (t *trial) blind() Verdict {
	d := t.a
	if d.rows == nil && t.Value != "" && t.Except == nil {
		d.Right, d.Score, d.Metric = nil, "", "a blind rule's credit" // shared ties make it no whole count
		return attainable(t.Value.rate(), d).also("Only the questions with their options could confirm it")
	} else if d.rows == nil {
		return verdict(Unchecked, "It needs the questions with their options")
	}
	isClaimed := func(p analysis.Probe) bool { return p.Rule == t.Rule && t.covers(p.Slice) }
	rows := lists.Filter(t.probes(t.TieRule).Rows, isClaimed)
	if len(rows) == 0 {
		t.fail(nil, "the rule %s does not apply to these questions", t.Rule)
		return Verdict{}
	}
	low, high, text := t.bounds(Number.rate)
	byMean := func(a, b analysis.Probe) int { return cmp.Compare(a.Mean, b.Mean) }
	weakest, strongest := slices.MinFunc(rows, byMean), slices.MaxFunc(rows, byMean)
	facts := fmt.Sprintf("The %s option scores %s on %s questions", t.Rule, credit(strongest), strongest.Slice)
	if len(rows) > 1 {
		facts = fmt.Sprintf("The %s option scores from %s to %s in those %d categories",
			t.Rule, words.Percent(weakest.Mean), words.Percent(strongest.Mean), len(rows))
	}
	// The widest that any way of breaking ties could make it.
	possible := !slices.ContainsFunc(rows, func(p analysis.Probe) bool { return p.Most < low || p.Least > high })
	tiesAreSettled := t.TieRule != "" || strongest.Least == strongest.Most || t.Value != ""
	switch {
	case weakest.Mean >= low && strongest.Mean <= high && tiesAreSettled:
		return verdict(Confirmed, "%s, against %s by chance", facts, words.Percent(strongest.Chance))
	case possible && t.TieRule == "":
		return verdict(Consistent, "%s with ties shared, and %s lies within what other tie rules give, "+
			"which for %s is %s to %s",
			facts, text, strongest.Slice, words.Percent(strongest.Least), words.Percent(strongest.Most))
	}
	return verdict(Contradicted, "%s, not %s", facts, text)
}

// noLeak checks that no blind rule beats chance outside the excepted categories.
func (t *trial) noLeak() Verdict {
	if t.a.rows == nil {
		return verdict(Unchecked, "It needs the questions with their options")
	}
	probes := t.probes("")
	leaks := lists.Filter(probes.Rows, func(p analysis.Probe) bool { return p.Leaks && t.covers(p.Slice) })
	if len(leaks) == 0 {
		return verdict(Confirmed, "None of the blind rules beats chance there, after Holm's correction for %d probes",
			len(probes.Rows))
	}
	slices.SortStableFunc(leaks, func(a, b analysis.Probe) int { return cmp.Compare(b.Mean, a.Mean) })
	rule := leaks[0].Rule
	ofCategories := lists.Filter(leaks, func(p analysis.Probe) bool { return p.Slice != analysis.All })
	if len(ofCategories) > 0 {
		leaks, rule = ofCategories, ofCategories[0].Rule
	}
	const shown = 3
	leaks = lists.Filter(leaks, func(p analysis.Probe) bool { return p.Rule == rule })
	leaks = leaks[:min(len(leaks), shown)]
	places := lists.Map(leaks, func(p analysis.Probe) string { return credit(p) + " on " + p.Slice })
	v := verdict(Contradicted, "The %s option scores significantly above chance: %s", rule, words.All(places))
	v.Basis = FromRows

	overall := func(p analysis.Probes) float64 {
		return p.Rows[slices.IndexFunc(p.Rows, func(p analysis.Probe) bool { return p.Rule == rule })].Mean
	}
	shared, against := overall(probes), ""
	if floor, known := t.total(t.b); known && !t.b.ownUnits && !t.b.unknownScale() {
		against = fmt.Sprintf(", against the %s of %s", floor.text, t.b.name)
	}
	return v.also("Over all questions it scores %s (%s with ties to the earliest letter)%s",
		words.Percent(shared), words.Percent(overall(t.probes("first"))), against)
}

// understated checks that the flaws which a blind rule finds lie only in the categories that are said
// to hold a score down. One elsewhere could have raised it.
func (t *trial) understated() Verdict {
	v := t.noLeak()
	switch v.Verdict {
	case Confirmed:
		v.Verdict, v.Basis = Consistent, FromRows
		return v.also("Only the run's own rows could show that its score is held down")
	case Contradicted:
		v.Verdict = Unsupported
		return v.also("Those flaws could raise a score, so the net effect could go either way")
	}
	return v
}

// labelLength is that of an option's label, such as "(a) ".
const labelLength = 4

func (t *trial) length() Verdict {
	if t.a.rows == nil {
		return verdict(Unchecked, "It needs the questions with their options")
	}
	var right, wrong []float64
	for _, row := range t.probes("").Lengths() {
		if t.a.covers(row.Category) {
			right, wrong = append(right, row.Right...), append(wrong, row.Wrong...)
		}
	}
	measure := func(label float64) float64 {
		right, wrong := stat.Mean(right, nil)+label, stat.Mean(wrong, nil)+label
		return map[string]float64{"right": right, "wrong": wrong, "ratio": wrong / right}[t.Of]
	}
	bare, labelled := measure(0), measure(labelLength)
	facts := fmt.Sprintf("The %s options average %s characters without their labels and %s with them",
		t.Of, words.Number(bare), words.Number(labelled))
	if t.Of == "ratio" {
		facts = fmt.Sprintf("The wrong options are %s times as long as the right ones without their labels and "+
			"%s with them",
			words.Fixed(bare, 2), words.Fixed(labelled, 2))
	}
	low, high, text := t.bounds(Number.amount)
	switch {
	case bare >= low && bare <= high, labelled >= low && labelled <= high:
		return verdict(Confirmed, "%s", facts).routine("Lengths that the rows give")
	case max(bare, labelled) >= low && min(bare, labelled) <= high:
		return verdict(Consistent, "%s, and %s lies between", facts, text)
	}
	return verdict(Contradicted, "%s, not %s", facts, text)
}
