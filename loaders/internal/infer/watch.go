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
	root     *expected
	tallying tallying
	oddRows  []value // the rows of the sample that may break them, such as one of totals

	rows        atomic.Int64 // about how many were read
	surprises   atomic.Int64 // how many of those broke them
	hasOddLabel atomic.Bool  // and whether one did so by its anchor

	plainIdentity bool // no field but the plain format's own could say which question, run or trial a row is of
}

// expected is what one path may hold.
type expected struct {
	path     string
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
			path: l.path, isLead: l == in.lead.leaf, isCopy: slices.Contains(in.copies, l), isError: in.errors[l],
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
	return &expectations{
		root: expect(in.root), tallying: in.tallying(), oddRows: in.odd, plainIdentity: in.hasPlainIdentity(),
	}
}

// isBroken reports whether any row broke the expectations, but for those that inference has dealt with.
func (e *expectations) isBroken() bool {
	known := int64(0)
	for _, row := range e.oddRows {
		surprising := false
		w := watcher{expectations: e, surprised: func(*expected, string) { surprising = true }}
		if w.checkRecord(row); surprising {
			known++
		}
	}
	return e.surprises.Load() != known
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
			return !isPercentile(label)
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
	tally     *tally // may be nil

	isSurprising bool // the current row
	lead         float64
	copied       []float64
	hasError     bool
	unsent       int64 // rows not yet added to the count
}

// Watcher returns what checks each row that one goroutine reads, or nil if every row was studied.
func (c Candidate) Watcher() extract.Watcher {
	if c.expected == nil {
		return nil
	}
	w := &watcher{expectations: c.expected}
	w.surprised = func(at *expected, _ string) {
		if w.isSurprising = true; at != nil && at.isAnchor {
			w.hasOddLabel.Store(true)
		}
	}
	return w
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
	const longest = len(`\u0000`) * longestFooter
	return len(raw) > longest && raw[0] == '"' && len(strings.Trim(raw, `" `)) > longest
}

func (e *expected) isIdle() bool {
	paired := e.isLead || e.isCopy || e.isError != nil
	return !paired && e.allows == nil && e.children == nil
}

func (w *watcher) checkRecord(record value) {
	w.check(nil, "", w.root, record)
	w.endRecord()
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
	if w.tally != nil {
		w.tally.see(e.path, v)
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

// endRecord checks what holds between the fields of the record.
func (w *watcher) endRecord() {
	if w.hasError && w.lead > 0 {
		w.surprised(nil, "an error beside a pass")
	}
	if slices.ContainsFunc(w.copied, func(x float64) bool { return x != w.lead }) {
		w.surprised(nil, "a copy that differs")
	}
	w.lead, w.copied, w.hasError = 0, w.copied[:0], false
}

// End counts the record.
func (w *watcher) End() {
	if w.endRecord(); w.isSurprising {
		w.surprises.Add(1)
		w.isSurprising = false
	}
	const batch = 256
	if w.unsent++; w.unsent == batch {
		w.rows.Add(batch)
		w.unsent = 0
	}
}
