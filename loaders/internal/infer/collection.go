package infer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay/assay/loaders/internal/datum"
	"github.com/assay/assay/loaders/internal/naming"
)

// A collection is a set of like values that may be the per-question records.
type collection struct {
	route
	*profile
	strays
	records  []node
	count    int     // including those left out of the sample
	scores   []score // the fields that hold numbers or verdicts, the likeliest first
	question *leaf
	id       *leaf
	parent   *collection // the questions that these records lie inside, if any
}

// A summary seldom has more than someRecords categories, or manyRecords rows of any kind.
const (
	someRecords = 20
	manyRecords = 100
)

func newCollection(nodes []node, r route, leftOut int, s *search) *collection {
	c := &collection{route: r, records: nodes, count: len(nodes) + leftOut}
	c.study()
	if r.endsInArray() {
		c.leaveOutStrays(s, leftOut)
	}
	c.scores = c.weighScores(s.Request)
	return c
}

func (c *collection) study() {
	c.profile = profileOf(valuesOf(c.records))
	c.foldDocuments()
	// A question nested in a record's parts, as in {"q1": {"question": ...}}, is not the record's.
	isOwn := func(l *leaf) bool {
		return c.isCommon(l) && l.isShallow() && !slices.ContainsFunc(l.parentKeys(), naming.IsNumbered)
	}
	c.question = c.named(asQuestion, func(l *leaf) bool { return isOwn(l) && l.isText() })
	c.id = c.named(asID, func(l *leaf) bool { return isOwn(l) && l.isLabel() })
}

// surroundings returns the fields of the objects around the records as if they were the records'
// own, under paths that start with ^.
func (c *collection) surroundings() *profile {
	p := &profile{n: c.n}
	for up := 1; up <= len(c.records[0].around); up++ {
		root := &leaf{path: strings.Repeat("^", up), keys: make([]string, up)}
		var object value
		var fields []*leaf
		var values []value
		for row, record := range c.records {
			// Many records share an object, and parsing it for each would take quadratic time.
			if next := record.around[len(record.around)-up]; row == 0 || next.Raw != object.Raw {
				object, fields, values = next, nil, nil
				for key, member := range object.ForEach {
					if !member.IsArray() && !member.IsObject() && key.Str != everyElement {
						fields, values = append(fields, p.child(root, key.Str)), append(values, member)
					}
				}
			}
			for i, l := range fields {
				p.add(l, values[i], row)
			}
		}
	}
	return p.sorted()
}

// weight returns that of the likeliest score, or -1 if no field could be one.
func (c *collection) weight() int {
	if len(c.scores) == 0 {
		return -1
	}
	return max(c.scores[0].weight, -1)
}

func (c *collection) isScored() bool { return c.weight() >= someScore }

func (c *collection) isBinary() bool { return c.weight() >= 0 && c.scores[0].areBinary() }

func (c *collection) isAboutQuestions() bool { return c.question != nil || c.id != nil }

// isIdentified reports whether the records have an id that cannot be a conversation's.
func (c *collection) isIdentified() bool { return c.id != nil && !asCluster.names(c.id.words) }

// isAsked reports whether the records, or those that they lie in, have a question's text.
func (c *collection) isAsked() bool {
	return c.question != nil || c.parent != nil && c.parent.question != nil
}

// nestsQuestions reports whether the records have no question, but lists of them.
func (c *collection) nestsQuestions() bool {
	return c.question == nil && slices.ContainsFunc(c.leaves, func(l *leaf) bool {
		return l.repeated() && l.isNamed("question") && l.hasText()
	})
}

// listsFailures reports whether the records go by a name such as errors, and none of them passed.
func (c *collection) listsFailures() bool {
	passes := c.isScored() && !c.scores[0].areAll(0)
	return asFailures.names(c.lastWords()) && !passes
}

// holdsOutcomes reports whether the records say how some questions went.
func (c *collection) holdsOutcomes() bool {
	scored := c.isScored() && c.count > 1
	return c.isAboutQuestions() && (scored || c.listsFailures())
}

