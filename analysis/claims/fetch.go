package claims

import (
	"bufio"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/assay/assay/internal/atomicfile"
	"github.com/assay/assay/internal/option"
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
	patience time.Duration // the longest wait that a server may ask for
	progress func(task string, done, total int64)
}

// Fetch downloads the pinned evidence of a claims file, or of a built-in report, to the user's
// cache. It is the only thing in Assay that uses the network.
func Fetch(name string, options Options) ([]Fetched, error) {
	return downloader{
		maxBytes: 1 << 30, attempts: 3, silence: 30 * time.Second, total: 30 * time.Minute,
		pause: time.Second, patience: 5 * time.Minute, progress: options.Progress,
	}.fetch(name, options)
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
			damaged := err != nil && place == cached
			missing := damaged || place == "" && err == nil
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

// busy is an answer that a later attempt may not get.
type busy struct {
	status int
	wait   time.Duration // what Retry-After asks for
}

func (b busy) Error() string { return fmt.Sprintf("the server answered %d", b.status) }

func (d downloader) download(ctx context.Context, e Evidence, to string) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	defer os.Remove(filepath.Dir(to)) // which succeeds only if nothing was saved there
	mirror := fmt.Sprintf("put the file in a mirror for %s as %s", option.Evidence, e.mirrorPath())
	for attempt := 1; ; attempt++ {
		err := atomicfile.Stream(to, func(w io.Writer) error { return d.get(ctx, e, w) })
		_, final := errors.AsType[refusal](err)
		_, unwritten := errors.AsType[*atomicfile.Error](err)
		answer, _ := errors.AsType[busy](err)
		switch {
		case err == nil || ctx.Err() != nil:
			return ctx.Err()
		case unwritten:
			return err
		case final:
			return fmt.Errorf("%s: %w", e.URL, err)
		case answer.wait > d.patience:
			return fmt.Errorf("%s: %w, and asks for a wait of %v; try again then, or %s",
				e.URL, err, answer.wait.Round(time.Second), mirror)
		case attempt == d.attempts:
			return fmt.Errorf("%s: %w, after %d attempts; check the connection, or %s", e.URL, err, attempt, mirror)
		}
		if d.progress != nil && answer.wait > 0 {
			d.progress(fmt.Sprintf("waiting %v, as the server asks", answer.wait.Round(time.Second)), 0, 1)
		}
		select {
		case <-ctx.Done():
		case <-time.After(max(answer.wait, d.pause<<(attempt-1))):
		}
	}
}

// retryAfter reads the header of that name, which holds seconds or a date (RFC 9110, 10.2.3).
func retryAfter(header http.Header) time.Duration {
	value := header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(value, 10, 32); err == nil || errors.Is(err, strconv.ErrRange) {
		return time.Duration(seconds) * time.Second
	}
	until, err := http.ParseTime(value)
	if err != nil {
		return 0
	}
	// The server's own clock is the one that the date was set by.
	if now, err := http.ParseTime(header.Get("Date")); err == nil {
		return until.Sub(now)
	}
	return time.Until(until)
}

// contentRoutes gives, for each host, the word that takes the place of "blob" in the address of a
// file's bytes. Both routes redirect to the content of a file in Git LFS, where
// raw.githubusercontent.com and Hugging Face's /raw/ serve its pointer.
var contentRoutes = map[string]string{"github.com": "raw", "huggingface.co": "resolve", "hf.co": "resolve"}

// contentURL turns the address of a file's page into that of its bytes, and leaves any other alone.
func contentURL(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return address
	}
	route := contentRoutes[strings.TrimPrefix(strings.ToLower(parsed.Host), "www.")]
	path := parsed.EscapedPath()
	at := pinnedPath().FindStringSubmatchIndex(path)
	if route == "" || at == nil {
		return address
	}
	from, to := at[6], at[7] // the word between the repository and the commit
	if from < 0 || path[from:to] != "blob" {
		return address
	}
	return parsed.Scheme + "://" + parsed.Host + path[:from] + route + path[to:]
}

const maxRedirects = 5

var client = &http.Client{CheckRedirect: func(next *http.Request, via []*http.Request) error {
	changesSides := isLoopback(next.URL.Hostname()) != isLoopback(via[0].URL.Hostname())
	if len(via) >= maxRedirects || checkAddress(next.URL) != nil || changesSides {
		return refusal{fmt.Errorf("it redirects to %s, which is refused; give the file's own https address",
			next.URL.Redacted())}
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
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, contentURL(e.URL), nil)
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
	tooLarge := refusal{fmt.Errorf("it is over the limit of %d MiB; download it yourself, to a mirror for %s",
		d.maxBytes>>20, option.Evidence)}
	switch status, wait := response.StatusCode, retryAfter(response.Header); {
	case status >= 500, status == http.StatusTooManyRequests, status == http.StatusForbidden && wait > 0:
		return busy{status, wait} // GitHub's rate limit answers 403
	case status != http.StatusOK:
		return refusal{fmt.Errorf("the server answered %d; check the url", status)}
	case response.ContentLength > d.maxBytes:
		return tooLarge
	}
	body := bufio.NewReader(response.Body)
	if pointer, err := isPointer(body); err != nil {
		return err
	} else if pointer {
		return refusal{errors.New("it serves a Git LFS pointer, not the file; give the address of the file's page " +
			"(with /blob/) on GitHub or Hugging Face, and as sha256 the pointer's oid")}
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
	if _, err := io.Copy(io.MultiWriter(counter, hash, w), body); err != nil {
		return err
	}
	if got := fmt.Sprintf("%x", hash.Sum(nil)); !strings.EqualFold(got, e.SHA256) {
		return refusal{fmt.Errorf("what arrived has the SHA-256 %s, not the pinned %s, and was not kept; "+
			"check the url and the hash", got, e.SHA256)}
	}
	return nil
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }
