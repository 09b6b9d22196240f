package extract

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/work"
	"github.com/assay/assay/loaders/internal/source"
	"github.com/assay/assay/loaders/mapping"
	"github.com/assay/assay/loaders/runs"
)

// records is the runs.Source of one file. It reads what it has not yet been asked for in a further
// pass, which meets the rows in the order of the first.
type records struct {
	file    *source.File
	mapping mapping.Mapping
	purpose Purpose
	places  []int32 // each row's line or record number
	hasText [4]bool // in the order of runs.Roles

	mutex   sync.Mutex
	done    runs.Request
	columns map[asking][]runs.Column
	excerpt *excerpt // nil until a view asks for texts
}

var errCellCount = fmt.Errorf("over the limit of %d million cells in a table of its fields; name the fields wanted",
	mostCells/1_000_000)

func (r *records) HasText(role string) bool {
	i := slices.Index(runs.Roles(), role)
	return i >= 0 && r.hasText[i]
}

func (r *records) Columns(request runs.Request) (texts, fields []runs.Column, err error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if request.Numbers && !r.done.All {
		fields, err = r.numbers(request)
		return nil, fields, err
	}
	lacking, needed := r.lacking(request)
	if texts = r.columns[byRole]; needed && r.excerptServes(request.Only) {
		texts, err = r.excerptTexts(request.Only)
	} else if needed {
		err = r.read(lacking)
		texts = r.columns[byRole]
	}
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", r.file.Path, err)
	}
	fields = slices.Concat(
		lists.Filter(r.columns[byPath], func(c runs.Column) bool { return slices.Contains(request.Paths, c.Name) }),
		lists.Filter(r.columns[byWalk], func(c runs.Column) bool { return asksForField(request, c.Name) }),
	)
	asked := func(c runs.Column) bool { return slices.Contains(request.Texts, c.Name) }
	return lists.Filter(texts, asked), fields, nil
}

// numbers reads the fields for their numbers. The other columns are incomplete, so none is kept.
func (r *records) numbers(request runs.Request) ([]runs.Column, error) {
	var found map[asking][]runs.Column
	h, err := r.pass(Purpose{Keep: request}, len(r.places))
	if err == nil {
		found, err = h.columns(len(h.rows), r.file.IsTable)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", r.file.Path, err)
	}
	return found[byWalk], nil
}

// lacking returns the part of a request that has not been read, and whether there is any.
func (r *records) lacking(request runs.Request) (lacking runs.Request, needed bool) {
	lacking.Texts = lists.Filter(lists.Without(request.Texts, r.done.Texts...), r.HasText)
	lacking.All = request.All && !r.done.All
	lacking.Paths = lists.Without(request.Paths, r.done.Paths...)
	// Whoever asks for a path asks next for a last name, if that finds nothing.
	if ends := lists.Without(slices.Concat(request.Ends, lacking.Paths), r.done.Ends...); len(ends) > 0 && !r.done.All {
		lacking.Ends = ends
	}
	return lacking, lacking.All || len(lacking.Texts)+len(lacking.Paths)+len(lacking.Ends) > 0
}

func (r *records) read(request runs.Request) error {
	h, err := r.pass(Purpose{Keep: request}, len(r.places))
	if err != nil {
		return err
	}
	return r.take(request, h)
}

// pass reads the file again, and must meet so many rows.
func (r *records) pass(purpose Purpose, rows int) (h harvest, err error) {
	ctx := work.Context(r.purpose.Context)
	purpose.Progress, purpose.cellsOnly = r.purpose.Progress, true
	err = r.file.Again(ctx, func(s *source.File) (err error) {
		if h, err = gatherCells(ctx, s, r.mapping, purpose); err != nil {
			return s.Describe(err)
		}
		if len(h.rows) != rows {
			return source.ErrChanged
		}
		return nil
	})
	return h, err
}

// take keeps the cells that a pass has gathered.
func (r *records) take(request runs.Request, h harvest) error {
	found, err := h.columns(len(h.rows), r.file.IsTable)
	if err != nil {
		return err
	}
	if request.All {
		r.columns[byWalk] = nil
	}
	for by, columns := range found {
		for _, c := range columns {
			isNamesake := func(kept runs.Column) bool { return kept.Name == c.Name }
			if replacesAll := request.All && by == byWalk; replacesAll || !slices.ContainsFunc(r.columns[by], isNamesake) {
				r.columns[by] = append(r.columns[by], c)
			}
		}
	}
	r.done.Texts, r.done.All = append(r.done.Texts, request.Texts...), r.done.All || request.All
	r.done.Paths, r.done.Ends = append(r.done.Paths, request.Paths...), append(r.done.Ends, request.Ends...)
	return nil
}

// gatherCells makes a pass, and another if some objects turn out to be tables.
func gatherCells(ctx context.Context, s *source.File, m mapping.Mapping, purpose Purpose) (harvest, error) {
	purpose.opaque = map[string]bool{}
	for {
		_, h, err := gather(ctx, s, m, purpose)
		crowded := h.crowded()
		if err != nil || crowded == nil {
			return h, err
		}
		for _, path := range crowded {
			purpose.opaque[path] = true
		}
	}
}

// Columns reads every field of a table, or of any list of records, with no meaning given to any. They
// come in the file's order, empty ones included. It also words the place of each row.
func Columns(ctx context.Context, s *source.File) (columns []runs.Column, places []string, err error) {
	purpose := Purpose{Keep: runs.Request{All: true}, cellsOnly: true, keepsEmpty: true}
	h, err := gatherCells(ctx, s, mapping.Mapping{}, purpose)
	if err != nil {
		return nil, nil, err
	}
	for _, q := range h.rows {
		places = append(places, s.Place(q.At, h.byLine))
	}
	found, err := h.columns(len(h.rows), s.IsTable)
	return found[byWalk], places, err
}
