package analysis

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-gota/gota/dataframe"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/table"
	"github.com/assay/assay/internal/words"
)

// What a table shows unless asked for more.
const (
	shownQuestions  = 10
	shownTrials     = 5
	shownCharacters = 480
)

// Table lays out the first few questions for reading.
func (s Showing) Table() Table { return s.present(s.tabulate) }

func (s Showing) tabulate() Table {
	t := table.New(s.title(), "", "", "")
	rows := s.Rows[:min(len(s.Rows), cmp.Or(s.shown, shownQuestions))]
	for i, c := range rows {
		if i > 0 {
			t.Add("", "", "")
		}
		t.Add(strings.Join(lists.Without([]string{c.ID, c.Category}, ""), ", "))
		s.addText(&t, "question", "", c.Question)
		s.addText(&t, "key", "", c.Reference)
		for _, a := range c.Answers {
			s.addAnswer(&t, a)
		}
	}
	switch {
	case s.Chosen == 0:
		t.Note("None of the %s is like that.", words.Count(s.Of, "question"))
	case len(rows) < s.Chosen:
		first := words.Plural(len(rows), "This is the first", "These are the first "+words.Int(len(rows)))
		t.Note("%s of %s.", first, words.Int(s.Chosen))
		t.Hints = append(t.Hints, option.Either("--limit N shows more, and --limit 0 all.", "First(n) shows more."))
	}
	return t
}

var outcomeTitles = map[string]string{
	AllWrong:         "that every run gets wrong",
	AllRight:         "that every run gets right",
	RunsDisagree:     "on which the runs disagree",
	TrialsDisagree:   "on which a run's trials disagree",
	JudgesDisagree:   "on which a run's judges disagree",
	WithErrors:       "with an error or no verdict",
	SameAnswer:       "on which the same answer was judged differently",
	FailedWithKey:    "with an answer that holds the key and failed",
	PassedWithoutKey: "with an answer that shares no word with the key and passed",
}

// DescribeOutcome says which questions an outcome picks, as in "that every run gets wrong".
func DescribeOutcome(outcome string) string { return outcomeTitles[outcome] }

func (s Showing) title() string {
	title := words.Count(s.Of, "question")
	if s.Chosen < s.Of {
		title = words.Int(s.Chosen) + " of " + title
	}
	var clauses []string
	if s.choice.Only != "" {
		clauses = append(clauses, " "+outcomeTitles[s.choice.Only])
	}
	if c := s.choice; c.Lost != "" || c.To != "" {
		clauses = append(clauses, fmt.Sprintf(" that %s lost to %s",
			cmp.Or(c.Lost, "a run"), cmp.Or(c.To, "another run")))
	}
	if title += strings.Join(clauses, " and"); s.Metric != "" {
		title += ", by " + s.Metric
	}
	return title
}

func (s Showing) addText(t *Table, who, what, text string) {
	if text != "" {
		t.Add(who, what, s.fit(text))
	}
}

func (s Showing) fit(text string) string {
	if text = oneLine(text); s.inFull {
		return text
	}
	return abridge(text, shownCharacters)
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// abridge keeps the start and the end of a long text, since an answer often follows its reasoning.
func abridge(text string, most int) string {
	const worthCutting = 40 // characters, since the mark of the cut takes room too
	n := utf8.RuneCountInString(text)
	if n <= most+worthCutting {
		return text
	}
	characters := []rune(text)
	return fmt.Sprintf("%s [… %s more …] %s",
		string(characters[:most/2]), words.Count(n-most, "character"), string(characters[n-most/2:]))
}

func (s Showing) addAnswer(t *Table, a Answer) {
	if a.Trials == nil {
		s.addAttempt(t, a.Run, a)
		return
	}
	t.Add(a.Run, "", "over "+words.Count(len(a.Trials), "trial"))[1] = s.verdictCell(a)
	for i, trial := range a.Trials {
		if i >= shownTrials && !s.inFull && !differsFromEarlier(a.Trials, i) {
			continue
		}
		s.addAttempt(t, "trial "+strconv.Itoa(i+1), trial)
	}
	if len(a.Trials) > shownTrials && !s.inFull {
		t.Note("After the first %d trials, only one with a new verdict is shown.", shownTrials)
	}
}

func differsFromEarlier(trials []Answer, i int) bool {
	for _, earlier := range trials[:i] {
		if earlier.Verdict == trials[i].Verdict {
			return false
		}
	}
	return true
}

func (s Showing) addAttempt(t *Table, who string, a Answer) {
	gold := goldWords(a)
	t.Add(who, "", cmp.Or(s.fit(a.Response), gold))[1] = s.verdictCell(a)
	s.addText(t, "", "judge", a.JudgeReply)
	s.addText(t, "", "error", a.Error)
	if s.fit(a.Response) != "" {
		s.addText(t, "", "gold", strings.TrimPrefix(gold, "gold "))
	}
}

func (s Showing) verdictCell(a Answer) table.Cell {
	switch {
	case a.Verdict == Right:
		return table.Cell{Text: Right, Tone: table.Good}
	case a.Verdict == Wrong:
		return table.Cell{Text: Wrong, Tone: table.Bad}
	case a.Verdict == Errored:
		return table.Cell{Text: "no verdict", Tone: table.Alert}
	case a.Verdict == Absent || math.IsNaN(a.Score):
		return table.Cell{Text: a.Verdict}
	}
	return table.Cell{Text: s.scale.value(a.Score)}
}

// goldWords says where the gold ranked, or is empty without a ranked list.
func goldWords(a Answer) string {
	if a.Depth < 0 || a.Gold == 0 {
		return ""
	}
	found := len(a.GoldRanks)
	if found == 0 {
		return fmt.Sprintf("gold not among the %s retrieved", words.Int(a.Depth))
	}
	ranks := lists.Map(a.GoldRanks, func(rank int32) string { return strconv.Itoa(int(rank)) })
	text := fmt.Sprintf("gold at %s %s of %s",
		words.Plural(found, "rank", "ranks"), words.Some(ranks), words.Int(a.Depth))
	if found < a.Gold {
		text += fmt.Sprintf("; %s of %s missed", words.Int(a.Gold-found), words.Int(a.Gold))
	}
	return text
}

// Frame returns a row for each question and run.
func (s Showing) Frame() dataframe.DataFrame {
	type row struct {
		ID        string `json:"id"`
		Category  string `json:"category"`
		Cluster   string `json:"cluster"`
		Question  string `json:"question"`
		Reference string `json:"reference"`
		Answer
		FirstGoldRank float64 `json:"first_gold_rank"`
	}
	var rows []row
	for _, c := range s.Rows {
		for _, a := range c.Answers {
			first := math.NaN()
			if len(a.GoldRanks) > 0 {
				first = float64(a.GoldRanks[0])
			}
			rows = append(rows, row{c.ID, c.Category, c.Cluster, c.Question, c.Reference, a, first})
		}
	}
	return frameOf(rows, s.Err)
}

// String returns the table as text.
func (s Showing) String() string { return s.Table().String() }

// SimpleRender shows the table in a notebook.
func (s Showing) SimpleRender() map[string]any { return s.Table().Bundle() }