// hasCount reports whether a field says how many questions each record covers.
func (p *profile) hasCount(least int) bool {
	return slices.ContainsFunc(p.leaves, func(l *leaf) bool {
		if weighSize(l.words) < least || !l.isShallow() || l.isList() {
			return false
		}
		numbers := l.readings().numbers
		overOne := len(numbers) > 0 && slices.Max(numbers) > 1
		numbersRows := overOne && textsOf(l.values).distinct() == len(numbers) && countsUp(numbers)
		return overOne && !numbersRows
	})
}

// isSummary reports whether the records are totals, such as one for each category.
func (c *collection) isSummary() bool {
	likeQuestions := c.isBinary() || c.scoresAsked() || c.count >= manyRecords
	fewAndGraded := c.weight() >= 0 && !c.isBinary() && c.count < manyRecords
	switch {
	case c.isAsked(), c.isIdentified() && likeQuestions:
		return false
	case c.hasCount(hint):
		return true
	case fewAndGraded && asStatistic.of(c.scores[0].words) >= anAverage:
		return true
	case c.isIdentified():
		return false
	case asSummary.names(c.lastWords()) || asCategory.hasAny(c.lastWords()):
		return !c.isBinary() || c.count < someRecords
	}
	return fewAndGraded && c.hasRowPerGroup()
}

func (c *collection) scoresAsked() bool {
	return slices.ContainsFunc(c.scores, func(s score) bool { return s.askedAs != "" })
}

// hasRowPerGroup reports whether each record is of another category, conversation or system.
func (c *collection) hasRowPerGroup() bool {
	return slices.ContainsFunc(c.leaves, func(l *leaf) bool {
		groups := heaviest(l.words, asCategory, asSystem, asDataset, asCluster) >= known && !asID.names(l.words)
		return groups && l.isLabel() && c.column(l).distinct() == c.n
	})
}

// isPlausible asks more of records that have neither a question nor an id, since a summary is full
// of small groups of like objects with numbers in them.
func (c *collection) isPlausible() bool {
	ownID := c.id != nil && len(c.id.keys) == 1
	topLevel := len(c.steps) == 1 && (c.endsInArray() || len(c.skip) == 0)
	switch {
	case c.question != nil || ownID:
		return true
	case c.weight() >= 0 && 5*len(c.scores[0].values) < 2*c.n:
		return false
	case c.parent != nil:
		return true
	case !c.hasNumberedKeys():
		// Many names, each with a verdict, are those of tests.
		allJudged := c.weight() >= answerScore && c.isBinary() && len(c.scores[0].values) == c.n
		alone := len(c.skip) == 0 && len(c.steps) <= 2
		return allJudged && alone && c.count >= someRecords
	case topLevel && (c.endsInArray() || c.weight() >= answerScore):
		return true
	}
	fewVerdicts := c.weight() >= namedVerdict && c.isBinary() && c.count >= 3
	return fewVerdicts || c.count >= someRecords
}

// hasNumberedKeys reports whether four records in five lie under an index or a key like q17.
func (c *collection) hasNumberedKeys() bool {
	numbered := 0
	for _, record := range c.records {
		if naming.IsNumbered(record.keys[0]) || naming.IsNumbered(record.keys[len(record.keys)-1]) {
			numbered++
		}
	}
	return 5*numbered >= 4*c.n
}

// hasGoldAndRanking reports whether the records can be scored on retrieval.
func (c *collection) hasGoldAndRanking() bool {
	ranked, gold := c.listsOfIDs()
	return ranked != nil && gold != nil
}

// better orders collections by what shows records to be the results, the surest sign first.
func (c *collection) better(other *collection) int {
	prefer := func(has func(*collection) bool) int {
		return cmp.Compare(datum.Indicator(has(other)), datum.Indicator(has(c)))
	}
	return cmp.Or(
		prefer((*collection).scoresAsked),
		prefer((*collection).isScored),
		prefer(func(c *collection) bool { return !c.listsFailures() }),
		prefer((*collection).isAsked),
		prefer(func(c *collection) bool { return !c.isScored() && c.hasGoldAndRanking() }),
		prefer(func(c *collection) bool { return c.weight() >= 0 }),
		prefer(func(c *collection) bool { return c.id != nil }),
		prefer(func(c *collection) bool { return c.weight() >= namedVerdict }),
		other.count-c.count,
		len(c.steps)-len(other.steps),
		strings.Compare(c.recordsPath(), other.recordsPath()),
	)
}
