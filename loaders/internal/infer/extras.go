package infer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/loaders/internal/datum"
	"github.com/assay/assay/loaders/internal/naming"
	"github.com/assay/assay/loaders/mapping"
	"github.com/tidwall/gjson"
)

// chooseTexts finds the response, the key in words and the judge's reply. A field called answer is
// whichever of the first two has no field of its own.
func (in *inference) chooseTexts() {
	own := func(l *leaf) bool { return !l.repeated() && !l.isJudges() && !in.taken[l.path] }
	isKey := func(l *leaf) bool { return own(l) && l.path != in.Gold.String() && !l.isNamed("answer_index") }
	isAnswer := func(l *leaf) bool { return own(l) && !l.isList() && l.hasText() }
	response, key := in.named(asResponse, isAnswer), in.named(asReference, isKey)
	either := first(in.all(asResponse, hint, func(l *leaf) bool { return own(l) && !asResponse.names(l.words) }))
	switch {
	case response != nil && key != nil:
	case response != nil || in.AsGold && key == nil:
		key = first(in.all(asReference, hint, func(l *leaf) bool { return isKey(l) && l.isNamed("answer") }))
	case key != nil || in.HasGold:
		response = either
	}
	in.Response, in.Reference = response.field(), key.field()
	// A judge's reason that is often blank is optional, and no sign that the judge failed.
	in.JudgeReply = first(in.all(asReply, hint, func(l *leaf) bool {
		ofJudge := asJudge.names(l.allWords()) && !l.any(func(v value) bool { return datum.Text(v) == "" })
		return l.isText() && (ofJudge || asReply.names(l.words))
	})).field()
}

// chooseErrors finds the fields that say that a question could not be answered or judged.
func (in *inference) chooseErrors() {
	isMessage := func(v value) bool { return datum.ErrorText(v) != "" }
	for _, l := range in.all(asError, known, (*leaf).isSingle) {
		if in.marksErrors(l, isMessage) {
			in.Error.Paths, in.errors[l] = append(in.Error.Paths, l.path), isMessage
		}
	}
	if !in.Error.IsZero() {
		return
	}
	for _, l := range in.all(asStatus, known, (*leaf).isLabel) {
		if l != in.lead.leaf && in.chooseStatus(l) {
			return
		}
	}
}

// chooseStatus takes the labels of a status that tell of an error, and reports whether there are any.
func (in *inference) chooseStatus(l *leaf) bool {
	var telling, sound []string // the errors' words, and the other labels
	for _, label := range in.column(l).labels() {
		word := errorWord(label)
		if word != "" && in.marksErrors(l, func(v value) bool { return v.Str == label }) {
			telling = append(telling, word)
		} else {
			sound = append(sound, label)
		}
	}
	if telling = lists.Unique(telling); telling == nil {
		return false
	}
	isWordOfSound := slices.ContainsFunc(sound, func(label string) bool { return strings.Contains(label, telling[0]) })
	if len(telling) == 1 && !isWordOfSound {
		in.ErrorWhen = []string{l.path + "~" + telling[0]}
		in.errors[l] = func(v value) bool { return strings.Contains(v.Str, telling[0]) }
		return true
	}
	if len(sound) > fewLabels {
		return false
	}
	// A row must meet every condition, so several errors are told by what they are not.
	in.Error, in.ErrorWhen = l.field(), []string{l.path}
	for _, label := range sound {
		in.ErrorWhen = append(in.ErrorWhen, l.path+"!="+label)
	}
	in.errors[l] = func(v value) bool { return v.Str != "" && !slices.Contains(sound, v.Str) }
	in.closed = append(in.closed, l)
	return true
}

// errorWord returns the word of a status that says that it is an error, as the file spells it, or "".
func errorWord(status string) string {
	words := naming.Words(status)
	i := slices.IndexFunc(words, func(word string) bool { return asError.has(word) || asMishap.has(word) })
	if i < 0 || words[0] == "no" || len(strings.ToLower(status)) != len(status) {
		return ""
	}
	start := strings.Index(strings.ToLower(status), words[i])
	return status[start : start+len(words[i])]
}

