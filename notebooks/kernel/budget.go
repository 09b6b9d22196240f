//go:build gophernotes

package main

import (
	"fmt"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/assay/assay/internal/words"
)

// What one cell may put on the page. A loop that sent more would freeze the browser.
const (
	mostLines    = 5_000
	mostBytes    = 1_000_000
	mostDisplays = 300
)

// A budget counts a cell's output. The streams and the cell's goroutines share it.
type budget struct {
	mutex                  sync.Mutex
	lines, bytes, displays int
	isCut                  bool
}

// takeText returns as much of text as may be shown, and a notice if this is where it is first cut.
func (b *budget) takeText(text string) (shown, notice string) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.isCut {
		return "", ""
	}
	end := 0
	for line := range strings.Lines(text) {
		if b.lines == mostLines {
			break
		}
		b.lines, end = b.lines+strings.Count(line, "\n"), end+len(line)
	}
	limit := words.Count(mostLines, "line")
	if room := mostBytes - b.bytes; end > room {
		for end, limit = room, words.Count(mostBytes, "byte"); end > 0 && !utf8.RuneStart(text[end]); {
			end--
		}
	}
	b.bytes += end
	if b.isCut = end < len(text); b.isCut {
		notice = fmt.Sprintf("\nThe cell has printed %s. It runs on, but the rest is not shown.\n", limit)
	}
	return text[:end], notice
}

// takeDisplay reports whether one more value may be shown, with a notice for the first that may not.
func (b *budget) takeDisplay() (allowed bool, notice string) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.displays++; b.displays == mostDisplays+1 {
		const format = "The cell has displayed %d values. It runs on, but the rest are not shown.\n"
		notice = fmt.Sprintf(format, mostDisplays)
	}
	return b.displays <= mostDisplays, notice
}
