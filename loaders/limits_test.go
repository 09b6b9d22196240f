package loaders_test

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/assay/assay/internal/testenv"
	"github.com/assay/assay/loaders"
	"github.com/assay/assay/loaders/internal/source"
)

func joinRows(n int, format, separator string) string {
	rows := make([]string, n)
	for i := range rows {
		rows[i] = fmt.Sprintf(format, i, i%2)
	}
	return strings.Join(rows, separator)
}

func gzipOf(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	testenv.Must(io.WriteString(w, text))
	w.Close()
	return packed.String()
}

func zipOf(name, text string) string {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	testenv.Must(io.WriteString(testenv.Must(w.Create(name)), text))
	w.Close()
	return packed.String()
}

func lowerRowLimit(t *testing.T, rows int) {
	usual := source.MaxRows
	source.MaxRows = rows
	t.Cleanup(func() { source.MaxRows = usual })
}

func TestTheRowLimitIsExactInEveryContainer(t *testing.T) {
	const limit, row = 20_000, `{"id": "q%d", "correct": %d}`
	lowerRowLimit(t, limit)
	for name, text := range map[string]func(n int) string{
		"a.csv":      func(n int) string { return "id,correct,note\n" + joinRows(n, "q%d,%d,\"a\nb\"", "\n\n") },
		"a.jsonl":    func(n int) string { return joinRows(n, row, "\n\n") },
		"a.json":     func(n int) string { return `{"results": [` + joinRows(n, row, ",") + "]}" },
		"by-id.json": func(n int) string { return "{" + joinRows(n, `"q%d": {"correct": %d}`, ",") + "}" },
		"a.jsonl.gz": func(n int) string { return gzipOf(joinRows(n, row, "\n")) },
		"a.zip":      func(n int) string { return zipOf("a.jsonl", joinRows(n, row, "\n")) },
		"a.trec":     func(n int) string { return joinRows(n, "%d Q0 d%d 1 0.5 tag", "\n") },
		"pandas.json": func(n int) string {
			return `{"columns": ["id", "correct"], "data": [` + joinRows(n, "[%d, %d]", ",") + "]}"
		},
	} {
		loaded, err := loaders.Load([]string{testenv.File(t, name, text(limit))}, loaders.Options{})
		if err != nil || loaded[0].Len() != limit {
			t.Errorf("%s at the limit: %v", name, err)
		}
		_, err = loaders.Load([]string{testenv.File(t, name, text(limit+1))}, loaders.Options{})
		if err == nil || !strings.Contains(err.Error(), source.ErrRowCount.Error()) {
			t.Errorf("%s past the limit: %v", name, err)
		}
	}
}

func TestRowsThatAreFilteredOutDoNotCount(t *testing.T) {
	lowerRowLimit(t, 20_000)
	file := testenv.File(t, "a.jsonl", joinRows(40_000, `{"id": %d, "part": %d, "correct": true}`, "\n"))
	mapping := testenv.File(t, "a.yaml", "version: 1\nid: id\nwhere: [part=1]\nscores: [{path: correct}]\n")
	loaded, err := loaders.Load([]string{file}, loaders.Options{Mapping: mapping})
	if err != nil || loaded[0].Len() != 20_000 {
		t.Error(err)
	}
}

// A fault in a late row is not met, since the count has refused the file before that row is read.
func TestTooManyRowsAreRefusedBeforeTheyAreRead(t *testing.T) {
	lowerRowLimit(t, 100_000)
	const row = `{"id": "q%d", "correct": %d}`
	text := joinRows(90_000, row, "\n") + "\n" + `{"id": "q", "correct": "unheard of"}` + "\n" +
		joinRows(20_000, row, "\n")
	_, err := loaders.Load([]string{testenv.File(t, "a.jsonl", text)}, loaders.Options{})
	if err == nil || !strings.Contains(err.Error(), source.ErrRowCount.Error()) {
		t.Error(err)
	}
}

func TestALongListInTheFirstRecordIsNotTakenForTheRecords(t *testing.T) {
	lowerRowLimit(t, 20_000)
	text := `{"id": "q0", "ranked": [` + strings.Repeat("1,0,", 1_200_000) + `7], "gold": [7]}` + "\n" +
		`{"id": "q1", "ranked": [1, 7], "gold": [7]}`
	loaded, err := loaders.Load([]string{testenv.File(t, "a.jsonl", text)}, loaders.Options{})
	if err != nil || loaded[0].Len() != 2 {
		t.Error(err)
	}
}
