package infer

import (
	"fmt"
	"slices"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/loaders/internal/datum"
	"github.com/assay/assay/loaders/internal/naming"
	"github.com/assay/assay/loaders/internal/source"
	"github.com/assay/assay/loaders/runs"
)

// checkRecords refuses records that are not the whole of the file's results, or not records at all.
func (in *inference) checkRecords(others []*collection) error {
	if in.listsFailures() && in.isScored() {
		return fmt.Errorf("%w: the records at %s are only the failures; pass the file with a row for each question",
			source.ErrNoRecords, in.Records)
	}
	if field := in.fieldAsRun(); field != "" {
		return fmt.Errorf("the file has a list for each field, such as %s, not a record for each question; "+
			"save it as records or as CSV", datum.Excerpt(field))
	}
	for _, other := range others {
		if !other.holdsOutcomes() || in.overlaps(other.route) {
			continue
		}
		if in.isRivalledBy(other) {
			return fmt.Errorf("there are results at both %s and %s, and neither repeats the other; "+
				"name one as `records` in %s", in.Records, other.recordsPath(), option.MappingFile)
		}
		if in.isScored() && other.isScored() && other.at(in.scores[0].path) == nil {
			in.find(runs.Note, "records-unread", "the records at %s have other scores, and are not read; "+
				"%s reads them instead", other.recordsPath(), option.Metrics.Set(other.scores[0].path))
			continue
		}
		in.because("The records at %s are not read: they repeat these questions.", other.recordsPath())
	}
	return nil
}

// fieldAsRun returns a key such as "correct" that was taken for the name of a system, or "".
func (in *inference) fieldAsRun() string {
	if in.records[0].IsObject() || !in.captures("run") {
		return ""
	}
	for _, record := range in.records {
		if key := record.keys[0]; madeOf(naming.Words(key), asScore, asPlain) {
			return key
		}
	}
	return ""
}

// isRivalledBy reports whether other has different verdicts on these questions, or outcomes of
// questions that these records lack.
func (in *inference) isRivalledBy(other *collection) bool {
	mine, theirs := in.question, other.question
	if in.isIdentified() && other.id != nil && slices.Equal(in.id.words, other.id.words) {
		mine, theirs = in.id, other.id
	}
	lesser := other.weight() < answerScore && in.weight() >= answerScore && !other.listsFailures()
	unnamed := mine == nil || theirs == nil
	if unnamed || lesser || !in.isScored() {
		return false
	}
	main := in.scores[0].leaf
	sameField := other.at(main.path)
	verdicts := in.verdictsBy(mine, main)
	shared, differing, absent := 0, 0, 0
	for name, theirVerdicts := range other.verdictsBy(theirs, sameField) {
		if verdicts[name] == nil {
			absent++
			continue
		}
		if shared++; len(lists.Without(theirVerdicts, append(verdicts[name], "")...)) > 0 {
			differing++
		}
	}
	// In a sample, a question may be absent by chance, or be met in another conversation's copy.
	if in.isPartlySeen() {
		return 50*differing > shared
	}
	return differing > 0 || absent > shared
}

// verdictsBy returns the texts of a field, which may be nil, under the name of each record.
func (c *collection) verdictsBy(name, field *leaf) map[string][]string {
	verdicts, texts := map[string][]string{}, c.column(field)
	names := c.column(name)
	if name == c.question {
		names = names.shortened()
	}
	for row, text := range names {
		verdicts[text] = append(verdicts[text], texts[row])
	}
	return verdicts
}
