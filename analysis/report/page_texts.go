package report

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/runs"
)

// HasTexts reports whether the report's page and files may quote questions, keys, answers,
// judges' replies or error messages.
func (r Report) HasTexts() bool {
	study := r.subject.study
	return !study.Options.NoTexts && slices.ContainsFunc(study.Runs, func(run *runs.Run) bool {
		inMemory := func(q runs.Row) bool { return q.Failure() != "" || q.NumOptions() > 0 }
		return slices.ContainsFunc(runs.Roles(), run.HasText) || run.Has(inMemory)
	})
}

// mostTextOnAPage is in bytes. It is 3 kB for each answer of 20 runs on 2,000 questions.
const mostTextOnAPage = 120_000_000

// A textPool holds each text once. The first is the empty one.
type textPool struct {
	texts  []string
	places map[string]int
}

func newTextPool() *textPool { return &textPool{[]string{""}, map[string]int{"": 0}} }

func (p *textPool) add(text string) int {
	place, known := p.places[text]
	if !known {
		place, p.places[text] = len(p.texts), len(p.texts)
		p.texts = append(p.texts, text)
	}
	return place
}

// within returns the texts in about the given number of bytes. If they need more, it cuts the
// longest to one length, and returns a note that says so.
func (p *textPool) within(room int) (texts []string, note string) {
	exceeds := func(longest int) bool {
		total := 0
		for _, text := range p.texts {
			total += min(len(text), longest)
		}
		return total > room
	}
	if !exceeds(room + 1) {
		return p.texts, ""
	}
	longest, cut := sort.Search(room+1, exceeds)-1, 0
	texts = slices.Clone(p.texts)
	for i, text := range texts {
		if len(text) > longest {
			texts[i], cut = strings.ToValidUTF8(text[:longest], "")+" […]", cut+1
		}
	}
	return texts, fmt.Sprintf("To fit the page, %s cut at %s, and a search sees only that much; %s has them whole.",
		words.CountAre(cut, "text"), words.Count(longest, "byte"), option.Show)
}

// A textColumn gives each question's place in the pool. It ends at the last question with a text.
type textColumn []int

func (c *textColumn) put(question, place int) {
	if place != 0 {
		*c = append(append(*c, make([]int, question-len(*c))...), place)
	}
}
