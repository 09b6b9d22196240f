package source

import (
	"bufio"
	"context"
	"errors"
	"io"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

const (
	gzipMark = "\x1f\x8b"
	zstdMark = "\x28\xb5\x2f\xfd"
)

// allowance returns how many bytes the blob may expand to.
func (b blob) allowance() int64 { return max(expansionFloor, expansionRatio*b.size) }

// expand returns a compressed blob's contents. Decompressing is many times quicker than reading rows, and
// takes no memory, so contents that are heading for the limit are measured before any more is handed on.
func (b blob) expand(ctx context.Context, progress func(done int64)) (Text, error) {
	var stored, expanded int64
	text, err := b.decompress(b.reader(ctx, func(done int64) {
		if stored = done; progress != nil {
			progress(done)
		}
	}))
	contents, fits := text.Reader, b.measured != nil && b.measured.Load()
	text.Reader = readerFunc(func(p []byte) (int, error) {
		n, err := contents.Read(p)
		expanded += int64(n)
		if isSwelling := expanded > max(expansionFloor/32, expansionRatio/2*stored); fits || !isSwelling {
			return n, err
		}
		if b.outgrowsAllowance(ctx) {
			return 0, errExpansion
		}
		if fits = true; b.measured != nil {
			b.measured.Store(true)
		}
		return n, err
	})
	return text, err
}

// outgrowsAllowance decompresses the blob. Any damage is left for the reading to meet in its place.
func (b blob) outgrowsAllowance(ctx context.Context) bool {
	text, err := b.decompress(b.reader(ctx, nil))
	if err != nil {
		return false
	}
	defer text.Close()
	size, _ := io.CopyN(io.Discard, text, b.allowance()+1)
	return size > b.allowance()
}

func (b blob) decompress(stored io.Reader) (Text, error) {
	if b.startsWith(gzipMark) {
		unzipped, err := gzip.NewReader(bufio.NewReaderSize(stored, 64<<10))
		if err != nil {
			return Text{}, damaged(err)
		}
		return Text{worded(unzipped), func() {}}, nil
	}
	unzipped, err := zstd.NewReader(stored, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(128<<20))
	if err != nil {
		return Text{}, err
	}
	return Text{worded(unzipped), unzipped.Close}, nil
}

// worded words a decompressor's errors for the user.
func worded(decompressor io.Reader) io.Reader {
	return readerFunc(func(p []byte) (int, error) {
		n, err := decompressor.Read(p)
		if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, context.Canceled) {
			err = damaged(err)
		}
		return n, err
	})
}

func damaged(err error) error {
	return faultf("the compressed data is cut off or damaged (%v); copy or download the file again", err)
}
