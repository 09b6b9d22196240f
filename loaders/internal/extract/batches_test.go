package extract

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"github.com/assay/assay/loaders/internal/source"
	"github.com/assay/assay/loaders/mapping"
	"github.com/assay/assay/loaders/runs"
)

// awkwardKeys cannot be named in a struct tag, or differ from another key only by case.
var awkwardKeys = []string{"a,b", "-", "it's", `say "x"`, "Note", "note", "größe", "F0"}

// invented returns records that hold lists of objects which start like records, and keys that come late or seldom.
func invented(random *rand.Rand, n int) []map[string]any {
	records := make([]map[string]any, n)
	for i := range records {
		record := map[string]any{"_id": fmt.Sprint("q", i), "text": strings.Repeat(`},{"_id"`, 1+random.IntN(30))}
		if random.IntN(5) == 0 {
			record["hits"] = []map[string]int{{"_id": 1}, {"_id": 2}}
		}
		if key := random.IntN(len(awkwardKeys)); i >= key*layoutRecords/2 {
			record[awkwardKeys[key]] = fmt.Sprint("v", i)
		}
		records[i] = record
	}
	return records
}

func readAll(text []byte, records string) (harvest, error) {
	file, err := source.OfBytes(context.Background(), "invented.json", text, source.Options{})
	if err != nil {
		return harvest{}, err
	}
	m := mapping.Mapping{Records: records, ID: mapping.At("_id")}
	_, h, err := gather(context.Background(), file, m, Purpose{Keep: runs.Request{All: true}, cellsOnly: true})
	if err != nil {
		return h, file.Describe(err)
	}
	return h, nil
}

func TestEveryRecordIsReadInAnyContainer(t *testing.T) {
	records := invented(rand.New(rand.NewPCG(1, 2)), 6000)
	half := len(records) / 2
	var lines []byte
	for _, record := range records {
		line, _ := json.Marshal(record)
		lines = append(append(lines, line...), '\n')
	}
	compact, _ := json.Marshal(map[string]any{"rows": records, "tail": []map[string]int{{"_id": 1}, {"_id": 2}}})
	indented, _ := json.MarshalIndent(map[string]any{"a": records[:half], "b": records[half:]}, "", "  ")
	for path, text := range map[string][]byte{"[]": lines, "rows[]": compact, "*[]": indented} {
		h, err := readAll(text, path)
		if err != nil || len(h.rows) != len(records) {
			t.Fatalf("%s: %d rows, %v", path, len(h.rows), err)
		}
		columns, _ := h.columns(len(h.rows), false)
		for i, record := range records {
			var cells []string
			for _, column := range columns[byWalk] {
				if column.Texts[i] != "" {
					cells = append(cells, column.Texts[i])
				}
			}
			if h.rows[i].ID != record["_id"] || int(h.rows[i].At) != i+1 || len(cells) != len(record) {
				t.Fatalf("%s: row %d is %q with the cells %q, want %v", path, i, h.rows[i].ID, cells, record)
			}
		}
	}
}

func TestDamageIsPlacedAfterALeap(t *testing.T) {
	for _, damage := range []string{`{"_id": "x", "n": 1,}`, `{"_id": "x", "n": "\q"}`, `{"_id": "x", "n": 01}`} {
		lines := make([]string, 20_000)
		for i := range lines {
			lines[i] = fmt.Sprintf(`{"_id": "q%d", "n": %d}`, i, i)
		}
		lines[15_000] = damage
		_, err := readAll([]byte("{\"rows\": [\n"+strings.Join(lines, ",\n")+"]}"), "rows[]")
		if err == nil || !strings.HasPrefix(err.Error(), "line 15002, column 2") {
			t.Errorf("%s in a document: %v", damage, err)
		}
		_, err = readAll([]byte(strings.Join(lines, "\n")), "[]")
		if err == nil || !strings.HasPrefix(err.Error(), "line 15001: not valid JSON") {
			t.Errorf("%s on a line: %v", damage, err)
		}
	}
}

// FuzzLeap puts any text among enough records to be leapt, and holds the reading to encoding/json's.
func FuzzLeap(f *testing.F) {
	for _, seed := range []string{`{"_id":"x"}`, `{"_id":"x","a":[{},{"_id":1}]}`, `{"_id":"x"}],"b":[{"_id":"y"}`, `{"_id"`} {
		f.Add(seed)
	}
	const around = 1000
	records := strings.Repeat(`,{"_id":"q"}`, around)
	f.Fuzz(func(t *testing.T, middle string) {
		text := []byte(`{"rows":[` + records[1:] + "," + middle + records + "]}")
		h, err := readAll(text, "rows[]")
		if err != nil || strings.Contains(strings.ToLower(middle), "ows") {
			return // a record may be refused for what it holds
		}
		var want struct{ Rows []json.RawMessage }
		if json.Unmarshal(text, &want) == nil && len(want.Rows) != len(h.rows) {
			t.Errorf("read %d records of %d", len(h.rows), len(want.Rows))
		}
		if isOneValue := !strings.Contains(middle, "]"); isOneValue && !json.Valid(text) {
			t.Error("read a damaged document")
		}
	})
}

// A program's init functions run locked to a thread, as do those of many windowing libraries.
func TestReadingWhileLockedToAThread(t *testing.T) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	const rows = 100_000
	h, err := readAll([]byte(strings.Repeat(`{"_id": "q"}`+"\n", rows)), "[]")
	if err != nil || len(h.rows) != rows {
		t.Errorf("%d rows, %v", len(h.rows), err)
	}
}