// marksErrors reports whether a field's messages are errors. Beside a pass, a message is a remark.
// On every one of many failures it is the reason for the verdict, as when a test fails.
func (in *inference) marksErrors(l *leaf, isMessage func(value) bool) bool {
	if in.lead.leaf == nil || in.Runs != nil {
		return true
	}
	scores, explained := in.lead.byRow(), 0
	for i, row := range l.rows {
		if score, judged := scores[row]; judged && isMessage(l.values[i]) {
			if score > 0 {
				return false
			}
			explained++
		}
	}
	failures := len(slices.DeleteFunc(slices.Clone(in.lead.numbers), func(x float64) bool { return x > 0 }))
	answered := !in.isPartlySeen() && !slices.Contains(in.column(in.at(in.Response.String())), "")
	return explained < someRecords || explained < failures || !answered
}

// costsIn returns the fields that hold costs. named gives the words of a field's name that say which.
func (p *profile) costsIn(named func(l *leaf) []string) mapping.CostFields {
	cost := func(r role, read func(value) (float64, error)) (best mapping.Field) {
		found := p.where(func(l *leaf) bool {
			unreadable := func(v value) bool {
				_, err := read(v)
				return err != nil
			}
			isCost := r.names(named(l)) && l.isSingle() && !l.isJudges()
			return isCost && !l.any(unreadable)
		})
		slices.SortStableFunc(found, func(a, b *leaf) int {
			return cmp.Or(len(a.keys)-len(b.keys), r.of(named(b))-r.of(named(a)))
		})
		return first(found).field()
	}
	costs := mapping.CostFields{
		Tokens: cost(asTokens, datum.Count), Calls: cost(asCalls, datum.Count), USD: cost(asUSD, datum.Number),
		Seconds: cost(asSeconds, datum.Number), Milliseconds: cost(asMillis, datum.Number),
	}
	sent, received := cost(asSent, datum.Count), cost(asReceived, datum.Count)
	if costs.Tokens.IsZero() && !sent.IsZero() && !received.IsZero() {
		costs.Tokens = mapping.At(sent.Paths[0], received.Paths[0])
	}
	return costs
}

// chooseCosts finds each question's costs and, for a file of one run, the means and the totals for
// ingestion that its header states.
func (in *inference) chooseCosts(header *profile) {
	in.Costs = in.costsIn(func(l *leaf) []string { return l.words })
	if in.Runs != nil || !in.Run.IsZero() || in.captures("run") {
		return
	}
	markedAs := func(r role) func(*leaf) []string {
		return func(l *leaf) []string {
			if !r.names(l.words) || asElsewhere.hasAny(l.above) {
				return nil
			}
			return strike(l.words, r)
		}
	}
	ingest := header.costsIn(markedAs(asIngest))
	in.RunCosts = mapping.RunCostFields{
		CostFields: header.costsIn(markedAs(asMean)), IngestTokens: ingest.Tokens, IngestCalls: ingest.Calls,
		IngestSeconds: ingest.Seconds, IngestMilliseconds: ingest.Milliseconds, IngestUSD: ingest.USD,
	}
}

// chooseSetup looks in the header, and then among the fields that are the same in every record.
func (in *inference) chooseSetup(header *profile) {
	find := func(r role, test func(*leaf) bool) mapping.Field {
		usable := func(l *leaf) bool { return l.isLabel() && l.isShallow() && test(l) }
		if l := header.named(r, usable); l != nil {
			return l.field()
		}
		return in.named(r, func(l *leaf) bool {
			return usable(l) && len(l.values) == in.n && in.column(l).distinct() == 1
		}).field()
	}
	in.Setup = mapping.SetupFields{
		Dataset: find(asDataset, (*leaf).isWords),
		Reader:  find(asReader, func(l *leaf) bool { return l.isWords() && !asReader.hasAny(l.above) }),
		Judge:   find(asGrader, (*leaf).isWords),
		K:       find(asDepth, func(l *leaf) bool { return !l.isWords() }),
	}
}

// header profiles what a document holds beside its records.
func (in *inference) header() *profile {
	p, root := new(profile), &leaf{path: "$"}
	if in.sample.Count != 1 || in.steps[0].key == "" {
		return p
	}
	for key, member := range gjson.Get(in.sample.Values, "0").ForEach {
		if !strings.EqualFold(key.Str, in.steps[0].key) && !member.IsArray() {
			p.add(p.child(root, key.Str), member, 0)
		}
	}
	return p.sorted()
}
