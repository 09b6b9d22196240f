package report

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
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

func entry(name string, data []byte) string {
	return fmt.Sprintf("%x  %s\n", sha256.Sum256(data), name)
}

// writeFolder puts files in the place of all that Assay wrote to a folder before, or changes nothing.
// It returns the earlier files that it kept, since they have been changed.
func writeFolder(ctx context.Context, folder string, files map[string][]byte) (kept []string, err error) {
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

func switchFiles(ctx context.Context, folder string, files map[string][]byte) (kept []string, err error) {
	lock, err := atomicfile.LockFolder(ctx, folder)
	if err != nil {
		return nil, err
	}
	defer lock.Release()
	batch, err := atomicfile.Stage(ctx, withManifest(folder, files))
	if err != nil {
		return nil, err
	}
	defer batch.Close()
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

// withManifest lists the files after their manifest, by which a later run knows them wherever this one stops.
func withManifest(folder string, files map[string][]byte) []atomicfile.File {
	all := []atomicfile.File{{Path: filepath.Join(folder, manifestName)}}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		all[0].Data = append(all[0].Data, entry(name, files[name])...)
		all = append(all, atomicfile.File{Path: filepath.Join(folder, name), Data: files[name]})
	}
	return all
}

// earlierFiles returns the paths of a folder's manifest and of its files that are as Assay wrote them,
// and the names of those that have changed. It refuses a new file whose place any other holds.
func earlierFiles(folder string, files map[string][]byte) (old, changed []string, err error) {
	path := filepath.Join(folder, manifestName)
	manifest, err := os.ReadFile(path)
	if err == nil {
		old = []string{path}
	} else if !errors.Is(err, fs.ErrNotExist) {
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
	return old, changed, nil
}

// entryOf returns the line that a manifest would have for a file, or "" if it is no plain file.
func entryOf(folder, name string) string {
	path := filepath.Join(folder, name)
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return ""
	}
	return entry(name, data)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
