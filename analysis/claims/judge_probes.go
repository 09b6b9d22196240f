package claims

import (
	"cmp"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/assay/assay/analysis"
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
	for _, name := range append([]string{cmp.Or(t.a.Slice, analysis.All)}, t.Except...) {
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
	return slice == cmp.Or(t.a.Slice, analysis.All)
}

func credit(p analysis.Probe) string {
	return fmt.Sprintf("%s (%s/%s)", words.Percent(p.Mean), words.Number(p.Mean*float64(p.N)), words.Int(p.N))
}

func (t *trial) blind() Verdict {
	d := t.a
	if d.rows == nil && t.Value != "" && t.Except == nil {
		d.Right, d.Score, d.Metric = nil, "", "a blind rule's credit" // shared ties make it no whole count
		return attainable(t.Value.rate(), d)
	} else if d.rows == nil {
		return verdict(Unchecked, "it needs the questions with their options")
	}
	rows := slices.DeleteFunc(t.probes(t.TieRule).Rows, func(p analysis.Probe) bool { return p.Rule != t.Rule || !t.covers(p.Slice) })
	if len(rows) == 0 {
		t.fail(nil, "the rule %s does not apply to these questions", t.Rule)
		return Verdict{}
	}
	low, high, text := t.bounds(Number.rate)
	byMean := func(a, b analysis.Probe) int { return cmp.Compare(a.Mean, b.Mean) }
	weakest, strongest := slices.MinFunc(rows, byMean), slices.MaxFunc(rows, byMean)
	facts := fmt.Sprintf("the %s option scores %s on %s questions", t.Rule, credit(strongest), strongest.Slice)
	if len(rows) > 1 {
		facts = fmt.Sprintf("the %s option scores from %s to %s in those %d categories", t.Rule, words.Percent(weakest.Mean), words.Percent(strongest.Mean), len(rows))
	}
	// The widest that any way of breaking ties could make it.
	possible := !slices.ContainsFunc(rows, func(p analysis.Probe) bool { return p.Most < low || p.Least > high })
	switch {
	case weakest.Mean >= low && strongest.Mean <= high && (t.TieRule != "" || strongest.Least == strongest.Most || t.Value != ""):
		return verdict(Confirmed, "%s, against %s by chance", facts, words.Percent(strongest.Chance))
	case possible && t.TieRule == "":
		return verdict(Consistent, "%s with ties shared, and %s lies within what other tie rules give, which for %s is %s to %s",
			facts, text, strongest.Slice, words.Percent(strongest.Least), words.Percent(strongest.Most))
	}
	return verdict(Contradicted, "%s, not %s", facts, text)
}

// noLeak checks that no blind rule beats chance outside the excepted categories.
func (t *trial) noLeak() Verdict {
	if t.a.rows == nil {
		return verdict(Unchecked, "it needs the questions with their options")
	}
	probes := t.probes("")
	leaks := slices.DeleteFunc(slices.Clone(probes.Rows), func(p analysis.Probe) bool { return !p.Leaks || !t.covers(p.Slice) })
	if len(leaks) == 0 {
		return verdict(Confirmed, "none of the blind rules beats chance there, after Holm's correction for %d probes", len(probes.Rows))
	}
	slices.SortStableFunc(leaks, func(a, b analysis.Probe) int { return cmp.Compare(b.Mean, a.Mean) })
	rule := leaks[0].Rule
	var places []string
	for _, p := range leaks {
		if p.Rule == rule && p.Slice != analysis.All {
			places = append(places, credit(p)+" on "+p.Slice)
		}
	}
	overall := func(p analysis.Probes) analysis.Probe {
		return p.Rows[slices.IndexFunc(p.Rows, func(p analysis.Probe) bool { return p.Rule == rule })]
	}
	if places = places[:min(len(places), 3)]; len(places) > 0 {
		places[len(places)-1] += ","
	}
	shared := overall(probes).Mean
	reason := fmt.Sprintf("the %s option scores %s overall (%s with ties to the earliest letter)", rule, words.Percent(shared), words.Percent(overall(t.probes("first")).Mean))
	if floor, known := t.total(t.b); known && !t.b.ownUnits && !t.b.unknownScale() {
		reason += fmt.Sprintf(", %s the %s of %s", map[bool]string{true: "above", false: "not above"}[shared > floor.mean], floor.text, t.b.name)
	}
	if len(places) > 0 && overall(probes).Leaks {
		reason += ", and " + words.All(places) + " all significantly above chance"
	} else if len(places) > 0 {
		reason += ", but " + words.All(places) + " which is significantly above chance"
	}
	return verdict(Contradicted, "%s", reason)
}

// labelLength is that of an option's label, such as "(a) ".
const labelLength = 4

func (t *trial) length() Verdict {
	if t.a.rows == nil {
		return verdict(Unchecked, "it needs the questions with their options")
	}
	var right, wrong []float64
	for _, row := range t.probes("").Lengths() {
		if t.a.Slice == "" || row.Category == t.a.Slice {
			right, wrong = append(right, row.Right...), append(wrong, row.Wrong...)
		}
	}
	measure := func(label float64) float64 {
		right, wrong := stat.Mean(right, nil)+label, stat.Mean(wrong, nil)+label
		return map[string]float64{"right": right, "wrong": wrong, "ratio": wrong / right}[t.Of]
	}
	bare, labelled := measure(0), measure(labelLength)
	facts := fmt.Sprintf("the %s options average %s characters without their labels and %s with them", t.Of, words.Number(bare), words.Number(labelled))
	if t.Of == "ratio" {
		facts = fmt.Sprintf("the wrong options are %s times as long as the right ones without their labels and %s with them", words.Fixed(bare, 2), words.Fixed(labelled, 2))
	}
	low, high, text := t.bounds(Number.amount)
	switch {
	case bare >= low && bare <= high || labelled >= low && labelled <= high:
		return verdict(Confirmed, "%s", facts)
	case max(bare, labelled) >= low && min(bare, labelled) <= high:
		return verdict(Consistent, "%s, and %s lies between", facts, text)
	}
	return verdict(Contradicted, "%s, not %s", facts, text)
}
