package loaders_test

import (
	"fmt"
	"testing"

	"github.com/assay/assay/internal/testenv"
	"github.com/assay/assay/loaders"
)

func TestNumberFields(t *testing.T) {
	for name, text := range map[string]string{
		"run.jsonl": `{"id": "a", "correct": true, "note": "fine", "late": null, "mixed": 1, "meta": {"depth": 2}}
			{"id": "b", "correct": false, "note": "odd", "late": "n/a", "mixed": "some", "meta": {"depth": 3}}
			{"id": "c", "correct": true, "note": "fine", "late": 7, "mixed": 2, "meta": {"depth": 4}}`,
		"run.csv": "id,correct,note,late,mixed,meta.depth\na,1,fine,,1,2\nb,0,odd,n/a,some,3\nc,1,fine,7,2,4\n",
	} {
		run := testenv.Must(loaders.Load([]string{testenv.File(t, name, text)}, loaders.Options{}))[0]
		var numbers []string
		for _, field := range testenv.Must(run.NumberFields()) {
			if field.Name != "correct" {
				numbers = append(numbers, fmt.Sprint(field.Numbers))
			}
		}
		if got := fmt.Sprint(numbers); got != "[[2 3 4] [NaN NaN 7]]" && got != "[[NaN NaN 7] [2 3 4]]" {
			t.Errorf("%s has the numbers %s", name, got)
		}
		if notes := testenv.Must(run.Column("note")).Texts; fmt.Sprint(notes) != "[fine odd fine]" {
			t.Errorf("%s has the notes %q afterwards", name, notes)
		}
	}
}
