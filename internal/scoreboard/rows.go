package scoreboard

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/words"
)

// add reads a grid, if it is about the benchmark. Only a file's sole table may be one without categories.
func (s *Sheet) add(g grid, b Benchmark, sole bool) {
	if len(g) > maxRows || g.width() > maxColumns {
		s.Faults = append(s.Faults, faultAt(g[0][0].line, "the table is over the limit of %s rows and %d columns; "+
			"for a file of per-question results, use %s", words.Int(maxRows), maxColumns,
			option.Either("`audit FILE`", "analysis.Open")))
		return
	}
	turned := g.transposed()
	var l layout
	var header row
	if h, matched := g.header(b); matched >= b.enough() {
		l, header = layOut(g, h, b), g[h]
	} else if h, matched := turned.header(b); matched >= b.enough() {
		l, header = layOutTurned(turned, h, b), g[slices.IndexFunc(g, func(r row) bool { return !r.isTitle() })]
	} else if sole && !b.Required {
		l, header = layOutTotals(g, b)
	}
	if l.blocks == nil {
		return
	}
	read := reading{layout: l, line: header[0].line}
	err := g.checkWidths(header)
	if err == nil {
		err = read.all()
	}
	if err == nil && read.tables == nil && sole {
		err = cmp.Or(read.doubt,
			faultAt(read.line, "no row under these headings has scores; give each system a row of figures"))
	}
	if err != nil {
		s.Faults = append(s.Faults, err)
	} else if read.tables != nil {
		s.Tables, s.Notes = append(s.Tables, read.tables...), append(s.Notes, read.note()...)
	}
}

// A reading turns the body of a grid into tables.
type reading struct {
	layout
	line   int
	tables []Table
	passed []string // the rows and columns that hold no scores
	doubt  error    // the first cell that kept a row from being one of scores
}

func (r *reading) all() error {
	entries, read := r.entries(), map[string]bool{}
	for _, b := range r.blocks {
		t, columns := Table{Line: r.line}, b.columns()
		if len(r.blocks) > 1 || hasWord(b.metric, measureWords) {
			t.Metric = b.metric
		}
		for _, e := range entries {
			for i, c := range columns {
				columns[i].n = cmp.Or(r.size(e, c), c.n)
			}
		}
		for _, e := range entries {
			scores, err := r.scores(e, columns)
			if err != nil {
				return err
			}
			if scores != nil {
				t.Rows, read[e.name] = append(t.Rows, r.rowOf(e, scores)), true
			}
		}
		if t.Rows != nil {
			r.tables = append(r.tables, t)
		}
	}
	for _, e := range entries {
		if !read[e.name] && !r.givesSizes(e) {
			r.passed = append(r.passed, e.name)
		}
	}
	return nil
}

func isSizes(label string) bool {
	return label == "#" || len(wordsOf(label)) > 0 && len(without(wordsOf(label), sizeWords)) == 0
}

// size returns the number of questions that a row of sizes, or of counts such as 72/282, gives a column, or 0.
func (r *reading) size(e entry, c column) int {
	if !r.isDerived(e.label) {
		return 0
	}
	s, _ := readScore(e.at(c.index))
	if isSizes(e.label) {
		return cmp.Or(s.N, whole(e.at(c.index)))
	}
	return s.N
}

func (r *reading) givesSizes(e entry) bool {
	return slices.ContainsFunc(r.blocks[0].columns(), func(c column) bool { return r.size(e, c) > 0 })
}

// isDerived reports whether a row holds differences or quantities, and so no system's scores.
func (r *reading) isDerived(label string) bool {
	if isSizes(label) || hasWholeWord(label, changeWords) {
		return true
	}
	if r.turned {
		return hasWholeWord(label, quantityWords) || isOnly(label, quantityWords) || isOnly(label, changeWords)
	}
	return isOnly(label, quantityWords)
}

// scores returns a row's figures, or nil if it is no row of scores.
func (r *reading) scores(e entry, columns []column) ([]Score, error) {
	var scores []Score
	var unread []column
	large := 0 // one figure over 100 is a misprint, and more are quantities
	for _, c := range columns {
		s, is := readScore(e.at(c.index))
		if s.Category, s.N = c.category, cmp.Or(s.N, c.n); is && s.value() <= 100 {
			scores = append(scores, s)
		} else if !isBlank(e.at(c.index)) {
			unread = append(unread, c)
		}
		if s.value() > 100 {
			large++
		}
	}
	if r.isDerived(e.label) || areCounts(scores) {
		return nil, nil
	}
	if unread == nil {
		return alike(scores), nil
	}
	c := e.row[unread[0].index]
	fault := faultAt(c.line, "%q, for %s under %s, is not a score; write one figure from 0 to 100, or - for none",
		plain(c.text), e.name, r.headings[unread[0].index])
	if isOther := len(unread) > len(scores) || large > 1; isOther {
		r.doubt = cmp.Or(r.doubt, fault)
		return nil, nil
	}
	return nil, fault
}

// alike puts a row's figures on one scale. Beside percentages, 0.9 is one too. Beside shares such as
// 0.625, 0.7 and 1 have lost their zeros to a spreadsheet, and are at least whole percents.
func alike(scores []Score) []Score {
	arePercents := slices.ContainsFunc(scores, Score.isPercent)
	decimals := func(s Score) int {
		_, digits, _ := strings.Cut(s.Text, ".")
		return len(digits)
	}
	const wholePercent = 2
	areFiner := slices.ContainsFunc(scores, func(s Score) bool { return decimals(s) > wholePercent })
	for i, s := range scores {
		switch {
		case s.Text == "":
		case arePercents:
			scores[i].Text = strings.TrimSuffix(s.Text, "%") + "%"
		case areFiner && decimals(s) < wholePercent:
			scores[i].Text = words.Fixed(s.value(), wholePercent)
		}
	}
	return scores
}

// areCounts reports whether a row holds whole numbers and their sum, which no mean is.
func areCounts(scores []Score) bool {
	sum, total := 0, 0
	for _, s := range scores {
		if strings.ContainsAny(s.Text, ".%") || s.Right != nil {
			return false
		}
		if s.Category == "" {
			total = whole(s.Text)
		} else {
			sum += whole(s.Text)
		}
	}
	return len(scores) > 2 && total > 0 && sum == total
}

func (r *reading) rowOf(e entry, scores []Score) Row {
	found := Row{System: e.name, Group: e.group, Line: e.row[0].line}
	found.IsMeasure = isOnly(e.label, measureWords)
	found.IsYardstick = hasWholeWord(e.label, yardstickWords)
	if r.turned { // a heading such as "Alder F1" names the metric too
		measures := lists.Filter(wordsOf(e.label), func(word string) bool {
			return slices.Contains(measureWords, word)
		})
		found.Group = strings.TrimSpace(found.Group + " " + strings.Join(measures, " "))
	}
	for _, s := range scores {
		if s.Category == "" {
			found.Overall = s
		} else {
			found.Scores = append(found.Scores, s)
		}
	}
	return found
}

func (r *reading) note() []string {
	if r.passed == nil {
		return nil
	}
	return []string{fmt.Sprintf("In the table on line %d, these are not read as scores: %s.",
		r.line, words.All(r.passed))}
}
