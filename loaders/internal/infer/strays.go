package infer

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/loaders/internal/datum"
	"github.com/assay/assay/loaders/internal/naming"
	"github.com/assay/assay/loaders/runs"
	"gonum.org/v1/gonum/stat"
)

// strays are the rows among the records that are shown to be no questions.
type strays struct {
	filter        []string // the conditions that keep them out
	foreign       []value  // the lines of settings or of results, which may state figures
	unproven      error    // a row reads like totals, and is not the totals of the rest
	needsEveryRow bool     // the reading rests on something that only all the rows can show
	needsTally    bool     // or that their numbers can
	odd           []value  // the strays, and the questions that looked like strays

	tallied tally // the records that the sample lacks, if they were tallied
}

// anchor returns the field by which a row shows that it is a question, or nil.
func (c *collection) anchor() *leaf {
	if c.isIdentified() {
		return c.id
	}
	return cmp.Or(c.question, first(c.all(asID, hint, (*leaf).isLabel)))
}

// leaveOutStrays takes out lines of settings, and rows that are arithmetically the statistics of the rest.
func (c *collection) leaveOutStrays(s *search, leftOut int) {
	foreign := c.foreignRows()
	for _, row := range foreign {
		c.foreign = append(c.foreign, c.records[row].value)
	}
	c.leaveOut(foreign)
	isTallied := !s.partial && s.rest.covers(c, leftOut)
	if isTallied {
		c.tallied = *s.rest
		// Otherwise it may hold a row that is a suspect after all.
		isTallied = c.tallied.mostlyNumbered || !c.isMostlyNumbered()
	}
	suspects := c.suspectRows()
	c.odd = slices.Clone(c.foreign)
	for _, row := range suspects {
		c.odd = append(c.odd, c.records[row].value)
	}
	switch isWhole := !s.partial && leftOut == 0; {
	case len(suspects) == 0:
	case isWhole:
		c.leaveOut(c.proveTotals(suspects))
	case isTallied:
		c.leaveOut(c.proveTotals(suspects))
		c.needsEveryRow = slices.ContainsFunc(c.filter, s.rest.mayFail)
	default:
		c.needsTally, c.needsEveryRow = true, s.rest != nil
	}
}

func (c *collection) leaveOut(rows []int) {
	if len(rows) == 0 || 2*len(rows) > c.n {
		return
	}
	var filter []string
	for _, row := range rows {
		condition := c.conditionAgainst(row, rows)
		if condition == "" {
			return
		}
		filter = append(filter, condition)
	}
	slices.Sort(filter)
	c.filter, c.count = append(c.filter, slices.Compact(filter)...), c.count-len(rows)
	c.records = slices.Clone(c.records)
	for _, row := range slices.Backward(rows) {
		c.records = slices.Delete(c.records, row, row+1)
	}
	c.study()
}

// conditionAgainst returns a condition that a stray row fails and every question meets, or "".
func (c *collection) conditionAgainst(row int, strays []int) string {
	inQuestions := func(l *leaf, test func(text string) bool) bool {
		for other, text := range c.column(l) {
			if _, stray := slices.BinarySearch(strays, other); !stray && test(text) {
				return true
			}
		}
		return false
	}
	leaves := c.where(func(l *leaf) bool { return !l.repeated() && slices.Contains(l.rows, row) })
	if anchor := c.anchor(); slices.Contains(leaves, anchor) {
		leaves = append([]*leaf{anchor}, leaves...)
	}
	for _, l := range leaves {
		own := c.column(l)[row]
		switch {
		case own != "" && !inQuestions(l, func(text string) bool { return text != "" }):
			return "!" + l.path
		case l.isLabel() && !inQuestions(l, func(text string) bool { return strings.EqualFold(text, own) }):
			return l.path + "!=" + own
		}
	}
	return ""
}

