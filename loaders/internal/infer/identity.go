package infer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/internal/datum"
	"github.com/assay/assay/loaders/internal/naming"
	"github.com/assay/assay/loaders/mapping"
	"github.com/assay/assay/loaders/runs"
)

// chooseIdentity works out what tells the records apart: id, run, epoch, cluster and category.
func (in *inference) chooseIdentity() {
	question := in.question
	if question == nil && in.parent != nil {
		question = in.outer.named(asQuestion, (*leaf).isText)
	}
	texts, levels := in.column(question), in.levels()
	id := in.chooseID(question)
	in.Question, in.ID = question.field(), id.field()
	ids := in.column(id)
	if id == nil {
		if l := in.chooseIDLevel(levels, texts); l != nil {
			l.capture, ids = "id", l.keys
		}
	}
	// Texts tell better than ids whether questions recur, since ids often restart in each conversation.
	if in.identity = ids; question != nil && 2*texts.distinct() >= ids.distinct() {
		in.identity = texts
	}
	// An id that counts the rows says nothing of which recur.
	countsRows := id != nil && ids.distinct() == in.n
	if countsRows && question != nil && in.splitsEvenly(texts) {
		in.identity = texts
	}
	in.taken = map[string]bool{in.ID.String(): true}
	in.chooseRuns(in.profile)
	in.chooseRuns(in.outer)
	for _, l := range levels {
		ofRecords := l.innermost && l.elements && !in.liesInQuestion(l)
		if l.capture == "" && !ofRecords {
			in.nameLevel(l, slices.Equal(in.identity, ids))
		}
	}
	recurs := len(in.divisors) > 0 && !in.mostlyRepeats(texts) && 4*texts.distinct() < 3*in.n
	in.chooseLabels()
	in.chooseUnnamedRun()
	if !in.Run.IsZero() {
		in.because("Rows are divided into runs by %s.", in.Run)
	}
	switch divided := !in.Run.IsZero() || !in.Epoch.IsZero(); {
	case countsRows && recurs && divided:
		in.ID = in.Question
		in.because("%s numbers the rows, and questions recur, so the text serves as the id.", id.path)
	case in.hasID():
	case question != nil && in.mostlyRepeats(texts) && !in.keysDifferWithin(texts):
		in.ID = in.Question
		in.because("There is no id and many question texts recur, so the text serves as the id.")
	default:
		in.because("There is no id, so a question is known by its position in its cluster.")
	}
}

func (in *inference) hasID() bool { return !in.ID.IsZero() || in.captures("id") }

// recursAcross reports whether the same questions come under several of the labels.
func (in *inference) recursAcross(labels cells) bool {
	return !in.identity.isBlank() && in.identity.within(in.divisors...).recursAcross(labels)
}

// splitsEvenly reports whether the texts recur, but once each under a field that names a system or a trial.
func (in *inference) splitsEvenly(texts cells) bool {
	return slices.ContainsFunc(in.leaves, func(l *leaf) bool {
		names := heaviest(l.words, asSystem, asTrial) >= known && l.isLabel()
		return names && texts.recursAcross(in.column(l)) && areUnique(texts.within(in.column(l)))
	})
}

// areUnique allows for the odd question that is asked twice.
func areUnique(c cells) bool { return 50*c.distinct() >= 49*len(c) }

// mostlyRepeats reports whether over a quarter of the rows repeat another of their run and cluster.
func (in *inference) mostlyRepeats(c cells) bool {
	return 4*c.within(in.divisors...).distinct() < 3*in.n
}

// keysDifferWithin reports whether rows with one text often have different right answers, as do
// questions made from a template.
func (in *inference) keysDifferWithin(texts cells) bool {
	keys := in.column(cmp.Or(in.at(in.Verdict.rule.Equals), in.named(asReference, (*leaf).isSingle)))
	return 4*(texts.within(keys).distinct()-texts.distinct()) > in.n-texts.distinct()
}

