package infer

import (
	"math"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/assay/assay/loaders/internal/datum"
	"github.com/assay/assay/loaders/internal/extract"
	"github.com/assay/assay/loaders/internal/naming"
	"github.com/tidwall/gjson"
)

// expectations are what a sample showed of the records, and so what a reading assumes of the rest:
// which fields there are, which labels and which range each holds, and how some go together.
type expectations struct {
	root   *expected
	broken atomic.Bool
	rows   atomic.Int64 // about how many were read

	plainIdentity bool // no field but the plain format's own could say which question, run or trial a row is of
}

// expected is what one path may hold.
type expected struct {
	children map[string]*expected
	allows   func(v value) bool // nil allows anything

	isAnchor       bool
	isLead, isCopy bool
	isError        func(v value) bool // nil for a field that marks no errors
}

func (in *inference) expectations() *expectations {
	// New values of these change nothing.
	settled := slices.Concat(in.Run.Paths, in.Epoch.Paths, in.Category.Paths, in.Cluster.Paths, in.Error.Paths,
		in.Response.Paths, in.Reference.Paths, in.Question.Paths, in.Ranked.Paths, in.Gold.Paths)
	var expect func(l *leaf) *expected
	expect = func(l *leaf) *expected {
		e := &expected{
			isLead: l == in.lead.leaf, isCopy: slices.Contains(in.copies, l), isError: in.errors[l],
		}
		if l.children != nil && l.children[everyElement] == nil {
			e.children = map[string]*expected{}
			for key, child := range l.children {
				e.children[key] = expect(child)
			}
		}
		switch {
		case l.values == nil && l.children == nil:
			e.allows = func(v value) bool { return v.Type == gjson.Null || v.Raw == "{}" }
		case l.values == nil || !l.isSingle():
		case l == in.anchor():
			e.allows, e.isAnchor = allowsAsAnchor(in.column(l)), true
		case slices.Contains(in.closed, l) || !slices.Contains(settled, l.path):
			e.allows = in.allowsAsSeen(l)
		}
		return e
	}
	return &expectations{root: expect(in.root), plainIdentity: in.hasPlainIdentity()}
}

// plainLabels are the fields by which the plain format tells rows of one id apart.
var plainLabels = []string{"run", "epoch", "category", "cluster"}

func (in *inference) hasPlainIdentity() bool {
	isRival := func(l *leaf) bool {
		isOwn := l.path == "id" || slices.Contains(plainLabels, l.path)
		return !isOwn && heaviest(l.words, asID, asSystem, asTrial) >= hint
	}
	return in.question == nil && in.ID.String() == "id" && !slices.ContainsFunc(in.leaves, isRival)
}

// allowPlainLabels lets the plain format's labels take new values, where that cannot change the reading. A
// file that is sorted by run or by category shows only one at its start. e may be nil.
func (e *expectations) allowPlainLabels() {
	if e == nil || !e.plainIdentity {
		return
	}
	for _, key := range plainLabels {
		if label := e.root.children[key]; label != nil && label.children == nil {
			label.allows = nil
		}
	}
}

// allowsAsAnchor expects no row that could be one of totals.
func allowsAsAnchor(labels cells) func(value) bool {
	numbered := !slices.ContainsFunc(labels, func(label string) bool { return !naming.IsNumbered(label) })
	return func(v value) bool {
		label := datum.Text(v)
		if len(label) > longestFooter || naming.IsNumbered(label) {
			return !namesStatistic(label)
		}
		return label != "" && !numbered && !namesStatistic(label)
	}
}

// allowsAsSeen expects the same labels of a field that has few, and the same range of a score.
func (in *inference) allowsAsSeen(l *leaf) func(value) bool {
	read, n := l.readings(), in.column(l).distinct()
	isScore := slices.ContainsFunc(in.scores, func(s score) bool { return s.leaf == l && s.weight >= 0 })
	few := n <= 2 || read.unread > 0 && n <= min(fewLabels, in.n/4)
	switch {
	case few && l.isLabel() || slices.Contains(in.closed, l):
		seen := map[string]bool{"null": true, `""`: true}
		for _, v := range l.values {
			seen[v.Raw] = true
		}
		return func(v value) bool { return seen[v.Raw] }
	case !isScore || read.unread > 0:
		return nil
	}
	binary, fractions, signed := read.areBinary(), read.areFractions(), slices.Min(read.numbers) < 0
	return func(v value) bool {
		r, err := datum.Verdict(v, nil)
		below, above := r.Value < 0 && !signed, r.Value > 1 && fractions
		unlike := below || above
		between := binary && datum.IsGraded(r.Value)
		return err == nil && !unlike && !between
	}
}

