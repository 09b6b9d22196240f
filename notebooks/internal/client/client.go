// Package client starts a Jupyter kernel and talks to it over the wire protocol, so that
// notebooks, tests and benchmarks run without Jupyter.
package client

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"time"

	"github.com/go-zeromq/zmq4"
)

// The channels that take requests.
const (
	Shell   = "shell"
	Control = "control"
)

const broadcast = "iopub"

// A Kernel is a running kernel. It serves one goroutine.
type Kernel struct {
	// Process is the kernel's process.
	Process *os.Process

	alive    context.Context // ends with the process
	key      string
	sockets  map[string]zmq4.Socket
	incoming chan Message
	requests map[string]*Response
	cleanUp  func()
}

// A Response is all that a kernel has sent because of one request.
type Response struct {
	// Reply is the content of the reply.
	Reply Object
	// Outputs are the streams, results, displays, errors and closed comms, in order.
	Outputs []Message

	idle bool
}

// Start runs a kernel's command in dir, adding the path of a connection file to it, and waits
// until the kernel answers. The kernel is killed when ctx ends.
func Start(ctx context.Context, dir string, command ...string) (*Kernel, error) {
	k := &Kernel{key: rand.Text(), sockets: map[string]zmq4.Socket{}, incoming: make(chan Message), requests: map[string]*Response{}}
	addresses, path, err := writeConnection(k.key)
	if err != nil {
		return nil, err
	}
	cmd := exec.CommandContext(ctx, command[0], append(command[1:], path)...)
	cmd.Dir, cmd.Stderr = dir, os.Stderr
	if err := cmd.Start(); err != nil {
		return nil, errors.Join(err, os.Remove(path))
	}
	alive, ended := context.WithCancelCause(context.Background())
	go func() {
		_ = cmd.Wait()
		ended(fmt.Errorf("the kernel ended: %s", cmd.ProcessState))
	}()
	k.Process, k.alive, k.cleanUp = cmd.Process, alive, func() { os.Remove(path) }
	if err := k.connect(addresses); err != nil {
		k.Close()
		return nil, err
	}
	return k, nil
}

// writeConnection picks free loopback ports and writes them to a file that only the user can read.
func writeConnection(key string) (addresses map[string]string, path string, err error) {
	addresses = map[string]string{}
	connection := Object{"transport": "tcp", "ip": "127.0.0.1", "signature_scheme": "hmac-sha256", "key": key}
	for _, channel := range []string{Shell, Control, broadcast, "stdin", "hb"} {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return nil, "", err
		}
		defer listener.Close()
		addresses[channel] = "tcp://" + listener.Addr().String()
		connection[channel+"_port"] = listener.Addr().(*net.TCPAddr).Port
	}
	file, err := os.CreateTemp("", "kernel-*.json")
	if err != nil {
		return nil, "", err
	}
	return addresses, file.Name(), errors.Join(json.NewEncoder(file).Encode(connection), file.Close())
}

func (k *Kernel) connect(addresses map[string]string) error {
	for channel, open := range map[string]func(context.Context, ...zmq4.Option) zmq4.Socket{
		Shell: zmq4.NewDealer, Control: zmq4.NewDealer, broadcast: zmq4.NewSub,
	} {
		socket := open(k.alive, zmq4.WithID(zmq4.SocketIdentity(rand.Text())),
			zmq4.WithDialerRetry(2*time.Millisecond), zmq4.WithDialerMaxRetries(-1))
		k.sockets[channel] = socket
		if err := socket.Dial(addresses[channel]); err != nil {
			return errors.Join(context.Cause(k.alive), err)
		}
		go k.listen(socket)
	}
	if err := k.sockets[broadcast].SetOption(zmq4.OptionSubscribe, ""); err != nil {
		return err
	}
	// Broadcasts are lost until the subscription arrives, so ask until one comes through.
	for k.alive.Err() == nil {
		probe := k.Send(Shell, "kernel_info_request", Object{})
		if err := k.Until(func() bool { return probe.Reply != nil }); err != nil {
			return err
		}
		patience, cancel := context.WithTimeout(k.alive, 10*time.Millisecond)
		err := k.until(patience, func() bool { return probe.idle })
		if cancel(); err == nil {
			return nil
		}
	}
	return context.Cause(k.alive)
}

func (k *Kernel) listen(socket zmq4.Socket) {
	for {
		wire, err := socket.Recv()
		if err != nil {
			return
		}
		if message, ok := decode(wire.Frames, k.key); ok {
			select {
			case k.incoming <- message:
			case <-k.alive.Done():
				return
			}
		}
	}
}

// Close kills the kernel.
func (k *Kernel) Close() {
	_ = k.Process.Kill() // it may have ended
	<-k.alive.Done()
	for _, socket := range k.sockets {
		socket.Close()
	}
	k.cleanUp()
}

// Send sends a request. Its response fills in during [Kernel.Wait] and [Kernel.Until].
func (k *Kernel) Send(channel, kind string, content Object) *Response {
	id, response := rand.Text(), &Response{}
	k.requests[id] = response
	if err := k.sockets[channel].SendMulti(zmq4.NewMsgFrom(encode(id, kind, content, k.key)...)); err != nil {
		_ = k.Process.Kill() // so that waiting ends
	}
	return response
}

// Queue sends a cell to be run.
func (k *Kernel) Queue(code string) *Response {
	return k.Send(Shell, "execute_request", Object{"code": code, "silent": false})
}

// Execute runs a cell. A cell that fails is an error.
func (k *Kernel) Execute(code string) (*Response, error) {
	response := k.Queue(code)
	if err := k.Wait(response); err != nil {
		return response, err
	}
	if status := response.Reply["status"]; status != "ok" {
		return response, fmt.Errorf("%v: %v", status, response.Reply["evalue"])
	}
	return response, nil
}

// Wait returns when the kernel has finished with a request, or has ended.
func (k *Kernel) Wait(response *Response) error {
	return k.Until(func() bool { return response.Reply != nil && response.idle })
}

// Until takes in messages until done is true or the kernel ends.
func (k *Kernel) Until(done func() bool) error { return k.until(k.alive, done) }

func (k *Kernel) until(ctx context.Context, done func() bool) error {
	for !done() {
		select {
		case message := <-k.incoming:
			if response := k.requests[message.parent]; response != nil {
				response.add(message)
			}
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	return nil
}
