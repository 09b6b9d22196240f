package loaders

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// infer works out a mapping from about limit bytes of the file, or from an outline of it all.
func (l *loader) infer(s *source, limit int64) (choice, error) {
	taken, err := s.sample(limit)
	if err != nil {
		return choice{}, err
	}
	// What marks a known format may lie past the first glance.
	if c, known := l.recognise(s, taken); known {
		return c, nil
	}
	c, err := l.inferFrom(taken, s.table)
	if err != nil && taken.partial && limit > 0 && !s.lines {
		return l.infer(s, 0)
	}
	return c, err
}

func (l *loader) inferFrom(taken sample, table bool) (choice, error) {
	found := findCollections(taken, l.Metrics)
	if len(found) == 0 {
		return choice{}, fmt.Errorf("%w: it has no list of records, and may be a summary; pass the file with a row for each question, or try `audit totals` on its counts", errNoRecords)
	}
	slices.SortStableFunc(found, (*collection).better)
	in := inference{collection: found[0], choice: choice{Mapping: Mapping{Version: 1, Name: "inferred", inferred: true}, sample: taken}}
	for _, l := range in.leaves {
		if !l.repeated() {
			in.keys = append(in.keys, l.path)
		}
	}
	in.findIdentity()
	in.Records, in.Skip = in.route.String(), in.skip
	in.reasons = slices.Insert(in.reasons, 0, fmt.Sprintf("The records are at %s.", in.Records))
	for _, other := range found[1:] {
		if len(other.verdicts) > 0 && other.verdicts[0].rank < unnamed && (other.question != nil || other.id != nil) && other.count > 1 {
			in.because("The records at %s are not read: they are fewer, or copies.", other.route)
		}
	}
	generalise := in.chooseScores(table)
	in.chooseRetrieval()
	in.chooseOptions(&in.Mapping)
	in.chooseExtras(generalise)
	if len(in.Scores) > 0 || !in.Ranked.IsZero() || !in.Options.IsZero() || l.asGold && (in.question != nil || in.id != nil) {
		return in.choice, nil
	}
	return choice{}, noVerdict(in.Records, in.keys, in.tentative)
}

func noVerdict(records string, keys, candidates []string) error {
	if len(candidates) > 0 {
		return fmt.Errorf("%w: nothing says which field is the verdict; choose from %s, as in --metric %s", errNoRecords, listAll(candidates), candidates[0])
	}
	return fmt.Errorf("%w: the records at %s have no verdict, score or ranked list, only %s; name the verdict with --metric FIELD or a --mapping file, or pass a file of questions as --gold",
		errNoRecords, records, listAll(keys))
}

// maxScores bounds the metrics taken from one file, the likeliest first.
const maxScores = 8

// chooseScores sets the scores, and the lanes if the records hold several systems side by side.
// It returns what makes a leaf's path fit every lane.
func (in *inference) chooseScores(table bool) func(*leaf) Field {
	verdicts := slices.DeleteFunc(slices.Clone(in.verdicts), func(v verdict) bool { return in.taken[v.leaf.path] })
	if columns := in.wideColumns(table); columns != nil && (len(verdicts) == 0 || verdicts[0].rank != requested) {
		for _, l := range columns {
			in.Runs = append(in.Runs, l.keys[len(l.keys)-1])
		}
		in.Scores = []ScoreField{{Path: at(strings.TrimSuffix(columns[0].path, pathTo("", in.Runs[0])) + "{run}")}}
		in.because("Each of %s holds nothing but verdicts, so each is a run.", listSome(in.Runs))
		return (*leaf).field
	}
	if len(verdicts) == 0 {
		return (*leaf).field
	}
	lanes, generalise := findLanes(verdicts)
	fieldOf := (*leaf).field
	if in.Runs = lanes; lanes != nil {
		in.because("Each record has a verdict for %s, so each of those is a run.", listSome(lanes))
		fieldOf = func(l *leaf) Field {
			if l == nil {
				return Field{}
			}
			path, _ := generalise(l)
			return at(path)
		}
	}
	for _, v := range verdicts {
		if lanes != nil {
			path, inLane := generalise(v.leaf)
			if v.paths = []string{path}; !inLane {
				continue
			}
		}
		score := v.score(len(in.Scores) == 0)
		repeats := slices.ContainsFunc(in.Scores, func(s ScoreField) bool { return s.Path.String() == score.Path.String() })
		if repeats || len(in.Scores) == maxScores || in.restates(v, verdicts) {
			continue
		}
		if in.Scores = append(in.Scores, score); v.rank == unnamed {
			in.tentative = append(in.tentative, score.Path.String())
		} else {
			in.because("%s is taken as a score: %s.", score.Path, v.grounds())
		}
	}
	return fieldOf
}

