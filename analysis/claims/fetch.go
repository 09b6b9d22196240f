package claims

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/assay/assay/internal/atomicfile"
	"github.com/assay/assay/internal/work"
)

// Fetched is one piece of evidence, and where it now is.
type Fetched struct {
	URL, Path  string
	Downloaded bool // false if the mirror or the cache had it
}

// A downloader holds the limits on a download.
type downloader struct {
	maxBytes int64
	attempts int
	silence  time.Duration // the longest wait for the next byte
	total    time.Duration
	pause    time.Duration // before the first retry; it doubles
	progress func(task string, done, total int64)
}

// Fetch downloads the pinned evidence of a claims file, or of a built-in report, to the user's
// cache. It is the only thing in Assay that uses the network.
func Fetch(name string, options Options) ([]Fetched, error) {
	return downloader{maxBytes: 1 << 30, attempts: 3, silence: 30 * time.Second, total: 30 * time.Minute, pause: time.Second, progress: options.Progress}.fetch(name, options)
}

func (d downloader) fetch(name string, options Options) ([]Fetched, error) {
	f, err := Read(name)
	if err != nil {
		return nil, err
	}
	mirror, err := options.mirror()
	if err != nil {
		return nil, err
	}
	var fetched []Fetched
	for _, run := range f.runNames() {
		for _, e := range []Evidence{f.Runs[run].Evidence, f.Runs[run].Gold} {
			if e.URL == "" || slices.ContainsFunc(fetched, func(done Fetched) bool { return done.URL == e.URL }) {
				continue
			}
			place, err := f.locate(e, mirror)
			cached, noCache := e.cachePath()
			// A damaged copy in the cache is Assay's own, and is replaced.
			missing := place == "" && err == nil || err != nil && place == cached
			if missing {
				if place, err = cached, noCache; err == nil {
					err = d.download(work.Context(options.Context), e, cached)
				}
			}
			if err != nil {
				return fetched, err
			}
			fetched = append(fetched, Fetched{e.URL, place, missing})
		}
	}
	return fetched, nil
}

// A refusal is a failure that trying again would not mend.
type refusal struct{ error }

func (d downloader) download(ctx context.Context, e Evidence, to string) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	defer os.Remove(filepath.Dir(to)) // which succeeds only if nothing was saved there
	for attempt := 1; ; attempt++ {
		err := atomicfile.Stream(to, func(w io.Writer) error { return d.get(ctx, e, w) })
		_, final := errors.AsType[refusal](err)
		switch {
		case err == nil || ctx.Err() != nil:
			return ctx.Err()
		case final:
			return fmt.Errorf("%s: %w", e.URL, err)
		case attempt == d.attempts:
			return fmt.Errorf("%s: %w, after %d attempts; check the connection, or put the file in a mirror for --evidence as %s", e.URL, err, attempt, e.mirrorPath())
		}
		select {
		case <-ctx.Done():
		case <-time.After(d.pause << (attempt - 1)):
		}
	}
}

// rawURL turns the address of a file's page on GitHub into that of its bytes.
func rawURL(address string) string {
	if rest, onGitHub := strings.CutPrefix(address, "https://github.com/"); onGitHub {
		if parts := strings.SplitN(rest, "/", 4); len(parts) == 4 && (parts[2] == "blob" || parts[2] == "raw") {
			return "https://raw.githubusercontent.com/" + parts[0] + "/" + parts[1] + "/" + parts[3]
		}
	}
	return address
}

var client = &http.Client{CheckRedirect: func(next *http.Request, via []*http.Request) error {
	if len(via) >= 5 || checkAddress(next.URL) != nil || isLoopback(next.URL.Hostname()) != isLoopback(via[0].URL.Hostname()) {
		return refusal{fmt.Errorf("it redirects to %s, which is refused; give the file's own https address", next.URL.Redacted())}
	}
	return nil
}}

func (d downloader) get(ctx context.Context, e Evidence, w io.Writer) error {
	ctx, finish := context.WithTimeoutCause(ctx, d.total, refusal{fmt.Errorf("the download took over %v", d.total)})
	defer finish()
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(d.silence, func() { cancel(fmt.Errorf("nothing arrived for %v", d.silence)) })
	defer watchdog.Stop()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, rawURL(e.URL), nil)
	if err != nil {
		return refusal{err}
	}
	// The hash is of the file as stored, so the transport must not unpack a .gz.
	request.Header.Set("Accept-Encoding", "identity")
	response, err := client.Do(request) //nolint:bodyclose // it is closed below
	if err != nil {
		return errors.Unwrap(err)
	}
	defer response.Body.Close()
	tooLarge := refusal{fmt.Errorf("it is over the limit of %d MiB; download it yourself, to a mirror for --evidence", d.maxBytes>>20)}
	switch status := response.StatusCode; {
	case status >= 500 || status == http.StatusTooManyRequests:
		return fmt.Errorf("the server answered %d", status)
	case status != http.StatusOK:
		return refusal{fmt.Errorf("the server answered %d; check the url", status)}
	case response.ContentLength > d.maxBytes:
		return tooLarge
	}
	hash, done := sha256.New(), int64(0)
	counter := writerFunc(func(p []byte) (int, error) {
		watchdog.Reset(d.silence)
		if done += int64(len(p)); done > d.maxBytes {
			return 0, tooLarge
		}
		if d.progress != nil {
			d.progress("fetching "+filepath.Base(e.mirrorPath()), done, response.ContentLength)
		}
		return len(p), nil
	})
	if _, err := io.Copy(io.MultiWriter(counter, hash, w), response.Body); err != nil {
		return err
	}
	if got := fmt.Sprintf("%x", hash.Sum(nil)); !strings.EqualFold(got, e.SHA256) {
		return refusal{fmt.Errorf("what arrived has the SHA-256 %s, not the pinned %s, and was not kept; check the url and the hash", got, e.SHA256)}
	}
	return nil
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }
