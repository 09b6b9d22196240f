// Audit checks benchmark results: it scores them with intervals, compares runs question by
// question, and says what is wrong with the files. Run it with no arguments for an example, or
// with --help. docs/command.md is its manual.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"slices"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/table"
	"github.com/assay/assay/internal/work"
	"github.com/assay/assay/loaders/runs"
)

const (
	exitFailed      = 1
	exitBadInput    = 2
	exitSignalled   = 128 // plus the signal's number, as in a shell
	exitInterrupted = exitSignalled + 2
	exitTerminated  = exitSignalled + 15
)

// errFailed ends the command with status 1, after the report has said why.
var errFailed = errors.New("failed")

func main() {
	liveWithinCap()
	postponeCollection()
	option.UseFlags()
	status := run(untilSignalled(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
	os.Exit(status)
}

// postponeCollection holds off garbage collection until 80 MiB are in use. Up to then nearly all
// of the heap is rows, and marking them would take a tenth of the time.
func postponeCollection() {
	percent, limit := debug.SetGCPercent(-1), debug.SetMemoryLimit(80<<20)
	runtime.AddCleanup(new([64]byte), func(struct{}) {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(limit)
	}, struct{}{})
}

// collectDrafts frees what reading a large file has left behind, so that the analysis reuses that memory.
func collectDrafts(study analysis.Study) {
	const manyRows = 100_000
	if slices.ContainsFunc(study.Runs, func(run *runs.Run) bool { return run.Account.Read >= manyRows }) {
		runtime.GC()
	}
}

func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{args: args, stdout: stdout, stderr: stderr, bar: newProgress(stderr)}
	a.study.Context, a.study.Progress, a.study.Stdin = ctx, a.bar.update, interruptible(ctx, stdin)
	root := a.commands()
	root.SetArgs(append([]string{}, args...))
	root.SetOut(stdout)
	root.SetErr(stderr)
	err := work.Guard(func() error { return root.ExecuteContext(ctx) })
	a.bar.clear()
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errFailed):
		return exitFailed
	case ctx.Err() != nil:
		message, status := stopped(ctx)
		fmt.Fprintln(stderr, message)
		return status
	}
	fmt.Fprintln(stderr, "audit:", table.Printable(err.Error()))
	return exitBadInput
}

// interruptible lets Ctrl-C end a wait for input that may never come.
func interruptible(ctx context.Context, input io.Reader) io.Reader {
	return &lazyPipe{start: func() io.Reader {
		reader, writer := io.Pipe()
		context.AfterFunc(ctx, func() { writer.CloseWithError(ctx.Err()) })
		go func() {
			_, err := io.Copy(writer, input)
			writer.CloseWithError(err)
		}()
		return reader
	}}
}

// A lazyPipe leaves standard input alone unless a path is "-".
type lazyPipe struct {
	start  func() io.Reader
	reader io.Reader
}

func (p *lazyPipe) Read(buffer []byte) (int, error) {
	if p.reader == nil {
		p.reader = p.start()
	}
	return p.reader.Read(buffer)
}
