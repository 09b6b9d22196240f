package infer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay/assay/loaders/internal/naming"
)

// A score is a field of numbers or verdicts, with the evidence that it scores the answer.
type score struct {
	*leaf
	readings
	paths   []string // several for a panel of judges
	weight  int
	plain   bool   // nothing in its name says more than that it marks the answer
	askedAs string // how the user named it, if they did

	coding  map[string]float64
	scale   float64
	strange []string // its values, if it is named like a verdict and most are unknown words
	signed  bool     // -1 in it may as well be a score as a failed judgment
}

// Weights of a score, on the scale of names.txt.
const (
	someScore    = 25   // it is reported
	vagueScore   = 30   // only what is around it says that it scores
	stageScore   = 32   // the most for a stage before the answer
	answerScore  = 40   // it marks the answer
	gradedScore  = 55   // the most for values past 1, which a school grade has too
	plainScore   = 60   // its name says score
	namedVerdict = 70   // its name or its words say right or wrong
	theVerdict   = 110  // it is called correct
	usersVerdict = 1000 // --verdict names it

	nearTie      = 10 // two weights closer than this do not settle which leads
	byJudge      = 10
	unknownWord  = -11
	unknownAbove = -6
	otherRole    = -60
	ofAnother    = -30 // the weight of words such as baseline
)

// Weights in other roles.
const (
	panel     = 30 // a judge's word for several judges
	model     = 10 // a judge's word for a model, which may also be a system
	fillsOut  = 10 // a plain word that says nothing by itself
	anAverage = 30 // a statistic's word for a mean
)

// weighScores returns the fields that hold numbers or verdicts, the likeliest score first. Values
// decide which fields those are. Their order follows from their names, so that files with the same
// fields agree on it, and equal weights go by depth and then by path.
func (p *profile) weighScores(request Request) []score {
	var scores []score
	for _, l := range p.leaves {
		if s, could := p.weigh(l, request); could {
			scores = append(scores, s)
		}
	}
	scores = gatherPanels(scores)
	slices.SortStableFunc(scores, func(a, b score) int { return cmp.Or(b.weight-a.weight, len(a.keys)-len(b.keys)) })
	return scores
}

func (p *profile) weigh(l *leaf, request Request) (s score, could bool) {
	s = score{leaf: l, paths: []string{l.path}, askedAs: request.asks(l)}
	if l.isList() {
		s.paths[0] += everyElement
	}
	if request.Verdict.names(l) {
		s.readings, s.weight, s.askedAs = l.readings(), usersVerdict, request.Verdict.Field
		return s, true
	}
	// Most fields are long text, and this spares reading all of it.
	if !l.any(func(v value) bool { return len(v.Raw) < 60 || v.IsArray() && len(v.Raw) < 400 }) {
		return s, false
	}
	s.readings = l.readings()
	s.weight, s.plain = weighName(l, isSpelled(l) || p.labelsResponse(l))
	if s.weight >= someScore {
		s.decode()
	}
	if s.unread > len(s.numbers) || len(s.numbers) == 0 {
		return s, s.strange != nil
	}
	if !s.areFractions() && !s.signed {
		s.weight = min(s.weight, s.mostIfGraded())
	}
	if p.scoresSomethingElse(s) {
		s.weight = -1
	} else if l.repeated() {
		s.weight += ofAnother // the record's own verdict comes before the votes behind it
	}
	return s, true
}

// weighName returns what a field's path says for its being the score. spelled says that its values
// or its neighbours show a verdict.
func weighName(l *leaf, spelled bool) (weight int, plain bool) {
	if len(l.keys) == 0 {
		return plainScore, true
	}
	all := l.allWords()
	plain = madeOf(all, asPlain, asValue, asJudge) && !asStage.hasAny(all)
	weight, listed := asScore.whole(l.words)
	plain = plain || weight == theVerdict && len(strike(l.above, asStage, asManner, asAside)) == len(l.above)
	if !listed {
		weight = weighWords(l, spelled)
	}
	if asStage.hasAny(all) {
		weight = min(weight, stageScore)
	}
	// What goes before a method's name, as in max_f1, leaves it that method.
	if !namesMethod(l.words) && !listed {
		weight += asAside.of(l.words)
	}
	if hasOtherRole(l) {
		weight += otherRole
	}
	return weight + asAside.of(l.above), plain
}

func weighWords(l *leaf, spelled bool) int {
	all := l.allWords()
	weight := asScore.of(all)
	judged := asJudge.hasAny(all)
	switch {
	case namesMethod(all):
		weight = asScore.of(strike(all, asPlain))
	case spelled, judged && len(l.words) > 1 && madeOf(l.words, asJudge, asValue):
		weight = max(weight, plainScore) + byJudge
	case judged && weight > 0:
		weight += byJudge
	}
	if !spelled && isVague(l) {
		weight = min(weight, vagueScore)
	}
	if asSignal.hasAny(l.words) && !namesMethod(l.words) && !asVerdict.hasAny(l.words) {
		weight += asSignal.of(l.words)
	}
	if weight > stageScore && len(unknownWords(l.words)) > 0 {
		weight = max(weight+unknownWord, stageScore)
	}
	// A mere score is of whatever the keys above it name, as verification.score is.
	if asValue.names(l.words) && weight == plainScore && len(unknownWords(l.above)) > 0 {
		weight += unknownAbove
	}
	// The last word says what a thing is: judge_confidence is a confidence.
	if last := asAside.last(l.words); last < ofAnother {
		weight += last
	}
	return weight + asHead.last(l.words)
}

