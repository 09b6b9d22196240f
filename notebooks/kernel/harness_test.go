package main_test

import (
	"context"
	"io"
	"log"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/assay/assay/notebooks/internal/client"
	"github.com/assay/assay/notebooks/internal/kernelbuild"
)

// binary is the kernel, built from the embedded source in a folder outside the checkout.
var binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "assay-kernel-test-")
	if err == nil {
		binary, err = kernelbuild.Ensure(dir, io.Discard)
	}
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	m.Run()
}

type kernel struct {
	*client.Kernel
	t testing.TB
}

func launch(t testing.TB, command ...string) kernel {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	t.Cleanup(cancel)
	started, err := client.Start(ctx, t.TempDir(), command...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(started.Close)
	return kernel{started, t}
}

// start returns a kernel with the usual imports and the example study.
func start(t *testing.T) kernel {
	t.Helper()
	k := launch(t, binary)
	k.run(`import (
	"errors"; "fmt"; "log"; "os"; "strconv"; "strings"; "time"
	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"github.com/assay/assay/analysis"
	"github.com/assay/assay/figures"
	"github.com/assay/assay/frames"
	"github.com/assay/assay/stats"
)
study, err := analysis.Example()`)
	return k
}

func (k kernel) run(code string) *client.Response {
	k.t.Helper()
	response, err := k.Execute(code)
	if err != nil {
		k.t.Fatalf("%s\nfailed: %v", code, err)
	}
	return response
}

func (k kernel) wait(response *client.Response) client.Object {
	k.t.Helper()
	if err := k.Wait(response); err != nil {
		k.t.Fatal(err)
	}
	return response.Reply
}

func (k kernel) shows(code, want string) {
	k.t.Helper()
	if got := k.run(code).Shown("text/plain"); got != want {
		k.t.Errorf("%s\nshows %q, want %q", code, got, want)
	}
}

// atCursor sends a request about code, in which ‸ marks the cursor.
func (k kernel) atCursor(kind, code string) client.Object {
	k.t.Helper()
	before, after, _ := strings.Cut(code, "‸")
	return k.wait(k.Send(client.Shell, kind, client.Object{"code": before + after, "cursor_pos": len([]rune(before))}))
}
