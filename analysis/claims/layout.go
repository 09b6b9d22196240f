package claims

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/analysis/internal/result"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/table"
	"github.com/assay/assay/internal/words"
)

// Title returns the report's title, or else its name.
func (a Audit) Title() string { return cmp.Or(a.File.Title, a.File.label()) }

// Summary counts the verdicts, as in "3 confirmed, 1 unsupported".
func (a Audit) Summary() string {
	var parts []string
	for _, outcome := range verdicts {
		if n := len(a.given(outcome)); n > 0 {
			parts = append(parts, words.Int(n)+" "+outcome)
		}
	}
	return strings.Join(parts, ", ")
}

func (a Audit) given(outcome string) []Verdict {
	return lists.Filter(a.Rows, func(v Verdict) bool { return v.Verdict == outcome })
}

// Ordered returns the verdicts with what does not stand first, then what is unchecked, and the routine last.
func (a Audit) Ordered() []Verdict {
	ordered := slices.Clone(a.Rows)
	slices.SortStableFunc(ordered, func(v, w Verdict) int {
		if v.Fails() && w.Fails() {
			return w.rank() - v.rank()
		}
		return v.part() - w.part()
	})
	return ordered
}

var parts = []string{"Does not stand as worded", "Cannot be checked", "Allowed, but not shown", "Holds", "Routine"}

// part returns the index of the part of a report that the verdict belongs in.
func (v Verdict) part() int {
	switch {
	case v.Fails():
		return 0
	case !v.stands():
		return 1
	case v.Routine:
		return 4
	case v.Basis == TotalsAllow:
		return 2
	}
	return 3
}

// Heading names the part of a report that the verdict belongs in. [Audit.Ordered] keeps each part together.
func (v Verdict) Heading() string { return parts[v.part()] }

// Tone returns the colour of the verdict's word.
func (v Verdict) Tone() table.Tone { return tones[v.Verdict] }

// Opening says in two or three sentences what stands and what does not.
func (a Audit) Opening() string {
	sentences := []string{a.sayStanding(), a.sayFailing()}
	if unchecked := a.given(Unchecked); len(unchecked) > 0 {
		sentences = append(sentences, fmt.Sprintf("%s cannot be checked on this evidence (%s).",
			words.Int(len(unchecked)), subjects(unchecked)))
	}
	return strings.Join(sentences, " ")
}

func subjects(list []Verdict) string {
	const most = 5
	names := lists.Map(list, func(v Verdict) string { return v.subject })
	if len(names) > most {
		return words.Some(names)
	}
	return words.All(names)
}

// saySumming says how a table's Overalls are made, which is what stands of it when there are no rows.
func (a Audit) saySumming() string {
	var clauses []string
	for rest := lists.Filter(a.Rows, func(v Verdict) bool { return v.summed != "" }); len(rest) > 0; {
		way := rest[0].summed
		isAlike := func(v Verdict) bool { return v.summed == way }
		names := lists.Map(lists.Filter(rest, isAlike), func(v Verdict) string { return v.row })
		clauses, rest = append(clauses, way+" for "+words.Some(names)), slices.DeleteFunc(rest, isAlike)
	}
	if clauses == nil {
		return ""
	}
	return "The Overall adds up as " + strings.Join(clauses, ", and as ") + "."
}

func (a Audit) sayStanding() string {
	if sentence := a.saySumming(); sentence != "" && len(a.Study.Runs) == 0 {
		return sentence
	}
	var clauses []string
	for _, basis := range []struct{ name, one, many string }{
		{FromRows, "holds by the rows", "hold by the rows"},
		{TotalsProve, "is proved by the totals", "are proved by the totals"},
		{TotalsAllow, "is only allowed by the totals", "are only allowed by the totals"},
	} {
		if n := len(lists.Filter(a.Rows, func(v Verdict) bool { return v.stands() && v.Basis == basis.name })); n > 0 {
			clauses = append(clauses, words.Int(n)+" "+words.Plural(n, basis.one, basis.many))
		}
	}
	return fmt.Sprintf("Of %s, %s.", words.Count(len(a.Rows), "claim"),
		cmp.Or(words.All(clauses), "none is shown to hold"))
}

func (a Audit) sayFailing() string {
	failing := len(lists.Filter(a.Rows, Verdict.Fails))
	if failing == 0 {
		return "Nothing here goes against any claim."
	}
	var clauses []string
	for _, outcome := range []string{Contradicted, Incomparable, Unsupported} {
		list := a.given(outcome)
		if len(list) == 0 {
			continue
		}
		// The worst is quoted, so that the opening says what it is about.
		if worst := &list[0]; clauses == nil && worst.row == "" {
			worst.subject = fmt.Sprintf("“%s” (%s)", worst.Says, worst.subject)
		}
		clause := subjects(list) + words.Plural(len(list), " is ", " are ") + outcome
		if len(list) == 1 && list[0].because != "" {
			clause += ", as " + list[0].because
		}
		clauses = append(clauses, clause)
	}
	return fmt.Sprintf("%s %s not stand as worded: %s.", words.Count(failing, "claim"),
		words.Plural(failing, "does", "do"), strings.Join(clauses, "; "))
}

