package analysis

import (
	"errors"
	"fmt"
	"slices"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders"
	"github.com/assay/assay/loaders/runs"
)

// WithIDs returns the study on the questions that have these ids, in Assay's spelling or in any of
// the files' own. A failure travels in the study's Err field.
func (s Study) WithIDs(ids ...string) Study {
	return s.withIDs(ids, "by a list of "+words.Count(len(lists.Unique(ids)), "id"))
}

// WithIDsFrom is [Study.WithIDs] for a file that lists the ids. In a JSON file of several lists,
// name one after a colon, as in split.json:dev.
func (s Study) WithIDsFrom(path string) Study {
	if s.Err = s.ready(); s.Err != nil {
		return s
	}
	ids, err := loaders.ReadIDs(s.Options.Context, path)
	if s.Err = err; err != nil {
		return s
	}
	return s.withIDs(ids, "listed in "+path)
}

func (s Study) withIDs(ids []string, selection string) Study {
	var listed map[string]bool
	narrowed := s.changed(func() (views []*runs.Run, err error) {
		if ids = lists.Unique(ids); len(ids) == 0 {
			return nil, errors.New("no ids given")
		}
		var unknown []string
		if listed, unknown, err = s.respell(ids); err != nil {
			return nil, err
		}
		for _, run := range s.Runs {
			view, err := s.view(run, selection, func(run *runs.Run) []bool {
				return lists.Map(upTo(run.Len()), func(i int) bool { return listed[run.Row(i).ID()] })
			})
			if err != nil {
				return nil, fmt.Errorf("%w; the list has ids such as %q, and the run such as %q",
					err, ids[0], run.Row(0).ID())
			}
			views = append(views, view)
		}
		if len(unknown) > 0 {
			views[0] = withFinding(views[0], runs.Warning, "ids-unknown", unknownIDs(unknown, len(ids)))
		}
		return views, nil
	})
	narrowed.listed = listed
	return narrowed
}

// unrun counts the listed ids that no run has.
func (s Study) unrun() (n int) {
	for id := range s.listed {
		if !s.anyRunHas(id) {
			n++
		}
	}
	return n
}

func (s Study) anyRunHas(id string) bool {
	return slices.ContainsFunc(s.Runs, func(run *runs.Run) bool { return run.Whole().Index(id) >= 0 })
}

// respell returns the ids as the runs spell them, and those among them that no run has under any spelling.
func (s Study) respell(ids []string) (listed map[string]bool, unknown []string, err error) {
	listed = map[string]bool{}
	for _, id := range ids {
		listed[id] = true
	}
	unknown = lists.Filter(ids, func(id string) bool { return !s.anyRunHas(id) })
	for _, run := range s.Runs {
		if len(unknown) == 0 {
			break
		}
		spellings, err := spellingsOf(run.Whole())
		if err != nil {
			return nil, nil, err
		}
		unknown = lists.Filter(unknown, func(id string) bool {
			// An id that starts again in each conversation names no one question.
			if len(spellings[id]) != 1 {
				return true
			}
			delete(listed, id)
			listed[spellings[id][0]] = true
			return false
		})
	}
	return listed, unknown, nil
}

// spellingsOf returns, for each id as the file has it, the ids that the run gives those rows.
func spellingsOf(run *runs.Run) (map[string][]string, error) {
	if len(run.Mapping.ID.Paths) != 1 {
		return nil, nil
	}
	own, err := run.Column(runs.RecordPrefix + run.Mapping.ID.Paths[0])
	if errors.Is(err, runs.ErrNoColumn) {
		return nil, nil
	}
	spellings := map[string][]string{}
	for i, id := range own.Labels() {
		spellings[id] = append(spellings[id], run.Row(i).ID())
	}
	return spellings, err
}
