package analysis_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/internal/testenv"
)

// inventedRun writes a row for each of 100 questions for which row gives any fields.
func inventedRun(t *testing.T, name string, row func(i int) string) string {
	t.Helper()
	var text strings.Builder
	for i := range 100 {
		if fields := row(i); fields != "" {
			fmt.Fprintf(&text, `{"id": "q%d", %s}`+"\n", i, fields)
		}
	}
	return testenv.File(t, name+".jsonl", text.String())
}

// soundRow is right four times in five. Its first 50 questions are easy.
func soundRow(i int) string {
	return fmt.Sprintf(`"correct": %t, "level": %q, "size": %d`, i%5 != 0, []string{"easy", "hard"}[i/50], i-20)
}

// crashedRow has lost every odd question, with its fields.
func crashedRow(i int) string { return []string{soundRow(i), `"error": "timeout"`}[i%2] }

// stoppedRow ends after 20 questions.
func stoppedRow(i int) string {
	if i >= 20 {
		return ""
	}
	return soundRow(i)
}

func countsOf(scores analysis.Scores) string {
	if scores.Err != nil {
		return scores.Err.Error()
	}
	var counts []string
	for _, r := range scores.Rows {
		counts = append(counts, fmt.Sprintf("%s %.0f/%d", r.Slice, r.Mean*float64(r.N), r.N))
	}
	return strings.Join(counts, ", ")
}

func TestErrorsThatLostTheirFieldsStillCount(t *testing.T) {
	crashed, sound := inventedRun(t, "crashed", crashedRow), inventedRun(t, "sound", soundRow)
	s := testenv.Must(analysis.Open(crashed, sound)).WithBaseline("sound")
	easy := s.Where("level=easy")
	if got := countsOf(easy.Scores("accuracy")); got != "all 20/50, all 40/50" || easy.Gate(0).Passed {
		t.Errorf("on the easy questions: %s\n%s", got, easy.Gate(0))
	}
	if got := countsOf(s.ScoresBy("level", "accuracy")); got != "easy 20/50, easy 40/50, hard 20/50, hard 40/50" {
		t.Errorf("by level: %s", got)
	}
	alone := testenv.Must(analysis.Open(crashed)).Where("level=easy")
	if gate := alone.Gate(0.7); gate.Err != nil || gate.Passed {
		t.Errorf("alone, with nothing to say which errors are easy:\n%s", gate)
	}
	if findings := alone.Findings().String(); !strings.Contains(findings, "leaves out 50 questions") {
		t.Error(findings)
	}
}

func TestNarrowingHidesNoEarlyStopFromAGate(t *testing.T) {
	stopped, sound := inventedRun(t, "stopped", stoppedRow), inventedRun(t, "sound", soundRow)
	both, alone := testenv.Must(analysis.Open(stopped, sound)), testenv.Must(analysis.Open(stopped))
	for name, c := range map[string]struct {
		gate analysis.Gate
		want bool
	}{
		"by its own field":    {both.WithBaseline("sound").Where("stopped:level=easy").Gate(0), false},
		"by a shared field":   {both.WithBaseline("sound").Where("level=easy").Gate(0), false},
		"where it is whole":   {both.WithBaseline("sound").Where("size<0").Gate(0.5), true},
		"short of a list":     {alone.WithIDs("q1", "q2", "q50").Gate(0.5), false},
		"with all of a list":  {alone.WithIDs("q1", "q2").Gate(0.5), true},
		"once on its own too": {testenv.Must(both.WithIDs("q1", "q50").Select("stopped")).Gate(0.5), false},
	} {
		if c.gate.Err != nil || c.gate.Passed != c.want {
			t.Errorf("%s:\n%s", name, c.gate)
		}
	}
}

func TestOnAllAConditionSeesMissingQuestionsAsFailures(t *testing.T) {
	s := testenv.Must(analysis.OpenWith(analysis.Options{On: "all"},
		inventedRun(t, "stopped", stoppedRow), inventedRun(t, "sound", soundRow)))
	for condition, want := range map[string]string{
		"stopped:accuracy=0": "all 0/84, all 64/84", "accuracy=1": "all 16/16, all 16/16",
		"level=easy": "all 16/50, all 40/50", "level=hard": "all 0/50, all 40/50",
	} {
		view := s.Where(condition)
		if got := countsOf(view.Scores("accuracy")); got != want {
			t.Errorf("%s: %s, want %s", condition, got, want)
		}
		kept := want[strings.LastIndexByte(want, '/')+1:] + " of 100."
		if got := view.Groups()[0].Kept(); got != view.Kept() || !strings.HasSuffix(got, ": "+kept) {
			t.Errorf("%s: %q and %q, want %s", condition, got, view.Kept(), kept)
		}
	}
}

func TestAConditionStaysWithinItsQuestionSet(t *testing.T) {
	file := func(name, verdicts string) string {
		return testenv.File(t, name+".json", fmt.Sprintf(`{"dataset": %q, "results": [{"id": "q1", "correct": %c},
			{"id": "q2", "correct": %c}, {"id": "q3", "correct": 1}]}`, name, verdicts[0], verdicts[1]))
	}
	s := testenv.Must(analysis.Open(file("birds", "10"), file("trees", "01")))
	if got := idsOf(s.Where("accuracy=1")); got != "q1 q3 but q2 q3" {
		t.Error(got)
	}
}

func TestConditionsOnDatesAndTexts(t *testing.T) {
	s := testenv.Must(analysis.Open(testenv.File(t, "run.csv", `id,correct,asked,american,stamp,kind,response
q1,1,2024-05-31T23:00:00Z,5/31/2024,1717200000000,red,Sorry
q2,0,2024-06-01T10:00:00Z,6/1/2024,1717200000001,red,I am sorry
q3,1,2024/06/01 (Sat) 02:21,6/1/2024,1717200000002,green,Yes
q4,1,2024/6/15,6/15/2024,1717200000003,blue,No
q5,0,unknown,,1717200000004,blue,Maybe
`)))
	for condition, want := range map[string]string{
		"asked<=2024-06-01": "q1 q2 q3", "asked>2024-06-01": "q4", "asked<2024-06": "q1",
		"asked>=2024-06-01 09:30": "q2 q4", "stamp>1717200000002": "q4 q5", "response~SORRY": "q1 q2",
		"american<2024-06-01": "start with the year", "kind>1": "holds no numbers; kind is blue, green, red",
		"stamp<10k": "needs a number or a date",
	} {
		if got := idsOf(s.Where(condition)); got != want && (want[0] == 'q' || !strings.Contains(got, want)) {
			t.Errorf("%s gives %s, want %s", condition, got, want)
		}
	}
	for _, condition := range []string{"kind=red|gren", "kind!=red|gren"} {
		if got := s.Where(condition).Findings().String(); !strings.Contains(got, `no question matches "gren"`) {
			t.Errorf("%s: %s", condition, got)
		}
	}
	s.Options.NoTexts = true
	for _, r := range []analysis.Result{s.Where("response!=x").Findings(), s.ScoresBy("record.response")} {
		if got := r.String(); strings.Contains(got, "Maybe") || !strings.Contains(got, "Options.NoTexts") {
			t.Error(got)
		}
	}
}

func TestANumberWithManyValuesIsGroupedInRanges(t *testing.T) {
	s := testenv.Must(analysis.Open(inventedRun(t, "sound", soundRow)))
	const want = "-20 to -1 16/20, 0 to 19 16/20, 20 to 39 16/20, 40 to 59 16/20, 60 to 79 16/20"
	if got := countsOf(s.ScoresBy("size", "accuracy")); got != want {
		t.Error(got)
	}
	if got := countsOf(s.Where("size<-17").ScoresBy("size", "accuracy")); got != "-20 0/1, -19 1/1, -18 1/1" {
		t.Error(got)
	}
	mostlyZero := s.Derive("late", func(r analysis.Row) float64 { return max(0, r.Number("size")-39) / 1000 })
	if got := countsOf(mostlyZero.ScoresBy("late", "accuracy")); !strings.HasPrefix(got, "0.000 48/60, 0.001 to 0.010 8/10") {
		t.Error(got)
	}
	if got := countsOf(s.ScoresBy("id")); !strings.Contains(got, "100 different values on 100 questions") {
		t.Error(got)
	}
}

