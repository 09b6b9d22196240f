package analysis

import (
	"slices"
	"strings"
	"unicode"

	"github.com/assay/assay/internal/lists"
)

// acrossBenchmarks gives one row to the runs whose files are named alike but for their benchmark,
// as are locomo_top50 and beam_10m_top50.
func acrossBenchmarks(rosters []roster) []roster {
	rosters = slices.Clone(rosters)
	var stripped [][]string
	count := map[string]int{}
	for _, r := range rosters {
		names := lists.Map(r.members, func(m member) string {
			if !m.namedByFile() {
				return m.label
			}
			return r.withoutBenchmark(m.Name)
		})

		for _, name := range lists.Unique(names) {
			count[name]++
		}
		stripped = append(stripped, names)
	}
	for i := range rosters {
		r := &rosters[i]
		if len(lists.Unique(stripped[i])) < len(r.members) {
			continue
		}
		r.members = slices.Clone(r.members)
		baseline := slices.Index(r.labels(), r.baseline)
		for j, name := range stripped[i] {
			if name != "" && count[name] > 1 {
				r.members[j].label = name
			}
		}
		if baseline >= 0 {
			r.baseline = r.members[baseline].label
		}
	}
	shareBaseline(rosters)
	return rosters
}

// shareBaseline makes a run that was named on one benchmark the baseline along its whole row.
func shareBaseline(rosters []roster) {
	baselines := stated(lists.Map(rosters, func(r roster) string { return r.baseline }))
	for i := 0; i < len(rosters) && len(baselines) == 1; i++ {
		rosters[i].baseline = baselines[0]
	}
}

// withoutBenchmark takes the benchmark out of a run's name, with any size or split after it that
// all the roster's runs have, such as 10m or s.
func (r roster) withoutBenchmark(name string) string {
	isSeparator := func(c rune) bool { return strings.ContainsRune("-_./ ()", c) }
	own := strings.FieldsFunc(strings.ToLower(r.Name), isSeparator)
	inEveryName := func(word string) bool {
		return len(r.Runs) > 1 && !slices.ContainsFunc(r.Names(), func(other string) bool {
			return !slices.Contains(strings.FieldsFunc(strings.ToLower(other), isSeparator), word)
		})
	}
	var kept strings.Builder
	follows := false
	for rest := name; rest != ""; {
		start := len(rest) - len(strings.TrimLeftFunc(rest, isSeparator))
		end := strings.IndexFunc(rest[start:]+" ", isSeparator) + start
		word := strings.ToLower(rest[start:end])
		isSplit := len(word) == 1 || strings.IndexFunc(word, unicode.IsDigit) == 0
		names := slices.Contains(own, word) || slices.Contains(own, strings.TrimRightFunc(word, unicode.IsDigit))
		sharedSplit := follows && isSplit && inEveryName(word)
		if follows = names || sharedSplit; !follows {
			kept.WriteString(rest[:end])
		}
		rest = rest[end:]
	}
	return strings.TrimLeftFunc(kept.String(), isSeparator)
}