func (v verdict) grounds() string {
	switch {
	case v.rank == requested:
		return "it was asked for"
	case len(v.paths) > 1 || strings.Contains(v.paths[0], "[]"):
		return "these are several judges' verdicts"
	case v.binary:
		return "its name or its words are a verdict's, and it is right or wrong"
	}
	return "its name is a score's, and it is graded"
}

// restates reports whether a likelier field says the same in every record, as a label does beside its 0/1.
func (in *inference) restates(v verdict, verdicts []verdict) bool {
	numbers, _ := v.leaf.numbers()
	first := verdicts[0]
	others, _ := first.leaf.numbers()
	return v.leaf != first.leaf && v.rank != requested && v.rank != metric && in.Runs == nil && len(numbers) >= 20 && v.leaf.name != "score" && slices.Equal(numbers, others)
}

// wideColumns returns the fields of records that hold a verdict for each system and little else.
func (in *inference) wideColumns(table bool) (lanes []*leaf) {
	described := slices.Concat(idNames, questionNames, categoryNames, clusterNames, epochNames, answerNames, runNames)
	marks := slices.Concat(verdictMarks, scoreMarks, metricMarks)
	for _, l := range in.leaves {
		numbers, unread := l.numbers()
		if in.taken[l.path] || slices.Contains(described, l.name) || strings.HasPrefix(l.name, "unnamed") || table && len(numbers) == 0 {
			continue
		}
		// A system's name may hold any word, but is not made of such words alone, and does not end in one.
		words := wordsOf(withoutDigits(l.name))
		measured := allOf(words, slices.Concat(marks, qualifiers, notScoreMarks)) && !slices.Contains([]string{"gpt", "model", "llm"}, words[0]) ||
			len(words) > 0 && (anyOf(words[len(words)-1:], marks) || anyOf(words[:1], slices.Concat(verdictMarks, []string{"is", "has", "was", "score"}))) ||
			anyOf(l.words, metricMarks) || retrievalShorthand.MatchString(l.name)
		if measured || len(l.keys) == 0 || l.repeated() || l.isList() || unread > 0 || len(numbers) == 0 || slices.Min(numbers) < 0 || slices.Max(numbers) > 1 ||
			len(lanes) > 0 && !slices.Equal(l.parentWords(), lanes[0].parentWords()) || anyOf(l.parentWords(), slices.Concat(judgeMarks, []string{"judgments", "votes"})) {
			return nil
		}
		lanes = append(lanes, l)
	}
	if len(lanes) < 2 || !table && in.id == nil && in.question == nil && !in.captures("id") {
		return nil
	}
	return lanes
}

var evidenceID = regexp.MustCompile(`^D\d+:\d+`)

// The two levels at which LoCoMo's evidence is used: every id in a string counts, as a session or as a turn.
var (
	evidenceSessions = Rewrite{`D:?0*(\d+):\d+`, "session_$1"}
	evidenceTurns    = Rewrite{`D:?0*(\d+):0*(\d+)`, "D$1:$2"}
)

// chooseRetrieval pairs a ranked list with the gold list whose items turn up in it most.
func (in *inference) chooseRetrieval() {
	holdsIDs := func(l *leaf) bool {
		listed := l.isList() || strings.HasPrefix(l.values[0].Str, "[") || l.repeated() && slices.Contains(itemIDNames, l.name)
		return listed && !slices.ContainsFunc(spread(l.values, 50), func(v value) bool {
			return slices.ContainsFunc(itemsOf(v, nil), func(item string) bool {
				return len(item) > 120 || strings.Count(item, " ") > 3 || strings.HasPrefix(item, "[")
			})
		})
	}
	var ranked, gold []*leaf
	for _, l := range in.leaves {
		words := append(l.parentWords(), l.words...)
		switch {
		case !holdsIDs(l) || anyOf(l.words, slices.Concat(scoreMarks, []string{"answers", "dates", "texts", "distances"})):
		case anyOf(words, rankedWords) && !anyOf(l.words, goldWords[:3]) || anyOf(l.words, []string{"retrieved", "ranked"}):
			ranked = append(ranked, l)
		case anyOf(l.words, goldWords) && !l.repeated() && l.name != "answer":
			gold = append(gold, l)
		}
	}
	most := 0
	for _, g := range gold {
		spellings := []Field{g.field()}
		if slices.ContainsFunc(g.values, func(v value) bool { return slices.ContainsFunc(itemsOf(v, nil), evidenceID.MatchString) }) {
			spellings = []Field{{g.field().Paths, evidenceSessions}, {g.field().Paths, evidenceTurns}}
		}
		if in.Gold.IsZero() && len(ranked) == 0 {
			in.Gold, in.GoldSpellings = spellings[0], spellings[1:]
		}
		for _, spelling := range spellings {
			for _, r := range ranked {
				if found := overlap(r, g, spelling); found > most {
					most, in.Ranked, in.Gold = found, r.field(), spelling
				}
			}
		}
	}
	if most > 0 {
		in.because("Items of %s turn up in %s, so those are the gold and the ranked list.", in.Gold, in.Ranked)
	} else if i := slices.IndexFunc(ranked, func(l *leaf) bool { return anyOf(append(l.parentWords(), l.words...), rankedWords[:4]) }); i >= 0 {
		in.Ranked = ranked[i].field()
	}
}

