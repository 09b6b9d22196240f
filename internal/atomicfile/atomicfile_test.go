package atomicfile

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/assay/assay/internal/testenv"
)

// As a child, the test binary starts to write a file, says so, and finishes when its input ends.
func TestMain(m *testing.M) {
	path := os.Getenv("ATOMICFILE_CHILD")
	if path == "" {
		os.Exit(m.Run())
	}
	if err := Stream(path, func(w io.Writer) error {
		fmt.Fprint(w, "the child's")
		fmt.Println("writing")
		_, err := io.Copy(io.Discard, os.Stdin)
		return err
	}); err != nil {
		os.Exit(1)
	}
}

func startWriting(t *testing.T, path string) (child *exec.Cmd, input io.Closer) {
	child = exec.CommandContext(t.Context(), os.Args[0])
	child.Env = append(os.Environ(), "ATOMICFILE_CHILD="+path)
	input, output := testenv.Must(child.StdinPipe()), testenv.Must(child.StdoutPipe())
	if err := child.Start(); err != nil {
		t.Fatal(err)
	}
	testenv.Must(bufio.NewReader(output).ReadString('\n'))
	return child, input
}

// expect checks every file under a folder, and that no draft is left.
func expect(t *testing.T, folder string, want map[string]string) {
	t.Helper()
	got := map[string]string{}
	err := fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if !entry.IsDir() {
			got[name] = string(testenv.Must(os.ReadFile(filepath.Join(folder, name))))
		} else if len(entry.Name()) == len(draftPrefix)+draftTag {
			got[name] = "a draft"
		}
		return err
	})
	if err != nil || !maps.Equal(got, want) {
		t.Errorf("the folder holds %q, want %q (%v)", got, want, err)
	}
}

func mustWrite(t *testing.T, folder, name, text string) {
	t.Helper()
	if err := Write(filepath.Join(folder, name), []byte(text)); err != nil {
		t.Error(err)
	}
}

func TestTheNextWriteRemovesWhatAKillLeft(t *testing.T) {
	folder := t.TempDir()
	want := map[string]string{"a": "old", ".a.123": "theirs", draftPrefix + "notes/1": "theirs", draftPrefix: "theirs"}
	for name, text := range want {
		testenv.FileIn(t, folder, name, text)
	}
	child, _ := startWriting(t, filepath.Join(folder, "a"))
	if err := child.Process.Kill(); err != nil || child.Wait() == nil {
		t.Fatal("the child was not killed", err)
	}
	if left := testenv.Must(filepath.Glob(filepath.Join(folder, draftPrefix+"*", draftLock))); len(left) != 1 {
		t.Fatalf("the kill left %v, so there is nothing to test", left)
	}
	mustWrite(t, folder, "b", "new")
	want["b"] = "new"
	expect(t, folder, want)
}

func TestALiveDraftIsLeftAlone(t *testing.T) {
	folder := t.TempDir()
	child, input := startWriting(t, filepath.Join(folder, "a"))
	mustWrite(t, folder, "a", "the parent's")
	if err := errors.Join(input.Close(), child.Wait()); err != nil {
		t.Fatal(err)
	}
	expect(t, folder, map[string]string{"a": "the child's"})
}

func TestWritersShareAFolder(t *testing.T) {
	folder, want := t.TempDir(), map[string]string{}
	var writers sync.WaitGroup
	for _, name := range strings.Split("abcdefgh", "") {
		want[name] = "19"
		writers.Go(func() {
			for i := range 20 {
				mustWrite(t, folder, name, fmt.Sprint(i))
			}
		})
	}
	writers.Wait()
	mustWrite(t, folder, "a", "19") // a sweep that meets another may leave an empty draft to the next
	expect(t, folder, want)
}

func TestAFailedWriteChangesNothing(t *testing.T) {
	folder := t.TempDir()
	path := testenv.FileIn(t, folder, "a", "old")
	if err := Stream(path, func(io.Writer) error { return io.ErrNoProgress }); !errors.Is(err, io.ErrNoProgress) {
		t.Error(err)
	}
	err := Write(filepath.Join(folder, "absent", "a"), nil)
	if !errors.Is(err, fs.ErrNotExist) || strings.Contains(err.Error(), draftPrefix) {
		t.Error(err)
	}
	expect(t, folder, map[string]string{"a": "old"})
}

func TestAPrivateFileStaysPrivate(t *testing.T) {
	path := testenv.File(t, "a", "old")
	if err := os.Chmod(path, 0o600); err != nil {
		t.Fatal(err)
	}
	before := testenv.Must(os.Stat(path)).Mode()
	mustWrite(t, "", path, "new")
	if after := testenv.Must(os.Stat(path)).Mode(); after != before {
		t.Errorf("%v became %v", before, after)
	}
}

func TestABatchSwitchesWholeOrNotAtAll(t *testing.T) {
	folder := t.TempDir()
	old := []string{testenv.FileIn(t, folder, "a", "old"), testenv.FileIn(t, folder, "stale/b", "old")}
	files := []File{{filepath.Join(folder, "z", "c"), With([]byte("new"))}, {old[0], With([]byte("new"))}}

	replace := func(ctx context.Context, beforeSwitch func()) error {
		var batch Batch
		defer batch.Close()
		if err := batch.Stage(ctx, files...); err != nil {
			return err
		}
		beforeSwitch()
		return batch.Switch(old)
	}

	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if err := replace(ended, func() {}); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
	expect(t, folder, map[string]string{"a": "old", "stale/b": "old"})

	err := replace(t.Context(), func() { testenv.FileIn(t, folder, "z", "no folder") })
	if err == nil || errors.Is(err, ErrNotRestored) {
		t.Error("the switch gave", err)
	}
	expect(t, folder, map[string]string{"a": "old", "stale/b": "old", "z": "no folder"})

	os.Remove(filepath.Join(folder, "z"))
	if err := replace(t.Context(), func() {}); err != nil {
		t.Error(err)
	}
	expect(t, folder, map[string]string{"a": "new", "z/c": "new"})
}

func TestAFolderHasOneWriterAtATime(t *testing.T) {
	folder := t.TempDir()
	lock := testenv.Must(LockFolder(t.Context(), folder))
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := LockFolder(ended, folder); !errors.Is(err, context.Canceled) {
		t.Error("a second lock gave", err)
	}
	lock.Release()
	testenv.Must(LockFolder(ended, folder)).Release()
	expect(t, folder, map[string]string{})
}
