// Package kernelbuild builds the notebook kernel from the source embedded in the running
// program, so that it works the same inside and outside a checkout.
package kernelbuild

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/assay/assay"
	"github.com/assay/assay/notebooks/internal/gotool"
)

const binaryPrefix = "assay-kernel-"

// Ensure returns the path of the kernel in dir. Unless one built from this very source is there,
// it builds one, telling progress, and removes older ones.
func Ensure(dir string, progress io.Writer) (string, error) {
	files, err := readTree(assay.Source)
	if err != nil {
		return "", err
	}
	binary, err := filepath.Abs(filepath.Join(dir, binaryPrefix+files.fingerprint()))
	if err != nil {
		return "", err
	}
	if runtime.GOOS == "windows" {
		binary += ".exe"
	}
	if _, err := os.Stat(binary); err == nil {
		return binary, nil
	}
	fmt.Fprintln(progress, "Building the kernel. The first build takes a minute or two.")
	if err := build(files, binary, progress); err != nil {
		return "", fmt.Errorf("cannot build the kernel: %w", err)
	}
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if name := entry.Name(); strings.HasPrefix(name, binaryPrefix) && name != filepath.Base(binary) {
			_ = os.Remove(filepath.Join(dir, name)) // Windows keeps one that is running, until next time
		}
	}
	return binary, err
}

// Cached is [Ensure] in the user's cache.
func Cached(progress io.Writer) (string, error) {
	dir, err := CacheDir("kernel")
	if err != nil {
		return "", err
	}
	return Ensure(dir, progress)
}

// CacheDir returns the named folder in the toolkit's part of the user's cache.
func CacheDir(name string) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("cannot find a cache folder: %w", err)
	}
	return filepath.Join(cache, "assay", name), nil
}

func build(files tree, binary string, progress io.Writer) error {
	root, err := os.MkdirTemp("", "assay-source-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(root)
	if err := files.write(root); err != nil {
		return err
	}
	arguments, err := Arguments(root, root)
	if err != nil {
		return err
	}
	// A build that is cut short must not leave a file that passes for the kernel.
	draft := filepath.Join(filepath.Dir(binary), fmt.Sprintf("draft-%d", os.Getpid()))
	defer os.Remove(draft)
	file, isFile := progress.(*os.File)
	log := &buildLog{bar: progressbar.NewOptions(-1, progressbar.OptionSetWriter(progress),
		progressbar.OptionSetDescription("packages compiled"), progressbar.OptionShowCount(),
		progressbar.OptionThrottle(time.Second/2), progressbar.OptionClearOnFinish(),
		progressbar.OptionSetVisibility(isFile && term.IsTerminal(int(file.Fd()))))}
	cmd := gotool.Command(root, append([]string{"build", "-v", "-ldflags=-s -w", "-o", draft}, arguments...)...)
	cmd.Stderr = log
	err = cmd.Run()
	_ = log.bar.Finish()
	if err != nil {
		return fmt.Errorf("%w\n%s", err, log.problems())
	}
	return os.Rename(draft, binary)
}

// A buildLog counts the lines of "go build -v", which names each package that it compiles.
type buildLog struct {
	bar  *progressbar.ProgressBar
	text strings.Builder
}

func (l *buildLog) Write(p []byte) (int, error) {
	_ = l.bar.Add(bytes.Count(p, []byte("\n")))
	return l.text.Write(p)
}

// problems returns the lines that are more than a package's name.
func (l *buildLog) problems() string {
	var kept strings.Builder
	for line := range strings.Lines(l.text.String()) {
		if strings.Contains(line, " ") {
			kept.WriteString(line)
		}
	}
	return kept.String()
}
