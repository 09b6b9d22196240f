package analysis

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/assay/assay/analysis/internal/estimate"
	"github.com/assay/assay/analysis/internal/metric"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/words"
)

// mostColumns is how many values of a field a table takes.
const mostColumns = 200

func tooManyColumns(field string, n int) error {
	return fmt.Errorf("%w: %s has %s values, and a table takes %d; narrow them with %s, or list them with %s",
		ErrNoTable, field, words.Int(n), mostColumns, option.Where, option.By)
}

func capitalised(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// inPrint spells a metric as papers do.
func inPrint(name string) string {
	family, depth, hasDepth := strings.Cut(name, "@")
	switch family {
	case "mrr", "map", "f1", "bleu", "wer":
		family = strings.ToUpper(family)
	case "ndcg":
		family = "nDCG"
	case "squad_em", "squad_f1":
		family = "SQuAD " + strings.ToUpper(strings.TrimPrefix(family, "squad_"))
	default:
		family = capitalised(plainName(family))
	}
	if hasDepth {
		return family + "@" + depth
	}
	return family
}

// subject says what the table is of.
func (s wideView) subject() string {
	text := "Scores"
	if s.Metric != "" {
		text = inPrint(s.Metric)
	}
	if !slices.ContainsFunc(s.scoreColumns(), func(c columnKey) bool { return !s.inPercent(c) }) {
		text += " (%)"
	}
	if benchmark := s.Rows[0].Benchmark; s.By == ByBenchmark && len(s.scoreColumns()) == 1 && benchmark != "" {
		return text + " on " + benchmark
	}
	if s.Benchmark != "" {
		text += " on " + s.Benchmark
	}
	if s.By != ByMetric && len(s.scoreColumns()) > 1 {
		text += ", by " + plainName(s.By)
	}
	return text
}

// annotate gives the table its title, and the notes that together make a caption.
func (s wideView) annotate(t *Table) {
	t.Title = s.subject()
	t.Caption = cmp.Or(s.Style.Caption, t.Title+".")
	t.Label = cmp.Or(s.Style.Label, s.Benchmark+" "+s.Metric+" by "+s.By)
	t.InPrint = map[string]string{}
	for _, column := range s.columns {
		if !slices.Contains(s.systems, column.name) {
			t.InPrint[column.name] = s.printName(column)
		}
	}
	if s.any(func(c Cell) bool { return c.Leading }) {
		t.Emphasis = "the " + s.bestWord() + " score and any that cannot be told from it."
	}
	notes := slices.Concat(s.markNotes(), []string{s.testNote()}, s.meanNotes(),
		[]string{s.intervalNote(), s.baselineNote()}, s.scaleNotes(), s.rowNotes())
	for _, note := range stated(notes) {
		t.Note("%s", note)
	}
	t.Hints = s.hints()
}

// hints are for whoever makes the table, and not for print.
func (s wideView) hints() []string {
	hints := stated(lists.Map(s.study.Entries, func(e Entry) string { return e.Remark }))
	hints = append(hints, s.doubtfulQuotes()...)
	if s.any(func(c Cell) bool { return c.Apart }) && !s.shared {
		hints = append(hints, fmt.Sprintf("%s keeps to the questions that every run has.", option.On.Set("shared")))
	}
	if len(s.omitted) > 0 {
		hints = append(hints, "Not shown, for lack of these scores: "+words.All(s.omitted)+".")
	}
	if s.By == ByBenchmark && len(s.scoreColumns()) > 1 && !s.main().overall {
		naming := option.Names.String()
		if len(s.study.Entries) > 0 {
			naming = "`system`"
		}
		hints = append(hints, "There is no Overall, as no system has the same kind of score on every benchmark. "+
			fmt.Sprintf("%s gives one system's runs one name, and %s one metric.", naming, option.Metrics))
	}
	return hints
}

// printName spells a column as a paper heads it.
func (s wideView) printName(column columnKey) string {
	switch {
	case s.By == ByMetric && !column.cost:
		return inPrint(column.name)
	case s.By == ByBenchmark && !column.cost:
		return column.name
	}
	printed := capitalised(plainName(column.name))
	// Two columns under one heading would be one group in a figure.
	clashes := slices.ContainsFunc(s.scoreColumns(), func(other columnKey) bool {
		return other != column && capitalised(plainName(other.name)) == printed
	})
	switch {
	case !clashes || column.overall || column.cost:
		return printed
	case column.name == Overall:
		return printed + " (" + plainName(s.By) + ")"
	}
	return column.name
}

func (s wideView) any(is func(Cell) bool) bool { return slices.ContainsFunc(s.Rows, is) }

// bestWord does not call a score best if nothing says which way is better.
func (s wideView) bestWord() string {
	if s.any(func(c Cell) bool { return c.Leading && c.direction == Undirected }) {
		return "highest"
	}
	return "best"
}

// baselineName names the baseline, or that of each benchmark if they differ.
func (s wideView) baselineName() string { return strings.Join(s.baselines, " or ") }

func (s wideView) markNotes() (notes []string) {
	if !s.Style.NoMarks && s.any(Cell.differs) {
		notes = append(notes, fmt.Sprintf("%s and %s mark a score significantly above or below %s.",
			aboveMark, belowMark, s.baselineName()))
	}
	if s.letters != nil {
		relation := "significantly beats"
		if s.bestWord() != "best" {
			relation = "is significantly above"
		}
		notes = append(notes, "Letters name the systems that a score "+relation+".")
	}
	return notes
}

// testNote names the tests, and what they were corrected for.
func (s wideView) testNote() string {
	if len(s.families) == 0 {
		return ""
	}
	var tests []string
	var pairs, withBaseline int
	for _, f := range s.families {
		tests, pairs, withBaseline = append(tests, f.tests...), max(pairs, f.pairs), max(withBaseline, f.withBaseline)
	}
	note := fmt.Sprintf("Tests are paired and two-sided (%s), at p < %g",
		strings.Join(lists.Unique(tests), ", "), s.study.rules().Alpha())
	over := "over"
	if len(s.families) > 1 {
		over = "within each benchmark, over up to"
		if s.any(func(c Cell) bool { return c.column.overall && c.Leading }) {
			over = "within each benchmark and within Overall, over up to"
		}
	}
	switch {
	case pairs == 1 && len(s.families) > 1:
		return note + ", with no correction across columns."
	case pairs == 1:
		return note + "."
	case withBaseline > 0 && withBaseline < pairs:
		return note + fmt.Sprintf(" after Holm's correction %s %s with the baseline, or %s pairs for bold.",
			over, words.Count(withBaseline, "comparison"), words.Int(pairs))
	}
	return note + fmt.Sprintf(" after Holm's correction %s %s.", over, words.Count(pairs, "comparison"))
}

// meanNotes say what the scores are means of.
func (s wideView) meanNotes() (notes []string) {
	averaged, overall := s.any(func(c Cell) bool { return c.Categories > 0 }), s.main().overall
	switch {
	case s.By == ByCategory && averaged:
		notes = append(notes, "Overall is the plain mean of the categories.")
	case averaged:
		notes = append(notes, "A score is the plain mean of its categories, if it has any.")
	case overall && s.By != ByBenchmark && s.any(Cell.measured):
		notes = append(notes, "Overall pools all questions.")
	}
	if overall && s.By == ByBenchmark {
		notes = append(notes, "Overall is the plain mean of the benchmarks.")
	}
	if s.shared {
		notes = append(notes, "Scores are on the questions that every run has.")
	}
	return notes
}

func (s wideView) intervalNote() string {
	if !s.Style.Intervals || !s.any(Cell.measured) {
		return ""
	}
	methods := lists.Map(lists.Filter(s.Rows, Cell.measured), func(c Cell) string {
		return cmp.Or(c.Basis.Interval, c.Method)
	})
	widened := ""
	if s.any(func(c Cell) bool { return c.Basis.Clustered }) {
		widened = ", widened for clusters"
	}
	return fmt.Sprintf("Brackets hold %s intervals%s (%s).",
		words.Level(s.study.rules().Confidence()), widened, strings.Join(lists.Unique(methods), "; "))
}

// baselineNote explains what the cells say of the baseline, if any does.
func (s wideView) baselineNote() string {
	var meanings []string
	for _, fact := range s.againstBaseline() {
		if s.any(func(c Cell) bool { return fact.write(c) != "" }) {
			meanings = append(meanings, fact.meaning)
		}
	}
	if meanings == nil {
		return ""
	}
	return "Against the baseline, " + s.baselineName() + ": " + words.All(meanings) + "."
}

// scaleNotes say how to read the columns that differ from what a reader would assume.
func (s wideView) scaleNotes() (notes []string) {
	var lower, inPercent []string
	for _, column := range s.scoreColumns() {
		if c := s.cells[column][0]; c.direction == LowerIsBetter {
			lower = append(lower, plainName(c.Metric))
		}
		if s.inPercent(column) {
			inPercent = append(inPercent, s.heading(column))
		}
	}
	if lower != nil {
		notes = append(notes, "Lower is better on "+words.All(lists.Unique(lower))+".")
	}
	if inPercent != nil && len(inPercent) < len(s.scoreColumns()) {
		notes = append(notes, "Percentages: "+words.All(inPercent)+".")
	}
	return notes
}

func (s wideView) rowNotes() (notes []string) {
	if s.any(func(c Cell) bool { return c.Errors > 0 }) {
		notes = append(notes, "Errors count as failures.")
	}
	if s.judges != nil && s.any(isStored) {
		notes = append(notes, "The runs' judges differ: "+words.All(s.judges)+".")
	}
	if s.any(func(c Cell) bool { return c.Cost && c.N == 0 }) && s.kept != "" {
		notes = append(notes, "Stated costs are of the whole run.")
	}
	if s.any(func(c Cell) bool { return c.Quoted && !c.Cost }) {
		note := quotedMark + " Quoted" + s.sources() + ", and not tested."
		notes = append(notes, note, s.study.quoteCaveat())
	}
	if s.any(func(c Cell) bool { return c.Apart && !c.Quoted }) {
		notes = append(notes, apartMark+" Not on all the same questions as the rest, and not tested.")
	}
	return notes
}

// quoteCaveat says what the study's options do to measured scores and cannot do to quoted ones.
func (s Study) quoteCaveat() string {
	switch narrowed := s.status().kept != "" || s.Options.On == "shared"; {
	case narrowed && s.averagesCategories():
		return "Quoted figures are of their source's questions, averaged in its own way."
	case narrowed:
		return "Quoted figures are of their source's questions."
	case s.averagesCategories():
		return "Quoted totals are averaged in their source's own way."
	}
	return ""
}

// testsOf names the tests behind a gap.
func testsOf(d estimate.Test) []string {
	test := d.Name()
	if d.Stratified() {
		test = "stratified " + test
	}
	if d.Clustered {
		return []string{test, "cluster-robust t test"}
	}
	return []string{test}
}

// isStored reports whether a score is the file's own, and so may be its judge's.
func isStored(c Cell) bool {
	family, _ := metric.Parse(c.Metric)
	return c.measured() && family.Compute == nil
}

// sources says where the quoted scores are from, and whose each source is unless all have the same.
func (s wideView) sources() string {
	quoted := lists.Filter(s.Rows, func(c Cell) bool { return c.Quoted && !c.Cost && c.Run != "" })
	sources := lists.Unique(lists.Map(quoted, func(c Cell) string { return c.source }))
	if stated(sources) == nil {
		return ""
	}
	if len(sources) == 1 {
		return " from " + sources[0]
	}
	credits := lists.Map(stated(sources), func(source string) string {
		own := lists.Filter(quoted, func(c Cell) bool { return c.source == source })
		return words.All(lists.Unique(lists.Map(own, func(c Cell) string { return c.System }))) + " from " + source
	})
	return " (" + strings.Join(credits, "; ") + ")"
}

// doubtfulQuotes points out the systems with a quoted score that no count of its category's
// questions gives. Sources name categories differently, so it may stand in the wrong column.
func (s wideView) doubtfulQuotes() (hints []string) {
	for _, system := range s.systems {
		var columns []string
		for _, c := range lists.Filter(s.of(system), isQuoted) {
			n := cmp.Or(c.N, s.usual[c.column])
			checkable := c.scale.binary && c.slack > 0 && n > 0
			if checkable && !c.column.overall && !(Printed{Value: c.Mean, Slack: c.slack}).CountOf(n).Attainable {
				columns = append(columns, c.Column)
			}
		}
		if columns != nil && s.By == ByCategory {
			hints = append(hints, fmt.Sprintf("No count of the questions gives what is quoted for %s on %s. Its source "+
				"may average several runs, or name the categories differently.", system, words.All(columns)))
		}
	}
	return hints
}