// A watcher holds rows to the expectations. Each goroutine has its own.
type watcher struct {
	*expectations
	surprised func(at *expected, what string)

	lead     float64
	copied   []float64
	hasError bool
	unsent   int64 // rows not yet added to the count
}

// Watcher returns what checks each row that one goroutine reads, or nil if every row was studied.
func (c Candidate) Watcher() extract.Watcher {
	if c.expected == nil {
		return nil
	}
	surprised := func(*expected, string) { c.expected.broken.Store(true) }
	return &watcher{expectations: c.expected, surprised: surprised}
}

// Member returns the check for a record's member, or nil if it needs none.
func (w *watcher) Member(key string) func(raw string) {
	e := w.root.children[key]
	if e != nil && e.isIdle() {
		return nil
	}
	return func(raw string) {
		if e != nil && e.isAnchor && isLongText(raw) {
			return // decoding each question would take a third of the time
		}
		v := value{Raw: raw}
		datum.Classify(&v)
		w.check(w.root, key, e, v)
	}
}

// isLongText reports whether JSON is a string that is too long for a row of totals, however it is escaped.
func isLongText(raw string) bool {
	const longestEscape = len(`\u0000`)
	return raw[0] == '"' && len(strings.Trim(raw, `" `)) > longestEscape*longestFooter
}

func (e *expected) isIdle() bool {
	paired := e.isLead || e.isCopy || e.isError != nil
	return !paired && e.allows == nil && e.children == nil
}

// check looks at the value of e, which is nil if parent was never seen to have the key.
func (w *watcher) check(parent *expected, key string, e *expected, v value) {
	switch {
	case e == nil:
		if v.Type != gjson.Null {
			w.surprised(parent, key)
		}
		return
	case e.children != nil && v.IsObject():
		for name, member := range v.ForEach {
			w.check(e, name.Str, e.children[name.Str], member)
		}
	case e.allows != nil && !e.allows(v):
		w.surprised(e, v.Raw)
	}
	if e.isError != nil && e.isError(v) {
		w.hasError = true
	}
	if !e.isLead && !e.isCopy {
		return
	}
	switch r, err := datum.Verdict(v, nil); {
	case err != nil || math.IsNaN(r.Value):
	case e.isLead:
		w.lead = r.Value
	default:
		w.copied = append(w.copied, r.Value)
	}
}

// End checks what holds between the fields of the record.
func (w *watcher) End() {
	if w.hasError && w.lead > 0 {
		w.surprised(nil, "an error beside a pass")
	}
	if slices.ContainsFunc(w.copied, func(x float64) bool { return x != w.lead }) {
		w.surprised(nil, "a copy that differs")
	}
	w.lead, w.copied, w.hasError = 0, w.copied[:0], false
	const batch = 256
	if w.unsent++; w.unsent == batch {
		w.rows.Add(batch)
		w.unsent = 0
	}
}

// witnesses returns the choice of a new sample: an even spread of the records, and the first few
// that break the expectations in each way. e may be nil.
func (e *expectations) witnesses() func(index int, raw []byte) bool {
	const enough = 50
	if e == nil {
		return everyNth(usualStride)
	}
	stride := usualStride
	if rows := int(e.rows.Load()); rows > 0 {
		stride = 2*(rows/mostStudied) + 1
	}
	seen, novel := map[*expected]map[string]int{}, false
	w := watcher{expectations: e, surprised: func(at *expected, what string) {
		if seen[at] == nil {
			seen[at] = map[string]int{}
		}
		count, met := seen[at][what]
		if count < enough && (met || len(seen[at]) < enough) {
			seen[at][what], novel = count+1, true
		}
	}}
	return func(index int, raw []byte) bool {
		novel = false
		if record := gjson.ParseBytes(raw); record.IsObject() {
			w.check(nil, "", e.root, record)
			w.End()
		}
		return novel || index%stride == 0
	}
}
