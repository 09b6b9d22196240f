package extract

import (
	"slices"

	"github.com/assay/assay/loaders/runs"
)

// An excerpt holds the texts of a few of a file's records, so that a narrow view pays for its own alone.
type excerpt struct {
	has   []bool // by line or record number
	texts []runs.Column
}

// excerptServes reports whether an excerpt has these rows, or is worth making for them. A file has one
// at most: a second view that it does not serve is a sign of more to come.
func (r *records) excerptServes(rows []int) bool {
	if rows == nil || len(rows) > len(r.places)/2 {
		return false
	}
	return r.excerpt == nil || !slices.ContainsFunc(rows, func(row int) bool { return !r.excerpt.has[r.places[row]] })
}

// excerptTexts returns the texts in every role, with a cell for each row of the file but filled only for some.
func (r *records) excerptTexts(rows []int) ([]runs.Column, error) {
	if r.excerpt != nil {
		return r.excerpt.texts, nil
	}
	has := make([]bool, slices.Max(r.places)+1)
	for _, row := range rows {
		has[r.places[row]] = true
	}
	// A record may make several rows, and the pass will meet them all.
	var met []int32
	for row, at := range r.places {
		if has[at] {
			met = append(met, int32(row))
		}
	}
	h, err := r.pass(Purpose{Keep: runs.Request{Texts: runs.Roles()}, only: has}, len(met))
	if err != nil {
		return nil, err
	}
	for i, q := range h.rows {
		q.Index = met[i]
	}
	found, err := h.columns(len(r.places), r.file.IsTable)
	if err == nil {
		r.excerpt = &excerpt{has, found[byRole]}
	}
	return found[byRole], err
}
