package loaders_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/assay/assay/loaders"
)

func TestReadFrameKeepsIDsAndMarksEmptyCells(t *testing.T) {
	path := filepath.Join(t.TempDir(), "invented.csv")
	if err := os.WriteFile(path, []byte("id,note,score\n007,,0.5\n7,fine,\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	frame := loaders.ReadFrame(path)
	const want = "[map[id:007 note:<nil> score:0.5] map[id:7 note:fine score:<nil>]]"
	if got := fmt.Sprint(frame.Maps()); frame.Err != nil || got != want {
		t.Errorf("got %s, %v; want %s", got, frame.Err, want)
	}
	if loaders.ReadFrame(path+".absent").Err == nil {
		t.Error("an absent file gives a frame")
	}
}

func TestReadFrameKeepsEveryColumnInOrder(t *testing.T) {
	for name, text := range map[string]string{
		"invented.csv":   "id,note,unused,score\na,,,1\nb,fine,,0\n",
		"invented.tsv":   "id\tnote\tunused\tscore\na\t\t\t1\nb\tfine\t\t0\n",
		"invented.jsonl": `{"id":"a","note":null,"unused":"","score":1}` + "\n" + `{"id":"b","note":"fine","score":0}`,
		"invented.json":  `[{"id":"a","note":"","unused":null,"score":1},{"score":0,"note":"fine","id":"b"}]`,
	} {
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		frame := loaders.ReadFrame(path)
		const want = "[[id note unused score] [a NaN NaN 1] [b fine NaN 0]] [string string float int]"
		if got := fmt.Sprint(frame.Records(), frame.Types()); got != want {
			t.Errorf("%s gives %s, %v; want %s", name, got, frame.Err, want)
		}
	}
}

func TestReadFrameKeepsHeadingsAsWritten(t *testing.T) {
	for text, want := range map[string]string{
		"id,gpt-4.1,time [s],k=5,'a'\nq1,1,2,3,4\nq2,0,2,3,4\n": `[id gpt-4.1 time [s] k=5 'a']`,
		`[{"a.b":1,"a":{"b":2},"c.d":3}]`:                       `["a.b" a.b c.d]`,
	} {
		path := filepath.Join(t.TempDir(), "invented")
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		if frame := loaders.ReadFrame(path); fmt.Sprint(frame.Names()) != want {
			t.Errorf("got %s, %v; want %s", frame.Names(), frame.Err, want)
		}
	}
}
