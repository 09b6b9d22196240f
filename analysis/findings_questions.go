package analysis

import (
	"maps"
	"math"
	"math/bits"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/squad"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/runs"
)

// This file checks for questions that stand under several ids. Checksums find them, so texts are read
// only if there are enough to matter.

const (
	// leastCopyShare is the share of the questions that copies must make up, which is also the most by
	// which fewer could move a score.
	leastCopyShare = 0.02
	// mostTemplateShare is the share of repeated texts that may come with different keys. With more, the
	// file's questions lean on something outside their text, such as a passage or a picture.
	mostTemplateShare = 0.25
	// mostCopies is the most ids that one question stands under. A text under more is a template.
	mostCopies = 32
)

func (in *inspection) checkAskedTwice(c *column) error {
	_, n := c.total()
	matter := func(sets [][]int) bool { return float64(extraCopies(sets)) >= max(1, leastCopyShare*float64(n)) }
	alike := repeatedSums(c)
	sameGold := lists.Filter(alike, func(set []int) bool {
		return !slices.ContainsFunc(set, func(i int) bool { return c.run.Row(i).Gold() != c.run.Row(set[0]).Gold() })
	})
	if !matter(sameGold) || !fewAreTemplates(sameGold, alike) {
		return nil
	}
	copies, err := sameQuestions(c.run, alike)
	if err != nil || !matter(copies) {
		return err
	}
	sum, _ := c.total()
	for _, set := range copies {
		total := 0.0
		for _, i := range set {
			total += c.values[i]
		}
		sum += total/float64(len(set)) - total
	}
	distinct, first := n-extraCopies(copies), copies[0]
	in.add(runs.Warning, "repeated-questions", c.run.Name,
		"%s under more than one id, as %s and %s do; counted once each, %s is %s on %s questions, not %s on %s",
		words.Count(len(copies), "question")+words.Plural(len(copies), " stands", " stand"),
		c.run.Row(first[0]).ID(), c.run.Row(first[1]).ID(),
		c.name, c.scale.value(sum/float64(distinct)), words.Int(distinct), c.scale.value(c.mean()), words.Int(n))
	return nil
}

func fewAreTemplates(copies, alike [][]int) bool {
	return float64(len(alike)-len(copies)) <= mostTemplateShare*float64(len(alike))
}

func extraCopies(sets [][]int) (n int) {
	for _, set := range sets {
		n += len(set) - 1
	}
	return n
}

// repeatedSums returns the sets of questions that share a checksum and a cluster. The same words about
// another conversation are another question.
func repeatedSums(c *column) [][]int {
	run := c.run
	if !run.Has(func(q runs.Row) bool { return q.QuestionSum() != 0 }) {
		return nil
	}
	// A bit for each checksum rules out nearly every question far more cheaply than a map would.
	const bitsPerQuestion = 32
	size := 1 << bits.Len(uint(max(bitsPerQuestion*run.Len(), 64)))
	seen, again := make(bitSet, size/64), make(bitSet, size/64)
	for i := range c.values {
		if sum := run.Row(i).QuestionSum(); seen.has(sum) {
			again.add(sum)
		} else {
			seen.add(sum)
		}
	}
	counts := map[uint32]int{}
	for i := range c.values {
		if sum := run.Row(i).QuestionSum(); again.has(sum) && sum != 0 {
			counts[sum]++
		}
	}
	var candidates []int
	for i, v := range c.values {
		sum := run.Row(i).QuestionSum()
		if !again.has(sum) || math.IsNaN(v) {
			continue
		}
		if n := counts[sum]; n > 1 && n <= mostCopies {
			candidates = append(candidates, i)
		}
	}
	type key struct {
		sum     uint32
		cluster string
	}
	sets := repeats(candidates, func(i int) key { return key{run.Row(i).QuestionSum(), run.Row(i).Cluster()} })
	// A text under more ids than there are repeated texts is an instruction that many questions share.
	const fewCopies = 3
	most := max(fewCopies, len(sets))
	return lists.Filter(sets, func(set []int) bool { return len(set) <= most })
}

// A bitSet holds checksums, and takes a few others for them. Its length is a power of two.
type bitSet []uint64

func (b bitSet) add(sum uint32)      { b[int(sum/64)&(len(b)-1)] |= 1 << (sum % 64) }
func (b bitSet) has(sum uint32) bool { return b[int(sum/64)&(len(b)-1)]&(1<<(sum%64)) != 0 }

// repeats returns the sets of two or more questions that share a key, in order of their first.
func repeats[K comparable](questions []int, key func(i int) K) (sets [][]int) {
	firsts, later := make(map[K]int, len(questions)), map[int][]int{}
	for _, i := range questions {
		if first, seen := firsts[key(i)]; seen {
			later[first] = append(later[first], i)
		} else {
			firsts[key(i)] = i
		}
	}
	for _, first := range slices.Sorted(maps.Keys(later)) {
		sets = append(sets, append([]int{first}, later[first]...))
	}
	return sets
}

// sameQuestions keeps the sets whose members have the same text, key and options, and the same
// inputs if the key does not settle it.
func sameQuestions(run *runs.Run, alike [][]int) (copies [][]int, err error) {
	texts, err := run.Texts()
	if err != nil {
		return nil, err
	}
	plain := func(text string) string { return strings.ToLower(squad.Trim(text)) }
	type setting struct {
		key, options string
		gold         int
	}
	settingOf := func(i int) setting {
		q := run.Row(i)
		return setting{plain(texts.Reference(q)), strings.Join(q.Options(), "\n"), q.Gold()}
	}
	var sets [][]int
	for _, candidates := range alike {
		sets = append(sets, repeats(candidates, func(i int) string { return plain(texts.Question(run.Row(i))) })...)
	}
	copies = lists.Filter(sets, func(set []int) bool { return len(lists.Unique(lists.Map(set, settingOf))) == 1 })
	unsettled := func(set []int) bool {
		key := settingOf(set[0]).key
		return key == "" || isBareChoice(key)
	}
	if fewAreTemplates(copies, sets) && slices.ContainsFunc(copies, unsettled) {
		fields, err := run.Fields()
		if err != nil {
			return nil, err
		}
		copies = lists.Filter(copies, func(set []int) bool {
			differs := func(field runs.Column) bool { return inputDiffers(run, texts, field, set) }
			return !unsettled(set) || !slices.ContainsFunc(fields, differs)
		})
	}
	if !fewAreTemplates(copies, sets) {
		return nil, nil
	}
	return copies, nil
}

// inputDiffers reports whether a field may be a passage or picture that differs between the questions.
// Labels, times and what the system or judge wrote are not.
func inputDiffers(run *runs.Run, texts runs.Texts, field runs.Column, set []int) bool {
	if field.Kind != runs.Text || field.Name == "error" {
		return false
	}
	inputs := lists.Map(set, func(i int) string {
		const fewestWords = 3
		q, text := run.Row(i), field.Label(i)
		isKnown := slices.ContainsFunc(runs.Roles(), func(role string) bool { return texts.Of(q, role) == text })
		if isKnown || squad.Words(text) < fewestWords && !isFileName(text) {
			return ""
		}
		return text
	})

	return len(lists.Unique(inputs)) > 1
}

// isFileName reports whether a text ends in a dot and three or four characters, the first a letter, as in 12.png.
func isFileName(text string) bool {
	ending := path.Ext(text)
	return (len(ending) == 4 || len(ending) == 5) && unicode.IsLetter(rune(ending[1]))
}
