package analysis_test

import (
	"strings"
	"testing"
)

func TestWhereRefusesJoinedConditions(t *testing.T) {
	s := twoFormats(t)
	for _, condition := range []string{
		"category!=traps && category!=dates", "category != 'traps' and category != 'dates'",
		"category!=traps AND level>1", "response!~sorry or hit@1<1", "category!=traps & (level > 1)",
		"category!=traps, level>1", "category!=traps&&cold", "category=dates | category=traps", "level>1 and level<3",
	} {
		if got := idsOf(s.Where(condition)); !strings.Contains(got, "several conditions") {
			t.Errorf("%s gives %s", condition, got)
		}
	}
	for _, condition := range []string{
		`question!="a && b"`, "question!=salt and pepper", "question!~k=5,top=3", "question!=a | b", "question!~a=1&b=2",
	} {
		if got := idsOf(s.Where(condition)); got != "q1 q2 q3 q4 q5 q6" {
			t.Errorf("%s gives %s", condition, got)
		}
	}
}
