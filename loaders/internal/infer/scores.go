package infer

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/internal/datum"
	"github.com/assay/assay/loaders/internal/naming"
	"github.com/assay/assay/loaders/mapping"
	"github.com/assay/assay/loaders/runs"
	"github.com/tidwall/gjson"
)

// mostScores bounds the metrics taken from one file, the likeliest first.
const mostScores = 12

// chooseScores sets the scores, and the runs if the records hold several systems side by side.
func (in *inference) chooseScores() error {
	scores := in.untaken(in.scores)
	if in.choosePositions(scores) {
		return nil
	}
	marks := func(s score) bool { return s.weight >= answerScore && !s.isCallFlag() && !isModelsLabel(s.leaf) }
	if !slices.ContainsFunc(scores, marks) && !in.scoresAsked() {
		in.chooseMatch()
		scores = slices.DeleteFunc(scores, func(s score) bool { return slices.Contains(in.closed, s.leaf) })
	}
	if len(in.Scores) == 0 {
		scores = in.findSystems(scores)
	}
	if len(in.Runs) >= max(someRecords, 2*in.count) && in.isTable && !in.sample.Partial {
		return fmt.Errorf("the table has %d columns of verdicts, such as %s, and only %s; transpose it, so that "+
			"each question is a row", len(in.Runs), datum.Excerpt(in.Runs[0]), words.Count(in.count, "row"))
	}
	scores, err := in.readable(slices.DeleteFunc(scores, score.isUnlikely))
	if err != nil || len(scores) == 0 {
		return err
	}
	// Rows are accounted for by the lead, so one that was asked for goes before any but the plain verdict.
	if i := slices.IndexFunc(scores, func(s score) bool { return s.askedAs != "" }); i > 0 && !scores[0].plain {
		scores = slices.Concat(scores[i:i+1], scores[:i], scores[i+1:])
	}
	scores = in.withoutCopies(in.withoutPatchy(scores))
	in.lead = scores[0]
	rivals := in.rivalsOf(scores)
	if rivals != nil && !in.scoresAsked() {
		in.find(runs.Note, "lead-chosen", "%s leads, though %s could as well; %s picks another",
			in.lead.nameAmong(scores), words.Some(rivals), option.Metrics)
	}
	for i, s := range scores {
		if len(in.Scores) < mostScores || s.askedAs != "" {
			in.addScore(s, scores, len(in.Scores) == 0 && i == 0 && rivals == nil)
		}
	}
	in.setAsideUnrankable(scores)
	return nil
}

func (in *inference) untaken(scores []score) []score {
	return slices.DeleteFunc(slices.Clone(scores), func(s score) bool { return in.taken[s.path] && s.askedAs == "" })
}

// isUnlikely reports whether nothing says that the field scores the answer.
func (s score) isUnlikely() bool {
	idle := s.isCallFlag() || isVague(s.leaf) && s.areAll(0)
	return s.askedAs == "" && (s.weight < someScore || idle)
}

// isCallFlag reports whether a flag such as success is true throughout, and so may say only that the call worked.
func (s score) isCallFlag() bool {
	return asScore.of(s.words) <= asScore.word("success") && asVerdict.hasAny(s.words) && s.areAll(1)
}

// readable leaves out the scores whose values cannot be read safely, and refuses if one would lead.
func (in *inference) readable(scores []score) ([]score, error) {
	unreadable := func(s score) bool { return s.weight < usersVerdict && (s.signed || s.unread > 0) }
	if len(scores) == 0 || !unreadable(scores[0]) {
		return slices.DeleteFunc(scores, unreadable), nil
	}
	lead, rest := scores[0], slices.DeleteFunc(slices.Clone(scores), unreadable)
	hasOther := len(in.Scores) > 0 || len(rest) > 0 && rest[0].weight >= gradedScore
	switch {
	case in.scoresAsked() || hasOther && lead.strange != nil:
		return rest, nil
	case lead.strange != nil:
		passing := slices.DeleteFunc(slices.Clone(lead.strange), func(word string) bool { return verdictOf(word) != 1 })
		return nil, fmt.Errorf("%s holds %s, and nothing says which of those pass; name them, as in %s", lead.path,
			words.All(lead.strange), option.Verdict.Set(lead.path+"="+cmp.Or(strings.Join(passing, ","), "WORD")))
	case lead.signed:
		return nil, fmt.Errorf("-1 in %s may be a score or a failed judgment; "+
			"take it as a score with %s, or pass only 1 with %s",
			lead.path, option.Metrics.Set(lead.path), option.Verdict.Set(lead.path+"=1"))
	}
	return append([]score{lead}, rest...), nil // reading it will name the row at fault
}

