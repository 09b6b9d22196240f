package extract

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"strings"

	"github.com/goccy/go-json/jsontext"

	"github.com/assay/assay/loaders/internal/datum"
	"github.com/assay/assay/loaders/internal/draft"
	"github.com/assay/assay/loaders/internal/jsonpath"
	"github.com/assay/assay/loaders/internal/naming"
	"github.com/assay/assay/loaders/internal/source"
	"github.com/assay/assay/loaders/mapping"
)

// bindLabels binds what tells rows apart. The id comes first.
func (p *plan) bindLabels() {
	p.bind("id", p.ID, (*extractor).fillID)
	p.bind("id_from", p.IDFrom, (*extractor).fillDigest)
	p.bindLabel("run", p.Run, func(e *extractor, q *draft.Row, run string) {
		if !p.Slots {
			run = naming.Join(run, q.Origin.Run)
		}
		q.Origin = e.originOf(q.Origin.Group, run, q.Origin.Epoch)
	})
	p.bindLabel("epoch", p.Epoch, func(e *extractor, q *draft.Row, epoch string) {
		q.Origin = e.originOf(q.Origin.Group, q.Origin.Run, naming.Join(epoch, q.Origin.Epoch))
	})
	p.bindLabel("category", p.Category, func(_ *extractor, q *draft.Row, category string) { q.Category = category })
	p.bindLabel("cluster", p.Cluster, func(_ *extractor, q *draft.Row, cluster string) { q.Cluster = cluster })
}

func (p *plan) bindLabel(key string, f mapping.Field, set func(e *extractor, q *draft.Row, label string)) {
	p.bind(key, f, func(e *extractor, q *draft.Row, f *jsonpath.Field) error {
		if label := e.Text(f); label != "" {
			set(e, q, e.intern(label))
		}
		return nil
	})
}

var errNoID = errors.New("it is missing or empty; give every row an id")

func (e *extractor) fillID(q *draft.Row, f *jsonpath.Field) error {
	if q.ID = e.ids.clone(datum.WithoutFraction(e.Text(f))); q.ID == "" {
		return errNoID
	}
	return nil
}

// digestBytes make a clash unlikely among the most rows that a file may have.
const digestBytes = 8

// fillDigest makes an id of the field's contents, whatever their key order, spacing and escapes.
func (e *extractor) fillDigest(q *draft.Row, f *jsonpath.Field) error {
	var contents []byte
	for _, v := range e.Values(f) {
		text := jsontext.Value(datum.Text(v))
		if v.IsObject() || v.IsArray() {
			_ = text.Canonicalize(source.Lenient...) // the decoder has validated it
		}
		contents = append(append(contents, text...), 0)
	}
	if contents != nil {
		digest := sha256.Sum256(contents)
		q.ID = hex.EncodeToString(digest[:digestBytes])
	} else if q.ID == "" {
		return errNoID
	}
	return nil
}

// labelByPlace gives a row the labels that the way down to it captured.
func (e *extractor) labelByPlace(q *draft.Row, g *draft.Group) {
	var run, epoch string
	for _, v := range e.Variables {
		switch v.Name {
		case "id":
			q.ID = v.Value
		case "category":
			q.Category = v.Value
		case "cluster":
			q.Cluster = v.Value
		case "run":
			run = naming.Join(run, v.Value)
		case "epoch":
			epoch = naming.Join(epoch, v.Value)
		case listVariable:
			// The column of the lists is the first, if this pass has any.
			if score := e.plan.Lists[v.Value]; score != nil && len(q.Values) > 0 {
				q.Values[0] = *score
			}
		}
	}
	q.Origin = e.originOf(g, run, epoch)
}

// listVariable captures, in the path of the records, the name of one of the mapping's lists.
const listVariable = "list"

func (e *extractor) intern(text string) string {
	kept, seen := e.labels[text]
	if !seen {
		kept = strings.Clone(text)
		e.labels[kept] = kept
	}
	return kept
}

func (e *extractor) originOf(g *draft.Group, run, epoch string) *draft.Origin {
	key := draft.Origin{Group: g, Run: run, Epoch: epoch}
	if e.last != nil && *e.last == key {
		return e.last
	}
	if e.last = e.origins[key]; e.last == nil {
		e.last = &draft.Origin{Group: g, Run: run, Epoch: epoch}
		e.origins[key] = e.last
	}
	return e.last
}