func overlap(ranked, gold *leaf, spelling Field) (found int) {
	f, _ := compileField(spelling) // the path was built from keys, and the patterns are Assay's own
	wanted := map[int][]string{}
	for i, row := range gold.rows[:min(len(gold.rows), 200)] {
		set, _ := readGold(f, gold.values[i:i+1], nil) // only an object of grades can fail
		wanted[row] = set.items
	}
	for i, row := range ranked.rows {
		if wanted[row] != nil && anyOf(itemsOf(ranked.values[i], nil), wanted[row]) {
			found++
		}
	}
	return found
}

var optionColumn = regexp.MustCompile(`^(option|choice)_?[1-9a-j]$`)

// chooseOptions finds multiple-choice options, with a field that names one of them in every record.
func (p *profile) chooseOptions(m *Mapping) {
	sources := p.all(optionNames, func(l *leaf) bool { return !l.repeated() && len(l.keys) <= 2 })
	if sources = sources[:min(len(sources), 1)]; len(sources) == 0 {
		sources = slices.DeleteFunc(slices.Clone(p.leaves), func(l *leaf) bool { return !l.isText() || len(l.keys) > 2 || !optionColumn.MatchString(l.name) })
		slices.SortStableFunc(sources, func(a, b *leaf) int { return strings.Compare(a.path, b.path) })
	}
	if len(sources) == 0 {
		return
	}
	var field Field
	values, options := map[int][]value{}, map[int][]string{}
	for _, source := range sources {
		field.Paths = append(field.Paths, source.path)
		for i, row := range source.rows {
			values[row] = append(values[row], source.values[i])
		}
	}
	for row := range values {
		options[row] = readOptions(values[row])
	}
	beside := func(l *leaf) bool {
		return !l.repeated() && !l.isList() && slices.Equal(l.parentWords(), sources[0].parentWords())
	}
	for _, l := range p.all(answerNames, beside) {
		// Numbers count from 0 or from 1 only if the values rule the other out.
		var fitting []int
		for first := range 2 {
			fits := 0
			for i, row := range l.rows {
				if _, err := readAnswer(l.values[i], options[row], first); err == nil {
					fits++
				} else if options[row] != nil {
					fits = -len(l.rows)
				}
			}
			if fits > 0 {
				fitting = append(fitting, first)
			}
		}
		_, notNumber := readNumber(l.values[0])
		if len(fitting) == 1 || len(fitting) == 2 && (notNumber != nil || strings.Contains(l.name, "index") || strings.Contains(l.name, "idx")) {
			m.Options, m.Answer, m.AnswerFrom = field, l.field(), fitting[0]
			return
		}
	}
}