// withoutPatchy leaves out fields that were filled in for only some of the questions, such as a
// sample of labels, since their gaps would count as failures.
func (in *inference) withoutPatchy(scores []score) []score {
	leads := func(s score) bool {
		return s.weight == usersVerdict || !slices.ContainsFunc(scores, func(other score) bool {
			fullVerdict := other.weight >= namedVerdict && other.areBinary() && 10*s.covered() < 9*other.covered()
			return fullVerdict || other.weight > asScore.word("success") && 4*s.covered() < other.covered()
		})
	}
	lead := scores[slices.IndexFunc(scores, leads)] // the fullest always can
	kept := []score{lead}
	var patchy []string
	for _, s := range scores {
		// A retrieval metric is left blank where there is no gold, which is no failure.
		own, gaps := s.byRow(), 0
		for _, row := range lead.readings.rows {
			if _, has := own[row]; !has {
				gaps++
			}
		}
		hasGaps := 10*gaps > len(lead.numbers) || s.isRetrieval() && gaps > 0
		switch {
		case s.leaf == lead.leaf:
		case !hasGaps || s.askedAs != "":
			kept = append(kept, s)
		case asScore.hasAny(s.words) && !slices.Equal(s.words, lead.words):
			patchy = append(patchy, s.path)
		}
	}
	if patchy != nil {
		in.find(runs.Note, "scores-patchy", "not scored, for want of a value on some rows: %s; %s names any to score",
			words.Some(patchy), option.Metrics)
	}
	return kept
}

// withoutCopies leaves out plain scores that restate the lead, as a label does beside its 0/1.
func (in *inference) withoutCopies(scores []score) []score {
	lead := scores[0].byRow()
	return slices.DeleteFunc(scores, func(s score) bool {
		sameKey := slices.Equal(s.words, scores[0].words)
		byModel := asJudge.last(s.words) == model || asJudge.first(s.words) == model
		twoJudges := byModel || scores[0].isJudges() && sameKey
		alike := (s.plain || sameKey) && !twoJudges
		if s.leaf == scores[0].leaf || !alike || s.askedAs != "" {
			return false
		}
		byChance := !sameKey && len(s.numbers) < someRecords
		if in.Runs != nil || !s.isSingle() || byChance {
			return false
		}
		for i, row := range s.readings.rows {
			if lead[row] != s.numbers[i] {
				return false
			}
		}
		in.copies = append(in.copies, s.leaf)
		in.because("%s says the same as %s in every row, and is not reported twice.", s.path, scores[0].path)
		return true
	})
}

// rivalsOf returns the names of the scores of the lead's kind that weigh nearly as much.
func (in *inference) rivalsOf(scores []score) (names []string) {
	lead := scores[0]
	if lead.weight == usersVerdict {
		return nil
	}
	for _, s := range scores[1:] {
		sameKind := s.areBinary() == lead.areBinary() && !s.isRetrieval()
		// A word that is not known may name a stage, as style does in style_correct.
		near := lead.weight-s.weight < nearTie || len(unknownWords(lead.words)) > 0 && s.weight >= answerScore
		if sameKind && near && s.askedAs == "" {
			names = append(names, s.nameAmong(scores))
		}
	}
	return names
}

func (s score) isRetrieval() bool { return asStage.names(s.allWords()) }

// addScore adds a score to the mapping. Only an undisputed lead can be called accuracy or score.
func (in *inference) addScore(s score, all []score, undisputed bool) {
	field := mapping.ScoreField{Path: mapping.At(s.paths...), Values: s.coding, Scale: s.scale}
	grounds := "its name and its values are a score's"
	byPath := s.askedAs != "" && s.askedAs != s.key()
	switch {
	case s.weight == usersVerdict && undisputed:
		field, grounds = in.Verdict.score(s.paths...), fmt.Sprintf("%s names it", option.Verdict)
	case byPath:
		field.Name = s.askedAs
	case s.plain && undisputed && s.weight >= someScore:
		grounds = "it is plainly the mark on the answer"
	default:
		field.Name = s.nameAmong(all)
	}
	if field.Name != "" && field.Name != "accuracy" {
		field.Verdict = s.meansPass() && s.areBinary() && !asStage.hasAny(s.allWords())
	}
	if len(s.paths) > 1 || strings.Contains(s.paths[0], everyElement) {
		grounds = "these are several judges' verdicts"
	}
	in.because("%s is taken as a score: %s.", field.Path, grounds)
	if math.IsNaN(s.coding["-1"]) {
		in.needsEveryRow = in.needsEveryRow || s.weight < namedVerdict
		in.find(runs.Warning, "minus-one", "-1 in %s is taken as a failed judgment, and scores 0; "+
			"if it is a score, remove `values` from what %s prints and pass that as %s",
			s.path, option.Inspect, option.Mapping)
	}
	in.Scores = append(in.Scores, field)
}

// meansPass reports whether a 1 is known to be good. It is for anything that is correct or passed,
// but not for the success of, or the verdict on, something unknown such as an attack.
func (s score) meansPass() bool {
	switch {
	case asFailures.hasAny(s.words):
		return false
	case s.plain || asGood.hasAny(s.words):
		return true
	}
	judges := asVerdict.hasAny(s.words) || s.weight > plainScore
	return judges && len(unknownWords(s.words)) == 0
}

