package analysis

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/analysis/internal/metric"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/loaders/runs"
)

// DefaultSheetSize is the number of questions on a sheet unless the user names another.
const DefaultSheetSize = 100

// A SheetRow is an answer for a person to label. It says nothing of who gave it, or how it was judged.
type SheetRow struct {
	ID        string `json:"id"` // the question's, then # and a code that follows from the answer
	Question  string `json:"question"`
	Reference string `json:"reference"`
	Response  string `json:"response"`
	Label     string `json:"label"` // for the person to fill in: right or wrong
}

// A Sheet is a random sample of answers to label, from which [Study.Correct] measures the judge.
type Sheet struct {
	Rows      []SheetRow
	Questions int
	Status
}

// Sheet draws n questions at random by the study's seed, with every run's answer to each; runs that
// give the same answer share a row. The rows are in random order, so a sheet filled from the top
// is a sample too, and a larger sheet holds a smaller one. 0 means [DefaultSheetSize].
//
// The labels of any earlier sheets are filled in.
func (s Study) Sheet(n int, earlier ...string) Sheet {
	sheet, err := s.sheet(cmp.Or(n, DefaultSheetSize), earlier)
	if err != nil {
		return Sheet{Status: failed(err)}
	}
	return sheet
}

// answerMark stands between a question's id and the code of an answer to it.
const answerMark = "#"

// codeLetters spell a code. It has no digit, of which a spreadsheet could make a number or a date,
// and no vowel, so that it spells no word.
const (
	codeLetters = "bcdfghjkmnpqrstv"
	codeLength  = 8
)

// answerID names an answer by its text alone, so that it tells nothing of the run, and outlasts
// renaming the run, reordering its file or judging it again.
func answerID(id, response string) string {
	sum := sha256.Sum256([]byte(id + "\x00" + oneLine(response)))
	code := make([]byte, codeLength)
	for i := range code {
		code[i] = codeLetters[int(sum[i])%len(codeLetters)]
	}
	return id + answerMark + string(code)
}

// questionOf returns the question that an answer's id names, and whether it is an answer's id.
func questionOf(answerID string) (string, bool) {
	i := strings.LastIndex(answerID, answerMark)
	code := answerID[i+1:]
	if i < 0 || len(code) != codeLength || strings.Trim(code, codeLetters) != "" {
		return answerID, false
	}
	return answerID[:i], true
}

// lot gives a text its place in a seeded shuffle, whatever else is shuffled with it.
func (s Study) lot(text string) uint64 {
	sum := sha256.Sum256([]byte(strconv.FormatUint(s.Options.Seed, 10) + "\x00" + text))
	return binary.BigEndian.Uint64(sum[:])
}

func (s Study) shuffled(texts []string) []string {
	lots := lists.Map(texts, s.lot)
	order := upTo(len(texts))
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(lots[a], lots[b]) })
	return pick(texts, order)
}

func (s Study) sheet(n int, earlier []string) (Sheet, error) {
	if err := s.ready(); err != nil {
		return Sheet{}, err
	}
	judged := s.judgedColumns("")
	switch {
	case n < 0:
		return Sheet{}, fmt.Errorf("a sheet cannot have %d questions; give a number above 0", n)
	case s.Options.NoTexts:
		return Sheet{}, fmt.Errorf("a sheet quotes the answers, so it cannot be made with %s", option.NoTexts)
	case judged == nil:
		return Sheet{}, s.noVerdicts()
	}
	answered := lists.Filter(judged, func(c *column) bool { return hasResponses(c.run) })
	if answered == nil {
		return Sheet{}, fmt.Errorf("%s: it has no answers to label; name their field as response in %s",
			judged[0].run.Path, option.MappingFile)
	}
	if i := slices.IndexFunc(answered, func(c *column) bool { return !runs.Joinable(c.run, answered[0].run) }); i > 0 {
		return Sheet{}, fmt.Errorf("%s and %s are on different questions; draw a sheet for each",
			answered[0].run.Name, answered[i].run.Name)
	}
	labels, err := s.readEarlierSheets(earlier)
	if err != nil {
		return Sheet{}, err
	}
	texts := make([]runs.Texts, len(answered))
	for i, c := range answered {
		if texts[i], err = c.run.Texts(runs.Question, runs.Reference, runs.Response); err != nil {
			return Sheet{}, err
		}
	}
	sheet, filled := Sheet{Status: s.status()}, labels.byAnswer()
	for _, id := range lists.Unique(append(s.drawQuestions(answered, n), labels.labelledQuestions()...)) {
		rows := s.sheetRows(id, answered, texts)
		for _, row := range rows {
			row.Label = filled[row.ID]
			sheet.Rows = append(sheet.Rows, row)
		}
		sheet.Questions += min(len(rows), 1)
	}
	return sheet, nil
}

// fewestOfAVerdict is how many of a run's passes, and of its fails, a sheet has if the run does.
const fewestOfAVerdict = 2

// drawQuestions takes a simple random sample. One that favoured a run's fails would bias every other
// run's correction, so it adds only the few without which a run could not be corrected at all.
func (s Study) drawQuestions(judged []*column, n int) []string {
	var ids []string
	for _, c := range judged {
		withVerdict := lists.Filter(c.counted(), func(i int) bool { return !math.IsNaN(c.verdict(i)) })
		ids = append(ids, lists.Map(withVerdict, func(i int) string { return c.run.Row(i).ID() })...)
	}
	order := s.shuffled(lists.Unique(ids))
	drawn := slices.Clone(order[:min(n, len(order))])
	for _, c := range judged {
		for _, verdict := range []float64{0, 1} {
			has := func(id string) bool {
				i := c.run.Index(id)
				return i >= 0 && c.verdict(i) == verdict
			}
			missing := fewestOfAVerdict - len(lists.Filter(drawn, has))
			for i := n; i < len(order) && missing > 0; i++ {
				if id := order[i]; has(id) && !slices.Contains(drawn, id) {
					// At the end of the sheet, its verdict could be guessed.
					drawn = slices.Insert(drawn, int(s.lot("place "+id)%uint64(len(drawn)+1)), id)
					missing--
				}
			}
		}
	}
	return drawn
}

// sheetRows returns the different answers to a question, in random order.
func (s Study) sheetRows(id string, judged []*column, texts []runs.Texts) []SheetRow {
	var question, reference string
	var ids []string
	responses := map[string]string{}
	for r, c := range judged {
		i := c.run.Index(id)
		if i < 0 || math.IsNaN(c.verdict(i)) {
			continue
		}
		q := firstAttempt(c.run.Row(i))
		question = cmp.Or(question, texts[r].Question(q))
		reference = cmp.Or(reference, metric.KeyInWords(q, texts[r].Reference(q)))
		answer := answerID(id, texts[r].Response(q))
		ids, responses[answer] = append(ids, answer), texts[r].Response(q)
	}
	return lists.Map(s.shuffled(lists.Unique(ids)), func(answer string) SheetRow {
		return SheetRow{ID: answer, Question: question, Reference: reference, Response: responses[answer]}
	})
}
