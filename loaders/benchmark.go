package loaders

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/assay/assay/internal/words"
)

// A Benchmark is what Assay knows of a public question set.
type Benchmark struct {
	Name       string             `yaml:"name"`
	Sizes      []int              `yaml:"sizes"` // of its complete forms or splits
	Categories []string           `yaml:"categories"`
	IDs        string             `yaml:"ids"`     // a pattern that its ids match
	Options    int                `yaml:"options"` // in each question, if they are multiple-choice
	Clusters   []BenchmarkCluster `yaml:"clusters"`
}

// A BenchmarkCluster is one conversation of a benchmark whose questions have no ids of their own.
type BenchmarkCluster struct {
	Name       string `yaml:"name"`
	Counts     []int  `yaml:"counts"`     // questions in each category
	Candidates int    `yaml:"candidates"` // sessions that a retriever chooses from

	// Early lists the questions of the last category that come before some of the others. Runs
	// that leave that category out have no row for them.
	Early []int `yaml:"early"`
}

// Candidates returns the number of sessions in a cluster, or 0 if that is not known.
func (b *Benchmark) Candidates(cluster string) int {
	for _, c := range b.Clusters {
		if c.Name == cluster {
			return c.Candidates
		}
	}
	return 0
}

var benchmarks = sync.OnceValue(func() []asset[Benchmark] { return assetsIn[Benchmark]("benchmarks") })

// benchmarkNamed returns the known benchmark of that name, in any letter case, or nil.
func benchmarkNamed(name string) *Benchmark {
	for _, a := range benchmarks() {
		if bytes.Contains(bytes.ToLower(a.text), []byte("\nname: "+strings.ToLower(name)+"\n")) {
			return a.parse()
		}
	}
	return nil
}

// recogniseBenchmark tells the benchmark from the mapping, the ids, the categories or the sizes.
func (r *Run) recogniseBenchmark(m Mapping) {
	categories := map[string]bool{}
	for _, q := range r.Questions {
		if categories[q.Category] = true; len(categories) > 20 {
			break
		}
	}
	stated := strings.ToLower(cmp.Or(m.Benchmark, r.Setup.Dataset))
	if len(categories) <= 6 && r.recogniseLoCoMo(m, strings.Contains(stated, "locomo")) {
		return
	}
	first := r.Questions[0].Category
	for _, a := range benchmarks() {
		// Without categories only ids can tell, and the benchmarks that have their own are small.
		possible := mentions(a, first) || first == "" && len(r.Questions) <= 500
		if !possible && stated == "" {
			continue
		}
		if b := a.parse(); b.Clusters == nil && (strings.EqualFold(m.Benchmark, b.Name) || b.describes(r, categories)) {
			r.Benchmark = b
			return
		}
	}
}

// mentions reports whether a benchmark's file has the name in it, which spares parsing those that do not.
func mentions(a asset[Benchmark], name string) bool {
	bare := strings.Join(wordsOf(name), "")
	return bare != "" && bytes.Contains(bytes.Map(dropSeparators, a.text), []byte(bare))
}

// areKnownCategories reports whether the names are all categories of one benchmark.
func areKnownCategories(names []string) bool {
	categories := map[string]bool{}
	for _, name := range names {
		categories[name] = true
	}
	return slices.ContainsFunc(benchmarks(), func(a asset[Benchmark]) bool {
		return mentions(a, names[0]) && a.parse().hasAll(categories)
	})
}

func dropSeparators(c rune) rune {
	if c == '-' || c == '_' {
		return -1
	}
	return c
}

// describes asks for the benchmark's own ids, or for most of its categories and no others, since
// a name such as "summarization" alone could be anyone's.
func (b *Benchmark) describes(r *Run, categories map[string]bool) bool {
	if b.IDs != "" && len(r.Questions) >= 10 {
		ids := regexp.MustCompile(b.IDs)
		named := func(q *Question) bool { return strings.Contains(q.ID, "_") }
		if !r.Has(func(q *Question) bool { return !ids.MatchString(q.ID) }) && (r.Has(named) || b.hasAll(categories)) {
			return true
		}
	}
	return len(categories) >= 5 && b.hasAll(categories)
}

func (b *Benchmark) hasAll(categories map[string]bool) bool {
	for category := range categories {
		if !slices.ContainsFunc(b.Categories, func(known string) bool { return normalName(known) == normalName(category) }) {
			return false
		}
	}
	return true
}

// checkComplete says when a run covers only part of its benchmark, and which part is missing.
func (r *Run) checkComplete() {
	b := r.Benchmark
	if b == nil {
		return
	}
	n := r.count(func(q *Question) bool { return !q.Unanswered })
	if slices.Contains(b.Sizes, n) || n > slices.Max(b.Sizes) {
		return
	}
	categories, clusters := map[string]bool{}, map[string]bool{}
	for _, q := range r.Questions {
		categories[q.Category], clusters[q.Cluster] = true, true
	}
	size := fmt.Sprintf("%s's %s questions", b.Name, words.Int(b.Sizes[0]))
	expected := b.Sizes[0]
	switch {
	case b.Clusters != nil && !categories[b.Categories[len(b.Categories)-1]] && n < b.Sizes[1]:
		expected = b.Sizes[1]
		size = fmt.Sprintf("%s's %s questions outside the adversarial category", b.Name, words.Int(expected))
	case b.Clusters == nil && b.IDs == "":
		var sizes []string
		for _, s := range b.Sizes {
			sizes = append(sizes, words.Int(s))
		}
		size = fmt.Sprintf("%s's questions, whose splits have %s", b.Name, listAll(sizes))
	}
	message := fmt.Sprintf("covers %s of %s", words.Int(n), size)
	var absent []string
	for _, c := range b.Clusters {
		if !clusters[c.Name] && !clusters[""] {
			absent = append(absent, c.Name)
		}
	}
	if absent != nil {
		message += "; it has nothing from " + listSome(absent)
	}
	if len(categories) == 1 && !categories[""] {
		message += "; all are " + r.Questions[0].Category
	}
	severity := Warning
	if n < expected && 100*n >= 99*expected {
		severity = Note
	}
	r.find(severity, "partial-run", "%s", message)
}
