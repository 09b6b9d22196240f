package report

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay/assay/internal/atomicfile"
)

const (
	// manifestName lists, as sha256sum does, the files that Assay wrote to a folder.
	manifestName = ".assay-manifest"

	// warningName is there only while files are switched, so only a kill or a crash leaves it.
	warningName = "ASSAY-INCOMPLETE.txt"
	warning     = "Assay was stopped while it replaced the report in this folder, so files may be missing.\n" +
		"Write the report again, which removes this note.\n"
)

// contents holds what writes each file of a folder, by its name there.
type contents map[string]func(io.Writer) error

// entry returns a file's line in a manifest, and copies the file to w.
func entry(name string, fill func(io.Writer) error, w io.Writer) (string, error) {
	digest := sha256.New()
	err := fill(io.MultiWriter(w, digest))
	return fmt.Sprintf("%x  %s\n", digest.Sum(nil), name), err
}

// writeFolder puts files in the place of all that Assay wrote to a folder before, or changes nothing.
// It returns the earlier files that it kept, since they have been changed.
func writeFolder(ctx context.Context, folder string, files contents) (kept []string, err error) {
	if _, err := os.Lstat(folder); errors.Is(err, fs.ErrNotExist) {
		defer os.Remove(folder) // which succeeds only if nothing was saved there
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return nil, fmt.Errorf("cannot write to %s: %w; name a folder", folder, errors.Unwrap(err))
	}
	kept, err = switchFiles(ctx, folder, files)
	if _, failed := errors.AsType[*atomicfile.Error](err); failed && !errors.Is(err, atomicfile.ErrNotRestored) {
		err = fmt.Errorf("%w; nothing in %s was changed", err, folder)
	}
	return kept, err
}

func switchFiles(ctx context.Context, folder string, files contents) (kept []string, err error) {
	lock, err := atomicfile.LockFolder(ctx, folder)
	if err != nil {
		return nil, err
	}
	defer lock.Release()
	var batch atomicfile.Batch
	defer batch.Close()
	if err := stage(ctx, &batch, folder, files); err != nil {
		return nil, err
	}
	old, kept, err := earlierFiles(folder, files)
	if err != nil {
		return nil, err
	}
	// The switch takes milliseconds, so from here on an interrupt lets it finish.
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	note := filepath.Join(folder, warningName)
	wasWhole := !exists(note)
	if err := atomicfile.Write(note, []byte(warning)); err != nil {
		return nil, err
	}
	err = batch.Switch(old)
	if isWhole := err == nil || wasWhole && !errors.Is(err, atomicfile.ErrNotRestored); isWhole {
		err = errors.Join(err, os.Remove(note))
	}
	return kept, err
}

// stage writes the files and then their manifest, by which a later run knows them wherever this one stops.
func stage(ctx context.Context, batch *atomicfile.Batch, folder string, files contents) error {
	names := slices.Sorted(maps.Keys(files))
	all, entries := make([]atomicfile.File, len(names)), make([]string, len(names))
	for i, name := range names {
		all[i] = atomicfile.File{Path: filepath.Join(folder, name), Fill: func(w io.Writer) (err error) {
			entries[i], err = entry(name, files[name], w)
			return err
		}}
	}
	if err := batch.Stage(ctx, all...); err != nil {
		return err
	}
	manifest := atomicfile.With([]byte(strings.Join(entries, "")))
	return batch.Stage(ctx, atomicfile.File{Path: filepath.Join(folder, manifestName), Fill: manifest})
}

// earlierFiles returns the paths of a folder's files that are as Assay wrote them and then of its manifest,
// and the names of those that have changed. It refuses a new file whose place any other holds.
func earlierFiles(folder string, files contents) (old, changed []string, err error) {
	manifest, err := os.ReadFile(filepath.Join(folder, manifestName))
	hasManifest := err == nil
	if !hasManifest && !errors.Is(err, fs.ErrNotExist) {
		return nil, nil, err
	}
	intact := map[string]bool{}
	for line := range strings.Lines(string(manifest)) {
		_, name, _ := strings.Cut(strings.TrimSpace(line), "  ")
		if filepath.IsLocal(name) && exists(filepath.Join(folder, name)) {
			intact[name] = intact[name] || entryOf(folder, name) == strings.TrimSpace(line)+"\n"
		}
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if path := filepath.Join(folder, name); !intact[name] && exists(path) {
			return nil, nil, fmt.Errorf("%s was not written by Assay, or has been changed since; "+
				"move it, or choose another folder", path)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(intact)) {
		if intact[name] {
			old = append(old, filepath.Join(folder, name))
		} else {
			changed = append(changed, name)
		}
	}
	if hasManifest {
		old = append(old, filepath.Join(folder, manifestName))
	}
	return old, changed, nil
}

// entryOf returns the line that a manifest would have for a file, or "" if it is no plain file.
func entryOf(folder, name string) string {
	path := filepath.Join(folder, name)
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	line, _ := entry(name, func(w io.Writer) error {
		_, err := io.Copy(w, file)
		return err
	}, io.Discard) // a failure gives another digest
	return line
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
