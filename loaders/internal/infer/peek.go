package infer

import (
	"slices"
	"sync"

	"github.com/tidwall/gjson"

	"github.com/assay/assay/loaders/internal/datum"
	"github.com/assay/assay/loaders/internal/naming"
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
	kind := r.kindOf(taken)
	if earlier, known := peeked.Load(kind); known {
		return earlier.(Candidate).again(taken), true
	}
	c, err = r.propose(taken, s)
	isChecked := c.unseen && c.expected != nil && !c.wantsAll && !c.wantsTally
	c.wantsAll = true
	isPlain := c.Name == "plain" && areAllPlain(c.Keys)
	suffices = err == nil && isPlain && isChecked
	if suffices && kind != nil && c.expected.oddRows == nil {
		peeked.Store(kind, c.again(taken))
	}
	return c, suffices
}

// peeked holds what was inferred from each kind of start. There are only a few hundred kinds.
var peeked sync.Map

// A kindOfStart is all that inference can tell from records with a numbered id and one result from 0 to 1.
type kindOfStart struct {
	result string
	idKind gjson.Type
	values uint8 // a bit for each of plainResults that occurs, and a last one for fractions
}

var plainResults = []string{"true", "false", "0", "1", "0.0", "1.0"}

// kindOf returns the sample's kindOfStart, or nil if it has more to it or the user asked for more.
func (r Request) kindOf(taken source.Sample) any {
	usesGold := r.AsGold || r.HasGold
	if usesGold || len(r.Metrics) > 0 || r.Verdict.Field != "" {
		return nil
	}
	var kind kindOfStart
	ids := map[string]bool{}
	for _, record := range gjson.Parse(taken.Values).ForEach {
		var keys [2]string
		var values [2]value
		n := 0
		for key, v := range record.ForEach {
			keys[n%2], values[n%2], n = key.Str, v, n+1
		}
		id, result := values[0], values[1]
		if len(ids) == 0 {
			kind.result, kind.idKind = keys[1], id.Type
		}
		isAlike := n == 2 && keys == [2]string{"id", kind.result} && id.Type == kind.idKind
		if !isAlike || ids[id.Raw] || !naming.IsNumbered(datum.Text(id)) {
			return nil
		}
		place := slices.Index(plainResults, result.Raw)
		if isFraction := result.Num > 0 && result.Num < 1; isFraction {
			place = len(plainResults)
		} else if place < 0 {
			return nil
		}
		ids[id.Raw], kind.values = true, kind.values|1<<place
	}
	return kind
}

// again returns the candidate for another file, with none of its rows checked yet.
func (c Candidate) again(taken source.Sample) Candidate {
	e := c.expected
	c.expected = &expectations{root: e.root, tallying: e.tallying, plainIdentity: e.plainIdentity}
	c.Mapping, c.sample = c.Clone(), taken
	c.Reasons, c.Findings, c.Keys = slices.Clone(c.Reasons), slices.Clone(c.Findings), slices.Clone(c.Keys)
	return c
}

func areAllPlain(keys []string) bool {
	plain := []string{"id", "correct", "score", "category", "cluster"}
	isOther := func(key string) bool { return !slices.Contains(plain, key) }
	return slices.Contains(keys, "id") && !slices.ContainsFunc(keys, isOther)
}
