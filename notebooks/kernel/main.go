//go:build gophernotes

// Command kernel is gophernotes with the toolkit compiled in.
//
// It compiles only together with gophernotes' own files, which supply the sockets, the message
// format, the display package and the % and $ commands. "go run ./notebooks/lab install" builds it.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"os/signal"
	"sync"
	"sync/atomic"

	"github.com/assay/assay/notebooks/internal/capture"
	"github.com/assay/assay/notebooks/internal/cell"
)

// gophernotes' files expect these of its main.go, which this file replaces.
const (
	Version         = "0.7.5"
	ProtocolVersion = "5.3"
)

// diagnostics goes to Jupyter's log, unlike standard error, which goes to the cell.
var diagnostics = log.New(os.Stderr, "assay kernel: ", 0)

type server struct {
	upstream *Kernel
	session  *cell.Session
	streams  []*capture.Stream
	shell    <-chan msgReceipt
	// queued holds the requests that were waiting when a cell failed.
	queued []msgReceipt
	// latest is the cell to which output goes.
	latest atomic.Pointer[runningCell]
}

func main() {
	if len(os.Args) < 2 { // "jupyter run" adds arguments of its own
		diagnostics.Fatal("Jupyter starts this program, with the path of a connection file")
	}
	diagnostics.Fatal(serve(os.Args[1]))
}

func serve(connectionFile string) error {
	data, err := os.ReadFile(connectionFile)
	if err != nil {
		return err
	}
	var connection ConnectionInfo
	if err := json.Unmarshal(data, &connection); err != nil {
		return fmt.Errorf("%s: %w", connectionFile, err)
	}
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	// Listen before anything slow: a client that finds no one waits before it tries again.
	sockets, err := prepareSockets(connection)
	if err != nil {
		return err
	}
	startHeartbeat(sockets.HBSocket, &sync.WaitGroup{})
	s, err := newServer(sockets)
	if err != nil {
		return err
	}
	go func() {
		for range interrupts {
			s.interrupt()
		}
	}()
	sockets.ShellSocket = sockets.ControlSocket // gophernotes sends every reply to ShellSocket
	go s.serveControl(receive(sockets))
	s.serveShell()
	return errors.New("the shell socket closed")
}

func newServer(sockets SocketGroup) (*server, error) {
	// This proxy has the wrong signature, and the interpreter refuses the package with it.
	delete(display.Proxies, "JSONer")
	s := &server{session: cell.NewSession(), shell: receive(sockets)}
	interpreter := s.session.Interpreter
	s.upstream = &Kernel{ir: interpreter, display: importPackage(interpreter, "display", "display")}
	s.upstream.initRenderers()
	s.session.Provide("Display", s.display)

	for name, file := range map[string]**os.File{StreamStdout: &os.Stdout, StreamStderr: &os.Stderr} {
		stream, err := capture.Start(func(text string) { s.publishText(name, text) })
		if err != nil {
			return nil, err
		}
		s.streams, *file = append(s.streams, stream), stream.File
	}
	log.SetOutput(os.Stderr)
	return s, nil
}

// report logs a failure to send, which there is no one else to tell of.
func report(err error) {
	if err != nil {
		diagnostics.Print(err)
	}
}
