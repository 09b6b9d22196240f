package draft

import (
	"cmp"
	"slices"

	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/benchmarks"
	"github.com/assay/assay/loaders/internal/datum"
	"github.com/assay/assay/loaders/internal/naming"
	"github.com/assay/assay/loaders/runs"
)

// Align checks ids against question texts, where runs have them, and joins by text those runs whose
// ids are absent or spelled differently. Runs that it finds to share questions get the same Family.
func Align(drafts []*Run) error {
	if err := formFamilies(drafts); err != nil {
		return err
	}
	labelsMayDiffer := len(drafts) <= fewDrafts || !agreeOnLabels(drafts)
	for i, run := range drafts {
		for _, earlier := range drafts[:i] {
			if run.checkCountedIDs(earlier, labelsMayDiffer) {
				break
			}
		}
	}
	return nil
}

// fewDrafts is the number up to which comparing every two costs less than an index of their ids.
const fewDrafts = 8

// agreeOnLabels reports whether each id has one category and one cluster, in all the drafts that give it any.
func agreeOnLabels(drafts []*Run) bool {
	for _, kind := range labelKinds {
		labels := map[string]string{}
		for _, run := range drafts {
			for _, q := range run.Questions {
				label := *kind.of(q)
				if label == "" {
					continue
				}
				if first, seen := labels[q.ID]; !seen {
					labels[q.ID] = label
				} else if first != label && naming.Normal(first) != naming.Normal(label) {
					return false
				}
			}
		}
	}
	return true
}

// Joinable reports whether an id means the same question in both drafts.
func Joinable(a, b *Run) bool { return a.JoinsWith(&b.Info) }

// Shared calls visit for each id that both runs have, in order.
func Shared(a, b *Run, visit func(inA, inB *Row)) {
	for i, j := 0, 0; i < len(a.Questions) && j < len(b.Questions); {
		switch x, y := a.Questions[i], b.Questions[j]; {
		case x.ID == y.ID:
			visit(x, y)
			i, j = i+1, j+1
		case naming.Compare(x.ID, y.ID) < 0:
			i++
		default:
			j++
		}
	}
}

func formFamilies(drafts []*Run) error {
	// Real ids are the ones to keep.
	ordered := slices.Clone(drafts)
	slices.SortStableFunc(ordered, func(a, b *Run) int {
		return cmp.Compare(datum.Indicator(a.Positional), datum.Indicator(b.Positional))
	})
	var anchors []*Run // the largest run of each family
	var read texts
	for _, run := range ordered {
		if !run.Has(hasText) {
			continue
		}
		i := slices.IndexFunc(anchors, func(anchor *Run) bool { return run.alignTo(anchor, &read) })
		if i < 0 {
			i, anchors = len(anchors), append(anchors, run)
		}
		if run.Family = i + 1; len(run.Questions) > len(anchors[i].Questions) {
			anchors[i] = run
		}
	}
	return read.err
}

// alignTo reports whether the run asks the anchor's questions. It reads texts only where their
// checksums do not settle that.
func (r *Run) alignTo(anchor *Run, read *texts) bool {
	if benchmarks.Differ(r.Benchmark, anchor.Benchmark) {
		return false
	}
	agree, unchecked := 0, 0
	var differ []string
	Shared(r, anchor, func(q, other *Row) {
		switch {
		case !hasText(q) || !hasText(other):
			unchecked++
		case q.QuestionSum == other.QuestionSum || sameText(read.of(q), read.of(other)):
			agree++
		default:
			differ = append(differ, q.ID)
		}
	})
	if smaller := min(len(r.Questions), len(anchor.Questions)); agree+unchecked < smaller {
		if match := matchTexts(r, anchor, read); len(match.ids) > agree && 2*len(match.ids) >= smaller {
			r.rename(match, anchor)
			return true
		}
	}
	// Once some positions hold other questions, those without a text to check cannot be trusted.
	shifted := len(differ) > 0 && (r.Positional || anchor.Positional)
	if len(differ) > agree || shifted && unchecked > 0 {
		return false
	}
	if len(differ) > 0 {
		r.Find(runs.Warning, "question-text-differs", "%s %s a different question text in %s: %s",
			words.Count(len(differ), "id"), words.Plural(len(differ), "has", "have"), anchor.Name, words.Some(differ))
	}
	return agree+unchecked > 0
}

func (r *Run) rename(match textMatch, anchor *Run) {
	for _, q := range r.Questions {
		if id, matched := match.ids[q]; matched {
			q.ID = id
		} else if anchor.Row(q.ID) != nil {
			q.ID += " (" + r.Name + ")"
		}
	}
	r.sort()
	r.Positional = anchor.Positional
	repeats := ""
	if match.inOrder > 0 {
		repeats = "; " + words.Int(match.inOrder) + " with a repeated text are paired in order"
	}
	r.Find(runs.Note, "joined-by-text", "%s joined to %s by their text, since the ids are absent or differ%s",
		words.Count(len(match.ids), "question"), anchor.Name, repeats)
}

// checkCountedIDs warns where ids that only count the rows are all that joins two runs, if the rows'
// labels speak against the join or the files have no ids at all. It reports whether it did.
func (r *Run) checkCountedIDs(other *Run, labelsMayDiffer bool) bool {
	haveTexts, haveBenchmarks := r.Family != 0 && other.Family != 0, r.Benchmark != nil && other.Benchmark != nil
	if haveTexts || haveBenchmarks {
		return false
	}
	return labelsMayDiffer && r.checkLabels(other) || r.checkOrderAlone(other)
}

func (r *Run) checkLabels(other *Run) bool {
	for _, kind := range labelKinds {
		var compared int
		var differ [][2]*Row
		Shared(r, other, func(q, theirs *Row) {
			if mine, label := *kind.of(q), *kind.of(theirs); mine != "" && label != "" {
				if compared++; mine != label && naming.Normal(mine) != naming.Normal(label) {
					differ = append(differ, [2]*Row{q, theirs})
				}
			}
		})
		if !isOverATenth(len(differ), compared) || !r.hasCountedIDs() {
			continue
		}
		q, theirs := differ[0][0], differ[0][1]
		r.Find(runs.Warning, "labels-differ", "its ids only number the rows, and %s of the %s shared with %s "+
			"have another %s there (%s is %s here and %s there), so they may not be the same questions",
			words.Int(len(differ)), words.Int(compared), other.Name, kind.name,
			q.ID, datum.Excerpt(*kind.of(q)), datum.Excerpt(*kind.of(theirs)))
		return true
	}
	return false
}

func (r *Run) checkOrderAlone(other *Run) bool {
	// The runs of one file may stand side by side in its rows.
	byPosition := r.Positional && other.Positional && r.Path != other.Path
	if !byPosition || countShared(r, other) == 0 {
		return false
	}
	r.Find(runs.Warning, "joined-by-position", "its rows are paired with those of %s by their order alone, since no "+
		"ids or question texts say which are the same; if the order differs, add a field named id to both", other.Name)
	return true
}

// hasCountedIDs reports whether the ids differ in nothing but a number, as 7 and 8 or q7 and q8 do.
func (r *Run) hasCountedIDs() bool {
	stem := naming.WithoutDigits(r.Questions[0].ID)
	return r.Positional || !r.Has(func(q *Row) bool { return naming.WithoutDigits(q.ID) != stem })
}

// isOverATenth is the threshold past which exceptions are no longer the odd row.
func isOverATenth(part, whole int) bool { return 10*part > whole }
