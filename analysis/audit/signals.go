package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"
)

var (
	stopSignals   = []os.Signal{os.Interrupt, syscall.SIGTERM}
	errTerminated = errors.New("terminated")
)

// grace is how long the work has to tidy up after a signal, before the process ends without it.
const grace = 2 * time.Second

// untilSignalled returns a context that Ctrl-C or SIGTERM ends.
func untilSignalled() context.Context {
	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, stopSignals...)
	go func() {
		if <-signals == syscall.SIGTERM {
			cancel(errTerminated)
		}
		cancel(nil)
		time.Sleep(grace)
		message, status := stopped(ctx)
		fmt.Fprintln(os.Stderr, message)
		os.Exit(status)
	}()
	return ctx
}

// stopped returns what to say, and the exit status, once ctx has ended.
func stopped(ctx context.Context) (message string, status int) {
	if errors.Is(context.Cause(ctx), errTerminated) {
		return "audit: terminated", exitTerminated
	}
	return "audit: interrupted", exitInterrupted
}
