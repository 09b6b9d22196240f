package claims

import (
	"strings"
	"testing"
)

// With a second test in its family, 32 wins to 16 (p = 0.029) is not significant, though its interval excludes zero.
func TestTheGapFigureAgreesWithTheVerdicts(t *testing.T) {
	isolate(t)
	a := checkText(t, `
runs: {a: {score: 88.0%, n: 500}, b: {score: 84.8%, n: 500}}
claims:
  - {kind: beats, run: a, against: b, wins: 32, losses: 16, ties: 452}
  - {kind: beats, run: a, against: b, wins: 32, losses: 16, ties: 452, family: [0.5]}`)
	for id, marked := range map[string]string{"1": "+3.2, significant", "2": "+3.2, not significant"} {
		figure := a.Only(id).GapFigure()
		explained := strings.Contains(figure.Caption, "can exclude zero")
		if !strings.Contains(figure.Alt, marked) || explained != (id == "2") {
			t.Errorf("claim %s: %s\n%s", id, figure.Alt, figure.Caption)
		}
	}
}

func TestLegend(t *testing.T) {
	isolate(t)
	legend := checkText(t, `
runs: {a: {file: absent.jsonl, score: 94.4%, n: 500}, b: {score: 93.4%, n: 500}}
claims:
  - {id: new, kind: score, run: a}
  - {id: old, kind: score, run: b}
  - {id: gain, kind: beats, run: a, against: b}`).Legend()
	listed := map[string]string{}
	for _, row := range legend.Rows {
		listed[row[0].Text] = row[2].Text
	}
	for verdict, ids := range map[string]string{Consistent: "new, old", Unsupported: "gain", Contradicted: "none"} {
		if listed[verdict] != ids {
			t.Errorf("%s has %q, want %q", verdict, listed[verdict], ids)
		}
	}
	if !strings.Contains(legend.String(), "The rows of a are not at hand") {
		t.Errorf("nothing is said of the missing file:\n%v", legend)
	}
}
