package loaders

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/assay/assay/internal/example"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/benchmarks"
	"github.com/assay/assay/loaders/internal/draft"
	"github.com/assay/assay/loaders/internal/naming"
)

// nameRuns names the runs and their systems, by the user's names if there are any.
func nameRuns(drafts []*draft.Run, names []string) error {
	if len(names) == 0 {
		nameByPath(drafts)
	} else if len(names) != len(drafts) || slices.Contains(names, "") {
		return fmt.Errorf("%s needs a name for each of the %s, in order", option.Names, words.Count(len(drafts), "run"))
	}
	for i, run := range drafts {
		if len(names) > 0 {
			run.Name = names[i]
		}
		run.System = run.Name
	}
	if len(names) == 0 && len(drafts) > 1 {
		shareSystemNames(drafts)
	}
	return nil
}

// shareSystemNames gives one system's name to runs that are on different benchmarks and are named
// alike but for those, as are ours_locomo and ours_longmemeval, or locomo/ours and beam/ours.
func shareSystemNames(drafts []*draft.Run) {
	bySystem := map[string][]*draft.Run{}
	for _, run := range drafts {
		if run.Benchmark == nil {
			continue
		}
		mention := regexp.MustCompile(`(?i)[-_./ ]?` + regexp.QuoteMeta(run.Benchmark.Name) + `\d*`)
		if system := strings.Trim(mention.ReplaceAllString(run.Name, ""), "-_./ "); system != "" {
			bySystem[system] = append(bySystem[system], run)
		}
	}
	for system, namesakes := range bySystem {
		benchmarks := map[string]bool{}
		for _, run := range namesakes {
			benchmarks[run.Benchmark.Name] = true
		}
		for _, run := range namesakes {
			if len(namesakes) > 1 && len(benchmarks) == len(namesakes) {
				run.System = system
			}
		}
	}
}

// tellNamesakesApart adds its benchmark, or its file, to the name of each run of a system that has
// several. It refuses two of one name on the same questions.
func tellNamesakesApart(drafts []*draft.Run) error {
	byName := map[string][]*draft.Run{}
	for _, run := range drafts {
		for _, other := range byName[run.Name] {
			shared := false
			draft.Shared(run, other, func(_, _ *draft.Row) { shared = true })
			if shared && draft.Joinable(run, other) {
				return fmt.Errorf("%s has %q for both %s and %s, which share questions; give each its own name",
					option.Names, run.Name, other.Path, run.Path)
			}
		}
		byName[run.Name] = append(byName[run.Name], run)
	}
	for _, namesakes := range byName {
		if len(namesakes) > 1 {
			qualify(namesakes)
		}
	}
	return nil
}

func qualify(namesakes []*draft.Run) {
	nameByPath(namesakes)
	for _, run := range namesakes {
		qualifier := run.Name
		onSame := func(other *draft.Run) bool {
			return other != run && !benchmarks.Differ(run.Benchmark, other.Benchmark)
		}
		if !slices.ContainsFunc(namesakes, onSame) {
			qualifier = run.Benchmark.Name
		}
		run.Name = run.System + " (" + qualifier + ")"
	}
}

// nameByPath names each run by its file, or by its own name in a file of several, and adds folders
// until the names differ.
func nameByPath(drafts []*draft.Run) {
	parts := make([][]string, len(drafts)) // most telling first
	for i, run := range drafts {
		path := filepath.ToSlash(filepath.Clean(strings.TrimPrefix(run.Path, example.Prefix)))
		if path == "-" {
			path = "stdin"
		}
		parts[i] = strings.Split(path, "/")
		slices.Reverse(parts[i])
		parts[i][0] = cmp.Or(naming.OfFile(parts[i][0]), parts[i][0])
		sibling := func(j int) bool {
			exists := j >= 0 && j < len(drafts)
			return exists && drafts[j].Path == run.Path && drafts[j].Lane != run.Lane
		}
		if run.Lane != "" && (sibling(i-1) || sibling(i+1)) {
			parts[i] = slices.Insert(parts[i], 0, run.Lane)
		}
	}
	used := map[string]int{}
	for i, run := range drafts {
		run.Name = parts[i][0]
		rivals := slices.DeleteFunc(slices.Clone(parts), func(other []string) bool { return other[0] != run.Name })
		for depth := 1; depth < len(parts[i]) && len(rivals) > 1; depth++ {
			before := len(rivals)
			rivals = slices.DeleteFunc(rivals, func(other []string) bool {
				return depth >= len(other) || other[depth] != parts[i][depth]
			})
			if len(rivals) < before {
				run.Name = parts[i][depth] + "/" + run.Name
			}
		}
		if used[run.Name]++; used[run.Name] > 1 {
			run.Name += " (" + words.Int(used[run.Name]) + ")"
		}
	}
}
