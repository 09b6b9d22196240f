package runs

import (
	"cmp"
	"slices"
	"strings"
)

// The roles of texts, which are also their columns' names, whatever a file calls them.
const (
	Question   = "question"
	Reference  = "reference" // the answer key, in words; a JSON list if there are several
	Response   = "response"
	JudgeReply = "judge_reply"
)

// Roles lists the roles of texts.
func Roles() []string { return []string{Question, Reference, Response, JudgeReply} }

// A Source gives the texts and fields of one file's records. It must be comparable, and safe for
// use from several goroutines.
type Source interface {
	// Columns returns what is asked for and has any value, with a cell for each record.
	Columns(Request) (texts, fields []Column, err error)
	// HasText reports, without reading, whether any record has a text in that role.
	HasText(role string) bool
}

// A Request says which columns are wanted of a source.
type Request struct {
	Texts []string // the texts in these roles
	Paths []string // the fields at these paths
	Ends  []string // the fields whose path ends in one of these names
	All   bool     // every field

	// Numbers, with All, says that only numbers and booleans are needed. Other fields may lack values.
	Numbers bool

	// Only, in a request for nothing but texts, lists the records that they are needed of. Nil is all.
	Only []int
}

// A Record is the place of a question in a source. The zero value is none.
type Record struct {
	Source Source
	Index  int
}

// A reading is one column of a run's records, which may lie in several files.
type reading struct {
	links   *links
	columns []*Column // for each of the links' sources; nil where it lacks the column
}

// cell returns the column and the index that hold a row's value, or nil.
func (from reading) cell(q Row) (*Column, int) {
	if from.links == nil {
		return nil, 0
	}
	source, index := from.links.sources.codes.at(q.place), from.links.indices.at(q.place)
	if source == 0 {
		return nil, 0
	}
	return from.columns[source-1], int(index)
}

func (from reading) text(q Row) string {
	if c, i := from.cell(q); c != nil {
		return c.Texts[i]
	}
	return ""
}

// readings are columns by name, with the names in order of appearance.
type readings struct {
	names  []string
	byName map[string]reading
}

func (all *readings) add(l *links, source int, columns []Column) {
	for i, c := range columns {
		if _, seen := all.byName[c.Name]; !seen {
			all.names = append(all.names, c.Name)
			all.byName[c.Name] = reading{l, make([]*Column, len(l.sources.values))}
		}
		all.byName[c.Name].columns[source] = &columns[i]
	}
}

// read asks each of the sources that the links lead to. If any places are given, only theirs need be read.
func (l *links) read(request Request, places ...int32) (texts, fields readings, err error) {
	texts.byName, fields.byName = map[string]reading{}, map[string]reading{}
	records := l.recordsBySource(places)
	for i, source := range l.sources.values {
		request.Only = records[i]
		roles, others, err := source.Columns(request)
		if err != nil {
			return texts, fields, err
		}
		texts.add(l, i, roles)
		fields.add(l, i, others)
	}
	return texts, fields, nil
}

// recordsBySource returns the records of some places in each source. All are nil if no place is given.
func (l *links) recordsBySource(places []int32) [][]int {
	records := make([][]int, len(l.sources.values))
	if places == nil {
		return records
	}
	for i := range records {
		records[i] = make([]int, 0, len(places)/len(records))
	}
	for _, place := range places {
		if code := l.sources.codes.at(place); code > 0 {
			records[code-1] = append(records[code-1], int(l.indices.at(place)))
		}
	}
	return records
}

func (l *links) hasText(role string) bool {
	return slices.ContainsFunc(l.sources.values, func(source Source) bool { return source.HasText(role) })
}

// Texts gives the texts of a run's questions and trials. Each is "" where there is none.
type Texts struct{ question, reference, response, judgeReply, goldQuestion, goldReference reading }

// Texts reads the texts in the given roles, or in all, in one further pass over the file when they
// are first asked for. Those of a view are good for its own questions alone.
func (r *Run) Texts(roles ...string) (Texts, error) {
	if len(roles) == 0 {
		roles = Roles()
	}
	places := r.placesWithTrials()
	own, _, err := r.store.records.read(Request{Texts: roles}, places...)
	if err != nil {
		return Texts{}, err
	}
	gold, _, err := r.store.goldRecords.read(Request{Texts: roles}, places...)
	return Texts{
		own.byName[Question], own.byName[Reference], own.byName[Response], own.byName[JudgeReply],
		gold.byName[Question], gold.byName[Reference],
	}, err
}

// placesWithTrials returns the places of a view's questions and of their trials, or nil for a whole run.
func (r *Run) placesWithTrials() []int32 {
	places := slices.Clip(r.places)
	for _, place := range r.places {
		trials := r.store.trials.at(place)
		for trial := trials.start; trial < trials.end; trial++ {
			places = append(places, trial)
		}
	}
	return places
}

// HasText reports, without reading any, whether the run's file or its gold has texts in a role.
func (r *Run) HasText(role string) bool {
	ofQuestion := role == Question || role == Reference
	return r.store.records.hasText(role) || ofQuestion && r.store.goldRecords.hasText(role)
}

// Question returns the question, from the gold file if the run lacks it.
func (t Texts) Question(q Row) string { return cmp.Or(t.question.text(q), t.goldQuestion.text(q)) }

// Reference returns the answer key, from the gold file if the run lacks it, or else the right option.
func (t Texts) Reference(q Row) string {
	text := cmp.Or(t.reference.text(q), t.goldReference.text(q))
	// A key that only counts to an option says nothing to a reader. A letter stays, as responses give it too.
	if answer := q.Answer(); answer >= 0 && strings.Trim(text, "0123456789.") == "" {
		return q.detail().Options[answer]
	}
	return text
}

// Response returns the system's answer. For a question with trials, that is the first one's.
func (t Texts) Response(q Row) string { return t.response.text(q) }

// JudgeReply returns what the judge wrote.
func (t Texts) JudgeReply(q Row) string { return t.judgeReply.text(q) }

// Of returns the text in a role.
func (t Texts) Of(q Row, role string) string {
	switch role {
	case Question:
		return t.Question(q)
	case Reference:
		return t.Reference(q)
	case Response:
		return t.Response(q)
	case JudgeReply:
		return t.JudgeReply(q)
	}
	return ""
}
