// Package atomicfile writes files that readers see whole or not at all, alone or as a set. What a
// killed process leaves behind is removed by the next write to the same folder.
package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/assay/assay/internal/home"
)

// Write replaces path with data.
func Write(path string, data []byte) error { return Stream(path, With(data)) }

// With returns what fills a file with data.
func With(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

// Stream replaces path with what fill writes. If fill fails, path is left as it was.
func Stream(path string, fill func(io.Writer) error) error {
	path = home.Expand(path)
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return writeInPlace(path, fill)
	}
	d, err := newDraft(filepath.Dir(path))
	if err != nil {
		return cannotWrite(path, err)
	}
	defer d.remove()
	staged := d.newName()
	if err := create(staged, path, fill); err != nil {
		return err
	}
	return cannotWrite(path, os.Rename(staged, path))
}

// writeInPlace writes to a pipe or a device, which a rename would destroy.
func writeInPlace(path string, fill func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return cannotWrite(path, err)
	}
	defer file.Close()
	return fill(namedWriter{file, path})
}

// create writes the file that is to take the place of path, with its permissions if it exists.
func create(staged, path string, fill func(io.Writer) error) error {
	file, err := os.OpenFile(staged, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return cannotWrite(path, err)
	}
	defer file.Close()
	if err := fill(namedWriter{file, path}); err != nil {
		return err
	}
	if old, err := os.Stat(path); err == nil {
		_ = file.Chmod(old.Mode().Perm()) // some file systems have no permissions
	}
	return cannotWrite(path, errors.Join(file.Sync(), file.Close()))
}

// A namedWriter words its errors with the path that the user gave.
type namedWriter struct {
	file *os.File
	path string
}

func (w namedWriter) Write(p []byte) (int, error) {
	n, err := w.file.Write(p)
	return n, cannotWrite(w.path, err)
}

// An Error is a failure of the file system, and not of what was filling the file.
type Error struct {
	Path string
	Err  error
}

func (e *Error) Error() string { return fmt.Sprintf("cannot write %s: %v", e.Path, e.Err) }

func (e *Error) Unwrap() error { return e.Err }

// cannotWrite words an error, if there is one, without a draft's random name, which would only confuse.
func cannotWrite(path string, err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	} else if cause, ok := errors.AsType[*os.LinkError](err); ok {
		err = cause.Err
	}
	if err == nil {
		return nil
	}
	return &Error{path, err}
}
