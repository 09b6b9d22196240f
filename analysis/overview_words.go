package analysis

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/words"
)

// A Remark is a sentence or two of an overview, with what it is about.
type Remark struct {
	Topic string // a few words to set before it
	Text  string

	Metric string            // if it is not the headline
	A, B   string            // the runs that it compares, if any
	Labels map[string]string // by field, of the slice that it keeps to
}

// gapsWithinShown keeps an overview to what can be read at a glance.
const gapsWithinShown = 3

// MeanText writes the score alone, as in 88.0%.
func (s Score) MeanText() string { return s.scale.value(s.Mean) }

// Headline says in one sentence who leads, and whether the lead is real. It is empty without scores.
func (o Overview) Headline() string {
	switch {
	case len(o.Rows) == 0:
		return ""
	case len(o.Rows) > 1 && len(o.Unranked) > 0:
		return fmt.Sprintf("Of the %d runs that can be ranked together, %s", len(o.Rows), o.whoLeads())
	}
	return o.whoLeads()
}

func (o Overview) whoLeads() string {
	best := o.Rows[0]
	if len(o.Rows) == 1 {
		return fmt.Sprintf("%s scores %s on %s.", best.Run, best.MeanText(), best.Metric)
	}
	if tied := lists.Filter(o.Rows, func(r Standing) bool { return r.Rank == 1 }); len(tied) > 1 {
		names := lists.Map(tied, func(r Standing) string { return r.Run })
		return fmt.Sprintf("%s tie for first on %s, at %s.", words.Some(names), best.Metric, best.MeanText())
	}
	leads := fmt.Sprintf("%s leads on %s with %s", best.Run, best.Metric, best.MeanText())
	if o.direction == Undirected {
		leads = fmt.Sprintf("%s has the highest %s, %s", best.Run, best.Metric, best.MeanText())
	}
	if open := o.rivalsThatAre(Undecided, Worse); open != nil {
		return fmt.Sprintf("%s, but its lead over %s could be chance.", leads, words.Some(open))
	}
	if level := o.rivalsThatAre(Equivalent); level != nil {
		return fmt.Sprintf("%s, but is within the margin of %s.", leads, words.Some(level))
	}
	if untested := o.rivalsThatAre(""); untested != nil {
		return fmt.Sprintf("%s, but could not be compared with %s.", leads, words.Some(untested))
	}
	return leads + ", and the lead is larger than chance would explain."
}

// rivalsThatAre names, best first, the runs against which the leader has one of the verdicts.
func (o Overview) rivalsThatAre(verdicts ...string) (names []string) {
	for _, rival := range o.Rows[1:] {
		if slices.Contains(verdicts, o.verdict(o.Rows[0].Run, rival.Run)) {
			names = append(names, rival.Run)
		}
	}
	return names
}

// Warning gives the gravest warning and counts the others. It is empty if there is none.
func (o Overview) Warning() string {
	if len(o.Warnings) == 0 {
		return ""
	}
	worst := o.Warnings[0]
	same := lists.Filter(o.Warnings, func(f Finding) bool { return f.Code == worst.Code && f.Message == worst.Message })
	text := worst.Message + "."
	if worst.Run != "" && len(o.Rows)+len(o.Unranked) > 1 {
		text = words.Some(lists.Map(same, func(f Finding) string { return f.Run })) + ": " + text
	}
	if others := len(o.Warnings) - len(same); others > 0 {
		text += fmt.Sprintf(" There %s %s.", words.Plural(others, "is", "are"), words.Count(others, "more warning"))
	}
	return text
}

// Notes say which questions the scores are on, where that is not all of them.
func (o Overview) Notes() (notes []string) {
	if o.kept != "" {
		notes = append(notes, o.kept)
	}
	if o.narrowedTo > 0 {
		notes = append(notes, fmt.Sprintf("Ranked on the %s that count in every ranked run.",
			words.Count(o.narrowedTo, "question")))
	}
	if o.direction == LowerIsBetter {
		notes = append(notes, "Lower is better.")
	} else if o.direction == Undirected && len(o.Rows) > 1 {
		notes = append(notes, "Whether a higher "+o.Rows[0].Metric+" is better is not known; the highest comes first.")
	}
	if o.options.Average == "categories" {
		notes = append(notes, "Each is the plain mean of its categories.")
	}
	if o.options.On == "all" {
		notes = append(notes, "A question that a run lacks counts as a failure.")
	}
	if o.quoted {
		notes = append(notes, "Only runs with rows are ranked; quoted totals are in the tables below.")
	}
	if len(o.Unranked) > 0 {
		notes = append(notes, "A run without a rank is on other questions or has another metric.")
	}
	return notes
}

