package claims

import (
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

func TestFetch(t *testing.T) {
	const rows = `{"id": 1, "correct": true}` + "\n"
	send := func(text string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, text) }
	}
	status := func(code int) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) }
	}
	for name, c := range map[string]struct {
		replies  []http.HandlerFunc // the last repeats
		requests int64
		want     string
	}{
		"at once":       {[]http.HandlerFunc{send(rows)}, 1, ""},
		"after a retry": {[]http.HandlerFunc{status(503), send(rows)}, 2, ""},
		"always busy":   {[]http.HandlerFunc{status(503)}, 3, "after 3 attempts"},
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
			if v := testenv.Must(Check(file)).Rows[0]; v.Verdict != Consistent || !strings.Contains(v.Reason, "audit fetch") || requests.Load() != 0 {
				t.Fatalf("before fetching: %+v, after %d requests", v, requests.Load())
			}
			d := downloader{maxBytes: 10_000, attempts: 3, silence: 500 * time.Millisecond, total: time.Minute, pause: time.Millisecond}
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

func TestGitHubPagesBecomeRawAddresses(t *testing.T) {
	commit := strings.Repeat("a", 40)
	e := Evidence{URL: "https://github.com/o/r/blob/" + commit + "/dir/f.json"}
	if got := rawURL(e.URL); got != "https://raw.githubusercontent.com/o/r/"+commit+"/dir/f.json" || e.mirrorPath() != "o/r/dir/f.json" {
		t.Errorf("got %s and %s", got, e.mirrorPath())
	}
}
