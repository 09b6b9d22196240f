package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/assay/assay/internal/testenv"
)

// digests returns those of the files under a folder, hidden or not.
func digests(t *testing.T, folder string) map[string][sha256.Size]byte {
	all := map[string][sha256.Size]byte{}
	if err := filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			all[path] = sha256.Sum256(testenv.Must(os.ReadFile(path)))
		}
		return err
	}); err != nil {
		t.Fatal(err)
	}
	return all
}

// twoReports returns a folder that holds a report and a file of the user's, and the command that replaces the report.
func twoReports(t *testing.T) (folder, command string) {
	folder = t.TempDir()
	testenv.FileIn(t, folder, "notes.txt", "the user's")
	results := func(every int) string {
		var rows strings.Builder
		for i := range 40 {
			fmt.Fprintf(&rows, `{"id": %d, "category": "c%d", "correct": %v}`+"\n", i, i%2, i%every == 0)
		}
		return testenv.File(t, "results.jsonl", rows.String())
	}
	testenv.Must(exec.Command("audit", results(3), "--out", folder).Output())
	return folder, fmt.Sprintf("exec audit %q --out %q", results(5), folder)
}

// signalWhileStaging signals a process once it has a draft in a folder, and returns how it ended.
func signalWhileStaging(t *testing.T, command, folder string, signal syscall.Signal) (status int, stderr string) {
	var said bytes.Buffer
	process := exec.CommandContext(t.Context(), "sh", "-c", command)
	process.Stderr = &said
	if err := process.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan bool, 1)
	go func() { ended <- process.Wait() == nil }()
	for len(ended) == 0 && testenv.Must(filepath.Glob(filepath.Join(folder, ".assay-draft-*"))) == nil {
		time.Sleep(50 * time.Microsecond)
	}
	_ = process.Process.Signal(signal) // it may have finished
	<-ended
	return process.ProcessState.ExitCode(), said.String()
}

func TestASignalLeavesOneWholeReport(t *testing.T) {
	for _, c := range []struct {
		signal       syscall.Signal
		before, says string
	}{
		{syscall.SIGINT, "", "audit: interrupted\n"},
		{syscall.SIGTERM, "", "audit: terminated\n"},
		{syscall.SIGTERM, "ulimit -v 4000000; ", "audit: terminated\n"},
	} {
		folder, command := twoReports(t)
		old := digests(t, folder)
		status, said := signalWhileStaging(t, c.before+command, folder, c.signal)
		left := digests(t, folder)
		if cameTooLate := status == 0; cameTooLate {
			testenv.Must(exec.Command("sh", "-c", command).Output())
			old = digests(t, folder)
		} else if status != exitSignalled+int(c.signal) || said != c.says {
			t.Errorf("%v: status %d, %q", c.signal, status, said)
		}
		if !maps.Equal(left, old) {
			t.Errorf("%v with status %d left neither report whole", c.signal, status)
		}
	}
}

func TestARerunRemovesWhatAKillLeft(t *testing.T) {
	folder, command := twoReports(t)
	old := digests(t, folder)
	signalWhileStaging(t, command, folder, syscall.SIGKILL)
	testenv.Must(exec.Command("sh", "-c", command).Output())
	now := digests(t, folder)
	for path := range now {
		if _, expected := old[path]; !expected {
			t.Error("the rerun left", path)
		}
	}
	if len(now) != len(old) || maps.Equal(now, old) {
		t.Errorf("%d files became %d, or did not change", len(old), len(now))
	}
}

func TestAFailedWriteLeavesTheOldReport(t *testing.T) {
	folder, command := twoReports(t)
	old := digests(t, folder)
	// The page is over this size, and most other files are under it.
	out, err := exec.Command("sh", "-c", "ulimit -f 32; "+command).CombinedOutput()
	if err == nil || !bytes.Contains(out, []byte("file too large; nothing in "+folder+" was changed")) {
		t.Errorf("%v\n%s", err, out)
	}
	if !maps.Equal(digests(t, folder), old) {
		t.Error("the folder has changed")
	}
}

func TestRunningOutOfMemoryIsExplained(t *testing.T) {
	rows := `seq 5000000 | sed 's/.*/{"id": &, "correct": true}/' | head -c 40000000 | sed '$d'`
	out, err := exec.Command("sh", "-c", rows+" | (ulimit -d 200000; exec audit -)").CombinedOutput()
	const want = "audit: out of memory under this process's cap of 195 MiB"
	if err == nil || !bytes.HasPrefix(out, []byte(want)) || bytes.Count(out, []byte("\n")) != 1 {
		t.Errorf("%v\n%.400s", err, out)
	}
}