// chooseExtras finds responses, errors, costs and the setup.
func (in *inference) chooseExtras(fieldOf func(*leaf) Field) {
	plain := func(l *leaf) bool { return !l.repeated() && !l.isList() }
	unjudged := func(l *leaf) bool { return l.isText() && !anyOf(l.parentWords(), judgeMarks) }
	in.Response = fieldOf(in.named(responseNames, unjudged))
	in.JudgeReply = fieldOf(in.named(judgeReplyNames, (*leaf).isText))
	passed := map[int]bool{}
	if len(in.verdicts) > 0 && in.Runs == nil {
		l := in.verdicts[0].leaf
		for i, row := range l.rows {
			r, _ := readVerdict(l.values[i], nil) // an unread verdict is no pass
			passed[row] = r.value > 0
		}
	}
	// A message beside a pass is a remark, not an error.
	for _, l := range in.all(errorNames, plain) {
		failsAlone := true
		for i, row := range l.rows {
			failsAlone = failsAlone && !(passed[row] && errorText(l.values[i]) != "")
		}
		if path := fieldOf(l).Paths[0]; failsAlone && !slices.Contains(in.Error.Paths, path) {
			in.Error.Paths = append(in.Error.Paths, path)
		}
	}
	if status := in.named([]string{"status"}, (*leaf).isLabel); status != nil && in.Error.IsZero() && slices.Contains(status.column(in.n), "error") {
		in.ErrorWhen = []string{fieldOf(status).Paths[0] + "=error"}
	}
	numeric := func(l *leaf) bool {
		return plain(l) && !anyOf(l.parentWords(), judgeMarks) && !slices.ContainsFunc(l.values, func(v value) bool {
			_, err := readNumber(v)
			return err != nil
		})
	}
	cost := func(names string) Field { return fieldOf(in.named(strings.Fields(names), numeric)) }
	in.Costs = CostFields{
		Tokens:       cost("total_tokens tokens tokens_used token_count"),
		Calls:        cost("calls llm_calls api_calls num_calls"),
		Seconds:      cost("seconds total_seconds latency_s latency_sec latency_seconds elapsed_s elapsed_seconds duration_s time_s"),
		Milliseconds: cost("total_ms total_latency_ms total_time_ms latency_ms duration_ms elapsed_ms time_ms"),
		USD:          cost("cost_usd total_cost_usd usd cost total_cost"),
	}
	if sent, received := cost("prompt_tokens input_tokens"), cost("completion_tokens output_tokens"); in.Costs.Tokens.IsZero() && !sent.IsZero() && !received.IsZero() {
		in.Costs.Tokens = at(sent.Paths[0], received.Paths[0])
	}
	in.chooseSetup()
}

func (in *inference) chooseSetup() {
	header := &profile{byPath: map[string]*leaf{}}
	if first := gjson.Get(in.sample.values, "0"); in.sample.count == 1 && in.steps[0].key != "" {
		for key, member := range first.ForEach {
			if !strings.EqualFold(key.Str, in.steps[0].key) {
				header.add(member, []string{key.Str}, pathTo("$", key.Str), 0)
			}
		}
	}
	find := func(names []string, test func(*leaf) bool) Field {
		usable := func(l *leaf) bool { return l.isLabel() && len(l.keys) <= 2 && test(l) }
		if l := header.named(names, usable); l != nil {
			return l.field()
		}
		return in.named(names, func(l *leaf) bool { return usable(l) && distinct(l.column(in.n)) == 1 && len(l.values) == in.n }).field()
	}
	isName := func(l *leaf) bool {
		_, unread := l.numbers()
		return unread > 0
	}
	in.Setup = SetupFields{
		Dataset: find(datasetNames, isName),
		Reader: find(readerNames, func(l *leaf) bool {
			return isName(l) && !anyOf(l.parentWords(), []string{"judge", "grader", "eval", "embedding", "embedder"})
		}),
		Judge: find(judgeNames, isName),
		K:     find(depthNames, func(l *leaf) bool { return !isName(l) }),
	}
}

// isPlain reports whether a file that has an id is in Assay's own format: it has a result under a
// plain name, and inference finds no id, label or likelier verdict under another.
func (l *loader) isPlain(s *source, plain choice) bool {
	has := func(name string) bool {
		return slices.ContainsFunc(plain.keys, func(key string) bool { return strings.EqualFold(key, name) })
	}
	if !slices.ContainsFunc([]string{"correct", "score", "ranked", "gold", "options"}, has) {
		return false
	}
	inferred, err := l.inferFrom(plain.sample, s.table)
	if err != nil {
		return true
	}
	fields := []Field{inferred.ID, inferred.Run, inferred.Epoch, inferred.Category, inferred.Cluster, inferred.Error, inferred.Ranked, inferred.Options, inferred.Answer}
	for _, score := range inferred.Scores {
		if !slices.Contains(inferred.tentative, score.Path.String()) {
			fields = append(fields, score.Path)
		}
		if score.Values != nil || score.Scale != 0 {
			return false
		}
	}
	own := strings.Fields("id run epoch category cluster error ranked options answer correct score")
	return strings.EqualFold(inferred.Records, plain.Records) && inferred.Where == nil && inferred.ErrorWhen == nil && inferred.AnswerFrom == 0 &&
		(has("gold") || inferred.Gold.IsZero()) &&
		!slices.ContainsFunc(fields, func(f Field) bool { return !f.IsZero() && !slices.Contains(own, strings.ToLower(f.String())) })
}
