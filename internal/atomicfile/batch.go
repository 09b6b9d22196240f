package atomicfile

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/assay/assay/internal/work"
)

// A File is what a path is to hold.
type File struct {
	Path string
	Fill func(io.Writer) error
}

// A Batch is a set of files that are written out, and wait to take the place of another set. The zero
// value is empty, and must be closed after use.
type Batch struct {
	drafts map[string]*draft // by the folder that each is in
	staged []move
	undo   []func() error
}

type move struct{ from, to string }

// Stage writes more files, on all cores, where no reader looks.
func (b *Batch) Stage(ctx context.Context, files ...File) error {
	first := len(b.staged)
	for _, file := range files {
		name, err := b.nameNear(file.Path)
		if err != nil {
			return err
		}
		b.staged = append(b.staged, move{name, file.Path})
	}
	return work.Each(ctx, len(files), func(i int) error {
		return create(b.staged[first+i].from, files[i].Path, files[i].Fill)
	})
}

// nameNear returns a name in a draft on the same file system as path, whose folder need not exist yet.
func (b *Batch) nameNear(path string) (string, error) {
	if b.drafts == nil {
		b.drafts = map[string]*draft{}
	}
	folder := filepath.Dir(path)
	for b.drafts[folder] == nil {
		d, err := newDraft(folder)
		switch around := filepath.Dir(folder); {
		case err == nil:
			b.drafts[folder] = d
		case errors.Is(err, fs.ErrNotExist) && around != folder:
			folder = around
		default:
			return "", cannotWrite(path, err)
		}
	}
	return b.drafts[folder].newName(), nil
}

// ErrNotRestored says that a switch failed, and so did putting the old files back.
var ErrNotRestored = errors.New("the earlier files could not all be put back")

// Switch takes the old files away, in order, and only then puts the staged ones in place, last first.
// So even a kill never leaves some of each, and the last of either set is there while any other is.
// A failure leaves things as they were.
func (b *Batch) Switch(old []string) error {
	err := b.replace(old)
	if err == nil {
		return nil
	}
	for _, undo := range slices.Backward(b.undo) {
		if undo() != nil {
			return errors.Join(err, ErrNotRestored)
		}
	}
	return err
}

func (b *Batch) replace(old []string) error {
	for _, path := range old {
		aside, err := b.nameNear(path)
		if err != nil {
			return err
		}
		if err := b.rename(path, aside); err != nil {
			return cannotWrite(path, err)
		}
	}
	for _, m := range slices.Backward(b.staged) {
		if err := os.MkdirAll(filepath.Dir(m.to), 0o777); err != nil {
			return cannotWrite(m.to, err)
		}
		if err := b.rename(m.from, m.to); err != nil {
			return cannotWrite(m.to, err)
		}
	}
	return nil
}

func (b *Batch) rename(from, to string) error {
	err := os.Rename(from, to)
	if err == nil {
		b.undo = append(b.undo, func() error { return os.Rename(to, from) })
	}
	return err
}

// Close removes the files that are not in place: the staged ones or, after a switch, the old ones.
func (b *Batch) Close() {
	for _, d := range b.drafts {
		d.remove()
	}
}