// Two runs that are as good as each other differ by chance on which questions they retrieve for.
func TestAGateIgnoresSlicesThatTheResultsChose(t *testing.T) {
	run := func(name string, parity int) string {
		return inventedRun(t, name, func(i int) string {
			return fmt.Sprintf(`"correct": %t, "route": %q`, i%2 == parity, []string{"memory", "guess"}[(i+parity)%2])
		})
	}
	s := testenv.Must(analysis.Open(run("new", 0), run("old", 1))).WithBaseline("old")
	if gate := s.GateBy("route", 0); !gate.Passed {
		t.Error(gate)
	}
	for _, by := range []string{"accuracy", "new:accuracy"} {
		if s.GateBy(by, 0).Err == nil || len(s.CompareBy(by, "accuracy").Rows) > 0 {
			t.Errorf("by %s: %s", by, s.CompareBy(by))
		}
	}
}

func TestDeriveRefusesNamesThatAreTakenOrCannotBeSpelled(t *testing.T) {
	s := testenv.Must(analysis.Open(inventedRun(t, "sound", soundRow)))
	accepts := func(name string) bool { return s.Derive(name, func(analysis.Row) float64 { return 1 }).Err == nil }
	if slices.ContainsFunc([]string{"category", "Response", "error", "all", "a,b", "a=b"}, accepts) || !accepts("one") {
		t.Error("a name was wrongly taken or refused")
	}
}

func TestAGateFailsARunThatCrashedWhereItsScoreDoesNotShowIt(t *testing.T) {
	run := func(name string, errorsFrom int) string {
		return inventedRun(t, name, func(i int) string {
			if i >= errorsFrom {
				return `"correct": null, "error": "timeout"`
			}
			return fmt.Sprintf(`"correct": %t`, i < 15)
		})
	}
	for _, c := range []struct {
		ours, theirs int
		want         bool
	}{{20, 100, false}, {85, 100, false}, {92, 100, true}, {20, 20, false}, {100, 20, true}} {
		gate := testenv.Must(analysis.Open(run("new", c.ours), run("old", c.theirs))).WithBaseline("old").Gate(0)
		if gate.Err != nil || gate.Passed != c.want {
			t.Errorf("errors from %d, and in the baseline from %d:\n%s", c.ours, c.theirs, gate)
		}
	}
}

func TestATrialThatCrashedKeepsItsQuestionsFields(t *testing.T) {
	s := testenv.Must(analysis.Open(testenv.File(t, "run.csv", `id,trial,correct,error,level
q1,0,,boom,
q1,1,1,,easy
q2,0,1,,easy
q2,1,0,,easy
q3,0,1,,hard
q3,1,1,,hard
`)))
	if easy, failed := idsOf(s.Where("level=easy")), idsOf(s.Where("error")); easy != "q1 q2" || failed != "q1" {
		t.Errorf("easy: %s; with an error: %s", easy, failed)
	}
	frame := s.Frame("accuracy", "Level", "ID")
	const want = "[id Level run:accuracy run:error] [boom  ]"
	if got := fmt.Sprint(frame.Names(), frame.Col("run:error").Records()); got != want {
		t.Error(got)
	}
}

func TestListsOfIDsAsPeopleTypeThem(t *testing.T) {
	s := testenv.Must(analysis.Open(inventedRun(t, "sound", soundRow)))
	for _, list := range []string{"['q1', 'q2',\n 'q3']", "q1, q2,\nq3\n", "#dev set, small\nq1\nq2\nq3", "[q1, q2, q3]"} {
		view := s.WithIDsFrom(testenv.File(t, "ids.txt", list))
		if got := idsOf(view); got != "q1 q2 q3" || view.Findings().Warnings() > 0 {
			t.Errorf("%q gives %s\n%s", list, got, view.Findings())
		}
	}
}