// chooseID takes the best-named field that tells most of the questions apart. One whose name only
// hints at an id must tell all the rows apart, by more than their positions.
func (in *inference) chooseID(question *leaf) *leaf {
	usable := func(l *leaf) bool { return l.isLabel() && l.isShallow() }
	candidates := in.all(asID, known, usable)
	if in.parent != nil && (in.question == nil || in.parent.question == nil) {
		candidates = append(in.outer.all(asID, known, (*leaf).isLabel), candidates...)
	}
	if question != nil && asQuestion.of(question.words) > prompt {
		// Before an id that stands for several questions comes one that does not.
		isShared := func(l *leaf) bool {
			ids := in.column(l)
			withTexts := ids.within(in.column(question))
			questions := withTexts.distinct()
			clashes := ids.distinct() < questions && slices.ContainsFunc(candidates, func(other *leaf) bool {
				return asID.of(other.words) >= taskID && in.column(other).matches(withTexts)
			})
			return 10*ids.distinct() < 9*questions || clashes
		}
		shared := lists.Filter(candidates, isShared)
		candidates = append(lists.Without(candidates, shared...), shared...)
	}
	for _, l := range candidates {
		if in.isCommon(l) && (!in.coversManyQuestions(l, question) || in.mayRestart(l, question)) {
			return l
		}
	}
	if question != nil || !in.endsInArray() {
		return nil
	}
	hinted := in.all(asID, hint, func(l *leaf) bool {
		if !usable(l) {
			return false
		}
		unique := l.isWords() && in.column(l).distinct() == in.n
		return unique || !asCluster.names(l.words) && in.formsGrid(l)
	})
	unnamed := in.where(func(l *leaf) bool {
		many := usable(l) && l.isWords() && in.column(l).distinct() > fewLabels
		return many && !hasOtherRole(l) && in.formsGrid(l)
	})
	return cmp.Or(first(hinted), first(unnamed))
}

// formsGrid reports whether each of a field's values comes exactly once under every value of a shorter label.
func (in *inference) formsGrid(l *leaf) bool {
	ids := in.column(l)
	n := ids.distinct()
	if n == in.n || n*n < in.n {
		return false
	}
	return slices.ContainsFunc(in.where((*leaf).isLabel), func(label *leaf) bool {
		return n*in.column(label).distinct() == in.n && ids.within(in.column(label)).distinct() == in.n
	})
}

// coversManyQuestions reports whether a field has too few values to be an id by itself.
func (in *inference) coversManyQuestions(l, question *leaf) bool {
	const mostConversations = 50
	ids := in.column(l).distinct()
	if question != nil {
		return 2*ids < in.column(question).distinct()
	}
	return 3*ids < in.n && ids < mostConversations && in.parent == nil
}

// mayRestart reports whether a field may count questions within groups that something else names.
func (in *inference) mayRestart(l, question *leaf) bool {
	if question == nil || asCluster.names(l.words) {
		return !asCluster.names(l.words)
	}
	ids := in.column(l).within(in.column(in.named(asCluster, (*leaf).isLabel)),
		in.column(in.named(asCategory, (*leaf).isLabel)))
	return len(in.records[0].keys) > 1 || 10*ids.distinct() >= 9*in.column(question).distinct()
}

const (
	surelySystem = 40 // the weight of a name that stands for little else than a system
	prompt       = 25 // of a question's text that may differ between systems
	taskID       = 50 // and of an id that is a task's or a problem's
)

func mayDivide(l *leaf) bool { return l.isLabel() && len(l.keys) <= 3 && !l.isJudges() }

// chooseRuns looks among the fields for those that name a system or a trial.
func (in *inference) chooseRuns(p *profile) {
	amongTrials := slices.ContainsFunc(in.steps, func(s routeStep) bool { return asTrial.hasAny(naming.Words(s.key)) })
	// Trials go before the weaker names for systems, since a run_id may only restate the trial.
	sure, trials := p.all(asSystem, surelySystem, mayDivide), p.all(asTrial, hint, func(l *leaf) bool {
		// A sample may be a conversation, within which questions are numbered afresh, but tasks are not.
		ofTasks := !in.Question.IsZero() || asID.of(naming.Words(in.ID.String())) == taskID
		isSample := asCluster.names(l.words) && ofTasks && in.recursAcross(in.column(l))
		return mayDivide(l) && (asTrial.names(l.words) || isSample)
	})
	for _, l := range slices.Concat(sure, trials, p.all(asSystem, hint, mayDivide)) {
		weak := asSystem.of(l.words) < known && !slices.Contains(trials, l)
		// In a list of trials, or in one inside a question, a run is a trial.
		insideQuestion := in.parent != nil && !l.isOutside() && !l.isWords()
		switch {
		case in.taken[l.path], weak && !l.isWords(), !in.divides(l):
		case slices.Contains(trials, l), asTrial.of(l.words) > 0 && (insideQuestion || amongTrials):
			in.divideBy(l, &in.Epoch)
		default:
			in.divideBy(l, &in.Run)
		}
	}
	for _, l := range p.all(asDataset, known, mayDivide) {
		if namesBenchmarks(in.column(l)) {
			in.divideBy(l, &in.Run)
		}
	}
}

// divideBy adds a leaf to the run or the epoch, unless it only restates what is known.
func (in *inference) divideBy(l *leaf, f *mapping.Field) {
	labels := in.column(l)
	// A field's paths lie all inside the record or all outside it.
	mixed := !f.IsZero() && (f.Paths[0][0] == '^') != l.isOutside()
	if mixed || labels.restates(in.divisors) {
		return
	}
	f.Paths, in.taken[l.path] = append(f.Paths, l.path), true
	in.divisors = append(in.divisors, labels)
}

// divides reports whether the same questions come under several of a field's values, or may.
func (in *inference) divides(l *leaf) bool {
	labels := in.column(l)
	n := labels.distinct()
	groups := n <= max(2, in.n/2)
	switch {
	case n < 2 || n >= max(in.n, 3):
		return false
	case in.identity.isBlank():
		return groups
	case in.recursAcross(labels):
		return true
	}
	// Without texts, ids that never recur may only be counting the rows.
	sure := asSystem.of(l.words) >= surelySystem && in.Question.IsZero()
	return sure && groups && n <= fewLabels
}

// chooseUnnamedRun looks, where questions still recur, for fields of any name that part the copies.
// Each must ask every question once under each of its values, or else leave nearly every row
// unique, which a field that varies by chance does not.
func (in *inference) chooseUnnamedRun() {
	// Where nothing else shows that questions recur, many different keys do.
	identity, keys := in.identity, in.column(first(in.all(asReference, hint, (*leaf).isSingle)))
	byKeys := identity.isBlank() && keys.distinct() > fewLabels
	if byKeys {
		identity = keys
	}
	if in.parent != nil || identity.isBlank() {
		return
	}
	for _, l := range in.where(in.mayNameRuns) {
		rows := identity.within(in.divisors...)
		if areUnique(rows) {
			return
		}
		labels := in.column(l)
		parted := rows.within(labels)
		crosses := labels.areEven() && parted.distinct() == rows.distinct()*labels.distinct()
		inWords := len(l.readings().numbers) == 0 || asSweep.names(l.words)
		parts := crosses || inWords && areUnique(parted)
		if byKeys {
			parts = inWords && labels.areEven() && rows.recursAcross(labels)
		}
		switch {
		case !parts || !in.divides(l):
		case !inWords && (countsUp(l.readings().numbers) || asTrial.of(l.words) > 0):
			in.divideBy(l, &in.Epoch)
			in.find(runs.Note, "systems-pooled", "%s counts the copies of each question, which are taken as trials; "+
				"if it names systems, give it as run in %s", l.path, option.MappingFile)
		case slices.Equal(labels.labels(), []string{"0", "1"}):
			in.divideBy(l, &in.Run)
			in.find(runs.Note, "runs-guessed", "0 and 1 in %s are taken as two runs; if it counts trials, "+
				"give it as epoch in %s", l.path, option.MappingFile)
		default:
			in.divideBy(l, &in.Run)
		}
	}
}

// countsUp reports whether the numbers are 0, 1, 2 and so on, or 1, 2 and so on.
func countsUp(numbers []float64) bool {
	values := slices.Compact(slices.Sorted(slices.Values(numbers)))
	least, most := values[0], values[len(values)-1]
	return !datum.IsGraded(least) && most >= 2 && most-least == float64(len(values)-1)
}

// mayNameRuns reports whether a field with no other role holds a few labels.
func (in *inference) mayNameRuns(l *leaf) bool {
	everywhere := l.isLabel() && l.isShallow() && len(l.values) == in.n
	if !everywhere || in.taken[l.path] {
		return false
	}
	// The last word says what a thing is: agent_status is a status, and prompt_variant a variant.
	named := heaviest(l.words, asQuestion, asResponse, asReference, asScore) > 0 || asSystem.last(l.words) < 0
	isRank := asHit.names(l.words) && !l.isWords()
	described := named || isRank || hasOtherRole(l)
	// With few questions, any remark on an answer would part the copies.
	few := in.column(l).distinct() <= min(fewLabels, in.n/3)
	unexplained := few && !described && !isSpelled(l)
	return unexplained || asSweep.names(l.words)
}

// notePooled says where a field that may name systems varies within a run.
func (in *inference) notePooled() {
	for _, l := range in.where(mayDivide) {
		labels := in.column(l)
		weight := asSystem.of(l.words)
		// Without texts, a label of any name may part systems whose ids only count the rows.
		blind := in.identity.isBlank() || in.Question.IsZero() && labels.areEven()
		unknown := blind && l.isWords() && in.mayNameRuns(l)
		ofLanes := strings.Contains(l.path, runVariable)
		mayNameSystems := weight >= known || unknown
		if in.taken[l.path] || ofLanes || !mayNameSystems {
			continue
		}
		if !in.hasFewLabels(l, fewLabels) || labels.restates(in.divisors) {
			continue
		}
		severity := runs.Note
		if labels.areEven() && (in.identity.isBlank() || weight >= surelySystem) {
			severity = runs.Warning
		}
		in.find(severity, "systems-pooled", "rows with different values of %s (%s) are scored together; %s scores each",
			l.path, words.Some(labels.labels()), option.By.Set(l.path))
	}
}

func (in *inference) chooseLabels() {
	usable := func(l *leaf) bool {
		own := l.isLabel() && l.isShallow() && in.isCommon(l)
		return own && !in.taken[l.path] && !l.isJudges()
	}
	varies := func(l *leaf) bool { return usable(l) && (in.parent != nil || in.column(l).distinct() > 1) }
	groups := func(l *leaf) bool { return usable(l) && (in.n < 10 || in.column(l).distinct() < in.n) }
	if !in.captures("category") {
		if in.Category = in.named(asCategory, usable).field(); in.Category.IsZero() {
			in.Category = in.outer.named(asCategory, varies).field()
		}
	}
	cluster := in.named(asCluster, groups)
	if cluster == nil && in.parent != nil {
		cluster = in.outer.named(asCluster, varies)
	}
	if cluster == nil && !in.captures("cluster") && !in.identity.isBlank() {
		// An id that several questions share is that of their context.
		cluster = in.named(asID, func(l *leaf) bool {
			n := in.column(l).distinct()
			shared := n > 1 && 2*n <= in.identity.distinct()
			return usable(l) && shared && in.identity.within(in.column(l)).distinct() == in.identity.distinct()
		})
	}
	if cluster != nil {
		in.Cluster = cluster.field()
		in.divisors = append(in.divisors, in.column(cluster))
	}
}