// Notes returns what bears on the report as a whole: how its table was read, the evidence that is
// not at hand, and warnings on the rows.
func (a Audit) Notes() []string {
	notes := slices.Concat(a.placingNotes(), a.File.table.Notes, a.metricNotes)
	for _, fault := range a.File.table.Faults {
		notes = append(notes, fmt.Sprintf("One table is not checked, for a fault on %v.", fault))
	}
	notes = append(notes, a.missingNotes()...)
	for _, w := range a.warnings {
		notes = append(notes, fmt.Sprintf("In the rows of %s, %s [%s].", a.File.called(w.Run), w.Message, w.Code))
	}
	return notes
}

func (a Audit) missingNotes() []string {
	if len(a.Missing) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("The rows of %s are not at hand, so totals stand in. To check the rows, %s.",
		words.Some(a.Missing), a.remedy(a.Missing[0]))}
}

var tones = map[string]table.Tone{
	Confirmed: table.Good, Unsupported: table.Alert, Incomparable: table.Alert, Contradicted: table.Bad,
}

// Table lays out the verdicts, with what does not stand first.
func (a Audit) Table() analysis.Table {
	if a.Err != nil {
		return result.Failed(a.Err)
	}
	t := table.New("", "id", "verdict", "claim, reason and evidence")
	t.Entries = true
	if a.excerpt {
		for _, v := range a.Rows {
			v.addTo(&t)
		}
		return t
	}
	t.Title, t.Lead = a.Title(), a.Opening()
	const fewRoutine = 3 // so few take no more room in full
	routine := lists.Filter(a.Rows, func(v Verdict) bool { return v.Routine })
	folded := !a.Unfolded && len(routine) > fewRoutine
	part := -1
	for _, v := range a.Ordered() {
		if v.part() != part {
			part = v.part()
			t.Add(parts[part])
		}
		if !v.Routine || !folded {
			v.addTo(&t)
		}
	}
	if t.Note("%s.", a.Summary()); folded {
		fold(&t, routine)
		t.Note("%s gives the routine claims in full.", option.Unfolded)
	}
	if source := cmp.Or(a.File.Source, a.File.Address); source != "" {
		t.Note("Claims are paraphrased from: %s", source)
	}
	for _, note := range a.Notes() {
		t.Note("%s", note)
	}
	return t
}

// addTo gives a verdict its lines: the claim, its reason and its evidence.
func (v Verdict) addTo(t *table.Table) {
	claim := v.Says
	if !strings.Contains(words.Bare(claim), words.Bare(v.System)) {
		claim = v.System + ": " + claim
	}
	cells := t.Add(v.ID, v.Verdict, claim)
	cells[1].Tone, cells[2].Bold = tones[v.Verdict], true
	t.Add("", v.Grounds(), v.Reason)
	var files []string
	for _, s := range v.Evidence {
		if text := s.String(); !slices.Contains(files, text) {
			files = append(files, text)
		}
	}
	if files != nil {
		t.Add("", "", "Evidence: "+strings.Join(files, "; "))
	}
}

// String names the file and its part in a verdict.
func (s Source) String() string {
	text := s.File
	switch {
	case s.Line > 0:
		text = fmt.Sprintf("line %d of %s", s.Line, filepath.Base(s.File))
	case s.Role != "rows":
		text = s.Role + " from " + text
	}
	if !s.AtHand {
		text += " (not at hand)"
	}
	return text
}

// fold lists routine verdicts by what they have in common.
func fold(t *table.Table, routine []Verdict) {
	for len(routine) > 0 {
		first := routine[0]
		isAlike := func(v Verdict) bool {
			return v.gist == first.gist && v.Verdict == first.Verdict && v.Basis == first.Basis
		}
		names := lists.Map(lists.Filter(routine, isAlike), func(v Verdict) string { return cmp.Or(v.row, v.ID) })
		t.Add("", first.Verdict, first.gist+": "+words.All(names)+".")[1].Tone = tones[first.Verdict]
		routine = slices.DeleteFunc(routine, isAlike)
	}
}

// Frame returns the rows at full precision.
func (a Audit) Frame() dataframe.DataFrame { return result.Frame(a.Rows, a.Err) }

// String returns the table as text.
func (a Audit) String() string { return a.Table().String() }

// SimpleRender shows the table in a notebook.
func (a Audit) SimpleRender() map[string]any { return a.Table().Bundle() }