// title returns what a reader of the file would call the field: f1 for f1.score, and hits_5 for hits.5.
func (l *leaf) title() string {
	keys := lists.Without(l.keys, everyElement)
	if len(keys) < 2 {
		return strings.Join(keys, "")
	}
	parent, key := keys[len(keys)-2], keys[len(keys)-1]
	switch {
	case !hasLetter(key):
		return parent + "_" + key
	case madeOf(l.words, asValue) && asScore.of(naming.Words(parent)) >= vagueScore:
		return parent
	}
	return key
}

// nameAmong returns the score's own name, in a form that cannot pass for another's or for one of
// Assay's metrics. Files call hit@k, all@k and recall@k alike "recall".
func (s score) nameAmong(all []score) string {
	name := s.title()
	if len(s.paths) > 1 {
		return "majority"
	}
	shared := slices.ContainsFunc(all, func(other score) bool { return other.leaf != s.leaf && other.title() == name })
	if k, isHit := hitDepth(name); isHit && s.areBinary() && !shared {
		return "hit@" + k
	}
	reserved := slices.Contains([]string{"accuracy", "score", "recall", "precision", "mrr", "map", "ndcg", "hit"},
		naming.Normal(name))
	besideVerdict := all[0].plain && all[0].areBinary() && !s.areBinary()
	switch {
	case shared && len(s.keys) > 1:
		name = strings.Join(lists.Without(s.keys, everyElement), "_")
	case besideVerdict && naming.Normal(name) == "score":
		return "score"
	case reserved:
		return "stored_" + name
	}
	return strings.ReplaceAll(name, "@", "_at_")
}

// hitDepth returns k for a name that can only mean hit@k.
func hitDepth(name string) (k string, isHit bool) {
	stem := strings.Join(lists.Without(naming.Stems(name), "at"), "_")
	k = strings.TrimLeft(naming.Normal(name), "abcdefghijklmnopqrstuvwxyz_")
	return k, k != "" && !hasLetter(k) && slices.Contains([]string{"hit", "hits", "hitat", "recall_any"}, stem)
}

// chooseMatch scores the response against the key where both are labels, such as options' letters
// or classes, and nothing else marks the answer.
func (in *inference) chooseMatch() {
	single := func(l *leaf) bool { return l.isSingle() && in.isCommon(l) }
	answers := in.all(asResponse, hint, single)
	if in.Response.IsZero() {
		answers = append(answers, in.where(func(l *leaf) bool { return single(l) && isModelsLabel(l) })...)
	}
	for _, key := range in.all(asReference, hint, single) {
		for _, answer := range answers {
			// Beside a bare label, a model's may be a judge's verdict on the same answer.
			predicts := isModelsLabel(answer) && !key.isNamed("label")
			sure := predicts || max(asReference.of(key.words), asResponse.of(answer.words)) >= known
			if key == answer || !sure || !areLabels(in.column(answer), in.column(key)) {
				continue
			}
			in.Scores = []mapping.ScoreField{{Name: "accuracy", Path: answer.field(), Equals: key.path}}
			in.closed = []*leaf{answer, key}
			in.because("%s and %s hold the same few labels, so an answer is right where they agree.",
				answer.path, key.path)
			return
		}
	}
}

// isModelsLabel reports whether a field, such as llm_label, may be a prediction as well as a verdict.
func isModelsLabel(l *leaf) bool {
	return asJudge.first(l.words) == model && asLabel.last(l.words) > 0 && !asScore.hasAny(l.allWords())
}

// areLabels reports whether the keys are a few labels, and every answer is one too. An answer may be
// blank, but one in other words would have to be parsed.
func areLabels(answers, keys cells) bool {
	bare := func(c cells) []string {
		texts := slices.Clone(c)
		for i, text := range texts {
			texts[i] = strings.ToLower(datum.WithoutFraction(strings.Trim(text, "(). ")))
		}
		return texts.labels()
	}
	if keys.distinct() > 2*fewLabels || answers.isBlank() {
		return false
	}
	right, given := bare(keys), bare(answers)
	noLetter := func(text string) bool { return len(text) > 1 || !hasLetter(text) }
	if len(right) > 0 && !slices.ContainsFunc(append(given, right...), noLetter) {
		return true
	}
	return len(right) > 1 && 3*len(right) <= len(keys) && len(lists.Without(given, right...)) == 0
}

// setAsideUnrankable applies Assay's rule for retrieval to stored metrics: where the file leaves
// them blank on just the questions that have no gold, those are set aside.
func (in *inference) setAsideUnrankable(scores []score) {
	lead := scores[0]
	if !lead.isRetrieval() || lead.covered() == in.n {
		return
	}
	for _, l := range in.where(func(l *leaf) bool { return asGold.hasAny(l.words) && !l.repeated() }) {
		condition := l.path + "=true"
		if l.isList() {
			condition = l.path + everyElement
		}
		var rows []int
		for i, v := range l.values {
			if v.Type == gjson.True || v.IsArray() && v.Get("0").Exists() {
				rows = append(rows, l.rows[i])
			}
		}
		if slices.Equal(rows, lead.readings.rows) {
			in.Where, in.needsEveryRow = append(in.Where, condition), true
			in.because("%s is blank just where %s shows no gold, so those questions are set aside.", lead.path, l.path)
			return
		}
	}
}
