package atomicfile

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// A Lock is an empty file that one process holds. The system frees it however that process ends.
type Lock struct{ file *flock.Flock }

var errHeld = errors.New("another process holds the lock")

// LockFolder waits until no other holder of the folder's lock is at work in it.
func LockFolder(ctx context.Context, folder string) (*Lock, error) {
	const pause = 10 * time.Millisecond
	for {
		lock, err := tryLock(filepath.Join(folder, ".assay-lock"))
		if !errors.Is(err, errHeld) {
			return lock, cannotWrite(folder, err)
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(pause):
		}
	}
}

// tryLock creates a lock, or takes one that is free. On a file system without locks it always succeeds.
func tryLock(path string) (*Lock, error) {
	// NFS locks only a file that is open for writing.
	l := &Lock{flock.New(path, flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))}
	taken, err := l.file.TryLock()
	if _, notOpened := errors.AsType[*fs.PathError](err); notOpened {
		return nil, err
	}
	if keepsLocks := err == nil; keepsLocks && (!taken || !l.isAtItsPath()) {
		l.file.Close()
		return nil, errHeld
	}
	return l, nil
}

// isAtItsPath is false if the last holder removed the file between its opening and its locking.
func (l *Lock) isAtItsPath() bool {
	held, err := l.file.Stat()
	named, failed := os.Stat(l.file.Path())
	return err == nil && failed == nil && os.SameFile(held, named)
}

// isKept reports whether the file system keeps the lock, so that no other process can hold it too.
func (l *Lock) isKept() bool { return l.file.Locked() }

// Release frees the lock and removes its file.
func (l *Lock) Release() {
	err := os.Remove(l.file.Path())
	l.file.Close()
	if err != nil {
		os.Remove(l.file.Path()) // Windows removes only a file that nobody has open
	}
}
