package claims

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/assay/assay/internal/testenv"
)

const pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:0123\nsize 27\n"

func TestFetch(t *testing.T) {
	const rows = `{"id": 1, "correct": true}` + "\n"
	send := func(text string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, text) }
	}
	status := func(code int) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) }
	}
	var asked atomic.Int64 // when the server asked for a wait
	wait := func(code int, seconds string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			asked.Store(time.Now().UnixMilli())
			w.Header().Set("Retry-After", seconds)
			w.WriteHeader(code)
		}
	}
	afterASecond := func(w http.ResponseWriter, _ *http.Request) {
		if time.Now().UnixMilli()-asked.Load() >= 1000 {
			fmt.Fprint(w, rows)
		}
	}
	for name, c := range map[string]struct {
		replies  []http.HandlerFunc // the last repeats
		requests int64
		want     string
	}{
		"at once":       {[]http.HandlerFunc{send(rows)}, 1, ""},
		"after a retry": {[]http.HandlerFunc{status(503), send(rows)}, 2, ""},
		"always busy":   {[]http.HandlerFunc{status(503)}, 3, "after 3 attempts"},
		"asked to wait": {[]http.HandlerFunc{wait(429, "1"), afterASecond}, 2, ""},
		"a long wait":   {[]http.HandlerFunc{wait(403, "3600")}, 1, "a wait of 1h0m0s"},
		"a pointer":     {[]http.HandlerFunc{send(pointer)}, 1, "Git LFS pointer"},
		"not there":     {[]http.HandlerFunc{status(404)}, 1, "404"},
		"wrong bytes":   {[]http.HandlerFunc{send("other")}, 1, "not the pinned"},
		"too large":     {[]http.HandlerFunc{send(strings.Repeat("x", 100_000))}, 1, "over the limit"},
		"silent":        {[]http.HandlerFunc{func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }}, 3, "nothing arrived"},
		"redirect loop": {[]http.HandlerFunc{func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, r.URL.Path, http.StatusFound) }}, 5, "redirects"},
	} {
		t.Run(name, func(t *testing.T) {
			isolate(t)
			var requests atomic.Int64
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				c.replies[min(int(requests.Add(1)), len(c.replies))-1](w, r)
			}))
			defer server.Close()
			file := testenv.File(t, "claims.yaml", fmt.Sprintf("version: 1\nruns:\n  r: {url: '%s/o/r/%s/rows.jsonl', sha256: '%x', n: 1}\nclaims: [{kind: score, run: r, value: 100%%}]\n",
				server.URL, strings.Repeat("a", 40), sha256.Sum256([]byte(rows))))
			before := testenv.Must(Check(file))
			if before.Rows[0].Verdict != Consistent || !strings.Contains(before.Notes()[0], "claims.Fetch") || requests.Load() != 0 {
				t.Fatalf("before fetching: %v, after %d requests", before, requests.Load())
			}
			d := downloader{maxBytes: 10_000, attempts: 3, silence: 500 * time.Millisecond, total: time.Minute, pause: time.Millisecond, patience: time.Minute}
			fetched, err := d.fetch(file, Options{})
			if requests.Load() != c.requests || (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
				t.Fatalf("%v, after %d requests", err, requests.Load())
			}
			if err != nil {
				if left, _ := os.ReadDir(filepath.Join(testenv.Must(os.UserCacheDir()), "assay", "evidence")); len(left) > 0 {
					t.Errorf("it left %v behind", left)
				}
				return
			}
			if v := testenv.Must(Check(file)).Rows[0]; v.Verdict != Confirmed || testenv.Must(d.fetch(file, Options{}))[0].Downloaded {
				t.Errorf("after fetching: %+v", v)
			}
			testenv.FileIn(t, "", fetched[0].Path, "damaged")
			if _, err := Check(file); err == nil || !testenv.Must(d.fetch(file, Options{}))[0].Downloaded {
				t.Error("a damaged copy was used, or not replaced")
			}
		})
	}
}

func TestPagesBecomeAddressesOfContent(t *testing.T) {
	tail := "/" + strings.Repeat("a", 40) + "/blob/a%20b.json"
	for given, want := range map[string]string{
		"github.com/o/r/blob":                   "github.com/o/r/raw",
		"github.com/o/r/raw":                    "",
		"raw.githubusercontent.com/o/r":         "",
		"media.githubusercontent.com/media/o/r": "",
		"huggingface.co/datasets/o/r/blob":      "huggingface.co/datasets/o/r/resolve",
		"huggingface.co/o/r/blob":               "huggingface.co/o/r/resolve",
		"huggingface.co/datasets/o/r/resolve":   "",
		"example.org/o/r/blob":                  "",
	} {
		e := Evidence{URL: "https://" + given + tail}
		if got := contentURL(e.URL); got != "https://"+cmp.Or(want, given)+tail || e.mirrorPath() != "o/r/blob/a b.json" {
			t.Errorf("%s: got %s and %s", given, got, e.mirrorPath())
		}
	}
}

func TestRetryAfter(t *testing.T) {
	const noon = "Mon, 04 Jan 2027 12:00:00 GMT"
	for value, want := range map[string]time.Duration{
		"": 0, "soon": 0, "-5": 0, "120": 2 * time.Minute, "Mon, 04 Jan 2027 12:00:30 GMT": 30 * time.Second,
	} {
		if got := retryAfter(http.Header{"Retry-After": {value}, "Date": {noon}}); got != want {
			t.Errorf("%q: got %v", value, got)
		}
	}
}

func TestAPointerInAMirrorIsNamed(t *testing.T) {
	isolate(t)
	mirror := t.TempDir()
	testenv.FileIn(t, mirror, "o/r/rows.jsonl", pointer)
	file := testenv.File(t, "claims.yaml", fmt.Sprintf(
		"version: 1\nruns: {r: {file: o/r/rows.jsonl, sha256: a%063d}}\nclaims: [{kind: score, run: r, value: 1%%}]\n", 0))
	if _, err := CheckWith(Options{Mirror: mirror}, file); err == nil || !strings.Contains(err.Error(), "git lfs pull") {
		t.Error(err)
	}
}