// namesMethod reports whether a name has the word of a particular measure, such as f1 or recall.
func namesMethod(words []string) bool { return asScore.hasAny(strike(words, asPlain)) }

// unknownWords returns the words that say nothing of scoring. Numbers and letters only tell fields apart.
func unknownWords(words []string) []string {
	rest := strike(words, asScore, asPlain, asValue, asVerdict, asJudge, asManner)
	return slices.DeleteFunc(rest, func(word string) bool { return len(naming.WithoutDigits(word)) <= 1 })
}

func hasLetter(word string) bool { return naming.WithoutDigits(word) != "" }

// isVague reports whether only a judge's word or a key above speaks for a field, as for judge_swapped.
func isVague(l *leaf) bool {
	inPanel := asJudge.of(l.above) >= panel && !l.repeated()
	return !inPanel && len(unknownWords(l.words)) > 0 && !asScore.hasAny(strike(l.words, asJudge))
}

// hasOtherRole reports whether a field's whole name is that of something other than a score.
func hasOtherRole(l *leaf) bool {
	roles := []role{asID, asCategory, asCluster, asSystem, asTrial, asResponse, asReference, asError}
	return slices.ContainsFunc(roles, func(r role) bool {
		weight, _ := r.whole(l.words)
		return weight >= known
	})
}

// isSpelled reports whether a field holds words such as CORRECT.
func isSpelled(l *leaf) bool {
	return l.isLabel() && slices.ContainsFunc(spread(l.values, manyRecords), func(v value) bool {
		if len(v.Str) > 20 {
			return false
		}
		words := naming.Words(v.Str)
		return asSpelled.first(words) > 0 && len(strike(words[1:], asPlain)) == 0
	})
}

// labelsResponse reports whether a 0/1 label stands beside a response and a key in words, and so is
// not the key itself.
func (p *profile) labelsResponse(l *leaf) bool {
	if !l.isNamed("label") || !l.readings().areBinary() {
		return false
	}
	inWords := func(other *leaf) bool { return other != l && other.isText() && other.isWords() }
	return p.named(asResponse, inWords) != nil && p.all(asReference, hint, inWords) != nil
}

// mostIfGraded returns the most that a field can weigh if its values go past 0 to 1.
func (s score) mostIfGraded() int {
	counts := asVerdict.hasAny(s.words) && !asValue.names(s.words) && !naming.IsNumbered(s.key()) // but pass@1
	// Marks are seldom negative, as the scores inside a system are.
	inside := slices.Min(s.numbers) < 0 && len(unknownWords(s.words)) > 0 && !asSigned.hasAny(s.words)
	ofStage := inside || asStage.names(s.allWords())
	unnamed := len(s.keys) == 0 || isVague(s.leaf) || s.weight < someScore
	if unnamed || counts || ofStage {
		return -1
	}
	return gradedScore
}

// mostJudges bounds the size of a panel.
const mostJudges = 9

// scoresSomethingElse reports whether a field scores memories, points of a rubric, trials or several systems.
func (p *profile) scoresSomethingElse(s score) bool {
	beside := func(r role, least int) bool {
		return p.all(r, least, func(other *leaf) bool { return other != s.leaf && other.isBeside(s.leaf) }) != nil
	}
	if s.isSingle() {
		searchScore := s.isNamed("score") && !s.areBinary() && beside(asHit, known)
		return searchScore && !beside(asResponse, hint) && !s.isJudges()
	}
	// A list holds judges' votes only if its name says so.
	byJudges := asJudge.names(s.allWords())
	switch {
	case asPart.hasAny(s.allWords()), !byJudges && s.weight < namedVerdict:
		return true
	case !s.repeated():
		return false
	case beside(asQuestion, known) || len(s.values) > mostJudges*p.n:
		return true
	}
	// Beside no one response for them to judge, the models in a list gave the answers.
	ofSystems := beside(asSystem, surelySystem) && p.named(asResponse, (*leaf).isSingle) == nil
	ofOthers := ofSystems || beside(asTrial, hint) || beside(asResponse, known)
	return ofOthers && !byJudges
}

// gatherPanels makes one score of three or more 0/1 fields that differ only in a number or in a
// judge's name. Two judges have no majority, and stay two scores.
func gatherPanels(scores []score) (gathered []score) {
	panels := map[string][]string{}
	for _, s := range scores {
		panels[s.panel()] = append(panels[s.panel()], s.paths...)
	}
	for _, s := range scores {
		switch votes := panels[s.panel()]; {
		case s.panel() == "" || len(votes) < 3:
			gathered = append(gathered, s)
		case votes[0] == s.paths[0]:
			s.paths, s.plain, s.weight = votes, true, s.weight+ofAnother
			gathered = append(gathered, s)
		}
	}
	return gathered
}

// panel returns what a vote's path has in common with those of its fellow judges, or "" if it is no vote.
func (s score) panel() string {
	if s.weight < plainScore || s.askedAs != "" || !s.areBinary() {
		return ""
	}
	keys := slices.Clone(s.keys)
	for i := 1; i < len(keys); i++ {
		if asJudge.of(naming.Words(keys[i-1])) >= panel {
			keys[i] = "*"
		}
	}
	common := naming.WithoutDigits(strings.Join(keys, "."))
	if !asJudge.names(naming.Words(common)) && !strings.Contains(common, "judg") {
		return ""
	}
	return common
}
