package loaders

import (
	"errors"
	"fmt"
	"slices"
)

// An inference builds the mapping for one collection of records.
type inference struct {
	*collection
	choice
	outer    *profile        // the fields of the objects around the records
	identity cells           // which question each record is about, as far as is known
	divisors []cells         // the runs, epochs and clusters found so far
	lanes    *lanes          // the systems side by side in each record, or nil
	taken    map[string]bool // the paths that serve as id, run or epoch
}

func (in *inference) because(format string, args ...any) {
	in.reasons = append(in.reasons, fmt.Sprintf(format, args...))
}

// infer works out a mapping from about limit bytes of the file, or from an outline of it all.
func (l *loader) infer(s *source, limit int64) (choice, error) {
	taken, err := s.sample(limit)
	if err != nil {
		return choice{}, err
	}
	// What marks a known format may lie past the first glance.
	if c, known := l.recognise(s, taken); known {
		return c, nil
	}
	c, err := l.inferFrom(taken, s.table)
	switch {
	case !taken.partial:
	case limit < longHead && (err != nil || c.studied < enoughRecords):
		return l.infer(s, longHead)
	case err != nil && limit > 0 && !s.lines:
		return l.infer(s, 0)
	}
	return c, err
}

var errSummary = fmt.Errorf("%w: it has no list of records, and may be a summary; "+
	"pass the file with a row for each question, or try `audit totals` on its counts", errNoRecords)

func (l *loader) inferFrom(taken sample, table bool) (choice, error) {
	found := findCollections(taken, l.Metrics)
	if len(found) == 0 {
		return choice{}, errSummary
	}
	slices.SortStableFunc(found, (*collection).better)
	in := inference{collection: found[0], outer: found[0].surroundings()}
	in.choice = choice{Mapping: Mapping{Version: 1, Name: "inferred", inferred: true}, sample: taken, studied: in.n}
	for _, l := range in.leaves {
		if !l.repeated() {
			in.keys = append(in.keys, l.path)
		}
	}
	in.chooseIdentity()
	in.Records, in.Skip, in.Where = in.recordsPath(), in.skip, in.filter
	in.reasons = slices.Insert(in.reasons, 0, fmt.Sprintf("The records are at %s.", in.Records))
	if in.filter != nil {
		in.because("Rows that fail the filter %s hold totals or settings, and are set aside.", listAll(in.filter))
	}
	if err := in.checkRecords(found[1:]); err != nil && !l.asGold {
		return choice{}, err
	}
	if err := in.chooseScores(table); err != nil && !l.asGold {
		return choice{}, err
	}
	in.chooseLetters()
	in.chooseRetrieval()
	in.chooseOptions(&in.Mapping)
	in.chooseExtras()
	hasResults := len(in.Scores) > 0 || !in.Ranked.IsZero() || !in.Options.IsZero()
	if hasResults || l.asGold && in.isAboutQuestions() {
		return in.choice, nil
	}
	return choice{}, noVerdict(in.Records, in.keys, in.tentative)
}

// isPartlySeen reports whether the file has records that were not studied.
func (in *inference) isPartlySeen() bool { return in.sample.partial || in.count > in.n }

func noVerdict(records string, keys, candidates []string) error {
	if len(candidates) > 0 {
		return fmt.Errorf("%w: nothing says which field is the verdict; choose from %s, as in --metric %s",
			errNoRecords, listAll(candidates), candidates[0])
	}
	return fmt.Errorf("%w: the records at %s have no verdict, score or ranked list, only %s; "+
		"name the verdict with --metric FIELD, or an answer and the key that it `equals` in a --mapping file, or pass a file of questions as --gold",
		errNoRecords, records, listAll(keys))
}

// isUndecided reports whether inference found results but no safe way to read them.
func isUndecided(err error) bool { return err != nil && !errors.Is(err, errNoRecords) }
