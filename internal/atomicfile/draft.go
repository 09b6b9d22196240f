package atomicfile

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// A draft is a hidden folder for files that are not yet in place, or no longer. Its process holds
// the lock in it, so one whose lock is free has been abandoned.
type draft struct {
	folder string
	lock   *Lock
	names  int // given out so far
}

const (
	draftPrefix = ".assay-draft-"
	draftLock   = "lock"
	draftTag    = 12 // random characters after the prefix
)

// newDraft makes a draft in a folder, and removes those abandoned there.
func newDraft(in string) (*draft, error) {
	sweep(in)
	for {
		d := &draft{folder: filepath.Join(in, draftPrefix+rand.Text()[:draftTag])}
		if err := os.Mkdir(d.folder, 0o700); err != nil {
			return nil, err
		}
		var err error
		d.lock, err = tryLock(filepath.Join(d.folder, draftLock))
		switch {
		case err == nil:
			return d, nil
		case errors.Is(err, errHeld), errors.Is(err, fs.ErrNotExist):
			// Another process's sweep came before the lock, and removes the folder.
		default:
			os.Remove(d.folder)
			return nil, err
		}
	}
}

func (d *draft) newName() string {
	d.names++
	return filepath.Join(d.folder, strconv.Itoa(d.names))
}

// remove deletes the draft, unless it holds a file under a name that no draft gives out.
func (d *draft) remove() {
	entries, _ := os.ReadDir(d.folder) // what cannot be removed now waits for a later sweep
	for _, entry := range entries {
		if _, err := strconv.Atoi(entry.Name()); err == nil {
			os.Remove(filepath.Join(d.folder, entry.Name()))
		}
	}
	d.lock.Release()
	os.Remove(d.folder)
}

// sweep removes a folder's abandoned drafts.
func sweep(folder string) {
	entries, _ := os.ReadDir(folder) // a folder may allow writing and not listing
	for _, entry := range entries {
		tag, isDraft := strings.CutPrefix(entry.Name(), draftPrefix)
		if !isDraft || len(tag) != draftTag || !entry.IsDir() {
			continue
		}
		d := draft{folder: filepath.Join(folder, entry.Name())}
		if d.lock, _ = tryLock(filepath.Join(d.folder, draftLock)); d.lock != nil && d.lock.isKept() {
			d.remove()
		}
	}
}
