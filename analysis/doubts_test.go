package analysis_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/internal/testenv"
)

func TestASoundJudgeRaisesNoLead(t *testing.T) {
	for _, c := range []struct {
		question, key, response string
		passed, lead            bool
	}{
		{"How many?", "7", "Seven of them", true, false},
		{"How many?", "18.0", "18", true, false},
		{"Is it so?", "true", "Yes.", true, false},
		{"Who?", "Not mentioned", "I don’t know who.", true, false},
		{"How many?", "7", "Eight of them", true, true},
		{"Who?", "Ada", "I don't know who.", true, true},
		{"Solve it", "-5", "5", false, false},
		{"Solve it", "3.5", "It is 35", false, false},
		{"Rome or Oslo?", "Rome", "Of Rome and Oslo, Oslo", false, false},
		{"Solve it", "-5", "It is -5.", false, true},
		{"Rome or Oslo?", "Rome", "Rome", false, true},
	} {
		leads := open(t, analysis.Options{}, rows(100, func(i int) string {
			question := fmt.Sprintf(`"question": "%s (%c%c)", `, c.question, 'a'+i/10, 'a'+i%10)
			if i%2 == 0 {
				return question + answered(c.key, c.response, c.passed)
			} else if c.passed {
				return question + answered("loft", "shed", false)
			}
			return question + answered("loft", "loft", true)
		})).Leads()
		if leads.Err != nil || len(leads.Rows) > 0 != c.lead {
			t.Errorf("%+v gives %v", c, leads)
		}
	}
}

func TestLengthIsNoLeadWhereF1Agrees(t *testing.T) {
	long := rows(100, func(int) string { return answered("loft", "I believe that it was kept in our loft", true) })
	short := rows(100, func(int) string { return answered("loft", "shed", false) })
	s := open(t, analysis.Options{}, long, short)
	if leads, gaps := s.Leads(), s.GapChecks(); len(leads.Rows) > 0 || !gaps.Rows[0].LengthsDiffer {
		t.Errorf("got %v\n%v", leads, gaps)
	}
}

func TestSkippedChecksSaySo(t *testing.T) {
	large := open(t, analysis.Options{}, rows(10_001, func(i int) string { return answered("loft", "shed", i%2 == 0) }))
	if leads := large.QuickLeads(); !leads.Skipped || !strings.Contains(leads.String(), "Not looked for") {
		t.Errorf("got %v", leads)
	}
	if leads := large.Leads(); leads.Skipped || len(leads.Rows) != 1 {
		t.Errorf("when asked, got %v", leads)
	}
	if open(t, analysis.Options{}, verdicts(10_001, func(i int) bool { return i%2 == 0 })).QuickLeads().Skipped {
		t.Error("a file without answers has no checks to skip")
	}
}

func TestRefusalsInOtherWords(t *testing.T) {
	file := func(from int, key string, responses ...string) string {
		return rows(100, func(i int) string {
			if i < from {
				return answered(fmt.Sprint("place ", i), fmt.Sprint("place ", i), true)
			}
			return answered(key, fmt.Sprintf(responses[i%len(responses)], i), false)
		})
	}
	refusals := []string{
		"I don’t have any information about guest %d.", "Sorry, I cannot find guest %d", "No record of guest %d",
		"The conversation does not say where guest %d went", "Where guest %d went is unknown.",
	}
	checkTraps(t, "one-answer", analysis.Options{}, []trap{
		{"most", "70 of 100 questions failed with what reads as a refusal", file(30, "Rome", refusals...)},
		{"under half", "", file(55, "Rome", refusals...)},
		{"called for", "", file(30, "Not mentioned", refusals...)},
		{"wrong answers", "", file(30, "Rome", "No, guest %d went to Oslo", "Guest %d did not go")},
	})
}

func TestKeysThatSQuADsRulesWouldLose(t *testing.T) {
	for fields, want := range map[string]float64{
		`"reference": "A", "response": "The answer is A"`:                      1,
		`"reference": "(A)", "response": "A) red"`:                             1,
		`"reference": "A", "response": "A hard one. I pick a letter: B"`:       0,
		`"options": ["red", "blue"], "answer": "A", "response": "I say **A**"`: 1,
		`"reference": [1990, "nineteen ninety"], "response": "in 1990"`:        1,
	} {
		s := open(t, analysis.Options{}, listed(fields+`, "correct": true`, fields+`, "correct": false`))
		near(t, fields, s.WithIDs("q0").Scores("contains_key").Rows[0].Mean, want, 0)
	}
}