// foreignRows finds the records of another kind: they name no question, hold no error, and have a
// field that no question has.
func (c *collection) foreignRows() (rows []int) {
	anchor, usual := c.anchor(), make([]bool, c.n)
	for _, l := range c.leaves {
		isError := len(l.keys) == 1 && heaviest(l.words, asError, asFailures) > 0 && l.hasText()
		marks := l == anchor || l == c.question || isError
		if marks || anchor == nil && c.isCommon(l) {
			for i, row := range l.rows {
				usual[row] = usual[row] || datum.Text(l.values[i]) != ""
			}
		}
	}
	if !slices.Contains(usual, false) {
		return nil
	}
	for _, l := range c.leaves {
		// Where no row names its question, one with a field of its own may be a question that was skipped.
		// So may each of many like rows, since settings take a line or two.
		rare := anchor != nil && len(l.rows) <= max(2, c.n/50)
		telling := rare || heaviest(l.allWords(), asSummary, asSize, asCounts, asStatistic) > 0
		if telling && !slices.ContainsFunc(l.rows, func(row int) bool { return usual[row] }) {
			rows = append(rows, l.rows...)
		}
	}
	slices.Sort(rows)
	return slices.Compact(rows)
}

// longestFooter bounds the length of what a row of totals is called.
const longestFooter = 40

// namesStatistic reports whether a label, such as "Std dev" or "25%", could only be a statistic's.
func namesStatistic(label string) bool {
	if len(label) > longestFooter || naming.IsNumbered(label) {
		return isPercentile(label)
	}
	return madeOf(naming.Words(label), asStatistic)
}

func isPercentile(label string) bool {
	return len(label) <= len("100%") && strings.HasSuffix(label, "%")
}

// labelOfRow returns what a row goes by: its anchor, or else any cell that names a statistic.
func (c *collection) labelOfRow(anchors cells, row int) string {
	if anchors[row] != "" {
		return anchors[row]
	}
	for _, l := range c.leaves {
		if text := c.column(l)[row]; l.values[0].Str != "" && namesStatistic(text) {
			return text
		}
	}
	return ""
}

// suspectRows returns the rows that stand out as rows of totals do. Their names only make them suspects.
func (c *collection) suspectRows() (rows []int) {
	anchor, mostlyNumbered := c.anchor(), c.isMostlyNumbered()
	anchors := c.column(anchor)
	for row, label := range anchors {
		if anchor != nil && isOddLabel(label, mostlyNumbered) {
			rows = append(rows, row)
		}
	}
	// The one row that is neither right nor wrong, by a value that is no partial credit.
	for _, l := range c.where(c.isSummable) {
		read := l.readings()
		odd := slices.IndexFunc(read.numbers, datum.IsGraded)
		alone := odd >= 0 && !slices.ContainsFunc(read.numbers[odd+1:], datum.IsGraded)
		if alone && read.numbers[odd] != 0.5 && !naming.IsNumbered(anchors[read.rows[odd]]) {
			rows = append(rows, read.rows[odd])
		}
	}
	slices.Sort(rows)
	if rows = slices.Compact(rows); 2*len(rows) > c.n+c.tallied.rows {
		return nil
	}
	return rows
}

// isMostlyNumbered reports whether over four in five of the rows' labels hold a digit.
func (c *collection) isMostlyNumbered() bool {
	numbered := c.tallied.numbered
	for _, label := range c.column(c.anchor()) {
		numbered += int(datum.Indicator(naming.IsNumbered(label)))
	}
	return 5*numbered > 4*(c.n+c.tallied.rows)
}

// isOddLabel reports whether a row's label stands out from those of questions.
func isOddLabel(label string, mostlyNumbered bool) bool {
	if label == "" || namesStatistic(label) {
		return true
	}
	isShort := len(label) <= longestFooter && !naming.IsNumbered(label)
	return isShort && (mostlyNumbered || asStatistic.hasAny(naming.Words(label)))
}

func (c *collection) isSummable(l *leaf) bool {
	return l.isSingle() && !hasOtherRole(l) && 2*len(l.readings().numbers) > c.n
}

