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
