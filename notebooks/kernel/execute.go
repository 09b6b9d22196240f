//go:build gophernotes

package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/assay/assay/notebooks/internal/cell"
	"github.com/assay/assay/notebooks/internal/show"
)

// queueQuiet is how long a failed cell waits for another that Run All may still be sending.
const queueQuiet = 100 * time.Millisecond

type runningCell struct {
	request msgReceipt
	silent  bool
	cancel  context.CancelFunc
	budget  budget
}

func (s *server) interrupt() {
	if running := s.latest.Load(); running != nil {
		running.cancel()
	}
}

func (s *server) execute(request msgReceipt) object {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	code, silent := field(request, "code", ""), field(request, "silent", false)
	s.latest.Store(&runningCell{request: request, silent: silent, cancel: cancel})
	if !silent {
		if field(request, "store_history", true) {
			ExecCounter++
		}
		report(request.PublishExecutionInput(ExecCounter, code))
	}
	result, err := s.run(ctx, code)
	s.flush()
	if err == nil && len(result.output.Data) > 0 && !silent {
		err = errors.Join(request.PublishExecutionResult(ExecCounter, result.output), result.publishCaption(request))
	}
	if err == nil {
		return object{"execution_count": ExecCounter, "user_expressions": object{}, "payload": []any{}}
	}
	content := describe(err)
	if !silent {
		if field(request, "stop_on_error", true) {
			s.holdQueue()
		}
		report(request.Publish("error", content))
	}
	content["status"], content["execution_count"] = "error", ExecCounter
	return content
}

func (s *server) run(ctx context.Context, code string) (result rendering, err error) {
	panicked := cell.Catch(func() {
		var values []cell.Value
		commands, code := splitCommands(code)
		for _, command := range commands {
			s.runCommand(command)
		}
		if values, err = s.session.Run(ctx, code); err == nil {
			result, err = s.render(values)
		}
	})
	return result, errors.Join(panicked, err)
}

// holdQueue takes the requests that wait behind a failed cell. It comes before the client hears of
// the failure, so that a cell sent in answer to it is not mistaken for one of them.
func (s *server) holdQueue() {
	for quiet := time.NewTimer(queueQuiet); ; {
		select {
		case request, open := <-s.shell:
			if !open {
				return
			}
			if s.queued = append(s.queued, request); isExecute(request) {
				quiet.Reset(queueQuiet)
			}
		case <-quiet.C:
			return
		}
	}
}

func describe(err error) object {
	name := "Error"
	if errors.Is(err, cell.ErrInterrupted) {
		name = "Interrupt"
	}
	traceback := []string{err.Error()}
	if located, ok := errors.AsType[*cell.Error](err); ok {
		traceback = append(traceback, fmt.Sprintf("  at line %d: %s", located.Line, located.Source))
	}
	return object{"ename": name, "evalue": err.Error(), "traceback": traceback}
}

// A rendering is a value's output, and for a figure the caption that follows it.
type rendering struct {
	output  Data
	caption MIMEMap
}

func (r rendering) publishCaption(request msgReceipt) error {
	if r.caption == nil {
		return nil
	}
	return request.PublishDisplayData(Data{Data: r.caption})
}

func (s *server) render(values []cell.Value) (rendering, error) {
	if len(values) != 1 {
		var texts []string
		for _, value := range values {
			texts = append(texts, show.Text(value.Data))
		}
		if texts == nil {
			return rendering{}, nil
		}
		return rendering{output: MakeData(MIMETypeText, strings.Join(texts, " "))}, nil
	}
	value, declared := values[0].Data, values[0].Type
	bundle, err := show.Bundle(value)
	data := Data{Data: bundle, Metadata: show.Metadata(value)}
	switch {
	case bundle != nil:
	case s.upstream.canAutoRender(value, nil): // by its own type, even if the cell knows it as any
		data = s.upstream.autoRender("", value, nil)
	case s.upstream.canAutoRender(value, declared):
		data = s.upstream.autoRender("", value, declared)
	}
	if data.Data[MIMETypeText] == nil {
		data.Data = merge(data.Data, MIMEMap{MIMETypeText: show.Text(value)})
	}
	return rendering{data, show.Caption(value)}, err
}

// display is the Display function of cells. Like the interpreter, it fails the cell by unwinding.
func (s *server) display(value any) {
	if err := s.publishValue(value); err != nil {
		panic(err)
	}
}

func (s *server) publishValue(value any) error {
	if err := cell.Failure(value); err != nil {
		return err
	}
	running := s.latest.Load()
	if allowed, notice := running.budget.takeDisplay(); !allowed {
		running.write(StreamStderr, notice)
		return nil
	}
	shown, err := s.render([]cell.Value{{Data: value}})
	if err != nil || running.silent {
		return err
	}
	s.flush()
	return errors.Join(running.request.PublishDisplayData(shown.output), shown.publishCaption(running.request))
}

func (s *server) publishText(stream, text string) {
	if running := s.latest.Load(); running != nil {
		shown, notice := running.budget.takeText(text)
		running.write(stream, shown)
		running.write(StreamStderr, notice)
	}
}

func (c *runningCell) write(stream, text string) {
	if text != "" && !c.silent {
		report(c.request.PublishWriteStream(stream, text))
	}
}

func (s *server) flush() {
	for _, stream := range s.streams {
		stream.Flush()
	}
}
