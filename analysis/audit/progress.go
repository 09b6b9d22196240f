package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"github.com/assay/assay/internal/table"
)

// A progress is a one-line bar that appears on a terminal once work has gone on for a moment.
type progress struct {
	sync.Mutex
	terminal io.Writer // nil if there is none
	next     time.Time
	drawn    bool
}

func isTerminal(w io.Writer) bool {
	file, isFile := w.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

func newProgress(w io.Writer) *progress {
	if !isTerminal(w) {
		return &progress{}
	}
	return &progress{terminal: w, next: time.Now().Add(300 * time.Millisecond)}
}

func (p *progress) update(task string, done, total int64) {
	if p.terminal == nil || total <= 0 {
		return
	}
	p.Lock()
	defer p.Unlock()
	if time.Now().Before(p.next) {
		return
	}
	const width = 24
	share := min(float64(done)/float64(total), 1)
	filled := int(share * width)
	bar := strings.Repeat("=", filled)
	fmt.Fprintf(p.terminal, "\r\x1b[K[%-*s] %3.0f%% %.40s", width, bar, 100*share, table.Printable(task))
	p.next, p.drawn = time.Now().Add(80*time.Millisecond), true
}

func (p *progress) clear() {
	p.Lock()
	defer p.Unlock()
	if p.drawn {
		fmt.Fprint(p.terminal, "\r\x1b[K")
		p.drawn = false
	}
}