// Remarks give the evidence for the headline, the gaps within slices, and the limits of the questions.
func (o Overview) Remarks() []Remark {
	return slices.Concat(o.onLead(), o.onBaseline(), o.onUnranked(), o.onGapsWithin(), o.onSlices(), o.onQuestions())
}

// gapInWords gives the size of a gap and its evidence, as seen from the run that is ahead.
func (c Comparison) gapInWords() (size, evidence string) {
	if c.Delta < 0 {
		c = c.fromOtherSide()
	}
	evidence = fmt.Sprintf("%s interval %s; p = %s", words.Level(c.Confidence),
		words.Span(c.scale.gap, c.Low, c.High), words.P(c.PAdjusted))
	if c.Family > 1 {
		evidence += ", allowing for " + words.Count(c.Family, "comparison")
	}
	return c.scale.amount(c.Delta), evidence
}

func (o Overview) onLead() []Remark {
	if len(o.Lead) == 0 {
		return nil
	}
	next := o.Lead[0]
	size, evidence := next.gapInWords()
	gap := fmt.Sprintf("The gap to %s is %s on %s (%s)", next.B, size, words.Count(next.N, "question"), evidence)
	var text string
	beaten, tied := o.rivalsThatAre(Better), o.Rows[1].Rank == 1
	switch verdict := directed(next.Verdict); {
	case verdict == Better && len(beaten) == len(o.Rows)-1:
		text = "Yes. " + gap + ", which is statistically significant."
	case verdict == Better:
		text = "In part. " + gap + ", which is statistically significant."
	case verdict == Worse:
		text = fmt.Sprintf("No. On the %s that it shares with %s, it is %s behind (%s).",
			words.Count(next.N, "question"), next.B, size, evidence)
	case tied:
		text = fmt.Sprintf("There is none. %s and %s have the same score on %s (%s).",
			next.A, next.B, words.Count(next.N, "question"), evidence)
	case verdict == Equivalent:
		text = "No. " + gap + ", which is within the margin of " + next.scale.amount(next.margin) + "."
	default:
		text = "Not established. " + gap + ". That is not significant, nor does it show that they are equal."
	}
	if len(o.Rows) > 2 && len(beaten) > 0 && !tied {
		share := words.Int(len(beaten)) + " of the"
		if len(beaten) == len(o.Rows)-1 {
			share = "each of the"
		}
		text += fmt.Sprintf(" The leader is significantly ahead of %s %d others.", share, len(o.Rows)-1)
	}
	return []Remark{{Topic: "Is the lead real?", Text: text, A: next.A, B: next.B}}
}

func (o Overview) onBaseline() []Remark {
	var sentences []string
	for _, kind := range []struct{ verdict, lead string }{
		{Better, "Significantly better"}, {Worse, "Significantly worse"},
		{Higher, "Significantly higher"}, {Lower, "Significantly lower"},
		{Equivalent, "Within the margin"}, {Undecided, "Undecided"},
	} {
		found := lists.Filter(o.Baseline, func(c Comparison) bool { return c.Verdict == kind.verdict })
		gaps := lists.Map(found, func(c Comparison) string { return c.A + " (" + c.scale.gap(c.Delta) + ")" })
		if len(gaps) > 0 {
			sentences = append(sentences, kind.lead+": "+words.Some(gaps)+".")
		}
	}
	if sentences == nil {
		return nil
	}
	return []Remark{{Topic: "Against " + o.Baseline[0].B, Text: strings.Join(sentences, " ")}}
}

func (o Overview) onUnranked() []Remark {
	return lists.Map(o.Apart, func(c Comparison) Remark {
		size, evidence := c.gapInWords()
		text := fmt.Sprintf("The gap between %s and %s is %s (%s), which is ", c.A, c.B, size, evidence)
		if !c.Significant() {
			text += "not "
		}
		return Remark{Topic: "On " + c.Metric, Text: text + "significant.", Metric: c.Metric, A: c.A, B: c.B}
	})
}

