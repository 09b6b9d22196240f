package infer

import (
	"slices"

	"github.com/tidwall/gjson"

	"github.com/assay/assay/loaders/internal/source"
)

// A leaderboard is hundreds of small files, and to study each of them whole costs several times what
// reading it does.
const (
	peekBytes    = 1 << 10
	fewestPeeked = 12        // records
	largestPeek  = 256 << 10 // bytes in a file, beyond which a glance is a small part of the work
)

// peek proposes the plain format from the first records of a small file, if those have an id, a result and
// nothing else but labels, all under the format's own names. Nothing is then left to infer but that the
// other rows are alike, which is checked as they are read. If one is not, the file is studied whole.
func (r Request) peek(s *source.File) (c Candidate, suffices bool) {
	if r.MappingFile != "" || s.IsTable || s.Size > largestPeek {
		return c, false
	}
	taken, err := s.Sample(peekBytes)
	if err != nil || !taken.Partial || taken.Count < fewestPeeked {
		return c, false
	}
	if first := gjson.Get(taken.Values, "0"); !areAllPlain(keysOf([]value{first})) {
		return c, false
	}
	c, err = r.propose(taken, s)
	isChecked := c.unseen && c.expected != nil && !c.wantsAll && !c.wantsTally
	c.wantsAll = true
	isPlain := c.Name == "plain" && areAllPlain(c.Keys)
	return c, err == nil && isPlain && isChecked
}

func areAllPlain(keys []string) bool {
	plain := []string{"id", "correct", "score", "category", "cluster"}
	isOther := func(key string) bool { return !slices.Contains(plain, key) }
	return slices.Contains(keys, "id") && !slices.ContainsFunc(keys, isOther)
}
