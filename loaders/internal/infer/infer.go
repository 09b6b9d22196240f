// Package infer proposes the mapping for a file: the user's, a built-in one, or one worked out from
// the structure and values in a sample, with names.txt to weigh the names. It hands each candidate
// to its caller with the evidence for it and a check of the rows that it has not seen, and changes
// no run. docs/inference.md gives the rules.
package infer

import (
	"errors"
	"fmt"
	"slices"

	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/internal/source"
	"github.com/assay/assay/loaders/runs"
)

// An inference builds the candidate for one collection of records.
type inference struct {
	*collection
	Candidate
	isTable  bool
	outer    *profile        // the fields of the objects around the records
	identity cells           // which question each record is about, as far as is known
	divisors []cells         // the runs, epochs and clusters found so far
	taken    map[string]bool // the paths that serve as id, run or epoch

	// What the reading assumes of every row.
	lead   score
	copies []*leaf                    // they equal the lead
	errors map[*leaf]func(value) bool // they show no error beside a pass
	closed []*leaf                    // they hold only the labels seen
}

func (c *Candidate) because(format string, args ...any) {
	c.Reasons = append(c.Reasons, fmt.Sprintf(format, args...))
}

func (c *Candidate) find(severity, code, format string, args ...any) {
	c.Findings = append(c.Findings, runs.Finding{Code: code, Severity: severity, Message: fmt.Sprintf(format, args...)})
}

func errNoList() error {
	return fmt.Errorf("%w: no list in it was taken for a record of each question; "+
		"if it is a summary, pass the file with those records or try %s, and if not, name `records` and `scores` in %s",
		source.ErrNoRecords, option.Either("`audit totals`", "analysis.Totals"), option.MappingFile)
}

// infer works out a mapping. With a refusal, the candidate still says how much was seen.
func (r Request) infer(taken source.Sample, isTable bool) (Candidate, error) {
	found := findCollections(taken, r)
	if len(found) == 0 {
		return Candidate{Request: r, sample: taken, unseen: taken.Partial}, errNoList()
	}
	slices.SortFunc(found, (*collection).better)
	in := &inference{collection: found[0], outer: found[0].surroundings(), isTable: isTable}
	in.errors = map[*leaf]func(value) bool{}
	in.Candidate = Candidate{Request: r, sample: taken, studied: in.n}
	in.Version, in.Name, in.Inferred = 1, "inferred", true
	err := in.chooseAll(found[1:])
	if in.unseen = in.isPartlySeen(); in.unseen {
		in.wantsAll, in.wantsTally, in.expected = in.needsEveryRow, in.needsTally, in.expectations()
	}
	return in.Candidate, err
}

func (in *inference) chooseAll(others []*collection) error {
	for _, l := range in.leaves {
		if !l.repeated() {
			in.Keys = append(in.Keys, l.path)
		}
	}
	in.chooseIdentity()
	in.Records, in.Skip, in.Where, in.strayRows = in.recordsPath(), in.skip, in.filter, in.foreign
	in.Reasons = slices.Insert(in.Reasons, 0, fmt.Sprintf("The records are at %s.", in.Records))
	if in.filter != nil {
		in.because("Rows that fail %s are the totals of the rest, or hold settings.", words.All(in.filter))
	}
	in.chooseTexts()
	if !in.AsGold {
		if err := errors.Join(in.unproven, in.checkRecords(others)); err != nil {
			return err
		}
	}
	if err := in.chooseScores(); err != nil && !in.AsGold {
		return err
	}
	in.notePooled()
	in.chooseRetrieval()
	in.chooseOptions(&in.Mapping)
	in.chooseTexts() // again, now that lanes and the gold are known
	in.chooseErrors()
	header := in.header()
	in.chooseCosts(header)
	in.chooseSetup(header)
	return in.checkResults()
}

// isPartlySeen reports whether the file has records that were not studied.
func (in *inference) isPartlySeen() bool { return in.sample.Partial || in.count > in.n }

// checkResults refuses records that hold nothing to score, and says what would make them do so.
func (in *inference) checkResults() error {
	isNoFlag := func(s score) bool { return !s.areFractions() || !s.isSingle() }
	in.flags = slices.DeleteFunc(in.untaken(in.scores), isNoFlag)
	var likely []string
	for _, s := range in.flags {
		if s.weight > -nearTie || asVerdict.hasAny(s.words) {
			likely = append(likely, s.path)
		}
	}
	hasAnswers := !in.Response.IsZero() && (in.HasGold || !in.Reference.IsZero())
	hasLists := !in.Ranked.IsZero() || !in.Options.IsZero()
	switch {
	case len(in.Scores) > 0 || hasLists, in.AsGold && in.isAboutQuestions():
		return nil
	case !hasAnswers:
		return fmt.Errorf("%w: %s", source.ErrNoRecords, in.remedy(likely))
	case likely != nil:
		in.find(runs.Note, "no-verdict", "no field is plainly a verdict; %s scores any of %s",
			option.Metrics.Set(suggest(likely)), words.Some(likely))
	}
	return nil
}

// remedy says why nothing was scored, given the fields that might be, and which flag would settle it.
func (in *inference) remedy(likely []string) string {
	const unsettled = "nothing says which field is the verdict; "
	const mostGrades = 5
	worded := first(in.where(func(l *leaf) bool {
		free := l.isLabel() && !hasOtherRole(l) && !asID.hasAny(l.words)
		return free && l.isWords() && in.hasFewLabels(l, mostGrades)
	}))
	switch {
	case likely != nil:
		return unsettled + fmt.Sprintf("choose from %s, as in %s, or with %s if that is the value for a pass",
			words.All(likely), option.Metrics.Set(suggest(likely)), option.Verdict.Set("FIELD=word"))
	case !in.Response.IsZero():
		return fmt.Sprintf("the records at %s have answers in %s, but no verdict and no key; "+
			"pass the file of questions as %s", in.Records, in.Response, option.Gold)
	case worded != nil:
		// Two fields of the same labels are an answer and its key, and no one label passes.
		isKey := func(l *leaf) bool { return l != worded && l.isLabel() && areLabels(in.column(worded), in.column(l)) }
		if key := first(in.where(isKey)); key != nil {
			return unsettled + fmt.Sprintf("if an answer is right where %s and %s agree, pass %s",
				worded.path, key.path, option.Verdict.Set(worded.path+"=="+key.path))
		}
		return unsettled + fmt.Sprintf("if %s is, say which of %s pass, as in %s",
			worded.path, words.All(in.column(worded).labels()), option.Verdict.Set(worded.path+"=WORD"))
	}
	return unsettled + fmt.Sprintf("the records at %s have %s; name it with %s or FIELD==KEY, or a score with %s, or "+
		"pass a file of questions as %s",
		in.Records, words.All(in.Keys), option.Verdict.Set("FIELD=word,word"), option.Metrics.Set("FIELD"), option.Gold)
}

// suggest returns the only field for a command, or else a blank to fill, since a guess would be followed.
func suggest(fields []string) string {
	if len(fields) > 1 {
		return "FIELD"
	}
	return fields[0]
}
