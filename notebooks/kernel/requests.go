//go:build gophernotes

package main

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"runtime"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/assay/assay/notebooks/internal/cell"
	"github.com/assay/assay/notebooks/internal/manual"
)

type object = map[string]any

// receive returns the validly signed requests that reach sockets.ShellSocket.
func receive(sockets SocketGroup) <-chan msgReceipt {
	requests := make(chan msgReceipt)
	go func() {
		defer close(requests)
		for {
			wire, err := sockets.ShellSocket.Socket.Recv()
			if errors.Is(err, context.Canceled) {
				return
			}
			request := msgReceipt{Sockets: sockets}
			if err == nil {
				report(cell.Catch(func() { // gophernotes panics on too few frames
					request.Msg, request.Identities, err = WireMsgToComposedMsg(wire.Frames, sockets.Key)
				}))
			}
			if report(err); request.Msg.Header.MsgType != "" {
				requests <- request
			} else {
				time.Sleep(10 * time.Millisecond) // a lasting fault must not take a core
			}
		}
	}()
	return requests
}

// field returns a member of the request's content, or fallback if it has none of that type.
func field[T any](request msgReceipt, name string, fallback T) T {
	content, _ := request.Msg.Content.(object)
	if value, ok := content[name].(T); ok {
		return value
	}
	return fallback
}

// answer sends the reply that handle returns, if any, between the busy and idle states.
func answer(request msgReceipt, handle func(msgReceipt) object) {
	report(request.PublishKernelStatus(kernelBusy))
	var content object
	if err := cell.Catch(func() { content = handle(request) }); err != nil { // which must not cost the variables
		content = describe(err)
		content["status"] = "error"
	}
	if content != nil {
		if content["status"] == nil {
			content["status"] = "ok"
		}
		kind := request.Msg.Header.MsgType
		report(request.Reply(strings.TrimSuffix(kind, "request")+"reply", content))
	}
	report(request.PublishKernelStatus(kernelIdle))
	if request.Msg.Header.MsgType == "shutdown_request" {
		os.Exit(0)
	}
}

func (s *server) serveShell() {
	for request := range s.shell {
		answer(request, s.handleShell)
		for _, waiting := range s.queued {
			if isExecute(waiting) {
				answer(waiting, func(msgReceipt) object { return object{"status": "aborted"} })
			} else {
				answer(waiting, s.handleShell)
			}
		}
		s.queued = nil
	}
}

func (s *server) serveControl(requests <-chan msgReceipt) {
	for request := range requests {
		answer(request, s.handleControl)
	}
}

func isExecute(request msgReceipt) bool { return request.Msg.Header.MsgType == "execute_request" }

// handleControl serves what is safe while a cell runs.
func (s *server) handleControl(request msgReceipt) object {
	switch request.Msg.Header.MsgType {
	case "kernel_info_request":
		return object{
			"protocol_version": ProtocolVersion, "implementation": "gophernotes", "implementation_version": Version,
			"banner": "gophernotes with Assay",
			"language_info": object{
				"name": "go", "version": runtime.Version(), "mimetype": "text/x-go", "file_extension": ".go",
				"pygments_lexer": "go", "codemirror_mode": "go",
			},
		}
	case "interrupt_request":
		s.interrupt()
		return object{}
	case "shutdown_request":
		return object{"restart": field(request, "restart", false)}
	}
	return nil
}

func (s *server) handleShell(request msgReceipt) object {
	switch request.Msg.Header.MsgType {
	case "execute_request":
		return s.execute(request)
	case "complete_request":
		before, _ := atCursor(request)
		word, matches := s.session.Complete(before, pages())
		end := utf8.RuneCountInString(before)
		return object{
			"matches": append([]string{}, matches...), "metadata": object{},
			"cursor_start": end - utf8.RuneCountInString(word), "cursor_end": end,
		}
	case "inspect_request":
		before, after := atCursor(request)
		page, data := s.session.Explain(before, after, pages()), object{}
		if page != "" {
			data[MIMETypeText] = page
		}
		return object{"found": page != "", "data": data, "metadata": object{}}
	case "is_complete_request":
		_, code := splitCommands(field(request, "code", ""))
		if status := cell.Completeness(code); status != cell.Incomplete {
			return object{"status": status}
		}
		return object{"status": cell.Incomplete, "indent": "\t"}
	case "comm_open": // the kernel has no targets
		report(request.Publish("comm_close", object{"comm_id": field(request, "comm_id", ""), "data": object{}}))
		return nil
	case "comm_info_request":
		return object{"comms": object{}}
	case "history_request":
		return object{"history": []any{}}
	}
	return s.handleControl(request)
}

// atCursor splits the request's code at its cursor, which counts code points.
func atCursor(request msgReceipt) (before, after string) {
	code := []rune(field(request, "code", ""))
	cursor := max(0, min(int(field(request, "cursor_pos", 0.0)), len(code)))
	return string(code[:cursor]), string(code[cursor:])
}

// pages decodes the documentation, which the build supplies, when it is first asked for.
var pages = sync.OnceValue(func() (index manual.Index) {
	report(json.Unmarshal([]byte(manualJSON), &index))
	return index
})
