// Package cell runs notebook cells in the interpreter, and completes and explains their names.
// It knows nothing of Jupyter. Each statement is parsed and checked as Go, amended, and then interpreted.
package cell

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/build"
	"go/token"
	"go/types"
	"io"
	"os"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/cosmos72/gomacro/fast"
	"github.com/cosmos72/gomacro/imports"
	"github.com/cosmos72/gomacro/xreflect"

	"github.com/assay/assay/internal/work"
	_ "github.com/assay/assay/notebooks/internal/bindings" // what cells can import
	"github.com/assay/assay/notebooks/internal/cell/amend"
	"github.com/assay/assay/notebooks/internal/cell/syntax"
	"github.com/assay/assay/notebooks/internal/cell/typecheck"
)

// ErrInterrupted is the failure of a cell that was told to stop.
var ErrInterrupted = errors.New("interrupted")

// A Session is an interpreter and its variables. Use it from the goroutine that made it.
type Session struct {
	Interpreter *fast.Interp

	positions *token.FileSet
	scope     *typecheck.Scope
	amender   *amend.Amender
	functions ledger
	depth     depthGauge
	sources   map[types.Object]string // of types and constants
}

// A Value is one result of a cell. Its Type has the methods that a cell declared, which
// reflection does not see.
type Value struct {
	Data any
	Type xreflect.Type
}

// An Error is a cell's failure, with the statement that was running.
type Error struct {
	Cause  error
	Line   int // from 1
	Source string
}

func (e *Error) Error() string { return e.Cause.Error() }
func (e *Error) Unwrap() error { return e.Cause }

// NewSession starts an interpreter.
func NewSession() *Session {
	// Given a GOROOT, the interpreter reads the standard library's export data, which it cannot decode.
	build.Default.GOROOT = ""
	imports.Packages["time"].Binds["Sleep"] = reflect.ValueOf(sleep)
	replaceExits()
	interpreter := fast.New()
	interpreter.Comp.Stdout, interpreter.Comp.Stderr = io.Discard, io.Discard
	s := &Session{Interpreter: interpreter, positions: token.NewFileSet(), sources: map[types.Object]string{}}
	s.scope = typecheck.NewScope(s.positions)
	s.amender = amend.New(interpreter, s.scope)
	interpreter.DeclFunc(checkName, check)
	interpreter.DeclFunc(checkErrorName, func(name string, err error) { check(name, err) })
	interpreter.DeclFunc(guardName, s.guard)
	return s
}

// Provide lets cells call a compiled function.
func (s *Session) Provide(name string, function any) {
	s.Interpreter.DeclFunc(name, function)
	s.scope.Provide(name, function)
}

// sleep is a time.Sleep that an interrupt ends.
func sleep(d time.Duration) {
	select {
	case <-time.After(d):
	case <-work.Context(nil).Done(): //nolint:staticcheck // nil asks for the cell's context
	}
}

// Run runs code one statement at a time, until one fails or ctx ends. If the code ends in an
// expression, Run returns its values, less a nil error.
func (s *Session) Run(ctx context.Context, code string) (values []Value, err error) {
	work.SetAmbient(ctx)
	defer work.SetAmbient(context.Background())
	defer s.interruptWith(ctx)()

	values, err = s.runSteps(ctx, code)
	for _, deferred := range slices.Backward(s.amender.Deferred()) {
		err = cmp.Or(err, Catch(deferred))
	}
	return values, err
}

func (s *Session) runSteps(ctx context.Context, code string) (values []Value, err error) {
	nodes, err := syntax.Parse(s.positions, code)
	if err != nil {
		return nil, s.locate(err, token.NoPos, code)
	}
	for _, step := range inSteps(nodes) {
		start := step[0].Pos()
		if ctx.Err() == nil {
			if panicked := Catch(func() { values, err = s.step(step) }); panicked != nil {
				err = panicked
			}
		}
		if ctx.Err() != nil {
			err = ErrInterrupted
		}
		if err != nil {
			return nil, s.locate(plain(err), start, code)
		}
	}
	return values, nil
}

// interruptWith stops interpreted code when ctx ends, until the function it returns is called.
func (s *Session) interruptWith(ctx context.Context) (release func()) {
	finished, released := make(chan struct{}), make(chan struct{})
	cancel := context.AfterFunc(ctx, func() {
		defer close(released)
		// The interpreter forgets an interrupt at each statement, and a cell may recover from one.
		for {
			s.Interpreter.Interrupt(os.Interrupt)
			select {
			case <-finished:
				return
			case <-time.After(20 * time.Millisecond):
			}
		}
	})
	return func() {
		if close(finished); !cancel() {
			<-released
		}
	}
}

// plain rewords the faults that the interpreter meets through reflection.
func plain(err error) error {
	if fault, ok := errors.AsType[*reflect.ValueError](err); ok && fault.Method == "reflect.Value.Field" {
		return errors.New("panic: nil pointer dereference")
	}
	if fault, ok := strings.CutPrefix(err.Error(), "panic: reflect"); ok && strings.Contains(fault, "index out of") {
		return errors.New("panic: index out of range")
	}
	return err
}

// locate adds the line of a failure: its own if it has one, and otherwise that of the running statement.
func (s *Session) locate(cause error, statement token.Pos, code string) error {
	line := s.positions.PositionFor(statement, false).Line
	if fault, ok := errors.AsType[*typecheck.Error](cause); ok && fault.Pos.IsValid() {
		line = s.positions.PositionFor(fault.Pos, false).Line
	} else if fault, ok := errors.AsType[*syntax.Error](cause); ok {
		line = fault.Line
	}
	lines := strings.Split(code, "\n")
	if line < 1 || line > len(lines) {
		return cause
	}
	return &Error{cause, line, strings.TrimSpace(lines[line-1])}
}

// The states of a cell's syntax.
const (
	Complete   = "complete"
	Incomplete = "incomplete"
	Invalid    = "invalid"
)

// Completeness returns the state of code's syntax.
func Completeness(code string) string {
	_, err := syntax.Parse(token.NewFileSet(), code)
	fault, failed := errors.AsType[*syntax.Error](err)
	switch {
	case !failed:
		return Complete
	case fault.Unfinished:
		return Incomplete
	}
	return Invalid
}

// Catch calls f and returns what it panics with, which is how the interpreter reports errors.
func Catch(f func()) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			if err, _ = cause.(error); err == nil {
				err = fmt.Errorf("panic: %v", cause)
			}
		}
	}()
	f()
	return nil
}
