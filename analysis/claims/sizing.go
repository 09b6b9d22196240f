package claims

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/benchmarks"
)

// A sizing is the numbers of questions behind a table's columns, from a known benchmark or from the user.
type sizing struct {
	name       string
	categories []string
	forms      [][]int // the categories' sizes: the usual ones, then any other that is published
	optional   string  // a category that an Overall may or may not cover
	totals     []int   // the sizes that an Overall may be of, the usual one first
	numbered   bool
	given      bool // they are the user's word on this table, and not only the benchmark's
}

// wholeSet is the key of `sizes` that gives the number of all the questions.
const wholeSet = "overall"

func sizingOf(benchmark string, sizes map[string]int) (sizing, error) {
	switch {
	case len(sizes) > 0:
		return givenSizing(benchmark, sizes)
	case benchmark == "":
		return sizing{}, nil
	}
	known := knownSizings()
	if i := slices.IndexFunc(known, func(s sizing) bool { return words.Bare(s.name) == words.Bare(benchmark) }); i >= 0 {
		return known[i], nil
	}
	return sizing{}, fmt.Errorf("the sizes of %s are known, and not those of %q; "+
		"give each category's number of questions, as in %s", words.All(Benchmarks()), benchmark, option.SomeSizes)
}

// Benchmarks names those whose categories' sizes Assay has.
func Benchmarks() []string {
	return lists.Map(knownSizings(), func(s sizing) string { return words.Bare(s.name) })
}

func knownSizings() (known []sizing) {
	for _, b := range benchmarks.All() {
		s := sizing{b.Name, b.Categories, b.Counts, b.Optional, b.Sizes, b.Numbered, false}
		if s.forms == nil {
			s.forms = [][]int{lists.Map(b.Categories, b.CategorySize)}
		}
		if s.forms[0][0] == 0 {
			continue
		}
		// A last category without which the others make a whole form is counted apart from them.
		last := len(s.categories) - 1
		if others := lists.Sum(s.forms[0][:last]); slices.Contains(s.totals, others) {
			s.optional = s.categories[last]
			s.totals = append([]int{others}, lists.Without(s.totals, others)...)
		}
		known = append(known, s)
	}
	return known
}

func givenSizing(name string, sizes map[string]int) (sizing, error) {
	s := sizing{name: name, forms: [][]int{nil}, given: true}
	whole := 0
	for _, category := range slices.Sorted(maps.Keys(sizes)) {
		switch n := sizes[category]; {
		case n < 1 || n > mostQuestions:
			return sizing{}, fmt.Errorf("the size of %s is %d; give its number of questions", category, n)
		case words.Bare(category) == "":
			return sizing{}, errors.New("a size has no name; give each as NAME=N, with the name of its column")
		case words.Bare(category) == wholeSet:
			whole = n
		default:
			s.categories, s.forms[0] = append(s.categories, category), append(s.forms[0], n)
		}
	}
	if parts := lists.Sum(s.forms[0]); whole > 0 && whole < parts {
		return sizing{}, fmt.Errorf("the categories' sizes add up to %s, which is more than the %s overall",
			words.Int(parts), words.Int(whole))
	}
	s.totals = []int{max(whole, lists.Sum(s.forms[0]))}
	return s, nil
}

// size returns a category's usual size, or 0.
func (s sizing) size(category string) int {
	if i := slices.Index(s.categories, ownCategory(category, s.categories)); i >= 0 {
		return s.forms[0][i]
	}
	return 0
}

func (f File) sizing() sizing {
	s, _ := sizingOf(f.Benchmark, f.Sizes) // reading the file has checked them
	return s
}

// fillSizes gives the file's sizes to the totals that state none.
func (f File) fillSizes() {
	s := f.sizing()
	for name, run := range f.Runs {
		if s.totals == nil || bothDiffer(words.Bare(run.Questions), words.Bare(s.name)) {
			continue
		}
		if s.name != "" {
			run.Questions = s.name
		}
		// A run's rows have their own sizes, under whatever names.
		if f.Runs[name] = run; run.File != "" || run.URL != "" {
			continue
		}
		shown, areUsual := 0, true
		for category, total := range run.Categories {
			if total.N == 0 {
				total.N = s.size(category)
			}
			run.Categories[category], shown = total, shown+total.N
			areUsual = areUsual && slices.Contains(s.forms[0], total.N)
		}
		switch {
		case run.N != 0 || run.Slice != "":
		case areUsual && slices.Contains(s.totals, shown), !areUsual:
			run.N = shown
		default:
			run.N = s.totals[0]
		}
		f.Runs[name] = run
	}
}