// onGapsWithin gives the gaps that the overall scores hide, or else the largest between the first two runs.
func (o Overview) onGapsWithin() (remarks []Remark) {
	switch {
	case o.skippedWithin:
		by := option.Either("--by category", "Study.CompareBy")
		return []Remark{{Topic: "By category", Text: "Not tested, for the time it takes; " + by + " does it."}}
	case o.comparedWithin == 0:
		return nil
	case len(o.Within) == 0:
		return []Remark{{Topic: "By " + o.by, Text: "No gap is significant."}}
	}
	hidden := o.hiddenWithin
	shown := min(hidden, gapsWithinShown)
	if hidden == 0 && o.lowerPlace(o.Within[0]) == 1 {
		shown = 1
	}
	for _, c := range o.Within[:shown] {
		size, evidence := c.gapInWords()
		text := fmt.Sprintf("%s is ahead of %s by %s on %s (%s)",
			c.A, c.B, size, words.Count(c.N, "question"), evidence)
		switch o.verdict(c.A, c.B) {
		case Worse:
			text += ", though overall it is behind"
		case Undecided, Equivalent:
			text += ", though overall the two cannot be told apart"
		}
		remarks = append(remarks, Remark{
			Topic: "Within " + o.sliceName(c.Slice), Text: text + ".", A: c.A, B: c.B, Labels: o.labelsOf(c.Slice),
		})
	}
	if o.significantWithin > shown {
		text := fmt.Sprintf("%s of the %s gaps %s significant", words.Int(o.significantWithin),
			words.Int(o.comparedWithin), words.Plural(o.significantWithin, "is", "are"))
		if hidden == 0 {
			text += ", and none goes against the overall verdicts"
		}
		if text += "."; !o.asked {
			text += " " + option.Either("An audit with --by "+o.by, "Study.CompareBy") + " lists each."
		}
		remarks = append(remarks, Remark{Topic: "By " + o.by, Text: text})
	}
	return remarks
}

// labelsOf divides a slice's name among the fields that made it, or returns nil if it cannot.
func (o Overview) labelsOf(slice string) map[string]string {
	labels := strings.SplitN(slice, labelSeparator, len(o.fields))
	if len(labels) != len(o.fields) {
		return nil
	}
	byField := map[string]string{}
	for i, field := range o.fields {
		byField[field] = labels[i]
	}
	return byField
}

// sliceName adds the field's name where a label such as 3 or true would not stand alone.
func (o Overview) sliceName(label string) string {
	if o.by == "category" && strings.Trim(label, "0123456789") != "" {
		return label
	}
	return o.by + " " + label
}

func (o Overview) onSlices() []Remark {
	if len(o.Slices) < 2 {
		return nil
	}
	byMean := func(a, b Score) int { return cmp.Compare(a.Mean, b.Mean) }
	low, high := slices.MinFunc(o.Slices, byMean), slices.MaxFunc(o.Slices, byMean)
	text := fmt.Sprintf("Its score runs from %s on %s to %s on %s.",
		low.Text(), o.sliceName(low.Slice), high.Text(), o.sliceName(high.Slice))
	return []Remark{{Topic: "By " + o.by, Text: text}}
}

func (o Overview) onQuestions() (remarks []Remark) {
	if len(o.ceilings) > 0 {
		names := lists.Map(o.ceilings, func(c Ceiling) string { return c.Metric })
		text := fmt.Sprintf("%s %s saturated: too little is left above the best run to show a better one.",
			words.Some(names), words.Plural(len(names), "is", "are"))
		remarks = append(remarks, Remark{Topic: "Room to improve", Text: text})
	}
	if len(o.leaks) > 0 {
		p := slices.MaxFunc(o.leaks, func(a, b Probe) int { return cmp.Compare(a.Mean-a.Chance, b.Mean-b.Chance) })
		text := fmt.Sprintf("Picking the %s option scores %s on %s questions, against %s by chance.",
			p.Rule, words.Percent(p.Mean), p.Slice, words.Percent(p.Chance))
		remarks = append(remarks, Remark{Topic: "Answerable blind", Text: text})
	}
	return remarks
}
