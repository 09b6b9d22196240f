// Package benchmarks holds what Assay knows of public question sets, as data in the folder known,
// and brings a run's ids and categories to a benchmark's own spelling. It reads no result files.
package benchmarks

import (
	"embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/goccy/go-json/v2"

	"github.com/assay/assay/loaders/internal/naming"
)

// A Benchmark is what Assay knows of a public question set.
type Benchmark struct {
	Name       string   `json:"name"`
	About      string   `json:"about"`
	Sizes      []int    `json:"sizes"` // of its complete forms or splits
	Categories []string `json:"categories"`
	Optional   string   `json:"optional"`  // a category that most runs and headlines leave out
	IDs        string   `json:"ids"`       // a pattern that its ids match
	Options    int      `json:"options"`   // in each question, if they are multiple-choice
	Clustered  bool     `json:"clustered"` // its questions share conversations, and so are not independent

	// Numbered is true if the dataset only numbers its categories, so that each harness names them its own way.
	Numbered bool `json:"numbered"`
	// Counts gives the questions in each category, for each published form, where Clusters does not.
	Counts [][]int `json:"counts"`

	// Clusters lists the conversations of a benchmark whose questions have no ids of their own.
	Clusters []Cluster `json:"clusters"`
	// HarnessIDs matches the ids that harnesses make up for it, and captures the conversation.
	HarnessIDs string   `json:"harness_ids"`
	Evidence   Evidence `json:"evidence"`
}

// A Cluster is one conversation of a benchmark.
type Cluster struct {
	Name       string `json:"name"`
	Counts     []int  `json:"counts"`     // questions in each category
	Candidates int    `json:"candidates"` // sessions that a retriever chooses from

	// Early lists the questions of the optional category that come before some of the others. Runs
	// that leave that category out have no row for them.
	Early []int `json:"early"`
}

// Evidence says how a benchmark's evidence ids become gold items.
type Evidence struct {
	Marks    string   `json:"marks"` // a pattern that such an id matches
	Sessions Spelling `json:"sessions"`
	Turns    Spelling `json:"turns"`
}

// A Spelling writes each match of a regular expression as a template.
type Spelling struct {
	Find string `json:"find"`
	As   string `json:"as"`
}

//go:embed known/*.json
var embedded embed.FS

var known = sync.OnceValue(func() (all []*Benchmark) {
	entries, _ := embedded.ReadDir("known") // embedded files cannot fail to read
	for _, entry := range entries {
		text, _ := embedded.ReadFile("known/" + entry.Name())
		b := new(Benchmark)
		if err := json.Unmarshal(text, b, json.RejectUnknownMembers(true)); err != nil {
			panic(err)
		}
		all = append(all, b)
	}
	return all
})

// All returns the known benchmarks.
func All() (all []*Benchmark) {
	for _, b := range known() {
		all = append(all, b.clone())
	}
	return all
}

// Named returns the known benchmark of that name, in any letter case, or nil.
func Named(name string) *Benchmark {
	for _, b := range known() {
		if strings.EqualFold(b.Name, name) {
			return b.clone()
		}
	}
	return nil
}

// clone keeps a caller's changes from reaching later loads.
func (b *Benchmark) clone() *Benchmark {
	c := *b
	c.Sizes, c.Categories, c.Clusters = slices.Clone(b.Sizes), slices.Clone(b.Categories), slices.Clone(b.Clusters)
	c.Counts = nil
	for _, form := range b.Counts {
		c.Counts = append(c.Counts, slices.Clone(form))
	}
	for i, cluster := range c.Clusters {
		c.Clusters[i].Counts, c.Clusters[i].Early = slices.Clone(cluster.Counts), slices.Clone(cluster.Early)
	}
	return &c
}

// Differ reports whether both benchmarks are known, and are not the same one.
func Differ(a, b *Benchmark) bool { return a != nil && b != nil && a.Name != b.Name }

// Candidates returns the number of sessions in a cluster, or 0 if that is not known.
func (b *Benchmark) Candidates(cluster string) int {
	for _, c := range b.Clusters {
		if c.Name == cluster {
			return c.Candidates
		}
	}
	return 0
}

// CategorySize returns the number of questions in a category, or 0 if that is not known.
func (b *Benchmark) CategorySize(category string) (n int) {
	if i := slices.Index(b.Categories, category); i >= 0 {
		if b.Counts != nil {
			return b.Counts[0][i]
		}
		for _, c := range b.Clusters {
			n += c.Counts[i]
		}
	}
	return n
}

// IsOptional reports whether a category, by its name or its number, is one that a benchmark's
// headlines usually leave out.
func IsOptional(category string) bool {
	return slices.ContainsFunc(known(), func(b *Benchmark) bool {
		numbered := len(category) == 1 && b.categoryNumbered(category) == b.Optional
		return b.Optional != "" && (category == b.Optional || numbered)
	})
}

// AreCategories reports whether the names are all categories of one benchmark.
func AreCategories(names []string) bool {
	return slices.ContainsFunc(known(), func(b *Benchmark) bool { return b.hasAll(names) })
}

func (b *Benchmark) hasAll(categories []string) bool {
	for _, category := range categories {
		name := naming.Normal(category)
		isSame := func(own string) bool { return naming.Normal(own) == name }
		if name == "" || !slices.ContainsFunc(b.Categories, isSame) {
			return false
		}
	}
	return true
}

// EvidenceLike returns the rule of the benchmark whose evidence ids look like the item.
func EvidenceLike(item string) (Evidence, bool) {
	for _, b := range known() {
		if b.Evidence.Marks != "" && compiled(b.Evidence.Marks).MatchString(item) {
			return b.Evidence, true
		}
	}
	return Evidence{}, false
}

var patterns sync.Map

func compiled(pattern string) *regexp.Regexp {
	kept, seen := patterns.Load(pattern)
	if !seen {
		kept = regexp.MustCompile(pattern)
		patterns.Store(pattern, kept)
	}
	return kept.(*regexp.Regexp)
}
