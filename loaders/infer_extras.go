package loaders

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// chooseExtras finds responses, errors, costs and the setup.
func (in *inference) chooseExtras() {
	in.Response = in.fieldOf(in.named(responseNames, func(l *leaf) bool { return l.isText() && !l.isJudges() }))
	in.JudgeReply = in.fieldOf(in.named(judgeReplyNames, (*leaf).isText))
	in.chooseErrors()
	in.chooseCosts()
	in.chooseSetup()
}

func (in *inference) chooseErrors() {
	candidates := in.all(errorNames, (*leaf).isSingle)
	for _, l := range candidates {
		if path := in.fieldOf(l).Paths[0]; !in.remarksOnPass(l) && !slices.Contains(in.Error.Paths, path) {
			in.Error.Paths = append(in.Error.Paths, path)
		}
	}
	status := in.named(statusNames, (*leaf).isLabel)
	switch {
	case !in.Error.IsZero():
	case status != nil && slices.Contains(in.column(status), "error"):
		in.ErrorWhen = []string{in.fieldOf(status).Paths[0] + "=error"}
	case len(candidates) == 0 && in.isPartlySeen() && in.records[0].IsObject():
		in.Error = at("error") // harnesses write it only in the rows that have one
	}
}

// remarksOnPass reports whether a field has a message beside a pass, which makes it a remark and no error.
func (in *inference) remarksOnPass(l *leaf) bool {
	if len(in.verdicts) == 0 || in.Runs != nil {
		return false
	}
	main, messages := in.verdicts[0].leaf, make([]bool, in.n)
	for i, row := range l.rows {
		messages[row] = errorText(l.values[i]) != ""
	}
	for i, row := range main.rows {
		if !messages[row] {
			continue
		}
		if r, err := readVerdict(main.values[i], nil); err == nil && r.value > 0 {
			return true
		}
	}
	return false
}

func (in *inference) chooseCosts() {
	cost := func(names vocabulary, read func(value) (float64, error)) Field {
		return in.fieldOf(in.named(names, func(l *leaf) bool {
			return l.isSingle() && !l.isJudges() && !l.any(func(v value) bool {
				_, err := read(v)
				return err != nil
			})
		}))
	}
	in.Costs = CostFields{
		Tokens: cost(tokenNames, readCount), Calls: cost(callNames, readCount), USD: cost(dollarNames, readNumber),
		Seconds: cost(secondNames, readNumber), Milliseconds: cost(millisecondNames, readNumber),
	}
	sent, received := cost(sentNames, readCount), cost(receivedNames, readCount)
	if in.Costs.Tokens.IsZero() && !sent.IsZero() && !received.IsZero() {
		in.Costs.Tokens = at(sent.Paths[0], received.Paths[0])
	}
}

// chooseSetup looks in the header, and then among the fields that are the same in every record.
func (in *inference) chooseSetup() {
	header := in.header()
	find := func(names vocabulary, test func(*leaf) bool) Field {
		usable := func(l *leaf) bool { return l.isLabel() && l.isShallow() && test(l) }
		if l := header.named(names, usable); l != nil {
			return l.field()
		}
		return in.named(names, func(l *leaf) bool {
			return usable(l) && len(l.values) == in.n && in.column(l).distinct() == 1
		}).field()
	}
	in.Setup = SetupFields{
		Dataset: find(datasetNames, (*leaf).isWords),
		Reader:  find(readerNames, func(l *leaf) bool { return l.isWords() && !notReaderMarks.hasAny(l.parentWords) }),
		Judge:   find(judgeNames, (*leaf).isWords),
		K:       find(depthNames, func(l *leaf) bool { return !l.isWords() }),
	}
}

// header profiles what a document holds beside its records.
func (in *inference) header() *profile {
	p, root := new(profile), &leaf{path: "$"}
	if in.sample.count != 1 || in.steps[0].key == "" {
		return p
	}
	for key, member := range gjson.Get(in.sample.values, "0").ForEach {
		if !strings.EqualFold(key.Str, in.steps[0].key) && !member.IsArray() {
			p.add(p.child(root, key.Str), member, 0)
		}
	}
	return p
}