// proveTotals returns the suspects whose every number is a statistic of its column in the other rows.
func (c *collection) proveTotals(suspects []int) []int {
	anchors := c.column(c.anchor())
	for len(suspects) > 0 {
		proofs, anyNovel := c.proofs(suspects), false
		for _, p := range proofs {
			anyNovel = anyNovel || p.novel && p.statistic
		}
		var kept, unproven []int
		for i, row := range suspects {
			p, label := proofs[i], c.labelOfRow(anchors, row)
			named := namesStatistic(label)
			// Any 0 or 1 is a column's least or greatest, so such a row needs more to go by.
			isExtreme := anyNovel && named && asStatistic.of(naming.Words(label)) < known
			isMean := p.mean && asStatistic.of(naming.Words(label)) >= anAverage
			standsOut := named && p.novel
			noChance := p.telling || standsOut || isExtreme
			switch {
			case p.statistic && noChance, named && isMean:
				kept = append(kept, row)
			case standsOut:
				kept, unproven = append(kept, row), append(unproven, row)
			}
		}
		switch {
		case len(kept) < len(suspects):
			suspects = kept // the rest are questions, and count in the statistics
		case unproven != nil:
			c.unproven = fmt.Errorf("the row %s reads like totals, but its numbers are not those of the other rows; "+
				"remove it, or rename it if it is a question", datum.Excerpt(c.labelOfRow(anchors, unproven[0])))
			return kept
		default:
			return kept
		}
	}
	return nil
}

// A proof is what arithmetic says of a row's numbers.
type proof struct {
	statistic bool // each is a statistic of its column, in all the other rows or in one category
	mean      bool // each is the mean
	novel     bool // one is neither 0 nor 1, and no other row has it
	telling   bool // and that one would hardly agree by chance
}

func (c *collection) proofs(suspects []int) []proof {
	proofs, seen := make([]proof, len(suspects)), make([]bool, len(suspects))
	categories := c.column(c.category())
	for _, l := range c.where(c.isSummable) {
		read, groups := l.readings(), map[string][]float64{}
		whole := make([]float64, 0, len(read.rows)+c.tallied.rows)
		for _, category := range naming.SortedKeys(c.tallied.numbers[l.path]) {
			groups[category] = slices.Clone(*c.tallied.numbers[l.path][category])
			whole = append(whole, groups[category]...)
		}
		for i, row := range read.rows {
			if _, suspect := slices.BinarySearch(suspects, row); !suspect {
				whole = append(whole, read.numbers[i])
				groups[categories[row]] = append(groups[categories[row]], read.numbers[i])
			}
		}
		if len(whole) == 0 {
			continue
		}
		questions := c.n + c.tallied.rows - len(suspects)
		figures := append(statisticsOf(whole), stat.Mean(whole, nil)*float64(len(whole))/float64(questions))
		for _, numbers := range groups {
			figures = append(figures, statisticsOf(numbers)[:3]...)
		}
		numbers, graded := read.byRow(), slices.ContainsFunc(whole, datum.IsGraded)
		for i, row := range suspects {
			number, has := numbers[row]
			if !has {
				continue
			}
			written := runs.Reported{Text: strconv.FormatFloat(number, 'f', -1, 64)}
			p := &proofs[i]
			p.statistic = (p.statistic || !seen[i]) && slices.ContainsFunc(figures, written.Agrees)
			p.mean = (p.mean || !seen[i]) && written.Agrees(figures[0])
			// A fail among passes equals their variance, and among graded scores 0.4 is near some statistic.
			_, isUsual := slices.BinarySearch(whole, number) // statisticsOf has sorted them
			novel := datum.IsGraded(number) && !isUsual
			rough := graded && len(strings.Trim(written.Text, "-0.")) == 1
			p.novel, seen[i] = p.novel || novel, true
			p.telling = p.telling || novel && !rough
		}
	}
	return proofs
}

// statisticsOf returns the mean, sum and count, and then the rest of what spreadsheets and pandas give.
func statisticsOf(numbers []float64) []float64 {
	n := float64(len(numbers))
	mean, variance := stat.MeanVariance(numbers, nil)
	figures := []float64{
		mean, mean * n, n, variance, math.Sqrt(variance), math.Sqrt(variance * (n - 1) / n), math.Sqrt(variance / n),
	}
	slices.Sort(numbers)
	for quarter := range 5 {
		place := (n - 1) * float64(quarter) / 4
		low, high := numbers[int(place)], numbers[int(math.Ceil(place))]
		figures = append(figures, low+(high-low)*(place-math.Floor(place)))
	}
	return figures
}
