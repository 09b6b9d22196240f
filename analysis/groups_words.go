package analysis

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/runs"
)

// nameGroups gives each group a name that no other has.
func nameGroups(parts [][]*runs.Run) []string {
	names := make([]string, len(parts))
	for i, part := range parts {
		datasets := lists.Unique(lists.Map(part, func(r *runs.Run) string { return r.Setup.Dataset }))
		switch b := benchmarkOf(part); {
		case b != nil:
			names[i] = b.Name
		case len(datasets) == 1 && datasets[0] != "":
			names[i] = datasets[0]
		case len(parts) > 1:
			names[i] = cmp.Or(ownWords(parts, i), "set "+words.Int(i+1))
		}
	}
	distinct := slices.Clone(names)
	for i, name := range names {
		if len(lists.Filter(names, func(other string) bool { return other == name })) > 1 {
			distinct[i] = name + " (" + cmp.Or(ownWords(parts, i), "set "+words.Int(i+1)) + ")"
		}
	}
	return distinct
}

// ownWords returns the words that the names of all a group's runs have and no other run's has, such as
// the gsm8k of ours_gsm8k and gsm8k/theirs.
func ownWords(parts [][]*runs.Run, group int) string {
	wordsOf := func(run *runs.Run) []string {
		return strings.FieldsFunc(run.Name, func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) })
	}
	own := lists.Unique(wordsOf(parts[group][0]))
	for i, part := range parts {
		for _, run := range part {
			theirs := wordsOf(run)
			own = lists.Filter(own, func(word string) bool { return slices.Contains(theirs, word) == (i == group) })
		}
	}
	const mostWords = 3
	return strings.Join(own[:min(len(own), mostWords)], " ")
}

// inGroup puts a group's name before a heading, if the study has several.
func inGroup(group, heading string) string {
	if group == "" {
		return heading
	}
	return group + ", " + heading
}
