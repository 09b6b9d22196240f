package infer

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/loaders/internal/source"
	"github.com/assay/assay/loaders/mapping"
	"github.com/assay/assay/loaders/runs"
)

// A Request is what the user said about a file.
type Request struct {
	Metrics     []string // fields to take as scores
	Verdict     Verdict
	AsGold      bool            // the file need hold no results
	HasGold     bool            // another file holds the keys
	RanksGold   bool            // and its documents are keys in this one
	Given       mapping.Mapping // the user's own, if MappingFile is set
	MappingFile string

	rest *tally // of the records that the sample leaves out; may be nil
}

// asks returns the name by which the user asked for a field as a metric, or "".
func (r Request) asks(l *leaf) string {
	for _, name := range r.Metrics {
		isCost := slices.Contains([]string{"tokens", "calls", "seconds", "usd"}, name)
		if !isCost && slices.Contains([]string{l.path, l.path + everyElement, l.key(), l.title()}, name) {
			return name
		}
	}
	return ""
}

// A Candidate is a mapping for a file, with the evidence for it.
type Candidate struct {
	mapping.Mapping
	Request
	Reasons  []string
	Findings []runs.Finding // what a reader of the numbers should know of this reading
	Keys     []string       // the fields of its records

	sample     source.Sample
	studied    int           // the number of records that inference looked at
	unseen     bool          // there are others
	expected   *expectations // what those must be like
	wantsAll   bool          // only all of them can settle the reading
	wantsTally bool          // the numbers of all of them can
	kept       map[int]bool  // the places of the records in a revised sample; nil for a first one
	flags      []score       // the fields of 0 to 1
	strayRows  []value
}

// Sample sizes. A glance is enough to recognise a format. Inference studies a small file whole, and
// a large one from its start.
const (
	glanceBytes = 48 << 10
	smallFile   = 8 << 20
	longHead    = 2 << 20
	mostStudied = 10_000 // records
)

// Propose returns the user's mapping, a built-in one or an inferred one, in that order.
func (r Request) Propose(s *source.File) (Candidate, error) {
	if c, suffices := r.peek(s); suffices {
		return c, nil
	}
	glance, err := s.Sample(glanceBytes)
	if err != nil {
		return Candidate{}, err
	}
	c, err := r.propose(glance, s)
	if limit := c.headWorthStudying(s.Size, err); limit > glanceBytes {
		taken, failed := s.Sample(limit)
		if failed != nil {
			return c, failed
		}
		c, err = r.propose(taken, s)
	}
	// The head of a file may lack what the rest has, and a refusal should not depend on its size.
	unsettled := err != nil || c.Keys == nil || c.mayBeOneList()
	if c.wantsMore() || c.unseen && unsettled {
		return c.Revise(s)
	}
	return c, err
}

// wantsMore reports whether the reading rests on records that were not studied.
func (c Candidate) wantsMore() bool { return c.unseen && (c.wantsAll || c.wantsTally) }

// mayBeOneList reports whether what was taken for the records may be a list within the first of them,
// so long that the sample ended there.
func (c Candidate) mayBeOneList() bool {
	areBare := slices.Equal(c.Keys, []string{"."})
	return areBare && c.sample.Partial && strings.HasSuffix(c.Records, "[]")
}

// headWorthStudying returns how many bytes to infer from, given what a glance showed.
func (c Candidate) headWorthStudying(size int64, refusal error) int64 {
	perRecord := glanceBytes / int64(max(c.studied, 1))
	switch {
	case !c.unseen:
		return 0
	case c.Name == "plain" && refusal == nil:
		return 0 // its names are no guess, and every row is checked against the glance as it is read
	case size <= min(perRecord*mostStudied, smallFile):
		return min(perRecord*mostStudied, smallFile)
	case refusal != nil:
		return longHead
	}
	return min(perRecord*manyRecords, longHead)
}

func (r Request) propose(taken source.Sample, s *source.File) (Candidate, error) {
	if r.MappingFile != "" {
		given, _ := fit(r.Given, taken)
		given.Name, given.unseen = cmp.Or(given.Name, "mapping"), given.Keys == nil && taken.Partial
		given.because("The mapping is from %s.", r.MappingFile)
		return r.adopt(given, s), nil
	}
	format, isKnown := r.recognise(taken, s)
	if isKnown && format.Name != "plain" {
		return r.adopt(format, s), nil
	}
	c, err := r.infer(taken, s.IsTable)
	if isKnown && c.isPlain(format, err) {
		c.expected.allowPlainLabels()
		return c.asPlain(format), nil
	}
	return c, err
}

// adopt completes a saved or built-in mapping with the user's verdict and, in a table, with what
// keeps out its rows of totals.
func (r Request) adopt(c Candidate, s *source.File) Candidate {
	c.Request = r
	r.Verdict.impose(&c)
	if s.IsTable {
		table, _ := r.infer(c.sample, true)
		c.Where = slices.Concat(c.Where, lists.Without(table.Where, c.Where...))
		c.studied, c.unseen, c.expected = table.studied, table.unseen, table.expected
		c.wantsAll, c.wantsTally = table.wantsAll, table.wantsTally
	}
	return c
}

// InDoubt reports whether reading the file showed what the sample did not: a row unlike those studied
// or one that failed, other records in the header, or further groups of records.
func (c Candidate) InDoubt(header string, failure error) bool {
	if !c.unseen || c.expected == nil {
		return false
	}
	inGroups := strings.Count(c.Records, "[]")+strings.Count(c.Records, "{")+strings.Count(c.Records, "*") > 1
	if source.IsPastLimit(failure) {
		return inGroups // which may prove to be the records
	}
	if failure != nil || c.expected.isBroken() {
		return true
	}
	return c.sample.Partial && (inGroups || holdsRecords(header))
}

// ReadsAs reports whether two candidates give the same runs.
func (c Candidate) ReadsAs(other Candidate) bool {
	mine, err := c.YAML()
	theirs, failed := other.YAML()
	return errors.Join(err, failed) == nil && mine == theirs
}
