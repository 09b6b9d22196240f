package source

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/assay/assay/internal/example"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A blob is stored bytes that can be read any number of times.
type blob struct {
	io.ReaderAt
	size  int64
	info  os.FileInfo // of a file on disk; nil for a pipe or for memory, which cannot change
	close func()

	measured *atomic.Bool // it is known to expand within the limit; nil for a blob that is read only once
}

func openBlob(path string, stdin io.Reader) (blob, error) {
	if name, isExample := strings.CutPrefix(path, example.Prefix); isExample {
		data, err := example.Read(name)
		return blob{ReaderAt: bytes.NewReader(data), size: int64(len(data)), close: func() {}}, err
	}
	if path == "-" {
		if stdin == nil {
			stdin = os.Stdin
		}
		return spool(stdin)
	}
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return blob{}, errors.New("no such file; check the path")
	} else if cause, failed := errors.AsType[*fs.PathError](err); failed {
		return blob{}, cause.Err
	}
	info, err := file.Stat()
	if err == nil && info.Mode().IsRegular() {
		return blob{ReaderAt: file, size: info.Size(), info: info, close: func() { file.Close() }}, nil
	}
	defer file.Close()
	return spool(file)
}

// maxSpool bounds the temporary copy of a pipe, which may never end.
const maxSpool = 16 << 30

// spool copies a pipe to a temporary file, since a file is read once to learn its shape and once in full.
func spool(pipe io.Reader) (blob, error) {
	file, err := os.CreateTemp("", "assay-input-")
	if err != nil {
		return blob{}, err
	}
	// Where the system allows it, removing the name at once leaves nothing behind after Ctrl-C.
	os.Remove(file.Name())
	// The copy outlives the first reading, since texts may be asked for later.
	runtime.AddCleanup(file, func(name string) { os.Remove(name) }, file.Name())
	b := blob{ReaderAt: file, close: func() {}}
	if b.size, err = io.Copy(file, io.LimitReader(pipe, maxSpool)); b.size == maxSpool {
		err = fmt.Errorf("over the limit of %d GiB for a pipe; save it to a file", maxSpool>>30)
	}
	if err != nil {
		file.Close()
	}
	return b, err
}

// readerFunc adapts a function to io.Reader.
type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

// reader returns the stored bytes, until ctx ends. It calls progress with the number read so far.
func (b blob) reader(ctx context.Context, progress func(done int64)) io.Reader {
	section, done := cancellable(ctx, io.NewSectionReader(b, 0, b.size)), int64(0)
	return readerFunc(func(p []byte) (int, error) {
		n, err := section.Read(p)
		if done += int64(n); progress != nil {
			progress(done)
		}
		return n, err
	})
}

func cancellable(ctx context.Context, in io.Reader) io.Reader {
	return readerFunc(func(p []byte) (int, error) {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		return in.Read(p)
	})
}

type hashBuffer [128 << 10]byte

var hashBuffers = sync.Pool{New: func() any { return new(hashBuffer) }}

func (b blob) digest(ctx context.Context) (string, error) {
	hash, buffer := sha256.New(), hashBuffers.Get().(*hashBuffer)
	defer hashBuffers.Put(buffer)
	_, err := io.CopyBuffer(hash, b.reader(ctx, nil), buffer[:])
	return hex.EncodeToString(hash.Sum(nil)), err
}

func (b blob) startsWith(signatures ...string) bool {
	var start [4]byte
	n, _ := b.ReadAt(start[:], 0) // a failure to read shows when the file is read in full
	for _, signature := range signatures {
		if bytes.HasPrefix(start[:n], []byte(signature)) {
			return true
		}
	}
	return false
}

// text returns the blob decompressed, and as UTF-8 if it starts with a byte order mark.
func (b blob) text(ctx context.Context, progress func(done int64)) (Text, error) {
	s := Text{b.reader(ctx, progress), func() {}}
	if b.startsWith(gzipMark, zstdMark) {
		var err error
		if s, err = b.expand(ctx, progress); err != nil {
			return s, err
		}
	} else if !b.startsWith("\xef\xbb\xbf", "\xff\xfe", "\xfe\xff") {
		return s, nil
	}
	s.Reader = transform.NewReader(s.Reader, unicode.BOMOverride(transform.Nop))
	return s, nil
}

// ReadText returns the whole of a small file, decompressed and as UTF-8.
func ReadText(ctx context.Context, path string) (string, error) {
	b, err := openBlob(path, nil)
	if err != nil {
		return "", err
	}
	defer b.close()
	text, err := b.text(ctx, nil)
	if err != nil {
		return "", err
	}
	defer text.Close()
	all, err := io.ReadAll(io.LimitReader(text, MaxRecordBytes+1))
	if len(all) > MaxRecordBytes {
		return "", faultf("over the limit of %d MiB for a list; keep only its ids", MaxRecordBytes>>20)
	}
	return string(all), err
}
