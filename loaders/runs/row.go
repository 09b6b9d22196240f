package runs

import "slices"

// A Row is a run's result on one question, or on one trial of it.
type Row struct {
	run   *Run
	place int32
}

// Run returns the run that the row is of.
func (q Row) Run() *Run { return q.run }

// ID returns the question's id.
func (q Row) ID() string { return q.run.store.ids[q.place] }

// Category returns the question's kind, or "".
func (q Row) Category() string { return q.run.store.categories.at(q.place) }

// Cluster returns the conversation or context that the question shares with others, or "".
func (q Row) Cluster() string { return q.run.store.clusters.at(q.place) }

// Value returns a measure as the file has it, or NaN. [Run.Scored] applies the rules for errors.
func (q Row) Value(m Measure) float64 { return q.run.values[m.Column][q.place] }

// Gold returns the number of gold items.
func (q Row) Gold() int { return int(q.run.store.gold.at(q.place)) }

// Depth returns the length of the ranked list, or -1 without one.
func (q Row) Depth() int { return int(q.run.store.depths.at(q.place)) - 1 }

// Ranks returns where the gold items stand in the ranked list, ascending from 1.
func (q Row) Ranks() []int32 { return slices.Clone(q.ranks()) }

func (q Row) ranks() []int32 {
	s, start := q.run.store, int32(0)
	if q.place > 0 {
		start = s.rankEnds.at(q.place - 1)
	}
	return s.ranks[start:s.rankEnds.at(q.place)]
}

// LacksGold reports whether retrieval metrics leave the question out.
func (q Row) LacksGold() bool { return q.detail().LacksGold(q.Gold(), q.run.JoinedToGold) }

// LacksGold is the rule behind [Row.LacksGold]. A row that is only an error says nothing of its
// gold, so it counts as a failure unless a gold file has none for it.
func (d *Detail) LacksGold(gold int, joinedToGold bool) bool {
	if gold > 0 || d.NoneRelevant {
		return false
	}
	return d.Error == "" || joinedToGold
}

// ResponseLength returns the length of the system's answer in code points, or -1 if not recorded.
func (q Row) ResponseLength() int { return int(q.run.store.lengths.at(q.place)) - 1 }

// QuestionSum returns a checksum of the question's text, or 0 without one. It holds within one process.
func (q Row) QuestionSum() uint32 { return q.run.store.questionSums.at(q.place) }

// ResponseSum is like [Row.QuestionSum], for the system's answer.
func (q Row) ResponseSum() uint32 { return q.run.store.responseSums.at(q.place) }

// NumTrials returns the number of repeats of the question, or 0 if it was asked once.
func (q Row) NumTrials() int {
	trials := q.run.store.trials.at(q.place)
	return int(trials.end - trials.start)
}

// Trial returns the ith repeat of the question.
func (q Row) Trial(i int) Row {
	trials := q.run.store.trials.at(q.place)
	_ = q.run.store.ids[trials.start:trials.end][i] // another question's trials stand beside these
	return Row{q.run, trials.start + int32(i)}
}

// Trials returns the repeats of the question, or nil if it was asked once.
func (q Row) Trials() (trials []Row) {
	for i := range q.NumTrials() {
		trials = append(trials, q.Trial(i))
	}
	return trials
}

var noDetail Detail

func (q Row) detail() *Detail {
	if d := q.run.store.details.at(q.place); d != nil {
		return d
	}
	return &noDetail
}

// Failure returns the message of the error that took the place of a result, or "".
func (q Row) Failure() string { return q.detail().Error }

// SetAside returns why the question counts in no score, or "".
func (q Row) SetAside() string { return q.detail().SetAside }

// Unanswered reports whether the question is known from the gold file, or from another run, only.
func (q Row) Unanswered() bool { return q.detail().Unanswered }

// Rerun reports whether the file lists the question as merged in from another run.
func (q Row) Rerun() bool { return q.detail().Rerun }

// EmptyJudgeReply reports whether the judge's reply is recorded, and blank.
func (q Row) EmptyJudgeReply() bool { return q.detail().EmptyJudgeReply }

// NumOptions returns the number of choices, or 0 if the question is not multiple-choice.
func (q Row) NumOptions() int { return len(q.detail().Options) }

// Options returns the choices of a multiple-choice question, or nil.
func (q Row) Options() []string { return slices.Clone(q.detail().Options) }

// Stem returns a multiple-choice question without its options, or "".
func (q Row) Stem() string { return q.detail().Stem }

// Answer returns the index of the right option, or -1.
func (q Row) Answer() int {
	if q.NumOptions() == 0 {
		return -1
	}
	return q.detail().Answer
}

// Grades returns the grades of the gold items, those retrieved first, or nil if all are equal.
func (q Row) Grades() []float64 { return slices.Clone(q.detail().Grades) }

// Votes returns each judge's verdict, or nil without a panel.
func (q Row) Votes() []float64 { return slices.Clone(q.detail().Votes) }

// entry returns the row as New takes it. It shares the run's memory.
func (q Row) entry() Entry {
	s := q.run.store
	e := Entry{Detail: q.detail(), Record: s.records.at(q.place), GoldRecord: s.goldRecords.at(q.place)}
	e.Outcome = Outcome{
		Values: make([]float64, len(q.run.values)), Ranks: q.ranks(),
		Gold: int32(q.Gold()), Depth: int32(q.Depth()), ResponseLength: int32(q.ResponseLength()),
		QuestionSum: q.QuestionSum(), ResponseSum: q.ResponseSum(),
	}
	e.ID, e.Category, e.Cluster = q.ID(), q.Category(), q.Cluster()
	for _, m := range q.run.Measures {
		e.Values[m.Column] = q.Value(m)
	}
	for _, trial := range q.Trials() {
		e.Trials = append(e.Trials, trial.entry())
	}
	return e
}
