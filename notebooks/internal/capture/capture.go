// Package capture turns what is written to a file into pieces of text.
package capture

import (
	"bytes"
	"crypto/rand"
	"os"
	"sync"
	"time"
	"unicode/utf8"
)

// pause lets small writes gather, since Jupyter drops output past 1,000 messages a second.
const pause = 3 * time.Millisecond

// A Stream is a pipe whose text goes to a function.
type Stream struct {
	// File is the end to write to.
	File *os.File

	marker   []byte // starts with a byte that UTF-8 never has
	flushing sync.Mutex
	flushed  chan struct{}
}

// Start returns a stream that calls deliver with what is written, never splitting a character.
func Start(deliver func(text string)) (*Stream, error) {
	source, file, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	s := &Stream{File: file, marker: []byte("\xff" + rand.Text()), flushed: make(chan struct{})}
	go s.forward(source, deliver)
	return s, nil
}

// Flush returns when all that was written before it has been delivered.
func (s *Stream) Flush() {
	s.flushing.Lock()
	defer s.flushing.Unlock()
	if _, err := s.File.Write(s.marker); err == nil {
		<-s.flushed
	}
}

func (s *Stream) forward(source *os.File, deliver func(string)) {
	defer close(s.flushed)
	defer source.Close()
	var pending []byte
	buffer := make([]byte, 64<<10)
	for {
		n, err := source.Read(buffer)
		if err != nil {
			return
		}
		text, rest, marked := bytes.Cut(append(pending, buffer[:n]...), s.marker)
		if len(text) > 0 && marked {
			deliver(string(text))
		}
		if marked {
			s.flushed <- struct{}{}
			text = rest
		}
		whole := s.settled(text)
		if pending = text[whole:]; whole > 0 {
			deliver(string(text[:whole]))
			time.Sleep(pause)
		}
	}
}

// settled returns the length of text without a last character or marker that is cut short.
func (s *Stream) settled(text []byte) int {
	for i := max(0, len(text)-len(s.marker)); i < len(text); i++ {
		if !utf8.FullRune(text[i:]) || bytes.HasPrefix(s.marker, text[i:]) {
			return i
		}
	}
	return len(text)
}