func TestTheJudgesVerdictsAreNoLabels(t *testing.T) {
	s := open(t, analysis.Options{}, verdicts(10, func(i int) bool { return i < 8 }))
	correct := func(text string) analysis.Corrections { return s.Correct(testenv.File(t, "labels.csv", text)) }
	for _, header := range []string{"id,correct,my_label", "id,label,Human verdict", "id,judge_label,is_correct"} {
		if c := correct(header + "\nq0,1,1\nq1,1,0\nq9,0,0\n"); c.Err != nil || c.Rows[0].Mean != 0.4 {
			t.Errorf("%s gives %v", header, c)
		}
	}
	wantError(t, correct("id,correct,label\nq0,1,\nq9,0,\n").Err, "repeats the judge's verdict")
	wantError(t, s.Correct(s.Runs[0].Path).Err, "repeats the judge's verdict")
	if c := correct("id,label\nq0,1\nq9,0\n"); c.Err != nil || c.Rows[0].Mean != 0.8 {
		t.Errorf("labels that bear the judge out give %v", c)
	}
}

func TestASheetWithOnlyItsErrorsMarked(t *testing.T) {
	s := open(t, analysis.Options{}, leniently(200, 300, "no"))
	sheet := s.Sheet(60)
	for i, row := range sheet.Rows {
		if row.Response != row.Reference {
			sheet.Rows[i].Label = "wrong"
		}
	}
	wantError(t, s.Correct(fill(t, sheet, 0)).Err, "a blank is not taken for right")
}

func TestLabelsWhoseIDsLostTheirZeros(t *testing.T) {
	s := open(t, analysis.Options{}, `{"id": "001", "correct": true}`+"\n"+`{"id": "002", "correct": true}`+"\n"+
		`{"id": "010", "correct": false}`+"\n"+`{"id": "011", "correct": false}`)
	c := s.Correct(testenv.File(t, "labels.csv", "id,label\n1,1\n2,0\n10,0\n"))
	if c.Err != nil || c.Rows[0].Mean != 0.25 {
		t.Errorf("got %v", c)
	}
}

func TestNoiseAndArtefactsKeepToTheirBenchmark(t *testing.T) {
	on := func(topic string, right int) string {
		return rows(40, func(i int) string {
			return fmt.Sprintf(`"question": "%s %d?", "options": ["no", "a longer one"], "answer": 1, "correct": %v`,
				topic, i, i < right)
		})
	}
	s := open(t, analysis.Options{}, on("Which city is", 20), on("Which city is", 22), on("How heavy was parcel", 40))
	noise := s.Noise("", "a", "b")
	if noise.Err != nil || noise.Rows[0].Flips != 2 || len(noise.Rows[0].Gaps) > 0 {
		t.Errorf("got %v", noise)
	}
	wantError(t, s.Noise("", "a", "c").Err, "on the same questions")
	checks := s.Artefacts("")
	isLift := func(c analysis.Check) bool { return c.Run == "c" && c.Kind == "lift-over-blind" }
	if !slices.ContainsFunc(checks.Rows, isLift) {
		t.Errorf("the second benchmark has no blind rule:\n%v", checks)
	}
}

func TestAMismatchNamesTheFlagThatMendsIt(t *testing.T) {
	graded := rows(200, func(i int) string { return fmt.Sprintf(`"score": %v`, []float64{1, 1, 0.5, 0.5, 0}[i%5]) })
	results := strings.Join(strings.Split(strings.TrimSpace(graded), "\n"), ",")
	path := testenv.File(t, "run.json", `{"accuracy": 0.8, "results": [`+results+`]}`)
	s, _ := analysis.Open(path)
	wantFinding(t, s, "reported-other-rule", `Options.Verdict = "score>=0.5"`)
	s, _ = analysis.OpenWith(analysis.Options{Verdict: "score>=0.5"}, path)
	near(t, "the score under that flag", s.Scores().Rows[0].Mean, 0.8, 1e-12)
}

func TestLabelsOfOneCategoryDoNotCorrectAll(t *testing.T) {
	s := open(t, analysis.Options{}, rows(400, func(i int) string {
		return []string{`"category": "dates", "human": 1, `, `"category": "names", `}[i%2] +
			answered(fmt.Sprint("key ", i), fmt.Sprint("key ", i/3*3), i%5 > 0)
	}))
	dates := s.Where("category=dates")
	sheet := fill(t, dates.Sheet(60), 60)
	wantError(t, s.Correct(sheet).Err, "give the Study.Where")
	if c := dates.Correct(sheet); c.Err != nil || c.Rows[0].Uneven != "" {
		t.Errorf("with the same filter, got %v", c)
	}
	if c := s.Correct("human"); c.Err != nil || !strings.Contains(c.String(), "do not look drawn at random") {
		t.Errorf("from a field, got %v", c)
	}
	for seed := range uint64(20) {
		s.Options.Seed = seed
		if c := s.Correct(fill(t, s.Sheet(60), 60)); c.Err != nil {
			t.Errorf("a random sheet is refused: %v", c.Err)
		}
	}
}
